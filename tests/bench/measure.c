#include "tests/bench/measure.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "core/base/buffer.h"

#ifdef __APPLE__
#define MAXRSS_BYTES 1.0
#else
#define MAXRSS_BYTES 1024.0
#endif

extern char **environ;

void give_up(const char *what)
{
    fprintf(stderr, "benchmark failed: %s\n", what);
    exit(EXIT_FAILURE);
}

double cpu_seconds_of(pid_t process)
{
    clockid_t clock;
    struct timespec used = {0};
    require(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0,
            "cannot read a process's clock");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

struct cost command_cost(char *const *arguments)
{
    posix_spawn_file_actions_t silence;
    posix_spawn_file_actions_init(&silence);
    posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&silence, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int status = 0;
    struct rusage usage = {0};
    require(posix_spawnp(&child, arguments[0], &silence, NULL, arguments, environ) == 0 &&
                wait4(child, &status, 0, &usage) == child && status == 0,
            arguments[1]);
    posix_spawn_file_actions_destroy(&silence);
    return (struct cost){(double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                             (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
                         (double)usage.ru_maxrss * MAXRSS_BYTES};
}

static char folder[] = "/tmp/koma-bench-XXXXXX";

static void remove_folder(void)
{
    command_cost(ARGUMENTS("rm", "-r", folder));
}

char *bench_path(const char *name)
{
    static ARRAY(char *) paths;
    if (paths.count == 0)
        require(mkdtemp(folder) && atexit(remove_folder) == 0, "making a folder");
    struct buffer path = {0};
    buffer_format(&path, "%s/%s%c", folder, name, '\0');
    require(!path.failed && ARRAY_PUSH(&paths, path.bytes.at), "naming a file");
    return path.bytes.at;
}
