/* Reads what follows the first word of a step. */
#ifndef KOMA_REPLAY_STEP_READER_H
#define KOMA_REPLAY_STEP_READER_H

#include "core/replay/replay.h"

/* Takes the rest of `words`. Names can be checked only once there is a map, so they stay text. */
bool step_read(struct replay *replay, struct words *words, enum step_verb verb,
               struct replay_step *step);

/* The code points of a `type` or an `answer`. */
struct typed_text {
    int32_t codes[KOMA_ANSWER_MAX];
    uint32_t count;
};

/* Takes quoted text, which must end the line. */
bool typed_text_read(struct words *words, struct typed_text *typed);

#endif
