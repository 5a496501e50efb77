/* The code of the functions in core/map/functions.h, and of the actions in core/map/verbs.h. */
#ifndef KOMA_SCRIPT_BUILTINS_H
#define KOMA_SCRIPT_BUILTINS_H

#include "core/script/machine.h"

/* After failing the machine, a function may give anything. An action blocks or ends its thread by
 * setting that thread's state. */
typedef struct value builtin_function(const struct application *call);
typedef void builtin_action(const struct application *call);

#define FUNCTION_PROTOTYPE(function, name, arguments, code, ...) builtin_function code;
FUNCTION_TABLE(FUNCTION_PROTOTYPE)
#undef FUNCTION_PROTOTYPE

/* Several verbs share an action. */
#define VERB_PROTOTYPE(verb, action, traits) builtin_action action;
VERB_TABLE(VERB_PROTOTYPE) // NOLINT(readability-redundant-declaration)
#undef VERB_PROTOTYPE

/* The stream of the running thread's actor, or else the world's. Spawning may move it. */
uint32_t *machine_random(const struct machine *machine);

#endif
