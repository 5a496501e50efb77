/* The message window: wrapping, markup, and choices. */
#include <stdio.h>
#include <string.h>

#include "core/base/buffer.h"
#include "core/base/fixed.h"
#include "core/base/random.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define TEN_WIDE "一二三四五六七八九十"

static koma_world *talk(int32_t columns, int32_t rows, const char *script)
{
    char text[4096];
    snprintf(text, sizeof text,
             "koma-map 1\ntile .\n|\npicture face\n|(oo)\n|/--\\\nscene s\n|.\non start\n%s\nend\n",
             script);
    koma_world *world = world_from(text);
    view_cells(world, columns, rows);
    return world;
}

static bool is_complete(koma_world *world)
{
    koma_message message;
    return koma_world_message(world, &message) && message.complete;
}

static const struct frame *finished_page(koma_world *world)
{
    while (!is_complete(world))
        run(world, 1);
    run(world, 16);
    return frame_of(world, NULL);
}

/* Inside the border and its margin. */
static koma_area inside_of(const struct frame *frame)
{
    const koma_vec top = frame_find(frame, "╭");
    const koma_vec bottom = frame_find(frame, "╯");
    return (koma_area){top.x + 2, top.y + 1, bottom.x - top.x - 3, bottom.y - top.y - 1};
}

static const char *page_in(int32_t columns, const char *text)
{
    char script[1024];
    snprintf(script, sizeof script, "say \"%s\"", text);
    const struct frame *frame = finished_page(talk(columns + 4, 24, script));
    return frame_part(frame, inside_of(frame));
}

static const struct {
    int32_t columns;
    const char *text, *lines;
} PAGES[] = {
    {21, TEN_WIDE TEN_WIDE TEN_WIDE TEN_WIDE,
     TEN_WIDE "\n" TEN_WIDE "\n" TEN_WIDE "\n" TEN_WIDE "\n"},
    {10, "one two three   four five", "one two\nthree\nfour five\n"},
    {10, "exactly 10 wide", "exactly 10\nwide\n\n"},
    {10, "a supercalifragilistic b", "a\nsupercalif\nragilistic\nb\n"},
    {10, "one#n#n  two", "one\n\n  two\n"},
    {10, "あいうえお。かき", "あいうえ\nお。かき\n\n"},
    {10, "あいうえ「お」」か", "あいうえ\n「お」」か\n\n"},
    {10, "Tu viendra ? Oui", "Tu\nviendra ?\nOui\n"},
    {10, "abcdefghij, k", "abcdefghi\nj, k\n\n"},
    {10, "猫猫猫 word猫", "猫猫猫\nword猫\n\n"},
    {10, "123456789🇯🇵", "123456789\n🇯🇵\n\n"},
    {12, "안녕하세요 여러분 반갑습니다", "안녕하세요\n여러분\n반갑습니다\n"},
    {10, "나는 학교에서 ㅋㅋㅋ", "나는\n학교에서\nㅋㅋㅋ\n"},
    {10, "이것은 koma입니다", "이것은\nkoma입니다\n\n"},
    {10, "가나다라마바사", "가나다라마\n바사\n\n"},
    {10, "กขคงจฉชซฌเก", "กขคงจฉชซฌ\nเก\n\n"},
    {10, "กขคงจฉชซฌมาก", "กขคงจฉชซฌ\nมาก\n\n"},
    {10, "กขคงจฉชซฌน้ำ", "กขคงจฉชซฌ\nน้ำ\n\n"},
    {10, "กขคงจฉชซฌตัว", "กขคงจฉชซฌ\nตัว\n\n"},
    {10, "กขคงจฉชซเปล่า", "กขคงจฉชซ\nเปล่า\n\n"},
    {10, "ກຂຄງຈຊຍດຕໄປ", "ກຂຄງຈຊຍດຕ\nໄປ\n\n"},
    {10, "ກຂຄງຈຊຍດຕມາ", "ກຂຄງຈຊຍດຕ\nມາ\n\n"},
    {10, "कखगघचछजझटक्ष", "कखगघचछजझट\nक्ष\n\n"},
    {10, "12345678👍🏽👨‍👩‍👧‍👦",
     "12345678👍🏽\n👨‍👩‍👧‍👦\n\n"},
    {10, "a##b", "a#b\n\n\n"},
    {20, "a#<#<big#=b", "ab i g b\n\n\n"},
    {20, "a#^b#^c#v#vd#ve", "  c\n b\na  d\n    e\n"},
    {20, "この漢字#[2,かん]は", "    かん\nこの漢字は\n\n"},
    {20, "この漢字#[2,かんじ]は", "   かんじ\nこの漢字は\n\n"},
    {20, "私#[1,わたし]は", "わたし\n私は\n\n"},
    {20, "abc字#[1,かんじ]#^x", " かんじ\n     x\nabc字\n"},
    {20, "私#[1,わたし]達#[1,たち]", "わたし たち\n私      達\n\n"},
    {30, "あの灯台#[2,とうだい]の光#[1,ひかり]", "  とうだい ひかり\nあの灯台の   光\n\n"},
    {10, "あいうえ漢字#[2,かん]", "あいうえ\nかん\n漢字\n"},
    {10, "字#[1,あいうえおか]", "あいうえお\nか\n字\n"},
};

