/* Writes how actors differ from what the map makes them. */
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/script/subject.h"
#include "core/state/entry_vars.h"
#include "core/state/fields.h"
#include "core/state/remains.h"

static void put_field(const struct fact_writer *writer, enum field field, int32_t value)
{
    const char *word = field_word(writer->map, field, value);
    if (field == FIELD_HIDDEN) {
        buffer_text(writer->out, value ? " hidden" : " shown");
        return;
    }
    buffer_text(writer->out, " ");
    buffer_text(writer->out, FIELDS[field].name);
    buffer_text(writer->out, "=");
    if (word)
        buffer_text(writer->out, word);
    else
        buffer_fixed(writer->out, field_value(field, value));
}

void put_differences(const struct fact_writer *writer, const struct actor *actor,
                     const struct actor *fresh)
{
    if (!vec_equal(actor->at, fresh->at))
        put_position(writer, actor->at);
    FOR_EACH_FIELD (field) {
        if ((FIELDS[field].uses & USE_SAVE) && field_get(actor, field) != field_get(fresh, field))
            put_field(writer, field, field_get(actor, field));
    }
    members_write(ACTOR_MEMBERS, actor, fresh, writer->out);
}

/* The variables in which a row differs from that of a new actor of those traits, with a bit for
 * each. */
static uint64_t changed_own_vars(const struct fact_writer *writer, const struct value *row,
                                 uint32_t traits)
{
    struct value initial[OWN_VARS_MAX];
    uint64_t changed = 0;
    actor_initial_vars(writer->map, &writer->map->traits.at[traits], initial);
    for (uint32_t i = 0; i < writer->map->own_vars.count; i++)
        changed |= (uint64_t)!value_is_initial(writer, row[i], initial[i]) << i;
    return changed;
}

static void put_own_vars(const struct fact_writer *writer, const struct value *row, uint64_t vars)
{
    for (uint32_t i = 0; i < writer->map->own_vars.count; i++) {
        if (vars >> i & 1) {
            put_word(writer, " self.", writer->map->own_vars.at[i].name);
            put_value(writer, "=", row[i]);
        }
    }
}

/* A removed actor's id is held for a moment, while its touches end, and it is then still saved in
 * full. After that, only what a script can read is. */
static void put_actor(const struct fact_writer *writer, struct actor_view view,
                      const struct actor *fresh)
{
    struct actor actor = *view.actor;
    if (!actor.flags) {
        actor.flags = fresh->flags;
        actor.walked = fresh->walked;
        actor.random = fresh->random;
        actor.timer_ticks = fresh->timer_ticks;
    }
    put_differences(writer, &actor, fresh);
    put_own_vars(writer, view.own_vars, changed_own_vars(writer, view.own_vars, actor.traits));
    if (!(view.actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN)))
        buffer_text(writer->out, " removed");
}

static void write_placed(const struct fact_writer *writer, uint32_t scene, uint32_t id)
{
    const struct actor *actor = sim_actor(writer->sim, id);
    const struct actor fresh =
        actor_from_placement(writer->sim, &writer->map->placements.at[id], scene);
    if (memcmp(actor, &fresh, sizeof fresh) == 0 &&
        !changed_own_vars(writer, sim_own_vars(writer->sim, id), actor->traits))
        return;
    begin_fact(writer, FACT_ACTOR);
    put_word(writer, " ", writer->map->scenes.at[scene].name);
    put_placed(writer, " ", id);
    put_actor(writer, actor_view_of(writer->sim, id), &fresh);
    end_fact(writer);
}

void placed_actors_write(const struct fact_writer *writer)
{
    for (uint32_t scene = 0; scene < writer->map->scenes.count; scene++) {
        const struct span placed = writer->map->scenes.at[scene].placements;
        for (uint32_t id = placed.first; id < placed.first + placed.count; id++)
            write_placed(writer, scene, id);
    }
}

