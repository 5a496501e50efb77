/* The ways to make a room simpler. Each leads toward an end, so shrinking cannot go in circles.
 */

#include <string.h>

#include "core/explore/room.h"
#include "core/state/scene.h"

static bool reset(koma_fixed *value, koma_fixed plain)
{
    const bool changed = *value != plain;
    *value = plain;
    return changed;
}

static bool reset_point(koma_vec *point, koma_vec plain)
{
    const bool changed = reset(&point->x, plain.x);
    return reset(&point->y, plain.y) || changed;
}

static bool drop_text(const char **text)
{
    const bool had = *text != NULL;
    *text = NULL;
    return had;
}

/* ---- Actors ---- */

enum actor_edit {
    ACTOR_EDIT_REMOVE,
    ACTOR_EDIT_NO_HANDLERS,
    ACTOR_EDIT_STILL,
    ACTOR_EDIT_PLAIN_BODY,
    ACTOR_EDIT_ON_CENTRE,
    ACTOR_EDIT_ON_WHOLE_UNITS,
    ACTOR_EDIT_PLAIN_SPEED,
    ACTOR_EDIT_WHOLE_SPEED,
    ACTOR_EDIT_PLAIN_DIR,
    ACTOR_EDIT_NO_DRAG,
    ACTOR_EDIT_NO_BOUNCE,
    ACTOR_EDIT_NO_MAX_SPEED,
};

enum {
    ACTOR_EDITS = ACTOR_EDIT_NO_MAX_SPEED + 1
};

static koma_fixed round_down(koma_fixed value)
{
    return divide_floor(value, KOMA_UNIT) * KOMA_UNIT;
}

static bool edit_actor(koma_room *room, uint32_t id, enum actor_edit edit)
{
    koma_room_actor *actor = &room->actors[id];
    const koma_vec at = actor->at;
    switch (edit) {
    case ACTOR_EDIT_REMOVE:
        if (id != FIRST_PLAYER)
            memmove(actor, actor + 1, (--room->actor_count - id) * sizeof *actor);
        return id != FIRST_PLAYER;
    case ACTOR_EDIT_NO_HANDLERS:
        return drop_text(&actor->handlers);
    case ACTOR_EDIT_STILL:
        if (id == FIRST_PLAYER || !model_has(actor->model, MODEL_MOVES))
            return false;
        actor->model = KOMA_STILL;
        actor->pursues = false;
        return true;
    case ACTOR_EDIT_PLAIN_BODY:
        if (actor->point_count > 0)
            return false;
        actor->shape = KOMA_SHAPE_RECT;
        return reset_point(&actor->half, PLAIN_ACTOR.half);
    case ACTOR_EDIT_ON_CENTRE:
        return reset_point(&actor->at, tile_centre(tile_of(at)));
    case ACTOR_EDIT_ON_WHOLE_UNITS:
        return reset_point(&actor->at, (koma_vec){round_down(at.x), round_down(at.y)});
    case ACTOR_EDIT_PLAIN_SPEED:
        return reset(&actor->speed, PLAIN_ACTOR.speed);
    case ACTOR_EDIT_WHOLE_SPEED:
        return reset(&actor->speed, -round_down(-actor->speed));
    case ACTOR_EDIT_PLAIN_DIR:
        return reset(&actor->dir, PLAIN_ACTOR.dir);
    case ACTOR_EDIT_NO_DRAG:
        return reset(&actor->drag, PLAIN_ACTOR.drag);
    case ACTOR_EDIT_NO_BOUNCE:
        return reset(&actor->bounce, PLAIN_ACTOR.bounce);
    case ACTOR_EDIT_NO_MAX_SPEED:
        return reset(&actor->max_speed, PLAIN_ACTOR.max_speed);
    }
    return false;
}

/* ---- Walls and the scene ---- */

enum room_side {
    SIDE_RIGHT,
    SIDE_BOTTOM,
    SIDE_LEFT,
    SIDE_TOP,
    SIDES,
};

/* Takes a line of tiles off one side of a rectangle. */
static bool trim(koma_room_wall *area, enum room_side side)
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

static bool edit_wall(koma_room *room, uint32_t index, uint32_t edit)
{
    koma_room_wall *wall = &room->walls[index];
    if (edit != WALL_REMOVE)
        return trim(wall, (enum room_side)edit);
    memmove(wall, wall + 1, (--room->wall_count - index) * sizeof *wall);
    return true;
}

enum {
    SCENE_PLAIN_CAMERA = SIDES,
    SCENE_NO_APPENDIX,
    SCENE_EDITS,
};

static bool edit_scene(koma_room *room, uint32_t edit)
{
    if (edit == SCENE_NO_APPENDIX)
        return drop_text(&room->appendix);
    if (edit == SCENE_PLAIN_CAMERA) {
        room->camera_ahead = !room->camera_ahead;
        return !room->camera_ahead;
    }
    koma_room_wall area = {0, 0, room->columns, room->rows};
    const bool any_left = trim(&area, (enum room_side)edit);
    room->columns = area.columns;
    room->rows = area.rows;
    for (uint32_t i = 0; i < room->wall_count; i++) {
        room->walls[i].column -= area.column;
        room->walls[i].row -= area.row;
    }
    for (uint32_t id = 0; id < room->actor_count; id++) {
        room->actors[id].at.x -= area.column * KOMA_TILE;
        room->actors[id].at.y -= area.row * KOMA_TILE;
    }
    return any_left;
}

uint32_t room_edit_count(const koma_room *room)
{
    return room->actor_count * ACTOR_EDITS + room->wall_count * WALL_EDITS + SCENE_EDITS;
}

bool room_edit(koma_room *room, uint32_t edit)
{
    if (edit < room->actor_count * ACTOR_EDITS)
        return edit_actor(room, edit / ACTOR_EDITS, (enum actor_edit)(edit % ACTOR_EDITS));
    edit -= room->actor_count * ACTOR_EDITS;
    if (edit < room->wall_count * WALL_EDITS)
        return edit_wall(room, edit / WALL_EDITS, WALL_REMOVE - edit % WALL_EDITS);
    return edit_scene(room, edit - room->wall_count * WALL_EDITS);
}
