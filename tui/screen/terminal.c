#include "tui/screen/terminal.h"

#include <errno.h>
#include <fnmatch.h>

#include "core/base/fixed.h"
#include "tui/input/decoder.h"
#include "tui/input/key_reports.h"
#include "tui/screen/colors.h"
#include "tui/screen/pen.h"
#include "tui/screen/signals.h"
#include "tui/screen/tty.h"
#include "tui/system/clock.h"

#define PROBE "\033[5n"
#define FENCE "\033[c"
#define ASK_KEY_REPORTS "\033[?u"
#define ASK_FEATURES ASK_KEY_REPORTS "\033[?2026$p"
#define BEGIN_FRAME "\033[?2026h"
#define END_FRAME "\033[?2026l"

/* The kitty keyboard protocol; presses, drags and SGR positions; focus; and bracketed paste. */
#define REPORTS_ON "\033[>31u\033[?1000h\033[?1002h\033[?1006h\033[?1004h\033[?2004h"
#define REPORTS_OFF "\033[<u\033[?2004l\033[?1004l\033[?1006l\033[?1002l\033[?1000l"

/* The answer marks the place in the input from which the change holds. */
#define KEY_REPORTS_ON "\033[=31u" ASK_KEY_REPORTS
#define KEY_REPORTS_OFF "\033[=0u" ASK_KEY_REPORTS

/* Draws a box line in the second row, asks where that left the cursor, and erases it. */
#define ASK_AMBIGUOUS_WIDTH "\033[2;1H\u2500\033[6n\r\033[K"

/* mosh and GNU screen have no alternate screen to take the picture away, whatever terminfo says. */
#define ERASE_PICTURE PEN_RESET "\033[H\033[J"

enum {
    INPUT_BYTES = 4096,
    /* A frame of no more than a packet is shown at once anyway. */
    WHOLE_FRAME_BYTES = 1024,
    LEAVE_STEP_US = 50 * US_PER_MS,
    LEAVE_WAIT_US = 5 * US_PER_SECOND,
};

struct terminal {
    struct screen *screen;
    koma_display_caps caps;
    enum color_depth chosen_depth;
    struct color_choice colors;
    koma_vec size, size_max;
    bool entered, gone, synchronized, asked_width;
    bool has_news; /* of what it can show, since the last frame */

    uint8_t input[INPUT_BYTES];
    struct unread unread;
    struct decoder decoder;
    struct key_reports key_reports;
    bool has_releases;   /* it has said that it can report them */
    bool key_reports_on; /* as it was last told */

    struct pacer pacer;
    struct buffer frame, unsent, farewell;
    uint64_t bytes_sent;
};

static void send_text(struct terminal *terminal, const char *text)
{
    buffer_text(&terminal->unsent, text);
}

/* Sends what has been added since `unsent` held `from` bytes, and then a question. */
static void ask(struct terminal *terminal, enum question_kind kind, uint32_t from)
{
    send_text(terminal, kind == QUESTION_PROBE ? PROBE : FENCE);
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
    terminal->entered = terminal->key_reports_on = true;
    key_reports_forget_down(&terminal->key_reports);
    key_reports_restart(&terminal->key_reports, clock_now_ms());
    pacer_forget(&terminal->pacer);

    /* The first probe goes ahead of any frame, so that it measures the link with no queue. */
    ask(terminal, QUESTION_PROBE, terminal->unsent.bytes.count);
    const uint32_t from = terminal->unsent.bytes.count;
    send_text(terminal, REPORTS_ON ASK_FEATURES);
    if (terminal->colors.known == DEPTH_DETECT) {
        const uint32_t before = terminal->unsent.bytes.count;
        colors_start(&terminal->colors, terminal->chosen_depth, terminal->screen,
                     &terminal->unsent);
        terminal->decoder.expects_strings = terminal->unsent.bytes.count > before;
    }
    ask(terminal, QUESTION_FENCE, from);
    flush(terminal);
}

