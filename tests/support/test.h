/* Each *_test.c file is a program of its own, whose tests register themselves with Check. */
#ifndef KOMA_TESTS_TEST_H
#define KOMA_TESTS_TEST_H

#include <check.h>

void test_register(const TTest *test, int count);

/* Runs its body `count` times, with `_i` counting from 0: one run for each row of a table. */
#define TEST_EACH(name, count)                                            \
    static void name(int _i);                                             \
    __attribute__((constructor)) static void name##_register(void)        \
    {                                                                     \
        static const TTest TEST_CASE = {#name, name, __FILE__, __LINE__}; \
        test_register(&TEST_CASE, (int)(count));                          \
    }                                                                     \
    static void name(__attribute__((unused)) int _i)

#define TEST(name) TEST_EACH(name, 1)

#endif
