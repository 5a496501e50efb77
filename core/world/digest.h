/* The input of the state hash: 32-bit words, little-endian on every machine. */
#ifndef KOMA_WORLD_DIGEST_H
#define KOMA_WORLD_DIGEST_H

#include "core/koma.h"

enum {
    DIGEST_BLOCK_BYTES = 4096
};

struct digest {
    uint64_t hash; /* of the blocks before this one */
    size_t used;
    uint8_t block[DIGEST_BLOCK_BYTES];
};

/* Folds the block so far into `hash`. */
void digest_flush(struct digest *digest);

static inline void digest_word(struct digest *digest, uint32_t word)
{
    if (digest->used == DIGEST_BLOCK_BYTES)
        digest_flush(digest);
    uint8_t *to = digest->block + digest->used;
    digest->used += sizeof word;
    to[0] = (uint8_t)word;
    to[1] = (uint8_t)(word >> 8);
    to[2] = (uint8_t)(word >> 16);
    to[3] = (uint8_t)(word >> 24);
}

static inline void digest_int(struct digest *digest, int32_t value)
{
    digest_word(digest, (uint32_t)value);
}

#endif
