/* Writes a whole state: the restart point, and then the present. */
#include <inttypes.h>

#include "core/koma_save.h"
#include "core/save/placement_index.h"
#include "core/save/writer.h"
#include "core/state/actor.h"
#include "core/state/copy.h"
#include "core/state/entry_vars.h"
#include "core/state/remains.h"
#include "core/world/world.h"

uint32_t *twins_create(const koma_map *map)
{
    struct placement_index placements;
    uint32_t *twins = placement_index_init(&placements, map)
                          ? calloc(map->placements.count, sizeof *twins)
                          : NULL;
    if (twins)
        placement_index_twins(&placements, twins);
    placement_index_free(&placements);
    return twins;
}

void members_fact_write(const struct fact_writer *writer, enum fact_kind kind,
                        struct members members, const void *object, const void *usual)
{
    const uint32_t start = begin_fact(writer, kind);
    const uint32_t bare = writer->out->bytes.count;
    members_write(members, object, usual, writer->out);
    end_fact_unless_bare(writer, start, bare);
}

static bool seat_is_any(const struct sim *sim, uint32_t id)
{
    return actor_is_player(sim, id);
}

/* Now, or by one who may come back to it. */
static bool seat_is_used(const struct sim *sim, uint32_t id)
{
    const struct player *player = sim_player(sim, id);
    return id == FIRST_PLAYER || player->present || player->joining || player->is_new ||
           player->vacated || *player->name || sim_actor(sim, id)->flags;
}

/* A new player's are still those of the seat's last one. */
static bool seat_has_entry(const struct sim *sim, uint32_t id)
{
    return sim->state.players.count > 1 && seat_has_character(sim, id) &&
           !sim_player(sim, id)->is_new;
}

static void for_each_seat(struct fact_writer writer,
                          bool (*counts)(const struct sim *sim, uint32_t id),
                          void (*write)(const struct fact_writer *writer))
{
    for (; writer.player < writer.sim->state.players.count; writer.player++)
        if (counts(writer.sim, writer.player))
            write(&writer);
}

static void announce(const struct fact_writer *writer, struct remains_tour *tour,
                     struct items values)
{
    values_announce(writer, values);
    remains_tour_meet(tour, values);
}

static void announce_remains(const struct fact_writer *writer)
{
    struct sorted_cursor cursor = remains_first(writer->sim);
    struct actor_view view;
    while (remains_next(writer->sim, &cursor, &(uint32_t){0}, &view))
        values_announce(writer, (struct items){view.own_vars, writer->map->own_vars.count});
}

static bool has_own_vars(const struct sim *sim, uint32_t id)
{
    if (actor_is_player(sim, id))
        return seat_has_character(sim, id);
    return actor_is_placed(sim, id) ||
           (sim_actor(sim, id)->flags & (ACTOR_ALIVE | ACTOR_UNBORN | ACTOR_DOOMED));
}

/* Also marks the remains that are to be written. */
static void announce_values(const struct fact_writer *writer)
{
    const struct sim *sim = writer->sim;
    const struct restartable_state *now = &sim->state.restartable;
    if (now->heap.objects.count == 0 && now->remains.actors.count == 0)
        return;
    carried_values_announce(writer);
    struct remains_tour tour = remains_tour_start(sim);
    remains_tour_meet(&tour, (struct items){now->carried_values.at, now->carried_values.count});
    announce(writer, &tour, (struct items){now->vars.at, now->vars.count});
    for (uint32_t id = 0; id < sim->state.actors.count; id++)
        if (has_own_vars(sim, id))
            announce(writer, &tour,
                     (struct items){sim_own_vars(sim, id), sim->map->own_vars.count});
    for (uint32_t id = 0; id < sim->state.players.count; id++)
        if (has_entry_vars(sim) && seat_has_entry(sim, id))
            announce(writer, &tour,
                     (struct items){entry_vars_of(sim, id), sim->map->own_vars.count});
    for (uint32_t i = 0; i < now->scripts.threads.count; i++) {
        const struct span held = now->scripts.threads.at[i].registers;
        if (held.count > 0)
            announce(writer, &tour,
                     (struct items){now->scripts.registers.at + held.first, held.count});
    }
    remains_tour_finish(&tour);
    announce_remains(writer);
}

