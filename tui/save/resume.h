/* Goes on from the end of a recording, on a map and under rules that may have changed since. */
#ifndef KOMA_SAVE_RESUME_H
#define KOMA_SAVE_RESUME_H

#include "tui/save/carry.h"

struct resume {
    /* The caller sets these, and zeroes the rest. */
    const koma_map *map;
    struct watcher watcher;
    struct notices *notices;
    bool refuses_divergence; /* a recording of this very map must match its hashes */

    struct history history; /* that the recorder's text goes on from; the caller frees it */
    bool keeps_file;        /* the file has something that the game loses, so leave it as it is */
    bool has_fresh_state;   /* its state file was sound, and nothing has changed */
    bool will_stop_again;   /* it had stopped in an error, on this same map */
};

/* Starts from the recording's state file if that is sound, and otherwise runs the recording. Gives
 * a notice of anything but an exact continuation. NULL on failure. */
koma_recorder *resume_file(struct resume *resume, const char *path, koma_error *error);

#endif
