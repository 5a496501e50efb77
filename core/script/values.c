#include "core/script/values.h"

#include "core/map/tiles.h"
#include "core/script/spelling.h"

bool value_is_true(const struct machine *machine, struct value value)
{
    if (value_is(value, ANY_NUMBER))
        return value_decimal(value) != 0;
    if (value_is(value, ANY_SEQUENCE))
        return machine_items(machine, &value).count > 0;
    return value_type(value) == VALUE_ACTOR ? value_actor(machine->sim, value) != NONE
                                            : value_is(value, ANY_PLACE & ~ONLY(VALUE_NONE));
}

/* ---- Comparing ---- */

static bool are(struct value left, struct value right, type_set types)
{
    return value_is(left, types) && value_is(right, types);
}

/* By code point. Below 0 if the left one comes first. */
static int64_t texts_order(struct machine *machine, struct value left, struct value right)
{
    const struct items a = machine_items(machine, &left);
    const struct items b = machine_items(machine, &right);
    uint32_t i = 0;
    while (i < a.count && i < b.count && a.at[i].bits == b.at[i].bits)
        i++;
    machine_charge(machine, i);
    return i < a.count && i < b.count ? (int64_t)value_int32(a.at[i]) - value_int32(b.at[i])
                                      : (int64_t)a.count - b.count;
}

/* Two actors are equal if they are one actor. Otherwise an actor stands for its place. */
static bool places_equal(const struct machine *machine, struct value left, struct value right)
{
    struct location a;
    struct location b;
    if (are(left, right, ONLY(VALUE_ACTOR)))
        return value_id(left) == value_id(right) &&
               value_generation(left) == value_generation(right);
    const bool has_a = value_location(machine->sim, &machine->heaps, left, &a);
    const bool has_b = value_location(machine->sim, &machine->heaps, right, &b);
    return has_a && has_b ? a.scene == b.scene && vec_equal(a.at, b.at) : has_a == has_b;
}

/* Text of one character equals what that character does, such as a tile's symbol. */
static bool text_has_code(const struct machine *machine, struct value text, struct value number)
{
    const struct items symbols = machine_items(machine, &text);
    return symbols.count == 1 && value_decimal(*symbols.at) == value_decimal(number);
}

bool lists_too_deep(struct machine *machine)
{
    return machine_fail(machine, KOMA_OVER_LIMIT,
                        "lists may nest at most %d deep here; does a list hold itself?",
                        NESTING_MAX);
}

static bool equal_within(struct machine *machine, struct value left, struct value right,
                         uint32_t depth)
{
    if (left.bits == right.bits)
        return true;
    if (are(left, right, ANY_NUMBER))
        return value_decimal(left) == value_decimal(right);
    if (are(left, right, ANY_TEXT))
        return texts_order(machine, left, right) == 0;
    if (are(left, right, ANY_NUMBER | ANY_TEXT))
        return value_is(left, ANY_NUMBER) ? text_has_code(machine, right, left)
                                          : text_has_code(machine, left, right);
    if (!are(left, right, ANY_LIST))
        return are(left, right, ANY_PLACE) && places_equal(machine, left, right);
    if (depth == NESTING_MAX)
        return lists_too_deep(machine);
    const struct items a = machine_items(machine, &left);
    const struct items b = machine_items(machine, &right);
    for (uint32_t i = 0; i < a.count && a.count == b.count; i++)
        if (!machine_charge(machine, 2) || !equal_within(machine, a.at[i], b.at[i], depth + 1))
            return false;
    return a.count == b.count;
}

bool values_equal(struct machine *machine, struct value left, struct value right)
{
    return equal_within(machine, left, right, 0);
}

/* ---- Adding ---- */

static bool join(struct machine *machine, enum value_type type, struct value left,
                 struct value right, struct value *joined)
{
    const uint32_t first = machine_items(machine, &left).count;
    const uint32_t second = machine_items(machine, &right).count;
    if (!machine_make(machine, type, first + second, joined))
        return false;
    struct value *items = machine_items(machine, joined).at;
    array_copy(items, machine_items(machine, &left).at, first * sizeof *items);
    array_copy(items + first, machine_items(machine, &right).at, second * sizeof *items);
    return true;
}

/* The right one counts as so many tiles from 0,0. A difference of two places is a pair. */
static bool shift_place(struct machine *machine, int64_t sign, struct value left,
                        struct value right, struct value *result)
{
    struct location a;
    struct location b;
    *result = value_make(VALUE_NONE, 0);
    if (!value_place(machine, left, &a) || !value_place(machine, right, &b))
        return true;
    uint32_t scene = a.is_pair ? PAIR_SCENE : a.scene;
    if (!b.is_pair && (sign < 0 || a.is_pair))
        scene = sign < 0 ? PAIR_SCENE : b.scene;
    const koma_vec at = place_clamp(scene, a.at.x + sign * (b.at.x - KOMA_TILE / 2),
                                    a.at.y + sign * (b.at.y - KOMA_TILE / 2));
    return machine_make_place(machine, scene, at, result);
}

