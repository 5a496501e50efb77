/* Values that are not whole numbers, as C, traces and comparisons see them. */
#include "core/koma_replay.h"
#include "core/koma_values.h"
#include "core/replay/compare.h"
#include "tests/support/edits.h"

#define HEAD                                                                        \
    TILES "var any none\nvar whole\nvar name \"Pip\"\nkind bat\nvar self.loot []\n" \
          "scene yard\n|....\nactor mara at=3,0 kind=bat\n"

static koma_world *after(const char *lines)
{
    char map[sizeof text];
    snprintf(map, sizeof map, HEAD "on start\n%s\nend\n", lines);
    koma_world *world = begin(map);
    run(world, 2);
    ck_assert_str_eq(koma_world_error(world)->message, "");
    return world;
}

#define EVERY_TYPE "set any = [2, 2.5, \"é\\\"\", \"x\", none, mara, (1, 0.5).at, []]"

TEST(a_pair_is_a_place_with_no_scene)
{
    koma_world *world = after("set any = (2, 0)");
    koma_value *pair = koma_value_get(world, KOMA_GLOBAL, "any", NULL);
    ck_assert(pair->type == KOMA_VALUE_PLACE && !*pair->text);
    pair->at.x += KOMA_TILE;
    ck_assert_int_eq(koma_value_set(world, KOMA_GLOBAL, "any", pair, NULL), KOMA_OK);
    assert_true(world, "any == mara");
    free(pair);
}

TEST(a_value_is_copied_out_with_its_types)
{
    const koma_world *world = after(EVERY_TYPE "\npush any, any");
    koma_value *any = koma_value_get(world, KOMA_GLOBAL, "any", NULL);
    const koma_value *items = any->items;
    ck_assert(any->type == KOMA_VALUE_LIST && any->count == 9);
    ck_assert(items[0].type == KOMA_VALUE_WHOLE && items[0].number == 2);
    ck_assert(items[1].type == KOMA_VALUE_FRACTION && items[1].number == UNITS(2.5));
    ck_assert_str_eq(items[2].text, "é\"");
    ck_assert_str_eq(items[3].text, "x");
    ck_assert_int_eq(items[4].type, KOMA_VALUE_NONE);
    ck_assert(items[5].type == KOMA_VALUE_ACTOR && koma_actor_is(world, items[5].actor, "mara"));
    ck_assert_str_eq(items[6].text, "yard");
    assert_vec(items[6].at, 48, 32);
    ck_assert(items[7].type == KOMA_VALUE_LIST && items[7].count == 0);
    ck_assert_ptr_eq(items[8].items, items);
    koma_value_destroy(any);
}

static const char *const COPIED[] = {
    EVERY_TYPE "\npush any, any\npush any, any[7]\npush any, []",
    "for i in 1..100000\nset any = [any, any]\nend",
    "set any = repeat([repeat(\"ab\", 30000)], 100000)",
};

TEST_EACH(a_value_that_is_got_and_set_again_is_the_same, LENGTH(COPIED))
{
    koma_world *world = after(COPIED[_i]);
    const uint64_t hash = koma_world_hash(world);
    koma_value *any = koma_value_get(world, KOMA_GLOBAL, "any", NULL);
    ck_assert_int_eq(koma_value_set(world, KOMA_GLOBAL, "any", &(koma_value){0}, NULL), KOMA_OK);
    ck_assert_uint_ne(koma_world_hash(world), hash);
    for (int32_t i = 0; i < 12; i++)
        ck_assert_int_eq(koma_value_set(world, KOMA_GLOBAL, "any", any, NULL), KOMA_OK);
    ck_assert_uint_eq(koma_world_hash(world), hash);
    koma_value_destroy(any);
}

TEST(own_variables_and_expressions_have_values_too)
{
    koma_world *world = after("wait 1");
    const koma_map *map = koma_world_describe(world).map;
    ck_assert_str_eq(koma_map_variable(map, false, 2), "name");
    ck_assert_str_eq(koma_map_variable(map, true, 0), "loot");
    ck_assert_ptr_null(koma_map_variable(map, true, 1));
    koma_value *list = koma_value_evaluate(world, "[mara, name + \"!\", [7.5], \"A\"]", NULL);
    ck_assert_int_eq(koma_value_set(world, list->items[0].actor, "loot", list, NULL), KOMA_OK);
    ck_assert_int_eq(koma_value_set(world, KOMA_GLOBAL, "whole", list->items[2].items, NULL),
                     KOMA_OK);
    ck_assert_int_eq(koma_value_set(world, KOMA_GLOBAL, "name", &list->items[3], NULL), KOMA_OK);
    assert_true(
        world, "mara.loot == [mara, \"Pip!\", [7.5], \"A\"] and whole == 7 and name + 1 == \"A1\"");
    koma_value_destroy(list);
    koma_error error;
    ck_assert_ptr_null(koma_value_evaluate(world, "name[9]", &error));
    ck_assert_ptr_nonnull(strstr(error.message, "index 9"));
    ck_assert_ptr_null(koma_value_get(world, (koma_handle){99, 1}, "loot", &error));
    ck_assert_int_eq(error.status, KOMA_BAD_ARGUMENT);
}

