/* Making the nodes of expressions. Where the operands are constants, so is the result. */
#include <utf8proc.h>

#include "core/compile/parser.h"
#include "core/compile/types.h"
#include "core/map/tiles.h"

void operands_add(const struct parser *parser, struct operands *operands, uint32_t node)
{
    if (operands->count++ == 0)
        operands->first = node;
    else
        parser_node(parser, operands->last)->next = node;
    operands->last = node;
}

struct operands operands_of(const struct parser *parser, uint32_t first, uint32_t second)
{
    struct operands operands = {first, first, 1};
    if (second != NONE)
        operands_add(parser, &operands, second);
    return operands;
}

static struct word source_from(const struct parser *parser, const char *start)
{
    return word_trimmed((struct word){start, (size_t)(parser->words.at - start)});
}

static bool has_room(struct parser *parser)
{
    const uint32_t count = parser->program->nodes.count;
    if (count - parser->first_node >= LINE_MAX_NODES)
        return words_fail(&parser->words, parser_peek(parser),
                          "a line may have at most %d values and operators", LINE_MAX_NODES);
    return count < MAP_MAX_NODES ||
           report_add(parser->words.report, KOMA_OVER_LIMIT, parser->words.line.place,
                      "a map's scripts may have at most %d values and operators", MAP_MAX_NODES);
}

static bool is_constant(const struct parser *parser, uint32_t node, type_set types)
{
    return parser_node(parser, node)->kind == NODE_CONSTANT &&
           (parser_node(parser, node)->types & types);
}

bool parser_refuse_group(struct parser *parser, uint32_t node)
{
    const struct word name = parser_node(parser, node)->source;
    const bool names_group = is_constant(parser, node, ANY_TEXT) &&
                             parser_find(parser, NAME_CONST, name) == NONE &&
                             (parser_find(parser, NAME_KIND, name) != NONE ||
                              parser_find(parser, NAME_TAG, name) != NONE);
    return !names_group ||
           words_fail(&parser->words, name,
                      "'%.*s' is only a name here; for how many there are, write count(%.*s)",
                      WORD_ARGS(name), WORD_ARGS(name));
}

bool parser_add_node(struct parser *parser, struct node node, const struct operands *operands,
                     const char *start, uint32_t *added)
{
    struct program *program = parser->program;
    const uint32_t traits = node.kind == NODE_FUNCTION ? FUNCTIONS[node.function].traits : 0;
    node.source = source_from(parser, start);
    if (parser->needs_constant && node.kind != NODE_CONSTANT)
        return words_fail(&parser->words, node.source,
                          "'%.*s' is not known until the game runs; set it in an 'on start'",
                          WORD_ARGS(node.source));
    node.line = parser->words.line.place.line;
    node.operands = operands && operands->count > 0 ? operands->first : NONE;
    node.next = node.code = NONE;
    node.draws = traits & FUNCTION_DRAWS;
    node.acts = node.kind == NODE_CALL || (traits & FUNCTION_CHANGES);
    for (uint32_t i = node.operands; i != NONE; i = program->nodes.at[i].next) {
        if (node.kind >= NODE_NOT && !parser_refuse_group(parser, i))
            return false;
        node.draws |= program->nodes.at[i].draws;
        node.acts |= program->nodes.at[i].acts;
    }
    node.types = node_types(parser->map, program, &node);
    node.wanted = ANY_VALUE | node.types;
    *added = program->nodes.count;
    return has_room(parser) &&
           report_allocated(parser->words.report, ARRAY_PUSH(&program->nodes, node));
}

bool parser_add_constant(struct parser *parser, struct value constant, const char *start,
                         uint32_t *added)
{
    return parser_add_node(parser, (struct node){.kind = NODE_CONSTANT, .constant = constant}, NULL,
                           start, added);
}

bool parser_add_index(struct parser *parser, uint32_t index, uint32_t *added)
{
    return parser_add_constant(parser, value_make(VALUE_INDEX, index), parser->words.at, added);
}

bool parser_add_absent(struct parser *parser, uint32_t *added)
{
    return parser_add_constant(parser, value_make(VALUE_ABSENT, 0), parser->words.at, added);
}

