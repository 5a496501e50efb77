#include "core/state/player.h"

void player_forget_presses(struct player *player)
{
    player->control.kept = (struct kept_presses){0};
    input_drop_backlog(&player->input);
}
