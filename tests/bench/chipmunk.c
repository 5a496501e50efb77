/* The crowd in Chipmunk2D, in units and ticks, with one solver iteration. */
#include <chipmunk/chipmunk.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/base/array.h"
#include "core/base/random.h"
#include "tests/bench/crowd.h"
#include "tests/bench/measure.h"

enum {
    TILE_UNITS = 32,
};

struct wanderer {
    cpBody *body;
    cpVect velocity;
    int32_t speed, ticks_left;
};

struct peer_scene {
    cpSpace *space;
    ARRAY(void *) shapes;
    struct wanderer *wanderers;
    uint64_t touches;
};

static cpBool count_touch(cpArbiter *arbiter, cpSpace *space, cpDataPointer touches)
{
    (void)arbiter;
    (void)space;
    ++*(uint64_t *)touches;
    return cpTrue;
}

/* Debian's build announces its debug checks on standard output. */
static cpSpace *quiet_space(void)
{
    fflush(stdout);
    const int kept = dup(STDOUT_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    dup2(kept, STDOUT_FILENO);
    close(kept);
    close(nowhere);
    return space;
}

static void add_shape(struct peer_scene *scene, cpShape *shape)
{
    require(ARRAY_PUSH(&scene->shapes, cpSpaceAddShape(scene->space, shape)), "allocating");
}

static void add_wall(struct peer_scene *scene, int32_t column, int32_t row)
{
    const cpBB box = cpBBNew(column * TILE_UNITS, row * TILE_UNITS, (column + 1) * TILE_UNITS,
                             (row + 1) * TILE_UNITS);
    add_shape(scene, cpBoxShapeNew2(cpSpaceGetStaticBody(scene->space), box, 0));
}

static void build(struct peer_scene *scene, const struct crowd *crowd, bool hashed)
{
    scene->space = quiet_space();
    cpSpaceSetIterations(scene->space, 1);
    if (hashed)
        cpSpaceUseSpatialHash(scene->space, 2 * TILE_UNITS, 10 * crowd->actors);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(scene->space);
    handler->beginFunc = count_touch;
    handler->userData = &scene->touches;

    for (int32_t row = -1; row <= crowd->side; row++)
        for (int32_t column = -1; column <= crowd->side; column++)
            if (row < 0 || column < 0 || row == crowd->side || column == crowd->side ||
                crowd->solid[row * crowd->side + column])
                add_wall(scene, column, row);

    scene->wanderers = calloc((size_t)crowd->actors, sizeof *scene->wanderers);
    require(scene->wanderers, "allocating");
    for (int32_t i = 0; i < crowd->actors; i++) {
        cpBody *body = cpSpaceAddBody(scene->space, cpBodyNew(1, INFINITY));
        const struct crowd_member member = crowd->members[i];
        cpBodySetPosition(
            body, cpv((member.tile.x + 0.5) * TILE_UNITS, (member.tile.y + 0.5) * TILE_UNITS));
        add_shape(scene, member.is_rect
                             ? cpBoxShapeNew(body, 2 * member.half.x, 2 * member.half.y, 0)
                             : cpCircleShapeNew(body, member.half.x, cpvzero));
        scene->wanderers[i] = (struct wanderer){.body = body, .speed = member.speed};
    }
}

static double run(const struct crowd *crowd, int32_t ticks, bool hashed)
{
    struct peer_scene scene = {0};
    build(&scene, crowd, hashed);
    uint32_t random = random_stream(2, 0);
    const double start = cpu_seconds();
    for (int32_t tick = 0; tick < ticks; tick++) {
        for (struct wanderer *one = scene.wanderers; one < scene.wanderers + crowd->actors; one++) {
            if (one->ticks_left-- == 0) {
                one->velocity =
                    cpvmult(cpvforangle(random_between(&random, 0, 6282) / 1e3), one->speed);
                one->ticks_left = random_between(&random, 30, 90);
            }
            cpBodySetVelocity(one->body, one->velocity);
        }
        cpSpaceStep(scene.space, 1);
    }
    const double spent = cpu_seconds() - start;
    require(scene.touches > 0, "Chipmunk reporting touches");

    cpSpaceFree(scene.space);
    for (uint32_t i = 0; i < scene.shapes.count; i++)
        cpShapeFree(scene.shapes.at[i]);
    for (int32_t i = 0; i < crowd->actors; i++)
        cpBodyFree(scene.wanderers[i].body);
    ARRAY_FREE(&scene.shapes);
    free(scene.wanderers);
    return spent;
}

double crowd_chipmunk_seconds(const struct crowd *crowd, int32_t ticks, int32_t runs)
{
    const double by_tree = run(crowd, ticks, false);
    const double by_hash = run(crowd, ticks, true);
    double best = fmin(by_tree, by_hash);
    for (int32_t i = 1; i < runs; i++)
        best = fmin(best, run(crowd, ticks, by_hash < by_tree));
    return best;
}
