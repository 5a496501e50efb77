/* Keeps a saved game up with the game: its recording, its state file, and when it was played. */
#ifndef KOMA_SAVE_SAVER_H
#define KOMA_SAVE_SAVER_H

#include "core/koma_replay.h"
#include "tui/save/journal.h"
#include "tui/save/notices.h"
#include "tui/save/output.h"
#include "tui/save/state_pace.h"

struct saver {
    struct notices *notices;
    struct journal journal;
    struct output output;
    struct state_pace pace;
    bool played;
    int64_t played_ns;
    bool needs_state; /* at once, whatever the pace */
    bool needs_stamp;
    bool needs_mark; /* of a tick that changed a kept variable, which must not be run twice */
    bool has_ended;  /* the history has its `end` line, which no state may follow */
    uint32_t flushed_tick, marked_tick;
    uint32_t entries; /* of scenes, at the last state */
};

/* Says that the player has just pressed something. */
void saver_note_press(struct saver *saver);

/* Writes what is due. The recorder's text must all be in the history. */
void saver_flush(struct saver *saver, const struct history *history, const koma_recorder *recorder);

/* As game_rest, just after a flush, and while a button is held. */
uint32_t saver_rest(struct saver *saver, const struct history *history, const koma_world *world,
                    uint32_t ticks);

/* Why the game is not being saved, or NULL. A game that is refused room before its first press has
 * nothing to lose, and is no trouble. */
const char *saver_trouble(const struct saver *saver);

#endif
