/* Fractions, text, actors, places and lists, in saved states and in a replay's `start` lines. */
#include "core/base/array.h"
#include "core/koma_replay.h"
#include "core/save/kept.h"
#include "core/world/world.h"
#include "tests/support/edits.h"

#define HEAD                                                                                    \
    TILES "var any none\nvar whole\nvar pace 0.5\nvar name \"Pip\"\nvar bag [3, [1], \"ab\"]\n" \
          "kind bat symbol=b floor=.\nvar self.loot [\"wing\"]\n"                               \
          "scene yard\n|..#.b\n|.#...\nplayer at=0,0\nactor mara at=3,1\n"

static koma_world *after(const char *lines)
{
    char map[sizeof text];
    snprintf(map, sizeof map, HEAD "on start\n%s\nend\nscene cellar\n|..\nmarker stairs at=1,0\n",
             lines);
    koma_world *world = begin(map);
    run(world, 3);
    ck_assert_str_eq(koma_world_error(world)->message, "");
    return world;
}

/* Gives the state's size. */
static size_t assert_comes_back(const koma_world *world, const char *part)
{
    koma_world *loaded = continued_on(koma_world_describe(world).map, world, NULL, NULL);
    ck_assert_ptr_nonnull(loaded);
    char *saved = state_text(world);
    char *again = state_text(loaded);
    const size_t size = strlen(saved);
    ck_assert_msg(strstr(saved, part), "no '%s' in %.2000s", part, saved);
    ck_assert_uint_eq(koma_world_hash(loaded), koma_world_hash(world));
    ck_assert(strcmp(again, saved) == 0);
    for (const char *line = saved; *line; line = strchr(line, '\n') + 1)
        if (strchr(line, '\n') - line > KOMA_REPLAY_LINE_MAX_BYTES / 2)
            ck_abort_msg("too long: %.80s", line);
    free(saved);
    free(again);
    koma_world_destroy(loaded);
    return size;
}

static const char *const SPELLINGS[][2] = {
    {"set any = [2, 2.0, -0.25, 2147483647]", "var any [2, 2.0, -0.25, 2147483647]\n"},
    {"set any = [name[0], slice(name, 0, 1), \"é\", \"é\"[0], \"\"]",
     "[\"P\", text\"P\", \"é\", symbol\"é\", \"\"]"},
    {"set name = \"a \\\"b\\\" \\\\ // $list0 ], \"", "\"a \\\"b\\\" \\\\ /\\/ $list0 ], \"\n"},
    {"set any = [none, mara, player, actors(bat)[0]]",
     "[none, yard.mara, player, yard.bat@144,16]"},
    {"spawn bat\nset any = [spawned, mara]\nremove spawned\nremove mara", "[bat#0:1, yard.mara]"},
    {"set mara.x += 0.0002\nset any = [stairs, (-300, 0.5), mara.at]",
     "[cellar(1,0), (-300,0.5), yard(3.000005,1)]"},
    {"set mara.loot = [1, \"a b\"]", "mara self.loot=[1, \"a b\"]"},
    {"set mara.loot = bag", "var bag $list0\n"},
    {"set any = bag[1]", "var bag [3, $list0, \"ab\"]\n"},
    {"push bag, bag", "shared $list0 [3, [1], \"ab\", $list0]\n"},
    {"set name = repeat(name, 20)\nset any = name + \"\"", "var any $text0\nvar name $text0\n"},
};

TEST_EACH(a_value_comes_back_as_it_was, LENGTH(SPELLINGS))
{
    assert_comes_back(after(SPELLINGS[_i][0]), SPELLINGS[_i][1]);
}

static const struct {
    const char *lines;
    size_t most_bytes;
} LARGE[] = {
    {"set any = repeat([repeat(\"こま\", 32768)], 1000000)", 10000000},
    {"set any = repeat([name, (0.5, 1)], 1000000)", 25000000},
    {"set any = repeat([repeat([7], 256)], 256)", 250000},
    {"for i in 1..200000\nset any = [any]\nend", 1500000},
    {"for i in 1..200\nset any = [any, any]\nend", 10000},
};

TEST_EACH(a_state_grows_only_as_its_values_do, LENGTH(LARGE))
{
    ck_assert_uint_lt(assert_comes_back(after(LARGE[_i].lines), "var any"), LARGE[_i].most_bytes);
}

TEST(an_edit_shows_in_values_that_are_as_the_map_started_them)
{
    koma_world *world = after("push bag, 1\npop(bag)\nset name = \"Pi\" + \"p\"");
    change("\"Pip\"", "\"Bo\"");
    change("wing", "fang");
    assert_true(edit(world, "[3, [1]", "[4, [1]"),
                "bag[0] == 4 and name == \"Bo\" and actors(bat)[0].loot == [\"fang\"]");
}

TEST(a_variable_of_a_new_type_is_converted_or_carried_along)
{
    koma_world *world = after("set whole = 7\nset pace = 3\nset any = 1.5");
    change("var whole", "var whole 0.0");
    change("var pace 0.5", "var pace");
    world = edit(world, "var any none", "var any 9");
    assert_true(world, "whole / 2 == 3.5 and pace / 2 == 1 and any == 9");
    ck_assert_uint_eq(report.carried_facts, 1);
    assert_true(edit(world, "var any 9", "var any none"), "any == 1.5");
}

