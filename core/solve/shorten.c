/*
 * A move names where it goes, and not how. So the rest of a way often still works when a run of
 * moves is cut out of it. Runs are tried from long to short, a few places at a time.
 */
#include "core/solve/shorten.h"

#include "core/explore/situation.h"
#include "core/map/tiles.h"

enum {
    CUTS_AT_ONCE = 2,
    /* A choosy pass drops a cut unless the old way is rejoined within this many moves. */
    REJOIN_MOVES = 6,
    /* Several seconds. */
    BUDGET_TICKS = 6 * 1000 * 1000,
    /* Every run up to this long is tried, at every place. */
    SHORT_RUN = 4,
};

struct cut {
    struct span moves;
    uint32_t needed; /* how many of the way's moves it played, the cut ones included; or NONE */
};

struct shortener {
    struct quest *quest;
    way_test *will_do;
    const void *context;
    uint64_t last_tick; /* of the quest's count */
    struct foothold *foothold;
    uint32_t played;          /* moves of the way, at `foothold` */
    ARRAY(uint64_t) waymarks; /* in a choosy pass, where each move of the way led at its start */
    struct cut cuts[CUTS_AT_ONCE];
};

static uint64_t waymark_of(const struct pilot *pilot)
{
    const struct sim *sim = pilot_sim(pilot);
    return mix_vec(situation_of_story(sim) + pilot_choices(pilot),
                   tile_of(sim_actor(sim, FIRST_PLAYER)->at));
}

static void try_cut(void *context, uint32_t member, uint32_t task)
{
    struct shortener *shortener = context;
    const move_array *way = &shortener->quest->way;
    struct pilot *pilot = &shortener->quest->pilots[member];
    struct cut *cut = &shortener->cuts[task];
    pilot_resume(pilot, shortener->foothold ? shortener->foothold : shortener->quest->start);
    const uint32_t end = cut->moves.first + cut->moves.count;
    bool rejoined = shortener->waymarks.count == 0;
    uint32_t i = shortener->played;
    for (;
         i < way->count && pilot->flight == FLIGHT_GOES_ON && (rejoined || i < end + REJOIN_MOVES);
         i++) {
        if (i < cut->moves.first || i >= end)
            pilot_play(pilot, way->at[i]);
        rejoined = rejoined || (i >= end && waymark_of(pilot) == shortener->waymarks.at[i]);
    }
    cut->needed = shortener->will_do(pilot, shortener->context) ? i : NONE;
}

static void make_cut(struct shortener *shortener, struct cut cut)
{
    move_array *way = &shortener->quest->way;
    const uint32_t end = cut.moves.first + cut.moves.count;
    const uint32_t needed = cut.needed > end ? cut.needed : end;
    if (shortener->waymarks.count > 0)
        array_shift(shortener->waymarks.at, needed, end, cut.moves.first, sizeof(uint64_t));
    array_shift(way->at, needed, end, cut.moves.first, sizeof *way->at);
    way->count = needed - cut.moves.count;
}

/* Moves the foothold on, to before that move. */
static bool advance(struct shortener *shortener, uint32_t move)
{
    struct quest *quest = shortener->quest;
    struct pilot *pilot = &quest->pilots[0];
    pilot_resume(pilot, shortener->foothold ? shortener->foothold : quest->start);
    for (; shortener->played < move; shortener->played++)
        pilot_play(pilot, quest->way.at[shortener->played]);
    foothold_free(shortener->foothold);
    shortener->foothold = pilot_save(pilot);
    return quest_allocated(quest, shortener->foothold);
}

static bool may_go_on(const struct shortener *shortener)
{
    return quest_ticks(shortener->quest) < shortener->last_tick &&
           !shortener->quest->out_of_memory && quest_may_go_on(shortener->quest);
}

/* Tries to cut runs of that size all along the way. True if it cut any. */
static bool cut_runs(struct shortener *shortener, uint32_t size)
{
    move_array *way = &shortener->quest->way;
    const uint32_t stride = size <= SHORT_RUN ? 1 : size / 2;
    const uint32_t before = way->count;
    for (uint32_t first = 0;
         first + size <= way->count && may_go_on(shortener) && advance(shortener, first);) {
        uint32_t count = 0;
        for (; count < CUTS_AT_ONCE && first + count * stride + size <= way->count; count++)
            shortener->cuts[count].moves = (struct span){first + count * stride, size};
        crew_run(shortener->quest->crew, count, try_cut, shortener);
        uint32_t i = 0;
        while (i < count && shortener->cuts[i].needed == NONE)
            i++;
        if (i < count)
            make_cut(shortener, shortener->cuts[i]);
        first += i * stride;
    }
    foothold_free(shortener->foothold);
    shortener->foothold = NULL;
    shortener->played = 0;
    return way->count < before;
}

static bool cut_all_sizes(struct shortener *shortener)
{
    bool shrank = false;
    for (uint32_t size = shortener->quest->way.count; size > 0;
         size = size <= SHORT_RUN ? size - 1 : (size + SHORT_RUN) / 2)
        shrank |= cut_runs(shortener, size);
    return shrank;
}

static void mark_way(struct shortener *shortener)
{
    struct quest *quest = shortener->quest;
    pilot_resume(&quest->pilots[0], quest->start);
    for (uint32_t i = 0; i < quest->way.count; i++) {
        pilot_play(&quest->pilots[0], quest->way.at[i]);
        quest_allocated(quest, ARRAY_PUSH(&shortener->waymarks, waymark_of(&quest->pilots[0])));
    }
}

void shorten_way(struct quest *quest, way_test *will_do, const void *context)
{
    struct shortener shortener = {.quest = quest,
                                  .will_do = will_do,
                                  .context = context,
                                  .last_tick = quest_ticks(quest) + BUDGET_TICKS};
    /* A cut that fails may take the whole of a long way to do so, so the first pass is choosy. */
    mark_way(&shortener);
    cut_all_sizes(&shortener);
    ARRAY_FREE(&shortener.waymarks);
    while (cut_all_sizes(&shortener))
        continue;
}
