/* The words that stand for colours in a map, for its statements and its scripts. */
#ifndef KOMA_MAP_COLORS_H
#define KOMA_MAP_COLORS_H

#include "core/base/words.h"
#include "core/koma_draw.h"

/* Reads a word of the line as #rrggbb, a colour that the map declares, or one of the terminal's.
 * If it is none of them, this reports the mistake, leaves `color` alone and is false. */
bool color_read(const koma_map *map, const struct words *words, struct word word,
                koma_color *color);

#endif
