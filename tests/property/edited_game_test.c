/* Edits that do not bear on play change nothing, wherever in a game they come. */
#include "core/base/random.h"
#include "core/replay/replay_api.h"
#include "tests/unit/games.h"
#include "tui/save/map_watch.h"

enum {
    EDITS = 250, /* in each playthrough */
};

static const struct {
    const char *replay, *map;
} PLAYTHROUGHS[] = {
    {"tests/village/keys.replay", "maps/village.map"},
    {"tests/village/clicks.replay", "maps/village.map"},
    {"tests/frozen/values.replay", "tests/frozen/values.map"},
};

/* The start of the first line from a random place on that begins with `start`, going round. */
static const char *random_line(const char *map, const char *start, uint32_t *random)
{
    const char *needle = text_format("\n%s", start);
    const char *line = strstr(map + random_next(random) % strlen(map), needle);
    return (line ? line : strstr(map, needle)) + 1;
}

static const char *with_insertion(const char *map, const char *at, const char *text)
{
    return text_format("%.*s%s%s", (int)(at - map), map, text, at);
}

static const char *edit_at_random(const char *map, uint32_t number, uint32_t *random)
{
    const char *first_kind = strstr(map, "\nkind ") + 1;
    switch (random_between(random, 0, 4)) {
    case 0:
        return with_insertion(map, random_line(map, "  ", random), text_format("// %u\n", number));
    case 1:
        return with_insertion(map, random_line(map, "sprite ", random),
                              text_format("sprite art%u\n|<%u>\n", number, number));
    case 2:
        return with_insertion(map, first_kind,
                              text_format("kind unused%u\non touch\nwait 1\nend\n", number));
    case 3:
        return with_insertion(map, first_kind,
                              text_format("script spare%u\nwait 1\nend\n", number));
    default:
        return text_format("%sscene annex%u\n|..\n", map, number);
    }
}

static void assert_alike(struct game *edited, struct game *plain)
{
    static char *lines[2];
    static size_t capacities[2];
    koma_world_trace(game_world(edited), &lines[0], &capacities[0]);
    koma_world_trace(game_world(plain), &lines[1], &capacities[1]);
    ck_assert_str_eq(lines[0], lines[1]);
}

/* An edit is taken up once the file has been seen to change and then to rest. */
static void take_edit(struct game *game, const char *map, int64_t *now_ms)
{
    scratch_write("village.map", map);
    game_reload(game, *now_ms += MAP_WATCH_REST_MS);
    ck_assert_msg(game_reload(game, *now_ms += MAP_WATCH_REST_MS), "%s", trouble_of(game));
    ck_assert_str_eq(game_next_notice(game),
                     "The map is reloaded, and the game goes on where it was.");
}

TEST_EACH(an_edited_game_goes_on_as_the_unedited_one_does, LENGTH(PLAYTHROUGHS))
{
    koma_replay *replay = koma_replay_load(PLAYTHROUGHS[_i].replay, NULL);
    const struct replay *input = replay_last_part(replay);
    const char *map = text_of_file(PLAYTHROUGHS[_i].map);
    struct game *plain = open_game((struct game_def){.map = PLAYTHROUGHS[_i].map, .no_save = true});
    const koma_map *unedited = koma_world_describe(game_world(plain)).map;
    ck_assert_int_eq(koma_replay_resolve(replay, unedited, UINT32_MAX, NULL), KOMA_OK);
    struct game *edited =
        open_game((struct game_def){.map = scratch_write("village.map", map), .reloads = true});
    uint32_t random = random_stream(13, (uint32_t)_i);
    uint32_t edits = 0;
    int64_t now_ms = 0;
    const struct replay_event *event = input->events.at;
    const struct replay_event *end = event + input->events.count;
    for (uint32_t tick = 0; tick < input->ticks; tick++) {
        for (; event < end && event->tick == tick; event++)
            for (int i = 0; i < 2 && event->kind == REPLAY_INPUT; i++)
                game_input(i ? edited : plain, event->input);
        if (random_next(&random) % (input->ticks - tick) < EDITS - edits) {
            assert_alike(edited, plain);
            map = edit_at_random(map, edits++, &random);
            take_edit(edited, map, &now_ms);
        }
        game_step(plain);
        game_step(edited);
    }
    assert_alike(edited, plain);
    ck_assert_uint_eq(edits, EDITS);
    close_game(plain);
    close_game(edited);
    ck_assert_uint_eq(verified(only_save()).ticks, input->ticks);
    koma_replay_destroy(replay);
}
