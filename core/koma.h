/*
 * libkoma: a deterministic 2D game core.
 *
 *     koma_error error;
 *     koma_map *map = koma_map_load("yard.map", &error);
 *     if (!map)
 *         return fprintf(stderr, "%s:%u: %s\n", error.file, error.line, error.message), 1;
 *
 *     koma_world *world = koma_world_create(map, &(koma_world_def){.seed = 7});
 *     koma_world_input(world, (koma_input){.kind = KOMA_INPUT_PRESS, .button = KOMA_RIGHT});
 *     for (int tick = 0; tick < 30; tick++)
 *         koma_world_step(world);
 *
 *     koma_actor player;
 *     koma_actor_get(world, koma_world_player(world), &player);
 *     printf("x = %d\n", player.at.x / KOMA_UNIT);
 *
 *     koma_world_destroy(world);
 *     koma_map_destroy(map);
 *
 * A world is a pure function of its map, its seed and its input, on every machine. The library has
 * no global state and never prints or exits. Threads may share a map; a world belongs to one thread
 * at a time. Strings are UTF-8, and those returned live as long as the map unless noted.
 *
 * This header has maps and worlds. The others build on it: koma_rules.h for rules in C,
 * koma_values.h for texts and lists, koma_draw.h for drawing, koma_save.h for saving, koma_replay.h
 * for recording and replaying, koma_test.h for property tests, and koma_coverage.h for what they
 * have run.
 */
#ifndef KOMA_H
#define KOMA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each header's declarations stand between these, and are all that the library exports. */
#ifdef __cplusplus
#define KOMA_BEGIN_C extern "C" {
#define KOMA_END_C }
#else
#define KOMA_BEGIN_C
#define KOMA_END_C
#endif

#ifdef __GNUC__
#define KOMA_BEGIN_DECLARATIONS KOMA_BEGIN_C _Pragma("GCC visibility push(default)")
#define KOMA_END_DECLARATIONS _Pragma("GCC visibility pop") KOMA_END_C
#define KOMA_PRINTF(format_at, rest_at) __attribute__((format(printf, format_at, rest_at)))
#else
#define KOMA_BEGIN_DECLARATIONS KOMA_BEGIN_C
#define KOMA_END_DECLARATIONS KOMA_END_C
#define KOMA_PRINTF(format_at, rest_at)
#endif

KOMA_BEGIN_DECLARATIONS

#define KOMA_VERSION "0.2.0"

/* Worlds play by this version of the rules, and hashes can be compared only within one. A recording
 * of an older version replays under its own. */
#define KOMA_RULES_VERSION 2

/* ---- Numbers ---- */

/* Lengths, speeds and angles, in steps of 1/6000 of a unit or of a degree. x grows right, y grows
 * down, and angles run clockwise from east. */
typedef int32_t koma_fixed;

enum {
    KOMA_UNIT = 6000,
    KOMA_DEGREE = 6000,
    KOMA_TILE = 32 * KOMA_UNIT,
    KOMA_TICKS_PER_SECOND = 60,
    KOMA_TICKS_MAX = 7 * 24 * 60 * 60 * KOMA_TICKS_PER_SECOND, /* a world stops after a week */
};

typedef struct koma_vec {
    koma_fixed x, y;
} koma_vec;

/* ---- Errors ---- */

#define KOMA_STATUS_TABLE(X)                                           \
    X(KOMA_OK, "ok")                                                   \
    X(KOMA_NO_MEMORY, "out of memory")                                 \
    X(KOMA_UNREADABLE, "the file cannot be read or written")           \
    X(KOMA_MALFORMED, "the file has a mistake")                        \
    X(KOMA_OVER_LIMIT, "a limit was passed")                           \
    X(KOMA_BAD_ARGUMENT, "an argument is unknown, stale or too large") \
    X(KOMA_ASSERTION_FAILED, "an assertion in the map failed")         \
    X(KOMA_EXPECTATION_FAILED, "an expectation in the replay failed")  \
    X(KOMA_DIVERGED, "the replay diverged from its hashes")

