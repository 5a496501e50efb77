#include "tui/save/recorded_world.h"

#include <stdlib.h>

#include "tui/save/start.h"

koma_recorder *recorded_world_new(const koma_map *map, const struct game_def *def,
                                  koma_error *error)
{
    char *facts = start_facts(def->sets, def->set_count, def->scene, error);
    const koma_recorder_def plan = {.seed = def->seed, .start = facts};
    koma_recorder *recorder = facts ? koma_recorder_create(map, &plan, error) : NULL;
    free(facts);
    return recorder;
}

/* No release will ever arrive for the keys that were down when the recording ended. */
static void release_buttons(koma_recorder *recorder)
{
    const uint32_t down = koma_world_controls(koma_recorder_world(recorder)).down;
    for (koma_button button = KOMA_LEFT; koma_button_name(button); button++)
        if (down & KOMA_BUTTON_BIT(button))
            koma_recorder_input(recorder,
                                (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
}

koma_recorder *recorded_world_from_replay(const koma_map *map, const koma_recorder_def *def,
                                          koma_error *error)
{
    koma_recorder *recorder = koma_recorder_create(map, def, error);
    if (recorder)
        release_buttons(recorder);
    return recorder;
}

koma_recorder *recorded_world_from_checkpoint(const koma_map *map, const koma_replay *replay,
                                              uint32_t *dropped, koma_error *error)
{
    koma_replay *start = koma_replay_carry_over(replay, map, dropped, error);
    koma_recorder *recorder =
        start ? koma_recorder_create(map, &(koma_recorder_def){.from = start}, error) : NULL;
    koma_replay_destroy(start);
    return recorder;
}
