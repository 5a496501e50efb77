/*
 * Property tests: a claim about a game is tried under random input, in random rooms or on a map of
 * yours. A failure is shrunk to a few events, and comes with a recording.
 *
 *     static void never_outruns_a_dash(koma_trial *trial, void *context)
 *     {
 *         const koma_handle player = koma_world_player(koma_trial_world(trial));
 *         while (koma_trial_step(trial)) {
 *             const koma_fixed speed = koma_length(koma_trial_actor(trial, player).after.velocity);
 *             koma_trial_cover(trial, speed > 2 * KOMA_UNIT, "it dashes");
 *             if (speed > 6 * KOMA_UNIT + 1)
 *                 koma_trial_fail(trial, player, "has speed %d", speed / KOMA_UNIT);
 *         }
 *     }
 *
 *     koma_verdict verdict;
 *     if (!koma_property_check(&(koma_property){.check = never_outruns_a_dash}, &verdict))
 *         puts(verdict.message);
 *     koma_verdict_free(&verdict);
 *
 * That claim fails, where a walker is eased round a corner. In a Check test, the last four lines
 * are KOMA_ASSERT_PROPERTY(.check = never_outruns_a_dash).
 *
 * Every tick is also held to the engine's invariants, such as that nothing solid is in a wall. One
 * definition always gives the same runs and the same verdict, on every machine.
 */
#ifndef KOMA_TEST_H
#define KOMA_TEST_H

#include "koma_coverage.h"
#include "koma_rules.h"

KOMA_BEGIN_DECLARATIONS

/* ---- Random input ---- */

/* Input is made of gestures, which may overlap. A set of them is these bits. */
enum {
    KOMA_GESTURE_TAP = 1 << 0,       /* of a direction, as are the next four */
    KOMA_GESTURE_HOLD = 1 << 1,      /* for up to a second */
    KOMA_GESTURE_LONG_HOLD = 1 << 2, /* for up to six */
    KOMA_GESTURE_OPPOSITES = 1 << 3,
    KOMA_GESTURE_DIAGONAL = 1 << 4,
    KOMA_GESTURE_ACTION = 1 << 5,
    KOMA_GESTURE_DASH = 1 << 6,
    KOMA_GESTURE_DRAG = 1 << 7, /* holds the pointer for too long to be a click */
    KOMA_GESTURE_CLICK = 1 << 8,
    KOMA_GESTURE_RESIZE = 1 << 9,
    KOMA_GESTURE_CHOOSE = 1 << 10,
    KOMA_GESTURE_RESTART = 1 << 11,
    KOMA_GESTURE_STRENGTH = 1 << 12, /* holds a direction at part of its strength */
    KOMA_GESTURE_SKIP = 1 << 13,
    KOMA_GESTURE_OWN_BUTTON = 1 << 14, /* one that the map declares */
    KOMA_GESTURE_JUMP = 1 << 15,       /* a run with jumps, if the map has a side view */
    KOMA_GESTURE_ANSWER =
        1 << 16, /* scrolls and picks, or types, if the map has a long list or an `ask` */
    /* If the map has several seats, players come and go, and each makes the other gestures. */
    KOMA_GESTURE_PLAYERS = 1 << 17,

    KOMA_GESTURES_DIRECTIONS = KOMA_GESTURE_TAP | KOMA_GESTURE_HOLD | KOMA_GESTURE_LONG_HOLD |
                               KOMA_GESTURE_OPPOSITES | KOMA_GESTURE_DIAGONAL,
    KOMA_GESTURES_KEYS = KOMA_GESTURES_DIRECTIONS | KOMA_GESTURE_ACTION | KOMA_GESTURE_DASH |
                         KOMA_GESTURE_OWN_BUTTON,
    KOMA_GESTURES_ALL = 2 * KOMA_GESTURE_PLAYERS - 1,
};

/* ---- Random rooms ---- */

enum {
    KOMA_ROOM_ACTORS_MAX = 64,
    KOMA_ROOM_WALLS_MAX = 32,
    KOMA_ROOM_POINTS_MAX = 8,
};

/* A rectangle of solid tiles. */
typedef struct koma_room_wall {
    int32_t column, row, columns, rows;
} koma_room_wall;

