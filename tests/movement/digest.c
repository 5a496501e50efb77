#include "tests/movement/digest.h"

#include "core/state/seats.h"
#include "core/world/world.h"

static uint64_t add_numbers(uint64_t digest, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        digest = (digest ^ (uint64_t)numbers[i]) * UINT64_C(0x9e3779b97f4a7c15);
        digest ^= digest >> 32;
    }
    return digest;
}

#define ADD(digest, ...)                                               \
    ((digest) = add_numbers(digest, (const int64_t[]){1, __VA_ARGS__}, \
                            LENGTH(((const int64_t[]){1, __VA_ARGS__}))))
#define XY(vec) (vec).x, (vec).y

static uint64_t add_text(uint64_t digest, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ADD(digest, (uint8_t)text[i]);
    return digest;
}

uint64_t digest_situation(uint64_t digest, const struct movement_situation *situation)
{
    for (uint32_t i = 0; i < situation->input.events.count; i++) {
        const struct timed_input *event = &situation->input.events.at[i];
        ADD(digest, event->tick, event->seat, event->kind, event->input.kind, event->input.button,
            XY(event->input), event->input.choice);
    }
    ADD(digest, situation->input.ticks);
    return add_text(digest, situation->map->source, situation->map->source_size);
}

static uint64_t add_player(uint64_t digest, const struct player *player)
{
    const struct camera *camera = &player->camera;
    const struct player_control *control = &player->control;
    const struct kept_presses *kept = &control->kept;
    ADD(digest, XY(camera->at), XY(camera->lead), camera->centred, camera->follows_x,
        camera->follows_y, player->acted_on, player->input_taken, control->pointing,
        control->may_click, control->pointing_ticks, control->probe_ticks, control->ripple_ticks,
        XY(control->ripple_at), (int64_t)control->arrival_tags, kept->count, kept->diagonal_ticks,
        kept->bump_x, kept->bump_y);
    for (const struct kept_press *press = kept->at; press < kept->at + KEPT_PRESSES_MAX; press++)
        ADD(digest, XY(press->stick), press->stick.y_first, press->held);
    return digest;
}

static uint64_t add_walk_order(uint64_t digest, const struct walk_order *order)
{
    const struct way *way = &order->way;
    ADD(digest, order->target.id, XY(order->origin), XY(order->waypoint), order->patience_ticks,
        order->has_waypoint, order->last_leg, order->nearest, order->clicked.id,
        order->clicked.generation, order->gives_way_to.id, order->gives_way_to.generation,
        order->queued_ticks, order->shortest, order->held_ticks, order->doorway_ticks,
        order->setbacks, order->wants, XY(way->tile), way->count, way->taken, way->is_whole,
        way->count ? way->steps[way->count - 1] : 0);
    return digest;
}

uint64_t digest_tick(uint64_t digest, const koma_world *world)
{
    const struct sim *sim = &world->sim;
    const struct restartable_state *now = &sim->state.restartable;
    /* The work that walks count decides who has to wait, so it is a part of the rules. */
    const struct walks *walks = &world->steering.walks;
    ADD(digest, (int64_t)koma_world_hash(world), sim->error.status, (int64_t)walks->search_work,
        (int64_t)walks->watch_work);
    for (uint32_t id = 0; id < sim->state.actors.count; id++)
        ADD(digest, sim_actor(sim, id)->walked, sim_actor(sim, id)->flags & ACTOR_STEPPING);
    FOR_EACH_PLAYER (sim, player)
        digest = add_player(digest, player);
    for (uint32_t i = 0; i < now->walk_orders.count; i++)
        digest = add_walk_order(digest, &now->walk_orders.at[i]);
    for (uint32_t i = 0; i < now->contacts.count; i++) {
        const struct contact *contact = &now->contacts.at[i];
        ADD(digest, contact->self, contact->other, XY(contact->normal), contact->phase,
            contact->waiting, contact->start, contact->surface);
    }
    return digest;
}
