/* Games of koma 0.1.0's village go on in today's. They are cut from that version's playthroughs. */
#include "core/base/array.h"
#include "tests/unit/games.h"
#include "tui/save/map_key.h"

enum {
    CUT_EVERY_TICKS = 997,
    OLD_GAME_TICKS = 28600,
};

static const char OLD_MAP[] = "tests/village/rules-1/village";
static const char MAP[] = "maps/village.map";
static const char *const OLD_GAMES[] = {"keys", "clicks"};

/* What a player has won. The counts show that nothing that was taken is back. */
static const char *const PROGRESS[] = {"briefed",
                                       "buns",
                                       "key",
                                       "cord",
                                       "tip",
                                       "buttons",
                                       "hoops",
                                       "passenger",
                                       "tea",
                                       "hearts",
                                       "wave",
                                       "crashes",
                                       "count(button)",
                                       "count(hoop)",
                                       "lock.alive",
                                       "rings",
                                       "tile(11,3) == \"G\"",
                                       "tile(10,3) == \"G\"",
                                       "cuckoo.life",
                                       "line.hidden",
                                       "lake.flurry.alive"};

static int64_t value_of(const koma_world *world, const char *expression)
{
    int64_t value = 0;
    koma_error error;
    ck_assert_msg(koma_world_evaluate(world, expression, &value, &error) == KOMA_OK, "%s: %s",
                  expression, error.message);
    return value;
}

/* Continues the game on a map, as if 0.1.0 had been quit at that tick of a playthrough. */
static struct game *continued(const char *playthrough, uint32_t tick, const char *map)
{
    struct map_key key;
    const char *path = scratch_write("village.map", text_of_file(map));
    map_key_init(&key, "village", path);
    scratch_write("old.map", text_of_file(OLD_MAP));
    scratch_write("old.replay",
                  text_of_file(text_format("tests/village/rules-1/%s.replay", playthrough)));
    shell("rm -rf state; mkdir -p state/koma; {"
          "  printf 'koma-replay 1\\nrules 1\\nembed \"village\"\\n'; sed 's/^/|/' old.map;"
          "  awk '/^[0-9]/ && $1 < %u' old.replay; echo %u end;"
          "} >'state/koma/%s.20260101-120000-000000-1.replay'",
          tick, tick, key.text);
    return resume(path);
}

TEST_EACH(nothing_is_lost_and_nothing_comes_back_all_through_a_game, LENGTH(OLD_GAMES))
{
    for (uint32_t tick = CUT_EVERY_TICKS; tick < OLD_GAME_TICKS; tick += CUT_EVERY_TICKS) {
        struct game *old = continued(OLD_GAMES[_i], tick, OLD_MAP);
        struct game *game = continued(OLD_GAMES[_i], tick, MAP);
        const koma_world *before = game_world(old);
        const koma_world *after = game_world(game);
        ck_assert_str_eq(koma_world_scene(after), koma_world_scene(before));
        ck_assert_uint_eq(koma_world_tick(after), tick);
        for (size_t i = 0; i < LENGTH(PROGRESS); i++)
            ck_assert_msg(value_of(after, PROGRESS[i]) == value_of(before, PROGRESS[i]),
                          "%s differs at tick %u", PROGRESS[i], tick);
        close_game(old);
        close_game(game);
    }
}

/* Steps take each out of its scene. From there it follows one of today's playthroughs. */
static const struct {
    const char *scene;
    uint32_t tick;
    const char *steps, *playthrough, *from_line;
} MIDDLES[] = {
    {"village", 1000, "dismiss", "clicks", "// Two buns"},
    {"bakery", 2000, "dismiss\nclick mat", "clicks", "// The goose"},
    {"workshop", 3100, "choose \"Yes\"\ndismiss\nclick mat", "clicks", "// The goose"},
    {"cellar", 6800, "click bell\nchoose \"Ring\"\ndismiss", "clicks", "// A click on a crate"},
    {"vault", 8200, "click bell\nchoose \"Ring\"\ndismiss", "clicks", "// The lower crate"},
    {"dairy", 10000, "click mole\ndismiss", "clicks", "// Five buttons"},
    {"lake", 12900, "click button\nclick flurry\nchoose \"Stay\"\ndismiss\nclick 17,23", "keys",
     "// Through six hoops"},
    {"sky", 17900,
     "+pointer 630 240\nuntil hoops == 4\npointer 630 160\nuntil hoops == 5\n"
     "pointer 560 20\nuntil hoops == 6\npointer 630 60\nuntil scene is swarm\n-pointer",
     "keys", "// The peashooter"},
    {"swarm", 23500,
     "dismiss\nclick 3,4\n+300 click 3,7\n+300 click 3,4\ndismiss until scene is summit", "keys",
     "// The Great Top"},
    {"summit", 26200, "dismiss until scene is wednesday", "keys", "// Wednesday"},
    {"wednesday", 27500, "dismiss", "keys", "// Wednesday"},
};

TEST_EACH(a_game_from_the_middle_of_each_scene_can_be_finished, LENGTH(MIDDLES))
{
    struct game *game = continued("keys", MIDDLES[_i].tick, MAP);
    ck_assert_str_eq(koma_world_scene(game_world(game)), MIDDLES[_i].scene);
    close_game(game);

    const char *playthrough =
        text_of_file(text_format("tests/village/%s.replay", MIDDLES[_i].playthrough));
    const char *rest = strstr(playthrough, MIDDLES[_i].from_line);
    ck_assert_ptr_nonnull(rest);
    const char *so_far = shell("sed '$d' '%s'", only_save()).out;
    const char *record = scratch_write(
        "game.replay", text_format("%s%s\n%sexpect won\n", so_far, MIDDLES[_i].steps, rest));
    verified(record);
}
