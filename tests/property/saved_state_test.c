/* A world that is saved and loaded on the same map has the same future. */
#include <string.h>

#include "core/world/world.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"
#include "tests/support/faller.h"
#include "tests/support/frames.h"
#include "tests/support/scratch.h"
#include "tests/support/states.h"

static bool same_touch(const koma_touch *a, const koma_touch *b)
{
    return a->kind == b->kind && a->phase == b->phase && a->self.id == b->self.id &&
           a->self.generation == b->self.generation && a->other.id == b->other.id &&
           a->other.generation == b->other.generation && a->column == b->column &&
           a->row == b->row && vec_equal(a->normal, b->normal);
}

static bool same_touches(const koma_world *a, const koma_world *b)
{
    uint32_t cursors[2] = {0, 0};
    koma_touch touches[2];
    while (koma_world_next_touch(a, &cursors[0], &touches[0]))
        if (!koma_world_next_touch(b, &cursors[1], &touches[1]) ||
            !same_touch(&touches[0], &touches[1]))
            return false;
    return !koma_world_next_touch(b, &cursors[1], &touches[1]);
}

/* Memory is compared where it can be, so that a member that is not saved is soon found. */
static bool same_actors(const koma_world *a, const koma_world *b)
{
    const actor_array *actors = &a->sim.state.actors;
    for (uint32_t id = 0; id < actors->count; id++)
        if (actors->at[id].flags &&
            (id >= b->sim.state.actors.count ||
             memcmp(&actors->at[id], sim_actor(&b->sim, id), sizeof *actors->at) != 0))
            return false;
    return true;
}

/* An empty seat's view is not saved, since whoever takes it gets a new one. */
static bool has_viewer(const koma_world *world)
{
    return koma_world_seat(world, koma_world_selected(world)).taken;
}

/* What differs, or NULL. */
static const char *difference(const koma_world *a, const koma_world *b)
{
    if (koma_world_hash(a) != koma_world_hash(b))
        return "hash";
    if (has_viewer(a) && !vec_equal(koma_world_camera(a), koma_world_camera(b)))
        return "camera";
    const struct window *window = &world_player(a)->window;
    if (window->open && window->page.idle_ticks != world_player(b)->window.page.idle_ticks)
        return "window";
    if (!same_actors(a, b))
        return "actors";
    return same_touches(a, b) ? NULL : "touches";
}

static bool same_frame(koma_painter *painter, const koma_world *a, const koma_world *b)
{
    koma_grid grids[2] = {0};
    bool same = koma_grid_fit(&grids[0], a) && koma_grid_fit(&grids[1], b) &&
                koma_draw(painter, a, NULL, &grids[0], NULL) &&
                koma_draw(painter, b, NULL, &grids[1], NULL) &&
                grids[0].columns == grids[1].columns && grids[0].rows == grids[1].rows;
    for (int32_t i = 0; same && i < grids[0].columns * grids[0].rows; i++)
        same = memcmp(&grids[0].cells[i], &grids[1].cells[i], sizeof(koma_cell)) == 0;
    koma_grid_free(&grids[0]);
    koma_grid_free(&grids[1]);
    return same;
}

/* Replaces the twin with a world that is loaded from its own text, so that any loss adds up. */
static koma_world *reloaded(koma_trial *trial, koma_world *twin)
{
    koma_load_report report;
    koma_error error;
    char *text = state_text(twin);
    koma_world *loaded = koma_world_load(koma_world_describe(twin).map,
                                         &(koma_load_def){.text = text}, &report, &error);
    char *again = loaded ? state_text(loaded) : NULL;
    if (!loaded)
        koma_trial_fail(trial, (koma_handle){0}, "line %u: %s", error.line, error.message);
    else if (report.carried_facts || report.edited_handlers || report.stuck_handlers)
        koma_trial_fail(trial, (koma_handle){0}, "loading saw an edit");
    else if (strlen(text) != strlen(again))
        koma_trial_fail(trial, (koma_handle){0}, "a loaded world is saved differently");
    free(text);
    free(again);
    koma_world_destroy(loaded ? twin : NULL);
    return loaded ? loaded : twin;
}

static void cover(koma_trial *trial, const koma_world *world)
{
    const koma_controls controls = koma_world_controls(world);
    koma_trial_cover(trial, controls.held != 0, "a button is held");
    if (!koma_trial_room(trial))
        return;
    const struct state *state = &world->sim.state;
    koma_trial_cover(trial, controls.window == KOMA_WINDOW_CHOICES, "choices are on show");
    koma_trial_cover(trial, controls.window == KOMA_WINDOW_CLOSING, "a window is closing");
    koma_trial_cover(trial, controls.walking, "the player is on its way somewhere");
    koma_trial_cover(trial, state->restartable.tile_edits.count, "a tile has been changed");
    koma_trial_cover(trial, world->sim.changed.count, "an actor has just been removed");
    koma_trial_cover(trial, state->restart_point.restartable.scripts.threads.count,
                     "the restart point has a thread");
}

static void has_the_same_future(koma_trial *trial, void *context)
{
    (void)context;
    const koma_world *world = koma_trial_world(trial);
    const koma_world_info info = koma_world_describe(world);
    koma_world *twin = koma_world_create(info.map, &(koma_world_def){.seed = info.seed});
    koma_painter *painter = koma_painter_create(info.map, (koma_display_caps){0});
    uint32_t random = (uint32_t)info.seed;
    while (koma_trial_step(trial)) {
        /* Sometimes between the events of one tick. */
        for (uint32_t i = 0; koma_trial_input(trial, i); i++) {
            koma_world_input(twin, *koma_trial_input(trial, i));
            if (random_between(&random, 0, 7) == 0)
                twin = reloaded(trial, twin);
        }
        koma_world_step(twin);
        const bool reloads = random_between(&random, 0, 11) == 0;
        if (reloads) {
            cover(trial, world);
            twin = reloaded(trial, twin);
        }
        const char *part = difference(world, twin);
        if (!part && reloads && random % 4 == 0 && !same_frame(painter, world, twin))
            part = "frame";
        if (part)
            koma_trial_fail(trial, (koma_handle){0}, "a loaded world differs in its %s", part);
    }
    koma_painter_destroy(painter);
    koma_world_destroy(twin);
}

