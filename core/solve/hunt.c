#include "core/solve/hunt.h"

#include "core/base/random.h"
#include "core/solve/agenda.h"

enum {
    /* Rounds start small, so that an easy game is not played far past its goal. */
    ROUND_ERRANDS_MIN = 4,
    ROUND_ERRANDS_MAX = 64,
    IMPROVISED_MOVES = 12,
    /* Makes the footholds at which new deeds were done the last to be dropped. */
    LANDMARK_ROUNDS = 1 << 30,
};

/* A state that has been reached. Its foothold is only a shortcut: the moves lead there again. */
struct hunt_node {
    uint32_t parent;   /* NONE for the first */
    struct span moves; /* from the parent */
    uint32_t last_used;
    struct foothold *foothold; /* or NULL */
    struct bearings bearings;
};

/* A state that an outing has reached, and that was new when the round began. */
struct find {
    uint32_t moves; /* how many of the outing's lead to it */
    struct span leads, pairs;
    struct foothold *foothold;
    struct bearings bearings;
};

/* The running of one errand. */
struct outing {
    struct errand errand;
    uint32_t random;
    struct foothold *regained; /* of the errand's node, if that had none */
    move_array moves;
    ARRAY(struct find) finds;
    lead_array leads;
    id_array pairs;
    enum flight flight;
    bool out_of_memory;
};

struct hunt {
    struct quest *quest;
    const struct foothold *start;
    ARRAY(struct hunt_node) nodes;
    move_array moves;
    struct key_set node_keys, lead_keys;
    struct agenda agenda;
    size_t foothold_bytes;
    uint32_t random, rounds;
    struct outing outings[ROUND_ERRANDS_MAX];
};

/* Appends the moves to a node from its ancestor `from`. False when memory runs out. */
static bool list_way(const struct hunt *hunt, uint32_t from, uint32_t to, move_array *way)
{
    const struct hunt_node *nodes = hunt->nodes.at;
    uint32_t count = way->count;
    for (uint32_t node = to; node != from; node = nodes[node].parent)
        count += nodes[node].moves.count;
    if (!ARRAY_RESIZE(way, count))
        return false;
    for (uint32_t node = to; node != from; node = nodes[node].parent)
        for (uint32_t i = nodes[node].moves.count; i-- > 0;)
            way->at[--count] = hunt->moves.at[nodes[node].moves.first + i];
    return true;
}

/* ---- Outings, which change nothing but themselves and their pilot ---- */

static void go_to_node(const struct hunt *hunt, struct pilot *pilot, struct outing *outing)
{
    const struct hunt_node *nodes = hunt->nodes.at;
    uint32_t from = outing->errand.node;
    while (!nodes[from].foothold && from != 0)
        from = nodes[from].parent;
    pilot_resume(pilot, from == 0 ? hunt->start : nodes[from].foothold);
    if (from == outing->errand.node)
        return;
    outing->out_of_memory |= !list_way(hunt, from, outing->errand.node, &outing->moves);
    for (uint32_t i = 0; i < outing->moves.count; i++)
        pilot_play(pilot, outing->moves.at[i]);
    outing->regained = pilot_save(pilot);
    outing->moves.count = 0;
}

static void look_round(const struct hunt *hunt, struct pilot *pilot, struct outing *outing)
{
    struct find find = {.moves = outing->moves.count,
                        .leads.first = outing->leads.count,
                        .pairs.first = outing->pairs.count,
                        .bearings = leads_bearings(pilot)};
    if (key_set_has(&hunt->node_keys, find.bearings.key))
        return;
    for (uint32_t i = 0; i < outing->finds.count; i++)
        if (outing->finds.at[i].bearings.key == find.bearings.key)
            return;
    outing->out_of_memory |=
        !leads_list(pilot, &outing->leads) || !leads_pairs(pilot, &outing->pairs);
    find.pairs.count = outing->pairs.count - find.pairs.first;
    find.leads.count = outing->leads.count - find.leads.first;
    find.foothold = pilot_save(pilot);
    if (!find.foothold || !ARRAY_PUSH(&outing->finds, find)) {
        foothold_free(find.foothold);
        outing->out_of_memory = true;
    }
}

