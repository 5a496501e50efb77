#include "tui/room/visit.h"

#include <errno.h>
#include <poll.h>

#include "tui/files/files.h"
#include "tui/files/program.h"
#include "tui/play/controls.h"
#include "tui/room/member.h"
#include "tui/room/server.h"
#include "tui/system/clock.h"

enum {
    RETRY_MS = 5,
    ROOM_SILENCE_MS = 1000,
    LINK_SILENCE_MS = 3000,
    PLAYERS_PER_FRAME_GAP = 21,
};

struct room_visit {
    struct visit_def def;
    struct loop *loop;
    struct room_address address;
    koma_map *map; /* a player's */
    struct room_member member;
    struct game_link link;
    struct game *game; /* stands for the room's */
    int64_t now_ms, drawn_ms;
    uint32_t frame_pause; /* ticks that are not to be drawn */
    bool awaits_answer;   /* a press has been sent, and its tick has not been drawn */
    uint32_t watched;     /* the seat that a watcher was last told of */
};

static const char *file_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static struct game_def first_def(const struct room_visit *visit)
{
    const struct game_def *own = visit->def.game;
    return (struct game_def){.map = file_name_of(koma_map_describe(visit->map).name),
                             .seed = own->seed,
                             .fresh_seeds = own->fresh_seeds,
                             .scene = own->scene,
                             .sets = own->sets,
                             .set_count = own->set_count,
                             .resume = own->resume ||
                                       (own->fresh_seeds && !own->scene && !own->set_count),
                             .no_save = !visit->def.saves,
                             .quota_bytes = own->quota_bytes};
}

static int connect_to_room(void *context, const char *saved_as)
{
    struct room_visit *visit = context;
    if (!visit->map)
        return address_connect(&visit->address);
    struct game_def def =
        saved_as ? (struct game_def){.map = saved_as, .resume = true} : first_def(visit);
    def.room = visit->def.game->room;
    def.loaded_map = visit->map;
    if (saved_as && !terms_apply(&visit->member.terms, &def)) {
        errno = ENOMEM;
        return -1;
    }
    return server_connect(&visit->address, &def);
}

/* ---- The game that the session plays ---- */

static koma_world *link_world(void *context)
{
    return mirror_world(&((struct room_visit *)context)->member.mirror);
}

static bool may_start_over(struct room_member *member)
{
    if (!member->had_seat)
        notices_add(&member->notices, "Only a player can do that.");
    return member->had_seat != 0;
}

static void link_input(void *context, koma_input input)
{
    struct room_visit *visit = context;
    if (input.kind != KOMA_INPUT_RESTART || may_start_over(&visit->member))
        member_input(&visit->member, input);
    visit->awaits_answer |= input.kind == KOMA_INPUT_PRESS;
}

static void link_play_again(void *context)
{
    struct room_member *member = &((struct room_visit *)context)->member;
    if (may_start_over(member))
        member_play_again(member);
}

static void link_tell_trouble(void *context, struct buffer *out)
{
    const struct room_visit *visit = context;
    const struct room_member *member = &visit->member;
    if (visit->now_ms - member->heard_ms > ROOM_SILENCE_MS)
        buffer_text(out, "The room does not answer. ");
    else if (!member->had_seat && member->def.map)
        buffer_text(out, "Waiting for a seat. ");
    else if (!koma_world_seat(mirror_world(&member->mirror), member->followed).taken &&
             !member->had_seat)
        buffer_text(out, "Nobody is playing. ");
    if (*member->trouble)
        buffer_format(out, "%s. ", member->trouble);
    if (member->record.output.failure)
        buffer_format(out, "This game is not being recorded: %s. ",
                      strerror(member->record.output.failure));
}

/* ---- Coming and going ---- */

static bool open_map(struct room_visit *visit, koma_error *error)
{
    const struct game_def *def = visit->def.game;
    const char *name = def->map ? def->map : program()->default_map;
    if (!name)
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0}, "name the map to play");
    visit->map = files_open_map(name, error);
    return visit->map && files_spare(def->record, name, "map", error) &&
           (!def->keymap || keymap_check(def->keymap, visit->map, error));
}

static bool settle(struct room_member *member, koma_error *error)
{
    for (;;) {
        const int64_t now_ms = clock_now_ms();
        member_update(member, now_ms);
        *error = member->end;
        if (member->has_ended && error->status == KOMA_OK)
            error->status = KOMA_BAD_ARGUMENT;
        if (member->has_ended || member->is_settled)
            return !member->has_ended;
        if (now_ms - member->heard_ms > MEMBER_PATIENCE_MS)
            return error_set(error, KOMA_UNREADABLE, (struct place){0},
                             "room '%s': it does not answer", member->def.room);
        poll(&(struct pollfd){.fd = member->channel.descriptor, .events = POLLIN}, 1, RETRY_MS);
    }
}

