/* koma_property_check: makes a room and input for each run, and shrinks the first that fails. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/base/random.h"
#include "core/explore/gestures.h"
#include "core/explore/room.h"
#include "core/explore/shrink.h"
#include "core/explore/trial.h"

enum {
    DEFAULT_RUNS = 500,
    DEFAULT_TICKS = 300,
    SHRINK_TICKS = 2 * 1000 * 1000,
};

/* A trial that a property has started beside its main one, with all that it borrows. */
struct twin {
    struct twin *next;
    koma_trial trial;
    koma_room room;
    koma_map *room_map;
    struct input_log log;
};

struct property_test {
    koma_property property; /* with its defaults filled in */
    koma_verdict *verdict;
    bool shrinking;
    bool unrepeatable; /* the failing run passed when it was played again */

    /* The current run; while shrinking, the simplest that is known to fail. */
    koma_room room;
    koma_map *room_map; /* NULL on a given map */
    struct input_log log;
    struct fault fault;

    koma_trial trial;
    struct twin *twins;
};

static const koma_map *map_of(const struct property_test *test)
{
    return test->room_map ? test->room_map : test->property.map;
}

/* ---- What a property calls ---- */

const koma_room *koma_trial_room(const koma_trial *trial)
{
    return trial->room;
}

bool koma_trial_fail(koma_trial *trial, koma_handle blame, const char *format, ...)
{
    koma_trial *main_trial = &trial->test->trial;
    /* A failure is shrunk and recorded by the first trial's ticks, so that one catches up. */
    while (koma_world_tick(main_trial->world) < koma_world_tick(trial->world) &&
           koma_trial_step(main_trial))
        continue;
    if (fault_found(&main_trial->fault))
        return false;
    va_list arguments;
    va_start(arguments, format);
    trial_fail_v(main_trial, world_resolve(main_trial->world, blame), format, arguments);
    va_end(arguments);
    main_trial->fault.outcome = KOMA_CLAIM_FAILED;
    return false;
}

/* A property names a case in every tick, and nearly always by the same pointer. */
static koma_case *find_case(koma_verdict *verdict, const char *name)
{
    for (uint32_t i = 0; i < verdict->case_count; i++)
        if (verdict->cases[i].name == name)
            return &verdict->cases[i];
    for (uint32_t i = 0; i < verdict->case_count; i++)
        if (strcmp(verdict->cases[i].name, name) == 0)
            return &verdict->cases[i];
    if (verdict->case_count == KOMA_CASES_MAX)
        return NULL;
    verdict->cases[verdict->case_count].name = name;
    return &verdict->cases[verdict->case_count++];
}

bool koma_trial_cover(koma_trial *trial, bool arose, const char *name)
{
    koma_verdict *verdict = trial->test->verdict;
    if (trial->test->shrinking)
        return arose;
    koma_case *found = find_case(verdict, name);
    if (found)
        found->times += arose;
    else
        error_set(&verdict->error, KOMA_OVER_LIMIT, (struct place){0},
                  "a property can name at most %d cases", KOMA_CASES_MAX);
    return arose;
}

koma_trial *koma_trial_twin(koma_trial *trial, const koma_room *room,
                            koma_input (*change)(koma_input input, void *context), void *context)
{
    struct property_test *test = trial->test;
    struct twin *twin = calloc(1, sizeof *twin);
    if (!twin)
        return NULL;
    twin->next = test->twins;
    test->twins = twin;
    twin->trial.test = test;
    twin->trial.room = room ? &twin->room : trial->room;
    if (room) {
        twin->room = *room;
        twin->room_map = room_load(room, &test->property, NULL);
        if (!twin->room_map)
            return NULL;
    }
    input_log_copy(&twin->log, trial->log);
    for (uint32_t i = 0; change && i < twin->log.events.count; i++)
        twin->log.events.at[i].input = change(twin->log.events.at[i].input, context);
    trial_start(&twin->trial, room ? twin->room_map : trial->world->sim.map, &twin->log);
    return fault_found(&twin->trial.fault) ? NULL : &twin->trial;
}