bool parser_add_function(struct parser *parser, enum function function, uint32_t index,
                         uint32_t operand, const char *start, uint32_t *added)
{
    const struct node node = {.kind = NODE_FUNCTION, .function = function, .index = index};
    return (operand == NONE || parser_require(parser, operand, FUNCTIONS[function].takes[0])) &&
           parser_add_node(parser, node, &(struct operands){operand, operand, operand != NONE},
                           start, added);
}

/* ---- Requirements ---- */

void parser_prefer_number(struct parser *parser, uint32_t node, enum characters which)
{
    struct node *sum = parser_node(parser, node);
    if (sum->kind != NODE_BINARY || sum->binary != BINARY_ADD)
        return;
    for (uint32_t side = sum->operands; side != NONE; side = parser_node(parser, side)->next) {
        parser_prefer_number(parser, side, which);
        sum->adds_code |= which == CHARACTERS_ALL || is_constant(parser, side, ONLY(VALUE_SYMBOL));
    }
    sum->types = node_types(parser->map, parser->program, sum);
}

bool parser_require(struct parser *parser, uint32_t node, type_set wanted)
{
    if (!(wanted & ONLY(VALUE_TEXT)))
        parser_prefer_number(parser, node, CHARACTERS_WRITTEN);
    struct node *given = parser_node(parser, node);
    given->wanted = wanted;
    return (given->types & wanted) ||
           words_fail(&parser->words, given->source, "%s",
                      wrong_type_message(given->source, given->types, wanted).text);
}

bool parser_require_tile(struct parser *parser, uint32_t node)
{
    const struct node *given = parser_node(parser, node);
    if (is_constant(parser, node, ONLY(VALUE_TEXT)))
        return words_fail(&parser->words, given->source,
                          "text here must be one tile's symbol, as in \"#\"");
    if (!is_constant(parser, node, ONLY(VALUE_SYMBOL)) ||
        map_has_tile(parser->map, (uint32_t)value_int32(given->constant)))
        return true;
    struct word symbol = given->source;
    if (*symbol.text == '"')
        symbol = (struct word){symbol.text + 1, symbol.length - 2};
    return words_unknown(&parser->words, symbol, "tile", NULL);
}

static struct items constant_items(const struct parser *parser, uint32_t node)
{
    struct heaps heaps = {{[HEAP_MAP] = &parser->map->program->constants}};
    heaps.of[parser->program->constants.id] = &parser->program->constants;
    return value_items(&heaps, &parser_node(parser, node)->constant);
}

struct word parser_constant_name(const struct parser *parser, uint32_t node,
                                 struct name_text *storage)
{
    struct word name = {storage->bytes, 0};
    if (!is_constant(parser, node, ANY_TEXT))
        return name;
    const struct items symbols = constant_items(parser, node);
    for (uint32_t i = 0; i < symbols.count && name.length <= NAME_MAX_BYTES; i++)
        name.length += (size_t)utf8proc_encode_char(value_int32(symbols.at[i]),
                                                    (uint8_t *)storage->bytes + name.length);
    return name;
}

bool parser_unknown_name(struct parser *parser, uint32_t node, struct word name, const char *what,
                         const char *nearest)
{
    return words_fail(&parser->words, parser_node(parser, node)->source, "unknown %s '%.*s'%s%s%s",
                      what, WORD_ARGS(name), nearest ? "; did you mean '" : "",
                      nearest ? nearest : "", nearest ? "'?" : "");
}

bool parser_require_name(struct parser *parser, uint32_t node, enum name_space space,
                         const char *what)
{
    struct name_text storage;
    const struct word name = parser_constant_name(parser, node, &storage);
    return name.length == 0 || parser_find(parser, space, name) != NONE ||
           parser_unknown_name(parser, node, name, what,
                               map_nearest(parser->map, space, NONE, name.text, name.length));
}

