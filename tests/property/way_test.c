/* Where clicks and scripts' walks lead, against a flood fill. */
#include <stdio.h>
#include <string.h>

#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

enum {
    SIDE_MAX = 12,
    LONGEST_CLICK_TICKS = 15,
};

/* A set of a room's tiles. */
struct tile_set {
    bool has[SIDE_MAX][SIDE_MAX];
};

static bool is_floor(const koma_room *room, const struct tile_set *taken, koma_vec tile)
{
    return !koma_room_is_wall(room, tile.x, tile.y) && !taken->has[tile.y][tile.x];
}

static bool is_joined(const koma_room *room, struct tile_set taken, koma_vec from, koma_vec to)
{
    koma_vec found[4 * SIDE_MAX * SIDE_MAX + 1] = {from};
    for (uint32_t count = 1; count > 0;) {
        const koma_vec tile = found[--count];
        if (!is_floor(room, &taken, tile))
            continue;
        if (vec_equal(tile, to))
            return true;
        taken.has[tile.y][tile.x] = true;
        found[count++] = (koma_vec){tile.x + 1, tile.y};
        found[count++] = (koma_vec){tile.x - 1, tile.y};
        found[count++] = (koma_vec){tile.x, tile.y + 1};
        found[count++] = (koma_vec){tile.x, tile.y - 1};
    }
    return false;
}

/* Takes a free tile, if it finds one in a few tries. */
static bool take_tile(koma_room *room, struct tile_set *taken, koma_vec *tile)
{
    for (int32_t tries = 0; tries < 20; tries++) {
        tile->x = koma_room_random(room, 0, room->columns - 1);
        tile->y = koma_room_random(room, 0, room->rows - 1);
        if (is_floor(room, taken, *tile))
            return taken->has[tile->y][tile->x] = true;
    }
    return false;
}

/* Any body that fits a tile. */
static void give_body(koma_room *room, koma_room_actor *actor)
{
    actor->shape = one_in(room, 3) ? KOMA_SHAPE_CIRCLE : KOMA_SHAPE_RECT;
    actor->half.x = PICK(room, 4, 10, 10, 14, 16) * KOMA_UNIT;
    actor->half.y =
        actor->shape == KOMA_SHAPE_CIRCLE ? actor->half.x : PICK(room, 6, 14, 16) * KOMA_UNIT;
}

static koma_room_actor *add_actor_on(koma_room *room, koma_vec tile, koma_model model)
{
    koma_room_actor *actor = koma_room_add_mover(room, model);
    *actor = (koma_room_actor){.at = centre_of(tile),
                               .model = model,
                               .speed = 2 * KOMA_UNIT,
                               .max_speed = 256 * KOMA_UNIT,
                               .solid = true};
    give_body(room, actor);
    return actor;
}

/* ---- Clicks ---- */

/* Crates, and people who stand about. */
static void store_room(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 4, SIDE_MAX, any_player_model(room));
    player->speed = PICK(room, 2, 5, 8, 16) * KOMA_UNIT;
    give_body(room, player);
    koma_room_add_walls(room);
    struct tile_set taken = {0};
    koma_vec tile = tile_at(player->at);
    taken.has[tile.y][tile.x] = true;
    for (int32_t left = koma_room_random(room, 1, 10); left > 0 && take_tile(room, &taken, &tile);
         left--) {
        const bool crate = !one_in(room, 3);
        add_actor_on(room, tile, crate ? KOMA_STILL : (koma_model)PICK(room, KOMA_WALK, KOMA_GRID))
            ->pushable = crate;
    }
}

/* The last press of the pointer. */
struct last_click {
    koma_vec place;
    bool down, walks, has_way;
    uint32_t held_ticks;
    bool may_move[KOMA_ROOM_ACTORS_MAX]; /* it was clicked, or is still on its way from a push */
    bool touched[KOMA_ROOM_ACTORS_MAX];  /* in the last tick */
    bool on_floor;                       /* none of those */
};

static void follow_click(struct last_click *click, const koma_trial *trial)
{
    const koma_room *room = koma_trial_room(trial);
    const koma_controls controls = koma_world_controls(koma_trial_world(trial));
    click->held_ticks += click->down;
    if (controls.pressed & KOMA_BUTTON_BIT(KOMA_POINTER)) {
        click->place = (koma_vec){clamp32(controls.clicked.x, 1, room->columns * KOMA_TILE - 1),
                                  clamp32(controls.clicked.y, 1, room->rows * KOMA_TILE - 1)};
        click->walks = false;
        click->held_ticks = 0;
        click->on_floor = true;
        for (uint32_t id = 1; id < room->actor_count; id++)
            click->may_move[id] &= click->touched[id];
    }
    click->down = controls.held & KOMA_BUTTON_BIT(KOMA_POINTER);
    const koma_room_actor cell = {.shape = KOMA_SHAPE_RECT, .half = {4 * KOMA_UNIT, 8 * KOMA_UNIT}};
    for (uint32_t id = 1; id < room->actor_count; id++) {
        const koma_actor before = change_of(trial, id).before;
        const struct point offset = point_of(vec_sub(click->place, before.at));
        const bool clicked = room->actors[PLAYER].model == KOMA_GRID
                                 ? vec_equal(tile_at(before.at), tile_at(click->place))
                                 : gap_between(&cell, offset, &room->actors[id]) < ROUNDING;
        click->may_move[id] |= clicked || (click->down && !vec_is_zero(before.velocity));
        click->touched[id] = touched_actor(trial, id, NONE);
        click->on_floor &= !click->may_move[id];
    }
}

