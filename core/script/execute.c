/*
 * The machine's inner loop. It runs the commonest case of the commonest instructions, on
 * numbers and the machine's own lists, and leaves all else to machine_step.
 *
 * Each `try_` function either runs its instruction and moves on, or changes nothing and is false.
 * One that jumps is also false when that has used up the fuel, which machine_step then reports.
 */
#include "core/script/machine.h"
#include "core/script/scripts.h"

/* What the loop needs of the machine. It is a local, so the compiler keeps it in registers. */
struct fast_state {
    const struct instruction *at;
    struct value *base;
    int64_t fuel;
    struct machine *machine;
};

#define A (fast->base[fast->at->a])
#define B (fast->base[fast->at->b])
#define C (fast->base[fast->at->c])
#define K (whole_value(fast->at->k))
#define RARELY(condition) __builtin_expect(condition, 0)

ALWAYS_INLINE bool are_whole(struct value a, struct value b)
{
    return (a.bits | b.bits) >> 32 == 0;
}

/* Whole, or with a fraction. */
ALWAYS_INLINE bool are_plain_numbers(struct value a, struct value b)
{
    return value_type((struct value){a.bits | b.bits}) <= VALUE_FRACTION;
}

ALWAYS_INLINE bool go_on(struct fast_state *fast)
{
    fast->at++;
    return true;
}

ALWAYS_INLINE bool give(struct fast_state *fast, struct value value)
{
    A = value;
    return go_on(fast);
}

ALWAYS_INLINE bool jump_by(struct fast_state *fast, ptrdiff_t distance)
{
    fast->at += distance;
    fast->fuel += distance - 1;
    return !RARELY(fast->fuel < 0);
}

ALWAYS_INLINE bool jump_if(struct fast_state *fast, bool condition)
{
    return condition ? jump_by(fast, fast->at->jump) : go_on(fast);
}

/* ---- Numbers ---- */

ALWAYS_INLINE bool try_arithmetic(struct fast_state *fast, enum binary binary, struct value left,
                                  struct value right)
{
    const int32_t a = value_int32(left);
    const int32_t b = value_int32(right);
    int32_t result = 0;
    bool fails = !are_whole(left, right);
    if (binary == BINARY_ADD)
        fails = fails || __builtin_add_overflow(a, b, &result);
    else if (binary == BINARY_SUBTRACT)
        fails = fails || __builtin_sub_overflow(a, b, &result);
    else if (binary == BINARY_MULTIPLY)
        fails = fails || __builtin_mul_overflow(a, b, &result);
    else if (!fails && b > 0)
        result = binary == BINARY_DIVIDE ? a / b : a % b;
    else
        fails = true;
    if (!RARELY(fails))
        return give(fast, whole_value(result));
    return are_plain_numbers(left, right) && give(fast, numbers_combine(binary, left, right));
}

ALWAYS_INLINE bool try_division_k(struct fast_state *fast, enum binary binary)
{
    const uint64_t dividend = B.bits;
    if (RARELY(dividend > INT32_MAX))
        return try_arithmetic(fast, binary, B, K);
    const uint64_t quotient = dividend * (uint32_t)fast->at->jump >> fast->at->c;
    return give(fast, (struct value){binary == BINARY_DIVIDE
                                         ? quotient
                                         : dividend - quotient * (uint32_t)fast->at->k});
}

ALWAYS_INLINE bool try_comparison(struct fast_state *fast, enum binary binary, struct value left,
                                  struct value right)
{
    if (!RARELY(!are_whole(left, right)))
        return jump_if(fast, comparison_holds(binary, value_int32(left), value_int32(right)));
    return value_type(left) <= VALUE_SYMBOL && value_type(right) <= VALUE_SYMBOL &&
           jump_if(fast, comparison_holds(binary, value_decimal(left), value_decimal(right)));
}

ALWAYS_INLINE bool try_truth(struct fast_state *fast, bool when)
{
    return !RARELY(!are_whole(A, A)) && jump_if(fast, (A.bits != 0) == when);
}

ALWAYS_INLINE bool try_range_next(struct fast_state *fast)
{
    struct value *loop = &A;
    const uint32_t counter = (uint32_t)loop[RANGE_COUNTER].bits;
    if (counter == (uint32_t)loop[RANGE_LAST].bits)
        return go_on(fast);
    loop[RANGE_COUNTER].bits = loop[RANGE_LOCAL].bits = counter + (uint32_t)loop[RANGE_STEP].bits;
    return jump_if(fast, true);
}

