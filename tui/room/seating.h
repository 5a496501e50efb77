/* Who sits where in a room's game. */
#ifndef KOMA_ROOM_SEATING_H
#define KOMA_ROOM_SEATING_H

#include "tui/save/game.h"

/* Its arrays go by the number of the seat. A seat that is taken in the world, and that no member
 * has claimed, is kept for its player: it comes from a saved game, or is a new game's first. */
struct room_seating {
    struct game *game;
    bool claimed[KOMA_PLAYERS_MAX + 1];
    uint32_t left_tick[KOMA_PLAYERS_MAX + 1];
};

/* Starts on a game that has just been opened or swapped: no seat is claimed, and no button down. */
void seating_begin(struct room_seating *seating, struct game *game);

/* Seats a player, and returns the seat, or 0 if there is none in this tick. `name` is "" for a
 * stranger. `had` is the seat that it had a moment ago, before the game was swapped, or 0. */
uint32_t seating_claim(struct room_seating *seating, const char *name, uint32_t had);

/* The player quits. */
void seating_leave(struct room_seating *seating, uint32_t seat);

/* The same, for the players of all seats that are not claimed. False if there were none. */
bool seating_clear_unclaimed(struct room_seating *seating);

void seating_input(struct room_seating *seating, uint32_t seat, koma_input input);

/* Releases the buttons that are down. */
void seating_let_go(struct room_seating *seating, uint32_t seat);

#endif
