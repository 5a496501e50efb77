/* Compiles block by block, and links each `if`, loop and `choose` to its branches and its end. A
 * line with a mistake still takes its place, so that the lines after it are judged fairly. */
#include "core/compile/compile.h"

#include "core/compile/declarations.h"
#include "core/compile/generate.h"
#include "core/compile/main_loops.h"
#include "core/compile/parser.h"
#include "core/compile/possessions.h"
#include "core/compile/types.h"
#include "core/compile/warnings.h"

/* An `if`, a loop or a `choose` whose `end` is still to come. */
struct construct {
    uint32_t opener;
    uint32_t last_branch;
    uint32_t branch_count;
    uint32_t locals; /* the last in scope where each of its branches starts */
    bool has_plain_else;
};

struct compiler {
    struct parser parser;
    struct lines lines;
    struct construct open[NESTING_MAX];
    uint32_t open_count;
    uint32_t script_count; /* so far */
};

static bool next_line(struct compiler *compiler)
{
    struct parser *parser = &compiler->parser;
    struct line line;
    while (!parser->words.report->stopped && lines_next(&compiler->lines, &line)) {
        if (line_has_content(&line)) {
            parser->words = words_of(&line, parser->words.report);
            parser->words.numbers = map_number_names(parser->map);
            parser->first_node = parser->program->nodes.count;
            return true;
        }
    }
    return false;
}

static bool fail(const struct compiler *compiler, const char *message)
{
    const struct words *words = &compiler->parser.words;
    return report_add(words->report, KOMA_MALFORMED, words->line.place, "%s", message);
}

static struct statement *statement_at(const struct compiler *compiler, uint32_t index)
{
    return &compiler->parser.program->statements.at[index];
}

static void add_branch(const struct compiler *compiler, struct construct *construct, uint32_t index)
{
    statement_at(compiler, construct->last_branch)->branch = index;
    construct->last_branch = index;
    construct->branch_count++;
}

static void link_else(struct compiler *compiler, struct construct *construct, uint32_t index,
                      bool parsed)
{
    if (!construct || statement_at(compiler, construct->opener)->verb != VERB_IF) {
        fail(compiler, "this 'else' is in no 'if'");
    } else if (construct->has_plain_else) {
        fail(compiler, "this 'if' has had its last 'else'");
    } else {
        construct->has_plain_else = parsed && statement_at(compiler, index)->operands == NONE;
        add_branch(compiler, construct, index);
    }
}

static void link_option(struct compiler *compiler, struct construct *construct, uint32_t index)
{
    const struct words *words = &compiler->parser.words;
    if (!construct || statement_at(compiler, construct->opener)->verb != VERB_CHOOSE) {
        fail(compiler, "this 'option' is in no 'choose'");
        return;
    }
    if (construct->branch_count == KOMA_OFFER_MAX)
        report_add(words->report, KOMA_MALFORMED, words->line.place,
                   "a 'choose' may have at most %d options", KOMA_OFFER_MAX);
    add_branch(compiler, construct, index);
}

static void link_end(struct compiler *compiler, struct construct *construct, uint32_t end)
{
    add_branch(compiler, construct, end);
    compiler->parser.locals = statement_at(compiler, construct->opener)->locals;
    compiler->open_count--;
}

static bool is_in_loop(const struct compiler *compiler)
{
    for (uint32_t i = 0; i < compiler->open_count; i++)
        if (verb_has(statement_at(compiler, compiler->open[i].opener)->verb, VERB_LOOPS))
            return true;
    return false;
}

/* False when the block has ended, or cannot be followed further. */
static bool link_statement(struct compiler *compiler, uint32_t index, bool parsed)
{
    const struct words *words = &compiler->parser.words;
    struct statement *statement = statement_at(compiler, index);
    struct construct *construct =
        compiler->open_count > 0 ? &compiler->open[compiler->open_count - 1] : NULL;
    const enum verb verb = statement->verb;
    if (construct && construct->opener == index - 1 && verb != VERB_OPTION && parsed &&
        statement_at(compiler, construct->opener)->verb == VERB_CHOOSE)
        fail(compiler, "an 'option' must follow 'choose'");

    if (verb_has(verb, VERB_OPENS)) {
        if (compiler->open_count == NESTING_MAX)
            return report_add(words->report, KOMA_MALFORMED, words->line.place,
                              "'if', 'while', 'for' and 'choose' may nest at most %d deep",
                              NESTING_MAX);
        compiler->open[compiler->open_count++] = (struct construct){
            .opener = index, .last_branch = index, .locals = compiler->parser.locals};
    } else if ((verb == VERB_BREAK || verb == VERB_CONTINUE) && !is_in_loop(compiler)) {
        fail(compiler, "this line is in no 'while' or 'for'");
    } else if (verb == VERB_ELSE) {
        link_else(compiler, construct, index, parsed);
    } else if (verb == VERB_OPTION) {
        link_option(compiler, construct, index);
    } else if (verb == VERB_END && construct) {
        link_end(compiler, construct, index);
    } else if (verb == VERB_END) {
        statement->verb = VERB_RETURN;
        return false;
    }
    return true;
}

