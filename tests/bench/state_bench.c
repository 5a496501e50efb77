/* Times saving and loading a whole state, once every actor of a crowd has moved. */
#include <stdlib.h>

#include "core/base/array.h"
#include "core/koma_save.h"
#include "tests/bench/crowd.h"
#include "tests/bench/measure.h"

enum {
    PLAYED_TICKS = 120
};

static void time_crowd(int32_t actors)
{
    struct crowd crowd = crowd_create(actors);
    koma_map *map = NULL;
    koma_world *world = open_world(crowd_write_map(&crowd), &map);
    for (int32_t i = 0; i < PLAYED_TICKS; i++)
        koma_world_step(world);

    const int32_t rounds = 200000 / actors + 2;
    char *text = NULL;
    size_t capacity = 0;
    size_t size = 0;
    double start = cpu_seconds();
    for (int32_t i = 0; i < rounds; i++)
        size = koma_world_save(world, &text, &capacity);
    const double save = (cpu_seconds() - start) / rounds;
    require(size > 0, "saving");
    start = cpu_seconds();
    for (int32_t i = 0; i < rounds; i++) {
        koma_world *loaded = koma_world_load(map, &(koma_load_def){.text = text}, NULL, NULL);
        require(loaded, "loading");
        koma_world_destroy(loaded);
    }
    const double load = (cpu_seconds() - start) / rounds;

    printf("%8d %10.1f %10.2f %10.2f\n", actors, (double)size / 1e3, save * 1e3, load * 1e3);
    free(text);
    koma_world_destroy(world);
    koma_map_destroy(map);
    crowd_destroy(&crowd);
}

int main(void)
{
    printf("%8s %10s %10s %10s\n", "actors", "kB", "save, ms", "load, ms");
    for (size_t i = 0; i < LENGTH(CROWD_SIZES); i++)
        time_crowd(CROWD_SIZES[i]);
    return 0;
}
