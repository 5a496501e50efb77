/* The facts about what holds an actor from its own ways: a walk order, or a talk with the player.
 * Both last only moments, so one whose actor the map lacks is over. */
#include "core/base/sort.h"
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/script/subject.h"
#include "core/state/scene.h"
#include "core/state/visit.h"

void walks_write(const struct fact_writer *writer)
{
    const struct sim *sim = writer->sim;
    for (uint32_t i = 0; i < sim->state.restartable.walk_orders.count; i++) {
        const struct walk_order *order = &sim->state.restartable.walk_orders.at[i];
        if (!(sim_actor(sim, order->actor)->flags & ACTOR_HAS_WALK_ORDER))
            continue;
        begin_fact(writer, FACT_WALK);
        put_subject(writer, " ", subject_of_actor(sim, order->actor));
        put_ref(writer, " to=", order->target);
        put_ref(writer, " clicked=", order->clicked);
        put_ref(writer, " gives-way-to=", order->gives_way_to);
        members_write(WALK_MEMBERS, order, NULL, writer->out);
        end_fact(writer);
    }
}

static bool read_walk_setting(struct fact_reader *reader, struct word setting,
                              struct walk_order *order)
{
    if (setting_is(&setting, "to"))
        return read_ref(reader, setting, &order->target);
    if (setting_is(&setting, "clicked"))
        return read_ref(reader, setting, &order->clicked);
    if (setting_is(&setting, "gives-way-to"))
        return read_ref(reader, setting, &order->gives_way_to);
    return members_read(WALK_MEMBERS, &reader->words, setting, order);
}

bool walk_read(struct fact_reader *reader)
{
    struct words *words = &reader->words;
    struct walk_order order = {0};
    if (!read_actor(reader, words_next(words), &order.actor))
        return reader_drops(reader);
    while (!words_done(words))
        if (!read_walk_setting(reader, words_next(words), &order))
            return false;
    if (order.way.taken > order.way.count)
        return words_fail(words, words_rest(words), "the walk has taken more steps than it has");
    return reader_allocated(reader, ARRAY_PUSH(&reader->sim->state.restartable.walk_orders, order));
}

static int compare_orders(const void *left, const void *right)
{
    const struct walk_order *a = left;
    const struct walk_order *b = right;
    return (a->actor > b->actor) - (a->actor < b->actor);
}

static bool can_walk(const struct sim *sim, const struct walk_order *order)
{
    const struct actor *actor = sim_actor(sim, order->actor);
    return (actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN)) &&
           !(actor->flags & (ACTOR_HIDDEN | ACTOR_HAS_WALK_ORDER)) &&
           scene_is_under_way(sim, actor->scene) &&
           shape_is_simple(&sim_traits(sim, order->actor)->shape) &&
           (order->scripted || actor_is_player(sim, order->actor));
}

static koma_vec near_scene(koma_vec at, koma_vec size)
{
    return (koma_vec){clamp32(at.x, -2 * SCENE_MARGIN, size.x + 2 * SCENE_MARGIN),
                      clamp32(at.y, -2 * SCENE_MARGIN, size.y + 2 * SCENE_MARGIN)};
}

void walks_mend(struct fact_reader *reader)
{
    const struct sim *sim = reader->sim;
    struct restartable_state *now = &reader->sim->state.restartable;
    uint32_t kept = 0;
    sort_stably(now->walk_orders.at, now->walk_orders.count, sizeof *now->walk_orders.at,
                compare_orders);
    for (uint32_t i = 0; i < now->walk_orders.count && !reader->moment.displaced; i++) {
        struct walk_order order = now->walk_orders.at[i];
        if (!can_walk(sim, &order))
            continue;
        const koma_vec size = scene_size(&sim->map->scenes.at[sim_actor(sim, order.actor)->scene]);
        order.goal = near_scene(order.goal, size);
        order.waypoint = near_scene(order.waypoint, size);
        sim_actor(sim, order.actor)->flags |= ACTOR_HAS_WALK_ORDER;
        now->walk_orders.at[kept++] = order;
    }
    now->walk_orders.count = kept;
}

void attention_write(const struct fact_writer *writer)
{
    const struct attention *attention = &sim_player(writer->sim, writer->player)->attention;
    if (!ref_lasts(writer->sim, attention->actor))
        return;
    begin_fact(writer, FACT_ATTENTION);
    put_ref(writer, " ", attention->actor);
    members_write(ATTENTION_MEMBERS, attention, NULL, writer->out);
    end_fact(writer);
}

bool attention_read(struct fact_reader *reader)
{
    struct attention *attention = &world_player(reader->world)->attention;
    if (!read_lasting_ref(reader, words_next(&reader->words), &attention->actor))
        return reader_drops(reader);
    const bool read = take_members(reader, ATTENTION_MEMBERS, attention);
    reader->sim->state.restartable.attending |= (uint64_t)attention->attends
                                                << reader->sim->selected;
    return read;
}