static struct box tiles_of_body(const koma_room_actor *body, koma_vec at)
{
    const struct box bounds = box_around(at, body->half);
    return (struct box){tile_at(bounds.min), tile_at(vec_sub(bounds.max, (koma_vec){1, 1}))};
}

static struct tile_set tiles_of_others(const koma_trial *trial, const koma_room *room)
{
    struct tile_set taken = {0};
    for (uint32_t id = 1; id < room->actor_count; id++) {
        const struct box under = tiles_of_body(&room->actors[id], actor_now(trial, id).at);
        for (int32_t y = under.min.y; y <= under.max.y; y++)
            for (int32_t x = under.min.x; x <= under.max.x; x++)
                taken.has[y][x] = true;
    }
    return taken;
}

/* The flood fill knows only whole tiles, so it cannot judge a player that is squeezed in a gap. */
static bool has_way(const koma_trial *trial, const koma_room *room, koma_vec place)
{
    const struct tile_set taken = tiles_of_others(trial, room);
    const koma_vec at = change_of(trial, PLAYER).before.at;
    const struct box under = tiles_of_body(&room->actors[PLAYER], at);
    return is_floor(room, &taken, under.min) && is_floor(room, &taken, under.max) &&
           is_floor(room, &taken, (koma_vec){under.min.x, under.max.y}) &&
           is_floor(room, &taken, (koma_vec){under.max.x, under.min.y}) &&
           is_joined(room, taken, tile_at(at), tile_at(place));
}

static void check_arrival(koma_trial *trial, const koma_room *room, koma_vec place)
{
    const koma_room_actor *player = &room->actors[PLAYER];
    const koma_vec at = actor_now(trial, PLAYER).at;
    bool fits = gap_to_walls(room, player, point_of(place)) > 0;
    for (uint32_t id = 1; id < room->actor_count; id++)
        fits &= gap_between(player, point_sub(point_of(place), place_of(trial, id)),
                            &room->actors[id]) > 1;
    const bool drifts = player->model == KOMA_ACCEL || player->model == KOMA_THRUST;
    koma_trial_cover(trial, drifts, "a drift ends that had a way");
    const double off = point_distance(point_of(at), point_of(place));
    if (player->model == KOMA_GRID ? !vec_equal(tile_at(at), tile_at(place))
                                   : off > (drifts ? 16 : 0) + (fits ? ROUNDING : 23))
        koma_trial_fail(trial, koma_room_handle(PLAYER), "stopped %g short of a click", off);
}

PROPERTY(a_click_on_floor_moves_nothing_but_the_player_and_arrives_if_it_can,
         .generate = store_room, .gestures = KOMA_GESTURE_CLICK | KOMA_GESTURE_DASH, .ticks = 600)
{
    struct last_click click = {0};
    while (koma_trial_step(trial)) {
        follow_click(&click, trial);
        /* A pointer that is held for longer pushes, as do the keys that shrinking may try. */
        const uint32_t others = ~(KOMA_BUTTON_BIT(KOMA_POINTER) | KOMA_BUTTON_BIT(KOMA_DASH));
        if ((click.down && click.held_ticks >= LONGEST_CLICK_TICKS) ||
            (koma_world_controls(koma_trial_world(trial)).held & others))
            return;
        for (uint32_t id = 1; id < room->actor_count; id++) {
            const bool moved = !vec_is_zero(moved_by(trial, id));
            koma_trial_cover(trial, moved, "what was clicked is pushed");
            /* Off the grid, a crate that is pushed into a wall can squeeze the player aside. */
            if (moved && !click.may_move[id] &&
                (click.on_floor || room->actors[PLAYER].model == KOMA_GRID))
                koma_trial_fail(trial, koma_room_handle(id), "was shoved");
        }
        const bool walks = koma_world_controls(koma_trial_world(trial)).walking;
        if (walks && !click.walks)
            click.has_way = has_way(trial, room, click.place);
        if (koma_trial_cover(trial, click.walks && !walks && click.on_floor && click.has_way,
                             "a walk ends that had a way"))
            check_arrival(trial, room, click.place);
        click.walks = walks;
    }
}

