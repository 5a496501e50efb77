#include "tui/play/pointer.h"

#include "core/draw/viewpoint.h"
#include "core/move/control.h"
#include "core/state/actor.h"
#include "core/world/world.h"

enum {
    /* After this a player is steering, and aims by the player's figure and not by the ground. */
    AIM_AT_GROUND_TICKS = 15
};

static void send_position(const struct pointer *pointer, struct game *game, koma_input_kind kind)
{
    const koma_vec cell = vec_add(pointer->cell, pointer->lag);
    game_input(game, (koma_input){.kind = kind,
                                  .button = KOMA_POINTER,
                                  .x = cell.x * KOMA_CELL_WIDTH + KOMA_CELL_WIDTH / 2,
                                  .y = cell.y * KOMA_CELL_HEIGHT + KOMA_CELL_HEIGHT / 2});
}

koma_vec pointer_target_moved(const koma_world *world, const koma_regions *seen, koma_vec cell)
{
    const koma_vec clicked = {cell.x * CELL_WIDTH + CELL_WIDTH / 2,
                              cell.y * CELL_HEIGHT + CELL_HEIGHT / 2};
    /* The last drawn was on top. */
    for (uint32_t i = seen->actor_count; i-- > 0;) {
        const uint32_t id = world_resolve(world, seen->actors[i].handle);
        if (id == NONE || !actor_is_present(&world->sim, id))
            continue;
        const koma_vec moved = vec_sub(sim_actor(&world->sim, id)->at, seen->actors[i].at);
        if (ripple_touches(&world->sim, vec_add(clicked, moved), id))
            return (koma_vec){(koma_fixed)divide_round(moved.x, CELL_WIDTH),
                              (koma_fixed)divide_round(moved.y, CELL_HEIGHT)};
    }
    return (koma_vec){0, 0};
}

void pointer_press(struct pointer *pointer, struct game *game, struct mouse mouse, koma_vec lag)
{
    /* A release outside the window can be lost. */
    pointer_release(pointer, game);
    *pointer = (struct pointer){.held = true, .cell = {mouse.column, mouse.row}, .lag = lag};
    send_position(pointer, game, KOMA_INPUT_PRESS);
}

void pointer_drag(struct pointer *pointer, struct game *game, struct mouse mouse)
{
    if (!pointer->held || (mouse.column == pointer->cell.x && mouse.row == pointer->cell.y))
        return;
    pointer->cell = (koma_vec){mouse.column, mouse.row};
    send_position(pointer, game, KOMA_INPUT_POINT);
}

void pointer_release(struct pointer *pointer, struct game *game)
{
    if (pointer->held)
        game_input(game, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = KOMA_POINTER});
    pointer->held = false;
}

void pointer_tick(struct pointer *pointer, struct game *game)
{
    if (!pointer->held || pointer->held_ticks++ != AIM_AT_GROUND_TICKS || vec_is_zero(pointer->lag))
        return;
    pointer->lag = (koma_vec){0, 0};
    send_position(pointer, game, KOMA_INPUT_POINT);
}
