#include "tui/play/resting.h"

#include <stdlib.h>
#include <xxhash.h>

#include "core/koma_save.h"
#include "tui/play/banner.h"
#include "tui/play/controls.h"
#include "tui/save/game_rest.h"

enum {
    BUSY_MAX_TICKS = 1, /* of stillness between two changes */
    BATCH_MAX_NS = 2000000,
};

/* What the forecast watches besides the picture. */
struct watch {
    struct situation situation; /* which the keyboard goes by */
    uint64_t kept;              /* a hash of the kept variables, which are saved as they change */
    char *text;                 /* scratch space */
    size_t capacity;
};

static uint32_t fewer(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* 0 if there are none. */
static uint64_t hash_kept(struct watch *watch, const koma_world *world)
{
    const size_t size = koma_world_kept(world, &watch->text, &watch->capacity);
    return size > 0 ? XXH3_64bits(watch->text, size) : 0;
}

static bool has_news(void *context, const koma_world *copy)
{
    struct watch *watch = context;
    return !situations_are_alike(watch->situation, situation_of(copy)) ||
           (watch->kept && watch->kept != hash_kept(watch, copy));
}

static uint32_t foresee_world(struct session *session, struct frame_taker taker)
{
    const koma_world *world = game_world(session->game);
    struct stillness *stillness = &session->stillness;
    stillness->keeps = false;
    /* The overlay shows the times of ticks, and a log that no copy has. */
    if (session->debugging)
        return 0;
    /* In a room the keyboard gets no ticks during a rest, and each look needs a new copy. */
    const bool is_linked = game_is_linked(session->game);
    if (is_linked && (session->keyboard.buttons || !stillness->was_needless))
        return 0;
    if ((session_is_halted(session) && !is_linked) || koma_world_error(world)->status != KOMA_OK)
        return REST_MAX_TICKS;

    struct watch watch = {.situation = situation_of(world)};
    watch.kept = is_linked || game_save_dir(session->game) ? hash_kept(&watch, world) : 0;
    stillness->keeps = watch.kept != 0;
    const struct forecast_start start = {
        .world = world,
        .revision = game_revision(session->game),
        .painter = session->painter,
        .overlay = &session->overlay,
        .grid = session->display.grid,
        .draw_ns = stillness->draw_ns,
        .was_needless = stillness->was_needless,
        .taker = taker,
        /* What has held for long will likely hold as long again. */
        .early_ticks = stillness->steady_ticks,
        .has_news = has_news,
        .context = &watch};
    const bool ticks_are_cheap = stillness->step_ns < WAKE_NS + stillness->draw_ns;
    const uint32_t ticks = ticks_are_cheap ? forecast_still_ticks(&session->forecast, &start) : 0;
    free(watch.text);
    return ticks;
}

/* How many ticks come before that time, up to REST_MAX_TICKS. */
static uint32_t ticks_before(struct tick_clock clock, int64_t ms)
{
    uint32_t ticks = REST_MAX_TICKS;
    while (ticks > 0 && coming_tick_ms(clock, ticks - 1) >= ms)
        ticks--;
    return ticks;
}

static void look_ahead(struct session *session, const struct turn *turn)
{
    struct stillness *stillness = &session->stillness;
    if (turn->link_is_full)
        stillness->steady_ticks = 0;
    /* A picture that changes faster than the link can carry will differ once there is room. */
    const bool outruns_link = turn->link_is_full && stillness->was_busy && !stillness->was_needless;
    if (stillness->is_fresh && !outruns_link) {
        stillness->ticks = foresee_world(session, turn->taker);
        stillness->was_busy = stillness->ticks <= BUSY_MAX_TICKS;
    }
    stillness->is_fresh = false;
}

/* How many ticks can be put off for want of a frame, and then be run at once with no delay felt. */
static uint32_t ticks_in_a_batch(const struct stillness *stillness)
{
    return fewer((uint32_t)(BATCH_MAX_NS / (stillness->step_ns + 1)), REST_MAX_TICKS);
}

struct rest resting_plan(struct session *session, const struct turn *turn)
{
    look_ahead(session, turn);
    /* A new size is given to the game after its next step. */
    if (!session_view_fits(session) && !session_is_halted(session))
        return (struct rest){0};

    const struct stillness *stillness = &session->stillness;
    const uint32_t until_reload = ticks_before(turn->clock, game_next_reload_ms(session->game));
    const uint32_t until_banner = ticks_before(turn->clock, banner_next_change_ms(session));
    const uint32_t unchanged = fewer(stillness->ticks, fewer(until_reload, until_banner));
    const uint32_t quiet = controls_quiet_ticks(session, turn->clock, unchanged + 1);
    const uint32_t still = fewer(unchanged, quiet);

    /* Beyond the still ticks, nothing is known of input or of kept variables that must be saved. */
    uint32_t deferred = fewer(ticks_in_a_batch(stillness), until_reload);
    if (deferred < still || quiet == still || stillness->keeps)
        deferred = still;
    return (struct rest){still, fewer(deferred, game_rest(session->game, still))};
}
