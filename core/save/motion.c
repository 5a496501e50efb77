/* The facts about walk orders and touches. Both last only moments, so one that does not fit the map
 * is over, and is not carried along. */
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/script/subject.h"
#include "core/state/scene.h"

/* Leaves out the rest of a fact, unless it has had a mistake. */
static bool drop_misfit(struct fact_reader *reader)
{
    words_rest(&reader->words);
    return reader_forgives(reader);
}

/* ---- Walk orders ---- */

void walks_write(const struct fact_writer *writer)
{
    const struct sim *sim = writer->sim;
    for (uint32_t i = 0; i < sim->state.restartable.walk_orders.count; i++) {
        const struct walk_order *order = &sim->state.restartable.walk_orders.at[i];
        if (!(sim_actor(sim, order->actor)->flags & ACTOR_HAS_WALK_ORDER))
            continue;
        begin_fact(writer, FACT_WALK);
        put_subject(writer, " ", subject_of_actor(sim, order->actor));
        if (actor_resolve(sim, order->target) != NONE)
            put_subject(writer, " to=", subject_of_actor(sim, order->target.id));
        else if (order->target.generation)
            buffer_text(writer->out, " to=");
        members_write(WALK_MEMBERS, order, NULL, writer->out);
        end_fact(writer);
    }
}

/* An empty name is that of a target that has been removed. A walk to one that the map lacks goes on
 * to where it was. */
static bool read_target(struct fact_reader *reader, struct word word, struct walk_order *order)
{
    uint32_t id = 0;
    if (word.length == 0)
        order->target = (struct actor_ref){NONE, 1};
    else if (read_actor(reader, word, &id))
        order->target = actor_ref_of(reader->sim, id);
    else
        return reader_forgives(reader);
    return true;
}

bool walk_read(struct fact_reader *reader)
{
    struct words *words = &reader->words;
    struct walk_order order = {0};
    if (!read_actor(reader, words_next(words), &order.actor))
        return drop_misfit(reader);
    while (!words_done(words)) {
        struct word setting = words_next(words);
        if (setting_is(&setting, "to") ? !read_target(reader, setting, &order)
                                       : !members_read(WALK_MEMBERS, words, setting, &order))
            return false;
    }
    return reader_allocated(reader,
                            ARRAY_PUSH(&reader->sim->state.restartable.walk_orders, order));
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
           actor->scene == sim->state.restartable.scene &&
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
    const koma_vec size = scene_size(&sim->map->scenes.at[now->scene]);
    uint32_t kept = 0;
    if (now->walk_orders.count > 1)
        qsort(now->walk_orders.at, now->walk_orders.count, sizeof *now->walk_orders.at,
              compare_orders);
    for (uint32_t i = 0; i < now->walk_orders.count && !reader->moment.displaced; i++) {
        struct walk_order order = now->walk_orders.at[i];
        if (!can_walk(sim, &order))
            continue;
        order.goal = near_scene(order.goal, size);
        order.waypoint = near_scene(order.waypoint, size);
        sim_actor(sim, order.actor)->flags |= ACTOR_HAS_WALK_ORDER;
        now->walk_orders.at[kept++] = order;
    }
    now->walk_orders.count = kept;
}

/* ---- Touches ---- */

void touches_write(const struct fact_writer *writer)
{
    const struct sim *sim = writer->sim;
    for (uint32_t i = 0; i < sim->state.restartable.contacts.count; i++) {
        const struct contact *contact = &sim->state.restartable.contacts.at[i];
        if (!sim_actor(sim, contact->self)->flags ||
            (contact->other < CONTACT_WALL && !sim_actor(sim, contact->other)->flags))
            continue;
        begin_fact(writer, FACT_TOUCH);
        put_subject(writer, " ", subject_of_actor(sim, contact->self));
        if (contact->other < CONTACT_WALL) {
            put_subject(writer, " ", subject_of_actor(sim, contact->other));
        } else if (contact->other == CONTACT_WALL) {
            buffer_text(writer->out, " wall");
        } else {
            const struct scene *scene = &sim->map->scenes.at[sim_actor(sim, contact->self)->scene];
            const koma_vec tile = scene_tile_at(scene, contact->other - CONTACT_TILE);
            put_integer(writer, " ", tile.x);
            put_integer(writer, ",", tile.y);
        }
        members_write(CONTACT_MEMBERS, contact, NULL, writer->out);
        end_fact(writer);
    }
}

/* `wall`, a tile's COLUMN,ROW, or an actor. */
static bool read_touched(struct fact_reader *reader, struct word word, struct contact *contact)
{
    const uint32_t scene = sim_actor(reader->sim, contact->self)->scene;
    koma_vec tile;
    contact->other = CONTACT_WALL;
    if (word_is(word, "wall"))
        return true;
    if (word.length == 0 || *word.text < '0' || *word.text > '9')
        return read_actor(reader, word, &contact->other);
    if (!read_tile(reader, word, scene, &tile))
        return false;
    contact->other = CONTACT_TILE + scene_tile_index(&reader->map->scenes.at[scene], tile);
    return true;
}

bool touch_read(struct fact_reader *reader)
{
    struct contact contact = {0};
    if (!read_actor(reader, words_next(&reader->words), &contact.self) ||
        !read_touched(reader, words_next(&reader->words), &contact))
        return drop_misfit(reader);
    if (!take_members(reader, CONTACT_MEMBERS, &contact))
        return false;
    /* An edit may have changed which of the two has the lower id. */
    if (contact.other < contact.self) {
        const uint32_t self = contact.other;
        contact.other = contact.self;
        contact.self = self;
        contact.normal = vec_negate(contact.normal);
    }
    return reader_allocated(reader, ARRAY_PUSH(&reader->sim->state.restartable.contacts, contact));
}

static int compare_touches(const void *left, const void *right)
{
    const struct contact *a = left;
    const struct contact *b = right;
    if (a->self != b->self)
        return a->self < b->self ? -1 : 1;
    return (a->other > b->other) - (a->other < b->other);
}

static bool is_in_scene(const struct sim *sim, uint32_t id)
{
    return id >= CONTACT_WALL || sim_actor(sim, id)->scene == sim->state.restartable.scene;
}

void touches_mend(struct fact_reader *reader)
{
    const struct sim *sim = reader->sim;
    contact_array *contacts = &reader->sim->state.restartable.contacts;
    uint32_t kept = 0;
    if (contacts->count > 1)
        qsort(contacts->at, contacts->count, sizeof *contacts->at, compare_touches);
    for (uint32_t i = 0; i < contacts->count && !reader->moment.displaced; i++) {
        struct contact contact = contacts->at[i];
        contact.waiting &= actor_is_player(sim, contact.self);
        if (contact.self != contact.other && is_in_scene(sim, contact.self) &&
            is_in_scene(sim, contact.other) &&
            (kept == 0 || compare_touches(&contacts->at[kept - 1], &contact) != 0))
            contacts->at[kept++] = contact;
    }
    contacts->count = kept;
}
