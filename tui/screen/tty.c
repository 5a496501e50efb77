#include "tui/screen/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "tui/system/clock.h"
#include "tui/system/queue.h"

/* Global, for the handler of a crash. */
static struct termios modes_found;
static int flags_found;
static const struct buffer *farewell_bytes;
static volatile sig_atomic_t is_raw;

bool tty_is_present(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

void tty_make_raw(const struct buffer *farewell)
{
    /* A job in the background stops here, before it mistakes a shell's prompt modes for ours. */
    tcdrain(STDIN_FILENO);
    if (!is_raw) {
        tcgetattr(STDIN_FILENO, &modes_found);
        flags_found = fcntl(STDOUT_FILENO, F_GETFL);
    }
    struct termios raw = modes_found;
    cfmakeraw(&raw);
    farewell_bytes = farewell;
    is_raw = true;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

void tty_restore(void)
{
    tcflush(STDIN_FILENO, TCIFLUSH);
    tcsetattr(STDIN_FILENO, TCSANOW, &modes_found);
    is_raw = false;
}

/* The shell shares this open file, so it is never left non-blocking. */
static ssize_t write_at_once(const char *bytes, size_t size)
{
    fcntl(STDOUT_FILENO, F_SETFL, flags_found | O_NONBLOCK);
    const ssize_t written = write(STDOUT_FILENO, bytes, size);
    const bool full = written < 0 && (errno == EAGAIN || errno == EINTR);
    fcntl(STDOUT_FILENO, F_SETFL, flags_found);
    return full ? 0 : written;
}

void tty_rescue(void)
{
    if (!is_raw)
        return;
    const size_t size = farewell_bytes->bytes.count;
    if (write_at_once(farewell_bytes->bytes.at, size) != (ssize_t)size) {
        tcflush(STDOUT_FILENO, TCOFLUSH);
        write_at_once(farewell_bytes->bytes.at, size);
    }
    tty_restore();
}

koma_vec tty_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return (koma_vec){80, 24};
    return (koma_vec){size.ws_col, size.ws_row};
}

bool tty_send(struct buffer *bytes)
{
    if (bytes->bytes.count == 0)
        return true;
    const ssize_t written = write_at_once(bytes->bytes.at, bytes->bytes.count);
    if (written < 0)
        return false;
    queue_drop(bytes, (uint32_t)written);
    return true;
}

int32_t tty_wait(int64_t deadline_us, bool sending, struct pollfd others[2], uint8_t *input,
                 size_t capacity)
{
    struct pollfd watched[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = sending ? STDOUT_FILENO : -1, .events = POLLOUT},
        others[0],
        others[1],
    };
    const bool is_ready = poll(watched, LENGTH(watched), clock_ms_until(deadline_us)) > 0;
    others[0] = watched[2];
    others[1] = watched[3];
    if (!is_ready || !watched[0].revents)
        return 0;
    const ssize_t size = read(STDIN_FILENO, input, capacity);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    return size > 0 ? (int32_t)size : -1;
}