bool parser_prefer_text(struct parser *parser, uint32_t node)
{
    struct node *given = parser_node(parser, node);
    struct heap *constants = &parser->program->constants;
    if (given->kind == NODE_BINARY && given->binary == BINARY_ADD) {
        const uint32_t right = parser_node(parser, given->operands)->next;
        if (!parser_prefer_text(parser, given->operands) ||
            (is_constant(parser, right, ONLY(VALUE_SYMBOL)) && !parser_prefer_text(parser, right)))
            return false;
    } else if (is_constant(parser, node, ONLY(VALUE_SYMBOL))) {
        const struct value symbol = given->constant;
        if (!report_allocated(parser->words.report,
                              heap_add(constants, VALUE_TEXT, 1, &given->constant)))
            return false;
        *heap_items(constants, given->constant).at = symbol;
        text_digest(constants, given->constant);
    }
    given->types = node_types(parser->map, parser->program, given);
    return true;
}

bool parser_require_changeable(struct parser *parser, uint32_t list)
{
    const struct node *root = parser_node(parser, list);
    while (root->kind == NODE_ITEM)
        root = parser_node(parser, root->operands);
    return (root->kind != NODE_CONSTANT ||
            words_fail(&parser->words, root->source,
                       "'%.*s' is a constant, so it cannot be changed", WORD_ARGS(root->source))) &&
           parser_require(parser, list, ANY_LIST);
}

bool parser_defer(struct parser *parser, uint32_t node)
{
    return report_allocated(parser->words.report, ARRAY_PUSH(&parser->program->deferred, node));
}

/* ---- Nodes that may come down to a constant ---- */

/* Replaces the nodes from `first` on, which are all constants. */
static bool fold(struct parser *parser, uint32_t first, struct value constant, const char *start,
                 uint32_t *added)
{
    parser->program->nodes.count = first;
    return parser_add_constant(parser, constant, start, added);
}

/* A character is a number beside what can only be a number. If they are compared, it is a tile. */
static bool settle_symbol(struct parser *parser, enum binary binary, uint32_t node, uint32_t beside)
{
    const type_set other = parser_node(parser, beside)->types;
    if ((other & ~GIVES_NUMBER) || binary == BINARY_ADD)
        return true;
    if ((binary == BINARY_EQUAL || binary == BINARY_UNEQUAL) && !parser_require_tile(parser, node))
        return false;
    if (is_constant(parser, node, ONLY(VALUE_SYMBOL))) {
        struct node *symbol = parser_node(parser, node);
        symbol->constant = whole_value(value_int32(symbol->constant));
        symbol->types = ONLY(VALUE_WHOLE);
    }
    return true;
}

static bool is_tile_symbol(const struct parser *parser, uint32_t node)
{
    return is_constant(parser, node, ONLY(VALUE_SYMBOL)) &&
           map_has_tile(parser->map, (uint32_t)value_int32(parser_node(parser, node)->constant));
}

/* As `"0"` is in `"0" + n`. Any other character is text to a sum, unless a number is wanted. */
static bool counts_tiles(const struct parser *parser, uint32_t node)
{
    if (!is_tile_symbol(parser, node))
        return false;
    const uint32_t code = (uint32_t)value_int32(parser_node(parser, node)->constant);
    return code - '0' < 10 || (code | ' ') - 'a' < 26;
}

/* Arithmetic needs numbers, and a comparison takes them unless its other side is text. */
static void settle_sum(struct parser *parser, enum binary binary, uint32_t node, uint32_t beside)
{
    if (!binary_compares(binary) && binary != BINARY_ADD)
        parser_prefer_number(parser, node, CHARACTERS_ALL);
    else if (binary_compares(binary) && parser_node(parser, beside)->types != ONLY(VALUE_TEXT))
        parser_prefer_number(parser, node, CHARACTERS_WRITTEN);
}

