#include "tui/screen/terminal.h"

#include <errno.h>
#include <fnmatch.h>

#include "core/base/fixed.h"
#include "tui/input/decoder.h"
#include "tui/screen/clock.h"
#include "tui/screen/pacer.h"
#include "tui/screen/screen.h"
#include "tui/screen/signals.h"
#include "tui/screen/tty.h"

#define PROBE "\033[5n"
#define FENCE "\033[c"
#define ASK_FEATURES "\033[?u\033[?2026$p"
#define BEGIN_FRAME "\033[?2026h"
#define END_FRAME "\033[?2026l"

/* The kitty keyboard protocol; presses, drags and SGR positions; focus; and bracketed paste. */
#define REPORTS_ON "\033[>31u\033[?1000h\033[?1002h\033[?1006h\033[?1004h\033[?2004h"
#define REPORTS_OFF "\033[<u\033[?2004l\033[?1004l\033[?1006l\033[?1002l\033[?1000l"

enum {
    INPUT_BYTES = 4096,
    /* A frame of no more than a packet is shown at once anyway. */
    WHOLE_FRAME_BYTES = 1024,
    RELEASE_WAIT_US = 700 * US_PER_MS, /* longer than the pause before a key repeats */
    LEAVE_STEP_US = 50 * US_PER_MS,
    LEAVE_WAIT_US = 5 * US_PER_SECOND,
};

struct terminal {
    struct screen *screen;
    struct look look;
    koma_vec size, size_max;
    bool entered, gone, synchronized;

    uint8_t input[INPUT_BYTES];
    struct unread unread;
    struct decoder decoder;
    uint32_t last_key_down; /* its place, or 0 once it is released */
    int64_t last_key_us;

    struct pacer pacer;
    struct buffer frame, unsent, farewell;
    uint64_t bytes_sent;
};

static void send_text(struct terminal *terminal, const char *text)
{
    buffer_text(&terminal->unsent, text);
}

/* Sends what has been added since `unsent` held `from` bytes, and then a question. */
static void ask(struct terminal *terminal, enum mark_kind kind, uint32_t from)
{
    send_text(terminal, kind == MARK_PROBE ? PROBE : FENCE);
    pacer_ask(&terminal->pacer, kind, terminal->unsent.bytes.count - from, clock_now_us());
}

static void flush(struct terminal *terminal)
{
    const uint32_t before = terminal->unsent.bytes.count;
    terminal->gone |= terminal->unsent.failed || !tty_send(&terminal->unsent);
    terminal->bytes_sent += before - terminal->unsent.bytes.count;
}

void terminal_enter(struct terminal *terminal)
{
    tty_make_raw(&terminal->farewell);
    if (terminal->entered)
        send_text(terminal, REPORTS_OFF);
    else
        screen_enter(terminal->screen, &terminal->unsent);
    terminal->entered = true;
    pacer_forget(&terminal->pacer);

    /* The first probe goes ahead of any frame, so that it measures the link with no queue. */
    ask(terminal, MARK_PROBE, terminal->unsent.bytes.count);
    const uint32_t from = terminal->unsent.bytes.count;
    send_text(terminal, REPORTS_ON ASK_FEATURES);
    ask(terminal, MARK_FENCE, from);
    flush(terminal);
}

/* Reads and writes what it can. `wakeup` is another descriptor that ends the wait, or -1. */
static void exchange(struct terminal *terminal, int64_t deadline_us, int wakeup)
{
    const int32_t size = tty_wait(deadline_us, terminal->unsent.bytes.count > 0, wakeup,
                                  terminal->input, sizeof terminal->input);
    terminal->gone |= size < 0;
    terminal->unread = (struct unread){terminal->input, (size_t)max32(size, 0)};
    flush(terminal);
}

static void drop_input(struct terminal *terminal)
{
    for (struct input_report report; terminal_next(terminal, &report);)
        continue;
}

static void drop_input_until(struct terminal *terminal, int64_t deadline_us)
{
    /* Signals wait: they would wake the poll at once, again and again. */
    exchange(terminal, deadline_us, -1);
    drop_input(terminal);
}

void terminal_leave(struct terminal *terminal)
{
    if (!terminal->entered)
        return;
    drop_input(terminal);

    /* The key that asked for this would go on repeating into the shell. */
    int64_t limit_us = clock_now_us() + LEAVE_WAIT_US;
    while (!terminal->gone && terminal->last_key_down && clock_now_us() < limit_us &&
           clock_now_us() < terminal->last_key_us + RELEASE_WAIT_US)
        drop_input_until(terminal, terminal->last_key_us + RELEASE_WAIT_US);

    /* Whatever the terminal said before it heard the farewell comes ahead of this answer. */
    buffer_add(&terminal->unsent, terminal->farewell.bytes.at, terminal->farewell.bytes.count);
    const struct pacer *pacer = &terminal->pacer;
    if (pacer->count == 0 || pacer_expects_answer(pacer, clock_now_us()))
        ask(terminal, pacer->ignores_probes ? MARK_FENCE : MARK_PROBE,
            terminal->unsent.bytes.count);
    flush(terminal);
    limit_us = clock_now_us() + LEAVE_WAIT_US;
    while (!terminal->gone && clock_now_us() < limit_us &&
           (terminal->unsent.bytes.count > 0 || pacer_expects_answer(pacer, clock_now_us())))
        drop_input_until(terminal, clock_now_us() + LEAVE_STEP_US);

    tty_restore();
    buffer_clear(&terminal->unsent);
    terminal->decoder = (struct decoder){0};
    terminal->last_key_down = 0;
    terminal->entered = false;
}

