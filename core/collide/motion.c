#include "core/collide/motion.h"

#include "core/collide/contacts.h"
#include "core/collide/nearby.h"
#include "core/collide/neighbours.h"
#include "core/collide/pairs.h"
#include "core/collide/step_off.h"
#include "core/collide/walls.h"
#include "core/map/art.h"
#include "core/state/actor.h"
#include "core/state/rules_changes.h"

enum {
    BATCH_MOVERS = 64
};

/* The sorts of tile that a path may meet. */
static inline uint32_t tile_flags_near(struct terrain terrain, struct box path)
{
    const uint32_t anything = TILE_SOLID | TILE_TOUCHABLE | TILE_ONEWAY;
    struct corners corners;
    if (!corners_under(terrain, path, &corners))
        return anything;
    return flags_at_corners(&corners) & anything;
}

/* The same for fixtures, as if they were tiles. */
static inline uint32_t fixture_flags_near(struct physics *physics, uint32_t id,
                                          const struct box *path)
{
    /* What sticks out past one edge is met at the other, where the index does not have it. */
    if (physics->wrappers.count > 0 && sim_traits(physics->sim, id)->wraps)
        return TILE_SOLID | TILE_TOUCHABLE;
    const struct neighbours *neighbours = neighbours_of(physics, id, path);
    /* Most lists are of one edge. Whether the path clears it is a coin toss, so do not branch. */
    const struct piece *first = &physics->fixtures.pieces.at[neighbours->pieces[0]];
    const uint32_t is_clear = (neighbours->count == 1) & edge_passes_by(first, *path);
    return neighbours->flags & (is_clear - 1);
}

/* What lies outside the scene is a wall, but is not touched by passing over it. */
static bool piece_is_outside(const struct physics *physics, const struct piece *piece,
                             uint8_t wraps)
{
    const struct scene *scene = physics->sim->scene;
    return piece->owner == CONTACT_WALL &&
           !scene_has_tile(scene, scene_tile_wrapped(scene, tile_of(piece->a), wraps));
}

void motion_sense(struct physics *physics, uint32_t id, koma_vec from)
{
    const struct traits *traits = sim_traits(physics->sim, id);
    const struct body body = body_of(&traits->shape);
    const koma_vec to = sim_actor(physics->sim, id)->at;
    const bool is_stepping = step_leaves_things(physics->sim, id);
    const struct box path = body_path_bounds(body, from, to);
    const piece_array *near = nearby_mover(physics, id, traits, &path,
                                           NEARBY_SENSORS | (traits->solid ? 0 : NEARBY_WALLS));
    for (uint32_t i = 0; i < near->count; i++) {
        const struct piece *piece = &near->at[i];
        struct meeting meeting;
        if (piece_is_outside(physics, piece, traits->wraps) ||
            (is_stepping && piece->owner >= CONTACT_TILE &&
             step_has_left_tile(physics->sim, id, piece_bounds(piece))))
            continue;
        const int32_t time = actor_piece_sweep(physics->sim, piece, body, from, to, &meeting);
        if (time < 0)
            continue;
        if (is_stepping && piece->owner < CONTACT_WALL && !piece->solid)
            step_meet_plate(physics, id, from, piece->owner, meeting.normal);
        else
            contacts_add_piece(physics, id, piece, meeting.normal);
        if (traits->solid)
            continue;
        contacts_note_passing(physics, id, piece->owner, time);
        if (piece_is_solid_tile(piece))
            contacts_note_passing(physics, id, CONTACT_WALL, time);
    }
}

/* Whether it is outside the scene on that axis, and is not coming nearer. */
static bool is_lost_on_axis(koma_fixed at, koma_fixed half, koma_fixed size, koma_fixed velocity)
{
    return (at + half <= 0 && velocity <= 0) || (at - half >= size && velocity >= 0);
}

