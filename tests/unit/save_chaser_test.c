/* Where a script has set an actor going, the place that it has got to is progress. */
#include "tests/support/worlds.h"
#include "tests/unit/games.h"

static const char WOKEN[] = "koma-map 1\ntile .\nscene field\n|....................\n"
                            "player at=0,0\nactor guard at=19,0\n"
                            "on press right\nset self.move = chase\nend\n";

TEST(an_actor_switched_to_chase_keeps_its_place_through_an_edit)
{
    play((struct game_def){.map = scratch_write("a.map", WOKEN)}, KOMA_RIGHT, 41);
    struct game *game = resume(scratch_write("a.map", text_format("%s// Edited.\n", WOKEN)));
    const koma_actor guard = actor_named(game_world(game), "guard");
    ck_assert_int_eq(guard.model, KOMA_CHASE);
    assert_vec(guard.at, 544, 16);
    close_game(game);
}