PROPERTY(a_loaded_room_has_the_same_future, .generate = scripted_room, .runs = 200)
{
    has_the_same_future(trial, NULL);
}

PROPERTY(a_loaded_room_that_falls_or_wraps_has_the_same_future, .generate = scripted_wrapping_room,
         .runs = 100)
{
    has_the_same_future(trial, NULL);
}

static const koma_map_def MAPS[] = {
    {.path = "maps/village.map"},        {.path = "tests/frozen/events.map"},
    {.path = "tests/frozen/models.map"}, {.path = "tests/frozen/crowd.map"},
    {.path = "maps/grid.map"},           {.text = FALLER_MAP, .rules = &FALLER_RULES},
    {.path = "maps/platform.map"},       {.path = "tests/frozen/values.map"},
    {.path = "tests/property/fair.map"}, {.path = "tests/frozen/market.map"},
};

/* A frozen map asserts what holds in its own recording, which random play need not keep to. */
static koma_map *map_without_assertions(koma_map_def def)
{
    if (def.path) {
        def.text = text_of_file(def.path);
        def.path = NULL;
    }
    for (const char *line; (line = strstr(def.text, "  assert "));)
        def.text = text_format("%.*s//%s", (int)(line - def.text), def.text, line + 2);
    return koma_map_create(&def, NULL);
}

TEST_EACH(a_loaded_map_has_the_same_future, LENGTH(MAPS))
{
    koma_map *map = map_without_assertions(MAPS[_i]);
    ck_assert_ptr_nonnull(map);
    const char *complaint = property_run(
        "a_loaded_map_has_the_same_future",
        (koma_property){.check = has_the_same_future, .map = map, .runs = 8, .ticks = 600});
    ck_assert_msg(!complaint, "%s", complaint);
    koma_map_destroy(map);
}

/* One player comes, goes, presses or clicks, in both worlds. */
static void stir(koma_world *const worlds[2], uint32_t *random)
{
    const uint32_t seat = (uint32_t)random_between(random, 1, 3);
    const int32_t deed = random_between(random, 0, 9);
    const koma_input input = {
        .kind = random_between(random, 0, 1) ? KOMA_INPUT_PRESS : KOMA_INPUT_RELEASE,
        .button = deed < 7 ? KOMA_POINTER : (koma_button)random_between(random, 0, KOMA_ACTION),
        .x = random_between(random, 160, 480),
        .y = random_between(random, 140, 240)};
    for (uint32_t i = 0; i < 2; i++) {
        koma_world_select(worlds[i], seat);
        if (deed == 0)
            koma_world_quit(worlds[i], seat);
        else if (deed < 5)
            koma_world_join(worlds[i], seat, deed == 1 ? "Bob" : "Ann");
        else
            koma_world_input(worlds[i], input);
    }
}

static bool same_text(const koma_world *a, const koma_world *b)
{
    char *texts[2] = {state_text(a), state_text(b)};
    const bool same = strcmp(texts[0], texts[1]) == 0;
    free(texts[0]);
    free(texts[1]);
    return same;
}

/* Runs a tick of the world, and of one that is loaded from it. Returns what differs, or NULL. */
static const char *step_beside_a_twin(koma_world *world, koma_painter *painter, uint32_t *random)
{
    koma_world *twin = continued_on(koma_world_describe(world).map, world, NULL, NULL);
    ck_assert_ptr_nonnull(twin);
    koma_world_select(twin, koma_world_selected(world));
    for (int32_t deeds = random_between(random, -1, 3); deeds > 0; deeds--)
        stir((koma_world *[]){world, twin}, random);
    ck_assert(koma_world_step(world) == KOMA_OK && koma_world_step(twin) == KOMA_OK);
    const char *part = difference(world, twin);
    if (!part && !same_text(world, twin))
        part = "text";
    if (!part && *random % 4 == 0 && has_viewer(world) && !same_frame(painter, world, twin))
        part = "frame";
    koma_world_destroy(twin);
    return part;
}

static const char *const SHARED_MAPS[] = {"tests/property/gathering.map", "maps/arena.map",
                                          "tests/transcript/party.map"};

/* As in a room, which each member enters by loading its state. */
TEST_EACH(a_loaded_game_has_the_same_future_while_players_come_and_go, LENGTH(SHARED_MAPS))
{
    koma_map *map = koma_map_load(SHARED_MAPS[_i], NULL);
    ck_assert_ptr_nonnull(map);
    koma_painter *painter = koma_painter_create(map, (koma_display_caps){0});
    for (uint32_t seed = 1; seed <= 12; seed++) {
        uint32_t random = random_stream(seed, 0);
        koma_world *world = koma_world_create(map, &(koma_world_def){.seed = seed});
        for (uint32_t tick = 0; tick < 300; tick++) {
            const char *part = step_beside_a_twin(world, painter, &random);
            ck_assert_msg(!part, "seed %u, tick %u: a loaded world differs in its %s", seed, tick,
                          part);
        }
        koma_world_destroy(world);
    }
    koma_painter_destroy(painter);
    koma_map_destroy(map);
}
