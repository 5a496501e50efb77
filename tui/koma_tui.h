/*
 * koma-tui: koma's whole terminal frontend, for a game of your own.
 *
 *     static const char MAP[] = "koma-map 1\n...";
 *     static const koma_rules RULES = {.name = "grapple", .tick = swing};
 *
 *     int main(int argc, char **argv)
 *     {
 *         return koma_main(&(koma_game){.map = MAP, .rules = &RULES}, argc, argv);
 *     }
 *
 * That program has all of koma's commands. `grapple` plays its map and saves as it goes,
 * `grapple play --record run.replay` keeps a recording, `grapple replay run.replay` verifies it,
 * and `grapple fuzz` looks for input that breaks it. Any other map that a command names is loaded
 * with the same rules.
 *
 * Build with the flags of `pkg-config koma-tui`.
 */
#ifndef KOMA_TUI_H
#define KOMA_TUI_H

#include "koma.h"

KOMA_BEGIN_DECLARATIONS

/* A map that is built into a program. Commands and replays know it by its name, unless a file has
 * that name. */
typedef struct koma_bundled_map {
    const char *name, *text;
} koma_bundled_map;

/* Zero means default. */
typedef struct koma_game {
    /* The text of its own map. Every command uses it when no map is named, and so does a replay
     * with no `map` line. It goes by the game's name, even where a file has that name. */
    const char *map;
    const koma_rules *rules; /* see koma_rules.h */

    /* In help and errors. By default it is the rules' name, or else that of the program's file.
     * Saved games are kept under the rules' name, or with no rules under this one. */
    const char *name;
    const char *version; /* for --version */

    /* More maps, ending with a zeroed one. The title screen lists those that have a title. */
    const koma_bundled_map *maps;
    const char *default_map; /* what `play` opens if there is no `map`: one of `maps` */
} koma_game;

/* Runs the command that the arguments give, and returns the exit status: 0 for success, 1 when a
 * replay, an assertion or fuzzing finds a fault, and 2 for bad usage or a bad file.
 *
 * Call it once, from `main`. Unlike libkoma it owns the process: it prints, takes the terminal,
 * handles signals, and after a fatal one does not return. */
int koma_main(const koma_game *game, int argc, char **argv);

KOMA_END_DECLARATIONS

#endif
