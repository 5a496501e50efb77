/* Values, locals, loops and scripts. Each row is some lines of an `on start`, and what they leave
 * in the variable `out`, as text shows it. */
#include "core/base/buffer.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define HEAD                                                                                  \
    "koma-map 1\ntile .\ntile # solid tag=wall\ntile 0\ntile 7\nvar out none\nvar whole\n"    \
    "var pace 0.5\nvar name \"Pip\"\nvar bag [3, 1, 2]\nconst LIMIT HALF * 2\nconst HALF 5\n" \
    "const CORNER (4, 2.5)\nconst START (1, 0)\n"                                             \
    "const TABLE [[1, 2], [3, 4], \"ab\"]\nstatus \"{out}\"\nsprite dot\n|o\n"                \
    "kind bat tag=foe\nvar self.health 4\nvar self.loot [\"wing\"]\nkind rat tag=foe\n"       \
    "script fib(n)\nif n < 2\nreturn n\nend\nreturn fib(n - 1) + fib(n - 2)\nend\n"           \
    "script slow(n)\nwait 2\nreturn n * 2\nend\n"                                             \
    "script down(n)\nif n == 0\nwait 1\nreturn 0\nend\nreturn 1 + down(n - 1)\nend\n"         \
    "script meddle(n)\nwait 1\nset whole = 50\nset a.health = 50\nset bag[0] = 50\nreturn "   \
    "n\nend\n"                                                                                \
    "script same(x)\nreturn x\nend\nscript fill(list)\npush list, 9\nend\n"                   \
    "scene yard\n|.....\n|..#..\n|.....\nplayer at=0,0\nmarker door at=4,2\n"                 \
    "actor a kind=bat at=4,1\nactor b kind=bat at=0,1\nactor c kind=rat at=0,1 hidden\n"      \
    "scene cellar\n|..\nmarker stairs at=1,0\nscene last\n|.\n"

static koma_world *world_after(const char *lines, int32_t ticks)
{
    /* The handler is the first scene's, so it goes in before the second. */
    const char *cut = strstr(HEAD, "marker door");
    struct buffer text = {0};
    buffer_format(&text, "%.*son start\n%s\nend\n%s%c", (int)(cut - HEAD), HEAD, lines, cut, '\0');
    koma_world *world = world_from(text.bytes.at);
    buffer_free(&text);
    for (int32_t i = 0; i < ticks; i++)
        koma_world_step(world);
    return world;
}

