/*
 * How facts name actors and tiles, whose ids and indices an edit may change.
 *
 *     player            the player, with the traits that the current scene gives it
 *     yard.player       the player, with those that the scene `yard` gives it
 *     player~2          the player in the second seat
 *     yard.mara         an actor with a name
 *     yard.coin@80,48   one with none, by its kind and where the map puts it
 *     yard.coin@80,48~1 the next of those that are placed alike
 *     shot#3:2          the 2nd spawned actor to have the id that is 3 after the placed ones
 *     yard.3,4:35       a tile, and the code of the symbol that it had
 */
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/script/subject.h"
#include "core/state/scene.h"

enum {
    FIRST_GENERATION = 1 /* the only one that a player or a placed actor has */
};

void put_placed(const struct fact_writer *writer, const char *before, uint32_t id)
{
    buffer_text(writer->out, before);
    actor_write_name(writer->sim, id, writer->out);
    if (writer->twins[id] > 0)
        put_integer(writer, "~", writer->twins[id]);
}

static void put_seat(const struct fact_writer *writer, uint32_t id)
{
    buffer_text(writer->out, "player");
    if (id != FIRST_PLAYER)
        put_integer(writer, "~", id + 1);
}

static void put_player(const struct fact_writer *writer, uint32_t id, uint32_t traits)
{
    const koma_map *map = writer->map;
    const bool is_current =
        map->scenes.at[writer->sim->state.restartable.scene].player.traits == traits;
    for (uint32_t i = 0; !is_current && i < map->scenes.count; i++) {
        if (map->scenes.at[i].player.traits == traits) {
            put_word(writer, "", map->scenes.at[i].name);
            buffer_text(writer->out, ".");
            break;
        }
    }
    put_seat(writer, id);
}

void put_subject(const struct fact_writer *writer, const char *before, struct subject subject)
{
    const koma_map *map = writer->map;
    assert(subject.kind != SUBJECT_NOBODY);
    buffer_text(writer->out, before);
    if (subject.kind == SUBJECT_TILE) {
        const struct scene *scene = &map->scenes.at[subject.scene];
        put_word(writer, "", scene->name);
        put_integer(writer, ".", scene_tile_at(scene, subject.index).x);
        put_integer(writer, ",", scene_tile_at(scene, subject.index).y);
        put_integer(writer, ":", subject.symbol);
    } else if (actor_is_player(writer->sim, subject.index)) {
        put_player(writer, subject.index, subject.traits);
    } else if (actor_is_placed(writer->sim, subject.index)) {
        put_word(writer, "", map->scenes.at[sim_actor(writer->sim, subject.index)->scene].name);
        put_placed(writer, ".", subject.index);
    } else {
        put_word(writer, "", map->kinds.at[map->traits.at[subject.traits].kind].name);
        put_integer(writer, "#", subject.index - map->placements.count);
        put_integer(writer, ":", subject.generation);
    }
}

bool ref_lasts(const struct sim *sim, struct actor_ref ref)
{
    return actor_resolve(sim, ref) != NONE ||
           (actor_is_player(sim, ref.id) && ref.generation == FIRST_GENERATION);
}

void put_ref(const struct fact_writer *writer, const char *before, struct actor_ref ref)
{
    if (ref.generation)
        buffer_text(writer->out, before);
    if (!ref_lasts(writer->sim, ref))
        return;
    if (actor_is_player(writer->sim, ref.id))
        put_seat(writer, ref.id);
    else
        put_subject(writer, "", subject_of_actor(writer->sim, ref.id));
}

bool read_placed(struct fact_reader *reader, struct word word, uint32_t scene, bool claims,
                 uint32_t *id)
{
    struct word rest = word;
    struct word name;
    if (!word_split(&rest, '@', &name)) {
        *id = map_find(reader->map, NAME_ACTOR, scene, name.text, name.length);
        return *id != NONE || reader_misfit(reader, name, "actor");
    }
    struct word place = rest;
    uint32_t twin = 0;
    if (!claims && word_split(&rest, '~', &place) &&
        !read_count(&reader->words, rest, ACTORS_MAX, &twin))
        return false;
    uint32_t kind = NONE;
    koma_vec at;
    if ((name.length > 0 && !read_name(reader, name, NAME_KIND, &kind)) ||
        !read_position(&reader->words, place, &at))
        return false;
    *id = !claims ? placement_index_find(&reader->placements, scene, kind, at, twin)
                  : placement_index_claim(&reader->placements, scene, kind, at);
    return *id != NONE || reader_misfit(reader, word, "actor");
}

