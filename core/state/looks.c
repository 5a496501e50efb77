#include "core/state/looks.h"

#include "core/base/color.h"
#include "core/map/art.h"
#include "core/map/tiles.h"
#include "core/state/actor.h"
#include "core/state/fog.h"

/* ---- Cues ---- */

static uint64_t cue_key(uint32_t kind, uint32_t owner)
{
    return (uint64_t)kind << 32 | owner;
}

static uint64_t key_of_cue(const void *item)
{
    const struct cue *cue = item;
    return cue_key(cue->kind, cue->owner);
}

const struct sorted_type CUES = {sizeof(struct cue), key_of_cue};

/* False for a cue whose actor is gone. */
static bool cue_is_live(const struct sim *sim, const struct cue *cue)
{
    return cue->generation == 0 ||
           actor_resolve(sim, (struct actor_ref){cue->actor, cue->generation}) != NONE;
}

/* Or NULL. */
static const struct cue *cue_find(const struct sim *sim, uint32_t kind, uint32_t owner)
{
    const struct cue *cue = sorted_find(&sim->state.restartable.cues, &CUES, cue_key(kind, owner));
    return cue && cue_is_live(sim, cue) ? cue : NULL;
}

static const struct cue *scene_cue(const struct sim *sim, uint32_t kind)
{
    return cue_find(sim, kind, sim->state.restartable.scene);
}

void cue_put(struct sim *sim, struct cue cue)
{
    sim_allocated(sim, sorted_put(&sim->state.restartable.cues, &CUES, &cue));
}

void cues_forget(struct sim *sim, uint32_t id)
{
    struct sorted *cues = &sim->state.restartable.cues;
    for (uint32_t kind = CUE_LIGHT; kind < CUE_KINDS; kind++)
        sorted_remove(cues, &CUES, cue_key(kind, id));
    for (uint32_t scene = 0; scene < sim->map->scenes.count; scene++) {
        const struct cue *goal = sorted_find(cues, &CUES, cue_key(CUE_GOAL, scene));
        if (goal && goal->generation != 0 && goal->actor == id)
            sorted_remove(cues, &CUES, cue_key(CUE_GOAL, scene));
    }
}

static uint32_t ticks_clamped(uint32_t ticks)
{
    return ticks < SETTING_MAX_TICKS ? ticks : SETTING_MAX_TICKS;
}

static struct cue new_scene_cue(const struct sim *sim, uint32_t kind, uint32_t ticks)
{
    return (struct cue){.kind = kind,
                        .owner = sim->state.restartable.scene,
                        .tick = sim->state.tick,
                        .ticks = ticks_clamped(ticks),
                        .sprite = NO_SPRITE};
}

static struct cue new_actor_cue(const struct sim *sim, uint32_t kind, uint32_t id, uint32_t ticks)
{
    struct cue cue = new_scene_cue(sim, kind, ticks);
    cue.owner = cue.actor = id;
    cue.generation = sim_actor(sim, id)->generation;
    return cue;
}

/* ---- Sweeps of colour and light ---- */

/* How far a cue has got from its old value to its new one. */
static struct light swept(const struct sim *sim, const struct cue *cue, uint32_t step_ticks)
{
    const uint32_t age = sim->state.tick - cue->tick;
    if (age >= cue->ticks)
        return cue->to;
    const int32_t share = (int32_t)((age - age % step_ticks) * MIX_WHOLE / cue->ticks);
    const int64_t growth = cue->to.radius - cue->from.radius;
    return (struct light){color_mix(cue->from.color, cue->to.color, share),
                          cue->from.radius + (koma_fixed)(growth * share / MIX_WHOLE)};
}

koma_color looks_ambient(const struct sim *sim, uint32_t step_ticks)
{
    const struct cue *cue = scene_cue(sim, CUE_AMBIENT);
    return cue ? swept(sim, cue, step_ticks).color : sim->scene->looks.ambient;
}

void looks_set_ambient(struct sim *sim, koma_color color, uint32_t ticks)
{
    const koma_color from = looks_ambient(sim, 1);
    struct cue cue = new_scene_cue(sim, CUE_AMBIENT, ticks);
    cue.from.color = from ? from : RGB_WHITE;
    cue.to.color = color ? color : RGB_WHITE;
    cue_put(sim, cue);
}

koma_color looks_sky(const struct sim *sim, uint32_t stop, uint32_t step_ticks)
{
    assert(stop < SKY_STOPS);
    const struct cue *cue = scene_cue(sim, CUE_SKY + stop);
    return cue ? swept(sim, cue, step_ticks).color : sim->scene->looks.sky[stop];
}

