/* Reads values as values.h describes them. */
#include <utf8proc.h>
#include <xxhash.h>

#include "core/base/number.h"
#include "core/map/operators.h"
#include "core/save/reader.h"
#include "core/script/values.h"

void shared_reader_free(struct shared_reader *shared)
{
    ARRAY_FREE(&shared->values);
    ARRAY_FREE(&shared->fixed);
    ARRAY_FREE(&shared->pending);
    table_free(&shared->by_number);
    table_free(&shared->by_items);
}

static struct heap *heap_of(const struct fact_reader *reader)
{
    return &reader->sim->state.restartable.heap;
}

static bool drop_prefix(struct word *word, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (word->length < length || memcmp(word->text, prefix, length) != 0)
        return false;
    *word = (struct word){word->text + length, word->length - length};
    return true;
}

/* ---- Objects ---- */

/* Half of the heap may be the starting values that facts have replaced. */
static bool has_room(const struct fact_reader *reader)
{
    return (size_t)heap_of(reader)->size + reader->moment.shared.pending.count <=
               2 * (size_t)HEAP_MAX_SIZE ||
           report_add(reader->words.report, KOMA_OVER_LIMIT, reader->words.line.place,
                      "lists and texts may hold at most %d items and characters in all",
                      HEAP_MAX_SIZE);
}

static bool add_pending(struct fact_reader *reader, struct value item)
{
    return reader_allocated(reader, ARRAY_PUSH(&reader->moment.shared.pending, item)) &&
           has_room(reader);
}

/* Takes the pending items from `first` on. They last until the next is added. */
static struct items take_pending(struct fact_reader *reader, uint32_t first)
{
    value_array *pending = &reader->moment.shared.pending;
    const struct items items = {pending->count > first ? pending->at + first : NULL,
                                pending->count - first};
    pending->count = first;
    return items;
}

static bool make(struct fact_reader *reader, enum value_type type, struct items items,
                 struct value *made)
{
    if (!reader_allocated(reader, heap_add(heap_of(reader), type, items.count, made)))
        return false;
    array_copy(heap_items(heap_of(reader), *made).at, items.at, items.count * sizeof *made);
    return has_room(reader);
}

/* A text or a point. */
static bool make_once(struct fact_reader *reader, enum value_type type, struct items items,
                      struct value *made)
{
    struct shared_reader *shared = &reader->moment.shared;
    const size_t size = items.count * sizeof *made;
    struct table_search search = table_search(
        &shared->by_items, (uint32_t)XXH3_64bits_withSeed(items.at, size, reader->map->table_seed));
    for (const uint32_t *index; (index = table_next(&search));) {
        *made = shared->fixed.at[*index];
        const struct items known = heap_items(heap_of(reader), *made);
        if (known.count == items.count && (size == 0 || memcmp(known.at, items.at, size) == 0))
            return true;
    }
    return make(reader, type, items, made) &&
           reader_allocated(reader,
                            ARRAY_PUSH(&shared->fixed, *made) &&
                                table_add(&shared->by_items, search.hash, shared->fixed.count - 1));
}

static bool parse_reference(struct word token, enum value_type *type, uint32_t *number)
{
    uint64_t parsed;
    *type = drop_prefix(&token, SHARED_LIST) ? VALUE_LIST : VALUE_TEXT;
    if ((*type == VALUE_TEXT && !drop_prefix(&token, SHARED_TEXT)) ||
        number_parse_unsigned(token.text, token.length, &parsed) != NUMBER_OK)
        return false;
    *number = (uint32_t)parsed;
    return parsed <= UINT32_MAX;
}

