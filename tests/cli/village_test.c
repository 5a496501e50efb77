/* The bundled maps, and the bundled game above all. The playthroughs in tests/village are plain
 * input, so a change to the game's timing or to the rules can call for new ones. Those in
 * rules-1 are stored data, and stay as they are. */
#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const char *const MAPS[] = {"accel",  "chase",   "grid", "heading", "shapes",
                                   "thrust", "village", "walk", "wander"};

/* Returns the last frame. */
static const char *verify(const char *replay)
{
    scratch_write("game.replay", replay);
    const struct outcome run = shell("koma replay game.replay --screen");
    ck_assert_msg(run.status == 0, "%s%.3000s", run.err, run.out);
    return run.out;
}

static const char *verify_village(const char *lines)
{
    return verify(text_format("koma-replay 1\nmap village\n%s", lines));
}

static bool holds_two_buttons(const char *replay)
{
    const char *press = strstr(replay, " +");
    for (const char *next; press && (next = strstr(press + 1, " +")); press = next) {
        const char *release = strstr(press, " -");
        if (!release || release > next)
            return true;
    }
    return false;
}

TEST(the_game_can_be_finished_one_key_at_a_time)
{
    const char *replay = text_of_file("tests/village/keys.replay");
    ck_assert(!holds_two_buttons(replay));
    ck_assert_uint_eq(text_count(replay, "pointer") + text_count(replay, " choose "), 0);
    ck_assert_uint_eq(text_count(replay, "\nrules "), 0);
    ASSERT_HAS(verify(replay), "nearer December");
}

TEST(the_game_can_be_finished_by_clicks_alone_and_the_choice_changes_the_ending)
{
    const char *replay = text_of_file("tests/village/clicks.replay");
    ck_assert_uint_eq(text_count(replay, " +"), text_count(replay, " +pointer"));
    ck_assert_uint_eq(text_count(replay, " pointer"), 0);
    ck_assert_uint_eq(text_count(replay, "\nrules "), 0);
    ASSERT_HAS(verify(replay), "somebody is waving");
}

TEST(the_playthroughs_of_rules_1_still_finish_the_game)
{
    ASSERT_HAS(verify(text_of_file("tests/village/rules-1/keys.replay")), "nearer December");
    ASSERT_HAS(verify(text_of_file("tests/village/rules-1/clicks.replay")), "somebody is waving");
}

TEST(the_mice_open_the_gate_for_a_player_who_gives_up)
{
    verify_village("start var rings 2\nstart scene vault\n"
                   "0 expect tile(10,3) == \"G\"\n"
                   "0 +action\n1 -action\n120 choose 2\n"
                   "130 expect tile(10,3) != \"G\"\n");
}

TEST(a_hole_in_the_ice_costs_no_button_and_the_ice_is_still_slippery_afterwards)
{
    verify_village("start var buttons 2\nstart var dips 1\nstart scene lake at=560,560\n"
                   "0 +up\n70 -up\n"
                   "150 expect dips == 2 and buttons == 2 and distance(player, shore) < 64\n"
                   "150 expect player.vy == 0\n"
                   "150 +up\n190 -up\n200 expect player.vy < 0\n");
}

TEST(the_peak_turns_back_a_pilot_with_too_few_hoops)
{
    const char *frame = verify_village("start var hoops 4\nstart scene sky at=2400,368 dir=0\n"
                                       "200 +action\n201 -action\n500 +action\n501 -action\n"
                                       "540 +up\n600 -up\n800 expect scene is sky\n");
    ASSERT_HAS(frame, "You need 2 more");
}

TEST(restarting_the_fight_begins_it_again)
{
    verify_village("start scene swarm\n"
                   "200 +action\n201 -action\n400 +action\n401 -action\n"
                   "600 expect count(fly) > 0\n600 restart\n"
                   "610 expect count(fly) == 0 and talking\n"
                   "800 +action\n801 -action\n1000 +action\n1001 -action\n"
                   "1200 expect count(fly) > 0 and count(pea) > 0\n");
}

TEST_EACH(a_bundled_map_survives_random_play, LENGTH(MAPS))
{
    const struct outcome fuzz = shell("koma fuzz %s --runs 20", MAPS[_i]);
    ck_assert_msg(fuzz.status == 0, "%s", fuzz.err);
}

TEST_EACH(a_bundled_map_has_no_mistakes, LENGTH(MAPS))
{
    const struct outcome check = shell("koma check %s", MAPS[_i]);
    ck_assert_msg(check.status == 0, "%s", check.err);
    ck_assert_str_eq(check.err, "");
}
