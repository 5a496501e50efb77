/* Linked with a libFuzzer target in place of libFuzzer, this makes a test of the inputs that are
 * kept for the target. */
#include <glob.h>
#include <stdlib.h>

#include "core/base/array.h"
#include "core/base/file.h"
#include "core/map/limits.h"
#include "tests/support/test.h"

/* The Makefile narrows this to one target's folder. */
#ifndef KEPT_INPUTS
#define KEPT_INPUTS "tests/fuzz/*/*"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void give_input(const char *path)
{
    size_t size = 0;
    char *text = file_read(path, MAP_MAX_BYTES, &size, NULL);
    ck_assert_msg(text, "cannot read %s", path);
    /* Without the terminator, so that ASan sees a read past the end. */
    uint8_t *data = malloc(size + !size);
    ck_assert(data);
    array_copy(data, text, size);
    /* Shown only if the test fails, when the last one names the input. */
    puts(path);
    fflush(stdout);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
    free(text);
}

TEST(no_kept_input_makes_the_target_fail)
{
    glob_t inputs;
    ck_assert_msg(glob(KEPT_INPUTS, 0, NULL, &inputs) == 0, "nothing matches " KEPT_INPUTS);
    for (size_t i = 0; i < inputs.gl_pathc; i++)
        give_input(inputs.gl_pathv[i]);
    globfree(&inputs);
}
