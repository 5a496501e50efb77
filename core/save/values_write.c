/* Writes values as values.h describes them. */
#include "core/save/writer.h"
#include "core/script/spelling.h"
#include "core/script/values.h"

/* These keep a line far below a replay's limit. */
enum {
    SPELT_MAX_DEPTH = 8,
    SPELT_MAX_ITEMS = 1024,
    SPELT_MAX_CHARACTERS = 40,
    FULL_LINE_BYTES = 200,
};

void shared_writer_free(struct shared_writer *shared)
{
    for (uint32_t i = 0; i < HEAP_COUNT; i++)
        free(shared->notes[i]);
    ARRAY_FREE(&shared->numbered);
    table_free(&shared->texts);
}

static struct items items_of(const struct fact_writer *writer, struct value *object)
{
    const struct heaps heaps = sim_heaps(writer->sim);
    return value_items(&heaps, object);
}

/* NULL when memory runs out. */
static struct object_note *note_of(const struct fact_writer *writer, struct value object)
{
    struct object_note **notes = &writer->shared->notes[value_heap(object)];
    if (!*notes && !writer->out->failed)
        *notes =
            calloc(sim_heaps(writer->sim).of[value_heap(object)]->objects.count, sizeof **notes);
    writer->out->failed |= !*notes;
    return *notes ? &(*notes)[(uint32_t)object.bits] : NULL;
}

/* ---- Finding what is shared ---- */

static void count_uses(const struct fact_writer *writer, struct items values, value_array *unseen)
{
    for (uint32_t i = 0; i < values.count; i++) {
        struct object_note *note =
            value_type(values.at[i]) == VALUE_LIST ? note_of(writer, values.at[i]) : NULL;
        if (note && note->uses++ == 0)
            writer->out->failed |= !ARRAY_PUSH(unseen, values.at[i]);
    }
}

void values_announce(const struct fact_writer *writer, struct items values)
{
    value_array unseen = {0};
    count_uses(writer, values, &unseen);
    while (unseen.count > 0)
        count_uses(writer, items_of(writer, &unseen.at[--unseen.count]), &unseen);
    ARRAY_FREE(&unseen);
}

static bool has_same_items(const struct fact_writer *writer, struct value one, struct value other)
{
    const struct items a = items_of(writer, &one);
    const struct items b = items_of(writer, &other);
    return a.count == b.count && memcmp(a.at, b.at, a.count * sizeof *a.at) == 0;
}

bool value_is_initial(const struct fact_writer *writer, struct value value, struct value initial)
{
    if (value.bits == initial.bits)
        return true;
    if (value_type(value) != value_type(initial) || !value_is(value, ANY_OBJECT) ||
        value_is_group_name(value) != value_is_group_name(initial))
        return false;
    if (value_type(value) != VALUE_LIST)
        return has_same_items(writer, value, initial);
    const struct object_note *note = note_of(writer, value);
    const struct items now = items_of(writer, &value);
    const struct items first = items_of(writer, &initial);
    bool same = note && note->uses == 1 && now.count == first.count;
    /* The map's lists nest only so deep. */
    for (uint32_t i = 0; same && i < now.count; i++)
        same = value_is_initial(writer, now.at[i], first.at[i]);
    return same;
}

static uint32_t digest_of(const struct fact_writer *writer, struct value text)
{
    return text_digest(sim_heaps(writer->sim).of[value_heap(text)], text);
}

static void give_number(const struct fact_writer *writer, struct value object)
{
    struct shared_writer *shared = writer->shared;
    struct object_note *note = note_of(writer, object);
    const uint32_t number = shared->numbered.count;
    writer->out->failed |= !ARRAY_PUSH(&shared->numbered, object) ||
                           (value_type(object) == VALUE_TEXT &&
                            !table_add(&shared->texts, digest_of(writer, object), number));
    if (!writer->out->failed)
        note->number = number + 1;
}

void carried_values_announce(const struct fact_writer *writer)
{
    const value_array *carried = &writer->sim->state.restartable.carried_values;
    assert(writer->shared->numbered.count == 0);
    values_announce(writer, (struct items){carried->at, carried->count});
    for (uint32_t i = 0; i < carried->count; i++)
        give_number(writer, carried->at[i]);
}

/* ---- Spelling ---- */

static void put_reference(const struct fact_writer *writer, enum value_type type, uint32_t number)
{
    put_integer(writer, type == VALUE_LIST ? SHARED_LIST : SHARED_TEXT, number);
}

/* Equal texts get one number, so that it does not show how they were made. */
static void put_numbered(const struct fact_writer *writer, struct value object)
{
    struct object_note *note = note_of(writer, object);
    if (!note)
        return;
    if (!note->number && value_type(object) == VALUE_TEXT) {
        struct table_search search =
            table_search(&writer->shared->texts, digest_of(writer, object));
        for (const uint32_t *number; !note->number && (number = table_next(&search));)
            if (has_same_items(writer, object, writer->shared->numbered.at[*number]))
                note->number = *number + 1;
    }
    if (!note->number)
        give_number(writer, object);
    put_reference(writer, value_type(object), note->number - 1);
}

