#include "tests/support/worlds.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/array.h"
#include "tests/support/states.h"

struct made {
    koma_map *map;
    koma_world *world;
};

static ARRAY(struct made) made;

__attribute__((destructor)) static void free_worlds(void)
{
    /* The latest first, since a reloaded world uses an earlier one's map. */
    for (uint32_t i = made.count; i-- > 0;) {
        koma_world_destroy(made.at[i].world);
        koma_map_destroy(made.at[i].map);
    }
    ARRAY_FREE(&made);
}

static koma_world *make_world(const koma_rules *rules, const char *map_text)
{
    koma_error error = {0};
    koma_map *map = koma_map_create(
        &(koma_map_def){.path = "test.map", .text = map_text, .rules = rules}, &error);
    ck_assert_msg(map, "line %u: %s", error.line, error.message);
    koma_world *world = koma_world_create(map, NULL);
    ck_assert(world && ARRAY_PUSH(&made, (struct made){map, world}));
    return world;
}

koma_world *world_from(const char *map_text)
{
    return make_world(NULL, map_text);
}

koma_world *world_reloaded(const koma_world *world, const koma_map *map)
{
    koma_error error;
    koma_world *loaded = continued_on(map, world, NULL, &error);
    ck_assert_msg(loaded, "line %u: %s", error.line, error.message);
    ck_assert(ARRAY_PUSH(&made, (struct made){.world = loaded}));
    return loaded;
}

koma_world *world_in_room(int32_t columns, int32_t rows, const char *statements)
{
    return world_with_rules(NULL, columns, rows, statements);
}

koma_world *world_with_rules(const koma_rules *rules, int32_t columns, int32_t rows,
                             const char *statements)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fputs("koma-map 1\ntile .\ntile # solid\nscene room", out);
    for (int32_t i = 0; i < columns * rows; i++)
        fputs(i % columns ? "." : "\n|.", out);
    fprintf(out, "\n%s\n", statements);
    fclose(out);
    koma_world *world = make_world(rules, text);
    free(text);
    return world;
}

static void give(koma_world *world, koma_input input)
{
    ck_assert_int_eq(koma_world_input(world, input), KOMA_OK);
}

void press(koma_world *world, koma_button button)
{
    give(world, (koma_input){.kind = KOMA_INPUT_PRESS, .button = button});
}

void release(koma_world *world, koma_button button)
{
    give(world, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
}

void tap(koma_world *world, koma_button button)
{
    press(world, button);
    release(world, button);
}

void press_pointer(koma_world *world, int32_t x, int32_t y)
{
    const koma_vec camera = koma_world_camera(world);
    give(world, (koma_input){.kind = KOMA_INPUT_PRESS,
                             .button = KOMA_POINTER,
                             .x = x - camera.x / KOMA_UNIT,
                             .y = y - camera.y / KOMA_UNIT});
}

void run(koma_world *world, int32_t ticks)
{
    for (int32_t i = 0; i < ticks; i++)
        if (koma_world_step(world) != KOMA_OK)
            ck_abort_msg("%s", koma_world_error(world)->message);
}

koma_actor actor_named(const koma_world *world, const char *name)
{
    koma_actor actor;
    ck_assert_msg(koma_actor_get(world, koma_world_find(world, name), &actor) == KOMA_OK,
                  "no actor is named %s", name);
    return actor;
}

koma_actor player_of(const koma_world *world)
{
    return actor_named(world, "player");
}

int32_t var_named(const koma_world *world, const char *name)
{
    int32_t value = 0;
    ck_assert_msg(koma_world_get_var(world, name, &value), "no variable is named %s", name);
    return value;
}
