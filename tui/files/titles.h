/* Which of the program's bundled maps are games: those that have a `title`. */
#ifndef KOMA_FILES_TITLES_H
#define KOMA_FILES_TITLES_H

#include "tui/koma_tui.h"

enum {
    TITLE_BYTES = 160
};

struct titled_map {
    const char *name;
    char title[TITLE_BYTES], subtitle[TITLE_BYTES];
};

/* False for a map with no title. It reads that one line and loads nothing, so that a long list of
 * games does not delay the start. */
bool titles_read(const koma_bundled_map *map, struct titled_map *titled);

#endif
