/*
 * A move names where it goes, and not how. So the rest of a way often still works when a run of
 * moves is cut out of it. Runs are tried from long to short, a few places at a time.
 */
#include "core/solve/shorten.h"

#include <string.h>

enum {
    CUTS_AT_ONCE = 4,
    /* Several seconds. */
    BUDGET_TICKS = 8 * 1000 * 1000,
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
    uint32_t played; /* moves of the way, at `foothold` */
    struct cut cuts[CUTS_AT_ONCE];
};

static void try_cut(void *context, uint32_t member, uint32_t task)
{
    struct shortener *shortener = context;
    const move_array *way = &shortener->quest->way;
    struct pilot *pilot = &shortener->quest->pilots[member];
    struct cut *cut = &shortener->cuts[task];
    pilot_resume(pilot, shortener->foothold ? shortener->foothold : shortener->quest->start);
    uint32_t i = shortener->played;
    for (; i < way->count && pilot->flight == FLIGHT_GOES_ON; i++)
        if (i < cut->moves.first || i >= cut->moves.first + cut->moves.count)
            pilot_play(pilot, way->at[i]);
    cut->needed = shortener->will_do(pilot, shortener->context) ? i : NONE;
}

static void make_cut(move_array *way, struct cut cut)
{
    const uint32_t end = cut.moves.first + cut.moves.count;
    const uint32_t rest = cut.needed > end ? cut.needed - end : 0;
    memmove(way->at + cut.moves.first, way->at + end, rest * sizeof *way->at);
    way->count = cut.moves.first + rest;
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
            make_cut(way, shortener->cuts[i]);
        first += i * stride;
    }
    foothold_free(shortener->foothold);
    shortener->foothold = NULL;
    shortener->played = 0;
    return way->count < before;
}

void shorten_way(struct quest *quest, way_test *will_do, const void *context)
{
    struct shortener shortener = {.quest = quest,
                                  .will_do = will_do,
                                  .context = context,
                                  .last_tick = quest_ticks(quest) + BUDGET_TICKS};
    for (bool shrank = true; shrank;) {
        shrank = false;
        for (uint32_t size = quest->way.count; size > 0;
             size = size <= SHORT_RUN ? size - 1 : (size + SHORT_RUN) / 2)
            shrank |= cut_runs(&shortener, size);
    }
}
