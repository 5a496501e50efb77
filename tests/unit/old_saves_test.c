/* Saved games that koma 0.1.0 wrote, which have no state and play by rules 1. */
#include "core/base/array.h"
#include "tests/support/worlds.h"
#include "tests/unit/games.h"
#include "tui/save/map_key.h"

static const char *const SAVES[] = {"mid-dialogue", "mid-fight", "from-checkpoint"};

/* Puts it in the state folder, under the name that 0.1.0 gave to games of the map at `path`. */
static const char *given_save(const char *name, const char *path)
{
    struct map_key key;
    map_key_init(&key, "village", path);
    shell("mkdir -p state/koma");
    return scratch_write(text_format("state/koma/%s.20260101-120000-000000-1.replay", key.text),
                         text_of_file(text_format("tests/frozen/saves-0.1.0/%s.replay", name)));
}

static const char *village(void)
{
    return text_of_file("tests/village/rules-1/village");
}

TEST_EACH(it_goes_on_from_its_very_end_under_todays_rules, 2 * LENGTH(SAVES))
{
    const char *map = scratch_write("village.map", village());
    const char *save = given_save(SAVES[_i / 2], map);
    const char *before = shell("koma replay %s --trace | tail -1", save).out;
    if (_i % 2)
        scratch_write("village.map", text_replace(village(), "\nvar ", "\n// A comment.\nvar "));

    struct game *game = resume(map);
    assert_notice(game, "the game goes on where it was.");
    char *after = NULL;
    koma_world_trace(game_world(game), &after, &(size_t){0});
    ck_assert_str_eq(after, before);
    free(after);

    hold(game, KOMA_ACTION, 600);
    const uint64_t hash = koma_world_hash(game_world(game));
    close_game(game);
    ck_assert_uint_eq(verified(only_save()).hash, hash);
    ASSERT_HAS(text_of_file(only_save()), text_format("\nrules %d\n", KOMA_RULES_VERSION));
}

TEST(its_input_can_be_taken_over_part_way_and_the_game_then_has_todays_rules)
{
    const char *from = given_save("mid-fight", NULL);
    shell("mv %s a.replay", from);
    const struct game_def def = {
        .from = scratch_path("a.replay"), .has_until = true, .until_tick = 300};
    const uint64_t hash = play(def, KOMA_ACTION, 100);
    ck_assert(verified(only_save()).hash == hash && verified(only_save()).ticks == 400);
    ASSERT_HAS(text_of_file(only_save()), "\nresume 300\n");
}

static const struct {
    const char *release; /* what happens once the old game has been saved */
    bool found;
} RELEASES[] = {
    {"true", true},
    {"ln -sfn releases/2 current", true},
    {"ln -sfn releases/2 current && rm -r releases/1", true},
    {"ln -sfn releases/2 current && cp yard.map current/village.map", true},
    {"ln -sfn releases/2 current && rm -r releases/1 && cp yard.map current/village.map", false},
    {"rm current && cp -r releases/2 current", false},
};

TEST_EACH(it_is_found_through_a_link_that_has_been_repointed, LENGTH(RELEASES))
{
    yard();
    scratch_write("village.map", village());
    shell("mkdir -p releases/1 releases/2 releases/3 && ln -s releases/1 current && "
          "for n in 1 2 3; do cp village.map releases/$n; done");
    given_save("mid-dialogue", scratch_path("releases/1/village.map"));
    const uint32_t ticks = verified(only_save()).ticks;
    ck_assert_int_eq(shell("%s", RELEASES[_i].release).status, 0);

    const struct game_def def = {.map = scratch_path("current/village.map")};
    ck_assert_int_eq(last_tick(def) > 0, RELEASES[_i].found);
    if (_i > 2)
        return;
    play((struct game_def){.map = def.map, .resume = true}, KOMA_UP, 5);
    shell("ln -sfn releases/3 current");
    ck_assert_uint_eq(last_tick(def), ticks + 5);
}