static const struct {
    const char *lines, *out;
} RESULTS[] = {
    /* Numbers */
    {"set out = LIMIT", "10"},
    {"let x = 7\nset out = [x / 2, x / 2.0, -x / 2, -x % 3, x / 0, x % 0]",
     "[3, 3.5, -3, -1, 0, 0]"},
    {"let x = 2147483647\nset out = [x + 1, -x - 5, x * x, x / 7, x % 1000]",
     "[2147483647, -2147483648, 2147483647, 306783378, 647]"},
    {"set pace += 1\nset whole = pace\nset out = [pace, whole, pace * 2 / 2]", "[1.5, 1, 1.5]"},
    {"set pace = 7\nset out = pace / 2", "3.5"},
    {"let x = 0\nset x += 0.25\nset out = x", "0.25"},
    {"set out = [sin(30), cos(180), sin(-90), sqrt(2.25), sqrt(-4)]", "[0.5, -1, -1, 1.5, 0]"},
    {"set out = [floor(-1.5), floor(2), round(2.5), round(-2.4), true, false]",
     "[-2, 2, 3, -2, 1, 0]"},

    /* Text */
    {"set name = name + \" the Bold\"\nset out = name + len(name)", "Pip the Bold12"},
    {"set out = name + \"!\" + 1.5", "Pip!1.5"},
    {"set name = \"A\"\nset out = name + 1", "A1"},
    {"set name = \"$\" + whole\nset out = name", "$0"},
    {"set out = \"7\" - \"0\"", "7"},
    {"for n in [1, 2]\nset name += n + \" \"\nend\nset out = name", "Pip1 2 "},
    {"let s = \"[\"\nfor n in bag\nset s += n\nend\nset out = s + \"]\"", "[312]"},
    {"set out = []\nfor rank in [\"10\", \"K\", \"7\"]\npush out, rank + 3\nend", "[103, K3, 73]"},
    {"let n = 7\nset out = [\"0\" + n, n + \"0\", \"K\" + n, n + \"%\", 0.5 + name[0]]",
     "[55, 55, K7, 7%, 0.5P]"},
    {"let n = 0\nfor c in \"42\"\nset n = n * 10 + c - \"0\"\nend\nset out = n", "42"},
    {"let n = 3\nset out = [\"#\" + n, n + \".\" + n, TABLE[2][0] + 2, 2 + TABLE[2][0]]",
     "[#3, 3.3, a2, 2a]"},
    {"set out = [\"[\" + bag, \"*\" + a, a + \"#\"]", "[[[3, 1, 2], *a, a#]"},
    {"let c = \"0\"\nset tile(1, 1) = c + 7\nlet t = \"{7}\"\nset out = [tile(1, 1) == t, t == 7, "
     "find([55], t)]",
     "[1, 0, 0]"},
    {"let c = \"0\"\nset out = [c - 0, c == 48, \"x\" + whole]", "[48, 1, x0]"},
    {"set out = whole + \"/\" + whole + \" \" + bag[0]", "0/0 3"},
    {"set whole = 1 + \"a\" + whole\nset out = [whole, \"6\" + 1 == \"7\", abs(\"a\" + 1), \"P\" + "
     "1 == name]",
     "[98, 1, 98, 0]"},
    {"set tile(1, 1) = \"7\"\nlet p = (1, 1)\nset out = tile(p) - \"0\"", "7"},
    {"set out = same(\"x\") + same(\"y\")", "xy"},
    {"set out = \"{name} has {len(bag)} ##{{\"", "Pip has 3 ##{"},
    {"set out = \"{find(name, \"ip\")} {name == \\\"Pip\\\"}\"", "1 1"},
    {"set out = [name[0], name[0] == \"P\", \"ab\" < \"b\", name == \"Pi\", len(\"こま\")]",
     "[P, 1, 1, 0, 2]"},
    {"set out = repeat(\"♥\", 3) + slice(name, 1) + slice(name, -1, 2)", "♥♥♥ipP"},
    {"set out = \"\"\nfor c in name\nset out = c + out\nend", "piP"},

    {"let x = slice(name, 0, 2)\nlet y = name + \"~~~\"\nlet z = slice(\"Pi~\", 0, 3)\n"
     "set out = [x < \"Pi!\", \"Pi!\" > x, x < y, x == z, slice(y, 0, 0) < x, x >= x]",
     "[1, 1, 1, 0, 1, 1]"},
    {"set name = same(\"A\")\nset out = [name + 1, len(name)]", "[A1, 1]"},
    {"let x = same(\"7\")\nset out = [x < 56, x == 55.0, x > same(\"0\")]", "[1, 1, 1]"},

    /* Lists */
    {"set bag[0] = 5\nset bag[1] += 10\npush bag, \"x\"\nset out = bag", "[5, 11, 2, x]"},
    {"set out = [pop(bag), pop(bag, 0), len(bag)]", "[2, 3, 1]"},
    {"push(bag, 0, 0)\npop(bag)\ncall fill(bag)\nfill(bag)\nset out = bag", "[0, 3, 1, 9, 9]"},
    {"let twin = bag\nlet other_one = copy(bag)\npush twin, 4\nset out = [len(bag), "
     "len(other_one)]",
     "[4, 3]"},
    {"let grid = repeat([repeat([0], 2)], 2)\nset grid[0][1] = 1\nset out = grid",
     "[[0, 1], [0, 0]]"},
    {"set out = [bag == [3, 1, 2], bag != [3], find(bag, 2), find(bag, 7), bag + [4]]",
     "[1, 1, 2, -1, [3, 1, 2, 4]]"},
    {"let i = 0\nlet row = TABLE[i]\npush row, 0\nset out = [row, TABLE[i], TABLE[i + 1][i]]",
     "[[1, 2, 0], [1, 2], 3]"},
    {"for i in 1..2\nlet fresh = []\npush fresh, i\nset out = fresh\nend", "[2]"},
    {"push bag, bag\nset out = len(bag[3][3])", "4"},
    {"set out = [not [], not bag, not \"\", not none, not a]", "[1, 0, 1, 1, 0]"},

    /* Loops */
    {"set out = []\nfor i in 1..3\npush out, i\nset i = 9\nend", "[1, 2, 3]"},
    {"set out = []\nfor i in 2..1\npush out, i\nend", "[]"},
    {"set out = []\nfor i in 9..0 step -4\npush out, i\nend", "[9, 5, 1]"},
    {"set out = 0\nfor i in 2147483646..2147483647\nset out += 1\nend", "2"},
    {"set out = []\nfor i in 1..9\nif i % 2\ncontinue\nelse if i > 6\nbreak\nend\npush out, i\nend",
     "[2, 4, 6]"},
    {"set out = 0\nwhile true\nfor i in bag\nbreak\nend\nset out += 1\nif out == "
     "3\nbreak\nend\nend",
     "3"},
    {"set out = 0\nfor item in bag\nset out += pop(bag)\nend", "3"},
    {"let whole = \"mine\"\nset out = whole", "mine"},
    {"set out = 1\nreturn\nset out = 2", "1"},

    /* Scripts, and blocking */
    {"set out = fib(15)", "610"},
    {"let kept = [1]\nset out = [kept, 100 + slow(2) * slow(slow(1))]", "[[1], 116]"},
    {"set out = down(256)", "256"},
    {"set whole -= meddle(8)\nset out = whole", "42"},
    {"set a.health += 2 * meddle(4)\nset out = a.health", "58"},
    {"set bag[len(bag) - 3] -= meddle(len(bag))\nset out = bag", "[47, 1, 2]"},
    {"set name += \" \" + slow(1)\nset out = name", "Pip 2"},
    {"let line = \"no\"\nfor i in 1..2\nset line += \" \" + i\nend\nset out = line", "no 1 2"},
    {"set whole += \"0\" + len(bag)\nset out = whole", "51"},
    {"set whole = whole - meddle(8)\nset out = whole", "-8"},
    {"set out = []\nfor i in 1..2\nfor c in \"ab\"\nwait 1\npush out, c + \"-\" + i\nend\nend",
     "[a-1, b-1, a-2, b-2]"},
    {"set out = 0\nwhile slow(out) < 4\nset out += 1\nend", "2"},
    {"set out = TABLE[slow(0)]", "[1, 2]"},

    /* Actors */
    {"set out = []\nfor one in foe\npush out, one\nend", "[a, b]"},
    {"set out = []\nfor one in bat\nremove b\npush out, one\nend", "[a]"},
    {"for one in bat\nset one.health -= 1\nend\nset out = [a.health, player.health]", "[3, 0]"},
    {"push a.loot, 1\nspawn bat\nset out = [a.loot, b.loot, spawned.loot, c.loot]",
     "[[wing, 1], [wing], [wing], []]"},
    {"for one in [rat, \"bat\"]\nspawn one at=door\nend\nset out = actors(foe)",
     "[a, b, rat, bat]"},
    {"let sort = bat\nset out = []\nfor one in sort\npush out, one.x > 0\nend", "[1, 1]"},
    {"set out = []\nfor sort in [foe, a.kind, \"bat\", \"{a.kind}\"]\nfor one in sort\n"
     "push out, one\nend\nend",
     "[a, b, a, b, b, a, t, b, a, t]"},
    {"let sort = foe\nset out = []\nfor one in sort\npush out, one\nremove b\nend", "[a]"},
    {"let one = a\nremove one\nwait 1\nset out = [one, one == none, one is bat, one.x, one.kind]",
     "[a, 1, 1, 144, bat]"},
    {"set out = [actor_at(0, 1), actor_at(3, 1), actor_at(player), actor_at(0, 1, rat)]",
     "[b, none, player, none]"},
    {"set out = [actor_at(a)]\nset a.at = 3, 1\nshow c\nspawn rat at=4,1\n"
     "set out += [actor_at(3, 1), actor_at(4, 1), actor_at(b, rat)]",
     "[a, a, rat, c]"},
    {"let look = dot\nset a.sprite = look\nset b.move = a.move\nset out = [a.sprite, b.move, "
     "a.kind == bat, a.name]",
     "[dot, still, 1, a]"},
    {"let kind = \"foe\"\nlet one = a\nset out = [count(kind), c is kind, a is one, b is one]",
     "[2, 1, 1, 0]"},

    {"let one = same(a)\nset out = [one == b, one != b, one == a, b == c.at]", "[0, 1, 1, 1]"},
    {"let who = \"b\"\nset out = [count(who), b is who, a is who]", "[1, 1, 0]"},
    {"let p = same([door, 0])[0]\nset a.at = p\nset out = [actor_at(p, bat), actor_at(p, rat)]",
     "[a, none]"},
    {"set out = [whole == none, none == name, bag != none, none != 1]", "[0, 0, 1, 1]"},

    /* Places */
    {"set tile(1, 1) = slice(\"a#\", 1)\nset out = solid(1, 1)", "1"},
    {"let one = a\nremove a\nwait 1\nset out = [one + (1, 0), door - one, one.at]",
     "[none, none, 4,1]"},
    {"set out = [CORNER, CORNER.scene, CORNER == (4, 2.5)]", "[4,2.5, yard, 1]"},
    {"set out = [door, door.scene, stairs.scene, door + (-1, 0.5), door - a.at, door == (4, 2)]",
     "[4,2, yard, cellar, 3,2.5, 0,1, 1]"},
    {"set a.x += 0.5\nlet back = a.at\nset a.at = door\nwait 1\nset a.at = back\nset out = a.x",
     "144.5"},
    {"let x = same(2)\nlet p = same(door)\nset out = [solid(x, 1), solid(p), solid(-1, 0), "
     "distance(x, x, p), distance(p, x, x)]",
     "[1, 0, 1, 64, 64]"},
    {"set out = [sees(a, b), sees(player, 4, 0), sees(b, 2, 1), sees(1, 1, 2, 0), sees(a, stairs)]",
     "[0, 1, 1, 1, 0]"},
    {"set tile(1, 0) = \"#\"\nset out = [sees(1, 1, 2, 0), sees(2, 0, 1, 1)]", "[0, 0]"},
    {"set out = [(2, 1) is wall, tile(2, 1) is wall, door is wall, scene.columns, scene.rows, "
     "scene.name]",
     "[1, 1, 0, 5, 3, yard]"},
    {"let row = \"#.#\"\nfor i in 0..2\nset tile(i, 2) = row[i]\nend\nset out = solid(0, 2) + "
     "solid(1, 2) + solid(2, 2)",
     "2"},
    {"let back = a.at\ngo stairs\nwait 1\ngo back\nwait 1\nset out = [scene.name, player.at]",
     "[yard, 4,1]"},
    {"let up = (0, -1)\ngo stairs\nwait 1\nset out = [up == (0, -1), tile(START), START.scene]",
     "[1, 46, cellar]"},
    {"let ps = [(1, 0) + door, door - (1, 0), door - a, (1, 0).at, (1, 0) + (1, 0)]\ngo "
     "stairs\nwait 1\nset out = []\nfor p in ps\npush out, p.scene\nend",
     "[yard, yard, cellar, yard, cellar]"},
    {"let far = (250, 0).at\nset out = [door - far, far + (-200, 0), (-300, 0).column]",
     "[-246,2, 50,0, -300]"},
    {"set a.at += (-1, 0)\nset a.at -= (0, 1)\nset out = a.at", "3,0"},
    {"go stairs\nwhile whole < 9\nwalk a to door\nset whole += 1\nend\nset out = tick", "10"},
    {"remove a\nwhile whole < 9\nwalk a to door\nset whole += 1\nend\nset out = tick", "10"},
    {"let next = \"last\"\ngo next\nwait 1\nset out = scene.name", "last"},
};

