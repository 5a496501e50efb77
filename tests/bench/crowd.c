#include "tests/bench/crowd.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/random.h"
#include "tests/bench/measure.h"

static bool one_in(uint32_t *random, int32_t odds)
{
    return odds > 0 && random_between(random, 1, odds) == 1;
}

/* Each room has a door in the middle of each of its four walls. */
static bool is_room_wall(int32_t room_side, koma_vec tile)
{
    if (room_side == 0)
        return false;
    const koma_vec within = {tile.x % (room_side + 1), tile.y % (room_side + 1)};
    return (within.x == room_side && within.y != room_side / 2) ||
           (within.y == room_side && within.x != room_side / 2);
}

static struct crowd_member make_member(struct crowd_recipe recipe, koma_vec tile, uint32_t *random)
{
    struct crowd_member member = {.tile = tile, .is_rect = one_in(random, recipe.rect_one_in)};
    member.half.x = random_between(random, recipe.radius.least, recipe.radius.most);
    member.half.y = member.is_rect ? random_between(random, recipe.radius.least, recipe.radius.most)
                                   : member.half.x;
    member.speed = random_between(random, recipe.speed.least, recipe.speed.most);
    return member;
}

struct crowd crowd_from_recipe(int32_t actors, struct crowd_recipe recipe)
{
    const int32_t side = (int32_t)fmax(64, ceil(sqrt((double)recipe.tiles_each * actors)));
    const int32_t area = side * side;
    struct crowd crowd = {actors, side, calloc((size_t)area, sizeof *crowd.solid),
                          calloc((size_t)actors, sizeof *crowd.members)};
    bool *taken = calloc((size_t)area, sizeof *taken);
    require(crowd.solid && crowd.members && taken, "allocating");

    uint32_t places = random_stream(1, (uint32_t)actors);
    uint32_t bodies = random_stream(4, (uint32_t)actors);
    for (int32_t i = 0; i < area; i++)
        taken[i] = crowd.solid[i] = one_in(&places, recipe.wall_one_in) ||
                                    is_room_wall(recipe.room_side, (koma_vec){i % side, i / side});
    for (int32_t placed = 0; placed < actors;) {
        const int32_t i = random_between(&places, 0, area - 1);
        if (!taken[i])
            crowd.members[placed++] = make_member(recipe, (koma_vec){i % side, i / side}, &bodies);
        taken[i] = true;
    }
    free(taken);
    return crowd;
}

struct crowd crowd_create(int32_t actors)
{
    return crowd_from_recipe(actors, CROWD_PLAIN);
}

void crowd_destroy(struct crowd *crowd)
{
    free(crowd->solid);
    free(crowd->members);
}

FILE *crowd_start_map(const struct crowd *crowd, const char *path, const char *settings, bool piled)
{
    FILE *map = fopen(path, "w");
    require(map, "writing a map");
    fputs("koma-map 1\ntile .\ntile # solid\nscene field", map);
    for (int32_t i = 0; i < crowd->side * crowd->side; i++)
        fprintf(map, "%s%c", i % crowd->side ? "" : "\n|", crowd->solid[i] ? '#' : '.');
    fprintf(map, "\nplayer at=%d,%d circle=10\n", crowd->members[0].tile.x,
            crowd->members[0].tile.y);
    for (int32_t i = 1; i < crowd->actors; i++) {
        const struct crowd_member *member = &crowd->members[i];
        const koma_vec tile = crowd->members[piled ? 1 : i].tile;
        fprintf(map, "actor a%d at=%d,%d speed=%d ", i, tile.x, tile.y, member->speed);
        if (member->is_rect)
            fprintf(map, "rect=%d,%d %s\n", 2 * member->half.x, 2 * member->half.y, settings);
        else
            fprintf(map, "circle=%d %s\n", member->half.x, settings);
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