typedef enum koma_status {
#define KOMA_STATUS_NAME(name, text) name,
    KOMA_STATUS_TABLE(KOMA_STATUS_NAME)
#undef KOMA_STATUS_NAME
} koma_status;

/* Owns its text, so it outlives whatever failed. The text holds no control characters. */
typedef struct koma_error {
    koma_status status;
    uint32_t line, column; /* from 1; 0 where none applies */
    char file[1024];
    char message[512];
} koma_error;

const char *koma_status_text(koma_status status);

/* ---- Maps ---- */

/* A whole game. Immutable, and must outlive the worlds made from it. */
typedef struct koma_map koma_map;

/* Both return NULL on failure and put the first mistake in `error`, which may be NULL.
 * `text` is copied; `name` stands for the file in errors. */
koma_map *koma_map_load(const char *path, koma_error *error);
koma_map *koma_map_parse(const char *text, size_t size, const char *name, koma_error *error);
void koma_map_destroy(koma_map *map);

typedef struct koma_rules koma_rules;

/* Zero means default. */
typedef struct koma_map_def {
    const char *path;        /* the file to read; with `text`, only its name in errors */
    const char *text;        /* is copied */
    size_t size;             /* of `text`; up to its terminator */
    const koma_rules *rules; /* in C: see koma_rules.h */
} koma_map_def;

/* The general form of koma_map_load and koma_map_parse. */
koma_map *koma_map_create(const koma_map_def *def, koma_error *error);

enum {
    KOMA_FINDINGS_MAX = 50
};

/* Each list is in order of line. A warning marks what will play, but probably not as meant. */
typedef struct koma_findings {
    uint32_t mistake_count, warning_count;
    bool gave_up; /* there may be more mistakes than these */
    koma_error mistakes[KOMA_FINDINGS_MAX], warnings[KOMA_FINDINGS_MAX];
} koma_findings;

/* Loads a map as `koma check` does: it goes on after a mistake, and tries the start of every scene.
 * NULL if there is a mistake. */
koma_map *koma_map_check(const koma_map_def *def, koma_findings *findings);

typedef struct koma_map_info {
    const char *name;  /* of its file */
    const char *title; /* "" for none */
    uint32_t scene_count;
    uint32_t actor_count;    /* that it places in all scenes, the player included */
    const koma_rules *rules; /* or NULL */
    uint32_t seat_count;     /* how many may play at once */
} koma_map_info;

koma_map_info koma_map_describe(const koma_map *map);

/* The name of a scene, counted from 0 in the file's order; NULL past the last. */
const char *koma_map_scene(const koma_map *map, uint32_t index);

/* The text that it was loaded from, of `*size` bytes; NULL once that has been dropped. */
const char *koma_map_source(const koma_map *map, size_t *size);

/* Frees the map's own text, which is most of a crowded map's memory. It can then no longer be
 * recorded. Call it before sharing the map between threads. */
void koma_map_drop_source(koma_map *map);

/* ---- Input ---- */

typedef enum koma_button {
    KOMA_LEFT,
    KOMA_RIGHT,
    KOMA_UP,
    KOMA_DOWN,
    KOMA_ACTION,
    KOMA_DASH,
    KOMA_POINTER,
    KOMA_OWN_BUTTON,           /* the first that a map declares; the others follow in its order */
    KOMA_LAST_OWN_BUTTON = 30, /* the last that one could */
} koma_button;

/* A set of buttons has one of these for each. */
#define KOMA_BUTTON_BIT(button) (1U << (button))

/* A built-in one, as maps and replays spell it; NULL past the last. */
const char *koma_button_name(koma_button button);

typedef struct koma_button_info {
    const char *name;  /* NULL past the map's last */
    const char *label; /* for menus; its name unless the map gives it one */
    const char *key;   /* as `koma play --keys` takes it; "" for a built-in button */
} koma_button_info;

