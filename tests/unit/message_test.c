/* The message window's timing, input and queue, as koma_world_message reports them. */
#include "core/base/buffer.h"
#include "core/message/view.h"
#include "core/script/status.h"
#include "core/world/world.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static koma_message message_of(koma_world *world)
{
    koma_message message;
    ck_assert_msg(koma_world_message(world, &message), "no window is open");
    return message;
}

static bool is_open(koma_world *world)
{
    koma_message message;
    return koma_world_message(world, &message);
}

static uint32_t fade_of(const koma_world *world)
{
    struct window_view view;
    return window_view(world->sim.map, &world_player(world)->window, &view) ? view.fade_ticks : 0;
}

/* The window has faded in, and shows no text yet. */
static koma_world *world_saying(const char *lines)
{
    struct buffer text = {0};
    buffer_format(&text, "var n 0\non start\n%s\nend\nplayer at=2,2%c", lines, '\0');
    koma_world *world = world_in_room(8, 8, text.bytes.at);
    buffer_free(&text);
    run(world, 1 + 16);
    ck_assert_str_eq(message_of(world).text, "");
    return world;
}

static int ticks_to_complete(koma_world *world)
{
    int ticks = 0;
    for (; !message_of(world).complete; ticks++)
        run(world, 1);
    return ticks;
}

static void dismiss(koma_world *world)
{
    ticks_to_complete(world);
    tap(world, KOMA_ACTION);
    run(world, 1);
}

TEST(the_window_fades_in_over_16_ticks_and_out)
{
    koma_world *world = world_in_room(8, 8, "on start\nsay \"Hi\"\nend");
    for (uint32_t fade = 0; fade <= 16; fade++) {
        run(world, 1);
        ck_assert_str_eq(message_of(world).text, "");
        ck_assert_uint_eq(fade_of(world), fade);
    }
    dismiss(world);
    for (uint32_t fade = 16; fade > 0; fade--) {
        ck_assert_uint_eq(fade_of(world), fade);
        ck_assert(!message_of(world).complete);
        run(world, 1);
    }
    ck_assert(!is_open(world));
}

TEST(text_appears_one_code_point_a_tick)
{
    static const char *const STAGES[] = {"a", "aあ", "aあe", "aあe\u0301", "aあe\u0301😀"};
    koma_world *world = world_saying("say \"aあe\u0301😀\"");
    for (size_t i = 0; i < LENGTH(STAGES); i++) {
        run(world, 1);
        ck_assert_str_eq(message_of(world).text, STAGES[i]);
        ck_assert(message_of(world).complete == (i == LENGTH(STAGES) - 1));
    }
}

#define SAY(text) "say \"" text "\""

static const struct {
    const char *line;
    int ticks, held_ticks;
} TIMINGS[] = {
    {SAY(""), 1, 1},
    {SAY("abc"), 3, 3},
    {SAY("abcd"), 4, 4},
    {SAY("abcdefghi"), 9, 4},
    {SAY("abcdefghij"), 10, 5},
    {SAY("abcd。e"), 6 + 24, 5 + 12},
    {SAY("abcd？e"), 6 + 24, 5 + 12},
    {SAY("abcd！e"), 6 + 24, 5 + 12},
    {SAY("abcd…e"), 6 + 24, 5 + 12},
    {SAY("abcd、e"), 6 + 12, 5 + 6},
    {SAY("abcd. e"), 7 + 24, 5 + 12},
    {SAY("abcd? e"), 7 + 24, 5 + 12},
    {SAY("abcd! e"), 7 + 24, 5 + 12},
    {SAY("abcd, e"), 7 + 12, 5 + 6},
    {SAY("abcd.#b e"), 7 + 24, 5 + 12},
    {SAY("3.14,1?!x"), 9, 4},
    {SAY("abcd#.e"), 5 + 12, 5 + 6},
    {SAY("abcd。#.#.e"), 6 + 48, 5 + 24},
    {SAY("abcd。#ne"), 6 + 24, 5 + 12},
    {SAY("a、bc"), 4 + 12, 4 + 12},
    {SAY("#.a"), 1 + 12, 1 + 12},
    {SAY("abc。"), 4, 4},
    {SAY("#na#n#nb#rc#b#<#>#=#^#vd#[2,ruby]#n"), 4, 4},
};