/* One that is new starts empty. NULL after a mistake. */
static struct shared_value *find_shared(struct fact_reader *reader, struct word token)
{
    struct shared_reader *shared = &reader->moment.shared;
    struct shared_value added = {.carried_as = NONE, .place = reader->words.line.place};
    enum value_type type = VALUE_LIST;
    if (!parse_reference(token, &type, &added.number)) {
        words_fail(&reader->words, token, "'%.*s' is not like " SHARED_LIST "0 or " SHARED_TEXT "1",
                   WORD_ARGS(token));
        return NULL;
    }
    struct table_search search =
        table_search(&shared->by_number, random_stream(reader->map->table_seed, added.number));
    for (const uint32_t *index; (index = table_next(&search));)
        if (shared->values.at[*index].number == added.number &&
            value_type(shared->values.at[*index].value) == type)
            return &shared->values.at[*index];
    const bool made = make(reader, type, (struct items){0}, &added.value) &&
                      reader_allocated(reader, ARRAY_PUSH(&shared->values, added) &&
                                                   table_add(&shared->by_number, search.hash,
                                                             shared->values.count - 1));
    return made ? &shared->values.at[shared->values.count - 1] : NULL;
}

/* ---- Values that are not lists ---- */

static bool text_fits(const struct fact_reader *reader, size_t length)
{
    return length <= TEXT_VALUE_MAX ||
           report_add(reader->words.report, KOMA_OVER_LIMIT, reader->words.line.place,
                      "a text may have at most %d characters", TEXT_VALUE_MAX);
}

/* Adds the characters between the quotes to the pending items. The line is known to be UTF-8. */
static bool add_characters(struct fact_reader *reader, struct word quoted)
{
    const char *end = quoted.text + quoted.length;
    if (quoted.length == 0 || *quoted.text != '"')
        return words_fail(&reader->words, quoted, "the text must stand in double quotes");
    const char *at = quoted.text + 1;
    for (size_t count = 1; at < end && *at != '"'; count++) {
        int32_t code;
        at += *at == '\\' && at + 1 < end && strchr("\"\\/", at[1]);
        const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)at, end - at, &code);
        assert(size > 0);
        at += size;
        if (!text_fits(reader, count) ||
            !add_pending(reader, symbol_value(code == '\t' ? ' ' : code)))
            return false;
    }
    return at < end || words_fail(&reader->words, quoted, "this text has no closing quote");
}

static bool read_quoted(struct fact_reader *reader, struct word token, struct value *value)
{
    const uint32_t first = reader->moment.shared.pending.count;
    struct word quoted = token;
    const bool is_group = drop_prefix(&quoted, GROUP_PREFIX);
    const bool is_text = is_group || drop_prefix(&quoted, TEXT_PREFIX);
    const bool is_symbol = !is_text && drop_prefix(&quoted, SYMBOL_PREFIX);
    if (!add_characters(reader, quoted))
        return false;
    const struct items symbols = take_pending(reader, first);
    if (is_symbol && symbols.count != 1)
        return words_fail(&reader->words, token, "a symbol is one character");
    if (!is_text && symbols.count == 1 && (is_symbol || value_int32(*symbols.at) < TILE_SYMBOLS))
        *value = *symbols.at;
    else if (!make_once(reader, VALUE_TEXT, symbols, value))
        return false;
    if (is_group)
        *value = as_group_name(*value);
    return true;
}

static bool read_number(const struct words *words, struct word token, struct value *value)
{
    int32_t whole = 0;
    int64_t decimal;
    if (!memchr(token.text, '.', token.length)) {
        const bool valid = read_whole(words, token, &whole);
        *value = whole_value(whole);
        return valid;
    }
    if (number_parse_scaled(token.text, token.length, KOMA_UNIT, &decimal) != NUMBER_OK ||
        decimal != decimal_saturate(decimal))
        return words_fail(words, token, "the value must be a number from %d to %d, not '%.*s'",
                          INT32_MIN, INT32_MAX, WORD_ARGS(token));
    *value = fraction_value(decimal);
    return true;
}

static bool read_place(struct fact_reader *reader, struct word token, struct value *value)
{
    struct word name;
    koma_vec at;
    uint32_t scene = PAIR_SCENE;
    if (!place_parse(token, &name, &at))
        return words_fail(&reader->words, token,
                          "a place is a column and a row near the scene, as in (3,4) or yard(3,4)");
    if (name.length > 0 && !read_name(reader, name, NAME_SCENE, &scene))
        return false;
    if (is_tile_centre(at)) {
        *value = tile_value(scene, tile_of(at), 0);
        return true;
    }
    struct value parts[] = {whole_value((int32_t)scene), whole_value(at.x), whole_value(at.y)};
    return make_once(reader, VALUE_POINT, (struct items){parts, LENGTH(parts)}, value);
}

