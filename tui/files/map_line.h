/* How a replay's `map` line names a map. A replay finds its map from its own folder, so a name that
 * was given on the command line seldom does as it is. */
#ifndef KOMA_FILES_MAP_LINE_H
#define KOMA_FILES_MAP_LINE_H

/* What follows `map` in a replay at `replay_path`, for the map that files_open_map(name) opens.
 * With a NULL `replay_path` it holds in any folder. The caller frees it. NULL if no line can name
 * that map, or memory runs out. */
char *map_line_name(const char *name, const char *replay_path);

#endif