TEST_EACH(lines_give_their_results, LENGTH(RESULTS))
{
    koma_world *world = world_after(RESULTS[_i].lines, 12);
    ck_assert_str_eq(koma_world_error(world)->message, "");
    ck_assert_str_eq(koma_world_status(world), RESULTS[_i].out);
}

/* Each is on the last of its lines. `same` and a list hide a value's type from `koma check`. */
static const struct {
    const char *lines;
    koma_status status;
    const char *cause;
} FAULTS[] = {
    {"let d = a - b\nset out = d.x", KOMA_MALFORMED, "'d.x' asks a pair for units"},
    {"set a.move = platform", KOMA_MALFORMED, "add 'solid'"},
    {"set out = bag[3]", KOMA_MALFORMED, "'bag[3]' has the index 3, but the last is 2"},
    {"set bag[whole - 1] = 0", KOMA_MALFORMED, "'bag[whole - 1]' has the index -1"},
    {"set bag = []\npop(bag)", KOMA_MALFORMED, "'pop(bag)' finds the list empty"},
    {"push bag, 1, 5", KOMA_MALFORMED, "has the index 5"},
    {"push bag, name\nset whole = bag[3]", KOMA_MALFORMED, "'bag[3]' is text, but a number"},
    {"set name = bag[0]", KOMA_MALFORMED, "'bag[0]' is a number, but text"},
    {"set out = bag[0] + bag", KOMA_MALFORMED, "cannot add a number and a list"},
    {"set out = bag[0].x", KOMA_MALFORMED, "'bag[0]' is a number"},
    {"set out = bag[0][0]", KOMA_MALFORMED, "but text or a list is wanted"},
    {"set out = tile(bag[0])", KOMA_MALFORMED, "does not fit tile(PLACE)"},
    {"set tile(0, 0) = name", KOMA_MALFORMED, "the map has no tile \"Pip\""},
    {"spawn name", KOMA_MALFORMED, "the map has no kind 'Pip'"},
    {"set a.sprite = name", KOMA_MALFORMED, "the map has no sprite 'Pip'"},
    {"say bag[0] \"Hello\"", KOMA_MALFORMED, "but an actor is wanted"},
    {"say \"{bag[7]}\"", KOMA_MALFORMED, "has the index 7"},
    {"assert bag[0] == 1 or name == \"Bo\"", KOMA_ASSERTION_FAILED,
     "but bag[0] is 3, name is \"Pip\""},
    {"set out = bag[ (3) ]", KOMA_MALFORMED, "'bag[ (3) ]' has the index 3"},
    {"set bag = []\nset out = bag[0]", KOMA_MALFORMED, "but there are no items"},
    {"set bag = [name[0]][0]", KOMA_MALFORMED, "is a character, but a list"},
    {"say \"Hello\" portrait=bag[0]", KOMA_MALFORMED, "'bag[0]' is a number"},
    {"set out = distance(bag[0], bag[1], bag[2])", KOMA_MALFORMED, "does not fit distance("},
    {"set a.move = name", KOMA_MALFORMED, "the map has no model 'Pip'"},
    {"set out = count(name)", KOMA_MALFORMED, "no kind, tag or actor 'Pip'"},
    {"assert a is rat or b is rat and a is bat", KOMA_ASSERTION_FAILED, "'a is rat' is false"},
    {"set name = repeat(name, 99)\nassert not name", KOMA_ASSERTION_FAILED, "..."},
    {"set name = repeat(\"こま\", 99)\nassert not name", KOMA_ASSERTION_FAILED, "..."},
    {"let twin = [0]\npush twin, twin\nset bag = [0]\npush bag, bag\nset out = bag == twin",
     KOMA_OVER_LIMIT, "does a list hold itself?"},
    {"set name = repeat(name, 30000)", KOMA_OVER_LIMIT, "at most 65536 characters"},
    {"say \"{repeat(name, 2000)}\"", KOMA_OVER_LIMIT, "at most 4096 characters"},
    {"set bag = repeat(bag, 2000000000)", KOMA_OVER_LIMIT, "at most 4194304 items"},
    {"set bag = repeat([repeat([0], 100000)], 100000)", KOMA_OVER_LIMIT, "at most 4194304 items"},
    {"push bag, bag\nset out = copy(bag)", KOMA_OVER_LIMIT, "does a list hold itself?"},
};

