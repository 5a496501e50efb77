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
    const map_string player = loader_store(loader, word_of("player"));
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

/* The given tags whose names differ from this one's only in their normal form. */
static uint64_t other_forms(const struct loader *loader, struct word name)
{
    uint64_t forms = 0;
    for (uint32_t tag = 0; tag < loader->map->tags.count; tag++)
        if (names_equal(name, word_of(map_name(loader->map, NAME_TAG, tag))))
            forms |= UINT64_C(1) << tag;
    return forms & loader->tags_given;
}

/* ignore= may name a kind, or a tag in another normal form. What it means then gets its tag. */
static void give_tag(struct loader *loader, uint32_t tag)
{
    koma_map *map = loader->map;
    const uint64_t bit = UINT64_C(1) << tag;
    const bool given = loader->tags_given & bit;
    const struct word name = word_of(map_name(map, NAME_TAG, tag));
    const uint32_t kind = map_find(map, NAME_KIND, 0, name.text, name.length);
    const bool spells_kind = kind != NONE && word_spells(name, map_name(map, NAME_KIND, kind));
    if (given && !spells_kind)
        return;
    const uint64_t forms = spells_kind ? 0 : other_forms(loader, name);
    if (kind == NONE && !forms)
        refuse_unknown(loader, tag);
    for (uint32_t i = 0; i < map->traits.count; i++)
        if ((kind != NONE && map->traits.at[i].kind == kind) || (map->traits.at[i].tags & forms))
            map->traits.at[i].tags |= bit;
    for (uint32_t symbol = 0; symbol < TILE_SYMBOLS; symbol++)
        if (map->tiles[symbol].tags & forms)
            map->tiles[symbol].tags |= bit;
}

void tags_finish(struct loader *loader)
{
    koma_map *map = loader->map;
    for (uint32_t tag = 0; tag < map->tags.count; tag++)
        give_tag(loader, tag);
    for (uint32_t tag = 0; tag < map->tags.count; tag++)
        if (loader->tags_given >> tag & 1)
            report_allocated(loader->report, map_index_spelling(map, NAME_TAG, tag));
}
