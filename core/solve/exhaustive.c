#include "core/solve/exhaustive.h"

#include "core/solve/exhaustive_moves.h"
#include "core/solve/key_set.h"
#include "core/solve/play_style.h"

enum {
    ROUND_STATES = 64
};

struct edge {
    struct move move;
    uint32_t to;
};

/* It has the number of its key. The first is the start, which may not be at rest. */
struct exhaustive_state {
    struct bot_snapshot *snapshot; /* until its moves have been tried */
    struct span edges;
    bool may_reach_goal; /* as far as is known: it is untried, has a gap, or reaches the goal */
    bool is_dead;        /* as of the last exhaustive_find_dead_end */
};

struct move_result {
    struct move move;
    enum bot_status status;
    uint64_t key;
    struct bot_snapshot *snapshot; /* if the key was new when the round began */
};

/* The trying of one state's moves. */
struct expansion {
    uint32_t state;
    move_array moves;
    ARRAY(struct move_result) outcomes;
    enum proof_gap gap;
    uint32_t tried;
    bool out_of_memory;
};

struct exhaustive {
    struct solver *solver;
    struct key_set keys;
    ARRAY(struct exhaustive_state) states;
    ARRAY(struct edge) edges;
    id_array untried; /* from `first_untried` on, oldest first */
    uint32_t first_untried;
    size_t snapshot_bytes;
    enum proof_gap gap;
    uint32_t tried;
    struct expansion expansions[ROUND_STATES];
};

static uint64_t key_of(const struct bot *bot)
{
    return world_key(bot->world, KEY_SCRIPTS | KEY_ACTORS | KEY_DETAILS |
                                     (exhaustive_moves_heed_facing(bot) ? KEY_FACING : 0));
}

static void widen_gap(enum proof_gap *gap, enum proof_gap another)
{
    *gap = another > *gap ? another : *gap;
}

/* ---- Expansions, which change nothing but themselves and their bot ---- */

static void try_move(const struct exhaustive *search, struct bot *bot, struct expansion *expansion,
                     struct move move)
{
    const koma_vec from = sim_actor(bot_sim(bot), FIRST_PLAYER)->at;
    const bool was_centred = player_is_centred(bot_sim(bot));
    bot_play(bot, move);
    struct move_result outcome = {.move = move, .status = bot->status};
    if (bot->unrest != UNREST_NONE)
        widen_gap(&expansion->gap, GAP_RESTLESS);
    if (bot->restarted && bot_sim(bot)->map->scenes.count > 1)
        widen_gap(&expansion->gap, GAP_RESTART);
    /* Between tile centres there are places without end, so a walk from one must end on a centre.
     */
    const bool strays = (move.kind == MOVE_CLICK || move.kind == MOVE_VISIT) && !was_centred &&
                        !player_is_centred(bot_sim(bot)) &&
                        !vec_equal(from, sim_actor(bot_sim(bot), FIRST_PLAYER)->at);
    if (bot->status == BOT_PLAYING && (bot->unrest == UNREST_ENDLESS || strays))
        return;
    if (bot->status == BOT_PLAYING) {
        outcome.key = key_of(bot);
        if (!key_set_has(&search->keys, outcome.key))
            outcome.snapshot = bot_save(bot);
    }
    if (koma_world_error(bot->world)->status == KOMA_NO_MEMORY ||
        !ARRAY_PUSH(&expansion->outcomes, outcome)) {
        bot_snapshot_free(outcome.snapshot);
        expansion->out_of_memory = true;
    }
}

static void run_expansion(void *context, uint32_t worker, uint32_t task)
{
    struct exhaustive *search = context;
    struct bot *bot = &search->solver->bots[worker];
    struct expansion *expansion = &search->expansions[task];
    const struct bot_snapshot *snapshot = expansion->state == 0
                                              ? search->solver->start
                                              : search->states.at[expansion->state].snapshot;
    bot_resume(bot, snapshot);
    expansion->gap = exhaustive_moves_gap(bot);
    expansion->moves.count = expansion->outcomes.count = 0;
    if (expansion->gap > GAP_RESTART)
        return;
    if (expansion->state == 0 && !bot_choices(bot)) {
        const uint16_t scene = (uint16_t)bot_sim(bot)->state.restartable.scene;
        try_move(search, bot, expansion,
                 (struct move){.kind = MOVE_HOLD, .scene = scene, .rests = true});
        return;
    }
    expansion->out_of_memory |= !exhaustive_moves_list(bot, &expansion->moves, &expansion->tried);
    for (uint32_t i = 0; i < expansion->moves.count; i++) {
        bot_resume(bot, snapshot);
        try_move(search, bot, expansion, expansion->moves.at[i]);
    }
}