static const koma_value ESCAPE = {.type = KOMA_VALUE_TEXT, .text = "\033[2J"};
static const struct {
    const char *name;
    koma_value value;
    koma_status status;
} REFUSED[] = {
    {"nothing", {.type = KOMA_VALUE_WHOLE}, KOMA_BAD_ARGUMENT},
    {"name", {.type = KOMA_VALUE_WHOLE}, KOMA_BAD_ARGUMENT},
    {"any", {.type = KOMA_VALUE_TEXT, .text = "\xff"}, KOMA_BAD_ARGUMENT},
    {"any", {.type = KOMA_VALUE_TEXT}, KOMA_BAD_ARGUMENT},
    {"any", {.type = KOMA_VALUE_LIST, .count = 1, .items = &ESCAPE}, KOMA_BAD_ARGUMENT},
    {"any", {.type = KOMA_VALUE_PLACE, .text = "attic"}, KOMA_BAD_ARGUMENT},
    {"any", {.type = KOMA_VALUE_LIST, .count = UINT32_MAX, .items = &ESCAPE}, KOMA_OVER_LIMIT},
};

TEST_EACH(a_value_that_is_refused_changes_nothing, LENGTH(REFUSED))
{
    koma_world *world = after(EVERY_TYPE);
    const uint64_t hash = koma_world_hash(world);
    ck_assert_int_eq(koma_value_set(world, KOMA_GLOBAL, REFUSED[_i].name, &REFUSED[_i].value, NULL),
                     REFUSED[_i].status);
    ck_assert_uint_eq(koma_world_hash(world), hash);
    ck_assert_int_eq(koma_world_step(world), KOMA_OK);
}

static const char *const TRACED[][2] = {
    {EVERY_TYPE,
     "\"any\":[2,2.5,\"é\\\"\",\"x\",null,{\"name\":\"mara\",\"id\":1,\"kind\":\"bat\"},"
     "{\"scene\":\"yard\",\"x\":48,\"y\":32},[]],\"whole\":0,\"name\":\"Pip\"}"},
    {"push mara.loot, [mara.loot]", "\"kind\":\"bat\",\"vars\":{\"loot\":[[{\"cycle\":2}]]}}"},
    {"set name = \"12\"", "\"kind\":\"bat\"}],\"vars\":{\"any\":null,\"whole\":0,\"name\":\"12\"}"},
    {"set any = repeat([0], 1048579)", ",0,{\"more\":3}],\"whole\":0,\"name\":\"Pip\"}"},
    {"for i in 1..999\nset any = [any, any]\nend", "[{\"more\":2}]"},
};

TEST_EACH(a_trace_has_every_value_as_json, LENGTH(TRACED))
{
    char *line = NULL;
    ck_assert_uint_lt(koma_world_trace(after(TRACED[_i][0]), &line, &(size_t){0}), 16 << 20);
    ck_assert_msg(strstr(line, TRACED[_i][1]), "%.500s", line);
    free(line);
}

#define KNOT "set any = [1]\npush any, any\nfor i in 1..99\nset any = [any, any]\nend"

static const char *const COMPARED[][3] = {
    {EVERY_TYPE, EVERY_TYPE, NULL},
    {KNOT, KNOT, NULL},
    {"set any = 0.25", "set any = 0.5", "any was 0.25, and is now 0.5"},
    {"set name = \"Bo\"", "wait 1", "name was \"Bo\", and is now \"Pip\""},
    {"set any = [1, [2, 3]]", "set any = [1, [2, \"3\"]]", "any[1][1] was 3, and is now \"3\""},
    {"push mara.loot, []", "push mara.loot, [1]", "mara.loot[0] had a length of 0, and now has 1"},
    {"set any = mara", "set any = mara.at",
     "any was {\"name\":\"mara\",\"id\":1,\"kind\":\"bat\"}, and is now "
     "{\"scene\":\"yard\",\"x\":112,\"y\":16}"},
};

TEST_EACH(a_comparison_names_the_first_difference_in_a_value, LENGTH(COMPARED))
{
    koma_world *was = after(COMPARED[_i][0]);
    koma_world *now = after(COMPARED[_i][1]);
    struct comparison comparison;
    ck_assert(comparison_init(&comparison, was->sim.map, now->sim.map));
    const bool agrees = comparison_agrees(&comparison, was, now);
    ck_assert_pstr_eq(agrees ? NULL : comparison.difference.bytes.at, COMPARED[_i][2]);
    comparison_free(&comparison);
}