TEST_EACH(a_mistake_stops_the_world_with_its_line, LENGTH(FAULTS))
{
    uint32_t line = 2;
    for (const char *at = HEAD; strncmp(at, "marker door", 11) != 0; at++)
        line += *at == '\n';
    for (const char *at = FAULTS[_i].lines; *at; at++)
        line += *at == '\n';
    const koma_error *error = koma_world_error(world_after(FAULTS[_i].lines, 2));
    ck_assert_msg(strstr(error->message, FAULTS[_i].cause), "'%s'", error->message);
    ck_assert_int_eq(error->status, FAULTS[_i].status);
    ck_assert_uint_eq(error->line, line);
}

TEST(a_step_that_comes_to_nothing_is_a_mistake)
{
    const koma_error *error = koma_world_error(world_after("for i in 1..2 step pace\nend", 1));
    ck_assert_ptr_nonnull(strstr(error->message, "other than 0"));
}

TEST(a_value_of_the_wrong_type_is_not_stored)
{
    koma_world *world = world_after("set whole = 4\nset whole = [name][0]", 1);
    ck_assert_int_eq(koma_world_error(world)->status, KOMA_MALFORMED);
    ck_assert_int_eq(var_named(world, "whole"), 4);
}

TEST(a_list_that_holds_itself_is_shown_to_a_depth)
{
    const char *shown = koma_world_status(world_after("set out = []\npush out, out", 1));
    ck_assert_uint_eq(strspn(shown, "["), 65);
    ck_assert_int_eq(strncmp(shown + 65, "...]]", 5), 0);
}