static bool read_atom(struct fact_reader *reader, struct word token, struct value *value)
{
    struct subject subject = {.kind = SUBJECT_NOBODY};
    if (token.length == 0 || *token.text == ']' || *token.text == ',')
        return words_fail(&reader->words, token, "the value is missing");
    if (strchr("0123456789+-.", *token.text))
        return read_number(&reader->words, token, value);
    if (memchr(token.text, '"', token.length))
        return read_quoted(reader, token, value);
    if (memchr(token.text, '(', token.length))
        return read_place(reader, token, value);
    if (*token.text == '$') {
        const struct shared_value *shared = find_shared(reader, token);
        if (shared)
            *value = shared->value;
        return shared != NULL;
    }
    if (!word_is(token, "none") && !read_subject(reader, token, &subject))
        return false;
    *value = subject_value(reader->map, subject);
    return true;
}

/* ---- Lists ---- */

static bool take_token(struct word *rest, const char *token)
{
    struct word after = *rest;
    if (!word_spells(value_token(&after), token))
        return false;
    *rest = after;
    return true;
}

static bool take_item(struct fact_reader *reader, struct word *rest, uint32_t depth,
                      struct value *value);

/* After a list's bracket, adds its items to the pending ones. What the map lacks is `none`. */
static bool add_items(struct fact_reader *reader, struct word *rest, uint32_t depth)
{
    if (depth == NESTING_MAX)
        return words_fail(&reader->words, *rest,
                          "brackets may nest at most %d deep; go on in a 'shared' fact",
                          NESTING_MAX);
    if (take_token(rest, "]"))
        return true;
    for (;;) {
        struct value item = value_make(VALUE_NONE, 0);
        reader->in_list = true;
        const bool taken = take_item(reader, rest, depth + 1, &item) || reader_forgives(reader);
        reader->in_list = false;
        if (!taken || !add_pending(reader, item))
            return false;
        const struct word token = value_token(rest);
        if (!word_spells(token, ","))
            return word_spells(token, "]") ||
                   words_fail(&reader->words, token, "a list needs a ',' or a ']' here");
    }
}

static bool take_item(struct fact_reader *reader, struct word *rest, uint32_t depth,
                      struct value *value)
{
    const uint32_t first = reader->moment.shared.pending.count;
    const struct word token = value_token(rest);
    if (!word_spells(token, "["))
        return read_atom(reader, token, value);
    return add_items(reader, rest, depth) &&
           make(reader, VALUE_LIST, take_pending(reader, first), value);
}

static bool ends_value(const struct fact_reader *reader, struct word rest)
{
    return rest.length == 0 ||
           words_fail(&reader->words, rest, "expected the end of the value, not '%.*s'",
                      WORD_ARGS(rest));
}

bool read_value(struct fact_reader *reader, struct word word, struct value *value)
{
    reader->moment.shared.pending.count = 0;
    return take_item(reader, &word, 0, value) && ends_value(reader, word);
}

/* ---- Variables ---- */

/* Where that loses nothing, gives a value the one type that a variable holds. */
static bool convert(struct fact_reader *reader, type_set holds, struct value *value)
{
    struct value symbol = *value;
    if (holds == ONLY(VALUE_TEXT) && value_type(symbol) == VALUE_SYMBOL)
        return make_once(reader, VALUE_TEXT, (struct items){&symbol, 1}, value);
    if (holds == ONLY(VALUE_FRACTION) && value_is(*value, ANY_NUMBER))
        *value = fraction_value(value_decimal(*value));
    else if (holds == ONLY(VALUE_WHOLE) && value_is(*value, ANY_NUMBER) &&
             value_decimal(*value) % KOMA_UNIT == 0)
        *value = whole_value(value_truncated(*value));
    return true;
}

