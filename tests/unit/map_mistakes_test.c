/* Each mistake in a map is reported once, at its line, with its cause. */
#include <stdio.h>

#include "core/base/buffer.h"
#include "core/load/load.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define HEAD "koma-map 1\ntile .\ntile # solid\n"
#define ROOM HEAD "scene room\n|#...\n|....\n"

static const struct mistake {
    const char *text;
    uint32_t line;
    const char *cause;
} MISTAKES[] = {
    {"", 1, "empty"},
    {"koma-map 2\nscene", 1, "version 2, and this koma reads only up to version 1"},
    {"\xff\xfek", 1, "UTF-16"},
    {"koma-map 1\rtile .\r", 1, "carriage return"},
    {HEAD, 3, "no scene"},
    {ROOM "// caf\xe9\n", 7, "0xe9 is not UTF-8"},
    {ROOM "actor a at=1,1 label=\"\x1b[2J\"\n", 7, "U+001B"},
    {ROOM "actor a at=1,1 label=\"\xc2\x9b\"\n", 7, "U+009B"},
    {ROOM "actor a at=1,1 label=“hi there”\n", 7, "curly quote"},
    {ROOM "actor a at=1,1 label=\"hi”\n", 7, "curly quote"},
    {ROOM "actor a at=1,1 label=\"hi\n", 7, "no closing quote"},
    {ROOM "actor a at=1,1 label=hi\n", 7, "double quotes"},
    {ROOM "actor a at=1,1\xc2\xa0solid\n", 7, "no-break"},
    {ROOM "actor a at=１,1\n", 7, "full-width"},
    {ROOM "actor a at=1,1 dir=−90\n", 7, "dash"},
    {ROOM "actor a // at=1,1\n", 7, "needs a place"},
    {ROOM "kind a symbol=\" \"\n", 7, "only a tile"},
    {ROOM "kind a symbol=a symbol=a\n", 7, "given twice"},
    {ROOM "kind a symbol=a floor=. floor=#\n", 7, "twice for one symbol"},
    {ROOM "kind a symbol=a symbol=b floor=\" \"\n", 7, "not a tile"},
    {ROOM "button bag\n", 7, "needs a key"},
    {ROOM "button Dash key=i\n", 7, "built-in button"},
    {ROOM "button bag key=esc\n", 7, "always pauses"},
    {ROOM "button bag key=shift\n", 7, "do not report"},
    {ROOM "button bag key=up\n", 7, "the arrows"},
    {ROOM "button bag key=ctrl-c\n", 7, "unknown key"},
    {ROOM "button bag key=i\nbutton map key=I\n", 8, "'bag' has this key"},
    {ROOM "button bag key=i\non press bga\nend\n", 8, "did you mean 'bag'"},
    {ROOM "ink \" \"\n", 7, "cannot be an ink"},
    {ROOM "actor a at=1,1 light=red\n", 7, "light=COLOUR,RADIUS"},
    {ROOM "actor a at=1,1 light=red,961\n", 7, "radius"},
    {ROOM "actor a at=1,1 emit=smok\nparticles smoke\n|o\n", 7, "did you mean 'smoke'?"},
    {ROOM "tile ! emit=smoke\n", 7, "unknown sprite"},
    {ROOM "tile ! vary=51\n", 7, "vary"},
    {ROOM "tile ! fog=64\n", 7, "a tile takes no 'fog'"},
    {ROOM "particles p life=0\n|o\n", 7, "life"},
    {ROOM "particles p\n", 7, "no art"},
    {ROOM "backdrop hills\n", 7, "unknown picture"},
    {HEAD "picture p\n|o\nbackdrop p\nscene s\n|.\n", 6, "needs a scene"},
    {HEAD "scene s sky=red,red,red,red\n|.\n", 4, "at most 3"},
    {ROOM "sprite s period=5\n|a\nframe up\n|b\nframe\n|c\n", 11, "stand together"},
    {ROOM "# a note\n", 7, "a comment with //"},

    {ROOM "|.....\n|....\n", 7, "5 tiles, but the scene's other rows have 4"},
    {HEAD "scene s\n|...\n|....\n|....\n", 5, "3 tiles, but the scene's other rows have 4"},
    {ROOM "|.\t.\n", 7, "tab"},
    {ROOM "|. ..\n", 7, "space"},
    {ROOM "|.＃.\n", 7, "'＃' is full-width"},
    {ROOM "|.?..\n|??..\n", 7, "unknown symbol '?'"},
    {HEAD "scene s\nplayer at=1,1\n", 4, "needs a grid"},
    {HEAD "scene s\n|##\n", 4, "all solid"},
    {ROOM "player at=1,1\n|....\n|....\n", 8, "this row follows no"},

    {HEAD "scen room\n|....\nactor a at=1,0\n", 4, "did you mean 'scene'?"},
    {ROOM "actor a at=1,1 soild\n", 7, "did you mean 'solid'?"},
    {ROOM "actor a at=1,1 colour=red\n", 7, "did you mean 'color'?"},
    {ROOM "actor a at=1,1 color=brigt-red\n", 7, "did you mean 'bright-red'?"},
    {ROOM "actor a at=1,1 color=#fa0\n", 7, "six hexadecimal digits"},
    {ROOM "ink a background=#0xffa0\n", 7, "six hexadecimal digits"},
    {ROOM "ink a color=embr\ncolor ember #ff8020\n", 7, "did you mean 'ember'?"},
    {ROOM "color ember #ff8020\ncolor ember #ff8021\n", 8, "declared twice"},
    {ROOM "color ember\nink a color=ember\n", 7, "colour"},
    {ROOM "actor a at=1,1 move=wonder\n", 7, "did you mean 'wander'?"},
    {ROOM "kind ghost\nactor a at=1,1 kind=gohst\n", 8, "did you mean 'ghost'?"},
    {ROOM "actor a at=1,1 target=playr\n", 7, "did you mean 'player'?"},
    {ROOM "actor a at=1,1 ignore=fose\nactor b at=1,1 tag=foes\n", 7, "did you mean 'foes'?"},
    {ROOM "actor a at=1,1 sprite=hero\n", 7, "unknown sprite 'hero'"},

    {ROOM "player at=0,0\n", 7, "inside a wall"},
    {HEAD "player at=0,0\nscene s\n|#.\n", 4, "inside a wall"},
    {ROOM "player at=4,0\n", 7, "column 4 is outside the scene, whose columns are 0 to 3"},
    {ROOM "player at=1,1\nplayer at=2,1\n", 8, "on line 7"},
    {ROOM "player hidden\n", 7, "never hidden"},
    {ROOM "actor a\n", 7, "needs a place"},
    {ROOM "actor a at=1\n", 7, "at=COLUMN,ROW"},
    {ROOM "actor a at=1, 1\n", 7, "no spaces"},
    {ROOM "actor a at = 1,1\n", 7, "no space around"},
    {ROOM "actor a at=1,1 at=2,1\n", 7, "twice"},
    {ROOM "actor a at=1,1 speed=1,5\n", 7, "must be a number, not '1,5'"},
    {ROOM "actor a at=1,1 speed=257\n", 7, "from 0 to 256"},
    {ROOM "actor a at=1,1 camera=ahead\n", 7, "an actor takes no 'camera'"},
    {ROOM "actor a at=1,1\nactor a at=2,1\n", 8, "declared twice"},
    {ROOM "actor self at=1,1\n", 7, "reserved"},
    {ROOM "actor 2nd at=1,1\n", 7, "start with a letter"},
    {HEAD "actor a at=1,1\nscene s\n|.\n", 4, "needs a scene"},
    {ROOM "actor a at=1,1 circle=0\n", 7, "radius must be from 0.5"},
    {ROOM "actor a at=1,1 circle=4 rect=4,4\n", 7, "one shape"},
    {ROOM "actor a at=1,1 segment=0,0,1\n", 7, "2 points"},
    {ROOM "actor a at=1,1 segment=1,1,1,1\n", 7, "the same"},
    {ROOM "actor a at=1,1 curve=0,0,1,1\n", 7, "3 or 4 points"},
    {ROOM "actor a at=1,1 polygon=0,0,9,0,0,9 move=wander\n", 7, "only a rect or a circle"},
    {ROOM "actor a at=1,1 oneway\n", 7, "only a segment"},
    {ROOM "kind k symbol=#\n", 7, "a tile's already"},
    {ROOM "kind k symbol=k floor=_\n", 7, "not a tile"},
    {ROOM "tile .\n", 7, "declared twice"},
    {ROOM "tile あ\n", 7, "one ASCII character"},

    {ROOM "tile w\n|~~~~~\n", 8, "4 characters wide"},
    {ROOM "sprite s\n|a\tb\n", 8, "tab"},
    {ROOM "sprite s\nframe\xc2\xa0up\n|a\n", 8, "no-break"},
    {ROOM "on start\n\x1b[1mend\n", 8, "U+001B"},
    {ROOM "sprite s\n", 7, "no art"},
    {ROOM "sprite s\nframe rihgt\n|a\n", 8, "did you mean 'right'?"},
    {ROOM "sprite s\n|a\nframe left mirror=right\n", 9, "facing right"},
    {ROOM "sprite s\n|a\npaint\n|y\n", 10, "unknown ink 'y'"},
    {ROOM "paint\n|\n", 7, "right after"},
    {ROOM "frame\n|a\n", 7, "after a sprite or a tile"},

    {ROOM "var n 1 2\n", 7, "2"},
    {ROOM "var n 2147483648\n", 7, "2147483647"},
    {ROOM "var hit-points 3\n", 7, "minus"},
    {ROOM "var self.n 1\n", 7, "needs an actor"},
    {ROOM "on start\nwait 1\nactor a at=1,1\n", 7, "'end' is missing before line 9"},
    {ROOM "on start\nif 1\nend", 7, "'end' is missing"},
    {ROOM "end\n", 7, "to close"},
    {ROOM "textt \"a\" width=3\n", 7, "did you mean 'text'?"},
    {ROOM "barr 1 of 2 empty=\"o\"\n", 7, "did you mean 'bar'?"},
    {ROOM "icon \"o\" 3 width=3\n", 7, "did you mean 'icons'?"},
    {ROOM "on touch\nremove self\nend\n", 7, "belongs to the scene"},
    {ROOM "on tuch\nremove other\nend\n", 7, "did you mean 'touch'?"},
    {ROOM "on every soon repeat=3\nend\n", 7, "number of ticks"},
    {ROOM "on start cooldown=soon repeat=3\nend\n", 7, "cooldown"},
    {"koma-map 1\non start\nend\ntile .\nscene s\n|.\n", 2, "above it"},
};