/* Two slashes are parted by a backslash, so that nothing can take them for a comment. */
static void put_quoted(struct buffer *out, struct items symbols)
{
    buffer_text(out, "\"");
    for (uint32_t i = 0; i < symbols.count; i++) {
        const int32_t code = value_int32(symbols.at[i]);
        if (code == '"' || code == '\\' ||
            (code == '/' && i > 0 && value_int32(symbols.at[i - 1]) == '/'))
            buffer_text(out, "\\");
        text_write(out, (struct items){&symbols.at[i], 1});
    }
    buffer_text(out, "\"");
}

static void put_text(const struct fact_writer *writer, struct value text)
{
    const struct items symbols = items_of(writer, &text);
    if (symbols.count > SPELT_MAX_CHARACTERS && !value_is_group_name(text)) {
        put_numbered(writer, text);
        return;
    }
    if (value_is_group_name(text))
        buffer_text(writer->out, GROUP_PREFIX);
    else if (symbols.count == 1 && value_int32(symbols.at[0]) < TILE_SYMBOLS)
        buffer_text(writer->out, TEXT_PREFIX);
    put_quoted(writer->out, symbols);
}

static void put_place(const struct fact_writer *writer, struct value place)
{
    const struct heaps heaps = sim_heaps(writer->sim);
    struct location location;
    value_location(writer->sim, &heaps, place, &location);
    if (!location.is_pair)
        put_word(writer, "", writer->map->scenes.at[location.scene].name);
    place_write(writer->out, location.at);
}

static void put_item(const struct fact_writer *writer, struct value value, uint32_t depth);

static void put_list(const struct fact_writer *writer, struct value list, uint32_t depth)
{
    const struct object_note *note = note_of(writer, list);
    const struct items items = items_of(writer, &list);
    if (!note || note->uses != 1 || note->number || depth == SPELT_MAX_DEPTH ||
        items.count > writer->shared->room) {
        put_numbered(writer, list);
        return;
    }
    writer->shared->room -= items.count;
    buffer_text(writer->out, "[");
    for (uint32_t i = 0; i < items.count; i++) {
        buffer_text(writer->out, i > 0 ? ", " : "");
        put_item(writer, items.at[i], depth + 1);
    }
    buffer_text(writer->out, "]");
}

static void put_item(const struct fact_writer *writer, struct value value, uint32_t depth)
{
    if (writer->for_another_game && value_is_spawned(writer->sim, value))
        value = value_make(VALUE_NONE, 0);
    switch (value_type(value)) {
    case VALUE_WHOLE:
        buffer_integer(writer->out, value_int32(value));
        break;
    case VALUE_FRACTION:
        buffer_fixed(writer->out, value_decimal(value));
        buffer_text(writer->out, value_decimal(value) % KOMA_UNIT == 0 ? ".0" : "");
        break;
    case VALUE_SYMBOL:
        buffer_text(writer->out, value_int32(value) < TILE_SYMBOLS ? "" : SYMBOL_PREFIX);
        put_quoted(writer->out, (struct items){&value, 1});
        break;
    case VALUE_TEXT:
        put_text(writer, value);
        break;
    case VALUE_LIST:
        put_list(writer, value, depth);
        break;
    case VALUE_ACTOR:
    case VALUE_TOUCHED:
        put_subject(writer, "", value_subject(writer->sim, value));
        break;
    case VALUE_TILE:
    case VALUE_POINT:
        put_place(writer, value);
        break;
    case VALUE_NONE:
    case VALUE_ABSENT:
    case VALUE_INDEX:
    case VALUE_WHO:
        buffer_text(writer->out, "none");
        break;
    }
}

void put_value(const struct fact_writer *writer, const char *before, struct value value)
{
    buffer_text(writer->out, before);
    writer->shared->room = SPELT_MAX_ITEMS;
    put_item(writer, value, 0);
}

/* Writes one fact, with the items from `next` on that fit. Gives the first that does not. */
static uint32_t write_shared(const struct fact_writer *writer, uint32_t number, uint32_t next)
{
    struct value object = writer->shared->numbered.at[number];
    const struct items items = items_of(writer, &object);
    const uint32_t start = begin_fact(writer, FACT_SHARED);
    buffer_text(writer->out, " ");
    put_reference(writer, value_type(object), number);
    if (value_type(object) == VALUE_TEXT) {
        buffer_text(writer->out, " ");
        put_quoted(writer->out, items);
        next = items.count;
    } else {
        buffer_text(writer->out, " [");
        for (const uint32_t first = next;
             next < items.count && writer->out->bytes.count - start < FULL_LINE_BYTES; next++)
            put_value(writer, next > first ? ", " : "", items.at[next]);
        buffer_text(writer->out, "]");
    }
    return next < items.count ? next : NONE;
}

void shared_write(const struct fact_writer *writer, const char *before)
{
    for (uint32_t number = 0; number < writer->shared->numbered.count; number++)
        for (uint32_t next = 0; next != NONE && !writer->out->failed;) {
            buffer_text(writer->out, before);
            next = write_shared(writer, number, next);
        }
}
