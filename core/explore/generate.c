/* No expression here draws twice from the stream: C leaves the order of operands open, and a seed
 * must give the same tape under every compiler. */
#include "core/explore/generate.h"

#include "core/base/random.h"
#include "core/world/world.h"

struct hand {
    struct tape *tape;
    uint32_t *random;
    uint32_t tick; /* at which the gesture starts */
    koma_vec view;
};

static uint32_t between(const struct hand *hand, int32_t low, int32_t high)
{
    return (uint32_t)random_between(hand->random, low, high);
}

static bool one_in(const struct hand *hand, int32_t times)
{
    return between(hand, 1, times) == 1;
}

/* Nothing, a moment, or up to `most` ticks. */
static uint32_t delay(const struct hand *hand, int32_t most)
{
    return one_in(hand, 2) ? between(hand, 0, 1) : between(hand, 0, most);
}

static koma_button any_direction(const struct hand *hand)
{
    return (koma_button)between(hand, KOMA_LEFT, KOMA_DOWN);
}

/* ---- Gestures. Each returns how long it lasts. ---- */

static uint32_t hold_for(const struct hand *hand, koma_button button, uint32_t ticks)
{
    tape_press(hand->tape, hand->tick, button);
    tape_release(hand->tape, hand->tick + ticks, button);
    return ticks;
}

static uint32_t tap(struct hand *hand)
{
    const koma_button button = any_direction(hand);
    return hold_for(hand, button, delay(hand, 5));
}

static uint32_t hold(struct hand *hand)
{
    const koma_button button = any_direction(hand);
    return hold_for(hand, button, between(hand, 2, 60));
}

static uint32_t long_hold(struct hand *hand)
{
    const koma_button button = any_direction(hand);
    return hold_for(hand, button, between(hand, 60, 360));
}

/* The second goes down while the first is, and either may come up first. */
static uint32_t hold_both(struct hand *hand, koma_button first, koma_button second, int32_t most)
{
    const uint32_t lead = delay(hand, 12);
    hold_for(hand, first, lead + between(hand, 0, most));
    hand->tick += lead;
    return hold_for(hand, second, between(hand, 0, most));
}

static uint32_t opposites(struct hand *hand)
{
    static const koma_button OPPOSITE[] = {KOMA_RIGHT, KOMA_LEFT, KOMA_DOWN, KOMA_UP};
    const koma_button button = any_direction(hand);
    return hold_both(hand, button, OPPOSITE[button], 24);
}

static uint32_t diagonal(struct hand *hand)
{
    const koma_button across = (koma_button)between(hand, KOMA_LEFT, KOMA_RIGHT);
    const koma_button down = (koma_button)between(hand, KOMA_UP, KOMA_DOWN);
    return one_in(hand, 2) ? hold_both(hand, across, down, 120)
                           : hold_both(hand, down, across, 120);
}

static uint32_t action(struct hand *hand)
{
    return hold_for(hand, KOMA_ACTION, delay(hand, 40));
}

static uint32_t dash(struct hand *hand)
{
    return hold_for(hand, KOMA_DASH, delay(hand, 3));
}

/* Anywhere in the view, or near its centre, where the player tends to be. */
static void point(const struct hand *hand, uint32_t tick, koma_input_kind kind)
{
    const int32_t spread = one_in(hand, 3) ? 8 : 1;
    const koma_vec size = {hand->view.x / spread, hand->view.y / spread};
    koma_input input = {.kind = kind, .button = KOMA_POINTER};
    input.x = (hand->view.x - size.x) / 2 + (int32_t)between(hand, 0, size.x - 1);
    input.y = (hand->view.y - size.y) / 2 + (int32_t)between(hand, 0, size.y - 1);
    tape_add(hand->tape, tick, input);
}

static uint32_t drag(struct hand *hand)
{
    uint32_t ticks = 0;
    point(hand, hand->tick, KOMA_INPUT_PRESS);
    for (ticks += between(hand, 20, 60); one_in(hand, 2); ticks += between(hand, 1, 30))
        point(hand, hand->tick + ticks, KOMA_INPUT_POINT);
    tape_release(hand->tape, hand->tick + ticks, KOMA_POINTER);
    return ticks;
}