void looks_set_sky(struct sim *sim, const koma_color stops[SKY_STOPS], uint32_t ticks)
{
    for (uint32_t stop = 0; stop < SKY_STOPS; stop++) {
        struct cue cue = new_scene_cue(sim, CUE_SKY + stop, ticks);
        cue.from.color = looks_sky(sim, stop, 1);
        cue.to.color = stops[stop];
        cue_put(sim, cue);
    }
}

struct emissions looks_of_actor(const struct sim *sim, uint32_t id, uint32_t step_ticks)
{
    struct emissions emissions = sim_traits(sim, id)->emissions;
    if (sim->state.restartable.cues.count == 0)
        return emissions;
    const struct cue *light = cue_find(sim, CUE_LIGHT, id);
    const struct cue *emit = cue_find(sim, CUE_EMIT, id);
    const struct cue *trail = cue_find(sim, CUE_TRAIL, id);
    return (struct emissions){light ? swept(sim, light, step_ticks) : emissions.light,
                              emit ? emit->sprite : emissions.emit,
                              trail ? trail->sprite : emissions.trail};
}

void looks_set_light(struct sim *sim, uint32_t id, struct light light, uint32_t ticks)
{
    struct cue cue = new_actor_cue(sim, CUE_LIGHT, id, ticks);
    cue.from = looks_of_actor(sim, id, 1).light;
    cue.to = (struct light){light.color, clamp32(light.radius, 0, RADIUS_MAX)};
    /* A light keeps its colour while it comes on or goes out. */
    if (cue.from.radius == 0)
        cue.from.color = cue.to.color;
    if (cue.to.radius == 0)
        cue.to.color = cue.from.color;
    cue_put(sim, cue);
}

void looks_set_tint(struct sim *sim, uint32_t id, koma_color color)
{
    struct cue cue = new_actor_cue(sim, CUE_TINT, id, 0);
    cue.to.color = color;
    cue_put(sim, cue);
}

koma_color looks_tint(const struct sim *sim, uint32_t id)
{
    const struct cue *cue = cue_find(sim, CUE_TINT, id);
    return cue ? cue->to.color : KOMA_COLOR_DEFAULT;
}

/* ---- Particles, and their clock ---- */

void looks_set_particles(struct sim *sim, enum cue_kind kind, uint32_t id, uint16_t sprite)
{
    assert(kind == CUE_EMIT || kind == CUE_TRAIL);
    struct cue cue = new_actor_cue(sim, kind, id, 0);
    cue.sprite = sprite;
    cue_put(sim, cue);
}

uint16_t looks_weather(const struct sim *sim)
{
    const struct cue *cue = scene_cue(sim, CUE_WEATHER);
    return cue ? cue->sprite : sim->scene->looks.weather;
}

void looks_set_weather(struct sim *sim, uint16_t sprite)
{
    struct cue cue = new_scene_cue(sim, CUE_WEATHER, 0);
    cue.sprite = sprite;
    cue_put(sim, cue);
}

bool looks_are_frozen(const struct sim *sim)
{
    const struct cue *cue = scene_cue(sim, CUE_CLOCK);
    return cue ? cue->frozen : sim->scene->looks.frozen;
}

uint32_t looks_clock(const struct sim *sim)
{
    const struct cue *cue = scene_cue(sim, CUE_CLOCK);
    if (!cue)
        return sim->scene->looks.frozen ? 0 : sim->state.tick;
    return cue->clock + (cue->frozen ? 0 : sim->state.tick - cue->tick);
}

void looks_set_frozen(struct sim *sim, bool frozen)
{
    struct cue cue = new_scene_cue(sim, CUE_CLOCK, 0);
    cue.clock = looks_clock(sim);
    cue.frozen = frozen;
    cue_put(sim, cue);
}

static bool burst_is_live(const struct sim *sim, const struct burst *burst)
{
    return sim->state.tick - burst->tick <
           sim->map->art->sprites.at[burst->sprite].motion.life_ticks;
}

static void drop_spent_bursts(struct sim *sim)
{
    struct looks_state *looks = &sim->state.looks;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < looks->bursts.count; i++)
        if (burst_is_live(sim, &looks->bursts.at[i]))
            looks->bursts.at[kept++] = looks->bursts.at[i];
    looks->bursts.count = kept;
}

void looks_burst(struct sim *sim, struct burst burst)
{
    struct looks_state *looks = &sim->state.looks;
    assert(burst.sprite < sim->map->art->sprites.count);
    burst.at = position_clamp(burst.at);
    if (looks->bursts.count == BURSTS_MAX)
        ARRAY_ERASE(&looks->bursts, 0);
    sim_allocated(sim, ARRAY_PUSH(&looks->bursts, burst));
}

