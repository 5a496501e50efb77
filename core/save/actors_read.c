/* Reads the facts about actors. A checkpoint changes an actor as a script would, so that a new
 * model stops it, for instance. A whole state sets each value, and nothing else. */
#include "core/save/reader.h"
#include "core/state/entry_vars.h"
#include "core/state/fields.h"
#include "core/state/remains.h"
#include "core/state/seats.h"

/* What a fact can say of an actor besides its fields and members. */
enum actor_setting {
    ACTOR_SETTING_AT,
    ACTOR_SETTING_SHOWN,
    ACTOR_SETTING_REMOVED,
    ACTOR_SETTINGS,
};

static const char *const SETTING_NAMES[ACTOR_SETTINGS] = {"at", "shown", "removed"};

static bool read_model(struct fact_reader *reader, struct word word, uint32_t *model)
{
    struct words words = reader->words;
    struct report unheard = {0};
    if (reader->whole)
        words.report = &unheard;
    return model_read(reader->map, &words, word, model) ||
           (reader->whole && reader_misfit(reader, word, "movement model"));
}

static bool read_field(struct fact_reader *reader, enum field field, struct word word,
                       int32_t *value)
{
    const struct words *words = &reader->words;
    uint32_t index = NO_SPRITE;
    bool valid = false;
    switch (FIELDS[field].type) {
    case TYPE_FIXED:
        return field == FIELD_DIR
                   ? read_dir(words, word, value)
                   : words_fixed(words, word, FIELDS[field].name,
                                 field == FIELD_SPEED ? 0 : -SPEED_MAX, SPEED_MAX, value);
    case TYPE_WHOLE:
    case TYPE_FLAG:
        return read_whole(words, word, value);
    case TYPE_MODEL:
        valid = read_model(reader, word, &index);
        break;
    case TYPE_SPRITE:
        valid = word.length == 0 || read_name(reader, word, NAME_SPRITE, &index);
        break;
    }
    *value = (int32_t)index;
    return valid;
}

/* Gives an enum actor_setting, or ACTOR_SETTINGS plus a field. */
static bool read_key(const struct words *words, struct word key, uint32_t *index)
{
    const char *names[ACTOR_SETTINGS + FIELD_COUNT];
    memcpy(names, SETTING_NAMES, sizeof SETTING_NAMES);
    uint32_t count = ACTOR_SETTINGS;
    FOR_EACH_FIELD (field) {
        if (FIELDS[field].uses & USE_SAVE)
            names[count++] = FIELDS[field].name;
    }
    if (!words_keyword(words, key, "setting", names, count, index))
        return false;
    if (*index >= ACTOR_SETTINGS)
        *index = ACTOR_SETTINGS + field_find(key, USE_SAVE);
    return true;
}

static void set_field(const struct fact_reader *reader, uint32_t id, enum field field,
                      int32_t value)
{
    struct actor *actor = sim_actor(reader->sim, id);
    const struct actor before = *actor;
    field_set(reader->sim, id, field, field_value(field, value));
    if (reader->whole) {
        members_copy(ACTOR_MEMBERS, actor, &before);
        actor->at = before.at;
    }
}

static bool apply_position(struct fact_reader *reader, uint32_t id, struct word word)
{
    koma_vec at;
    if (!read_position(&reader->words, word, &at))
        return false;
    if (reader->whole)
        sim_actor(reader->sim, id)->at = at;
    else
        actor_place(reader->sim, id, at);
    return true;
}

static void apply_removal(const struct fact_reader *reader, uint32_t id)
{
    if (!reader->whole)
        actor_remove(reader->sim, id);
    else if (!actor_is_player(reader->sim, id))
        sim_actor(reader->sim, id)->flags &= ACTOR_DOOMED;
}

/* If `*setting` is `self.NAME=VALUE`, leaves NAME=VALUE there and is true. */
static bool is_own_var(struct word *setting)
{
    struct word rest = *setting;
    struct word owner;
    if (!word_split(&rest, '.', &owner) || !word_is(owner, "self"))
        return false;
    *setting = rest;
    return true;
}

/* NAME=VALUE. */
static bool read_own_var(struct fact_reader *reader, struct word value, struct value *row)
{
    struct word name;
    uint32_t index;
    word_split(&value, '=', &name);
    return read_name(reader, name, NAME_OWN_VAR, &index) &&
           read_variable(reader, value, &reader->map->own_vars.at[index], &row[index]);
}

