#include "core/solve/survey.h"

#include "core/solve/key_set.h"
#include "core/solve/outlook.h"
#include "core/solve/survey_moves.h"

enum {
    ROUND_STATES = 64
};

struct edge {
    struct move move;
    uint32_t to;
};

/* It has the number of its key. The first is the start, which may not be at rest. */
struct survey_state {
    struct foothold *foothold; /* until its moves have been tried */
    struct span edges;
    bool has_hope; /* as far as is known: it is untried or in doubt, or reaches the goal */
    bool is_dead;  /* as of the last survey_find_dead_end */
};

struct move_result {
    struct move move;
    enum flight flight;
    uint64_t key;
    struct foothold *foothold; /* if the key was new when the round began */
};

/* The trying of one state's moves. */
struct probe {
    uint32_t state;
    move_array moves;
    ARRAY(struct move_result) outcomes;
    enum doubt doubt;
    uint32_t tried;
    bool out_of_memory;
};

struct survey {
    struct quest *quest;
    struct key_set keys;
    ARRAY(struct survey_state) states;
    ARRAY(struct edge) edges;
    id_array untried; /* from `first_untried` on, oldest first */
    uint32_t first_untried;
    size_t foothold_bytes;
    enum doubt doubt;
    uint32_t tried;
    struct probe probes[ROUND_STATES];
};

static uint64_t key_of(const struct pilot *pilot)
{
    return world_key(pilot->world, KEY_SCRIPTS | KEY_ACTORS | KEY_DETAILS |
                                       (survey_moves_heed_facing(pilot) ? KEY_FACING : 0));
}

static void raise_doubt(enum doubt *doubt, enum doubt another)
{
    *doubt = another > *doubt ? another : *doubt;
}

/* ---- Probes, which change nothing but themselves and their pilot ---- */

static void try_move(const struct survey *survey, struct pilot *pilot, struct probe *probe,
                     struct move move)
{
    const koma_vec from = sim_actor(pilot_sim(pilot), FIRST_PLAYER)->at;
    const bool was_centred = player_is_centred(pilot_sim(pilot));
    pilot_play(pilot, move);
    struct move_result outcome = {.move = move, .flight = pilot->flight};
    if (pilot->unrest != UNREST_NONE)
        raise_doubt(&probe->doubt, DOUBT_RESTLESS);
    if (pilot->restarted && pilot_sim(pilot)->map->scenes.count > 1)
        raise_doubt(&probe->doubt, DOUBT_RESTART);
    /* Between tile centres there are places without end, so a walk from one must end on a centre.
     */
    const bool strays = (move.kind == MOVE_CLICK || move.kind == MOVE_VISIT) && !was_centred &&
                        !player_is_centred(pilot_sim(pilot)) &&
                        !vec_equal(from, sim_actor(pilot_sim(pilot), FIRST_PLAYER)->at);
    if (pilot->flight == FLIGHT_GOES_ON && (pilot->unrest == UNREST_ENDLESS || strays))
        return;
    if (pilot->flight == FLIGHT_GOES_ON) {
        outcome.key = key_of(pilot);
        if (!key_set_has(&survey->keys, outcome.key))
            outcome.foothold = pilot_save(pilot);
    }
    if (koma_world_error(pilot->world)->status == KOMA_NO_MEMORY ||
        !ARRAY_PUSH(&probe->outcomes, outcome)) {
        foothold_free(outcome.foothold);
        probe->out_of_memory = true;
    }
}

