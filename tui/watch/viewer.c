/* Input only moves the target tick. The timeline then works toward it for a bounded time in each
 * turn, so the keys answer at once however heavy the replay is. */
#include "tui/watch/viewer.h"

#include "core/base/fixed.h"
#include "core/koma_draw.h"
#include "tui/system/clock.h"

enum {
    SPEED_STEPS_PER_TICK = 8,
    NORMAL_SPEED = 3,
    SHORT_JUMP_TICKS = 5 * KOMA_TICKS_PER_SECOND,
    LONG_JUMP_TICKS = 60 * KOMA_TICKS_PER_SECOND,
    NOTICE_TICKS = 8 * KOMA_TICKS_PER_SECOND,
    SEEK_BUDGET_US = 40000,
    TICK_BUDGET_US = 10000,
    STEPS_PER_CLOCK_READING = 8,
};

/* Speed i plays 2^i steps in each tick of the clock. */
static const char *const SPEEDS[] = {"1/8x", "1/4x", "1/2x", "1x",  "2x",
                                     "4x",   "8x",   "16x",  "32x", "64x"};

static const koma_key_hint KEYS[] = {
    {"Space", "pause, play"},
    {", .", "a tick back, forward"},
    {"Left Right", "5 seconds back, forward"},
    {"PgUp PgDn", "a minute back, forward"},
    {"Home End 0-9", "the start, the end, each tenth"},
    {"Down Up - +", "slower, faster"},
    {"c", "show colliders"},
    {"t", "take over, and play from here"},
    {"q", "quit"},
};

static const koma_menu HELP = {.title = "Keys",
                               .hints = KEYS,
                               .hint_count = LENGTH(KEYS),
                               .footnote =
                                   "Click or drag the bar to seek, and the picture to pause."};

struct viewer {
    struct timeline *timeline;
    uint32_t target_tick;
    uint32_t speed, steps; /* `steps` is the part of a tick that slow motion has gathered */
    bool paused, shows_help, shows_colliders;
    koma_area dragged_bar; /* empty unless the mouse is held on it */
    const char *notice;
    uint32_t notice_ticks;
    bool ended;
    enum viewer_end end;
};

static uint32_t shown_tick(const struct viewer *viewer)
{
    return koma_world_tick(timeline_world(viewer->timeline));
}

/* Runs toward the target tick. If `looks_ahead`, spare time goes to running the rest of the replay,
 * which makes later seeks quick. */
static void work(struct viewer *viewer, int64_t budget_us, bool looks_ahead)
{
    const int64_t deadline_us = clock_now_us() + budget_us;
    for (uint32_t steps = 1; timeline_approach(viewer->timeline, viewer->target_tick) ||
                             (looks_ahead && timeline_scout(viewer->timeline));
         steps++)
        if (steps % STEPS_PER_CLOCK_READING == 0 && clock_now_us() >= deadline_us)
            break;
}

static void aim(struct viewer *viewer, int64_t tick)
{
    viewer->target_tick = (uint32_t)clamp32(tick, (int32_t)viewer->timeline->first_tick,
                                            (int32_t)viewer->timeline->last_tick);
}

static void seek(struct viewer *viewer, int64_t tick)
{
    aim(viewer, tick);
    work(viewer, SEEK_BUDGET_US, false);
}

static bool is_at_end(const struct viewer *viewer)
{
    return shown_tick(viewer) >= viewer->timeline->last_tick;
}

static void take_tick(struct viewer *viewer)
{
    if (viewer->notice_ticks > 0)
        viewer->notice_ticks--;
    if (!viewer->paused && !viewer->shows_help && viewer->dragged_bar.columns == 0 &&
        shown_tick(viewer) == viewer->target_tick) {
        viewer->steps += 1U << viewer->speed;
        aim(viewer, viewer->target_tick + viewer->steps / SPEED_STEPS_PER_TICK);
        viewer->steps %= SPEED_STEPS_PER_TICK;
    }
    work(viewer, TICK_BUDGET_US, true);
    viewer->paused |= is_at_end(viewer);
}

static void toggle_pause(struct viewer *viewer)
{
    viewer->paused = !viewer->paused;
    if (!viewer->paused && is_at_end(viewer))
        seek(viewer, 0);
}

static void finish(struct viewer *viewer, enum viewer_end end)
{
    viewer->ended = true;
    viewer->end = end;
}

/* The keys that do more when they are held. */
static void take_repeating_key(struct viewer *viewer, uint32_t code)
{
    static const struct {
        uint32_t code, twin;
        int32_t ticks;
    } JUMPS[] = {
        {',', '<', -1},
        {'.', '>', 1},
        {CODE_LEFT, 'h', -SHORT_JUMP_TICKS},
        {CODE_RIGHT, 'l', SHORT_JUMP_TICKS},
        {CODE_PAGE_UP, '[', -LONG_JUMP_TICKS},
        {CODE_PAGE_DOWN, ']', LONG_JUMP_TICKS},
        {CODE_HOME, CODE_HOME, -KOMA_TICKS_MAX},
        {CODE_END, CODE_END, KOMA_TICKS_MAX},
    };
    for (size_t i = 0; i < LENGTH(JUMPS); i++)
        if (code == JUMPS[i].code || code == JUMPS[i].twin) {
            viewer->paused |= abs32(JUMPS[i].ticks) == 1;
            seek(viewer, (int64_t)viewer->target_tick + JUMPS[i].ticks);
        }
    if (code >= '0' && code <= '9')
        seek(viewer, (int64_t)viewer->timeline->last_tick * (code - '0') / 10);
    if (code == CODE_UP || code == 'k' || code == '+' || code == '=')
        viewer->speed += viewer->speed + 1 < LENGTH(SPEEDS);
    if (code == CODE_DOWN || code == 'j' || code == '-')
        viewer->speed -= viewer->speed > 0;
}

