#include "core/solve/best_first.h"

#include "core/base/random.h"
#include "core/solve/frontier.h"
#include "core/solve/random_move.h"

enum {
    /* Rounds start small, so that an easy game is not played far past its goal. */
    ROUND_ROLLOUTS_MIN = 4,
    ROUND_ROLLOUTS_MAX = 64,
    RANDOM_MOVES = 12,
    /* Makes the snapshots at which new milestones were reached the last to be dropped. */
    LANDMARK_ROUNDS = 1 << 30,
};

/* A state that has been reached. Its snapshot is only a shortcut: the moves lead there again. */
struct search_node {
    uint32_t parent;   /* NONE for the first */
    struct span moves; /* from the parent */
    uint32_t last_used;
    struct bot_snapshot *snapshot; /* or NULL */
    struct features features;
};

/* A state that a rollout has reached, and that was new when the round began. */
struct discovery {
    uint32_t moves; /* how many of the rollout's moves lead to it */
    struct span candidates, facts;
    struct bot_snapshot *snapshot;
    struct features features;
};

/* The playing of one candidate. */
struct rollout {
    struct frontier_entry entry;
    uint32_t random;
    struct bot_snapshot *regained; /* of the entry's node, if that had none */
    move_array moves;
    ARRAY(struct discovery) discoveries;
    candidate_array candidates;
    id_array facts;
    enum bot_status status;
    bool out_of_memory;
};

struct best_first {
    struct solver *solver;
    const struct bot_snapshot *start;
    ARRAY(struct search_node) nodes;
    move_array moves;
    struct key_set node_keys, candidate_keys;
    struct frontier frontier;
    size_t snapshot_bytes;
    uint32_t random, rounds;
    struct rollout rollouts[ROUND_ROLLOUTS_MAX];
};

/* Appends the moves to a node from its ancestor `from`. False when memory runs out. */
static bool list_way(const struct best_first *search, uint32_t from, uint32_t to, move_array *way)
{
    const struct search_node *nodes = search->nodes.at;
    uint32_t count = way->count;
    for (uint32_t node = to; node != from; node = nodes[node].parent)
        count += nodes[node].moves.count;
    if (!ARRAY_RESIZE(way, count))
        return false;
    for (uint32_t node = to; node != from; node = nodes[node].parent)
        for (uint32_t i = nodes[node].moves.count; i-- > 0;)
            way->at[--count] = search->moves.at[nodes[node].moves.first + i];
    return true;
}

/* ---- Rollouts, which change nothing but themselves and their bot ---- */

static void go_to_node(const struct best_first *search, struct bot *bot, struct rollout *rollout)
{
    const struct search_node *nodes = search->nodes.at;
    uint32_t from = rollout->entry.node;
    while (!nodes[from].snapshot && from != 0)
        from = nodes[from].parent;
    bot_resume(bot, from == 0 ? search->start : nodes[from].snapshot);
    if (from == rollout->entry.node)
        return;
    rollout->out_of_memory |= !list_way(search, from, rollout->entry.node, &rollout->moves);
    for (uint32_t i = 0; i < rollout->moves.count; i++)
        bot_play(bot, rollout->moves.at[i]);
    rollout->regained = bot_save(bot);
    rollout->moves.count = 0;
}

static void note_state(const struct best_first *search, struct bot *bot, struct rollout *rollout)
{
    struct discovery discovery = {.moves = rollout->moves.count,
                                  .candidates.first = rollout->candidates.count,
                                  .facts.first = rollout->facts.count,
                                  .features = features_of(bot)};
    if (key_set_has(&search->node_keys, discovery.features.key))
        return;
    for (uint32_t i = 0; i < rollout->discoveries.count; i++)
        if (rollout->discoveries.at[i].features.key == discovery.features.key)
            return;
    rollout->out_of_memory |=
        !candidates_list(bot, &rollout->candidates) || !features_list_facts(bot, &rollout->facts);
    discovery.facts.count = rollout->facts.count - discovery.facts.first;
    discovery.candidates.count = rollout->candidates.count - discovery.candidates.first;
    discovery.snapshot = bot_save(bot);
    if (!discovery.snapshot || !ARRAY_PUSH(&rollout->discoveries, discovery)) {
        bot_snapshot_free(discovery.snapshot);
        rollout->out_of_memory = true;
    }
}

