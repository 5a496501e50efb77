/* What becomes of locals, arguments and half-worked lines when their scripts are edited. */
#include "core/base/array.h"
#include "core/world/world.h"
#include "tests/support/edits.h"
#include "tests/support/scratch.h"

#define HEAD                                                                                   \
    TILES "var out none\nvar paid\nvar bag [3, 1]\nconst PRICE 60\nconst GIFT [1]\nkind bat\n" \
          "script slow(n)\nwait 9\nreturn n * 2\nend\n"                                        \
          "script pay(sum, fee)\nset paid += sum - fee\nwait 9\nreturn sum\nend\n"             \
          "script down(n)\nif n == 0\nreturn slow(0)\nend\nreturn 1 + down(n - 1)\nend\n"      \
          "scene yard\n|....\non start\n"

static koma_world *waiting_in(const char *lines)
{
    char map[sizeof text];
    snprintf(map, sizeof map, HEAD "%s\nend\n", lines);
    koma_world *world = begin(map);
    run(world, 3);
    return world;
}

#define LOCALS "let a = bag[0]\nlet b = bag[1]\nset paid += a\nwait 9\nset out = [a, b]"
#define LOOP \
    "set out = []\nfor i in 1..2\nfor c in \"xy\"\nwait 4\npush out, c + \"-\" + i\nend\nend"
#define SUM "set out = len(bag) + pay(5, 1) * 2"
#define FOR_EVER "while true\nset paid += 1\nwait 9\nend"

/* An edit, and what is true in the end; or NULL if the handler is stuck. */
static const struct {
    const char *lines, *from, *to, *result;
} EDITS[] = {
    /* Nothing that matters */
    {LOOP, "tile .", "tile . // a", "out == [\"x-1\", \"y-1\", \"x-2\", \"y-2\"]"},
    {"set out = down(998)", "tile .", "tile . // a", "out == 998"},
    {"let twin = bag\nwait 9\npush twin, 7", "tile .", "tile . // a", "bag == [3, 1, 7]"},
    {"spawn bat at=1,0 speed=slow(1)\nset out = spawned", "kind bat", "kind rat\nkind bat",
     "out is bat and out.speed == 2"},
    {"while slow(paid) < 1\nset paid += 1\nend\nset out = 1", "tile .", "tile . // a", "out == 1"},

    /* Locals */
    {LOCALS, "let a = bag[0]\nlet b = bag[1]\nset paid += a\nwait 9\nset out = [a, b]",
     "let b = bag[0]\nlet z = bag[1]\nset paid += b\nwait 9\nset out = [b, z]",
     "out == [3, 1] and paid == 3"},
    {LOCALS, "let a", "let first = len(bag)\nset paid += first\nlet a",
     "out == [3, 1] and paid == 3"},
    {LOCALS, "wait 9\nset out = [a, b]", "let c = 7\nwait 9\nset out = [a, b, c]",
     "out == [3, 1, 7]"},
    {LOCALS, "wait 9\nset out = [a, b]", "let c = bag[0]\nwait 9\nset out = [a, b, c]",
     "out == [3, 1, 3]"},
    {LOCALS, "wait 9\nset out", "let c = bag[0]\nwait 9\nwait c\nset out", NULL},
    {LOOP, "1..2", "1..9", "len(out) == 4"},
    {LOOP, "c + \"-\" + i", "i", "out == [1, 1, 2, 2]"},
    {FOR_EVER, FOR_EVER,
     "let n = 5\nwhile true\nset paid += 1\nwait 9\nset n += 1\nset out = n\nend", "out == 9"},
    {FOR_EVER, FOR_EVER, "let n = len(bag)\nwhile true\nset paid += n\nwait 9\nend", NULL},
    {"wait 9\nset out = 1", "wait 9\nset out = 1", "let n = len(bag)\nwait 9\nset out = n",
     "out == 2"},

    /* Parameters */
    {"call pay(5, 1)\nset out = 1", "pay(5, 1)", "pay(6, 1)", "paid == 4 and out == 1"},
    {"call pay(5, 1)\nset out = 1", "pay(5, 1)\nset out = 1", "pay(6, 1)\nset out = 2", NULL},
    {SUM, "sum", "amount", "out == 12 and paid == 4"},
    {SUM, "pay(sum, fee)", "pay(fee, sum)", "out == 12 and paid == 4"},

    /* Lines that are half worked out */
    {SUM, "1) * 2", "1) * 3", "out == 17 and paid == 4"},
    {SUM, "len(bag) + pay", "bag[0] + pay", NULL},
    {"set out = len(bag) + slow(1)", "len(bag) + slow", "bag[0] * 10 + slow", "out == 32"},
    {"set out = pop(bag) + slow(1)", "pop(bag) + slow", "pop(bag) - slow", NULL},
    {"if pay(5, 1)\nwait 30\nend\nset out = 1", "set out = 1", "set out = 2", "paid == 4"},

    /* Constants */
    {"set paid = PRICE\nwait 9\nset out = 1", "PRICE 60", "PRICE 70", "paid == 60 and out == 1"},
    {"set paid = 1\nwait 9\nset out = GIFT", "GIFT [1]", "GIFT [2]", "out == [2]"},
    {"set paid = PRICE\nwait 9\nset out = PRICE", "PRICE 60", "PRICE 70", NULL},
    {"let n = 60\nset paid = n\nwait 9\nset out = n", "n = 60", "n = 70", NULL},

    /* Pages */
    {"say \"Take {pop(bag)}\"", "Take", "Have", "says(\"Have 1\") and bag == [3]"},
    {"say \"Take {pop(bag)}\"\nset out = 1", "{pop(bag)}", "{pop(bag) + 1}", NULL},
    {"let n = bag[0]\nsay \"Take\"", "Take", "Have {n}", "says(\"Have 3\")"},
    {"say \"Take\"", "Take", "Have {bag[9]}", NULL},
    {"finish \"Over\"", "Over", "Over {bag[9]}", "bag == [3, 1]"},
};

