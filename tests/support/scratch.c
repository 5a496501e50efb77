#include "tests/support/scratch.h"

#include <check.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/array.h"
#include "core/base/file.h"

static ARRAY(char *) texts;
static char *folder;
static pid_t folder_owner;

static char *keep(char *text)
{
    ck_assert(text && ARRAY_PUSH(&texts, text));
    return text;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

__attribute__((destructor)) static void clean_up(void)
{
    if (folder && folder_owner == getpid())
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    for (uint32_t i = 0; i < texts.count; i++)
        free(texts.at[i]);
    ARRAY_FREE(&texts);
}

static char *format_v(const char *format, va_list arguments)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    vfprintf(out, format, arguments);
    fclose(out);
    return keep(text);
}

const char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_v(format, arguments);
    va_end(arguments);
    return text;
}

const char *text_replace(const char *text, const char *old, const char *replacement)
{
    ASSERT_HAS(text, old);
    const char *at = strstr(text, old);
    return text_format("%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
}

uint32_t text_count(const char *text, const char *part)
{
    uint32_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text += strlen(part))
        count++;
    return count;
}

const char *text_of_file(const char *path)
{
    koma_error error;
    size_t size = 0;
    char *text = file_read(path, INT32_MAX, &size, &error);
    ck_assert_msg(text, "%s: %s", path, error.message);
    return keep(text);
}

const char *scratch_path(const char *name)
{
    if (!folder) {
        const char *base = getenv("TMPDIR");
        folder = mkdtemp(keep(strdup(text_format("%s/koma-test-XXXXXX", base ? base : "/tmp"))));
        ck_assert(folder);
        folder_owner = getpid();
        setenv("XDG_STATE_HOME", text_format("%s/state", folder), true);
    }
    return text_format("%s/%s", folder, name);
}

const char *scratch_write(const char *name, const char *text)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    return path;
}

struct outcome shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_v(format, arguments);
    va_end(arguments);

    const int status =
        system(text_format("koma() { '%s' \"$@\"; }\ncd '%s' && {\n%s\n} </dev/null >.out 2>.err",
                           KOMA_PROGRAM, scratch_path(""), command));
    return (struct outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            text_of_file(scratch_path(".out")), text_of_file(scratch_path(".err"))};
}
