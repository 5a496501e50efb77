/* The grid model. */
#include <string.h>

#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

enum {
    KEPT_MAX = 8,
    DIAGONAL_TICKS = 3,
    STEP_TICKS = 16, /* at the default speed */
};

/* Each is -1, 0 or 1. */
struct directions {
    int8_t x, y;
    bool y_first; /* the vertical one was pressed first */
};

struct kept {
    struct directions wanted; /* idle for an action */
    bool is_tap;              /* it has been let go */
};

/* A grid player that is alone, as the rules describe it. */
struct grid_model {
    koma_vec tile; /* that it is on, or left last */
    koma_vec way;
    double speed;
    int32_t ticks; /* into the step; 0 on a centre */
    struct kept kept[KEPT_MAX];
    uint32_t kept_count, ticks_since_kept;
    struct directions bumped; /* the press obeyed in the last tick, if it began no step */
};

static bool is_open(const koma_room *room, koma_vec tile, koma_vec way)
{
    return !koma_room_is_wall(room, tile.x + way.x, tile.y + way.y) &&
           !koma_room_is_wall(room, tile.x + way.x, tile.y) &&
           !koma_room_is_wall(room, tile.x, tile.y + way.y);
}

static koma_vec way_taken(const koma_room *room, koma_vec tile, struct directions wanted)
{
    const koma_vec across = {wanted.x, 0};
    const koma_vec down = {0, wanted.y};
    const koma_vec ways[] = {
        {wanted.x, wanted.y}, wanted.y_first ? down : across, wanted.y_first ? across : down};
    for (size_t i = 0; i < LENGTH(ways); i++)
        if (!vec_is_zero(ways[i]) && is_open(room, tile, ways[i]))
            return ways[i];
    return (koma_vec){0, 0};
}

static bool is_idle(struct directions wanted)
{
    return wanted.x == 0 && wanted.y == 0;
}

static bool still_holds(const struct keys *keys, struct directions wanted)
{
    return (!wanted.x || (wanted.x == keys->x && !keys_x_is_fresh(keys))) &&
           (!wanted.y || (wanted.y == keys->y && !keys_y_is_fresh(keys)));
}

static void keep(struct grid_model *model, const struct keys *keys, struct directions held)
{
    const struct directions fresh = {(int8_t)(keys->x * keys_x_is_fresh(keys)),
                                     (int8_t)(keys->y * keys_y_is_fresh(keys)), keys->y_first};
    for (uint32_t i = 0; i < model->kept_count; i++)
        model->kept[i].is_tap |= !still_holds(keys, model->kept[i].wanted);
    model->ticks_since_kept++;
    if (is_idle(fresh))
        return;
    struct kept *last = &model->kept[model->kept_count > 0 ? model->kept_count - 1 : 0];
    if (model->kept_count > 0 && model->ticks_since_kept <= DIAGONAL_TICKS && !last->is_tap &&
        !(last->wanted.x && last->wanted.y)) {
        last->wanted = held;
    } else if (model->kept_count < KEPT_MAX) {
        model->kept[model->kept_count++] = (struct kept){fresh};
        model->ticks_since_kept = 0;
    } else {
        model->ticks_since_kept = DIAGONAL_TICKS;
    }
}

static bool action_is_next(const struct grid_model *model)
{
    return model->kept_count > 0 && is_idle(model->kept[0].wanted);
}

static struct directions take_first(struct grid_model *model)
{
    const struct directions first = model->kept[0].wanted;
    memmove(model->kept, model->kept + 1, --model->kept_count * sizeof *model->kept);
    return first;
}

/* What to do on a centre. Directions that are still held, with no step after them, were the start
 * of a hold. */
static struct directions directions_to_obey(struct grid_model *model, struct directions held)
{
    if (action_is_next(model))
        return (struct directions){0};
    bool after_tap = false;
    for (uint32_t i = 0; i < model->kept_count; i++) {
        after_tap |= model->kept[i].is_tap;
        if (after_tap && !is_idle(model->kept[i].wanted))
            return take_first(model);
    }
    while (model->kept_count > 0 && !action_is_next(model))
        take_first(model);
    return held;
}

/* A press that repeats a blocked one waits for a tick. */
static koma_vec next_way(struct grid_model *model, const koma_room *room, struct directions held)
{
    const struct directions bumped = model->bumped;
    const uint32_t count = model->kept_count;
    model->bumped = (struct directions){0};
    if (count > 0 && !is_idle(bumped) && model->kept[0].wanted.x == bumped.x &&
        model->kept[0].wanted.y == bumped.y)
        return (koma_vec){0, 0};
    const struct directions wanted = directions_to_obey(model, held);
    const koma_vec way = way_taken(room, model->tile, wanted);
    if (vec_is_zero(way) && model->kept_count < count)
        model->bumped = wanted;
    return way;
}

