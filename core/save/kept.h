/* The variables that outlive a game, which a recording is told of by `keep` lines. */
#ifndef KOMA_SAVE_KEPT_H
#define KOMA_SAVE_KEPT_H

#include "core/base/words.h"

/* Takes NAME VALUE, and sets that kept variable. A mistake is reported, and changes nothing. */
bool kept_read(koma_world *world, struct words words);

#endif