static void put_spawned_name(const struct fact_writer *writer, uint32_t id,
                             const struct actor *actor)
{
    put_word(writer, " ", writer->map->scenes.at[actor->scene].name);
    put_subject(writer, " ",
                (struct subject){.kind = SUBJECT_ACTOR,
                                 .index = id,
                                 .generation = actor->generation,
                                 .traits = actor->traits});
}

/* A kind has no place, so that and the heading are always written. Gives a new actor of the kind
 * that has them. */
static struct actor put_spawned_place(const struct fact_writer *writer, const struct actor *actor)
{
    struct actor fresh = actor_from_traits(writer->map, actor->traits);
    put_position(writer, fresh.at = actor->at);
    put_field(writer, FIELD_DIR, fresh.dir = actor->dir);
    return fresh;
}

static void write_spawned(const struct fact_writer *writer, uint32_t id)
{
    const struct actor *actor = sim_actor(writer->sim, id);
    begin_fact(writer, FACT_SPAWN);
    put_spawned_name(writer, id, actor);
    put_integer(writer, " ",
                writer->sim->state.restartable.serials.at[id - writer->map->placements.count]);
    const struct actor fresh = put_spawned_place(writer, actor);
    put_actor(writer, actor_view_of(writer->sim, id), &fresh);
    end_fact(writer);
}

void remains_write(const struct fact_writer *writer)
{
    struct sorted_cursor cursor = remains_first(writer->sim);
    struct actor_view view;
    for (uint32_t id; remains_next(writer->sim, &cursor, &id, &view);) {
        begin_fact(writer, FACT_REMAINS);
        put_spawned_name(writer, id, view.actor);
        const struct actor fresh = put_spawned_place(writer, view.actor);
        put_actor(writer, view, &fresh);
        end_fact(writer);
    }
}

void spawned_actors_write(const struct fact_writer *writer)
{
    const uint32_t first = writer->map->placements.count;
    for (uint32_t id = first; id < writer->sim->state.actors.count; id++) {
        const struct actor *actor = sim_actor(writer->sim, id);
        if (actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN | ACTOR_DOOMED)) {
            write_spawned(writer, id);
        } else if (!actor->flags && actor->generation > 0) {
            begin_fact(writer, FACT_FREE);
            put_integer(writer, " ", id - first);
            put_integer(writer, ":", actor->generation);
            end_fact(writer);
        }
    }
}

/* A player's variables start as the first scene has them, and an edit may put any scene first. */
static void put_player_vars(const struct fact_writer *writer, const struct value *row)
{
    uint64_t vars = 0;
    for (uint32_t i = 0; i < writer->map->scenes.count; i++)
        vars |= changed_own_vars(writer, row, writer->map->scenes.at[i].player.traits);
    put_own_vars(writer, row, vars);
}

/* The position of a player in a plain seat is in the scene's fact. */
void player_write(const struct fact_writer *writer)
{
    const struct actor *actor = sim_actor(writer->sim, writer->player);
    const uint32_t start = begin_fact(writer, FACT_PLAYER);
    const uint32_t bare = writer->out->bytes.count;
    struct actor fresh = player_as_placed(writer->sim, actor->scene);
    if (seat_is_plain(writer->sim, writer->player))
        fresh.at = actor->at;
    fresh.flags &= actor->flags;
    put_differences(writer, actor, &fresh);
    put_player_vars(writer, sim_own_vars(writer->sim, writer->player));
    end_fact_unless_bare(writer, start, bare);
}

void entry_write(const struct fact_writer *writer)
{
    const struct outfit outfit = sim_player(writer->sim, writer->player)->entry_outfit;
    const struct actor fresh =
        actor_from_traits(writer->map, sim_actor(writer->sim, writer->player)->traits);
    struct actor entry = fresh;
    entry.speed = outfit.speed;
    entry.sprite = outfit.sprite;
    entry.model = outfit.model;
    begin_fact(writer, FACT_ENTRY);
    put_differences(writer, &entry, &fresh);
    if (has_entry_vars(writer->sim))
        put_player_vars(writer, entry_vars_of(writer->sim, writer->player));
    end_fact(writer);
}
