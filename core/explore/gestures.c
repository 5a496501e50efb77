/* No expression here draws twice from the stream: C leaves the order of operands open, and a seed
 * must give the same log under every compiler. */
#include "core/explore/gestures.h"

#include "core/base/random.h"
#include "core/world/world.h"

/* Where the next gesture goes. */
struct gesture_writer {
    struct input_log *log;
    uint32_t *random;
    uint32_t tick; /* at which the gesture starts */
    koma_vec view;
    uint32_t own_buttons;
};

static uint32_t between(const struct gesture_writer *writer, int32_t low, int32_t high)
{
    return (uint32_t)random_between(writer->random, low, high);
}

static bool one_in(const struct gesture_writer *writer, int32_t times)
{
    return between(writer, 1, times) == 1;
}

/* Nothing, a moment, or up to `most` ticks. */
static uint32_t delay(const struct gesture_writer *writer, int32_t most)
{
    return one_in(writer, 2) ? between(writer, 0, 1) : between(writer, 0, most);
}

static koma_button any_direction(const struct gesture_writer *writer)
{
    return (koma_button)between(writer, KOMA_LEFT, KOMA_DOWN);
}

/* ---- Gestures. Each returns how long it lasts. ---- */

static uint32_t hold_for(const struct gesture_writer *writer, koma_button button, uint32_t ticks)
{
    input_log_press(writer->log, writer->tick, button);
    input_log_release(writer->log, writer->tick + ticks, button);
    return ticks;
}

static uint32_t tap(struct gesture_writer *writer)
{
    const koma_button button = any_direction(writer);
    return hold_for(writer, button, delay(writer, 5));
}

static uint32_t hold(struct gesture_writer *writer)
{
    const koma_button button = any_direction(writer);
    return hold_for(writer, button, between(writer, 2, 60));
}

static uint32_t long_hold(struct gesture_writer *writer)
{
    const koma_button button = any_direction(writer);
    return hold_for(writer, button, between(writer, 60, 360));
}

/* The second goes down while the first is, and either may come up first. */
static uint32_t hold_both(struct gesture_writer *writer, koma_button first, koma_button second,
                          int32_t most)
{
    const uint32_t lead = delay(writer, 12);
    hold_for(writer, first, lead + between(writer, 0, most));
    writer->tick += lead;
    return hold_for(writer, second, between(writer, 0, most));
}

static uint32_t opposites(struct gesture_writer *writer)
{
    static const koma_button OPPOSITE[] = {KOMA_RIGHT, KOMA_LEFT, KOMA_DOWN, KOMA_UP};
    const koma_button button = any_direction(writer);
    return hold_both(writer, button, OPPOSITE[button], 24);
}

static uint32_t diagonal(struct gesture_writer *writer)
{
    const koma_button across = (koma_button)between(writer, KOMA_LEFT, KOMA_RIGHT);
    const koma_button down = (koma_button)between(writer, KOMA_UP, KOMA_DOWN);
    return one_in(writer, 2) ? hold_both(writer, across, down, 120)
                             : hold_both(writer, down, across, 120);
}

static uint32_t action(struct gesture_writer *writer)
{
    return hold_for(writer, KOMA_ACTION, delay(writer, 40));
}

/* In a side view, a run with jumps of every height. */
static uint32_t leap(struct gesture_writer *writer)
{
    const koma_button across = (koma_button)between(writer, KOMA_LEFT, KOMA_RIGHT);
    const koma_button jump = one_in(writer, 2) ? KOMA_UP : KOMA_ACTION;
    const uint32_t ticks = hold_for(writer, across, between(writer, 30, 150));
    struct gesture_writer jumper = *writer;
    for (jumper.tick += delay(writer, 30); jumper.tick < writer->tick + ticks;) {
        jumper.tick += hold_for(&jumper, jump, between(writer, 1, 30));
        jumper.tick += between(writer, 1, 30);
    }
    return ticks;
}

