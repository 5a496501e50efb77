/* koma solve, as a map's author runs it. */
#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const char *const MODELS[] = {"walk", "grid"};

/* A key, a door that takes it, and a chest behind the door. `extra` follows. */
static void write_vault(const char *model, const char *extra)
{
    scratch_write("vault.map", text_format("koma-map 1\ntile .\ntile # solid\nvar keys\n"
                                           "scene vault\n|.....#..\n|........\n|.....#..\n"
                                           "player at=0,1 move=%s\n"
                                           "actor key at=2,0 rect=16,16\n"
                                           "on touch\n  set keys += 1\n  remove self\nend\n"
                                           "actor door at=5,1 rect=32,32 solid\n"
                                           "on action\n  if keys\n    remove self\n  end\nend\n"
                                           "actor chest at=7,1 rect=16,16\n"
                                           "on touch\n  finish\nend\n%s",
                                           model, extra));
}

static const char WELL[] = "actor well at=1,2 solid\non action\n"
                           "  choose \"A well.\"\n  option \"Drop the key\" if keys\n"
                           "    set keys = 0\n  option \"Leave\"\n  end\nend\n";

static void edit_vault(const char *old, const char *replacement)
{
    scratch_write("vault.map",
                  text_replace(text_of_file(scratch_path("vault.map")), old, replacement));
}

TEST_EACH(a_solution_is_a_replay_that_passes_from_any_folder, LENGTH(MODELS))
{
    write_vault(MODELS[_i], "");
    const struct outcome solved = shell("mkdir -p a/b && koma solve vault.map >a/win.replay");
    ck_assert_int_eq(solved.status, 0);
    ASSERT_HAS(solved.err, "vault.map: solved in 3 moves");
    ASSERT_HAS(text_of_file(scratch_path("a/win.replay")), "click door\n");
    ck_assert_int_eq(shell("mv a/win.replay a/b && cd a && koma replay b/win.replay").status, 0);
    edit_vault("if keys", "if keys > 1");
    ck_assert_int_eq(shell("koma replay a/b/win.replay").status, 1);
}

TEST(an_output_file_is_not_overwritten_and_moves_with_its_map)
{
    write_vault("walk", "");
    ASSERT_HAS(shell("mkdir old && mv vault.map old && koma solve old/vault.map -o old/w").out,
               "solved in");
    ck_assert_int_eq(shell("koma solve old/vault.map -o old/w").status, 2);
    ck_assert_int_eq(shell("koma solve old/vault.map -o old/vault.map --force").status, 2);
    ck_assert_int_eq(shell("mv old new && koma replay new/w").status, 0);
}

TEST(a_map_that_no_line_can_name_is_embedded)
{
    write_vault("grid", "");
    ck_assert_int_eq(
        shell("mv vault.map 'a\nb' && koma solve a?b >w && rm a?b && koma replay w").status, 0);
}

static const char *const GOALS[] = {"keys == 1", "player.column == 4 and player.row == 2",
                                    "not door.alive", "tick == 200", "1"};

TEST_EACH(a_goal_is_any_condition, LENGTH(GOALS) * LENGTH(MODELS))
{
    const char *goal = GOALS[_i / 2];
    write_vault(MODELS[_i % 2], "");
    ck_assert_int_eq(shell("koma solve vault.map --goal '%s' >w && koma replay w", goal).status, 0);
    ASSERT_HAS(text_of_file(scratch_path("w")), text_format(" %s\n", goal));
}

TEST(a_mistake_in_the_goal_is_bad_usage)
{
    write_vault("walk", "");
    const struct outcome outcome = shell("koma solve vault.map --goal 'kees > 0'");
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, "--goal");
    ASSERT_HAS(outcome.err, "kees");
    ck_assert_str_eq(outcome.out, "");
}

TEST_EACH(no_way_is_proved_and_the_moves_are_named, LENGTH(MODELS))
{
    write_vault(MODELS[_i], "");
    edit_vault("if keys", "if keys > 1");
    const struct outcome outcome = shell("koma solve vault.map");
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.err, "proved that there is no way");
    ASSERT_HAS(outcome.err, _i ? "taking a step" : "clicking on a tile");
    ck_assert_str_eq(outcome.out, "");
}

TEST(a_game_that_only_offers_losing_choices_has_no_way)
{
    write_vault("grid", "on start\n  choose \"Well?\"\n  option \"This\"\n  option \"That\"\n  "
                        "end\n  finish lost\nend\n");
    const struct outcome outcome = shell("koma solve vault.map --seconds 9999");
    ASSERT_HAS(outcome.err, "proved that there is no way");
}

