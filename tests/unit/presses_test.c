/* No press is lost, and none acts after what it was made for has gone. */
#include <stdio.h>
#include <string.h>

#include "core/base/array.h"
#include "core/base/fixed.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

/* A capital presses a button, and its small letter releases it: left, right, up, down, action and
 * S for dash. A digit runs that many ticks. */
static void play(koma_world *world, const char *keys)
{
    static const char LETTERS[] = "LRUDASlrudas";
    for (; *keys; keys++) {
        const char *letter = strchr(LETTERS, *keys);
        if (!letter)
            run(world, *keys == ' ' ? 0 : *keys - '0');
        else if (letter - LETTERS < KOMA_POINTER)
            press(world, (koma_button)(letter - LETTERS));
        else
            release(world, (koma_button)(letter - LETTERS - KOMA_POINTER));
    }
}

/* Plays, and then lists the steps as a number pad has them: 6 is right, and 3 down and right. */
static const char *steps_of(const char *keys)
{
    static char steps[64];
    koma_world *world = world_in_room(31, 31, "player at=15,15 move=grid");
    size_t count = 0;
    for (int32_t tick = 0; tick < 300; tick++) {
        for (; *keys && *keys != '.'; keys++)
            play(world, (char[]){*keys, 0});
        keys += *keys == '.';
        const koma_vec from = player_of(world).at;
        run(world, 1);
        const koma_vec by = vec_sub(player_of(world).at, from);
        const bool on_centre =
            from.x % KOMA_TILE == KOMA_TILE / 2 && from.y % KOMA_TILE == KOMA_TILE / 2;
        if (on_centre && !vec_is_zero(by))
            steps[count++] = (char)('5' + sign32(by.x) - 3 * sign32(by.y));
    }
    steps[count] = '\0';
    return steps;
}

/* Here each dot is a tick, and a step takes 16. */
static const struct {
    const char *keys, *steps;
} WALKS[] = {
    /* Quick taps, of which eight are kept. */
    {"R....r....R....r....R....r....R....r....R....r....R....r", "666666"},
    {"Rr...Dd...Ll...Uu", "6248"},
    {"Rr.Dd.Dd.Dd.Dd.Ll.Ll.Ll.Ll.Uu.Uu", "622224444"},
    /* Taps that a stalled link delivers at once. */
    {"RrRr", "66"},
    {"RrDdRrUu", "6268"},
    {"RrLl", "64"},
    {"RLrl", "64"},
    {"RrRrRrRrRrRrRrRrRrRrRrRrRrRrRrRrRrRr", "666666666"},
    /* A tap rolled on to from the opposite key, and one that the opposite key outlasts. */
    {"R........L....r..l", "64"},
    {"R........L....rl", "64"},
    {"R..............L...r...l", "664"},
    {"R........L..l..r", "6"},
    /* A hold stops where it is let go, wherever it began. */
    {"R....................r", "66"},
    {"Dd....R....................r", "26"},
    {"DdDdDd....R..................................................r", "2226"},
    {"R....Dd....................................r", "626"},
    /* Two keys make a diagonal if they begin together, or are both held on a centre. */
    {"RDrd", "3"},
    {"Uu....R...D..rd", "83"},
    {"Uu....R....D..rd", "862"},
    {"Uu..R........D..........rd", "83"},
    /* An action costs a held key no step. */
    {"R....Aa.............................r", "666"},
};

TEST_EACH(each_tap_is_a_step_in_its_turn, LENGTH(WALKS))
{
    ck_assert_str_eq(steps_of(WALKS[_i].keys), WALKS[_i].steps);
}

static const char CHESTS[] = "var log 0\nplayer at=1,1 move=grid\n"
                             "actor at=3,1 solid\non action\nset log = log * 10 + 1\nend\n"
                             "actor at=2,2 solid\non action\nset log = log * 10 + 2\nend";

static const struct {
    const char *keys;
    int32_t log;
} ERRANDS[] = {
    {"R2r4A2a", 1},     {"Rr1Aa1Aa", 11}, {"Rr1Aa1Dd1Aa1Ll", 12},
    {"RrDdAaRrAa", 21}, {"Rr1Aa1Uu", 1},  {"Rr1Uu1Aa", 0},
};

TEST_EACH(an_action_waits_for_the_steps_before_it, LENGTH(ERRANDS))
{
    koma_world *world = world_in_room(9, 9, CHESTS);
    play(world, ERRANDS[_i].keys);
    ck_assert_int_eq(var_named(world, "log"), 0);
    run(world, 100);
    ck_assert_int_eq(var_named(world, "log"), ERRANDS[_i].log);
}

static void stand(koma_world *world, koma_mover *mover, void *context)
{
    (void)world;
    *(int32_t *)context += (mover->pressed & KOMA_BUTTON_BIT(KOMA_UP)) != 0;
}

static const char *const MODELS[] = {"walk", "grid", "accel", "thrust", "still", "stand"};

