#include "core/explore/shrink.h"

#include <string.h>

#include "core/explore/shortcut.h"
#include "core/map/limits.h"

enum {
    /* What making a world costs, roughly. */
    START_COST_TICKS = 50,
    /* A tape this short is given longer to fail when it loses a cue, such as a dash. */
    FEW_CUES = 24,
    SLOWDOWN_MAX = 3,
};

static uint64_t lateness(const struct tape *tape)
{
    uint64_t sum = tape->seed != 0;
    for (uint32_t i = 0; i < tape->cues.count; i++)
        sum += tape->cues.at[i].tick;
    return sum;
}

static bool is_simpler(const struct tape *a, const struct tape *b)
{
    if (a->cues.count != b->cues.count)
        return a->cues.count < b->cues.count;
    return a->ticks != b->ticks ? a->ticks < b->ticks : lateness(a) < lateness(b);
}

bool shrinker_offer(struct shrinker *shrinker)
{
    struct tape *candidate = &shrinker->candidate;
    if (shrinker->budget_ticks <= 0 || candidate->failed)
        return false;
    const uint32_t tick = shrinker->judge(shrinker->context, candidate);
    shrinker->budget_ticks -= START_COST_TICKS + (int64_t)(tick == NONE ? candidate->ticks : tick);
    if (tick == NONE)
        return false;
    tape_cut(candidate, tick);
    if (!is_simpler(candidate, shrinker->best))
        return false;
    const struct tape old = *shrinker->best;
    *shrinker->best = *candidate;
    *candidate = old;
    return true;
}

/* ---- Edits ---- */

/* Moves the cues of a span earlier. They stay in order if `ticks` fits the gap before them. */
static void hasten(struct tape *tape, uint32_t first, uint32_t end, uint32_t ticks)
{
    for (uint32_t i = first; i < end; i++)
        tape->cues.at[i].tick -= ticks;
}

/* Offers the best tape without the cues `first` and `last`, and with `between` those between them.
 * It tries with the time that they took cut out, and then with it left in. */
static bool try_without(struct shrinker *shrinker, uint32_t first, uint32_t last, bool between)
{
    const struct tape *best = shrinker->best;
    struct tape *tape = &shrinker->candidate;
    if (shrinker->budget_ticks <= 0)
        return false;
    const uint32_t kept = between || last == first ? 0 : last - first - 1;
    const uint32_t busy_until = best->cues.at[first + kept].tick;
    const uint32_t resumes = best->cues.at[last + 1 < best->cues.count ? last + 1 : last].tick;
    for (uint32_t cut = resumes - busy_until;; cut = 0) {
        tape_copy(tape, best);
        if (tape->failed)
            return false;
        struct cue *cues = tape->cues.at;
        const uint32_t rest = tape->cues.count - last - 1;
        memmove(cues + first, cues + first + 1, kept * sizeof *cues);
        memmove(cues + first + kept, cues + last + 1, rest * sizeof *cues);
        tape->cues.count = first + kept + rest;
        hasten(tape, first + kept, tape->cues.count, cut);
        if (tape->cues.count <= FEW_CUES && tape->ticks <= KOMA_TICKS_MAX / SLOWDOWN_MAX)
            tape->ticks *= SLOWDOWN_MAX;
        if (shrinker_offer(shrinker))
            return true;
        if (cut == 0)
            return false;
    }
}

/* ---- Passes. Each is true if it got anywhere. ---- */

/* Drops runs of cues, from all of them down to one. */
static bool drop_runs(struct shrinker *shrinker)
{
    const struct tape *best = shrinker->best;
    bool shrank = false;
    for (uint32_t size = best->cues.count; size > 0; size /= 2) {
        for (uint32_t first = 0; first + size <= best->cues.count;) {
            const bool dropped = try_without(shrinker, first, first + size - 1, true);
            first += dropped ? 0 : size;
            shrank |= dropped;
        }
    }
    return shrank;
}

static uint32_t next_of_button(const struct tape *tape, uint32_t index)
{
    const struct cue *cue = &tape->cues.at[index];
    for (uint32_t i = index + 1; cue_has_button(cue) && i < tape->cues.count; i++)
        if (cue_has_button(&tape->cues.at[i]) && tape->cues.at[i].input.button == cue->input.button)
            return i;
    return NONE;
}

/* Drops a press with its release; or a release with the next press, which merges two holds. */
static bool drop_pairs(struct shrinker *shrinker)
{
    bool shrank = false;
    for (uint32_t i = 0; i < shrinker->best->cues.count;) {
        const uint32_t partner = next_of_button(shrinker->best, i);
        const bool dropped = partner != NONE && try_without(shrinker, i, partner, false);
        i += !dropped;
        shrank |= dropped;
    }
    return shrank;
}

/* Closes the gap before a cue as far as it can: with all that follow it, or by itself. */
static bool close_gap(struct shrinker *shrinker, uint32_t index, bool alone)
{
    const struct tape *best = shrinker->best;
    struct tape *tape = &shrinker->candidate;
    bool shrank = false;
    for (uint32_t ticks = NONE; index < best->cues.count && shrinker->budget_ticks > 0;) {
        const uint32_t gap =
            best->cues.at[index].tick - (index ? best->cues.at[index - 1].tick : 0);
        ticks = ticks < gap ? ticks : gap;
        tape_copy(tape, best);
        if (ticks == 0 || tape->failed)
            break;
        hasten(tape, index, alone ? index + 1 : tape->cues.count, ticks);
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
    for (uint32_t i = 0; i < shrinker->best->cues.count; i++)
        shrank |= close_gap(shrinker, i, false);
    for (uint32_t i = 0; i < shrinker->best->cues.count; i++)
        shrank |= close_gap(shrinker, i, true);
    return shrank;
}

static bool drop_seed(struct shrinker *shrinker)
{
    tape_copy(&shrinker->candidate, shrinker->best);
    shrinker->candidate.seed = 0;
    return shrinker->best->seed != 0 && shrinker_offer(shrinker);
}

bool shrinker_run(struct shrinker *shrinker)
{
    /* Cheap and sweeping ones first. One that gets anywhere starts the list again. */
    static bool (*const PASSES[])(struct shrinker *) = {
        drop_seed, shortcut_whole, drop_runs, drop_pairs, shortcut_parts, close_gaps,
    };
    bool shrank = false;
    for (size_t i = 0; i < LENGTH(PASSES) && shrinker->budget_ticks > 0;) {
        const bool helped = PASSES[i](shrinker);
        i = helped ? 0 : i + 1;
        shrank |= helped;
    }
    tape_free(&shrinker->candidate);
    return shrank;
}