static bool apply_setting(struct fact_reader *reader, uint32_t id, struct word value)
{
    const struct words *words = &reader->words;
    struct word key;
    uint32_t index;
    if (is_own_var(&value))
        return read_own_var(reader, value, sim_own_vars(reader->sim, id));
    const bool has_value = word_split(&value, '=', &key);
    const struct member *member = reader->whole ? members_find(ACTOR_MEMBERS, key) : NULL;
    if (member)
        return member_read(member, words, value, sim_actor(reader->sim, id));

    if (id == FIRST_PLAYER && !reader->whole)
        return words_fail(words, key, "the player takes only its own variables, as in self.life=3");
    if (!read_key(words, key, &index))
        return false;
    if (index == ACTOR_SETTING_AT)
        return apply_position(reader, id, value);

    const enum field field =
        index < ACTOR_SETTINGS ? FIELD_HIDDEN : (enum field)(index - ACTOR_SETTINGS);
    int32_t number = index != ACTOR_SETTING_SHOWN;
    if (field == FIELD_HIDDEN && has_value)
        return words_fail(words, key, "'%.*s' takes no value", WORD_ARGS(key));
    if (field != FIELD_HIDDEN && !read_field(reader, field, value, &number))
        return false;
    if (index == ACTOR_SETTING_REMOVED)
        apply_removal(reader, id);
    else
        set_field(reader, id, field, number);
    return true;
}

/* A setting that does not fit the map is carried along by itself, and the others still apply.
 * `name` is the scene and the actor, or is empty for the player. */
static bool apply_settings(struct fact_reader *reader, uint32_t id, struct word name)
{
    while (!words_done(&reader->words)) {
        const struct word setting = words_next_value(&reader->words);
        if (apply_setting(reader, id, setting))
            continue;
        if (!reader_forgives(reader))
            return false;
        struct buffer *carried = reader_carry(reader, name.length ? FACT_ACTOR : FACT_PLAYER);
        buffer_add(carried, name.text, name.length);
        buffer_text(carried, " ");
        reader_carry_words(reader, setting);
        buffer_text(carried, "\n");
    }
    return true;
}

static struct word taken_since(const struct words *words, const char *start)
{
    return (struct word){start, (size_t)(words->at - start)};
}

bool player_read(struct fact_reader *reader)
{
    return apply_settings(reader, reader->sim->selected, (struct word){"", 0});
}

static bool read_outfit(struct fact_reader *reader, struct word value, struct outfit *outfit)
{
    struct word key;
    int32_t number;
    word_split(&value, '=', &key);
    const uint32_t field = field_find(key, USE_SAVE);
    if (field != FIELD_SPEED && field != FIELD_SPRITE && field != FIELD_MODEL)
        return words_fail(&reader->words, key,
                          "an entry takes only speed, sprite, move and own variables");
    if (!read_field(reader, (enum field)field, value, &number))
        return false;
    if (field == FIELD_SPEED)
        outfit->speed = number;
    else if (field == FIELD_SPRITE)
        outfit->sprite = (uint16_t)number;
    else
        outfit->model = (uint8_t)number;
    return true;
}

/* Its settings last for one scene, so those that the map lacks are not carried along. */
bool entry_read(struct fact_reader *reader)
{
    const uint32_t id = reader->sim->selected;
    const struct actor fresh = actor_from_traits(reader->map, sim_actor(reader->sim, id)->traits);
    struct outfit *outfit = &sim_player(reader->sim, id)->entry_outfit;
    struct value unwanted[OWN_VARS_MAX];
    struct value *row = has_entry_vars(reader->sim) ? entry_vars_of(reader->sim, id) : unwanted;
    reader->moment.seats_with_entry |= player_bit(id);
    *outfit = outfit_of(&fresh);
    while (!words_done(&reader->words)) {
        struct word setting = words_next_value(&reader->words);
        const bool read = is_own_var(&setting) ? read_own_var(reader, setting, row)
                                               : read_outfit(reader, setting, outfit);
        if (!read && !reader_forgives(reader))
            return false;
    }
    return true;
}

bool actor_read(struct fact_reader *reader)
{
    struct words *words = &reader->words;
    const char *start = words->at;
    uint32_t scene;
    uint32_t id;
    if (!take_name(reader, NAME_SCENE, &scene))
        return false;
    const struct word name = words_next(words);
    const bool is_spawned = reader->whole && memchr(name.text, '#', name.length);
    return (is_spawned ? read_actor(reader, name, &id)
                       : read_placed(reader, name, scene, !reader->whole, &id)) &&
           apply_settings(reader, id, taken_since(words, start));
}