/* An `actor` line of a map. The functions that add one give it a map's defaults. */
typedef struct koma_room_actor {
    koma_vec at;
    koma_shape_kind shape;
    koma_vec half;                         /* half the size of a rectangle or a circle */
    koma_vec points[KOMA_ROOM_POINTS_MAX]; /* of any other shape, from `at` */
    uint32_t point_count;
    koma_model model;
    koma_fixed speed, dir, max_speed;
    koma_fixed drag, bounce; /* from 0 to KOMA_UNIT */
    bool solid, oneway, pushable;
    bool pursues;         /* its `target` is the player */
    const char *settings; /* more for its line, such as "self.fuel=3"; or NULL */
    const char *handlers; /* map text, which shrinking may drop; or NULL */
} koma_room_actor;

/* A map of one scene as plain data, which can be made at random, shrunk, and read by a property.
 * Its strings are borrowed until koma_property_check returns. */
typedef struct koma_room {
    int32_t columns, rows;
    koma_room_wall walls[KOMA_ROOM_WALLS_MAX];
    koma_room_actor actors[KOMA_ROOM_ACTORS_MAX]; /* the player, and then a1, a2 and so on */
    uint32_t wall_count, actor_count;
    bool camera_ahead;
    const char *appendix; /* map text for the end, which shrinking may drop; or NULL */
    uint32_t random;      /* the state of koma_room_random */
} koma_room;

/* From `low` to `high`, both included, so `low` may not be the greater. A generator must take all
 * its chances from this. */
int32_t koma_room_random(koma_room *room, int32_t low, int32_t high);

/* A generator starts with one of these two, which return the player. The first makes an open room
 * with sides of `least` to `most` tiles, from 1. The second makes a small one with all that follows
 * in it, and varies the player's place and body. */
koma_room_actor *koma_room_open(koma_room *room, int32_t least, int32_t most, koma_model model);
koma_room_actor *koma_room_busy(koma_room *room, koma_model model);

/* Pillars, corners, and thin walls with and without doorways. None is on the player's tile. */
void koma_room_add_walls(koma_room *room);

/* Both add a solid actor and return it; in a full room it replaces the last. A mover has a random
 * place, body and motion, and most that can be steered pursue the player. A fixture is still, and
 * has any shape. */
koma_room_actor *koma_room_add_mover(koma_room *room, koma_model model);
koma_room_actor *koma_room_add_fixture(koma_room *room);

enum {
    KOMA_VARY_PLACE = 1 << 0,  /* within its tile */
    KOMA_VARY_BODY = 1 << 1,   /* a rectangle or a circle, from 1 to 40 units across */
    KOMA_VARY_MOTION = 1 << 2, /* speed, dir, max_speed, drag and bounce */
};

/* Picks new values for a set of those. It favours extremes, and sizes that only just fit. */
void koma_room_vary(koma_room *room, koma_room_actor *actor, uint32_t what);

/* All outside the room is wall. */
bool koma_room_is_wall(const koma_room *room, int32_t column, int32_t row);

/* The handle that `actors[index]` has in the room's world. With `players N` among the
 * `declarations`, the players have the first N, and any other actor's index is N - 1 higher. */
koma_handle koma_room_handle(uint32_t index);

/* ---- Trials ---- */

/* One run: a world, and the input that it will be given. It lives until the property's `check`
 * returns, and so does all that these functions return. */
typedef struct koma_trial koma_trial;

const koma_world *koma_trial_world(const koma_trial *trial);

/* NULL on a given map. */
const koma_room *koma_trial_room(const koma_trial *trial);

/* Gives the world its input, runs a tick, and checks the invariants. False at the end of the run,
 * and once it has failed. */
bool koma_trial_step(koma_trial *trial);

/* Picks the player that koma_trial_input and the trial's world mean, as koma_world_select does. */
koma_status koma_trial_select(koma_trial *trial, uint32_t player);

/* That player's events that the last step took, counted from 0; NULL past the last. */
const koma_input *koma_trial_input(const koma_trial *trial, uint32_t index);

/* An actor on both sides of the last step. If the step removed it, `after` is how it ended; any
 * other side on which it does not exist is zeroed. */
