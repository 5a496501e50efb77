/* Statements. A thread that has been blocked goes on at the `code` of the next one. */
#include "core/compile/generate.h"

/* An `if`, a loop or a `choose` whose `end` is still to come. */
struct open_construct {
    uint32_t opener;
    uint32_t top;          /* of a loop: the instruction that starts a round */
    jump_list next_branch; /* of an `if` */
    jump_list next_round, exits;
};

struct block_generator {
    struct generator generator;
    struct open_construct open[NESTING_MAX];
    uint32_t open_count;
};

static struct statement *statement_at(const struct generator *generator, uint32_t index)
{
    return &generator->program->statements.at[index];
}

static void jump(struct generator *generator, jump_list *jumps)
{
    emit_jump(generator, (struct instruction){.opcode = OP_JUMP}, NONE, jumps);
}

/* ---- Deferred nodes ---- */

/* The statement that shares a page with this one and comes after it, or NULL. */
static const struct statement *next_on_page(const struct generator *generator,
                                            const struct statement *statement)
{
    const struct statement *next =
        statement->branch == NONE ? NULL : statement_at(generator, statement->branch);
    return next && next->verb == VERB_OPTION ? next : NULL;
}

static bool page_acts(const struct generator *generator, const struct statement *first)
{
    const struct program *program = generator->program;
    for (const struct statement *part = first; part; part = next_on_page(generator, part))
        for (uint32_t i = 0; i < part->deferred.count; i++)
            if (program->nodes.at[program->deferred.at[part->deferred.first + i]].acts)
                return true;
    return false;
}

/* Works out a statement's deferred nodes now. Its guard, which is the last of them, goes first, and
 * the others only if it holds. Leaves each one's register in its `code`. */
static void hold_deferred(struct generator *generator, const struct statement *statement)
{
    const struct program *program = generator->program;
    const bool has_guard = statement->guard != NONE;
    const uint32_t count = statement->deferred.count - has_guard;
    jump_list unoffered = NONE;
    jump_list done = NONE;
    if (has_guard) {
        const uint16_t reg = generate_pushed(generator, statement->guard);
        program->nodes.at[statement->guard].code = reg;
        emit_jump(generator, (struct instruction){.opcode = OP_JUMP_UNLESS, .a = reg}, NONE,
                  &unoffered);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t node = program->deferred.at[statement->deferred.first + i];
        program->nodes.at[node].code = generate_pushed(generator, node);
    }
    if (!has_guard)
        return;
    jump(generator, &done);
    jumps_land(generator, unoffered);
    generator->live = (uint16_t)(generator->live - count);
    for (uint32_t i = 0; i < count; i++)
        push_constant(generator, whole_value(0));
    jumps_land(generator, done);
}

/* One round of an `option for`, whose item is in the last register in use. */
static void generate_row(struct generator *generator, const struct statement *option, uint16_t rows)
{
    const struct program *program = generator->program;
    const struct span values = program->texts.at[option->index].values;
    const uint16_t item = (uint16_t)(generator->live - 1);
    const uint16_t row = generator->live;
    jump_list unoffered = NONE;
    emit(generator,
         (struct instruction){
             .opcode = OP_MOVE, .a = program->locals.at[option->offer.item].reg, .b = item},
         NONE);
    if (option->guard != NONE)
        generate_test(generator, option->guard, false, &unoffered);
    for (uint32_t i = 0; i < values.count; i++)
        generate_pushed(generator, program->deferred.at[values.first + i]);
    emit(generator,
         (struct instruction){.opcode = OP_FUNCTION,
                              .a = row,
                              .b = item,
                              .c = (uint16_t)(values.count + 1),
                              .k = FUNCTION_LIST_OF},
         option->offer.rows);
    generator->live = (uint16_t)(row + 1);
    emit(generator, (struct instruction){.opcode = OP_PUSH, .b = rows, .c = row},
         option->offer.rows);
    generator->live = row;
    jumps_land(generator, unoffered);
}