static uint32_t dash(struct gesture_writer *writer)
{
    return hold_for(writer, KOMA_DASH, delay(writer, 3));
}

static uint32_t own_button(struct gesture_writer *writer)
{
    const uint32_t index = between(writer, 0, (int32_t)writer->own_buttons - 1);
    return hold_for(writer, (koma_button)(KOMA_OWN_BUTTON + index), delay(writer, 40));
}

/* Anywhere in the view, or near its centre, where the player tends to be. */
static void point(const struct gesture_writer *writer, uint32_t tick, koma_input_kind kind)
{
    const int32_t spread = one_in(writer, 3) ? 8 : 1;
    const koma_vec size = {writer->view.x / spread, writer->view.y / spread};
    koma_input input = {.kind = kind, .button = KOMA_POINTER};
    input.x = (writer->view.x - size.x) / 2 + (int32_t)between(writer, 0, size.x - 1);
    input.y = (writer->view.y - size.y) / 2 + (int32_t)between(writer, 0, size.y - 1);
    input_log_add(writer->log, tick, input);
}

static uint32_t drag(struct gesture_writer *writer)
{
    uint32_t ticks = 0;
    point(writer, writer->tick, KOMA_INPUT_PRESS);
    for (ticks += between(writer, 20, 60); one_in(writer, 2); ticks += between(writer, 1, 30))
        point(writer, writer->tick + ticks, KOMA_INPUT_POINT);
    input_log_release(writer->log, writer->tick + ticks, KOMA_POINTER);
    return ticks;
}

static uint32_t click(struct gesture_writer *writer)
{
    point(writer, writer->tick, KOMA_INPUT_PRESS);
    input_log_release(writer->log, writer->tick + delay(writer, 16), KOMA_POINTER);
    return between(writer, 16, 120);
}

/* To the size of some terminal. */
static uint32_t resize(struct gesture_writer *writer)
{
    const int32_t scale = one_in(writer, 2) ? 1 : 4;
    writer->view.x = 8 * (int32_t)between(writer, 1, 50 * scale);
    writer->view.y = 16 * (int32_t)between(writer, 1, 15 * scale);
    input_log_add(writer->log, writer->tick,
                  (koma_input){.kind = KOMA_INPUT_VIEW, .x = writer->view.x, .y = writer->view.y});
    return 0;
}

static uint32_t choose(struct gesture_writer *writer)
{
    const uint32_t choice = between(writer, 1, one_in(writer, 2) ? 3 : KOMA_CHOICE_MAX);
    input_log_add(writer->log, writer->tick,
                  (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = choice});
    return 0;
}

static uint32_t restart(struct gesture_writer *writer)
{
    input_log_add(writer->log, writer->tick, (koma_input){.kind = KOMA_INPUT_RESTART});
    return 0;
}

/* A hold whose strength changes, perhaps from its very first tick. */
static uint32_t strength(struct gesture_writer *writer)
{
    koma_input input = {.kind = KOMA_INPUT_STRENGTH, .button = any_direction(writer)};
    const uint32_t ticks = hold_for(writer, input.button, between(writer, 2, 90));
    do {
        input.x = (int32_t)between(writer, 1, one_in(writer, 4) ? 3 : FULL_STRENGTH);
        input_log_add(writer->log, writer->tick + delay(writer, (int32_t)ticks), input);
    } while (one_in(writer, 2));
    return ticks;
}

static uint32_t skip(struct gesture_writer *writer)
{
    input_log_add(writer->log, writer->tick, (koma_input){.kind = KOMA_INPUT_SKIP});
    return 0;
}

