/* Replays that are written in steps, through every command that takes one. */
#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define HEADER "koma-replay 1\nmap inn.map\n"

/* The far end of the hall is out of view. */
static const char INN[] =
    "koma-map 1\ntile .\ntile # solid\n"
    "var tea 0\nvar coins 0\nvar within 3\nvar taps 0\n"
    "kind coin symbol=o circle=6 tag=loot\n"
    "on touch\nset coins += 1\nremove self\nend\n"
    "scene hall\n"
    "|########################################\n"
    "|#....#.................................#\n"
    "|#....#.............o.........o.........#\n"
    "|#......................................#\n"
    "|########################################\n"
    "player at=1,1\n"
    "marker hearth at=36,1\n"
    "on press dash\nset taps += 1\nend\n"
    "actor ghost at=2,3 hidden\n"
    "actor host at=3,1 solid\n"
    "on action\n"
    "say \"Welcome.\"\n"
    "choose \"What will#nit be?\"\n"
    "option \"Ale\" if tea\n"
    "option \"Tea, #rgreen#b\"\nset tea = 1\n"
    "option \"Tea\"\nset tea = 2\nsay \"Coming up.\"\n"
    "option \"A \\\"cup\\\" within 5\"\nset tea = 3\n"
    "end\nend\n"
    "actor bore at=8,1 solid\non action\nwhile 1\nsay \"And then...\"\nend\nend\n"
    "actor bed at=10,1 circle=8\non touch\nfinish\nend\n"
    "actor stairs at=38,3 circle=8\non touch\ngo cellar\nend\n"
    "scene cellar\n|.....\n|.....\nplayer at=0,0 move=grid\n"
    "on start cutscene\nwait 30\nsay \"It is dark.\"\nend\n"
    "actor cask at=4,1 solid\n";

#define EVENING                                                                           \
    HEADER "click host\nchoose \"green\"\nclick coin\n+right\nuntil coins == 2\n-right\n" \
           "click stairs\ndismiss\n+5 tap down\n+20 expect player.row == 1\n"

static struct outcome run(const char *replay, const char *options)
{
    scratch_write("inn.map", INN);
    scratch_write("a.replay", replay);
    return shell("koma replay a.replay %s", options);
}

/* Such as ", 12 ticks, hash 0123456789abcdef". */
static const char *result_of(struct outcome outcome)
{
    ck_assert_msg(outcome.status == 0, "%s%s", outcome.out, outcome.err);
    return strchr(outcome.out, ',');
}

static const char *const HOLDING[] = {
    "+right\n+10 -right\nexpect tick == 10 and player.x == 68\n+5 wait\n+0 expect tick == 15\n",
    "7 tap dash\ntap dash\nTAP dash\nexpect tick == 10 and taps == 3\n",
    "+1 until 1\ndismiss\nexpect tick == 1\n",
    "until tick == 5 within 5\n+2 expect tick == 7\n7 wait\n20 expect tick == 20\n",
    "hold right until player.x == 60 within 9\n+9 expect tick == 15 and player.x == 60\n",
    "until tick == 3600\n",
    "until tick == within\nuntil tick > within within 1\nexpect tick == 4\n",
    "click hearth\nexpect distance(player, hearth) < 16 and coins == 0\n",
    "click hall.hearth\nexpect player.column == 36\n",
    "click 30,3\nclick min(player.column, 99) - 2, 1\nexpect distance(player, 28,1) < 16\n",
    "click coin\nexpect coins == 1 and player.column < 22\nclick loot\nexpect coins == 2\n",
    "+pointer 0 0\n+20 click 4,3\nexpect player.column == 4 and player.row == 3\n",
    "click host\ndismiss\nexpect talking and not tea\nchoose 1\n+1 expect tea == 1\n",
    "click host\nchoose \"a, green\"\nexpect tea == 1 and not talking\n",
    "click host\nchoose \"Tea\"\nexpect tea == 2 and talking\ndismiss\nexpect not talking\n",
    "click host\nchoose \"\\\"cup\\\" within 5\"\nexpect tea == 3\n",
    "click host\n+action\n+300 choose \"green\"\nexpect tea == 1 and held(action)\n",
    "click host\ndismiss\ntap action\nclick 1,3\nexpect player.row == 3\n",
    "click stairs\ndismiss until tick == 3000\nexpect not talking\n",
    "click host\nexpect says(\"Wel\")\ndismiss until says(\"will\")\nexpect not says(\"Wel\")\n",
    "click stairs\nexpect not says(\"dark\")\nuntil says(\"is dark\") within 40\n",
    "until [5, 6][2 - tick / 9] == 6\nexpect tick == 9\n",
    "click 36,3\nhold right until says(\"dark\") and cask.column == 4\n",
    "click bed\nexpect finished\nclick hearth\ndismiss\n",
    "click stairs\ndismiss\nclick 3,1\nexpect player.x == 112 and player.y == 48\n",
};

