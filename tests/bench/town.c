#include "tests/bench/town.h"

#include <stdio.h>

#include "core/base/random.h"
#include "tests/bench/measure.h"

enum {
    PLOT_TILES = 4,
};

static const char ART[] = "koma-map 1\n"
                          "tile . color=green\n| ,\n|   '\nframe\n|\n| \"\nframe\n|  .\n|,\n"
                          "tile * color=bright-magenta\n| *\n|   *\n"
                          "tile T color=bright-green\n| /\\\n|//\\\\\n"
                          "tile ~ color=bright-blue\n|~ ~\n| ~ ~\nframe\n| ~~\n|~  ~\n"
                          "tile : color=yellow\n|. :\n| . .\n"
                          "tile ^ color=red\n|/\\/\\\n|\\/\\/\n"
                          "tile # color=bright-yellow\n|_|__\n|___|\n"
                          "sprite folk color=bright-cyan shadow\n| o>\n|/A\\\n"
                          "kind folk circle=10 move=wander sprite=folk\n"
                          "scene town\n";

static char tile_at(int32_t column, int32_t row)
{
    uint32_t plot = random_stream(1, (uint32_t)(row / PLOT_TILES * 9973 + column / PLOT_TILES));
    uint32_t own = random_stream(2, (uint32_t)(row * 9973 + column));
    const uint32_t luck = random_next(&own) % 10;
    if (column % 19 == 0 || row % 13 == 0)
        return ':';
    switch (random_next(&plot) % 8) {
    case 0:
    case 1:
        return luck < 6 ? 'T' : '.';
    case 2:
        return luck < 9 ? '~' : '.';
    case 3:
        return "^^#."[row % PLOT_TILES];
    default:
        return ".......T**"[luck];
    }
}

char *town_write(const char *name, int32_t side_tiles, int32_t people, const char *player)
{
    char *path = bench_path(name);
    FILE *file = fopen(path, "w");
    require(file, "cannot write a map");
    fputs(ART, file);
    for (int32_t row = 0; row < side_tiles; row++) {
        fputc('|', file);
        for (int32_t column = 0; column < side_tiles; column++)
            fputc(tile_at(column, row), file);
        fputc('\n', file);
    }
    const int32_t centre = side_tiles / 2;
    uint32_t random = 1;
    for (int i = 0; i < people; i++)
        fprintf(file, "actor folk%d kind=folk at=%d,%d\n", i,
                centre + random_between(&random, -16, 16),
                centre + random_between(&random, -4, 22));
    fprintf(file, "player at=%d,%d sprite=folk %s\n", centre, centre, player);
    require(fclose(file) == 0, "cannot write a map");
    return path;
}
