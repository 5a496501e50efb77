/* The input snapshot: events gather between ticks, and each tick turns them into answers that hold
 * still while it runs. */
#ifndef KOMA_INPUT_INPUT_H
#define KOMA_INPUT_INPUT_H

#include "core/map/buttons.h"

enum {
    DIRECTION_COUNT = KOMA_DOWN + 1,
    DIRECTION_BUTTONS = (1 << DIRECTION_COUNT) - 1,
    FULL_STRENGTH = 100,
    BACKLOG_MAX = 24, /* a dozen taps */
};

/* Directions in the order of their presses. */
struct press_order {
    uint8_t buttons[DIRECTION_COUNT];
    uint8_t count;
};

struct key_event {
    uint8_t button;
    bool down;
};

/* Presses and releases that wait for a later tick, because they would hide an earlier press. A
 * link that has stalled delivers several taps at once. The pointer's never wait. */
struct backlog {
    struct key_event at[BACKLOG_MAX];
    uint8_t count;
    uint32_t down; /* as all of them will leave the buttons; 0 with none */
};

/* Sets of buttons have one bit for each koma_button. */
struct input {
    uint32_t held, pressed, released;
    uint32_t heard; /* pressed when scripts could see it, so `on release` is still owed */
    uint32_t began; /* directions that count from this tick: pressed, or left by their opposite */
    struct press_order order;           /* of the held directions */
    uint8_t strengths[DIRECTION_COUNT]; /* of each held direction, in percent */
    koma_vec pointer;                   /* whole view units */
    uint32_t choice;                    /* from 1, or 0 */
    bool restart, skip;

    struct {
        uint32_t down; /* as the events so far leave them */
        uint32_t pressed;
        struct press_order order;
        uint8_t strengths[DIRECTION_COUNT];
        koma_vec pointer;
        uint32_t choice;
        bool restart, skip;
    } next;
    struct backlog backlog;
};

/* Where the direction buttons point, once priority has settled opposites. */
struct stick {
    int8_t x, y;
    bool y_first;                   /* the vertical button was pressed before the horizontal one */
    uint8_t x_strength, y_strength; /* in percent; 0 on an idle axis */
};

/* Whether an event's fields are within the bounds that koma.h gives. */
bool input_is_valid(koma_input event);

/* The event is valid. One that acts at once is not the snapshot's, and is ignored. */
void input_add(struct input *input, koma_input event);

/* The same, but each press is given a tick before it is released, and later ones wait their turn.
 */
void input_add_in_turn(struct input *input, koma_input event);

void input_begin_tick(struct input *input);

/* Forgets the presses that wait, but for those of `dash`. A button that is down stays held. */
void input_drop_backlog(struct input *input);

/* Makes the game's own button i its button `own[i]`. Those past `count`, or that become NONE, are
 * forgotten. */
void input_renumber(struct input *input, const uint32_t *own, uint32_t count);

/* The buttons as all events so far leave them. */
uint32_t input_down(const struct input *input);

/* Of the directions that have priority and are also in `buttons`. */
struct stick input_stick(const struct input *input, uint32_t buttons);

static inline uint32_t button_bit(koma_button button)
{
    return KOMA_BUTTON_BIT(button);
}

static inline bool input_held(const struct input *input, koma_button button)
{
    return input->held & button_bit(button);
}

static inline bool input_pressed(const struct input *input, koma_button button)
{
    return input->pressed & button_bit(button);
}

static inline uint32_t input_owed_releases(const struct input *input)
{
    return input->heard & (input->released | ~input->held);
}

static inline bool input_released(const struct input *input, koma_button button)
{
    return input->released & button_bit(button);
}

#endif
