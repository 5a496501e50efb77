#include <stdbool.h>

#include "core/base/random.h"
#include "core/base/sort.h"
#include "tests/support/test.h"

struct ranked {
    int32_t rank;
    uint32_t place; /* before sorting */
};

static int compare_ranks(const void *left, const void *right)
{
    return ((const struct ranked *)left)->rank - ((const struct ranked *)right)->rank;
}

TEST(equal_items_keep_their_order_at_any_length)
{
    uint32_t random = 1;
    for (uint32_t count = 0; count < 300; count++) {
        struct ranked items[300];
        int32_t ranks[300];
        for (uint32_t i = 0; i < count; i++) {
            ranks[i] = random_between(&random, 0, (int32_t)count % 17 + 1);
            items[i] = (struct ranked){ranks[i], i};
        }
        sort_stably(count ? items : NULL, count, sizeof *items, compare_ranks);
        bool is_sorted = true;
        for (uint32_t i = 0; i < count; i++) {
            const int order = i > 0 ? compare_ranks(&items[i - 1], &items[i]) : -1;
            is_sorted &= items[i].rank == ranks[items[i].place] &&
                         (order < 0 || (order == 0 && items[i - 1].place < items[i].place));
        }
        ck_assert_msg(is_sorted, "%u items", count);
    }
}
