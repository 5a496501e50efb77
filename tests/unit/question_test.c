/* Choices from lists, cancelling, typed answers, and speakers that expressions give. */
#include <stdio.h>
#include <stdlib.h>

#include "core/base/buffer.h"
#include "core/koma_replay.h"
#include "tests/support/desk.h"
#include "tests/support/frames.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define DECLARATIONS                                                           \
    "var out none\nvar name \"Pip\"\nvar bag [\"key\", \"rope\", \"{{x}}\"]\n" \
    "status \"={out}=\"\npicture glad\n|:-)\npicture sad\n|:-(\n"              \
    "kind bat speaker=(\"Bat {self.n}\") portrait=sad\nvar self.n 1\n"         \
    "var self.nick \"Bat\"\n"                                                  \
    "script slow(n)\nwait 1\nreturn n * 2\nend\n"

static koma_world *world_saying(const char *lines)
{
    struct buffer text = {0};
    buffer_format(&text,
                  "koma-map 1\ntile .\n|\n" DECLARATIONS "scene s\n|....\non start\n%s\nend\n"
                  "actor a kind=bat at=2,0\nactor b kind=bat at=3,0\nvar self.n 2\n%c",
                  lines, '\0');
    koma_world *world = world_from(text.bytes.at);
    buffer_free(&text);
    return world;
}

static void give(koma_world *world, koma_input input)
{
    ck_assert_int_eq(koma_world_input(world, input), KOMA_OK);
}

static koma_message whole_page(koma_world *world)
{
    koma_message message;
    for (int32_t i = 0; !koma_world_message(world, &message) || !message.complete; i++) {
        ck_assert_int_lt(i, 300);
        run(world, 1);
    }
    return message;
}

static void pick(koma_world *world, uint32_t choice)
{
    give(world, (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = choice});
    run(world, 1);
}

static void type(koma_world *world, const char *ascii)
{
    for (; *ascii; ascii++)
        give(world, (koma_input){.kind = KOMA_INPUT_TYPE, .x = *ascii});
}

static const struct {
    const char *options;
    uint32_t count, choice;
    const char *text, *out;
} LISTS[] = {
    {"option for i in bag\nset out = i", 3, 3, "{x}", "={x}="},
    {"option \"A\"\noption for i in bag \"a {i}\" if i != \"key\"\nset out = i\noption \"Z\"", 4, 2,
     "a rope", "=rope="},
    {"option for i in bag\noption for j in 5..400 step 5 \"{j}/{kept}\"\nset out = [j, kept]", 83,
     83, "400/7", "=[400, 7]="},
    {"option for i in []\noption \"{kept}\" if kept\nlet x = 1\nset out = x + kept", 1, 1, "7",
     "=8="},
    {"option for i in 3..1\noption for foe in bat \"{foe.n}\"\nset out = foe", 2, 2, "2", "=b="},
    {"option for i in 1..9 \"{slow(i)}\" if slow(i) > 10\nset out = i", 4, 1, "12", "=6="},
};

TEST_EACH(a_script_learns_which_item_was_picked, LENGTH(LISTS))
{
    struct buffer lines = {0};
    buffer_format(&lines, "let kept = 7\nchoose \"{kept}?\"\n%s\nend%c", LISTS[_i].options, '\0');
    koma_world *world = world_saying(lines.bytes.at);
    buffer_free(&lines);
    const koma_message message = whole_page(world);
    ck_assert_str_eq(message.text, "7?");
    ck_assert_uint_eq(message.choice_count,
                      (uint32_t)min32((int32_t)LISTS[_i].count, KOMA_CHOICE_MAX));
    ck_assert_uint_eq(koma_world_question(world).choice_count, LISTS[_i].count);
    ck_assert_str_eq(koma_world_choice(world, LISTS[_i].choice), LISTS[_i].text);
    ck_assert_ptr_null(koma_world_choice(world, LISTS[_i].count + 1));

    koma_snapshot *snapshot = koma_snapshot_create(world);
    koma_world *other = koma_world_create(koma_world_describe(world).map, NULL);
    koma_snapshot_restore(snapshot, other);
    pick(other, LISTS[_i].choice);
    ck_assert_str_eq(koma_world_status(other), LISTS[_i].out);
    koma_snapshot_destroy(snapshot);
    koma_world_destroy(other);
}

