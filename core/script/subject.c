#include "core/script/subject.h"

#include "core/state/fields.h"
#include "core/state/scene.h"

bool subject_is(const koma_map *map, struct subject subject, struct who who)
{
    if (subject.kind != SUBJECT_ACTOR)
        return subject.kind == SUBJECT_TILE &&
               who_matches(who, NONE, NONE, map->tiles[subject.symbol].tags);
    const struct traits *traits = &map->traits.at[subject.traits];
    return who_matches(who, subject.index, traits->kind, traits->tags);
}

static koma_vec tile_position(const koma_map *map, struct subject tile)
{
    return tile_centre(scene_tile_at(&map->scenes.at[tile.scene], tile.index));
}

bool subject_place(const struct sim *sim, struct subject subject, koma_vec *at)
{
    const uint32_t scene = sim->state.restartable.scene;
    if (subject.kind == SUBJECT_TILE) {
        *at = tile_position(sim->map, subject);
        return subject.scene == scene;
    }
    const uint32_t id = subject_actor(sim, subject);
    if (id == NONE)
        return false;
    *at = sim_actor(sim, id)->at;
    return sim_actor(sim, id)->scene == scene;
}

int64_t subject_field(const struct sim *sim, struct subject subject, enum field field)
{
    if (subject.kind == SUBJECT_TILE) {
        const struct actor stand_in = {.at = tile_position(sim->map, subject)};
        return field_value(field, field_get(&stand_in, field));
    }
    const uint32_t id = subject_actor(sim, subject);
    return id == NONE ? 0 : field_value(field, field_get(sim_actor(sim, id), field));
}
