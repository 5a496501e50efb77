/* Expressions. Operands are worked out from left to right, since they may draw random numbers. A
 * register is taken only once it has its value, so all below `live` can be saved or searched. */
#include "core/compile/generate.h"

static const struct node *node_at(const struct generator *generator, uint32_t node)
{
    return &generator->program->nodes.at[node];
}

void emit(struct generator *generator, struct instruction instruction, uint32_t node)
{
    struct program *program = generator->program;
    const struct site site = {generator->line, generator->statement, node, generator->live,
                              generator->starts_statement};
    generator->starts_statement = false;
    generator->failed = generator->failed || !ARRAY_PUSH(&program->sites, site) ||
                        !ARRAY_PUSH(&program->code, instruction);
    /* A call sets its link and its result above those in use, and a loop its local. */
    if (generator->live + 2U > program->largest_frame)
        program->largest_frame = generator->live + 2U;
}

void emit_jump(struct generator *generator, struct instruction instruction, uint32_t node,
               jump_list *jumps)
{
    instruction.jump = (int32_t)*jumps;
    *jumps = generator->program->code.count;
    emit(generator, instruction, node);
}

void jumps_aim(const struct generator *generator, jump_list jumps, uint32_t target)
{
    while (jumps != NONE && !generator->failed) {
        struct instruction *jump = &generator->program->code.at[jumps];
        const int32_t distance = (int32_t)(target - jumps);
        jumps = (uint32_t)jump->jump;
        jump->jump = distance;
    }
}

void jumps_land(const struct generator *generator, jump_list jumps)
{
    jumps_aim(generator, jumps, generator->program->code.count);
}

static void load(struct generator *generator, struct value constant, uint16_t reg)
{
    emit(generator, (struct instruction){.opcode = OP_LOAD, .a = reg, .constant = constant}, NONE);
}

void push_constant(struct generator *generator, struct value constant)
{
    load(generator, constant, generator->live);
    generator->live++;
}

uint16_t generate_pushed(struct generator *generator, uint32_t node)
{
    generate_into(generator, node, generator->live);
    return generator->live++;
}

static void note(struct generator *generator, uint32_t node, uint16_t reg)
{
    if (generator->explains && node_at(generator, node)->reported)
        emit(generator, (struct instruction){.opcode = OP_NOTE, .a = reg}, node);
}

static bool is_in_register(const struct node *node)
{
    return node->kind == NODE_LOCAL || node->kind == NODE_OPERAND;
}

static uint16_t register_of(const struct generator *generator, const struct node *node)
{
    return node->kind == NODE_LOCAL ? generator->program->locals.at[node->index].reg
                                    : generator->parts[node->index];
}

uint16_t generate_anywhere(struct generator *generator, uint32_t node)
{
    if (!is_in_register(node_at(generator, node)))
        return generate_pushed(generator, node);
    const uint16_t reg = register_of(generator, node_at(generator, node));
    note(generator, node, reg);
    return reg;
}

/* ---- Lists ---- */

static void generate_item(struct generator *generator, uint32_t node, uint16_t reg, bool peeks);

/* As generate_anywhere, for a list that is only looked into. One that is a constant is not copied.
 */
static uint16_t generate_peeked(struct generator *generator, uint32_t node)
{
    const struct node *list = node_at(generator, node);
    if (list->kind == NODE_CONSTANT)
        load(generator, list->constant, generator->live);
    else if (list->kind == NODE_ITEM)
        generate_item(generator, node, generator->live, true);
    else
        return generate_anywhere(generator, node);
    return generator->live++;
}

static void generate_item(struct generator *generator, uint32_t node, uint16_t reg, bool peeks)
{
    const uint16_t live = generator->live;
    const uint32_t list = node_at(generator, node)->operands;
    const uint32_t index = node_at(generator, list)->next;
    struct instruction get = {.opcode = OP_GET_ITEM, .a = reg, .k = peeks};
    /* A call may block, and a thread that is kept must not hold a constant list. */
    get.b = node_at(generator, index)->acts ? generate_anywhere(generator, list)
                                            : generate_peeked(generator, list);
    get.c = generate_anywhere(generator, index);
    emit(generator, get, node);
    generator->live = live;
}

static void generate_constant(struct generator *generator, uint32_t node, uint16_t reg)
{
    const struct value constant = node_at(generator, node)->constant;
    load(generator, constant, reg);
    if (value_type(constant) == VALUE_LIST)
        emit(generator,
             (struct instruction){
                 .opcode = OP_FUNCTION, .a = reg, .b = reg, .c = 1, .k = FUNCTION_COPY},
             node);
}