TEST_EACH(a_mistake_is_reported_once_with_its_line_and_cause, LENGTH(MISTAKES))
{
    const struct mistake *mistake = &MISTAKES[_i];
    koma_error errors[2];
    struct report report = report_into(errors, LENGTH(errors));
    ck_assert_ptr_null(map_create(
        &(koma_map_def){.path = "bad.map", .text = mistake->text, .size = strlen(mistake->text)},
        &report, NULL));
    ASSERT_HAS(errors[0].message, mistake->cause);
    ck_assert_str_eq(errors[0].file, "bad.map");
    ck_assert_uint_eq(errors[0].line, mistake->line);
    ck_assert_msg(report.count == 1, "also line %u: %s", errors[1].line, errors[1].message);
}

TEST(the_library_gives_the_earliest_mistake_whichever_pass_finds_it)
{
    const char text[] = ROOM "actor a at=1,1 sprite=none\ntile\n";
    koma_error error;
    ck_assert_ptr_null(koma_map_parse(text, strlen(text), "bad.map", &error));
    ck_assert_uint_eq(error.line, 7);
    ck_assert_uint_eq(error.column, 23);
    ck_assert_ptr_null(koma_map_parse(text, strlen(text), NULL, NULL));
}

TEST(a_file_that_is_not_a_map_is_never_quoted)
{
    const char text[] = "secret\xff 1\nmore secret\n";
    koma_error error;
    ck_assert_ptr_null(koma_map_parse(text, strlen(text), "other", &error));
    ck_assert_str_eq(error.message, "the file does not begin with 'koma-map 1'");
}

