#include "core/solve/goal.h"

#include <string.h>

static bool note_program(struct goal *goal, const koma_map *map, const struct program *program,
                         koma_error *error)
{
    for (uint32_t i = 0; i < program->nodes.count; i++) {
        const struct node *node = &program->nodes.at[i];
        if (node->kind != NODE_FUNCTION)
            continue;
        goal->reads_the_clock |= node->function == FUNCTION_TICK ||
                                 node->function == FUNCTION_HELD ||
                                 node->function == FUNCTION_TALKING;
        goal->reads_facing |= node->function == FUNCTION_FIELD && node->index == FIELD_DIR;
    }
    return answers_note(&goal->answers, map, program) || error_no_memory(error);
}

static bool compile_for(struct goal *goal, const koma_map *map, uint32_t scene, koma_error *error)
{
    struct report report = report_into(error, 1);
    const struct line line = line_of(goal->text, strlen(goal->text), (struct place){.line = 1});
    struct words words = words_of(&line, &report);
    expression_free(&goal->expression);
    goal->expression = (struct expression){0};
    goal->scene = scene;
    goal->makes_sense = line_check(&line, &report) &&
                        expression_compile(&goal->expression, map, scene, &words, false);
    return goal->makes_sense;
}

bool goal_init(struct goal *goal, const koma_map *map, const char *text, koma_error *error)
{
    *goal = (struct goal){.text = text};
    if (!note_program(goal, map, map->program, error))
        return false;
    koma_error mistake;
    for (uint32_t scene = 0; text && scene < map->scenes.count; scene++)
        if (compile_for(goal, map, scene, &mistake))
            return note_program(goal, map, &goal->expression.program, error);
    return !text || compile_for(goal, map, 0, error);
}

void goal_free(struct goal *goal)
{
    expression_free(&goal->expression);
    answers_free(&goal->answers);
}

bool goal_holds(struct goal *goal, const koma_world *world)
{
    const struct sim *sim = &world->sim;
    if (!goal->text)
        return koma_world_finished(world) && !koma_world_lost(world);
    /* A mistake, such as an index past the end of a list, is one way not to hold. */
    koma_error mistake;
    struct report report = report_into(&mistake, 1);
    if (goal->scene != sim->state.restartable.scene)
        compile_for(goal, sim->map, sim->state.restartable.scene, &mistake);
    bool holds = false;
    return goal->makes_sense && expression_test(&goal->expression, sim, &report, &holds) && holds;
}