bool actors_extend(struct fact_reader *reader, uint32_t count)
{
    struct state *state = &reader->sim->state;
    struct restartable_state *now = &state->restartable;
    const uint32_t placed = reader->map->placements.count;
    while (state->actors.count < count) {
        const uint32_t id = state->actors.count;
        if (!reader_allocated(reader,
                              ARRAY_RESIZE(&now->own_vars, own_var_values(reader->map, id + 1)) &&
                                  ARRAY_RESIZE(&now->serials, id + 1 - placed) &&
                                  ARRAY_PUSH(&state->actors, (struct actor){0})))
            return false;
        now->serials.at[id - placed] = 0;
        memset(sim_own_vars(reader->sim, id), 0,
               reader->map->own_vars.count * sizeof(struct value));
    }
    return true;
}

/* Gives an id its generation, and no actor. */
static bool claim_id(struct fact_reader *reader, struct word word, uint32_t *id)
{
    struct actor_ref ref;
    if (!read_spawned_ref(reader, word, &ref) || !actors_extend(reader, ref.id + 1))
        return false;
    struct actor *actor = sim_actor(reader->sim, *id = ref.id);
    if (actor->generation > 0 || ref.generation == 0)
        return words_fail(&reader->words, word, "'%.*s' is taken, or is no id", WORD_ARGS(word));
    actor->generation = ref.generation;
    return true;
}

bool free_id_read(struct fact_reader *reader)
{
    uint32_t id;
    return claim_id(reader, words_next(&reader->words), &id);
}

static void start_spawned(const struct fact_reader *reader, struct actor_ref ref, uint32_t scene,
                          uint32_t kind)
{
    struct actor *actor = sim_actor(reader->sim, ref.id);
    *actor = actor_from_traits(reader->map, reader->map->kinds.at[kind].traits);
    actor->generation = ref.generation;
    actor->scene = (uint16_t)scene;
    actor_start_vars(reader->sim, ref.id);
}

/* What the map has no place for is dropped. The rest is read into a spare id, and copied aside. */
bool remains_read(struct fact_reader *reader)
{
    struct words *words = &reader->words;
    const uint32_t spare = reader->sim->state.actors.count;
    struct actor_ref ref;
    struct word kind_name;
    uint32_t scene;
    uint32_t kind;
    if (!take_name(reader, NAME_SCENE, &scene))
        return reader_drops(reader);
    struct word name = words_next(words);
    word_split(&name, '#', &kind_name);
    if (!read_spawned_ref(reader, name, &ref) || !read_name(reader, kind_name, NAME_KIND, &kind) ||
        !actors_extend(reader, spare + 1))
        return reader_drops(reader);
    start_spawned(reader, (struct actor_ref){spare, ref.generation}, scene, kind);
    bool valid = true;
    while (valid && !words_done(words))
        valid = apply_setting(reader, spare, words_next_value(words)) || reader_forgives(reader);
    sim_actor(reader->sim, spare)->flags = 0;
    remains_add(reader->sim, spare, ref.id);
    reader->sim->state.actors.count = spare;
    return valid;
}

static bool spawn_as_saved(struct fact_reader *reader)
{
    struct words *words = &reader->words;
    const char *start = words->at;
    const struct word scene_name = words_next(words);
    struct word ref = words_next(words);
    const struct word name = taken_since(words, start);
    struct word kind_name;
    uint32_t id;
    uint32_t scene;
    uint32_t kind;
    word_split(&ref, '#', &kind_name);
    if (!claim_id(reader, ref, &id))
        return false;
    struct actor *actor = sim_actor(reader->sim, id);
    actor->flags = ACTOR_RESERVED;
    if (!read_name(reader, scene_name, NAME_SCENE, &scene) ||
        !read_name(reader, kind_name, NAME_KIND, &kind) ||
        !read_count(words, words_next(words), UINT32_MAX,
                    &reader->sim->state.restartable.serials.at[id - reader->map->placements.count]))
        return false;
    start_spawned(reader, actor_ref_of(reader->sim, id), scene, kind);
    return apply_settings(reader, id, name);
}

bool spawn_read(struct fact_reader *reader)
{
    struct sim *sim = reader->sim;
    uint32_t scene;
    uint32_t kind;
    if (reader->whole)
        return spawn_as_saved(reader);
    if (!take_name(reader, NAME_SCENE, &scene) || !take_name(reader, NAME_KIND, &kind))
        return false;

    const uint32_t id = actor_spawn(sim, kind, (koma_vec){0}, &sim->state.restartable.random);
    if (id == NONE)
        return report_add(reader->words.report, sim->error.status, reader->words.line.place, "%s",
                          sim->error.message);
    sim_actor(sim, id)->scene = (uint16_t)scene;
    return apply_settings(reader, id, (struct word){"", 0});
}
