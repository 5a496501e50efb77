/* The camera, the pointer, and the cells in which a terminal shows the player. */
#include "core/base/cell.h"
#include "core/koma_draw.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

static void any_view(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 3, 50, any_player_model(room));
    koma_room_vary(room, player, KOMA_VARY_PLACE | KOMA_VARY_MOTION);
    room->camera_ahead = one_in(room, 2);
}

static struct point lead_wanted(const struct keys *keys, double dir)
{
    const struct point facing = point_toward(dir);
    return (struct point){round(facing.x) * keys->view.x * 21 / 128,
                          round(facing.y) * keys->view.y * 21 / 128};
}

static double approach(double from, double to, double speed)
{
    return from + fmax(-speed, fmin(to - from, speed));
}

static double corner_on_axis(koma_trial *trial, double centre, double view, double scene)
{
    if (koma_trial_cover(trial, scene < view, "the scene is smaller than the view"))
        return (scene - view) / 2;
    koma_trial_cover(trial, centre > scene - view / 2, "an edge stops the camera");
    return fmax(0, fmin(centre - view / 2, scene - view));
}

PROPERTY(the_camera_closes_on_its_aim_and_stays_in_bounds, .generate = any_view,
         .gestures = KOMA_GESTURES_ALL & ~KOMA_GESTURE_RESTART)
{
    const koma_room_actor *player = &room->actors[PLAYER];
    struct keys keys = {0};
    struct point lead = {0, 0};
    bool centred = !room->camera_ahead;
    while (koma_trial_step(trial)) {
        keys_follow(&keys, trial);
        if (!centred && (keys.resized || koma_world_tick(koma_trial_world(trial)) == 1))
            lead = lead_wanted(&keys, units(change_of(trial, PLAYER).before.dir));
        else if (keys.resized)
            lead = (struct point){0, 0};
        for (koma_button button = KOMA_LEFT; button <= KOMA_DOWN; button++)
            centred &= !keys.pressed[button];
        centred |= keys.held[KOMA_POINTER] || !room->camera_ahead;

        const double dir = dir_of(trial, PLAYER);
        /* At a sine or cosine of just one half, either rounding is right. */
        if (!centred && fabs(remainder(dir, 30)) < 0.001 && fabs(remainder(dir, 90)) > 1)
            return;
        const struct point aim = centred ? (struct point){0, 0} : lead_wanted(&keys, dir);
        koma_trial_cover(trial, aim.x != lead.x && aim.y != lead.y, "it is on its way to its aim");
        lead = (struct point){approach(lead.x, aim.x, units(player->speed) * 4 / 3),
                              approach(lead.y, aim.y, units(player->speed))};
        const struct point centre = point_add(place_of(trial, PLAYER), lead);
        const struct point want = {
            corner_on_axis(trial, centre.x, keys.view.x, room->columns * TILE_UNITS),
            corner_on_axis(trial, centre.y, keys.view.y, room->rows * TILE_UNITS)};
        const struct point camera = point_of(koma_world_camera(koma_trial_world(trial)));
        if (point_distance(camera, want) > 0.1)
            koma_trial_fail(trial, NOBODY, "the camera is at (%g, %g), not (%g, %g)", camera.x,
                            camera.y, want.x, want.y);
    }
}

static void walker_in_any_view(koma_room *room, void *context)
{
    any_view(room, context);
    room->actors[PLAYER].model = KOMA_WALK;
}

PROPERTY(the_camera_turns_the_pointer_back_into_a_place, .generate = walker_in_any_view,
         .gestures = KOMA_GESTURE_DRAG | KOMA_GESTURE_HOLD | KOMA_GESTURE_DASH |
                     KOMA_GESTURE_RESIZE)
{
    const koma_room_actor *player = &room->actors[PLAYER];
    struct keys keys = {0};
    for (koma_vec camera = koma_world_camera(koma_trial_world(trial)); koma_trial_step(trial);
         camera = koma_world_camera(koma_trial_world(trial))) {
        keys_follow(&keys, trial);
        if (!keys.held[KOMA_POINTER] || keys.resized || touched_wall(trial, PLAYER))
            continue;
        const struct point aim = point_add(point_of(camera), keys.pointer);
        const struct point ripple = point_of(koma_world_controls(koma_trial_world(trial)).clicked);
        if (keys.pressed[KOMA_POINTER] && point_distance(ripple, aim) > ROUNDING)
            koma_trial_fail(trial, NOBODY, "the ripple is at (%g, %g), not (%g, %g)", ripple.x,
                            ripple.y, aim.x, aim.y);

        const struct point way = point_sub(aim, place_before(trial, PLAYER));
        const double distance = point_length(way);
        if (fabs(distance - 16) < ROUNDING)
            continue;
        koma_trial_cover(trial, camera.x > 0 && camera.y > 0, "the view has scrolled");
        koma_trial_cover(trial, keys.x != 0, "a direction is held too");
        const double share = koma_trial_cover(trial, distance < 16, "it rests near the pointer")
                                 ? 0
                                 : fmin(keys_speed(&keys, player) / distance, 1);
        const struct point want = point_add(place_before(trial, PLAYER), point_scale(way, share));
        if (point_distance(place_of(trial, PLAYER), want) > 4 * ROUNDING)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "should be at (%g, %g)", want.x,
                            want.y);
    }
}

