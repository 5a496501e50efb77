#include "core/replay/state_spacing.h"

#include "core/world/world.h"

/* Roughly what each takes on a fast server core. */
enum {
    TICK_NS = 150,
    ACTOR_NS = 2,
    MOVER_NS = 25,
    CONTACT_NS = 40,
    WALL_TEST_NS = 2,
    SEARCHED_TILE_NS = 20,
    INSTRUCTION_NS = 2,
};

enum {
    SPACING_NS = 12 * 1000 * 1000,
    STATE_BYTES_PER_TICK = 8,
    STATE_MAX_BYTES = 1 << 20, /* which takes a few ms to write, and to send to a room */
};

static uint64_t last_tick_ns(const koma_world *world)
{
    const struct sim *sim = &world->sim;
    if (sim->state.on_title || sim->state.restartable.finished)
        return TICK_NS;
    const struct walks *walks = &world->steering.walks;
    const int64_t instructions =
        sim->map->program->triggers ? TICK_BUDGET_STEPS - world->scripts.machine.fuel : 0;
    return TICK_NS + (uint64_t)sim->scene_actors.count * ACTOR_NS +
           (uint64_t)world->physics.movers.count * MOVER_NS +
           (uint64_t)sim->state.restartable.contacts.count * CONTACT_NS +
           world->physics.work * WALL_TEST_NS +
           (walks->search_work + walks->watch_work + walks->player_work) * SEARCHED_TILE_NS +
           (uint64_t)instructions * INSTRUCTION_NS;
}

void state_spacing_count(struct state_spacing *spacing, const koma_world *world)
{
    spacing->work_ns += last_tick_ns(world);
    spacing->ticks++;
}

bool state_spacing_is_due(const struct state_spacing *spacing, uint32_t tick, uint32_t share)
{
    const uint64_t gap = tick - spacing->last_tick;
    const uint64_t size = spacing->size;
    return share > 0 && spacing->ticks > 0 &&
           spacing->work_ns / spacing->ticks * gap >= SPACING_NS && size <= STATE_MAX_BYTES &&
           size <= gap * STATE_BYTES_PER_TICK &&
           size * WHOLE_SHARE <= (size + spacing->event_bytes) * share;
}