TEST_EACH(pauses_add_to_the_usual_tick_and_markup_takes_none, LENGTH(TIMINGS))
{
    ck_assert_int_eq(ticks_to_complete(world_saying(TIMINGS[_i].line)), TIMINGS[_i].ticks);
}

TEST_EACH(holding_shows_6_a_tick_after_the_first_3_and_halves_pauses, 2 * LENGTH(TIMINGS))
{
    koma_world *world = world_saying(TIMINGS[_i / 2].line);
    press(world, _i % 2 ? KOMA_POINTER : KOMA_ACTION);
    ck_assert_int_eq(ticks_to_complete(world), TIMINGS[_i / 2].held_ticks);
}

TEST(a_finished_page_waits_for_a_fresh_press)
{
    koma_world *world = world_saying("say \"One\"\nset n = 1\nsay \"Two\"");
    press(world, KOMA_ACTION);
    run(world, 300);
    ck_assert_str_eq(message_of(world).text, "One");
    ck_assert_int_eq(var_named(world, "n"), 0);
    release(world, KOMA_ACTION);
    run(world, 1);
    tap(world, KOMA_POINTER);
    run(world, 1);
    ck_assert_int_eq(var_named(world, "n"), 1);
    ck_assert_uint_eq(fade_of(world), 16);
    ck_assert_int_eq(ticks_to_complete(world), 3);
    ck_assert_str_eq(message_of(world).text, "Two");
}

TEST(holding_action_through_the_last_page_does_not_reopen_the_conversation)
{
    koma_world *world = world_in_room(8, 8,
                                      "var talks 0\nvar presses 0\nplayer at=2,2 dir=0\n"
                                      "on press action\nset presses += 1\nend\n"
                                      "actor sage at=3,2 solid\n"
                                      "on action\nset talks += 1\nsay \"Hello\"\nend");
    tap(world, KOMA_ACTION);
    run(world, 1);
    ticks_to_complete(world);
    press(world, KOMA_ACTION);
    run(world, 200);
    ck_assert(!is_open(world));
    ck_assert_int_eq(var_named(world, "talks"), 1);
    ck_assert_int_eq(var_named(world, "presses"), 1);
    release(world, KOMA_ACTION);
    run(world, 1);
    press(world, KOMA_ACTION);
    run(world, 1);
    ck_assert_int_eq(var_named(world, "talks"), 2);
}

TEST(the_player_stands_and_its_touches_wait_while_others_go_on)
{
    koma_world *world = world_in_room(16, 8,
                                      "var hits 0\non start\nsay \"Hi\"\nend\nplayer at=2,2\n"
                                      "actor ball at=3,2 circle=4 move=heading speed=2 dir=180\n"
                                      "on touch repeat=100\nset hits += 1\nend");
    run(world, 1);
    press(world, KOMA_DOWN);
    run(world, 15);
    ck_assert_int_eq(player_of(world).at.y, UNITS(80));
    ck_assert_int_eq(actor_named(world, "ball").at.x, UNITS(80));
    koma_actor ball = actor_named(world, "ball");
    ball.speed = 0;
    koma_actor_set(world, koma_world_find(world, "ball"), &ball);
    dismiss(world);
    ck_assert_int_eq(var_named(world, "hits"), 0);
    run(world, 20);
    ck_assert_int_eq(var_named(world, "hits"), 1);
    ck_assert_int_gt(player_of(world).at.y, UNITS(80));
}

TEST(a_touch_of_the_players_does_not_repeat_while_the_window_is_open)
{
    koma_world *world = world_in_room(8, 8,
                                      "var burns\nplayer at=1,1\nactor lava at=2,1 rect=40,40\n"
                                      "on touch\nsay \"Hot\"\nend\n"
                                      "on touch repeat=10\nset burns += 1\nend");
    press(world, KOMA_RIGHT);
    run(world, 100);
    ck_assert_int_eq(var_named(world, "burns"), 1);
    dismiss(world);
    run(world, 16 + 1);
    ck_assert_int_eq(var_named(world, "burns"), 2);
}

TEST(messages_queue_in_turn_and_a_conversation_is_not_interrupted)
{
    static const char *const PAGES[] = {"a1", "a2", "c", "b"};
    koma_world *world = world_in_room(8, 8,
                                      "on start\nwait 5\nsay \"b\"\nend\n"
                                      "on start\nsay \"a1\"\nsay \"a2\"\nend\n"
                                      "on start\nwait 2\nsay \"c\"\nend");
    run(world, 1);
    for (size_t i = 0; i < LENGTH(PAGES); i++) {
        ticks_to_complete(world);
        ck_assert_str_eq(message_of(world).text, PAGES[i]);
        dismiss(world);
    }
    run(world, 16);
    ck_assert(!is_open(world));
}

