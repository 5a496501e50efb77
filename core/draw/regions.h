/* Noting the parts of a frame that take a click. */
#ifndef KOMA_DRAW_REGIONS_H
#define KOMA_DRAW_REGIONS_H

#include "core/koma_draw.h"

void regions_add(koma_regions *regions, koma_area area, koma_region_kind kind, uint32_t index);
void regions_keep_only(koma_regions *regions, koma_region_kind kind);

#endif
