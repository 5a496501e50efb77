#include "core/script/expect.h"

#include "core/script/condition.h"
#include "core/script/parser.h"

bool expect_holds(const koma_world *world, struct words *words)
{
    struct program program = {0};
    struct parser parser = {
        .words = *words,
        .map = world->map,
        .program = &program,
        .scene = world->state.progress.scene,
    };
    const struct word source = words_rest(words);
    struct census census = {0};
    const struct scope scope = {.world = world, .program = &program, .census = &census};
    struct reason reason;
    uint32_t node = NONE;
    const bool holds = parse_expression(&parser, &node) && words_end(&parser.words) &&
                       (condition_holds(&scope, node, source, &reason) ||
                        report_add(words->report, KOMA_EXPECTATION_FAILED, words->line.place,
                                   "expected %s", reason.text));
    ARRAY_FREE(&program.nodes);
    census_free(&census);
    return holds;
}