typedef struct koma_change {
    koma_actor before, after;
    bool existed, exists;
} koma_change;

koma_change koma_trial_actor(const koma_trial *trial, koma_handle handle);

/* Fails the run, unless it has failed already, and returns false. The message goes on from the name
 * and place of the actor to blame, which is a zeroed handle for none. Shrinking keeps to failures
 * that have the same `format`, so that must be a literal. */
bool koma_trial_fail(koma_trial *trial, koma_handle blame, const char *format, ...)
    KOMA_PRINTF(3, 4);

/* Names a case that the property is about, and returns `arose`. The property fails if a case that
 * it has named arises in no run. `name` must outlive the verdict. */
bool koma_trial_cover(koma_trial *trial, bool arose, const char *name);

/* Starts a second trial to compare with the first, at tick 0 with the same seed. It plays in a copy
 * of `room`, and `change` rewrites each of its events; either may be NULL, for no difference. A
 * broken invariant only ends the twin, but koma_trial_fail on it steps the first trial up to the
 * twin's tick, and fails that one. NULL if the room is
 * no valid map, or memory runs out. */
koma_trial *koma_trial_twin(koma_trial *trial, const koma_room *room,
                            koma_input (*change)(koma_input input, void *context), void *context);

/* ---- Verdicts ---- */

enum {
    KOMA_CASES_MAX = 32
};

typedef enum koma_outcome {
    KOMA_PASSED,
    KOMA_CLAIM_FAILED,     /* by koma_trial_fail */
    KOMA_INVARIANT_BROKEN, /* which is a fault in koma */
    KOMA_WORLD_STOPPED,    /* by an `assert`, koma_world_fail or a limit */
    KOMA_CASE_MISSED,      /* a case never arose, or no tick ran */
    KOMA_NOT_TESTED,       /* the definition is wrong, or memory ran out */
} koma_outcome;

typedef struct koma_case {
    const char *name;
    uint64_t times; /* that it arose, up to any failure */
} koma_case;

typedef struct koma_verdict {
    koma_outcome outcome;
    koma_error error;   /* the cause, unless it passed */
    char message[2048]; /* the verdict in a few lines, for a person */
    uint32_t runs;      /* that were played, a failing one included */
    uint64_t ticks;     /* in all of them */

    /* Of a run that failed; otherwise zero. */
    uint32_t tick;                        /* at which the shrunk run fails */
    uint32_t events_found, events_shrunk; /* its input events, before and after shrinking */
    char *recording;                      /* the text of a replay file that embeds the map */

    /* From koma_property_check. */
    koma_case cases[KOMA_CASES_MAX];
    uint32_t case_count;

    /* From koma_fuzz. */
    char *replay;         /* the failure as a few lines that name the map, or NULL */
    bool *scenes_reached; /* as koma_map_scene counts them; NULL if nothing was tested */
    bool reached_ending;
} koma_verdict;

/* Frees what its pointers hold, and leaves the rest readable. */
void koma_verdict_free(koma_verdict *verdict);

/* ---- Properties ---- */

/* Zero means default. */
typedef struct koma_property {
    /* Steps a trial, and fails it if the claim does not hold. It is called for each run, and many
     * more times while a failure shrinks. Shrinking takes away events, actors, walls and settings,
     * so it must read what it relies on from the trial. With none, only the invariants are held. */
    void (*check)(koma_trial *trial, void *context);
    void *context; /* for `check` and `generate` */

    /* The map of every run, which has its own rules and is not shrunk. Without one, each run has a
     * random room, which the next four describe. */
    const koma_map *map;
    void (*generate)(koma_room *room, void *context); /* fills an empty room; koma_room_busy */
    koma_model model;                                 /* the player's in that default; KOMA_WALK */
    const koma_rules *rules;
    const char *declarations; /* map text that every room starts with, such as "var fuel 3" */

    uint32_t gestures; /* KOMA_GESTURES_ALL */
    uint64_t seed;     /* picks other rooms and input */
    uint32_t runs;     /* 500 */
    uint32_t ticks;    /* of each run; 300 */

    const char *save_as; /* a file for a failure's recording, which replaces any of that name */
} koma_property;

/* True if it passed. Either way it fills in `verdict`, which must be freed. */
bool koma_property_check(const koma_property *property, koma_verdict *verdict);

