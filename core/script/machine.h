/*
 * The machine that runs the instructions of core/map/code.h.
 *
 * A world has one that runs its threads. Others only read the world, for the status line and for a
 * replay's conditions (evaluator.h): what they make goes into a scratch heap of their own.
 *
 * A mistake, such as a bad index, sets `error` and stops the machine.
 */
#ifndef KOMA_SCRIPT_MACHINE_H
#define KOMA_SCRIPT_MACHINE_H

#include "core/script/census.h"
#include "core/state/frames.h"

enum {
    SEEN_MAX_VALUES = 8,
    /* What these count as, besides one step for each item. */
    MAKING_STEPS = 16,
    APPLYING_STEPS = 6,
};

/* The first values that a condition looked at. */
struct seen {
    uint32_t count;
    const struct node *nodes[SEEN_MAX_VALUES];
    struct value values[SEEN_MAX_VALUES];
};

/* What a player's `on start` or `on join` has set up since it last blocked. */
struct set_up {
    bool is_running;
    uint64_t vars;   /* a bit for each own variable that has been set, or reached as a list */
    uint32_t fields; /* and for each field */
};

struct machine {
    const struct sim *sim;
    struct scripts *running; /* NULL if it only reads */
    const struct program *program;
    struct census *census;
    struct heap *heap; /* the one that it may change */
    struct heaps heaps;
    koma_error *error;
    struct thread *thread;
    struct set_up set_up;
    /* Where a thread that ends is to go on in the next tick, unless its statement is NONE. */
    struct frame_cursor renew_at;

    const struct instruction *at, *next;
    struct value *base;      /* of the innermost frame, within `stack` */
    struct value *last_base; /* that `stack` has room for */
    uint32_t depth;          /* of calls */
    /* The steps that it may still take. While it runs, this is too high by the index of `at`, so
     * that only a jump has to change it. A jump takes a step too, or an empty loop would be free.
     */
    int64_t fuel;
    struct value result; /* of the last instruction that made one */
    struct seen seen;

    value_array stack; /* all of its capacity is in use */
    value_array spare; /* scratch space for one instruction */
};

/* What a function or an action is given. The operands have the types that their nodes want, or are
 * VALUE_ABSENT. They are registers, so they move if the machine is run again. */
struct application {
    struct machine *machine;
    const struct sim *sim;
    struct value *operands;
    uint32_t count;
    const struct node *node;           /* of a function */
    const struct statement *statement; /* of an action */
};

void machine_free(struct machine *machine);

/* Whose buttons the running thread reads, and in whose window it speaks. */
static inline struct player *machine_player(const struct machine *machine)
{
    return sim_player(machine->sim, machine->thread->player);
}

static inline bool machine_failed(const struct machine *machine)
{
    return machine->error->status != KOMA_OK;
}

/* ---- Running ---- */

/* Takes up a thread's frames. False, having failed, when memory runs out. */
bool machine_take_thread(struct machine *machine, struct thread *thread);

/* Runs a thread that is THREAD_READY until it blocks or ends. */
void machine_run_thread(struct machine *machine, struct thread *thread);

/* Whether it is running a `while` loop: its condition, its lines, or a script that those call. */
bool machine_is_in_while(const struct machine *machine);

/* Whether what it is now doing to the thread's player is a part of that player's set-up. */
bool machine_sets_up(const struct machine *machine);

/* The value of a deferred node, in the frame of the thread that has been taken up; 0 after a
 * mistake. An object lasts until the machine next runs. */
struct value machine_evaluate(struct machine *machine, uint32_t node);

/* A condition that is NONE holds. */
bool machine_holds(struct machine *machine, uint32_t node);

/* Collects garbage if that is due, between two runs. */
void machine_tidy(struct machine *machine);

/* ---- For instructions, functions and actions. Those that fail are false. ---- */

static inline const struct site *machine_site(const struct machine *machine)
{
    return &machine->program->sites.at[machine->at - machine->program->code.at];
}

static inline struct frame_cursor machine_frame(const struct machine *machine)
{
    return (struct frame_cursor){machine_site(machine)->statement, NONE,
                                 (uint32_t)(machine->base - machine->stack.at), machine->depth};
}

/* From the innermost. */
#define FOR_EACH_FRAME(machine, frame)                                                  \
    for (struct frame_cursor frame = machine_frame(machine); (frame).statement != NONE; \
         (frame) = frame_caller((machine)->program, (machine)->stack.at, frame))

bool machine_fail(struct machine *machine, koma_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);
bool machine_allocated(struct machine *machine, bool allocated);
bool machine_wrong_type(struct machine *machine, const struct node *node, struct value value,
                        type_set wanted);

/* Counts work that takes about as long as so many instructions. */
bool machine_charge(struct machine *machine, uint64_t steps);

/* A text or a list, whose items the caller fills in. */
bool machine_make(struct machine *machine, enum value_type type, uint64_t count,
                  struct value *made);
bool machine_make_place(struct machine *machine, uint32_t scene, koma_vec at, struct value *made);

/* See heap_copy. */
bool machine_copy(struct machine *machine, struct value *value);

static inline struct items machine_items(const struct machine *machine, struct value *value)
{
    assert(value_is(*value, ANY_SEQUENCE));
    return value_items(&machine->heaps, value);
}

/* Stops a machine that only reads. */
bool machine_may_change_world(struct machine *machine);
bool machine_may_change_list(struct machine *machine, struct value list);

/* ---- What machine.c, execute.c and step.c share ---- */

/* Runs from an instruction until it stops. */
void machine_execute(struct machine *machine, uint32_t from);

/* Runs the instruction `at`, whatever its operands. False when the machine stops. */
bool machine_step(struct machine *machine);

/* Makes room for a frame that starts at that register of the stack, and makes it the innermost. */
bool machine_set_frame(struct machine *machine, size_t base);

/* Keeps the frames of a thread that has blocked, with `held` registers of the innermost. */
void machine_keep_thread(struct machine *machine, uint32_t held);

/* `live` is how many registers of the stack hold a value. */
bool machine_collect(struct machine *machine, size_t live);

/* One of an actor's own variables that is about to be changed, or whose list may be. */
static inline struct value *machine_own_var(struct machine *machine, struct value *own_vars,
                                            uint32_t var)
{
    if (machine->set_up.is_running &&
        own_vars == sim_own_vars(machine->sim, machine->thread->player))
        machine->set_up.vars |= (uint64_t)machine_sets_up(machine) << var;
    return &own_vars[var];
}

#endif
