/* A tile that is not as the map has it. */
#ifndef KOMA_STATE_TILE_EDIT_H
#define KOMA_STATE_TILE_EDIT_H

#include "core/base/array.h"

struct tile_edit {
    uint32_t scene, index;
    uint8_t symbol;
};

/* Sorted by scene and index. */
typedef ARRAY(struct tile_edit) tile_edit_array;

#endif
