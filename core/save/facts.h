/*
 * The kinds of fact. A fact is one line of text that says, by name, how a part of a world differs
 * from its map:
 *
 *     var keys 1
 *     tile yard 3,4 |.|
 *     actor yard coin@112,48 removed
 *     actor yard mara at=80,48 dir=180 hidden self.met=1
 *
 * A fact about a player other than the first starts with its seat, as in `@2 player dir=0`.
 *
 * A whole state has facts of every kind, and gives back the very world that was saved. A checkpoint
 * has only the first few kinds, is short enough to write by hand, and gives a world that has just
 * entered a scene. docs/states.md describes both.
 */
#ifndef KOMA_SAVE_FACTS_H
#define KOMA_SAVE_FACTS_H

enum {
    STATE_FORMAT_VERSION = 1
};

/* The kind, its first word, and the function that reads the rest of its line. */
#define FACT_TABLE(X)                                    \
    X(FACT_SHARED, "shared", shared_read)                \
    X(FACT_VAR, "var", var_read)                         \
    X(FACT_TILE, "tile", tile_read)                      \
    X(FACT_ACTOR, "actor", actor_read)                   \
    X(FACT_SPAWN, "spawn", spawn_read)                   \
    X(FACT_PLAYER, "player", player_read)                \
    X(FACT_SCENE, "scene", scene_read)                   \
    X(FACT_PROGRESS, "progress", progress_read)          \
    X(FACT_SEAT, "seat", seat_read)                      \
    X(FACT_ENTRY, "entry", entry_read)                   \
    X(FACT_FREE, "free", free_id_read)                   \
    X(FACT_REMAINS, "remains", remains_read)             \
    X(FACT_CONTROL, "control", control_read)             \
    X(FACT_INPUT, "input", input_read)                   \
    X(FACT_VIEW, "view", view_read)                      \
    X(FACT_WALK, "walk", walk_read)                      \
    X(FACT_ATTENTION, "attention", attention_read)       \
    X(FACT_TOUCH, "touch", touch_read)                   \
    X(FACT_LEFT, "left", left_read)                      \
    X(FACT_PARKED, "parked", parked_read)                \
    X(FACT_CUE, "cue", cue_read)                         \
    X(FACT_SCREEN, "screen", screen_read)                \
    X(FACT_BURST, "burst", burst_read)                   \
    X(FACT_SEEN, "seen", seen_read)                      \
    X(FACT_SEEN_TILE, "seen-tile", seen_tile_read)       \
    X(FACT_VISIT, "visit", visit_read)                   \
    X(FACT_VISIT_TOUCH, "visit-touch", visit_touch_read) \
    X(FACT_BOOKMARK, "bookmark", bookmark_read)          \
    X(FACT_THREAD, "thread", thread_read)                \
    X(FACT_WINDOW, "window", window_read)                \
    X(FACT_ENDING, "ending", ending_read)

enum fact_kind {
#define FACT_ENUM(kind, name, read) kind,
    FACT_TABLE(FACT_ENUM)
#undef FACT_ENUM
};

enum {
    FACT_KINDS = FACT_SCENE + 1, /* that a checkpoint has */
    STATE_FACT_KINDS = FACT_ENDING + 1,
};

extern const char *const FACT_NAMES[STATE_FACT_KINDS];

#endif
