#include "tests/transcript/transcript.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"

static struct {
    const char *name;
    const char *expected; /* the digests that are still to come, or NULL if none are compared */
    FILE *text, *digests; /* each is NULL unless it is being written */
    char section[200];
    uint64_t digest;
} transcript;

static FILE *create(const char *path)
{
    FILE *file = fopen(path, "w");
    ck_assert_msg(file, "cannot write %s", path);
    return file;
}

void transcript_open(const char *name)
{
    const char *frozen = text_format("tests/frozen/transcripts/%s.txt", name);
    const char *folder = getenv("TRANSCRIPT_TO");
    memset(&transcript, 0, sizeof transcript);
    transcript.name = name;
    if (folder)
        transcript.text = create(text_format("%s/%s.txt", folder, name));
    if (getenv("TRANSCRIPT_FREEZE"))
        transcript.digests = create(frozen);
    if (!transcript.text && !transcript.digests)
        transcript.expected = text_of_file(frozen);
}

static void end_section(void)
{
    if (!*transcript.section)
        return;
    const char *row = text_format("%016" PRIx64 " %s\n", transcript.digest, transcript.section);
    if (transcript.digests)
        fputs(row, transcript.digests);
    if (!transcript.expected)
        return;
    ck_assert_msg(strncmp(transcript.expected, row, strlen(row)) == 0,
                  "the section '%s' of the transcript '%s' has changed; "
                  "`sh tests/transcript/diff.sh` shows how",
                  transcript.section, transcript.name);
    transcript.expected += strlen(row);
}

void transcript_section(const char *format, ...)
{
    if (!transcript.name)
        return;
    end_section();
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(transcript.section, sizeof transcript.section, format, arguments);
    va_end(arguments);
    transcript.digest = 0;
    note("== %s", transcript.section);
}

void transcript_close(void)
{
    end_section();
    ck_assert_msg(!transcript.expected || !*transcript.expected,
                  "the transcript '%s' has lost these sections:\n%.500s", transcript.name,
                  transcript.expected);
    ck_assert(!transcript.text || fclose(transcript.text) == 0);
    ck_assert(!transcript.digests || fclose(transcript.digests) == 0);
}

void note(const char *format, ...)
{
    static char line[1 << 16];
    if (!transcript.name)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    transcript.digest = XXH3_64bits_withSeed(line, strlen(line), transcript.digest);
    if (transcript.text)
        fprintf(transcript.text, "%s\n", line);
}
