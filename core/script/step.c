/* Instructions in full: operands of any type, mistakes, and all that execute.c leaves. */
#include "core/compile/generate.h"
#include "core/script/builtins.h"
#include "core/script/scripts.h"
#include "core/script/values.h"

static const struct node *node_of(const struct machine *machine)
{
    return &machine->program->nodes.at[machine_site(machine)->node];
}

static const struct statement *statement_of(const struct machine *machine)
{
    return &machine->program->statements.at[machine_site(machine)->statement];
}

static bool jump_if(struct machine *machine, bool condition)
{
    if (condition) {
        machine->fuel += machine->at->jump - 1;
        machine->next = machine->at + machine->at->jump;
    }
    return true;
}

static bool give(struct machine *machine, struct value value)
{
    machine->base[machine->at->a] = machine->result = value;
    return true;
}

/* `first` is the node of the first. */
static bool check_operands(struct machine *machine, uint32_t first, const struct value *operands,
                           uint32_t count)
{
    const struct node *nodes = machine->program->nodes.at;
    for (uint32_t i = 0, node = first; i < count && node != NONE; i++, node = nodes[node].next)
        if (!value_is(operands[i], nodes[node].wanted | ONLY(VALUE_ABSENT)))
            return machine_wrong_type(machine, &nodes[node], operands[i], nodes[node].wanted);
    return true;
}

/* ---- Values ---- */

static bool step_binary(struct machine *machine)
{
    const struct instruction *at = machine->at;
    const bool has_k = at->opcode >= OP_ADD_K;
    const enum binary binary = (enum binary)(at->opcode - (has_k ? OP_ADD_K : OP_ADD));
    const struct value left = machine->base[at->b];
    const struct value right = has_k ? whole_value(at->k) : machine->base[at->c];
    struct value result;
    if (!values_combine(machine, binary, left, right, &result))
        return false;
    return binary_compares(binary) ? jump_if(machine, result.bits != 0) : give(machine, result);
}

static bool step_set_var(struct machine *machine)
{
    const uint32_t var = (uint32_t)machine->at->k;
    struct value value = machine->base[machine->at->a];
    if (!machine_may_change_world(machine) ||
        !check_operands(machine, machine_site(machine)->node, &value, 1) ||
        !value_fit(machine, machine->sim->map->vars.at[var].holds, &value))
        return false;
    machine->sim->state.restartable.vars.at[var] = value;
    return true;
}

/* `operands` are a list or a text, and an index, and `first` is the node of the first. */
static struct value *find_item(struct machine *machine, uint32_t first, struct value *operands)
{
    if (!check_operands(machine, first, operands, 2))
        return NULL;
    const struct items items = machine_items(machine, &operands[0]);
    const int32_t index = value_truncated(operands[1]);
    if ((uint32_t)index < items.count)
        return &items.at[index];
    const struct word list = operand_at(machine->program, first, 0)->source;
    const struct word whole = operand_at(machine->program, first, 1)->source;
    const char *bracket = whole.text + whole.length;
    while (*bracket != ']')
        bracket++;
    machine_fail(machine, KOMA_MALFORMED, "%s",
                 wrong_index_message((struct word){list.text, (size_t)(bracket + 1 - list.text)},
                                     index, items.count)
                     .text);
    return NULL;
}

static bool step_get_item(struct machine *machine)
{
    struct value operands[] = {machine->base[machine->at->b], machine->base[machine->at->c]};
    const struct value *found = find_item(machine, node_of(machine)->operands, operands);
    if (!found)
        return false;
    struct value item = *found;
    const bool is_constant = value_type(item) == VALUE_LIST && value_heap(item) >= HEAP_MAP;
    return (!is_constant || machine->at->k || machine_copy(machine, &item)) && give(machine, item);
}

static bool step_set_item(struct machine *machine)
{
    struct value operands[] = {machine->base[machine->at->b], machine->base[machine->at->c]};
    struct value *item = find_item(machine, statement_of(machine)->operands, operands);
    if (!item || !machine_may_change_list(machine, operands[0]))
        return false;
    *item = machine->base[machine->at->a];
    return true;
}

