/* Makes memory run out at each place that asks for it, through all the cases of the transcripts.
 * Each attempt must either say so, or give just what it gives with memory to spare. */
#include <stdlib.h>
#include <string.h>

#include "core/base/array.h"
#include "core/koma_save.h"
#include "core/save/checkpoint.h"
#include "core/script/expect.h"
#include "core/script/value_json.h"
#include "core/world/world.h"
#include "tests/support/scratch.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"
#include "tests/transcript/games.h"
#include "tests/transcript/stage.h"

/* ---- The allocator ---- */

static struct {
    bool is_armed, has_failed;
    uintptr_t stack;
    uint8_t tried[1 << 20]; /* by a hash of the place */
} failures;

/* A place is known by the code that asks and by the depth of the stack, which tells most of its
 * callers apart. Each place fails once. */
static bool fails(const void *caller, const void *frame)
{
    const uintptr_t code = (uintptr_t)caller - (uintptr_t)&fails;
    const uintptr_t depth = failures.stack - (uintptr_t)frame;
    uint8_t *tried = &failures.tried[random_stream(code, (uint32_t)depth) % sizeof failures.tried];
    if (!failures.is_armed || failures.has_failed || *tried || depth > 200000)
        return false;
    failures.has_failed = true;
    *tried = 1;
    return true;
}

/* Replaces the C library's in this program. The pointer is volatile so that the compiler does not
 * turn these lines back into a call of calloc. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void *calloc(size_t count, size_t size)
{
    if (fails(__builtin_return_address(0), __builtin_frame_address(0)))
        return NULL;
    void *volatile items = malloc(count * size);
    return items ? memset(items, 0, count * size) : NULL;
}

#define array_grow usual_array_grow
#include "core/base/array.c" /* NOLINT(bugprone-suspicious-include): replaces the library's copy */
#undef array_grow

/* An array gets no spare room, so that each addition to it may fail. What it does get is junk, and
 * so is what it leaves behind. */
void *array_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size)
{
    const size_t size = *capacity * item_size;
    if (fails(__builtin_return_address(0), __builtin_frame_address(0)))
        return items;
    if (size > 4096)
        return usual_array_grow(items, capacity, wanted, item_size);
    void *volatile left = items;
    char *moved = memset(malloc(wanted * item_size), 0xa5, wanted * item_size);
    array_copy(moved, items, size);
    if (size > 0)
        memset(left, 0xa5, size);
    free(left);
    *capacity = (uint32_t)wanted;
    return moved;
}

/* What an attempt gives if it has reported that memory ran out. Else it gives a digest. */
#define NO_MEMORY UINT64_MAX

typedef uint64_t attempt(const void *context);

static void try_failures(attempt *run, const void *context, const char *input)
{
    uint64_t results[1000];
    uint32_t count = 0;
    failures.stack = (uintptr_t)__builtin_frame_address(0);
    do {
        failures.has_failed = false;
        failures.is_armed = count + 1 < LENGTH(results);
        results[count++] = run(context);
        failures.is_armed = false;
    } while (failures.has_failed);
    for (uint32_t i = 0; i < count; i++)
        if (results[count - 1] == NO_MEMORY ||
            (results[i] != NO_MEMORY && results[i] != results[count - 1]))
            ck_abort_msg("failure %u of %u gives a wrong result for:\n%.1500s", i + 1, count,
                         input);
}

static uint64_t digest_of_error(const koma_error *error)
{
    return error->status == KOMA_NO_MEMORY ? NO_MEMORY : stream_of(word_of(error->message));
}

static uint64_t digest_of_state(const koma_world *world)
{
    char *text = NULL;
    if (koma_world_error(world)->status != KOMA_OK)
        return digest_of_error(koma_world_error(world));
    const size_t size = koma_world_save(world, &text, &(size_t){0});
    const uint64_t digest = size ? stream_of((struct word){text, size}) : NO_MEMORY;
    free(text);
    return digest;
}

static uint64_t combined(uint64_t first, uint64_t second)
{
    return first == NO_MEMORY || second == NO_MEMORY ? NO_MEMORY : first * 31 + second;
}

/* ---- Compiling and running ---- */

static uint64_t digest_of_run(const koma_map *map)
{
    koma_world *world = stage_world(map);
    uint64_t digest = world ? 0 : NO_MEMORY;
    for (uint32_t tick = 0; digest != NO_MEMORY && tick < 6; tick++) {
        digest = stage_give_input(world, tick) ? digest : NO_MEMORY;
        koma_world_step(world);
        digest = combined(digest, digest_of_state(world));
        digest = combined(digest, world->scripts.log.lines.count);
    }
    koma_world_destroy(world);
    return digest;
}

static uint64_t compile_and_run(const void *text)
{
    koma_error error;
    koma_map *map = koma_map_create(&(koma_map_def){.text = text}, &error);
    const uint64_t digest = map ? digest_of_run(map) : digest_of_error(&error);
    koma_map_destroy(map);
    return digest;
}

