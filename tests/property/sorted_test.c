/* A sorted list, against a plain array that has a place for every key. */
#include "core/base/sorted.h"

#include "core/base/random.h"
#include "tests/support/test.h"

enum {
    KEYS = 1500,
    ROUNDS = 60,
};

struct item {
    uint32_t key, value;
};

static uint64_t key_of(const void *item)
{
    return ((const struct item *)item)->key;
}

static const struct sorted_type ITEMS = {sizeof(struct item), key_of};

/* A value of 0 stands for no item. */
static bool holds(const struct sorted *list, const uint32_t values[KEYS], uint32_t from)
{
    struct sorted_cursor cursor = sorted_from(list, &ITEMS, from);
    uint32_t count = 0;
    for (uint32_t key = 0; key < KEYS; key++) {
        const struct item *found = sorted_find(list, &ITEMS, key);
        if ((found ? found->value : 0) != values[key] ||
            (found && key >= from && sorted_next(&cursor) != found))
            return false;
        count += found != NULL;
    }
    return !sorted_next(&cursor) && list->count == count;
}

static void change_a_run(struct sorted *list, uint32_t values[KEYS], uint32_t *random)
{
    static const uint32_t STRIDES[] = {1, KEYS - 1, 7, 601};
    const uint32_t stride = STRIDES[random_next(random) % LENGTH(STRIDES)];
    const bool adds = random_next(random) % 2;
    uint32_t key = random_next(random) % KEYS;
    bool agrees = true;
    for (uint32_t left = random_next(random) % (KEYS * 5 / 4); left > 0; left--) {
        const struct item item = {key, adds ? left : 0};
        agrees &= adds ? sorted_put(list, &ITEMS, &item)
                       : sorted_remove(list, &ITEMS, key) == (values[key] != 0);
        values[key] = item.value;
        key = (key + stride) % KEYS;
    }
    ck_assert(agrees);
}

TEST_EACH(a_list_holds_what_was_put_and_not_removed_in_order, 10)
{
    struct sorted list = {0};
    struct sorted copy = {0};
    uint32_t values[KEYS] = {0};
    uint32_t random = random_stream(1, (uint32_t)_i);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        change_a_run(&list, values, &random);
        const uint32_t first = random_next(&random) % KEYS;
        ck_assert(sorted_copy(&copy, &list) && holds(&copy, values, first));

        const uint32_t end = first + random_next(&random) % 200;
        sorted_remove_range(&list, &ITEMS, first, end);
        for (uint32_t key = first; key < end && key < KEYS; key++)
            values[key] = 0;
        ck_assert(holds(&list, values, 0));
    }
    sorted_free(&list);
    sorted_free(&copy);
}

TEST_EACH(a_list_takes_little_more_room_than_its_items, 2)
{
    struct sorted list = {0};
    for (uint32_t i = 0; i < KEYS; i++) {
        sorted_put(&list, &ITEMS, &(struct item){_i ? KEYS - 1 - i : i, 1});
        if (i == 2)
            ck_assert_uint_eq(list.bytes.count, 3 * sizeof(struct item));
    }
    ck_assert_uint_le(list.bytes.count, KEYS * sizeof(struct item) * 11 / 10);
    for (uint32_t key = 0; key < KEYS; key++)
        if (key % 64 != 0)
            sorted_remove(&list, &ITEMS, key);
    ck_assert_uint_le(list.pages.count, 2);
    sorted_free(&list);
}