TEST_EACH(a_page_is_wrapped_and_set_as_its_markup_says, LENGTH(PAGES))
{
    ck_assert_str_eq(page_in(PAGES[_i].columns, PAGES[_i].text), PAGES[_i].lines);
}

TEST(no_width_of_window_parts_a_thai_or_lao_vowel_from_its_consonant)
{
    static const char TEXT[] = "เมื่อวานนี้เราไปกินน้ำแข็งและขนมที่โรงเรียนใหม่มาแล้วนะ"
                               "ເຮົາໄປກິນນ້ຳແລະເຂົ້າຢູ່ໂຮງຮຽນໃໝ່ມາແລ້ວ";
    static const char *const PARTED[] = {"เ\n", "แ\n", "โ\n", "ใ\n", "ไ\n", "\nะ",
                                         "\nา", "\nำ", "ເ\n", "ແ\n", "ໂ\n", "ໃ\n",
                                         "ໄ\n", "\nະ", "\nາ", "\nຳ", "\nຽ"};
    for (int32_t columns = 9; columns < 60; columns++) {
        const char *page = page_in(columns, TEXT);
        for (size_t i = 0; i < LENGTH(PARTED); i++)
            ck_assert_msg(!strstr(page, PARTED[i]), "in %d columns:\n%s", columns, page);
    }
}

TEST(colour_and_size_codes_become_styles)
{
    koma_world *world = talk(40, 24, "say \"a#rr#bb#>s#=n#<l\"");
    const struct frame *frame = finished_page(world);
    ck_assert_int_eq(frame_cell_of(frame, "r").style.color, KOMA_COLOR_BRIGHT_RED);
    ck_assert_int_eq(frame_cell_of(frame, "b").style.color, KOMA_COLOR_DEFAULT);
    ck_assert_int_eq(frame_cell_of(frame, "s").style.emphasis, KOMA_DIM);
    ck_assert_int_eq(frame_cell_of(frame, "n").style.emphasis, 0);
    ck_assert_int_eq(frame_cell_of(frame, "l").style.emphasis, KOMA_BOLD);
    frame = frame_in_caps(world, NULL, (koma_display_caps){.colorless = true});
    ck_assert_int_eq(frame_cell_of(frame, "r").style.emphasis, KOMA_BOLD);
}

TEST(the_border_stays_straight_and_no_half_grapheme_shows_while_text_appears)
{
    static const char *const GRAPHEMES[][2] = {
        {"ท", "ที่"}, {"e", "e\u0301"}, {"👩", "👩\u200d🚀"}, {"🇯", "🇯🇵"}, {"👍", "👍🏽"}};
    koma_world *world =
        talk(16, 24,
             "say \"................ ที่ e\u0301 👩\u200d🚀 🇯🇵 👍🏽 "
             "ที่ที่ที่ที่ที่ที่ที่ที่ที่ที่ที่ที่ที่\"");
    run(world, 18);
    const koma_area inside = inside_of(frame_of(world, NULL));
    for (bool last = false; !last; run(world, 1)) {
        last = is_complete(world);
        const struct frame *frame = frame_of(world, NULL);
        for (int32_t row = inside.row; row < inside.row + inside.rows; row++)
            ck_assert_str_eq(grid_cell(&frame->grid, 15, row)->text, "│");
        for (size_t i = 0; i < LENGTH(GRAPHEMES); i++) {
            const char *start = strstr(frame->text, GRAPHEMES[i][0]);
            ck_assert(start == strstr(frame->text, GRAPHEMES[i][1]) && (start || !last));
        }
    }
}

