#include "tui/save/carry.h"

#include <errno.h>
#include <inttypes.h>

/* A game as it was at an earlier tick. */
struct past {
    koma_replay *replay; /* the history, cut there */
    struct rerun rerun;
};

/* The history may have no line for its last ticks, so it is told how far they go. */
static koma_replay *read_history(struct history *history, uint32_t last_tick, koma_error *error)
{
    if (!history_recall(history)) {
        error_set(error, KOMA_UNREADABLE, (struct place){0}, "its recording cannot be read: %s",
                  strerror(errno));
        return NULL;
    }
    char line[sizeof "4294967295 wait\n"];
    snprintf(line, sizeof line, "%" PRIu32 " wait\n", last_tick);
    koma_replay *replay =
        koma_replay_parse(history->text.bytes.at, history->text.bytes.count, "recording", error);
    if (replay && koma_replay_describe(replay).ticks < last_tick)
        koma_replay_read(replay, line, strlen(line), NULL);
    return replay;
}

/* Replaces `*world` with that of an earlier tick. Unless it `skips_hashes`, it refuses a recording
 * that may not play as it did. */
static bool go_back(const struct carry *carry, struct past *past, const koma_world **world,
                    uint32_t tick, bool skips_hashes, koma_error *error)
{
    const uint32_t now = koma_world_tick(*world);
    if (!past->replay)
        past->replay = read_history(carry->history, now, error);
    if (!past->replay)
        return false;
    koma_replay_cut(past->replay, tick);
    const koma_replay_info info = koma_replay_describe(past->replay);
    if (tick >= now || info.first_tick > tick || (info.has_unknown_rules && !skips_hashes))
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                         "its recording does not go back to tick %" PRIu32, tick);
    if (!rerun_replay(&past->rerun, past->replay, carry->map, skips_hashes, carry->watcher, error))
        return false;
    *world = koma_recorder_world(past->rerun.recorder);
    return true;
}

static koma_world *load(struct carry *carry, const koma_world *world, koma_error *error)
{
    carry->report = (koma_load_report){0};
    *error = *koma_world_error(world);
    if (error->status != KOMA_OK)
        return NULL;
    char *text = NULL;
    const size_t size = koma_world_save(world, &text, &(size_t){0});
    const koma_load_def def = {.text = text,
                               .size = size,
                               .name = "saved state",
                               .end_stuck_handlers = carry->ended_handlers,
                               .previous = koma_world_describe(world).map};
    koma_world *loaded = size > 0 ? koma_world_load(carry->map, &def, &carry->report, error) : NULL;
    if (size == 0)
        error_no_memory(error);
    free(text);
    return loaded;
}

static koma_world *load_going_back(struct carry *carry, struct past *past, const koma_world *world,
                                   koma_error *error)
{
    carry->had_stopped = koma_world_error(world)->status != KOMA_OK;
    /* A world that stopped before its first tick has nothing to carry. */
    if (carry->had_stopped && koma_world_tick(world) == 0) {
        error_no_memory(error);
        return koma_world_create(carry->map,
                                 &(koma_world_def){.seed = koma_world_describe(world).seed});
    }
    if (carry->had_stopped &&
        !go_back(carry, past, &world, koma_world_tick(world) - 1, true, error))
        return NULL;

    const uint32_t tick = koma_world_tick(world);
    koma_world *loaded = NULL;
    while (!(loaded = load(carry, world, error)) && carry->report.stuck_handlers > 0 &&
           !carry->ended_handlers) {
        carry->stuck_line = carry->report.stuck_line;
        carry->ended_handlers =
            !go_back(carry, past, &world, carry->report.back_tick, false, error);
        if (carry->ended_handlers && rerun_was_cut_short(error))
            return NULL;
        carry->undone_ticks = tick - koma_world_tick(world);
    }
    return loaded;
}

koma_recorder *carry_world(struct carry *carry, const koma_world *world, koma_error *error)
{
    struct past past = {0};
    koma_world *loaded = load_going_back(carry, &past, world, error);
    rerun_free(&past.rerun);
    koma_replay_destroy(past.replay);

    koma_recorder *recorder = NULL;
    if (loaded && koma_world_error(loaded)->status != KOMA_OK)
        *error = *koma_world_error(loaded);
    else if (loaded)
        recorder = koma_recorder_create(carry->map, &(koma_recorder_def){.world = loaded}, error);
    koma_world_destroy(loaded);
    return recorder;
}

static void tell_stuck_handler(const struct carry *carry, struct buffer *out)
{
    if (carry->stuck_line)
        buffer_format(out, ". The handler at line %" PRIu32 " was edited as it ran",
                      carry->stuck_line);
    else
        buffer_text(out, ". A handler was removed as it ran");
    const uint32_t seconds =
        (carry->undone_ticks + KOMA_TICKS_PER_SECOND - 1) / KOMA_TICKS_PER_SECOND;
    if (carry->ended_handlers)
        buffer_text(out, ", and the recording cannot go back to before it, so it ends here.");
    else
        buffer_format(out, ", so the game goes back %" PRIu32 " s, to before it began.", seconds);
}

void carry_tell(const struct carry *carry, const char *cause, struct notices *notices)
{
    struct buffer text = {0};
    buffer_text(&text, cause);
    if (carry_lost_progress(carry))
        tell_stuck_handler(carry, &text);
    else if (carry->had_stopped)
        buffer_text(&text, ", and the game goes on from just before it stopped.");
    else
        buffer_text(&text, ", and the game goes on where it was.");

    const uint32_t edited = carry->report.edited_handlers;
    const uint32_t facts = carry->report.carried_facts;
    if (edited > 0)
        buffer_format(&text, " %" PRIu32 " running %s on as edited.", edited,
                      edited == 1 ? "handler carries" : "handlers carry");
    if (facts > 0)
        buffer_format(&text, " %" PRIu32 " %s no place in this map, and %s kept for later.", facts,
                      facts == 1 ? "fact has" : "facts have", facts == 1 ? "is" : "are");
    if (!text.failed)
        notices_add(notices, "%.*s", (int)text.bytes.count, text.bytes.at);
    buffer_free(&text);
}