/* Both serve for built-in buttons and for the map's own. Finding is false for an unknown name. */
koma_button_info koma_map_button(const koma_map *map, koma_button button);
bool koma_map_find_button(const koma_map *map, const char *name, koma_button *button);

typedef enum koma_input_kind {
    KOMA_INPUT_PRESS,   /* `button`; for KOMA_POINTER also `x` and `y` */
    KOMA_INPUT_RELEASE, /* `button` */
    KOMA_INPUT_POINT,   /* the pointer moves to `x`, `y` */
    KOMA_INPUT_VIEW,    /* the view is now `x` by `y` */
    KOMA_INPUT_CHOOSE,  /* picks `choice`, counted from 1 among those on offer */
    KOMA_INPUT_RESTART, /* goes back to the entry of the scene */
    /* The direction `button` works at `x` percent of its strength, from 1 to 100, like a stick that
     * is pushed part of the way. Its next press brings it back to 100. */
    KOMA_INPUT_STRENGTH,
    KOMA_INPUT_SKIP, /* shows the whole of a page that is still appearing */

    /* These act at once on a page that is complete, and on no other: see koma_question. */
    KOMA_INPUT_SCROLL, /* selects the choice `y` further down, or up, and stops at the ends */
    KOMA_INPUT_TYPE,   /* adds the code point `x` to the answer; a control character is refused */
    KOMA_INPUT_ERASE,  /* takes its last code point away */
} koma_input_kind;

/* Bounds a view's sides, and the pointer's distance from the view's corner. */
enum {
    KOMA_VIEW_MAX = 32767
};

typedef struct koma_input {
    koma_input_kind kind;
    koma_button button;
    int32_t x, y; /* whole units from the view's top left corner */
    uint32_t choice;
} koma_input;

/* ---- Worlds ---- */

typedef struct koma_world koma_world;

/* Zero means default. */
typedef struct koma_world_def {
    uint64_t seed;
    int32_t view_width, view_height; /* whole units; 640 x 384 */
} koma_world_def;

/* `def` may be NULL. Returns NULL when memory runs out or the view is out of range. A map that
 * passes a limit at once gives a world that has already stopped. */
koma_world *koma_world_create(const koma_map *map, const koma_world_def *def);
void koma_world_destroy(koma_world *world);

/* Takes an event, whose unused fields are 0, for the next step. A view acts at once. */
koma_status koma_world_input(koma_world *world, koma_input input);

/* Runs one tick. A failure stops the world: it can be read and restored, but stepping it or
 * changing its actors only returns that status again. */
koma_status koma_world_step(koma_world *world);

/* Why the world stopped. Its status is KOMA_OK while the world runs. */
const koma_error *koma_world_error(const koma_world *world);

uint32_t koma_world_tick(const koma_world *world);
uint64_t koma_world_hash(const koma_world *world);
const char *koma_world_scene(const koma_world *world);
bool koma_world_finished(const koma_world *world);

/* Whether it has finished by `finish lost`. Any other ending is a win. */
bool koma_world_lost(const koma_world *world);

typedef struct koma_world_info {
    const koma_map *map;
    uint64_t seed;
    bool on_title;
    uint32_t played_ticks;           /* all but those of the title screen and the ending */
    uint32_t scene;                  /* the current one, as koma_map_scene counts */
    int32_t columns, rows;           /* its size in tiles */
    bool sticky;                     /* it asks for sticky keys */
    uint32_t scene_entries;          /* how often a scene has been entered, but not by `restart` */
    uint32_t actor_count;            /* every id so far is below this */
    int32_t view_width, view_height; /* whole units */
} koma_world_info;

koma_world_info koma_world_describe(const koma_world *world);

typedef enum koma_window {
    KOMA_WINDOW_CLOSED,
    KOMA_WINDOW_TYPING,
    KOMA_WINDOW_PAGE,    /* waits for a press */
    KOMA_WINDOW_CHOICES, /* waits for a choice */
    KOMA_WINDOW_CLOSING,
} koma_window;

