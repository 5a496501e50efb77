/* host.h: the members' connections, and what they ask for. */
#include <poll.h>
#include <unistd.h>

#include "core/base/fixed.h"
#include "tui/room/host_parts.h"

enum {
    RECEIVE_MAX_BYTES = 4096, /* from one member at a time */
    LINE_MAX_BYTES = 256,
    TICKET_MAX = 1 << 30,        /* which leaves numbers for all who come later */
    BACKLOG_MAX_BYTES = 2 << 20, /* besides a state */
};

void peers_share_lines(struct room_host *host, bool can_wait)
{
    for (uint32_t i = 0; i < host->peers.count && host->lines.bytes.count > 0; i++) {
        struct room_peer *peer = &host->peers.at[i];
        if (peer->follows && !peer->is_leaving)
            buffer_add(&peer->channel.out, host->lines.bytes.at, host->lines.bytes.count);
        peer->held_ticks = can_wait ? peer->held_ticks : 0;
    }
    buffer_clear(&host->lines);
}

void peer_tell(struct room_host *host, struct room_peer *peer, enum room_verb verb, uint32_t number,
               const char *text)
{
    if (host->game)
        game_flush(host->game);
    peers_share_lines(host, false);
    peer->held_ticks = 0;
    protocol_write(&peer->channel.out, verb, (int32_t[ROOM_NUMBERS_MAX]){(int32_t)number}, text);
}

void peer_drop(struct room_host *host, struct room_peer *peer)
{
    if (peer->seat) {
        seating_leave(&host->seating, peer->seat);
        host->needs_step = true;
    }
    peer->seat = 0;
    peer->wants_seat = peer->wants_state = false;
    peer->is_leaving = true;
}

void peer_let_go(struct room_host *host, struct room_peer *peer)
{
    seating_let_go(&host->seating, peer->seat);
    peer->gate.down = 0;
    peer->knows_seat = false;
}

static struct room_channel greet(int descriptor)
{
    struct room_channel channel = channel_open(descriptor);
    char version[ROOM_TEXT_BYTES];
    protocol_version(version);
    protocol_write(&channel.out, ROOM_HELLO, NULL, version);
    return channel;
}

void host_refuse(int descriptor, const koma_error *error)
{
    struct room_channel channel = greet(descriptor);
    protocol_write(&channel.out, ROOM_BYE, &(int32_t){(int32_t)error->status}, error->message);
    channel_send(&channel);
    channel_close(&channel);
}

void host_admit(struct room_host *host, int descriptor)
{
    if (host->peers.count < HOST_MEMBERS_MAX && ARRAY_RESERVE(&host->peers, host->peers.count + 1))
        host->peers.at[host->peers.count++] =
            (struct room_peer){.channel = greet(descriptor), .ticket = ++host->last_ticket};
    else
        host_refuse(descriptor, &(koma_error){.status = KOMA_OVER_LIMIT,
                                              .message = "it has no place left, even to watch"});
}

/* ---- Requests ---- */

static void dismiss_twin(struct room_host *host, struct room_peer *twin)
{
    peer_tell(host, twin, ROOM_BYE, KOMA_OK, "you have joined it from somewhere else");
    peer_drop(host, twin);
}

/* The newer of two members of one name takes over, since the older may have lost its link. But one
 * that only returns, after it has lost the room, is not the newer. */
static bool hear_sit(struct room_host *host, struct room_peer *peer,
                     const struct room_message *message)
{
    const char *name = message->text;
    if (!peer->follows || peer->wants_seat || strlen(name) > KOMA_NAME_MAX ||
        (uint32_t)message->numbers[0] > KOMA_PLAYERS_MAX)
        return false;
    memcpy(peer->name, name, strlen(name) + 1);
    peer->had_seat = (uint32_t)message->numbers[0];
    peer->wants_seat = true;
    for (uint32_t i = 0; i < host->peers.count && *name && peer->wants_seat; i++) {
        struct room_peer *other = &host->peers.at[i];
        if (other == peer || !other->wants_seat || strcmp(other->name, name) != 0)
            continue;
        if (peer->had_seat) {
            dismiss_twin(host, peer);
            continue;
        }
        /* The character stays where it is, and the map hears of no coming or going. */
        peer->seat = other->seat;
        other->seat = 0;
        if (peer->seat)
            peer_let_go(host, peer);
        dismiss_twin(host, other);
    }
    return true;
}

static bool hear_input(struct room_host *host, struct room_peer *peer,
                       const struct room_message *message)
{
    koma_input input;
    if (!protocol_read_input(message, &input))
        return false;
    if (input.kind == KOMA_INPUT_VIEW) {
        peer->view = input;
    } else if (peer->seat && gate_admits(&peer->gate, input)) {
        seating_input(&host->seating, peer->seat, input);
        host->is_on_trial = false;
    }
    return true;
}

/* A member that has yet to hear something has asked too soon. */
static void hear_rest(const struct room_host *host, struct room_peer *peer,
                      const struct room_message *message)
{
    const uint32_t ticks = (uint32_t)message->numbers[1];
    if ((uint32_t)message->numbers[0] == koma_world_tick(host_world(host)) &&
        ticks <= HOST_REST_MAX_TICKS && peer->follows && !peer->wants_state &&
        peer->channel.out.bytes.count == 0)
        peer->held_ticks = ticks + 1;
}

