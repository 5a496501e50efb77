#include "tui/watch/review.h"

#include "core/base/error.h"
#include "tui/watch/viewer.h"

enum {
    REVIEW_TICKS = 30 * KOMA_TICKS_PER_SECOND,
    SPEED_MIN = 2,
    /* Less than `koma watch` takes, since a host may have many guests. */
    SNAPSHOTS_MAX_BYTES = 16 << 20,
};

/* Runs through the game once, unless the player quits first. False when memory runs out. */
static bool survey(struct loop *loop, struct timeline *timeline, struct highlights *highlights)
{
    const koma_world *world = NULL;
    do {
        world = koma_runner_world(timeline->scout);
        if (!highlights_note(highlights, world))
            return false;
    } while (loop_show_progress(loop, koma_world_tick(world) - timeline->first_tick,
                                timeline->last_tick - timeline->first_tick + 1) &&
             timeline_scout(timeline));
    if (highlights->end_tick > timeline->first_tick && highlights->end_tick < timeline->last_tick)
        timeline->last_tick = highlights->end_tick;
    return true;
}

static enum viewer_end show(struct loop *loop, struct timeline *timeline, uint32_t idle_seconds)
{
    struct highlights highlights = {0};
    enum viewer_end end = VIEWER_NO_MEMORY;
    if (survey(loop, timeline, &highlights)) {
        const uint32_t speed = (highlights.lively_ticks + REVIEW_TICKS / 2) / REVIEW_TICKS;
        end = viewer_run(loop, timeline,
                         &(struct viewer_def){.start_tick = highlights_advance(&highlights, 0, 0),
                                              .speed = speed > SPEED_MIN ? speed : SPEED_MIN,
                                              .highlights = &highlights,
                                              .idle_seconds = idle_seconds});
    }
    highlights_free(&highlights);
    return end;
}

enum review_end review_game(struct loop *loop, struct game *game, uint32_t idle_seconds,
                            koma_error *error)
{
    koma_replay *replay = game_replay(game, error);
    if (!replay)
        return REVIEW_FAILED;
    struct timeline timeline;
    if (!timeline_start(&timeline, replay, SNAPSHOTS_MAX_BYTES)) {
        *error = timeline.trouble;
        timeline_free(&timeline);
        return REVIEW_FAILED;
    }
    const enum viewer_end end = show(loop, &timeline, idle_seconds);
    const uint32_t tick = koma_world_tick(timeline_world(&timeline));
    const bool is_at_end =
        tick == timeline.last_tick && koma_world_finished(timeline_world(&timeline));
    timeline_free(&timeline);

    switch (end) {
    case VIEWER_QUIT:
        break;
    case VIEWER_TAKE_OVER:
        /* At its end, that is the very game that the player already has. */
        if (!is_at_end)
            game_take_over(game, tick);
        break;
    case VIEWER_IDLE:
        return REVIEW_IDLE;
    case VIEWER_NO_MEMORY:
        error_no_memory(error);
        return REVIEW_FAILED;
    }
    return REVIEW_OVER;
}
