/* The strips along the edges of a frame. Each takes its rows out of `room`. */
#ifndef KOMA_DRAW_HUD_H
#define KOMA_DRAW_HUD_H

#include "tui/draw/overlay.h"
#include "tui/draw/painter.h"

/* At the top. */
void hud_status(struct painter *painter, struct area *room);
void hud_debug(struct painter *painter, const struct debug_figures *figures, struct area *room);
void hud_notice(struct painter *painter, const char *notice, struct area *room);

/* At the bottom. */
void hud_buttons(struct painter *painter, struct area *room);
void hud_transport(struct painter *painter, const struct transport *transport, struct area *room);

#endif
