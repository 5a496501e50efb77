#include "tests/transcript/games.h"

#include "tests/support/scratch.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/transcript/observe.h"
#include "tests/transcript/transcript.h"

const struct sample_game GAMES[GAME_COUNT] = {
    {"alone", "tests/transcript/alone.map", 600},
    {"party", "tests/transcript/party.map", 600},
    {"fair", "tests/property/fair.map", 450},
    {"values", "tests/frozen/values.map", 300},
};

koma_map *map_of_text(const char *text)
{
    koma_error error;
    koma_map *map = koma_map_create(&(koma_map_def){.text = text}, &error);
    if (!map)
        ck_abort_msg("line %u: %s\n%.1500s", error.line, error.message, text);
    return map;
}

koma_map *game_map(const struct sample_game *game)
{
    return map_of_text(text_of_file(game->path));
}

static koma_input random_event(const koma_world *world, uint32_t *random)
{
    static const koma_input_kind RARE[] = {
        KOMA_INPUT_SKIP,   KOMA_INPUT_SKIP, KOMA_INPUT_SKIP,  KOMA_INPUT_CHOOSE,
        KOMA_INPUT_SCROLL, KOMA_INPUT_TYPE, KOMA_INPUT_ERASE, KOMA_INPUT_TYPE,
    };
    const koma_controls controls = koma_world_controls(world);
    koma_input event = {.button = (koma_button)random_between(random, 0, KOMA_OWN_BUTTON + 1)};
    if (controls.window != KOMA_WINDOW_CLOSED && random_between(random, 0, 2) > 0) {
        event = (koma_input){.kind = RARE[random_next(random) % LENGTH(RARE)]};
        event.choice = event.kind == KOMA_INPUT_CHOOSE ? (uint32_t)random_between(random, 1, 4) : 0;
        event.y = event.kind == KOMA_INPUT_SCROLL ? random_between(random, -2, 2) : 0;
        event.x = event.kind == KOMA_INPUT_TYPE ? " ,-9:A\xe9"[random_next(random) % 7] & 0xff : 0;
        return event;
    }
    if (controls.window != KOMA_WINDOW_CLOSED && random_between(random, 0, 1))
        event.button = KOMA_ACTION;
    const bool is_down = controls.down & KOMA_BUTTON_BIT(event.button);
    event.kind = is_down ? KOMA_INPUT_RELEASE : KOMA_INPUT_PRESS;
    if (event.button == KOMA_POINTER && !is_down) {
        event.x = random_between(random, 240, 400);
        event.y = random_between(random, 150, 230);
    }
    return event;
}

void give_random_input(koma_world *world, uint32_t *random)
{
    static const char *const NAMES[] = {"", "Ann", "Bo \"B\""};
    const uint32_t seats = koma_map_describe(koma_world_describe(world).map).seat_count;
    for (uint32_t seat = seats; seat > 0; seat--) {
        const int32_t roll = random_between(random, 0, 299);
        koma_world_select(world, seat);
        /* What is refused, such as a second join, changes nothing. */
        if (roll < 130)
            koma_world_input(world, random_event(world, random));
        else if (roll < 145 && seats > 1)
            koma_world_join(world, seat, any_of(WORD_LIST(NAMES), random));
        else if (roll < 148 && seats > 1)
            koma_world_quit(world, seat);
        else if (roll == 299 && random_between(random, 0, 2) == 0)
            koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    }
}

void visit_states(const struct sample_game *game, uint32_t seed, uint32_t period,
                  void (*visit)(const koma_map *map, const char *state, void *context),
                  void *context)
{
    koma_map *map = game_map(game);
    koma_world *world = koma_world_create(map, &(koma_world_def){.seed = seed});
    uint32_t random = random_stream(seed, 0);
    for (uint32_t tick = 1; tick <= game->ticks && koma_world_step(world) == KOMA_OK; tick++) {
        give_random_input(world, &random);
        if (tick % period == 0 && koma_world_error(world)->status == KOMA_OK) {
            char *state = state_text(world);
            visit(map, state, context);
            free(state);
        }
    }
    koma_world_destroy(world);
    koma_map_destroy(map);
}

char *note_load(const koma_map *map, const koma_map *previous, const char *state, uint32_t ticks)
{
    const koma_load_def def = {.text = state, .previous = previous, .end_stuck_handlers = true};
    koma_load_report report;
    koma_error error;
    koma_world *world = koma_world_load(map, &def, &report, &error);
    if (!world) {
        note_error(&error);
        return NULL;
    }
    note("  loaded: %u carried, %u edited, %u stuck at line %u and tick %u", report.carried_facts,
         report.edited_handlers, report.stuck_handlers, report.stuck_line, report.back_tick);
    char *again = state_text(world);
    note_new_lines(again, state);
    while (ticks-- > 0 && note_step(world))
        continue;
    koma_world_destroy(world);
    return again;
}
