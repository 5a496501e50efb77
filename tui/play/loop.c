#include "tui/play/loop.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "core/base/array.h"
#include "core/base/error.h"
#include "core/base/fixed.h"
#include "tui/play/early_frames.h"
#include "tui/play/seen_frames.h"
#include "tui/screen/signals.h"
#include "tui/system/clock.h"

enum {
    VIEW_MAX_COLUMNS = 2000,
    VIEW_MAX_ROWS = 600,
    GUEST_MAX_COLUMNS = 240,
    GUEST_MAX_ROWS = 70,
    GUEST_EXIT_SECONDS = 5,
    /* After a longer delay the game goes on from where it was, and does not rush ahead. */
    CATCH_UP_MAX_TICKS = 30,
    LEADER_SILENCE_US = US_PER_SECOND / 10,
    PROGRESS_DELAY_MS = 400,
    PROGRESS_INTERVAL_MS = 100,
};

struct loop {
    struct terminal *terminal;
    bool guest;
    bool calm;
    koma_grid grid;
    struct seen_frames frames;

    int leader; /* the descriptor that the ticks follow, or -1 */
    struct tick_clock clock;
    /* Counted as the clock counts: the last tick that is due, the last that changes no frame, the
     * last that may wait, and the last that the loop meant to sleep through. */
    int64_t due, still_until, free_until, asleep_until;
    int64_t turn_ms; /* of the last turn */
    bool has_asked;  /* the last turn was TURN_REST */

    /* What woke the loop waits here, behind the ticks that were slept through. */
    struct terminal_event event;
    bool has_event;
    unsigned signals;

    int64_t progress_due_ms;
    bool ending, resized, blurred, wants_frame;

    struct early_frames early;
};

static void restart_clock(struct loop *loop)
{
    loop->clock = (struct tick_clock){.epoch_us = clock_now_us()};
    loop->due = loop->still_until = loop->free_until = loop->asleep_until = 0;
}

static void read_clock(struct loop *loop)
{
    loop->due = (clock_now_us() - loop->clock.epoch_us) * KOMA_TICKS_PER_SECOND / US_PER_SECOND;
    const int64_t lost = loop->due - loop->asleep_until - CATCH_UP_MAX_TICKS;
    if (lost > 0) {
        loop->clock.ticks += lost;
        loop->asleep_until += lost;
    }
}

static bool fit_grid(struct loop *loop)
{
    const struct terminal_facts facts = terminal_facts(loop->terminal);
    loop->resized |= facts.columns != loop->grid.columns || facts.rows != loop->grid.rows;
    loop->wants_frame = true;
    return koma_grid_resize(&loop->grid, facts.columns, facts.rows);
}

static void refit(struct loop *loop)
{
    loop->ending |= !terminal_refit(loop->terminal) || !fit_grid(loop);
}

struct loop *loop_open(const struct loop_def *def, koma_error *error)
{
    struct loop *loop = calloc(1, sizeof *loop);
    if (!loop) {
        error_no_memory(error);
        return NULL;
    }
    loop->leader = -1;
    loop->guest = def && def->guest;
    loop->calm = def && def->calm;
    const koma_vec size_max = loop->guest ? (koma_vec){GUEST_MAX_COLUMNS, GUEST_MAX_ROWS}
                                          : (koma_vec){VIEW_MAX_COLUMNS, VIEW_MAX_ROWS};
    loop->terminal = terminal_open(size_max, def ? def->depth : DEPTH_DETECT, error);
    if (!loop->terminal || !(fit_grid(loop) || error_no_memory(error))) {
        loop_close(loop);
        return NULL;
    }
    restart_clock(loop);
    return loop;
}

void loop_close(struct loop *loop)
{
    if (!loop)
        return;
    terminal_close(loop->terminal);
    /* A last message would wait for ever on a guest who takes no output. */
    if (loop->guest)
        signals_limit_life(GUEST_EXIT_SECONDS);
    koma_grid_free(&loop->grid);
    seen_frames_free(&loop->frames);
    early_frames_free(&loop->early);
    free(loop);
}

void loop_exit(void)
{
    signals_die();
}

/* Whatever ran meanwhile may have changed the screen and its modes. */
static void resume(struct loop *loop)
{
    terminal_enter(loop->terminal);
    refit(loop);
    restart_clock(loop);
    loop->blurred = true;
}

static void suspend(struct loop *loop, bool whole_job)
{
    terminal_leave(loop->terminal);
    signals_stop(whole_job);
    /* A job that is killed while it is stopped no longer has the terminal. */
    if (signals_take() & SIGNALLED_END)
        loop->ending = true;
    else
        resume(loop);
}

static void handle_signals(struct loop *loop)
{
    const unsigned events = loop->signals;
    loop->signals = 0;
    if (events & SIGNALLED_END)
        loop->ending = true;
    else if (events & SIGNALLED_SUSPEND && !loop->guest)
        suspend(loop, false);
    else if (events & SIGNALLED_CONTINUED)
        resume(loop);
    else if (events & SIGNALLED_RESIZED)
        refit(loop);
}