/* The same as an assertion of Check's, for C. It takes the members of a koma_property. */
#define KOMA_ASSERT_PROPERTY(...)                                                         \
    do {                                                                                  \
        koma_verdict koma_verdict_;                                                       \
        koma_property_check(&(const koma_property){__VA_ARGS__}, &koma_verdict_);         \
        koma_verdict_free(&koma_verdict_);                                                \
        ck_assert_msg(koma_verdict_.outcome == KOMA_PASSED, "%s", koma_verdict_.message); \
    } while (0)

/* ---- Fuzzing ---- */

/* Zero means default. */
typedef struct koma_fuzz_def {
    const koma_map *map;  /* must be given */
    const char *map_name; /* for the short replay's `map` line; the map's own, if it has one */
    const char *start;    /* facts to start from, one to a line, as in "var keys 1\nscene vault" */
    uint64_t seed;
    uint32_t runs;           /* 2000 */
    uint32_t ticks;          /* of each run; 900 */
    koma_coverage *coverage; /* counts what the runs reach, and not the shrinking of a fault */
    /* Threads; 1. Any number gives the same result. With more, the map's rules in C are called from
     * several at once, each with a world of its own. */
    uint32_t jobs;

    /* Is called between runs, in the caller's thread, with how many have been played and how many
     * are planned. */
    void (*progress)(uint32_t played, uint32_t runs, void *context);
    void *context;
} koma_fuzz_def;

/* Searches a whole game for input that stops its world or breaks an invariant, as `koma fuzz` does.
 * Most runs go on from where an earlier one found something new, so it gets much deeper into a game
 * than a property does. True if it found nothing. Either way `verdict` must be freed. */
bool koma_fuzz(const koma_fuzz_def *def, koma_verdict *verdict);

/* ---- Solving ---- */

typedef enum koma_solve_outcome {
    KOMA_GAVE_UP, /* which proves nothing */
    KOMA_SOLVED,
    KOMA_NO_WAY, /* as proved for `moves_tried` */
    KOMA_DEAD_END,
    KOMA_NO_DEAD_END,  /* as proved for `moves_tried` */
    KOMA_MET_FAULT,    /* an `assert`, koma_world_fail or a limit stopped the world */
    KOMA_NOT_SEARCHED, /* the definition is wrong, or memory ran out */
} koma_solve_outcome;

typedef struct koma_solution {
    koma_solve_outcome outcome;
    koma_error error;         /* the cause of the last two outcomes */
    uint64_t states, ticks;   /* that the search has seen and played */
    const char *moves_tried;  /* in words */
    const char *why_unproved; /* why no proof can be had for this game; or NULL */

    /* The way to the goal, the dead end or the fault; otherwise zero. */
    char *replay;                /* the text of a replay file */
    uint32_t length;             /* in ticks */
    uint32_t moves_found, moves; /* before and after shortening */
} koma_solution;

/* Zero means default. */
typedef struct koma_solve_def {
    const koma_map *map;     /* must be given */
    const char *map_name;    /* for the replay's `map` line; with none, it embeds the map */
    const char *start;       /* facts to start from, as for koma_fuzz */
    const char *goal;        /* a condition in the map's language; a won ending */
    bool dead_ends;          /* looks for a state from which the goal is out of reach instead */
    uint64_t seed;           /* of the world, and of the search */
    uint32_t jobs;           /* threads, as for koma_fuzz; 1 */
    uint32_t megabytes;      /* for the states that it keeps; 1024 */
    koma_coverage *coverage; /* counts all that the search runs; or NULL */

    /* Is called many times a second, in the caller's thread, and returns false to stop. Without it
     * a search may go on for ever. While a way is being shortened, `outcome` is already set. */
    bool (*progress)(const koma_solution *so_far, void *context);
    void *context;
} koma_solve_def;

/* Searches a game for a way to a goal, as `koma solve` does, and returns the solution's outcome.
 * Whatever that is, `solution` must be freed. */
koma_solve_outcome koma_solve(const koma_solve_def *def, koma_solution *solution);
void koma_solution_free(koma_solution *solution);

KOMA_END_DECLARATIONS

#endif