/* What `restart` takes back. A fact comes after those that it names. The facts that are carried
 * along come early, so that what has happened since overrides them. */
static void write_facts(const struct fact_writer *writer)
{
    const struct restartable_state *now = &writer->sim->state.restartable;
    scene_write(writer);
    progress_write(writer);
    for_each_seat(*writer, seat_is_used, seat_write);
    spawned_actors_write(writer);
    remains_write(writer);
    buffer_add(writer->out, now->carried.at, now->carried.count);
    vars_write(writer);
    tiles_write(writer);
    for_each_seat(*writer, seat_has_character, player_write);
    for_each_seat(*writer, seat_has_entry, entry_write);
    placed_actors_write(writer);
    for_each_seat(*writer, seat_has_character, control_write);
    walks_write(writer);
    for_each_seat(*writer, seat_is_any, attention_write);
    touches_write(writer);
    cues_write(writer);
    visits_write(writer);
    threads_write(writer);
    for_each_seat(*writer, seat_is_used, window_write);
    ending_write(writer);
}

static void write_moment(struct fact_writer writer)
{
    struct shared_writer shared = {0};
    writer.shared = &shared;
    announce_values(&writer);
    write_facts(&writer);
    /* The first `shared` fact ends the line above it. */
    writer.out->bytes.count -= !writer.out->failed;
    shared_write(&writer, "\n");
    end_fact(&writer);
    remains_unmark(writer.sim);
    shared_writer_free(&shared);
}

static void write_restart_point(struct fact_writer writer)
{
    struct sim past = {.map = writer.map};
    if (sim_allocated(&past, state_copy(&past.state, &writer.sim->state)))
        restart_point_go_back(&past);
    /* A restart leaves names alone, but the `on quit` that follows one needs the earlier name. */
    for (uint32_t id = 0; !sim_stopped(&past) && id < past.state.players.count; id++)
        if (sim_player(&past, id)->vacated)
            memcpy(sim_player(&past, id)->name, past.state.restart_point.players.at[id].name,
                   KOMA_NAME_MAX + 1);
    writer.sim = &past;
    writer.out->failed |= sim_stopped(&past);
    buffer_text(writer.out, "restart\n");
    if (!sim_stopped(&past))
        write_moment(writer);
    sim_free(&past);
}

static void write_state(const struct fact_writer *writer)
{
    const struct sim *sim = writer->sim;
    buffer_format(writer->out, "state %d\nworld %" PRIu64, STATE_FORMAT_VERSION, sim->state.seed);
    members_write(WORLD_MEMBERS, &sim->state, NULL, writer->out);
    /* Some actor may be in a wall, which the next tick will see to. */
    if (sim->stale.walls_grew || sim->stale.placed_any)
        buffer_text(writer->out, " unsettled");
    end_fact(writer);
    write_restart_point(*writer);
    buffer_text(writer->out, "now\n");
    write_moment(*writer);
    for_each_seat(*writer, seat_is_used, input_and_view_write);
    looks_write(writer);
    buffer_text(writer->out, "end\n");
}

size_t koma_world_save(const koma_world *world, char **text, size_t *capacity)
{
    const koma_map *map = world->sim.map;
    if (world->caller != CALLER_OUTSIDE || sim_stopped(&world->sim))
        return 0;
    struct buffer out = buffer_reusing(*text, *capacity);
    struct outlines outlines = {.map = map, .program = map->program};
    uint32_t *twins = twins_create(map);
    out.failed = !twins;
    if (twins)
        write_state(&(struct fact_writer){.sim = &world->sim,
                                          .map = map,
                                          .out = &out,
                                          .twins = twins,
                                          .outlines = &outlines,
                                          .player = FIRST_PLAYER});
    out.failed |= outlines.failed;
    outlines_free(&outlines);
    free(twins);
    return buffer_hand_over(&out, text, capacity);
}
