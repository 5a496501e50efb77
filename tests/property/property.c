#include "tests/property/property.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/number.h"
#include "tests/support/scratch.h"

/* A long run would pass Check's time limit, which binds only tests that it forks. */
__attribute__((constructor)) static void allow_long_runs(void)
{
    if (getenv("KOMA_RUNS"))
        setenv("CK_FORK", "no", false);
}

static uint64_t setting(const char *name, uint64_t otherwise, uint64_t most)
{
    const char *text = getenv(name);
    ck_assert_msg(!text || (number_parse_unsigned(text, strlen(text), &otherwise) == NUMBER_OK &&
                            otherwise <= most),
                  "%s must be a whole number, up to %" PRIu64, name, most);
    return otherwise;
}

static void print_cases(const char *name, const koma_verdict *verdict)
{
    printf("%s: %" PRIu32 " runs, %" PRIu64 " ticks\n", name, verdict->runs, verdict->ticks);
    for (uint32_t i = 0; i < verdict->case_count; i++)
        printf("%12" PRIu64 "  %s\n", verdict->cases[i].times, verdict->cases[i].name);
    fflush(stdout);
}

const char *failure_path(const char *name)
{
    const int build = (int)(strrchr(KOMA_PROGRAM, '/') - KOMA_PROGRAM);
    const char *folder = text_format("%.*s/failures", build, KOMA_PROGRAM);
    mkdir(folder, 0777);
    return text_format("%s/%s.replay", folder, name);
}

const char *property_run(const char *name, koma_property property)
{
    property.save_as = failure_path(name);
    property.seed = setting("KOMA_SEED", 0, UINT64_MAX);
    property.runs = (uint32_t)setting("KOMA_RUNS", property.runs, UINT32_MAX);

    koma_verdict verdict;
    const bool passed = koma_property_check(&property, &verdict);
    const bool run_failed = verdict.recording != NULL;
    koma_verdict_free(&verdict);
    if (run_failed)
        return text_format("%s\n  to find it again: KOMA_SEED=%" PRIu64 " KOMA_RUNS=%" PRIu32
                           " CK_RUN_CASE=%s",
                           verdict.message, property.seed, verdict.runs, name);
    if (getenv("KOMA_RUNS"))
        print_cases(name, &verdict);
    if (!passed)
        return text_format("%s", verdict.message);
    return verdict.case_count == 0 ? "no run reached a call of koma_trial_cover" : NULL;
}
