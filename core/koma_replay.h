/*
 * Recording a game, and stepping through a replay. docs/replays.md describes the files.
 *
 * A recorder holds a world, and writes down all that happens to it:
 *
 *     koma_recorder *recorder = koma_recorder_create(map, NULL, &error);
 *     koma_recorder_input(recorder, (koma_input){.kind = KOMA_INPUT_PRESS, .button = KOMA_RIGHT});
 *     for (int tick = 0; tick < 30; tick++)
 *         koma_recorder_step(recorder);
 *     koma_recorder_end(recorder);
 *     koma_recording recording = koma_recorder_text(recorder);
 *     fwrite(recording.text, 1, recording.size, file);
 *     koma_recorder_destroy(recorder);
 *
 * A runner holds a world too, and takes it to any tick of a replay:
 *
 *     koma_replay *replay = koma_replay_load("run.replay", &error);
 *     koma_map *map = replay ? koma_replay_open_map(replay, NULL, &error) : NULL;
 *     koma_runner *runner = map ? koma_runner_create(replay, map, NULL, &error) : NULL;
 *     for (uint32_t tick = 0; runner && !koma_runner_done(runner); tick++) {
 *         if (koma_runner_seek(runner, tick, &error) != KOMA_OK)
 *             break;
 *         puts(koma_world_scene(koma_runner_world(runner)));
 *     }
 *
 * A game that was continued on an edited map, or under newer rules, is a recording of several
 * parts. Each has a map of its own, and all but the first start from a saved state. Where this
 * header speaks of a replay's map, game or rules, they are those of its last part.
 *
 * A long recording has saved states among its events, so that a far tick can be reached without
 * running all that comes before it: see koma_runner_skip.
 *
 * A function that makes something returns NULL on failure, and one that destroys accepts NULL.
 * Every `error`, and every `def`, may be NULL.
 */
#ifndef KOMA_REPLAY_H
#define KOMA_REPLAY_H

#include "koma.h"
#include "koma_coverage.h"

KOMA_BEGIN_DECLARATIONS

/* ---- Replays ---- */

/* A replay file in memory. It holds no loaded map, so it can run on several. Threads may share one
 * that is not being read into. */
typedef struct koma_replay koma_replay;

enum {
    KOMA_REPLAY_MAX_BYTES = 384 << 20,
    KOMA_REPLAY_LINE_MAX_BYTES = 1
                                 << 20, /* but for those of an embedded map or state, and `keep` */
    KOMA_REPLAY_EVENTS_MAX = 1 << 24,
};

/* `text` is copied; `name` stands for the file, in errors and in finding the map that it names. */
koma_replay *koma_replay_load(const char *path, koma_error *error);
koma_replay *koma_replay_parse(const char *text, size_t size, const char *name, koma_error *error);
void koma_replay_destroy(koma_replay *replay);

/* An empty replay, to read into. NULL when memory runs out. */
koma_replay *koma_replay_create(const char *name);

/* Adds one or more lines, each with its newline; only the last of a file may lack one. A `size` of
 * 0 says that the file is over. Once the header has been read a runner can start, and follow as the
 * replay grows. After a mistake, read no more: the replay holds the lines before it, and runs. */
koma_status koma_replay_read(koma_replay *replay, const char *text, size_t size, koma_error *error);

/* The part of its file that a replay has been read up to. */
typedef enum koma_replay_stage {
    KOMA_REPLAY_EMPTY,
    KOMA_REPLAY_IN_HEADER,
    KOMA_REPLAY_IN_MAP, /* the header's embedded map or state */
    KOMA_REPLAY_IN_EVENTS,
    KOMA_REPLAY_ENDED, /* it has an `end` line */
} koma_replay_stage;

/* Its strings live until the replay is next read into, and are "" for none. */
typedef struct koma_replay_info {
    const char *name;
    const char *game;     /* the name of its rules in C */
    const char *map_name; /* of the map that it names or embeds */
    const char *map_path; /* where a file of that name would be, beside the replay */
    bool is_recording;    /* it embeds its map */
    bool has_steps;       /* lines such as `click` and `until`, whose time only a run can tell */
    uint64_t seed;
    uint32_t rules_version; /* that it runs under, and is recorded again under */
    bool has_unknown_rules; /* it then runs under today's, and its hashes are not checked */
    uint32_t first_tick;    /* 0, unless it starts from a saved state */
    uint32_t ticks;         /* the tick that it runs to; with steps, the least that can be */
    uint32_t part_count, event_count, line_count;
    uint32_t cut_line; /* a recording's unfinished last line, which was skipped; or 0 */
    /* The first saved state that cannot be skipped to, because it or the map or input above it has
     * been edited; or 0. */
    uint32_t stale_state_line;
    /* How many of the bytes read a recording can grow from: all but an `end` line, a mistake, or an
     * unfinished line, header or saved state. */
    size_t open_size;
    koma_replay_stage stage;
} koma_replay_info;

