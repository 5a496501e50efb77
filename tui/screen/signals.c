#include "tui/screen/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

enum {
    CRASH_STACK_BYTES = 1 << 16,
};

static struct sigaction previous[NSIG];
static sigset_t caught;
static int wakeup[2] = {-1, -1};
static void (*rescue_terminal)(void);
static atomic_uint pending_events;
static volatile sig_atomic_t ending_signal;

/* After these the program cannot go on, so the loop would never see them. */
static bool is_crash(int number)
{
    switch (number) {
    case SIGSEGV:
    case SIGBUS:
    case SIGFPE:
    case SIGILL:
    case SIGABRT:
    case SIGTRAP:
    case SIGSYS:
        return true;
    default:
        return false;
    }
}

/* 0 for a signal that is of no concern. Any that is not named here ends a process by default. */
static unsigned event_of(int number)
{
    switch (number) {
    case SIGWINCH:
        return SIGNALLED_RESIZED;
    case SIGTSTP:
        return SIGNALLED_SUSPEND;
    case SIGCONT:
        return SIGNALLED_CONTINUED;
    case SIGCHLD:
    case SIGURG:
    case SIGTTIN:
    case SIGTTOU:
#ifdef SIGINFO /* the BSDs, which ignore both by default */
    case SIGINFO:
    case SIGIO:
#endif
        return 0;
    default:
        return SIGNALLED_END;
    }
}

static void on_signal(int number)
{
    const int saved_errno = errno;
    if (is_crash(number)) {
        rescue_terminal();
        sigaction(number, &previous[number], NULL);
        raise(number);
    } else {
        if (event_of(number) == SIGNALLED_END)
            ending_signal = number;
        /* The pipe holds one byte while an event is pending, and none otherwise. */
        if (atomic_fetch_or(&pending_events, event_of(number)) == 0)
            (void)!write(wakeup[1], "", 1);
    }
    errno = saved_errno;
}

/* Another's handler, such as a profiler's, is left alone. A sanitizer's handler of a crash runs
 * after ours. */
static bool should_catch(int number, const struct sigaction *found)
{
    if (is_crash(number) || number == SIGWINCH)
        return true;
    return event_of(number) != 0 && found->sa_handler == SIG_DFL;
}

/* So that the handler can run when the crash is the stack's overflow. */
static void provide_crash_stack(void)
{
    static char memory[CRASH_STACK_BYTES];
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = sizeof memory}, NULL);
}

bool signals_catch(void (*rescue)(void))
{
    if (pipe(wakeup) != 0)
        return false;
    fcntl(wakeup[0], F_SETFL, O_NONBLOCK);
    rescue_terminal = rescue;
    atomic_store(&pending_events, 0);
    provide_crash_stack();

    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    sigemptyset(&caught);
    /* The system refuses SIGKILL, SIGSTOP, and those that the C library keeps for itself. */
    for (int number = 1; number < NSIG; number++)
        if (sigaction(number, NULL, &previous[number]) == 0 &&
            should_catch(number, &previous[number]) && sigaction(number, &action, NULL) == 0)
            sigaddset(&caught, number);
    return true;
}

void signals_release(void)
{
    if (wakeup[0] < 0)
        return;
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&caught, number) == 1)
            sigaction(number, &previous[number], NULL);
    close(wakeup[0]);
    close(wakeup[1]);
    wakeup[0] = wakeup[1] = -1;
}

int signals_fd(void)
{
    return wakeup[0];
}

unsigned signals_take(void)
{
    if (atomic_load(&pending_events) == 0)
        return 0;
    char byte;
    (void)!read(wakeup[0], &byte, 1);
    return atomic_exchange(&pending_events, 0);
}

void signals_stop(bool whole_job)
{
    struct sigaction ours;
    sigaction(SIGTSTP, NULL, &ours);
    if (ours.sa_handler == SIG_IGN)
        return;
    signal(SIGTSTP, SIG_DFL);
    kill(whole_job ? 0 : getpid(), SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}

void signals_limit_life(uint32_t seconds)
{
    signal(SIGALRM, SIG_DFL);
    alarm(seconds);
}

void signals_die(void)
{
    if (ending_signal)
        raise(ending_signal);
}