static void run_outing(void *context, uint32_t member, uint32_t task)
{
    struct hunt *hunt = context;
    struct pilot *pilot = &hunt->quest->pilots[member];
    struct outing *outing = &hunt->outings[task];
    const struct lead *lead = &outing->errand.lead;
    go_to_node(hunt, pilot, outing);
    struct move move = lead->move;
    for (uint32_t left = lead->improvises ? IMPROVISED_MOVES : 1;
         left > 0 && pilot->flight == FLIGHT_GOES_ON; left--) {
        if (lead->improvises)
            move = leads_improvise(pilot, move, &outing->random);
        outing->out_of_memory |= !ARRAY_PUSH(&outing->moves, move);
        if (pilot_play(pilot, move))
            look_round(hunt, pilot, outing);
    }
    outing->flight = pilot->flight;
    outing->out_of_memory |= koma_world_error(pilot->world)->status == KOMA_NO_MEMORY;
}

/* ---- Taking in what they found ---- */

static void use_node(const struct hunt *hunt, struct hunt_node *node)
{
    const bool is_landmark =
        node->parent != NONE && node->bearings.deeds > hunt->nodes.at[node->parent].bearings.deeds;
    node->last_used = hunt->rounds + (is_landmark ? LANDMARK_ROUNDS : 0);
}

/* Takes `*foothold`, unless the node has one. */
static void give_foothold(struct hunt *hunt, struct hunt_node *node, struct foothold **foothold)
{
    use_node(hunt, node);
    if (node->foothold || !*foothold)
        return;
    node->foothold = *foothold;
    hunt->foothold_bytes += node->foothold->bytes;
    *foothold = NULL;
}

static bool add_leads(struct hunt *hunt, uint32_t node, struct lead *leads, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t key = leads[i].key;
        if (key && (key_set_has(&hunt->lead_keys, key) || key_set_has(&hunt->node_keys, key)))
            continue;
        if (key && !key_set_add(&hunt->lead_keys, key))
            return false;
        leads[kept++] = leads[i];
    }
    return agenda_add(&hunt->agenda, node, &hunt->nodes.at[node].bearings, leads, kept);
}

static bool add_finds(struct hunt *hunt, struct outing *outing)
{
    uint32_t parent = outing->errand.node;
    uint32_t moves = 0; /* that lead to `parent` */
    for (uint32_t i = 0; i < outing->finds.count; i++) {
        struct find *find = &outing->finds.at[i];
        if (key_set_has(&hunt->node_keys, find->bearings.key))
            continue;
        find->bearings.situations[LENS_PAIR] = agenda_pick_rarest(
            &hunt->agenda, outing->pairs.at + find->pairs.first, find->pairs.count);
        const struct hunt_node node = {.parent = parent,
                                       .moves = {hunt->moves.count, find->moves - moves},
                                       .bearings = find->bearings};
        for (; moves < find->moves; moves++)
            if (!ARRAY_PUSH(&hunt->moves, outing->moves.at[moves]))
                return false;
        parent = hunt->nodes.count;
        if (!ARRAY_PUSH(&hunt->nodes, node) || !key_set_add(&hunt->node_keys, node.bearings.key) ||
            !add_leads(hunt, parent, outing->leads.at + find->leads.first, find->leads.count))
            return false;
        give_foothold(hunt, &hunt->nodes.at[parent], &find->foothold);
        hunt->quest->solution->states++;
    }
    return true;
}

static bool take_in(struct hunt *hunt, struct outing *outing)
{
    struct quest *quest = hunt->quest;
    const uint32_t node = outing->errand.node;
    if (outing->out_of_memory)
        return false;
    if (outing->flight == FLIGHT_AT_GOAL || outing->flight == FLIGHT_FAULT) {
        quest->flight = outing->flight;
        bool listed = list_way(hunt, 0, node, &quest->way);
        for (uint32_t i = 0; listed && i < outing->moves.count; i++)
            listed = ARRAY_PUSH(&quest->way, outing->moves.at[i]);
        return listed;
    }
    give_foothold(hunt, &hunt->nodes.at[node], &outing->regained);
    /* Random moves can be tried again and again. */
    return add_finds(hunt, outing) &&
           (!outing->errand.lead.improvises || add_leads(hunt, node, &outing->errand.lead, 1));
}

static void clear_outing(struct outing *outing)
{
    for (uint32_t i = 0; i < outing->finds.count; i++)
        foothold_free(outing->finds.at[i].foothold);
    foothold_free(outing->regained);
    outing->regained = NULL;
    outing->moves.count = outing->finds.count = outing->leads.count = outing->pairs.count = 0;
}