static uint32_t click(struct hand *hand)
{
    point(hand, hand->tick, KOMA_INPUT_PRESS);
    tape_release(hand->tape, hand->tick + delay(hand, 16), KOMA_POINTER);
    return between(hand, 16, 120);
}

/* To the size of some terminal. */
static uint32_t resize(struct hand *hand)
{
    const int32_t scale = one_in(hand, 2) ? 1 : 4;
    hand->view.x = 8 * (int32_t)between(hand, 1, 50 * scale);
    hand->view.y = 16 * (int32_t)between(hand, 1, 15 * scale);
    tape_add(hand->tape, hand->tick,
             (koma_input){.kind = KOMA_INPUT_VIEW, .x = hand->view.x, .y = hand->view.y});
    return 0;
}

static uint32_t choose(struct hand *hand)
{
    const uint32_t choice = between(hand, 1, one_in(hand, 2) ? 3 : KOMA_CHOICE_MAX);
    tape_add(hand->tape, hand->tick, (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = choice});
    return 0;
}

static uint32_t restart(struct hand *hand)
{
    tape_add(hand->tape, hand->tick, (koma_input){.kind = KOMA_INPUT_RESTART});
    return 0;
}

/* ---- Mixing them ---- */

static const struct {
    enum input_gesture gesture;
    uint32_t weight;
    uint32_t (*make)(struct hand *hand);
} GESTURES[] = {
    {GESTURE_TAP, 24, tap},
    {GESTURE_HOLD, 24, hold},
    {GESTURE_LONG_HOLD, 4, long_hold},
    {GESTURE_OPPOSITES, 12, opposites},
    {GESTURE_DIAGONAL, 12, diagonal},
    {GESTURE_ACTION, 24, action},
    {GESTURE_DASH, 6, dash},
    {GESTURE_DRAG, 6, drag},
    {GESTURE_CLICK, 12, click},
    {GESTURE_RESIZE, 3, resize},
    {GESTURE_CHOOSE, 3, choose},
    {GESTURE_RESTART, 1, restart},
};

static uint32_t make_gesture(struct hand *hand, uint32_t gestures)
{
    uint32_t total = 0;
    for (size_t i = 0; i < LENGTH(GESTURES); i++)
        total += gestures & GESTURES[i].gesture ? GESTURES[i].weight : 0;
    uint32_t pick = between(hand, 1, (int32_t)total);
    for (size_t i = 0; i < LENGTH(GESTURES); i++) {
        if (!(gestures & GESTURES[i].gesture))
            continue;
        if (pick <= GESTURES[i].weight)
            return GESTURES[i].make(hand);
        pick -= GESTURES[i].weight;
    }
    return 1;
}

static koma_vec last_view(const struct tape *tape)
{
    for (uint32_t i = tape->cues.count; i-- > 0;)
        if (tape->cues.at[i].input.kind == KOMA_INPUT_VIEW)
            return (koma_vec){tape->cues.at[i].input.x, tape->cues.at[i].input.y};
    return (koma_vec){DEFAULT_VIEW_WIDTH, DEFAULT_VIEW_HEIGHT};
}

void tape_generate(struct tape *tape, uint32_t gestures, uint32_t ticks, uint32_t *random)
{
    static const int32_t PAUSES_TICKS[] = {2, 8, 24, 90};
    struct hand hand = {tape, random, tape->ticks, last_view(tape)};
    const uint32_t end = tape->ticks + ticks;
    const int32_t pause = PAUSES_TICKS[between(&hand, 0, LENGTH(PAUSES_TICKS) - 1)];
    const bool overlaps = one_in(&hand, 2);
    uint32_t kept = random_next(random);
    kept |= random_next(random);
    if (gestures & kept)
        gestures &= kept;

    tape_switch(tape, hand.tick, tape_buttons_down(tape, tape->cues.count), 0);
    while (hand.tick < end) {
        const uint32_t length = make_gesture(&hand, gestures);
        hand.tick += overlaps && one_in(&hand, 2) ? delay(&hand, (int32_t)length) : length;
        hand.tick += between(&hand, 0, pause);
    }
    tape_cut(tape, end);
}
