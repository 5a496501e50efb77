#include "tests/transcript/stage.h"

#include "tests/support/scratch.h"

static const char *const VALUES[] = {
    "0",     "2",       "-3",    "2147483647", "2.0",   "-0.5",  "n",     "f",    "\"w\"",
    "\"q\"", "\"imp\"", "t",     "l",          "ROWS",  "none",  "mara",  "gate", "v[0]",
    "v[1]",  "v[2]",    "v[3]",  "v[4]",       "v[5]",  "v[6]",  "v[7]",  "v[8]", "v[9]",
    "v[10]", "v[11]",   "v[12]", "v[13]",      "v[14]", "v[15]", "v[16]",
};

const struct word_list STAGE_VALUES = {VALUES, LENGTH(VALUES)};

static const char ABOVE[] =
    "koma-map 1\n"
    "tile .\n"
    "tile # solid\n"
    "tile w tag=wet\n"
    "on touch imp\n"
    "  push v, self\n"
    "  remove yard.ghost\n"
    "end\n"
    "sprite face\n"
    "|o\n"
    "particles spark\n"
    "|*\n"
    "button bag key=i\n"
    "const N 3\n"
    "const ROWS [[1, 2], [3], \"ab\"]\n"
    "var n 2\n"
    "var f 1.5\n"
    "var t \"Pip\"\n"
    "var l [3, 1, 2]\n"
    "var a none\n"
    "var v [0, 1, -2147483648, 2.75, \"w\", \"\", \"imp\", \"Pié\", [], [1, \"w\", [2]], none, "
    "yard.mara, yard.ghost, cave.bat, (2.5, 1), cave.pit]\n"
    "kind imp tag=foe circle=6\n"
    "var self.hp 3\n"
    "var self.loot [\"x\"]\n"
    "script twice(k)\n"
    "  return k * 2\n"
    "end\n"
    "script slow(k)\n"
    "  wait 1\n"
    "  return k\n"
    "end\n";

static const char YARD[] = "scene yard\n"
                           "|....#.\n"
                           "|..w...\n"
                           "|......\n"
                           "player at=0,0 dir=0\n"
                           "marker gate at=3,2 dir=180\n"
                           "actor mara kind=imp at=2,1 move=walk speaker=\"Mara\" portrait=face\n"
                           "actor ghost kind=imp at=5,2\n"
                           "actor me at=1,0 solid speaker=\"Me\"\n";

static const char CAVE[] = "\nscene cave fog=64\n"
                           "|...\n"
                           "marker pit at=2,0\n"
                           "actor bat kind=imp at=1,0\n";

const char STAGE_PROPS[] = "var box [] keep\n"
                           "var best 0 keep\n"
                           "kind crate solid move=grid\n"
                           "actor one kind=crate at=0,2\n"
                           "actor two kind=crate at=1,2\n"
                           "actor cart kind=crate at=2,2 pushable\n"
                           "actor mist kind=crate at=4,2 ignore=crate\n"
                           "actor rail at=5,1 segment=0,0,9,9\n"
                           "actor kind=imp at=3,0\n"
                           "actor kind=imp at=3,0\n"
                           "actor at=3,1\n"
                           "scene plain fog=32\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n"
                           "|..................\n";

struct staged_case stage_case(const char *text)
{
    if (strncmp(text, "koma-map", strlen("koma-map")) == 0) {
        struct staged_case whole = {.last_line = UINT32_MAX};
        buffer_text(&whole.map, text);
        text_in(&whole.map);
        return whole;
    }
    /* What stands before a line of dashes goes above the first scene. */
    const char *dashes = strstr(text, "\n--\n");
    struct staged_case staged = {.first_line = text_count(ABOVE, "\n") + 1};
    buffer_text(&staged.map, ABOVE);
    buffer_add(&staged.map, text, dashes ? (size_t)(dashes - text) + 1 : 0);
    buffer_text(&staged.map, YARD);
    buffer_text(&staged.map, dashes ? dashes + strlen("\n--\n") : text);
    staged.last_line = text_count(text_in(&staged.map), "\n") + 1;
    buffer_text(&staged.map, CAVE);
    text_in(&staged.map);
    return staged;
}

koma_world *stage_world(const koma_map *map)
{
    koma_world *world = koma_world_create(map, NULL);
    for (int tick = 0; world && tick < 2; tick++)
        koma_world_step(world);
    return world;
}

bool stage_give_input(koma_world *world, uint32_t tick)
{
    static const koma_input ANSWER[] = {
        {.kind = KOMA_INPUT_SCROLL, .y = 1},
        {.kind = KOMA_INPUT_TYPE, .x = ' '},
        {.kind = KOMA_INPUT_TYPE, .x = 'B'},
        {.kind = KOMA_INPUT_TYPE, .x = 'o'},
        {.kind = KOMA_INPUT_TYPE, .x = ' '},
        {.kind = KOMA_INPUT_PRESS, .button = KOMA_ACTION},
        {.kind = KOMA_INPUT_RELEASE, .button = KOMA_ACTION},
    };
    const koma_window window = koma_world_controls(world).window;
    if (window == KOMA_WINDOW_TYPING)
        koma_world_input(world, (koma_input){.kind = KOMA_INPUT_SKIP});
    const bool answers = tick == 0 || window == KOMA_WINDOW_PAGE || window == KOMA_WINDOW_CHOICES;
    for (size_t i = 0; answers && i < LENGTH(ANSWER); i++)
        if (koma_world_input(world, ANSWER[i]) == KOMA_NO_MEMORY)
            return false;
    return true;
}
