/* What koma play and koma keys refuse before they take the terminal. */
#include <unistd.h>

#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const char *const REFUSALS[][2] = {
    {"", "needs a terminal"},
    {"keys", "needs a terminal"},
    {"play walk --record new.replay", "needs a terminal"},
    {"play walk --record bad.map", "--force"},
    {"play bad.map", "bad.map:2:"},
    {"play walk --scene attic", "attic"},
    {"play --keys up=arrow", "--keys: unknown key \"arrow\""},
    {"keys --keys emacs", "--keys: unknown preset \"emacs\""},
    {"play --reload", "needs the map file"},
    {"play walk --reload", "built in"},
    {"play --until 5", "--until needs --from"},
    {"play --continue --no-save", "--continue cannot go with --no-save"},
    {"play --idle soon", "--idle"},
    {"play --guest --player ../other", "../other"},
};

TEST_EACH(a_refusal_names_its_cause_and_leaves_no_file, LENGTH(REFUSALS))
{
    scratch_write("bad.map", "koma-map 1\nnonsense\n");
    const struct outcome outcome = shell("koma %s", REFUSALS[_i][0]);
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, REFUSALS[_i][1]);
    ck_assert_str_eq(outcome.out, "");
    ck_assert_int_ne(access(scratch_path("new.replay"), F_OK), 0);
    ck_assert_int_ne(access(scratch_path("state/koma"), F_OK), 0);
}
