#include "core/script/expect.h"

#include "core/compile/generate.h"
#include "core/compile/parser.h"
#include "core/script/condition.h"
#include "core/script/values.h"

bool expression_compile(struct expression *expression, const koma_map *map, uint32_t scene,
                        struct words *words, bool explains)
{
    struct parser parser = {.words = *words,
                            .map = map,
                            .program = &expression->program,
                            .scene = scene,
                            .locals = NONE};
    *expression = (struct expression){.program.constants.id = HEAP_OUTSIDE,
                                      .source = words_rest(words),
                                      .place = words->line.place};
    return parse_expression(&parser, &expression->node) && words_end(&parser.words) &&
           report_allocated(words->report, generate_outside(map, &expression->program,
                                                            expression->node, explains));
}

bool expression_evaluate(struct expression *expression, const struct sim *sim,
                         struct report *report, struct value *value)
{
    struct machine *machine =
        evaluator_start(&expression->evaluator, sim, &expression->program, (struct subject){0});
    *value = machine_evaluate(machine, expression->node);
    const koma_error *error = machine->error;
    return !machine_failed(machine) ||
           (error->status == KOMA_NO_MEMORY
                ? report_no_memory(report)
                : report_add(report, error->status, expression->place, "%s", error->message));
}

bool expression_test(struct expression *expression, const struct sim *sim, struct report *report,
                     bool *holds)
{
    struct value value;
    const bool sound = expression_evaluate(expression, sim, report, &value);
    *holds = sound && value_is_true(&expression->evaluator.machine, value);
    return sound;
}

struct reason expression_reason(const struct expression *expression)
{
    return condition_reason(&expression->evaluator.machine, expression->source);
}

void expression_free(struct expression *expression)
{
    program_free(&expression->program);
    evaluator_free(&expression->evaluator);
}

bool expect_holds(const struct sim *sim, struct words *words)
{
    struct expression expression;
    bool holds = false;
    /* An index past the end of a list is one way to be false, and is the world's doing. */
    koma_error mistake;
    struct report found = report_into(&mistake, 1);
    if (expression_compile(&expression, sim->map, sim->state.restartable.scene, words, true)) {
        const bool sound = expression_test(&expression, sim, &found, &holds);
        if (!sound && mistake.status == KOMA_NO_MEMORY)
            report_no_memory(words->report);
        else if (!sound)
            report_add(words->report, KOMA_EXPECTATION_FAILED, expression.place,
                       "expected %.*s, but %s", WORD_ARGS(expression.source), mistake.message);
        else if (!holds)
            report_add(words->report, KOMA_EXPECTATION_FAILED, expression.place, "expected %s",
                       expression_reason(&expression).text);
    }
    expression_free(&expression);
    return holds;
}

bool expect_evaluate(const struct sim *sim, struct words *words, int64_t *decimal)
{
    struct expression expression;
    struct value value;
    bool sound =
        expression_compile(&expression, sim->map, sim->state.restartable.scene, words, false) &&
        expression_evaluate(&expression, sim, words->report, &value);
    if (sound && !value_is(value, ANY_NUMBER))
        sound = report_add(
            words->report, KOMA_MALFORMED, expression.place, "%s",
            wrong_type_message(expression.source, (type_set)ONLY(value_type(value)), ANY_NUMBER)
                .text);
    if (sound)
        *decimal = value_decimal(value);
    expression_free(&expression);
    return sound;
}
