#include "tests/bench/town.h"

#include <stdio.h>

#include "core/base/random.h"
#include "tests/bench/measure.h"

enum {
    PLOT_TILES = 4,
};

static const char *const COLORS[] = {
    [TOWN_SPARSE] = "color grass default\ncolor wood default\ncolor pond default\n"
                    "color road default\ncolor roof default\ncolor wall default\n",
    [TOWN_FILLED] = "color grass #4c6428\ncolor wood #24401c\ncolor pond #28588c\n"
                    "color road #8c7444\ncolor roof #7c3424\ncolor wall #c8b488\n"
                    "color green #789438\ncolor bright-magenta #f0a0c8\n"
                    "color bright-green #5c9c40\ncolor bright-blue #78b0e0\ncolor yellow #b8a068\n"
                    "color red #c06040\ncolor bright-yellow #806848\ncolor bright-cyan #fff0b0\n",
};

static const char ART[] =
    "tile . color=green background=grass\n| ,\n|   '\nframe\n|\n| \"\nframe\n|  .\n|,\n"
    "tile * color=bright-magenta background=grass\n| *\n|   *\n"
    "tile T color=bright-green background=wood\n| /\\\n|//\\\\\n"
    "tile ~ color=bright-blue background=pond\n|~ ~\n| ~ ~\nframe\n| ~~\n|~  ~\n"
    "tile : color=yellow background=road\n|. :\n| . .\n"
    "tile ^ color=red background=roof\n|/\\/\\\n|\\/\\/\n"
    "tile # color=bright-yellow background=wall\n|_|__\n|___|\n"
    "sprite folk color=bright-cyan shadow\n| o>\n|/A\\\n"
    "kind folk circle=10 move=wander sprite=folk\n";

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

char *town_write(const char *name, enum town_art art, int32_t side_tiles, int32_t people,
                 const char *player)
{
    char *path = bench_path(name);
    FILE *file = fopen(path, "w");
    require(file, "cannot write a map");
    fprintf(file, "koma-map 1\n%s%s", COLORS[art == TOWN_SPARSE ? art : TOWN_FILLED], ART);
    fprintf(file, "scene town%s\n", art == TOWN_LIT ? " vary=6 ambient=#404870 fog=260" : "");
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
    fprintf(file, "player at=%d,%d sprite=folk %s%s\n", centre, centre,
            art == TOWN_LIT ? "light=#ffe0b0,200 " : "", player);
    require(fclose(file) == 0, "cannot write a map");
    return path;
}
