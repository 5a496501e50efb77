#include "tui/room/member.h"

#include <assert.h>
#include <errno.h>

#include "tui/save/follow.h"

enum {
    RECEIVE_BYTES = 1 << 16,
    ALIVE_TICKS = KOMA_TICKS_PER_SECOND / 4,
    SETBACKS_MAX = 20,
    REST_MIN_TICKS = 4,
    /* A room that is started again may be this far from a member that was resting. */
    RECORD_GAP_MAX_TICKS = 2 * KOMA_TICKS_PER_SECOND,
};

PRINTF_LIKE(3, 4)
static void end(struct room_member *member, koma_status status, const char *format, ...)
{
    if (member->has_ended)
        return;
    koma_error cause;
    va_list arguments;
    va_start(arguments, format);
    error_set_v(&cause, status, (struct place){0}, format, arguments);
    va_end(arguments);
    error_set(&member->end, status, (struct place){0}, "room '%s': %s", member->def.room,
              cause.message);
    member->has_ended = true;
}

void member_open(struct room_member *member, const struct member_def *def, int64_t now_ms)
{
    assert(def->room && def->connect);
    *member = (struct room_member){.def = *def,
                                   .channel.descriptor = -1,
                                   .mirror = {.map = def->map, .keeps_map = def->map != NULL},
                                   .followed = 1,
                                   .heard_ms = now_ms};
}

/* Of the game as far as this member has followed it. */
static struct record_ending ending_of(struct room_member *member)
{
    struct room_mirror *mirror = &member->mirror;
    struct record_ending ending = {.tick = mirror->tick};
    if (member->record.lines == 0)
        return ending;
    ending.seed = koma_replay_describe(mirror->replay).seed;
    ending.has_hash = mirror_run(mirror) && !mirror->is_spent &&
                      koma_world_tick(mirror_world(mirror)) == mirror->tick;
    ending.hash = ending.has_hash ? koma_world_hash(mirror_world(mirror)) : 0;
    return ending;
}

bool member_close(struct room_member *member, koma_error *error)
{
    channel_close(&member->channel);
    record_end(&member->record, ending_of(member));
    mirror_free(&member->mirror);
    buffer_free(&member->lines);
    terms_free(&member->terms);
    *error = member->record.loss;
    if (error->status == KOMA_OK && member->had_seat && *member->trouble)
        error_set(error, KOMA_UNREADABLE, (struct place){0}, "room '%s': %s", member->def.room,
                  member->trouble);
    return error->status == KOMA_OK;
}

/* ---- Speaking ---- */

static void member_flush(struct room_member *member)
{
    if (member->channel.out.bytes.count > 0)
        member->quiet_ticks = 0;
    channel_send(&member->channel);
}

void member_input(struct room_member *member, koma_input input)
{
    if (member->seat && (input.kind == KOMA_INPUT_VIEW || gate_admits(&member->gate, input)))
        protocol_write_input(&member->channel.out, input);
    member_flush(member);
}

void member_play_again(struct room_member *member)
{
    if (member->seat && gate_admits(&member->gate, (koma_input){.kind = KOMA_INPUT_RESTART}))
        protocol_write(&member->channel.out, ROOM_AGAIN, NULL, NULL);
    member_flush(member);
}

uint32_t member_rest(struct room_member *member, uint32_t ticks)
{
    const bool rests = ticks >= REST_MIN_TICKS && member->is_settled && member->is_greeted &&
                       !member->awaits_state && !member->mirror.is_spent;
    if (rests && !member->is_resting)
        protocol_write(&member->channel.out, ROOM_REST,
                       (const int32_t[]){(int32_t)member->mirror.tick, (int32_t)ticks}, NULL);
    else if (!rests && member->is_resting)
        protocol_write(&member->channel.out, ROOM_ALIVE, NULL, NULL);
    member->is_resting = rests;
    member_flush(member);
    return rests ? ticks : 0;
}

static void ask_for_state(struct room_member *member)
{
    protocol_write(&member->channel.out, ROOM_WATCH, NULL, NULL);
    member->awaits_state = true;
}

/* ---- Listening ---- */

/* Whether the state that has just been taken belongs in the same recording as what came before. In
 * one file, a state of another game would cancel this one, and a gap would be played with no input.
 */