koma_replay_info koma_replay_describe(const koma_replay *replay);

/* Whether a replay may run under `rules`, which are NULL for none. A `game` line must name them. A
 * recording with no such line was made with no rules; any other replay with none suits all. Opening
 * its map and running it both check this, and refuse with KOMA_BAD_ARGUMENT. */
koma_status koma_replay_check_game(const koma_replay *replay, const koma_rules *rules,
                                   koma_error *error);

/* Loads the map that a replay embeds or names, with the `rules` of `def`. If `def` has a `path` or
 * a `text`, that is the map of a replay that embeds none. The caller destroys the map. */
koma_map *koma_replay_open_map(const koma_replay *replay, const koma_map_def *def,
                               koma_error *error);

/* Whether it is a recording of this very map, whatever its line endings. */
bool koma_replay_embeds(const koma_replay *replay, const koma_map *map);

/* Runs a replay's steps on `map`, up to `last_tick` at most, and puts in their place the input
 * events that they come to. It then has no steps and a known length, and runs on that map as it
 * would have, to the same failure if there is one, which can then be skipped as an expectation. It
 * does nothing to a replay with no steps, or when it fails, as it does for a mistake in a step.
 * Have no runner of it, and read no more. */
koma_status koma_replay_resolve(koma_replay *replay, const koma_map *map, uint32_t last_tick,
                                koma_error *error);

/* Drops all that comes after a tick, and that tick's own events but for its views: a press belongs
 * to the future, and a view to the frame that was on show. It does nothing at or past the end, and
 * goes back no further than the first tick. The replay must have no steps. Read no more into it
 * afterwards. */
void koma_replay_cut(koma_replay *replay, uint32_t tick);

/* ---- Running a replay ---- */

/* Between calls, its world has run some number of ticks and has had every event of that number: it
 * is what `expect` sees. */
typedef struct koma_runner koma_runner;

/* Zero means default. */
typedef struct koma_runner_def {
    bool skips_hashes; /* as it should on an edited map */
    bool skips_expectations;
    koma_runner *baseline;   /* for koma_runner_difference; it must outlive this runner */
    koma_coverage *coverage; /* counts all that it runs, in every part; the same holds */
} koma_runner_def;

/* The world is at the first tick, and has that tick's events at the first seek. `replay` and `map`
 * must outlive the runner. It opens the maps of other parts itself. */
koma_runner *koma_runner_create(const koma_replay *replay, const koma_map *map,
                                const koma_runner_def *def, koma_error *error);
void koma_runner_destroy(koma_runner *runner);

/* For reading, drawing and snapshots. A seek or a restore that passes into another part replaces
 * both the world and its map, so ask again after each. The selected player stays as it is. */
koma_world *koma_runner_world(const koma_runner *runner);

/* Runs to `tick`, or to the replay's end if that is sooner. An earlier tick is run to from the
 * start of its part. It stops short where the world stops, or at a failed hash, saved state or
 * expectation; after those, another call goes on with the next event. A step that fails gives
 * KOMA_EXPECTATION_FAILED too, even if expectations are skipped, and the replay ends there. */
koma_status koma_runner_seek(koma_runner *runner, uint32_t tick, koma_error *error);

/* Shortens a seek to `tick` that is to follow: goes to the last saved state or start of a part by
 * then, unless the world is between the two already. It runs nothing, and so checks nothing that it
 * passes. It uses no state that is stale, and none if hashes are skipped. One that does not load,
 * or has the wrong hash, gives KOMA_DIVERGED; a seek can still run past it. */
koma_status koma_runner_skip(koma_runner *runner, uint32_t tick, koma_error *error);

/* Whether it is at the replay's end, as far as that has been read, and has had all its events. */
bool koma_runner_done(const koma_runner *runner);

/* Jumps, in either direction, to a snapshot that was taken after a seek in this replay. Among steps
 * it has to run there, so resolve them first if you jump often. */
koma_status koma_runner_restore(koma_runner *runner, const koma_snapshot *snapshot);

/* How its world differs from its baseline's, as in "player.x was 108, and is now 106"; NULL if they
 * agree. It compares what a trace shows, by name, so their maps may differ. It needs a baseline,
 * and the text lives until the next call. */
