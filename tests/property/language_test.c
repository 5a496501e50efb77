/* Runs random programs on the machine, and on a plain evaluator that follows docs/language.md and
 * shares no code with it. */
#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "tests/property/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/states.h"
#include "tests/support/test.h"

/* A number, or else a list. A text is a list of its characters' codes. */
struct datum {
    int64_t steps;
    bool is_fraction;
    struct series *series;
};

struct series {
    ARRAY(struct datum) items;
};

static struct {
    const struct random_program *program;
    struct datum globals[VARIABLE_COUNT], *locals, trace, result;
    ARRAY(struct datum) made;
} model;

/* ---- Values ---- */

static struct datum number_of(int64_t steps, bool is_fraction)
{
    const int64_t least = (int64_t)INT32_MIN * KOMA_UNIT;
    const int64_t most = (int64_t)INT32_MAX * KOMA_UNIT;
    steps = steps < least ? least : steps;
    steps = steps > most ? most : steps;
    return (struct datum){is_fraction ? steps : steps - steps % KOMA_UNIT, is_fraction, NULL};
}

static struct datum whole_of(int64_t whole)
{
    return number_of(whole * KOMA_UNIT, false);
}

static uint32_t size_of(struct datum list)
{
    assert(list.series);
    return list.series->items.count;
}

static struct datum *item_of(struct datum list, int64_t index)
{
    assert(index < size_of(list));
    return &list.series->items.at[index];
}

static struct datum new_list(void)
{
    const struct datum list = {.series = calloc(1, sizeof *list.series)};
    if (!list.series || !ARRAY_PUSH(&model.made, list))
        abort();
    return list;
}

static void append(struct datum list, struct datum item)
{
    if (!ARRAY_PUSH(&list.series->items, item))
        abort();
}

static struct datum text_from(const char *text)
{
    const struct datum list = new_list();
    for (; *text; text++)
        append(list, whole_of(*text));
    return list;
}

static struct datum append_all(struct datum list, struct datum items)
{
    for (uint32_t i = 0; i < size_of(items); i++)
        append(list, *item_of(items, i));
    return list;
}

/* slice(a + b, 2, 6) */
static struct datum slice_of_both(struct datum a, struct datum b)
{
    const struct datum both = append_all(append_all(new_list(), a), b);
    const struct datum slice = new_list();
    for (uint32_t i = 2; i < 8 && i < size_of(both); i++)
        append(slice, *item_of(both, i));
    return slice;
}

static int64_t order_of(struct datum a, struct datum b)
{
    if (!a.series && a.steps != b.steps)
        return a.steps < b.steps ? IF_LESS : IF_GREATER;
    if (!a.series)
        return IF_EQUAL;
    for (uint32_t i = 0; i < size_of(a) && i < size_of(b); i++)
        if (order_of(*item_of(a, i), *item_of(b, i)) != IF_EQUAL)
            return order_of(*item_of(a, i), *item_of(b, i));
    return order_of(whole_of(size_of(a)), whole_of(size_of(b)));
}

/* To the nearest, with halves away from zero. */
static int64_t nearest(int64_t dividend, int64_t divisor)
{
    const int64_t size = (2 * llabs(dividend) + llabs(divisor)) / (2 * llabs(divisor));
    return (dividend < 0) == (divisor < 0) ? size : -size;
}

static int64_t product(int64_t a, int64_t b)
{
    const double rough = (double)a * (double)b / KOMA_UNIT;
    return fabs(rough) > 1e14 ? (int64_t)copysign(1e14, rough) : nearest(a * b, KOMA_UNIT);
}

static struct datum sum(struct datum a, struct datum b)
{
    return number_of(a.steps + b.steps, a.is_fraction || b.is_fraction);
}

static int64_t floor_of(struct datum number)
{
    return (int64_t)floor((double)number.steps / KOMA_UNIT);
}

/* abs(number % 3), as an index */
static int64_t index_from(struct datum number)
{
    return llabs(number.steps / KOMA_UNIT % 3);
}

/* ---- Expressions ---- */

static const struct phrase *part_of(const struct phrase *phrase, uint32_t part)
{
    return &model.program->phrases.at[phrase->parts[part]];
}

