/* Files as people type them: comments at the ends of lines, names in either normal form, and pasted
 * Sokoban levels. */
#include <stdlib.h>

#include "core/base/array.h"
#include "core/base/words.h"
#include "core/koma_save.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define NFC "caf\xc3\xa9"
#define NFD "cafe\xcc\x81"

static int64_t decimal_of(const koma_world *world, const char *expression)
{
    koma_error error;
    int64_t value = 0;
    ck_assert_msg(koma_world_evaluate(world, expression, &value, &error) == KOMA_OK, "%s",
                  error.message);
    return value / KOMA_UNIT;
}

/* ---- Comments ---- */

static const struct {
    const char *statement, *comment;
} LINES[] = {
    {"var a 1 ", "// one"},
    {"end", "// \"of it"},
    {"say \"a // b\"", "// c"},
    {"say \" \\\" // \\\\\" ", "//"},
    {"say \"unclosed // b", ""},
    {"tile / ", "// a slope"},
    {"ink /", ""},
    {"tile \" solid ", "// the \" mark"},
    {"Ink \" ", "// \""},
    {"tile \" \" ", "// the floor"},
    {"kind a symbol=/ floor=/ label=\"//\"", ""},
    {"kind a symbol=\" label=\"a // b\" ", "// c"},
    {"kind a floor=\" \" symbol=\" ", "// c"},
    {"kind a label=\" // \"", ""},
    {"start tile yard 1,1 |\"| ", "// c"},
    {"map a//b.map", ""},
    {"map //host/5\".map ", "// c"},
    {"map \"a // b.map\"", "// c"},
    {"  |a // b", ""},
};

TEST_EACH(a_comment_is_cut_from_its_line, LENGTH(LINES))
{
    const char *text = text_format("%s%s", LINES[_i].statement, LINES[_i].comment);
    const struct line line = line_of(text, strlen(text), (struct place){0});
    ck_assert_uint_eq(words_of(&line, NULL).line.length, strlen(LINES[_i].statement));
}

static const char GAME[] = "koma-map 1\ntile .\ntile \" solid\nvar n 2\nstatus \"a // {n}\"\n"
                           "kind cat symbol=/ label=\"//\"\nscene yard\n|.//\"\n"
                           "on start cutscene\nif n > 1\nset n = n / 2\nsay \"x // y\"\n"
                           "else\nstop\nend\nwait 5\nend\n";

static const char *with_comments(const char *text)
{
    const char *out = "";
    struct lines lines = lines_of(text, strlen(text), NULL);
    for (struct line line; lines_next(&lines, &line);)
        out = text_format("%s%.*s%s\n", out, (int)line.length, line.text,
                          line_row(&line) ? "" : " // \"end");
    return out;
}

static const char *saved(const koma_world *world)
{
    char *text = NULL;
    ck_assert(koma_world_save(world, &text, &(size_t){0}));
    const char *copy = text_format("%s", text);
    free(text);
    return copy;
}

/* The state of `world`, on the map of `onto`. */
static koma_world *loaded(const koma_world *onto, const koma_world *world)
{
    const koma_load_def def = {.text = saved(world), .previous = koma_world_describe(world).map};
    koma_error error;
    koma_world *result = koma_world_load(koma_world_describe(onto).map, &def, NULL, &error);
    ck_assert_msg(result, "%s", error.message);
    return result;
}

TEST(comments_change_neither_play_nor_saved_states)
{
    koma_world *plain = world_from(GAME);
    koma_world *commented = world_from(with_comments(GAME));
    run(plain, 30);
    run(commented, 30);
    ck_assert_str_eq(koma_world_status(commented), "a // 1");
    ck_assert_uint_eq(koma_world_hash(commented), koma_world_hash(plain));
    ck_assert_str_eq(saved(commented), saved(plain));
}

TEST(a_comment_may_end_any_line_of_a_replay)
{
    scratch_write("game.map", GAME);
    const char *path = scratch_write(
        "game.replay", with_comments("koma-replay 1\nmap .//game.map\nseed 3\nstart var n 8\n"
                                     "0 +left\n2 expect n == 4\n9 end\n"));
    koma_replay_result result;
    koma_error error;
    ck_assert_msg(koma_replay_verify(path, &result, &error) == KOMA_OK, "%s", error.message);
    ck_assert_uint_eq(result.ticks, 9);
}