TEST(text_never_moves_once_it_has_appeared)
{
    koma_world *world =
        talk(24, 24, "say \"the quick brown fox jumps#^over#v a 犬#[1,いぬ] at last\"");
    koma_vec first_seen = {-1, -1};
    for (; !is_complete(world); run(world, 1))
        if (first_seen.x < 0)
            first_seen = frame_find(frame_of(world, NULL), "j");
    ck_assert(vec_equal(frame_find(frame_of(world, NULL), "jumps"), first_seen));
}

TEST(the_window_opens_dimmed_over_16_ticks_and_closes_again)
{
    koma_world *world = talk(40, 24, "say \"a#nb#nc#nd\"");
    run(world, 5);
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_int_lt(inside_of(frame).rows, 4);
    ck_assert_int_eq(frame_cell_of(frame, "╭").style.emphasis, KOMA_DIM);
    frame = finished_page(world);
    ck_assert_int_eq(inside_of(frame).rows, 4);
    ck_assert_int_eq(frame_cell_of(frame, "╭").style.emphasis, 0);
    tap(world, KOMA_ACTION);
    run(world, 10);
    ck_assert_int_lt(inside_of(frame_of(world, NULL)).rows, 4);
    run(world, 10);
    ck_assert_int_lt(frame_find(frame_of(world, NULL), "╭").x, 0);
}

TEST(a_portrait_stands_at_the_right_under_a_name_plate_and_narrows_the_text)
{
    const struct frame *frame = finished_page(
        talk(28, 24, "say \"one two three four five\" speaker=\"Mara\" portrait=face"));
    ck_assert_str_eq(frame_part(frame, (koma_area){0, 19, 28, 5}),
                     "╭─ Mara ───────────────────╮\n"
                     "│ one two three four       │\n"
                     "│ five                (oo) │\n"
                     "│                     /--\\ │\n"
                     "╰────────────────────── ▼ ─╯\n");
}

TEST(the_window_keeps_clear_of_a_player_at_the_bottom)
{
    koma_world *world = world_in_room(20, 30, "player at=5,29\non start\nsay \"Hello\"\nend");
    const struct frame *frame = finished_page(world);
    ck_assert_int_eq(frame_find(frame, "╭").y, 0);
    frame_cell_of(frame, "@");
}

/* A room, a player of `figure_rows` rows of @, and a page with or without choices. */
static koma_world *random_talk(uint32_t *random, int32_t figure_rows)
{
    struct buffer map = {0};
    const koma_vec room = {random_between(random, 1, 40), random_between(random, 5, 30)};
    /* At the very top or bottom, the status line or the buttons would hide the player. */
    buffer_format(&map, "player at=%d,%d%s\n", random_between(random, 0, room.x - 1),
                  random_between(random, 2, room.y - 3), figure_rows > 1 ? " sprite=hero" : "");
    buffer_format(&map, "sprite hero anchor=0,%d\n", random_between(random, 0, figure_rows - 1));
    for (int32_t i = 0; i < figure_rows; i++)
        buffer_text(&map, "|@\n");
    if (random_between(random, 0, 1))
        buffer_text(&map, "status \"Status\"\n");
    const int32_t choices = random_between(random, 0, 4);
    buffer_text(&map, choices ? "on start\nchoose \"" : "on start\nsay \"");
    for (int32_t words = random_between(random, 1, 16); words > 0; words--)
        buffer_text(&map, random_between(random, 0, 5) ? "word " : "word#n");
    buffer_text(&map, "end\"\n");
    for (int32_t i = 0; i < choices; i++)
        buffer_text(&map, "option \"This\"\n");
    buffer_text(&map, choices ? "end\nend\n" : "end\n");
    buffer_add(&map, "", 1);
    koma_world *world = world_in_room(room.x, room.y, map.bytes.at);
    buffer_free(&map);
    return world;
}

static int32_t count_of(const char *text, char wanted)
{
    int32_t count = 0;
    for (; *text; text++)
        count += *text == wanted;
    return count;
}