static void run_rollout(void *context, uint32_t worker, uint32_t task)
{
    struct best_first *search = context;
    struct bot *bot = &search->solver->bots[worker];
    struct rollout *rollout = &search->rollouts[task];
    const struct candidate *candidate = &rollout->entry.candidate;
    go_to_node(search, bot, rollout);
    struct move move = candidate->move;
    for (uint32_t left = candidate->is_random ? RANDOM_MOVES : 1;
         left > 0 && bot->status == BOT_PLAYING; left--) {
        if (candidate->is_random)
            move = random_move(bot, move, &rollout->random);
        rollout->out_of_memory |= !ARRAY_PUSH(&rollout->moves, move);
        if (bot_play(bot, move))
            note_state(search, bot, rollout);
    }
    rollout->status = bot->status;
    rollout->out_of_memory |= koma_world_error(bot->world)->status == KOMA_NO_MEMORY;
}

/* ---- Taking in what they found ---- */

static void use_node(const struct best_first *search, struct search_node *node)
{
    const bool is_landmark =
        node->parent != NONE &&
        node->features.milestones > search->nodes.at[node->parent].features.milestones;
    node->last_used = search->rounds + (is_landmark ? LANDMARK_ROUNDS : 0);
}

/* Takes `*snapshot`, unless the node has one. */
static void give_snapshot(struct best_first *search, struct search_node *node,
                          struct bot_snapshot **snapshot)
{
    use_node(search, node);
    if (node->snapshot || !*snapshot)
        return;
    node->snapshot = *snapshot;
    search->snapshot_bytes += node->snapshot->bytes;
    *snapshot = NULL;
}

static bool add_candidates(struct best_first *search, uint32_t node, struct candidate *candidates,
                           uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t key = candidates[i].key;
        if (key &&
            (key_set_has(&search->candidate_keys, key) || key_set_has(&search->node_keys, key)))
            continue;
        if (key && !key_set_add(&search->candidate_keys, key))
            return false;
        candidates[kept++] = candidates[i];
    }
    return frontier_add(&search->frontier, node, &search->nodes.at[node].features, candidates,
                        kept);
}

static bool add_discoveries(struct best_first *search, struct rollout *rollout)
{
    uint32_t parent = rollout->entry.node;
    uint32_t moves = 0; /* that lead to `parent` */
    for (uint32_t i = 0; i < rollout->discoveries.count; i++) {
        struct discovery *discovery = &rollout->discoveries.at[i];
        if (key_set_has(&search->node_keys, discovery->features.key))
            continue;
        if (!frontier_note_facts(&search->frontier, rollout->facts.at + discovery->facts.first,
                                 discovery->facts.count, &discovery->features))
            return false;
        const struct search_node node = {.parent = parent,
                                         .moves = {search->moves.count, discovery->moves - moves},
                                         .features = discovery->features};
        for (; moves < discovery->moves; moves++)
            if (!ARRAY_PUSH(&search->moves, rollout->moves.at[moves]))
                return false;
        parent = search->nodes.count;
        if (!ARRAY_PUSH(&search->nodes, node) ||
            !key_set_add(&search->node_keys, node.features.key) ||
            !add_candidates(search, parent, rollout->candidates.at + discovery->candidates.first,
                            discovery->candidates.count))
            return false;
        give_snapshot(search, &search->nodes.at[parent], &discovery->snapshot);
        search->solver->solution->states++;
    }
    return true;
}

static bool take_in(struct best_first *search, struct rollout *rollout)
{
    struct solver *solver = search->solver;
    const uint32_t node = rollout->entry.node;
    if (rollout->out_of_memory)
        return false;
    if (rollout->status == BOT_AT_GOAL || rollout->status == BOT_FAULT) {
        solver->status = rollout->status;
        bool listed = list_way(search, 0, node, &solver->way);
        for (uint32_t i = 0; listed && i < rollout->moves.count; i++)
            listed = ARRAY_PUSH(&solver->way, rollout->moves.at[i]);
        return listed;
    }
    give_snapshot(search, &search->nodes.at[node], &rollout->regained);
    /* Random moves can be tried again and again. */
    return add_discoveries(search, rollout) &&
           (!rollout->entry.candidate.is_random ||
            add_candidates(search, node, &rollout->entry.candidate, 1));
}

static void clear_rollout(struct rollout *rollout)
{
    for (uint32_t i = 0; i < rollout->discoveries.count; i++)
        bot_snapshot_free(rollout->discoveries.at[i].snapshot);
    bot_snapshot_free(rollout->regained);
    rollout->regained = NULL;
    rollout->moves.count = rollout->discoveries.count = rollout->candidates.count =
        rollout->facts.count = 0;
}

