/*
 * Which saved games belong to a map. Each one's name starts with its map's key: the map's name and,
 * for a file, a hash of its path, as in "yard-1a2b3c4d". A path that goes through a symbolic link
 * has two hashes, as given and as resolved, and either will do. So repointing the link keeps the
 * games, and so does reaching the same file another way.
 */
#ifndef KOMA_SAVE_MAP_KEY_H
#define KOMA_SAVE_MAP_KEY_H

#include <limits.h>
#include <stdbool.h>

enum {
    MAP_KEY_BYTES = 64,
    PATH_HASH_DIGITS = 8,
};

struct map_key {
    char text[MAP_KEY_BYTES];
    char stem[MAP_KEY_BYTES]; /* what comes before the hashes */
    char given_hash[PATH_HASH_DIGITS + 1], real_hash[PATH_HASH_DIGITS + 1]; /* "" if bundled */
    char path[PATH_MAX]; /* absolute, with its links left as they are */
};

/* `path` is NULL for a bundled map. */
void map_key_init(struct map_key *key, const char *name, const char *path);

/* Whether the saved game of that name is one of this map's. */
bool map_key_owns(const struct map_key *key, const char *file);

/* Whether it would still be, if a link on the map's path were repointed. */
bool map_key_keeps(const struct map_key *key, const char *file);

/* Whether a game that is keyed by its resolved path alone, as those of 0.1.0 are, was played
 * through this path before a link on it was repointed. `file` is its name, and `path` where it is.
 */
bool map_key_once_owned(const struct map_key *key, const char *file, const char *path);

#endif
