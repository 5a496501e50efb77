#include "tui/save/rerun.h"

#include "tui/files/program.h"

bool rerun_replay(struct rerun *rerun, const koma_replay *replay, const koma_map *offered,
                  bool skips_hashes, struct watcher watcher, koma_error *error)
{
    struct rerun made = {0};
    const koma_rules *rules = program()->rules;
    if (!koma_replay_embeds(replay, offered) ||
        koma_replay_check_game(replay, rules, NULL) != KOMA_OK) {
        /* A game may have gained its rules in C since. */
        const koma_map_def def = {.rules = *koma_replay_describe(replay).game ? rules : NULL};
        made.own_map = koma_replay_open_map(replay, &def, error);
        if (!made.own_map)
            return false;
    }
    const koma_recorder_def def = {.from = replay,
                                   .skips_hashes = skips_hashes,
                                   .skips_earlier_parts = true,
                                   .trusts_states = true,
                                   .progress = watcher.tell,
                                   .context = watcher.context};
    made.recorder = koma_recorder_create(made.own_map ? made.own_map : offered, &def, error);
    if (!made.recorder) {
        rerun_free(&made);
        return false;
    }
    koma_recorder_clear(made.recorder);
    rerun_free(rerun);
    *rerun = made;
    return true;
}

void rerun_free(struct rerun *rerun)
{
    koma_recorder_destroy(rerun->recorder);
    koma_map_destroy(rerun->own_map);
    *rerun = (struct rerun){0};
}
