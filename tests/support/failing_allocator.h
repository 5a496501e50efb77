/* Makes the core run out of memory. It defines functions, so only a program's own file may include
 * it. */
#ifndef KOMA_TESTS_FAILING_ALLOCATOR_H
#define KOMA_TESTS_FAILING_ALLOCATOR_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* How many growths of an array, and callocs, succeed before one fails. It is negative once that has
 * happened, and then all succeed. */
static int32_t growths_left = -1;

static void *failing_realloc(void *items, size_t size)
{
    return growths_left-- == 0 ? NULL : realloc(items, size);
}

/* Replaces the C library's in this program. The pointer is volatile so that the compiler does not
 * turn these lines back into a call of calloc. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void *calloc(size_t count, size_t size)
{
    void *volatile items = failing_realloc(NULL, count * size);
    return items ? memset(items, 0, count * size) : NULL;
}

#define realloc failing_realloc
#include "core/base/array.c" /* NOLINT(bugprone-suspicious-include): replaces the library's copy */
#undef realloc

#endif
