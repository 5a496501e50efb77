#include "core/draw/inspector.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/draw/panel.h"
#include "core/script/spelling.h"
#include "core/world/world.h"

enum {
    LOG_SHOWN_LINES = 6
};

/* On a plate of at most `most_columns`, at the left or the right end of a row. */
static void draw_line(koma_painter *painter, const char *line, koma_area row, int32_t most_columns,
                      bool at_right)
{
    const int32_t columns = min32(text_set(&painter->text, line, STYLE_REVERSED) + 2, most_columns);
    const koma_area plate = {row.column + (at_right ? row.columns - columns : 0), row.row, columns,
                             1};
    canvas_erase(&painter->canvas, plate, STYLE_REVERSED);
    text_draw_cut(&painter->text, &painter->canvas, plate.column + 1, plate.row, columns - 2);
}

static void draw_log(koma_painter *painter, koma_area *room)
{
    const struct script_log *log = &painter->world->scripts.log;
    const int32_t rows = min32(min32((int32_t)log->lines.count, LOG_SHOWN_LINES), room->rows / 2);
    for (int32_t i = 0; i < rows; i++) {
        const struct log_line *logged = log_line_at(log, log->lines.count - (uint32_t)(rows - i));
        char line[LOG_LINE_BYTES + sizeof "4294967295: "];
        snprintf(line, sizeof line, "%" PRIu32 ": %s", logged->tick, logged->text);
        draw_line(painter, line, area_take_top(room, 1), room->columns, false);
    }
}

/* More than there are rows for scroll by. */
static void draw_variables(koma_painter *painter, koma_area room)
{
    const struct sim *sim = painter->sim;
    const struct heaps heaps = sim_heaps(sim);
    const int32_t count = (int32_t)painter->map->vars.count;
    const int32_t most_columns = room.columns / 2;
    for (int32_t i = scroll_by_itself(sim->state.tick, room.rows, count);
         i < count && room.rows > 0; i++) {
        struct brief brief;
        char line[NAME_MAX_BYTES + sizeof " = " + sizeof brief.text];
        value_brief(sim, &heaps, sim->state.restartable.vars.at[i], true, &brief);
        snprintf(line, sizeof line, "%s = %s", map_name(painter->map, NAME_VAR, (uint32_t)i),
                 brief.text);
        draw_line(painter, line, area_take_top(&room, 1), most_columns, true);
    }
}

void inspector_draw(koma_painter *painter, koma_area room)
{
    draw_log(painter, &room);
    draw_variables(painter, room);
}