TEST_EACH(the_window_never_covers_the_player_where_the_view_has_room_for_both, 6)
{
    uint32_t random = random_stream(11, (uint32_t)_i);
    int32_t tight = 0;
    for (int trial = 0; trial < 60; trial++) {
        const int32_t figure_rows = random_between(&random, 1, 3);
        koma_world *world = random_talk(&random, figure_rows);
        const koma_vec view = {trial % 4 ? random_between(&random, 20, 120) : 80,
                               trial % 4 ? random_between(&random, 7, 30) : 16};
        const koma_overlay overlay = {.buttons = random_between(&random, 0, 1)};
        view_cells(world, view.x, view.y);
        run(world, 1);
        int32_t least_seen = figure_rows;
        const int32_t strip_rows =
            overlay.buttons + (frame_find(frame_of(world, NULL), "Status").x >= 0);
        for (int tick = 0; tick < 16; tick++, run(world, 1))
            least_seen = min32(least_seen, count_of(frame_of(world, &overlay)->text, '@'));
        finished_page(world);
        const struct frame *frame = frame_of(world, &overlay);
        const int32_t spare_rows = view.y - strip_rows - (inside_of(frame).rows + 2) - figure_rows;
        if (spare_rows < 0)
            continue;
        least_seen = min32(least_seen, count_of(frame->text, '@'));
        ck_assert_msg(least_seen == figure_rows, "trial %d:\n%s", trial, frame->text);
        tight += spare_rows < 3;
    }
    ck_assert_int_gt(tight, 0);
}

TEST(choices_show_when_the_page_is_complete_and_can_be_clicked)
{
    koma_world *world = talk(20, 24,
                             "choose \"Which of the two will it be?\"\n"
                             "option \"Left\"\noption \"The one on the right\"\nend");
    run(world, 20);
    ck_assert_int_lt(frame_find(frame_of(world, NULL), "Left").x, 0);
    finished_page(world);
    tap(world, KOMA_DOWN);
    run(world, 1);
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_str_eq(frame_part(frame, inside_of(frame)),
                     "Which of the two\nwill it be?\n  Left\n> The one on the\n  right\n");
    const koma_vec right = frame_find(frame, "right");
    for (int32_t up = 0; up <= 3; up++) {
        const koma_region region = koma_regions_find(&frame->regions, right.x, right.y - up);
        ck_assert_int_eq(region.kind, up < 3 ? KOMA_REGION_CHOICE : KOMA_REGION_WORLD);
        ck_assert_uint_eq(region.index, up < 2);
    }
}

static const koma_vec SMALL_VIEWS[] = {
    {KOMA_FRAME_MIN_COLUMNS, KOMA_FRAME_MIN_ROWS}, {14, 6}, {21, 5}, {27, 7}, {80, 5}};

TEST_EACH(no_text_is_lost_however_small_the_view, LENGTH(SMALL_VIEWS))
{
    static const char *const WORDS[] = {"Herm",   "Granger", "alpha", "bravo", "charlie", "漢字",
                                        "かんじ", "delta",   "echo",  "fox",   "golf",    "hotel",
                                        "india",  "juliet",  "kilo",  "lima",  "mike",    "oscar"};
    koma_world *world =
        talk(SMALL_VIEWS[_i].x, SMALL_VIEWS[_i].y,
             "choose \"alpha bravo charlie 漢字#[2,かんじ] delta#n#^echo#v fox #vgolf\" "
             "speaker=\"Hermione Granger\" portrait=face\n"
             "option \"hotel\"\noption \"india juliet kilo lima mike\"\noption \"oscar\"\nend");
    struct buffer seen = {0};
    for (int tick = 0; tick < 1500; tick++) {
        if (tick % 600 == 0 && tick > 0)
            tap(world, KOMA_DOWN);
        run(world, 1);
        if (tick < 100 || tick % 30 == 0)
            buffer_text(&seen, frame_of(world, &(koma_overlay){.buttons = true})->text);
    }
    buffer_add(&seen, "", 1);
    for (size_t i = 0; i < LENGTH(WORDS); i++)
        ck_assert_msg(strstr(seen.bytes.at, WORDS[i]), "\"%s\" never showed", WORDS[i]);
    buffer_free(&seen);
}

TEST(a_finished_page_that_is_taller_than_the_view_rests_at_its_end_and_then_scrolls_by_again)
{
    static const char *const SIGHTS[] = {"c\nd\ne\n", "a\nb\nc\n", "b\nc\nd\n", "c\nd\ne\n"};
    static const int TICKS[] = {60, 180, 60, 0};
    koma_world *world = talk(20, 5, "say \"a#nb#nc#nd#ne\"");
    finished_page(world);
    run(world, 120);
    for (size_t i = 0; i < LENGTH(SIGHTS); i++) {
        const struct frame *frame = frame_of(world, NULL);
        ck_assert_str_eq(frame_part(frame, inside_of(frame)), SIGHTS[i]);
        run(world, TICKS[i]);
    }
}