/* Whichever the page asks for takes effect. */
static uint32_t answer(struct gesture_writer *writer)
{
    static const int32_t CODES[] = {'a', 'Z', ' ', '"', '\\', '#', '{', 0x301, 0x8a9e, 0x1f642};
    const int32_t reach = 1 << between(writer, 0, 9);
    input_log_add(writer->log, writer->tick, (koma_input){.kind = KOMA_INPUT_SKIP});
    input_log_add(writer->log, writer->tick + 1,
                  (koma_input){.kind = KOMA_INPUT_SCROLL,
                               .y = random_between(writer->random, -reach / 2, reach)});
    for (uint32_t left = between(writer, 0, 20); left > 0; left--) {
        const koma_input typed = {.kind = KOMA_INPUT_TYPE,
                                  .x = CODES[between(writer, 0, LENGTH(CODES) - 1)]};
        input_log_add(writer->log, writer->tick + 1,
                      one_in(writer, 5) ? (koma_input){.kind = KOMA_INPUT_ERASE} : typed);
    }
    writer->tick += 2;
    const uint32_t ticks = hold_for(writer, KOMA_ACTION, 1);
    writer->tick -= 2;
    return ticks + 2;
}

/* ---- Mixing them ---- */

static const struct {
    uint32_t gesture;
    uint32_t weight;
    uint32_t (*make)(struct gesture_writer *writer);
} GESTURES[] = {
    {KOMA_GESTURE_TAP, 24, tap},
    {KOMA_GESTURE_HOLD, 24, hold},
    {KOMA_GESTURE_LONG_HOLD, 4, long_hold},
    {KOMA_GESTURE_OPPOSITES, 12, opposites},
    {KOMA_GESTURE_DIAGONAL, 12, diagonal},
    {KOMA_GESTURE_ACTION, 24, action},
    {KOMA_GESTURE_DASH, 6, dash},
    {KOMA_GESTURE_DRAG, 6, drag},
    {KOMA_GESTURE_CLICK, 12, click},
    {KOMA_GESTURE_RESIZE, 3, resize},
    {KOMA_GESTURE_CHOOSE, 3, choose},
    {KOMA_GESTURE_RESTART, 1, restart},
    {KOMA_GESTURE_STRENGTH, 6, strength},
    {KOMA_GESTURE_SKIP, 3, skip},
    {KOMA_GESTURE_OWN_BUTTON, 24, own_button},
    {KOMA_GESTURE_JUMP, 24, leap},
    {KOMA_GESTURE_ANSWER, 8, answer},
};

static uint32_t make_gesture(struct gesture_writer *writer, uint32_t gestures)
{
    uint32_t total = 0;
    for (size_t i = 0; i < LENGTH(GESTURES); i++)
        total += gestures & GESTURES[i].gesture ? GESTURES[i].weight : 0;
    if (total == 0)
        return 1;
    uint32_t pick = between(writer, 1, (int32_t)total);
    for (size_t i = 0; i < LENGTH(GESTURES); i++) {
        if (!(gestures & GESTURES[i].gesture))
            continue;
        if (pick <= GESTURES[i].weight)
            return GESTURES[i].make(writer);
        pick -= GESTURES[i].weight;
    }
    return 1;
}

static koma_vec last_view(const struct input_log *log)
{
    for (uint32_t i = log->events.count; i-- > 0;)
        if (log->events.at[i].input.kind == KOMA_INPUT_VIEW &&
            log->events.at[i].seat == FIRST_PLAYER)
            return (koma_vec){log->events.at[i].input.x, log->events.at[i].input.y};
    return (koma_vec){DEFAULT_VIEW_WIDTH, DEFAULT_VIEW_HEIGHT};
}

static bool has_side_view(const koma_map *map)
{
    for (uint32_t i = 0; i < map->scenes.count; i++)
        if (model_has(map->traits.at[map->scenes.at[i].player.traits].model, MODEL_FALLS))
            return true;
    return false;
}

static bool has_questions(const struct program *program)
{
    for (uint32_t i = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        if (statement->verb == VERB_SAY && statement->speech.answer != NONE)
            return true;
        if (statement->verb != VERB_CHOOSE)
            continue;
        uint32_t options = 0;
        while ((statement = &program->statements.at[statement->branch])->verb == VERB_OPTION)
            if (statement->offer.item != NONE || ++options > KOMA_CHOICE_MAX)
                return true;
    }
    return false;
}

