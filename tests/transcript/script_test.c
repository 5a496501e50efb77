/* Each case of script.cases is compiled and, if it has no mistake, run and saved. */
#include "core/koma_save.h"
#include "core/load/load.h"
#include "core/world/world.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/transcript/observe.h"
#include "tests/transcript/stage.h"
#include "tests/transcript/transcript.h"

static const char *const WRONG_WORDS[] = {
    "1",       "0.5",   "n",
    "t",       "l",     "a",
    "N",       "ROWS",  "v[9]",
    "v[11]",   "none",  "self",
    "mara",    "gate",  "cave",
    "imp",     "face",  "tick",
    "slow(1)", "\"w\"", "\"ab\"",
    "\"",      "(",     ")",
    "[",       "]",     ",",
    ".",       "=",     "-",
    "+",       " is ",  " if ",
    "end",     "else",  "player",
    "other",   "hp",    "random(1, 2)",
    "pop(l)",  "//",    "{",
    "bat",     "off",
};

static void note_report(const struct report *report, const char *what)
{
    for (uint32_t i = 0; i < report->count; i++)
        note("  %s %d at %u:%u: %s", what, report->kept[i].status, report->kept[i].line,
             report->kept[i].column, report->kept[i].message);
    if (report->found > report->count)
        note("  %u were found", report->found);
}

/* Damage may make a loop endless, and running out of steps takes long. */
static bool has_loop(const struct program *program)
{
    for (uint32_t i = 0; i < program->statements.count; i++)
        if (verb_has(program->statements.at[i].verb, VERB_LOOPS))
            return true;
    return false;
}

static void note_kept(const koma_world *world)
{
    char *kept = NULL;
    if (koma_world_kept(world, &kept, &(size_t){0}) > 0)
        note("  kept: %.400s", kept);
    free(kept);
}

/* An undamaged case runs until no thread is left, and is saved and loaded in each tick. */
static void note_run(const koma_map *map, bool is_damaged, const char *usual)
{
    koma_world *world = stage_world(map);
    for (uint32_t tick = 0; tick < (is_damaged ? 1 : 16); tick++) {
        stage_give_input(world, tick);
        if (!note_step(world))
            break;
        if (map->program->statuses.count > 0)
            note("  status: %s", koma_world_status(world));
        if (is_damaged)
            break;
        note_state(world, usual);
        note_kept(world);
        koma_world *loaded = saved_and_loaded(world);
        koma_world_destroy(world);
        world = loaded;
        if (world->sim.state.restartable.scripts.threads.count == 0)
            break;
    }
    koma_world_destroy(world);
}

static void run_case(struct variant variant, void *usual)
{
    static koma_findings findings;
    struct report mistakes = report_into(findings.mistakes, KOMA_FINDINGS_MAX);
    struct report warnings = report_into(findings.warnings, KOMA_FINDINGS_MAX);
    struct staged_case staged = stage_case(variant.text);
    koma_map *map = map_create(&(koma_map_def){.text = staged.map.bytes.at}, &mistakes, &warnings);
    note_report(&mistakes, "mistake");
    note_report(&warnings, "warning");
    if (map)
        note_program(map, staged.first_line, staged.last_line);
    if (map && !(variant.is_damaged && has_loop(map->program)))
        note_run(map, variant.is_damaged, usual);
    koma_map_destroy(map);
    buffer_free(&staged.map);
}

TEST(scripts_compile_and_run_as_they_did)
{
    struct staged_case empty = stage_case("");
    koma_map *map = koma_map_create(&(koma_map_def){.text = empty.map.bytes.at}, NULL);
    koma_world *world = stage_world(map);
    char *usual = state_text(world);

    transcript_open("script");
    run_cases("tests/transcript/script.cases",
              &(struct case_runner){.run = run_case,
                                    .context = usual,
                                    .values = STAGE_VALUES,
                                    .most_combinations = 40,
                                    .wrong_words = WORD_LIST(WRONG_WORDS),
                                    .replacements = 5});
    transcript_close();
    free(usual);
    koma_world_destroy(world);
    koma_map_destroy(map);
    buffer_free(&empty.map);
}
