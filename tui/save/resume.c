#include "tui/save/resume.h"

#include <errno.h>
#include <inttypes.h>

#include "core/base/file.h"
#include "tui/files/files.h"
#include "tui/files/program.h"
#include "tui/save/state_file.h"

enum save_source {
    FROM_BOTH, /* the state file, and the rest of the recording */
    FROM_RECORDING,
    FROM_STATE,
};

/* One try at reading a saved game and running it. */
struct attempt {
    enum save_source source;
    bool skips_hashes;
    koma_replay *replay;
    uint64_t open_size; /* of the file, as koma_replay_info has it */
    koma_error damage;  /* what stopped the reading, or KOMA_OK */
    struct rerun rerun;
};

/* A recording that is damaged is read up to there, if that is past its first event. */
static bool read_save(struct attempt *attempt, const char *path, int descriptor, koma_error *error)
{
    struct buffer text = {0};
    uint64_t offset = 0;
    const enum save_source source = attempt->source;
    bool read = source == FROM_RECORDING || state_file_read(path, descriptor, &text, &offset) >=
                                                (source == FROM_BOTH ? STATE_FITS : STATE_SOUND);
    const size_t shortcut_size = text.bytes.count;
    if (read && source != FROM_STATE && !files_read(descriptor, offset, UINT64_MAX, &text))
        read = error_set(error, KOMA_UNREADABLE, (struct place){.file = path},
                         "cannot read the file: %s", strerror(errno));
    koma_replay *replay = attempt->replay = read ? koma_replay_create(path) : NULL;
    if (read && !replay)
        error_no_memory(error);
    koma_error *damage = &attempt->damage;
    if (replay && koma_replay_read(replay, text.bytes.at, text.bytes.count, damage) == KOMA_OK)
        koma_replay_read(replay, NULL, 0, damage);
    buffer_free(&text);
    if (!replay)
        return false;

    const koma_replay_info info = koma_replay_describe(replay);
    attempt->open_size = offset + info.open_size - shortcut_size;
    if (damage->status == KOMA_OK ||
        (source == FROM_RECORDING && info.event_count > 0 && damage->status != KOMA_NO_MEMORY))
        return true;
    *error = *damage;
    return false;
}

static void attempt_free(struct attempt *attempt)
{
    rerun_free(&attempt->rerun);
    koma_replay_destroy(attempt->replay);
}

static bool try_save(struct attempt *attempt, const struct resume *resume, const char *path,
                     koma_error *error)
{
    return read_save(attempt, path, fileno(resume->history.file), error) &&
           rerun_replay(&attempt->rerun, attempt->replay, resume->map, attempt->skips_hashes,
                        resume->watcher, error);
}

/* A power cut can keep the state file and lose the end of the recording that led to it. */
static void prefer_later_state(struct attempt *attempt, const struct resume *resume,
                               const char *path)
{
    const koma_replay_info info = koma_replay_describe(attempt->replay);
    if (attempt->source != FROM_RECORDING || info.stage == KOMA_REPLAY_ENDED)
        return;
    struct attempt state = {.source = FROM_STATE};
    if (try_save(&state, resume, path, &(koma_error){0}) &&
        koma_replay_describe(state.replay).ticks > info.ticks) {
        attempt_free(attempt);
        *attempt = state;
    } else {
        attempt_free(&state);
    }
}

/* A run that matches its hashes is worth more than one that is quick. */
static bool run_save(struct attempt *attempt, const struct resume *resume, const char *path,
                     koma_error *error)
{
    static const struct {
        enum save_source source;
        bool skips_hashes;
    } WAYS[] = {{FROM_BOTH, false},
                {FROM_RECORDING, false},
                {FROM_BOTH, true},
                {FROM_RECORDING, true},
                {FROM_STATE, false}};
    *error = (koma_error){.status = KOMA_OK};
    for (size_t i = 0; i < LENGTH(WAYS) && !rerun_was_cut_short(error); i++) {
        attempt_free(attempt);
        *attempt = (struct attempt){.source = WAYS[i].source, .skips_hashes = WAYS[i].skips_hashes};
        if (try_save(attempt, resume, path, error)) {
            prefer_later_state(attempt, resume, path);
            return true;
        }
        if (resume->refuses_divergence && attempt->source == FROM_RECORDING &&
            error->status == KOMA_DIVERGED && koma_replay_embeds(attempt->replay, resume->map))
            return false;
    }
    return false;
}

/* Why the game cannot simply go on in the part that it is in, or NULL. */
static const char *find_change(const struct attempt *attempt, const koma_map *map)
{
    const koma_replay *replay = attempt->replay;
    if (attempt->skips_hashes)
        return "The saved game does not replay as it was played";
    if (attempt->source == FROM_STATE)
        return "The saved game's recording is damaged, so its last state is used";
    if (!koma_replay_embeds(replay, map))
        return "The map has changed";
    if (koma_replay_describe(replay).rules_version != KOMA_RULES_VERSION ||
        koma_replay_check_game(replay, program()->rules, NULL) != KOMA_OK)
        return "The rules have changed";
    return NULL;
}

static koma_recorder *go_on(struct resume *resume, struct attempt *attempt, koma_error *error)
{
    koma_recorder *recorder = attempt->rerun.recorder;
    const koma_world *world = koma_recorder_world(recorder);
    const char *change = find_change(attempt, resume->map);
    if (!change && koma_world_error(world)->status == KOMA_OK) {
        resume->has_fresh_state = attempt->source == FROM_BOTH;
        attempt->rerun.recorder = NULL;
        return recorder;
    }

    struct carry carry = {
        .map = resume->map, .history = &resume->history, .watcher = resume->watcher};
    recorder = carry_world(&carry, world, error);
    if (!recorder)
        return NULL;
    carry_tell(&carry, change ? change : "The saved game ended in an error", resume->notices);
    resume->will_stop_again = !change;
    /* A recording that does not verify is no use as the first part of another. */
    const bool drops_history = attempt->skips_hashes || attempt->source == FROM_STATE;
    resume->keeps_file |= carry_lost_progress(&carry) || drops_history;
    if (drops_history)
        history_free(&resume->history);
    return recorder;
}

koma_recorder *resume_file(struct resume *resume, const char *path, koma_error *error)
{
    struct attempt attempt = {0};
    koma_recorder *recorder = NULL;
    resume->history.file = file_open_regular(path, NULL, error);
    if (resume->history.file && run_save(&attempt, resume, path, error)) {
        resume->history.start = attempt.source == FROM_STATE ? 0 : attempt.open_size;
        resume->keeps_file = attempt.damage.status != KOMA_OK;
        recorder = go_on(resume, &attempt, error);
    }
    if (recorder && attempt.damage.status != KOMA_OK)
        notices_add(resume->notices,
                    "The saved game is damaged from line %" PRIu32 "; what came before is kept.",
                    attempt.damage.line);
    attempt_free(&attempt);
    return recorder;
}
