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
static const koma_key_hint HINTS[] = {{"Arrows", "move"}, {"Space, Enter", "talk, act"}};
static const koma_menu MENU = {.title = "Paused",
                               .items = ITEMS,
                               .item_count = LENGTH(ITEMS),
                               .selected = 2,
                               .hints = HINTS,
                               .hint_count = LENGTH(HINTS),
                               .footnote = "This terminal reports no key releases."};

static koma_region region_under(const struct frame *frame, const char *text)
{
    frame_cell_of(frame, text);
    const koma_vec at = frame_find(frame, text);
    return koma_regions_find(&frame->regions, at.x, at.y);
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
    const struct frame *frame = frame_of(world, &(koma_overlay){.menu = &MENU});
    frame_cell_of(frame, "Space, Enter  talk, act");
    frame_cell_of(frame, "releases.");
    ck_assert_int_eq(frame_find(frame, "Arrows").y > frame_find(frame, "Quit").y, _i);
    ck_assert_int_eq(frame_cell_of(frame, "> Quit").style.emphasis, KOMA_REVERSE);
    ck_assert_int_eq(region_under(frame, "Restart").kind, KOMA_REGION_MENU_ITEM);
    ck_assert_uint_eq(region_under(frame, "Restart").index, 1);
    ck_assert_int_eq(region_under(frame, "Arrows").kind, KOMA_REGION_PANEL);
}

TEST(the_buttons_can_be_clicked_at_the_smallest_size)
{
    koma_world *world = world_from("koma-map 1\n" ROOM);
    view_cells(world, KOMA_FRAME_MIN_COLUMNS, KOMA_FRAME_MIN_ROWS);
    const struct frame *frame = frame_of(world, &(koma_overlay){.buttons = true});
    ck_assert_int_eq(region_under(frame, "Act").kind, KOMA_REGION_ACT);
    ck_assert_int_eq(region_under(frame, "Dash").kind, KOMA_REGION_DASH);
    ck_assert_int_eq(region_under(frame, "Menu").kind, KOMA_REGION_MENU);
    ck_assert_int_eq(region_under(frame, "@").kind, KOMA_REGION_WORLD);
}

TEST(a_notice_never_carries_a_control_sequence)
{
    const koma_overlay overlay = {.notice = "a\x1b[2Jb\xc2\x9b"
                                            "c\xff"
                                            "d\xe2\x80\xae"
                                            "e\xe2\x80\xac"};
    frame_cell_of(frame_of(world_from("koma-map 1\n" ROOM), &overlay), "a�[2Jb�c�de");
}

TEST(the_debug_overlay_shows_colliders_and_figures)
{
    const koma_overlay overlay = {.debug = &(koma_debug_figures){12345, 678}};
    const struct frame *frame = frame_of(world_from("koma-map 1\n" ROOM), &overlay);
    frame_cell_of(frame, "tick 12.3 us  678 bytes/s");
    ck_assert_int_eq(frame_cell_of(frame, "+-+").style.color, KOMA_COLOR_RED);
}

TEST(the_title_screen_shows_art_and_a_prompt_or_the_saved_games)
{
    koma_world *world = world_from(TITLED);
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_str_eq(frame_part(frame, (koma_area){25, 8, 30, 8}),
                     "              /\\\n             /  \\\n            /____\\\n\n"
                     "             Koma\n            a game\n\nPress Space or click to start\n");
    frame = frame_of(world, &(koma_overlay){.title_menu = &MENU});
    frame_cell_of(frame, "/____\\");
    ck_assert_int_eq(region_under(frame, "Quit").kind, KOMA_REGION_MENU_ITEM);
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
    const koma_overlay overlay = {.title_menu = &MENU,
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
    koma_painter *painter = koma_painter_create(world->sim.map, (koma_display_caps){0});
    koma_grid grid = {0};
    ck_assert(painter && koma_grid_fit(&grid, world));
    ck_assert(koma_draw(painter, world, &(koma_overlay){.menu = &MENU}, &grid, NULL));
    run(world, 60);
    const struct frame *first = frame_of(world, NULL);
    for (int tick = 0; tick < 400; tick++) {
        run(world, 1);
        ck_assert(koma_draw(painter, world, NULL, &grid, NULL) &&
                  !memcmp(grid.cells, first->grid.cells, sizeof(koma_cell) * 80 * 24));
    }
    koma_grid_free(&grid);
    koma_painter_destroy(painter);
}

TEST(hints_wrap_where_the_view_is_narrow)
{
    static const koma_key_hint HINTS[] = {{"Space, Enter", "talk to people and open doors"},
                                          {"Tab", "dash"}};
    const koma_menu menu = {.hints = HINTS, .hint_count = LENGTH(HINTS)};
    koma_world *world = world_in_room(3, 3, "");
    view_cells(world, 26, 12);
    const char *text = frame_of(world, &(koma_overlay){.menu = &menu})->text;
    static const char *const WORDS[] = {"Space", "Enter", "talk", "people", "doors", "dash"};
    for (size_t i = 0; i < LENGTH(WORDS); i++)
        ck_assert_msg(strstr(text, WORDS[i]), "\"%s\" is not in:\n%s", WORDS[i], text);
}

TEST_EACH(the_pause_menu_shows_every_hint_on_a_phone, 2)
{
    static struct pause_menu pause_menu;
    struct keymap keymap;
    keymap_init(&keymap);
    pause_menu_make(&pause_menu, &keymap, NULL, _i, KOMA_WALK, false, false);
    koma_world *world = world_in_room(3, 3, "");
    view_cells(world, 36, 20);
    const char *text = frame_of(world, &(koma_overlay){.menu = &pause_menu.menu})->text;
    for (uint32_t i = 0; i < pause_menu.hints.count; i++) {
        const char *keys = pause_menu.hints.at[i].keys;
        ck_assert_msg(strstr(text, keys), "\"%s\" is not in:\n%s", keys, text);
    }
}

TEST_EACH(a_footnote_is_shown_whole_or_not_at_all, 8)
{
    const koma_menu menu = {.items = ITEMS,
                            .item_count = LENGTH(ITEMS),
                            .footnote = "First words, which go on for three lines to the last."};
    koma_world *world = world_in_room(3, 3, "");
    view_cells(world, 26, 5 + _i);
    const char *text = frame_of(world, &(koma_overlay){.menu = &menu})->text;
    ck_assert_msg(!strstr(text, "First") == !strstr(text, "last."), "it is cut:\n%s", text);
    ck_assert(_i < 7 || strstr(text, "last."));
}