/* Each makes the locked door's game depend on something that a proof leaves out. */
static const char *const UNPROVABLE[] = {
    "on action\n  if tick == 99999999\n    finish\n  end\nend\n",
    "on action\n  set keys = -1\n  wait 30\n  set keys = 0\nend\n",
    "actor at=7,2 move=heading speed=1 bounce=1 solid\n",
    "actor at=7,2 move=wander\n",
    "on release dash\n  set keys = 0\nend\n",
    "on touch repeat=200\n  set keys = 0\nend\n",
    "on action\n  if talking\n    finish\n  end\nend\n",
    "players 2\n",
};

TEST_EACH(where_timing_may_matter_it_only_gives_up, LENGTH(UNPROVABLE))
{
    write_vault("grid", text_format("actor at=0,0 solid\n%s", UNPROVABLE[_i]));
    edit_vault("if keys", "if keys > 1");
    const struct outcome outcome = shell("koma solve vault.map --seconds 1");
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.err, "gave up");
}

/* The door opens to a word, in place of the key. */
static void write_riddle(const char *model, const char *lines)
{
    write_vault(model, "var word \"\"\n");
    edit_vault("  if keys\n", lines);
}

static const char *const RIDDLES[] = {
    "ask word \"Who?\"\nif word == \"Zoë \\\"Z\\\"\"\n",
    "let sure = \"\"\nask sure \"Sure?\"\nif not (\"y\" != sure)\n",
    "ask word \"Who?\"\nif find([\"sun\", \"moon\"], word) == 1\n",
};

TEST_EACH(it_types_what_a_script_compares_an_answer_with, LENGTH(RIDDLES))
{
    write_riddle(MODELS[_i % 2], RIDDLES[_i]);
    ck_assert_int_eq(shell("koma solve vault.map >w && koma replay w").status, 0);
    ASSERT_HAS(text_of_file(scratch_path("w")), "answer \"");
}

TEST(an_answer_that_it_cannot_guess_is_neither_proof_nor_dead_end)
{
    write_riddle("grid", "ask word \"Who?\"\nif len(word) == 11\n");
    ASSERT_HAS(shell("koma solve vault.map --seconds 1").err, "gave up");
    const struct outcome outcome = shell("koma solve vault.map --dead-ends --seconds 20");
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_HAS(outcome.err, "gave up");
}

TEST(a_name_that_is_only_shown_leaves_a_proof_standing)
{
    write_riddle("grid", "ask word \"Who?\"\nsay \"No, {word}.\" speaker=word\nif keys > 1\n");
    ASSERT_HAS(shell("koma solve vault.map").err, "proved that there is no way");
    ASSERT_HAS(shell("koma solve vault.map --goal 'len(word) == 11' --seconds 1").err, "gave up");
    ck_assert_int_eq(shell("koma solve vault.map --goal 'word == \"Al\"'").status, 0);
}

TEST_EACH(a_key_down_a_well_is_a_dead_end, 2 * LENGTH(MODELS))
{
    write_vault(MODELS[_i % 2],
                text_format("%s%s", WELL, _i < 2 ? "" : "actor at=3,2 move=wander solid\n"));
    const struct outcome found =
        shell("koma solve vault.map --dead-ends --seconds 60 >stuck.replay");
    ck_assert_int_eq(found.status, 1);
    ASSERT_HAS(found.err, "found a dead end");
    const char *replay = text_of_file(scratch_path("stuck.replay"));
    ASSERT_HAS(replay, "choose \"Drop the key\"");
    ck_assert_uint_le(text_count(replay, "\n"), 12);
    scratch_write("stuck.replay",
                  text_format("%sexpect keys == 0 and door.alive and not key.alive\n", replay));
    ck_assert_int_eq(shell("koma replay stuck.replay").status, 0);
}

TEST(a_crate_in_a_corner_is_a_dead_end)
{
    scratch_write("store.map",
                  "koma-map 1\ntile .\ntile x tag=mark\nscene store\n|....x\n|.....\n|.....\n"
                  "player at=0,2 move=grid\nactor crate at=1,1 rect=30,30 pushable\n"
                  "on touch mark\n  finish\nend\n");
    ck_assert_int_eq(shell("koma solve store.map --dead-ends >w").status, 1);
    ck_assert_int_eq(
        shell("echo 'expect crate.column == 0 or crate.row == 2' >>w && koma replay w").status, 0);
}