bool values_combine(struct machine *machine, enum binary binary, struct value left,
                    struct value right, struct value *result)
{
    const struct node *node = &machine->program->nodes.at[machine_site(machine)->node];
    const type_set left_type = (type_set)ONLY(value_type(left));
    const type_set right_type = (type_set)ONLY(value_type(right));
    const bool joins_symbols = binary == BINARY_ADD && are(left, right, ONLY(VALUE_SYMBOL));
    if (are(left, right, ANY_NUMBER) && !joins_symbols) {
        if (node_joins(node, left_type | right_type))
            return machine_spell(machine, (struct value[]){left, right}, 2, result);
        *result =
            binary_compares(binary)
                ? whole_value(comparison_holds(binary, value_decimal(left), value_decimal(right)))
                : numbers_combine(binary, left, right);
        return true;
    }
    if (binary == BINARY_EQUAL || binary == BINARY_UNEQUAL) {
        *result = whole_value(values_equal(machine, left, right) == (binary == BINARY_EQUAL));
        return !machine_failed(machine);
    }
    const type_set types = binary_types(binary, left_type, right_type);
    if (!types) {
        return machine_fail(
            machine, KOMA_MALFORMED, "%s",
            wrong_operands_message(node->source, binary, left_type, right_type).text);
    }
    if (binary_compares(binary)) {
        *result = whole_value(comparison_holds(binary, texts_order(machine, left, right), 0));
        return !machine_failed(machine);
    }
    if (are(left, right, ANY_TEXT) || are(left, right, ANY_LIST))
        return join(machine, types & ANY_LIST ? VALUE_LIST : VALUE_TEXT, left, right, result);
    if (types & ONLY(VALUE_TEXT))
        return machine_spell(machine, (struct value[]){left, right}, 2, result);
    return shift_place(machine, binary == BINARY_ADD ? 1 : -1, left, right, result);
}

bool value_fit(struct machine *machine, type_set holds, struct value *value)
{
    if (holds == ONLY(VALUE_WHOLE))
        *value = whole_value(value_truncated(*value));
    else if (holds == ONLY(VALUE_FRACTION))
        *value = fraction_value(value_decimal(*value));
    else if (!value_is(*value, holds))
        return machine_spell(machine, (struct value[]){*value}, 1, value);
    return true;
}

/* ---- Actors and places ---- */

struct value subject_value(const koma_map *map, struct subject subject)
{
    if (subject.kind == SUBJECT_ACTOR)
        return actor_value(subject.index, subject.generation, subject.traits);
    if (subject.kind == SUBJECT_NOBODY)
        return value_make(VALUE_NONE, 0);
    return tile_value(subject.scene, scene_tile_at(&map->scenes.at[subject.scene], subject.index),
                      subject.symbol);
}

struct subject value_subject(const struct sim *sim, struct value value)
{
    if (value_type(value) == VALUE_TOUCHED) {
        const uint32_t scene = value_tile_scene(value);
        return (struct subject){
            .kind = SUBJECT_TILE,
            .symbol = value_tile_symbol(value),
            .scene = (uint16_t)scene,
            .index = scene_tile_index(&sim->map->scenes.at[scene], value_tile(value))};
    }
    if (value_type(value) != VALUE_ACTOR)
        return (struct subject){.kind = SUBJECT_NOBODY};
    const uint32_t id = value_actor(sim, value);
    return (struct subject){.kind = SUBJECT_ACTOR,
                            .index = value_id(value),
                            .generation = id == NONE ? value_generation(value)
                                                     : sim_actor(sim, id)->generation,
                            .traits = value_traits(value)};
}

bool value_is_alive(const struct sim *sim, struct value value)
{
    const uint32_t id = value_actor(sim, value);
    return id != NONE && !(sim_actor(sim, id)->flags & ACTOR_DOOMED);
}

static bool was_removed_by(const struct thread *thread, struct subject subject)
{
    return (thread->removed_self && subject_equals(thread->self, subject)) ||
           (thread->removed_other && subject_equals(thread->other, subject));
}

struct actor_view value_view(const struct machine *machine, struct value value)
{
    const struct sim *sim = machine->sim;
    const uint32_t id = value_actor(sim, value);
    if (id != NONE)
        return actor_view_of(sim, id);
    const struct actor_view remains = remains_find(sim, value);
    const bool is_hidden = remains.actor && machine_is_in_while(machine) &&
                           !was_removed_by(machine->thread, value_subject(sim, value));
    return is_hidden ? (struct actor_view){0} : remains;
}

