/* What shows a game's values as they change: live labels, and texts, bars and rows of icons, over
 * actors or fixed to the screen. */
#ifndef KOMA_DRAW_READOUTS_H
#define KOMA_DRAW_READOUTS_H

#include "core/draw/painter.h"

/* All that stands on or over one actor keeps within these. */
enum {
    CAPTION_MAX_COLUMNS = 40,
    CAPTION_MAX_ROWS = 8,
};

/* Comes before the rest in each frame, which share one budget of work. */
void readouts_begin(koma_painter *painter);

/* Whether actors with these traits have a live label, or may have readouts. */
bool readouts_are_on(const koma_map *map, const struct traits *traits);

/* Lays out an actor's live label. */
struct passage readouts_label(koma_painter *painter, uint32_t id, koma_style style);

/* Stacks an actor's readouts over that cell. Returns the top row that they took, or else that
 * cell's. */
int32_t readouts_draw_over(koma_painter *painter, uint32_t id, koma_vec cell);

/* Those along the top and the bottom take their rows out of `room`. */
void readouts_draw_fixed(koma_painter *painter, koma_area *room);

#endif
