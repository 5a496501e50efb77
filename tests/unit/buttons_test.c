/* A game's own buttons, from the keyboard and the mouse to scripts, replays and saved states. */
#include "core/base/array.h"
#include "core/koma_replay.h"
#include "core/koma_save.h"
#include "tests/support/desk.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define HANDLERS                                                 \
    "var shots\nvar guard\non press fire\nset shots += 1\nend\n" \
    "on every 1\nset guard = held(shield)\nend\n"
#define BUTTONS "button fire key=e label=\"Shoot\"\nbutton shield key=g\n"
#define ROOM "koma-map 1\ntile .\nscene room\n|...\n"

static const koma_button FIRE = KOMA_OWN_BUTTON, SHIELD = KOMA_OWN_BUTTON + 1;

TEST(the_api_lists_and_finds_buttons)
{
    koma_world *world = world_from(ROOM BUTTONS);
    const koma_map *map = koma_world_describe(world).map;
    koma_button button = KOMA_LEFT;
    ck_assert(koma_map_find_button(map, "shield", &button) && button == SHIELD);
    ck_assert(koma_map_find_button(map, "dash", &button) && button == KOMA_DASH);
    ck_assert(!koma_map_find_button(map, "Shield", &button));
    ck_assert_str_eq(koma_map_button(map, FIRE).label, "Shoot");
    ck_assert_str_eq(koma_map_button(map, SHIELD).label, "shield");
    ck_assert_str_eq(koma_map_button(map, SHIELD).key, "g");
    ck_assert_ptr_null(koma_map_button(map, SHIELD + 1).name);
    ck_assert_int_eq(koma_world_input(world, (koma_input){KOMA_INPUT_PRESS, SHIELD + 1}),
                     KOMA_BAD_ARGUMENT);
}

TEST(taps_that_arrive_together_each_count)
{
    koma_world *world = world_from(ROOM BUTTONS HANDLERS);
    for (int i = 0; i < 3; i++) {
        press(world, FIRE);
        release(world, FIRE);
    }
    run(world, 10);
    ck_assert_int_eq(var_named(world, "shots"), 3);
    ck_assert_uint_eq(koma_world_controls(world).down, 0);
}

TEST(a_held_button_is_in_the_hash_and_the_trace)
{
    koma_world *idle = world_from(ROOM BUTTONS);
    koma_world *busy = world_from(ROOM BUTTONS);
    press(busy, SHIELD);
    run(idle, 1);
    run(busy, 1);
    ck_assert_uint_ne(koma_world_hash(idle), koma_world_hash(busy));
    char *line = NULL;
    koma_world_trace(busy, &line, &(size_t){0});
    ASSERT_HAS(line, "\"buttons\":[\"shield\"]");
    free(line);
}

TEST(a_saved_state_knows_buttons_by_name)
{
    koma_world *world = world_from(ROOM BUTTONS);
    press(world, SHIELD);
    run(world, 1);
    for (int i = 0; i < 3; i++) {
        press(world, FIRE);
        release(world, FIRE);
    }
    char *text = NULL;
    koma_world_save(world, &text, &(size_t){0});
    const koma_map *edited = koma_world_describe(world_from(ROOM "button shield key=g\n")).map;
    koma_world *loaded = koma_world_load(edited, &(koma_load_def){.text = text}, NULL, NULL);
    for (int tick = 0; tick < 4; tick++) {
        run(loaded, 1);
        ck_assert_uint_eq(koma_world_controls(loaded).held, KOMA_BUTTON_BIT(KOMA_OWN_BUTTON));
    }
    koma_world_destroy(loaded);
    free(text);
}

TEST(replays_and_recordings_name_buttons)
{
    scratch_write("a.map", ROOM BUTTONS HANDLERS);
    scratch_write("a.replay", "koma-replay 1\nmap a.map\n0 +shield\n1 expect guard and not shots\n"
                              "1 +fire\n1 -shield\n3 expect shots == 1 and not guard\n");
    ck_assert_int_eq(shell("koma replay --update --embed a.replay && koma replay a.replay").status,
                     0);
    ASSERT_HAS(text_of_file(scratch_path("a.replay")), "1 +fire\n1 -shield\n");

    scratch_write("b.replay", "koma-replay 1\nmap a.map\n0 +fire\n900 +sheild\n");
    const struct outcome outcome = shell("koma replay b.replay 2>&1");
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.out, "b.replay:4:6: unknown button 'sheild'; did you mean 'shield'?");
}

TEST(the_fuzzer_presses_buttons)
{
    scratch_write("a.map", ROOM BUTTONS "on press fire\nassert not held(shield)\nend\n");
    ck_assert_int_eq(shell("koma fuzz a.map -o found.replay").status, 1);
    ASSERT_HAS(text_of_file(scratch_path("found.replay")), "+shield");
    ck_assert_int_eq(shell("koma replay found.replay").status, 1);
}

/* ---- At the terminal. `_i` says whether it reports releases. ---- */

TEST_EACH(a_button_is_tapped_and_held_by_its_key, 2)
{
    desk_start((struct desk_def){.statements = "\n" BUTTONS HANDLERS, .releases = _i});
    desk_warm_up();
    for (int i = 0; i < 3; i++)
        desk_tap('e', 300);
    ck_assert_int_eq(desk_var("shots"), 3);
    ck_assert(desk_moved_x() == 0 && desk_moved_y() == 0);

    desk_down('g');
    desk_wait(800);
    for (int i = 0; i < 60; i++) {
        if (i == 20)
            desk_down('d');
        desk_wait(25);
        ck_assert_int_eq(desk_var("guard"), 1);
    }
    ck_assert(desk_moved_x() > 0);
    desk_up('g');
    desk_up('d');
    desk_wait(400);
    ck_assert_int_eq(desk_var("guard"), 0);
}

