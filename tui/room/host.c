/* host.h: the room's game, and what each tick does. */
#include <assert.h>
#include <stdio.h>

#include "tui/room/host_parts.h"

enum {
    STATE_PAUSE_TICKS = KOMA_TICKS_PER_SECOND / 2,
    TRIAL_TICKS = KOMA_TICKS_PER_SECOND / 4,
};

/* Every member starts over: it gets the state, and then claims its seat. */
static void meet_game(struct room_host *host, enum state_cause cause)
{
    seating_begin(&host->seating, host->game);
    game_flush(host->game);
    buffer_clear(&host->lines);
    host->game_ticks = 0;
    host->wants_new_game = host->needs_step = false;
    for (uint32_t i = 0; i < host->peers.count; i++) {
        struct room_peer *peer = &host->peers.at[i];
        if (peer->follows)
            peer->state_cause = cause;
        peer->wants_state |= peer->follows && !peer->is_leaving;
        peer->follows = peer->knows_seat = false;
        peer->state_pause_ticks = peer->gate.down = 0;
        peer->had_seat = peer->seat;
        peer->seat = 0;
    }
}

/* A saved game that cannot be continued must not keep the room shut. It stays on the disk. */
static bool open_game(struct room_host *host, koma_error *error)
{
    host->game = game_open(&host->def, error);
    if (!host->game && host->def.resume) {
        host->def.resume = false;
        host->game = game_open(&host->def, error);
    }
    if (host->game)
        meet_game(host, host->def.resume ? STATE_IS_NEWS : STATE_IS_NEW_GAME);
    return host->game != NULL;
}

struct room_host *host_open(const struct game_def *def, koma_error *error)
{
    assert(def->room);
    struct room_host *host = calloc(1, sizeof *host);
    if (!host) {
        error_no_memory(error);
        return NULL;
    }
    host->def = *def;
    host->def.copy = &host->lines;
    if (open_game(host, error))
        return host;
    host_close(host);
    return NULL;
}

void host_close(struct room_host *host)
{
    if (!host)
        return;
    if (host->game && host->needs_step)
        game_step(host->game);
    game_close(host->game, NULL);
    for (uint32_t i = 0; i < host->peers.count; i++)
        channel_close(&host->peers.at[i].channel);
    ARRAY_FREE(&host->peers);
    buffer_free(&host->lines);
    free(host);
}

const koma_world *host_world(const struct room_host *host)
{
    return host->game ? game_world(host->game) : NULL;
}

static void mark_tick(const struct room_host *host, struct buffer *out)
{
    protocol_write(out, ROOM_TICK, &(int32_t){(int32_t)koma_world_tick(host_world(host))}, NULL);
}

/* One player can run into a map's mistake, and that must not end the game of the others. So the
 * game goes on from the tick before, with every button up. Only if it stops again at once with
 * nothing pressed does it make way for a new game; and if that does the same, the room closes. */
static void recover(struct room_host *host)
{
    const koma_error stop = *koma_world_error(host_world(host));
    const bool is_stuck = host->is_on_trial && host->game_ticks < TRIAL_TICKS;
    const bool gives_up = is_stuck && !host->def.resume;
    game_close(host->game, NULL);
    host->game = NULL;
    buffer_clear(&host->lines);
    host->def.resume = !is_stuck && !host->def.no_save;
    host->is_on_trial = true;
    const bool goes_on = !gives_up && open_game(host, &(koma_error){0});
    /* Its own notices would speak of a saved game that nobody asked for. */
    while (goes_on && game_next_notice(host->game))
        continue;

    koma_error news;
    error_set(&news, stop.status, (struct place){0}, "%s stopped at line %u: %s%s",
              goes_on ? "The game" : "its game", (unsigned)stop.line, stop.message,
              goes_on ? "." : "");
    for (uint32_t i = 0; i < host->peers.count; i++) {
        peer_tell(host, &host->peers.at[i], goes_on ? ROOM_NOTICE : ROOM_BYE, stop.status,
                  news.message);
        host->peers.at[i].seat = 0;
    }
}

static void mind_silence(struct room_host *host, struct room_peer *peer)
{
    peer->silent_ticks++;
    peer->held_ticks -= peer->held_ticks > 0;
    if (peer->silent_ticks == HOST_RELEASE_TICKS && peer->seat && peer->gate.down)
        peer_let_go(host, peer);
    if (peer->silent_ticks == HOST_DROP_TICKS)
        peer_drop(host, peer);
}

