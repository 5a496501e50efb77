/* A menu in a panel: its items, with the keys beside them or under them. */
#ifndef KOMA_DRAW_MENU_H
#define KOMA_DRAW_MENU_H

#include "tui/draw/overlay.h"
#include "tui/draw/painter.h"

/* How many rows it would like, given that many columns. */
int32_t menu_rows(struct painter *painter, const struct menu *menu, int32_t columns);

/* In the middle of `room`. */
void menu_draw(struct painter *painter, const struct menu *menu, struct area room);

#endif