/* The player's buttons, as sets of KOMA_BUTTON_BIT, and what a press would meet. */
typedef struct koma_controls {
    uint32_t held, pressed, released; /* in the last tick, or in the one that is running */
    uint32_t down;                    /* as the events so far leave them */
    koma_vec pointer;                 /* as a position in the world */
    koma_window window;
    koma_fixed speed; /* the player's, with what dashing adds */
    bool dashing;
    bool stepping; /* between two tile centres of a grid */
    bool airborne; /* it has the platform model, and is jumping or falling */
    bool captured; /* a window or a cutscene had that tick's input, so the game should ignore it */
    bool walking;  /* on the way to a click, or to where a script's `walk` sent it */
    koma_vec clicked; /* where in the world the ripple of the last press of the pointer is */
} koma_controls;

koma_controls koma_world_controls(const koma_world *world);

/* The world position of the view's top left corner. */
koma_vec koma_world_camera(const koma_world *world);

/* A tile's symbol in the current scene, or '\0' outside it. */
char koma_world_tile(const koma_world *world, int32_t column, int32_t row);

/* The same for a rectangle of tiles: writes `columns` x `rows` symbols, row by row. */
void koma_world_tiles(const koma_world *world, int32_t column, int32_t row, uint32_t columns,
                      uint32_t rows, char *symbols);

/* Whether a tile is solid. All outside the scene is. */
bool koma_world_solid(const koma_world *world, int32_t column, int32_t row);

/* Refuses a place outside the current scene, and a symbol that is none of the map's tiles. */
koma_status koma_world_set_tile(koma_world *world, int32_t column, int32_t row, char symbol);

/* Global variables that hold a whole number. Both return false for any other name: koma_values.h
 * has the rest. */
bool koma_world_get_var(const koma_world *world, const char *name, int32_t *value);
bool koma_world_set_var(koma_world *world, const char *name, int32_t value);

/* Works out an expression of the map's language, such as "count(coin) + player.x", and changes
 * nothing. `value` is in steps of 1/KOMA_UNIT, so a true condition gives KOMA_UNIT. `error` may be
 * NULL. */
koma_status koma_world_evaluate(const koma_world *world, const char *expression, int64_t *value,
                                koma_error *error);

/* ---- Actors ---- */

/* Goes stale when its actor is removed, or is undone by `restart`, and never comes to name another.
 * Restoring a snapshot goes back in time, so drop the handles made since. A zeroed one is never
 * valid. */
typedef struct koma_handle {
    uint32_t id, generation;
} koma_handle;

typedef enum koma_model {
    KOMA_STILL,
    KOMA_WALK,
    KOMA_GRID,
    KOMA_ACCEL,
    KOMA_THRUST,
    KOMA_HEADING,
    KOMA_WANDER,
    KOMA_CHASE,
    KOMA_VELOCITY,
    KOMA_PLATFORM,
    KOMA_OWN_MODEL = 128, /* the first of a game's own: see koma_rules.h */
} koma_model;

typedef struct koma_actor {
    koma_vec at;       /* the centre of its shape */
    koma_vec velocity; /* a tick; only a model that drifts or falls keeps one that is set */
    koma_fixed dir, speed;
    koma_model model;
    bool hidden;
    bool solid;              /* read only */
    const char *name, *kind; /* read only; "" for none */
} koma_actor;

koma_handle koma_world_player(const koma_world *world);

/* The actor of that name in the current scene, or a zeroed handle. "player" is the selected one. */
koma_handle koma_world_find(const koma_world *world, const char *name);

/* Lists the actors of the current scene, hidden ones too. Writes up to `capacity` of them, in order
 * of id, and returns how many there are. */
uint32_t koma_world_actors(const koma_world *world, koma_handle *found, uint32_t capacity);

/* The same for the visible actors that overlap a rectangle. Many calls between two steps share an
 * index, and each then costs about as much as it finds. */
uint32_t koma_world_query(const koma_world *world, koma_vec min, koma_vec max, koma_handle *found,
                          uint32_t capacity);