/* ---- Normal forms ---- */

/* `D` stands where the name is declared, and `U` where it is used. */
static const char *const USES[] = {
    "var D\non start\nset U = 1\nset ok = U\nend\n",
    "actor a at=1,1\nvar self.D 1\non start\nset ok = self.U\nend\n",
    "on start\ncall U\nend\nscript D\nset ok = 1\nend\n",
    "on start\nset ok = count(U)\nend\nkind D\nactor at=0,0 kind=U\n",
    "on start\nset ok = count(U)\nend\nactor at=1,1 ignore=U\nactor at=1,2 tag=D\n",
    "on start\nset ok = count(U)\nend\nactor at=1,2 tag=D\n",
    "on start\nspawn U at=1,1\nset ok = 1\nend\nkind D ignore=U\n",
    "on start\nset ok = U.column\nend\nactor D at=1,1 sprite=U\nsprite D\n|x\n",
    "on start\nset ok = U.column\nend\nactor at=2,2\nactor at=2,2\nscene b\n|..\nactor D at=1,0\n",
    "on start\ngo U.U\nend\nscene D\n|..\non start\nset ok = player.column\nend\nmarker D at=1,0\n",
};

static koma_world *world_naming(const char *statements, const char *declared, const char *used)
{
    const char *text = "";
    for (const char *at = statements; *at; at++)
        text = *at == 'D' || *at == 'U' ? text_format("%s%s", text, *at == 'D' ? declared : used)
                                        : text_format("%s%c", text, *at);
    return world_in_room(4, 4, text_format("%svar ok\n", text));
}

TEST_EACH(a_name_matches_in_the_other_form, 2 * LENGTH(USES))
{
    koma_world *world = world_naming(USES[_i / 2], _i % 2 ? NFC : NFD, _i % 2 ? NFD : NFC);
    run(world, 4);
    ck_assert_int_ge(var_named(world, "ok"), 1);
}

TEST(the_api_and_saved_states_match_the_other_form)
{
    koma_world *world = world_in_room(4, 4, "var " NFC " 3\n");
    ck_assert(koma_world_set_var(world, NFD, 4));
    koma_world *other = loaded(world_in_room(4, 4, "var " NFD " 3\n"), world);
    ck_assert_int_eq(var_named(other, NFC), 4);
    koma_world_destroy(other);
    ck_assert(names_equal(word_of("\xea\xb0\x80"), word_of("\xe1\x84\x80\xe1\x85\xa1")));
    ck_assert(!names_equal(word_of(NFC), word_of("cafe\xcc\x80")));
}

static const struct {
    const char *statements, *condition;
} TWO_NAMES[] = {
    {"var D 1\nvar U 2\n", NFC " == 1 and " NFD " == 2"},
    {"actor a at=1,1\nvar self.D 1\nvar self.U 2\n", "a." NFC " == 1 and a." NFD " == 2"},
    {"actor at=1,1 tag=D\nactor at=1,1 tag=U\n", "count(" NFC ") + count(" NFD ") == 2"},
    {"kind D\nactor at=1,1 kind=D\nactor at=1,1 tag=U\n", "count(" NFC ") + count(" NFD ") == 2"},
    {"actor D at=1,1\nscene b\n|...\nactor U at=2,0\n", NFC ".column == 1 and " NFD ".column == 2"},
};

TEST_EACH(both_forms_may_be_declared_as_two_names, LENGTH(TWO_NAMES))
{
    ck_assert(
        decimal_of(world_naming(TWO_NAMES[_i].statements, NFC, NFD), TWO_NAMES[_i].condition));
}

/* ---- Sokoban ---- */

#define SOKOBAN                                                 \
    "koma-map 1\ntile \" \"\ntile # solid\ntile .\n"            \
    "kind box pushable symbol=$ floor=\" \" symbol=* floor=.\n" \
    "player move=grid floor=\" \" symbol=@ symbol=+ floor=\".\"\nscene one\n"
#define LEVEL "|  ####\n|###  ####\n|#+$  * #   \n|\n|#######\n"

