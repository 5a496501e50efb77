/* koma_solve: runs the hunt and the survey in turns, and makes a replay of what they find. */
#include <assert.h>

#include "core/explore/fault.h"
#include "core/solve/hunt.h"
#include "core/solve/shorten.h"
#include "core/solve/survey.h"
#include "core/solve/transcript.h"

enum {
    DEFAULT_MEGABYTES = 1024,
    /* The hunt plays this many ticks by itself, and then three for each of the survey's. */
    HEAD_START_TICKS = 2 * 1000 * 1000,
    HUNT_SHARE = 3,
    /* Dead ends are first looked for after this many ticks, and then each time that has doubled. */
    FIRST_LOOK_TICKS = 4 * 1000 * 1000,
    /* For how long the hunt tries to get out of what the survey calls a dead end. */
    APPEAL_TICKS = 1000 * 1000,
};

/* ---- Looking for the goal ---- */

static koma_solve_outcome seek_goal(struct quest *quest, struct hunt *hunt, struct survey *survey)
{
    uint64_t survey_ticks = 0;
    bool surveys = true;
    bool is_whole = false;
    enum hunt_news news = HUNT_GOES_ON;
    while (!quest_is_over(quest) && (surveys || news != HUNT_IS_OVER) && quest_may_go_on(quest)) {
        const uint64_t before = quest_ticks(quest);
        const uint64_t hunt_ticks = before - survey_ticks;
        const bool is_due = news == HUNT_IS_COLD
                                ? survey_ticks < hunt_ticks * HUNT_SHARE
                                : survey_ticks * HUNT_SHARE + HEAD_START_TICKS < hunt_ticks;
        if (surveys && (is_due || news == HUNT_IS_OVER)) {
            surveys = survey_round(survey);
            survey_ticks += quest_ticks(quest) - before;
            quest->solution->doubt = survey_doubt(survey);
            is_whole = !surveys && !quest->solution->doubt;
        } else {
            news = hunt_round(hunt);
        }
        /* The hunt has moves that the survey has not, so it gets its chance in any case. */
        if (is_whole && hunt_ticks >= APPEAL_TICKS)
            break;
    }
    if (quest_is_over(quest))
        return KOMA_SOLVED;
    return is_whole ? KOMA_NO_WAY : KOMA_GAVE_UP;
}

/* ---- Looking for dead ends ---- */

static struct pilot *play_way(struct quest *quest)
{
    struct pilot *pilot = &quest->pilots[0];
    pilot_resume(pilot, quest->start);
    for (uint32_t i = 0; i < quest->way.count; i++)
        pilot_play(pilot, quest->way.at[i]);
    return pilot;
}

/* Lets the hunt try to get out of the dead end at which the quest's way ends. If that meets the
 * goal or a fault, the way then goes on to it. */
static void appeal(struct quest *quest)
{
    struct foothold *start = pilot_save(play_way(quest));
    struct hunt *hunt = start ? hunt_create(quest, start) : NULL;
    const uint64_t last_tick = quest_ticks(quest) + APPEAL_TICKS;
    while (quest_allocated(quest, hunt) && !quest_is_over(quest) &&
           quest_ticks(quest) < last_tick && quest_may_go_on(quest))
        if (hunt_round(hunt) == HUNT_IS_OVER)
            break;
    hunt_destroy(hunt);
    foothold_free(start);
}

/* True if the quest's way now leads into one. */
static bool find_dead_end(struct quest *quest, struct survey *survey)
{
    while (!quest_is_over(quest) && survey_find_dead_end(survey, &quest->way)) {
        const uint32_t moves = quest->way.count;
        appeal(quest);
        /* An appeal that was cut short settles nothing, so the survey must then be beyond doubt. */
        if (quest->flight != FLIGHT_AT_GOAL)
            return quest_may_go_on(quest) || !survey_doubt(survey);
        quest->flight = FLIGHT_GOES_ON;
        quest->way.count = moves;
        survey_acquit(survey, play_way(quest));
    }
    return false;
}

static koma_solve_outcome seek_dead_end(struct quest *quest, struct survey *survey)
{
    bool surveys = true;
    for (uint64_t look_at = FIRST_LOOK_TICKS;; look_at *= 2) {
        bool may = true;
        while (surveys && may && !quest_is_over(quest) && quest_ticks(quest) < look_at) {
            surveys = survey_round(survey);
            may = quest_may_go_on(quest);
        }
        const bool found = find_dead_end(quest, survey);
        quest->solution->doubt = survey_doubt(survey);
        if (found || quest_is_over(quest))
            return KOMA_DEAD_END;
        if (!surveys || !may)
            return !surveys && !quest->solution->doubt ? KOMA_NO_DEAD_END : KOMA_GAVE_UP;
    }
}

/* ---- What was found ---- */

static bool reaches_goal(const struct pilot *pilot, const void *context)
{
    (void)context;
    return pilot->flight == FLIGHT_AT_GOAL;
}

static bool meets_fault(const struct pilot *pilot, const void *context)
{
    const struct fault met = {.error = *koma_world_error(pilot->world)};
    return pilot->flight == FLIGHT_FAULT && fault_matches(&met, context);
}

static bool is_stuck(const struct pilot *pilot, const void *survey)
{
    return pilot->flight == FLIGHT_GOES_ON && survey_is_dead_end(survey, pilot);
}

