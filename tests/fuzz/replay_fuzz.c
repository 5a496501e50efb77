/* Reads a replay and runs what is accepted. Recording it again must give a file that is accepted
 * too, and that verifies. */
#include <stdlib.h>
#include <string.h>

#include "core/koma_replay.h"
#include "tests/support/faller.h"

enum {
    TICKS_MAX = 200
};

/* For replays with no map of their own: files are never opened. */
static const char MAP[] = "koma-map 1\ntile .\ntile # solid\nvar keys\nvar any none\n"
                          "sprite face\n|o\n"
                          "kind coin symbol=o circle=6\nvar self.life 3\n"
                          "on touch\nremove self\nend\n"
                          "scene yard\n|#####\n|#.oo#\n|#...#\n|#####\nplayer at=1,1\n"
                          "actor door at=1,2 circle=4\n"
                          "on touch\ngo vault\nend\n"
                          "actor sage at=3,2 solid\n"
                          "on action\nchoose \"Key?\"\noption \"Yes\"\nset keys = 1\nend\nend\n"
                          "scene vault\n|...\nplayer move=grid\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void verify_recording(koma_recording recording, const koma_map *map, uint64_t hash)
{
    koma_replay *replay = koma_replay_parse(recording.text, recording.size, "again", NULL);
    require(replay && koma_replay_embeds(replay, map));
    koma_runner *runner =
        koma_runner_create(replay, map, &(koma_runner_def){.skips_expectations = true}, NULL);
    require(runner && koma_runner_seek(runner, UINT32_MAX, NULL) != KOMA_DIVERGED &&
            koma_world_hash(koma_runner_world(runner)) == hash);
    koma_runner_destroy(runner);
    koma_replay_destroy(replay);
}

static void record_again(const koma_replay *replay, const koma_map *map)
{
    const koma_recorder_def def = {.from = replay, .skips_hashes = true};
    koma_recorder *recorder = koma_recorder_create(map, &def, NULL);
    if (!recorder)
        return;
    koma_recorder_step(recorder);
    koma_recorder_end(recorder);
    verify_recording(koma_recorder_text(recorder), map,
                     koma_world_hash(koma_recorder_world(recorder)));
    koma_recorder_destroy(recorder);
}

/* A runner that has gone back and come forward again must agree with one that went straight. */
static void seek_and_compare(const koma_replay *replay, const koma_map *map, uint32_t last)
{
    koma_runner *straight = koma_runner_create(replay, map, NULL, NULL);
    if (!straight)
        return;
    koma_runner *runner =
        koma_runner_create(replay, map, &(koma_runner_def){.baseline = straight}, NULL);
    require(runner);
    const koma_status status = koma_runner_seek(straight, last, NULL);
    koma_runner_seek(runner, last, NULL);
    if (koma_world_tick(koma_runner_world(runner)) > koma_replay_describe(replay).first_tick) {
        koma_runner_seek(runner, 0, NULL);
        require(koma_runner_seek(runner, last, NULL) == status);
    }
    require(status != KOMA_OK || !koma_runner_difference(runner));

    char *line = NULL;
    koma_world_trace(koma_runner_world(runner), &line, &(size_t){0});
    free(line);
    koma_runner_destroy(runner);
    koma_runner_destroy(straight);
}

/* Where a run ends up, past any failed hashes and expectations. */
static uint64_t hash_at(const koma_replay *replay, const koma_map *map, uint32_t tick)
{
    const koma_runner_def def = {.skips_hashes = true, .skips_expectations = true};
    koma_runner *runner = koma_runner_create(replay, map, &def, NULL);
    if (!runner)
        return 0;
    koma_runner_seek(runner, tick, NULL);
    const uint64_t hash = koma_world_hash(koma_runner_world(runner));
    koma_runner_destroy(runner);
    return hash;
}

/* Steps, and the input that they come to, must lead to the same world. False if they stay steps. */
static bool resolve_and_compare(koma_replay *replay, const koma_map *map, uint32_t last)
{
    const koma_replay_info info = koma_replay_describe(replay);
    if (!info.has_steps)
        return true;
    if (info.part_count > 1)
        return false; /* the last part may start long after `last` */
    const uint64_t hash = hash_at(replay, map, last);
    if (koma_replay_resolve(replay, map, last, NULL) != KOMA_OK)
        return false;
    require(hash_at(replay, map, last) == hash);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    koma_replay *replay = koma_replay_parse((const char *)data, size, "fuzz", NULL);
    if (!replay)
        return 0;
    const uint32_t last = koma_replay_describe(replay).first_tick + TICKS_MAX;
    if (!koma_replay_describe(replay).has_steps)
        koma_replay_cut(replay, last);
    const koma_replay_info info = koma_replay_describe(replay);
    const bool is_faller = strcmp(info.game, FALLER_RULES.name) == 0;
    const koma_map_def def = {
        .path = "yard", .text = MAP, .rules = is_faller ? &FALLER_RULES : NULL};
    koma_map *map = koma_replay_open_map(replay, &def, NULL);
    if (*info.game && !is_faller)
        require(!map);
    else
        require(map || info.is_recording);
    if (map) {
        seek_and_compare(replay, map, last);
        if (resolve_and_compare(replay, map, last))
            record_again(replay, map);
    }
    koma_map_destroy(map);
    koma_replay_destroy(replay);
    return 0;
}