/* ---- Calls ---- */

void generate_operands(struct generator *generator, uint32_t first, enum operand_guard guard,
                       struct instruction *instruction)
{
    instruction->b = generator->live;
    instruction->c = first != NONE;
    if (first == NONE)
        return;
    const uint32_t second = node_at(generator, first)->next;
    instruction->b = generator->parts[0] =
        second == NONE ? generate_anywhere(generator, first) : generate_pushed(generator, first);

    bool has_effects = false;
    for (uint32_t i = second; i != NONE; i = node_at(generator, i)->next, instruction->c++)
        has_effects |= node_at(generator, i)->draws || node_at(generator, i)->acts;
    jump_list gone = NONE;
    if (guard != GUARD_NOTHING && has_effects)
        emit_jump(generator,
                  (struct instruction){
                      .opcode = OP_JUMP_IF_GONE, .a = instruction->b, .k = guard == GUARD_PLACE},
                  NONE, &gone);
    for (uint32_t i = second; i != NONE; i = node_at(generator, i)->next)
        generate_pushed(generator, i);
    if (gone == NONE)
        return;

    jump_list done = NONE;
    emit_jump(generator, (struct instruction){.opcode = OP_JUMP}, NONE, &done);
    jumps_land(generator, gone);
    generator->live = (uint16_t)(instruction->b + 1);
    for (uint32_t i = 1; i < instruction->c; i++)
        push_constant(generator, value_make(VALUE_ABSENT, 0));
    jumps_land(generator, done);
}

static void generate_function(struct generator *generator, uint32_t node, uint16_t reg)
{
    const struct node *applied = node_at(generator, node);
    const enum function function = applied->function;
    const uint16_t part = generator->parts[0];
    struct instruction instruction = {.opcode = OP_FUNCTION, .a = reg, .k = (int32_t)function};
    if (function == FUNCTION_LEN) {
        instruction.opcode = OP_LENGTH;
        instruction.b = generate_peeked(generator, applied->operands);
        instruction.c = 1;
    } else {
        const bool measures = function == FUNCTION_DISTANCE || function == FUNCTION_ANGLE;
        generate_operands(generator, applied->operands, measures ? GUARD_PLACE : GUARD_NOTHING,
                          &instruction);
    }
    generator->parts[0] = part;
    emit(generator, instruction, node);
}

static void generate_call(struct generator *generator, uint32_t node, uint16_t reg)
{
    const struct node *call = node_at(generator, node);
    const uint16_t frame = generator->live;
    const bool is_outside = generator->program != generator->map->program;
    for (uint32_t i = call->operands; i != NONE; i = node_at(generator, i)->next)
        generate_pushed(generator, i);
    /* An OP_CALL is aimed once every script has its code. */
    emit(generator,
         (struct instruction){.opcode = is_outside ? OP_CALL_MAP : OP_CALL,
                              .a = frame,
                              .b = (uint16_t)(generator->live - frame),
                              .k = (int32_t)call->index},
         node);
    if (reg != frame)
        emit(generator, (struct instruction){.opcode = OP_MOVE, .a = reg, .b = frame}, NONE);
}

void generate_effect(struct generator *generator, uint32_t node)
{
    const struct node *call = node_at(generator, node);
    if (!node_is(call, FUNCTION_PUSH) ||
        operand_at(generator->program, call->operands, 1)->next != NONE) {
        generate_into(generator, node, generator->live);
        return;
    }
    struct instruction push = {.opcode = OP_PUSH};
    push.b = generate_anywhere(generator, call->operands);
    push.c = generate_anywhere(generator, node_at(generator, call->operands)->next);
    emit(generator, push, node);
}

/* ---- Operators ---- */

/* A comparison does not care whether 100 is written 100.0. */
static bool serves_as_k(const struct node *node, enum binary binary)
{
    if (node->kind != NODE_CONSTANT)
        return false;
    if (value_type(node->constant) == VALUE_FRACTION)
        return binary_compares(binary) && value_decimal(node->constant) % KOMA_UNIT == 0;
    return value_type(node->constant) == VALUE_WHOLE;
}

/* For 0 <= n < 2^31, n / k is n times a 32-bit number, shifted right (Granlund and Montgomery). */
static void prepare_division(struct instruction *instruction)
{
    const uint64_t divisor = (uint32_t)instruction->k;
    instruction->c = 31;
    while (UINT64_C(1) << (instruction->c - 31) < divisor)
        instruction->c++;
    instruction->jump = (int32_t)(((UINT64_C(1) << instruction->c) + divisor - 1) / divisor);
}