/* After each of these, the goal is still within reach. */
static const char *const WAYS_OUT[] = {
    "actor smith at=3,2 solid\non action\n  set keys = 1\nend\n",
    "actor lever at=3,2 solid\non action\n  restart\nend\n",
    /* The key is only lent, for half a second. */
    "actor lender at=4,0 solid\non action\n  set keys = 1\n  wait 30\n  set keys = 0\nend\n",
    "on every 1\n  if held(up) and held(down)\n    finish\n  end\nend\n",
};

TEST_EACH(a_way_out_raises_no_alarm, LENGTH(WAYS_OUT) * LENGTH(MODELS))
{
    write_vault(MODELS[_i % 2], text_format("%s%s", WELL, WAYS_OUT[_i / 2]));
    const struct outcome outcome = shell("koma solve vault.map --dead-ends --seconds 40");
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_HAS(outcome.err, _i / 2 < 2 ? "proved that there is no dead end" : "gave up");
    ck_assert_str_eq(outcome.out, "");
}

TEST_EACH(a_failed_assertion_on_the_way_is_reported_with_its_replay, 2)
{
    write_vault("grid", "");
    edit_vault("    remove self\n  end", "    assert keys == 2\n  end");
    const struct outcome found = shell("koma solve vault.map %s >bug", _i ? "--dead-ends" : "");
    ck_assert_int_eq(found.status, 1);
    ASSERT_HAS(found.err, "vault.map:18: failed at tick ");
    ASSERT_HAS(shell("koma replay bug").out, "assertion failed: keys == 2");
}

TEST(any_number_of_jobs_gives_the_same_replay)
{
    const struct outcome one = shell("koma solve village --goal key --seed 3 --jobs 1");
    const struct outcome five = shell("koma solve village --goal key --seed 3 --jobs 5");
    ck_assert_int_eq(one.status, 0);
    ck_assert_str_eq(one.out, five.out);
    ck_assert_str_eq(one.err, five.err);
}

TEST(states_that_memory_has_no_room_for_are_played_again)
{
    ck_assert_int_eq(shell("koma solve crates --memory 16 >w && koma replay w").status, 0);
}

TEST(an_interrupt_ends_the_search_with_a_verdict)
{
    /* It catches the signal only from the start of the search, and only once. */
    const struct outcome outcome =
        shell("(exec '%s' solve village --goal 0 --seconds 999) & job=$!\n"
              "(while kill -0 $job; do sleep 1\n"
              "grep -q '^SigCgt:.*[2367abef]$' /proc/$job/status && kill -INT $job\n"
              "done) >/dev/null 2>&1 &\nwait $job",
              KOMA_PROGRAM);
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.err, "(interrupted)");
}

TEST(a_lost_ending_is_neither_a_win_nor_a_dead_end)
{
    write_vault("grid", "actor pit at=1,1 rect=16,16\non touch\n  finish lost\nend\n");
    ck_assert_int_eq(
        shell("koma solve vault.map >w && echo expect won >>w && koma replay w").status, 0);
    ASSERT_HAS(shell("koma solve vault.map --dead-ends").err, "proved that there is no dead end");
}

TEST(coverage_lists_what_the_search_never_ran)
{
    write_vault("grid",
                "actor at=0,0 solid\non action\n  if keys > 5\n    say \"Rich!\"\n  end\nend\n");
    ck_assert_int_eq(shell("koma solve vault.map --dead-ends --coverage c.info").status, 0);
    ASSERT_HAS(text_of_file(scratch_path("c.info")), "DA:28,0\n");
    ck_assert_uint_eq(text_count(text_of_file(scratch_path("c.info")), "DA:27,0\n"), 0);
}

/* Crates, a side view, and a duel by menus that takes a list, locals and a button of its own. */
static const char *const GAMES[] = {"grid", "platform", "duel.map"};

TEST_EACH(games_of_other_kinds_are_won, LENGTH(GAMES))
{
    scratch_write(
        "duel.map",
        "koma-map 1\ntitle \"Duel\"\ntile .\nbutton draw key=x\nvar said []\n"
        "scene yard\n|...\nplayer at=0,0 move=still\non press draw\n"
        "  for round in 1..6\n    choose \"Which way?\"\n"
        "    option \"High\"\n      push said, 1\n    option \"Low\"\n      push said, 0\n"
        "    end\n  end\n"
        "  for i in 0..5\n    if said[i] != i % 2\n      finish lost\n    end\n  end\n"
        "  finish\nend\n");
    ck_assert_int_eq(shell("koma solve %s >w && koma replay w", GAMES[_i]).status, 0);
}
