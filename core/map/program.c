#include "core/map/program.h"

const struct function_info FUNCTIONS[FUNCTION_ROWS] = {
#define FUNCTION_INFO(function, name, arguments, code, traits, gives, needs, ...) \
    {name, arguments, traits, gives, needs, {__VA_ARGS__}},
    FUNCTION_TABLE(FUNCTION_INFO)
#undef FUNCTION_INFO
};

void program_free(struct program *program)
{
    ARRAY_FREE(&program->handlers);
    ARRAY_FREE(&program->scripts);
    ARRAY_FREE(&program->statements);
    ARRAY_FREE(&program->sources);
    ARRAY_FREE(&program->nodes);
    ARRAY_FREE(&program->texts);
    ARRAY_FREE(&program->deferred);
    ARRAY_FREE(&program->locals);
    ARRAY_FREE(&program->code);
    ARRAY_FREE(&program->sites);
    heap_free(&program->constants);
    ARRAY_FREE(&program->statuses);
    ARRAY_FREE(&program->readouts);
    ARRAY_FREE(&program->live_settings);
    ARRAY_FREE(&program->scene_statuses);
    ARRAY_FREE(&program->traits_triggers);
    name_index_free(&program->name_index);
    markup_free(&program->markup);
}