/* ---- Ways ---- */

/* How a search of the edges first got to a state. */
struct arrival_edge {
    bool exists;
    uint32_t from, edge;
};

/* Lists the fewest moves to the state `end`, or with NONE to any dead end. Returns the state, or
 * NONE if there is none. */
static uint32_t find_way(struct exhaustive *search, uint32_t end, move_array *way)
{
    const uint32_t count = search->states.count;
    struct arrival_edge *arrivals = calloc(count, sizeof *arrivals);
    id_array queue = {0};
    uint32_t found = NONE;
    if (solver_allocated(search->solver, arrivals && ARRAY_RESERVE(&queue, count)))
        queue.at[queue.count++] = 0;
    for (uint32_t i = 0; i < queue.count && found == NONE; i++) {
        const struct exhaustive_state *state = &search->states.at[queue.at[i]];
        if (end == NONE ? state->is_dead : queue.at[i] == end)
            found = queue.at[i];
        for (uint32_t e = state->edges.first; e < state->edges.first + state->edges.count; e++) {
            const uint32_t to = search->edges.at[e].to;
            if (!arrivals[to].exists) {
                arrivals[to] = (struct arrival_edge){true, queue.at[i], e};
                queue.at[queue.count++] = to;
            }
        }
    }
    way->count = 0;
    for (uint32_t state = found; state != NONE && state != 0; state = arrivals[state].from)
        if (solver_allocated(search->solver, ARRAY_OPEN(way, 0)))
            way->at[0] = search->edges.at[arrivals[state].edge].move;
    free(arrivals);
    ARRAY_FREE(&queue);
    return found;
}

/* ---- Taking in what they found ---- */

static bool add_state(struct exhaustive *search, uint64_t key, struct bot_snapshot **snapshot)
{
    const struct exhaustive_state state = {.snapshot = *snapshot, .may_reach_goal = true};
    if (!ARRAY_PUSH(&search->states, state))
        return false;
    search->snapshot_bytes += *snapshot ? (*snapshot)->bytes : 0;
    search->solver->solution->states++;
    *snapshot = NULL;
    return key_set_add(&search->keys, key) &&
           ARRAY_PUSH(&search->untried, search->states.count - 1);
}

static bool add_edge(struct exhaustive *search, uint32_t from, struct move_result *outcome)
{
    struct solver *solver = search->solver;
    if (outcome->status == BOT_FAULT ||
        (outcome->status == BOT_AT_GOAL && !solver->def->dead_ends)) {
        solver->status = outcome->status;
        find_way(search, from, &solver->way);
        return ARRAY_PUSH(&solver->way, outcome->move);
    }
    search->states.at[from].may_reach_goal |= outcome->status == BOT_AT_GOAL;
    if (outcome->status != BOT_PLAYING)
        return true;
    if (!key_set_has(&search->keys, outcome->key) &&
        !add_state(search, outcome->key, &outcome->snapshot))
        return false;
    const uint32_t to = key_set_find(&search->keys, outcome->key);
    /* Only dead ends need more than one way to a state. */
    if (to == from || (!solver->def->dead_ends && to != search->states.count - 1))
        return true;
    if (!ARRAY_PUSH(&search->edges, (struct edge){outcome->move, to}))
        return false;
    search->states.at[from].edges.count++;
    return true;
}

static void take_in(struct exhaustive *search, struct expansion *expansion)
{
    struct exhaustive_state *state = &search->states.at[expansion->state];
    search->snapshot_bytes -= state->snapshot ? state->snapshot->bytes : 0;
    bot_snapshot_free(state->snapshot);
    *state = (struct exhaustive_state){.edges.first = search->edges.count,
                                       .may_reach_goal = expansion->gap > GAP_WANDERERS};
    widen_gap(&search->gap, expansion->gap);
    search->tried |= expansion->tried;
    solver_allocated(search->solver, !expansion->out_of_memory);
    for (uint32_t i = 0; i < expansion->outcomes.count; i++) {
        if (!solver_is_over(search->solver))
            solver_allocated(search->solver,
                             add_edge(search, expansion->state, &expansion->outcomes.at[i]));
        bot_snapshot_free(expansion->outcomes.at[i].snapshot);
    }
}

