#include "core/draw/status_line.h"

#include "core/draw/painter.h"
#include "core/draw/panel.h"
#include "core/script/status.h"

static bool look_alike(const struct letter *a, const struct letter *b)
{
    return a->code == b->code && a->ruby == b->ruby && a->ruby_over == b->ruby_over &&
           a->size == b->size && a->rise == b->rise && a->red == b->red;
}

static bool is_laid_out(const struct status_line *line, struct letters letters, int32_t columns)
{
    if (columns != line->columns || letters.count != line->letters.count)
        return false;
    for (uint32_t i = 0; i < letters.count; i++)
        if (!look_alike(&letters.at[i], &line->letters.at[i]))
            return false;
    return true;
}

static void lay_out(koma_painter *painter, struct letters letters, int32_t columns)
{
    struct status_line *line = &painter->status_line;
    text_layout_begin(&line->layout, painter->map, painter->caps);
    line->passage = text_layout_add(&line->layout, letters, columns);
    line->columns = columns;
    painter->out_of_memory |= !ARRAY_COPY(&line->letters, &letters) || line->layout.out_of_memory;
}

void status_line_draw(koma_painter *painter, koma_area *room)
{
    const struct status_line *line = &painter->status_line;
    const struct letters letters = status_letters(painter->sim, painter->status);
    if (!is_laid_out(line, letters, room->columns - 2))
        lay_out(painter, letters, room->columns - 2);

    koma_area area = area_take_top(room, min32(line->passage.rows, room->rows / 2));
    area.columns = line->passage.columns + 2;
    canvas_erase(&painter->canvas, area, STYLE_PLAIN);
    text_layout_draw(&line->layout, line->passage, UINT32_MAX, &painter->canvas,
                     area_inset(area, 1, 0), 0);
    canvas_emphasize(&painter->canvas, area, KOMA_REVERSE);
}

void status_line_free(struct status_line *line)
{
    ARRAY_FREE(&line->letters);
    text_layout_free(&line->layout);
    *line = (struct status_line){0};
}
