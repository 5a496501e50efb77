/* What each level of effects draws, and the effects that cover the whole view. */
#ifndef KOMA_DRAW_EFFECTS_H
#define KOMA_DRAW_EFFECTS_H

#include "core/state/sim.h"

/* Whatever changes is drawn in steps, since each cell that changes costs bytes. */
struct effect_detail {
    uint32_t sweep_ticks;    /* between two colours of a sweep, which repaints every cell */
    uint32_t particle_ticks; /* between two places of a particle; with 0, none fly */
    uint32_t weather_percent;
    int32_t light_rings;
    int32_t moving_light_rings; /* fewer, since each move repaints the edges of all of them */
    int32_t sky_bands;
    int32_t flash_steps, fade_steps; /* with 0, it is not drawn */
    bool shakes, varies, parallax;
    bool tints; /* false where there are too few colours to show light by them */
};

struct effect_detail effects_detail(koma_display_caps caps);

/* A colour laid over the scene by a flash or a fade. */
struct veil {
    koma_color color;
    int32_t share; /* from 0 to MIX_WHOLE */
    bool is_flash;
};

struct veil effects_veil(const struct sim *sim, const struct screen_looks *screen,
                         const struct effect_detail *detail);

/* How many columns and rows a shake moves the view by. */
koma_vec effects_shake(const struct sim *sim, const struct screen_looks *screen,
                       const struct effect_detail *detail);

#endif
