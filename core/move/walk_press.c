#include "core/move/walk_press.h"

#include "core/collide/nearby.h"
#include "core/move/grid.h"
#include "core/move/hazards.h"
#include "core/move/obstacles.h"
#include "core/move/walk_watch.h"
#include "core/state/rules_changes.h"

static bool hits_hazardous_wall(const struct walker *walker, koma_vec from, koma_vec to)
{
    const piece_array *walls = nearby_pieces(
        walker->physics, walker->traits, body_path_bounds(walker->body, from, to), NEARBY_WALLS);
    struct meeting meeting;
    for (uint32_t i = 0; i < walls->count; i++)
        if (hazard_is(walker, walls->at[i].owner) &&
            actor_piece_sweep(walker->physics->sim, &walls->at[i], walker->body, from, to,
                              &meeting) >= 0)
            return true;
    return false;
}

static bool must_wait(struct physics *physics, struct walks *walks, const struct mover *mover,
                      koma_vec move)
{
    assert(mover->command.may_be_click);
    struct walk_order click = {.actor = mover->id, .goal = mover->command.aim};
    const struct walker walker = walker_with(physics, walks, &click);
    if (!rules_have(physics->sim, CHANGE_WALKS_GO_ROUND) || walker.model != mover->actor->model ||
        vec_is_zero(move))
        return false;
    const koma_vec from = mover->actor->at;
    if (walker.on_grid ? walk_step_is_walled(&walker, move)
                       : hits_hazardous_wall(&walker, from, vec_add(from, move)))
        return true;
    const koma_vec to = walk_end_of_move(&walker, move);
    return !vec_equal(from, to) && (path_check_move(&walker, to, NONE).obstacle != OBSTACLE_NONE ||
                                    hazards_toll(&walker, from, to) >= HAZARD_TOLL_TILES);
}

void walk_press_steer(struct physics *physics, struct walks *walks, struct mover *mover)
{
    if (!model_has(mover->actor->model, MODEL_ON_GRID))
        return;
    const koma_vec axes = stick_vec(grid_stick_toward(mover->actor->at, mover->command.aim));
    if (must_wait(physics, walks, mover, (koma_vec){axes.x * KOMA_TILE, axes.y * KOMA_TILE}))
        mover->command.aims = false;
}

void walk_press_restrain(struct physics *physics, struct walks *walks, const struct mover *mover)
{
    if (!model_has(mover->actor->model, MODEL_ON_GRID) &&
        must_wait(physics, walks, mover, mover->actor->velocity))
        mover->actor->velocity = (koma_vec){0, 0};
}