static void run_probe(void *context, uint32_t member, uint32_t task)
{
    struct survey *survey = context;
    struct pilot *pilot = &survey->quest->pilots[member];
    struct probe *probe = &survey->probes[task];
    const struct foothold *foothold =
        probe->state == 0 ? survey->quest->start : survey->states.at[probe->state].foothold;
    pilot_resume(pilot, foothold);
    probe->doubt = survey_moves_doubt(pilot);
    probe->moves.count = probe->outcomes.count = 0;
    if (probe->doubt > DOUBT_RESTART)
        return;
    if (probe->state == 0 && !pilot_choices(pilot)) {
        const uint16_t scene = (uint16_t)pilot_sim(pilot)->state.restartable.scene;
        try_move(survey, pilot, probe,
                 (struct move){.kind = MOVE_HOLD, .scene = scene, .rests = true});
        return;
    }
    probe->out_of_memory |= !survey_moves_list(pilot, &probe->moves, &probe->tried);
    for (uint32_t i = 0; i < probe->moves.count; i++) {
        pilot_resume(pilot, foothold);
        try_move(survey, pilot, probe, probe->moves.at[i]);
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
static uint32_t find_way(struct survey *survey, uint32_t end, move_array *way)
{
    const uint32_t count = survey->states.count;
    struct arrival_edge *arrivals = calloc(count, sizeof *arrivals);
    id_array queue = {0};
    uint32_t found = NONE;
    if (quest_allocated(survey->quest, arrivals && ARRAY_RESERVE(&queue, count)))
        queue.at[queue.count++] = 0;
    for (uint32_t i = 0; i < queue.count && found == NONE; i++) {
        const struct survey_state *state = &survey->states.at[queue.at[i]];
        if (end == NONE ? state->is_dead : queue.at[i] == end)
            found = queue.at[i];
        for (uint32_t e = state->edges.first; e < state->edges.first + state->edges.count; e++) {
            const uint32_t to = survey->edges.at[e].to;
            if (!arrivals[to].exists) {
                arrivals[to] = (struct arrival_edge){true, queue.at[i], e};
                queue.at[queue.count++] = to;
            }
        }
    }
    way->count = 0;
    for (uint32_t state = found; state != NONE && state != 0; state = arrivals[state].from)
        if (quest_allocated(survey->quest, ARRAY_OPEN(way, 0)))
            way->at[0] = survey->edges.at[arrivals[state].edge].move;
    free(arrivals);
    ARRAY_FREE(&queue);
    return found;
}

/* ---- Taking in what they found ---- */

static bool add_state(struct survey *survey, uint64_t key, struct foothold **foothold)
{
    const struct survey_state state = {.foothold = *foothold, .has_hope = true};
    if (!ARRAY_PUSH(&survey->states, state))
        return false;
    survey->foothold_bytes += *foothold ? (*foothold)->bytes : 0;
    survey->quest->solution->states++;
    *foothold = NULL;
    return key_set_add(&survey->keys, key) &&
           ARRAY_PUSH(&survey->untried, survey->states.count - 1);
}

static bool add_edge(struct survey *survey, uint32_t from, struct move_result *outcome)
{
    struct quest *quest = survey->quest;
    if (outcome->flight == FLIGHT_FAULT ||
        (outcome->flight == FLIGHT_AT_GOAL && !quest->def->dead_ends)) {
        quest->flight = outcome->flight;
        find_way(survey, from, &quest->way);
        return ARRAY_PUSH(&quest->way, outcome->move);
    }
    survey->states.at[from].has_hope |= outcome->flight == FLIGHT_AT_GOAL;
    if (outcome->flight != FLIGHT_GOES_ON)
        return true;
    if (!key_set_has(&survey->keys, outcome->key) &&
        !add_state(survey, outcome->key, &outcome->foothold))
        return false;
    const uint32_t to = key_set_find(&survey->keys, outcome->key);
    /* Only dead ends need more than one way to a state. */
    if (to == from || (!quest->def->dead_ends && to != survey->states.count - 1))
        return true;
    if (!ARRAY_PUSH(&survey->edges, (struct edge){outcome->move, to}))
        return false;
    survey->states.at[from].edges.count++;
    return true;
}

static void take_in(struct survey *survey, struct probe *probe)
{
    struct survey_state *state = &survey->states.at[probe->state];
    survey->foothold_bytes -= state->foothold ? state->foothold->bytes : 0;
    foothold_free(state->foothold);
    *state = (struct survey_state){.edges.first = survey->edges.count,
                                   .has_hope = probe->doubt > DOUBT_WANDERERS};
    raise_doubt(&survey->doubt, probe->doubt);
    survey->tried |= probe->tried;
    quest_allocated(survey->quest, !probe->out_of_memory);
    for (uint32_t i = 0; i < probe->outcomes.count; i++) {
        if (!quest_is_over(survey->quest))
            quest_allocated(survey->quest, add_edge(survey, probe->state, &probe->outcomes.at[i]));
        foothold_free(probe->outcomes.at[i].foothold);
    }
}

bool survey_round(struct survey *survey)
{
    id_array *untried = &survey->untried;
    uint32_t count = 0;
    /* The oldest states give the shortest ways. The newest lead down into dead ends, which are
     * known only once all their states have been tried. */
    for (; count < ROUND_STATES && survey->first_untried < untried->count; count++)
        survey->probes[count].state = survey->quest->def->dead_ends && count % 2
                                          ? untried->at[--untried->count]
                                          : untried->at[survey->first_untried++];
    crew_run(survey->quest->crew, count, run_probe, survey);
    for (uint32_t i = 0; i < count; i++)
        take_in(survey, &survey->probes[i]);

    const size_t bytes = survey->foothold_bytes + key_set_bytes(&survey->keys) +
                         survey->states.capacity * sizeof(struct survey_state) +
                         survey->edges.capacity * sizeof(struct edge);
    if (survey->first_untried == untried->count)
        return false;
    if (bytes > survey->quest->survey_bytes)
        raise_doubt(&survey->doubt, DOUBT_MEMORY);
    return bytes <= survey->quest->survey_bytes;
}

/* ---- Dead ends ---- */

/* Hope spreads backward along the edges, so they are first listed by the state that they lead to.
 */
static bool mark_dead_ends(struct survey *survey)
{
    struct survey_state *states = survey->states.at;
    const uint32_t count = survey->states.count;
    uint32_t *starts = calloc((size_t)count + 1, sizeof *starts);
    uint32_t *sources = malloc(((size_t)survey->edges.count + 1) * sizeof *sources);
    uint32_t *hopeful = malloc(count * sizeof *hopeful);
    const bool allocated = starts && sources && hopeful;
    uint32_t waiting = 0;
    for (uint32_t e = 0; allocated && e < survey->edges.count; e++)
        starts[survey->edges.at[e].to]++;
    for (uint32_t i = 0; allocated && i < count; i++)
        starts[i + 1] += starts[i];
    for (uint32_t i = 0; allocated && i < count; i++) {
        for (uint32_t e = 0; e < states[i].edges.count; e++)
            sources[--starts[survey->edges.at[states[i].edges.first + e].to]] = i;
        states[i].is_dead = !states[i].has_hope;
        if (states[i].has_hope)
            hopeful[waiting++] = i;
    }
    while (waiting > 0) {
        const uint32_t state = hopeful[--waiting];
        for (uint32_t i = starts[state]; i < starts[state + 1]; i++) {
            if (states[sources[i]].is_dead)
                hopeful[waiting++] = sources[i];
            states[sources[i]].is_dead = false;
        }
    }
    free(starts);
    free(sources);
    free(hopeful);
    return allocated;
}

bool survey_find_dead_end(struct survey *survey, move_array *way)
{
    return quest_allocated(survey->quest, mark_dead_ends(survey)) &&
           find_way(survey, NONE, way) != NONE;
}

/* The start, if it is not a state at rest. */
static uint32_t state_of(const struct survey *survey, const struct pilot *pilot)
{
    const uint32_t state = key_set_find(&survey->keys, key_of(pilot));
    return state == NONE ? 0 : state;
}

bool survey_is_dead_end(const struct survey *survey, const struct pilot *pilot)
{
    return survey->states.at[state_of(survey, pilot)].is_dead;
}

void survey_acquit(struct survey *survey, const struct pilot *pilot)
{
    survey->states.at[state_of(survey, pilot)].has_hope = true;
    survey->states.at[0].has_hope = true;
    raise_doubt(&survey->doubt, DOUBT_OTHER_MOVES);
}

/* ---- The rest ---- */

const char *survey_doubt(const struct survey *survey)
{
    return doubt_text(survey->doubt);
}

const char *survey_moves(const struct survey *survey)
{
    static const char *const TEXTS[] = {
        [0] = "tapping a button, clicking on an actor or picking a choice",
        [TRIED_STEPS] = "taking a step, tapping a button, clicking on an actor or picking a choice",
        [TRIED_CLICKS] = "clicking on a tile or an actor, tapping a button or picking a choice",
        [TRIED_STEPS | TRIED_CLICKS] =
            "taking a step, clicking on a tile or an actor, tapping a button or picking a choice",
    };
    return TEXTS[survey->tried];
}

struct survey *survey_create(struct quest *quest)
{
    struct survey *survey = calloc(1, sizeof *survey);
    if (!survey)
        return NULL;
    survey->quest = quest;
    if (add_state(survey, 0, &(struct foothold *){NULL}))
        return survey;
    survey_destroy(survey);
    return NULL;
}

void survey_destroy(struct survey *survey)
{
    if (!survey)
        return;
    for (uint32_t i = 0; i < survey->states.count; i++)
        foothold_free(survey->states.at[i].foothold);
    for (size_t i = 0; i < LENGTH(survey->probes); i++) {
        ARRAY_FREE(&survey->probes[i].moves);
        ARRAY_FREE(&survey->probes[i].outcomes);
    }
    key_set_free(&survey->keys);
    ARRAY_FREE(&survey->states);
    ARRAY_FREE(&survey->edges);
    ARRAY_FREE(&survey->untried);
    free(survey);
}
