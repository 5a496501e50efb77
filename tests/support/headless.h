/* The whole frontend with no terminal, on a clock of the caller's: bytes go in, and ticks and
 * frames happen when the caller says. It is all in this header since fuzz targets link no test
 * support. */
#ifndef KOMA_TESTS_HEADLESS_H
#define KOMA_TESTS_HEADLESS_H

#include <stdlib.h>

#include "core/base/fixed.h"
#include "tui/input/decoder.h"
#include "tui/play/turns.h"

/* It must stay where it is. */
struct headless {
    struct game *game;
    struct session session;
    struct decoder decoder;
    koma_grid grid;
    struct display display;
    koma_regions seen;
    int64_t now_ms;
};

static inline void headless_turn(struct headless *headless, struct turn turn)
{
    koma_error error;
    turn.now_ms = headless->now_ms;
    headless->display.facts.releases = headless->decoder.exact;
    if (!turns_take(&headless->session, &turn, headless->display, &error))
        abort();
}

static inline void headless_open(struct headless *headless, const struct game_def *game,
                                 const struct play_def *play)
{
    koma_error error;
    *headless = (struct headless){
        .game = game_open(game, &error),
        .display = {&headless->grid, {0}, {.round_trip_us = -1}},
    };
    if (!headless->game || !koma_grid_resize(&headless->grid, 80, 24))
        abort();
    turns_begin(&headless->session, headless->game, play, headless->display, 0);
}

static inline void headless_close(struct headless *headless)
{
    turns_end(&headless->session);
    game_close(headless->game, NULL);
    koma_grid_free(&headless->grid);
}

/* With no bytes, it lets the decoder hear the silence. */
static inline void headless_read(struct headless *headless, const void *bytes, size_t size)
{
    struct unread unread = {bytes, size};
    struct input_report report;
    while (decoder_next(&headless->decoder, &unread, headless->now_ms, &report)) {
        if (report.kind == REPORT_KEY) {
            headless_turn(headless, (struct turn){.kind = TURN_KEY, .key = report.key});
        } else if (report.kind == REPORT_PASTED) {
            headless_turn(headless, (struct turn){.kind = TURN_PASTED, .key = report.key});
        } else if (report.kind == REPORT_FOCUS_LOST) {
            headless_turn(headless, (struct turn){.kind = TURN_BLUR});
        } else if (report.kind == REPORT_MOUSE) {
            const struct mouse mouse = {report.mouse.gesture,
                                        clamp32(report.mouse.column, 0, headless->grid.columns - 1),
                                        clamp32(report.mouse.row, 0, headless->grid.rows - 1)};
            headless_turn(
                headless,
                (struct turn){.kind = TURN_MOUSE, .mouse = mouse, .seen = &headless->seen});
        }
    }
}

static inline void headless_tick(struct headless *headless)
{
    headless_read(headless, NULL, 0);
    headless_turn(headless, (struct turn){.kind = TURN_TICK});
}

static inline void headless_draw(struct headless *headless)
{
    headless_turn(headless, (struct turn){.kind = TURN_DRAW});
    headless->seen = headless->session.regions;
}

static inline void headless_resize(struct headless *headless, int32_t columns, int32_t rows)
{
    if (!koma_grid_resize(&headless->grid, columns, rows))
        abort();
    headless_turn(headless, (struct turn){.kind = TURN_RESIZE});
}

#endif
