#include "core/base/sorted.h"

#include <string.h>

enum {
    PAGE_ITEMS = 64,
    /* Neighbours that have no more than this between them become one page. */
    MERGED_ITEMS_MAX = PAGE_ITEMS * 3 / 4,
};

static char *item_at(struct sorted_cursor at)
{
    const size_t slot = at.list->pages.at[at.page].slot;
    return at.list->bytes.at + (slot * PAGE_ITEMS + at.index) * at.item_size;
}

static struct sorted_cursor start_of(struct sorted_cursor at, uint32_t page)
{
    return (struct sorted_cursor){at.list, at.item_size, page, 0};
}

/* Where the key is in its page, or belongs. That may be the page's end. */
struct sorted_cursor sorted_from(const struct sorted *list, const struct sorted_type *type,
                                 uint64_t key)
{
    struct sorted_cursor at = {list, type->item_size, 0, 0};
    if (list->pages.count == 0)
        return at;
    /* Both searches halve a length, which compiles to no branch for a random key to mislead. */
    for (uint32_t left = list->pages.count; left > 1; left -= left / 2)
        at.page += list->pages.at[at.page + left / 2].least <= key ? left / 2 : 0;
    const char *items = item_at(at);
    for (uint32_t left = list->pages.at[at.page].count; left > 0; left /= 2) {
        const bool is_before = type->key_of(items + (at.index + left / 2) * at.item_size) < key;
        at.index += is_before ? left - left / 2 : 0;
    }
    return at;
}

void *sorted_next(struct sorted_cursor *cursor)
{
    const struct sorted *list = cursor->list;
    if (cursor->page < list->pages.count && cursor->index == list->pages.at[cursor->page].count)
        *cursor = start_of(*cursor, cursor->page + 1);
    if (cursor->page == list->pages.count)
        return NULL;
    void *item = item_at(*cursor);
    cursor->index++;
    return item;
}

static bool has_key(struct sorted_cursor at, const struct sorted_type *type, uint64_t key)
{
    return at.list->pages.count > 0 && at.index < at.list->pages.at[at.page].count &&
           type->key_of(item_at(at)) == key;
}

void *sorted_find(const struct sorted *list, const struct sorted_type *type, uint64_t key)
{
    const struct sorted_cursor at = sorted_from(list, type, key);
    return has_key(at, type, key) ? item_at(at) : NULL;
}

/* A lone page takes only the bytes of its items, which keeps copies of a short list small. */
static size_t bytes_needed(size_t item_size, uint32_t pages, uint32_t items)
{
    return item_size * (pages > 1 ? (size_t)pages * PAGE_ITEMS : items);
}

/* Splits a full page, and gives the place that an item with `key` then has. */
static struct sorted_cursor split(struct sorted *list, const struct sorted_type *type,
                                  struct sorted_cursor at, uint64_t key)
{
    /* A list that grows at one end leaves full pages behind it. */
    const bool is_first = at.page == 0 && at.index == 0;
    const bool is_last = at.page == list->pages.count - 1 && at.index == PAGE_ITEMS;
    struct sorted_cursor middle = at;
    middle.index = is_first || is_last ? at.index : PAGE_ITEMS / 2;
    const struct sorted_page upper = {is_last ? key : type->key_of(item_at(middle)),
                                      list->pages.count, PAGE_ITEMS - middle.index};
    array_shift(list->pages.at, list->pages.count++, at.page + 1, at.page + 2, sizeof upper);
    list->pages.at[at.page + 1] = upper;
    list->pages.at[at.page].count = middle.index;
    array_copy(item_at(start_of(at, at.page + 1)), item_at(middle), upper.count * at.item_size);
    if (key >= upper.least) {
        at.page++;
        at.index -= middle.index;
    }
    return at;
}

bool sorted_put(struct sorted *list, const struct sorted_type *type, const void *item)
{
    const uint64_t key = type->key_of(item);
    struct sorted_cursor at = sorted_from(list, type, key);
    if (!has_key(at, type, key)) {
        const bool is_full = list->count > 0 && list->pages.at[at.page].count == PAGE_ITEMS;
        const uint32_t pages = list->pages.count + (list->count == 0 || is_full);
        const size_t bytes = bytes_needed(at.item_size, pages, list->count + 1);
        if (!ARRAY_RESERVE(&list->pages, pages) || !ARRAY_RESIZE(&list->bytes, bytes))
            return false;
        if (list->count++ == 0)
            list->pages.at[list->pages.count++] = (struct sorted_page){0};
        if (is_full)
            at = split(list, type, at, key);
        array_shift(item_at(start_of(at, at.page)), list->pages.at[at.page].count++, at.index,
                    at.index + 1, at.item_size);
    }
    memcpy(item_at(at), item, at.item_size);
    return true;
}

/* Joins the page after `lower` to it, if either is empty or both are short. */
static bool merge(struct sorted *list, const struct sorted_type *type, struct sorted_cursor lower)
{
    if (lower.page + 1 == list->pages.count)
        return false;
    struct sorted_page *kept = &list->pages.at[lower.page];
    const struct sorted_page gone = kept[1];
    if (kept->count > 0 && gone.count > 0 && kept->count + gone.count > MERGED_ITEMS_MAX)
        return false;
    lower.index = kept->count;
    array_copy(item_at(lower), item_at(start_of(lower, lower.page + 1)),
               gone.count * lower.item_size);
    kept->count += gone.count;
    ARRAY_ERASE(&list->pages, lower.page + 1);

    /* The page in the last slot takes the slot that has come free. */
    if (gone.slot == list->pages.count)
        return true;
    const size_t page_bytes = PAGE_ITEMS * lower.item_size;
    const char *last = list->bytes.at + list->pages.count * page_bytes;
    list->pages.at[sorted_from(list, type, type->key_of(last)).page].slot = gone.slot;
    memcpy(list->bytes.at + gone.slot * page_bytes, last, page_bytes);
    return true;
}

bool sorted_remove(struct sorted *list, const struct sorted_type *type, uint64_t key)
{
    const struct sorted_cursor at = sorted_from(list, type, key);
    if (!has_key(at, type, key))
        return false;
    array_shift(item_at(start_of(at, at.page)), list->pages.at[at.page].count--, at.index + 1,
                at.index, at.item_size);
    if (--list->count == 0)
        list->pages.count = 0;
    else if (!merge(list, type, at) && at.page > 0)
        merge(list, type, start_of(at, at.page - 1));
    list->bytes.count = (uint32_t)bytes_needed(at.item_size, list->pages.count, list->count);
    return true;
}

void sorted_remove_range(struct sorted *list, const struct sorted_type *type, uint64_t first,
                         uint64_t end)
{
    for (;;) {
        struct sorted_cursor at = sorted_from(list, type, first);
        const void *item = sorted_next(&at);
        if (!item || type->key_of(item) >= end)
            return;
        sorted_remove(list, type, type->key_of(item));
    }
}

bool sorted_copy(struct sorted *to, const struct sorted *from)
{
    if (!ARRAY_RESERVE(&to->pages, from->pages.count) || !ARRAY_COPY(&to->bytes, &from->bytes))
        return false;
    ARRAY_FILL(&to->pages, &from->pages);
    to->count = from->count;
    return true;
}

void sorted_free(struct sorted *list)
{
    ARRAY_FREE(&list->pages);
    ARRAY_FREE(&list->bytes);
    list->count = 0;
}
