#include "tui/play/forecast.h"

#include <string.h>

#include "tui/play/rest.h"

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

static bool copy_draws_alike(struct forecast *forecast, const struct forecast_start *start)
{
    const koma_grid *shown = start->grid;
    koma_grid *grid = &forecast->grid;
    return ((grid->columns == shown->columns && grid->rows == shown->rows) ||
            koma_grid_resize(grid, shown->columns, shown->rows)) &&
           koma_draw(start->painter, forecast->copy, start->overlay, grid, NULL) &&
           memcmp(grid->cells, shown->cells,
                  (size_t)grid->columns * (size_t)grid->rows * sizeof *grid->cells) == 0;
}

/* Runs the copy for a tick. */
static bool stays_still(struct forecast *forecast, const struct forecast_start *start)
{
    const uint64_t before = forecast->digest;
    return step_copy(forecast) && !start->has_news(start->context, forecast->copy) &&
           digest_copy(forecast, start) &&
           (forecast->digest == before ||
            (start->was_needless && copy_draws_alike(forecast, start)));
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
    uint32_t ticks = 0;
    if (catch_up(forecast, start) && digest_copy(forecast, start)) {
        const int64_t end_ns = clock_now_ns() + LOOK_MAX_NS;
        while (ticks < REST_MAX_TICKS && clock_now_ns() < end_ns && stays_still(forecast, start))
            ticks++;
    }
    const int64_t loss_ns =
        (is_in_doubt ? clock_cpu_ns() : clock_now_ns()) - start_ns - ticks * saving_ns;
    forecast->debt_ns += is_in_doubt || loss_ns < DOUBT_NS ? loss_ns : DOUBT_NS;
    return ticks;
}

void forecast_free(struct forecast *forecast)
{
    koma_world_destroy(forecast->copy);
    koma_grid_free(&forecast->grid);
    *forecast = (struct forecast){0};
}
