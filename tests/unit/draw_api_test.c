/* Drawing as a program outside the project does it: with koma_draw.h, and no terminal. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "core/koma_draw.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char YARD[] = "koma-map 1\n"
                           "tile . color=green\n"
                           "scene yard\n"
                           "|....\n|....\n|....\n"
                           "player at=0,1\n"
                           "actor cat at=2,1 label=\"猫é\" color=bright-red\n";

static koma_painter *painter;
static koma_grid grid;
static koma_regions regions;
static char *text;

static koma_world *yard(void)
{
    koma_world *world = world_from(YARD);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_VIEW, .x = 128, .y = 96});
    return world;
}

static const char *grid_text(void)
{
    free(text);
    text = koma_grid_text(&grid);
    ck_assert_ptr_nonnull(text);
    return text;
}

static const char *draw(const koma_world *world, const koma_overlay *overlay)
{
    if (!painter)
        painter = koma_painter_create(koma_world_describe(world).map, (koma_display_caps){0});
    ck_assert(painter && koma_grid_fit(&grid, world));
    ck_assert(koma_draw(painter, world, overlay, &grid, &regions));
    return grid_text();
}

/* The first cell that holds a character. It must be there. */
static koma_vec find(const char *character)
{
    char utf8[KOMA_CELL_TEXT_BYTES];
    for (int32_t i = 0; i < grid.columns * grid.rows; i++)
        if (koma_cell_text(&grid.cells[i], utf8) > 0 && strcmp(utf8, character) == 0)
            return (koma_vec){i % grid.columns, i / grid.columns};
    ck_abort_msg("\"%s\" is not in:\n%s", character, text);
}

static const char *const LOCALES[] = {"C", "C.UTF-8"};

TEST_EACH(a_world_gives_the_same_text_in_any_locale, 2)
{
    /* Where there is no such locale, it stays C. */
    setlocale(LC_ALL, LOCALES[_i]);
    ck_assert_str_eq(draw(yard(), NULL), "................\n"
                                         "................\n"
                                         "................\n"
                                         "..@......猫é....\n"
                                         "................\n"
                                         "................\n");
}

TEST(cells_have_colours_and_widths)
{
    draw(yard(), NULL);
    const koma_vec at = find("猫");
    const koma_cell *cat = &grid.cells[at.y * grid.columns + at.x];
    char utf8[KOMA_CELL_TEXT_BYTES];
    ck_assert_int_eq(cat->style.color, KOMA_COLOR_BRIGHT_RED);
    ck_assert_int_eq(cat->style.color - KOMA_COLOR_ANSI, 9);
    ck_assert_int_eq(cat[0].width, 2);
    ck_assert_int_eq(cat[1].width, 0);
    ck_assert_uint_eq(koma_cell_text(&cat[1], utf8), 0);
}

static koma_style style_of(const char *text)
{
    const koma_vec at = find(text);
    return grid.cells[at.y * grid.columns + at.x].style;
}

TEST(colours_are_given_in_hexadecimal_or_by_a_name_declared_anywhere)
{
    draw(world_from("koma-map 1\ntile . color=#A0b1c2 background=moss\n"
                    "scene s\n|....\n|....\n|....\nplayer at=0,1\n"
                    "actor a at=2,1 label=\"A\" color=red\nactor b at=3,2 label=\"B\"\n"
                    "color dark-green #102010\ncolor moss dark-green\ncolor red #000001\n"),
         NULL);
    ck_assert_uint_eq(style_of(".").color, KOMA_RGB(0xa0b1c2));
    ck_assert_uint_eq(style_of(".").background, KOMA_RGB(0x102010));
    ck_assert_uint_eq(style_of("A").color, KOMA_RGB(0x000001));
    ck_assert_uint_eq(style_of("A").background, KOMA_RGB(0x102010));
    ck_assert_uint_eq(style_of("B").color, KOMA_RGB(0xeeeeee));
}

TEST(with_no_colour_what_stood_out_is_bold_and_a_wall_of_plain_ground_shows)
{
    const koma_world *world =
        world_from("koma-map 1\ntile . color=#607830 background=#4c6428\n|,\ntile W solid "
                   "background=#808080\n|\n"
                   "sprite coin color=#ffe860\n|$\nscene s\n|...W\n|....\n|....\nplayer "
                   "at=0,1\nactor at=2,1 sprite=coin\n");
    ck_assert_ptr_null(strstr(draw(world, NULL), "W"));
    ck_assert_uint_eq(style_of("$").emphasis, 0);
    koma_painter_set_caps(painter, (koma_display_caps){.colorless = true});
    ASSERT_HAS(draw(world, NULL), "WWWW");
    ck_assert_uint_eq(style_of("$").emphasis, KOMA_BOLD);
    ck_assert_uint_eq(style_of(",").emphasis, 0);
}

TEST(a_painter_follows_its_caps_there_and_back)
{
    const koma_world *world = yard();
    draw(world, NULL);
    koma_painter_set_caps(painter, (koma_display_caps){.ascii = true, .colorless = true});
    ck_assert_ptr_nonnull(strstr(draw(world, NULL), "??e"));
    for (int32_t i = 0; i < grid.columns * grid.rows; i++)
        ck_assert_int_eq(grid.cells[i].style.color, KOMA_COLOR_DEFAULT);
    koma_painter_set_caps(painter, (koma_display_caps){0});
    ck_assert_ptr_nonnull(strstr(draw(world, NULL), "猫é"));
}