/* ---- Scripts ---- */

enum {
    SCRIPT_BYTES = 64,
    MEETING_TICKS = 3600,
};

/* The scripts of a1 and a2, which a room only borrows. */
static char errands[2][SCRIPT_BYTES];

/* A speed of 0 tells that the walk is over. */
static const char *write_errand(char script[SCRIPT_BYTES], koma_vec tile)
{
    snprintf(script, SCRIPT_BYTES, "on start\nwalk self to %d,%d\nset self.speed = 0\nend\n",
             tile.x, tile.y);
    return script;
}

/* Shrinking may drop a script, or move the actor that it is about. */
static bool walks_to_other(const koma_room *room, uint32_t id)
{
    char script[SCRIPT_BYTES];
    const char *handlers = room->actors[id].handlers;
    return handlers &&
           strcmp(handlers, write_errand(script, tile_at(room->actors[3 - id].at))) == 0;
}

/* Two who each walk to where the other stands. */
static void meeting_room(koma_room *room, void *context)
{
    (void)context;
    const koma_room_actor *player = koma_room_open(room, 3, 9, KOMA_WALK);
    koma_room_add_walls(room);
    struct tile_set taken = {0};
    taken.has[tile_at(player->at).y][tile_at(player->at).x] = true;
    koma_vec tiles[2];
    if (!take_tile(room, &taken, &tiles[0]) || !take_tile(room, &taken, &tiles[1]))
        return;
    for (uint32_t i = 0; i < 2; i++) {
        koma_room_actor *actor = add_actor_on(
            room, tiles[i],
            (koma_model)PICK(room, KOMA_GRID, KOMA_GRID, KOMA_STILL, KOMA_WALK, KOMA_ACCEL));
        actor->speed = PICK(room, 1, 2, 2, 3, 7) * KOMA_UNIT;
        actor->handlers = write_errand(errands[i], tiles[1 - i]);
    }
}

/* Whether there is a square of four tiles on which two can change places, and from which each can
 * reach its end while the other stands on its own. */
static bool has_room_to_pass(const koma_room *room, const struct tile_set *taken, koma_vec a,
                             koma_vec b)
{
    struct tile_set with_a = *taken;
    struct tile_set with_b = *taken;
    with_a.has[a.y][a.x] = with_b.has[b.y][b.x] = true;
    for (koma_vec tile = {0, 0}; tile.y < room->rows; tile.y++) {
        for (tile.x = 0; tile.x < room->columns; tile.x++) {
            const koma_vec across = {tile.x + 1, tile.y + 1};
            if (is_floor(room, taken, tile) && is_floor(room, taken, across) &&
                is_floor(room, taken, (koma_vec){across.x, tile.y}) &&
                is_floor(room, taken, (koma_vec){tile.x, across.y}) &&
                is_joined(room, with_a, vec_equal(tile, a) ? across : tile, b) &&
                is_joined(room, with_b, vec_equal(tile, b) ? across : tile, a))
                return true;
        }
    }
    return false;
}

PROPERTY(two_walkers_pass_each_other, .generate = meeting_room, .gestures = KOMA_GESTURE_SKIP,
         .ticks = MEETING_TICKS)
{
    if (room->actor_count != 3 || !walks_to_other(room, 1) || !walks_to_other(room, 2))
        return;
    const koma_vec homes[] = {room->actors[1].at, room->actors[2].at};
    struct tile_set taken = {0};
    taken.has[tile_at(room->actors[PLAYER].at).y][tile_at(room->actors[PLAYER].at).x] = true;
    /* Wider bodies can jam in the middle of a square. */
    const bool are_slim =
        room->actors[1].half.x <= 10 * KOMA_UNIT && room->actors[2].half.x <= 10 * KOMA_UNIT;
    const bool can_pass =
        are_slim && has_room_to_pass(room, &taken, tile_at(homes[0]), tile_at(homes[1]));
    bool walking = true;
    uint32_t ticks = 0;
    for (; walking && koma_trial_step(trial); ticks++) {
        if (touched_actor(trial, PLAYER, NONE) || (can_pass && touched_actor(trial, 1, 2)))
            koma_trial_fail(trial, koma_room_handle(1), "or the other ran into someone");
        walking = actor_now(trial, 1).speed > 0 || actor_now(trial, 2).speed > 0;
    }
    if (ticks == MEETING_TICKS)
        koma_trial_fail(trial, NOBODY, "a walk has not ended");
    if (walking || !koma_trial_cover(trial, can_pass, "there is room to pass"))
        return;
    for (uint32_t id = 1; id <= 2; id++)
        if (point_distance(place_of(trial, id), point_of(homes[2 - id])) > 0)
            koma_trial_fail(trial, koma_room_handle(id), "did not get past");
}
