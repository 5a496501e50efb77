/* The facts about contacts: those of the current scene, and those that are parked. One that names
 * what the map lacks is over. */
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/script/subject.h"
#include "core/state/scene.h"

/* The scene that a contact of this actor is in, or NONE. */
static uint32_t scene_of(const struct sim *sim, uint32_t id, enum fact_kind kind)
{
    if (kind == FACT_PARKED && actor_is_player(sim, id))
        return sim->state.restartable.left_scene - 1;
    return sim_actor(sim, id)->scene;
}

static void write_contacts(const struct fact_writer *writer, enum fact_kind kind,
                           const contact_array *contacts)
{
    const struct sim *sim = writer->sim;
    for (uint32_t i = 0; i < contacts->count; i++) {
        const struct contact *contact = &contacts->at[i];
        if (!sim_actor(sim, contact->self)->flags ||
            (contact->other < CONTACT_WALL && !sim_actor(sim, contact->other)->flags))
            continue;
        begin_fact(writer, kind);
        put_subject(writer, " ", subject_of_actor(sim, contact->self));
        if (contact->other < CONTACT_WALL) {
            put_subject(writer, " ", subject_of_actor(sim, contact->other));
        } else if (contact->other == CONTACT_WALL) {
            buffer_text(writer->out, " wall");
        } else {
            const struct scene *scene = &sim->map->scenes.at[scene_of(sim, contact->self, kind)];
            const koma_vec tile = scene_tile_at(scene, contact->other - CONTACT_TILE);
            put_integer(writer, " ", tile.x);
            put_integer(writer, ",", tile.y);
        }
        members_write(CONTACT_MEMBERS, contact, NULL, writer->out);
        end_fact(writer);
    }
}

void touches_write(const struct fact_writer *writer)
{
    const struct restartable_state *now = &writer->sim->state.restartable;
    write_contacts(writer, FACT_TOUCH, &now->contacts);
    if (now->left_scene) {
        begin_fact(writer, FACT_LEFT);
        put_word(writer, " ", writer->map->scenes.at[now->left_scene - 1].name);
        end_fact(writer);
    }
    write_contacts(writer, FACT_PARKED, &now->parked);
}

/* `wall`, a tile's COLUMN,ROW, or an actor. */
static bool read_touched(struct fact_reader *reader, struct word word, uint32_t scene,
                         struct contact *contact)
{
    koma_vec tile;
    contact->other = CONTACT_WALL;
    if (scene == NONE)
        return reader_misfit(reader, word, "actor");
    if (word_is(word, "wall"))
        return true;
    if (word.length == 0 || *word.text < '0' || *word.text > '9')
        return read_actor(reader, word, &contact->other);
    if (!read_tile(reader, word, scene, &tile))
        return false;
    contact->other = CONTACT_TILE + scene_tile_index(&reader->map->scenes.at[scene], tile);
    return true;
}

static bool read_contact(struct fact_reader *reader, enum fact_kind kind, contact_array *contacts)
{
    struct words *words = &reader->words;
    struct contact contact = {0};
    if (!read_actor(reader, words_next(words), &contact.self) ||
        !read_touched(reader, words_next(words), scene_of(reader->sim, contact.self, kind),
                      &contact))
        return reader_drops(reader);
    if (!take_members(reader, CONTACT_MEMBERS, &contact))
        return false;
    /* An edit may have changed which of the two has the lower id. */
    if (contact.other < contact.self) {
        const uint32_t self = contact.other;
        contact.other = contact.self;
        contact.self = self;
        contact.normal = vec_negate(contact.normal);
    }
    return reader_allocated(reader, ARRAY_PUSH(contacts, contact));
}

bool touch_read(struct fact_reader *reader)
{
    return read_contact(reader, FACT_TOUCH, &reader->sim->state.restartable.contacts);
}

bool parked_read(struct fact_reader *reader)
{
    return read_contact(reader, FACT_PARKED, &reader->sim->state.restartable.parked);
}

bool left_read(struct fact_reader *reader)
{
    uint32_t scene = 0;
    if (!take_name(reader, NAME_SCENE, &scene))
        return reader_drops(reader);
    reader->sim->state.restartable.left_scene = scene + 1;
    return true;
}

static int compare_contacts(const void *left, const void *right)
{
    const struct contact *a = left;
    const struct contact *b = right;
    if (a->self != b->self)
        return a->self < b->self ? -1 : 1;
    if (a->other != b->other)
        return a->other < b->other ? -1 : 1;
    return (b->phase == KOMA_ENDED) - (a->phase == KOMA_ENDED);
}

static bool can_be(const struct sim *sim, const struct contact *contact, enum fact_kind kind)
{
    const uint32_t scene = scene_of(sim, contact->self, kind);
    if (scene == NONE || (scene == sim->state.restartable.scene) != (kind == FACT_TOUCH))
        return false;
    const struct scene *grid = &sim->map->scenes.at[scene];
    if (contact->other >= CONTACT_TILE)
        return scene_has_tile(grid, scene_tile_at(grid, contact->other - CONTACT_TILE));
    return contact->other == CONTACT_WALL ||
           (contact->other != contact->self && sim_actor(sim, contact->other)->scene == scene);
}

static void mend_contacts(const struct sim *sim, enum fact_kind kind, contact_array *contacts)
{
    uint32_t kept = 0;
    if (contacts->count > 1)
        qsort(contacts->at, contacts->count, sizeof *contacts->at, compare_contacts);
    for (uint32_t i = 0; i < contacts->count; i++) {
        struct contact contact = contacts->at[i];
        contact.waiting &= actor_is_player(sim, contact.self);
        if (contact.other >= CONTACT_TILE && contact.surface >= TILE_SYMBOLS)
            contact.surface = 0;
        if (can_be(sim, &contact, kind) &&
            (kept == 0 || compare_contacts(&contacts->at[kept - 1], &contact) != 0))
            contacts->at[kept++] = contact;
    }
    contacts->count = kept;
}

void touches_mend(struct fact_reader *reader)
{
    struct restartable_state *now = &reader->sim->state.restartable;
    if (reader->moment.displaced)
        now->contacts.count = 0;
    mend_contacts(reader->sim, FACT_TOUCH, &now->contacts);
    mend_contacts(reader->sim, FACT_PARKED, &now->parked);
}