TEST_EACH(taps_between_two_ticks_all_count_under_every_model, LENGTH(MODELS))
{
    int32_t ups_seen = 0;
    const koma_rules rules = {.name = "standing",
                              .models = &(koma_model_def){"stand", stand},
                              .model_count = 1,
                              .context = &ups_seen};
    char map[256];
    snprintf(map, sizeof map,
             "var log 0\nplayer at=4,4 move=%s\non press up\nset log = log * 10 + 1\nend\n"
             "on press action\nset log = log * 10 + 2\nend",
             MODELS[_i]);
    koma_world *world = world_with_rules(&rules, 9, 9, map);
    play(world, "UuAaAaSsSsUuUu 9");
    ck_assert_int_eq(var_named(world, "log"), 12211);
    ck_assert(!koma_world_controls(world).dashing);
    ck_assert_int_eq(ups_seen, strcmp(MODELS[_i], "stand") == 0 ? 3 : 0);
}

TEST(a_flood_of_taps_leaves_each_button_as_its_last_event_did)
{
    koma_world *world = world_in_room(9, 9, "player at=4,4");
    play(world, "U1");
    for (int32_t i = 0; i < 100; i++)
        play(world, "Aa");
    play(world, "uL");
    ck_assert_uint_eq(koma_world_controls(world).down, KOMA_BUTTON_BIT(KOMA_LEFT));
    run(world, 14);
    ck_assert_uint_eq(koma_world_controls(world).held, KOMA_BUTTON_BIT(KOMA_LEFT));
}

/* What the first step runs into, and the column where that leaves the player. */
static const struct {
    const char *handler;
    int32_t column;
} SURPRISES[] = {
    {"on touch\nsay \"!\"\nend", 2},
    {"on touch cutscene\nwait 20\nend", 2},
    {"on touch\ngo far\nend", 10},
    {"on touch\ngo cellar\nend", 0},
    {"on touch\nset player.at = 12,1\nend", 12},
    {"on touch\nrestart\nend", 1},
};

TEST_EACH(a_surprise_drops_the_presses_that_wait, LENGTH(SURPRISES))
{
    char map[256];
    snprintf(map, sizeof map,
             "player at=1,1 move=grid\nmarker far at=10,1\nactor at=2,1\n%s\n"
             "scene cellar\n|.........\nplayer at=0,0 move=grid",
             SURPRISES[_i].handler);
    koma_world *world = world_in_room(20, 3, map);
    /* When the touch comes, some are kept for the step and some have not yet had their tick. */
    play(world, "RrRrRrRrRrRrRrRrRrRrRrRr 99999");
    for (int32_t i = 0; i < 4; i++)
        play(world, "Aa 99");
    ck_assert_int_eq(koma_world_controls(world).window, KOMA_WINDOW_CLOSED);
    ck_assert_int_eq(player_of(world).at.x, SURPRISES[_i].column * KOMA_TILE + KOMA_TILE / 2);
}

TEST(the_players_restart_drops_them_too_but_a_held_key_goes_on)
{
    koma_world *world = world_in_room(20, 9, "player at=1,1 move=grid");
    play(world, "RrRrRrRrRrRrD 2");
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    play(world, "99 d 99999");
    assert_vec(player_of(world).at, 48, 112);
}

TEST(a_click_takes_the_place_of_earlier_taps)
{
    koma_world *world = world_in_room(20, 9, "player at=1,1 move=grid");
    play(world, "RrRrRrRrRrRr 2");
    press_pointer(world, 80, 144);
    release(world, KOMA_POINTER);
    run(world, 1);
    char *state = state_text(world);
    ck_assert_msg(!strstr(state, " kept"), "%s", state);
    free(state);
    run(world, 200);
    assert_vec(player_of(world).at, 80, 144);
}

TEST(taps_made_at_once_turn_only_the_page_that_was_on_show)
{
    koma_world *world = world_in_room(
        9, 3, "var pages 0\nplayer at=1,1\non start\nwhile 1\nsay \"a\"\nset pages += 1\nend\nend");
    run(world, 30);
    play(world, "AaAaAaAaAaAa 99");
    ck_assert_int_eq(var_named(world, "pages"), 1);
}

TEST(taps_made_at_once_each_move_among_choices)
{
    koma_world *world = world_in_room(9, 3,
                                      "var picked 0\nplayer at=1,1\non start\nchoose \"?\"\n"
                                      "option \"a\"\noption \"b\"\noption \"c\"\nset picked = 3\n"
                                      "end\nend");
    run(world, 30);
    play(world, "DdDdAa 9");
    ck_assert_int_eq(var_named(world, "picked"), 3);
}

TEST(taps_made_at_the_title_screen_do_not_reach_the_game)
{
    koma_world *world = world_from("koma-map 1\ntitle \"T\"\ntile .\nvar shots 0\nscene s\n|..\n"
                                   "player at=0,0\non press action\nset shots += 1\nend\n");
    play(world, "AaAaAa 9");
    ck_assert_int_eq(var_named(world, "shots"), 0);
    play(world, "Aa 1");
    ck_assert_int_eq(var_named(world, "shots"), 1);
}

static const char *const THREE_BUMPS[] = {"RrRrRrRr", "R2r2R2r2R2r2R2r", "R2r99R2r2R2r2R2r"};

TEST_EACH(each_tap_against_a_foe_is_a_touch_of_its_own, LENGTH(THREE_BUMPS))
{
    koma_world *world = world_from("koma-map 1\nvar hits\ntile .\nscene s\n|...\n"
                                   "player at=0,0 move=grid\n"
                                   "actor at=2,0 solid\non touch\nset hits += 1\nend\n");
    play(world, THREE_BUMPS[_i]);
    run(world, 60);
    ck_assert_int_eq(var_named(world, "hits"), 3);
}
