/* Plays a game, edits the text of its map, and goes on with the same game. */
#ifndef KOMA_TESTS_EDITS_H
#define KOMA_TESTS_EDITS_H

#include <stdio.h>
#include <string.h>

#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define TILES "koma-map 1\ntile .\ntile # solid\n"

static koma_load_report report;
static char text[4096]; /* of the map that the game is on */

static inline koma_world *begin(const char *map_text)
{
    snprintf(text, sizeof text, "%s", map_text);
    return world_from(text);
}

/* Replaces every `from` in the map. */
static inline void change(const char *from, const char *to)
{
    ck_assert_msg(strstr(text, from), "the map has no '%s'", from);
    for (char *at = text; (at = strstr(at, from)); at += strlen(to)) {
        memmove(at + strlen(to), at + strlen(from), strlen(at + strlen(from)) + 1);
        memcpy(at, to, strlen(to)); /* NOLINT(bugprone-not-null-terminated-result) */
    }
}

/* The same game on the map as it is now, or NULL if a handler is stuck. */
static inline koma_world *try_to_go_on(const koma_world *world, bool end_stuck_handlers)
{
    koma_error error;
    koma_world *fresh = world_from(text);
    char *state = state_text(world);
    const koma_load_def def = {.text = state,
                               .end_stuck_handlers = end_stuck_handlers,
                               .previous = koma_world_describe(world).map};
    koma_world *loaded = koma_world_load(koma_world_describe(fresh).map, &def, &report, &error);
    free(state);
    ck_assert_msg(loaded || report.stuck_handlers, "line %u: %s", error.line, error.message);
    if (!loaded)
        return NULL;
    /* Into the world that is freed when the test ends. */
    koma_snapshot *snapshot = koma_snapshot_create(loaded);
    koma_snapshot_restore(snapshot, fresh);
    koma_snapshot_destroy(snapshot);
    koma_world_destroy(loaded);
    return fresh;
}

static inline koma_world *edit(const koma_world *world, const char *from, const char *to)
{
    change(from, to);
    koma_world *continued = try_to_go_on(world, false);
    ck_assert_msg(continued, "the handler on line %u is stuck", report.stuck_line);
    return continued;
}

static inline koma_world *with_a_comment(const koma_world *world)
{
    return edit(world, "koma-map 1\n", "koma-map 1\n// A note.\n\n");
}

static inline void hold(koma_world *world, koma_button button, int32_t ticks)
{
    press(world, button);
    run(world, ticks);
    release(world, button);
}

static inline void send(koma_world *world, koma_input_kind kind)
{
    koma_world_input(world, (koma_input){.kind = kind});
    run(world, 1);
}

/* With `reloads`, the game is saved and loaded before each tick. It must then save as it did, and
 * have the same hash after that tick. */
static inline koma_world *run_reloading(koma_world *world, int32_t ticks, bool reloads)
{
    for (; reloads && ticks > 0; ticks--) {
        koma_world *loaded = world_reloaded(world, koma_world_describe(world).map);
        char *states[] = {state_text(world), state_text(loaded)};
        ck_assert_str_eq(states[0], states[1]);
        free(states[0]);
        free(states[1]);
        koma_world_select(loaded, koma_world_selected(world));
        run(world, 1);
        run(loaded, 1);
        ck_assert_uint_eq(koma_world_hash(world), koma_world_hash(loaded));
        world = loaded;
    }
    run(world, ticks);
    return world;
}

static inline koma_message whole_page(koma_world *world)
{
    koma_message message;
    send(world, KOMA_INPUT_SKIP);
    ck_assert(koma_world_message(world, &message));
    return message;
}

static inline void turn_page(koma_world *world)
{
    whole_page(world);
    tap(world, KOMA_ACTION);
    run(world, 2);
}

static inline void assert_true(const koma_world *world, const char *expression)
{
    int64_t value = 0;
    koma_error error;
    ck_assert_msg(koma_world_evaluate(world, expression, &value, &error) == KOMA_OK, "%s",
                  error.message);
    ck_assert_msg(value != 0, "false: %s", expression);
}

#endif
