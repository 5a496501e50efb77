/* A tile that is not as the map has it. Edits are kept in a struct sorted, by scene and index. */
#ifndef KOMA_STATE_TILE_EDIT_H
#define KOMA_STATE_TILE_EDIT_H

#include "core/base/sorted.h"

struct tile_edit {
    uint32_t index;
    uint16_t scene;
    uint8_t symbol;
};

extern const struct sorted_type TILE_EDITS;

static inline uint64_t tile_edit_key(uint32_t scene, uint32_t index)
{
    return (uint64_t)scene << 32 | index;
}

#endif