/* Spawning and removal take effect at the end of the next step; a new handle works at once.
 * `spawned` may be NULL. Spawning past the limit on actors stops the world. The player cannot be
 * removed. */
koma_status koma_actor_spawn(koma_world *world, const char *kind, koma_vec at,
                             koma_handle *spawned);
koma_status koma_actor_remove(koma_world *world, koma_handle handle);

/* Get an actor, change it, and set it. Numbers out of range are clamped. A solid one that can
 * move, if set inside a wall, goes to the nearest free place in the next step; a still one stays
 * there, as a wall itself. The player cannot be hidden, and only a rectangle or a circle can have
 * a model that moves. */
koma_status koma_actor_get(const koma_world *world, koma_handle handle, koma_actor *actor);
koma_status koma_actor_set(koma_world *world, koma_handle handle, const koma_actor *actor);

/* One of an actor's own variables, or else a field by the name that scripts give it.
 * A length, speed or angle is a koma_fixed. False for a stale handle or an unknown name. Setting is
 * also false for a field that scripts cannot assign, and where koma_actor_set would be refused. */
bool koma_actor_get_var(const koma_world *world, koma_handle handle, const char *name,
                        int32_t *value);
bool koma_actor_set_var(koma_world *world, koma_handle handle, const char *name, int32_t value);

/* Whether an actor has that name, kind or tag. */
bool koma_actor_is(const koma_world *world, koma_handle handle, const char *name);

typedef enum koma_shape_kind {
    KOMA_SHAPE_RECT,
    KOMA_SHAPE_CIRCLE,
    KOMA_SHAPE_SEGMENT,
    KOMA_SHAPE_POLYGON,
    KOMA_SHAPE_CURVE,
} koma_shape_kind;

/* All is relative to the actor's position. */
typedef struct koma_shape {
    koma_shape_kind kind;
    koma_vec min, max; /* its bounds; a circle's radius is `max.x` */
    bool oneway;
    /* The line that collides, unless it is a rectangle or a circle. A polygon's ends where it
     * starts. */
    const koma_vec *points;
    uint32_t point_count;
} koma_shape;

koma_status koma_actor_shape(const koma_world *world, koma_handle handle, koma_shape *shape);

/* ---- Several players ---- */

/* A map with `players N` has N seats, numbered from 1. A new world has a player in the first. */
enum {
    KOMA_PLAYERS_MAX = 64,
    KOMA_NAME_MAX = 64, /* bytes */
};

/* A player comes, and can be given input at once. One who takes the seat that it last had, under
 * the same name, is the same character again: it has its variables back, and its place if the scene
 * is the same. `name` is UTF-8 with no control characters, or "" for a stranger. A seat that is
 * taken is refused, but that the first player may be given a name so. So is one whose player has
 * quit since the last step, except to that player. */
koma_status koma_world_join(koma_world *world, uint32_t player, const char *name);

/* A player goes. Its actor leaves at the end of the next step, after `on quit`. */
koma_status koma_world_quit(koma_world *world, uint32_t player);

/* Picks the seat that all other calls mean by "the player": for input, controls, the camera, the
 * message, the status line, expressions and drawing. At first it is 1. It is no part of the world's
 * state, so restoring a snapshot keeps it, and rules in C start each tick with the first player who
 * is there. Input for a seat that is not taken is refused. */
koma_status koma_world_select(koma_world *world, uint32_t player);
uint32_t koma_world_selected(const koma_world *world);

typedef struct koma_seat {
    bool taken;
    const char *name;  /* of its last player; it lives until the world changes */
    koma_handle actor; /* zeroed while there is none */
} koma_seat;

/* Zeroed for a seat that the map lacks. */
koma_seat koma_world_seat(const koma_world *world, uint32_t player);

/* ---- Touches ---- */

typedef enum koma_touch_kind {
    KOMA_TOUCH_ACTOR,
    KOMA_TOUCH_WALL, /* a solid tile, or the scene's edge */
    KOMA_TOUCH_TILE, /* a tile that has a tag or a handler */
} koma_touch_kind;