static void offer_seat(struct room_host *host, struct room_peer *peer)
{
    if (peer->follows && peer->wants_seat && !peer->seat) {
        peer->seat = seating_claim(&host->seating, peer->name, peer->had_seat);
        peer->knows_seat &= !peer->seat;
    }
}

/* Returns whether anybody has a seat. Those who are back for their seats choose first. */
static bool serve_players(struct room_host *host)
{
    bool is_played = false;
    for (uint32_t i = 0; i < host->peers.count; i++) {
        mind_silence(host, &host->peers.at[i]);
        if (host->peers.at[i].had_seat)
            offer_seat(host, &host->peers.at[i]);
    }
    for (uint32_t i = 0; i < host->peers.count; i++) {
        struct room_peer *peer = &host->peers.at[i];
        offer_seat(host, peer);
        gate_tick(&peer->gate);
        if (peer->follows && peer->wants_seat && !peer->knows_seat) {
            peer_tell(host, peer, ROOM_SEAT, peer->seat, NULL);
            peer->knows_seat = true;
        }
        if (peer->seat && peer->view.kind == KOMA_INPUT_VIEW) {
            seating_input(&host->seating, peer->seat, peer->view);
            peer->view = (koma_input){0};
        }
        is_played |= peer->seat != 0;
    }
    return is_played;
}

/* All who want the state in this tick share the cost of writing it. */
static void serve_states(struct room_host *host)
{
    char *state = NULL;
    size_t size = 0;
    for (uint32_t i = 0; i < host->peers.count; i++) {
        struct room_peer *peer = &host->peers.at[i];
        peer->state_pause_ticks -= peer->state_pause_ticks > 0;
        if (!peer->wants_state || peer->state_pause_ticks > 0)
            continue;
        state = state ? state : game_shortcut(host->game, &size);
        if (!state)
            break;
        terms_write(&peer->channel.out, &host->def, peer->ticket);
        protocol_write(&peer->channel.out, ROOM_TROUBLE, NULL, host->trouble);
        peer_tell(host, peer, ROOM_STATE, peer->state_cause, NULL);
        buffer_add(&peer->channel.out, state, size);
        mark_tick(host, &peer->channel.out);
        peer->follows = true;
        peer->wants_state = false;
        peer->state_pause_ticks = STATE_PAUSE_TICKS;
        peer->state_bytes = (uint32_t)size;
    }
    free(state);
}

static void share_notices(struct room_host *host)
{
    for (const char *notice; (notice = game_next_notice(host->game)) != NULL;)
        protocol_write(&host->lines, ROOM_NOTICE, NULL, notice);
}

static void share_trouble(struct room_host *host)
{
    struct buffer told = {0};
    game_tell_trouble(host->game, &told);
    /* Less the full stop and the space that end it. */
    const int length = told.bytes.count > 2 ? (int)told.bytes.count - 2 : 0;
    char trouble[ROOM_TEXT_BYTES];
    snprintf(trouble, sizeof trouble, "%.*s", length, length ? told.bytes.at : "");
    buffer_free(&told);
    if (strcmp(trouble, host->trouble) == 0)
        return;
    memcpy(host->trouble, trouble, sizeof trouble);
    protocol_write(&host->lines, ROOM_TROUBLE, NULL, trouble);
}

void host_tick(struct room_host *host)
{
    if (!host->game)
        return;
    if (host->wants_new_game && game_play_again(host->game)) {
        meet_game(host, STATE_IS_NEW_GAME);
        serve_states(host);
    }
    host->wants_new_game = false;
    const bool is_played = serve_players(host);
    /* A new game's first seat is kept for nobody. */
    const bool is_new = koma_world_tick(host_world(host)) == 0;
    host->game_ticks += is_played;
    if (is_played && (is_new || host->game_ticks == HOST_GRACE_TICKS))
        host->needs_step |= seating_clear_unclaimed(&host->seating);

    if ((is_played || host->needs_step) && !game_step(host->game)) {
        recover(host);
        if (host->game)
            serve_states(host);
        return;
    }
    host->needs_step = false;
    if (is_played)
        share_notices(host);
    share_trouble(host);
    const bool is_quiet = host->lines.bytes.count == 0;
    mark_tick(host, &host->lines);
    peers_share_lines(host, is_quiet);
    serve_states(host);
}
