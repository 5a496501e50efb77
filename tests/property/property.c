#include "tests/property/property.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#include "core/base/number.h"
#include "core/base/random.h"
#include "core/explore/shrink.h"
#include "tui/files/files.h"

enum {
    DEFAULT_RUNS = 500,
    DEFAULT_TICKS = 300,
    CASES_MAX = 16,
    SHRINK_TICKS = 2 * 1000 * 1000,
};

/* One map and one tape, and what came of them. */
struct example {
    const struct property *property;
    struct sketch sketch;
    koma_map *map;
    struct tape tape;
    struct trial trial;
    struct fault fault;
};

static struct {
    const char *name;
    uint64_t times;
} cases[CASES_MAX];

/* Within what Check will pass on. */
static char complaint[3000];

bool cover(bool arose, const char *name)
{
    size_t i = 0;
    while (i + 1 < CASES_MAX && cases[i].name && cases[i].name != name &&
           strcmp(cases[i].name, name) != 0)
        i++;
    cases[i].name = name;
    cases[i].times += arose;
    return arose;
}

/* A long run would pass Check's time limit, which binds only tests that it forks. */
__attribute__((constructor)) static void allow_long_runs(void)
{
    if (getenv("KOMA_RUNS"))
        setenv("CK_FORK", "no", false);
}

static uint64_t setting(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    ck_assert_msg(!text || number_parse_unsigned(text, strlen(text), &otherwise) == NUMBER_OK,
                  "%s must be a whole number", name);
    return otherwise;
}

/* ---- Running and shrinking ---- */

/* Leaves any fault in the example's trial. */
static bool holds_for(struct example *example, const struct sketch *sketch, const koma_map *map,
                      const struct tape *tape)
{
    struct trial *trial = &example->trial;
    trial_start(trial, map, tape);
    if (!example->property->holds(trial, sketch))
        trial_fail(trial, NONE, "the property does not hold");
    /* A random scene may leave an actor no room, and the rules then stop the world. */
    if (strstr(trial->fault.error.message, "has no room for"))
        trial->fault = (struct fault){0};
    return !fault_found(&trial->fault);
}

static uint32_t judge_with(struct example *example, const struct sketch *sketch,
                           const koma_map *map, const struct tape *tape)
{
    holds_for(example, sketch, map, tape);
    return fault_matches(&example->trial.fault, &example->fault) ? example->trial.fault.tick : NONE;
}

static uint32_t judge(void *context, const struct tape *tape)
{
    struct example *example = context;
    return judge_with(example, &example->sketch, example->map, tape);
}

static bool shrink_sketch(struct example *example)
{
    bool shrank = false;
    for (uint32_t edit = 0; edit < sketch_edit_count(&example->sketch);) {
        struct sketch simpler = example->sketch;
        koma_map *map = sketch_edit(&simpler, edit) ? sketch_load(&simpler, NULL) : NULL;
        const uint32_t tick = map ? judge_with(example, &simpler, map, &example->tape) : NONE;
        if (tick == NONE) {
            koma_map_destroy(map);
            edit++;
            continue;
        }
        koma_map_destroy(example->map);
        example->map = map;
        example->sketch = simpler;
        tape_cut(&example->tape, tick);
        shrank = true;
    }
    return shrank;
}

static void shrink(struct example *example)
{
    struct shrinker shrinker = {.best = &example->tape,
                                .judge = judge,
                                .context = example,
                                .budget_ticks = SHRINK_TICKS,
                                .may_click = example->property->gestures & GESTURE_CLICK};
    example->fault = example->trial.fault;
    tape_cut(&example->tape, example->fault.tick);
    for (bool shrank = true; shrank;) {
        shrank = shrink_sketch(example);
        shrinker.map = example->map;
        shrank |= shrinker_run(&shrinker);
    }
    if (judge(example, &example->tape) != NONE)
        example->fault = example->trial.fault;
}

/* ---- Reporting ---- */

