#include "core/map/program.h"

void program_destroy(struct program *program)
{
    if (!program)
        return;
    ARRAY_FREE(&program->handlers);
    ARRAY_FREE(&program->scripts);
    ARRAY_FREE(&program->statements);
    ARRAY_FREE(&program->sources);
    ARRAY_FREE(&program->nodes);
    ARRAY_FREE(&program->texts);
    ARRAY_FREE(&program->text_values);
    ARRAY_FREE(&program->statuses);
    ARRAY_FREE(&program->scene_statuses);
    ARRAY_FREE(&program->traits_triggers);
    name_index_free(&program->name_index);
    markup_free(&program->markup);
    free(program);
}