static bool follows_on(const struct room_member *member, struct record_ending before)
{
    if (member->state_cause != STATE_IS_NEWS)
        return member->state_cause == STATE_IS_REPEATED;
    return member->terms.is_saved &&
           koma_replay_describe(member->mirror.replay).seed == before.seed &&
           llabs((int64_t)member->mirror.tick - before.tick) <= RECORD_GAP_MAX_TICKS;
}

static void take_state(struct room_member *member)
{
    const struct record_ending before = ending_of(member);
    koma_error error;
    if (!mirror_restart(&member->mirror, &member->lines, &error)) {
        end(member, error.status, "%s", error.message);
        return;
    }
    if (member->record.lines > 0 && !follows_on(member, before)) {
        record_end(&member->record, before);
        record_open_next(&member->record, &member->notices);
    }
    const struct member_def *def = &member->def;
    if (def->record && !member->record.first_path &&
        !record_open(&member->record, def->record, def->force, &member->end)) {
        member->has_ended = true;
        return;
    }
    if (member->state_cause != STATE_IS_REPEATED) {
        record_add(&member->record, &member->lines);
        member->news |= NEWS_OF_WORLD;
    }
    member->awaits_state = member->reads_state = false;
    member->is_settled |= !def->map;
    /* Only now is it known that the room plays this map. */
    if (def->map && !member->has_asked_to_sit)
        protocol_write(&member->channel.out, ROOM_SIT, &(int32_t){(int32_t)member->had_seat},
                       def->name);
    member->has_asked_to_sit = true;
}

static void take_tick(struct room_member *member, uint32_t tick)
{
    if (member->reads_state) {
        take_state(member);
    } else if (member->mirror.runner) {
        mirror_read(&member->mirror, &member->lines, tick);
        record_add(&member->record, &member->lines);
    }
    buffer_clear(&member->lines);
    gate_tick(&member->gate);
    member->quiet_ticks++;
    member->is_resting = false;
}

static void take_seat(struct room_member *member, uint32_t seat)
{
    if (seat && !member->had_seat && member->is_settled)
        notices_add(&member->notices, "A seat is free, and you are playing.");
    member->seat = member->had_seat = seat;
    member->gate.down = 0;
    member->is_settled = true;
    member->news |= NEWS_OF_SEAT;
}

static void take_greeting(struct room_member *member, const char *theirs)
{
    char ours[ROOM_TEXT_BYTES];
    protocol_version(ours);
    member->is_greeted = strcmp(theirs, ours) == 0;
    if (!member->is_greeted)
        end(member, KOMA_BAD_ARGUMENT, "it runs another version, %s, and this is %s", theirs, ours);
}

static void take_message(struct room_member *member, const struct room_message *message)
{
    const uint32_t number = (uint32_t)message->numbers[0];
    switch (message->verb) {
    case ROOM_OPTIONS:
    case ROOM_TERMS:
        terms_hear(&member->terms, message);
        break;
    case ROOM_STATE:
        buffer_clear(&member->lines);
        member->reads_state = true;
        member->state_cause = number > STATE_IS_NEW_GAME ? STATE_IS_NEWS : (enum state_cause)number;
        break;
    case ROOM_TICK:
        take_tick(member, number);
        break;
    case ROOM_SEAT:
        if (member->mirror.runner)
            take_seat(member, number);
        break;
    case ROOM_NOTICE:
        notices_add(&member->notices, "%s", message->text);
        break;
    case ROOM_TROUBLE:
        memcpy(member->trouble, message->text, sizeof member->trouble);
        break;
    case ROOM_BYE:
        end(member, number > KOMA_DIVERGED ? KOMA_BAD_ARGUMENT : (koma_status)number, "%s",
            message->text);
        break;
    case ROOM_HELLO:
    case ROOM_PLAYER:
    case ROOM_ABOUT:
    case ROOM_TICKET:
    case ROOM_WATCH:
    case ROOM_SIT:
    case ROOM_INPUT:
    case ROOM_ALIVE:
    case ROOM_REST:
    case ROOM_AGAIN:
    case ROOM_LIST:
        break;
    }
}