/* Reads and writes what it can. `wakeup` is another descriptor that ends the wait, or -1. */
static void exchange(struct terminal *terminal, int64_t deadline_us, int wakeup,
                     struct pollfd *also)
{
    struct pollfd others[] = {{.fd = wakeup, .events = POLLIN},
                              also ? *also : (struct pollfd){.fd = -1}};
    const int32_t size = tty_wait(deadline_us, terminal->unsent.bytes.count > 0, others,
                                  terminal->input, sizeof terminal->input);
    if (also)
        *also = others[1];
    terminal->gone |= size < 0;
    terminal->unread = (struct unread){terminal->input, (size_t)max32(size, 0)};
    flush(terminal);
}

/* Frames that went out before the answer came were laid out wrongly, so all is painted anew. */
static void note_ambiguous_width(struct terminal *terminal, int32_t columns)
{
    if (columns != 2 || !terminal->asked_width || terminal->caps.wide_ambiguous)
        return;
    terminal->caps.wide_ambiguous = true;
    terminal->gone |= !screen_fit(terminal->screen, terminal->size, tty_size());
}

/* False if the report makes no event. */
static bool take_report(struct terminal *terminal, const struct input_report *report,
                        struct terminal_event *event)
{
    struct key_reports *key_reports = &terminal->key_reports;
    terminal->has_news |= report->kind != REPORT_KEY && report->kind != REPORT_STATUS;
    switch (report->kind) {
    case REPORT_KEY:
        event->kind = TERMINAL_KEY;
        event->key = key_reports_hear(key_reports, report->key, clock_now_ms());
        return true;
    case REPORT_PASTED:
        event->kind = TERMINAL_PASTED;
        event->key = report->key;
        return true;
    case REPORT_MOUSE:
        event->kind = TERMINAL_MOUSE;
        event->mouse = report->mouse;
        return true;
    case REPORT_FOCUS_LOST:
        event->kind = TERMINAL_BLUR;
        key_reports_lose_focus(key_reports);
        return true;
    case REPORT_RELEASES_OFF:
        /* A key may have gone down while the order to stop was on its way. */
        event->kind = TERMINAL_BLUR;
        return key_reports_forget_down(key_reports);
    case REPORT_RELEASES_ON:
        terminal->has_releases = true;
        colors_note_sign(&terminal->colors);
        break;
    case REPORT_FOCUS_GAINED:
        key_reports_restart(key_reports, clock_now_ms());
        break;
    case REPORT_CURSOR:
        note_ambiguous_width(terminal, report->cursor_column);
        break;
    case REPORT_STATUS:
        pacer_hear(&terminal->pacer, QUESTION_PROBE, clock_now_us());
        terminal->has_news |= colors_note_arrival(&terminal->colors, &terminal->pacer);
        break;
    case REPORT_ATTRIBUTES:
        pacer_hear(&terminal->pacer, QUESTION_FENCE, clock_now_us());
        break;
    case REPORT_SYNCHRONIZED:
        terminal->synchronized = true;
        break;
    case REPORT_TRUE_COLOR:
        colors_note_sign(&terminal->colors);
        break;
    case REPORT_DARK:
    case REPORT_LIGHT:
        terminal->colors.theme = report->kind == REPORT_DARK ? THEME_DARK : THEME_LIGHT;
        break;
    }
    return false;
}

static bool decode_event(struct terminal *terminal, struct terminal_event *event)
{
    for (struct input_report report;
         decoder_next(&terminal->decoder, &terminal->unread, clock_now_ms(), &report);)
        if (take_report(terminal, &report, event))
            return true;
    return false;
}

static void drop_input(struct terminal *terminal)
{
    for (struct terminal_event event; decode_event(terminal, &event);)
        continue;
}

static void drop_input_until(struct terminal *terminal, int64_t deadline_us)
{
    /* Signals wait: they would wake the poll at once, again and again. */
    exchange(terminal, deadline_us, -1, NULL);
    drop_input(terminal);
}