static void take_key(struct viewer *viewer, struct key key)
{
    const uint32_t code = key.code < ASCII_END ? key.code : key_meaning(key);
    if (key.taken_back)
        viewer->shows_help = !viewer->shows_help;
    if (!key_is_typed(key) || code == CODE_SHIFT || code == CODE_RIGHT_SHIFT || code == CODE_OTHER)
        return;
    take_repeating_key(viewer, code);
    if (key.stroke == STROKE_REPEAT)
        return;
    viewer->notice_ticks = 0;
    viewer->shows_help = !viewer->shows_help && (code == '?' || code == '/' || code == CODE_ESCAPE);
    if (code == ' ')
        toggle_pause(viewer);
    else if (code == 'c')
        viewer->shows_colliders = !viewer->shows_colliders;
    else if (code == 't')
        finish(viewer, VIEWER_TAKE_OVER);
    else if (code == 'q')
        finish(viewer, VIEWER_QUIT);
}

static void take_mouse(struct viewer *viewer, struct mouse mouse, const struct seen_frame *seen)
{
    koma_area *bar = &viewer->dragged_bar;
    if (mouse.gesture == GESTURE_WHEEL_UP || mouse.gesture == GESTURE_WHEEL_DOWN) {
        take_repeating_key(viewer, mouse.gesture == GESTURE_WHEEL_UP ? CODE_LEFT : CODE_RIGHT);
        return;
    }
    if (mouse.gesture == GESTURE_PRESS) {
        const koma_region region = koma_regions_find(&seen->regions, mouse.column, mouse.row);
        *bar = region.kind == KOMA_REGION_PROGRESS ? region.area : (koma_area){0};
        if (region.kind == KOMA_REGION_WORLD && !viewer->shows_help)
            toggle_pause(viewer);
        viewer->shows_help = false;
    }
    if (bar->columns > 1)
        seek(viewer, (int64_t)(mouse.column - bar->column) * viewer->timeline->last_tick /
                         (bar->columns - 1));
    if (mouse.gesture == GESTURE_RELEASE)
        *bar = (koma_area){0};
}

/* A failure is shown for NOTICE_TICKS of the replay's own time, so it stays while paused. */
static const char *notice_of(const struct viewer *viewer)
{
    const struct timeline *timeline = viewer->timeline;
    if (viewer->notice_ticks > 0)
        return viewer->notice;
    const bool troubled = timeline->trouble.status != KOMA_OK &&
                          shown_tick(viewer) >= timeline->trouble_tick &&
                          shown_tick(viewer) < timeline->trouble_tick + NOTICE_TICKS;
    return troubled ? timeline->trouble.message : NULL;
}

static void draw(struct viewer *viewer, struct loop *loop)
{
    const koma_transport transport = {.last_tick = viewer->timeline->last_tick,
                                      .paused = viewer->paused,
                                      .speed = SPEEDS[viewer->speed],
                                      .hint = "t take over  ? keys  q quit"};
    const koma_overlay overlay = {.menu = viewer->shows_help ? &HELP : NULL,
                                  .notice = notice_of(viewer),
                                  .colliders = viewer->shows_colliders,
                                  .transport = &transport};
    koma_regions regions;
    if (timeline_draw(viewer->timeline, loop_caps(loop), &overlay, loop_grid(loop), &regions))
        loop_present(loop, &regions);
    else
        finish(viewer, VIEWER_NO_MEMORY);
}

enum viewer_end viewer_run(struct loop *loop, struct timeline *timeline,
                           const struct viewer_def *def)
{
    struct viewer viewer = {.timeline = timeline,
                            .speed = NORMAL_SPEED,
                            .paused = def->paused,
                            .notice = def->notice,
                            .notice_ticks = def->notice ? NOTICE_TICKS : 0};
    seek(&viewer, def->start_tick);
    loop_set_paused(loop, true); /* no key here needs its release */
    while (!viewer.ended) {
        const struct turn turn = loop_next(loop);
        if (turn.kind == TURN_KEY)
            take_key(&viewer, turn.key);
        else if (turn.kind == TURN_MOUSE)
            take_mouse(&viewer, turn.mouse, turn.seen);
        else if (turn.kind == TURN_BLUR)
            viewer.dragged_bar = (koma_area){0};
        else if (turn.kind == TURN_TICK)
            take_tick(&viewer);
        else if (turn.kind == TURN_DRAW)
            draw(&viewer, loop);
        else if (turn.kind == TURN_QUIT)
            finish(&viewer, VIEWER_QUIT);
    }
    loop_set_paused(loop, false);
    return viewer.end;
}