static struct datum *variable_at(int64_t variable)
{
    return variable < GLOBAL_WHOLE ? &model.locals[variable] : &model.globals[variable];
}

static struct datum call_script(int64_t script, struct datum a, struct datum items);

static struct datum arithmetic(enum phrase_form form, struct datum a, struct datum b)
{
    const bool is_fraction = a.is_fraction || b.is_fraction;
    int64_t steps = 0;
    if (form == FORM_ADD)
        steps = a.steps + b.steps;
    else if (form == FORM_SUBTRACT)
        steps = a.steps - b.steps;
    else if (form == FORM_MULTIPLY)
        steps = product(a.steps, b.steps);
    else if (form == FORM_DIVIDE && b.steps != 0)
        steps = is_fraction ? nearest(a.steps * KOMA_UNIT, b.steps) : a.steps / b.steps * KOMA_UNIT;
    else if (form == FORM_REMAINDER && b.steps != 0)
        steps = a.steps % b.steps;
    else if (form == FORM_NEGATE || form == FORM_ABS)
        steps = form == FORM_ABS ? llabs(a.steps) : -a.steps;
    else if (form == FORM_MIN || form == FORM_MAX)
        steps = (a.steps < b.steps) == (form == FORM_MIN) ? a.steps : b.steps;
    return number_of(steps, is_fraction);
}

static struct datum position_in(struct datum list, struct datum item)
{
    for (uint32_t i = 0; i < size_of(list); i++)
        if (item_of(list, i)->steps == item.steps)
            return whole_of(i);
    return whole_of(-1);
}

static struct datum evaluate(const struct phrase *phrase)
{
    const enum phrase_form form = phrase->form;
    struct datum parts[PARTS_MAX] = {{0}};
    for (uint32_t i = 0; i < phrase->part_count; i++) {
        parts[i] = evaluate(part_of(phrase, i));
        if ((form == FORM_AND && parts[i].steps == 0) || (form == FORM_OR && parts[i].steps != 0))
            return whole_of(form == FORM_OR);
    }
    const struct datum a = parts[0];
    const struct datum b = parts[1];
    switch ((int)form) {
    case FORM_WHOLE:
    case FORM_FRACTION:
        return number_of(phrase->detail, form == FORM_FRACTION);
    case FORM_NUMBER_VARIABLE:
    case FORM_SEQUENCE_VARIABLE:
        return *variable_at(phrase->detail);
    case FORM_COMPARE:
        return whole_of((order_of(a, b) & phrase->detail) != 0);
    case FORM_NOT:
        return whole_of(a.steps == 0);
    case FORM_AND:
    case FORM_OR:
        return whole_of(form == FORM_AND);
    case FORM_FLOOR:
        return whole_of(floor_of(a));
    case FORM_ROUND:
        return whole_of(nearest(a.steps, KOMA_UNIT));
    case FORM_LENGTH:
        return whole_of(size_of(a));
    case FORM_ITEM:
        return *item_of(a, index_from(b));
    case FORM_FIND:
        return position_in(a, b);
    case FORM_CALL:
        return call_script(phrase->detail, a, b);
    case FORM_LIST:
        return append_all(new_list(),
                          (struct datum){.series = &(struct series){{.at = parts, .count = 3}}});
    case FORM_TEXT:
        return text_from("koma");
    case FORM_JOIN:
    case FORM_REPEAT:
        return slice_of_both(a, form == FORM_JOIN ? b : a);
    case FORM_SPELL:
        return slice_of_both(a, text_from(text_format("%" PRId64, floor_of(b))));
    case FORM_COPY:
        return append_all(new_list(), a);
    case FORM_SAME:
        return a;
    }
    return arithmetic(form, a, b);
}

/* ---- Statements ---- */

/* Gives FORM_BREAK, FORM_CONTINUE or FORM_RETURN if one of those ended it, or else FORM_BLOCK. */
static enum phrase_form perform(const struct phrase *phrase);

static bool holds(const struct phrase *phrase, uint32_t part)
{
    return evaluate(part_of(phrase, part)).steps != 0;
}

