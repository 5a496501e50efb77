#include "core/explore/shrink.h"

#include <string.h>

#include "core/explore/shortcut.h"
#include "core/map/map.h"

enum {
    /* What making a world costs, roughly. */
    START_COST_TICKS = 50,
    /* A log this short is given longer to fail when it loses a event, such as a dash. */
    FEW_EVENTS = 24,
    SLOWDOWN_MAX = 3,
    PLAIN_STRENGTH = 50,
};

static bool is_odd_strength(koma_input input)
{
    return input.kind == KOMA_INPUT_STRENGTH && input.x != PLAIN_STRENGTH;
}

/* Decides between logs of one size. Late events, a seed, high seats and odd strengths all count
 * against one. */
static uint64_t clutter(const struct input_log *log)
{
    uint64_t sum = log->seed != 0;
    for (uint32_t i = 0; i < log->events.count; i++)
        sum += log->events.at[i].tick + log->events.at[i].seat +
               is_odd_strength(log->events.at[i].input);
    return sum;
}

static bool is_simpler(const struct input_log *a, const struct input_log *b)
{
    if (a->events.count != b->events.count)
        return a->events.count < b->events.count;
    return a->ticks != b->ticks ? a->ticks < b->ticks : clutter(a) < clutter(b);
}

bool shrinker_offer(struct shrinker *shrinker)
{
    struct input_log *candidate = &shrinker->candidate;
    if (shrinker->budget_ticks <= 0 || candidate->failed)
        return false;
    const uint32_t tick = shrinker->fails_at(shrinker->context, candidate);
    shrinker->budget_ticks -= START_COST_TICKS + (int64_t)(tick == NONE ? candidate->ticks : tick);
    if (tick == NONE)
        return false;
    input_log_cut(candidate, tick);
    if (!is_simpler(candidate, shrinker->best))
        return false;
    const struct input_log old = *shrinker->best;
    *shrinker->best = *candidate;
    *candidate = old;
    return true;
}

/* ---- Edits ---- */

/* Moves the events of a span earlier. They stay in order if `ticks` fits the gap before them. */
static void move_earlier(struct input_log *log, uint32_t first, uint32_t end, uint32_t ticks)
{
    for (uint32_t i = first; i < end; i++)
        log->events.at[i].tick -= ticks;
}

/* Offers the best log without the events `first` and `last`, and with `between` those between them.
 * It tries with the time that they took cut out, and then with it left in. */
static bool try_without(struct shrinker *shrinker, uint32_t first, uint32_t last, bool between)
{
    const struct input_log *best = shrinker->best;
    struct input_log *log = &shrinker->candidate;
    if (shrinker->budget_ticks <= 0)
        return false;
    const uint32_t kept = between || last == first ? 0 : last - first - 1;
    const uint32_t busy_until = best->events.at[first + kept].tick;
    const uint32_t resumes = best->events.at[last + 1 < best->events.count ? last + 1 : last].tick;
    for (uint32_t cut = resumes - busy_until;; cut = 0) {
        input_log_copy(log, best);
        if (log->failed)
            return false;
        struct timed_input *events = log->events.at;
        const uint32_t rest = log->events.count - last - 1;
        memmove(events + first, events + first + 1, kept * sizeof *events);
        memmove(events + first + kept, events + last + 1, rest * sizeof *events);
        log->events.count = first + kept + rest;
        move_earlier(log, first + kept, log->events.count, cut);
        if (log->events.count <= FEW_EVENTS && log->ticks <= KOMA_TICKS_MAX / SLOWDOWN_MAX)
            log->ticks *= SLOWDOWN_MAX;
        if (shrinker_offer(shrinker))
            return true;
        if (cut == 0)
            return false;
    }
}

/* ---- Passes. Each is true if it got anywhere. ---- */

/* Drops runs of events, from all of them down to one. */
static bool drop_runs(struct shrinker *shrinker)
{
    const struct input_log *best = shrinker->best;
    bool shrank = false;
    for (uint32_t size = best->events.count; size > 0; size /= 2) {
        for (uint32_t first = 0; first + size <= best->events.count;) {
            const bool dropped = try_without(shrinker, first, first + size - 1, true);
            first += dropped ? 0 : size;
            shrank |= dropped;
        }
    }
    return shrank;
}

static uint32_t next_of_button(const struct input_log *log, uint32_t index)
{
    const struct timed_input *event = &log->events.at[index];
    for (uint32_t i = index + 1; event_has_button(event) && i < log->events.count; i++)
        if (event_has_button(&log->events.at[i]) && log->events.at[i].seat == event->seat &&
            log->events.at[i].input.button == event->input.button)
            return i;
    return NONE;
}

