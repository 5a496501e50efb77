#include "core/solve/agenda.h"

#include "core/explore/situation.h"

enum {
    SITUATIONS = 1 << 21,
    /* What each earlier visit to a situation adds to a lead's cost. */
    VISIT_COST = 4,
    /* The same for a push that others have foreseen, with only the variables different. */
    REPEAT_COST = 64,
    /* A stage this many deeds behind the best gets a quarter as many turns. */
    STAGE_GAP = 4,
    LAST_RESORT_TURNS = 61,
};

/* Whose turn it is. */
static const enum lens ROTA[] = {LENS_STAGE_PLACE, LENS_STAGE_STORY, LENS_PLACE, LENS_PAIR,
                                 LENS_STAGE_PLACE, LENS_PLACE,       LENS_PAIR,  LENS_DETAIL};

bool agenda_init(struct agenda *agenda)
{
    *agenda = (struct agenda){.counts = calloc(SITUATIONS, sizeof *agenda->counts)};
    return agenda->counts;
}

static uint32_t visits_to(const struct agenda *agenda, uint32_t situation)
{
    return agenda->counts[situation % SITUATIONS];
}

static void visit(struct agenda *agenda, uint32_t situation)
{
    if (visits_to(agenda, situation) < UINT16_MAX)
        agenda->counts[situation % SITUATIONS]++;
}

uint32_t agenda_pick_rarest(struct agenda *agenda, const uint32_t *situations, uint32_t count)
{
    uint32_t rarest = 0;
    for (uint32_t i = 1; i < count; i++)
        if (visits_to(agenda, situations[i]) < visits_to(agenda, situations[rarest]))
            rarest = i;
    for (uint32_t i = 0; i < count; i++)
        if (i != rarest)
            visit(agenda, situations[i]);
    return situations[rarest];
}

static struct hunt_stage *stage_of(struct agenda *agenda, const struct bearings *bearings)
{
    const uint64_t key = mix(bearings->scene, bearings->deeds);
    if (!key_set_has(&agenda->stage_keys, key) &&
        !(ARRAY_PUSH(&agenda->stages, (struct hunt_stage){.deeds = bearings->deeds}) &&
          key_set_add(&agenda->stage_keys, key)))
        return NULL;
    if (bearings->deeds > agenda->most_deeds)
        agenda->most_deeds = bearings->deeds;
    return &agenda->stages.at[key_set_find(&agenda->stage_keys, key)];
}

/* Of those with one cost, the oldest goes first. */
static bool enqueue(struct agenda *agenda, key_heap *queue, uint64_t cost)
{
    agenda->queued++;
    return heap_push(queue, cost << 32 | (agenda->errands.count - 1));
}

bool agenda_add(struct agenda *agenda, uint32_t node, const struct bearings *bearings,
                const struct lead *leads, uint32_t count)
{
    struct hunt_stage *stage = stage_of(agenda, bearings);
    if (!stage)
        return false;
    uint32_t costs[LENS_COUNT];
    for (uint32_t lens = 0; lens < LENS_COUNT; lens++) {
        costs[lens] = VISIT_COST * visits_to(agenda, bearings->situations[lens]);
        visit(agenda, bearings->situations[lens]);
    }

    bool added = true;
    for (const struct lead *lead = leads; added && lead < leads + count; lead++) {
        added = ARRAY_PUSH(&agenda->errands, (struct errand){*lead, node});
        if (lead->cost >= LAST_RESORT) {
            added = added && enqueue(agenda, &agenda->last_resorts, costs[LENS_PLACE]);
            continue;
        }
        const uint32_t repeats = lead->place ? visits_to(agenda, lead->place) : 0;
        visit(agenda, lead->place);
        for (uint32_t lens = 0; added && lens < LENS_COUNT; lens++)
            added = enqueue(agenda,
                            lens < STAGE_LENSES ? &stage->queues[lens]
                                                : &agenda->queues[lens - STAGE_LENSES],
                            costs[lens] + lead->cost + REPEAT_COST * repeats);
    }
    return added;
}

static bool take_from(struct agenda *agenda, key_heap *queue, struct errand *errand)
{
    while (queue->count > 0) {
        struct errand *first = &agenda->errands.at[(uint32_t)heap_pop(queue)];
        agenda->queued--;
        *errand = *first;
        first->node = NONE;
        if (errand->node != NONE)
            return true;
    }
    return false;
}

/* The one that is furthest behind its share of turns, or NULL. */
static struct hunt_stage *next_stage(const struct agenda *agenda, enum lens lens)
{
    struct hunt_stage *next = NULL;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < agenda->stages.count; i++) {
        struct hunt_stage *stage = &agenda->stages.at[i];
        const uint64_t gap = agenda->most_deeds - stage->deeds + STAGE_GAP;
        const uint64_t due = (stage->turns + 1) * gap * gap;
        if (due < least && stage->queues[lens].count > 0) {
            next = stage;
            least = due;
        }
    }
    return next;
}

static bool take_by(struct agenda *agenda, enum lens lens, struct errand *errand)
{
    if ((uint32_t)lens >= STAGE_LENSES)
        return take_from(agenda, &agenda->queues[lens - STAGE_LENSES], errand);
    for (struct hunt_stage *stage; (stage = next_stage(agenda, lens));) {
        if (take_from(agenda, &stage->queues[lens], errand)) {
            stage->turns++;
            return true;
        }
    }
    return false;
}

bool agenda_take(struct agenda *agenda, struct errand *errand)
{
    const uint32_t turn = ++agenda->turns;
    return (turn % LAST_RESORT_TURNS == 0 && take_from(agenda, &agenda->last_resorts, errand)) ||
           take_by(agenda, ROTA[turn % LENGTH(ROTA)], errand);
}

bool agenda_take_last_resort(struct agenda *agenda, struct errand *errand)
{
    return take_from(agenda, &agenda->last_resorts, errand);
}

size_t agenda_bytes(const struct agenda *agenda)
{
    /* A queue has room for up to half as many again. */
    return agenda->errands.capacity * sizeof(struct errand) +
           agenda->queued * sizeof(uint64_t) * 3 / 2;
}

void agenda_free(struct agenda *agenda)
{
    for (uint32_t i = 0; i < agenda->stages.count; i++)
        for (uint32_t lens = 0; lens < STAGE_LENSES; lens++)
            ARRAY_FREE(&agenda->stages.at[i].queues[lens]);
    for (size_t i = 0; i < LENGTH(agenda->queues); i++)
        ARRAY_FREE(&agenda->queues[i]);
    ARRAY_FREE(&agenda->last_resorts);
    ARRAY_FREE(&agenda->errands);
    ARRAY_FREE(&agenda->stages);
    key_set_free(&agenda->stage_keys);
    free(agenda->counts);
}
