#include "core/draw/goal.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/draw/light_map.h"
#include "core/draw/viewpoint.h"
#include "core/state/looks.h"

static koma_style goal_style(const koma_painter *painter)
{
    if (painter->caps.colorless)
        return (koma_style){.emphasis = KOMA_REVERSE | KOMA_BOLD};
    if (!painter->detail.tints)
        return (koma_style){KOMA_COLOR_BLACK, KOMA_COLOR_YELLOW, 0};
    return (koma_style){KOMA_RGB(0x1c1c1c), KOMA_RGB(0xffd75f), KOMA_BOLD};
}

/* The arrow for how far outside a goal is, in columns and rows. */
static char arrow_for(koma_vec beyond)
{
    if (vec_is_zero(beyond))
        return '*';
    if (abs32(beyond.x) * KOMA_CELL_WIDTH > abs32(beyond.y) * KOMA_CELL_HEIGHT)
        return beyond.x < 0 ? '<' : '>';
    return beyond.y < 0 ? '^' : 'v';
}

void goal_draw(const koma_painter *painter, koma_area room)
{
    koma_vec at;
    if (area_is_empty(room) || !looks_goal(painter->sim, &at))
        return;
    const koma_vec cell = viewpoint_cell(painter->canvas.grid, at);
    if (area_holds(painter->canvas.clip, cell.x, cell.y) && light_map_shows(painter, at))
        return;
    const koma_vec edge = {clamp32(cell.x, room.column, room.column + room.columns - 1),
                           clamp32(cell.y, room.row, room.row + room.rows - 1)};
    const char arrow = arrow_for(vec_sub(cell, edge));
    const koma_vec player = sim_actor(painter->sim, painter->player->id)->at;
    const int32_t tiles = vec_length(vec_sub(at, player)) / KOMA_TILE;

    char text[16];
    const int length = arrow == '>' ? snprintf(text, sizeof text, " %" PRId32 " > ", tiles)
                                    : snprintf(text, sizeof text, " %c %" PRId32 " ", arrow, tiles);
    const int32_t column =
        max32(min32(edge.x - 1, room.column + room.columns - length), room.column);
    for (int i = 0; i < length; i++)
        canvas_put_ascii(&painter->canvas, column + i, edge.y, text[i], goal_style(painter));
}
