#include "core/replay/checkpoint.h"

#include "core/save/checkpoint.h"

static struct words fact_line(const void *context, uint32_t index, struct report *report)
{
    const struct replay *replay = context;
    return replay_words(replay, replay->facts.at[replay->start.first + index], report);
}

bool checkpoint_apply_start(koma_world *world, const struct replay *replay, koma_error *error)
{
    const struct fact_source facts = {fact_line, replay, replay->start.count};
    return facts.count == 0 || checkpoint_apply(world, facts, error);
}
