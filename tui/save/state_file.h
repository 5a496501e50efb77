/*
 * The file beside a saved game that spares running it from the start: NAME.state for NAME.replay.
 *
 * It holds a shortcut, which is a recording that starts from the game's state at some moment, and
 * says how long the saved game was at that moment. The shortcut and the rest of the saved game run
 * as the whole does. Its first line is a comment with those figures, and its time of modification
 * is when the game was last played. It is replaced whole or not at all.
 */
#ifndef KOMA_SAVE_STATE_FILE_H
#define KOMA_SAVE_STATE_FILE_H

#include <limits.h>

#include "core/base/buffer.h"
#include "core/base/words.h"

#define SAVE_SUFFIX ".replay"
#define STATE_SUFFIX ".state"
#define DRAFT_SUFFIX ".draft"

enum {
    STATE_SUMMARY_MAX_BYTES = 256 /* as a first line */
};

struct save_path {
    char text[PATH_MAX];
};

struct state_summary {
    uint64_t offset; /* the saved game's length */
    bool played;     /* something had been pressed */
    int64_t played_ns;
    char scene[NAME_MAX_BYTES + 1];
};

/* Each `path` is that of the saved game, and each `descriptor` has that open for reading. */

struct save_path state_file_path(const char *path);

/* Sets errno when false. */
bool state_file_write(const char *path, int descriptor, const struct state_summary *summary,
                      const char *shortcut, size_t size);

/* Says that the game was played at that time. */
void state_file_stamp(const char *path, int64_t played_ns);

/* Reads the first line alone, and does not check it against the rest. */
bool state_file_peek(const char *path, struct state_summary *summary);

enum state_fit {
    STATE_UNSOUND, /* missing or damaged */
    STATE_SOUND,   /* but the saved game is not as it was */
    STATE_FITS,
};

/* Fills an empty buffer with a replay, and gives the offset in the saved game at which that goes
 * on. */
enum state_fit state_file_read(const char *path, int descriptor, struct buffer *shortcut,
                               uint64_t *offset);

#endif