TEST(the_item_is_the_one_shown_even_if_the_list_has_changed)
{
    koma_world *world = world_saying("choose \"?\"\noption for i in bag\nset out = i\nend\nend\n"
                                     "on every 30\nset bag = repeat([\"junk\"], 100000)");
    whole_page(world);
    run(world, 400);
    pick(world, 2);
    ck_assert_str_eq(koma_world_status(world), "=rope=");
}

TEST(too_many_choices_are_refused_with_their_line)
{
    koma_world *world = world_saying("choose \"?\"\noption for i in 0..1000\nend");
    ck_assert_int_eq(koma_world_step(world), KOMA_OVER_LIMIT);
    ck_assert_uint_eq(koma_world_error(world)->line, 23);
}

static const struct {
    const char *lines, *typed, *out;
} ANSWERS[] = {
    {"ask name \"?\"\nset out = name", "", "=Pip="},
    {"ask name \"?\"\nset out = name", "  A #r{b}  ", "=A #r{b}="},
    {"ask name \"?\" length=3\nset out = name", "abcdef", "=abc="},
    {"let pet = \"Rex\"\nask pet a \"?\"\nset out = [pet, name]", "7", "=[7, Pip]="},
    {"ask b.nick \"?\"\nset out = [a.nick, b.nick]", "Bo", "=[Bat, Bo]="},
    {"let all = [a, b]\nask all[0].nick \"{slow(0)}\"\nset out = [a.nick, b.nick]", "Al",
     "=[Al, Bat]="},
    {"remove b\nask b.nick \"?\"\nset out = a.nick", "Bo", "=Bat="},
};

TEST_EACH(an_answer_goes_into_its_variable, LENGTH(ANSWERS))
{
    koma_world *world = world_saying(ANSWERS[_i].lines);
    run(world, 2);
    type(world, "early");
    whole_page(world);
    const uint64_t hash = koma_world_hash(world);
    type(world, ANSWERS[_i].typed);
    ck_assert_int_eq(koma_world_hash(world) == hash, !*ANSWERS[_i].typed);
    ck_assert_int_eq(koma_world_input(world, (koma_input){.kind = KOMA_INPUT_TYPE, .x = 0x1b}),
                     KOMA_BAD_ARGUMENT);
    tap(world, KOMA_ACTION);
    run(world, 2);
    ck_assert_str_eq(koma_world_status(world), ANSWERS[_i].out);
}

static const struct {
    const char *lines, *speaker, *portrait;
} SPEAKERS[] = {
    {"say \"Hi\" speaker=\"{name}\"", "{name}", ""},
    {"say \"Hi\" speaker=name portrait=glad", "Pip", ":-)"},
    {"let mood = \"sad\"\nsay \"Hi\" portrait=mood speaker=(\"Sir {name}\")", "Sir Pip", ":-("},
    {"say b \"Hi\"", "Bat 2", ":-("},
    {"say b \"Hi\" speaker=\"Voice\"", "Voice", ""},
    {"let who = a\nsay \"Hi\" portrait=who speaker=slow(2)", "4", ":-("},
};

TEST_EACH(an_expression_may_give_the_speaker, LENGTH(SPEAKERS))
{
    koma_world *world = world_saying(SPEAKERS[_i].lines);
    ck_assert_str_eq(whole_page(world).speaker, SPEAKERS[_i].speaker);
    const char *screen = frame_of(world, NULL)->text;
    ck_assert_msg(strstr(screen, SPEAKERS[_i].speaker) && strstr(screen, SPEAKERS[_i].portrait),
                  "%s", screen);
}

