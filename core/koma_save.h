/*
 * A world's whole state as text, which outlives edits of its map and new versions of the rules.
 *
 *     char *text = NULL;
 *     size_t capacity = 0;
 *     const size_t size = koma_world_save(world, &text, &capacity);
 *
 *     const koma_load_def def = {.text = text, .size = size, .previous = map};
 *     koma_world *continued = koma_world_load(edited_map, &def, NULL, &error);
 *     free(text);
 *
 * On the same map, the loaded world has the same future as the saved one, hash for hash and, for
 * each seat that is taken, frame for frame, and handles stay valid. docs/states.md says what each
 * kind of edit does.
 */
#ifndef KOMA_SAVE_H
#define KOMA_SAVE_H

#include "koma.h"

KOMA_BEGIN_DECLARATIONS

/* Writes the state as lines of UTF-8 text, of which the first is "state" and a format version.
 * `*text` is NULL or from malloc, and grows as with getline; the caller frees it. Returns the
 * length without the terminator, or 0 when memory runs out, when the world has stopped, and from a
 * rule. */
size_t koma_world_save(const koma_world *world, char **text, size_t *capacity);

/* Writes a line "var NAME VALUE" for each variable that is declared with `keep`, as koma_world_save
 * writes. It is 0 too if there are none. Give the lines to the next game's koma_recorder_keep. */
size_t koma_world_kept(const koma_world *world, char **text, size_t *capacity);

/* Zero means default. */
typedef struct koma_load_def {
    const char *text; /* from koma_world_save, or from anywhere: it is checked */
    size_t size;      /* of `text`; up to its terminator */
    const char *name; /* stands for the text in errors */
    /* The last resort of a caller that cannot go back: a handler that cannot be carried on is ended
     * where it waits, and what it has done so far stays. */
    bool end_stuck_handlers;
    /* The map that the text was saved on. With it, places follow the rows and columns that have
     * been added to a scene or deleted, and a touch that loses a side or its handlers has its
     * `on leave`. Without it, places count from the top left, and such a touch just ends. */
    const koma_map *previous;
} koma_load_def;

/* Moves the places in lines from koma_world_kept, which were written on `def->previous`, to where
 * `map` has them. It writes as koma_world_save does, and is 0 when memory runs out. */
size_t koma_kept_shift(const koma_map *map, const koma_load_def *def, char **text,
                       size_t *capacity);

/* What loading did about the map's edits. All is zero if it had nothing to do. */
typedef struct koma_load_report {
    /* Facts that the map has no place for. The world carries them along and saves them again. */
    uint32_t carried_facts;
    uint32_t edited_handlers; /* were running when they were edited, and carry on */

    /* Handlers that were running when they were edited, and cannot soundly carry on. */
    uint32_t stuck_handlers;
    uint32_t stuck_line; /* in the map, of the one that began first; 0 if it was deleted */
    uint32_t back_tick;  /* a state saved at this tick is from before that one began */
} koma_load_report;

/* Makes a world of today's rules from a saved state. Its map may have been edited since. The tick
 * count goes on, and no `on start` runs again. `report` and `error` may be NULL.
 *
 * Returns NULL on failure. If `stuck_handlers` is then not 0, the text is sound and the status is
 * KOMA_BAD_ARGUMENT: go back to `back_tick` on the old map, save there, and load that. Another
 * handler may be stuck there, but `back_tick` falls each time. */
koma_world *koma_world_load(const koma_map *map, const koma_load_def *def, koma_load_report *report,
                            koma_error *error);

KOMA_END_DECLARATIONS

#endif