/* ---- Loops ---- */

static bool step_range_start(struct machine *machine)
{
    struct value *loop = &machine->base[machine->at->a];
    if (!check_operands(machine, statement_of(machine)->operands, loop, RANGE_LOCAL))
        return false;
    const int64_t first = value_truncated(loop[RANGE_COUNTER]);
    const int64_t length = value_truncated(loop[RANGE_LAST]) - first;
    const int32_t step = value_truncated(loop[RANGE_STEP]);
    if (step == 0)
        return machine_fail(machine, KOMA_MALFORMED, "a step must be a whole number other than 0");
    loop[RANGE_COUNTER] = loop[RANGE_LOCAL] = whole_value((int32_t)first);
    /* The counter then meets it exactly, and cannot overflow. */
    loop[RANGE_LAST] = whole_value((int32_t)(first + length - length % step));
    loop[RANGE_STEP] = whole_value(step);
    return jump_if(machine, step > 0 ? length < 0 : length > 0);
}

/* Replaces the name of a kind or a tag with the list of its actors. */
static bool list_group(struct machine *machine, struct value *loop)
{
    const struct application application = {
        .machine = machine, .sim = machine->sim, .operands = &loop[EACH_SEQUENCE], .count = 1};
    const struct value actors = query_actors(&application);
    if (machine_failed(machine))
        return false;
    loop[EACH_SEQUENCE] = actors;
    loop[EACH_INDEX] = whole_value(~0);
    return true;
}

/* A loop over such a list keeps the complement of its index, which tells it to skip those that are
 * removed meanwhile, as an instruction with a `k` does. */
static bool step_each_next(struct machine *machine)
{
    struct value *loop = &machine->base[machine->at->a];
    if (!check_operands(machine, machine_site(machine)->node, loop, 1) ||
        (value_is_group_name(loop[EACH_SEQUENCE]) && !list_group(machine, loop)))
        return false;
    const struct items items = machine_items(machine, &loop[EACH_SEQUENCE]);
    const uint32_t flip = value_int32(loop[EACH_INDEX]) < 0 ? UINT32_MAX : 0;
    for (uint32_t index = (uint32_t)loop[EACH_INDEX].bits ^ flip; index < items.count; index++) {
        if ((machine->at->k || flip) && !value_is_alive(machine->sim, items.at[index]))
            continue;
        loop[EACH_LOCAL] = items.at[index];
        loop[EACH_INDEX] = whole_value((int32_t)((index + 1) ^ flip));
        return jump_if(machine, true);
    }
    return true;
}

static bool step_jump_if_gone(struct machine *machine)
{
    const struct value value = machine->base[machine->at->a];
    koma_vec at;
    return jump_if(machine, value_is(value, ANY_PLACE) &&
                                (machine->at->k ? !value_position(machine, value, &at)
                                                : value_actor(machine->sim, value) == NONE));
}

/* ---- Functions and actions ---- */

static bool apply(struct machine *machine, enum function function, struct value *operands,
                  uint32_t count)
{
    static builtin_function *const CODE[FUNCTION_ROWS] = {
#define FUNCTION_CODE(function, name, arguments, code, ...) code,
        FUNCTION_TABLE(FUNCTION_CODE)
#undef FUNCTION_CODE
    };
    const struct application application = {machine, machine->sim,     operands,
                                            count,   node_of(machine), NULL};
    machine->fuel -= APPLYING_STEPS;
    if (!check_operands(machine, application.node->operands, operands, count))
        return false;
    machine->result = CODE[function](&application);
    return !machine_failed(machine);
}

static bool step_act(struct machine *machine)
{
    static builtin_action *const ACTIONS[] = {
#define VERB_ACTION(verb, action, traits) action,
        VERB_TABLE(VERB_ACTION)
#undef VERB_ACTION
    };
    const struct instruction *at = machine->at;
    const struct statement *statement = &machine->program->statements.at[at->k];
    const struct application application = {machine, machine->sim, machine->base + at->b,
                                            at->c,   NULL,         statement};
    machine->fuel -= APPLYING_STEPS;
    if ((verb_has(statement->verb, VERB_ACTS) && !machine_may_change_world(machine)) ||
        !check_operands(machine, statement->operands, application.operands, at->c))
        return false;
    machine->thread->statement = (uint32_t)at->k;
    ACTIONS[statement->verb](&application);
    if (machine_failed(machine) || machine->sim->state.restartable.finished)
        return false;
    if (machine->thread->state > THREAD_READY)
        machine_keep_thread(machine, statement->held);
    return machine->thread->state == THREAD_READY;
}

