/* Tags need no declaration: giving one to a tile or an actor makes it. */
#include <string.h>

#include "core/load/loader.h"

static uint32_t find_or_add(struct loader *loader, struct word name)
{
    koma_map *map = loader->map;
    const uint32_t known = map_find(map, NAME_TAG, 0, name.text, name.length);
    if (known != NONE)
        return known;
    const map_string string = loader_new_name(loader, NAME_TAG, name);
    const uint32_t tag = map->tags.count;
    if (!string || !LOADER_PUSH(loader, &map->tags, TAGS_MAX, "tags", string))
        return NONE;
    loader_declare(loader, NAME_TAG, tag);
    loader->tag_used[tag] = loader->words.line.place;
    return tag;
}

void tags_start(struct loader *loader)
{
    const map_string player = loader_store(loader, (struct word){"player", strlen("player")});
    report_allocated(loader->report, ARRAY_PUSH(&loader->map->tags, player));
    loader->tags_given = UINT64_C(1) << PLAYER_TAG;
}

uint64_t tags_read(struct loader *loader, const struct settings *settings, enum setting key)
{
    if (!settings_has(settings, key))
        return 0;
    uint64_t tags = 0;
    struct word list = settings->values[key];
    for (bool more = true; more && !loader->report->stopped;) {
        struct word name;
        more = word_split(&list, ',', &name);
        const uint32_t tag = find_or_add(loader, name);
        tags |= tag == NONE ? 0 : UINT64_C(1) << tag;
    }
    loader->tags_given |= key == SETTING_TAG ? tags : 0;
    return tags;
}

static void refuse_unknown(struct loader *loader, uint32_t tag)
{
    const koma_map *map = loader->map;
    const char *name = map_name(map, NAME_TAG, tag);
    struct nearest nearest = nearest_to(name, strlen(name));
    for (uint32_t other = 0; other < map->tags.count; other++)
        if (loader->tags_given >> other & 1)
            nearest_offer(&nearest, map_name(map, NAME_TAG, other));
    map_offer_names(map, NAME_KIND, 0, &nearest);
    report_add(loader->report, KOMA_MALFORMED, loader->tag_used[tag],
               "unknown tag or kind '%s'%s%s%s", name, nearest.best ? "; did you mean '" : "",
               nearest.best ? nearest.best : "", nearest.best ? "'?" : "");
}

/* ignore= may name a kind, which then carries a tag of its own name. */
void tags_finish(struct loader *loader)
{
    koma_map *map = loader->map;
    for (uint32_t tag = 0; tag < map->tags.count; tag++) {
        const char *name = map_name(map, NAME_TAG, tag);
        const uint32_t kind = map_find(map, NAME_KIND, 0, name, strlen(name));
        if (kind == NONE && !(loader->tags_given >> tag & 1))
            refuse_unknown(loader, tag);
        for (uint32_t i = 0; kind != NONE && i < map->traits.count; i++)
            if (map->traits.at[i].kind == kind)
                map->traits.at[i].tags |= UINT64_C(1) << tag;
    }
}