static void free_twins(struct property_test *test)
{
    while (test->twins) {
        struct twin *twin = test->twins;
        test->twins = twin->next;
        trial_free(&twin->trial);
        input_log_free(&twin->log);
        koma_map_destroy(twin->room_map);
        free(twin);
    }
}

/* ---- Running and shrinking ---- */

/* Leaves any fault in the test's trial. */
static bool holds_for(struct property_test *test, const koma_room *room, const koma_map *map,
                      const struct input_log *log)
{
    koma_trial *trial = &test->trial;
    trial->room = test->property.map ? NULL : room;
    trial_start(trial, map, log);
    if (!fault_found(&trial->fault))
        test->property.check(trial, test->property.context);
    free_twins(test);
    /* A random room may have no free place for an actor, which stops its world. */
    if (trial->room && trial->fault.outcome == KOMA_WORLD_STOPPED && trial->world->physics.no_room)
        trial->fault = (struct fault){0};
    return !fault_found(&trial->fault);
}

static uint32_t fails_in_room_at(struct property_test *test, const koma_room *room,
                                 const koma_map *map, const struct input_log *log)
{
    holds_for(test, room, map, log);
    return fault_matches(&test->trial.fault, &test->fault) ? test->trial.fault.tick : NONE;
}

static uint32_t fails_at(void *context, const struct input_log *log)
{
    struct property_test *test = context;
    return fails_in_room_at(test, &test->room, map_of(test), log);
}

static bool shrink_room(struct property_test *test)
{
    bool shrank = false;
    for (uint32_t edit = 0; test->room_map && edit < room_edit_count(&test->room);) {
        koma_room simpler = test->room;
        koma_map *map =
            room_edit(&simpler, edit) ? room_load(&simpler, &test->property, NULL) : NULL;
        const uint32_t tick = map ? fails_in_room_at(test, &simpler, map, &test->log) : NONE;
        /* A world may not outlive its map. */
        trial_free(&test->trial);
        if (tick == NONE) {
            koma_map_destroy(map);
            edit++;
            continue;
        }
        koma_map_destroy(test->room_map);
        test->room_map = map;
        test->room = simpler;
        input_log_cut(&test->log, tick);
        shrank = true;
    }
    return shrank;
}

static void shrink(struct property_test *test)
{
    struct shrinker shrinker = {.best = &test->log,
                                .fails_at = fails_at,
                                .context = test,
                                .budget_ticks = SHRINK_TICKS,
                                .may_click = test->property.gestures & KOMA_GESTURE_CLICK};
    test->shrinking = true;
    test->fault = test->trial.fault;
    input_log_cut(&test->log, test->fault.tick);
    test->verdict->events_found = test->log.events.count;
    for (bool shrank = true; shrank;) {
        shrank = shrink_room(test);
        shrinker.map = map_of(test);
        shrank |= shrinker_run(&shrinker);
    }
    test->unrepeatable = fails_at(test, &test->log) == NONE;
    if (!test->unrepeatable)
        test->fault = test->trial.fault;
}

/* A run depends on the seed and its own number, and on no run before it. */
static bool generate_run(struct property_test *test, uint32_t run)
{
    const koma_property *property = &test->property;
    koma_room *room = &test->room;
    *room = (koma_room){.random = random_stream(property->seed, run)};
    if (!property->map) {
        if (property->generate)
            property->generate(room, property->context);
        else
            koma_room_busy(room, property->model);
        koma_world_destroy(test->trial.world);
        test->trial.world = NULL;
        koma_map_destroy(test->room_map);
        koma_error error;
        test->room_map = room_load(room, property, &error);
        if (!test->room_map)
            return error_set(&test->verdict->error, error.status,
                             (struct place){error.file, error.line, error.column},
                             "run %" PRIu32 " made a bad room: %s", run + 1, error.message);
    }
    input_log_cut(&test->log, 0);
    test->log.seed = random_next(&room->random);
    gestures_append(&test->log, property->map ? property->map : test->room_map, property->gestures,
                    property->ticks, &room->random);
    return true;
}

