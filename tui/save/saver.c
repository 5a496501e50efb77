#include "tui/save/saver.h"

#include <assert.h>
#include <errno.h>

#include "tui/system/clock.h"

enum {
    MARK_TICKS = KOMA_TICKS_PER_SECOND / 10,
    /* The shortest event is "0 +up", so a file of this size never has too many to read. */
    SAVE_MAX_BYTES = KOMA_REPLAY_EVENTS_MAX * (sizeof "0 +up\n" - 1)
};

void saver_note_press(struct saver *saver)
{
    /* The first press lets the game take room from older ones. */
    if (saver->journal.pressed_ns == 0)
        saver->output.pause = 0;
    saver->needs_state |= !saver->played;
    saver->played = saver->needs_stamp = saver->pace.had_press = true;
    saver->played_ns = saver->journal.pressed_ns = clock_date_ns();
}

/* Goes on in a new file that starts from the game's state, and has none of its history. */
static bool start_afresh(struct saver *saver, const struct history *history,
                         const koma_recorder *recorder, bool replaces)
{
    const int cause = errno;
    const uint64_t bytes = saver->journal.bytes + history_size(history) - saver->output.sent;
    size_t size = 0;
    char *shortcut = koma_recorder_shortcut(recorder, &size);
    errno = cause;
    const bool made = shortcut && (!replaces || size < bytes) &&
                      journal_create(&saver->journal, shortcut, size, replaces);
    free(shortcut);
    if (made) {
        saver->output.sent = history_size(history);
        saver->needs_state = true;
    }
    return made;
}

static bool append(struct saver *saver, const struct history *history)
{
    const struct buffer *text = &history->text;
    struct journal *journal = &saver->journal;
    size_t sent = journal->is_open ? (size_t)(saver->output.sent - history->start) : 0;
    bool written = false;
    if (journal->is_open) {
        written = journal_append(journal, text->bytes.at, text->bytes.count, &sent);
    } else {
        assert(history->start == 0);
        written = journal_create(journal, text->bytes.at, text->bytes.count, false);
        sent = written ? text->bytes.count : 0;
    }
    saver->output.sent = history->start + sent;
    return written;
}

static bool write_recording(struct saver *saver, const struct history *history,
                            const koma_recorder *recorder)
{
    const struct journal *journal = &saver->journal;
    const bool is_played = journal->pressed_ns != 0;
    if (journal_is_lost(journal)) {
        errno = ENOENT;
        return start_afresh(saver, history, recorder, false);
    }
    const bool too_long =
        is_played && journal->bytes + history_size(history) - saver->output.sent > SAVE_MAX_BYTES;
    if (too_long)
        errno = EFBIG;
    else if (append(saver, history))
        return true;
    if (!is_played || !(too_long || errno == EDQUOT) ||
        !start_afresh(saver, history, recorder, !too_long))
        return false;
    notices_add(saver->notices,
                "This game has outgrown its %s. It is still saved, but its recording starts anew.",
                too_long ? "file" : "quota");
    return true;
}

static void write_mark(struct saver *saver, const koma_world *world)
{
    saver->marked_tick = koma_world_tick(world);
    if (koma_world_error(world)->status == KOMA_OK)
        journal_mark_tick(&saver->journal, saver->marked_tick);
}

/* A failure loses nothing: continuing then runs more of the recording. */
static void write_state(struct saver *saver, const koma_recorder *recorder)
{
    const int64_t start_ns = clock_now_ns();
    const koma_world *world = koma_recorder_world(recorder);
    struct state_summary summary = {.played = saver->played, .played_ns = saver->played_ns};
    snprintf(summary.scene, sizeof summary.scene, "%s", koma_world_scene(world));
    /* The end of the recording is read after the state, so an older mark must not be left there. */
    write_mark(saver, world);
    size_t size = 0;
    char *shortcut = koma_recorder_shortcut(recorder, &size);
    if (shortcut && journal_write_state(&saver->journal, summary, shortcut, size))
        saver->needs_stamp = false;
    free(shortcut);
    saver->needs_state = false;
    saver->entries = koma_world_describe(world).scene_entries;
    saver->pace = (struct state_pace){.cost_ns = clock_now_ns() - start_ns};
}

/* Whether the player began or ended a touch in the last tick. Theirs are listed first. */
static bool player_met_something(const koma_world *world)
{
    const uint32_t player = koma_world_player(world).id;
    koma_touch touch;
    for (uint32_t cursor = 0; koma_world_next_touch(world, &cursor, &touch);) {
        if (touch.self.id != player &&
            !(touch.kind == KOMA_TOUCH_ACTOR && touch.other.id == player))
            return false;
        if (touch.phase != KOMA_LASTS)
            return true;
    }
    return false;
}

/* Ticks that a crash loses are run again when the game goes on, and come out the same unless a
 * button was held in them. A mark in each of those would cost a tenth of a walking player's CPU. */
static void mark_tick(struct saver *saver, const koma_world *world)
{
    const uint32_t tick = koma_world_tick(world);
    if (tick != saver->flushed_tick &&
        (saver->needs_mark || (koma_world_controls(world).down &&
                               (tick - saver->marked_tick >= MARK_TICKS ||
                                saver->pace.changed_scene || player_met_something(world)))))
        write_mark(saver, world);
    saver->needs_mark = false;
    saver->flushed_tick = tick;
}

static bool is_up_to_date(const struct saver *saver, const struct history *history)
{
    return !saver->has_ended && saver->output.wanted && saver->journal.is_open &&
           !output_is_behind(&saver->output, history);
}

uint32_t saver_rest(struct saver *saver, const struct history *history, const koma_world *world,
                    uint32_t ticks)
{
    if (!is_up_to_date(saver, history))
        return UINT32_MAX;
    /* A mark now may spare a waking for nothing but the next. */
    const uint32_t tick = koma_world_tick(world);
    if (tick != saver->marked_tick && tick - saver->marked_tick + ticks >= MARK_TICKS)
        write_mark(saver, world);
    return saver->marked_tick + MARK_TICKS - tick - 1;
}

void saver_flush(struct saver *saver, const struct history *history, const koma_recorder *recorder)
{
    struct output *output = &saver->output;
    const struct journal *journal = &saver->journal;
    if (output_is_due(output, history))
        output_note(output, write_recording(saver, history, recorder) ? 0 : errno);
    if (!is_up_to_date(saver, history))
        return;

    saver->pace.changed_scene =
        koma_world_describe(koma_recorder_world(recorder)).scene_entries != saver->entries;
    mark_tick(saver, koma_recorder_world(recorder));
    if (saver->needs_state || state_pace_is_due(&saver->pace))
        write_state(saver, recorder);
    if (saver->needs_stamp)
        state_file_stamp(save_dir_path(journal->dir, journal->file).text, saver->played_ns);
    saver->needs_stamp = false;
}

const char *saver_trouble(const struct saver *saver)
{
    const int failure = saver->output.failure;
    if (!failure || (failure == EDQUOT && saver->journal.pressed_ns == 0))
        return NULL;
    return *saver->journal.dir->folder ? strerror(failure) : "HOME is not set";
}