static void take_line(struct room_member *member, struct word line)
{
    struct room_message message;
    message.numbers[0] = 0;
    const bool is_message = line.length > 0 && *line.text == '!' && protocol_read(line, &message);
    if (!member->is_greeted)
        take_greeting(member, is_message && message.verb == ROOM_HELLO ? message.text : "unknown");
    else if (is_message)
        take_message(member, &message);
    else
        buffer_add(&member->lines, line.text, line.length + 1);
}

/* False once the room has gone. */
static bool receive(struct room_member *member, int64_t now_ms)
{
    int32_t size = RECEIVE_BYTES;
    while (size == RECEIVE_BYTES && !member->has_ended) {
        size = channel_receive(&member->channel, RECEIVE_BYTES);
        member->heard_ms = size != 0 ? now_ms : member->heard_ms;
        for (struct word line; !member->has_ended && channel_next_line(&member->channel, &line);)
            take_line(member, line);
    }
    return size >= 0;
}

/* ---- Finding the room ---- */

static void lose_room(struct room_member *member)
{
    channel_close(&member->channel);
    buffer_clear(&member->lines);
    buffer_clear(&member->terms.arriving);
    member->is_greeted = member->reads_state = member->has_asked_to_sit = member->is_resting =
        false;
    member->seat = 0;
    if (++member->setbacks > SETBACKS_MAX)
        end(member, KOMA_UNREADABLE, "its process keeps ending");
}

static void find_room(struct room_member *member, int64_t now_ms)
{
    const koma_replay *replay = member->mirror.replay;
    const int descriptor = member->def.connect(
        member->def.context, replay ? koma_replay_describe(replay).map_name : NULL);
    if (descriptor >= 0) {
        member->channel = channel_open(descriptor);
        if (member->terms.ticket)
            protocol_write(&member->channel.out, ROOM_TICKET,
                           &(int32_t){(int32_t)member->terms.ticket}, NULL);
        ask_for_state(member);
        return;
    }
    /* A watcher cannot start the room again, and waits for a player to do so. */
    const bool is_absent = errno == ENOENT || errno == ECONNREFUSED;
    const bool may_come = errno == EWOULDBLOCK || (is_absent && replay);
    if (may_come && now_ms - member->heard_ms < MEMBER_PATIENCE_MS)
        return;
    if (is_absent && !member->def.map)
        end(member, replay ? KOMA_OK : KOMA_BAD_ARGUMENT,
            replay ? "it has ended" : "there is no such room");
    else
        end(member, KOMA_UNREADABLE, "it cannot be reached: %s", strerror(errno));
}

/* ---- The world ---- */

void member_follow(struct room_member *member, int32_t direction)
{
    member->followed = follow_next(mirror_world(&member->mirror), member->followed, direction);
}

static void run_world(struct room_member *member)
{
    struct room_mirror *mirror = &member->mirror;
    if (!mirror_run(mirror) && ++member->setbacks > SETBACKS_MAX)
        end(member, KOMA_DIVERGED, "its game keeps running differently from this one");
    koma_world *world = mirror_world(mirror);
    const uint32_t ticks = koma_world_tick(world) - koma_replay_describe(mirror->replay).first_tick;
    if (!mirror->is_spent && ticks > KOMA_TICKS_PER_SECOND && member->is_greeted)
        member->setbacks = 0;
    if (member->is_greeted && !member->awaits_state && mirror_wants_state(mirror))
        ask_for_state(member);

    member->followed = member->seat ? member->seat : member->followed;
    koma_world_select(world, member->followed);
    if (!member->seat && !koma_world_seat(world, member->followed).taken)
        member_follow(member, 1);
}

uint32_t member_update(struct room_member *member, int64_t now_ms)
{
    member->news = 0;
    const uint32_t tick = member->mirror.tick;
    const bool awaited_state = member->awaits_state;
    if (member->channel.descriptor >= 0 && !receive(member, now_ms))
        lose_room(member);
    if (member->channel.descriptor < 0 && !member->has_ended)
        find_room(member, now_ms);
    if (member->mirror.runner && (member->news || awaited_state || member->mirror.tick != tick))
        run_world(member);
    if (member->quiet_ticks >= ALIVE_TICKS && member->is_greeted)
        protocol_write(&member->channel.out, ROOM_ALIVE, NULL, NULL);
    member_flush(member);
    return member->news;
}