/* Makes the rows of an `option for`, and holds them in place of all its deferred nodes. */
static void hold_rows(struct generator *generator, const struct statement *option)
{
    const struct program *program = generator->program;
    const uint32_t page = generator->statement;
    const struct node *series = &program->nodes.at[option->operands];
    const uint16_t rows = generate_pushed(generator, option->offer.rows);
    struct instruction next = {.opcode = OP_RANGE_NEXT, .a = generator->live};
    jump_list next_round = NONE;
    jump_list exits = NONE;
    jump_list again = NONE;
    generator->line = option->line;
    for (uint32_t i = option->operands; i != NONE; i = program->nodes.at[i].next)
        generate_pushed(generator, i);
    if (series->next != NONE) {
        /* It checks its statement's operands, and sets the item. */
        generator->statement = (uint32_t)(option - program->statements.at);
        emit_jump(generator, (struct instruction){.opcode = OP_RANGE_START, .a = next.a}, NONE,
                  &exits);
        generator->statement = page;
        generator->live++;
    } else {
        next.opcode = OP_EACH_NEXT;
        next.k = node_is(series, FUNCTION_ACTORS);
        push_constant(generator, whole_value(0));
        push_constant(generator, whole_value(0));
        jump(generator, &next_round);
    }
    const uint32_t top = program->code.count;
    generate_row(generator, option, rows);
    jumps_land(generator, next_round);
    emit_jump(generator, next, option->operands, &again);
    jumps_aim(generator, again, top);
    jumps_land(generator, exits);
    generator->live = next.a;
    generator->line = statement_at(generator, page)->line;
    for (uint32_t i = 0; i < option->deferred.count; i++)
        program->nodes.at[program->deferred.at[option->deferred.first + i]].code = rows;
}

/* Gives a deferred node its code, which works it out unless it is held in a register. */
static void generate_deferred(struct generator *generator, uint32_t node)
{
    struct node *deferred = &generator->program->nodes.at[node];
    const uint16_t live = generator->live;
    const uint32_t held = deferred->code;
    deferred->code = generator->program->code.count;
    generator->line = deferred->line;
    const uint16_t reg = held != NONE ? (uint16_t)held : generate_anywhere(generator, node);
    emit(generator, (struct instruction){.opcode = OP_RESULT, .a = reg}, node);
    generator->live = live;
}

static enum operand_guard guard_of(enum verb verb)
{
    if (verb == VERB_SET_AT || verb == VERB_WALK)
        return GUARD_ACTOR;
    return verb == VERB_SPAWN ? GUARD_PLACE : GUARD_NOTHING;
}

/* A text's values are worked out when it is shown. But that is no time to run a script, which may
 * block, so if any of them acts, the thread works them all out first and holds them. So it does for
 * a page that offers a list. */
static void generate_action(struct generator *generator, struct statement *statement)
{
    const struct program *program = generator->program;
    struct instruction act = {.opcode = OP_ACT, .k = (int32_t)generator->statement};
    generate_operands(generator, statement->operands, guard_of(statement->verb), &act);
    const bool has_list = offers_list(program, statement);
    /* The register after the page's locals is for the item of any of its lists. */
    if (has_list)
        push_constant(generator, whole_value(0));
    if (has_list || page_acts(generator, statement)) {
        for (const struct statement *part = statement; part; part = next_on_page(generator, part))
            (part != statement && part->offer.item != NONE ? hold_rows : hold_deferred)(generator,
                                                                                        part);
    }
    const bool has_deferred = statement->deferred.count > 0 || statement->verb == VERB_CHOOSE;
    if (has_deferred)
        statement->held = generator->live;
    emit(generator, act, NONE);
    if (!has_deferred)
        return;

    jump_list past = NONE;
    jump(generator, &past);
    for (const struct statement *part = statement; part; part = next_on_page(generator, part))
        for (uint32_t i = 0; i < part->deferred.count; i++)
            generate_deferred(generator, program->deferred.at[part->deferred.first + i]);
    jumps_land(generator, past);
}

/* ---- Simple statements ---- */

