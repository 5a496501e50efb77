#include "tests/property/scenes.h"

#include <math.h>

#include "core/base/random.h"

int32_t roll(struct sketch *sketch, int32_t low, int32_t high)
{
    return random_between(&sketch->random, low, high);
}

bool one_in(struct sketch *sketch, int32_t times)
{
    return roll(sketch, 1, times) == 1;
}

double roll_fraction(struct sketch *sketch, double low, double high)
{
    return roll(sketch, (int32_t)lround(low * 1000), (int32_t)lround(high * 1000)) / 1000.0;
}

koma_model any_model(struct sketch *sketch)
{
    return (koma_model)roll(sketch, KOMA_WALK, KOMA_CHASE);
}

koma_model any_player_model(struct sketch *sketch)
{
    return (koma_model)PICK(sketch, KOMA_WALK, KOMA_WALK, KOMA_GRID, KOMA_ACCEL, KOMA_THRUST);
}

/* ---- Figures ---- */

static struct figure *add_figure(struct sketch *sketch)
{
    sketch->figure_count += sketch->figure_count < SKETCH_FIGURES_MAX;
    struct figure *figure = &sketch->figures[sketch->figure_count - 1];
    *figure = PLAIN_FIGURE;
    figure->solid = true;
    for (int32_t tries = 0; tries < 4; tries++) {
        const int32_t column = roll(sketch, 0, sketch->columns - 1);
        const int32_t row = roll(sketch, 0, sketch->rows - 1);
        figure->at = (struct point){(column + 0.5) * TILE_UNITS, (row + 0.5) * TILE_UNITS};
        if (!sketch_is_wall(sketch, column, row))
            break;
    }
    return figure;
}

struct figure *add_room(struct sketch *sketch, int32_t least, int32_t most, koma_model model)
{
    sketch->columns = roll(sketch, least, most);
    sketch->rows = roll(sketch, least, most);
    struct figure *player = add_figure(sketch);
    player->model = model;
    return player;
}

/* Within its tile. */
void vary_place(struct sketch *sketch, struct figure *figure)
{
    const bool whole = one_in(sketch, 2);
    figure->at.x += whole ? roll(sketch, -15, 15) : roll_fraction(sketch, -15, 15);
    figure->at.y += whole ? roll(sketch, -15, 15) : roll_fraction(sketch, -15, 15);
}

static double any_half(struct sketch *sketch)
{
    return one_in(sketch, 2) ? PICK(sketch, 0.5, 1, 4, 8, 16) : roll_fraction(sketch, 1, 20);
}

void vary_body(struct sketch *sketch, struct figure *figure)
{
    if (one_in(sketch, 4))
        return;
    figure->shape = one_in(sketch, 2) ? KOMA_SHAPE_CIRCLE : KOMA_SHAPE_RECT;
    figure->half.x = any_half(sketch);
    figure->half.y = figure->shape == KOMA_SHAPE_CIRCLE ? figure->half.x : any_half(sketch);
}

void vary_motion(struct sketch *sketch, struct figure *figure)
{
    figure->speed = one_in(sketch, 3) ? roll_fraction(sketch, 0.1, 12)
                                      : PICK(sketch, 2, 2, 2, 2, 3, 4, 8, 8, 32, 96, 256);
    figure->dir = one_in(sketch, 2) ? 45 * roll(sketch, 0, 7) : roll_fraction(sketch, 0, 359);
    figure->bounce = PICK(sketch, 0, 0, 0.5, 1);
    figure->drag = PICK(sketch, 0, 0, 0, 0, 0, 0.002, 0.01, 0.02, 0.1, 0.5);
    figure->max_speed = PICK(sketch, 256, 256, 256, 3, 8.5);
}

struct figure *add_mover(struct sketch *sketch, koma_model model)
{
    struct figure *figure = add_figure(sketch);
    figure->model = model;
    figure->pursues = model >= KOMA_WALK && model <= KOMA_THRUST && !one_in(sketch, 5);
    vary_place(sketch, figure);
    vary_body(sketch, figure);
    vary_motion(sketch, figure);
    return figure;
}

/* On the half tiles, where edges are level and meet other things exactly; or anywhere. */
static struct point any_point(struct sketch *sketch, bool aligned)
{
    struct point point;
    point.x = aligned ? 16 * roll(sketch, -4, 4) : roll_fraction(sketch, -80, 80);
    point.y = aligned ? 16 * roll(sketch, -4, 4) : roll_fraction(sketch, -80, 80);
    return point;
}

