/* A handler that waits across a `go` is put back by a restart, even by its own. */
#include "core/base/array.h"
#include "tests/support/edits.h"
#include "tests/support/scratch.h"

#define GAME                                                                         \
    TILES "var tries 0 keep\nvar safe\nscript again\nset tries += 1\nrestart\nend\n" \
          "script pause\nwait 10\nend\nscene a\n|....\non start cutscene\n%s\nend\n" \
          "scene b\n|....\n"

/* In 55 ticks. */
static const struct {
    const char *lines;
    int32_t restarts;
} HANDLERS[] = {
    {"go b\nwait 1\nset tries += 1\nrestart", 1},
    {"go b\nwait 10\ncall again", 1},
    {"go b\ncall pause\nif safe\nset safe = 2\nend\ncall again", 1},
    {"if not safe\ngo b\nfor i in 1..2\nwait 5\nend\ncall again\nelse\nstop\nend", 1},
    {"if not safe\ngo b\nwait 10\nelse\nstop\nend\ncall again", 1},
    {"go b\nwait 1\nif not safe\ncall again\nend", 1},
    /* A time limit that can be beaten holds for each try. */
    {"go b\nwait 10\nif not safe\ncall again\nend", 5},
    {"go b\nwait 10\nif safe\nstop\nend\ncall again", 5},
    {"go b\nlet n = 0\nwhile n < 10\nwait 1\nset n += not safe\nend\ncall again", 5},
};

TEST_EACH(a_restart_comes_again_only_if_play_could_prevent_it, 2 * LENGTH(HANDLERS))
{
    koma_world *world = run_reloading(begin(text_format(GAME, HANDLERS[_i / 2].lines)), 55, _i % 2);
    ck_assert_int_eq(var_named(world, "tries"), HANDLERS[_i / 2].restarts);
}

TEST_EACH(its_page_and_its_cutscene_are_over_and_a_later_restart_does_not_bring_them_back, 2)
{
    koma_world *world = begin(text_format(GAME, "go b\nsay \"Oops.\"\ncall again"));
    run(world, 20);
    turn_page(world);
    for (int32_t i = 0; i < 2; i++) {
        press(world, KOMA_RIGHT);
        world = run_reloading(world, 16, _i);
        release(world, KOMA_RIGHT);
        assert_true(world, "tries == 1 and not talking and player.x >= 48");
        send(world, KOMA_INPUT_RESTART);
    }
}