static void generate_assertion(struct generator *generator, const struct statement *statement)
{
    jump_list holds = NONE;
    emit(generator, (struct instruction){.opcode = OP_FORGET}, NONE);
    generator->explains = true;
    generate_test(generator, statement->operands, true, &holds);
    generator->explains = false;
    emit(generator, (struct instruction){.opcode = OP_ACT, .k = (int32_t)generator->statement},
         NONE);
    jumps_land(generator, holds);
}

static void generate_return(struct generator *generator, const struct statement *statement)
{
    struct instruction instruction = {.opcode = OP_END};
    if (statement->script != NONE) {
        const struct script *script = &generator->program->scripts.at[statement->script];
        instruction = (struct instruction){
            .opcode = OP_RETURN, .a = generator->live, .b = (uint16_t)script->parameters.count};
        if (statement->operands == NONE)
            push_constant(generator, whole_value(0));
        else
            instruction.a = generate_anywhere(generator, statement->operands);
    }
    emit(generator, instruction, NONE);
}

static void generate_set_var(struct generator *generator, const struct statement *statement)
{
    const bool is_whole = generator->map->vars.at[statement->index].holds == ONLY(VALUE_WHOLE);
    const uint16_t reg = generate_anywhere(generator, statement->operands);
    emit(generator,
         (struct instruction){
             .opcode = OP_SET_VAR, .a = reg, .c = is_whole, .k = (int32_t)statement->index},
         statement->operands);
}

static void generate_set_item(struct generator *generator, const struct statement *statement)
{
    const struct node *nodes = generator->program->nodes.at;
    const uint32_t index = nodes[statement->operands].next;
    struct instruction set = {.opcode = OP_SET_ITEM};
    set.b = generator->parts[0] = generate_anywhere(generator, statement->operands);
    set.c = generator->parts[1] = generate_anywhere(generator, index);
    set.a = generate_anywhere(generator, nodes[index].next);
    emit(generator, set, NONE);
}

/* ---- Constructs ---- */

static struct open_construct *innermost_loop(struct block_generator *block)
{
    struct open_construct *loop = &block->open[block->open_count - 1];
    while (!verb_has(statement_at(&block->generator, loop->opener)->verb, VERB_LOOPS))
        loop--;
    return loop;
}

/* A loop's test stands at its end, so that a round takes one jump. */
static void open_construct(struct block_generator *block, struct statement *statement)
{
    struct generator *generator = &block->generator;
    struct open_construct *construct = &block->open[block->open_count++];
    struct instruction start = {.opcode = OP_RANGE_START};
    *construct = (struct open_construct){generator->statement, 0, NONE, NONE, NONE};
    if (statement->verb == VERB_IF) {
        generate_test(generator, statement->operands, false, &construct->next_branch);
    } else if (statement->verb == VERB_CHOOSE) {
        generate_action(generator, statement);
    } else if (statement->verb == VERB_FOR_RANGE) {
        generate_operands(generator, statement->operands, GUARD_NOTHING, &start);
        start.a = start.b;
        emit_jump(generator, start, NONE, &construct->exits);
    } else {
        if (statement->verb == VERB_FOR_EACH) {
            generate_pushed(generator, statement->operands);
            push_constant(generator, whole_value(0));
            push_constant(generator, whole_value(0));
        }
        jump(generator, &construct->next_round);
    }
    construct->top = generator->program->code.count;
}

static void close_construct(struct block_generator *block)
{
    struct generator *generator = &block->generator;
    const struct program *program = generator->program;
    const struct open_construct *construct = &block->open[--block->open_count];
    const struct statement *opener = statement_at(generator, construct->opener);
    struct instruction next = {.opcode = OP_RANGE_NEXT, .a = locals_count(program, opener->locals)};
    jump_list again = NONE;
    generator->statement = construct->opener;
    generator->line = opener->line;
    jumps_land(generator, construct->next_round);
    if (opener->verb == VERB_FOR_EACH) {
        next.opcode = OP_EACH_NEXT;
        next.k = node_is(&program->nodes.at[opener->operands], FUNCTION_ACTORS);
    }
    if (opener->verb == VERB_WHILE)
        generate_test(generator, opener->operands, true, &again);
    else if (verb_has(opener->verb, VERB_LOOPS))
        emit_jump(generator, next, opener->operands, &again);
    jumps_aim(generator, again, construct->top);
    jumps_land(generator, construct->next_branch);
    jumps_land(generator, construct->exits);
}

