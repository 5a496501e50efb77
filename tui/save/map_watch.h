/*
 * Notices that a map's file has been saved. It looks the path up each time, so it follows links and
 * editors that rename. It waits for the file to rest, so that it seldom sees one half written.
 */
#ifndef KOMA_SAVE_MAP_WATCH_H
#define KOMA_SAVE_MAP_WATCH_H

#include <sys/stat.h>

#include "core/koma.h"

enum {
    MAP_WATCH_LOOK_MS = 100,
    MAP_WATCH_REST_MS = 250,
};

struct map_watch {
    const char *path;
    struct stat seen; /* zeroed for no file */
    bool is_unread;
    int64_t look_ms, read_ms; /* when each is next due */
    uint64_t text_hash;       /* of the map that is being played */
    uint64_t offered_hash;
    koma_error mistake; /* in the file as it is, or KOMA_OK */
};

/* Call it before the map is first loaded, so that no edit falls in between. */
void map_watch_init(struct map_watch *watch, const char *path);

/* The edited map, once for each edit that has no mistake; otherwise NULL. The caller destroys it.
 */
koma_map *map_watch_poll(struct map_watch *watch, int64_t now_ms);

/* Says that the map which was last given is the one being played. */
static inline void map_watch_accept(struct map_watch *watch)
{
    watch->text_hash = watch->offered_hash;
}

#endif