/* Points in order round a centre, so it never crosses itself, and is often concave. */
static void make_star(struct sketch *sketch, struct figure *figure)
{
    figure->point_count = (uint32_t)roll(sketch, 3, FIGURE_POINTS_MAX);
    for (uint32_t i = 0; i < figure->point_count; i++) {
        const double angle = 2 * M_PI * (i + roll_fraction(sketch, 0, 0.4)) / figure->point_count;
        const double radius = roll(sketch, 8, 64);
        figure->points[i] = (struct point){round(radius * cos(angle)), round(radius * sin(angle))};
    }
}

struct figure *add_fixture(struct sketch *sketch)
{
    struct figure *figure = add_figure(sketch);
    const bool aligned = one_in(sketch, 2);
    if (!aligned)
        vary_place(sketch, figure);
    figure->shape = (koma_shape_kind)PICK(sketch, KOMA_SHAPE_RECT, KOMA_SHAPE_SEGMENT,
                                          KOMA_SHAPE_SEGMENT, KOMA_SHAPE_POLYGON, KOMA_SHAPE_CURVE);
    if (figure->shape == KOMA_SHAPE_RECT) {
        vary_body(sketch, figure);
    } else if (figure->shape == KOMA_SHAPE_POLYGON) {
        make_star(sketch, figure);
    } else {
        figure->point_count = figure->shape == KOMA_SHAPE_CURVE ? (uint32_t)roll(sketch, 3, 4) : 2;
        figure->oneway = figure->shape == KOMA_SHAPE_SEGMENT && one_in(sketch, 3);
        for (uint32_t i = 0; i < figure->point_count; i++)
            figure->points[i] = any_point(sketch, aligned);
        /* A segment must have a length. */
        figure->points[1].x +=
            figure->points[1].x == figure->points[0].x && figure->points[1].y == figure->points[0].y
                ? TILE_UNITS
                : 0;
    }
    return figure;
}

struct figure *add_fence(struct sketch *sketch)
{
    struct figure *figure = add_figure(sketch);
    const double reach = (sketch->columns + sketch->rows) * TILE_UNITS;
    const double degrees = one_in(sketch, 2) ? 45 * roll(sketch, 0, 7) : roll(sketch, 0, 359);
    const struct point end = {round(reach * cos(degrees * M_PI / 180)),
                              round(reach * sin(degrees * M_PI / 180))};
    figure->point_count = one_in(sketch, 3) ? (uint32_t)roll(sketch, 3, 4) : 2;
    figure->shape = figure->point_count > 2 ? KOMA_SHAPE_CURVE : KOMA_SHAPE_SEGMENT;
    figure->oneway = figure->shape == KOMA_SHAPE_SEGMENT && one_in(sketch, 3);
    figure->points[0] = (struct point){-end.x, -end.y};
    for (uint32_t i = 1; i + 1 < figure->point_count; i++)
        figure->points[i] = any_point(sketch, false);
    figure->points[figure->point_count - 1] = end;
    return figure;
}

/* ---- Walls ---- */

void add_wall(struct sketch *sketch, struct wall wall)
{
    const struct point player = sketch->figures[FIRST_PLAYER].at;
    if (sketch->wall_count == SKETCH_WALLS_MAX || wall.columns <= 0 || wall.rows <= 0)
        return;
    sketch->walls[sketch->wall_count++] = wall;
    if (sketch_is_wall(sketch, (int32_t)player.x / TILE_UNITS, (int32_t)player.y / TILE_UNITS))
        sketch->wall_count--;
}

