/* The maps built into the koma program, which bundle.sh turns into C. Only main.c may refer to
 * them, so that another game does not link them. */
#ifndef KOMA_FILES_BUNDLED_H
#define KOMA_FILES_BUNDLED_H

#include "tui/koma_tui.h"

/* Ends with an entry whose name is NULL. */
extern const koma_bundled_map BUNDLED_MAPS[];

static const koma_game BUNDLED_GAME = {
    .name = "koma", .maps = BUNDLED_MAPS, .default_map = "village"};

#endif