static void search(struct quest *quest)
{
    koma_solution *solution = quest->solution;
    const bool dead_ends = quest->def->dead_ends;
    struct survey *survey = survey_create(quest);
    struct hunt *hunt = dead_ends ? NULL : hunt_create(quest, quest->start);
    if (quest_allocated(quest, survey && (hunt || dead_ends))) {
        solution->outcome =
            dead_ends ? seek_dead_end(quest, survey) : seek_goal(quest, hunt, survey);
        solution->moves_tried = survey_moves(survey);
    }
    hunt_destroy(hunt);

    solution->moves_found = quest->way.count;
    if (quest->flight == FLIGHT_FAULT) {
        solution->outcome = KOMA_MET_FAULT;
        const struct fault fault = {.error = *koma_world_error(play_way(quest)->world)};
        shorten_way(quest, meets_fault, &fault);
    } else if (solution->outcome == KOMA_SOLVED) {
        shorten_way(quest, reaches_goal, NULL);
    } else if (solution->outcome == KOMA_DEAD_END) {
        shorten_way(quest, is_stuck, survey);
    }
    survey_destroy(survey);
}

/* Plays the way once more from the very first tick, and writes it down. */
static bool write_replay(struct quest *quest, struct input_log *log)
{
    const koma_solve_def *def = quest->def;
    koma_solution *solution = quest->solution;
    struct pilot pilot;
    bool written = pilot_init(&pilot, def->map, log, def->goal, &solution->error);
    if (written) {
        pilot.log = log;
        pilot_begin(&pilot);
        for (uint32_t i = 0; i < quest->way.count; i++)
            pilot_play(&pilot, quest->way.at[i]);
        assert(pilot.flight == quest->flight ||
               koma_world_error(pilot.world)->status == KOMA_NO_MEMORY);
        log->ticks = solution->length = koma_world_tick(pilot.world);
        solution->moves = (uint32_t)pilot.moves;
        solution->error = *koma_world_error(pilot.world);
        const char *goal = def->goal ? def->goal : "won";
        solution->replay = transcript_write(log, def->map, def->map_name,
                                            solution->outcome == KOMA_SOLVED ? goal : NULL);
        written = solution->replay || error_no_memory(&solution->error);
    }
    pilot_free(&pilot);
    return written && solution->error.status != KOMA_NO_MEMORY;
}

static bool run_quest(struct quest *quest, struct input_log *log)
{
    const koma_solve_def *def = quest->def;
    koma_solution *solution = quest->solution;
    for (uint32_t i = 0; i < crew_size(quest->crew); i++) {
        if (!pilot_init(&quest->pilots[i], def->map, log, def->goal, &solution->error))
            return false;
        if (def->coverage && !pilot_cover(&quest->pilots[i]))
            return error_no_memory(&solution->error);
    }

    struct pilot *pilot = &quest->pilots[0];
    if (pilot_begin(pilot)) {
        quest->start = pilot_save(pilot);
        if (quest_allocated(quest, quest->start))
            search(quest);
    } else {
        /* The game is decided before the player has a say. */
        static const koma_solve_outcome OUTCOMES[][2] = {
            [FLIGHT_AT_GOAL] = {KOMA_SOLVED, KOMA_NO_DEAD_END},
            [FLIGHT_ENDED] = {KOMA_NO_WAY, KOMA_NO_DEAD_END},
            [FLIGHT_FAULT] = {KOMA_MET_FAULT, KOMA_MET_FAULT},
        };
        quest->flight = pilot->flight;
        solution->outcome = OUTCOMES[pilot->flight][def->dead_ends];
        solution->moves_tried = "waiting";
    }
    solution->ticks = quest_ticks(quest);
    for (uint32_t i = 0; def->coverage && i < crew_size(quest->crew); i++)
        quest_allocated(quest,
                        koma_coverage_merge(def->coverage, quest->pilots[i].coverage) == KOMA_OK);
    if (quest->out_of_memory)
        return error_no_memory(&solution->error);
    const bool has_way = solution->outcome == KOMA_SOLVED || solution->outcome == KOMA_DEAD_END ||
                         solution->outcome == KOMA_MET_FAULT;
    return !has_way || write_replay(quest, log);
}

koma_solve_outcome koma_solve(const koma_solve_def *def, koma_solution *solution)
{
    assert(def->map);
    *solution = (koma_solution){.outcome = KOMA_GAVE_UP};
    struct replay origin;
    struct input_log log = {.origin = &origin, .seed = def->seed};
    const size_t memory = (size_t)(def->megabytes ? def->megabytes : DEFAULT_MEGABYTES) << 20;
    /* They share memory as they share time, and whichever does less gets the small part. */
    const size_t small = memory / (HUNT_SHARE + 1);
    struct quest quest = {.def = def,
                          .crew = crew_create(def->jobs),
                          .hunt_bytes = def->dead_ends ? small : memory - small,
                          .survey_bytes = def->dead_ends ? memory - small : small,
                          .solution = solution};
    const bool is_ready = input_log_origin(&origin, def->map, def->start, &solution->error) &&
                          verdict_admit(def->map, 0, &solution->error);
    if (!is_ready || !(quest.crew ? run_quest(&quest, &log) : error_no_memory(&solution->error))) {
        koma_solution_free(solution);
        solution->outcome = KOMA_NOT_SEARCHED;
    }
    for (size_t i = 0; i < LENGTH(quest.pilots); i++)
        pilot_free(&quest.pilots[i]);
    crew_destroy(quest.crew);
    foothold_free(quest.start);
    ARRAY_FREE(&quest.way);
    input_log_free(&log);
    replay_free(&origin);
    return solution->outcome;
}

void koma_solution_free(koma_solution *solution)
{
    free(solution->replay);
    solution->replay = NULL;
}
