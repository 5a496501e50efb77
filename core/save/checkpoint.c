#include "core/save/checkpoint.h"

#include "core/save/reader.h"
#include "core/state/actor.h"
#include "core/world/travel.h"

/* The scene is entered last, so that `restart` comes back to all of the facts. */
static void enter(koma_world *world, const struct moment_facts *moment)
{
    const struct actor player = *sim_actor(&world->sim, FIRST_PLAYER);
    actors_settle(&world->sim);
    world_refresh(world);
    if (moment->has_scene) {
        world->sim.state.on_title = false;
        travel_enter(world, moment->scene, moment->at, moment->dir);
    } else {
        travel_enter(world, world->sim.state.restartable.scene, player.at, player.dir);
    }
}

bool checkpoint_apply(koma_world *world, struct fact_source facts, koma_error *error)
{
    struct fact_reader reader;
    bool applied = reader_init(&reader, world, false) || error_no_memory(error);
    struct report report = report_into(error, 1);
    for (uint32_t i = 0; applied && i < facts.count && !sim_stopped(&world->sim); i++) {
        reader.words = facts.line(facts.context, i, &report);
        applied = fact_read(&reader);
    }
    applied = applied && (sim_stopped(&world->sim) || shared_check(&reader));
    if (applied && !sim_stopped(&world->sim))
        enter(world, &reader.moment);
    reader_free(&reader);
    if (applied && sim_stopped(&world->sim) && error)
        *error = world->sim.error;
    return applied && !sim_stopped(&world->sim);
}
