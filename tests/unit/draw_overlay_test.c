/* What lies over the world: status line, menus, notices, buttons, and the title and the ending. */
#include <stdio.h>
#include <string.h>

#include "core/world/world.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"
#include "tui/play/menus.h"

#define ROOM "tile .\nscene s\n|....\n|....\n"
#define TITLED "koma-map 1\ntitle \"Koma\" \"a game\"\n|  /\\\n| /  \\\n|/____\\\n" ROOM

static const char *const ITEMS[] = {"Resume", "Restart the scene", "Quit"};
static const struct key_hint HINTS[] = {{"Arrows", "move"}, {"Space, Enter", "talk, act"}};
static const struct menu MENU = {.title = "Paused",
                                 .items = ITEMS,
                                 .item_count = LENGTH(ITEMS),
                                 .selected = 2,
                                 .hints = HINTS,
                                 .hint_count = LENGTH(HINTS),
                                 .footnote = "This terminal reports no key releases."};

static struct region region_under(const struct frame *frame, const char *text)
{
    frame_cell_of(frame, text);
    const koma_vec at = frame_find(frame, text);
    return regions_find(&frame->regions, at.x, at.y);
}

TEST(the_status_line_shows_variables)
{
    koma_world *world = world_from("koma-map 1\nvar hp 3\nstatus \"HP {hp}\"\n" ROOM);
    ck_assert(koma_world_set_var(world, "hp", 12));
    ck_assert(vec_equal(frame_find(frame_of(world, NULL), "HP 12"), (koma_vec){1, 0}));
}

TEST_EACH(a_menu_shows_its_items_and_keys_side_by_side_or_stacked, 2)
{
    koma_world *world = world_from("koma-map 1\n" ROOM);
    view_cells(world, _i ? 30 : 80, 24);
    const struct frame *frame = frame_of(world, &(struct overlay){.menu = &MENU});
    frame_cell_of(frame, "Space, Enter  talk, act");
    frame_cell_of(frame, "releases.");
    ck_assert_int_eq(frame_find(frame, "Arrows").y > frame_find(frame, "Quit").y, _i);
    ck_assert_int_eq(frame_cell_of(frame, "> Quit").style.emphasis, EMPHASIS_REVERSE);
    ck_assert_int_eq(region_under(frame, "Restart").control, CONTROL_MENU_ITEM);
    ck_assert_uint_eq(region_under(frame, "Restart").index, 1);
    ck_assert_int_eq(region_under(frame, "Arrows").control, CONTROL_PANEL);
}

TEST(the_buttons_can_be_clicked_at_the_smallest_size)
{
    koma_world *world = world_from("koma-map 1\n" ROOM);
    view_cells(world, FRAME_MIN_COLUMNS, FRAME_MIN_ROWS);
    const struct frame *frame = frame_of(world, &(struct overlay){.buttons = true});
    ck_assert_int_eq(region_under(frame, "Act").control, CONTROL_ACT);
    ck_assert_int_eq(region_under(frame, "Dash").control, CONTROL_DASH);
    ck_assert_int_eq(region_under(frame, "Menu").control, CONTROL_MENU);
    ck_assert_int_eq(region_under(frame, "@").control, CONTROL_NONE);
}

TEST(a_notice_never_carries_a_control_sequence)
{
    const struct overlay overlay = {.notice = "a\x1b[2Jb\xc2\x9b"
                                              "c\xff"
                                              "d\xe2\x80\xae"
                                              "e\xe2\x80\xac"};
    frame_cell_of(frame_of(world_from("koma-map 1\n" ROOM), &overlay), "a�[2Jb�c�de");
}

TEST(the_debug_overlay_shows_colliders_and_figures)
{
    const struct overlay overlay = {.debug = &(struct debug_figures){12345, 678}};
    const struct frame *frame = frame_of(world_from("koma-map 1\n" ROOM), &overlay);
    frame_cell_of(frame, "tick 12.3 us  678 bytes/s");
    ck_assert_int_eq(frame_cell_of(frame, "+-+").style.color, COLOR_ANSI + HUE_RED);
}

TEST(the_title_screen_shows_art_and_a_prompt_or_the_saved_games)
{
    koma_world *world = world_from(TITLED);
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_str_eq(frame_part(frame, (struct area){25, 8, 30, 8}),
                     "              /\\\n             /  \\\n            /____\\\n\n"
                     "             Koma\n            a game\n\nPress Space or click to start\n");
    frame = frame_of(world, &(struct overlay){.title_menu = &MENU});
    frame_cell_of(frame, "/____\\");
    ck_assert_int_eq(region_under(frame, "Quit").control, CONTROL_MENU_ITEM);
}