static void append_for_first(struct input_log *log, const koma_map *map, uint32_t gestures,
                             uint32_t ticks, uint32_t *random)
{
    static const int32_t PAUSES_TICKS[] = {2, 8, 24, 90};
    struct gesture_writer writer = {log, random, log->ticks, last_view(log), map->buttons.count};
    if (writer.own_buttons == 0)
        gestures &= ~(uint32_t)KOMA_GESTURE_OWN_BUTTON;
    if (!has_side_view(map))
        gestures &= ~(uint32_t)KOMA_GESTURE_JUMP;
    if (!has_questions(map->program))
        gestures &= ~(uint32_t)KOMA_GESTURE_ANSWER;
    const uint32_t end = log->ticks + ticks;
    const int32_t pause = PAUSES_TICKS[between(&writer, 0, LENGTH(PAUSES_TICKS) - 1)];
    const bool overlaps = one_in(&writer, 2);
    uint32_t kept = random_next(random);
    kept |= random_next(random);
    if (gestures & kept)
        gestures &= kept;

    input_log_switch(log, writer.tick, input_log_buttons_down(log, log->events.count), 0);
    while (writer.tick < end) {
        const uint32_t length = make_gesture(&writer, gestures);
        writer.tick += overlaps && one_in(&writer, 2) ? delay(&writer, (int32_t)length) : length;
        writer.tick += between(&writer, 0, pause);
    }
    input_log_cut(log, end);
}

/* ---- Company ---- */

static bool ends_seated(const struct input_log *log, uint8_t seat)
{
    for (uint32_t i = log->events.count; i-- > 0;)
        if (log->events.at[i].seat == seat && log->events.at[i].kind != LOG_INPUT)
            return log->events.at[i].kind != LOG_QUIT;
    return seat == FIRST_PLAYER;
}

/* From the writer's tick to the log's end, players come to one seat, act and go. */
static void add_stays(struct gesture_writer writer, const koma_map *map, uint32_t gestures,
                      uint8_t seat)
{
    struct input_log *log = writer.log;
    for (bool seated = ends_seated(log, seat); writer.tick < log->ticks; seated = !seated) {
        const int32_t left = (int32_t)(log->ticks - writer.tick);
        const uint32_t ticks = seated && one_in(&writer, 2)
                                   ? (uint32_t)left
                                   : delay(&writer, seated ? left : left / 4);
        struct input_log stay = {.ticks = writer.tick};
        if (seated && seat != FIRST_PLAYER)
            append_for_first(&stay, map, gestures, ticks, writer.random);
        for (uint32_t i = 0; i < stay.events.count; i++) {
            stay.events.at[i].seat = seat;
            input_log_put(log, stay.events.at[i]);
        }
        log->failed |= stay.failed;
        input_log_free(&stay);
        writer.tick += ticks;
        const enum log_event_kind join = one_in(&writer, 2) ? LOG_JOIN : LOG_JOIN_NAMED;
        input_log_put(log, (struct timed_input){.tick = writer.tick,
                                                .seat = seat,
                                                .kind = (uint8_t)(seated ? LOG_QUIT : join)});
    }
    input_log_cut(log, log->ticks);
}

void gestures_append(struct input_log *log, const koma_map *map, uint32_t gestures, uint32_t ticks,
                     uint32_t *random)
{
    const struct gesture_writer writer = {.log = log, .random = random, .tick = log->ticks};
    append_for_first(log, map, gestures, ticks, random);
    if (map->seat_count == 1 || !(gestures & KOMA_GESTURE_PLAYERS))
        return;
    /* Mostly about three seats are busy, and now and then all. */
    const int32_t odds = one_in(&writer, 8) ? 1 : max32((int32_t)map->seat_count / 3, 1);
    for (uint8_t seat = 0; seat < map->seat_count; seat++)
        if (one_in(&writer, seat == FIRST_PLAYER ? 4 : odds))
            add_stays(writer, map, gestures, seat);
}