bool parser_add_binary(struct parser *parser, enum binary binary, uint32_t left, uint32_t right,
                       const char *start, uint32_t *added)
{
    settle_sum(parser, binary, left, right);
    settle_sum(parser, binary, right, left);
    if (!settle_symbol(parser, binary, left, right) ||
        !settle_symbol(parser, binary, right, left) ||
        (parser_node(parser, right)->types == ONLY(VALUE_TEXT) &&
         !parser_prefer_text(parser, left)))
        return false;
    const struct node *a = parser_node(parser, left);
    const struct node *b = parser_node(parser, right);
    const struct word source = source_from(parser, start);
    if (!binary_types(binary, a->types, b->types))
        return words_fail(&parser->words, source, "%s",
                          wrong_operands_message(source, binary, a->types, b->types).text);
    const bool are_numbers =
        (is_constant(parser, left, GIVES_NUMBER) &&
         (is_constant(parser, right, binary == BINARY_ADD ? GIVES_NUMBER : ANY_NUMBER) ||
          counts_tiles(parser, right))) ||
        (is_tile_symbol(parser, left) && is_tile_symbol(parser, right));
    if (are_numbers && !binary_compares(binary))
        return fold(parser, left, numbers_combine(binary, a->constant, b->constant), start, added);

    const struct operands operands = operands_of(parser, left, right);
    const struct node node = {.kind = NODE_BINARY,
                              .binary = binary,
                              .adds_code =
                                  counts_tiles(parser, left) || counts_tiles(parser, right)};
    return parser_add_node(parser, node, &operands, start, added);
}

bool parser_add_item(struct parser *parser, uint32_t sequence, uint32_t index, const char *start,
                     uint32_t *added)
{
    if (!parser_require(parser, sequence, ANY_SEQUENCE) ||
        !parser_require(parser, index, ANY_NUMBER))
        return false;
    const bool is_known = is_constant(parser, sequence, ANY_SEQUENCE);
    const struct items items =
        is_known ? constant_items(parser, sequence) : (struct items){NULL, INT32_MAX};
    if (is_constant(parser, index, ANY_NUMBER)) {
        const int32_t at = value_truncated(parser_node(parser, index)->constant);
        const struct word source = source_from(parser, start);
        if ((uint32_t)at >= items.count)
            return words_fail(&parser->words, source, "%s",
                              wrong_index_message(source, at, items.count).text);
        if (is_known)
            return fold(parser, sequence, items.at[at], start, added);
    }
    const struct operands operands = operands_of(parser, sequence, index);
    return parser_add_node(parser, (struct node){.kind = NODE_ITEM}, &operands, start, added);
}

static bool fold_list(struct parser *parser, const struct operands *items, const char *start,
                      uint32_t *added)
{
    struct heap *constants = &parser->program->constants;
    const uint32_t first = parser->program->nodes.count - items->count;
    struct value list;
    if (!report_allocated(parser->words.report,
                          heap_add(constants, VALUE_LIST, items->count, &list)))
        return false;
    for (uint32_t i = 0; i < items->count; i++)
        heap_items(constants, list).at[i] = parser_node(parser, first + i)->constant;
    return fold(parser, first, list, start, added);
}

static bool fold_place(struct parser *parser, uint32_t first, const char *start, uint32_t *added)
{
    const koma_vec at = pair_of_tiles(value_decimal(parser_node(parser, first)->constant),
                                      value_decimal(parser_node(parser, first + 1)->constant));
    struct value place;
    return report_allocated(parser->words.report,
                            heap_add_place(&parser->program->constants, PAIR_SCENE, at, &place)) &&
           fold(parser, first, place, start, added);
}

bool parser_add_application(struct parser *parser, enum function function,
                            const struct operands *arguments, const char *start, uint32_t *added)
{
    bool are_constants = true;
    for (uint32_t i = 0, node = arguments->first; i < arguments->count; i++) {
        are_constants &= is_constant(parser, node, ANY_VALUE);
        node = parser_node(parser, node)->next;
    }
    const uint32_t first = arguments->first;
    if (are_constants && function == FUNCTION_LIST_OF)
        return fold_list(parser, arguments, start, added);
    if (are_constants && function == FUNCTION_LEN)
        return parser_refuse_group(parser, first) &&
               fold(parser, first, whole_value((int32_t)constant_items(parser, first).count), start,
                    added);
    if (are_constants && function == FUNCTION_PLACE && parser->needs_constant)
        return fold_place(parser, first, start, added);
    return parser_add_node(parser, (struct node){.kind = NODE_FUNCTION, .function = function},
                           arguments, start, added);
}