static void try_script(struct variant variant, void *context)
{
    (void)context;
    struct staged_case staged = stage_case(variant.text);
    if (strlen(variant.text) < 600 && !strstr(variant.text, "000"))
        try_failures(compile_and_run, staged.map.bytes.at, variant.text);
    buffer_free(&staged.map);
}

TEST(compiling_and_running_report_a_lack_of_memory)
{
    run_cases(
        "tests/transcript/script.cases",
        &(struct case_runner){.run = try_script, .values = STAGE_VALUES, .most_combinations = 3});
}

/* ---- Expressions ---- */

struct evaluation {
    const koma_world *world;
    const char *text;
};

static uint64_t ask(const void *context)
{
    const struct evaluation *question = context;
    koma_error error;
    struct report report = report_into(&error, 1);
    const struct line line = line_of(question->text, strlen(question->text), (struct place){0});
    struct words words = words_of(&line, &report);
    return expect_holds(&question->world->sim, &words) ? 1 : digest_of_error(&error);
}

static void try_expression(struct variant variant, void *world)
{
    if (strlen(variant.text) < 200 && !strstr(variant.text, "repeat([0]"))
        try_failures(ask, &(struct evaluation){world, variant.text}, variant.text);
}

TEST(expressions_report_a_lack_of_memory)
{
    struct staged_case staged = stage_case("");
    koma_map *map = map_of_text(staged.map.bytes.at);
    koma_world *world = stage_world(map);
    run_cases("tests/transcript/expression.cases",
              &(struct case_runner){try_expression, world, STAGE_VALUES, .most_combinations = 60});
    koma_world_destroy(world);
    koma_map_destroy(map);
    buffer_free(&staged.map);
}

/* ---- Loading ---- */

struct loading {
    const koma_map *map;
    koma_load_def def;
};

static uint64_t load(const void *context)
{
    const struct loading *loading = context;
    koma_load_report report = {0};
    koma_error error;
    koma_world *world = koma_world_load(loading->map, &loading->def, &report, &error);
    if (!world)
        return digest_of_error(&error);
    uint64_t digest =
        combined(digest_of_state(world), stream_of((struct word){(char *)&report, sizeof report}));
    koma_world_step(world);
    digest = combined(digest, digest_of_state(world));
    koma_world_destroy(world);
    return digest;
}

static void try_facts(struct variant variant, void *map)
{
    if (strlen(variant.text) < 1000)
        try_failures(load, &(struct loading){map, {.text = variant.text}}, variant.text);
}

TEST(loading_written_facts_reports_a_lack_of_memory)
{
    struct staged_case staged = stage_case(STAGE_PROPS);
    koma_map *map = map_of_text(staged.map.bytes.at);
    run_cases("tests/transcript/state.cases",
              &(struct case_runner){try_facts, map, STAGE_VALUES, .most_combinations = 1});
    koma_map_destroy(map);
    buffer_free(&staged.map);
}

static void try_state(const koma_map *map, const char *state, void *edited)
{
    const koma_load_def def = {.text = state, .previous = map, .end_stuck_handlers = true};
    try_failures(load, &(struct loading){map, def}, state);
    try_failures(load, &(struct loading){edited, def}, state);
}

TEST(ending_the_touches_that_an_edit_takes_reports_a_lack_of_memory)
{
    static const char MAP[] = "koma-map 1\ntile .\nvar n\nscene s\n|..\nplayer at=0,0\n"
                              "actor box at=1,0 pushable\n"
                              "actor plate at=1,0\non leave box\nset n += 1\nend\n";
    koma_world *world = world_from(MAP);
    koma_map *edited = map_of_text(text_replace(MAP, "plate", "switch"));
    run(world, 1);
    char *state = state_text(world);
    try_state(koma_world_describe(world).map, state, edited);
    free(state);
    koma_map_destroy(edited);
}

/* The edit adds a row to the first scene, and changes some words, effects and names. */
TEST_EACH(loading_a_game_reports_a_lack_of_memory, GAME_COUNT)
{
    static const char *const EDITS[][2] = {
        {"say \"", "say \"Oh. "},
        {"finish \"", "finish \"Oh. "},
        {"  wait", "  set last = 1\n  wait"},
        {"pocket", "purse"},
        {"duck", "drake"},
        {"moth", "gnat"},
    };
    struct buffer text = {0};
    int32_t rows = -1; /* since the first scene began */
    for (const char *at = text_of_file(GAMES[_i].path); *at; at += strcspn(at, "\n") + 1) {
        const char *line = text_format("%.*s\n", (int)strcspn(at, "\n"), at);
        for (size_t i = 0; i < LENGTH(EDITS); i++)
            if (strstr(line, EDITS[i][0]))
                line = text_replace(line, EDITS[i][0], EDITS[i][1]);
        rows += rows < 0 ? strncmp(line, "scene ", 6) == 0 : *line == '|';
        if (rows == 2 && *line == '|')
            buffer_format(&text, "|%.*s\n", (int)strlen(line) - 2, "..........");
        buffer_text(&text, line);
    }
    koma_map *edited = map_of_text(text_in(&text));
    visit_states(&GAMES[_i], 3, 13, try_state, edited);
    koma_map_destroy(edited);
    buffer_free(&text);
}
