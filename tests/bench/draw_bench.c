/* How long a frame takes to compose, and a seek to arrive, on freshly generated maps. */
#include <stdio.h>
#include <stdlib.h>

#include "core/base/buffer.h"
#include "core/base/random.h"
#include "core/koma_draw.h"
#include "core/world/world.h"
#include "tests/bench/measure.h"
#include "tui/watch/timeline.h"

enum {
    HOUR_TICKS = 60 * 60 * KOMA_TICKS_PER_SECOND,
    SEEKS = 300,
};

static const char ART[] = "koma-map 1\ntile . color=green\n| ,\nframe\n|\n|  '\n"
                          "tile # solid color=yellow\n|_|__\n|___|\n"
                          "sprite folk color=cyan shadow\n| o>\n|/A\\\n"
                          "kind folk symbol=f circle=10 solid move=wander sprite=folk\n"
                          "status \"Tick {tick}\"\npicture sea\n|~";

static const char LIT_ART[] =
    "\nkind torch symbol=t label=\"Y\" glow light=#ffb060,160 emit=smoke\n"
    "particles smoke\n|oO.\nparticles snow count=40 life=300 dir=100\n|*\n"
    "picture cloud background=#ffffff opaque\n|   .--.\n|.-(    )-.\n|(___.____)\n";

struct scene_def {
    const char *name;
    int32_t side_tiles, actors;
    const char *statement;
    int32_t repeats; /* of the statement */
    bool background;
    const char *looks; /* the scene's settings, or NULL. With them, one tile in 80 has a torch */
};

static double cpu_us(void)
{
    return cpu_seconds() * 1e6;
}

static koma_map *generate(struct scene_def def)
{
    struct buffer text = {0};
    uint32_t random = 1;
    const int32_t tiles = def.side_tiles * def.side_tiles;
    buffer_text(&text, ART);
    for (int32_t i = 0; def.background && i < def.side_tiles * 4 * def.side_tiles * 2; i++)
        buffer_text(&text, i % (def.side_tiles * 4) ? "~" : "\n|~");
    buffer_text(&text, def.looks ? LIT_ART : "");
    buffer_text(&text, def.background ? "\nscene field background=sea" : "\nscene field");
    buffer_format(&text, " %s", def.looks ? def.looks : "");
    for (int32_t i = 0; i < tiles; i++) {
        const int32_t lot = random_between(&random, 0, tiles - 1);
        char symbol = lot >= tiles - tiles / 20 ? '#' : '.';
        if (lot < def.actors)
            symbol = 'f';
        else if (def.looks && lot < def.actors + tiles / 80)
            symbol = 't';
        if (i == tiles / 2 + def.side_tiles / 2)
            symbol = '.';
        buffer_format(&text, "%s%c", i % def.side_tiles ? "" : "\n|", symbol);
    }
    buffer_format(&text, "\nplayer at=%d,%d sprite=folk %s\n", def.side_tiles / 2,
                  def.side_tiles / 2, def.looks ? "light=#ffe0b0,320" : "");
    for (int32_t i = 0; i < def.repeats; i++)
        buffer_text(&text, def.statement);
    koma_error error = {0};
    koma_map *map = koma_map_parse(text.bytes.at, text.bytes.count, def.name, &error);
    require(map, error.message);
    buffer_free(&text);
    return map;
}

static double compose_us(const koma_map *map, int32_t columns, int32_t rows)
{
    koma_world *world =
        koma_world_create(map, &(koma_world_def){.view_width = columns * KOMA_CELL_WIDTH,
                                                 .view_height = rows * KOMA_CELL_HEIGHT});
    koma_painter *painter = koma_painter_create(map, (koma_display_caps){0});
    koma_grid grid = {0};
    require(world && painter && koma_grid_fit(&grid, world), "out of memory");
    for (int tick = 0; tick < (map->placements.count > 1000 ? 2 : 300); tick++)
        koma_world_step(world);

    const double start = cpu_us();
    int frames = 0;
    for (; frames % 100 != 0 || cpu_us() - start < 2e5; frames++)
        require(koma_draw(painter, world, NULL, &grid, NULL), "out of memory");
    const double each = (cpu_us() - start) / frames;
    koma_grid_free(&grid);
    koma_painter_destroy(painter);
    koma_world_destroy(world);
    return each;
}

