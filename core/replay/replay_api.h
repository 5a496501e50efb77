/* What a koma_replay is, for the files that implement koma_replay.h. */
#ifndef KOMA_REPLAY_REPLAY_API_H
#define KOMA_REPLAY_REPLAY_API_H

#include "core/replay/reader.h"

struct koma_replay {
    struct replay data;
    struct reader reader; /* of `data` */
};

#endif