const char *koma_runner_difference(koma_runner *runner);

/* Writes a world as one line of JSON with its newline, as `koma replay --trace` does. Like getline
 * it reuses and grows `*line`, which starts as NULL and which the caller frees. Returns the line's
 * length, or 0 when memory runs out. */
size_t koma_world_trace(koma_world *world, char **line, size_t *capacity);

/* ---- Recording ---- */

typedef struct koma_recorder koma_recorder;

/* Zero means default. */
typedef struct koma_recorder_def {
    /* A new game. */
    uint64_t seed;
    const char *start; /* facts, one to a line, as in "var keys 1\nscene vault" */

    /* Or else a copy of a running world of this map, under today's rules. The text is a recording
     * that starts from its state, and can be appended as a new part to the recording that led
     * there. */
    const koma_world *world;

    /* Or else an old game, which is run and recorded again before the recorder is returned. Its
     * expectations and comments are copied, and its steps become input. Its hashes are checked if
     * it embeds this map. */
    const koma_replay *from;
    bool skips_hashes;
    bool skips_earlier_parts;
    /* Where its hashes are checked, it is run only from each part's last saved state, and all
     * before that is copied. Otherwise it gets new saved states. */
    bool trusts_states;
    /* Is called every few ticks of that run. Returning false gives up, with KOMA_OVER_LIMIT. */
    bool (*progress)(void *context, uint32_t tick, uint32_t last_tick);
    void *context;
} koma_recorder_def;

/* `map` must outlive the recorder, and must not have dropped its source. If the world of `from`
 * stops in its last part, the recorder holds that stopped world. */
koma_recorder *koma_recorder_create(const koma_map *map, const koma_recorder_def *def,
                                    koma_error *error);
void koma_recorder_destroy(koma_recorder *recorder);

/* For reading and drawing. A change that is made to it directly is not recorded, so the recording
 * would diverge: make such changes in a rule (see koma_rules.h). */
koma_world *koma_recorder_world(const koma_recorder *recorder);

/* koma_world_input and koma_world_step, recorded. An event that is refused is left out. */
koma_status koma_recorder_input(koma_recorder *recorder, koma_input input);
koma_status koma_recorder_step(koma_recorder *recorder);

/* koma_recorder_step, for a game that shares its kept variables with others. If the step may have
 * changed one, `approves` is asked before anything is recorded, and may read the world. If it
 * returns false the step is taken back: give the other game's values to koma_recorder_keep, and
 * try again. Rules in C may then be run again for up to a second of ticks. A step that stops the
 * world is recorded unasked, since its values are never shared. */
koma_status koma_recorder_try_step(koma_recorder *recorder, bool (*approves)(void *context),
                                   void *context);

/* koma_world_join and koma_world_quit, likewise. Input is that of the world's selected player. */
koma_status koma_recorder_join(koma_recorder *recorder, uint32_t player, const char *name);
koma_status koma_recorder_quit(koma_recorder *recorder, uint32_t player);

/* Sets a kept variable by one line of koma_world_kept, with no newline, and records that. A line
 * that does not suit the map is refused and left out. `error` may be NULL. */
koma_status koma_recorder_keep(koma_recorder *recorder, const char *line, size_t size,
                               koma_error *error);

/* Writes the last hash and the `end` line. After that, a call that would change the world
 * gives KOMA_BAD_ARGUMENT, and a second end does nothing. */
void koma_recorder_end(koma_recorder *recorder);

/* A recorder writes a saved state whenever the ticks since the last would take about 12 ms to run,
 * but in no more than 8 bytes a tick. This also limits them to a share of the text from here on:
 * 0 for none, and 100, as at first, for no further limit. */
void koma_recorder_limit_states(koma_recorder *recorder, uint32_t percent);

/* The text gathers in memory, in whole lines, and the caller stores it. What has been stored at any
 * moment is a replay, with or without its end. */
typedef struct koma_recording {
    const char *text; /* not terminated; lives until the recorder next changes */
    size_t size;
    bool failed; /* memory ran out, and the text stops there */
} koma_recording;

/* What has been written since the last clear. To store a game as it goes, take it and clear it. */
koma_recording koma_recorder_text(const koma_recorder *recorder);
void koma_recorder_clear(koma_recorder *recorder);

/* A recording of no ticks that starts from the world as it is. Followed by the text that is written
 * from here on, it runs as the whole does, without the ticks so far. The caller frees it. NULL if
 * the world has stopped or memory runs out. */
char *koma_recorder_shortcut(const koma_recorder *recorder, size_t *size);

KOMA_END_DECLARATIONS

#endif