/* The three functions that a loop is likeliest to call. */
ALWAYS_INLINE bool try_function(struct fast_state *fast)
{
    const enum function function = (enum function)fast->at->k;
    const struct value *operands = &B;
    if ((function != FUNCTION_MIN && function != FUNCTION_MAX && function != FUNCTION_ABS) ||
        !are_plain_numbers(operands[0], operands[fast->at->c - 1]) || fast->fuel < 0)
        return false;
    fast->fuel -= APPLYING_STEPS;
    return give(fast, function == FUNCTION_ABS
                          ? number_without_sign(operands[0])
                          : numbers_choose(operands[0], operands[1], function == FUNCTION_MAX));
}

/* ---- Variables ---- */

ALWAYS_INLINE struct value *var_of(const struct fast_state *fast)
{
    return &fast->machine->sim->state.restartable.vars.at[fast->at->k];
}

ALWAYS_INLINE bool try_set_var(struct fast_state *fast)
{
    if (RARELY(!fast->at->c || !are_whole(A, A) || !fast->machine->running))
        return false;
    *var_of(fast) = A;
    return go_on(fast);
}

/* ---- Lists ---- */

/* NULL unless it is a list that the machine may change. */
ALWAYS_INLINE struct object *own_list(const struct fast_state *fast, struct value value)
{
    const struct heap *heap = fast->machine->heap;
    if (RARELY(value.bits >> 32 != object_value(VALUE_LIST, heap->id, 0).bits >> 32))
        return NULL;
    return heap_object(heap, value);
}

/* NULL unless that list has such an item. Any index but a whole number from 0 is too large. */
ALWAYS_INLINE struct value *own_item(const struct fast_state *fast, struct value value,
                                     struct value index)
{
    const struct object *list = own_list(fast, value);
    if (RARELY(!list || index.bits >= list->count))
        return NULL;
    return &fast->machine->heap->items.at[list->first + index.bits];
}

ALWAYS_INLINE bool try_get_item(struct fast_state *fast)
{
    const struct value *item = own_item(fast, B, C);
    return item && give(fast, *item);
}

ALWAYS_INLINE bool try_set_item(struct fast_state *fast)
{
    struct value *item = own_item(fast, B, C);
    if (item)
        *item = A;
    return item && go_on(fast);
}

ALWAYS_INLINE bool try_push(struct fast_state *fast)
{
    struct heap *heap = fast->machine->heap;
    struct object *list = own_list(fast, B);
    if (RARELY(!list || list->count == list->capacity || heap->size >= heap->due_size))
        return false;
    heap->size++;
    heap->items.at[list->first + list->count++] = C;
    return go_on(fast);
}

ALWAYS_INLINE bool try_length(struct fast_state *fast)
{
    const struct object *list = own_list(fast, B);
    return list && give(fast, (struct value){list->count});
}

ALWAYS_INLINE bool try_each_next(struct fast_state *fast)
{
    struct value *loop = &A;
    const struct value *item = own_item(fast, loop[EACH_SEQUENCE], loop[EACH_INDEX]);
    if (RARELY(!item || fast->at->k))
        return false;
    loop[EACH_LOCAL] = *item;
    loop[EACH_INDEX].bits++;
    return jump_if(fast, true);
}

/* ---- Calls ---- */

ALWAYS_INLINE bool try_call(struct fast_state *fast)
{
    struct machine *machine = fast->machine;
    struct value *frame = &A;
    if (RARELY(frame > machine->last_base || machine->depth == CALL_DEPTH_MAX))
        return false;
    machine->depth++;
    frame[fast->at->b] = K;
    fast->base = frame;
    return jump_if(fast, true);
}

ALWAYS_INLINE bool try_return(struct fast_state *fast)
{
    const struct instruction *call = fast->machine->program->code.at + B.bits;
    fast->machine->depth--;
    fast->base[0] = A;
    fast->base -= call->a;
    return jump_by(fast, call + 1 - fast->at);
}

/* ---- The loop ---- */