bool exhaustive_round(struct exhaustive *search)
{
    id_array *untried = &search->untried;
    uint32_t count = 0;
    /* The oldest states give the shortest ways. The newest lead down into dead ends, which are
     * known only once all their states have been tried. */
    for (; count < ROUND_STATES && search->first_untried < untried->count; count++)
        search->expansions[count].state = search->solver->def->dead_ends && count % 2
                                              ? untried->at[--untried->count]
                                              : untried->at[search->first_untried++];
    pool_run(search->solver->pool, count, run_expansion, search);
    for (uint32_t i = 0; i < count; i++)
        take_in(search, &search->expansions[i]);

    const size_t bytes = search->snapshot_bytes + key_set_bytes(&search->keys) +
                         search->states.capacity * sizeof(struct exhaustive_state) +
                         search->edges.capacity * sizeof(struct edge);
    if (search->first_untried == untried->count)
        return false;
    if (bytes > search->solver->exhaustive_bytes)
        widen_gap(&search->gap, GAP_MEMORY);
    return bytes <= search->solver->exhaustive_bytes;
}

/* ---- Dead ends ---- */

/* A state may reach the goal if one of its edges leads to a state that may. That spreads backward,
 * so the edges are first listed by the state that they lead to. */
static bool mark_dead_ends(struct exhaustive *search)
{
    struct exhaustive_state *states = search->states.at;
    const uint32_t count = search->states.count;
    uint32_t *starts = calloc((size_t)count + 1, sizeof *starts);
    uint32_t *sources = malloc(((size_t)search->edges.count + 1) * sizeof *sources);
    uint32_t *alive = malloc(count * sizeof *alive);
    const bool allocated = starts && sources && alive;
    uint32_t waiting = 0;
    for (uint32_t e = 0; allocated && e < search->edges.count; e++)
        starts[search->edges.at[e].to]++;
    for (uint32_t i = 0; allocated && i < count; i++)
        starts[i + 1] += starts[i];
    for (uint32_t i = 0; allocated && i < count; i++) {
        for (uint32_t e = 0; e < states[i].edges.count; e++)
            sources[--starts[search->edges.at[states[i].edges.first + e].to]] = i;
        states[i].is_dead = !states[i].may_reach_goal;
        if (states[i].may_reach_goal)
            alive[waiting++] = i;
    }
    while (waiting > 0) {
        const uint32_t state = alive[--waiting];
        for (uint32_t i = starts[state]; i < starts[state + 1]; i++) {
            if (states[sources[i]].is_dead)
                alive[waiting++] = sources[i];
            states[sources[i]].is_dead = false;
        }
    }
    free(starts);
    free(sources);
    free(alive);
    return allocated;
}

bool exhaustive_find_dead_end(struct exhaustive *search, move_array *way)
{
    return solver_allocated(search->solver, mark_dead_ends(search)) &&
           find_way(search, NONE, way) != NONE;
}

/* The start, if it is not a state at rest. */
static uint32_t state_of(const struct exhaustive *search, const struct bot *bot)
{
    const uint32_t state = key_set_find(&search->keys, key_of(bot));
    return state == NONE ? 0 : state;
}

bool exhaustive_is_dead_end(const struct exhaustive *search, const struct bot *bot)
{
    return search->states.at[state_of(search, bot)].is_dead;
}

void exhaustive_mark_escapable(struct exhaustive *search, const struct bot *bot)
{
    search->states.at[state_of(search, bot)].may_reach_goal = true;
    search->states.at[0].may_reach_goal = true;
    widen_gap(&search->gap, GAP_OTHER_MOVES);
}

/* ---- The rest ---- */

const char *exhaustive_why_unproved(const struct exhaustive *search)
{
    return gap_text(search->gap);
}

const char *exhaustive_moves(const struct exhaustive *search)
{
    static const char *const TEXTS[] = {
        [0] = "tapping a button, clicking on an actor or picking a choice",
        [TRIED_STEPS] = "taking a step, tapping a button, clicking on an actor or picking a choice",
        [TRIED_CLICKS] = "clicking on a tile or an actor, tapping a button or picking a choice",
        [TRIED_STEPS | TRIED_CLICKS] =
            "taking a step, clicking on a tile or an actor, tapping a button or picking a choice",
    };
    return TEXTS[search->tried];
}

struct exhaustive *exhaustive_create(struct solver *solver)
{
    struct exhaustive *search = calloc(1, sizeof *search);
    if (!search)
        return NULL;
    search->solver = solver;
    if (add_state(search, 0, &(struct bot_snapshot *){NULL}))
        return search;
    exhaustive_destroy(search);
    return NULL;
}

void exhaustive_destroy(struct exhaustive *search)
{
    if (!search)
        return;
    for (uint32_t i = 0; i < search->states.count; i++)
        bot_snapshot_free(search->states.at[i].snapshot);
    for (size_t i = 0; i < LENGTH(search->expansions); i++) {
        ARRAY_FREE(&search->expansions[i].moves);
        ARRAY_FREE(&search->expansions[i].outcomes);
    }
    key_set_free(&search->keys);
    ARRAY_FREE(&search->states);
    ARRAY_FREE(&search->edges);
    ARRAY_FREE(&search->untried);
    free(search);
}