/* A line that ends a branch no longer sees that branch's locals. */
static void leave_branch(struct compiler *compiler)
{
    static const char *const DIVIDERS[] = {"else", "option", "end"};
    if (compiler->open_count > 0 &&
        word_find(parser_peek(&compiler->parser), DIVIDERS, LENGTH(DIVIDERS)) != NONE)
        compiler->parser.locals = compiler->open[compiler->open_count - 1].locals;
}

/* `script` is NONE for a handler. */
static void compile_body(struct compiler *compiler, uint32_t script)
{
    struct program *program = compiler->parser.program;
    const struct words *words = &compiler->parser.words;
    compiler->open_count = 0;
    while (next_line(compiler)) {
        struct statement statement = {.script = script};
        leave_branch(compiler);
        struct words unread = *words;
        const bool parsed = parse_statement(&compiler->parser, &statement);
        const uint32_t index = program->statements.count;
        if (index == MAP_MAX_STATEMENTS)
            report_add(words->report, KOMA_OVER_LIMIT, words->line.place,
                       "a map's scripts may have at most %d statements", MAP_MAX_STATEMENTS);
        if (!report_allocated(words->report,
                              ARRAY_PUSH(&program->statements, statement) &&
                                  ARRAY_PUSH(&program->sources, words_rest(&unread))) ||
            !link_statement(compiler, index, parsed))
            return;
    }
}

static void compile_handler(struct compiler *compiler, enum block_owner owner)
{
    struct parser *parser = &compiler->parser;
    struct program *program = parser->program;
    struct handler handler = {.line = parser->words.line.place.line,
                              .first = program->statements.count};
    if (parse_trigger(parser, owner, &handler)) {
        parser->has_self = owner != OWNER_SCENE;
        parser->has_other = handler.trigger == TRIGGER_ACTION || handler.trigger == TRIGGER_TOUCH ||
                            handler.trigger == TRIGGER_LEAVE;
    }
    program->triggers |= trigger_bit(handler.trigger);
    if (handler.repeat_ticks > 0)
        program->repeating_triggers |= trigger_bit(handler.trigger);
    if (report_allocated(parser->words.report, ARRAY_PUSH(&program->handlers, handler)))
        compile_body(compiler, NONE);
}

static void compile_status(struct compiler *compiler)
{
    struct parser *parser = &compiler->parser;
    struct program *program = parser->program;
    struct span *statuses = parser->scene == NONE ? &program->shared_statuses
                                                  : &program->scene_statuses.at[parser->scene];
    struct status status = {.condition = NONE};
    if (statuses->count == 0)
        statuses->first = program->statuses.count;
    if (statuses->count == SCENE_MAX_STATUSES)
        report_add(parser->words.report, KOMA_OVER_LIMIT, parser->words.line.place,
                   "there may be at most %d status lines here", SCENE_MAX_STATUSES);
    else if (statuses->count > 0 &&
             program->statuses.at[program->statuses.count - 1].condition == NONE)
        fail(compiler, "this status line would never show, because the one above it has no 'if'");
    else if (parse_text(parser, &status.text) && parse_guard(parser, &status.condition) &&
             words_end(&parser->words))
        statuses->count +=
            report_allocated(parser->words.report, ARRAY_PUSH(&program->statuses, status));
}

static void compile_setting(struct compiler *compiler, const struct block *block)
{
    struct parser *parser = &compiler->parser;
    struct line *line = &parser->words.line;
    uint32_t text = NONE;
    parser->words.at = line->text + block->index;
    struct words rest = parser->words;
    const struct word value = words_next_value(&rest);
    line->length = (size_t)(value.text + value.length - line->text);
    parser->has_self = true;
    if (parse_shown(parser, &text) && words_end(&parser->words))
        report_allocated(parser->words.report, ARRAY_PUSH(&parser->program->live_settings, text));
}

static void compile_readout(struct compiler *compiler, const struct block *block)
{
    struct parser *parser = &compiler->parser;
    struct readout readout;
    if (parse_readout(parser, block->index, &readout))
        report_allocated(parser->words.report, ARRAY_PUSH(&parser->program->readouts, readout));
}

/* Leaves the parser after the block's first word. */
static bool open_block(struct compiler *compiler, const struct block *block)
{
    struct parser *parser = &compiler->parser;
    compiler->lines = block->lines;
    if (!next_line(compiler))
        return false;
    parser_take(parser);
    parser->scene = block->scene;
    parser->locals = NONE;
    parser->in_script = parser->has_self = parser->has_other =
        block->kind == BLOCK_HANDLER || block->kind == BLOCK_SCRIPT;
    return true;
}

