/* A menu in a panel: its items, with the keys beside them or under them. */
#ifndef KOMA_DRAW_MENU_H
#define KOMA_DRAW_MENU_H

#include "core/draw/painter.h"
#include "core/koma_draw.h"

/* How many rows it would like, given that many columns. */
int32_t menu_rows(koma_painter *painter, const koma_menu *menu, int32_t columns);

/* In the middle of `room`. */
void menu_draw(koma_painter *painter, const koma_menu *menu, koma_area room);

#endif