void add_walls(struct sketch *sketch)
{
    for (int32_t left = roll(sketch, 1, sketch->columns * sketch->rows / 12 + 1); left > 0;
         left--) {
        const int32_t column = roll(sketch, 0, sketch->columns - 1);
        const int32_t row = roll(sketch, 0, sketch->rows - 1);
        const int32_t doorway = roll(sketch, 0, 1);
        switch (roll(sketch, 0, 7)) {
        case 0: /* across the scene */
            add_wall(sketch, (struct wall){0, row, column, 1});
            add_wall(sketch, (struct wall){column + doorway, row, sketch->columns - column, 1});
            break;
        case 1: /* down it */
            add_wall(sketch, (struct wall){column, 0, 1, row});
            add_wall(sketch, (struct wall){column, row + doorway, 1, sketch->rows - row});
            break;
        case 2: /* an inner and an outer corner */
            add_wall(sketch, (struct wall){column, row, 3, 1});
            add_wall(sketch, (struct wall){column + 2 * doorway, row - roll(sketch, 0, 2), 1, 3});
            break;
        case 3: /* two that meet at a point */
            add_wall(sketch, (struct wall){column + 1 - 2 * doorway, row + 1, 1, 1});
            add_wall(sketch, (struct wall){column, row, 1, 1});
            break;
        default:
            add_wall(sketch, (struct wall){column, row, 1, 1});
        }
    }
}

/* ---- Scripts ---- */

static const char APPENDIX[] = "marker home at=1,1\n"
                               "var count\n"
                               "kind shot circle=3 move=heading speed=9\n"
                               "on wall\n  remove self\nend\n"
                               "kind crate pushable\n"
                               "on every 70\n  remove self\nend\n"
                               "kind post solid circle=12\n"
                               "on every 50\n  remove self\nend\n"
                               "scene cellar\n|....\n|.#..\n|....\n"
                               "player at=2,1\n"
                               "on every 25\n  go room.home\nend\n";

static const char *const HANDLERS[] = {
    "on press action repeat=9\n  spawn shot dir=self.dir\nend\n",
    "on every 45\n  spawn crate at=player\nend\n",
    "on every 55\n  spawn post at=player offset=9,-5\nend\n",
    "on every 40\n  set tile(player) = \"#\"\n  wait 15\n  set tile(self) = \".\"\nend\n",
    "on every 30\n  set tile(random(0, 5), random(0, 5)) = \"#\"\nend\n",
    "on every 35\n  hide self\n  wait random(1, 20)\n  show self\nend\n",
    "on every 50\n  set self.at = player\nend\n",
    "on every 33\n  set self.x += random(-40, 40)\n  set self.vy = random(-300, 300)\nend\n",
    "on every 60\n  walk self to random(0, 4), random(0, 4)\nend\n",
    "on every 42\n  set self.move = grid\n  wait 21\n  set self.move = accel\nend\n",
    "on every 37\n  set self.move = still\n  wait 9\n  set self.move = wander\nend\n",
    "on every 90\n  say \"Hi, {count}.\"\nend\n",
    "on every 80\n  choose \"Well?\"\n  option \"In\"\n    go cellar\n  end\nend\n",
    "on every 110\n  go cellar\nend\n",
    "on wall cooldown=20\n  set count += 1\n  set self.dir += 100\nend\n",
    "on press dash\n  go room.home\nend\n",
    "on every 130\n  remove self\nend\n",
};

void add_scripts(struct sketch *sketch)
{
    sketch->appendix = APPENDIX;
    for (uint32_t id = 0; id < sketch->figure_count; id++) {
        struct figure *figure = &sketch->figures[id];
        /* The last one removes its actor, which the player cannot be. */
        const int32_t last = LENGTH(HANDLERS) - (id == FIRST_PLAYER ? 2 : 1);
        if (figure->point_count == 0 && !one_in(sketch, 3))
            figure->handlers = HANDLERS[roll(sketch, 0, last)];
    }
}

/* ---- Whole scenes ---- */

void busy_scene(struct sketch *sketch)
{
    struct figure *player = add_room(sketch, 5, 12, any_player_model(sketch));
    vary_place(sketch, player);
    vary_body(sketch, player);
    vary_motion(sketch, player);
    sketch->camera_ahead = one_in(sketch, 2);
    add_walls(sketch);
    for (int32_t left = roll(sketch, 0, 4); left > 0; left--)
        add_fixture(sketch);
    for (int32_t left = roll(sketch, 0, 5); left > 0; left--) {
        const bool crate = one_in(sketch, 5);
        struct figure *figure = add_mover(sketch, crate ? KOMA_STILL : any_model(sketch));
        figure->pushable = crate;
        figure->solid = crate || !one_in(sketch, 6);
    }
}

void scripted_scene(struct sketch *sketch)
{
    busy_scene(sketch);
    add_scripts(sketch);
}
