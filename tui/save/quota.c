#include "tui/save/quota.h"

#include "tui/save/saved_game.h"

enum {
    /* What a game takes from a quota at the least, so that a quota bounds their number too. */
    GAME_MIN_BYTES = 4096
};

/* In the order in which games are given up. */
enum worth {
    WORTH_UNPLAYED,
    WORTH_OLDER,
    WORTH_NEWEST_OF_ITS_MAP,
    WORTH_KEEPING,
};

static uint64_t cost_of(const struct save_file *item)
{
    return item->bytes > GAME_MIN_BYTES ? item->bytes : GAME_MIN_BYTES;
}

static bool is_played(const struct save_dir *dir, const struct save_file *item)
{
    return !item->is_draft && saved_game_describe(dir, item).played;
}

static enum worth worth_of(const struct save_dir *dir, const save_file_array *items, uint32_t index,
                           int64_t pressed_ns)
{
    const struct save_file *item = &items->at[index];
    if (!is_played(dir, item))
        return WORTH_UNPLAYED;
    if (pressed_ns == 0 || item->played_ns > pressed_ns)
        return WORTH_KEEPING;
    if (map_key_owns(&dir->key, item->file))
        return WORTH_OLDER;
    for (uint32_t i = 0; i < index; i++)
        if (strncmp(items->at[i].file, item->file, strcspn(item->file, "+.")) == 0 &&
            is_played(dir, &items->at[i]))
            return WORTH_OLDER;
    return WORTH_NEWEST_OF_ITS_MAP;
}

uint64_t quota_make_room(const struct save_dir *dir, uint64_t wanted_bytes, int64_t pressed_ns,
                         const char *leaving)
{
    const uint64_t quota = dir->quota_bytes;
    save_file_array items = save_dir_find(dir, "");
    uint64_t used = 0;
    for (uint32_t i = 0; i < items.count; i++)
        if (!leaving || strcmp(items.at[i].file, leaving) != 0)
            used += cost_of(&items.at[i]);

    /* Nothing is deleted for a write that is larger than the whole quota. */
    for (enum worth worth = WORTH_UNPLAYED; worth < WORTH_KEEPING && wanted_bytes <= quota; worth++)
        for (uint32_t i = items.count; i-- > 0 && used + wanted_bytes > quota;)
            if (worth_of(dir, &items, i, pressed_ns) == worth &&
                save_dir_delete_unless_locked(dir, items.at[i].file))
                used -= cost_of(&items.at[i]);
    ARRAY_FREE(&items);
    return used < quota ? quota - used : 0;
}
