/* The camera, the pointer, and the cells in which a terminal shows the player. */
#include "core/base/cell.h"
#include "core/koma_draw.h"
#include "core/world/world.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/scenes.h"

static void any_view(struct sketch *sketch)
{
    struct figure *player = add_room(sketch, 3, 50, any_player_model(sketch));
    vary_place(sketch, player);
    vary_motion(sketch, player);
    sketch->camera_ahead = one_in(sketch, 2);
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

static double corner_on_axis(double centre, double view, double scene)
{
    if (cover(scene < view, "the scene is smaller than the view"))
        return (scene - view) / 2;
    cover(centre > scene - view / 2, "an edge stops the camera");
    return fmax(0, fmin(centre - view / 2, scene - view));
}

PROPERTY(the_camera_closes_on_its_aim_and_stays_in_bounds, .scene = any_view,
         .gestures = GESTURES_ALL & ~GESTURE_RESTART)
{
    const struct figure *player = &sketch->figures[FIRST_PLAYER];
    struct keys keys = {0};
    struct point lead = {0, 0};
    bool centred = !sketch->camera_ahead;
    while (trial_step(trial)) {
        keys_follow(&keys, trial);
        if (!centred && (keys.resized || koma_world_tick(trial->world) == 1))
            lead = lead_wanted(&keys, (double)trial->before.at[FIRST_PLAYER].dir / KOMA_DEGREE);
        else if (keys.resized)
            lead = (struct point){0, 0};
        for (koma_button button = KOMA_LEFT; button <= KOMA_DOWN; button++)
            centred &= !keys.pressed[button];
        centred |= keys.held[KOMA_POINTER] || !sketch->camera_ahead;

        const double dir = dir_of(trial, FIRST_PLAYER);
        /* At a sine or cosine of just one half, either rounding is right. */
        if (!centred && fabs(remainder(dir, 30)) < 0.001 && fabs(remainder(dir, 90)) > 1)
            return true;
        const struct point aim = centred ? (struct point){0, 0} : lead_wanted(&keys, dir);
        cover(aim.x != lead.x && aim.y != lead.y, "it is on its way to its aim");
        lead = (struct point){approach(lead.x, aim.x, player->speed * 4 / 3),
                              approach(lead.y, aim.y, player->speed)};
        const struct point centre = point_add(place_of(trial, FIRST_PLAYER), lead);
        const struct point want = {
            corner_on_axis(centre.x, keys.view.x, sketch->columns * TILE_UNITS),
            corner_on_axis(centre.y, keys.view.y, sketch->rows * TILE_UNITS)};
        const struct point camera = point_of(koma_world_camera(trial->world));
        if (point_distance(camera, want) > 0.1)
            return trial_fail(trial, NONE, "the camera is at (%g, %g), not (%g, %g)", camera.x,
                              camera.y, want.x, want.y);
    }
    return true;
}

static void walker_in_any_view(struct sketch *sketch)
{
    any_view(sketch);
    sketch->figures[FIRST_PLAYER].model = KOMA_WALK;
}

PROPERTY(the_camera_turns_the_pointer_back_into_a_place, .scene = walker_in_any_view,
         .gestures = GESTURE_DRAG | GESTURE_HOLD | GESTURE_DASH | GESTURE_RESIZE)
{
    const struct figure *player = &sketch->figures[FIRST_PLAYER];
    struct keys keys = {0};
    for (koma_vec camera = koma_world_camera(trial->world); trial_step(trial);
         camera = koma_world_camera(trial->world)) {
        keys_follow(&keys, trial);
        if (!keys.held[KOMA_POINTER] || keys.resized || touched_wall(trial, FIRST_PLAYER))
            continue;
        const struct point aim = point_add(point_of(camera), keys.pointer);
        const struct point ripple = point_of(world_player(trial->world)->control.ripple_at);
        if (keys.pressed[KOMA_POINTER] && point_distance(ripple, aim) > ROUNDING)
            return trial_fail(trial, NONE, "the ripple is at (%g, %g), not (%g, %g)", ripple.x,
                              ripple.y, aim.x, aim.y);

        const struct point way = point_sub(aim, place_before(trial, FIRST_PLAYER));
        const double distance = point_length(way);
        if (fabs(distance - 16) < ROUNDING)
            continue;
        cover(camera.x > 0 && camera.y > 0, "the view has scrolled");
        cover(keys.x != 0, "a direction is held too");
        const double share = cover(distance < 16, "it rests near the pointer")
                                 ? 0
                                 : fmin(keys_speed(&keys, player) / distance, 1);
        const struct point want =
            point_add(place_before(trial, FIRST_PLAYER), point_scale(way, share));
        if (point_distance(place_of(trial, FIRST_PLAYER), want) > 4 * ROUNDING)
            return trial_fail(trial, FIRST_PLAYER, "should be at (%g, %g)", want.x, want.y);
    }
    return true;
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
        screen->painter = koma_painter_create(world->sim.map, (koma_display_caps){0});
    if (!screen->painter || !koma_grid_fit(grid, world) ||
        !koma_draw(screen->painter, world, NULL, grid, NULL))
        return false;
    for (cell->y = 0; cell->y < grid->rows; cell->y++)
        for (cell->x = 0; cell->x < grid->columns; cell->x++)
            if (grid_cell(grid, cell->x, cell->y)->text[0] == '@')
                return true;
    return false;
}

static bool on_screen(struct trial *trial, bool (*holds)(struct trial *, struct shown_frame *))
{
    struct shown_frame screen = {0};
    const bool held = holds(trial, &screen);
    koma_grid_free(&screen.grid);
    koma_painter_destroy(screen.painter);
    return held;
}

static void walker_at_any_speed(struct sketch *sketch)
{
    struct figure *player = add_room(sketch, 40, 60, KOMA_WALK);
    vary_place(sketch, player);
    player->speed = roll_fraction(sketch, 0.5, 8);
}

static bool rows_pass_at_half_rate(struct trial *trial, struct shown_frame *screen)
{
    koma_vec start = {0, 0};
    koma_vec moved = {0, 0};
    while (trial_step(trial)) {
        koma_vec cell;
        if (!find_player(screen, trial->world, &cell))
            return trial_fail(trial, FIRST_PLAYER, "is not on the screen");
        cell = vec_add(cell, screen->grid.origin);
        if (koma_world_tick(trial->world) == 1 ||
            !vec_equal(trial_moved(trial, FIRST_PLAYER), moved))
            start = cell;
        moved = trial_moved(trial, FIRST_PLAYER);

        const struct point at = place_of(trial, FIRST_PLAYER);
        if (cell.x != (int32_t)(at.x / 8) || cell.y != (int32_t)(at.y / 16))
            return trial_fail(trial, FIRST_PLAYER, "is drawn in column %d, row %d", cell.x, cell.y);
        const int32_t columns = abs32(cell.x - start.x);
        const int32_t rows = abs32(cell.y - start.y);
        if (abs32(moved.x) != abs32(moved.y))
            continue;
        cover(rows >= 8, "a diagonal crosses eight rows");
        if (abs32(columns - 2 * rows) > 2)
            return trial_fail(trial, FIRST_PLAYER, "crossed %d columns and %d rows", columns, rows);
    }
    return true;
}

PROPERTY(rows_pass_at_half_the_rate_of_columns, .scene = walker_at_any_speed, .runs = 40,
         .gestures = GESTURE_DIAGONAL | GESTURE_HOLD | GESTURE_DASH)
{
    return on_screen(trial, rows_pass_at_half_rate);
}

static bool cell_holds_still(struct trial *trial, struct shown_frame *screen)
{
    const koma_vec view = world_player(trial->world)->view;
    const koma_vec half_view = vec_scale(view, KOMA_UNIT, 2);
    while (trial_step(trial)) {
        const koma_vec at = sim_actor(&trial->world->sim, FIRST_PLAYER)->at;
        koma_vec cell;
        if (!vec_equal(vec_sub(at, koma_world_camera(trial->world)), half_view) ||
            !find_player(screen, trial->world, &cell))
            continue;
        cover(trial_moved(trial, FIRST_PLAYER).x != 0 && trial_moved(trial, FIRST_PLAYER).y != 0,
              "the camera follows a diagonal");
        if (cell.x != view.x / 2 / 8 || cell.y != view.y / 2 / 16)
            return trial_fail(trial, FIRST_PLAYER, "has slipped to column %d, row %d", cell.x,
                              cell.y);
    }
    return true;
}

PROPERTY(the_players_cell_holds_still_while_the_camera_follows, .scene = walker_at_any_speed,
         .runs = 60, .gestures = GESTURES_KEYS)
{
    return on_screen(trial, cell_holds_still);
}