/* ---- Memory ---- */

static size_t lasting_bytes(const struct hunt *hunt)
{
    return hunt->nodes.capacity * sizeof(struct hunt_node) +
           hunt->moves.capacity * sizeof(struct move) + key_set_bytes(&hunt->node_keys) +
           key_set_bytes(&hunt->lead_keys) + agenda_bytes(&hunt->agenda);
}

/* Those that have gone unused for longest go first. */
static bool drop_footholds(struct hunt *hunt, size_t bytes_to_keep)
{
    key_heap held = {0};
    bool listed = true;
    for (uint32_t i = 0; listed && i < hunt->nodes.count; i++)
        if (hunt->nodes.at[i].foothold)
            listed = heap_push(&held, (uint64_t)hunt->nodes.at[i].last_used << 32 | i);
    while (held.count > 0 && hunt->foothold_bytes > bytes_to_keep) {
        struct hunt_node *node = &hunt->nodes.at[(uint32_t)heap_pop(&held)];
        hunt->foothold_bytes -= node->foothold->bytes;
        foothold_free(node->foothold);
        node->foothold = NULL;
    }
    ARRAY_FREE(&held);
    return listed;
}

/* False if it cannot. */
static bool stay_within_memory(struct hunt *hunt)
{
    const size_t memory = hunt->quest->hunt_bytes;
    const size_t lasting = lasting_bytes(hunt);
    if (lasting > memory / 8 * 7)
        return false;
    return lasting + hunt->foothold_bytes <= memory ||
           quest_allocated(hunt->quest, drop_footholds(hunt, (memory - lasting) / 4 * 3));
}

/* ---- Rounds ---- */

enum hunt_news hunt_round(struct hunt *hunt)
{
    struct quest *quest = hunt->quest;
    const uint32_t wanted = ROUND_ERRANDS_MIN + hunt->rounds++ / 4;
    bool is_cold = false;
    uint32_t count = 0;
    for (; count < wanted && count < ROUND_ERRANDS_MAX; count++) {
        struct outing *outing = &hunt->outings[count];
        if (!agenda_take(&hunt->agenda, &outing->errand)) {
            is_cold |= count == 0;
            if (!is_cold || !agenda_take_last_resort(&hunt->agenda, &outing->errand))
                break;
        }
        outing->random = random_next(&hunt->random);
    }
    crew_run(quest->crew, count, run_outing, hunt);
    for (uint32_t i = 0; i < count; i++) {
        if (!quest_is_over(quest))
            quest_allocated(quest, take_in(hunt, &hunt->outings[i]));
        clear_outing(&hunt->outings[i]);
    }
    if (count == 0 || !stay_within_memory(hunt))
        return HUNT_IS_OVER;
    return is_cold ? HUNT_IS_COLD : HUNT_GOES_ON;
}

struct hunt *hunt_create(struct quest *quest, const struct foothold *start)
{
    struct hunt *hunt = calloc(1, sizeof *hunt);
    if (!hunt)
        return NULL;
    hunt->quest = quest;
    hunt->start = start;
    hunt->random = random_stream(quest->def->seed, 0);
    struct outing *first = &hunt->outings[0];
    first->errand.node = NONE;
    pilot_resume(&quest->pilots[0], start);
    look_round(hunt, &quest->pilots[0], first);
    const bool made = agenda_init(&hunt->agenda) && !first->out_of_memory && add_finds(hunt, first);
    clear_outing(first);
    if (made)
        return hunt;
    hunt_destroy(hunt);
    return NULL;
}

void hunt_destroy(struct hunt *hunt)
{
    if (!hunt)
        return;
    for (uint32_t i = 0; i < hunt->nodes.count; i++)
        foothold_free(hunt->nodes.at[i].foothold);
    for (size_t i = 0; i < LENGTH(hunt->outings); i++) {
        ARRAY_FREE(&hunt->outings[i].moves);
        ARRAY_FREE(&hunt->outings[i].finds);
        ARRAY_FREE(&hunt->outings[i].leads);
        ARRAY_FREE(&hunt->outings[i].pairs);
    }
    ARRAY_FREE(&hunt->nodes);
    ARRAY_FREE(&hunt->moves);
    key_set_free(&hunt->node_keys);
    key_set_free(&hunt->lead_keys);
    agenda_free(&hunt->agenda);
    free(hunt);
}
