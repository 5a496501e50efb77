/* Reads a replay and runs what is accepted. Recording it again must give a file that is accepted
 * too, and that verifies. */
#include "core/map/map.h"
#include "core/replay/checkpoint.h"
#include "core/replay/runner.h"

enum {
    TICKS_MAX = 200
};

/* For replays with no map of their own: files are never opened. */
static const char MAP[] = "koma-map 1\ntile .\ntile # solid\nvar keys\n"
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

static void verify_recording(const struct buffer *text, const koma_map *map)
{
    struct replay replay;
    struct runner runner;
    if (!replay_parse(&replay, text->bytes.at, text->bytes.count, "again", NULL) ||
        !replay_embeds(&replay, map) || !runner_init(&runner, &replay, map))
        abort();
    runner.checks_expectations = false;
    if (!runner_run_to(&runner, replay.ticks) && runner.error.status == KOMA_DIVERGED)
        abort();
    runner_free(&runner);
    replay_free(&replay);
}

/* A checkpoint that has been carried over must fit its map exactly. */
static void start_from_checkpoint(const struct replay *replay, const koma_map *map)
{
    struct replay fresh;
    struct runner runner = {0};
    uint32_t dropped = 0;
    if (replay_init(&fresh, "fresh", NULL) &&
        checkpoint_carry_over(replay, map, &fresh, &dropped) && !runner_init(&runner, &fresh, map))
        abort();
    runner_free(&runner);
    replay_free(&fresh);
}

static void exercise(struct replay *replay, const koma_map *map)
{
    struct buffer text = {0};
    struct runner runner;
    replay->ticks = replay->ticks < TICKS_MAX ? replay->ticks : TICKS_MAX;
    if (runner_init(&runner, replay, map)) {
        runner_run_to(&runner, replay->ticks);
        char *line = NULL;
        koma_world_trace(runner.world, &line, &(size_t){0});
        free(line);
    }
    runner_free(&runner);

    buffer_clear(&text);
    if (replay_record(replay, map, &text, NULL))
        verify_recording(&text, map);
    buffer_free(&text);
    start_from_checkpoint(replay, map);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct replay replay;
    koma_error error;
    if (replay_parse(&replay, (const char *)data, size, "fuzz", &error)) {
        koma_map *map = replay.is_recording ? replay_open_map(&replay, NULL, &error)
                                            : koma_map_parse(MAP, sizeof MAP - 1, "yard", &error);
        if (map)
            exercise(&replay, map);
        else if (!replay.is_recording)
            abort();
        koma_map_destroy(map);
    }
    replay_free(&replay);
    return 0;
}
