#include "core/compile/possessions.h"

#include "core/compile/perils.h"
#include "core/map/limits.h"

/* A deal is all that one occasion may do: a run of a handler, or both sides of a touch. */
struct deal_finder {
    const koma_map *map;
    struct deeds *scripts;
    bool *is_players; /* by handler */
    /* What the player's `on touch` handlers do about each placed actor, kind and tag. */
    struct deeds *by_actor, *by_kind, by_tag[TAGS_MAX];
    ARRAY(struct deeds) deals;
    bool failed;
};

static void mark_players(const struct deal_finder *finder, struct span handlers)
{
    for (uint32_t i = 0; i < handlers.count; i++)
        finder->is_players[handlers.first + i] = true;
}

/* A player's set-up is left out, since a restart alone gives that back anyway. */
static struct deeds deeds_of_handler(const struct deal_finder *finder, uint32_t index)
{
    const struct program *program = finder->map->program;
    const struct handler *handler = &program->handlers.at[index];
    const bool is_players = finder->is_players[index];
    const bool sets_up =
        handler->trigger == TRIGGER_JOIN || (is_players && handler->trigger == TRIGGER_START);
    struct deeds deeds = deeds_of_block(finder->map, finder->scripts, handler->first, sets_up);
    const bool meets_player =
        handler->trigger == TRIGGER_ACTION || handler->who.kind == PLAYER_KIND;
    if (((deeds.flags & DEED_CHANGES_SELF) && !is_players) ||
        ((deeds.flags & DEED_CHANGES_OTHER) && !meets_player))
        deeds.flags |= DEED_CHANGES_WORLD;
    if (deeds.flags & DEED_CHANGES_LIST) {
        deeds.raises |= deeds.lists;
        deeds.spends |= deeds.lists;
        deeds.flags |= deeds.flags & DEED_NAMES_GLOBAL_LIST ? DEED_CHANGES_WORLD : 0;
    }
    return deeds;
}

static void add_deal(struct deal_finder *finder, struct deeds deeds)
{
    if (deeds.raises || deeds.fields)
        finder->failed |= !ARRAY_PUSH(&finder->deals, deeds);
}

static void note_players_touch(struct deal_finder *finder, struct who who, struct deeds deeds)
{
    if (who.actor != NONE)
        deeds_add(&finder->by_actor[who.actor], deeds);
    if (who.kind != NONE)
        deeds_add(&finder->by_kind[who.kind], deeds);
    if (who.tag != NONE)
        deeds_add(&finder->by_tag[who.tag], deeds);
}

static void add_touches(const struct deal_finder *finder, const struct deeds *handlers,
                        struct span owned, struct deeds *deeds)
{
    for (uint32_t i = owned.first; i < owned.first + owned.count; i++) {
        const struct handler *handler = &finder->map->program->handlers.at[i];
        if (handler->trigger == TRIGGER_TOUCH && handler->who.kind == PLAYER_KIND)
            deeds_add(deeds, handlers[i]);
    }
}

/* The player's touch of a tile or an actor. `deeds` are what it does about that very one. */
static void add_meeting(struct deal_finder *finder, const struct deeds *handlers,
                        const struct traits *traits, struct deeds deeds)
{
    add_touches(finder, handlers, traits->handlers, &deeds);
    if (traits->kind != NONE) {
        add_touches(finder, handlers, finder->map->kinds.at[traits->kind].handlers, &deeds);
        deeds_add(&deeds, finder->by_kind[traits->kind]);
    }
    for (uint64_t tags = traits->tags; tags; tags &= tags - 1)
        deeds_add(&deeds, finder->by_tag[__builtin_ctzll(tags)]);
    add_deal(finder, deeds);
}

/* `handlers` has room for the deeds of each. */
static void find_deals(struct deal_finder *finder, struct deeds *handlers)
{
    const koma_map *map = finder->map;
    mark_players(finder, map->kinds.at[PLAYER_KIND].handlers);
    for (uint32_t i = 0; i < map->scenes.count; i++)
        mark_players(finder, map->traits.at[map->scenes.at[i].player.traits].handlers);
    for (uint32_t i = 0; i < map->program->handlers.count; i++) {
        const struct handler *handler = &map->program->handlers.at[i];
        add_deal(finder, handlers[i] = deeds_of_handler(finder, i));
        if (finder->is_players[i] && handler->trigger == TRIGGER_TOUCH)
            note_players_touch(finder, handler->who, handlers[i]);
    }
    for (uint32_t id = map->seat_count; id < map->placements.count; id++)
        add_meeting(finder, handlers, &map->traits.at[map->placements.at[id].traits],
                    finder->by_actor[id]);
    for (uint32_t kind = PLAYER_KIND + 1; kind < map->kinds.count; kind++)
        add_meeting(finder, handlers, &map->traits.at[map->kinds.at[kind].traits],
                    (struct deeds){0});
    for (const struct tile *tile = map->tiles; tile < map->tiles + LENGTH(map->tiles); tile++)
        add_meeting(finder, handlers,
                    &(struct traits){.kind = NONE, .tags = tile->tags, .handlers = tile->handlers},
                    (struct deeds){0});
}

static struct possessions possessions_of(const struct deal_finder *finder, struct leaning perils)
{
    struct possessions found = {0};
    uint64_t known;
    do {
        known = found.vars;
        /* Health may be gained for good, but losing it buys nothing. */
        const uint64_t money = known & ~perils.fall;
        for (uint32_t i = 0; i < finder->deals.count; i++) {
            const struct deeds *deal = &finder->deals.at[i];
            if (!(deal->flags & DEED_CHANGES_WORLD) && !(deal->spends & money))
                continue;
            found.vars |= deal->raises & ~perils.rise & ~finder->map->program->reset_vars;
            found.fields |= deal->fields;
        }
    } while (found.vars != known);
    return found;
}

bool possessions_find(const koma_map *map)
{
    struct program *program = map->program;
    if (map->seat_count == 1)
        return true;
    struct deeds *handlers = calloc(program->handlers.count + 1, sizeof *handlers);
    struct deal_finder finder = {
        .map = map,
        .scripts = deeds_of_scripts(map),
        .is_players = calloc(program->handlers.count + 1, sizeof(bool)),
        .by_actor = calloc(map->placements.count, sizeof(struct deeds)),
        .by_kind = calloc(map->kinds.count, sizeof(struct deeds)),
    };
    struct leaning perils = {0};
    finder.failed = !handlers || !finder.scripts || !finder.is_players || !finder.by_actor ||
                    !finder.by_kind || !perils_find(map, finder.scripts, &perils);
    if (!finder.failed) {
        find_deals(&finder, handlers);
        program->possessions = possessions_of(&finder, perils);
    }
    free(handlers);
    free(finder.scripts);
    free(finder.is_players);
    free(finder.by_actor);
    free(finder.by_kind);
    ARRAY_FREE(&finder.deals);
    return !finder.failed;
}