TEST(a_pasted_level_is_padded_and_has_its_floors)
{
    const koma_world *world = world_from(SOKOBAN LEVEL);
    char tiles[9 * 5 + 1] = "";
    ck_assert_int_eq(koma_world_describe(world).columns, 9);
    koma_world_tiles(world, 0, 0, 9, 5, tiles);
    ck_assert_str_eq(tiles, "  ####   ###  #####.   . #          #######  ");
    ck_assert(decimal_of(world, "count(box) == 2 and player.column == 1 and tile(8, 0) == \" \""));
}

TEST(the_space_is_the_floor_of_a_map_with_no_dot)
{
    const koma_world *world = world_from("koma-map 1\nplayer symbol=@\ntile \" \"\nscene a\n| @\n");
    ck_assert_int_eq(koma_world_tile(world, 1, 0), ' ');
}

TEST(a_saved_level_follows_inserted_rows)
{
    koma_world *world = world_from(SOKOBAN LEVEL);
    tap(world, KOMA_RIGHT);
    run(world, 40);
    ck_assert_int_eq(koma_world_set_tile(world, 0, 4, ' '), KOMA_OK);
    koma_world *edited = loaded(world_from(SOKOBAN "|   #\n|  ###########\n" LEVEL), world);
    ck_assert(decimal_of(edited, "player.column == 2 and player.row == 4 and count(box) == 2"));
    ck_assert_int_eq(koma_world_tile(edited, 0, 6), ' ');
    const koma_vec pushed = {3 * KOMA_TILE + KOMA_TILE / 2, 4 * KOMA_TILE + KOMA_TILE / 2};
    ck_assert_uint_eq(koma_world_query(edited, pushed, pushed, NULL, 0), 1);
    koma_world_destroy(edited);
}

/* ---- Warnings ---- */

#define HEAD "koma-map 1\ntile .\nvar n\n"
#define YARD "scene yard\n|.cc\n"
#define COIN "kind coin symbol=c\n"

/* The line that is warned of, or 0. */
static const struct {
    const char *map;
    uint32_t line;
} WARNINGS[] = {
    {HEAD YARD COIN "on start\nset n = 5\nend\n", 7},
    {HEAD YARD COIN "on every 9\nspawn coin at=1,0 // self\nend\n", 7},
    {HEAD "player\n" COIN "on press action\nset n += 1\nend\n" YARD, 6},
    {HEAD "player\n" COIN "on start\nsay \"Hello\"\nend\n" YARD, 6},
    {HEAD "player\n" COIN "on touch coin\nset n += 1\nend\n" YARD, 6},
    {HEAD "kind ghost\non every 9\nset n += 1\nend\n" COIN YARD, 5},
    {HEAD YARD COIN "on start\nset n += 1\nend\n", 0},
    {HEAD YARD COIN "on touch\nset n = 1\nend\n", 0},
    {HEAD YARD COIN "on every 9\nspawn coin ahead=9\nend\n", 0},
    {HEAD YARD COIN "on press action\nsay \"{self.x}\"\nend\n", 0},
    {HEAD YARD COIN "on start\ncall s\nend\nscript s\nend\n", 0},
    {HEAD COIN "kind boss\non start\nset n = 9\nend\n" YARD "actor kind=boss at=0,0\n", 0},
    {HEAD COIN YARD "on press action\nset n = 1\nend\n", 0},
    {HEAD COIN YARD "tile t\n|木木\n|木木木\n", 9},
    {HEAD COIN YARD "tile t\n|┌───┐\n", 8},
    {HEAD COIN YARD "tile t\n|❤️❤️x\n", 8},
    {HEAD COIN YARD "tile t\n|┌──┐\n|" NFD "\n", 0},
    {HEAD COIN YARD "tile t\n|👩🏽‍🚀🇯🇵\n|🇯🇵🇫🇷\n", 0},
};

TEST_EACH(what_silently_does_nothing_is_warned_of, LENGTH(WARNINGS))
{
    static koma_findings findings;
    koma_map *map = koma_map_check(&(koma_map_def){.text = WARNINGS[_i].map}, &findings);
    ck_assert_msg(map, "%s", findings.mistakes[0].message);
    ck_assert_uint_eq(findings.warning_count, WARNINGS[_i].line > 0);
    ck_assert_uint_eq(findings.warning_count ? findings.warnings[0].line : 0, WARNINGS[_i].line);
    koma_map_destroy(map);
}
