/*
 * A route has two legs: one set of buttons, and after the turn another. When to turn is found by
 * trying, from coarse to fine, so one search serves every movement model.
 */
#include "core/explore/shortcut.h"

#include "core/world/world.h"

enum {
    ROUTE_EVENTS_MAX = 3,
    TURNS_PER_SWEEP = 8,
    /* A route is given up when it has come no nearer for this long. */
    PATIENCE_TICKS = 40,
    /* A ship needs this long to face any way. */
    HALF_TURN_TICKS = 63,
    RUN_UP_MAX_TICKS = 24,
    /* The rest of a log has little chance from further off than this. */
    MISS_MAX = 8 * KOMA_UNIT,
};

/* The part of the best log that is to be replaced. */
struct detour {
    struct shrinker *shrinker;
    uint32_t first, end; /* events */
    uint32_t start_tick, end_tick;
    koma_world *world;
    koma_snapshot *start;
    koma_vec from, goal;
    uint32_t scene;
    uint32_t run_up_ticks;  /* spent on the second leg's buttons, before the first leg */
    struct input_log route; /* its ticks count from the log's start */
};

struct arrival {
    uint32_t tick;
    koma_fixed miss;
};

static const struct actor *player_in(const struct detour *detour)
{
    return sim_actor(&detour->world->sim, FIRST_PLAYER);
}

static bool ends_the_log(const struct detour *detour)
{
    return detour->end == detour->shrinker->best->events.count;
}

static bool step(struct detour *detour, const struct input_log *log, uint32_t *next)
{
    detour->shrinker->budget_ticks--;
    *next = input_log_feed(log, *next, detour->world);
    return koma_world_step(detour->world) == KOMA_OK;
}

/* Plays the best log to find the detour's two ends. False if they are in different scenes. */
static bool find_ends(struct detour *detour)
{
    const struct input_log *best = detour->shrinker->best;
    uint32_t next = 0;
    while (koma_world_tick(detour->world) < detour->start_tick)
        if (!step(detour, best, &next))
            return false;
    detour->start = koma_snapshot_create(detour->world);
    detour->scene = detour->world->sim.state.restartable.scene;
    detour->from = player_in(detour)->at;
    for (bool runs = true; runs && koma_world_tick(detour->world) < detour->end_tick;)
        runs = step(detour, best, &next);
    detour->goal = player_in(detour)->at;
    return detour->start && detour->scene == detour->world->sim.state.restartable.scene;
}

/* When the route comes nearest to the goal, at or after its last event. */
static struct arrival follow_route(struct detour *detour)
{
    const struct input_log *route = &detour->route;
    const uint32_t turn = route->events.count ? route->events.at[route->events.count - 1].tick : 0;
    struct arrival nearest = {turn, INT32_MAX};
    if (route->failed || koma_snapshot_restore(detour->start, detour->world) != KOMA_OK)
        return nearest;
    for (uint32_t next = 0, tick = detour->start_tick + 1;
         tick <= nearest.tick + PATIENCE_TICKS && detour->shrinker->budget_ticks > 0; tick++) {
        /* A route that stops the world has most likely met the fault itself. */
        if (!step(detour, route, &next))
            return (struct arrival){tick, ends_the_log(detour) ? 0 : INT32_MAX};
        const koma_fixed miss = vec_length(vec_sub(player_in(detour)->at, detour->goal));
        if (tick > turn && miss < nearest.miss)
            nearest = (struct arrival){tick, miss};
    }
    return nearest;
}

/* Offers the best log with the route in the detour's place. */
static bool offer_route(struct detour *detour)
{
    const struct input_log *best = detour->shrinker->best;
    struct input_log *log = &detour->shrinker->candidate;
    const struct arrival arrival = follow_route(detour);
    if (arrival.miss > (ends_the_log(detour) ? 4 * KOMA_TILE : MISS_MAX))
        return false;

    input_log_copy(log, best);
    input_log_cut(log, detour->start_tick);
    for (uint32_t i = 0; i < detour->route.events.count; i++)
        input_log_add(log, detour->route.events.at[i].tick, detour->route.events.at[i].input);
    if (!ends_the_log(detour))
        input_log_switch(log, arrival.tick, input_log_buttons_down(log, log->events.count),
                         input_log_buttons_down(best, detour->end) & ~button_bit(KOMA_POINTER));
    for (uint32_t i = detour->end; i < best->events.count; i++) {
        struct timed_input event = best->events.at[i];
        event.tick = event.tick - detour->end_tick + arrival.tick;
        input_log_put(log, event);
    }
    log->ticks = best->ticks - detour->end_tick + arrival.tick + PATIENCE_TICKS;
    return log->events.count < best->events.count && shrinker_offer(detour->shrinker);
}

/* Starts a route by holding `buttons`, and no other that steers. */
static void begin_route(struct detour *detour, uint32_t buttons)
{
    const uint32_t steering = DIRECTION_BUTTONS | button_bit(KOMA_POINTER);
    detour->route.events.count = 0;
    input_log_switch(&detour->route, detour->start_tick,
                     input_log_buttons_down(detour->shrinker->best, detour->first) & steering,
                     buttons);
}

static void plan_route(struct detour *detour, const uint32_t legs[2], int32_t turn_ticks)
{
    const uint32_t start = detour->start_tick + detour->run_up_ticks;
    const uint32_t opening = turn_ticks > 0 && detour->run_up_ticks == 0 ? legs[0] : legs[1];
    begin_route(detour, opening);
    if (turn_ticks > 0) {
        input_log_switch(&detour->route, start, opening, legs[0]);
        input_log_switch(&detour->route, start + (uint32_t)turn_ticks, legs[0], legs[1]);
    }
}