/* `part` is repeated, with any %d as a count. */
static const struct limit {
    const char *start, *part;
    int allowed;
    const char *cause;
} LIMITS[] = {
    {HEAD "scene s\n|", ".", SCENE_SIDE_MAX_TILES, "tiles in a row"},
    {HEAD "scene s\n", "|.\n", SCENE_SIDE_MAX_TILES, "rows in a scene"},
    {HEAD, "scene s%d\n|.\n", SCENES_MAX, "scenes"},
    {ROOM, "actor at=1,1\n", ACTORS_MAX - 1, "actors"},
    {ROOM, "\n", MAP_MAX_LINES - 6, "lines"},
    {ROOM, "kind k%d\n", KINDS_MAX - 1, "kinds"},
    {ROOM, "marker m%d at=1,1\n", MARKERS_MAX, "markers"},
    {ROOM, "var v%d\n", VARS_MAX, "variables"},
    {ROOM "player\n", "var self.v%d\n", OWN_VARS_MAX, "variables"},
    {ROOM, "actor at=1,1 tag=t%d\n", TAGS_MAX - 1, "tags"},
    {ROOM, "sprite s%d\n|x\n", SPRITES_MAX, "sprites"},
    {ROOM "sprite s\n|", "x", PICTURE_SIDE_MAX, "characters in a row"},
    {ROOM "sprite s\n", "|x\n", PICTURE_SIDE_MAX, "rows in a picture"},
};

TEST_EACH(a_map_loads_at_a_limit_and_is_refused_just_past_it, LENGTH(LIMITS))
{
    const struct limit *limit = &LIMITS[_i];
    struct buffer text = {0};
    buffer_text(&text, limit->start);
    for (int i = 0; i < limit->allowed; i++)
        buffer_format(&text, limit->part, i);
    koma_error error = {0};
    koma_map *map = koma_map_parse(text.bytes.at, text.bytes.count, "big.map", &error);
    ck_assert_msg(map, "%s", error.message);
    koma_map_destroy(map);

    buffer_format(&text, limit->part, limit->allowed);
    ck_assert_ptr_null(koma_map_parse(text.bytes.at, text.bytes.count, "big.map", &error));
    ck_assert_int_eq(error.status, KOMA_OVER_LIMIT);
    ASSERT_HAS(error.message, limit->cause);
    buffer_free(&text);
}