static void time_frames(struct scene_def def)
{
    koma_map *map = generate(def);
    printf("%-34s %9.1f %9.1f\n", def.name, compose_us(map, 80, 24), compose_us(map, 200, 50));
    koma_map_destroy(map);
}

static void time_seeks(struct scene_def def, uint32_t ticks)
{
    koma_map *map = generate(def);
    const char *path = bench_path("seek.replay");
    FILE *map_file = fopen(bench_path("seek.map"), "w");
    FILE *replay_file = fopen(path, "w");
    require(map_file && replay_file, "creating files");
    fwrite(map->source, 1, map->source_size, map_file);
    fprintf(replay_file, "koma-replay 1\nmap seek.map\n%u end\n", (unsigned)ticks);
    fclose(map_file);
    fclose(replay_file);
    struct timeline timeline;
    require(timeline_open(&timeline, path, true), timeline.trouble.message);
    double start = cpu_us();
    timeline_seek(&timeline, ticks);
    const double first = cpu_us() - start;

    double worst = 0;
    uint32_t random = 1;
    for (int i = 0; i < SEEKS; i++) {
        start = cpu_us();
        timeline_seek(&timeline, (uint32_t)random_between(&random, 0, (int32_t)ticks));
        const double took = cpu_us() - start;
        worst = took > worst ? took : worst;
    }
    printf("%-34s %9.1f %9.2f\n", def.name, first / 1000, worst / 1000);
    timeline_free(&timeline);
    koma_map_destroy(map);
}

int main(void)
{
    static const struct scene_def SCENES[] = {
        {"20 actors", 64, 20, "", 0},
        {"20 actors and a full window", 64, 20,
         "on start\nsay \"The #rlantern#b went out when the wind came down from the hills and "
         "nobody has "
         "dared climb the 灯台#[2,とうだい] since then so the boats stay home\" "
         "speaker=\"Mara\"\nend\n",
         1},
        {"20 actors and a solid background", 64, 20, "", 0, true},
        {"20 actors, 51 torches and snow", 64, 20, "", 0, false,
         "ground=#507030 vary=8 ambient=#404870 weather=snow"},
        {"20 actors, 51 torches and fog", 64, 20, "", 0, false,
         "ground=#504840 vary=8 ambient=#202028 fog=384"},
        {"20 actors, a sky and 3 backdrops", 64, 20,
         "backdrop cloud parallax=0.5 at=0,30 drift=1\n", 3, false,
         "sky=#101030,#a05060 stars ambient=#c08070"},
        {"100,000 actors, one to 6 tiles", 776, 100000, "", 0},
        {"100 circles of radius 8192", 600, 0, "actor at=300,50 circle=8192\n", 100},
        {"100 segments of length 16384", 600, 0, "actor at=300,300 segment=-8192,-900,8192,900\n",
         100},
        {"1,000 actors in one tile", 64, 0, "actor at=31,31 sprite=folk\n", 1000},
    };
    printf("%-34s %9s %9s\n", "Composing a frame, us", "80 x 24", "200 x 50");
    for (size_t i = 0; i < LENGTH(SCENES); i++)
        time_frames(SCENES[i]);

    printf("\n%-34s %9s %9s\n", "Seeking, ms", "first run", "worst");
    time_seeks((struct scene_def){"an hour with 20 actors", 64, 20, "", 0}, HOUR_TICKS);
    time_seeks((struct scene_def){"ten hours with 20 actors", 64, 20, "", 0}, 10 * HOUR_TICKS);
    time_seeks((struct scene_def){"an hour with 200 actors", 64, 200, "", 0}, HOUR_TICKS);
    return EXIT_SUCCESS;
}
