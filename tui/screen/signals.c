#include "tui/screen/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "core/base/array.h"

enum {
    CRASH = 0,
    CRASH_STACK_BYTES = 1 << 16,
};

static const struct {
    int number;
    unsigned news;
} CAUGHT[] = {
    {SIGWINCH, NEWS_RESIZED}, {SIGTSTP, NEWS_SUSPEND}, {SIGCONT, NEWS_CONTINUED},
    {SIGHUP, NEWS_END},       {SIGINT, NEWS_END},      {SIGQUIT, NEWS_END},
    {SIGTERM, NEWS_END},      {SIGPIPE, NEWS_END},     {SIGALRM, NEWS_END},
    {SIGUSR1, NEWS_END},      {SIGUSR2, NEWS_END},     {SIGXCPU, NEWS_END},
    {SIGVTALRM, NEWS_END},    {SIGSEGV, CRASH},        {SIGBUS, CRASH},
    {SIGFPE, CRASH},          {SIGILL, CRASH},         {SIGABRT, CRASH},
    {SIGTRAP, CRASH},         {SIGSYS, CRASH},
};

static struct sigaction previous[LENGTH(CAUGHT)];
static int wakeup[2] = {-1, -1};
static void (*rescue_terminal)(void);
static atomic_uint pending_news;
static volatile sig_atomic_t ending_signal;

static void on_signal(int number)
{
    const int saved_errno = errno;
    size_t index = 0;
    while (CAUGHT[index].number != number)
        index++;

    if (CAUGHT[index].news == CRASH) {
        rescue_terminal();
        sigaction(number, &previous[index], NULL);
        raise(number);
    } else {
        if (CAUGHT[index].news == NEWS_END)
            ending_signal = number;
        /* The pipe holds one byte while there is news, and none otherwise. */
        if (atomic_fetch_or(&pending_news, CAUGHT[index].news) == 0)
            (void)!write(wakeup[1], "", 1);
    }
    errno = saved_errno;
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
    atomic_store(&pending_news, 0);
    provide_crash_stack();

    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < LENGTH(CAUGHT); i++) {
        sigaction(CAUGHT[i].number, NULL, &previous[i]);
        if (previous[i].sa_handler != SIG_IGN || CAUGHT[i].news == NEWS_RESIZED)
            sigaction(CAUGHT[i].number, &action, NULL);
    }
    return true;
}

void signals_release(void)
{
    if (wakeup[0] < 0)
        return;
    for (size_t i = 0; i < LENGTH(CAUGHT); i++)
        sigaction(CAUGHT[i].number, &previous[i], NULL);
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
    if (atomic_load(&pending_news) == 0)
        return 0;
    char byte;
    (void)!read(wakeup[0], &byte, 1);
    return atomic_exchange(&pending_news, 0);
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

void signals_die(void)
{
    if (ending_signal)
        raise(ending_signal);
}