/* ---- Calls ---- */

/* Leaves the call to execute.c, once there is room for it. */
static bool step_call(struct machine *machine)
{
    const size_t base = (size_t)(machine->base - machine->stack.at);
    machine->next = machine->at;
    if (machine->depth == CALL_DEPTH_MAX)
        return machine_fail(machine, KOMA_OVER_LIMIT,
                            "calls may nest at most %d deep; does a script call itself for ever?",
                            CALL_DEPTH_MAX);
    return machine_set_frame(machine, base + machine->at->a) && machine_set_frame(machine, base);
}

static bool step_call_map(struct machine *machine)
{
    const struct program *outside = machine->program;
    const struct instruction *at = machine->at;
    const size_t base = (size_t)(machine->base - machine->stack.at);
    const struct program *program = machine->program = machine->sim->map->program;
    if (machine_set_frame(machine, base + at->a)) {
        machine->depth++;
        machine->base[at->b] = whole_value(OUTSIDE_CALL);
        machine_execute(machine, program->statements.at[program->scripts.at[at->k].first].code);
    }
    machine->program = outside;
    machine->at = at;
    machine->next = at + 1;
    return machine_set_frame(machine, base) && !machine_failed(machine);
}

static bool step_note(struct machine *machine)
{
    struct seen *seen = &machine->seen;
    if (seen->count < SEEN_MAX_VALUES) {
        seen->nodes[seen->count] = node_of(machine);
        seen->values[seen->count++] = machine->base[machine->at->a];
    }
    return true;
}

static bool step(struct machine *machine)
{
    const struct instruction *at = machine->at;
    struct value *base = machine->base;
    switch (at->opcode) {
    case OP_FUNCTION:
    case OP_LENGTH:
        return apply(machine, (enum function)at->k, base + at->b, at->c) &&
               give(machine, machine->result);
    case OP_PUSH:
        return apply(machine, FUNCTION_PUSH, (struct value[]){base[at->b], base[at->c]}, 2);
    case OP_ACT:
        return step_act(machine);
    case OP_SET_VAR:
        return step_set_var(machine);
    case OP_JUMP_IF:
    case OP_JUMP_UNLESS:
        return jump_if(machine, value_is_true(machine, base[at->a]) == (at->opcode == OP_JUMP_IF));
    case OP_JUMP_IF_GONE:
        return step_jump_if_gone(machine);
    case OP_RANGE_START:
        return step_range_start(machine);
    case OP_EACH_NEXT:
        return step_each_next(machine);
    case OP_GET_ITEM:
        return step_get_item(machine);
    case OP_SET_ITEM:
        return step_set_item(machine);
    case OP_CALL:
        return step_call(machine);
    case OP_CALL_MAP:
        return step_call_map(machine);
    case OP_END:
        return false;
    case OP_RESULT:
        machine->result = base[at->a];
        return false;
    case OP_FORGET:
        machine->seen.count = 0;
        return true;
    case OP_NOTE:
        return step_note(machine);
    default:
        assert(at->opcode >= OP_ADD && at->opcode <= OP_AT_MOST_K);
        return step_binary(machine);
    }
}

bool machine_step(struct machine *machine)
{
    machine->next = machine->at + 1;
    if ((machine->fuel < 0 && !machine_charge(machine, 0)) || !step(machine))
        return false;
    /* Garbage is collected only here, where every value that is in use is in a register. */
    if (heap_is_due(machine->heap) &&
        !machine_collect(machine,
                         (size_t)(machine->base - machine->stack.at) + machine_site(machine)->live))
        return false;
    machine->at = machine->next;
    return true;
}
