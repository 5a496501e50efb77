/* The passes of the shrinker that write new input. Dropping events from a winding path changes
 * where it ends, so these replace it with a direct way to the same place. Each is true if it got
 * anywhere.
 */
#ifndef KOMA_EXPLORE_SHORTCUT_H
#define KOMA_EXPLORE_SHORTCUT_H

#include "core/explore/shrink.h"

/* From the start to where the log fails. */
bool shortcut_whole(struct shrinker *shrinker);

/* Between places on the way, such as a key and a door. */
bool shortcut_parts(struct shrinker *shrinker);

#endif
