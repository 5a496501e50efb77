#include "tests/bench/crowd.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/random.h"
#include "tests/bench/measure.h"

struct crowd crowd_create(int32_t actors)
{
    const int32_t side = (int32_t)fmax(64, ceil(sqrt(6.0 * actors)));
    const size_t area = (size_t)side * (size_t)side;
    struct crowd crowd = {actors, side, calloc(area, sizeof(bool)),
                          calloc((size_t)actors, sizeof(koma_vec))};
    bool *taken = calloc(area, sizeof *taken);
    require(crowd.solid && crowd.tiles && taken, "allocating");

    uint32_t random = random_stream(1, (uint32_t)actors);
    for (size_t i = 0; i < area; i++)
        taken[i] = crowd.solid[i] = random_between(&random, 1, 20) == 1;
    for (int32_t placed = 0; placed < actors;) {
        const int32_t i = random_between(&random, 0, (int32_t)area - 1);
        if (!taken[i])
            crowd.tiles[placed++] = (koma_vec){i % side, i / side};
        taken[i] = true;
    }
    free(taken);
    return crowd;
}

void crowd_destroy(struct crowd *crowd)
{
    free(crowd->solid);
    free(crowd->tiles);
}

FILE *crowd_start_map(const struct crowd *crowd, const char *path, const char *settings, bool piled)
{
    FILE *map = fopen(path, "w");
    require(map, "writing a map");
    fputs("koma-map 1\ntile .\ntile # solid\nscene field", map);
    for (int32_t i = 0; i < crowd->side * crowd->side; i++)
        fprintf(map, "%s%c", i % crowd->side ? "" : "\n|", crowd->solid[i] ? '#' : '.');
    fprintf(map, "\nplayer at=%d,%d circle=10\n", crowd->tiles[0].x, crowd->tiles[0].y);
    for (int32_t i = 1; i < crowd->actors; i++) {
        const koma_vec tile = crowd->tiles[piled ? 1 : i];
        fprintf(map, "actor a%d at=%d,%d %s\n", i, tile.x, tile.y, settings);
    }
    return map;
}

const char *crowd_write_map(const struct crowd *crowd)
{
    const char *path = bench_path("crowd.map");
    require(fclose(crowd_start_map(crowd, path, CROWD_WANDERER, false)) == 0, "writing a map");
    return path;
}

koma_world *open_world(const char *path, koma_map **map)
{
    *map = koma_map_load(path, NULL);
    koma_world *world = *map ? koma_world_create(*map, NULL) : NULL;
    require(world, "loading a map");
    return world;
}