static void play_runs(struct property_test *test)
{
    koma_verdict *verdict = test->verdict;
    while (verdict->error.status == KOMA_OK && verdict->runs < test->property.runs &&
           generate_run(test, verdict->runs)) {
        const bool held = holds_for(test, &test->room, map_of(test), &test->log);
        verdict->runs++;
        if (test->trial.fault.error.status == KOMA_NO_MEMORY) {
            error_no_memory(&verdict->error);
            return;
        }
        verdict->ticks += koma_world_tick(test->trial.world);
        if (!held) {
            shrink(test);
            verdict_set_fault(verdict, &test->fault, &test->log, map_of(test), NULL);
        }
    }
}

/* ---- The verdict ---- */

/* A property that never met what it is about has shown nothing. */
static void require_cases(koma_verdict *verdict)
{
    for (uint32_t i = 0; i < verdict->case_count && verdict->error.status == KOMA_OK; i++)
        if (verdict->cases[i].times == 0)
            error_set(&verdict->error, KOMA_EXPECTATION_FAILED, (struct place){0},
                      "this case never arose: %s", verdict->cases[i].name);
    if (verdict->ticks == 0)
        error_set(&verdict->error, KOMA_EXPECTATION_FAILED, (struct place){0},
                  "no tick was run; the property must call koma_trial_step");
    if (verdict->error.status != KOMA_OK)
        verdict->outcome = KOMA_CASE_MISSED;
}

static void save_recording(const struct property_test *test)
{
    koma_verdict *verdict = test->verdict;
    const koma_rules *rules = koma_map_describe(map_of(test)).rules;
    char path[sizeof verdict->error.file];
    printable_copy(path, sizeof path, test->property.save_as);
    FILE *file = fopen(test->property.save_as, "w");
    const bool written = file && fputs(verdict->recording, file) >= 0;
    if (file && fclose(file) == 0 && written)
        verdict_add(verdict, "\n  to see it: %s watch %s", rules ? rules->name : "koma", path);
    else
        verdict_add(verdict, "\n  cannot write %s: %s", path, strerror(errno));
}

static void step_to_the_end(koma_trial *trial, void *context)
{
    (void)context;
    while (koma_trial_step(trial))
        continue;
}

static bool admit(const koma_property *property, koma_error *error)
{
    const char *mistake = NULL;
    if (property->gestures & ~(uint32_t)KOMA_GESTURES_ALL)
        mistake = "`gestures` has a bit that is no gesture";
    if (property->map &&
        (property->generate || property->model || property->rules || property->declarations))
        mistake = "`generate`, `model`, `rules` and `declarations` are for rooms, not for a `map`";
    if (property->generate && property->model)
        mistake = "`model` is for the default rooms; a generator picks the player's itself";
    return mistake ? error_set(error, KOMA_BAD_ARGUMENT, (struct place){0}, "%s", mistake)
                   : verdict_admit(property->map, property->ticks, error);
}

static koma_property with_defaults(koma_property property)
{
    property.check = property.check ? property.check : step_to_the_end;
    property.model = property.model ? property.model : KOMA_WALK;
    property.gestures = property.gestures ? property.gestures : KOMA_GESTURES_ALL;
    property.runs = property.runs ? property.runs : DEFAULT_RUNS;
    property.ticks = property.ticks ? property.ticks : DEFAULT_TICKS;
    return property;
}

bool koma_property_check(const koma_property *property, koma_verdict *verdict)
{
    struct property_test test = {.property = with_defaults(*property), .verdict = verdict};
    test.trial.test = &test;
    *verdict = (koma_verdict){0};
    if (admit(property, &verdict->error))
        play_runs(&test);
    if (verdict->error.status == KOMA_OK)
        require_cases(verdict);

    const bool passed = verdict_finish(verdict, property->seed);
    if (verdict->recording && test.room_map)
        verdict_add(verdict, ", actors: %" PRIu32 ", walls: %" PRIu32, test.room.actor_count,
                    test.room.wall_count);
    if (verdict->recording && test.unrepeatable)
        verdict_add(verdict, "\n  it did not fail again when played up to that tick: does the "
                             "check, or a rule, keep state of its own?");
    if (verdict->recording && property->save_as)
        save_recording(&test);
    trial_free(&test.trial);
    input_log_free(&test.log);
    koma_map_destroy(test.room_map);
    return passed;
}