/* Works out the operands, and gives all of the instruction but its `a` or its `jump`. */
static struct instruction prepare_binary(struct generator *generator, uint32_t node,
                                         enum binary binary)
{
    const uint32_t left = node_at(generator, node)->operands;
    const uint32_t right = node_at(generator, left)->next;
    const struct node *second = node_at(generator, right);
    const bool divides = binary == BINARY_DIVIDE || binary == BINARY_REMAINDER;
    struct instruction instruction = {.opcode = (uint16_t)(OP_ADD + (uint32_t)binary)};
    /* A script may wait while others change the target of a `+=`, so that is read last. */
    if (node_at(generator, node)->updates && second->acts) {
        instruction.c = generate_anywhere(generator, right);
        instruction.b = generate_anywhere(generator, left);
        return instruction;
    }
    instruction.b = generate_anywhere(generator, left);
    if (!serves_as_k(second, binary) || (divides && value_int32(second->constant) <= 0)) {
        instruction.c = generate_anywhere(generator, right);
        return instruction;
    }
    instruction.opcode = (uint16_t)(OP_ADD_K + (uint32_t)binary);
    instruction.k = value_truncated(second->constant);
    if (divides)
        prepare_division(&instruction);
    return instruction;
}

void generate_test(struct generator *generator, uint32_t node, bool when, jump_list *jumps)
{
    const struct node *test = node_at(generator, node);
    const uint16_t live = generator->live;
    if (test->kind == NODE_NOT) {
        generate_test(generator, test->operands, !when, jumps);
    } else if (test->kind == NODE_AND || test->kind == NODE_OR) {
        /* The left side alone can make an `or` true, or an `and` false. */
        const bool decides = test->kind == NODE_OR;
        jump_list past = NONE;
        generate_test(generator, test->operands, decides, decides == when ? jumps : &past);
        generate_test(generator, node_at(generator, test->operands)->next, when, jumps);
        jumps_land(generator, past);
    } else if (test->kind == NODE_BINARY && binary_compares(test->binary)) {
        const enum binary binary = when ? test->binary : comparison_opposite(test->binary);
        emit_jump(generator, prepare_binary(generator, node, binary), node, jumps);
    } else {
        const uint16_t reg = generate_anywhere(generator, node);
        emit_jump(generator,
                  (struct instruction){.opcode = when ? OP_JUMP_IF : OP_JUMP_UNLESS, .a = reg},
                  node, jumps);
    }
    generator->live = live;
}

/* As 1 or 0. */
static void generate_truth(struct generator *generator, uint32_t node, uint16_t reg)
{
    jump_list is_false = NONE;
    jump_list done = NONE;
    generate_test(generator, node, false, &is_false);
    load(generator, whole_value(1), reg);
    emit_jump(generator, (struct instruction){.opcode = OP_JUMP}, NONE, &done);
    jumps_land(generator, is_false);
    load(generator, whole_value(0), reg);
    jumps_land(generator, done);
}

static void generate_binary(struct generator *generator, uint32_t node, uint16_t reg)
{
    const enum binary binary = node_at(generator, node)->binary;
    if (binary_compares(binary)) {
        generate_truth(generator, node, reg);
        return;
    }
    struct instruction instruction = prepare_binary(generator, node, binary);
    instruction.a = reg;
    emit(generator, instruction, node);
}

void generate_into(struct generator *generator, uint32_t node, uint16_t reg)
{
    const struct node *root = node_at(generator, node);
    const uint16_t live = generator->live;
    switch (root->kind) {
    case NODE_CONSTANT:
        generate_constant(generator, node, reg);
        break;
    case NODE_LOCAL:
    case NODE_OPERAND:
        emit(generator,
             (struct instruction){.opcode = OP_MOVE, .a = reg, .b = register_of(generator, root)},
             node);
        break;
    case NODE_VAR:
        emit(generator,
             (struct instruction){.opcode = OP_GET_VAR, .a = reg, .k = (int32_t)root->index}, node);
        break;
    case NODE_FUNCTION:
        generate_function(generator, node, reg);
        break;
    case NODE_CALL:
        generate_call(generator, node, reg);
        break;
    case NODE_ITEM:
        generate_item(generator, node, reg, false);
        break;
    case NODE_BINARY:
        generate_binary(generator, node, reg);
        break;
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
        generate_truth(generator, node, reg);
        break;
    }
    generator->live = live;
    note(generator, node, reg);
}