TEST(pages_queued_in_one_tick_come_in_the_order_of_their_scripts)
{
    static const char *const PAGES[] = {"a", "b", "c"};
    koma_world *world = world_in_room(
        8, 8, "on start\nsay \"a\"\nend\non start\nsay \"b\"\nend\non start\nsay \"c\"\nend");
    run(world, 1);
    for (size_t i = 0; i < LENGTH(PAGES); i++) {
        ticks_to_complete(world);
        ck_assert_str_eq(message_of(world).text, PAGES[i]);
        dismiss(world);
    }
}

TEST(a_page_that_comes_while_the_window_closes_brings_it_back)
{
    koma_world *world = world_saying("say \"a\"\nwait 6\nsay \"b\"");
    dismiss(world);
    run(world, 6);
    ck_assert_uint_eq(fade_of(world), 10);
    ck_assert_int_eq(ticks_to_complete(world), 6 + 1);
    ck_assert_str_eq(message_of(world).text, "b");
}

#define SHOP                                                                              \
    "choose \"Buy?\"\noption \"Sword\" if n > 0\nset n = 1\noption \"Pie for {n + 2}\"\n" \
    "set n = 2\noption \"#rMap\"\nset n = 3\noption \"No\"\nset n = 4\nend\nset n = n * 10"

static const struct {
    const char *keys;
    int32_t result;
} PICKS[] = {{"", 20}, {"d", 30}, {"dd", 40}, {"ddd", 20}, {"u", 40}, {"du", 20}};

TEST_EACH(choices_are_picked_with_up_down_and_action, LENGTH(PICKS))
{
    koma_world *world = world_saying(SHOP);
    ck_assert_uint_eq(message_of(world).choice_count, 0);
    ticks_to_complete(world);
    const koma_message message = message_of(world);
    ck_assert_uint_eq(message.choice_count, 3);
    ck_assert_str_eq(message.choices[0], "Pie for 2");
    ck_assert_str_eq(message.choices[1], "Map");
    for (const char *key = PICKS[_i].keys; *key; key++) {
        tap(world, *key == 'u' ? KOMA_UP : KOMA_DOWN);
        run(world, 2);
    }
    dismiss(world);
    ck_assert_int_eq(var_named(world, "n"), PICKS[_i].result);
}

static void choose(koma_world *world, uint32_t choice)
{
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = choice});
    run(world, 1);
}

TEST(a_choose_event_picks_among_the_choices_on_show_and_a_stray_click_does_not)
{
    koma_world *world = world_saying(SHOP);
    choose(world, 1);
    ticks_to_complete(world);
    choose(world, 4);
    tap(world, KOMA_POINTER);
    run(world, 2);
    ck_assert_int_eq(var_named(world, "n"), 0);
    choose(world, 2);
    ck_assert_int_eq(var_named(world, "n"), 30);
}

