/* What the hunt makes of a state: what it is known by, and which moves are worth trying there. */
#ifndef KOMA_SOLVE_LEADS_H
#define KOMA_SOLVE_LEADS_H

#include "core/solve/pilot.h"

/* A state is put in a situation in each of these ways, and leads in rare situations go first. No
 * one way suits every game, so the hunt takes turns among them. */
enum lens {
    LENS_STAGE_PLACE, /* where things are, among states with as many deeds */
    LENS_STAGE_STORY, /* what has happened, among the same */
    LENS_PLACE,
    LENS_PAIR,   /* the player's tile with one variable: whichever makes the rarest pair */
    LENS_DETAIL, /* the place, with every tile if play is in turns, and otherwise with the story */
};

enum {
    LENS_COUNT = LENS_DETAIL + 1,
    /* The cost of a lead that is followed only now and then, while there are others. */
    LAST_RESORT = 1 << 20,
};

struct bearings {
    uint64_t key; /* of states with the same key, the hunt keeps only the first */
    uint32_t situations[LENS_COUNT];
    uint32_t deeds, scene;
};

/* A move to try. */
struct lead {
    struct move move;
    bool improvises; /* it stands for a few random moves instead */
    uint32_t cost;   /* cheap ones go first */
    uint32_t place;  /* the situation that a push is expected to bring about; or 0 */
    uint64_t key;    /* names what it is expected to bring about; or 0 */
};

typedef ARRAY(struct lead) lead_array;

/* Of the pilot's present state. */
struct bearings leads_bearings(struct pilot *pilot);

/* Appends the situations from which its LENS_PAIR is picked. False when memory runs out. */
bool leads_pairs(const struct pilot *pilot, id_array *pairs);

/* Appends that state's leads. False when memory runs out. */
bool leads_list(struct pilot *pilot, lead_array *leads);

/* A random move that may be played after `last`. */
struct move leads_improvise(const struct pilot *pilot, struct move last, uint32_t *random);

/* Whether walking up to an actor may make anything happen. */
bool is_worth_a_visit(const struct sim *sim, uint32_t id);

#endif