static bool has_left_scene(const struct sim *sim, uint32_t id)
{
    const struct traits *traits = sim_traits(sim, id);
    const koma_vec size = scene_size(sim->scene);
    const koma_vec at = vec_wrapped(sim_actor(sim, id)->at, size, traits->wraps);
    const koma_vec velocity =
        rules_have(sim, CHANGE_INBOUND_STAY) ? sim_actor(sim, id)->velocity : (koma_vec){0, 0};
    return is_lost_on_axis(at.x, traits->shape.half.x, size.x, velocity.x) ||
           is_lost_on_axis(at.y, traits->shape.half.y, size.y, velocity.y);
}

/* The slow way to move, for an actor that may meet what `flags` says. */
static inline void move_with_care(struct physics *physics, uint32_t id, const struct traits *traits,
                                  uint32_t flags)
{
    struct actor *actor = sim_actor(physics->sim, id);
    const koma_vec from = actor->at;
    if (!traits->solid || !(flags & (TILE_SOLID | TILE_ONEWAY))) {
        actor->at = vec_add(from, actor->velocity);
    } else if (!walls_slide(physics, id, actor->velocity, SLIDE_OWN_MOTION)) {
        /* A wall has appeared in the middle of a step, so the actor is set back on a tile. */
        if (actor->flags & ACTOR_STEPPING) {
            actor->at = from; /* so that it is not put elsewhere, which would end its walk */
            actor_place(physics->sim, id, from);
        }
        flags |= TILE_TOUCHABLE;
    }
    if (!traits->solid || (physics->has_sensors && (flags & TILE_TOUCHABLE)))
        motion_sense(physics, id, from);

    if (!traits->solid && !vec_equal(from, actor->at) && has_left_scene(physics->sim, id))
        actor_remove(physics->sim, id);
}

/* Moves a batch as if nothing were near, and notes what each may have met. Those that may have met
 * anything are returned as bits, the last lowest, which finds them with no branch for the rest. */
static uint64_t move_freely(struct physics *physics, uint32_t first, uint32_t count, uint8_t *flags)
{
    const struct terrain terrain = terrain_of(physics->sim);
    const uint32_t *ids = physics->movers.at + first;
    const struct traits *traits = physics->sim->map->traits.at;
    struct actor *actors = physics->sim->state.actors.at;
    struct box *paths = physics->paths.boxes.at + first;
    for (size_t i = 0; i < count; i++) {
        struct actor *actor = &actors[ids[i]];
        const koma_vec from = actor->at;
        actor->at = vec_add(from, actor->velocity);
        paths[i] = body_path_bounds(body_of(&traits[actor->traits].shape), from, actor->at);
    }
    uint64_t near_something = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t near = tile_flags_near(terrain, paths[i]);
        flags[i] = (uint8_t)near;
        near_something += near_something + (near != 0);
    }
    return near_something;
}

/* False only if fixture_flags_near would give nothing. It has no branch, and leaves alone a list
 * that is out of date. */
static inline bool may_be_near_fixture(const struct physics *physics, uint32_t id, struct box path)
{
    const struct neighbours *neighbours = neighbours_slot(physics, id);
    __builtin_prefetch(&physics->fixtures.pieces.at[neighbours->pieces[0]]);
    __builtin_prefetch(&physics->fixtures.pieces.at[neighbours->pieces[1]]);
    return (neighbours_margins(neighbours, &path) |
            -(int32_t)(neighbours->count | physics->wrappers.count)) < 0;
}

/* Adds to a batch's `flags` the fixtures that each may meet. Returns more bits, as move_freely. */
static uint64_t note_fixtures(struct physics *physics, uint32_t first, uint32_t count,
                              uint8_t *flags)
{
    const uint32_t *ids = physics->movers.at + first;
    const struct box *paths = physics->paths.boxes.at + first;
    uint64_t maybe = 0;
    for (size_t i = 0; i < count; i++)
        maybe += maybe + may_be_near_fixture(physics, ids[i], paths[i]);
    uint64_t near = 0;
    for (; maybe; maybe &= maybe - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(maybe);
        const uint32_t i = count - 1 - bit;
        flags[i] |= (uint8_t)fixture_flags_near(physics, ids[i], &paths[i]);
        near |= (uint64_t)(flags[i] != 0) << bit;
    }
    return near;
}