typedef enum koma_phase {
    KOMA_BEGAN,
    KOMA_LASTS,
    KOMA_ENDED,
} koma_phase;

typedef struct koma_touch {
    koma_touch_kind kind;
    koma_phase phase;
    koma_handle self;
    koma_handle other;   /* KOMA_TOUCH_ACTOR */
    int32_t column, row; /* KOMA_TOUCH_TILE */
    koma_vec normal;     /* one unit long, pointing away from what `self` touched */
} koma_touch;

/* Walks the touches of the last step; a touch between actors comes once for each of them.
 * Start with `*cursor` at 0, and stop at false.
 *
 * For one actor and one thing, KOMA_BEGAN and KOMA_ENDED alternate. Each tile is a thing, and a new
 * wall or a changed tile ends one touch and begins another. What the player arrives on only ever
 * lasts. A step that leaves a scene first gives what began and ended there, the player's touches
 * all ending; a tick rule gets those ends in the next step. A restart takes touches back to the
 * scene's entry, and ends none. */
bool koma_world_next_touch(const koma_world *world, uint32_t *cursor, koma_touch *touch);

/* ---- Messages ---- */

enum {
    KOMA_CHOICE_MAX = 9,   /* in a koma_message, which has the first of them */
    KOMA_OFFER_MAX = 1000, /* choices on one page */
    KOMA_ANSWER_MAX = 200, /* code points */
};

/* Its text has no markup, and lives until the world is next stepped, restored or asked again. */
typedef struct koma_message {
    const char *speaker; /* "" for none */
    const char *text;    /* what has appeared of the page */
    bool complete;       /* the page waits for a press or a choice */
    uint32_t choice_count;
    uint32_t selected; /* an index into `choices` */
    const char *choices[KOMA_CHOICE_MAX];
} koma_message;

/* Returns false when no window is open. */
bool koma_world_message(koma_world *world, koma_message *message);

/* What the open page asks of the player, from the moment it comes up. All is 0 with none. */
typedef struct koma_question {
    uint32_t choice_count;
    uint32_t selected, cancel; /* as KOMA_INPUT_CHOOSE counts; `cancel` is the one that backs out */
    uint32_t answer_max;       /* how many code points may be typed; `action` then ends the page */
    uint32_t answer_length;    /* how many have been */
} koma_question;

koma_question koma_world_question(const koma_world *world);

/* The text of a choice, counted from 1, and what has been typed. Each is NULL if the page has no
 * such thing or memory runs out, and lives until the next call of either. */
const char *koma_world_choice(koma_world *world, uint32_t choice);
const char *koma_world_answer(koma_world *world);

/* The status line with no markup, or "" for none. It lives until the next call, and is NULL when
 * memory runs out. */
const char *koma_world_status(koma_world *world);

/* ---- Snapshots ---- */

/* A copy of a world's whole state, for any world of the same map. It lives in memory only: to store
 * a game, see koma_save.h. */
typedef struct koma_snapshot koma_snapshot;

/* Creating returns NULL when memory runs out. Restoring refuses a world of another map, and gives
 * back the world's error too. The world keeps its memory, so going back often costs no allocation.
 */
koma_snapshot *koma_snapshot_create(const koma_world *world);
koma_status koma_snapshot_restore(const koma_snapshot *snapshot, koma_world *world);
void koma_snapshot_destroy(koma_snapshot *snapshot);

/* Roughly how many bytes it takes, for a caller that keeps many within a budget. */
size_t koma_snapshot_size(const koma_snapshot *snapshot);

/* ---- Replays ---- */

typedef struct koma_replay_result {
    uint32_t ticks;
    uint64_t hash;
} koma_replay_result;

/* Runs a replay file, checking its hashes and expectations. `result` says how far it got.
 * `result` and `error` may be NULL. */
koma_status koma_replay_verify(const char *path, koma_replay_result *result, koma_error *error);

KOMA_END_DECLARATIONS

#endif