TEST_EACH(a_step_does_what_it_says, LENGTH(HOLDING))
{
    result_of(run(text_format(HEADER "%s", HOLDING[_i]), ""));
}

static const struct {
    const char *lines, *report;
} FAILURES[] = {
    {"until tea == 1\n", ":3: failed at tick 3600: until tea == 1: gave up after 3600 ticks: "
                         "expected tea == 1, but tea is 0; the player is at 1,1 in hall\n"},
    {"+2 until tick == 9 within 6\n", "at tick 8: until tick == 9: gave up after 6 ticks"},
    {"click host\nchoose \"Ale\"\n",
     ": choose \"Ale\": no choice has that text; the player is at 2,1 in hall; the page says "
     "\"What will it be?\" and offers \"Tea, green\", \"Tea\", \"A \"cup\" within 5\"\n"},
    {"click host\nchoose \"Te\"\n", "several choices have that text"},
    {"choose \"Tea\"\n", "no window is open"},
    {"click stairs\nchoose \"Tea\"\n", "the window closed, and offered no choices"},
    {"click host\nclick hearth\n", "a window is open"},
    {"click stairs\nclick 1,1\n", "the page says \"It is dark.\""},
    {"click bore\ndismiss\n", "dismiss: gave up after 3600 ticks"},
    {"click hearth within 20\n", "at tick 20: click hearth: gave up after 20 ticks"},
    {"click host\ndismiss until tea\n", "dismiss until tea: the window offers choices"},
    {"click host\nuntil says(\"Bye\") within 9\n", "the page says \"Welcome.\""},
    {"click ghost\n", "click ghost: it is hidden"},
    {"click cask\n", "it is in another scene"},
    {"click 40,1\n", "it is outside the scene"},
    {"click coin\nclick coin\nclick coin\n", ":5: failed at tick"},
    {"until tick == 30\n20 wait\n", ":4: failed at tick 30: the steps above have run past"},
};

/* Nothing after a failed step is judged, and the viewer and the exporter see the same failure. */
TEST_EACH(a_failed_step_is_named_with_what_it_saw, LENGTH(FAILURES))
{
    const struct outcome outcome = run(text_format(HEADER "%sexpect 0\n", FAILURES[_i].lines), "");
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.out, FAILURES[_i].report);
    ck_assert_uint_eq(text_count(outcome.out, "\n"), 1);
    const struct outcome export = shell("koma export a.replay -o a.cast --fps 1");
    ck_assert_int_eq(export.status, 1);
    ck_assert_str_eq(export.err, outcome.out);
}

static const char *const CAFES[] = {"caf\u00e9", "cafe\u0301"};

TEST_EACH(text_matches_in_either_normal_form, LENGTH(CAFES))
{
    const char *in_map = CAFES[_i];
    const char *typed = CAFES[1 - _i];
    scratch_write("a.map", text_format("koma-map 1\ntile .\nscene a\n|.\non start\n"
                                       "choose \"A %s?\"\noption \"Tea\"\noption \"Un %s\"\n"
                                       "finish\nend\nend\n",
                                       in_map, in_map));
    scratch_write("a.replay", text_format("koma-replay 1\nmap a.map\ndismiss\n"
                                          "expect says(\"%s?\") and not says(\"cafe\")\n"
                                          "choose \"%s\"\nexpect won\n",
                                          typed, typed));
    result_of(shell("koma replay a.replay"));
}

TEST(steps_pass_the_title_and_wait_for_a_scene_to_speak)
{
    scratch_write("titled.map", text_replace(INN, "tile .", "title \"Inn\"\ntile ."));
    result_of(run("koma-replay 1\nmap titled.map\nclick 4,3\nexpect player.column == 4\n", ""));
    result_of(run("koma-replay 1\nmap titled.map\ndismiss\n+down\n+5 expect player.y > 48\n", ""));
    result_of(run(HEADER "start scene cellar\ndismiss\nexpect tick > 30 and not talking\n", ""));
}

