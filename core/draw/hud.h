/* The strips along the edges of a frame. Each takes its rows out of `room`. */
#ifndef KOMA_DRAW_HUD_H
#define KOMA_DRAW_HUD_H

#include "core/draw/painter.h"
#include "core/koma_draw.h"

/* At the top. */
void hud_debug(koma_painter *painter, const koma_debug_figures *figures, koma_area *room);
void hud_notice(koma_painter *painter, const char *notice, koma_area *room);

/* At the bottom. */
void hud_buttons(koma_painter *painter, koma_area *room);
void hud_transport(koma_painter *painter, const koma_transport *transport, koma_area *room);

#endif
