/* Any bytes, with any pauses, through the decoder. ncurses must never block on a mouse report. */
#include <stdlib.h>

#include "tui/input/decoder.h"
#include "tui/input/keymap.h"

/* This byte and the next are a pause. */
enum {
    PAUSE = 0xfe
};

struct rig {
    struct decoder decoder;
    int64_t now_ms;
};

static void feed(struct rig *rig, const uint8_t *bytes, size_t size)
{
    struct unread unread = {bytes, size};
    for (struct input_report report; decoder_next(&rig->decoder, &unread, rig->now_ms, &report);) {
        if (report.kind == REPORT_MOUSE && (report.mouse.column < 0 || report.mouse.row < 0))
            abort();
        if (report.kind != REPORT_KEY)
            continue;
        char name[KEY_NAME_BYTES];
        if (!*key_spell(report.key.code, name))
            abort();
    }
}

static void pause_for(struct rig *rig, uint8_t how)
{
    rig->now_ms += (int64_t)how * 10;
    feed(rig, NULL, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct rig rig = {.decoder.expects_strings = true};
    for (size_t at = 0; at < size;) {
        size_t end = at;
        while (end < size && data[end] != PAUSE)
            end++;
        feed(&rig, data + at, end - at);
        pause_for(&rig, end + 1 < size ? data[end + 1] : 0);
        at = end + 2;
    }

    /* Whatever came before, Ctrl-C gets through. */
    pause_for(&rig, UINT8_MAX);
    struct unread ctrl_c = {(const uint8_t *)"\003", 1};
    struct input_report report;
    if (!decoder_next(&rig.decoder, &ctrl_c, rig.now_ms, &report) || report.kind != REPORT_KEY ||
        report.key.code != 'c')
        abort();
    return 0;
}