TEST(steps_wait_for_the_greeting_of_a_player_who_joins)
{
    scratch_write("club.map", "koma-map 1\nplayers 2\ntile .\nscene club\n|......\n|......\n"
                              "on join\nsay \"Welcome, {player.name}.\"\nend\n");
    scratch_write("a.replay", "koma-replay 1\nmap club.map\n"
                              "dismiss\nclick 5,1\nexpect player.column == 5\n"
                              "join 2 \"Ann\"\n@2 dismiss\n@2 click 3,0\n"
                              "@2 expect player.column == 3\n");
    result_of(shell("koma replay a.replay"));
}

TEST(a_click_beyond_the_reach_of_the_pointer_fails)
{
    scratch_write("long.map",
                  text_format("koma-map 1\ntile 0\nscene s\n|%01100d\nplayer at=0,0\n", 0));
    ASSERT_HAS(run("koma-replay 1\nmap long.map\nclick 1099,0\n", "").out, "too far");
    result_of(run("koma-replay 1\nmap long.map\nclick 1000,0\nclick 1099,0\n"
                  "expect player.column == 1099\n",
                  ""));
}

TEST(a_recording_of_steps_is_plain_input_that_plays_the_same)
{
    const char *trace = run(EVENING, "--trace").out;
    const char *result = result_of(shell("koma replay a.replay"));
    ck_assert_str_eq(result_of(shell("koma replay a.replay --embed")), result);
    const char *recording = text_of_file(scratch_path("a.replay"));
    ASSERT_HAS(recording, "\n// click host\n");
    ASSERT_HAS(recording, " expect coins == 2\n");
    ck_assert_uint_eq(text_count(recording, "\nclick") + text_count(recording, "\n+"), 0);
    ck_assert_str_eq(result_of(shell("koma replay a.replay")), result);
    ck_assert_str_eq(shell("koma replay a.replay --trace").out, trace);
}

TEST(steps_on_a_pipe_run_as_they_do_in_a_file)
{
    const char *trace = run(EVENING, "--trace").out;
    ck_assert_str_eq(shell("koma replay - --trace <a.replay").out, trace);
    ASSERT_HAS(shell("koma replay - --until 300 <a.replay").out, "ok, 300 ticks");
    ASSERT_HAS(shell("koma replay a.replay --until 300").out, "ok, 300 ticks");
}

TEST(an_update_renews_the_hashes_among_steps_and_keeps_the_steps)
{
    static const char LINES[] = "click host\ncheck 0000000000000000\ndismiss\n"
                                "+3 check 0000000000000000\n";
    ck_assert_int_eq(run(text_format(HEADER "%s", LINES), "").status, 1);
    result_of(shell("koma replay a.replay --update >/dev/null && koma replay a.replay"));
    ASSERT_HAS(text_of_file(scratch_path("a.replay")), "\ndismiss\n+3 check ");

    scratch_write("lines", LINES);
    result_of(
        shell("{ echo koma-replay 1; echo embed inn; sed 's/^/|/' inn.map; cat lines; } "
              ">b.replay && koma replay b.replay --update >/dev/null && koma replay b.replay"));
    ASSERT_HAS(text_of_file(scratch_path("b.replay")), "\ndismiss\n+3 check ");
}

TEST(on_an_edited_map_steps_differ_but_still_hold)
{
    scratch_write("edited.map", text_replace(INN, "say \"Wel", "say \"Well!\"\nsay \"Wel"));
    const struct outcome compared = run(EVENING, "--map edited.map");
    ck_assert_int_eq(compared.status, 1);
    ASSERT_HAS(compared.out, "diverged at tick");
    ck_assert_uint_eq(text_count(compared.out, "\n"), 1);
    result_of(shell("koma replay a.replay --map edited.map --expect-only"));
    result_of(shell("koma replay a.replay --map inn.map"));
}

TEST(a_step_that_only_an_edited_map_can_take_is_a_difference)
{
    scratch_write("edited.map", text_replace(INN, "marker hearth", "marker fire"));
    const struct outcome outcome = run(HEADER "+3 click fire\n", "--map edited.map");
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.out, "at tick 3 on edited.map: a step failed, and now does not");
    result_of(shell("koma replay a.replay --map edited.map --update | tail -1"));
    result_of(shell("koma replay a.replay"));
}

TEST(an_export_of_steps_is_that_of_their_recording)
{
    result_of(run(EVENING, ""));
    const struct outcome outcome =
        shell("koma export a.replay -o a.cast && koma replay a.replay --embed && "
              "koma export a.replay -o - | cmp - a.cast");
    ck_assert_msg(outcome.status == 0, "%s", outcome.out);
}
