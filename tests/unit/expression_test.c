/* Expressions, through the conditions of `expect` lines. */
#include "core/script/expect.h"
#include "core/world/world.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char MAP[] = "koma-map 1\ntile .\ntile # solid\nvar a 7\nvar b -2\nvar count 5\n"
                          "kind bat tag=foe\nvar self.life 3\n"
                          "scene yard\n|....#\n|.....\n|.....\n|.....\n|.....\n"
                          "player at=0,0 dir=0 speed=1.5\nmarker gate at=0,2\n"
                          "actor old-bat kind=bat at=3,4\nvar self.life 9\n"
                          "actor kind=bat at=2,2\nactor kind=bat at=2,3 hidden\n"
                          "actor cave at=1,3 tag=foe\nactor twin at=1,1\n"
                          "scene cave\n|...\nactor imp kind=bat at=1,0\nactor twin at=2,0\n";

/* After three ticks of walking right. */
static koma_error outcome_of(const char *condition)
{
    koma_world *world = world_from(MAP);
    press(world, KOMA_RIGHT);
    run(world, 3);
    const uint64_t hash = koma_world_hash(world);
    koma_error error = {0};
    struct report report = report_into(&error, 1);
    const struct line line = line_of(condition, strlen(condition), (struct place){"test", 2, 0});
    struct words words = words_of(&line, &report);
    ck_assert(expect_holds(&world->sim, &words) == (error.status == KOMA_OK));
    ck_assert_uint_eq(koma_world_hash(world), hash);
    return error;
}

static const char *const TRUTHS[] = {
    "1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and 10 - 3 - 2 == 5 and 24 / 4 / 2 == 3",
    "-a == -7 and - -a == 7 and a-1 == 6 and a-b == 9 and a -1 == 6 and 2*-3 == -6",
    "7 / 2 == 3 and -7 / 2 == -3 and a / b == -3 and 7.0 / 2 == 3.5 and -1 / 3.0 == -0.3333",
    "7 % 3 == 1 and -7 % 3 == -1 and 7 % -3 == 1 and 5.5 % 2 == 1.5 and .5 * 3 == 1.5",
    "a / 0 == 0 and a % 0 == 0 and 1.5 / 0 == 0",
    "2147483647 + 1 == 2147483647 and -2147483648 - 1 == -2147483648",
    "2147483647 * 2147483647 == 2147483647 and 65536 * -65536 == -2147483648",
    "-2147483648 / -1 == 2147483647 and -(-2147483648) == 2147483647 and -2147483648 % -1 == 0",
    "abs(-2147483648) == 2147483647 and 2147483647 / 0.0002 == 2147483647",
    "2147483646.5 * 0.5 == 1073741823.25 and 2147483647 * 1.5 == 2147483647",
    "-2.5 * 1.5 == -3.75 and 46340 * 46340 == 2147395600",
    "1 < 2 and 2 <= 2 and 3 > 2 and 2 >= 2 and 1 != 2",
    "not (2 < 2 or 3 <= 2 or 2 > 2 or 1 >= 2 or 1 != 1 or 1 == 2)",
    "1 or 0 and 0",
    "not a == 1 and not not a and (a and b) == 1 and (0 or b) == 1 and (a > 1) + 1 == 2",
    "NOT 0 AND Player.X > 0 And Tick",
    "abs(b) == 2 and min(a, b) == -2 and max(a, b) == 7 and max(1, 2.5) / 2 == 1.25",
    "min(3, 3.5) / 2 == 1.5 and max(3, 2) / 2 == 1 and abs(-3.0) / 2 == 1.5 and abs(-3) / 2 == 1",
    "min(\"a\"[0], 200) == 97 and max(\"a\"[0], 2.5) / 2 == 48.5 and abs(\"a\"[0]) / 2 == 48",
    "player.x == 20.5 and player.y == 16 and player.vx == 1.5 and player.vy == 0",
    "player.dir == 0 and player.speed == 1.5 and player.alive and not player.hidden",
    "old-bat.column == 3 and old-bat.row == 4 and old-bat.x / 32 == 3.5",
    "old-bat.column / 2 == 1",
    "old-bat.life == 9 and imp.life == 3 and player.life == 0 and old-bat.life-imp.life == 6",
    "a-imp.life == 4 and a-abs(b) == 5 and tick-1 == 2",
    "twin.column == 1 and cave.twin.column == 2 and yard.twin.row == 1 and cave.row == 3",
    "tick == 3 and held(right) and not held(left) and not talking and not finished",
    "distance(0,0, old-bat) == 160 and distance(gate, yard.gate) == 0",
    "distance(a,0, 0,0) == 224",
    "angle(gate, 0,3) == 90 and angle(gate, twin) == 315 and angle(1,0, 0,0) == 180",
    "distance(player, imp) == 2147483647 and angle(player, imp) == 0 and tile(imp) == 0",
    "distance(-2147483648,-2147483648, 2147483647,2147483647) > 300000",
    "count(bat) == 2 and count(foe) == 3 and count(player) == 1 and count(imp) == 0 and count == 5",
    "tile(4,0) == \"#\" and tile(player) == \".\" and tile(player.column + 4, 0) == \"#\"",
    "tile(5,0) == 0 and tile(0,-1) == 0 and tile(3.6,0) == \"#\" and tile(a-3,0) == \"#\"",
    "old-bat is bat and old-bat is foe and old-bat is old-bat and not twin is foe",
    "player is player and not player is bat and scene is yard and not scene is cave",
};

