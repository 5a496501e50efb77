/* --force overwrites an old output, but never the map that the command is reading. */
#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const char MAP[] = "koma-map 1\ntile .\nscene s\n|....\non every 5\nassert 0\nend\n";

static const char *const COMMANDS[] = {
    "play a.map --record a.map",
    "play a.map --record link.map",
    "play --from a.replay --record ./a.map",
    "watch a.replay --record a.map",
    "export a.replay -o a.map",
    "fuzz a.map -o link.map",
};

TEST_EACH(an_output_that_is_the_map_is_refused, LENGTH(COMMANDS))
{
    const char *path = scratch_write("a.map", MAP);
    scratch_write("a.replay", "koma-replay 1\nmap a.map\n2 end\n");
    const struct outcome outcome = shell("ln -s a.map link.map && koma %s --force", COMMANDS[_i]);
    ck_assert_str_eq(text_of_file(path), MAP);
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, "would overwrite the map");
}