static enum phrase_form perform_loop(const struct phrase *loop)
{
    const bool is_range = loop->form == FORM_FOR_RANGE;
    const struct datum first = loop->form == FORM_WHILE ? whole_of(0) : evaluate(part_of(loop, 0));
    const struct datum last = is_range ? evaluate(part_of(loop, 1)) : first;
    enum phrase_form ending = FORM_BLOCK;
    for (int64_t round = 0; ending != FORM_BREAK && ending != FORM_RETURN; round++) {
        if (is_range) {
            const int64_t at =
                floor_of(arithmetic(FORM_REMAINDER, first, whole_of(2))) + round * loop->detail;
            if ((at - floor_of(arithmetic(FORM_REMAINDER, last, whole_of(4)))) * loop->detail > 0)
                break;
            model.locals[LOCAL_B] = whole_of(at);
        } else if (loop->form == FORM_WHILE ? round == 3 || !holds(loop, 0)
                                            : round >= size_of(first)) {
            break;
        } else if (loop->form == FORM_FOR_EACH) {
            model.locals[LOCAL_B] = *item_of(first, round);
        }
        ending = perform(part_of(loop, loop->part_count - 1));
    }
    return ending == FORM_RETURN ? ending : FORM_BLOCK;
}

static void perform_change(const struct phrase *phrase)
{
    const enum phrase_form form = phrase->form;
    struct datum *variable = variable_at(phrase->detail);
    /* A list on the left is found first. What `+=` adds to is read after the right side. */
    const struct datum before = *variable;
    if (form == FORM_SET || form == FORM_INCREASE) {
        const struct datum value = evaluate(part_of(phrase, 0));
        *variable = form == FORM_SET ? value : sum(*variable, value);
        if (phrase->detail == GLOBAL_WHOLE || phrase->detail == GLOBAL_FRACTION)
            *variable = number_of(variable->steps, phrase->detail == GLOBAL_FRACTION);
    } else if (form == FORM_SET_ITEM || form == FORM_INCREASE_ITEM) {
        const int64_t index = index_from(evaluate(part_of(phrase, 0)));
        const struct datum value = evaluate(part_of(phrase, 1));
        struct datum *item = item_of(before, index);
        *item = form == FORM_SET_ITEM ? value : sum(*item, value);
    } else if (form == FORM_PUSH && size_of(before) < 9) {
        append(before, evaluate(part_of(phrase, 0)));
    } else if (form == FORM_POP && size_of(before) > 3) {
        append(model.trace, *item_of(before, 1));
        for (uint32_t i = 2; i < size_of(before); i++)
            *item_of(before, i - 1) = *item_of(before, i);
        before.series->items.count--;
    }
}

static enum phrase_form perform(const struct phrase *phrase)
{
    const enum phrase_form form = phrase->form;
    enum phrase_form ending = FORM_BLOCK;
    if (form == FORM_BLOCK) {
        for (uint32_t i = 0; i < phrase->part_count && ending == FORM_BLOCK; i++)
            ending = perform(part_of(phrase, i));
    } else if (form == FORM_IF) {
        for (uint32_t i = 0; i < phrase->part_count; i += 2) {
            const bool is_else = i + 1 == phrase->part_count;
            if (is_else || holds(phrase, i))
                return perform(part_of(phrase, i + !is_else));
        }
    } else if (form == FORM_TRACE) {
        const struct datum value = evaluate(part_of(phrase, 0));
        if (value.series)
            append_all(model.trace, value);
        else
            append(model.trace, value);
    } else if (form >= FORM_BREAK) {
        ending = holds(phrase, 0) ? form : FORM_BLOCK;
        if (ending == FORM_RETURN)
            model.result = evaluate(part_of(phrase, 1));
    } else if (form >= FORM_WHILE) {
        ending = perform_loop(phrase);
    } else {
        perform_change(phrase);
    }
    return ending;
}

static struct datum call_script(int64_t script, struct datum a, struct datum items)
{
    struct datum locals[] = {a, whole_of(0), items, model.globals[GLOBAL_TEXT]};
    struct datum *callers = model.locals;
    model.locals = locals;
    const enum phrase_form ending =
        perform(&model.program->phrases.at[model.program->scripts[script]]);
    model.locals = callers;
    return ending == FORM_RETURN ? model.result : locals[LOCAL_B];
}

