/* Any bytes, with any pauses, through the decoder and the keyboard. */
#include <stdlib.h>

#include "tui/input/decoder.h"
#include "tui/input/keyboard.h"

/* This byte and the next are a pause, and a change in what the game is doing. */
enum {
    PAUSE = 0xfe
};

struct rig {
    struct decoder decoder;
    struct keymap keymap;
    struct keyboard keyboard;
    uint8_t down; /* as the game would have it */
    int64_t now_ms;
};

/* Each button must be pressed and released by turns. */
static void follow_buttons(struct rig *rig)
{
    for (koma_input input; keyboard_next(&rig->keyboard, &input);) {
        const uint8_t bit = (uint8_t)(1U << input.button);
        if ((input.kind == KOMA_INPUT_PRESS) == ((rig->down & bit) != 0))
            abort();
        rig->down ^= bit;
    }
}

static void feed(struct rig *rig, const uint8_t *bytes, size_t size)
{
    struct unread unread = {bytes, size};
    for (struct input_report report; decoder_next(&rig->decoder, &unread, rig->now_ms, &report);) {
        if (report.kind != REPORT_KEY)
            continue;
        char name[KEY_NAME_BYTES];
        if (!*key_name(report.key.code, name))
            abort();
        const struct key key = keyboard_hear(&rig->keyboard, report.key, rig->now_ms);
        keyboard_key(&rig->keyboard, key, keymap_find(&rig->keymap, key));
        follow_buttons(rig);
    }
}

static void pause_for(struct rig *rig, uint8_t how)
{
    rig->now_ms += (int64_t)how * 10;
    feed(rig, NULL, 0);
    const struct situation situation = {(enum stage)(how % 3), how % 8U + 1, how % 5 == 0};
    keyboard_tick(&rig->keyboard, situation, rig->now_ms);
    follow_buttons(rig);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct rig rig = {0};
    keymap_init(&rig.keymap);
    for (size_t at = 0; at < size;) {
        size_t end = at;
        while (end < size && data[end] != PAUSE)
            end++;
        feed(&rig, data + at, end - at);
        pause_for(&rig, end + 1 < size ? data[end + 1] : 0);
        at = end + 2;
    }

    /* Whatever came before, nothing stays held, and Ctrl-C gets through. */
    pause_for(&rig, UINT8_MAX);
    keyboard_let_go(&rig.keyboard);
    follow_buttons(&rig);
    struct unread ctrl_c = {(const uint8_t *)"\003", 1};
    struct input_report report;
    if (rig.down || !decoder_next(&rig.decoder, &ctrl_c, rig.now_ms, &report) ||
        report.kind != REPORT_KEY || report.key.code != 'c')
        abort();
    return 0;
}
