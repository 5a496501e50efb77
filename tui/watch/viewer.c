/* Input only moves the target tick. The timeline then works toward it for a bounded time in each
 * turn, so the keys answer at once however heavy the replay is. */
#include "tui/watch/viewer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/base/fixed.h"
#include "core/koma_draw.h"
#include "tui/system/clock.h"

enum {
    NORMAL_SPEED = 8, /* speeds are in eighths, which is the slowest */
    TOP_SPEED = 64 * NORMAL_SPEED,
    /* Each frame of a fast replay is nearly all new, and so costs many times a usual one. */
    FAST_FRAME_TICKS = 5,
    ROOMY_HINT_COLUMNS = 78,
    SHORT_JUMP_TICKS = 5 * KOMA_TICKS_PER_SECOND,
    LONG_JUMP_TICKS = 60 * KOMA_TICKS_PER_SECOND,
    NOTICE_TICKS = 8 * KOMA_TICKS_PER_SECOND,
    SEEK_BUDGET_US = 40000,
    TICK_BUDGET_US = 10000,
    STEPS_PER_CLOCK_READING = 8,
};

static const koma_key_hint KEYS[] = {
    {"Space", "pause, play"},
    {", .", "a tick back, forward"},
    {"Left Right", "5 seconds back, forward"},
    {"PgUp PgDn", "a minute back, forward"},
    {"Home End 0-9", "the start, the end, each tenth"},
    {"Down Up - +", "slower, faster"},
    {"c", "show colliders"},
    {"t", "take over, and play from here"},
    {"q", "leave"},
    {"n p", "follow the next player, the previous"}, /* shown only if there can be several */
};