TEST(facts_that_are_carried_along_keep_their_lists)
{
    koma_world *world = after("set any = [bag, repeat(name, 20)]\nset mara.loot = any\nend\n"
                              "on press action\npush bag, 9\nset bag = repeat(bag, 200)");
    change("mara", "maria");
    world = edit(world, "any", "some");
    ck_assert_uint_eq(report.carried_facts, 2);
    tap(world, KOMA_ACTION);
    run(world, 2);
    change("maria", "mara");
    world = edit(with_a_comment(world), "some", "any");
    assert_true(world, "any[0] == [3, [1], \"ab\", 9] and len(any[1]) == 60 and mara.loot == any");
    assert_comes_back(world, "self.loot=$list0");
}

TEST(what_the_map_has_lost_is_none_within_a_list)
{
    koma_world *world = after("set any = [mara, stairs, 1]");
    change("cellar", "attic");
    assert_true(edit(world, "mara", "maria"), "any == [none, none, 1]");
}

TEST(places_in_values_follow_a_scene_that_grew_and_pairs_do_not)
{
    const koma_world *world =
        after("set any = [(3, 0.5).at, (1, 0), stairs, actors(bat)[0], \"yard(3,0) at=1,1\"]\n"
              "set player.loot = [(3, 1).at, any]");
    char *state = state_text(world);
    change("|..#.b\n|.#...", "|...#.b\n|..#...");
    const koma_load_def def = {.text = state, .previous = koma_world_describe(world).map};
    koma_world *loaded =
        koma_world_load(koma_world_describe(world_from(text)).map, &def, NULL, NULL);
    assert_true(loaded, "any == [(4, 0.5), (1, 0), stairs, actors(bat)[0], \"yard(3,0) at=1,1\"]");
    assert_true(loaded, "player.loot[0] == (4, 1)");
    koma_world_destroy(loaded);
    free(state);
}

static koma_error replayed(const char *lines)
{
    char source[512];
    koma_error error = {0};
    snprintf(source, sizeof source, "koma-replay 1\nmap x\n%s\n", lines);
    koma_replay *replay = koma_replay_parse(source, strlen(source), "test", &error);
    const koma_map *map = koma_world_describe(world_from(HEAD)).map;
    koma_runner *runner = replay ? koma_runner_create(replay, map, NULL, &error) : NULL;
    if (runner)
        koma_runner_seek(runner, 1, &error);
    koma_runner_destroy(runner);
    koma_replay_destroy(replay);
    return error;
}

TEST(start_lines_take_any_value)
{
    const koma_error error =
        replayed("start var bag [1, \"two\" , [ yard(3, 1), mara ]] // a note\nstart var pace 2\n"
                 "start var name \"A\"\nstart var any $list7\nstart shared $list7 [1]\n"
                 "start actor yard mara self.loot=$list7 hidden\nstart shared $list7 [\"x y\"]\n"
                 "0 expect bag == [1, \"two\", [(3, 1), mara]] and pace / 4 == 0.5\n"
                 "0 expect name + 1 == \"A1\" and mara.loot == [1, \"x y\"] and any == mara.loot");
    ck_assert_str_eq(error.message, "");
}

static const char *const MISTAKES[][2] = {
    {"bag [1, 2", "needs a ',' or a ']'"},
    {"bag [1,, 2]", "the value is missing"},
    {"bag [1]]", "expected the end of the value"},
    {"bag 3", "'3' is a number, but a list"},
    {"whole 1.5", "must be a whole number"},
    {"pace 9999999999.5", "must be a number from"},
    {"name \"Pip", "no closing quote"},
    {"any symbol\"ab\"", "a symbol is one character"},
    {"any [nobody]", "unknown actor 'nobody'"},
    {"any attic(1,1)", "unknown scene 'attic'"},
    {"any yard(99999,1)", "a place is a column and a row"},
    {"any $list3", "no 'shared' fact says what $list3 holds"},
    {"any $3", "is not like $list0"},
};

TEST_EACH(a_wrong_value_is_an_error_with_its_line, LENGTH(MISTAKES))
{
    char line[80];
    snprintf(line, sizeof line, "start var %s\nstart var whole 1", MISTAKES[_i][0]);
    const koma_error error = replayed(line);
    ck_assert_msg(strstr(error.message, MISTAKES[_i][1]), "'%s'", error.message);
    ck_assert_uint_eq(error.line, 3);
}

TEST(a_kept_value_goes_to_the_next_game_on_one_line)
{
    koma_world *world = begin(TILES "var best [] keep\nscene yard\n|..\non press action\n"
                                    "set best = repeat([repeat(\"ab\", 30), [0.5]], 20000)\n"
                                    "push best, best\nend\n");
    tap(world, KOMA_ACTION);
    run(world, 1);
    char *line = NULL;
    const size_t size = koma_world_kept(world, &line, &(size_t){0});
    ck_assert_ptr_eq(strchr(line, '\n'), line + size - 1);
    koma_world *next = world_from(text);
    const struct line whole = {.text = line + strlen("var"), .length = size - strlen("var\n")};
    ck_assert(kept_read(next, words_of(&whole, &(struct report){0})));
    assert_true(next,
                "len(best[40000][40000]) == 40001 and best[39999] == [0.5] and len(best[0]) == 60");
    free(line);
}

TEST(a_copy_of_a_heap_with_only_empty_lists_has_an_address_for_their_items)
{
    const koma_world *world = begin(TILES "var bag []\nscene a\n|.\n");
    ck_assert_ptr_nonnull(world->sim.state.restart_point.restartable.heap.items.at);
}