/* SSH passes on the name of the player's locale, which this machine may not have. */
static bool locale_is_named_utf8(void)
{
    static const char *const VARIABLES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < LENGTH(VARIABLES); i++) {
        const char *name = getenv(VARIABLES[i]);
        if (name && *name)
            return fnmatch("*[Uu][Tt][Ff]*8*", name, 0) == 0;
    }
    return false;
}

static bool set_up(struct terminal *terminal, koma_error *error)
{
    if (!tty_is_present())
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                         "this needs a terminal on standard input and output; over SSH, use "
                         "'ssh -t'");
    /* Before ncurses starts, or it would catch some itself. */
    if (!signals_catch(tty_rescue))
        return error_set(error, KOMA_NO_MEMORY, (struct place){0}, "cannot catch signals: %s",
                         strerror(errno));
    terminal->look = look_for_terminal();
    if (terminal->look.ascii && locale_is_named_utf8())
        terminal->look.ascii = look_for_file().ascii;
    terminal->screen = screen_open(getenv("TERM"), error);
    if (!terminal->screen)
        return false;
    terminal->look.colorless |= screen_facts(terminal->screen).colors == 0;

    buffer_text(&terminal->farewell, REPORTS_OFF);
    screen_leave(terminal->screen, &terminal->farewell);
    if (terminal->farewell.failed)
        return error_no_memory(error);
    terminal_enter(terminal);
    return terminal_refit(terminal) || error_no_memory(error);
}

struct terminal *terminal_open(int32_t columns_max, int32_t rows_max, koma_error *error)
{
    struct terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        error_no_memory(error);
        return NULL;
    }
    terminal->size_max = (koma_vec){columns_max, rows_max};
    if (set_up(terminal, error))
        return terminal;
    terminal_close(terminal);
    return NULL;
}

void terminal_close(struct terminal *terminal)
{
    if (!terminal)
        return;
    terminal_leave(terminal);
    screen_close(terminal->screen);
    signals_release();
    buffer_free(&terminal->frame);
    buffer_free(&terminal->unsent);
    buffer_free(&terminal->farewell);
    free(terminal);
}

struct look terminal_look(const struct terminal *terminal)
{
    return terminal->look;
}

struct terminal_facts terminal_facts(const struct terminal *terminal)
{
    const struct screen_facts screen = screen_facts(terminal->screen);
    return (struct terminal_facts){
        .entry = screen.entry,
        .columns = terminal->size.x,
        .rows = terminal->size.y,
        .colors = terminal->look.colorless ? 0 : screen.colors,
        .scrolls = screen.scrolls,
        .slides = screen.slides,
        .releases = terminal->decoder.exact,
        .synchronized = terminal->synchronized,
        .round_trip_us = terminal->pacer.answers ? terminal->pacer.round_trip_us : -1,
        .bytes_sent = terminal->bytes_sent,
        .frame_sent = terminal->pacer.frame_sent,
        .frame_seen = pacer_frame_seen(&terminal->pacer),
    };
}

bool terminal_refit(struct terminal *terminal)
{
    const koma_vec whole = tty_size();
    const koma_vec most = terminal->size_max;
    terminal->size = (koma_vec){min32(whole.x, most.x), min32(whole.y, most.y)};
    return screen_fit(terminal->screen, terminal->size, whole);
}

bool terminal_wait(struct terminal *terminal, int64_t deadline_us)
{
    enum mark_kind kind;
    if (pacer_wants_question(&terminal->pacer, clock_now_us(), &kind))
        ask(terminal, kind, terminal->unsent.bytes.count);
    exchange(terminal, deadline_us, signals_fd());
    return !terminal->gone;
}

static void note_key(struct terminal *terminal, struct key key, int64_t now_us)
{
    if (key.exact && key.stroke != STROKE_RELEASE) {
        terminal->last_key_down = key.place;
        terminal->last_key_us = now_us;
    } else if (key.place == terminal->last_key_down) {
        terminal->last_key_down = 0;
    }
}

bool terminal_next(struct terminal *terminal, struct input_report *report)
{
    const int64_t now_us = clock_now_us();
    while (decoder_next(&terminal->decoder, &terminal->unread, now_us / US_PER_MS, report)) {
        switch (report->kind) {
        case REPORT_STATUS:
            pacer_hear(&terminal->pacer, MARK_PROBE, now_us);
            break;
        case REPORT_ATTRIBUTES:
            pacer_hear(&terminal->pacer, MARK_FENCE, now_us);
            break;
        case REPORT_SYNCHRONIZED:
            terminal->synchronized = true;
            break;
        case REPORT_MOUSE:
            report->mouse = screen_mouse(terminal->screen, report->mouse);
            return true;
        case REPORT_KEY:
            note_key(terminal, report->key, now_us);
            return true;
        case REPORT_FOCUS_LOST:
            terminal->last_key_down = 0;
            return true;
        }
    }
    return false;
}

bool terminal_ready(struct terminal *terminal)
{
    return terminal->unsent.bytes.count == 0 && pacer_has_room(&terminal->pacer, clock_now_us());
}

bool terminal_present(struct terminal *terminal, const struct grid *grid)
{
    struct buffer *frame = &terminal->frame;
    buffer_clear(frame);
    screen_present(terminal->screen, grid, frame);
    terminal->gone |= frame->failed;
    if (frame->bytes.count == 0)
        return false;

    const uint32_t from = terminal->unsent.bytes.count;
    const bool hold = terminal->synchronized && frame->bytes.count > WHOLE_FRAME_BYTES;
    send_text(terminal, hold ? BEGIN_FRAME : "");
    buffer_add(&terminal->unsent, frame->bytes.at, frame->bytes.count);
    send_text(terminal, hold ? END_FRAME : "");
    if (pacer_begin_frame(&terminal->pacer))
        ask(terminal, MARK_PROBE, from);
    flush(terminal);
    return true;
}