TEST(the_ending_shows_its_text)
{
    koma_world *world =
        world_from("koma-map 1\n" ROOM "on start\nfinish \"Well #rdone#b.\"\nend\n");
    run(world, 2);
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_int_eq(frame_find(frame, "Well done.").y, frame_find(frame, "The End").y + 2);
}

TEST(a_view_that_is_too_small_says_so)
{
    koma_world *world = world_from("koma-map 1\n" ROOM);
    view_cells(world, 12, 2);
    ck_assert_str_eq(frame_of(world, NULL)->text, "Terminal too\n   small\n");
    view_cells(world, 1, 1);
    ck_assert_str_eq(frame_of(world, NULL)->text, "!\n");
}

TEST_EACH(the_selected_item_can_be_clicked_at_every_size, 2)
{
    koma_world *world = world_from(TITLED);
    const struct overlay overlay = {.title_menu = &MENU,
                                    .menu = _i ? &MENU : NULL,
                                    .notice = _i ? "猫猫 A notice of some length." : NULL,
                                    .buttons = true};
    for (int32_t rows = 1; rows <= 20; rows++)
        for (int32_t columns = 1; columns <= 60; columns++) {
            view_cells(world, columns, rows);
            const struct frame *frame = frame_of(world, &overlay);
            if (!frame_is_too_small(&frame->grid) && region_under(frame, "> Quit").index != 2)
                ck_abort_msg("%s", frame->text);
        }
}

/* A painter that has drawn other things before gives what a new one gives. */
TEST(an_idle_world_gives_the_same_frame_at_every_tick)
{
    koma_world *world =
        world_from("koma-map 1\nstatus \"HP\"\n" ROOM "on start\nsay \"Hi.\"\nend\n");
    struct painter *painter = painter_create(world->sim.map, look_for_file());
    struct grid grid = {0};
    ck_assert(painter && grid_fit_view(&grid, world));
    ck_assert(frame_compose(painter, world, &(struct overlay){.menu = &MENU}, &grid, NULL));
    run(world, 60);
    const struct frame *first = frame_of(world, NULL);
    for (int tick = 0; tick < 400; tick++) {
        run(world, 1);
        ck_assert(frame_compose(painter, world, NULL, &grid, NULL) &&
                  !memcmp(grid.cells, first->grid.cells, sizeof(struct cell) * 80 * 24));
    }
    grid_free(&grid);
    painter_destroy(painter);
}

TEST(hints_wrap_where_the_view_is_narrow)
{
    static const struct key_hint HINTS[] = {{"Space, Enter", "talk to people and open doors"},
                                            {"Tab", "dash"}};
    const struct menu menu = {.hints = HINTS, .hint_count = LENGTH(HINTS)};
    koma_world *world = world_in_room(3, 3, "");
    view_cells(world, 26, 12);
    const char *text = frame_of(world, &(struct overlay){.menu = &menu})->text;
    static const char *const WORDS[] = {"Space", "Enter", "talk", "people", "doors", "dash"};
    for (size_t i = 0; i < LENGTH(WORDS); i++)
        ck_assert_msg(strstr(text, WORDS[i]), "\"%s\" is not in:\n%s", WORDS[i], text);
}

TEST_EACH(the_pause_menu_shows_every_hint_on_a_phone, 2)
{
    static struct pause_menu pause_menu;
    struct keymap keymap;
    keymap_init(&keymap);
    pause_menu_make(&pause_menu, &keymap, _i);
    koma_world *world = world_in_room(3, 3, "");
    view_cells(world, 36, 20);
    const char *text = frame_of(world, &(struct overlay){.menu = &pause_menu.menu})->text;
    for (uint32_t i = 0; i < pause_menu.hints.count; i++) {
        const char *keys = pause_menu.hints.at[i].keys;
        ck_assert_msg(strstr(text, keys), "\"%s\" is not in:\n%s", keys, text);
    }
}

TEST_EACH(a_footnote_is_shown_whole_or_not_at_all, 8)
{
    const struct menu menu = {.items = ITEMS,
                              .item_count = LENGTH(ITEMS),
                              .footnote = "First words, which go on for three lines to the last."};
    koma_world *world = world_in_room(3, 3, "");
    view_cells(world, 26, 5 + _i);
    const char *text = frame_of(world, &(struct overlay){.menu = &menu})->text;
    ck_assert_msg(!strstr(text, "First") == !strstr(text, "last."), "it is cut:\n%s", text);
    ck_assert(_i < 7 || strstr(text, "last."));
}
