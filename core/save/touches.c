/* The facts about contacts: those of the current scene, and those that are parked. One that names
 * what the map lacks is over: see lost_touches.h. */
#include "core/base/sort.h"
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/script/subject.h"
#include "core/state/contact.h"
#include "core/state/parked.h"
#include "core/state/scene.h"

/* Some contacts, and the scene that the player's among them are in, or NONE. */
struct contact_list {
    struct contact *at;
    uint32_t count;
    uint32_t player_scene;
};

static struct contact_list list_of(const contact_array *contacts, uint32_t player_scene)
{
    return (struct contact_list){contacts->at, contacts->count, player_scene};
}

static uint32_t scene_of(const struct sim *sim, uint32_t id, uint32_t player_scene)
{
    return actor_is_player(sim, id) ? player_scene : sim_actor(sim, id)->scene;
}

static void write_contacts(const struct fact_writer *writer, enum fact_kind kind,
                           struct contact_list contacts)
{
    const struct sim *sim = writer->sim;
    for (uint32_t i = 0; i < contacts.count; i++) {
        const struct contact *contact = &contacts.at[i];
        /* A visit keeps its player's touches even while the seat is empty. */
        if ((kind != FACT_VISIT_TOUCH && !sim_actor(sim, contact->self)->flags) ||
            (contact->other < CONTACT_WALL && !sim_actor(sim, contact->other)->flags))
            continue;
        begin_fact(writer, kind);
        put_subject(writer, " ", subject_of_actor(sim, contact->self));
        if (contact->other < CONTACT_WALL) {
            put_subject(writer, " ", subject_of_actor(sim, contact->other));
        } else if (contact->other == CONTACT_WALL) {
            buffer_text(writer->out, " wall");
        } else {
            const struct scene *scene =
                &sim->map->scenes.at[scene_of(sim, contact->self, contacts.player_scene)];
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
    write_contacts(writer, FACT_TOUCH, list_of(&now->contacts, now->scene));
    if (now->left_scene) {
        begin_fact(writer, FACT_LEFT);
        put_word(writer, " ", writer->map->scenes.at[now->left_scene - 1].name);
        end_fact(writer);
    }
    write_contacts(writer, FACT_PARKED, list_of(&now->parked, now->left_scene - 1));
}

void visit_touches_write(const struct fact_writer *writer, const struct visit *visit,
                         uint32_t first)
{
    if (visit->touch_count > 0)
        write_contacts(
            writer, FACT_VISIT_TOUCH,
            (struct contact_list){writer->sim->state.restartable.visit_touches.at + first,
                                  visit->touch_count, visit->player.scene});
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

static bool read_toucher(struct fact_reader *reader, enum fact_kind kind, uint32_t *id)
{
    const struct word word = words_next(&reader->words);
    if (kind != FACT_VISIT_TOUCH)
        return read_actor(reader, word, id);
    struct actor_ref ref = {0};
    const bool read = read_lasting_ref(reader, word, &ref);
    *id = ref.id;
    return read;
}

static bool can_be(const struct sim *sim, const struct contact *contact, enum fact_kind kind,
                   uint32_t player_scene)
{
    const uint32_t scene = scene_of(sim, contact->self, player_scene);
    if (scene == NONE || (kind == FACT_VISIT_TOUCH && !actor_is_player(sim, contact->self)) ||
        (scene == sim->state.restartable.scene) != (kind == FACT_TOUCH))
        return false;
    const struct scene *grid = &sim->map->scenes.at[scene];
    if (contact->other >= CONTACT_TILE)
        return scene_has_tile(grid, scene_tile_at(grid, contact->other - CONTACT_TILE));
    return contact->other == CONTACT_WALL || (contact->other != contact->self &&
                                              scene_of(sim, contact->other, player_scene) == scene);
}

/* A player's parked touches had their `on leave` as it left the scene. */
static bool has_left(const struct sim *sim, const struct contact *contact, enum fact_kind kind)
{
    return kind == FACT_PARKED && actor_is_player(sim, contact->self);
}

static bool note_lost(const struct fact_reader *reader, uint32_t line)
{
    return reader_allocated(reader, lost_touches_note(reader->lost, line));
}

static bool is_ended_by_edit(struct fact_reader *reader, struct contact contact,
                             enum fact_kind kind, uint32_t player_scene)
{
    struct sim *sim = reader->sim;
    return reader->lost->stage != LOST_TOUCHES_IGNORED && contact_stands(&contact) &&
           can_be(sim, &contact, kind, player_scene) && !has_left(sim, &contact, kind) &&
           lost_touches_take(reader->lost, sim, reader->words.line.place.line, contact,
                             hearing_of(&reader->outlines, sim, &contact),
                             scene_of(sim, contact.self, player_scene));
}

static bool read_contact(struct fact_reader *reader, enum fact_kind kind, uint32_t player_scene,
                         contact_array *contacts)
{
    struct words *words = &reader->words;
    struct contact contact = {0};
    if (!read_toucher(reader, kind, &contact.self) ||
        !read_touched(reader, words_next(words), scene_of(reader->sim, contact.self, player_scene),
                      &contact))
        return reader_drops(reader) && note_lost(reader, words->line.place.line);
    if (!take_members(reader, CONTACT_MEMBERS, &contact))
        return false;
    /* An edit may have changed which of the two has the lower id. */
    if (contact.other < contact.self) {
        const uint32_t self = contact.other;
        contact.other = contact.self;
        contact.self = self;
        contact.normal = vec_negate(contact.normal);
    }
    if (kind != FACT_PARKED && actor_is_player(reader->sim, contact.self) &&
        !reader_allocated(reader,
                          ARRAY_PUSH(&reader->moment.player_touch_lines, words->line.place.line)))
        return false;
    return is_ended_by_edit(reader, contact, kind, player_scene) ||
           reader_allocated(reader, ARRAY_PUSH(contacts, contact));
}

bool touch_read(struct fact_reader *reader)
{
    struct restartable_state *now = &reader->sim->state.restartable;
    return read_contact(reader, FACT_TOUCH, now->scene, &now->contacts);
}

bool parked_read(struct fact_reader *reader)
{
    struct restartable_state *now = &reader->sim->state.restartable;
    return read_contact(reader, FACT_PARKED, now->left_scene - 1, &now->parked);
}

bool visit_touch_read(struct fact_reader *reader)
{
    struct restartable_state *now = &reader->sim->state.restartable;
    if (now->visits.count == 0)
        return words_fail(&reader->words, words_rest(&reader->words), "no visit stands above this");
    struct visit *visit = &now->visits.at[now->visits.count - 1];
    const uint32_t before = now->visit_touches.count;
    const bool read =
        read_contact(reader, FACT_VISIT_TOUCH, visit->player.scene, &now->visit_touches);
    visit->touch_count += now->visit_touches.count - before;
    return read;
}

bool left_read(struct fact_reader *reader)
{
    uint32_t scene;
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
        return sign32((int64_t)a->self - b->self);
    if (a->other != b->other)
        return sign32((int64_t)a->other - b->other);
    return (b->phase == KOMA_ENDED) - (a->phase == KOMA_ENDED);
}

/* Moves those that can be to `kept`, and gives how many they are. */
static uint32_t mend_contacts(const struct sim *sim, enum fact_kind kind,
                              struct contact_list contacts, struct contact *kept)
{
    uint32_t count = 0;
    sort_stably(contacts.at, contacts.count, sizeof *contacts.at, compare_contacts);
    for (uint32_t i = 0; i < contacts.count; i++) {
        struct contact contact = contacts.at[i];
        contact.waiting &= actor_is_player(sim, contact.self);
        if (contact.other >= CONTACT_TILE && contact.surface >= TILE_SYMBOLS)
            contact.surface = 0;
        if (can_be(sim, &contact, kind, contacts.player_scene) &&
            (count == 0 || compare_contacts(&kept[count - 1], &contact) != 0))
            kept[count++] = contact;
    }
    return count;
}

/* An edit has put the players in another scene. They lose their touches, and the rest are parked or
 * taken up as they would be at a door. */
static void change_scene(struct fact_reader *reader)
{
    struct restartable_state *now = &reader->sim->state.restartable;
    for (uint32_t i = 0; i < reader->moment.player_touch_lines.count; i++)
        note_lost(reader, reader->moment.player_touch_lines.at[i]);
    parked_swap(reader->sim, now->scene);
    parked_settle(reader->sim);
}

void touches_mend(struct fact_reader *reader)
{
    const struct sim *sim = reader->sim;
    struct restartable_state *now = &reader->sim->state.restartable;
    if (reader->moment.displaced || reader->moment.ends_visits)
        change_scene(reader);
    now->contacts.count =
        mend_contacts(sim, FACT_TOUCH, list_of(&now->contacts, now->scene), now->contacts.at);
    now->parked.count =
        mend_contacts(sim, FACT_PARKED, list_of(&now->parked, now->left_scene - 1), now->parked.at);

    contact_array *touches = &now->visit_touches;
    touches->count = 0;
    for (uint32_t i = 0, first = 0; i < now->visits.count && touches->at; i++) {
        struct visit *visit = &now->visits.at[i];
        const struct contact_list read = {touches->at + first, visit->touch_count,
                                          visit->player.scene};
        first += read.count;
        visit->touch_count =
            mend_contacts(sim, FACT_VISIT_TOUCH, read, touches->at + touches->count);
        touches->count += visit->touch_count;
    }
}