static bool try_legs(struct detour *detour, const uint32_t legs[2], int32_t latest_turn)
{
    int32_t turn = 0;
    koma_fixed least = INT32_MAX;
    for (int32_t low = 0, high = latest_turn, pitch = 0; pitch != 1 && least > 0;) {
        pitch = (high - low) / TURNS_PER_SWEEP + 1;
        for (int32_t ticks = low; ticks <= high && least > 0; ticks += pitch) {
            plan_route(detour, legs, ticks);
            const koma_fixed miss = follow_route(detour).miss;
            turn = miss < least ? ticks : turn;
            least = min32(miss, least);
        }
        low = max32(turn - pitch, 0);
        high = turn + pitch;
    }
    /* The goal is on the edge of whatever caused the fault, so the nearest route may just miss. */
    const int32_t turns[] = {turn, turn + 1, turn - 1};
    for (size_t i = 0; i < LENGTH(turns); i++) {
        plan_route(detour, legs, turns[i]);
        if (offer_route(detour))
            return true;
    }
    return false;
}

static bool try_keys(struct detour *detour)
{
    const uint32_t x = button_bit(detour->goal.x < detour->from.x ? KOMA_LEFT : KOMA_RIGHT);
    const uint32_t y = button_bit(detour->goal.y < detour->from.y ? KOMA_UP : KOMA_DOWN);
    const uint32_t both = x | y;
    const uint32_t routes[][2] = {{x, both}, {y, both}, {x, y}, {y, x}, {both, x}, {both, y}};
    for (size_t i = 0; i < LENGTH(routes); i++) {
        /* There is no use in turning once the first leg leads away. */
        begin_route(detour, routes[i][0]);
        const uint32_t passes = follow_route(detour).tick;
        if (passes >= detour->start_tick &&
            try_legs(detour, routes[i], (int32_t)(passes - detour->start_tick)))
            return true;
    }
    return false;
}

/* A tick of turning is nearly 3 degrees, which from afar is more than a tile. Run-ups of different
 * lengths reach what lies between. */
static bool try_thrust(struct detour *detour)
{
    const uint32_t up = button_bit(KOMA_UP);
    for (detour->run_up_ticks = 0; detour->run_up_ticks <= RUN_UP_MAX_TICKS;
         detour->run_up_ticks += RUN_UP_MAX_TICKS / 8)
        for (koma_button side = KOMA_LEFT; side <= KOMA_RIGHT; side++)
            if (try_legs(detour,
                         (uint32_t[]){button_bit(side) | (detour->run_up_ticks ? up : 0), up},
                         HALF_TURN_TICKS))
                return true;
    return false;
}

/* A click finds its own way round walls. The world is at the detour's start. */
static bool try_click(struct detour *detour)
{
    const koma_vec view = world_player(detour->world)->view;
    const koma_vec at =
        vec_scale(vec_sub(detour->goal, koma_world_camera(detour->world)), 1, KOMA_UNIT);
    if (at.x < 0 || at.y < 0 || at.x >= view.x || at.y >= view.y)
        return false;
    begin_route(detour, 0);
    input_log_add(
        &detour->route, detour->start_tick,
        (koma_input){.kind = KOMA_INPUT_PRESS, .button = KOMA_POINTER, .x = at.x, .y = at.y});
    input_log_release(&detour->route, detour->start_tick, KOMA_POINTER);
    return offer_route(detour);
}

static bool rewind_world(const struct detour *detour)
{
    return koma_snapshot_restore(detour->start, detour->world) == KOMA_OK;
}

static bool try_routes(struct detour *detour)
{
    return rewind_world(detour) &&
           ((model_has(player_in(detour)->model, MODEL_TURNS) ? try_thrust(detour)
                                                              : try_keys(detour)) ||
            (detour->shrinker->may_click && rewind_world(detour) && try_click(detour)));
}

/* The first of the events that share a tick with this one: a detour takes all of them or none. */
static uint32_t first_of_tick(const struct input_log *log, uint32_t index)
{
    while (index > 0 && index < log->events.count &&
           log->events.at[index - 1].tick == log->events.at[index].tick)
        index--;
    return index;
}

static bool try_shortcut(struct shrinker *shrinker, uint32_t first, uint32_t end)
{
    const struct input_log *best = shrinker->best;
    end = first_of_tick(best, end);
    if (first != first_of_tick(best, first) || end <= first + ROUTE_EVENTS_MAX ||
        shrinker->budget_ticks <= 0)
        return false;
    koma_error error;
    struct detour detour = {
        .shrinker = shrinker,
        .first = first,
        .end = end,
        .start_tick = best->events.at[first].tick,
        .end_tick = end < best->events.count ? best->events.at[end].tick : best->ticks,
        .world = input_log_world(best, shrinker->map, &error),
    };
    const bool shrank = detour.world && find_ends(&detour) && try_routes(&detour);
    input_log_free(&detour.route);
    koma_snapshot_destroy(detour.start);
    koma_world_destroy(detour.world);
    return shrank;
}

bool shortcut_whole(struct shrinker *shrinker)
{
    return try_shortcut(shrinker, 0, shrinker->best->events.count);
}

bool shortcut_parts(struct shrinker *shrinker)
{
    const struct input_log *best = shrinker->best;
    bool shrank = false;
    for (uint32_t first = 0; first < best->events.count; first++) {
        for (uint32_t size = best->events.count - first; size > ROUTE_EVENTS_MAX;
             size = size * 2 / 3) {
            if (try_shortcut(shrinker, first, first + size)) {
                shrank = true;
                break;
            }
        }
    }
    return shrank;
}
