#include "core/script/spelling.h"

#include <string.h>
#include <utf8proc.h>

#include "core/base/number.h"
#include "core/script/values.h"
#include "core/state/seats.h"

/* Writes symbols until there is no more room. */
struct speller {
    const struct sim *sim;
    const struct heaps *heaps;
    struct value *symbols;
    uint32_t count, room;
    bool quoted;
    bool is_cut;
};

static void put(struct speller *speller, int32_t code)
{
    speller->is_cut |= speller->count == speller->room;
    if (!speller->is_cut)
        speller->symbols[speller->count++] = symbol_value(code);
}

int32_t take_code_point(const char **text)
{
    int32_t code = 0;
    const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*text, -1, &code);
    *text += size > 0 ? size : 1;
    return size > 0 ? code : '?';
}

void text_write(struct buffer *out, struct items symbols)
{
    for (uint32_t i = 0; i < symbols.count; i++) {
        uint8_t bytes[4];
        buffer_add(out, (const char *)bytes,
                   (size_t)utf8proc_encode_char(value_int32(symbols.at[i]), bytes));
    }
}

static void put_utf8(struct speller *speller, const char *text)
{
    while (*text)
        put(speller, take_code_point(&text));
}

static void put_text(struct speller *speller, struct value text)
{
    const struct items symbols = value_items(speller->heaps, &text);
    put_utf8(speller, speller->quoted ? "\"" : "");
    for (uint32_t i = 0; i < symbols.count && !speller->is_cut; i++)
        put(speller, value_int32(symbols.at[i]));
    put_utf8(speller, speller->quoted ? "\"" : "");
}

static void put_coordinate(struct speller *speller, koma_fixed at)
{
    put_utf8(speller, number_format(divide_round(at - KOMA_TILE / 2, KOMA_TILE / KOMA_UNIT)).text);
}

static void put_place(struct speller *speller, struct value place)
{
    const uint32_t id = value_actor(speller->sim, place);
    const struct actor *actor = id == NONE ? NULL : sim_actor(speller->sim, id);
    /* A page names a removed actor, whereas a reason for a failure must show that it is gone. */
    if (!actor && !speller->quoted)
        actor = remains_find(speller->sim, place).actor;
    struct location location;
    if (actor_is_player(speller->sim, id)) {
        put_utf8(speller, player_name(speller->sim, id).text);
    } else if (actor) {
        const char *name = actor_name(speller->sim, value_id(place));
        const char *kind = traits_kind_name(speller->sim->map, actor->traits);
        put_utf8(speller, *name ? name : kind);
        put_utf8(speller, *name || *kind ? "" : "actor");
    } else if (value_location(speller->sim, speller->heaps, place, &location)) {
        put_coordinate(speller, location.at.x);
        put(speller, ',');
        put_coordinate(speller, location.at.y);
    } else {
        put_utf8(speller, "none");
    }
}

static void put_value(struct speller *speller, struct value value, uint32_t depth)
{
    if (value_is(value, ANY_TEXT)) {
        put_text(speller, value);
    } else if (value_is(value, ANY_NUMBER)) {
        put_utf8(speller, number_format(value_decimal(value)).text);
    } else if (value_type(value) != VALUE_LIST) {
        put_place(speller, value);
    } else if (depth == NESTING_MAX) {
        put_utf8(speller, "[...]");
    } else {
        const struct items items = value_items(speller->heaps, &value);
        put(speller, '[');
        for (uint32_t i = 0; i < items.count && !speller->is_cut; i++) {
            put_utf8(speller, i > 0 ? ", " : "");
            put_value(speller, items.at[i], depth + 1);
        }
        put(speller, ']');
    }
}

/* Ends it with dots if some is left out. */
static struct word encode(const struct speller *speller, char *text, size_t size)
{
    size_t length = 0;
    uint32_t count = 0;
    while (count < speller->count && length + CHARACTER_MAX_BYTES + sizeof "..." <= size)
        length += (size_t)utf8proc_encode_char(value_int32(speller->symbols[count++]),
                                               (uint8_t *)text + length);
    const char *ending = speller->is_cut || count < speller->count ? "..." : "";
    memcpy(text + length, ending, strlen(ending) + 1);
    return (struct word){text, length + strlen(ending)};
}

