/* The seats of a map's players: who is there, and how one comes and goes. */
#ifndef KOMA_STATE_SEATS_H
#define KOMA_STATE_SEATS_H

#include "core/state/sim.h"

static inline uint64_t player_bit(uint32_t id)
{
    return UINT64_C(1) << id;
}

/* Whether the seat has an actor in the game. */
static inline bool player_is_in(const struct sim *sim, uint32_t id)
{
    return sim_actor(sim, id)->flags & ACTOR_ALIVE;
}

/* The first that is in the game at or after a seat, or NULL. */
static inline struct player *player_from(const struct sim *sim, uint32_t id)
{
    for (; id < sim->state.players.count; id++)
        if (player_is_in(sim, id))
            return sim_player(sim, id);
    return NULL;
}

#define FOR_EACH_PLAYER(sim, each)                             \
    for (struct player * (each) = player_from(sim, 0); (each); \
         (each) = player_from(sim, (each)->id + 1))

/* Of those who are staying, the nearest to `at`, or with NULL the first. With nobody, seat 0. */
uint32_t player_nearest(const struct sim *sim, const koma_vec *at);

/* A player who has company restarts alone. */
void restart_request(struct sim *sim, uint32_t player);

/* Makes a seat's actor anew, as a scene has its players. It keeps its heading and random stream. */
void player_renew(const struct sim *sim, uint32_t id, uint32_t scene);

/* For a seat that changes hands: whatever names its last player becomes `none`, so that the
 * newcomer is not taken for that one. */
void seat_forget_last_player(struct sim *sim, uint32_t id);

/* For a seat whose actor has gone: it keeps nothing that the next player could take over. */
void player_clear(struct player *player);

/* Ends the tick of those who have quit. */
void players_depart(struct sim *sim);

/* Whether a player may have this name. */
bool name_suits_player(const char *name, size_t length);

/* Takes one, in quotes. False when it has reported a mistake. */
bool player_name_read(struct words *words, char name[KOMA_NAME_MAX + 1]);

struct player_name {
    char text[KOMA_NAME_MAX + 1];
};

/* What scripts call it: its name, or else "Player 2", or "player" where there is only one seat. */
struct player_name player_name(const struct sim *sim, uint32_t id);

/* The colour that tells a seat from the fifteen after it. */
koma_color seat_color(uint32_t id);

#endif
