/* The game that this process is, as koma_main was told: its name, its rules and its maps. */
#ifndef KOMA_FILES_PROGRAM_H
#define KOMA_FILES_PROGRAM_H

#include "tui/koma_tui.h"

/* `path` is argv[0], or NULL. It and all that `game` points to must last as long as the process. */
void program_set(const koma_game *game, const char *path);

/* With its defaults filled in: it has a `name` and a list of `maps`, and a `default_map` if it has
 * a `map`. Before program_set it is koma with no maps. */
const koma_game *program(void);

/* Whether this is koma itself, and not a game that is built on it. */
bool program_is_koma(void);

/* Whether `name` is that of the game's own map. */
bool program_owns_map(const char *name);

#endif
