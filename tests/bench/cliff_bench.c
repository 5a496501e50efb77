/* Times work near the stated limits, in the orders and shapes that could make it quadratic. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/array.h"
#include "core/base/buffer.h"
#include "core/base/random.h"
#include "core/koma_save.h"
#include "tests/bench/measure.h"

enum {
    SIDE = 512,
    PILE = 5000,
    EDITS = 250000,
    EDITS_PER_TICK = 15000,
    SCENES = 4096,
    SCENE_ACTORS = 60,
};

static void print_row(const char *name, double seconds)
{
    printf("%-64s %10.3f\n", name, seconds * 1e3);
}

static void add_scene(struct buffer *text, const char *name, int32_t side)
{
    buffer_format(text, "scene %s\n", name);
    for (int32_t row = 0; row < side; row++) {
        buffer_text(text, "|");
        for (int32_t column = 0; column < side; column++)
            buffer_text(text, ".");
        buffer_text(text, "\n");
    }
}

static struct buffer map_with(const char *declarations)
{
    struct buffer text = {0};
    buffer_format(&text, "koma-map 1\ntile .\ntile x\n%s", declarations);
    return text;
}

/* Frees the text. */
static koma_world *open_text(struct buffer *text)
{
    koma_error error;
    koma_map *map = koma_map_parse(text->bytes.at, text->bytes.count, "bench", &error);
    require(map, error.message);
    buffer_free(text);
    koma_world *world = koma_world_create(map, NULL);
    require(world, "making a world");
    return world;
}

static void close_world(koma_world *world)
{
    koma_map *map = (koma_map *)koma_world_describe(world).map;
    koma_world_destroy(world);
    koma_map_destroy(map);
}

static void step(koma_world *world)
{
    require(koma_world_step(world) == KOMA_OK, koma_world_error(world)->message);
}

static double time_step(koma_world *world)
{
    const double start = cpu_seconds();
    step(world);
    return cpu_seconds() - start;
}

/* With `mixed`, they are of two kinds, and anywhere within the tile. */
static void time_pile(const char *name, int32_t count, bool mixed)
{
    struct buffer text = map_with("kind box solid move=grid\nkind keg circle=9 solid move=grid\n");
    add_scene(&text, "yard", SIDE);
    koma_world *world = open_text(&text);
    uint32_t random = 1;
    const double start = cpu_seconds();
    for (int32_t i = 0; i < count; i++) {
        const int32_t most = mixed ? KOMA_TILE - 1 : 0;
        const koma_vec at = {SIDE / 2 * KOMA_TILE + random_between(&random, 0, most),
                             SIDE / 2 * KOMA_TILE + random_between(&random, 0, most)};
        koma_actor_spawn(world, mixed && i % 2 ? "keg" : "box", at, NULL);
    }
    step(world);
    print_row(name, cpu_seconds() - start);
    close_world(world);
}

/* The tiles are taken in the order of `(EDITS - n) * stride`, wrapped to the scene. */
static koma_world *time_edits(const char *name, int32_t stride, bool by_script)
{
    struct buffer text = map_with("var n 0\n");
    add_scene(&text, "yard", SIDE);
    if (by_script)
        buffer_format(&text,
                      "on every 1\nfor i in 1..%d\nif n < %d\nlet at = (%d - n) * %d %% %d\n"
                      "set tile(at %% %d, floor(at / %d)) = \"x\"\nset n += 1\nend\nend\nend\n",
                      EDITS_PER_TICK, EDITS, EDITS, stride, SIDE * SIDE, SIDE, SIDE);
    koma_world *world = open_text(&text);
    double worst = 0;
    for (int32_t done = 0; done < EDITS; done += EDITS_PER_TICK) {
        const double start = cpu_seconds();
        for (int32_t n = done; !by_script && n < done + EDITS_PER_TICK && n < EDITS; n++) {
            const int32_t at = (EDITS - n) * stride % (SIDE * SIDE);
            koma_world_set_tile(world, at % SIDE, at / SIDE, 'x');
        }
        step(world);
        const double taken = cpu_seconds() - start;
        worst = taken > worst ? taken : worst;
    }
    require(koma_world_tile(world, stride % SIDE, stride / SIDE) == 'x', "changing the last tile");
    print_row(name, worst);
    return world;
}