static bool hear_ticket(struct room_host *host, struct room_peer *peer, int32_t ticket)
{
    if (ticket <= 0 || ticket > TICKET_MAX || peer->follows)
        return false;
    peer->ticket = (uint32_t)ticket;
    host->last_ticket = peer->ticket > host->last_ticket ? peer->ticket : host->last_ticket;
    host->is_out_of_order = true;
    return true;
}

static void describe(struct room_host *host, struct room_peer *asker)
{
    int32_t watchers = 0;
    for (uint32_t i = 0; i < host->peers.count; i++) {
        const struct room_peer *peer = &host->peers.at[i];
        watchers += peer->follows && !peer->seat && !peer->is_leaving;
        if (peer->seat)
            peer_tell(host, asker, ROOM_PLAYER, peer->seat, peer->name);
    }
    const koma_map_info map = koma_map_describe(koma_world_describe(game_world(host->game)).map);
    const int32_t numbers[] = {(int32_t)map.seat_count, watchers, (int32_t)getpid()};
    protocol_write(&asker->channel.out, ROOM_ABOUT, numbers, host->def.map);
}

/* False if the member is to be dropped. */
static bool hear(struct room_host *host, struct room_peer *peer, struct word line)
{
    struct room_message message;
    if (!protocol_read(line, &message))
        return false;
    peer->silent_ticks = peer->held_ticks = 0;
    switch (message.verb) {
    case ROOM_TICKET:
        return hear_ticket(host, peer, message.numbers[0]);
    case ROOM_WATCH:
        if (!peer->wants_state)
            peer->state_cause = peer->follows ? STATE_IS_REPEATED : STATE_IS_NEWS;
        peer->wants_state = true;
        return true;
    case ROOM_SIT:
        return hear_sit(host, peer, &message);
    case ROOM_INPUT:
        return hear_input(host, peer, &message);
    case ROOM_ALIVE:
        return true;
    case ROOM_REST:
        hear_rest(host, peer, &message);
        return true;
    case ROOM_AGAIN:
        host->wants_new_game |= peer->seat && koma_world_finished(game_world(host->game));
        return true;
    case ROOM_LIST:
        describe(host, peer);
        break;
    case ROOM_HELLO:
    case ROOM_OPTIONS:
    case ROOM_TERMS:
    case ROOM_STATE:
    case ROOM_TICK:
    case ROOM_SEAT:
    case ROOM_NOTICE:
    case ROOM_TROUBLE:
    case ROOM_BYE:
    case ROOM_PLAYER:
    case ROOM_ABOUT:
        break;
    }
    return false;
}

static void receive_from(struct room_host *host, struct room_peer *peer)
{
    struct room_channel *channel = &peer->channel;
    bool stays = channel_receive(channel, RECEIVE_MAX_BYTES) >= 0;
    for (struct word line; stays && !peer->is_leaving && channel_next_line(channel, &line);)
        stays = hear(host, peer, line);
    if (!stays || channel->in.bytes.count - channel->taken > LINE_MAX_BYTES)
        peer_drop(host, peer);
}

/* Returns how many there are. */
static uint32_t watch_peers(const struct room_host *host, struct pollfd *watched)
{
    for (uint32_t i = 0; i < host->peers.count; i++)
        watched[i] = (struct pollfd){.fd = host->peers.at[i].channel.descriptor, .events = POLLIN};
    return host->peers.count;
}

void host_wait(const struct room_host *host, int also, int timeout_ms)
{
    struct pollfd watched[1 + HOST_MEMBERS_MAX] = {{.fd = also, .events = POLLIN}};
    poll(watched, 1 + watch_peers(host, watched + 1), timeout_ms);
}

uint32_t host_free_ticks(const struct room_host *host)
{
    uint32_t held_ticks = HOST_REST_MAX_TICKS;
    for (uint32_t i = 0; i < host->peers.count; i++)
        if (host->peers.at[i].held_ticks < held_ticks)
            held_ticks = host->peers.at[i].held_ticks;
    return held_ticks > 0 ? held_ticks - 1 : 0;
}

static int compare_tickets(const void *a, const void *b)
{
    return sign32((int64_t)((const struct room_peer *)a)->ticket -
                  ((const struct room_peer *)b)->ticket);
}

void host_receive(struct room_host *host)
{
    struct pollfd watched[HOST_MEMBERS_MAX];
    const uint32_t count = watch_peers(host, watched);
    if (!host->game || poll(watched, count, 0) <= 0)
        return;
    for (uint32_t i = 0; i < count; i++)
        if (watched[i].revents && !host->peers.at[i].is_leaving)
            receive_from(host, &host->peers.at[i]);
    if (host->is_out_of_order)
        qsort(host->peers.at, host->peers.count, sizeof *host->peers.at, compare_tickets);
    host->is_out_of_order = false;
}

void host_send(struct room_host *host)
{
    for (uint32_t i = host->peers.count; i-- > 0;) {
        struct room_peer *peer = &host->peers.at[i];
        const struct buffer *out = &peer->channel.out;
        if (!out->failed && peer->held_ticks == 0)
            channel_send(&peer->channel);
        if (!host->game || out->failed || out->bytes.count > peer->state_bytes + BACKLOG_MAX_BYTES)
            peer_drop(host, peer);
        if (peer->is_leaving) {
            channel_close(&peer->channel);
            ARRAY_ERASE(&host->peers, i);
        }
    }
}

bool host_is_empty(const struct room_host *host)
{
    return host->peers.count == 0;
}