TEST_EACH(a_saved_game_keeps_the_answer_and_the_speaker, 2)
{
    koma_world *world = world_saying(
        "ask name \"Who?\" speaker=(\"Sir {name}\") portrait=(\"gl\" + \"ad\")\nset out = name");
    whole_page(world);
    type(world, "A,=%");
    const koma_map *map =
        koma_world_describe(_i == 0 ? world
                                    : world_saying("ask name \"Name?\" length=2 speaker=(\"Sir "
                                                   "{name}\") portrait=glad\nset out = name"))
            .map;
    koma_world *loaded = continued_on(map, world, NULL, NULL);
    ck_assert_ptr_nonnull(loaded);
    ck_assert_int_eq(koma_world_hash(loaded) == koma_world_hash(world), _i == 0);
    ck_assert_str_eq(whole_page(loaded).speaker, "Sir Pip");
    ck_assert_ptr_nonnull(strstr(frame_of(loaded, NULL)->text, ":-)"));
    tap(loaded, KOMA_ACTION);
    run(loaded, 2);
    ck_assert_str_eq(koma_world_status(loaded), _i == 0 ? "=A,=%=" : "=A,=");
    koma_world_destroy(loaded);
}

#define ITEMS "option for i in bag\nset out = i\n"
#define NUMBERS "option for i in 1..20\nset out = -i\n"

static const struct {
    const char *options;
    uint32_t choice;
    const char *out;
} EDITS[] = {
    {ITEMS NUMBERS, 15, "=-12="},
    {NUMBERS ITEMS, 22, "=rope="},
    {"option \"New\"\n" ITEMS NUMBERS, 3, "=rope="},
    {"option for i in bag \"{i} of {name}\"\nset out = i\n" NUMBERS, 2, "=rope="},
    {"option for i in [7, 8]\nset out = i\n" NUMBERS, 2, "=8="},
};

TEST_EACH(a_saved_page_offers_its_lists_as_the_map_has_them, LENGTH(EDITS))
{
    koma_world *world = world_saying("choose \"?\"\n" ITEMS NUMBERS "end");
    whole_page(world);
    give(world, (koma_input){.kind = KOMA_INPUT_SCROLL, .y = 14});
    struct buffer lines = {0};
    buffer_format(&lines, "choose \"?\"\n%send%c", EDITS[_i].options, '\0');
    koma_world *loaded =
        continued_on(koma_world_describe(world_saying(lines.bytes.at)).map, world, NULL, NULL);
    buffer_free(&lines);
    ck_assert_ptr_nonnull(loaded);
    ck_assert_int_eq(koma_world_hash(loaded) == koma_world_hash(world), _i == 0);
    whole_page(loaded);
    pick(loaded, EDITS[_i].choice);
    ck_assert_str_eq(koma_world_status(loaded), EDITS[_i].out);
    koma_world_destroy(loaded);
}

/* Nobody can type a space first, but a saved state may be edited: Z is 90, and a space 32. */
TEST(a_saved_answer_of_only_spaces_is_no_answer)
{
    koma_world *first = world_saying("ask name \"?\"\nset out = name");
    whole_page(first);
    type(first, "Z");
    char *state = state_text(first);
    char edited[1024];
    snprintf(edited, sizeof edited, "%s", state);
    free(state);
    char *code = strstr(edited, "%90;");
    ck_assert_ptr_nonnull(code);
    code[1] = '3';
    code[2] = '2';
    const koma_load_def def = {.text = edited};
    koma_world *world = koma_world_load(koma_world_describe(first).map, &def, NULL, NULL);
    ck_assert_ptr_nonnull(world);
    tap(world, KOMA_ACTION);
    run(world, 2);
    ck_assert_str_eq(koma_world_status(world), "=Pip=");
    koma_world_destroy(world);
}

TEST(a_local_that_was_asked_for_is_saved)
{
    koma_world *world = world_saying("let pet = \"Rex\"\nask pet \"?\"\nwait 9\nset out = pet");
    whole_page(world);
    type(world, "Bo");
    tap(world, KOMA_ACTION);
    run(world, 2);
    koma_world *loaded = continued_on(koma_world_describe(world).map, world, NULL, NULL);
    run(loaded, 20);
    ck_assert_str_eq(koma_world_status(loaded), "=Bo=");
    koma_world_destroy(loaded);
}

/* ---- At the keyboard ---- */

static void sit_down(const char *lines, bool releases)
{
    struct buffer text = {0};
    buffer_format(&text, "\non start\n%s\nend\n" DECLARATIONS "%c", lines, '\0');
    desk_start((struct desk_def){.statements = text.bytes.at, .releases = releases});
    buffer_free(&text);
    desk_wait(1000);
}