TEST(a_size_out_of_range_leaves_a_grid_as_it_was)
{
    ck_assert_str_eq(grid_text(), "");
    ck_assert(koma_grid_resize(&grid, 3, 2));
    ck_assert(!koma_grid_resize(&grid, -1, 2));
    ck_assert(!koma_grid_resize(&grid, 3, KOMA_VIEW_MAX + 1));
    ck_assert_str_eq(grid_text(), "\n\n");
}

TEST_EACH(an_empty_grid_can_be_drawn_into, 2)
{
    const koma_world *world = yard();
    draw(world, NULL);
    koma_grid_free(&grid);
    ck_assert(!_i || koma_grid_resize(&grid, 0, 1));
    ck_assert(koma_draw(painter, world, NULL, &grid, NULL));
    ck_assert_str_eq(grid_text(), _i ? "\n" : "");
}

TEST(written_text_is_cut_to_the_grid_and_has_no_control_character)
{
    const koma_display_caps caps = {0};
    const koma_style plain = {0};
    ck_assert(koma_grid_resize(&grid, 4, 3));
    ck_assert(koma_grid_write(&grid, caps, -2, 0, "abcdefgh", plain));
    ck_assert(koma_grid_write(&grid, caps, 1, 1, "猫猫", plain));
    ck_assert(koma_grid_write(&grid, caps, 0, 2, "\033[m\xff", plain));
    ck_assert(koma_grid_write(&grid, caps, INT32_MAX, 0, "far", plain));
    ck_assert(koma_grid_write(&grid, caps, 0, 3, "low", plain));
    ck_assert_str_eq(grid_text(), "cdef\n 猫\n\uFFFD[m\uFFFD\n");
}

TEST(a_click_finds_the_item_of_a_menu)
{
    static const char *const ITEMS[] = {"Stay", "Quit"};
    draw(yard(), &(koma_overlay){.menu = &(koma_menu){.items = ITEMS, .item_count = 2}});
    const koma_vec quit = find("Q");
    const koma_region region = koma_regions_find(&regions, quit.x, quit.y);
    ck_assert_int_eq(region.kind, KOMA_REGION_MENU_ITEM);
    ck_assert_uint_eq(region.index, 1);
}

static koma_world *street(void)
{
    return world_in_room(100, 40,
                         "player at=50,20\n"
                         "actor post at=53,18 label=\"P\"\n"
                         "actor walker at=53,22 label=\"W\" move=heading dir=180 speed=1\n"
                         "on action\nend\n"
                         "on press dash\ngo cellar\nend\n"
                         "scene cellar\n|...\n");
}

TEST_EACH(a_late_click_follows_the_ground_and_an_actor_that_walks, 2)
{
    const char *label = _i ? "W" : "P";
    koma_world *world = street();
    draw(world, NULL);
    const koma_regions seen = regions;
    const koma_vec clicked = find(label);
    press(world, KOMA_RIGHT);
    run(world, 40);
    draw(world, NULL);
    const koma_vec followed = koma_regions_follow(&seen, world, clicked.x, clicked.y);
    ck_assert_int_lt(followed.x, clicked.x);
    ck_assert_int_eq(followed.x, find(label).x);
    ck_assert_int_eq(followed.y, find(label).y);
}

TEST(a_click_on_another_scene_or_on_no_frame_stays_where_it_is)
{
    koma_world *world = street();
    ck_assert_int_eq(koma_regions_follow(&regions, world, 7, 3).x, 7);
    draw(world, NULL);
    tap(world, KOMA_DASH);
    run(world, 2);
    ck_assert_str_eq(koma_world_scene(world), "cellar");
    ck_assert_int_eq(koma_regions_follow(&regions, world, 7, 3).x, 7);
}

TEST(an_overlay_may_leave_out_any_text)
{
    koma_world *world = world_from(YARD);
    ASSERT_HAS(draw(world, &(koma_overlay){.transport = &(koma_transport){0}}), "Play        0:00");
    const koma_menu menu = {.items = (const char *const[]){"Quit", NULL},
                            .item_count = 2,
                            .hints = (const koma_key_hint[]){{.keys = "Esc"}, {.meaning = "go"}},
                            .hint_count = 2};
    ASSERT_HAS(draw(world, &(koma_overlay){.menu = &menu}), "Esc");
}

TEST(a_painter_refuses_a_world_of_another_map)
{
    draw(yard(), NULL);
    const koma_world *other = world_from("koma-map 1\ntile .\nscene s\n|..\n");
    ck_assert(!koma_draw(painter, other, NULL, &grid, NULL));
}

TEST(a_cell_beyond_any_view_is_not_followed)
{
    const koma_world *world = yard();
    draw(world, NULL);
    const koma_vec cell = koma_regions_follow(&regions, world, INT32_MIN, INT32_MAX);
    ck_assert(cell.x == INT32_MIN && cell.y == INT32_MAX);
}