struct word value_brief(const struct sim *sim, const struct heaps *heaps, struct value value,
                        bool quoted, struct brief *brief)
{
    struct value symbols[BRIEF_MAX_CHARACTERS];
    struct speller speller = {sim, heaps, symbols, 0, BRIEF_MAX_CHARACTERS, quoted, false};
    put_value(&speller, value, 0);
    return encode(&speller, brief->text, sizeof brief->text);
}

struct word value_cut(const struct sim *sim, const struct heaps *heaps, struct value value,
                      char *text, size_t size)
{
    struct value symbols[TEXT_MAX_LETTERS];
    assert(size <= LENGTH(symbols));
    struct speller speller = {sim, heaps, symbols, 0, (uint32_t)size, false, false};
    put_value(&speller, value, 0);
    return encode(&speller, text, size);
}

/* ---- Into a new text ---- */

/* It writes to the machine's spare array. One symbol too many is enough to be refused. */
static bool start_text(struct machine *machine, uint32_t room, struct speller *speller)
{
    if (!machine_allocated(machine, ARRAY_RESERVE(&machine->spare, room)))
        return false;
    *speller =
        (struct speller){machine->sim, &machine->heaps, machine->spare.at, 0, room, false, false};
    return true;
}

static bool finish_text(struct machine *machine, const struct speller *speller, struct value *text)
{
    if (!machine_charge(machine, 2 * (uint64_t)speller->count) ||
        !machine_make(machine, VALUE_TEXT, speller->count + speller->is_cut, text))
        return false;
    array_copy(machine_items(machine, text).at, speller->symbols, speller->count * sizeof *text);
    return true;
}

bool machine_spell(struct machine *machine, const struct value *values, uint32_t count,
                   struct value *text)
{
    struct speller speller;
    if (!start_text(machine, TEXT_VALUE_MAX, &speller))
        return false;
    for (uint32_t i = 0; i < count; i++)
        put_value(&speller, values[i], 0);
    return finish_text(machine, &speller, text);
}

bool machine_make_text(struct machine *machine, const char *utf8, struct value *text)
{
    struct speller speller;
    if (!start_text(machine, (uint32_t)strlen(utf8), &speller))
        return false;
    put_utf8(&speller, utf8);
    return finish_text(machine, &speller, text);
}

/* ---- Into letters ---- */

void machine_add_letters(struct machine *machine, uint32_t text, bool *red, letter_array *letters)
{
    machine_add_letters_of(machine, text, NULL, red, letters);
}

void machine_add_letters_of(struct machine *machine, uint32_t text, const struct value *values,
                            bool *red, letter_array *letters)
{
    const struct program *program = machine->program;
    const struct text_template *parts = &program->texts.at[text];
    struct value symbols[TEXT_MAX_LETTERS];
    struct spelt_values spelt = {.symbols = symbols};
    struct speller speller = {.sim = machine->sim,
                              .heaps = &machine->heaps,
                              .symbols = symbols,
                              .room = TEXT_MAX_LETTERS - parts->marks.count + parts->values.count};
    for (uint32_t i = 0; i < parts->values.count; i++) {
        const uint32_t node = program->deferred.at[parts->values.first + i];
        put_value(&speller, values ? values[i] : machine_evaluate(machine, node), 0);
        spelt.ends[i] = speller.count;
        if (speller.is_cut) {
            machine->at = &program->code.at[program->nodes.at[node].code];
            machine_fail(machine, KOMA_OVER_LIMIT,
                         "with its values, a text may show at most %d characters",
                         TEXT_MAX_LETTERS);
            return;
        }
    }
    /* One spare, so that even an empty text has an address. */
    if (machine_failed(machine) ||
        !machine_allocated(machine, ARRAY_RESERVE(letters, letters->count + parts->marks.count +
                                                               speller.count + 1)))
        return;
    letters->count +=
        markup_letters(&program->markup, parts->marks, &spelt, red, letters->at + letters->count);
}