/* Runs a tick, and returns where the player is after it. */
static struct point grid_model_tick(struct grid_model *model, const koma_room *room,
                                    const struct keys *keys)
{
    const struct directions held = {(int8_t)keys->x, (int8_t)keys->y, keys->y_first};
    keep(model, keys, held);
    if (keys->pressed[KOMA_ACTION] && model->kept_count < KEPT_MAX)
        model->kept[model->kept_count++] = (struct kept){.is_tap = true};
    if (keys->pressed[KOMA_ACTION])
        model->ticks_since_kept = DIAGONAL_TICKS;
    if (model->ticks == 0) {
        model->way = next_way(model, room, held);
        model->speed = keys_speed(keys, &room->actors[PLAYER]);
    }
    if (!vec_is_zero(model->way) && ++model->ticks * model->speed >= TILE_UNITS) {
        model->tile = vec_add(model->tile, model->way);
        model->ticks = 0;
    }
    if (model->ticks == 0 && action_is_next(model))
        take_first(model);
    const struct point way = {model->way.x, model->way.y};
    return point_add(point_of(centre_of(model->tile)),
                     point_scale(way, model->ticks * model->speed));
}

static struct grid_model grid_model_at_start(const koma_trial *trial)
{
    return (struct grid_model){.tile = tile_at(actor_now(trial, PLAYER).at)};
}

static bool keeps_up_with(koma_trial *trial, struct grid_model *model, const koma_room *room,
                          struct keys *keys)
{
    keys_follow(keys, trial);
    const struct point want = grid_model_tick(model, room, keys);
    return point_distance(place_of(trial, PLAYER), want) <= ROUNDING ||
           koma_trial_fail(trial, koma_room_handle(PLAYER), "should be at (%g, %g)", want.x,
                           want.y);
}

static void open_grid(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 6, 20, KOMA_GRID);
    koma_room_vary(room, player, KOMA_VARY_MOTION);
}

PROPERTY(a_tap_is_one_tile, .generate = open_grid, .gestures = KOMA_GESTURE_TAP | KOMA_GESTURE_DASH)
{
    struct grid_model model = grid_model_at_start(trial);
    struct keys keys = {0};
    while (koma_trial_step(trial)) {
        const struct grid_model before = model;
        if (!keeps_up_with(trial, &model, room, &keys))
            return;
        const bool sets_off = before.ticks == 0 && model.ticks == 1;
        koma_trial_cover(trial, sets_off && keys.pressed[KOMA_UP] && !keys.ends_down[KOMA_UP],
                         "a tap lasts no tick");
        koma_trial_cover(trial, sets_off && keys.x == 0 && keys.y == 0, "a tap was kept");
        koma_trial_cover(trial, before.ticks > 0 && before.kept_count > 0 && keys_x_is_fresh(&keys),
                         "a second tap comes during one step");
    }
}

static void wide_floor(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 30, 30, KOMA_GRID);
    player->at = centre_of((koma_vec){room->columns / 2, room->rows / 2});
}

/* The taps along one axis whose steps have not yet begun. */
struct owed_steps {
    int32_t ways[KEPT_MAX + 1];
    uint32_t count;
};

static bool pays(struct owed_steps *owed, koma_fixed moved)
{
    if (moved == 0)
        return true;
    if (owed->count == 0 || owed->ways[0] != sign32(moved))
        return false;
    memmove(owed->ways, owed->ways + 1, --owed->count * sizeof *owed->ways);
    return true;
}

/* Unlike the model above, this knows nothing of how presses are kept: along each axis, the steps
 * are the taps, in their order, and the player does not rest while one is owed. */
