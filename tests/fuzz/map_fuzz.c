/* Loads any bytes as a map. What loads must play and draw, and what does not must say why. */
#include <stdlib.h>

#include "core/base/random.h"
#include "core/koma_draw.h"
#include "core/map/map.h"

enum {
    PLAY_TICKS = 90,
    SNAPSHOT_TICK = 30,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void require_printable(const char *message)
{
    require(*message);
    for (; *message; message++)
        require((uint8_t)*message >= ' ' && *message != 0x7f);
}

static void play(koma_world *world, uint32_t random, uint32_t until_tick)
{
    while (koma_world_tick(world) < until_tick) {
        const koma_input input = {
            .kind = (koma_input_kind)random_between(&random, KOMA_INPUT_PRESS, KOMA_INPUT_RELEASE),
            .button = (koma_button)random_between(&random, KOMA_LEFT, KOMA_POINTER),
            .x = random_between(&random, 0, 639),
            .y = random_between(&random, 0, 383),
        };
        koma_world_input(world, input);
        if (koma_world_step(world) != KOMA_OK) {
            require_printable(koma_world_error(world)->message);
            return;
        }
    }
}

static void play_twice(koma_world *world, uint32_t random)
{
    play(world, ~random, SNAPSHOT_TICK);
    if (koma_world_error(world)->status != KOMA_OK)
        return;
    koma_snapshot *snapshot = koma_snapshot_create(world);
    require(snapshot);
    play(world, random, PLAY_TICKS);
    const uint64_t hash = koma_world_hash(world);
    require(koma_snapshot_restore(snapshot, world) == KOMA_OK);
    play(world, random, PLAY_TICKS);
    require(koma_world_hash(world) == hash);
    koma_snapshot_destroy(snapshot);
}

static void draw(const koma_map *map, const koma_world *world)
{
    koma_painter *painter = koma_painter_create(map, (koma_display_caps){0});
    koma_grid grid = {0};
    require(painter && koma_grid_fit(&grid, world) && koma_draw(painter, world, NULL, &grid, NULL));
    koma_grid_free(&grid);
    koma_painter_destroy(painter);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    koma_error error = {0};
    koma_map *map = koma_map_parse((const char *)data, size, "fuzz.map", &error);
    if (!map) {
        require(error.status != KOMA_OK && error.line > 0);
        require_printable(error.message);
        return 0;
    }
    koma_world *world = koma_world_create(map, NULL);
    require(world);
    draw(map, world);
    play_twice(world, (uint32_t)size);
    draw(map, world);
    koma_world_destroy(world);
    koma_map_destroy(map);
    return 0;
}
