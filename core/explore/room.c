/* Writes a room as map text. Only what differs from a map's defaults is written, so a shrunk room
 * reads as a short map. */
#include "core/explore/room.h"

#include <inttypes.h>

#include "core/base/buffer.h"
#include "core/state/scene.h"

enum {
    /* Millionths of a tile are fine enough to read back as the same position. */
    MILLION = 1000 * 1000,
    ROOM_SIDE_MAX = 4096,
};

const koma_room_actor PLAIN_ACTOR = {.shape = KOMA_SHAPE_RECT,
                                     .half = {10 * KOMA_UNIT, 14 * KOMA_UNIT},
                                     .speed = 2 * KOMA_UNIT,
                                     .dir = 90 * KOMA_DEGREE,
                                     .max_speed = 256 * KOMA_UNIT};

bool koma_room_is_wall(const koma_room *room, int32_t column, int32_t row)
{
    for (const koma_room_wall *wall = room->walls; wall < room->walls + room->wall_count; wall++)
        if (column >= wall->column && column < (int64_t)wall->column + wall->columns &&
            row >= wall->row && row < (int64_t)wall->row + wall->rows)
            return true;
    return column < 0 || row < 0 || column >= room->columns || row >= room->rows;
}

/* A map's actors get their ids in the order of their lines, after the player. */
koma_handle koma_room_handle(uint32_t index)
{
    return (koma_handle){index, 1};
}

static void write_number(struct buffer *text, const char *before, int64_t value)
{
    buffer_text(text, before);
    buffer_fixed(text, value);
}

static void write_setting(struct buffer *text, const char *before, koma_fixed value,
                          koma_fixed plain)
{
    if (value != plain)
        write_number(text, before, value);
}

/* In tiles from the centre of the first, as `at=` takes it. */
static void write_coordinate(struct buffer *text, const char *before, koma_fixed at)
{
    const int64_t tiles = divide_round(((int64_t)at - KOMA_TILE / 2) * MILLION, KOMA_TILE);
    int64_t fraction = imaxabs(tiles) % MILLION;
    buffer_format(text, "%s%s%jd%s", before, tiles < 0 ? "-" : "", imaxabs(tiles) / MILLION,
                  fraction ? "." : "");
    for (int64_t digit = MILLION / 10; fraction > 0; fraction %= digit, digit /= 10)
        buffer_integer(text, fraction / digit);
}

static void write_shape(struct buffer *text, const koma_room_actor *actor)
{
    switch (actor->shape) {
    case KOMA_SHAPE_RECT:
        if (!vec_equal(actor->half, PLAIN_ACTOR.half)) {
            write_number(text, " rect=", 2 * (int64_t)actor->half.x);
            write_number(text, ",", 2 * (int64_t)actor->half.y);
        }
        return;
    case KOMA_SHAPE_CIRCLE:
        write_number(text, " circle=", actor->half.x);
        return;
    case KOMA_SHAPE_SEGMENT:
        buffer_text(text, " segment");
        break;
    case KOMA_SHAPE_POLYGON:
        buffer_text(text, " polygon");
        break;
    case KOMA_SHAPE_CURVE:
        buffer_text(text, " curve");
        break;
    }
    for (uint32_t i = 0; i < actor->point_count; i++) {
        write_number(text, i ? "," : "=", actor->points[i].x);
        write_number(text, ",", actor->points[i].y);
    }
}

/* NULL if there is no such model. */
static const char *name_of_model(const koma_rules *rules, koma_model model)
{
    const uint32_t own = (uint32_t)model - KOMA_OWN_MODEL;
    const bool is_own = rules && rules->models && own < rules->model_count;
    return is_own ? rules->models[own].name : model_name(NULL, model);
}

/* Lines of the caller's, which may be NULL and need not end in a newline. */
static void write_lines(struct buffer *text, const char *lines)
{
    if (lines && *lines)
        buffer_format(text, "%s%s", lines, lines[strlen(lines) - 1] == '\n' ? "" : "\n");
}

static void write_actor(struct buffer *text, const koma_room *room, uint32_t id,
                        const koma_rules *rules)
{
    const koma_room_actor *actor = &room->actors[id];
    if (id == FIRST_PLAYER)
        buffer_text(text, room->camera_ahead ? "player camera=ahead" : "player");
    else
        buffer_format(text, "actor a%" PRIu32 "%s%s%s", id, actor->solid ? " solid" : "",
                      actor->oneway ? " oneway" : "", actor->pushable ? " pushable" : "");
    write_coordinate(text, " at=", actor->at.x);
    write_coordinate(text, ",", actor->at.y);
    write_shape(text, actor);
    if (id == FIRST_PLAYER || model_has(actor->model, MODEL_MOVES))
        buffer_format(text, " move=%s", name_of_model(rules, actor->model));
    if (actor->pursues)
        buffer_text(text, " target=player");
    write_setting(text, " speed=", actor->speed, PLAIN_ACTOR.speed);
    write_setting(text, " dir=", actor->dir, PLAIN_ACTOR.dir);
    write_setting(text, " drag=", actor->drag, PLAIN_ACTOR.drag);
    write_setting(text, " bounce=", actor->bounce, PLAIN_ACTOR.bounce);
    write_setting(text, " max-speed=", actor->max_speed, PLAIN_ACTOR.max_speed);
    if (actor->settings)
        buffer_format(text, " %s", actor->settings);
    buffer_text(text, "\n");
    write_lines(text, actor->handlers);
}

/* What stops a room from being written, or NULL. The loader finds its other mistakes. */
static const char *mistake_in(const koma_room *room, const koma_rules *rules)
{
    if (room->actor_count == 0)
        return "the room has no player; start it with koma_room_open or koma_room_busy";
    if (room->actor_count > KOMA_ROOM_ACTORS_MAX || room->wall_count > KOMA_ROOM_WALLS_MAX ||
        room->columns > ROOM_SIDE_MAX || room->rows > ROOM_SIDE_MAX)
        return "the room has too many actors, walls or tiles";
    for (uint32_t id = 0; id < room->actor_count; id++) {
        if (room->actors[id].point_count > KOMA_ROOM_POINTS_MAX)
            return "an actor has too many points";
        if (!name_of_model(rules, room->actors[id].model))
            return "an actor has a model that is neither built in nor in the property's rules";
    }
    return NULL;
}

koma_map *room_load(const koma_room *room, const koma_property *property, koma_error *error)
{
    const char *mistake = mistake_in(room, property->rules);
    if (mistake) {
        error_set(error, KOMA_BAD_ARGUMENT, (struct place){0}, "%s", mistake);
        return NULL;
    }
    struct buffer text = {0};
    buffer_text(&text, "koma-map 1\ntile .\ntile # solid\n");
    write_lines(&text, property->declarations);
    buffer_text(&text, "scene room\n");
    for (int32_t row = 0; row < room->rows; row++) {
        buffer_add(&text, "|", 1);
        for (int32_t column = 0; column < room->columns; column++)
            buffer_add(&text, koma_room_is_wall(room, column, row) ? "#" : ".", 1);
        buffer_add(&text, "\n", 1);
    }
    for (uint32_t id = 0; id < room->actor_count; id++)
        write_actor(&text, room, id, property->rules);
    write_lines(&text, room->appendix);

    const koma_map_def def = {"room.map", text.bytes.at, text.bytes.count, property->rules};
    koma_map *map = !text.failed || error_no_memory(error) ? koma_map_create(&def, error) : NULL;
    buffer_free(&text);
    return map;
}
