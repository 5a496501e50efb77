/* The light that falls on each cell of the view, and what fog does to the cell. */
#ifndef KOMA_DRAW_LIGHT_MAP_H
#define KOMA_DRAW_LIGHT_MAP_H

#include "core/draw/painter.h"
#include "core/state/scene.h"

static inline struct cell_light light_of(koma_color color)
{
    const struct rgb rgb = color_to_rgb(color, false);
    return (struct cell_light){(uint8_t)rgb.red, (uint8_t)rgb.green, (uint8_t)rgb.blue, FOG_CLEAR};
}

/* Works out what the player sees, if the scene has fog. */
void light_map_look(koma_painter *painter);

/* False for a place that fog hides at present. */
static inline bool light_map_shows(const koma_painter *painter, koma_vec at)
{
    return !painter->sim->scene->looks.fog_radius || visibility_has(&painter->view, tile_of(at));
}

/* What a tile is drawn as. One that fog hides is as it was last seen. */
static inline uint8_t light_map_symbol(const koma_painter *painter, koma_vec tile)
{
    const struct sim *sim = painter->sim;
    return sim->scene->looks.fog_radius && !visibility_has(&painter->view, tile)
               ? scene_symbol_under(sim, &sim->state.looks.seen_edits, tile)
               : scene_symbol(sim, tile);
}

/* Fills the painter's `light_map`, from the ambient light, the lamps and the fog. False when memory
 * runs out. */
bool light_map_fill(koma_painter *painter, koma_color ambient);

#endif
