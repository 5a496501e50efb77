/* A situation is a random map with random input. Those of a family are alike, and are rich in the
 * corner cases of one part of movement or collision. A seed gives the same one on every machine. */
#ifndef KOMA_TESTS_SITUATION_H
#define KOMA_TESTS_SITUATION_H

#include "core/explore/input_log.h"
#include "core/koma_test.h"

struct family {
    const char *name;
    uint32_t seeds[KOMA_RULES_VERSION]; /* how many are frozen under rules 1, 2 and so on */
    uint32_t ticks;
    uint32_t gestures;
    /* If this is not 0, the view just holds the scene, and each short burst of input is followed by
     * up to this long with none. So clicks land in the scene, and their walks have time to end. */
    int32_t quiet_ticks;
    /* With none, the maps come from the template of the family's name. */
    void (*generate)(koma_room *room, void *context);
};

enum {
    FAMILY_COUNT = 25
};

extern const struct family FAMILIES[];

const struct family *family_named(const char *name);

struct movement_situation {
    koma_map *map;
    struct input_log input;
};

struct movement_situation situation_make(const struct family *family, uint32_t seed);
void situation_free(struct movement_situation *situation);

/* NULL when memory runs out. */
koma_world *situation_world(const struct movement_situation *situation, uint32_t rules_version);

/* Gives the input from `*next` on that is due, and runs a tick. False, with no tick, once the input
 * has ended or the world has stopped. */
bool situation_step(const struct movement_situation *situation, koma_world *world, uint32_t *next);

#endif
