#include "tests/support/test.h"

#include <stdlib.h>

#include "tui/files/bundled.h"
#include "tui/files/program.h"

/* Only a hang should reach this, even under sanitizers on a busy machine. */
enum {
    TIMEOUT_SECONDS = 120
};

static Suite *suite;

void test_register(const TTest *test, int count)
{
    if (!suite)
        suite = suite_create(test->file);
    /* A case for each test lets CK_RUN_CASE pick one by name. */
    TCase *tcase = tcase_create(test->name);
    tcase_set_timeout(tcase, TIMEOUT_SECONDS);
    tcase_add_loop_test(tcase, test, 0, count);
    suite_add_tcase(suite, tcase);
}

int main(void)
{
    /* Tests that call into the frontend run it as koma does. */
    program_set(&BUNDLED_GAME, NULL);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
