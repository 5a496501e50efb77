#include "core/solve/frontier.h"

#include "core/explore/situation.h"

enum {
    SITUATIONS = 1 << 21,
    /* What each earlier visit to a situation adds to a candidate's cost. */
    VISIT_COST = 4,
    /* The same for a push that others have foreseen, with only the variables different. */
    REPEAT_COST = 64,
    /* A tier this many ranks below the top gets a quarter as many turns. */
    RANK_GAP = 4,
    LAST_RESORT_TURNS = 61,
};

/* Whose turn it is. */
static const enum feature ROTA[] = {FEATURE_RANKED_PLACE, FEATURE_RANKED_STORY, FEATURE_PLACE,
                                    FEATURE_PAIR,         FEATURE_RANKED_PLACE, FEATURE_PLACE,
                                    FEATURE_PAIR,         FEATURE_DETAIL,       FEATURE_NEWEST,
                                    FEATURE_NEWEST};

bool frontier_init(struct frontier *frontier)
{
    *frontier = (struct frontier){.counts = calloc(SITUATIONS, sizeof *frontier->counts)};
    return frontier->counts;
}

static uint32_t visits_to(const struct frontier *frontier, uint32_t situation)
{
    return frontier->counts[situation % SITUATIONS];
}

static void visit(struct frontier *frontier, uint32_t situation)
{
    if (visits_to(frontier, situation) < UINT16_MAX)
        frontier->counts[situation % SITUATIONS]++;
}

bool frontier_note_facts(struct frontier *frontier, const uint32_t *facts, uint32_t count,
                         struct features *features)
{
    uint32_t *rarest = &features->situations[FEATURE_PAIR];
    for (uint32_t i = 0; i < count; i++) {
        if (!key_set_has(&frontier->facts, facts[i]) && !key_set_add(&frontier->facts, facts[i]))
            return false;
        const uint32_t number = key_set_find(&frontier->facts, facts[i]);
        if (number > features->ranks[FEATURE_NEWEST])
            features->ranks[FEATURE_NEWEST] = number;

        /* The rarest pair's visit is counted when the candidates are added. */
        const uint32_t pair = (uint32_t)mix(features->player, facts[i]);
        const bool is_rarer = i == 0 || visits_to(frontier, pair) < visits_to(frontier, *rarest);
        if (i > 0)
            visit(frontier, is_rarer ? *rarest : pair);
        *rarest = is_rarer ? pair : *rarest;
    }
    features->situations[FEATURE_NEWEST] =
        (uint32_t)mix(features->ranks[FEATURE_NEWEST], features->situations[FEATURE_PLACE]);
    return true;
}

static key_heap *queue_of(struct tiers *tiers, uint32_t scene, uint32_t rank)
{
    const uint64_t key = mix(rank ? scene : 0, rank);
    if (!key_set_has(&tiers->keys, key) &&
        !(ARRAY_PUSH(&tiers->list, (struct tier){.rank = rank}) && key_set_add(&tiers->keys, key)))
        return NULL;
    if (rank > tiers->top_rank)
        tiers->top_rank = rank;
    return &tiers->list.at[key_set_find(&tiers->keys, key)].queue;
}

/* Of those with one cost, the oldest goes first. */
static bool enqueue(struct frontier *frontier, key_heap *queue, uint64_t cost)
{
    frontier->queued++;
    return heap_push(queue, cost << 32 | (frontier->entries.count - 1));
}

bool frontier_add(struct frontier *frontier, uint32_t node, const struct features *features,
                  const struct candidate *candidates, uint32_t count)
{
    key_heap *queues[FEATURE_COUNT];
    uint32_t costs[FEATURE_COUNT];
    for (uint32_t feature = 0; feature < FEATURE_COUNT; feature++) {
        queues[feature] =
            queue_of(&frontier->tiers[feature], features->scene, features->ranks[feature]);
        if (!queues[feature])
            return false;
        costs[feature] = VISIT_COST * visits_to(frontier, features->situations[feature]);
        visit(frontier, features->situations[feature]);
    }

    bool added = true;
    for (const struct candidate *candidate = candidates; added && candidate < candidates + count;
         candidate++) {
        added = ARRAY_PUSH(&frontier->entries, (struct frontier_entry){*candidate, node});
        if (candidate->cost >= LAST_RESORT) {
            added = added && enqueue(frontier, &frontier->last_resorts, costs[FEATURE_PLACE]);
            continue;
        }
        const uint32_t repeats = candidate->place ? visits_to(frontier, candidate->place) : 0;
        visit(frontier, candidate->place);
        for (uint32_t feature = 0; added && feature < FEATURE_COUNT; feature++)
            added = enqueue(frontier, queues[feature],
                            costs[feature] + candidate->cost + REPEAT_COST * repeats);
    }
    return added;
}

static bool take_from(struct frontier *frontier, key_heap *queue, struct frontier_entry *entry)
{
    while (queue->count > 0) {
        struct frontier_entry *first = &frontier->entries.at[(uint32_t)heap_pop(queue)];
        frontier->queued--;
        *entry = *first;
        first->node = NONE;
        if (entry->node != NONE)
            return true;
    }
    return false;
}

/* The one that is furthest behind its share of turns, or NULL. */
static struct tier *next_tier(const struct tiers *tiers)
{
    struct tier *next = NULL;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < tiers->list.count; i++) {
        struct tier *tier = &tiers->list.at[i];
        const uint64_t gap = tiers->top_rank - tier->rank + RANK_GAP;
        const uint64_t due = (tier->turns + 1) * gap * gap;
        if (due < least && tier->queue.count > 0) {
            next = tier;
            least = due;
        }
    }
    return next;
}

static bool take_by(struct frontier *frontier, enum feature feature, struct frontier_entry *entry)
{
    for (struct tier *tier; (tier = next_tier(&frontier->tiers[feature]));) {
        if (take_from(frontier, &tier->queue, entry)) {
            tier->turns++;
            return true;
        }
    }
    return false;
}

bool frontier_take(struct frontier *frontier, struct frontier_entry *entry)
{
    const uint32_t turn = ++frontier->turns;
    return (turn % LAST_RESORT_TURNS == 0 && take_from(frontier, &frontier->last_resorts, entry)) ||
           take_by(frontier, ROTA[turn % LENGTH(ROTA)], entry);
}

bool frontier_take_last_resort(struct frontier *frontier, struct frontier_entry *entry)
{
    return take_from(frontier, &frontier->last_resorts, entry);
}

size_t frontier_bytes(const struct frontier *frontier)
{
    /* A queue has room for up to half as many again. */
    return frontier->entries.capacity * sizeof(struct frontier_entry) +
           frontier->queued * sizeof(uint64_t) * 3 / 2;
}

void frontier_free(struct frontier *frontier)
{
    for (struct tiers *tiers = frontier->tiers; tiers < frontier->tiers + FEATURE_COUNT; tiers++) {
        for (uint32_t i = 0; i < tiers->list.count; i++)
            ARRAY_FREE(&tiers->list.at[i].queue);
        ARRAY_FREE(&tiers->list);
        key_set_free(&tiers->keys);
    }
    ARRAY_FREE(&frontier->last_resorts);
    ARRAY_FREE(&frontier->entries);
    key_set_free(&frontier->facts);
    free(frontier->counts);
}