/* ---- On the screen ---- */

struct shown_frame {
    koma_painter *painter;
    koma_grid grid;
};

/* Composes a frame, and finds the player's @ in it. */
static bool find_player(struct shown_frame *screen, const koma_world *world, koma_vec *cell)
{
    koma_grid *grid = &screen->grid;
    if (!screen->painter)
        screen->painter =
            koma_painter_create(koma_world_describe(world).map, (koma_display_caps){0});
    if (!screen->painter || !koma_grid_fit(grid, world) ||
        !koma_draw(screen->painter, world, NULL, grid, NULL))
        return false;
    for (cell->y = 0; cell->y < grid->rows; cell->y++)
        for (cell->x = 0; cell->x < grid->columns; cell->x++)
            if (grid_cell(grid, cell->x, cell->y)->text[0] == '@')
                return true;
    return false;
}

static void on_screen(koma_trial *trial, void (*holds)(koma_trial *, struct shown_frame *))
{
    struct shown_frame screen = {0};
    holds(trial, &screen);
    koma_grid_free(&screen.grid);
    koma_painter_destroy(screen.painter);
}

static void walker_at_any_speed(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 40, 60, KOMA_WALK);
    koma_room_vary(room, player, KOMA_VARY_PLACE);
    player->speed = any_length(room, 0.5, 8);
}

static void rows_pass_at_half_rate(koma_trial *trial, struct shown_frame *screen)
{
    koma_vec start = {0, 0};
    koma_vec moved = {0, 0};
    while (koma_trial_step(trial)) {
        koma_vec cell;
        if (!find_player(screen, koma_trial_world(trial), &cell)) {
            koma_trial_fail(trial, koma_room_handle(PLAYER), "is not on the screen");
            return;
        }
        cell = vec_add(cell, screen->grid.origin);
        if (koma_world_tick(koma_trial_world(trial)) == 1 ||
            !vec_equal(moved_by(trial, PLAYER), moved))
            start = cell;
        moved = moved_by(trial, PLAYER);

        const struct point at = place_of(trial, PLAYER);
        if (cell.x != (int32_t)(at.x / 8) || cell.y != (int32_t)(at.y / 16))
            koma_trial_fail(trial, koma_room_handle(PLAYER), "is drawn in column %d, row %d",
                            cell.x, cell.y);
        const int32_t columns = abs32(cell.x - start.x);
        const int32_t rows = abs32(cell.y - start.y);
        if (abs32(moved.x) != abs32(moved.y))
            continue;
        koma_trial_cover(trial, rows >= 8, "a diagonal crosses eight rows");
        if (abs32(columns - 2 * rows) > 2)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "crossed %d columns and %d rows",
                            columns, rows);
    }
}

PROPERTY(rows_pass_at_half_the_rate_of_columns, .generate = walker_at_any_speed, .runs = 40,
         .gestures = KOMA_GESTURE_DIAGONAL | KOMA_GESTURE_HOLD | KOMA_GESTURE_DASH)
{
    on_screen(trial, rows_pass_at_half_rate);
}

static void cell_holds_still(koma_trial *trial, struct shown_frame *screen)
{
    const koma_world_info info = koma_world_describe(koma_trial_world(trial));
    const koma_vec view = {info.view_width, info.view_height};
    const koma_vec half_view = vec_scale(view, KOMA_UNIT, 2);
    while (koma_trial_step(trial)) {
        const koma_vec at = actor_now(trial, PLAYER).at;
        koma_vec cell;
        if (!vec_equal(vec_sub(at, koma_world_camera(koma_trial_world(trial))), half_view) ||
            !find_player(screen, koma_trial_world(trial), &cell))
            continue;
        koma_trial_cover(trial, moved_by(trial, PLAYER).x != 0 && moved_by(trial, PLAYER).y != 0,
                         "the camera follows a diagonal");
        if (cell.x != view.x / 2 / 8 || cell.y != view.y / 2 / 16)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "has slipped to column %d, row %d",
                            cell.x, cell.y);
    }
}

PROPERTY(the_players_cell_holds_still_while_the_camera_follows, .generate = walker_at_any_speed,
         .runs = 60, .gestures = KOMA_GESTURES_KEYS)
{
    on_screen(trial, cell_holds_still);
}
