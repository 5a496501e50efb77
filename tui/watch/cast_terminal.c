#include "tui/watch/cast_terminal.h"

#include <curses.h>
#include <signal.h>
#include <term.h>

#define CSI "\033["

static const char NAME[] = "koma-cast";

struct capability {
    const char *name;
    const char *string;
    uint16_t number; /* 1 for a flag */
};

/* A VT102's controls, and 16 colours, since a cast cannot ask what its player has. It may play in a
 * terminal that is larger than it, so there is no `bce`: an erasure in colour would show past the
 * cast's edge. With `am` and `xenl`, ncurses assumes nothing of the cursor after the last column.
 */
static const struct capability CAPABILITIES[] = {
    {"am", .number = 1},
    {"xenl", .number = 1},
    {"msgr", .number = 1},
    {"cols", .number = 80},
    {"lines", .number = 24},
    {"colors", .number = 16},
    {"pairs", .number = KOMA_COLOR_COUNT * KOMA_COLOR_COUNT},
    {"cr", .string = "\r"},
    {"cub1", .string = "\b"},
    {"cud1", .string = "\n"},
    {"cuf", .string = CSI "%p1%dC"},
    {"cup", .string = CSI "%i%p1%d;%p2%dH"},
    {"home", .string = CSI "H"},
    {"clear", .string = CSI "H" CSI "2J"},
    {"el", .string = CSI "K"},
    {"csr", .string = CSI "%i%p1%d;%p2%dr"},
    {"ind", .string = "\n"},
    {"ri", .string = "\033M"},
    {"dch1", .string = CSI "P"},
    {"dch", .string = CSI "%p1%dP"},
    {"ich", .string = CSI "%p1%d@"},
    {"civis", .string = CSI "?25l"},
    {"cnorm", .string = CSI "?25h"},
    {"sgr0", .string = CSI "m"},
    {"bold", .string = CSI "1m"},
    {"dim", .string = CSI "2m"},
    {"rev", .string = CSI "7m"},
    {"op", .string = CSI "39;49m"},
    {"setaf", .string = CSI "%?%p1%{8}%<%t3%p1%d%e9%p1%{8}%-%d%;m"},
    {"setab", .string = CSI "%?%p1%{8}%<%t4%p1%d%e10%p1%{8}%-%d%;m"},
};

enum {
    ENTRY_MAGIC = 0432,
    ABSENT = 0xffff,
    /* How many capabilities of each kind are written: those that every ncurses has. The count of
     * flags also brings the numbers after them to an even offset. */
    FLAG_COUNT = 36 + sizeof NAME % 2,
    NUMBER_COUNT = 33,
    STRING_COUNT = 394,
};

static struct capability capability_named(const char *name)
{
    for (size_t i = 0; i < LENGTH(CAPABILITIES); i++)
        if (strcmp(CAPABILITIES[i].name, name) == 0)
            return CAPABILITIES[i];
    return (struct capability){0};
}

static void add_bytes(struct buffer *hex, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        buffer_format(hex, "%02x", (unsigned)(uint8_t)bytes[i]);
}

static void add_short(struct buffer *hex, size_t value)
{
    add_bytes(hex, (const char[]){(char)(value & 0xff), (char)(value >> 8)}, 2);
}

/* The compiled form that term(5) describes, as ncurses takes it in the variable TERMINFO. */
static void compile_entry(struct buffer *hex)
{
    size_t table_size = 0;
    for (size_t i = 0; i < LENGTH(CAPABILITIES); i++)
        table_size += CAPABILITIES[i].string ? strlen(CAPABILITIES[i].string) + 1 : 0;
    const size_t header[] = {ENTRY_MAGIC,  sizeof NAME,  FLAG_COUNT,
                             NUMBER_COUNT, STRING_COUNT, table_size};
    buffer_text(hex, "hex:");
    for (size_t i = 0; i < LENGTH(header); i++)
        add_short(hex, header[i]);
    add_bytes(hex, NAME, sizeof NAME);
    for (size_t i = 0; i < FLAG_COUNT; i++)
        add_bytes(hex, &(char){(char)capability_named(boolnames[i]).number}, 1);
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        const uint16_t number = capability_named(numnames[i]).number;
        add_short(hex, number ? number : ABSENT);
    }
    for (size_t i = 0, offset = 0; i < STRING_COUNT; i++) {
        const char *string = capability_named(strnames[i]).string;
        add_short(hex, string ? offset : ABSENT);
        offset += string ? strlen(string) + 1 : 0;
    }
    for (size_t i = 0; i < STRING_COUNT; i++) {
        const char *string = capability_named(strnames[i]).string;
        add_bytes(hex, string, string ? strlen(string) + 1 : 0);
    }
    buffer_add(hex, "", 1);
}

/* ncurses catches these signals. It would repaint the cast after a suspension, and turn an
 * interruption into exit status 1. It leaves SIGTSTP alone for good if that is ignored at first. */
static struct screen *open_without_signal_handlers(koma_error *error)
{
    static const int SIGNALS[] = {SIGTSTP, SIGWINCH, SIGINT, SIGTERM};
    struct sigaction before[LENGTH(SIGNALS)];
    for (size_t i = 0; i < LENGTH(SIGNALS); i++)
        sigaction(SIGNALS[i], NULL, &before[i]);
    signal(SIGTSTP, SIG_IGN);
    struct screen *screen = screen_open(NAME, error);
    for (size_t i = 0; i < LENGTH(SIGNALS); i++)
        sigaction(SIGNALS[i], &before[i], NULL);
    return screen;
}

struct screen *cast_terminal_open(koma_error *error)
{
    struct buffer entry = {0};
    compile_entry(&entry);
    const bool set = !entry.failed && setenv("TERMINFO", entry.bytes.at, 1) == 0;
    buffer_free(&entry);
    if (!set) {
        error_no_memory(error);
        return NULL;
    }
    /* These describe the user's window, and ncurses would start with a screen of that size. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    return open_without_signal_handlers(error);
}