/* ---- Memory ---- */

static size_t lasting_bytes(const struct best_first *search)
{
    return search->nodes.capacity * sizeof(struct search_node) +
           search->moves.capacity * sizeof(struct move) + key_set_bytes(&search->node_keys) +
           key_set_bytes(&search->candidate_keys) + frontier_bytes(&search->frontier);
}

/* Those that have gone unused for longest go first. */
static bool drop_snapshots(struct best_first *search, size_t bytes_to_keep)
{
    key_heap held = {0};
    bool listed = true;
    for (uint32_t i = 0; listed && i < search->nodes.count; i++)
        if (search->nodes.at[i].snapshot)
            listed = heap_push(&held, (uint64_t)search->nodes.at[i].last_used << 32 | i);
    while (held.count > 0 && search->snapshot_bytes > bytes_to_keep) {
        struct search_node *node = &search->nodes.at[(uint32_t)heap_pop(&held)];
        search->snapshot_bytes -= node->snapshot->bytes;
        bot_snapshot_free(node->snapshot);
        node->snapshot = NULL;
    }
    ARRAY_FREE(&held);
    return listed;
}

/* False if it cannot. */
static bool stay_within_memory(struct best_first *search)
{
    const size_t memory = search->solver->best_first_bytes;
    const size_t lasting = lasting_bytes(search);
    if (lasting > memory / 8 * 7)
        return false;
    return lasting + search->snapshot_bytes <= memory ||
           solver_allocated(search->solver, drop_snapshots(search, (memory - lasting) / 4 * 3));
}

/* ---- Rounds ---- */

enum best_first_status best_first_round(struct best_first *search)
{
    struct solver *solver = search->solver;
    const uint32_t wanted = ROUND_ROLLOUTS_MIN + search->rounds++ / 4;
    bool is_cold = false;
    uint32_t count = 0;
    for (; count < wanted && count < ROUND_ROLLOUTS_MAX; count++) {
        struct rollout *rollout = &search->rollouts[count];
        if (!frontier_take(&search->frontier, &rollout->entry)) {
            is_cold |= count == 0;
            if (!is_cold || !frontier_take_last_resort(&search->frontier, &rollout->entry))
                break;
        }
        rollout->random = random_next(&search->random);
    }
    pool_run(solver->pool, count, run_rollout, search);
    for (uint32_t i = 0; i < count; i++) {
        if (!solver_is_over(solver))
            solver_allocated(solver, take_in(search, &search->rollouts[i]));
        clear_rollout(&search->rollouts[i]);
    }
    if (count == 0 || !stay_within_memory(search))
        return BEST_FIRST_IS_OVER;
    return is_cold ? BEST_FIRST_HAS_LAST_RESORTS : BEST_FIRST_GOES_ON;
}

struct best_first *best_first_create(struct solver *solver, const struct bot_snapshot *start)
{
    struct best_first *search = calloc(1, sizeof *search);
    if (!search)
        return NULL;
    search->solver = solver;
    search->start = start;
    search->random = random_stream(solver->def->seed, 0);
    struct rollout *first = &search->rollouts[0];
    first->entry.node = NONE;
    bot_resume(&solver->bots[0], start);
    note_state(search, &solver->bots[0], first);
    const bool made =
        frontier_init(&search->frontier) && !first->out_of_memory && add_discoveries(search, first);
    clear_rollout(first);
    if (made)
        return search;
    best_first_destroy(search);
    return NULL;
}

void best_first_destroy(struct best_first *search)
{
    if (!search)
        return;
    for (uint32_t i = 0; i < search->nodes.count; i++)
        bot_snapshot_free(search->nodes.at[i].snapshot);
    for (size_t i = 0; i < LENGTH(search->rollouts); i++) {
        ARRAY_FREE(&search->rollouts[i].moves);
        ARRAY_FREE(&search->rollouts[i].discoveries);
        ARRAY_FREE(&search->rollouts[i].candidates);
        ARRAY_FREE(&search->rollouts[i].facts);
    }
    ARRAY_FREE(&search->nodes);
    ARRAY_FREE(&search->moves);
    key_set_free(&search->node_keys);
    key_set_free(&search->candidate_keys);
    frontier_free(&search->frontier);
    free(search);
}
