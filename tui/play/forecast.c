#include "tui/play/forecast.h"

#include <string.h>

#include "core/base/cell.h"

enum {
    LOOK_MAX_NS = 8000000, /* it starts just after a tick, and must not hold up the next */
    DEBT_MAX_NS = 4000000,
    DEBT_FORGIVEN_NS = 10000, /* at each frame, so that it tries again in the end */
    DOUBT_NS = 2 * DEBT_FORGIVEN_NS,
};

static void copy_world(struct forecast *forecast, const koma_world *world)
{
    if (!forecast->copy)
        forecast->copy = koma_world_create(koma_world_describe(world).map, NULL);
    koma_snapshot *snapshot = forecast->copy ? koma_snapshot_create(world) : NULL;
    forecast->is_valid = snapshot && koma_snapshot_restore(snapshot, forecast->copy) == KOMA_OK;
    forecast->digest = 0;
    koma_snapshot_destroy(snapshot);
}

static bool step_copy(struct forecast *forecast)
{
    forecast->digest = 0;
    return forecast->is_valid = koma_world_step(forecast->copy) == KOMA_OK;
}

/* Makes the copy equal to the world. */
static bool catch_up(struct forecast *forecast, const struct forecast_start *start)
{
    const uint32_t tick = koma_world_tick(start->world);
    if (!forecast->is_valid || forecast->revision != start->revision ||
        tick - koma_world_tick(forecast->copy) > REST_MAX_TICKS)
        copy_world(forecast, start->world);
    forecast->revision = start->revision;
    while (forecast->is_valid && koma_world_tick(forecast->copy) < tick)
        step_copy(forecast);
    return forecast->is_valid &&
           koma_world_select(forecast->copy, koma_world_selected(start->world)) == KOMA_OK;
}

/* The last look ended with the digest of the frame that has now been drawn. If the overlay has
 * changed since, that only makes the next tick seem to differ. */
static bool digest_copy(struct forecast *forecast, const struct forecast_start *start)
{
    return forecast->digest != 0 ||
           koma_draw_digest(start->painter, forecast->copy, start->overlay, start->grid->columns,
                            start->grid->rows, &forecast->digest);
}

/* How far one look has got. */
struct outlook {
    uint32_t ticks;
    const koma_grid *frame; /* that will be on show by then */
    uint32_t room;          /* that the taker has left */
    int64_t taking_ns;      /* that it took, which drawing on time would have cost as well */
};

static bool hand_over(struct forecast *forecast, const struct forecast_start *start,
                      struct outlook *outlook, const koma_regions *regions)
{
    const koma_grid drawn = forecast->drawn;
    forecast->drawn = forecast->taken;
    forecast->taken = drawn;
    outlook->frame = &forecast->taken;
    outlook->room--;
    const int64_t start_ns = clock_now_ns();
    const bool is_taken =
        start->taker.take(start->taker.context, outlook->ticks + 1, outlook->frame, regions);
    outlook->taking_ns += clock_now_ns() - start_ns;
    return is_taken;
}

/* Runs the copy for a tick. */
static bool needs_no_drawing(struct forecast *forecast, const struct forecast_start *start,
                             struct outlook *outlook)
{
    const uint64_t before = forecast->digest;
    if (!step_copy(forecast) || start->has_news(start->context, forecast->copy) ||
        !digest_copy(forecast, start))
        return false;
    if (forecast->digest == before)
        return true;

    const bool may_hand_over = outlook->room > 0 && outlook->ticks < start->early_ticks;
    koma_grid *drawn = &forecast->drawn;
    koma_regions regions;
    if (!(may_hand_over || start->was_needless) || !grid_match_size(drawn, start->grid) ||
        !koma_draw(start->painter, forecast->copy, start->overlay, drawn, &regions))
        return false;
    return memcmp(drawn->cells, outlook->frame->cells, grid_bytes(drawn)) == 0 ||
           (may_hand_over && hand_over(forecast, start, outlook, &regions));
}

uint32_t forecast_still_ticks(struct forecast *forecast, const struct forecast_start *start)
{
    forecast->debt_ns = forecast->debt_ns > 0 ? forecast->debt_ns - DEBT_FORGIVEN_NS : 0;
    if (forecast->debt_ns > DEBT_MAX_NS)
        return 0;
    /* By the clock, a busy machine would make looks seem dear. But CPU time takes a system call
     * to read, so it is read only once the clock has raised a doubt. */
    const bool is_in_doubt = forecast->debt_ns > 0;
    const int64_t start_ns = is_in_doubt ? clock_cpu_ns() : clock_now_ns();
    const int64_t saving_ns = WAKE_NS + start->draw_ns;
    struct outlook outlook = {.frame = start->grid, .room = start->taker.room};
    if (catch_up(forecast, start) && digest_copy(forecast, start)) {
        const int64_t end_ns = clock_now_ns() + LOOK_MAX_NS;
        while (outlook.ticks < REST_MAX_TICKS && clock_now_ns() < end_ns &&
               needs_no_drawing(forecast, start, &outlook))
            outlook.ticks++;
    }
    const int64_t loss_ns = (is_in_doubt ? clock_cpu_ns() : clock_now_ns()) - start_ns -
                            outlook.taking_ns - outlook.ticks * saving_ns;
    forecast->debt_ns += is_in_doubt || loss_ns < DOUBT_NS ? loss_ns : DOUBT_NS;
    return outlook.ticks;
}

void forecast_free(struct forecast *forecast)
{
    koma_world_destroy(forecast->copy);
    koma_grid_free(&forecast->drawn);
    koma_grid_free(&forecast->taken);
    *forecast = (struct forecast){0};
}
