#include "tests/property/sketch.h"

#include "core/base/buffer.h"

const struct figure PLAIN_FIGURE = {
    .shape = KOMA_SHAPE_RECT, .half = {10, 14}, .speed = 2, .dir = 90, .max_speed = 256};

bool sketch_is_wall(const struct sketch *sketch, int32_t column, int32_t row)
{
    for (const struct wall *wall = sketch->walls; wall < sketch->walls + sketch->wall_count; wall++)
        if (column >= wall->column && column < wall->column + wall->columns && row >= wall->row &&
            row < wall->row + wall->rows)
            return true;
    return column < 0 || row < 0 || column >= sketch->columns || row >= sketch->rows;
}

static void write_shape(struct buffer *text, const struct figure *figure)
{
    static const char *const NAMES[] = {[KOMA_SHAPE_SEGMENT] = "segment",
                                        [KOMA_SHAPE_POLYGON] = "polygon",
                                        [KOMA_SHAPE_CURVE] = "curve"};
    const struct point half = figure->half;
    if (figure->shape == KOMA_SHAPE_CIRCLE)
        buffer_format(text, " circle=%.12g", half.x);
    else if (figure->shape != KOMA_SHAPE_RECT)
        buffer_format(text, " %s", NAMES[figure->shape]);
    else if (half.x != PLAIN_FIGURE.half.x || half.y != PLAIN_FIGURE.half.y)
        buffer_format(text, " rect=%.12g,%.12g", 2 * half.x, 2 * half.y);
    for (uint32_t i = 0; i < figure->point_count; i++)
        buffer_format(text, "%c%.12g,%.12g", i ? ',' : '=', figure->points[i].x,
                      figure->points[i].y);
}

static void write_setting(struct buffer *text, const char *name, double value, double plain)
{
    if (value != plain)
        buffer_format(text, " %s=%.12g", name, value);
}

/* With no exponent, which a map does not take. */
static void write_tiles(struct buffer *text, const char *before, double units)
{
    buffer_format(text, "%s%.8f", before, units / TILE_UNITS - 0.5);
    while (!text->failed && text->bytes.at[text->bytes.count - 1] == '0')
        text->bytes.count--;
    text->bytes.count -= text->bytes.at[text->bytes.count - 1] == '.';
}

static void write_figure(struct buffer *text, const struct sketch *sketch, uint32_t id)
{
    const struct figure *figure = &sketch->figures[id];
    if (id == FIRST_PLAYER)
        buffer_text(text, sketch->camera_ahead ? "player camera=ahead" : "player");
    else
        buffer_format(text, "actor a%u%s%s%s", (unsigned)id, figure->solid ? " solid" : "",
                      figure->oneway ? " oneway" : "", figure->pushable ? " pushable" : "");
    write_tiles(text, " at=", figure->at.x);
    write_tiles(text, ",", figure->at.y);
    write_shape(text, figure);
    if (figure->model != (id == FIRST_PLAYER ? KOMA_WALK : KOMA_STILL))
        buffer_format(text, " move=%s", model_name(NULL, figure->model));
    if (figure->pursues)
        buffer_text(text, " target=player");
    write_setting(text, "speed", figure->speed, PLAIN_FIGURE.speed);
    write_setting(text, "dir", figure->dir, PLAIN_FIGURE.dir);
    write_setting(text, "drag", figure->drag, PLAIN_FIGURE.drag);
    write_setting(text, "bounce", figure->bounce, PLAIN_FIGURE.bounce);
    write_setting(text, "max-speed", figure->max_speed, PLAIN_FIGURE.max_speed);
    buffer_format(text, "\n%s", figure->handlers ? figure->handlers : "");
}

koma_map *sketch_load(const struct sketch *sketch, koma_error *error)
{
    struct buffer text = {0};
    buffer_text(&text, "koma-map 1\ntile .\ntile # solid\nscene room\n");
    for (int32_t row = 0; row < sketch->rows; row++) {
        buffer_add(&text, "|", 1);
        for (int32_t column = 0; column < sketch->columns; column++)
            buffer_add(&text, sketch_is_wall(sketch, column, row) ? "#" : ".", 1);
        buffer_add(&text, "\n", 1);
    }
    for (uint32_t id = 0; id < sketch->figure_count; id++)
        write_figure(&text, sketch, id);
    buffer_text(&text, sketch->appendix ? sketch->appendix : "");
    koma_map *map = koma_map_parse(text.bytes.at, text.bytes.count, "sketch.map", error);
    buffer_free(&text);
    return map;
}
