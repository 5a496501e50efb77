/*
 * Every way in which today's rules differ from older ones.
 *
 * Older rules exist only so that stored recordings replay. A map always plays by today's, and
 * nothing asks for a version: code asks whether a change applies. Each change has a recording from
 * before it, tests/frozen/rules-1/NAME.replay, whose hashes the change would break.
 */
#ifndef KOMA_STATE_RULES_CHANGES_H
#define KOMA_STATE_RULES_CHANGES_H

#include "core/state/sim.h"

enum {
    OLDEST_RULES_VERSION = 1
};

/* The change, the version that made it, and the NAME of its recording. */
#define RULES_CHANGES(X)                                                                           \
    /* The hash has a spawned actor's kind. Before, a coin and a bomb hashed alike. */             \
    X(CHANGE_HASH_KINDS, 2, "hash-kinds")                                                          \
    /* Touch and leave alternate. Before, each tile of a patch was a touch, in any order. */       \
    /* With it, a shot touches from near to far. Before, it touched by id. */                      \
    X(CHANGE_PAIRED_TOUCHES, 2, "paired-touches")                                                  \
    /* A grid step leaves a tile or mark as it reaches the next. Before, it touched both. */       \
    X(CHANGE_STEPS_LEAVE, 2, "steps-leave")                                                        \
    /* A changed tile is a new thing to touch. Before, the old touch went on, or was lost. */      \
    X(CHANGE_CHANGED_TILES, 2, "changed-tiles")                                                    \
    /* Leaving a scene ends the player's touches and keeps the rest. Before, it forgot all. */     \
    X(CHANGE_PARKED_TOUCHES, 2, "parked-touches")                                                  \
    /* A removed actor starts no handler. Before, it did until the end of the tick. */             \
    X(CHANGE_REMOVED_ARE_IDLE, 2, "removed-are-idle")                                              \
    /* Each wall is a hit. Before, all that were touched without a break were one. */              \
    X(CHANGE_NEW_WALLS, 2, "new-walls")                                                            \
    /* Walls stop a reach. Before, the player acted through them. */                               \
    X(CHANGE_WALLS_STOP_REACH, 2, "walls-stop-reach")                                              \
    /* Each press has a tick of its own. Before, all between two ticks counted as made at once. */ \
    X(CHANGE_PRESSES_TAKE_TURNS, 2, "presses-take-turns")                                          \
    /* Taps and actions wait for a grid step. Before, one tap did, and no action. */               \
    X(CHANGE_KEEP_PRESSES, 2, "keep-presses")                                                      \
    /* A speaker stands and faces the player. Before, it went about its business. */               \
    X(CHANGE_SPEAKER_ATTENDS, 2, "speaker-attends")                                                \
    /* A walk goes round actors and hazards. Before, it shoved them, and searched 64 tiles. */     \
    X(CHANGE_WALKS_GO_ROUND, 2, "walks-go-round")                                                  \
    /* Being put elsewhere ends a walk. Before, it went on from there. */                          \
    X(CHANGE_PLACING_ENDS_WALK, 2, "placing-ends-walk")                                            \
    /* An ended game is no restart point. Before, `go` with `finish` made restarting futile. */    \
    X(CHANGE_ENDING_KEEPS_POINT, 2, "ending-keeps-point")                                          \
    /* A `walk` always takes a tick. Before, a patrol that could not walk looped without end. */   \
    X(CHANGE_WALKS_TAKE_A_TICK, 2, "walks-take-a-tick")                                            \
    /* A patrol gives way to another handler's walk. Before, it took over, and that one hung. */   \
    X(CHANGE_PATROLS_GIVE_WAY, 2, "patrols-give-way")                                              \
    /* A spawned actor starts in its own scene. Before, a `go` had it start in the next one. */    \
    X(CHANGE_BIRTHS_STAY_BEHIND, 2, "births-stay-behind")                                          \
    /* An actor may come in from outside the scene. Before, it was removed as it set out. */       \
    X(CHANGE_INBOUND_STAY, 2, "inbound-stay")                                                      \
    /* A removed actor keeps its fields and variables. Before, they read 0 from the next tick. */  \
    X(CHANGE_REMOVED_KEEP_VALUES, 2, "removed-keep-values")                                        \
    /* A `restart` ends its handler for good. Before, one that followed a `go` ran for ever. */    \
    X(CHANGE_RESTART_ENDS_HANDLER, 2, "restart-ends-handler")                                      \
    /* A body comes to rest in a corner. Before, it could rock there for ever. */                  \
    X(CHANGE_CORNERS_HOLD, 2, "corners-hold")                                                      \
    /* In a pile, a body a tile wide counts as small. Before, it did only while it stood still. */ \
    X(CHANGE_SMALL_CLASS, 2, "small-class")

enum rules_change {
#define CHANGE_ENUM(change, version, recording) change,
    RULES_CHANGES(CHANGE_ENUM)
#undef CHANGE_ENUM
};

static inline bool rules_are_known(uint32_t version)
{
    return version >= OLDEST_RULES_VERSION && version <= KOMA_RULES_VERSION;
}

static inline bool rules_have(const struct sim *sim, enum rules_change change)
{
    static const uint8_t SINCE[] = {
#define CHANGE_VERSION(change, version, recording) version,
        RULES_CHANGES(CHANGE_VERSION)
#undef CHANGE_VERSION
    };
    return sim->state.rules_version >= SINCE[change];
}

#endif