static void generate_else(struct block_generator *block, const struct statement *statement)
{
    struct generator *generator = &block->generator;
    struct open_construct *construct = &block->open[block->open_count - 1];
    jump(generator, &construct->exits);
    jumps_land(generator, construct->next_branch);
    construct->next_branch = NONE;
    if (statement->verb == VERB_ELSE && statement->operands != NONE) {
        generator->starts_statement = true;
        generate_test(generator, statement->operands, false, &construct->next_branch);
    }
}

static void generate_statement(struct block_generator *block, struct statement *statement)
{
    struct generator *generator = &block->generator;
    const enum verb verb = statement->verb;
    if (verb_has(verb, VERB_OPENS))
        open_construct(block, statement);
    else if (verb == VERB_END)
        close_construct(block);
    else if (verb == VERB_ELSE || verb == VERB_OPTION)
        generate_else(block, statement);
    else if (verb == VERB_BREAK)
        jump(generator, &innermost_loop(block)->exits);
    else if (verb == VERB_CONTINUE)
        jump(generator, &innermost_loop(block)->next_round);
    else if (verb == VERB_RETURN || verb == VERB_RETURN_EARLY)
        generate_return(generator, statement);
    else if (verb == VERB_CALL)
        generate_effect(generator, statement->operands);
    else if (verb == VERB_LET || verb == VERB_SET_LOCAL)
        generate_into(generator, statement->operands,
                      generator->program->locals.at[statement->index].reg);
    else if (verb == VERB_SET_ITEM)
        generate_set_item(generator, statement);
    else if (verb == VERB_SET_VAR)
        generate_set_var(generator, statement);
    else if (verb == VERB_ASSERT)
        generate_assertion(generator, statement);
    else
        generate_action(generator, statement);
}

/* ---- Programs ---- */

static void aim_calls(const struct program *program)
{
    for (uint32_t i = OUTSIDE_CALL + 1; i < program->code.count; i++) {
        struct instruction *call = &program->code.at[i];
        if (call->opcode == OP_CALL) {
            const struct script *script = &program->scripts.at[call->k];
            call->jump = (int32_t)(program->statements.at[script->first].code - i);
            call->k = (int32_t)i;
        }
    }
}

bool generate_map(const koma_map *map)
{
    struct program *program = map->program;
    struct block_generator block = {
        .generator = {.map = map, .program = program, .statement = NONE}};
    struct generator *generator = &block.generator;
    emit(generator, (struct instruction){.opcode = OP_CALL}, NONE);
    emit(generator, (struct instruction){.opcode = OP_RESULT}, NONE);
    for (uint32_t i = 0; i < program->statements.count; i++) {
        struct statement *statement = &program->statements.at[i];
        generator->statement = i;
        generator->line = statement->line;
        generator->live = statement->held = locals_count(program, statement->locals);
        generator->starts_statement = !verb_has(statement->verb, VERB_DIVIDES);
        statement->code = program->code.count;
        for (uint32_t k = 0; k < block.open_count; k++)
            statement->in_while |=
                statement_at(generator, block.open[k].opener)->verb == VERB_WHILE;
        generate_statement(&block, statement);
    }
    generator->statement = NONE;
    generator->live = 0;
    for (uint32_t i = 0; i < program->deferred.count; i++)
        if (program->nodes.at[program->deferred.at[i]].code == NONE)
            generate_deferred(generator, program->deferred.at[i]);
    if (!generator->failed)
        aim_calls(program);
    return !generator->failed;
}

bool generate_outside(const koma_map *map, struct program *program, uint32_t node, bool explains)
{
    struct generator generator = {
        .map = map, .program = program, .statement = NONE, .explains = explains};
    generate_deferred(&generator, node);
    return !generator.failed;
}
