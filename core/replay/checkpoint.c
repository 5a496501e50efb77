#include "core/replay/checkpoint.h"

struct replay_facts {
    const struct replay *replay;
    uint32_t first;
};

static struct words fact_line(const void *context, uint32_t index, struct report *report)
{
    const struct replay_facts *facts = context;
    return replay_words(facts->replay, facts->replay->facts.at[facts->first + index], report);
}

static bool apply_facts(koma_world *world, const struct replay *replay, struct span span,
                        uint32_t *dropped, koma_error *error)
{
    const struct replay_facts facts = {replay, span.first};
    return checkpoint_apply(world, (struct fact_source){fact_line, &facts, span.count}, dropped,
                            error);
}

bool checkpoint_as_start(const koma_world *world, struct replay *replay)
{
    struct buffer text = {0};
    checkpoint_write(world, "", &text);
    const bool added = !text.failed && replay_add_starts(replay, text.bytes.at, text.bytes.count);
    buffer_free(&text);
    return added;
}

bool checkpoint_apply_start(koma_world *world, const struct replay *replay, koma_error *error)
{
    return replay->start.count == 0 || apply_facts(world, replay, replay->start, NULL, error);
}

bool checkpoint_carry_over(const struct replay *from, const koma_map *map, struct replay *to,
                           uint32_t *dropped)
{
    *dropped = 0;
    if (from->checkpoint.count == 0)
        return true;
    koma_world *world = koma_world_create(map, &(koma_world_def){.seed = to->seed});
    const bool carried = world && apply_facts(world, from, from->checkpoint, dropped, NULL) &&
                         checkpoint_as_start(world, to);
    koma_world_destroy(world);
    return carried;
}
