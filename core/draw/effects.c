#include "core/draw/effects.h"

#include "core/map/program.h"

enum {
    FLASH_SHARE = MIX_WHOLE * 5 / 8,
    SHAKE_STEP_TICKS = 3,
};

struct effect_detail effects_detail(koma_display_caps caps)
{
    static const struct effect_detail LEVELS[] = {
        [KOMA_EFFECTS_FULL] = {.sweep_ticks = 6,
                               .particle_ticks = 4,
                               .weather_percent = 100,
                               .light_rings = 8,
                               .moving_light_rings = 4,
                               .sky_bands = 24,
                               .flash_steps = 3,
                               .fade_steps = 5,
                               .shakes = true,
                               .varies = true,
                               .parallax = true},
        [KOMA_EFFECTS_REDUCED] = {.sweep_ticks = 45,
                                  .particle_ticks = 12,
                                  .weather_percent = 40,
                                  .light_rings = 3,
                                  .moving_light_rings = 2,
                                  .sky_bands = 6,
                                  .flash_steps = 1,
                                  .parallax = true},
        [KOMA_EFFECTS_NONE] = {.sweep_ticks = 120,
                               .light_rings = 2,
                               .moving_light_rings = 1,
                               .sky_bands = 3},
    };
    assert((size_t)caps.effects < LENGTH(LEVELS));
    struct effect_detail detail = LEVELS[caps.effects];
    detail.tints = !caps.colorless && caps.colors != 16;
    if (caps.colorless || caps.colors != 0) {
        /* Near colours would come out as one, or else as two that are far apart. */
        detail.varies = false;
        detail.light_rings = min32(detail.light_rings, 4);
        detail.moving_light_rings = min32(detail.moving_light_rings, 3);
    }
    /* Light then shows only as lit, dim or dark, however many rings it has. */
    if (!detail.tints)
        detail.light_rings = detail.moving_light_rings = 4;
    if (caps.calm) {
        detail.flash_steps = 0;
        detail.shakes = false;
    }
    return detail;
}

bool koma_map_flashes(const koma_map *map)
{
    for (uint32_t i = 0; i < map->program->statements.count; i++) {
        const enum verb verb = map->program->statements.at[i].verb;
        if (verb == VERB_FLASH || verb == VERB_SHAKE)
            return true;
    }
    return false;
}

/* What is left of `ticks` at that age, from MIX_WHOLE down to 0, rounded up to a step. */
static int32_t share_left(uint32_t age, uint32_t ticks, int32_t steps)
{
    if (age >= ticks || steps == 0)
        return 0;
    return (steps - (int32_t)(age * (uint32_t)steps / ticks)) * MIX_WHOLE / steps;
}

static struct veil fade_of(const struct sim *sim, const struct screen_looks *screen, int32_t steps)
{
    const struct restartable_state *now = &sim->state.restartable;
    const struct pulse *fade = &screen->fade;
    const uint32_t age = sim->state.tick - fade->tick;
    const int32_t left = share_left(age, fade->ticks, steps);
    /* A script may hide what it does behind a fade, so the end of one shows at every level. */
    if (screen->fades_out)
        return (struct veil){fade->value, steps || age >= fade->ticks ? MIX_WHOLE - left : 0,
                             false};
    if (left > 0)
        return (struct veil){fade->value, left, false};
    const uint32_t scene_age = now->scene_starts ? 0 : now->scripts.scene_ticks;
    return (struct veil){RGB_BLACK, share_left(scene_age, sim->scene->looks.fade_ticks, steps),
                         false};
}

struct veil effects_veil(const struct sim *sim, const struct screen_looks *screen,
                         const struct effect_detail *detail)
{
    const struct pulse *flash = &screen->flash;
    const int32_t left =
        share_left(sim->state.tick - flash->tick, flash->ticks, detail->flash_steps);
    if (left > 0)
        return (struct veil){flash->value, left * FLASH_SHARE / MIX_WHOLE, true};
    return fade_of(sim, screen, detail->fade_steps);
}

koma_vec effects_shake(const struct sim *sim, const struct screen_looks *screen,
                       const struct effect_detail *detail)
{
    /* In halves of the reach. A row is twice as tall as a column is wide. */
    static const koma_vec JOLTS[] = {{2, 0}, {-2, 1}, {1, 0}, {-2, -1}, {2, 1}, {-1, 0}};
    const struct pulse *shake = &screen->shake;
    const uint32_t age = sim->state.tick - shake->tick;
    if (!detail->shakes || age >= shake->ticks)
        return (koma_vec){0, 0};
    const int32_t reach = (int32_t)(shake->value - age * shake->value / shake->ticks);
    const koma_vec jolt = JOLTS[age / SHAKE_STEP_TICKS % LENGTH(JOLTS)];
    return (koma_vec){(int32_t)divide_round((int64_t)jolt.x * reach, 2), jolt.y * reach / 2};
}