static void model_run(const struct random_program *program)
{
    model.program = program;
    model.trace = new_list();
    model.globals[GLOBAL_WHOLE] = whole_of(0);
    model.globals[GLOBAL_FRACTION] = number_of(0, true);
    model.globals[GLOBAL_TEXT] = text_from("koma");
    model.globals[GLOBAL_LIST] = new_list();
    for (int32_t i = 0; i < 3; i++)
        append(model.globals[GLOBAL_LIST], whole_of(0));
    call_script(SCRIPT_COUNT - 1, whole_of(0), model.globals[GLOBAL_LIST]);
}

static void model_free(void)
{
    for (uint32_t i = 0; i < model.made.count; i++) {
        ARRAY_FREE(&model.made.at[i].series->items);
        free(model.made.at[i].series);
    }
    ARRAY_FREE(&model.made);
}

/* ---- The machine ---- */

static int64_t steps_of(const koma_world *world, const char *expression)
{
    int64_t steps = 0;
    koma_error error;
    if (koma_world_evaluate(world, expression, &steps, &error) != KOMA_OK)
        ck_abort_msg("%s: %s", expression, error.message);
    return steps;
}

/* Gives a new world with the same state, by way of a saved state or of a snapshot. */
static koma_world *moved(const koma_map *map, koma_world *world, bool by_text)
{
    koma_error error = {0};
    koma_world *next =
        by_text ? continued_on(map, world, NULL, &error) : koma_world_create(map, NULL);
    ck_assert_msg(next, "%s", error.message);
    if (!by_text) {
        koma_snapshot *snapshot = koma_snapshot_create(world);
        ck_assert_int_eq(koma_snapshot_restore(snapshot, next), KOMA_OK);
        koma_snapshot_destroy(snapshot);
    }
    ck_assert_uint_eq(koma_world_hash(next), koma_world_hash(world));
    koma_world_destroy(world);
    return next;
}

/* What differs from the model, or NULL. */
static const char *difference_on(const koma_map *map)
{
    koma_world *world = koma_world_create(map, NULL);
    for (int32_t tick = 0, done = 0; !done; tick++) {
        if (koma_world_step(world) != KOMA_OK)
            return koma_world_error(world)->message;
        if (tick < 12 || tick % 23 == 0)
            world = moved(map, world, tick % 3 != 2);
        koma_world_get_var(world, "done", &done);
    }
    if (steps_of(world, "len(trace)") != whole_of(size_of(model.trace)).steps)
        return "the trace has another length";
    for (uint32_t i = 0; i < size_of(model.trace); i++) {
        const struct datum wanted = *item_of(model.trace, i);
        const int64_t got = steps_of(world, text_format("trace[%u]", i));
        const bool is_fraction = steps_of(world, text_format("(trace[%u] * 0 + 1) / 2", i)) != 0;
        if (got != wanted.steps || is_fraction != wanted.is_fraction)
            return text_format("trace[%u] is %" PRId64 " steps, not %" PRId64
                               ", or has another type",
                               i, got, wanted.steps);
    }
    koma_world_destroy(world);
    return NULL;
}

TEST(a_program_gives_what_the_manual_says_through_waits_collections_and_saves)
{
    const char *runs = getenv("KOMA_RUNS");
    const uint32_t count = runs ? (uint32_t)strtoul(runs, NULL, 10) : 400;
    uint32_t traced = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        struct random_program program = random_program(seed);
        koma_error error;
        koma_map *map = koma_map_parse(program.text.bytes.at, program.text.bytes.count - 1,
                                       "random.map", &error);
        model_run(&program);
        const char *difference = map ? difference_on(map) : error.message;
        if (difference)
            fputs(program.text.bytes.at, stderr);
        ck_assert_msg(!difference, "program %u, above: %s", seed, difference);
        traced += size_of(model.trace);
        model_free();
        koma_map_destroy(map);
        random_program_free(&program);
    }
    ck_assert_uint_gt(traced / 5, count);
}