TEST(a_button_works_by_its_place_in_another_layout)
{
    desk_start((struct desk_def){.statements = "\n" BUTTONS HANDLERS, .releases = true});
    desk_send("\033[1091::101u\033[1091::101;1:3u");
    desk_wait(100);
    ck_assert_int_eq(desk_var("shots"), 1);
}

TEST(the_mouse_and_the_pause_menu_have_the_buttons)
{
    desk_start((struct desk_def){.statements = "\n" BUTTONS HANDLERS});
    desk_send("\033[<0;1;1M\033[<0;1;1m");
    desk_click_on("Shoot");
    desk_wait(100);
    ck_assert_int_eq(desk_var("shots"), 1);
    desk_tap('p', 300);
    ck_assert(desk_shows("e                           Shoot") && desk_shows("qzc, yubn"));
}

TEST_EACH(space_as_a_button_still_turns_pages, 2)
{
    desk_start((struct desk_def){
        .statements = "\nbutton talk key=space\non press talk\nset n += 1\nsay \"Hi\"\nend\n",
        .releases = _i});
    desk_tap(' ', 1500);
    ck_assert(desk_shows("Hi"));
    desk_tap(' ', 1500);
    ck_assert(!desk_shows("Hi"));
    ck_assert(desk_var("n") == 1 && desk_var("actions") == 0);
}

static const struct {
    const char *key, *keys;
    uint32_t code;
    const char *role;
} COLLISIONS[] = {
    {"z", "default", 'z', "bag"},
    {"z", "default", 'b', "down-left"},
    {"tab", "default", '\t', "bag"},
    {"tab", "default", 'g', "dash"},
    {"m", "default", 'g', "sticky"},
    {"p", "default", CODE_ESCAPE, "pause"},
    {"p", "up=esc", 'g', "pause"},
    {"z", "azerty", 'z', "up"},
    {"z", "azerty", 'g', "bag"},
    {"z", "azerty,default", 'z', "bag"},
    {"z", "bag=j", 'j', "bag"},
    {"z", "bag=j", 'z', "down-left"},
    {"\xd0\xa4", "default", 0x444, "bag"},
    {"\"", "default", '"', "bag"},
};

TEST_EACH(a_collision_of_keys_is_settled, LENGTH(COLLISIONS))
{
    const koma_world *world = world_from(
        text_format(ROOM "button map key=f2\nbutton bag key=%s // \"\n", COLLISIONS[_i].key));
    const koma_map *map = koma_world_describe(world).map;
    struct keymap keymap;
    keymap_init(&keymap);
    ck_assert(keymap_parse(&keymap, COLLISIONS[_i].keys, NULL) && keymap_check(&keymap, map, NULL));
    keymap_fit(&keymap, map);
    const enum key_role role = keymap_find(&keymap, (struct key){.code = COLLISIONS[_i].code});
    ck_assert_str_eq(keymap_role_name(&keymap, role), COLLISIONS[_i].role);
}

TEST(the_player_is_told_when_a_button_gives_way)
{
    desk_start((struct desk_def){.statements = "\n" BUTTONS HANDLERS, .keys = "up=e"});
    ck_assert(desk_shows("Your keys overlap"));
    desk_tap('i', 300);
    ck_assert_int_eq(desk_var("shots"), 1);
}

TEST(a_binding_of_an_unknown_button_is_refused)
{
    scratch_write("a.map", ROOM BUTTONS);
    ASSERT_HAS(shell("koma play a.map --keys fier=j").err, "unknown control \"fier\"");
    ASSERT_HAS(shell("koma keys a.map --keys fier=j").err, "unknown control \"fier\"");
}

/* ---- Releases ---- */

#define PAIR(button)                                              \
    "var log\non press " button "\nset log = log * 10 + 1\nend\n" \
    "on release " button "\nset log = log * 10 + 2\nend\n"

TEST_EACH(presses_and_releases_take_turns, 2)
{
    const koma_button button = _i ? FIRE : KOMA_LEFT;
    koma_world *world = world_from(_i ? ROOM BUTTONS PAIR("fire") : ROOM PAIR("left"));
    press(world, button);
    run(world, 5);
    ck_assert_int_eq(var_named(world, "log"), 1);
    for (int i = 0; i < 2; i++) {
        release(world, button);
        press(world, button);
    }
    release(world, button);
    run(world, 9);
    ck_assert_int_eq(var_named(world, "log"), 121212);
}

TEST(a_release_follows_only_a_press_that_scripts_saw)
{
    koma_world *world = world_from(ROOM PAIR("action") "on press action\nsay \"Hi\"\nend\n");
    press(world, KOMA_ACTION);
    run(world, 60);
    release(world, KOMA_ACTION);
    run(world, 1);
    ck_assert_int_eq(var_named(world, "log"), 12);
    press(world, KOMA_ACTION);
    run(world, 60);
    ck_assert_int_eq(koma_world_controls(world).window, KOMA_WINDOW_CLOSED);
    release(world, KOMA_ACTION);
    run(world, 5);
    ck_assert_int_eq(var_named(world, "log"), 12);
}

TEST(a_continued_game_releases_what_was_held)
{
    const struct game_def def = {.map = scratch_write("a.map", ROOM BUTTONS PAIR("fire")),
                                 .resume = true};
    for (int i = 0; i < 2; i++) {
        struct game *game = game_open(&def, NULL);
        if (i == 0)
            game_input(game, (koma_input){KOMA_INPUT_PRESS, FIRE});
        ck_assert(game_step(game));
        ck_assert_int_eq(var_named(game_world(game), "log"), i ? 12 : 1);
        ck_assert(game_close(game, NULL));
    }
}
