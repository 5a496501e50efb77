/* `+=` and `-=` read their target before they set it, and that reading is checked too. */
#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const struct {
    const char *line, *message;
} MISTAKES[] = {
    {"set things[0][0] += 1", "'things[0]' is a number, but a list is wanted here"},
    {"set things[things[1]] -= 1", "'things[1]' is text, but a number is wanted here"},
    {"set things[len(things)] += 1", "'things[len(things)]' has the index 2, but the last is 1"},
};

TEST_EACH(an_increase_of_an_item_that_is_not_there_stops_the_world, LENGTH(MISTAKES))
{
    koma_world *world = world_in_room(
        2, 2, text_format("var things [99999999, \"ab\"]\non start\n%s\nend", MISTAKES[_i].line));
    ck_assert_int_eq(koma_world_step(world), KOMA_MALFORMED);
    ck_assert_str_eq(koma_world_error(world)->message, MISTAKES[_i].message);
}
