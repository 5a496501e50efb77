/* A folder of a test's own, which is removed when the test ends. Each of these fails the test when
 * it cannot do its job, and the strings they return live until then. */
#ifndef KOMA_TESTS_SCRATCH_H
#define KOMA_TESTS_SCRATCH_H

#include <string.h>

#include "core/base/error.h"

/* The path of a file in the folder. The first call makes the folder, and points XDG_STATE_HOME at
 * `state` within it. */
const char *scratch_path(const char *name);

/* Returns the file's path. */
const char *scratch_write(const char *name, const char *text);

/* The text of any file. */
const char *text_of_file(const char *path);

const char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* With the first `old` replaced, which must be there. */
const char *text_replace(const char *text, const char *old, const char *replacement);

uint32_t text_count(const char *text, const char *part);

#define ASSERT_HAS(text, part) \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in:\n%.2000s", part, text)

struct outcome {
    int status; /* the exit status, or 128 plus a signal's number */
    const char *out, *err;
};

/* Runs a shell command in the folder, with no input. In it, `koma` is the program under test. */
struct outcome shell(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