static void time_edited(koma_world *world)
{
    double start = cpu_seconds();
    koma_world_hash(world);
    print_row("  then a hash", cpu_seconds() - start);
    start = cpu_seconds();
    koma_snapshot *snapshot = koma_snapshot_create(world);
    require(snapshot && koma_snapshot_restore(snapshot, world) == KOMA_OK, "a snapshot");
    print_row("  then a snapshot, made and restored", cpu_seconds() - start);
    koma_snapshot_destroy(snapshot);

    char *text = NULL;
    size_t capacity = 0;
    start = cpu_seconds();
    require(koma_world_save(world, &text, &capacity) > 0, "saving");
    print_row("  then saving", cpu_seconds() - start);
    start = cpu_seconds();
    koma_world *loaded =
        koma_world_load(koma_world_describe(world).map, &(koma_load_def){.text = text}, NULL, NULL);
    print_row("  then loading", cpu_seconds() - start);
    require(loaded && koma_world_hash(loaded) == koma_world_hash(world), "loading");
    koma_world_destroy(loaded);
    free(text);
    close_world(world);
}

/* Each scene goes on to another at once. */
static void time_scenes(void)
{
    struct buffer text = map_with("kind imp symbol=i circle=10 solid move=wander\n");
    for (int32_t scene = 0; scene < SCENES; scene++) {
        buffer_format(&text, "scene s%d\n|..........\n", scene);
        for (int32_t row = 0; row < SCENE_ACTORS / 10; row++)
            buffer_text(&text, "|iiiiiiiiii\n");
        buffer_format(&text, "on start\ngo s%d\nend\n", (scene + 1237) % SCENES);
    }
    koma_findings *findings = malloc(sizeof *findings);
    require(findings, "checking");
    double start = cpu_seconds();
    koma_map *map =
        koma_map_check(&(koma_map_def){.text = text.bytes.at, .size = text.bytes.count}, findings);
    require(map, findings->mistakes[0].message);
    print_row("checking 4,096 scenes with 245,760 actors", cpu_seconds() - start);
    koma_map_destroy(map);
    free(findings);

    koma_world *world = open_text(&text);
    start = cpu_seconds();
    for (int32_t i = 0; i < SCENES; i++)
        step(world);
    print_row("  a tick with a `go`, the mean of one to each", (cpu_seconds() - start) / SCENES);
    close_world(world);
}

/* Each kind of cue is sorted by itself, so these do not arrive in order. */
static void time_cues(void)
{
    struct buffer text = map_with("kind lamp\non start\nlight self red 64\ntint self blue\nend\n");
    add_scene(&text, "yard", SIDE);
    koma_world *world = open_text(&text);
    for (int32_t i = 0; i < 50000; i++)
        koma_actor_spawn(world, "lamp", (koma_vec){i % SIDE * KOMA_TILE, i / SIDE * KOMA_TILE},
                         NULL);
    step(world);
    print_row("lighting and tinting 50,000 actors", time_step(world));
    close_world(world);
}

/* As the boids of a flock do, where the game's own code moves them. */
static void time_queries(void)
{
    enum {
        FLOCK = 50000
    };
    struct buffer text = map_with("kind bird\n");
    add_scene(&text, "sky", SIDE);
    koma_world *world = open_text(&text);
    koma_handle *birds = calloc(FLOCK, sizeof *birds);
    require(birds, "listing the actors");
    for (int32_t i = 0; i < FLOCK; i++)
        koma_actor_spawn(world, "bird", (koma_vec){i % SIDE * KOMA_TILE, i / SIDE * KOMA_TILE},
                         &birds[i]);
    step(world);
    const double start = cpu_seconds();
    for (int32_t i = 0; i < FLOCK; i++) {
        koma_actor bird;
        koma_actor_get(world, birds[i], &bird);
        koma_world_query(world, bird.at, (koma_vec){bird.at.x + KOMA_TILE, bird.at.y + KOMA_TILE},
                         NULL, 0);
        bird.at.x += 3 * KOMA_UNIT;
        koma_actor_set(world, birds[i], &bird);
    }
    print_row("a query and a short move for each of 50,000 actors", cpu_seconds() - start);
    free(birds);
    close_world(world);
}

static void time_refusal(void)
{
    struct buffer text = {0};
    buffer_text(&text, "koma-map 1\ntile x\n");
    add_scene(&text, "yard", 2048);
    const double start = cpu_seconds();
    require(!koma_map_parse(text.bytes.at, text.bytes.count, "bench", NULL), "refusing");
    print_row("refusing 2,048 x 2,048 tiles of an unknown symbol", cpu_seconds() - start);
    buffer_free(&text);
}

int main(void)
{
    enum {
        SCATTERED = 7919
    };
    printf("%-64s %10s\n", "work", "ms");
    time_pile("spawning 5,000 solid grid actors on one tile", PILE, false);
    time_pile("  of two kinds, anywhere in the tile", PILE, true);
    close_world(time_edits("250,000 tiles, worst tick of 15,000: descending, by script", 1, true));
    close_world(time_edits("  scattered, by script", SCATTERED, true));
    close_world(time_edits("  descending, from C", 1, false));
    time_edited(time_edits("  scattered, from C", SCATTERED, false));
    time_scenes();
    time_cues();
    time_queries();
    time_refusal();
    return 0;
}
