#include "tui/room/seating.h"

#include <assert.h>

/* How well a seat suits a player, from worst to best. */
enum seat_fit {
    FIT_NONE,
    FIT_ANOTHERS, /* it is empty, but its named player may come back for that character */
    FIT_FREE,
    FIT_OWN,
};

static uint32_t seat_count(const koma_world *world)
{
    return koma_map_describe(koma_world_describe(world).map).seat_count;
}

void seating_input(struct room_seating *seating, uint32_t seat, koma_input input)
{
    koma_world_select(game_world(seating->game), seat);
    game_input(seating->game, input);
}

void seating_let_go(struct room_seating *seating, uint32_t seat)
{
    koma_world *world = game_world(seating->game);
    koma_world_select(world, seat);
    const uint32_t down = koma_world_controls(world).down;
    for (koma_button button = KOMA_LEFT; button <= KOMA_LAST_OWN_BUTTON; button++)
        if (down & KOMA_BUTTON_BIT(button))
            game_input(seating->game, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
}

void seating_begin(struct room_seating *seating, struct game *game)
{
    *seating = (struct room_seating){.game = game};
    for (uint32_t seat = 1; seat <= seat_count(game_world(game)); seat++)
        seating_let_go(seating, seat);
}

static enum seat_fit fit_of(const struct room_seating *seating, uint32_t number, const char *name,
                            uint32_t had)
{
    const koma_world *world = game_world(seating->game);
    const koma_seat seat = koma_world_seat(world, number);
    if (seating->claimed[number])
        return FIT_NONE;
    if (strcmp(seat.name, name) == 0 && (*name || number == had))
        return FIT_OWN;
    if (seat.taken && (*seat.name || koma_world_tick(world) > 0))
        return FIT_NONE;
    if (*seat.name)
        return FIT_ANOTHERS;
    return number == had ? FIT_OWN : FIT_FREE;
}

uint32_t seating_claim(struct room_seating *seating, const char *name, uint32_t had)
{
    const koma_world *world = game_world(seating->game);
    uint32_t best = 0;
    enum seat_fit best_fit = FIT_NONE;
    for (uint32_t number = 1; number <= seat_count(world); number++) {
        const enum seat_fit fit = fit_of(seating, number, name, had);
        const bool was_left_sooner = seating->left_tick[number] < seating->left_tick[best];
        /* A name's own character comes before the seat that it happened to have. */
        const bool has_name = *koma_world_seat(world, number).name;
        if (fit > best_fit || (fit == best_fit && fit == FIT_ANOTHERS && was_left_sooner) ||
            (fit == FIT_OWN && has_name)) {
            best = number;
            best_fit = fit;
        }
    }
    if (best == 0)
        return 0;
    const koma_seat seat = koma_world_seat(world, best);
    const bool is_there = seat.taken && strcmp(seat.name, name) == 0;
    if (!is_there && !game_join(seating->game, best, name))
        return 0;
    seating->claimed[best] = true;
    return best;
}

void seating_leave(struct room_seating *seating, uint32_t seat)
{
    assert(seat >= 1 && seat <= KOMA_PLAYERS_MAX);
    game_quit(seating->game, seat);
    seating->claimed[seat] = false;
    seating->left_tick[seat] = koma_world_tick(game_world(seating->game));
}

bool seating_clear_unclaimed(struct room_seating *seating)
{
    const koma_world *world = game_world(seating->game);
    bool cleared = false;
    for (uint32_t seat = 1; seat <= seat_count(world); seat++) {
        if (koma_world_seat(world, seat).taken && !seating->claimed[seat]) {
            seating_leave(seating, seat);
            cleared = true;
        }
    }
    return cleared;
}
