/* The bundled maps as a whole, and the replays in tests/games, each of which wins an example. */
#include <limits.h>
#include <stdlib.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* Runs a command on each file of the source tree that matches a pattern, up to the first failure.
 * The command finds the file's path in $file. */
static struct outcome for_each(const char *pattern, const char *command)
{
    char root[PATH_MAX];
    ck_assert_ptr_nonnull(realpath(".", root));
    const struct outcome run =
        shell("for file in '%s'/%s; do %s || exit; done", root, pattern, command);
    ck_assert_msg(run.status == 0, "%.2000s%.1000s", run.err, run.out);
    return run;
}

TEST(each_replay_wins_its_game)
{
    const struct outcome run = for_each("tests/games/*.replay",
                                        "{ cat \"$file\"; echo 'expect won'; } >\"${file##*/}\" && "
                                        "koma replay \"${file##*/}\"");
    ASSERT_HAS(run.out, "crates.replay: ok");
}

TEST(no_bundled_map_has_a_mistake_or_a_warning)
{
    ck_assert_str_eq(for_each("maps/*.map", "koma check \"$file\"").err, "");
}

TEST(every_bundled_map_survives_random_play)
{
    for_each("maps/*.map", "koma fuzz \"$file\" --seed 1 --runs 20");
}

TEST_EACH(the_cave_can_be_won_whatever_the_seed, 5)
{
    const struct outcome solve = shell("koma solve cave --jobs 1 --seed %d", _i + 1);
    ck_assert_msg(solve.status == 0, "%s", solve.err);
}

TEST(the_cave_can_be_lost)
{
    const struct outcome solve = shell("koma solve cave --jobs 1 --goal lost");
    ck_assert_msg(solve.status == 0, "%s", solve.err);
}