bool read_spawned_ref(const struct fact_reader *reader, struct word word, struct actor_ref *ref)
{
    struct word id;
    word_split(&word, ':', &id);
    if (!read_count(&reader->words, id, ACTORS_MAX, &ref->id) ||
        !read_count(&reader->words, word, UINT32_MAX, &ref->generation))
        return false;
    ref->id += reader->map->placements.count;
    return ref->id < ACTORS_MAX ||
           report_add(reader->words.report, KOMA_OVER_LIMIT, reader->words.line.place,
                      "the map and the saved state together have more than %d actors", ACTORS_MAX);
}

bool read_seat(struct fact_reader *reader, struct word word, uint32_t *id)
{
    int32_t seat = 1;
    if (!words_integer(&reader->words, word, "seat", 1, KOMA_PLAYERS_MAX, &seat))
        return false;
    *id = (uint32_t)seat - 1;
    return actor_is_player(reader->sim, *id) || reader_misfit(reader, word, "seat");
}

static struct subject actor_subject(uint32_t id, uint32_t generation, uint32_t traits)
{
    return (struct subject){
        .kind = SUBJECT_ACTOR, .index = id, .generation = generation, .traits = traits};
}

static bool read_tile_subject(struct fact_reader *reader, struct word word, uint32_t scene,
                              struct subject *subject)
{
    struct word place;
    koma_vec tile;
    uint32_t symbol;
    word_split(&word, ':', &place);
    if (!read_count(&reader->words, word, TILE_SYMBOLS - 1, &symbol) ||
        !read_tile(reader, place, scene, &tile))
        return false;
    *subject = (struct subject){.kind = SUBJECT_TILE,
                                .symbol = (uint8_t)symbol,
                                .scene = (uint16_t)scene,
                                .index = scene_tile_index(&reader->map->scenes.at[scene], tile)};
    return true;
}

bool read_subject(struct fact_reader *reader, struct word word, struct subject *subject)
{
    const koma_map *map = reader->map;
    struct word rest = word;
    struct word head;
    uint32_t index;
    if (word_split(&rest, '#', &head)) {
        struct actor_ref ref;
        if (!read_spawned_ref(reader, rest, &ref) || !read_name(reader, head, NAME_KIND, &index))
            return false;
        *subject = actor_subject(ref.id, ref.generation, map->kinds.at[index].traits);
        return true;
    }
    uint32_t scene = reader->whole ? reader->sim->state.restartable.scene : reader->moment.scene;
    rest = word;
    if (!word_split(&rest, '.', &head))
        rest = word;
    else if (!read_name(reader, head, NAME_SCENE, &scene))
        return false;
    if (rest.length > 0 && *rest.text >= '0' && *rest.text <= '9')
        return read_tile_subject(reader, rest, scene, subject);
    struct word seat = rest;
    if (word_split(&seat, '~', &head) && word_is(head, "player")
            ? !read_seat(reader, seat, &index)
            : !read_placed(reader, rest, scene, false, &index))
        return false;
    const bool is_player = actor_is_player(reader->sim, index);
    *subject = actor_subject(index, FIRST_GENERATION,
                             is_player ? map->scenes.at[scene].player.traits
                                       : map->placements.at[index].traits);
    return true;
}

/* With `or_seat`, a player need not be in the game. */
static bool read_existing(struct fact_reader *reader, struct word word, bool or_seat,
                          struct actor_ref *ref)
{
    struct subject subject;
    if (!read_subject(reader, word, &subject))
        return false;
    if (subject.kind != SUBJECT_ACTOR)
        return words_fail(&reader->words, word, "'%.*s' is no actor", WORD_ARGS(word));
    const uint32_t id = subject.index;
    const actor_array *actors = &reader->sim->state.actors;
    const bool exists = id < actors->count && actors->at[id].generation == subject.generation &&
                        (actors->at[id].flags & (ACTOR_ALIVE | ACTOR_UNBORN | ACTOR_DOOMED));
    if (!exists && !(or_seat && actor_is_player(reader->sim, id)))
        return reader_misfit(reader, word, "actor");
    *ref = (struct actor_ref){id, subject.generation};
    return true;
}

bool read_actor(struct fact_reader *reader, struct word word, uint32_t *id)
{
    struct actor_ref ref = {0};
    const bool read = read_existing(reader, word, false, &ref);
    *id = ref.id;
    return read;
}

bool read_lasting_ref(struct fact_reader *reader, struct word word, struct actor_ref *ref)
{
    return read_existing(reader, word, true, ref);
}

bool read_ref(struct fact_reader *reader, struct word word, struct actor_ref *ref)
{
    *ref = (struct actor_ref){FIRST_PLAYER, UINT32_MAX}; /* which never resolves */
    return word.length == 0 || read_lasting_ref(reader, word, ref) || reader_forgives(reader);
}
