#include "tests/support/test.h"
#include "tui/screen/pen.h"

static const char *const CASES[][2] = {
    {"\033[32ma\033[39;49m \033[32mb\033[39;49m\033[H", "\033[32ma b\033[H"},
    {"\033[32ma\033(B\033[m\033[2m\033[32mb\033[0;10m\017c", "\033[32ma\033[2mb\033[mc"},
    {"\033[1m\033[91m\033[44ma\033[m\033[91mb", "\033[91;44;1ma\033[;91mb"},
    {"\033[44m \033[m\033[5C\033[K", "\033[44m \033[5C\033[m\033[K"},
    {"\033[44ma\033[m\r\n", "\033[44ma\r\033[m\n"},
    {"\033[7m \033[31m \033[m\033M", "\033[7m \033[31m \033[m\033M"},
    {"-\033[3b\033[1@\033[12@", "----\033[@\033[12@"},
    {"\033[1m\033[38;5;2ma\033[m\033[1mb", "\033[1m\033[38;5;2ma\033[m\033[1mb"},
};

TEST_EACH(only_the_codes_that_show_are_sent, LENGTH(CASES))
{
    struct pen pen = {0};
    struct buffer out = {0};
    pen_copy(&pen, CASES[_i][0], strlen(CASES[_i][0]), &out);
    buffer_add(&out, "", 1);
    ck_assert_str_eq(out.bytes.at, CASES[_i][1]);
    buffer_free(&out);
}