TEST_EACH(a_run_stays_a_whole_run_of_one_version, LENGTH(EDITS))
{
    const koma_world *world = waiting_in(EDITS[_i].lines);
    ck_assert_uint_eq(koma_world_hash(with_a_comment(world)), koma_world_hash(world));
    change(EDITS[_i].from, EDITS[_i].to);
    koma_world *edited = try_to_go_on(world, false);
    ck_assert_int_eq(edited != NULL, EDITS[_i].result != NULL);
    ck_assert_uint_eq(report.stuck_handlers, edited == NULL);
    edited = with_a_comment(edited ? edited : try_to_go_on(world, true));
    run(edited, 40);
    ck_assert_str_eq(koma_world_error(edited)->message, "");
    assert_true(edited, EDITS[_i].result ? EDITS[_i].result : "out == none");
}

TEST(a_local_that_was_never_worked_out_is_never_read)
{
    koma_world *world = edit(waiting_in(LOCALS), "let a", "let late = len(bag)\nlet a");
    change("[a, b]", "[a, b, late]");
    ck_assert_ptr_null(try_to_go_on(world, false));
}

TEST(a_thread_that_is_carried_along_keeps_its_share_of_a_list)
{
    koma_world *world = waiting_in("let twin = bag\nwhile true\nwait 9\npush twin, 7\nend");
    world = edit(with_a_comment(edit(world, "yard", "field")), "field", "yard");
    run(world, 9);
    assert_true(world, "bag == [3, 1, 7]");
}

TEST(a_local_keeps_the_answer_that_was_typed)
{
    koma_world *world = waiting_in("let who = \"Pip\"\nask who \"Name?\"\nwait 60\nset out = who");
    run(world, 60);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_TYPE, .x = 'B'});
    turn_page(world);
    world = with_a_comment(world);
    run(world, 90);
    assert_true(world, "out == \"B\"");
}

TEST(choices_follow_an_edit_of_their_list)
{
    koma_world *world = waiting_in("choose \"?\"\noption for n in bag\nset out = n\nend");
    world = edit(world, "n in bag", "n in 5..7");
    run(world, 60);
    turn_page(world);
    assert_true(world, "out == 5");
}

TEST(a_game_with_as_many_waiting_locals_as_it_may_have_goes_on)
{
    enum {
        LOCALS_EACH = 128
    };
    const char *lets = "";
    for (int32_t i = 0; i < LOCALS_EACH; i++)
        lets = text_format("%slet a%d = 1\n", lets, i);
    koma_world *world = begin(text_format(TILES "kind bat hidden\non every 1\n%swait 99\nend\n"
                                                "scene yard\n|....\non start\nfor i in 1..%d\n"
                                                "spawn bat at=3,0\nend\nend\n",
                                          lets, THREADS_MAX_VALUES / LOCALS_EACH));
    run(world, 3);
    ck_assert_uint_eq(world->sim.state.restartable.scripts.registers.count, THREADS_MAX_VALUES);
    ck_assert_uint_eq(koma_world_hash(try_to_go_on(world, false)), koma_world_hash(world));
}

TEST_EACH(a_kind_in_a_variable_is_still_one_after_a_load_and_a_restart, 2)
{
    koma_world *world =
        begin(TILES "var sort \"bat\" keep\nvar n\nkind bat symbol=b\nscene a\n|.bbb\n"
                    "on start\nfor one in sort\nset n += 1\nremove actor_at(2, 0)\nwait 2\nend\n"
                    "set sort = actor_at(1, 0).kind\nend\n");
    world = run_reloading(world, 10, _i);
    assert_true(world, "n == 3");
    send(world, KOMA_INPUT_RESTART);
    assert_true(run_reloading(world, 10, _i), "n == 2");
}

static const char *const PAGE_EDITS[][2] = {
    {"Which?", "Which one?"},
    {"in 5..9", "in 5..9 \"No. {n}\""},
    {"option \"None\"", "option \"New\"\noption \"None\""},
    {"in 5..9", "in 5..7"},
    {"set out = n", "set out = n + 0"},
};

TEST_EACH(a_list_that_is_offered_anew_keeps_its_selection, 2 * LENGTH(PAGE_EDITS))
{
    koma_world *world =
        waiting_in("choose \"Which?\"\noption \"None\"\noption for n in 5..9\nset out = n\nend");
    whole_page(world);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_SCROLL, .y = 3});
    run(world, 1);
    world = edit(world, PAGE_EDITS[_i / 2][0], PAGE_EDITS[_i / 2][1]);
    world = run_reloading(world, 20, _i % 2);
    turn_page(world);
    assert_true(world, "out == 7");
}