static void send_slowly(const char *bytes)
{
    desk_send(bytes);
    desk_wait(800);
}

/* In the last frame. */
static void click_region(koma_region_kind kind)
{
    const koma_regions *regions = &desk.frontend.session.regions;
    const koma_region *region = regions->at;
    for (; region->kind != kind; region++)
        ck_assert(region + 1 < regions->at + regions->count);
    struct buffer click = {0};
    for (const char *final = "Mm"; *final; final++)
        buffer_format(&click, "\033[<0;%d;%d%c", region->area.column + 1, region->area.row + 1,
                      *final);
    buffer_add(&click, "", 1);
    send_slowly(click.bytes.at);
    buffer_free(&click);
}

#define LONG_LIST                                                                                 \
    "choose \"?\"\noption for i in 1..40 \"No. {i}.\"\nset out = i\noption \"Back\" cancel\nset " \
    "out = \"back\"\nend\nsay \"Next\""

TEST(a_long_list_scrolls_by_keys_wheel_and_clicks)
{
    sit_down(LONG_LIST, false);
    ck_assert(desk_shows("No. 9.") && !desk_shows("No. 10."));
    send_slowly("\033[6~");
    send_slowly("j");
    ck_assert(desk_shows("11/41"));
    send_slowly("\033[<65;9;9M\033[<65;9;9M\033[<65;9;9M\033[<64;9;9M");
    ck_assert(desk_shows("13/41"));
    click_region(KOMA_REGION_SCROLL_DOWN);
    ck_assert(desk_shows("22/41"));
    desk_click_on("No. 25.");
    desk_wait(100);
    ck_assert(desk_shows("=25="));
}

TEST_EACH(escape_or_a_click_cancels_and_elsewhere_escape_pauses, 2)
{
    sit_down(LONG_LIST, false);
    if (_i == 0)
        desk_send("\033");
    else
        desk_click_on("Esc");
    desk_wait(1500);
    ck_assert(desk_shows("=back=") && !desk.frontend.session.paused);
    send_slowly("\033");
    ck_assert(desk.frontend.session.paused);
}

static const struct {
    const char *bytes, *answer;
} TYPING[] = {
    {"Pop mw5", "Pop mw5"},
    {"アキe\xcc\x81\x7f", "アキ"},
    {"a👍🏽\x7f\x7f\x7f"
     "b",
     "b"},
    {"abc\025d", "d"},
    {"\033[200~勇者\r\003\xe2\x80\xa8\xff\"B\"\033[201~!", "勇者 \"B\"!"},
    {"\033[97:65;2;65u\033[97;1:3u\033[57441;2u\t", "A"},
    {"0123456789abcdefghij", "0123456789abcdef"},
};

TEST_EACH(keys_type_and_do_nothing_else_until_enter, LENGTH(TYPING))
{
    sit_down("ask name \"?\"\nset out = name", false);
    ck_assert(desk_shows("Pip"));
    send_slowly(TYPING[_i].bytes);
    ck_assert_str_eq(koma_world_answer(desk_world()), TYPING[_i].answer);
    ck_assert(!desk.frontend.session.paused && !desk.frontend.session.debugging);
    ck_assert(!koma_world_controls(desk_world()).dashing);
    send_slowly("\r");
    const char *status = koma_world_status(desk_world());
    ck_assert_msg(strstr(status, TYPING[_i].answer), "%s", status);
}

TEST_EACH(a_key_that_is_held_as_the_page_comes_up_types_nothing, 2)
{
    sit_down("wait 120\nask name \"?\"", _i);
    desk_hold('d', 4000);
    desk_wait(500);
    ck_assert_str_eq(koma_world_answer(desk_world()), "");
    desk_tap('d', 100);
    ck_assert_str_eq(koma_world_answer(desk_world()), "d");
    ck_assert(!desk_is_held(KOMA_RIGHT));
}

TEST(mashing_enter_through_a_talk_stops_at_the_question)
{
    sit_down("say \"Hello\"\nask name \"Your name?\"", false);
    for (int32_t i = 0; i < 30; i++)
        desk_tap('\r', 130 + i % 3 * 40);
    ck_assert_uint_gt(koma_world_question(desk_world()).answer_max, 0);
}