TEST(a_choose_with_no_option_on_show_acts_as_a_say)
{
    koma_world *world = world_saying("choose \"Q\"\noption \"A\" if n\nset n = 5\nend\nset n += 1");
    dismiss(world);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

TEST(colour_lasts_through_a_conversation_but_size_and_height_reset)
{
    koma_world *world = world_saying("say \"#r#<#^a\"\nsay \"b\"\nwait 1\nsay \"c\"");
    struct window_view view;
    dismiss(world);
    ck_assert(window_view(world->sim.map, &world_player(world)->window, &view));
    ck_assert(view.page.at[0].red && view.page.at[0].size == 0 && view.page.at[0].rise == 0);
    dismiss(world);
    run(world, 1);
    ck_assert(window_view(world->sim.map, &world_player(world)->window, &view));
    ck_assert(view.page.at[0].code == 'c' && !view.page.at[0].red);
}

static const struct {
    const char *line, *speaker;
    uint16_t portrait;
} SPEAKERS[] = {
    {"say \"x\"", "Mara", 0},
    {"remove self\nwait 5\nsay \"x\"", "Mara", 0},
    {"say \"x\" portrait=frown", "Mara", 1},
    {"say \"x\" portrait=none", "Mara", NO_SPRITE},
    {"say \"x\" speaker=\"\"", "", NO_SPRITE},
    {"say \"x\" portrait=frown speaker=\"\\\"Al\\\" #1\"", "\"Al\" #1", 1},
    {"say old-tom \"x\"", "Tom", NO_SPRITE},
    {"choose player \"x\"\noption \"y\"\nend", "", NO_SPRITE},
};

TEST_EACH(a_page_has_the_speaker_and_portrait_of_its_actor_unless_it_says_otherwise,
          LENGTH(SPEAKERS))
{
    struct buffer text = {0};
    buffer_format(&text,
                  "picture smile\n|:)\npicture frown\n|:(\nactor old-tom at=5,5 speaker=\"Tom\"\n"
                  "actor mara at=3,3 speaker=\"Mara\" portrait=smile\non start\n%s\nend%c",
                  SPEAKERS[_i].line, '\0');
    koma_world *world = world_in_room(8, 8, text.bytes.at);
    buffer_free(&text);
    run(world, 10);
    struct window_view view;
    ck_assert(window_view(world->sim.map, &world_player(world)->window, &view));
    ck_assert_str_eq(message_of(world).speaker, SPEAKERS[_i].speaker);
    ck_assert_uint_eq(view.portrait, SPEAKERS[_i].portrait);
}

static void assert_spells(struct letters letters, const char *ascii)
{
    ck_assert_uint_eq(letters.count, strlen(ascii));
    for (uint32_t i = 0; i < letters.count; i++)
        ck_assert_int_eq(letters.at[i].code, ascii[i]);
}

TEST(the_status_line_follows_the_variables_and_a_scene_may_replace_it)
{
    static struct letter storage[TEXT_MAX_LETTERS];
    koma_world *world = world_from("koma-map 1\ntile .\nvar hp 3\nstatus \"HP {hp}/{2 * 2}\"\n"
                                   "scene a\n|..\non start\nset hp = -1\nwait 1\ngo b\nend\n"
                                   "scene b\n|..\nstatus \"x {player.x + 0.5}\"\n");
    assert_spells(status_letters(&world->sim, storage), "HP 3/4");
    run(world, 1);
    assert_spells(status_letters(&world->sim, storage), "HP -1/4");
    run(world, 1);
    assert_spells(status_letters(&world->sim, storage), "x 16.5");
}

TEST(the_first_status_line_that_holds_is_shown_and_the_scenes_come_first)
{
    static const char *const SHOWN[] = {"", "b", "a", "c", "a"};
    static struct letter storage[TEXT_MAX_LETTERS];
    koma_world *world = world_from("koma-map 1\ntile .\nstatus \"a\" if tick > 1\n"
                                   "status \"b\" if tick > 0\n"
                                   "scene room\n|..\nstatus \"c\" if tick == 3\n");
    for (size_t i = 0; i < LENGTH(SHOWN); i++) {
        assert_spells(status_letters(&world->sim, storage), SHOWN[i]);
        run(world, 1);
    }
}

TEST(finishing_closes_the_window_stops_every_script_and_keeps_its_text)
{
    koma_world *world = world_in_room(8, 8,
                                      "var n 7\non start\nsay \"Hi\"\nend\n"
                                      "on every 5\nfinish \"Score {n}\"\nset n = 0\nend\n"
                                      "on every 5\nset n = 0\nend");
    run(world, 5);
    ck_assert(koma_world_finished(world) && !is_open(world));
    run(world, 10);
    ck_assert_int_eq(var_named(world, "n"), 7);
    assert_spells(ending_letters(&world->sim), "Score 7");
}

TEST_EACH(a_skip_shows_the_whole_page_and_a_press_beside_it_does_not_turn_it, 2)
{
    koma_world *world = world_in_room(8, 8, "on start\nsay \"One. Two.\"\nsay \"Three\"\nend");
    run(world, _i == 0 ? 2 : 22);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_SKIP});
    tap(world, KOMA_ACTION);
    run(world, 5);
    ck_assert_str_eq(message_of(world).text, "One. Two.");
    ck_assert(message_of(world).complete);
    ck_assert_uint_eq(fade_of(world), 16);

    /* On a page that is whole it does nothing, and it is not kept for the next. */
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_SKIP});
    run(world, 1);
    ck_assert_str_eq(message_of(world).text, "One. Two.");
    dismiss(world);
    run(world, 1);
    ck_assert(!message_of(world).complete);
}
