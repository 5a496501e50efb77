#include "core/move/hazards.h"

#include "core/collide/nearby.h"
#include "core/move/obstacles.h"

/* The other side of a touch, as a handler's WHO sees it. */
struct touch_partner {
    uint32_t actor, kind;
    uint64_t tags;
};

static struct touch_partner partner_of(const struct sim *sim, uint32_t id)
{
    const struct traits *traits = sim_traits(sim, id);
    return (struct touch_partner){id, traits->kind, traits->tags};
}

static bool handlers_run_on_touch(const koma_map *map, struct span handlers,
                                  struct touch_partner other)
{
    for (uint32_t i = handlers.first; i < handlers.first + handlers.count; i++) {
        const struct handler *handler = &map->program->handlers.at[i];
        if (handler->trigger == TRIGGER_TOUCH &&
            who_matches(handler->who, other.actor, other.kind, other.tags))
            return true;
    }
    return false;
}

static bool actor_handles_touch(const struct sim *sim, uint32_t id, struct touch_partner other)
{
    const struct traits *traits = sim_traits(sim, id);
    return (actor_triggers(sim, id) & trigger_bit(TRIGGER_TOUCH)) &&
           (handlers_run_on_touch(sim->map, traits->handlers, other) ||
            (traits->kind != NONE &&
             handlers_run_on_touch(sim->map, sim->map->kinds.at[traits->kind].handlers, other)));
}

static const struct tile *tile_of_owner(const struct sim *sim, uint32_t owner)
{
    return &sim->map->tiles[sim->tiles[owner - CONTACT_TILE]];
}

/* The walker's handlers take the tiles with one tag as one thing, so those in `tags_touched` do not
 * run them again. */
static bool tile_is_hazard(const struct walker *walker, uint32_t owner, uint64_t tags_touched)
{
    const struct sim *sim = walker->physics->sim;
    const struct tile *tile = tile_of_owner(sim, owner);
    const koma_vec place = scene_tile_at(sim->scene, owner - CONTACT_TILE);
    return !vec_equal(place, tile_of(walker->order->goal)) &&
           (handlers_run_on_touch(sim->map, tile->handlers, partner_of(sim, walker->id)) ||
            actor_handles_touch(sim, walker->id,
                                (struct touch_partner){NONE, NONE, tile->tags & ~tags_touched}));
}

static bool actor_is_hazard(const struct walker *walker, uint32_t id)
{
    const struct sim *sim = walker->physics->sim;
    const koma_vec goal = walker->order->goal;
    return id != walker->id && !traits_ignore(walker->traits, sim_traits(sim, id)) &&
           (actor_handles_touch(sim, id, partner_of(sim, walker->id)) ||
            actor_handles_touch(sim, walker->id, partner_of(sim, id))) &&
           actor_sweep(sim, id, walker->body, goal, goal) < 0;
}

static bool minds_hazards(const struct walker *walker)
{
    return !walker->order->scripted &&
           (walker->physics->sim->map->program->triggers & trigger_bit(TRIGGER_TOUCH));
}

bool hazard_is(const struct walker *walker, uint32_t owner)
{
    if (!minds_hazards(walker) || owner == CONTACT_WALL)
        return false;
    return owner >= CONTACT_TILE ? tile_is_hazard(walker, owner, 0)
                                 : actor_is_hazard(walker, owner);
}

static bool meets(const struct walker *walker, const struct piece *piece, koma_vec from,
                  koma_vec to)
{
    struct meeting meeting;
    return actor_piece_sweep(walker->physics->sim, piece, walker->body, from, to, &meeting) >= 0;
}

/* The hazards on a path. */
struct hazard_count {
    uint32_t begun, lasting;
};

static void count_actor(const struct walker *walker, uint32_t id, koma_vec from, koma_vec to,
                        struct hazard_count *count)
{
    const struct sim *sim = walker->physics->sim;
    const int32_t time =
        actor_is_hazard(walker, id) ? actor_sweep(sim, id, walker->body, from, to) : -1;
    if (time < 0)
        return;
    if (actor_sweep(sim, id, walker->body, from, from) < 0)
        count->begun++;
    else
        count->lasting += actor_sweep(sim, id, walker->body, to, to) >= 0;
}

static struct hazard_count count_pieces(const struct walker *walker, koma_vec from, koma_vec to)
{
    const piece_array *near = nearby_pieces(
        walker->physics, walker->traits, body_path_bounds(walker->body, from, to), NEARBY_SENSORS);
    uint64_t tags_touched = 0;
    for (uint32_t i = 0; i < near->count; i++)
        if (near->at[i].owner >= CONTACT_TILE && meets(walker, &near->at[i], from, from))
            tags_touched |= tile_of_owner(walker->physics->sim, near->at[i].owner)->tags;

    struct hazard_count count = {0};
    for (uint32_t i = 0; i < near->count; i++) {
        const struct piece *piece = &near->at[i];
        if (piece->owner < CONTACT_WALL) {
            /* An actor's pieces are listed together. */
            if (i == 0 || piece->owner != piece[-1].owner)
                count_actor(walker, piece->owner, from, to, &count);
        } else if (hazard_is(walker, piece->owner) && meets(walker, piece, from, to) &&
                   !meets(walker, piece, from, from)) {
            const bool begins = tile_is_hazard(walker, piece->owner, tags_touched);
            count.begun += begins;
            count.lasting += !begins;
        }
    }
    return count;
}

uint32_t hazards_toll(const struct walker *walker, koma_vec from, koma_vec to)
{
    if (!minds_hazards(walker))
        return 0;
    struct hazard_count count = count_pieces(walker, from, to);
    const index_array *near = movers_near(walker, body_path_bounds(walker->body, from, to));
    for (uint32_t i = 0; i < near->count; i++)
        count_actor(walker, near->at[i], from, to, &count);
    return count.begun * HAZARD_TOLL_TILES +
           (uint32_t)min32((int32_t)count.lasting, HAZARD_TOLL_TILES - 1);
}
