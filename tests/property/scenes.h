/* The parts that random scenes are built from. They favour what breaks collision code: thin walls,
 * corners, doorways, shapes that just fit, very small ones, and top speed. */
#ifndef KOMA_TESTS_SCENES_H
#define KOMA_TESTS_SCENES_H

#include "tests/property/sketch.h"

/* Both ends are included. */
int32_t roll(struct sketch *sketch, int32_t low, int32_t high);
bool one_in(struct sketch *sketch, int32_t times);

/* In thousandths, which a world holds exactly. */
double roll_fraction(struct sketch *sketch, double low, double high);

/* One of the values listed, which are doubles or enumerators. */
#define PICK(sketch, ...) \
    ((const double[]){__VA_ARGS__})[roll(sketch, 0, LENGTH(((const double[]){__VA_ARGS__})) - 1)]

/* Comes first: an open scene with sides of that many tiles, and a plain player, who is returned. */
struct figure *add_room(struct sketch *sketch, int32_t least, int32_t most, koma_model model);

/* Pillars, thin walls with and without doorways, and corners. None is on the player's tile. */
void add_walls(struct sketch *sketch);
void add_wall(struct sketch *sketch, struct wall wall);

/* A solid actor with a random body and motion. Most that can be steered pursue the player. */
struct figure *add_mover(struct sketch *sketch, koma_model model);

/* A still, solid actor of any shape. */
struct figure *add_fixture(struct sketch *sketch);

/* A still, solid segment or curve with both its ends outside the scene. */
struct figure *add_fence(struct sketch *sketch);

/* Gives the figures handlers that spawn, remove, hide, move, build, talk and change scene. */
void add_scripts(struct sketch *sketch);

void vary_place(struct sketch *sketch, struct figure *figure);
void vary_body(struct sketch *sketch, struct figure *figure);
void vary_motion(struct sketch *sketch, struct figure *figure);

/* Any model that moves; for the player, any that takes input. */
koma_model any_model(struct sketch *sketch);
koma_model any_player_model(struct sketch *sketch);

/* Whole scenes: all of the above in a small room, without scripts and with. */
void busy_scene(struct sketch *sketch);
void scripted_scene(struct sketch *sketch);

#endif