void terminal_leave(struct terminal *terminal)
{
    if (!terminal->entered)
        return;
    drop_input(terminal);

    /* The key that asked for this would go on repeating into the shell. */
    int64_t limit_us = clock_now_us() + LEAVE_WAIT_US;
    while (!terminal->gone && clock_now_us() < limit_us &&
           key_reports_expect_repeat(&terminal->key_reports, clock_now_ms()))
        drop_input_until(terminal, clock_now_us() + LEAVE_STEP_US);

    /* Whatever the terminal said before it heard the farewell comes ahead of this answer. */
    buffer_add(&terminal->unsent, terminal->farewell.bytes.at, terminal->farewell.bytes.count);
    const struct pacer *pacer = &terminal->pacer;
    if (pacer->count == 0 || pacer_expects_answer(pacer, clock_now_us()))
        ask(terminal, pacer->ignores_probes ? QUESTION_FENCE : QUESTION_PROBE,
            terminal->unsent.bytes.count);
    flush(terminal);
    limit_us = clock_now_us() + LEAVE_WAIT_US;
    while (!terminal->gone && clock_now_us() < limit_us &&
           (terminal->unsent.bytes.count > 0 || pacer_expects_answer(pacer, clock_now_us())))
        drop_input_until(terminal, clock_now_us() + LEAVE_STEP_US);

    if (terminal->unsent.bytes.count > 0)
        tty_rescue();
    else
        tty_restore();
    buffer_clear(&terminal->unsent);
    terminal->decoder = (struct decoder){0};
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
    terminal->caps = caps_for_terminal();
    if (terminal->caps.ascii && locale_is_named_utf8())
        terminal->caps.ascii = false;
    terminal->screen = screen_open(getenv("TERM"), colors_wanted(terminal->chosen_depth), error);
    if (!terminal->screen)
        return false;
    terminal->caps.colorless = screen_facts(terminal->screen).depth == DEPTH_NONE;

    buffer_text(&terminal->farewell, REPORTS_OFF ERASE_PICTURE);
    screen_leave(terminal->screen, &terminal->farewell);
    if (terminal->farewell.failed)
        return error_no_memory(error);
    terminal_enter(terminal);
    return terminal_refit(terminal) || error_no_memory(error);
}

struct terminal *terminal_open(koma_vec size_max, enum color_depth depth, koma_error *error)
{
    struct terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        error_no_memory(error);
        return NULL;
    }
    terminal->size_max = size_max;
    terminal->chosen_depth = depth;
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

koma_display_caps terminal_caps(const struct terminal *terminal)
{
    koma_display_caps caps = terminal->caps;
    caps.colors = depth_colors(colors_depth(&terminal->colors));
    caps.effects = quality_effects(&terminal->colors.quality);
    return caps;
}

struct terminal_facts terminal_facts(const struct terminal *terminal)
{
    const struct screen_facts screen = screen_facts(terminal->screen);
    return (struct terminal_facts){
        .entry = screen.entry,
        .columns = terminal->size.x,
        .rows = terminal->size.y,
        .depth = terminal->colors.known,
        .theme = terminal->colors.theme,
        .scrolls = screen.scrolls,
        .slides = screen.slides,
        .releases = terminal->has_releases || terminal->decoder.exact,
        .synchronized = terminal->synchronized,
        .round_trip_us = terminal->pacer.answers ? terminal->pacer.round_trip_us : -1,
        .bytes_sent = terminal->bytes_sent,
        .frame_sent = terminal->pacer.frame_sent,
        .frame_seen = pacer_frame_seen(&terminal->pacer),
    };
}

/* No frame waits for the answer. In too small a window it would say nothing. */
static void ask_ambiguous_width(struct terminal *terminal)
{
    if (terminal->asked_width || terminal->caps.ascii || terminal->size.x < 3 ||
        terminal->size.y < 2)
        return;
    terminal->asked_width = true;
    send_text(terminal, ASK_AMBIGUOUS_WIDTH);
    flush(terminal);
}