static bool join(struct room_visit *visit, koma_error *error)
{
    const struct game_def *def = visit->def.game;
    visit->link = (struct game_link){.context = visit,
                                     .notices = &visit->member.notices,
                                     .world = link_world,
                                     .input = link_input,
                                     .play_again = link_play_again,
                                     .tell_trouble = link_tell_trouble};
    if (!address_init(&visit->address, def->room, error) ||
        !files_may_create(def->record, def->force, error) ||
        !(visit->def.watches || open_map(visit, error)))
        return false;
    visit->game = game_open_linked(def, &visit->link, error);
    const struct member_def member = {.room = def->room,
                                      .map = visit->map,
                                      .name = def->player,
                                      .record = def->record,
                                      .force = def->force,
                                      .connect = connect_to_room,
                                      .context = visit};
    member_open(&visit->member, &member, clock_now_ms());
    return visit->game && (def->dry_run || settle(&visit->member, error));
}

struct room_visit *visit_open(struct visit_def def, koma_error *error)
{
    struct room_visit *visit = calloc(1, sizeof *visit);
    if (!visit) {
        error_no_memory(error);
        return NULL;
    }
    visit->def = def;
    visit->member.channel.descriptor = -1;
    if (join(visit, error))
        return visit;
    visit_close(visit, &(koma_error){0});
    return NULL;
}

bool visit_close(struct room_visit *visit, koma_error *error)
{
    const bool whole = member_close(&visit->member, error);
    game_close(visit->game, NULL);
    koma_map_destroy(visit->map);
    free(visit);
    return whole;
}

/* ---- Playing ---- */

/* A watcher's left and right change whom it follows. */
static void steer_watcher(struct room_member *member, struct session *session, struct key key)
{
    if (member->had_seat || session->paused || key.stroke != STROKE_PRESS)
        return;
    const enum key_role role = keymap_find(&session->keymap, key);
    if (role == ROLE_LEFT || role == ROLE_RIGHT)
        member_follow(member, role == ROLE_LEFT ? -1 : 1);
}

static void tell_whom_is_watched(struct room_visit *visit, struct session *session)
{
    const struct room_member *member = &visit->member;
    const koma_seat seat = koma_world_seat(mirror_world(&member->mirror), member->followed);
    const uint32_t watched = seat.taken && !member->had_seat ? member->followed : 0;
    if (watched == visit->watched)
        return;
    visit->watched = watched;
    char stranger[sizeof "Player 4294967295"];
    char notice[NOTICE_BYTES];
    snprintf(stranger, sizeof stranger, "Player %u", (unsigned)watched);
    snprintf(notice, sizeof notice, "Watching %s. Left and right follow the others.",
             *seat.name ? seat.name : stranger);
    session->now_ms = visit->now_ms;
    if (watched)
        session_notify(session, notice);
    else
        session->notice_until_ms = 0;
}

static void hear_room(struct room_visit *visit, struct session *session)
{
    const uint32_t news = member_update(&visit->member, visit->now_ms);
    loop_follow(visit->loop, visit->member.channel.descriptor);
    /* A terminal that takes no frames has lost its link, and will report no release. */
    if (news & NEWS_OF_SEAT || visit->now_ms - visit->drawn_ms > LINK_SILENCE_MS) {
        keyboard_forget_keys(&session->keyboard);
        controls_let_go(session);
    }
    if (news)
        session_meet_world(session);
    tell_whom_is_watched(visit, session);
    session->quitting |= visit->member.has_ended;
}

/* Frames are most of what a member costs its host, so a crowded room has fewer: one in two ticks
 * from 21 players, and so on. The tick that answers a player's own press is always drawn. */
static void pace_frames(struct room_visit *visit)
{
    if (visit->frame_pause > 0 && !visit->awaits_answer) {
        visit->frame_pause--;
        loop_skip_frame(visit->loop);
        return;
    }
    uint32_t players = 0;
    for (uint32_t seat = 1; seat <= KOMA_PLAYERS_MAX; seat++)
        players += koma_world_seat(mirror_world(&visit->member.mirror), seat).taken;
    visit->frame_pause = players / PLAYERS_PER_FRAME_GAP;
    visit->awaits_answer = false;
}

static void before_turn(void *context, struct session *session, const struct turn *turn)
{
    struct room_visit *visit = context;
    visit->now_ms = turn->now_ms;
    if (turn->kind == TURN_DRAW || turn->kind == TURN_KEY || turn->kind == TURN_MOUSE)
        visit->drawn_ms = turn->now_ms;
    if (turn->kind == TURN_TICK) {
        hear_room(visit, session);
        pace_frames(visit);
    }
    if (turn->kind == TURN_KEY)
        steer_watcher(&visit->member, session, turn->key);
}

static uint32_t agree_rest(void *context, uint32_t ticks)
{
    return member_rest(&((struct room_visit *)context)->member, ticks);
}

enum play_end visit_run(struct room_visit *visit, struct loop *loop, const struct play_def *def,
                        koma_error *error)
{
    const struct play_def shared = {.keymap = def->keymap,
                                    .sticky = def->sticky,
                                    .idle_seconds = def->idle_seconds,
                                    .before_turn = before_turn,
                                    .agree_rest = agree_rest,
                                    .context = visit};
    visit->loop = loop;
    visit->drawn_ms = clock_now_ms();
    loop_follow(loop, visit->member.channel.descriptor);
    const enum play_end end = play_run(loop, visit->game, &shared, error);
    if (end == PLAY_FAILED)
        return end;
    *error = visit->member.end;
    return error->status == KOMA_OK ? end : PLAY_FAILED;
}
