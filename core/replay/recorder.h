/*
 * Writes a recording of a world as it is played. The text gathers in memory, in whole lines, and
 * the caller stores it: take `text`, and clear it.
 */
#ifndef KOMA_REPLAY_RECORDER_H
#define KOMA_REPLAY_RECORDER_H

#include "core/base/buffer.h"
#include "core/replay/replay.h"
#include "core/replay/state_spacing.h"

struct recorder {
    struct buffer text;
    uint32_t tick;
    bool checked;         /* the world's hash is the last event, but for a saved state */
    uint32_t state_share; /* the percentage of the text that new saved states may be */
    bool copies_states;   /* those of a replay that is recorded again, on its own map */
    struct state_spacing spacing;
    uint64_t digest; /* of the part so far: see seal.h */
};

/* Appends the header of a replay that names its map and has no hashes. It names the game of `map`,
 * and has the seed and start of `origin`. */
void replay_write_header(struct buffer *out, const struct replay *origin, const koma_map *map,
                         const char *map_name);

/* Writes a header, with the seed and the start or state of `origin`. `world` is at its first tick.
 */
void recorder_begin(struct recorder *recorder, const struct replay *origin,
                    const koma_world *world);

/* After the world has accepted the event. `own_button` names its button, if that is a game's own.
 */
void recorder_input(struct recorder *recorder, uint32_t seat, koma_input input,
                    const char *own_button);

/* Writes a step's line as a comment, above the input that it comes to. */
void recorder_name_step(struct recorder *recorder, const struct replay *replay,
                        const struct replay_step *step);

/* Copies an event of another replay, unless it is a hash. An `until` that has come to hold is
 * copied as an `expect`. */
void recorder_copy(struct recorder *recorder, const struct replay *replay,
                   const struct replay_event *event);

/* Copies any event of a replay with no steps, for a stretch that is skipped and not run. */
void recorder_copy_unrun(struct recorder *recorder, const struct replay *replay,
                         const struct replay_event *event);

/* A player has joined under `name`, or with NULL has quit. */
void recorder_seat(struct recorder *recorder, uint32_t seat, const char *name);

/* `setting` is NAME VALUE, which the world has accepted. */
void recorder_keep(struct recorder *recorder, struct word setting);

/* After every step, even one that failed. Both may write a hash, and a saved state. */
void recorder_stepped(struct recorder *recorder, const koma_world *world);
void recorder_end(struct recorder *recorder, const koma_world *world);

/* Runs a replay on `map` and appends a whole recording of that to `out`, with its inputs and
 * expectations and new hashes. A tick that stops the world ends the recording, and is no error. */
bool replay_record(const struct replay *replay, const koma_map *map, struct buffer *out,
                   koma_error *error);

#endif
