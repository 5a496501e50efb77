#include "tui/room/server.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tui/room/host.h"
#include "tui/screen/signals.h"
#include "tui/system/clock.h"

enum {
    /* After a longer delay the game goes on from where it was, and does not rush ahead. */
    CATCH_UP_MAX_NS = NS_PER_SECOND / 2,
    TICK_NS = NS_PER_SECOND / KOMA_TICKS_PER_SECOND,
    INHERITED_MAX = 1024, /* the descriptors that are looked for, to close them */
};

/* Leaves the terminal, its hang-up, and every file of the member that started the room. An open one
 * would keep that member's SSH session from ending. */
static void detach(int *lock, int *listener)
{
    signals_release();
    signal(SIGHUP, SIG_IGN);
    *lock = fcntl(*lock, F_DUPFD, STDERR_FILENO + 1);
    *listener = fcntl(*listener, F_DUPFD, STDERR_FILENO + 1);
    for (int descriptor = 0; descriptor < INHERITED_MAX; descriptor++)
        if (descriptor != *lock && descriptor != *listener)
            close(descriptor);
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        (void)!open("/dev/null", O_RDWR);
}

static void wait_for_tick(int64_t *due_ns)
{
    *due_ns += TICK_NS;
    const int64_t left_ns = *due_ns - clock_now_ns();
    if (left_ns > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)left_ns}, NULL);
    else if (left_ns < -CATCH_UP_MAX_NS)
        *due_ns -= left_ns + CATCH_UP_MAX_NS;
}

/* Sleeps through the ticks that nobody waits for, and then runs those that have come due. */
static void rest(struct room_host *host, int listener, int64_t *due_ns)
{
    uint32_t ticks = host_free_ticks(host);
    if (ticks > 0)
        host_wait(host, listener,
                  clock_ms_until((*due_ns + (int64_t)(ticks + 1) * TICK_NS) / NS_PER_US));
    for (const int64_t now_ns = clock_now_ns(); ticks > 0 && *due_ns + TICK_NS <= now_ns; ticks--) {
        host_tick(host);
        *due_ns += TICK_NS;
    }
}

/* Input counts only at the next tick, so there is no need to wake for it sooner. */
static void serve(struct room_host *host, int listener)
{
    for (int64_t due_ns = clock_now_ns();; wait_for_tick(&due_ns)) {
        for (int descriptor; (descriptor = accept(listener, NULL, NULL)) >= 0;)
            host_admit(host, descriptor);
        host_receive(host);
        host_tick(host);
        host_send(host);
        if (host_is_empty(host))
            return;
        rest(host, listener, &due_ns);
    }
}

static void run_room(const struct room_address *address, const struct game_def *def, int listener)
{
    koma_error error;
    struct room_host *host = host_open(def, &error);
    if (host)
        serve(host, listener);
    for (int descriptor; !host && (descriptor = accept(listener, NULL, NULL)) >= 0;)
        host_refuse(descriptor, &error);
    /* The next room of this name must find the saved game closed. */
    host_close(host);
    address_remove(address);
}

/* The room is a grandchild, so that nobody has to wait for it. It runs no new program, so a game's
 * rules in C are there, and so is the map as this process has loaded it. */
static bool start_room(const struct room_address *address, const struct game_def *def, int lock,
                       int listener)
{
    const pid_t child = fork();
    if (child == 0) {
        detach(&lock, &listener);
        setsid();
        const pid_t grandchild = fork();
        if (grandchild == 0)
            run_room(address, def, listener);
        _exit(grandchild < 0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return child > 0 && status == 0;
}

int server_connect(const struct room_address *address, const struct game_def *def)
{
    int descriptor = address_connect(address);
    const int lock = descriptor < 0 ? address_lock(address) : -1;
    if (lock < 0)
        return descriptor;
    /* The room starts with this member waiting, so it is never empty before its time. */
    const int listener = address_listen(address);
    descriptor = listener < 0 ? -1 : address_connect(address);
    int cause = errno;
    if (descriptor >= 0 && !start_room(address, def, lock, listener)) {
        close(descriptor);
        descriptor = -1;
        cause = ENOMEM;
    }
    if (descriptor < 0)
        address_remove(address);
    if (listener >= 0)
        close(listener);
    close(lock);
    errno = cause;
    return descriptor;
}
