#include "tui/play/loop.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/array.h"
#include "core/base/error.h"
#include "core/base/fixed.h"
#include "tui/screen/pacer.h"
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
    KEPT_FRAMES = 2 * PACER_QUESTIONS_MAX,
};

struct loop {
    struct terminal *terminal;
    bool guest;
    bool calm;
    koma_grid grid;
    struct seen_frame frames[KEPT_FRAMES]; /* by the number of the frame */

    int leader; /* the descriptor that the ticks follow, or -1 */
    int64_t epoch_us;
    int64_t ticks, ticks_due; /* since the epoch */
    int64_t progress_due_ms;
    bool ending, resized, blurred, wants_frame;
};

static int64_t next_tick_us(const struct loop *loop)
{
    return loop->epoch_us + (loop->ticks + 1) * US_PER_SECOND / KOMA_TICKS_PER_SECOND + 1;
}

static void restart_clock(struct loop *loop)
{
    loop->epoch_us = clock_now_us();
    loop->ticks = loop->ticks_due = 0;
}

static void read_clock(struct loop *loop)
{
    loop->ticks_due = (clock_now_us() - loop->epoch_us) * KOMA_TICKS_PER_SECOND / US_PER_SECOND;
    if (loop->ticks < loop->ticks_due - CATCH_UP_MAX_TICKS)
        loop->ticks = loop->ticks_due - CATCH_UP_MAX_TICKS;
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
    const unsigned events = signals_take();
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
        turn->seen = &loop->frames[terminal_facts(loop->terminal).frame_seen % KEPT_FRAMES];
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

static void wait_for_tick(struct loop *loop)
{
    const bool follows = loop->leader >= 0;
    const int64_t deadline_us = follows ? loop->epoch_us + LEADER_SILENCE_US : next_tick_us(loop);
    struct pollfd leader = {.fd = loop->leader, .events = POLLIN};
    loop->ending = !terminal_wait(loop->terminal, deadline_us, &leader);
    handle_signals(loop);
    if (!follows) {
        read_clock(loop);
    } else if (leader.revents || clock_now_us() >= deadline_us) {
        restart_clock(loop);
        loop->ticks_due = 1;
    }
}

void loop_follow(struct loop *loop, int descriptor)
{
    loop->leader = descriptor;
}

void loop_skip_frame(struct loop *loop)
{
    loop->wants_frame = false;
}

struct turn loop_next(struct loop *loop)
{
    for (;;) {
        struct turn turn = {.now_ms = clock_now_ms()};
        struct terminal_event event;
        loop->progress_due_ms = turn.now_ms + PROGRESS_DELAY_MS;
        if (loop->ending) {
            turn.kind = TURN_QUIT;
        } else if (take_flag(&loop->blurred)) {
            turn.kind = TURN_BLUR;
        } else if (take_flag(&loop->resized)) {
            turn.kind = TURN_RESIZE;
        } else if (terminal_next(loop->terminal, &event)) {
            if (!take_event(loop, &event, &turn))
                continue;
        } else if (loop->ticks < loop->ticks_due) {
            loop->ticks++;
            loop->wants_frame = true;
            turn.kind = TURN_TICK;
        } else if (terminal_ready(loop->terminal) && take_flag(&loop->wants_frame)) {
            turn.kind = TURN_DRAW;
        } else {
            wait_for_tick(loop);
            continue;
        }
        return turn;
    }
}

bool loop_show_progress(void *context, uint32_t tick, uint32_t last_tick)
{
    struct loop *loop = context;
    if (clock_now_ms() < loop->progress_due_ms)
        return true;
    loop->progress_due_ms = clock_now_ms() + PROGRESS_INTERVAL_MS;
    loop->ending |= !terminal_wait(loop->terminal, clock_now_us(), NULL);
    handle_signals(loop);
    for (struct terminal_event event; terminal_next(loop->terminal, &event);)
        loop->blurred |= take_event(loop, &event, &(struct turn){0});
    restart_clock(loop);

    char text[sizeof "Catching up: 4294967295%. Ctrl-C quits."];
    snprintf(text, sizeof text, "Catching up: %" PRIu32 "%%. Ctrl-C quits.",
             (uint32_t)((uint64_t)tick * 100 / last_tick));
    grid_clear(&loop->grid);
    if (!loop->ending && terminal_ready(loop->terminal) &&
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

void loop_present(struct loop *loop, const koma_regions *regions)
{
    terminal_present(loop->terminal, &loop->grid);
    const uint32_t frame = terminal_facts(loop->terminal).frame_sent;
    loop->frames[frame % KEPT_FRAMES].regions = regions ? *regions : (koma_regions){0};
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
