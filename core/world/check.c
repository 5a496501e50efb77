/* Checks a map as far as loading it and trying each scene's start can. */
#include "core/collide/walls.h"
#include "core/load/load.h"
#include "core/world/travel.h"

static_assert((int)KOMA_FINDINGS_MAX == (int)MISTAKES_MAX, "a report fits its findings");

/* The loader looks only at the tile under the player's centre. A world knows the rest of its shape,
 * and the solid actors. */
static void check_starts(const koma_map *map, struct report *mistakes)
{
    koma_world *world = koma_world_create(map, NULL);
    if (!report_allocated(mistakes, world != NULL))
        return;
    const koma_error *error = koma_world_error(world);
    for (uint32_t i = 0; i < map->scenes.count; i++) {
        const struct scene *scene = &map->scenes.at[i];
        const struct place place = {map->name, scene->player_line, 0};
        if (i > 0)
            travel_look_in(world, i, scene->player.at, scene->player.dir);
        if (error->status != KOMA_OK) {
            report_add(mistakes, error->status, place, "%s", error->message);
            break;
        }
        physics_prepare(&world->physics);
        if (!walls_admit(&world->physics, FIRST_PLAYER, scene->player.at))
            report_add(mistakes, KOMA_MALFORMED, place,
                       "the player starts inside a wall: its shape overlaps a solid tile, a still "
                       "solid actor or the scene's edge");
    }
    koma_world_destroy(world);
}

koma_map *koma_map_check(const koma_map_def *def, koma_findings *findings)
{
    struct report mistakes = report_into(findings->mistakes, KOMA_FINDINGS_MAX);
    struct report warnings = report_into(findings->warnings, KOMA_FINDINGS_MAX);
    koma_map *map = map_create(def, &mistakes, &warnings);
    if (map)
        check_starts(map, &mistakes);
    findings->mistake_count = mistakes.count;
    findings->warning_count = warnings.count;
    findings->gave_up = mistakes.found >= MISTAKES_MAX;
    if (mistakes.count == 0)
        return map;
    koma_map_destroy(map);
    return NULL;
}