struct value *value_own_vars(const struct machine *machine, struct value value)
{
    const struct thread *thread = machine->thread;
    struct value *own_vars = value_view(machine, value).own_vars;
    if (own_vars || value_type(value) != VALUE_ACTOR || !thread->is_caused)
        return own_vars;
    return value_id(value) == thread->player && *sim_player(machine->sim, thread->player)->name
               ? sim_own_vars(machine->sim, thread->player)
               : NULL;
}

bool value_location(const struct sim *sim, const struct heaps *heaps, struct value value,
                    struct location *location)
{
    const uint32_t id = value_actor(sim, value);
    if (id != NONE) {
        *location = actor_location(sim_actor(sim, id));
    } else if (value_is(value, ONLY(VALUE_TILE) | ONLY(VALUE_TOUCHED))) {
        *location = (struct location){.scene = value_tile_scene(value),
                                      .at = tile_centre(value_tile(value))};
    } else if (value_type(value) == VALUE_POINT) {
        const struct value *parts = value_items(heaps, &value).at;
        *location = (struct location){.scene = (uint32_t)value_int32(parts[0]),
                                      .at = {value_int32(parts[1]), value_int32(parts[2])}};
    } else {
        return false;
    }
    location->is_pair = location->scene == PAIR_SCENE;
    if (location->is_pair)
        location->scene = sim->state.restartable.scene;
    return true;
}

bool value_place(const struct machine *machine, struct value value, struct location *location)
{
    const struct sim *sim = machine->sim;
    if (value_location(sim, &machine->heaps, value, location))
        return true;
    const struct actor *last = was_removed_by(machine->thread, value_subject(sim, value))
                                   ? remains_find(sim, value).actor
                                   : NULL;
    if (last)
        *location = actor_location(last);
    return last != NULL;
}

bool value_position(const struct machine *machine, struct value value, koma_vec *at)
{
    struct location location;
    if (!value_place(machine, value, &location))
        return false;
    *at = position_clamp(location.at);
    return location.scene == machine->sim->state.restartable.scene;
}

/* ---- Names ---- */

enum {
    LOOKUP_STEPS = 24
};

static bool unknown_name(struct machine *machine, const char *what, struct word name)
{
    return machine_fail(machine, KOMA_MALFORMED, "the map has no %s '%.*s'", what, WORD_ARGS(name));
}

static struct word name_of(struct machine *machine, struct value name, struct brief *brief)
{
    machine->fuel -= LOOKUP_STEPS;
    return value_brief(machine->sim, &machine->heaps, name, false, brief);
}

bool value_index(struct machine *machine, struct value name, enum name_space space,
                 const char *what, uint32_t *index)
{
    *index = (uint32_t)value_int32(name);
    if (value_type(name) == VALUE_INDEX)
        return true;
    struct brief brief;
    const struct word word = name_of(machine, name, &brief);
    *index = map_find(machine->sim->map, space, NONE, word.text, word.length);
    return *index != NONE || unknown_name(machine, what, word);
}

bool value_model(struct machine *machine, struct value name, uint32_t *model)
{
    *model = (uint32_t)value_int32(name);
    if (value_type(name) == VALUE_INDEX)
        return true;
    struct brief brief;
    struct report unheard = {0};
    const struct word word = name_of(machine, name, &brief);
    const struct line line = line_of(word.text, word.length, (struct place){0});
    const struct words words = words_of(&line, &unheard);
    return model_read(machine->sim->map, &words, word, model) ||
           unknown_name(machine, "model", word);
}

bool value_pick(struct machine *machine, struct value name, struct who *who)
{
    const koma_map *map = machine->sim->map;
    *who = value_type(name) == VALUE_WHO
               ? value_who(name)
               : (struct who){value_actor(machine->sim, name), NONE, NONE};
    if (!value_is(name, ANY_TEXT))
        return true;
    struct brief brief;
    const struct word word = name_of(machine, name, &brief);
    if (word_is(word, "player")) {
        *who = ANY_PLAYER;
        return true;
    }
    who->kind = map_find(map, NAME_KIND, NONE, word.text, word.length);
    who->tag = map_find(map, NAME_TAG, NONE, word.text, word.length);
    if (who->kind != NONE || who->tag != NONE)
        return true;
    who->actor =
        map_find(map, NAME_ACTOR, machine->sim->state.restartable.scene, word.text, word.length);
    return who->actor != NONE || unknown_name(machine, "kind, tag or actor", word);
}