PROPERTY(no_tap_is_lost, .generate = wide_floor, .gestures = KOMA_GESTURE_TAP)
{
    struct owed_steps across = {0};
    struct owed_steps down = {0};
    struct keys keys = {0};
    uint32_t held_ticks = 0;
    while (koma_trial_step(trial)) {
        keys_follow(&keys, trial);
        if (keys_x_is_fresh(&keys))
            across.ways[across.count++] = keys.x;
        if (keys_y_is_fresh(&keys))
            down.ways[down.count++] = keys.y;
        held_ticks = keys.x || keys.y ? held_ticks + 1 : 0;
        if (across.count + down.count > KEPT_MAX || held_ticks >= STEP_TICKS ||
            touched_wall(trial, PLAYER))
            return;
        const koma_vec from = change_of(trial, PLAYER).before.at;
        if (!vec_equal(from, centre_of(tile_at(from))))
            continue;

        const koma_vec moved = moved_by(trial, PLAYER);
        koma_trial_cover(trial, across.count + down.count == KEPT_MAX, "eight taps are kept");
        koma_trial_cover(trial, moved.x && moved.y, "two taps make a diagonal");
        if (vec_is_zero(moved) && across.count + down.count > 0)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "has lost a tap");
        if (!pays(&across, moved.x) || !pays(&down, moved.y))
            koma_trial_fail(trial, koma_room_handle(PLAYER), "takes a step out of turn");
        /* Along an edge, half of a diagonal is blocked. */
        const koma_vec tile = tile_at(from);
        if (min32(tile.x, tile.y) <= 1 || max32(tile.x, tile.y) >= room->columns - 2)
            return;
    }
}

static void maze(koma_room *room, void *context)
{
    open_grid(room, context);
    koma_room_add_walls(room);
}

PROPERTY(held_steps_follow_each_other_and_cut_no_corner, .generate = maze,
         .gestures = KOMA_GESTURES_KEYS)
{
    struct grid_model model = grid_model_at_start(trial);
    struct keys keys = {0};
    while (koma_trial_step(trial)) {
        if (!keeps_up_with(trial, &model, room, &keys))
            return;
        if (model.ticks != 1 || keys.x == 0 || keys.y == 0)
            continue;
        const koma_vec tile = model.tile;
        const bool far_is_wall = koma_room_is_wall(room, tile.x + keys.x, tile.y + keys.y);
        const int32_t sides = koma_room_is_wall(room, tile.x + keys.x, tile.y) +
                              koma_room_is_wall(room, tile.x, tile.y + keys.y);
        koma_trial_cover(trial, !far_is_wall && sides == 0, "a diagonal is open");
        koma_trial_cover(trial, !far_is_wall && sides == 1, "a diagonal would cut a corner");
        koma_trial_cover(trial, far_is_wall && sides == 0,
                         "a diagonal is blocked, and both axes are open");
    }
}

static void grid_crowd(koma_room *room, void *context)
{
    (void)context;
    /* At one speed they reach tile centres together, and so contend within one tick. */
    const bool in_step = one_in(room, 2);
    koma_room_vary(room, koma_room_open(room, 5, 9, KOMA_GRID), KOMA_VARY_MOTION);
    koma_room_add_walls(room);
    for (int32_t left = koma_room_random(room, 1, 8); left > 0; left--) {
        koma_room_actor *actor = koma_room_add_mover(
            room, (koma_model)PICK(room, KOMA_GRID, KOMA_GRID, KOMA_STILL, KOMA_CHASE));
        actor->pushable = actor->model == KOMA_STILL || one_in(room, 8);
        actor->speed = in_step ? room->actors[PLAYER].speed : actor->speed;
    }
}

static bool keeps_a_tile_from(koma_trial *trial, const koma_room *room, uint32_t id, uint32_t other)
{
    const koma_model model = room->actors[other].model;
    const koma_fixed apart =
        vec_extent(vec_sub(actor_now(trial, id).at, actor_now(trial, other).at));
    if (apart <= 2 * KOMA_TILE && touched_actor(trial, id, other)) {
        const koma_fixed was_apart =
            vec_extent(vec_sub(change_of(trial, id).before.at, change_of(trial, other).before.at));
        koma_trial_cover(trial, model == KOMA_CHASE, "a walker presses on a grid actor");
        koma_trial_cover(trial, model == KOMA_STILL && !vec_is_zero(moved_by(trial, other)),
                         "a crate is pushed");
        koma_trial_cover(trial, model == KOMA_GRID && was_apart == KOMA_TILE,
                         "one wants the tile of another");
        koma_trial_cover(trial, model == KOMA_GRID && was_apart == 2 * KOMA_TILE,
                         "two want one gap in one tick");
    }
    return model != KOMA_GRID || apart >= KOMA_TILE ||
           koma_trial_fail(trial, koma_room_handle(other), "is less than a tile from actor %u",
                           (unsigned)id);
}

/* The invariants see to centres and lines. This adds that even mid-step, two are a tile apart. */
PROPERTY(grid_actors_rest_on_centres_and_share_no_tile, .generate = grid_crowd, .runs = 2000)
{
    while (koma_trial_step(trial))
        for (uint32_t id = 0; id < room->actor_count; id++)
            for (uint32_t other = id + 1; other < room->actor_count; other++)
                if (room->actors[id].model == KOMA_GRID &&
                    !keeps_a_tile_from(trial, room, id, other))
                    return;
}