static void look_closer(struct physics *physics, uint32_t mover, uint32_t flags)
{
    struct box *path = &physics->paths.boxes.at[mover];
    const uint32_t id = physics->movers.at[mover];
    struct actor *actor = sim_actor(physics->sim, id);
    const struct traits *traits = sim_traits(physics->sim, id);
    const koma_vec from = vec_sub(actor->at, actor->velocity);
    actor->at = from;
    move_with_care(physics, id, traits, flags);
    *path = body_path_bounds(body_of(&traits->shape), from, actor->at);
}

/* Advances each walk cycle by the distance gone. 53/128 is about the square root of 2, less 1, so
 * that is right along the eight directions, and near enough between. */
static void count_strides(struct physics *physics)
{
    for (uint32_t i = 0; i < physics->movers.count; i++) {
        struct actor *actor = sim_actor(physics->sim, physics->movers.at[i]);
        if (actor->sprite == NO_SPRITE)
            continue;
        const koma_vec moved = path_travel(physics->paths.boxes.at[i], actor->at);
        const koma_fixed length =
            vec_extent(moved) + min32(abs32(moved.x), abs32(moved.y)) * 53 / 128;
        actor->walked =
            length ? (actor->walked + length) % (WALK_CYCLE_FRAMES * WALK_FRAME_LENGTH) : 0;
    }
}

void motion_move_all(struct physics *physics)
{
    const uint32_t movers = physics->movers.count;
    for (uint32_t first = 0; first < movers; first += BATCH_MOVERS) {
        const uint32_t count = batch_size(movers - first, BATCH_MOVERS);
        uint8_t flags[BATCH_MOVERS];
        uint64_t near_something = move_freely(physics, first, count, flags);
        if (physics->fixtures.pieces.count > 0)
            near_something |= note_fixtures(physics, first, count, flags);
        for (; near_something; near_something &= near_something - 1) {
            const uint32_t i = count - 1 - (uint32_t)__builtin_ctzll(near_something);
            look_closer(physics, first + i, flags[i]);
        }
    }
    if (physics->sim->map->art->sprites.count > 0)
        count_strides(physics);
}

static inline koma_vec push_of(const struct paired_mover *paired)
{
    return (koma_vec){paired->pushes[0][0] - paired->pushes[0][1],
                      paired->pushes[1][0] - paired->pushes[1][1]};
}

/* Pushes a batch as if nothing were near. Those that may have met a wall are returned as bits, the
 * last lowest. */
static uint64_t push_freely(struct physics *physics, const struct paired_mover *batch,
                            uint32_t count)
{
    const struct terrain terrain = terrain_of(physics->sim);
    const bool has_fixtures = physics->fixtures.pieces.count > 0;
    struct actor *actors = physics->sim->state.actors.at;
    uint64_t near_walls = 0;
    for (const struct paired_mover *paired = batch; paired < batch + count; paired++) {
        const koma_vec to = vec_add(paired->at, push_of(paired));
        const struct box path =
            body_path_bounds((struct body){.half = paired->half}, paired->at, to);
        bool near = tile_flags_near(terrain, path) & (TILE_SOLID | TILE_ONEWAY);
        if (has_fixtures)
            near |= may_be_near_fixture(physics, paired->id, path);
        near_walls += near_walls + (near & !vec_is_zero(push_of(paired)));
        actors[paired->id].at = to;
    }
    return near_walls;
}

void motion_apply_pushes(struct physics *physics)
{
    for (uint32_t first = 0; first < physics->paired.count; first += BATCH_MOVERS) {
        const uint32_t count = batch_size(physics->paired.count - first, BATCH_MOVERS);
        const struct paired_mover *batch = physics->paired.at + first;
        for (uint64_t bits = push_freely(physics, batch, count); bits; bits &= bits - 1) {
            const struct paired_mover *paired = &batch[count - 1 - (uint32_t)__builtin_ctzll(bits)];
            sim_actor(physics->sim, paired->id)->at = paired->at;
            walls_slide(physics, paired->id, push_of(paired), SLIDE_PUSHED);
        }
    }
}