struct viewer {
    struct timeline *timeline;
    const struct viewer_def *def;
    uint32_t target_tick;
    uint32_t ticks_undrawn;
    int64_t last_input_ms;
    const char *hint;      /* as last drawn */
    uint32_t speed, steps; /* `steps` is the part of a tick that slow motion has gathered */
    bool paused, shows_help, shows_colliders;
    bool is_idle;          /* the last tick had nothing to do, and no input has come since */
    bool owes_picture;     /* of a seek, which running ahead must not delay */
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

static bool has_seats(const struct viewer *viewer)
{
    return koma_map_describe(koma_world_describe(timeline_world(viewer->timeline)).map).seat_count >
           1;
}

/* Runs toward the target tick. If `looks_ahead`, spare time goes to running the rest of the replay,
 * which makes later seeks quick. False if there was nothing to run. */
static bool work(struct viewer *viewer, int64_t budget_us, bool looks_ahead)
{
    const int64_t deadline_us = clock_now_us() + budget_us;
    uint32_t steps = 0;
    while (timeline_approach(viewer->timeline, viewer->target_tick) ||
           (looks_ahead && timeline_scout(viewer->timeline)))
        if (++steps % STEPS_PER_CLOCK_READING == 0 && clock_now_us() >= deadline_us)
            break;
    return steps > 0;
}

static void aim(struct viewer *viewer, int64_t tick)
{
    viewer->target_tick = (uint32_t)clamp32(tick, (int32_t)viewer->timeline->first_tick,
                                            (int32_t)viewer->timeline->last_tick);
}

static void seek(struct viewer *viewer, int64_t tick)
{
    aim(viewer, tick);
    viewer->owes_picture = true;
    work(viewer, SEEK_BUDGET_US, false);
}

static bool is_at_end(const struct viewer *viewer)
{
    return shown_tick(viewer) >= viewer->timeline->last_tick;
}

static bool is_skimming(const struct viewer *viewer)
{
    return viewer->def->highlights && viewer->speed > NORMAL_SPEED && !viewer->paused;
}

static void take_tick(struct viewer *viewer)
{
    viewer->ticks_undrawn++;
    if (viewer->notice_ticks > 0)
        viewer->notice_ticks--;
    if (!viewer->paused && !viewer->shows_help && viewer->dragged_bar.columns == 0 &&
        shown_tick(viewer) == viewer->target_tick) {
        viewer->steps += viewer->speed;
        const uint32_t ticks = viewer->steps / NORMAL_SPEED;
        aim(viewer, is_skimming(viewer)
                        ? highlights_advance(viewer->def->highlights, viewer->target_tick, ticks)
                        : viewer->target_tick + ticks);
        viewer->steps %= NORMAL_SPEED;
    }
    const bool has_worked = work(viewer, TICK_BUDGET_US, !viewer->owes_picture);
    viewer->paused |= is_at_end(viewer);
    viewer->is_idle =
        viewer->paused && !has_worked && !viewer->owes_picture && viewer->notice_ticks == 0;
}

/* The next power of two. A fast replay may start between two of them, or above the top speed. */
static uint32_t next_speed(const struct viewer *viewer, bool faster)
{
    uint32_t above = 1;
    while (above < viewer->speed + faster)
        above *= 2;
    if (!faster)
        return above > 1 ? above / 2 : 1;
    return above <= TOP_SPEED || viewer->speed < viewer->def->speed * NORMAL_SPEED ? above
                                                                                   : viewer->speed;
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
    const int64_t first = viewer->timeline->first_tick;
    if (code >= '0' && code <= '9')
        seek(viewer, first + (viewer->timeline->last_tick - first) * (code - '0') / 10);
    if (code == 'n' || code == 'p')
        timeline_follow_next(viewer->timeline, code == 'n' ? 1 : -1);
    if (code == CODE_UP || code == 'k' || code == '+' || code == '=')
        viewer->speed = next_speed(viewer, true);
    if (code == CODE_DOWN || code == 'j' || code == '-')
        viewer->speed = next_speed(viewer, false);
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

/* Each part of a hint starts with its key, and two spaces stand between parts. */
static void click_hint(struct viewer *viewer, int32_t column)
{
    const char *part = viewer->hint;
    for (const char *gap; (gap = strstr(part, "  ")) && gap + 1 - viewer->hint <= column;)
        part = gap + 2;
    take_key(viewer, (struct key){.code = (uint8_t)*part, .stroke = STROKE_PRESS});
}

static void take_mouse(struct viewer *viewer, struct mouse mouse, const koma_regions *seen)
{
    koma_area *bar = &viewer->dragged_bar;
    if (mouse.gesture == GESTURE_WHEEL_UP || mouse.gesture == GESTURE_WHEEL_DOWN) {
        take_repeating_key(viewer, mouse.gesture == GESTURE_WHEEL_UP ? CODE_LEFT : CODE_RIGHT);
        return;
    }
    if (mouse.gesture == GESTURE_PRESS) {
        const koma_region region = koma_regions_find(seen, mouse.column, mouse.row);
        *bar = region.kind == KOMA_REGION_PROGRESS ? region.area : (koma_area){0};
        if (region.kind == KOMA_REGION_WORLD && !viewer->shows_help)
            toggle_pause(viewer);
        viewer->shows_help = false;
        if (region.kind == KOMA_REGION_HINT)
            click_hint(viewer, mouse.column - region.area.column);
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

static const char *hint_for(const struct viewer *viewer, int32_t columns)
{
    if (!viewer->def->highlights)
        return has_seats(viewer) ? "n next player  t take over  ? keys  q quit"
                                 : "t take over  ? keys  q quit";
    return columns >= ROOMY_HINT_COLUMNS ? "-  + speed  t take over  ? keys  q back"
                                         : "t take over  q back";
}

/* Flashes that come many times as fast as they were meant to would be a strobe. */
static koma_display_caps caps_for(const struct viewer *viewer, const struct loop *loop)
{
    koma_display_caps caps = loop_caps(loop);
    caps.calm |= viewer->def->highlights != NULL;
    if (is_skimming(viewer) && caps.effects == KOMA_EFFECTS_FULL)
        caps.effects = KOMA_EFFECTS_REDUCED;
    return caps;
}

static void draw(struct viewer *viewer, struct loop *loop)
{
    if (is_skimming(viewer) && viewer->ticks_undrawn < FAST_FRAME_TICKS)
        return;
    viewer->ticks_undrawn = 0;
    viewer->owes_picture = false;
    viewer->hint = hint_for(viewer, loop_grid(loop)->columns);
    char speed[sizeof "1/4294967295x"];
    if (viewer->speed < NORMAL_SPEED)
        snprintf(speed, sizeof speed, "1/%" PRIu32 "x", NORMAL_SPEED / viewer->speed);
    else
        snprintf(speed, sizeof speed, "%" PRIu32 "x", viewer->speed / NORMAL_SPEED);
    const koma_transport transport = {.last_tick = viewer->timeline->last_tick,
                                      .paused = viewer->paused,
                                      .speed = speed,
                                      .hint = viewer->hint};
    const koma_menu help = {
        .title = "Keys",
        .hints = KEYS,
        .hint_count = LENGTH(KEYS) - !has_seats(viewer),
        .footnote =
            "Click or drag the bar to seek, the picture to pause, and a hint to press its key."};
    const koma_overlay overlay = {.menu = viewer->shows_help ? &help : NULL,
                                  .notice = notice_of(viewer),
                                  .colliders = viewer->shows_colliders,
                                  .transport = &transport};
    koma_regions regions;
    if (timeline_draw(viewer->timeline, caps_for(viewer, loop), &overlay, loop_grid(loop),
                      &regions))
        loop_present(loop, &regions);
    else
        finish(viewer, VIEWER_NO_MEMORY);
}

enum viewer_end viewer_run(struct loop *loop, struct timeline *timeline,
                           const struct viewer_def *def)
{
    struct viewer viewer = {.timeline = timeline,
                            .def = def,
                            .last_input_ms = clock_now_ms(),
                            .hint = "",
                            .speed = (def->speed ? def->speed : 1) * NORMAL_SPEED,
                            .paused = def->paused,
                            .notice = def->notice,
                            .notice_ticks = def->notice ? NOTICE_TICKS : 0};
    seek(&viewer, def->start_tick);
    loop_set_paused(loop, true); /* no key here needs its release */
    while (!viewer.ended) {
        const struct turn turn = loop_next(loop);
        if (turn.kind == TURN_KEY || turn.kind == TURN_MOUSE) {
            viewer.last_input_ms = turn.now_ms;
            viewer.is_idle = false;
        }
        if (def->idle_seconds > 0 &&
            turn.now_ms - viewer.last_input_ms >= (int64_t)def->idle_seconds * MS_PER_SECOND)
            finish(&viewer, VIEWER_IDLE);
        else if (turn.kind == TURN_KEY)
            take_key(&viewer, turn.key);
        else if (turn.kind == TURN_MOUSE)
            take_mouse(&viewer, turn.mouse, turn.seen);
        else if (turn.kind == TURN_BLUR)
            viewer.dragged_bar = (koma_area){0};
        else if (turn.kind == TURN_TICK)
            take_tick(&viewer);
        else if (turn.kind == TURN_DRAW)
            draw(&viewer, loop);
        else if (turn.kind == TURN_REST && viewer.is_idle)
            loop_rest(loop, (struct rest){REST_MAX_TICKS, REST_MAX_TICKS});
        else if (turn.kind == TURN_QUIT)
            finish(&viewer, VIEWER_QUIT);
    }
    loop_set_paused(loop, false);
    return viewer.end;
}
