/* The maps built into the program, which bundle.sh turns into C. */
#ifndef KOMA_FILES_BUNDLED_H
#define KOMA_FILES_BUNDLED_H

#include "core/replay/replay.h"

/* Ends with an entry whose name is NULL. */
extern const struct bundled_map BUNDLED_MAPS[];

#endif
