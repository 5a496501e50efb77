/* The ways to make a sketch simpler. Each leads toward an end, so shrinking cannot go in circles.
 */
#include <math.h>
#include <string.h>

#include "tests/property/sketch.h"

static bool reset(double *value, double plain)
{
    const bool changed = *value != plain;
    *value = plain;
    return changed;
}

static bool reset_point(struct point *point, struct point plain)
{
    const bool changed = reset(&point->x, plain.x);
    return reset(&point->y, plain.y) || changed;
}

static bool forget(const char **text)
{
    const bool had = *text != NULL;
    *text = NULL;
    return had;
}

/* ---- Figures ---- */

enum figure_edit {
    FIGURE_REMOVE,
    FIGURE_NO_HANDLERS,
    FIGURE_STILL,
    FIGURE_PLAIN_BODY,
    FIGURE_ON_CENTRE,
    FIGURE_ON_WHOLE_UNITS,
    FIGURE_PLAIN_SPEED,
    FIGURE_WHOLE_SPEED,
    FIGURE_PLAIN_DIR,
    FIGURE_NO_DRAG,
    FIGURE_NO_BOUNCE,
    FIGURE_NO_MAX_SPEED,
    FIGURE_EDITS,
};

static double centre_of_tile(double units)
{
    return (floor(units / TILE_UNITS) + 0.5) * TILE_UNITS;
}

static bool edit_figure(struct sketch *sketch, uint32_t id, enum figure_edit edit)
{
    struct figure *figure = &sketch->figures[id];
    const struct point at = figure->at;
    switch (edit) {
    case FIGURE_REMOVE:
        if (id != FIRST_PLAYER)
            memmove(figure, figure + 1, (--sketch->figure_count - id) * sizeof *figure);
        return id != FIRST_PLAYER;
    case FIGURE_NO_HANDLERS:
        return forget(&figure->handlers);
    case FIGURE_STILL:
        if (id == FIRST_PLAYER || figure->model == KOMA_STILL)
            return false;
        figure->model = KOMA_STILL;
        figure->pursues = false;
        return true;
    case FIGURE_PLAIN_BODY:
        if (figure->point_count > 0)
            return false;
        figure->shape = KOMA_SHAPE_RECT;
        return reset_point(&figure->half, PLAIN_FIGURE.half);
    case FIGURE_ON_CENTRE:
        return reset_point(&figure->at, (struct point){centre_of_tile(at.x), centre_of_tile(at.y)});
    case FIGURE_ON_WHOLE_UNITS:
        return reset_point(&figure->at, (struct point){floor(at.x), floor(at.y)});
    case FIGURE_PLAIN_SPEED:
        return reset(&figure->speed, PLAIN_FIGURE.speed);
    case FIGURE_WHOLE_SPEED:
        return reset(&figure->speed, ceil(figure->speed));
    case FIGURE_PLAIN_DIR:
        return reset(&figure->dir, PLAIN_FIGURE.dir);
    case FIGURE_NO_DRAG:
        return reset(&figure->drag, PLAIN_FIGURE.drag);
    case FIGURE_NO_BOUNCE:
        return reset(&figure->bounce, PLAIN_FIGURE.bounce);
    default:
        return reset(&figure->max_speed, PLAIN_FIGURE.max_speed);
    }
}

/* ---- Walls and the scene ---- */

enum side {
    SIDE_RIGHT,
    SIDE_BOTTOM,
    SIDE_LEFT,
    SIDE_TOP,
    SIDES,
};

/* Takes a line of tiles off one side of a rectangle. */
static bool trim(struct wall *area, enum side side)
{
    int32_t *size = side == SIDE_LEFT || side == SIDE_RIGHT ? &area->columns : &area->rows;
    area->column += side == SIDE_LEFT;
    area->row += side == SIDE_TOP;
    return --*size > 0;
}

enum {
    WALL_REMOVE = SIDES,
    WALL_EDITS,
};

static bool edit_wall(struct sketch *sketch, uint32_t index, uint32_t edit)
{
    struct wall *wall = &sketch->walls[index];
    if (edit != WALL_REMOVE)
        return trim(wall, (enum side)edit);
    memmove(wall, wall + 1, (--sketch->wall_count - index) * sizeof *wall);
    return true;
}

enum {
    SCENE_PLAIN_CAMERA = SIDES,
    SCENE_NO_APPENDIX,
    SCENE_EDITS,
};

static bool edit_scene(struct sketch *sketch, uint32_t edit)
{
    if (edit == SCENE_NO_APPENDIX)
        return forget(&sketch->appendix);
    if (edit == SCENE_PLAIN_CAMERA) {
        sketch->camera_ahead = !sketch->camera_ahead;
        return !sketch->camera_ahead;
    }
    struct wall area = {0, 0, sketch->columns, sketch->rows};
    const bool any_left = trim(&area, (enum side)edit);
    sketch->columns = area.columns;
    sketch->rows = area.rows;
    for (uint32_t i = 0; i < sketch->wall_count; i++) {
        sketch->walls[i].column -= area.column;
        sketch->walls[i].row -= area.row;
    }
    for (uint32_t id = 0; id < sketch->figure_count; id++) {
        sketch->figures[id].at.x -= area.column * TILE_UNITS;
        sketch->figures[id].at.y -= area.row * TILE_UNITS;
    }
    return any_left;
}

uint32_t sketch_edit_count(const struct sketch *sketch)
{
    return sketch->figure_count * FIGURE_EDITS + sketch->wall_count * WALL_EDITS + SCENE_EDITS;
}

bool sketch_edit(struct sketch *sketch, uint32_t edit)
{
    if (edit < sketch->figure_count * FIGURE_EDITS)
        return edit_figure(sketch, edit / FIGURE_EDITS, (enum figure_edit)(edit % FIGURE_EDITS));
    edit -= sketch->figure_count * FIGURE_EDITS;
    if (edit < sketch->wall_count * WALL_EDITS)
        return edit_wall(sketch, edit / WALL_EDITS, WALL_REMOVE - edit % WALL_EDITS);
    return edit_scene(sketch, edit - sketch->wall_count * WALL_EDITS);
}