TEST(a_list_that_grows_for_ever_is_refused)
{
    const koma_error *error = koma_world_error(world_after("while 1\npush bag, [0]\nend", 1));
    ck_assert_ptr_nonnull(strstr(error->message, "at most 4194304 items"));
}

TEST(garbage_does_not_count_toward_the_limit)
{
    koma_world *world = world_after(
        "let kept = [name + 1]\nfor i in 1..100\nlet big = repeat([i], 100000)\n"
        "set bag[0] = big\npush kept, \"{i}\"\nend\nset out = [kept[0], kept[100], bag[0][99999]]",
        1);
    ck_assert_str_eq(koma_world_status(world), "[Pip1, 100, 100]");
}

TEST(a_page_may_call_a_script_that_blocks)
{
    koma_world *world = world_after("let n = 4\nchoose \"{pop(bag)} {slow(n)}\"\n"
                                    "option \"{same(bag[9])}\" if len(bag) > 9\n"
                                    "option name + n\nset out = n\nend",
                                    60);
    koma_message message;
    ck_assert(koma_world_message(world, &message));
    ck_assert_str_eq(message.text, "2 8");
    ck_assert_uint_eq(message.choice_count, 1);
    ck_assert_str_eq(message.choices[0], "Pip4");
    tap(world, KOMA_ACTION);
    run(world, 2);
    ck_assert_str_eq(koma_world_status(world), "4");
}