static bool is_whole_fraction(struct word word)
{
    return word.length > 2 && memcmp(word.text + word.length - 2, ".0", 2) == 0;
}

bool read_variable(struct fact_reader *reader, struct word word, const struct var *var,
                   struct value *value)
{
    struct value read;
    int32_t whole;
    /* Anything else that is not a whole number gets the message for one. A fraction may convert. */
    const bool wants_digits = var->holds == ONLY(VALUE_WHOLE) && !reader->whole &&
                              !memchr(word.text, '"', word.length) && !is_whole_fraction(word);
    if ((wants_digits && !read_whole(&reader->words, word, &whole)) ||
        !read_value(reader, word, &read) || !convert(reader, var->holds, &read))
        return false;
    if (value_is(read, var->holds)) {
        *value = read;
        return true;
    }
    if (reader->whole)
        return reader_misfit(reader, word, "value");
    return words_fail(&reader->words, word, "%s",
                      wrong_type_message(word, (type_set)ONLY(value_type(read)), var->holds).text);
}

/* ---- Shared values ---- */

bool shared_read(struct fact_reader *reader)
{
    struct heap *heap = heap_of(reader);
    struct shared_value *shared = find_shared(reader, words_next(&reader->words));
    if (!shared)
        return false;
    shared->is_filled = true;
    const struct value object = shared->value;
    const bool is_text = value_type(object) == VALUE_TEXT;
    struct word rest = words_next_value(&reader->words);
    const struct word token = value_token(&rest);
    reader->moment.shared.pending.count = 0;
    if (!is_text && !word_spells(token, "["))
        return words_fail(&reader->words, token, "a list must stand in brackets");
    if (!(is_text ? add_characters(reader, token) : add_items(reader, &rest, 0)) ||
        !ends_value(reader, rest))
        return false;
    const struct items items = take_pending(reader, 0);
    for (uint32_t i = 0, end = heap_items(heap, object).count; i < items.count; i++, end++) {
        if (!reader_allocated(reader, heap_open(heap, object, end)))
            return false;
        heap_items(heap, object).at[end] = items.at[i];
    }
    return !is_text || text_fits(reader, heap_items(heap, object).count);
}

bool shared_check(const struct fact_reader *reader)
{
    const struct shared_reader *shared = &reader->moment.shared;
    for (uint32_t i = 0; i < shared->values.count; i++) {
        const struct shared_value *used = &shared->values.at[i];
        if (!used->is_filled)
            return report_add(reader->words.report, KOMA_MALFORMED, used->place,
                              "no 'shared' fact says what %s%u holds",
                              value_type(used->value) == VALUE_LIST ? SHARED_LIST : SHARED_TEXT,
                              used->number);
    }
    return true;
}

/* The world keeps such a value alive, and it goes by its index among those that are kept so. */
static void carry_reference(struct fact_reader *reader, struct word token, enum value_type type)
{
    struct buffer *carried = &reader->moment.carried;
    value_array *kept = &reader->sim->state.restartable.carried_values;
    struct shared_value *shared = find_shared(reader, token);
    if (shared && shared->carried_as == NONE && ARRAY_PUSH(kept, shared->value))
        shared->carried_as = kept->count - 1;
    carried->failed |= !shared || shared->carried_as == NONE;
    buffer_text(carried, type == VALUE_LIST ? SHARED_LIST : SHARED_TEXT);
    buffer_integer(carried, shared ? shared->carried_as : 0);
}

void reader_carry_words(struct fact_reader *reader, struct word words)
{
    struct buffer *carried = &reader->moment.carried;
    const char *copied = words.text;
    for (struct word token; (token = value_token(&words)).length > 0;) {
        struct word key;
        enum value_type type = VALUE_LIST;
        if (!memchr(token.text, '"', token.length) && memchr(token.text, '=', token.length))
            word_split(&token, '=', &key);
        if (!parse_reference(token, &type, &(uint32_t){0}))
            continue;
        buffer_add(carried, copied, (size_t)(token.text - copied));
        carry_reference(reader, token, type);
        copied = token.text + token.length;
    }
    buffer_add(carried, copied, (size_t)(words.text - copied));
}
