#include "tui/play/pointer.h"

#include "core/base/fixed.h"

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

void pointer_press(struct pointer *pointer, struct game *game, struct mouse mouse,
                   const koma_regions *seen)
{
    /* A release outside the window can be lost. */
    pointer_release(pointer, game);
    const koma_vec cell = {mouse.column, mouse.row};
    const koma_vec now = koma_regions_follow(seen, game_world(game), cell.x, cell.y);
    *pointer = (struct pointer){.held = true, .cell = cell, .lag = vec_sub(now, cell)};
    send_position(pointer, game, KOMA_INPUT_PRESS);
}

void pointer_drag(struct pointer *pointer, struct mouse mouse)
{
    if (!pointer->held || (mouse.column == pointer->cell.x && mouse.row == pointer->cell.y))
        return;
    pointer->cell = (koma_vec){mouse.column, mouse.row};
    pointer->moved = true;
}

static void send_motion(struct pointer *pointer, struct game *game)
{
    if (pointer->moved)
        send_position(pointer, game, KOMA_INPUT_POINT);
    pointer->moved = false;
}

void pointer_release(struct pointer *pointer, struct game *game)
{
    send_motion(pointer, game);
    if (pointer->held)
        game_input(game, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = KOMA_POINTER});
    pointer->held = false;
}

void pointer_tick(struct pointer *pointer, struct game *game)
{
    if (pointer->held && pointer->held_ticks++ == AIM_AT_GROUND_TICKS &&
        !vec_is_zero(pointer->lag)) {
        pointer->lag = (koma_vec){0, 0};
        pointer->moved = true;
    }
    send_motion(pointer, game);
}