bool terminal_refit(struct terminal *terminal)
{
    const koma_vec whole = tty_size();
    const koma_vec most = terminal->size_max;
    terminal->size = (koma_vec){min32(whole.x, most.x), min32(whole.y, most.y)};
    ask_ambiguous_width(terminal);
    return screen_fit(terminal->screen, terminal->size, whole);
}

bool terminal_wait(struct terminal *terminal, int64_t deadline_us, struct pollfd *also)
{
    enum question_kind kind;
    if (pacer_wants_question(&terminal->pacer, clock_now_us(), &kind))
        ask(terminal, kind, terminal->unsent.bytes.count);
    exchange(terminal, deadline_us, signals_fd(), also);
    return !terminal->gone;
}

/* A terminal that has never answered is left alone: only an answer shows when it has switched. */
static void switch_key_reports(struct terminal *terminal)
{
    const bool wanted = key_reports_wanted(&terminal->key_reports, clock_now_ms());
    if (!terminal->has_releases || wanted == terminal->key_reports_on)
        return;
    terminal->key_reports_on = wanted;
    send_text(terminal, wanted ? KEY_REPORTS_ON : KEY_REPORTS_OFF);
    flush(terminal);
}

bool terminal_next(struct terminal *terminal, struct terminal_event *event)
{
    if (decode_event(terminal, event))
        return true;
    switch_key_reports(terminal);
    return false;
}

void terminal_set_paused(struct terminal *terminal, bool paused)
{
    key_reports_set_paused(&terminal->key_reports, paused, clock_now_ms());
}

bool terminal_ready(const struct terminal *terminal, int64_t at_us)
{
    return terminal->unsent.bytes.count == 0 && pacer_has_room(&terminal->pacer, at_us);
}

bool terminal_wants_frame(const struct terminal *terminal)
{
    return terminal->has_news || !screen_is_whole(terminal->screen);
}

bool terminal_awaits_silence(const struct terminal *terminal)
{
    return decoder_awaits_silence(&terminal->decoder);
}

static void send_frame(struct terminal *terminal, const struct buffer *frame)
{
    const uint32_t from = terminal->unsent.bytes.count;
    const bool hold = terminal->synchronized && frame->bytes.count > WHOLE_FRAME_BYTES;
    send_text(terminal, hold ? BEGIN_FRAME : "");
    buffer_add(&terminal->unsent, frame->bytes.at, frame->bytes.count);
    send_text(terminal, hold ? END_FRAME : "");
    if (pacer_begin_frame(&terminal->pacer))
        ask(terminal, QUESTION_PROBE, from);
    colors_note_frame(&terminal->colors, &terminal->pacer, screen_portion(terminal->screen));
    flush(terminal);
}

static void encode(struct terminal *terminal, const koma_grid *grid, struct buffer *frame)
{
    buffer_clear(frame);
    screen_present(terminal->screen, grid, frame);
    terminal->gone |= frame->failed;
}

bool terminal_present(struct terminal *terminal, const koma_grid *grid)
{
    terminal->has_news = false;
    colors_apply(&terminal->colors, &terminal->pacer, terminal->screen, grid->columns);
    encode(terminal, grid, &terminal->frame);
    if (terminal->frame.bytes.count == 0)
        return false;
    send_frame(terminal, &terminal->frame);
    return true;
}

bool terminal_encode(struct terminal *terminal, const koma_grid *grid, struct encoded_frame *frame)
{
    if (terminal_wants_frame(terminal) || !screen_note_state(terminal->screen, &frame->before))
        return false;
    encode(terminal, grid, &frame->bytes);
    if (screen_is_whole(terminal->screen))
        return true;
    terminal_take_back(terminal, frame);
    return false;
}

void terminal_send(struct terminal *terminal, const struct encoded_frame *frame)
{
    if (frame->bytes.bytes.count > 0)
        send_frame(terminal, &frame->bytes);
}

void terminal_take_back(struct terminal *terminal, const struct encoded_frame *frame)
{
    screen_go_back(terminal->screen, &frame->before);
}