TEST_EACH(expressions_have_their_values, LENGTH(TRUTHS))
{
    const koma_error error = outcome_of(TRUTHS[_i]);
    ck_assert_str_eq(error.message, "");
}

static const char *const FAILURES[][2] = {
    {"player.x == 108 ", "expected player.x == 108, but player.x is 20.5"},
    {"a + b == a", "expected a + b == a, but a is 7, b is -2"},
    {"b > 0 and a > 0", "expected b > 0 and a > 0, but b is -2"},
    {"count(bat) == 0", "expected count(bat) == 0, but count(bat) is 2"},
    {"tile(4,0) == \".\"", "expected tile(4,0) == \".\", but tile(4,0) is \"#\""},
    {"scene is cave", "expected scene is cave, but the scene is yard"},
    {"a == len([b, b])", "expected a == len([b, b]), but a is 7, b is -2, len([b, b]) is 2"},
    {"0", "expected 0"},
};

TEST_EACH(a_false_condition_gives_the_values_it_saw, LENGTH(FAILURES))
{
    const koma_error error = outcome_of(FAILURES[_i][0]);
    ck_assert_int_eq(error.status, KOMA_EXPECTATION_FAILED);
    ck_assert_str_eq(error.message, FAILURES[_i][1]);
}

static const char *const MISTAKES[][2] = {
    {"", "a value is missing"},
    {"a +", "a value is missing"},
    {"(a", "')' is missing"},
    {"a b", "expected the end of the line, not 'b'"},
    {"a = 7", "write '==' in place of '='"},
    {"a && b", "write 'and'"},
    {"!a", "write 'not'"},
    {"1 < a < 9", "do not chain"},
    {"a − 1", "typographic dash"},
    {"2147483648", "from -2147483648 to 2147483647"},
    {"99999999999999999999999", "from -2147483648"},
    {"1.2.3", "not a number"},
    {"12px", "'12px' is not a number"},
    {"cuont > 1", "did you mean 'count'?"},
    {"tikc", "did you mean 'tick'?"},
    {"life", "write self.life"},
    {"playr.x", "did you mean 'player'?"},
    {"old-bta.x", "unknown actor 'old-bta'; did you mean 'old-bat'?"},
    {"player.lief", "did you mean 'life'?"},
    {"player + 1", "cannot add an actor and a number"},
    {"twin == 1", "cannot compare an actor and a number"},
    {"distanse(player, gate)", "did you mean 'distance'?"},
    {"distance(player, gaet)", "did you mean 'gate'?"},
    {"distance(player)", "is written distance(PLACE, PLACE)"},
    {"count(bats)", "did you mean 'bat'?"},
    {"scene is yrad", "did you mean 'yard'?"},
    {"tile(0,0) == \"?\"", "unknown tile '?'"},
    {"a == \"seven\"", "one tile's symbol"},
    {"self.x", "only a script has 'self'"},
    {"random(1, 2)", "only a script may"},
};

TEST_EACH(a_mistake_is_named, LENGTH(MISTAKES))
{
    const koma_error error = outcome_of(MISTAKES[_i][0]);
    ASSERT_HAS(error.message, MISTAKES[_i][1]);
    ck_assert_int_eq(error.status, KOMA_MALFORMED);
}