TEST(text_in_a_value_is_not_markup)
{
    koma_message message;
    ck_assert(koma_world_message(world_after("set name = \"#r{{x}}#n\"\nsay name", 60), &message));
    ck_assert_str_eq(message.text, "#r{x}#n");
}

TEST(an_expression_from_outside_may_call_a_script_that_only_reads)
{
    const koma_world *world = world_after("wait 1", 1);
    const uint64_t hash = koma_world_hash(world);
    koma_error error;
    int64_t value = 0;
    ck_assert_int_eq(koma_world_evaluate(world, "1 + fib(10) + len(name + bag)", &value, &error),
                     KOMA_OK);
    ck_assert_int_eq(value, (int64_t)68 * KOMA_UNIT);
    ck_assert_int_eq(koma_world_evaluate(world, "slow(1)", &value, &error), KOMA_MALFORMED);
    ck_assert_int_eq(koma_world_evaluate(world, "fill(bag)", &value, &error), KOMA_MALFORMED);
    ck_assert_int_eq(koma_world_evaluate(world, "fib(40)", &value, &error), KOMA_OVER_LIMIT);
    ck_assert_uint_eq(koma_world_hash(world), hash);
}

static const char *const UNLIKE[][2] = {
    {"set name = \"ab\"", "set name = \"ba\""},
    {"set pace = 0.25", "set pace = 0.75"},
    {"set bag = [[1], [2]]", "set bag = [[1], [3]]"},
    {"set out = bag", "set out = copy(bag)"},
    {"set out = a", "set out = b"},
    {"set out = (1, 1.5)", "set out = (1, 1.25)"},
    {"let x = 1\nwait 9", "let x = 2\nwait 9"},
    {"set out = abs(1) + slow(1)", "set out = abs(2) + slow(1)"},
    {"set a.loot[0] = 1", "set a.loot[0] = 2"},
};

TEST_EACH(every_value_is_in_the_hash, LENGTH(UNLIKE))
{
    ck_assert_uint_ne(koma_world_hash(world_after(UNLIKE[_i][0], 1)),
                      koma_world_hash(world_after(UNLIKE[_i][1], 1)));
}

TEST(the_hash_does_not_depend_on_how_a_value_was_made)
{
    ck_assert_uint_eq(
        koma_world_hash(world_after("set out = [\"Pip!\", [1]]", 1)),
        koma_world_hash(world_after("set out = [name + \"!\", slice(repeat([1], 999), 998)]", 1)));
}