/* Drops a press with its release; or a release with the next press, which merges two holds. */
static bool drop_pairs(struct shrinker *shrinker)
{
    bool shrank = false;
    for (uint32_t i = 0; i < shrinker->best->events.count;) {
        const uint32_t partner = next_of_button(shrinker->best, i);
        const bool dropped = partner != NONE && try_without(shrinker, i, partner, false);
        i += !dropped;
        shrank |= dropped;
    }
    return shrank;
}

/* Closes the gap before a event as far as it can: with all that follow it, or by itself. */
static bool close_gap(struct shrinker *shrinker, uint32_t index, bool alone)
{
    const struct input_log *best = shrinker->best;
    struct input_log *log = &shrinker->candidate;
    bool shrank = false;
    for (uint32_t ticks = NONE; index < best->events.count && shrinker->budget_ticks > 0;) {
        const uint32_t gap =
            best->events.at[index].tick - (index ? best->events.at[index - 1].tick : 0);
        ticks = ticks < gap ? ticks : gap;
        input_log_copy(log, best);
        if (ticks == 0 || log->failed)
            break;
        move_earlier(log, index, alone ? index + 1 : log->events.count, ticks);
        if (shrinker_offer(shrinker))
            shrank = true;
        else
            ticks /= 2;
    }
    return shrank;
}

/* Shortens holds, and the waits between them. */
static bool close_gaps(struct shrinker *shrinker)
{
    bool shrank = false;
    for (uint32_t i = 0; i < shrinker->best->events.count; i++)
        shrank |= close_gap(shrinker, i, false);
    for (uint32_t i = 0; i < shrinker->best->events.count; i++)
        shrank |= close_gap(shrinker, i, true);
    return shrank;
}

static bool drop_seed(struct shrinker *shrinker)
{
    input_log_copy(&shrinker->candidate, shrinker->best);
    shrinker->candidate.seed = 0;
    return shrinker->best->seed != 0 && shrinker_offer(shrinker);
}

/* Offers the best log with one seat's events given to a lower seat. The first needs no join. */
static bool try_seat(struct shrinker *shrinker, uint8_t from, uint8_t to)
{
    struct input_log *log = &shrinker->candidate;
    input_log_copy(log, shrinker->best);
    bool moved = false;
    for (uint32_t i = log->events.count; i-- > 0;) {
        struct timed_input *event = &log->events.at[i];
        if (event->seat != from)
            continue;
        moved = true;
        event->seat = to;
        if (to == FIRST_PLAYER && event->kind != LOG_INPUT)
            ARRAY_ERASE(&log->events, i);
    }
    return moved && shrinker_offer(shrinker);
}

/* So that a fault that needs one player shows with one, and one that needs two in seats 1 and 2. */
static bool lower_seats(struct shrinker *shrinker)
{
    bool shrank = false;
    for (uint8_t from = 1; from < shrinker->map->seat_count; from++)
        for (uint8_t to = 0; to < from; to++)
            shrank |= try_seat(shrinker, from, to);
    return shrank;
}

/* A strength that matters is easier to reason about as a half. */
static bool halve_strengths(struct shrinker *shrinker)
{
    bool shrank = false;
    for (uint32_t i = 0; i < shrinker->best->events.count; i++) {
        if (!is_odd_strength(shrinker->best->events.at[i].input))
            continue;
        input_log_copy(&shrinker->candidate, shrinker->best);
        if (shrinker->candidate.failed)
            break;
        shrinker->candidate.events.at[i].input.x = PLAIN_STRENGTH;
        shrank |= shrinker_offer(shrinker);
    }
    return shrank;
}

bool shrinker_run(struct shrinker *shrinker)
{
    /* Cheap and sweeping ones first. One that gets anywhere starts the list again. */
    static bool (*const PASSES[])(struct shrinker *) = {
        drop_seed,   shortcut_whole, drop_runs,  drop_pairs,
        lower_seats, shortcut_parts, close_gaps, halve_strengths,
    };
    bool shrank = false;
    for (size_t i = 0; i < LENGTH(PASSES) && shrinker->budget_ticks > 0;) {
        const bool helped = PASSES[i](shrinker);
        i = helped ? 0 : i + 1;
        shrank |= helped;
    }
    input_log_free(&shrinker->candidate);
    return shrank;
}
