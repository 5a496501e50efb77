/* What every benchmark needs: CPU time, commands, and a folder to work in. */
#ifndef KOMA_BENCH_MEASURE_H
#define KOMA_BENCH_MEASURE_H

#include <stdbool.h>
#include <sys/types.h>

#define ARGUMENTS(...) ((char *const[]){__VA_ARGS__, NULL})

_Noreturn void give_up(const char *what);

static inline void require(bool condition, const char *what)
{
    if (!condition)
        give_up(what);
}

/* Used by this process so far. */
double cpu_seconds(void);

/* The same, for another that is running. */
double cpu_seconds_of(pid_t process);

struct cost {
    double cpu_seconds;
    double peak_bytes; /* resident; at least this process's own */
};

/* Runs a command, which must succeed, with its output thrown away. */
struct cost command_cost(char *const *arguments);

/* A file in a folder that is removed at exit. The path lasts until then. */
char *bench_path(const char *name);

#endif