/* Comes before any body, so that a script may be called above its lines. */
static void declare_script(struct compiler *compiler, const struct block *block)
{
    struct parser *parser = &compiler->parser;
    struct script script = {.results = ANY_VALUE};
    if (!open_block(compiler, block))
        return;
    parser_take(parser);
    parse_parameters(parser, &script);
    report_allocated(parser->words.report, ARRAY_PUSH(&parser->program->scripts, script));
}

static void compile_script(struct compiler *compiler)
{
    struct program *program = compiler->parser.program;
    struct script *script = &program->scripts.at[compiler->script_count];
    script->first = program->statements.count;
    /* With too many parameters, it has no link. */
    compiler->parser.locals = script->parameters.first + script->parameters.count -
                              (script->parameters.count == LOCALS_MAX);
    compile_body(compiler, compiler->script_count++);
}

static void compile_block(struct compiler *compiler, const struct block *block)
{
    if (block->kind == BLOCK_STATUS && open_block(compiler, block))
        compile_status(compiler);
    else if (block->kind == BLOCK_READOUT && open_block(compiler, block))
        compile_readout(compiler, block);
    else if (block->kind == BLOCK_SETTING && open_block(compiler, block))
        compile_setting(compiler, block);
    else if (block->kind == BLOCK_HANDLER && open_block(compiler, block))
        compile_handler(compiler, block->owner);
    else if (block->kind == BLOCK_SCRIPT && open_block(compiler, block))
        compile_script(compiler);
}

/* Gives each scene no status line yet, and a nameless marker where its player starts. */
static bool prepare_scenes(koma_map *map)
{
    struct program *program = map->program;
    program->first_entrance = map->markers.count;
    for (uint32_t i = 0; i < map->scenes.count; i++) {
        const struct placement *player = &map->scenes.at[i].player;
        const struct marker entrance = {.scene = i, .at = player->at, .dir = player->dir};
        if (!ARRAY_PUSH(&map->markers, entrance) ||
            !ARRAY_PUSH(&program->scene_statuses, (struct span){0}))
            return false;
    }
    return true;
}

/* Also checks the limit on them, which bounds the cost of each touch. */
static uint32_t triggers_of(const koma_map *map, struct span handlers, struct report *report)
{
    const struct handler *all = map->program->handlers.at;
    if (handlers.count > OWNER_MAX_HANDLERS)
        return report_add(
            report, KOMA_OVER_LIMIT,
            (struct place){map->name, all[handlers.first + OWNER_MAX_HANDLERS].line, 0},
            "an actor, kind, tile or scene may have at most %d handlers", OWNER_MAX_HANDLERS);
    uint32_t triggers = 0;
    for (uint32_t i = 0; i < handlers.count; i++)
        triggers |= trigger_bit(all[handlers.first + i].trigger);
    return triggers;
}

static void index_owners(const koma_map *map, struct report *report)
{
    struct program *program = map->program;
    if (!report_allocated(report, ARRAY_RESIZE(&program->traits_triggers, map->traits.count)))
        return;
    for (uint32_t i = 0; i < map->traits.count; i++) {
        const struct traits *traits = &map->traits.at[i];
        uint32_t triggers = triggers_of(map, traits->handlers, report);
        if (traits->kind != NONE)
            triggers |= triggers_of(map, map->kinds.at[traits->kind].handlers, report);
        program->traits_triggers.at[i] = (uint16_t)triggers;
    }
    for (uint32_t i = 0; i < map->scenes.count; i++)
        triggers_of(map, map->scenes.at[i].handlers, report);
    for (uint32_t i = 0; i < TILE_SYMBOLS; i++)
        triggers_of(map, map->tiles[i].handlers, report);
}

bool program_compile(koma_map *map, const struct block *blocks, uint32_t count,
                     struct report *report, struct report *warnings)
{
    struct program *program = map->program = calloc(1, sizeof *program);
    if (!program || !name_index_fill(&program->name_index, map) || !prepare_scenes(map))
        return report_no_memory(report);

    program->constants.id = HEAP_MAP;
    struct compiler compiler = {
        .parser = {.words.report = report, .map = map, .program = program},
    };
    for (uint32_t i = 0; i < count; i++)
        if (blocks[i].kind == BLOCK_SCRIPT)
            declare_script(&compiler, &blocks[i]);
    if (!report->stopped)
        declarations_compile(map, blocks, count, report);
    for (uint32_t i = 0; i < count; i++)
        compile_block(&compiler, &blocks[i]);
    if (report->found == 0)
        index_owners(map, report);
    if (report->found == 0)
        types_check(map, report);
    if (report->found > 0)
        return false;
    warnings_find(map, warnings);
    return report_allocated(report,
                            generate_map(map) && possessions_find(map) && main_loops_find(map));
}