#define ARITHMETIC(X, name)                                         \
    X(OP_##name, try_arithmetic(&fast, BINARY_##name, LEFT, RIGHT)) \
    X(OP_##name##_K, try_arithmetic(&fast, BINARY_##name, LEFT, CONSTANT))
#define DIVISION(X, name)                                           \
    X(OP_##name, try_arithmetic(&fast, BINARY_##name, LEFT, RIGHT)) \
    X(OP_##name##_K, try_division_k(&fast, BINARY_##name))
#define COMPARISON(X, name)                                         \
    X(OP_##name, try_comparison(&fast, BINARY_##name, LEFT, RIGHT)) \
    X(OP_##name##_K, try_comparison(&fast, BINARY_##name, LEFT, CONSTANT))
#define LEFT (fast.base[fast.at->b])
#define RIGHT (fast.base[fast.at->c])
#define CONSTANT (whole_value(fast.at->k))

/* Each opcode, and how the loop tries it. */
#define ATTEMPTS(X)                            \
    X(OP_LOAD, give(&fast, fast.at->constant)) \
    X(OP_MOVE, give(&fast, LEFT))              \
    X(OP_GET_VAR, give(&fast, *var_of(&fast))) \
    X(OP_SET_VAR, try_set_var(&fast))          \
    ARITHMETIC(X, ADD)                         \
    ARITHMETIC(X, SUBTRACT)                    \
    ARITHMETIC(X, MULTIPLY)                    \
    DIVISION(X, DIVIDE)                        \
    DIVISION(X, REMAINDER)                     \
    COMPARISON(X, EQUAL)                       \
    COMPARISON(X, UNEQUAL)                     \
    COMPARISON(X, LESS)                        \
    COMPARISON(X, AT_LEAST)                    \
    COMPARISON(X, GREATER)                     \
    COMPARISON(X, AT_MOST)                     \
    X(OP_JUMP, jump_if(&fast, true))           \
    X(OP_JUMP_IF, try_truth(&fast, true))      \
    X(OP_JUMP_UNLESS, try_truth(&fast, false)) \
    X(OP_JUMP_IF_GONE, false)                  \
    X(OP_RANGE_START, false)                   \
    X(OP_RANGE_NEXT, try_range_next(&fast))    \
    X(OP_EACH_NEXT, try_each_next(&fast))      \
    X(OP_GET_ITEM, try_get_item(&fast))        \
    X(OP_SET_ITEM, try_set_item(&fast))        \
    X(OP_PUSH, try_push(&fast))                \
    X(OP_LENGTH, try_length(&fast))            \
    X(OP_FUNCTION, try_function(&fast))        \
    X(OP_ACT, false)                           \
    X(OP_CALL, try_call(&fast))                \
    X(OP_CALL_MAP, false)                      \
    X(OP_RETURN, try_return(&fast))            \
    X(OP_END, false)                           \
    X(OP_RESULT, false)                        \
    X(OP_FORGET, false)                        \
    X(OP_NOTE, false)

static void count_hit(const struct machine *machine, const struct instruction *at)
{
    const struct site *site = &machine->program->sites.at[at - machine->program->code.at];
    if (site->starts_statement)
        machine->running->statement_hits[site->statement]++;
}

/* Each instruction jumps straight to the next one's label, which a processor predicts far better
 * than the one jump of a `switch`. Counting hits goes by a second table, and so is free when off.
 */
static void run(struct machine *machine)
{
#define LABEL(opcode, attempt) [opcode] = &&run_##opcode,
#define COUNTED(opcode, attempt) [opcode] = &&count,
    static const void *const LABELS[OPCODE_COUNT] = {ATTEMPTS(LABEL)};
    static const void *const COUNTING[OPCODE_COUNT] = {ATTEMPTS(COUNTED)};
    const bool counts = machine->running && machine->running->statement_hits;
    const void *const *labels = counts ? COUNTING : LABELS;
    struct fast_state fast = {machine->at, machine->base, machine->fuel, machine};
    goto *labels[fast.at->opcode];

#define ATTEMPT(op, attempt)                               \
    run_##op : if (attempt) goto *labels[fast.at->opcode]; \
    goto step;
    ATTEMPTS(ATTEMPT)

count:
    count_hit(machine, fast.at);
    goto *LABELS[fast.at->opcode];
step:
    machine->at = fast.at;
    machine->base = fast.base;
    machine->fuel = fast.fuel;
    if (!machine_step(machine))
        return;
    fast = (struct fast_state){machine->at, machine->base, machine->fuel, machine};
    goto *labels[fast.at->opcode];
}

void machine_execute(struct machine *machine, uint32_t from)
{
    const struct instruction *code = machine->program->code.at;
    machine->at = code + from;
    if (!machine_charge(machine, 0))
        return;
    machine->fuel += from;
    run(machine);
    machine->fuel -= machine->at + 1 - code;
}
