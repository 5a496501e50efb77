/*
 * How the best-first search describes a state, so that it can tell what is new.
 *
 * The *story* is what has happened, as the variables and the remaining actors show it. The *place*
 * is where the player and the things that matter are. A *fact* is one value of one variable in one
 * scene, such as that `keys` is 2 in the cellar.
 */
#ifndef KOMA_SOLVE_FEATURES_H
#define KOMA_SOLVE_FEATURES_H

#include "core/solve/bot.h"
#include "core/solve/play_style.h"

/* Each feature sorts states into situations, and those in rare situations are tried first. No one
 * feature suits every game, so the search takes turns among them. */
enum feature {
    FEATURE_RANKED_PLACE, /* the place, ranked by the count of milestones */
    FEATURE_RANKED_STORY, /* the story, ranked in the same way */
    FEATURE_PLACE,
    /* The place, ranked by how late the newest of the state's facts was first seen. Timers soon run
     * out of new values, so this keeps the search at what is hard to get, such as a high score. */
    FEATURE_NEWEST,
    FEATURE_PAIR,   /* the player's tile with whichever fact makes the rarest pair */
    FEATURE_DETAIL, /* the place, with every tile in turn-based play and otherwise with the story */
};

enum {
    FEATURE_COUNT = FEATURE_DETAIL + 1
};

struct features {
    uint64_t key; /* of states with the same key, the search keeps only the first */
    uint32_t situations[FEATURE_COUNT];
    uint32_t ranks[FEATURE_COUNT]; /* higher ones get more turns; 0 if the feature has none */
    uint32_t milestones, scene;
    uint32_t player; /* a hash of its tile */
};

/* The hashes that keys and situations are made of. */
struct state_parts {
    struct play_style style;
    bool has_board;
    uint64_t story;  /* exact in a turn-based scene and at a choice, and otherwise rough */
    uint64_t things; /* the sum of where the actors and changed walls that matter are */
    uint64_t detail; /* the player's very tile, if a step within its region may do something */
    uint64_t player; /* where it is; on a board, its whole region counts as one place */
};

/* Of the bot's present state. If that has a board, it is left read and flooded. */
struct state_parts state_parts_read(struct bot *bot);

uint64_t state_parts_key(const struct state_parts *parts);

/* What a pushable on that tile adds to `things`. All pushables count as alike. */
uint64_t state_parts_thing_at(koma_vec tile);

/* Of the bot's present state. frontier_note_facts fills in FEATURE_NEWEST and FEATURE_PAIR. */
struct features features_of(struct bot *bot);

/* Appends the facts of that state, the first of which is its scene. False when memory runs out. */
bool features_list_facts(const struct bot *bot, id_array *facts);

#endif
