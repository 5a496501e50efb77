/* Live labels, readouts, and what the overlay shows of scripts. */
#include <stdlib.h>

#include "core/base/buffer.h"
#include "core/koma_replay.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define HEAD "koma-map 1\ntile .\n|\nvar hp 3\nvar bag [1, \"two\"]\nvar any none\n"
#define SCENE "scene s\n|.......\n|.......\n|.......\nplayer at=3,2\n"

static koma_world *world_with(const char *before, const char *after, int32_t columns, int32_t rows)
{
    struct buffer text = {0};
    buffer_format(&text, HEAD "%s\n" SCENE "%s\n%c", before, after, '\0');
    koma_world *world = world_from(text.bytes.at);
    buffer_free(&text);
    view_cells(world, columns, rows);
    run(world, 1);
    return world;
}

static void assert_shows(const koma_world *world, const koma_overlay *overlay, const char *text)
{
    const struct frame *frame = frame_of(world, overlay);
    ck_assert_msg(strstr(frame->text, text), "no \"%s\" in\n%s", text, frame->text);
}

static const struct {
    const char *before, *after, *shown;
} SIGHTS[] = {
    {"", "actor at=1,1 text=\"HP {hp}\"", "HP 3"},
    {"", "actor at=1,1 label=\"HP {hp}\"", "HP {hp}"},
    {"", "actor at=1,1 text=(hp * 2 + 100) solid", "106"},
    {"kind bat text=\"<{self.n}>\"\nvar self.n 4", "actor at=1,1 kind=bat\nvar self.n 5", "<5>"},
    {"kind bat text=\"live\"", "actor at=1,1 kind=bat label=\"own\"", "own"},
    {"player text=\"me {self.column}\"", "", "me 3"},
    {"", "actor at=3,0 text=\"{bag[hp]}\"", "Line 13: "},
    {"text \"Score {hp}\"", "", " Score 3"},
    {"bar \"Boss\" hp of 4 width=8", "", " Boss ██████░░"},
    {"bar 1 of 1000 width=4", "", " █░░░\n"},
    {"bar 999 of 1000 width=4", "", " ███░\n"},
    {"bar -5 of 0 width=4", "", " ░░░░\n"},
    {"bar any of 4", "", "Line 7: "},
    {"icons \"♥\" hp of 5 empty=\"♡\"", "", " ♥♥♥♡♡\n"},
    {"icons \"剣 \" hp", "", " 剣"},
    {"icons \"x\" 1000000000 of 2000000000 empty=\"-\"", "", "xxx---"},
    {"text \"no\" if hp > 3\ntext \"yes\" if hp == 3", "", " yes\n"},
    {"kind bat label=\"b\"\nvar self.n 1\nbar self.n of 2 at=self", "actor at=1,1 kind=bat",
     "███░░░"},
};

TEST_EACH(values_are_shown_as_they_are, LENGTH(SIGHTS))
{
    assert_shows(world_with(SIGHTS[_i].before, SIGHTS[_i].after, 60, 12), NULL, SIGHTS[_i].shown);
}

TEST(readouts_follow_the_game_and_stay_out_of_the_hash)
{
    koma_world *plain = world_with("", "actor at=1,1", 40, 12);
    koma_world *world =
        world_with("text \"#r{hp}#b left\" color=green", "actor at=1,1 text=\"[{hp}]\"", 40, 12);
    koma_world_set_var(plain, "hp", 7);
    koma_world_set_var(world, "hp", 7);
    assert_shows(world, NULL, "[7]");
    ck_assert_int_eq(frame_cell_of(frame_of(world, NULL), "7 left").style.color,
                     KOMA_COLOR_BRIGHT_RED);
    ck_assert_int_eq(frame_cell_of(frame_of(world, NULL), "left").style.color, KOMA_COLOR_GREEN);
    ck_assert_uint_eq(koma_world_hash(world), koma_world_hash(plain));
}

TEST(a_scenes_readouts_show_only_there)
{
    const koma_world *world = world_with("", "text \"here\"\nscene t\n|.\ntext \"there\"", 40, 12);
    assert_shows(world, NULL, " here");
    ck_assert_ptr_null(strstr(frame_of(world, NULL)->text, "there"));
}

TEST(readouts_never_overlap_each_other_or_the_window)
{
    static const char *const PARTS[] = {"status", "left one", "middle one", "right one",
                                        "first",  "last",     "Hello",      "Menu"};
    for (int32_t columns = 20; columns <= 60; columns++) {
        koma_world *world = world_with(
            "status \"status\"\ntext \"left one\"\ntext \"middle one\" at=top\n"
            "text \"right one\" at=top-right\ntext \"first\" at=bottom\ntext \"last\" at=bottom",
            "on start\nsay \"Hello\"\nend", columns, 14);
        run(world, 30);
        for (size_t i = 0; i < LENGTH(PARTS); i++)
            assert_shows(world, &(koma_overlay){.buttons = true}, PARTS[i]);
        const struct frame *frame = frame_of(world, NULL);
        ck_assert_int_eq(frame_find(frame, "first").y + 1, frame_find(frame, "last").y);
        ck_assert_int_eq(frame_find(frame, "right one").x + 10, columns);
    }
}

static const struct {
    const char *line, *message;
} MISTAKES[] = {
    {"bar hp", "'of'"},
    {"bar hp of 3 at=self", "needs an actor"},
    {"bar self.x of 3", "self"},
    {"text \"a\" width=3", "takes no 'width'"},
    {"text \"a\" at=topleft", "top-left"},
    {"icons \"x\" bag", "list"},
    {"kind bat text=\"{nope}\"", "nope"},
    {"kind bat text=\"a\" label=\"b\"", "either"},
    {"kind bat text=\"{f()}\"\nscript f\nset hp = 1\nreturn 1\nend", "only shown"},
};

TEST_EACH(a_mistake_is_reported_on_its_line, LENGTH(MISTAKES))
{
    struct buffer text = {0};
    koma_error error;
    buffer_format(&text, HEAD "%s\n" SCENE, MISTAKES[_i].line);
    ck_assert_ptr_null(koma_map_parse(text.bytes.at, text.bytes.count, "m", &error));
    buffer_free(&text);
    ck_assert_msg(strstr(error.message, MISTAKES[_i].message), "%s", error.message);
    ck_assert_uint_eq(error.line, 7);
}

static bool trace_has(koma_world *world, const char *text)
{
    char *line = NULL;
    size_t capacity = 0;
    koma_world_trace(world, &line, &capacity);
    const bool has = strstr(line, text) != NULL;
    free(line);
    return has;
}

TEST(the_log_is_in_its_ticks_trace_and_in_the_overlay_beside_the_variables)
{
    const koma_overlay overlay = {.debug = &(koma_debug_figures){0}};
    koma_world *world = world_with("", "on start\nlog \"#1 is {hp}\"\nlog bag\nend", 60, 12);
    ck_assert(trace_has(world, "\"log\":[\"#1 is 3\",\"[1, two]\"]"));
    run(world, 1);
    ck_assert(!trace_has(world, "\"log\""));
    assert_shows(world, &overlay, "1: #1 is 3");
    assert_shows(world, &overlay, "bag = [1, \"two\"]");
    assert_shows(world, &overlay, "any = none");
}

TEST(the_log_keeps_its_last_lines_and_cuts_long_ones)
{
    koma_world *world = world_with(
        "", "on start\nfor i in 1..999\nlog i\nend\nlog repeat(\"語語\", 9000)\nend", 60, 12);
    ck_assert(trace_has(world, "\"log\":[\"745\","));
    ck_assert(trace_has(world, "語語...\"]"));
}