/* Leaves a mark in each column that the actor has entered in this tick, or on a steep way in each
 * row. That keeps a trail one character thick. */
static void leave_trail(struct sim *sim, const struct actor *actor, uint16_t sprite)
{
    enum {
        STEPS = 4,
        EIGHTH = TURN / 8,
    };
    const bool flat = 2 * abs32(actor->velocity.y) < abs32(actor->velocity.x);
    int32_t last = 0;
    for (int32_t left = STEPS; left >= 0; left--) {
        const koma_vec at = vec_sub(actor->at, vec_scale(actor->velocity, left, STEPS));
        const int32_t line = flat ? divide_floor(at.x, KOMA_CELL_WIDTH * KOMA_UNIT)
                                  : divide_floor(at.y, KOMA_CELL_HEIGHT * KOMA_UNIT);
        if (left < STEPS && line != last) {
            const uint8_t heading =
                (uint8_t)((vec_angle(actor->velocity) + EIGHTH / 2) / EIGHTH % 8);
            looks_burst(sim, (struct burst){at, sim->state.tick, sprite, heading, true});
        }
        last = line;
    }
}

static bool may_have_trails(const struct sim *sim)
{
    /* Cues of trails are sorted last. */
    struct sorted_cursor trails =
        sorted_from(&sim->state.restartable.cues, &CUES, cue_key(CUE_TRAIL, 0));
    return sim->map->has_trails || sorted_next(&trails);
}

void looks_advance(struct sim *sim)
{
    drop_spent_bursts(sim);
    const uint32_t count = may_have_trails(sim) ? sim->scene_actors.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const struct actor *actor = sim_actor(sim, id);
        if (vec_is_zero(actor->velocity) || (actor->flags & ACTOR_HIDDEN))
            continue;
        const uint16_t sprite = looks_of_actor(sim, id, 1).trail;
        if (sprite != NO_SPRITE)
            leave_trail(sim, actor, sprite);
    }
    if (sim->scene->looks.fog_radius)
        fog_look_around(sim);
}

/* ---- Goals ---- */

void looks_set_goal(struct sim *sim, uint32_t scene, uint32_t id, koma_vec at)
{
    struct cue cue =
        id == NONE ? new_scene_cue(sim, CUE_GOAL, 0) : new_actor_cue(sim, CUE_GOAL, id, 0);
    cue.owner = scene;
    if (id == NONE)
        cue.at = at;
    cue_put(sim, cue);
}

void looks_clear_goals(struct sim *sim)
{
    sorted_remove_range(&sim->state.restartable.cues, &CUES, cue_key(CUE_GOAL, 0),
                        cue_key(CUE_GOAL + 1, 0));
}

bool looks_goal(const struct sim *sim, koma_vec *at)
{
    const struct cue *cue = scene_cue(sim, CUE_GOAL);
    if (!cue || (cue->generation && !actor_is_present(sim, cue->actor)))
        return false;
    *at = cue->generation ? sim_actor(sim, cue->actor)->at : cue->at;
    return true;
}

/* ---- Flashes, shakes and fades ---- */

void screen_flash(struct screen_looks *screen, uint32_t tick, koma_color color, uint32_t ticks)
{
    screen->flash = (struct pulse){tick, ticks_clamped(ticks), color};
}

void screen_shake(struct screen_looks *screen, uint32_t tick, int32_t columns, uint32_t ticks)
{
    screen->shake = (struct pulse){tick, ticks_clamped(ticks),
                                   (uint32_t)clamp32(columns, 0, SHAKE_MAX_COLUMNS)};
}

void screen_fade_out(struct screen_looks *screen, uint32_t tick, koma_color color, uint32_t ticks)
{
    screen->fade = (struct pulse){tick, ticks_clamped(ticks), color};
    screen->fades_out = true;
}

void screen_fade_in(struct screen_looks *screen, uint32_t tick, uint32_t ticks)
{
    screen->fade = (struct pulse){tick, ticks_clamped(ticks), screen->fade.value};
    screen->fades_out = false;
}

void screen_arrive(struct screen_looks *screen, uint32_t tick)
{
    if (screen->fades_out)
        screen_fade_in(screen, tick, screen->fade.ticks);
}

void looks_arrive(struct sim *sim, bool new_scene)
{
    for (uint32_t id = 0; id < sim->state.players.count; id++)
        screen_arrive(&sim_player(sim, id)->screen, sim->state.tick);
    if (new_scene)
        sim->state.looks.bursts.count = 0;
}