/* True if the key is the loop's own. */
static bool handle_key(struct loop *loop, struct key key)
{
    if (!(key.modifiers & MODIFIER_CTRL) || key.stroke != STROKE_PRESS)
        return false;
    switch (key_meaning(key)) {
    case 'c':
        loop->ending = true;
        return true;
    case 'z':
        if (!loop->guest)
            suspend(loop, true);
        return true;
    case 'l':
        refit(loop);
        return true;
    default:
        return false;
    }
}

/* False if the event makes no turn. */
static bool take_event(struct loop *loop, const struct terminal_event *event, struct turn *turn)
{
    if (event->kind == TERMINAL_KEY) {
        turn->kind = TURN_KEY;
        turn->key = event->key;
        return !handle_key(loop, event->key);
    }
    if (event->kind == TERMINAL_PASTED) {
        turn->kind = TURN_PASTED;
        turn->key = event->key;
        return true;
    }
    if (event->kind == TERMINAL_MOUSE) {
        turn->kind = TURN_MOUSE;
        turn->mouse = (struct mouse){event->mouse.gesture,
                                     clamp32(event->mouse.column, 0, loop->grid.columns - 1),
                                     clamp32(event->mouse.row, 0, loop->grid.rows - 1)};
        turn->seen = seen_frames_find(&loop->frames, terminal_facts(loop->terminal).frame_seen);
        return true;
    }
    turn->kind = TURN_BLUR;
    return true;
}

static bool take_flag(bool *flag)
{
    const bool was_set = *flag;
    *flag = false;
    return was_set;
}

/* ---- Frames ---- */

/* For the frame that was sent last. */
static void keep_regions(struct loop *loop, const koma_regions *regions)
{
    const struct terminal_facts facts = terminal_facts(loop->terminal);
    loop->ending |= !seen_frames_keep(&loop->frames, facts.frame_sent, regions, facts.frame_seen);
}

bool loop_present(struct loop *loop, const koma_regions *regions)
{
    early_frames_drop(&loop->early, loop->terminal);
    const bool sent = terminal_present(loop->terminal, &loop->grid);
    keep_regions(loop, regions);
    return sent;
}

static bool take_early_frame(void *context, uint32_t ticks, const koma_grid *grid,
                             const koma_regions *regions)
{
    struct loop *loop = context;
    return early_frames_add(&loop->early, loop->terminal, loop->clock.ticks + ticks, grid, regions);
}

/* Sends the early frame that is due, if that is just what would be drawn now. */
static void send_early_frame(struct loop *loop)
{
    if (loop->has_event || loop->signals || loop->wants_frame || loop->due > loop->still_until ||
        early_frames_due(&loop->early, loop->due) != 1 ||
        !terminal_ready(loop->terminal, clock_now_us()))
        return;
    keep_regions(loop, &early_frames_send(&loop->early, loop->terminal)->regions);
    loop->asleep_until = loop->due;
}

/* ---- Sleeping ---- */

/* Whether a frame is to be drawn once the ticks up to `tick` have run. */
static bool owes_frame(const struct loop *loop, int64_t tick)
{
    return loop->wants_frame || tick > loop->still_until ||
           early_frames_due(&loop->early, tick) > 0;
}

/* The first tick that has to run on time, or that has a frame which the link can take. */
static int64_t tick_to_wake_for(const struct loop *loop)
{
    int64_t tick = loop->due + 1;
    if (terminal_awaits_silence(loop->terminal))
        return tick;
    while (
        tick <= loop->free_until &&
        !(owes_frame(loop, tick) && terminal_ready(loop->terminal, tick_due_us(loop->clock, tick))))
        tick++;
    return tick;
}

static void sleep_once(struct loop *loop)
{
    if (terminal_wants_frame(loop->terminal))
        loop->still_until = loop->clock.ticks;
    loop->asleep_until = tick_to_wake_for(loop) - 1;
    const bool follows = loop->leader >= 0;
    int64_t deadline_us = tick_due_us(loop->clock, loop->asleep_until + 1);
    /* A leader ends the rest itself. The loop does so only if that is late, or for its own needs.
     */
    if (follows && loop->asleep_until >= loop->free_until)
        deadline_us += LEADER_SILENCE_US;
    struct pollfd leader = {.fd = loop->leader, .events = POLLIN};
    loop->ending = !terminal_wait(loop->terminal, deadline_us, &leader);
    loop->signals = signals_take();
    if (!follows) {
        read_clock(loop);
    } else if (leader.revents || clock_now_us() >= deadline_us) {
        restart_clock(loop);
        loop->due = 1;
    }
    loop->has_event = terminal_next(loop->terminal, &loop->event);
    send_early_frame(loop);
}

