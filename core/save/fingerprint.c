#include "core/save/fingerprint.h"

#include <assert.h>
#include <inttypes.h>
#include <xxhash.h>

#include "core/base/random.h"

void outlines_free(struct outlines *outlines)
{
    free(outlines->landmarks);
    free(outlines->uses);
    free(outlines->object_prints);
    buffer_free(&outlines->scratch);
}

uint32_t fingerprint_join(uint32_t first, uint32_t second)
{
    if (first == 0 || second == 0)
        return first | second;
    return random_stream(first, second) | 1;
}

/* ---- Locals and constants ---- */

const struct node *answer_of(const struct program *program, const struct statement *statement)
{
    const bool asks = statement->verb == VERB_SAY && statement->speech.answer != NONE;
    return asks ? &program->nodes.at[statement->speech.answer] : NULL;
}

static void find_uses(const struct program *program, struct local_use *uses)
{
    assert(program->nodes.at || program->nodes.count == 0);
    for (uint32_t i = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        const struct node *answer = answer_of(program, statement);
        if (answer && answer->kind == NODE_LOCAL)
            uses[answer->index].is_set = true;
        if (statement->verb == VERB_SET_LOCAL)
            uses[statement->index].is_set = true;
        if (statement->verb != VERB_LET)
            continue;
        assert(program->nodes.at);
        const struct node *value = &program->nodes.at[statement->operands];
        uses[statement->index].declared = i + 1;
        uses[statement->index].start = value->kind == NODE_CONSTANT ? value : NULL;
    }
    for (uint32_t i = 0; i < program->nodes.count; i++) {
        const struct node *node = &program->nodes.at[i];
        if (node->kind == NODE_LOCAL && node->line > uses[node->index].last_read)
            uses[node->index].last_read = node->line;
    }
}

struct local_use local_use(struct outlines *outlines, uint32_t local)
{
    if (!outlines->uses) {
        outlines->uses = calloc(outlines->program->locals.count, sizeof *outlines->uses);
        if (outlines->uses)
            find_uses(outlines->program, outlines->uses);
    }
    outlines->failed |= !outlines->uses;
    return outlines->uses ? outlines->uses[local] : (struct local_use){0};
}

/* It leaves out a place's scene, whose index an edit may change. */
static uint32_t constant_print(struct outlines *outlines, struct value constant)
{
    const struct heap *constants = &outlines->program->constants;
    if (value_type(constant) == VALUE_TILE)
        constant = tile_value(0, value_tile(constant), 0);
    if (!value_is(constant, ANY_OBJECT))
        return random_stream(constant.bits, 0) | 1;
    if (!outlines->object_prints)
        outlines->object_prints = calloc(constants->objects.count, sizeof(uint32_t));
    outlines->failed |= !outlines->object_prints;
    if (outlines->failed)
        return 0;
    uint32_t *known = &outlines->object_prints[(uint32_t)constant.bits];
    const struct items items = heap_items(constants, constant);
    if (*known)
        return *known;
    *known = value_type(constant);
    for (uint32_t i = value_type(constant) == VALUE_POINT; i < items.count; i++)
        *known = fingerprint_join(*known, constant_print(outlines, items.at[i]));
    return *known;
}

/* One that the statement declares counts too. NONE if there is none of that name. */
static uint32_t find_local(const struct program *program, const struct statement *statement,
                           struct word name)
{
    const bool declares = statement->verb == VERB_LET || statement->verb == VERB_FOR_RANGE ||
                          statement->verb == VERB_FOR_EACH;
    uint32_t local = declares ? statement->index : statement->locals;
    while (local != NONE && !names_equal(program->locals.at[local].name, name))
        local = program->locals.at[local].outer;
    return local;
}

/* Adds what a name stands for. True if that takes the place of the name itself. */
static bool add_meaning(struct outlines *outlines, const struct statement *statement,
                        struct word name, uint32_t options)
{
    const uint32_t local = find_local(outlines->program, statement, name);
    const uint32_t constant = map_find(outlines->map, NAME_CONST, NONE, name.text, name.length);
    const struct value *value = NULL;
    if (local != NONE && local_is_fixed(local_use(outlines, local)))
        value = &local_use(outlines, local).start->constant;
    else if (local == NONE && constant != NONE)
        value = &outlines->map->constants.at[constant].initial;
    if (value)
        buffer_format(&outlines->scratch, "<%" PRIu32 ">", constant_print(outlines, *value));
    if (local == NONE || !(options & PRINT_ANONYMOUS))
        return false;
    buffer_format(&outlines->scratch, "$%d;", outlines->program->locals.at[local].reg);
    return true;
}

/* ---- Source ---- */

/* After one dot comes a member's name; after two, the end of a range. */
static bool follows_dot(struct word source, const char *at)
{
    return at > source.text && at[-1] == '.' && (at - 1 == source.text || at[-2] != '.');
}

/* With no statement, names are only letters. */
static uint32_t hash_source(struct outlines *outlines, const struct statement *statement,
                            struct word source, uint32_t options)
{
    struct buffer *plain = &outlines->scratch;
    const char *name_end = source.text;
    bool quoted = false;
    bool braced = false;
    buffer_clear(plain);
    for (const char *at = source.text, *end = at + source.length; at < end; at++) {
        const size_t size = quoted && *at == '\\' && at + 1 < end ? 2 : 1;
        quoted ^= *at == '"';
        braced = *at == '{' || (braced && *at != '}');
        const bool counts = !quoted || !(options & PRINT_UNQUOTED);
        if (statement && counts && (!quoted || braced) && at >= name_end) {
            const struct word name = {at, word_name_length((struct word){at, (size_t)(end - at)})};
            name_end = at + name.length;
            if (name.length > 0 && !follows_dot(source, at) &&
                add_meaning(outlines, statement, name, options)) {
                at = name_end - 1;
                continue;
            }
        }
        if (quoted && counts)
            buffer_add(plain, at, size);
        else if (!quoted && !is_blank(*at))
            buffer_add(plain, (char[]){ascii_lower(*at)}, 1);
        at += size - 1;
    }
    outlines->failed |= plain->failed;
    return (uint32_t)XXH3_64bits(plain->bytes.at, plain->bytes.count) | 1;
}

uint32_t fingerprint(struct outlines *outlines, struct word source)
{
    return hash_source(outlines, NULL, source, PRINT_PLAIN);
}

uint32_t fingerprint_code(struct outlines *outlines, uint32_t statement, struct word source,
                          uint32_t options)
{
    return hash_source(outlines, &outlines->program->statements.at[statement], source, options);
}

uint32_t fingerprint_keyword(struct outlines *outlines, struct word source)
{
    return fingerprint(outlines, (struct word){source.text, word_name_length(source)});
}
