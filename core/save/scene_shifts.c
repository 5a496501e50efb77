#include "core/save/scene_shifts.h"

#include "core/map/tiles.h"

/* The index in the new map of a scene or a kind of the old one, or NONE. */
static uint32_t renumbered(const struct scene_shifts *shifts, enum name_space space, uint32_t index)
{
    if (index == NONE)
        return NONE;
    const char *name = map_name(shifts->before, space, index);
    return map_find(shifts->after, space, NONE, name, strlen(name));
}

/* Where the new map would have an old actor with no name. False if it cannot have it. */
static bool expect(const struct scene_shifts *shifts, uint32_t scene, uint32_t id, bool shifted,
                   uint32_t *kind, koma_vec *at)
{
    const struct grid_alignment *alignment = &shifts->alignments[scene];
    const struct placement *placement = &shifts->before->placements.at[id];
    const uint32_t old_kind = shifts->before->traits.at[placement->traits].kind;
    *kind = renumbered(shifts, NAME_KIND, old_kind);
    *at = shifted ? alignment_position(alignment, placement->at) : placement->at;
    return !placement->name && (*kind == NONE) == (old_kind == NONE) &&
           !(shifted && alignment_deletes(alignment, tile_of(placement->at)));
}

/* How many of a scene's `actor` lines are found if they are taken to be shifted, or not to be. */
static uint32_t count_found(const struct scene_shifts *shifts, uint32_t scene, bool shifted)
{
    const struct span placed = shifts->before->scenes.at[scene].placements;
    const uint32_t new_scene = renumbered(shifts, NAME_SCENE, scene);
    uint32_t count = 0;
    for (uint32_t id = placed.first; id < placed.first + placed.count; id++) {
        uint32_t kind = NONE;
        koma_vec at;
        count += !placement_is_drawn(shifts->before, &shifts->before->placements.at[id]) &&
                 expect(shifts, scene, id, shifted, &kind, &at) &&
                 placement_index_find(&shifts->new_places, new_scene, kind, at, 0) != NONE;
    }
    return count;
}

static void find_successors(struct scene_shifts *shifts, uint32_t scene, bool drawn, bool shifted)
{
    const struct span placed = shifts->before->scenes.at[scene].placements;
    const uint32_t new_scene = renumbered(shifts, NAME_SCENE, scene);
    for (uint32_t id = placed.first; id < placed.first + placed.count; id++) {
        uint32_t kind = NONE;
        koma_vec at;
        if (shifts->successors[id] != NONE ||
            placement_is_drawn(shifts->before, &shifts->before->placements.at[id]) != drawn ||
            !expect(shifts, scene, id, shifted, &kind, &at))
            continue;
        shifts->successors[id] = placement_index_claim(&shifts->new_places, new_scene, kind, at);
        if (shifts->successors[id] != NONE)
            shifts->succeeds[shifts->successors[id]] = true;
    }
}

/* A symbol moves with its grid. An `actor` line moves only if the author saw to it, and in a row of
 * like actors either may seem so: then it is taken to have done as most did. */
static bool match_actors(struct scene_shifts *shifts)
{
    const uint32_t old_count = shifts->before->placements.count;
    shifts->successors = calloc(old_count, sizeof *shifts->successors);
    shifts->twins = calloc(shifts->after->placements.count, sizeof *shifts->twins);
    shifts->succeeds = calloc(shifts->after->placements.count, sizeof *shifts->succeeds);
    if (!shifts->successors || !shifts->twins || !shifts->succeeds ||
        !placement_index_init(&shifts->old_places, shifts->before) ||
        !placement_index_init(&shifts->new_places, shifts->after))
        return false;
    placement_index_twins(&shifts->new_places, shifts->twins);
    for (uint32_t id = 0; id < old_count; id++)
        shifts->successors[id] = NONE;
    for (uint32_t scene = 0; scene < shifts->before->scenes.count; scene++) {
        if (!alignment_moves(&shifts->alignments[scene]))
            continue;
        const bool most_did = count_found(shifts, scene, true) >= count_found(shifts, scene, false);
        find_successors(shifts, scene, true, true);
        find_successors(shifts, scene, false, most_did);
        find_successors(shifts, scene, false, !most_did);
    }
    return true;
}

bool scene_shifts_init(struct scene_shifts *shifts, const koma_map *before, const koma_map *after)
{
    *shifts = (struct scene_shifts){.before = before, .after = after};
    shifts->alignments = calloc(before->scenes.count, sizeof *shifts->alignments);
    if (!shifts->alignments)
        return false;
    for (uint32_t i = 0; i < before->scenes.count; i++) {
        const uint32_t scene = renumbered(shifts, NAME_SCENE, i);
        if (scene != NONE &&
            !alignment_find(&shifts->alignments[i],
                            (struct scene_version){before, &before->scenes.at[i]},
                            (struct scene_version){after, &after->scenes.at[scene]}))
            return false;
        shifts->any |= alignment_moves(&shifts->alignments[i]);
    }
    return !shifts->any || match_actors(shifts);
}

void scene_shifts_free(struct scene_shifts *shifts)
{
    for (uint32_t i = 0; shifts->alignments && i < shifts->before->scenes.count; i++)
        alignment_free(&shifts->alignments[i]);
    free(shifts->alignments);
    placement_index_free(&shifts->old_places);
    placement_index_free(&shifts->new_places);
    free(shifts->successors);
    free(shifts->twins);
    free(shifts->succeeds);
}

static uint32_t find_placed(const koma_map *map, const struct placement_index *places,
                            uint32_t scene, struct word kind, struct placed_as place)
{
    const uint32_t index =
        kind.length ? map_find(map, NAME_KIND, NONE, kind.text, kind.length) : NONE;
    return kind.length && index == NONE
               ? NONE
               : placement_index_find(places, scene, index, place.at, place.twin);
}

bool scene_shifts_follow(const struct scene_shifts *shifts, uint32_t scene, struct word kind,
                         struct placed_as *place)
{
    const struct grid_alignment *alignment = &shifts->alignments[scene];
    const uint32_t old = find_placed(shifts->before, &shifts->old_places, scene, kind, *place);
    const uint32_t successor = old == NONE ? NONE : shifts->successors[old];
    if (successor != NONE) {
        *place = (struct placed_as){shifts->after->placements.at[successor].at,
                                    shifts->twins[successor]};
        return true;
    }
    /* One of the maps lacks it. Its facts move too, for the edit that brings it back. */
    if (alignment_deletes(alignment, tile_of(place->at)))
        return false;
    place->at = alignment_position(alignment, place->at);
    const uint32_t found = find_placed(shifts->after, &shifts->new_places,
                                       renumbered(shifts, NAME_SCENE, scene), kind, *place);
    return found == NONE || !shifts->succeeds[found];
}