/* The terminal's answers wake the process too, but most leave nothing to do. */
static void sleep_until_needed(struct loop *loop)
{
    do
        sleep_once(loop);
    while (!loop->ending && !loop->signals && !loop->has_event && loop->due <= loop->free_until &&
           !(owes_frame(loop, loop->due) && terminal_ready(loop->terminal, clock_now_us())));
    if (loop->asleep_until > loop->due)
        loop->asleep_until = loop->due;
}

void loop_rest(struct loop *loop, struct rest rest)
{
    assert(loop->has_asked && rest.still_ticks <= REST_MAX_TICKS &&
           rest.free_ticks <= REST_MAX_TICKS);
    loop->still_until = loop->clock.ticks + rest.still_ticks;
    loop->free_until = loop->clock.ticks + rest.free_ticks;
}

/* ---- Turns ---- */

void loop_follow(struct loop *loop, int descriptor)
{
    loop->leader = descriptor;
}

void loop_skip_frame(struct loop *loop)
{
    loop->wants_frame = false;
}

static void take_tick(struct loop *loop, struct turn *turn)
{
    turn->kind = TURN_TICK;
    loop->wants_frame = owes_frame(loop, ++loop->clock.ticks);
}

/* False if there is none yet. */
static bool find_turn(struct loop *loop, struct turn *turn)
{
    if (loop->clock.ticks < loop->asleep_until) {
        take_tick(loop, turn);
        const int64_t due_ms = tick_due_us(loop->clock, loop->clock.ticks) / US_PER_MS;
        turn->now_ms = due_ms > loop->turn_ms ? due_ms : loop->turn_ms;
        return true;
    }
    handle_signals(loop);
    const int64_t now_us = clock_now_us();
    turn->now_ms = now_us / US_PER_MS;
    loop->progress_due_ms = turn->now_ms + PROGRESS_DELAY_MS;
    if (loop->ending) {
        turn->kind = TURN_QUIT;
    } else if (take_flag(&loop->blurred)) {
        turn->kind = TURN_BLUR;
    } else if (take_flag(&loop->resized)) {
        turn->kind = TURN_RESIZE;
    } else if (take_flag(&loop->has_event) || terminal_next(loop->terminal, &loop->event)) {
        loop->still_until = loop->clock.ticks;
        return take_event(loop, &loop->event, turn);
    } else if (loop->clock.ticks < loop->due) {
        take_tick(loop, turn);
    } else if (loop->wants_frame && terminal_ready(loop->terminal, now_us)) {
        loop->wants_frame = false;
        turn->kind = TURN_DRAW;
    } else if (!loop->has_asked) {
        loop->still_until = loop->free_until = loop->clock.ticks;
        turn->kind = TURN_REST;
        turn->clock = loop->clock;
        turn->link_is_full =
            !terminal_ready(loop->terminal, tick_due_us(loop->clock, loop->due + 1));
        turn->taker = (struct frame_taker){early_frames_room(&loop->early, &loop->grid),
                                           take_early_frame, loop};
    } else {
        sleep_until_needed(loop);
        loop->has_asked = false;
        return false;
    }
    return true;
}

struct turn loop_next(struct loop *loop)
{
    struct turn turn = {0};
    while (!find_turn(loop, &turn))
        continue;
    loop->has_asked = turn.kind == TURN_REST;
    loop->turn_ms = turn.now_ms;
    return turn;
}

bool loop_show_progress(void *context, uint32_t tick, uint32_t last_tick)
{
    struct loop *loop = context;
    if (clock_now_ms() < loop->progress_due_ms)
        return true;
    loop->progress_due_ms = clock_now_ms() + PROGRESS_INTERVAL_MS;
    loop->ending |= !terminal_wait(loop->terminal, clock_now_us(), NULL);
    loop->signals |= signals_take();
    handle_signals(loop);
    for (struct terminal_event event; terminal_next(loop->terminal, &event);)
        loop->blurred |= take_event(loop, &event, &(struct turn){0});
    restart_clock(loop);

    char text[sizeof "Catching up: 4294967295%. Ctrl-C quits."];
    snprintf(text, sizeof text, "Catching up: %" PRIu32 "%%. Ctrl-C quits.",
             (uint32_t)((uint64_t)tick * 100 / last_tick));
    grid_clear(&loop->grid);
    if (!loop->ending && terminal_ready(loop->terminal, clock_now_us()) &&
        koma_grid_write(&loop->grid, loop_caps(loop), 0, 0, text, (koma_style){0}))
        loop_present(loop, NULL);
    return !loop->ending;
}

void loop_set_paused(struct loop *loop, bool paused)
{
    terminal_set_paused(loop->terminal, paused);
}

koma_grid *loop_grid(struct loop *loop)
{
    return &loop->grid;
}

koma_display_caps loop_caps(const struct loop *loop)
{
    koma_display_caps caps = terminal_caps(loop->terminal);
    caps.calm = loop->calm;
    return caps;
}

struct terminal_facts loop_facts(const struct loop *loop)
{
    return terminal_facts(loop->terminal);
}