TEST(restart_and_snapshots_take_lists_and_locals_back)
{
    koma_world *world = world_after("for i in 1..9\npush bag, i\nset out = bag\nwait 1\nend", 2);
    koma_snapshot *snapshot = koma_snapshot_create(world);
    run(world, 5);
    const uint64_t hash = koma_world_hash(world);
    ck_assert_int_eq(koma_snapshot_restore(snapshot, world), KOMA_OK);
    ck_assert_str_eq(koma_world_status(world), "[3, 1, 2, 1, 2]");
    run(world, 5);
    ck_assert_uint_eq(koma_world_hash(world), hash);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 2);
    ck_assert_str_eq(koma_world_status(world), "[3, 1, 2, 1]");
    koma_snapshot_destroy(snapshot);
}

TEST(a_large_cave_is_made_in_one_tick)
{
    koma_world *world = world_in_room(
        256, 256,
        "var walls\nscript around(x, y)\nlet n = 0\nfor dy in -1..1\nfor dx in -1..1\n"
        "set n += solid(x + dx, y + dy)\nend\nend\nreturn n\nend\n"
        "player at=0,0\non start\nfor pass in 0..5\nset walls = 0\n"
        "for y in 255..1 step -1\nfor x in 0..255\n"
        "if (pass == 0 and random(1, 100) <= 45) or (pass > 0 and around(x, y) >= 5)\n"
        "set tile(x, y) = \"#\"\nset walls += 1\nelse\nset tile(x, y) = "
        "\".\"\nend\nend\nend\nend\nend\n");
    koma_snapshot *before = koma_snapshot_create(world);
    run(world, 1);
    koma_snapshot *after = koma_snapshot_create(world);
    koma_snapshot_restore(before, world);
    koma_snapshot_restore(after, world);
    int32_t walls = 0;
    for (int32_t i = 0; i < 256 * 256; i++)
        walls += koma_world_solid(world, i % 256, i / 256);
    ck_assert_int_gt(walls, 10000);
    ck_assert_int_eq(walls, var_named(world, "walls"));
    koma_snapshot_destroy(before);
    koma_snapshot_destroy(after);
}

TEST(a_constant_stands_for_a_number_in_settings_and_triggers)
{
    koma_world *world = world_in_room(
        8, 4,
        "var beats\nactor a at=COLUMN,1 move=heading dir=0 speed=PACE rect=SIDE,SIDE\n"
        "var self.pace TWO\non every BEAT cooldown=SIDE\nset beats += 1\nset self.pace += "
        "0.5\nend\n"
        "status \"{a.pace}\"\nconst COLUMN 2\nconst PACE = 0.5 // units\nconst SIDE 15\n"
        "const TWO 2.0\nconst BEAT SIDE - 5\n");
    run(world, 41);
    assert_vec(actor_named(world, "a").at, 80 + 41 * 0.5, 48);
    ck_assert_int_eq(var_named(world, "beats"), 2);
    ck_assert_str_eq(koma_world_status(world), "3");
}

/* Names that were free in 0.1.0 keep the meanings that a map gives them. */
TEST(new_words_are_contextual)
{
    koma_world *world = world_in_room(
        4, 4,
        "var len 2\nvar for 3\nvar in\nvar step\nvar bat 5\nvar true\nkind bat\nvar self.name 7\n"
        "script solid\nset in += len\nend\nactor none at=1,1 kind=bat\non start\ncall solid\n"
        "spawn bat at=none\nset step = none.name + len(\"ab\") + solid(9, 9) + for + true\n"
        "for one in bat\nset bat += 1\nend\nend\n");
    run(world, 1);
    ck_assert_int_eq(var_named(world, "in"), 2);
    ck_assert_int_eq(var_named(world, "step"), 13);
    ck_assert_int_eq(var_named(world, "bat"), 7);
}

TEST(a_page_with_nothing_on_offer_runs_no_option)
{
    koma_world *world =
        world_after("set out = 1\nchoose \"?\"\noption \"a\" if whole\nset out = 2\n"
                    "option for i in []\nset out = 3\nend\nset out += 10",
                    30);
    tap(world, KOMA_ACTION);
    run(world, 2);
    ck_assert_str_eq(koma_world_status(world), "11");
}

TEST(an_expression_from_outside_must_give_a_number_and_draw_none)
{
    const koma_world *world = world_after("wait 1", 1);
    koma_error error;
    int64_t value = 0;
    ck_assert_int_eq(koma_world_evaluate(world, "[name][whole]", &value, &error), KOMA_MALFORMED);
    ck_assert_ptr_nonnull(strstr(error.message, "is text, but a number"));
    ck_assert_int_eq(koma_world_evaluate(world, "random(1, 2)", &value, &error), KOMA_MALFORMED);
}
