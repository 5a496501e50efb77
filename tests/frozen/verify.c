/* Verifies replays with libkoma alone, for machines that have only the core's libraries. */
#include <stdio.h>
#include <stdlib.h>

#include "core/koma.h"

int main(int argc, char **argv)
{
    int verified = 0;
    unsigned long ticks = 0;
    for (int i = 1; i < argc; i++) {
        koma_replay_result result;
        koma_error error;
        if (koma_replay_verify(argv[i], &result, &error) == KOMA_OK)
            verified++;
        else
            fprintf(stderr, "%s:%u: %s\n", error.file, error.line, error.message);
        ticks += result.ticks;
    }
    printf("%d of %d recordings verify, %lu ticks\n", verified, argc - 1, ticks);
    return verified > 0 && verified == argc - 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
