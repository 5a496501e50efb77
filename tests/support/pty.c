#include "tests/support/pty.h"

#include <check.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tui/system/clock.h"

enum {
    WAIT_MAX_SECONDS = 20, /* only a hang should reach it, even on a busy machine */
    PUMP_MS = 5,
    ARGUMENTS_MAX = 64,
};

static void set_size(const struct pty *pty, int32_t columns, int32_t rows)
{
    const struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns};
    ioctl(pty->master, TIOCSWINSZ, &size);
}

static void set_environment(const struct pty *pty, const char *const *settings)
{
    setenv("TERM", "xterm-256color", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("XDG_STATE_HOME", pty->state_home, 1);
    unsetenv("NO_COLOR");
    unsetenv("COLORTERM");
    for (; settings && *settings; settings++) {
        if (strchr(*settings, '='))
            putenv((char *)*settings);
        else
            unsetenv(*settings);
    }
}

static void become_child(const struct pty *pty, const struct pty_def *def)
{
    setsid();
    ioctl(pty->slave, TIOCSCTTY, 0);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        dup2(pty->slave, fd);
    /* A test that runs in the background inherits ignored signals. */
    for (int number = 1; number < NSIG; number++)
        signal(number, number == SIGHUP && def->ignore_hangup ? SIG_IGN : SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    set_environment(pty, def->environment);
    if (def->function) {
        def->function();
        _exit(0);
    }

    const char *arguments[ARGUMENTS_MAX] = {def->program ? def->program : KOMA_PROGRAM};
    for (size_t i = 0; def->arguments && def->arguments[i] && i + 2 < ARGUMENTS_MAX; i++)
        arguments[i + 1] = def->arguments[i];
    execvp(arguments[0], (char *const *)arguments);
    perror(arguments[0]);
    _exit(127);
}

struct pty *pty_start(const struct pty_def *def)
{
    struct pty *pty = malloc(sizeof *pty);
    if (!pty)
        abort();
    *pty = (struct pty){.master = posix_openpt(O_RDWR | O_NOCTTY),
                        .state_home = "/tmp/koma-pty-XXXXXX"};
    if (pty->master < 0 || grantpt(pty->master) != 0 || unlockpt(pty->master) != 0 ||
        !mkdtemp(pty->state_home))
        ck_abort_msg("cannot make a pty and its state folder");
    fcntl(pty->master, F_SETFD, FD_CLOEXEC);
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    tcgetattr(pty->slave, &pty->modes_at_start);

    emulator_open(&pty->emulator, def->columns ? def->columns : 80, def->rows ? def->rows : 24);
    if (def->one_screen)
        emulator_drop_alternate_screen(&pty->emulator);
    pty->emulator.kitty = def->kitty;
    pty->emulator.wide_ambiguous = def->wide_ambiguous;
    set_size(pty, pty->emulator.columns, pty->emulator.rows);

    pty->child = fork();
    if (pty->child < 0)
        ck_abort_msg("cannot fork");
    if (pty->child == 0)
        become_child(pty, def);
    return pty;
}

static void reap(struct pty *pty, int options)
{
    int status;
    struct rusage usage;
    if (!pty->child || wait4(pty->child, &status, options, &usage) != pty->child)
        return;
    pty->child = 0;
    pty->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    pty->cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void pty_close(struct pty *pty)
{
    if (pty->child)
        kill(pty->child, SIGKILL);
    pty_hang_up(pty);
    reap(pty, 0);
    close(pty->slave);
    nftw(pty->state_home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    emulator_close(&pty->emulator);
    free(pty);
}

static void send_bytes(const struct pty *pty, const char *bytes, size_t size)
{
    if (size > 0 && pty->master >= 0 && write(pty->master, bytes, size) != (ssize_t)size)
        ck_abort_msg("cannot write to the pty");
}

/* Sends what the emulator has said since it had said `from` bytes. */
static void send_replies(struct pty *pty, uint32_t from)
{
    struct buffer *replies = &pty->emulator.replies;
    if (replies->bytes.count > from)
        send_bytes(pty, replies->bytes.at + from, replies->bytes.count - from);
    replies->bytes.count = from;
}

void pty_pump(struct pty *pty, int wait_ms)
{
    char bytes[1 << 16];
    struct pollfd watched = {.fd = pty->master, .events = POLLIN};
    for (; poll(&watched, 1, wait_ms) > 0; wait_ms = 0) {
        const ssize_t size = read(pty->master, bytes, sizeof bytes);
        if (size <= 0)
            break;
        pty->bytes_read += (uint64_t)size;
        emulator_write(&pty->emulator, bytes, (size_t)size);
    }
    if (!pty->mute)
        send_replies(pty, 0);
}

void pty_begin_wait(struct pty *pty)
{
    pty->deadline_us = clock_now_us() + (int64_t)WAIT_MAX_SECONDS * US_PER_SECOND;
}

void pty_keep_waiting(struct pty *pty, const char *condition, const char *file, int line)
{
    const bool had_ended = !pty->child;
    const uint64_t read_before = pty->bytes_read;
    reap(pty, WNOHANG);
    pty_pump(pty, PUMP_MS);
    if ((had_ended && pty->bytes_read == read_before) || clock_now_us() > pty->deadline_us) {
        fprintf(stderr, "%s", emulator_text(&pty->emulator));
        if (pty->child)
            kill(pty->child, SIGKILL);
        ck_abort_msg("%s:%d: %s while waiting for %s", file, line,
                     had_ended ? "the program ended" : "timed out", condition);
    }
}

bool pty_shows(struct pty *pty, const char *text)
{
    return strstr(emulator_text(&pty->emulator), text);
}

void pty_idle(struct pty *pty, int duration_ms)
{
    const int64_t end_us = clock_now_us() + (int64_t)duration_ms * US_PER_MS;
    while (clock_now_us() < end_us)
        pty_pump(pty, clock_ms_until(end_us));
}

void pty_type(struct pty *pty, const char *bytes)
{
    send_bytes(pty, bytes, strlen(bytes));
}

void pty_mouse(struct pty *pty, int32_t column, int32_t row, bool held)
{
    /* libvterm reports buttons whether it was asked to or not. */
    if (!pty->emulator.reporting)
        return;
    const uint32_t held_back = pty->emulator.replies.bytes.count;
    vterm_mouse_move(pty->emulator.vterm, row, column, VTERM_MOD_NONE);
    vterm_mouse_button(pty->emulator.vterm, 1, held, VTERM_MOD_NONE);
    send_replies(pty, held_back);
}

void pty_click(struct pty *pty, int32_t column, int32_t row)
{
    pty_mouse(pty, column, row, true);
    pty_mouse(pty, column, row, false);
}

void pty_click_on(struct pty *pty, const char *text)
{
    pty_wait_for(pty, text);
    const VTermPos at = emulator_find(&pty->emulator, text);
    pty_click(pty, at.col, at.row);
}

void pty_lose_focus(struct pty *pty)
{
    const uint32_t held_back = pty->emulator.replies.bytes.count;
    vterm_state_focus_out(vterm_obtain_state(pty->emulator.vterm));
    send_replies(pty, held_back);
}

void pty_resize(struct pty *pty, int32_t columns, int32_t rows)
{
    pty_pump(pty, 0);
    emulator_resize(&pty->emulator, columns, rows);
    set_size(pty, columns, rows);
}

void pty_hang_up(struct pty *pty)
{
    if (pty->master >= 0)
        close(pty->master);
    pty->master = -1;
}

int pty_wait_exit(struct pty *pty)
{
    PTY_UNTIL(pty, !pty->child);
    return pty->status;
}

int pty_quit(struct pty *pty)
{
    pty_type(pty, pty->emulator.kitty_flags ? "\033[99;5u\033[99;5:3u" : "\003");
    return pty_wait_exit(pty);
}

bool pty_is_restored(const struct pty *pty)
{
    const struct emulator *emulator = &pty->emulator;
    const struct termios *start = &pty->modes_at_start;
    struct termios now;
    return !emulator->alternate_screen && !emulator->cursor_hidden && !emulator->reporting &&
           emulator->kitty_depth == 0 && emulator->kitty_flags == 0 &&
           tcgetattr(pty->master, &now) == 0 && now.c_iflag == start->c_iflag &&
           now.c_oflag == start->c_oflag && now.c_lflag == start->c_lflag &&
           !(fcntl(pty->slave, F_GETFL) & O_NONBLOCK);
}

size_t pty_leftovers(struct pty *pty)
{
    struct termios before;
    tcgetattr(pty->slave, &before);
    struct termios unbuffered = before;
    unbuffered.c_lflag &= ~(tcflag_t)ICANON;
    unbuffered.c_cc[VMIN] = 0;
    unbuffered.c_cc[VTIME] = 0;
    tcsetattr(pty->slave, TCSANOW, &unbuffered);
    char bytes[4096];
    const ssize_t size = read(pty->slave, bytes, sizeof bytes);
    tcsetattr(pty->slave, TCSANOW, &before);
    return size > 0 ? (size_t)size : 0;
}
