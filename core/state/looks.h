/* Changing the looks of a world, and asking what they are. Values out of range are clamped. */
#ifndef KOMA_STATE_LOOKS_H
#define KOMA_STATE_LOOKS_H

#include "core/state/sim.h"

/* ---- For scripts. A change with `ticks` sweeps from what shows at present. ---- */

void looks_set_ambient(struct sim *sim, koma_color color, uint32_t ticks);
void looks_set_sky(struct sim *sim, const koma_color stops[SKY_STOPS], uint32_t ticks);
void looks_set_light(struct sim *sim, uint32_t id, struct light light, uint32_t ticks);

/* The default colour takes a tint off. */
void looks_set_tint(struct sim *sim, uint32_t id, koma_color color);

/* `kind` is CUE_EMIT or CUE_TRAIL. Here and for the weather, NO_SPRITE stops them. */
void looks_set_particles(struct sim *sim, enum cue_kind kind, uint32_t id, uint16_t sprite);
void looks_set_weather(struct sim *sim, uint16_t sprite);
void looks_set_frozen(struct sim *sim, bool frozen);

/* Each scene has one goal: an actor, or with an `id` of NONE the place `at`. */
void looks_set_goal(struct sim *sim, uint32_t scene, uint32_t id, koma_vec at);
void looks_clear_goals(struct sim *sim);

/* Each begins at `tick`, and lasts for `ticks`. */
void screen_flash(struct screen_looks *screen, uint32_t tick, koma_color color, uint32_t ticks);
void screen_shake(struct screen_looks *screen, uint32_t tick, int32_t columns, uint32_t ticks);
void screen_fade_out(struct screen_looks *screen, uint32_t tick, koma_color color, uint32_t ticks);
void screen_fade_in(struct screen_looks *screen, uint32_t tick, uint32_t ticks);

/* Past BURSTS_MAX, the oldest gives way. */
void looks_burst(struct sim *sim, struct burst burst);

/* ---- For the tick, and for saved states ---- */

/* After a `go` or a `restart`. */
void looks_arrive(struct sim *sim, bool new_scene);

/* The part of that which one player sees: a view that has faded out fades in again. */
void screen_arrive(struct screen_looks *screen, uint32_t tick);

/* Leaves trails, drops spent bursts, and remembers what the players see. */
void looks_advance(struct sim *sim);

/* False if that has nothing to do, as in most maps. */
static inline bool looks_may_advance(const struct sim *sim)
{
    return sim->scene->looks.fog_radius || sim->map->has_trails ||
           (sim->state.restartable.cues.count | sim->state.looks.bursts.count) != 0;
}

/* Replaces the cue of the same kind and owner, or adds it. */
void cue_put(struct sim *sim, struct cue cue);

/* Drops the cues about an actor, so that a newcomer to a seat has none of the last player's. */
void cues_forget(struct sim *sim, uint32_t id);

/* ---- For drawing, in the current scene. A sweep moves on once in `step_ticks`. ---- */

/* The default colour where there is none. */
koma_color looks_ambient(const struct sim *sim, uint32_t step_ticks);
koma_color looks_sky(const struct sim *sim, uint32_t stop, uint32_t step_ticks);
struct emissions looks_of_actor(const struct sim *sim, uint32_t id, uint32_t step_ticks);
koma_color looks_tint(const struct sim *sim, uint32_t id);
uint16_t looks_weather(const struct sim *sim);
bool looks_are_frozen(const struct sim *sim);

/* The ticks for which the scene has not been frozen. All that is drawn by time follows it. */
uint32_t looks_clock(const struct sim *sim);

/* False if there is none, or it is hidden. */
bool looks_goal(const struct sim *sim, koma_vec *at);

#endif
