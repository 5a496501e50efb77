#include "core/script/expect.h"

#include "core/compile/parser.h"
#include "core/script/condition.h"

/* Compiles the rest of `words` and works it out. With `must_hold`, a value of 0 is reported. */
static bool evaluate_words(const struct sim *sim, struct words *words, bool must_hold,
                           int64_t *value)
{
    struct program program = {0};
    struct parser parser = {
        .words = *words,
        .map = sim->map,
        .program = &program,
        .scene = sim->state.restartable.scene,
    };
    const struct word source = words_rest(words);
    struct census census = {0};
    const struct scope scope = {.sim = sim, .program = &program, .census = &census};
    struct reason reason;
    uint32_t node = NONE;
    bool sound = parse_expression(&parser, &node) && words_end(&parser.words) &&
                 report_allocated(words->report, census_reserve(&census, sim->map));
    if (sound && !must_hold)
        *value = evaluate(&scope, node);
    else if (sound && !condition_holds(&scope, node, source, &reason))
        sound = report_add(words->report, KOMA_EXPECTATION_FAILED, words->line.place, "expected %s",
                           reason.text);
    ARRAY_FREE(&program.nodes);
    census_free(&census);
    return sound;
}

bool expect_holds(const struct sim *sim, struct words *words)
{
    return evaluate_words(sim, words, true, NULL);
}

bool expect_evaluate(const struct sim *sim, struct words *words, int64_t *value)
{
    return evaluate_words(sim, words, false, value);
}