static void save_failure(const struct example *example, char *path, size_t capacity)
{
    const int build = (int)(strrchr(KOMA_PROGRAM, '/') - KOMA_PROGRAM);
    snprintf(path, capacity, "%.*s/failures", build, KOMA_PROGRAM);
    mkdir(path, 0777);
    snprintf(path, capacity, "%.*s/failures/%s.replay", build, KOMA_PROGRAM,
             example->property->name);

    struct buffer text = {0};
    koma_error error;
    ck_assert(fault_write_recording(&example->fault, &example->tape, example->map, &text));
    FILE *file = files_create(path, true, &error);
    if (file)
        fwrite(text.bytes.at, 1, text.bytes.count, file);
    buffer_free(&text);
    ck_assert_msg(file && files_close(file, path, &error), "%s: %s", path, error.message);
}

static void complain_of_fault(const struct example *example, uint64_t seed, uint64_t runs)
{
    char path[1024];
    save_failure(example, path, sizeof path);
    snprintf(complaint, sizeof complaint,
             "failed at tick %" PRIu32 ": %s\n"
             "  shrunk to input events: %" PRIu32 ", actors: %" PRIu32 ", walls: %" PRIu32 "\n"
             "  to see it: koma replay %s --trace\n"
             "  to find it again: KOMA_SEED=%" PRIu64 " KOMA_RUNS=%" PRIu64 " CK_RUN_CASE=%s",
             example->fault.tick, example->fault.error.message, example->tape.cues.count,
             example->sketch.figure_count, example->sketch.wall_count, path, seed, runs,
             example->property->name);
}

static void print_cases(const char *name, uint64_t runs, uint64_t ticks)
{
    printf("%s: %" PRIu64 " runs, %" PRIu64 " ticks\n", name, runs, ticks);
    for (size_t i = 0; i < CASES_MAX && cases[i].name; i++)
        printf("%12" PRIu64 "  %s\n", cases[i].times, cases[i].name);
    fflush(stdout);
}

static void complain_of_cases(void)
{
    if (!cases[0].name)
        snprintf(complaint, sizeof complaint, "no run reached a call of cover()");
    for (size_t i = 0; i < CASES_MAX && cases[i].name && !*complaint; i++)
        if (cases[i].times == 0)
            snprintf(complaint, sizeof complaint, "this case never arose: %s", cases[i].name);
}

/* A run depends on the seed and its own number, and on no run before it. */
static void generate(struct example *example, uint64_t seed, uint64_t run)
{
    const struct property *property = example->property;
    struct sketch *sketch = &example->sketch;
    koma_error error;
    *sketch = (struct sketch){.random = random_stream(seed, (uint32_t)run)};
    property->scene(sketch);
    koma_map_destroy(example->map);
    example->map = sketch_load(sketch, &error);
    if (!example->map)
        ck_abort_msg("run %" PRIu64 " made a bad map: line %" PRIu32 ": %s", run, error.line,
                     error.message);

    tape_cut(&example->tape, 0);
    example->tape.seed = random_next(&sketch->random);
    tape_generate(&example->tape, property->gestures, property->ticks, &sketch->random);
}

const char *property_check(struct property property)
{
    property.gestures = property.gestures ? property.gestures : GESTURES_ALL;
    property.ticks = property.ticks ? property.ticks : DEFAULT_TICKS;
    const uint64_t seed = setting("KOMA_SEED", 0);
    const uint64_t runs = setting("KOMA_RUNS", property.runs ? property.runs : DEFAULT_RUNS);
    struct example example = {.property = &property};
    uint64_t ticks = 0;
    memset(cases, 0, sizeof cases);
    *complaint = '\0';

    for (uint64_t run = 0; run < runs && !*complaint; run++) {
        generate(&example, seed, run);
        if (holds_for(&example, &example.sketch, example.map, &example.tape)) {
            ticks += koma_world_tick(example.trial.world);
        } else {
            shrink(&example);
            complain_of_fault(&example, seed, run + 1);
        }
    }
    if (!*complaint) {
        if (getenv("KOMA_RUNS"))
            print_cases(property.name, runs, ticks);
        complain_of_cases();
    }
    trial_free(&example.trial);
    tape_free(&example.tape);
    koma_map_destroy(example.map);
    return *complaint ? complaint : NULL;
}
