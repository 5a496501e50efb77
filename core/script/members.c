/* The actors that a script can name, and what follows their dot. Of no actor, numbers read 0 and
 * texts are empty. */
#include "core/map/tiles.h"
#include "core/script/builtins.h"
#include "core/script/spelling.h"
#include "core/script/values.h"
#include "core/state/fields.h"
#include "core/state/scene.h"
#include "core/state/seats.h"

/* To an orphan, whoever has its player's seat is a stranger. */
static struct value unless_orphaned(const struct application *call, struct value value)
{
    const struct thread *thread = call->machine->thread;
    return thread->is_orphan && value_type(value) == VALUE_ACTOR &&
                   value_id(value) == thread->player
               ? value_make(VALUE_NONE, 0)
               : value;
}

struct value member_player(const struct application *call)
{
    return unless_orphaned(call, value_of_actor(call->sim, call->machine->thread->player));
}

struct value member_self(const struct application *call)
{
    return unless_orphaned(call, subject_value(call->sim->map, call->machine->thread->self));
}

struct value member_other(const struct application *call)
{
    return unless_orphaned(call, subject_value(call->sim->map, call->machine->thread->other));
}

struct value member_spawned(const struct application *call)
{
    return subject_value(call->sim->map, call->machine->thread->spawned);
}

/* Where a `spawn` with no `at=` puts its actor. */
struct value member_spawner(const struct application *call)
{
    return call->machine->thread->self.kind == SUBJECT_NOBODY ? member_player(call)
                                                              : member_self(call);
}

/* A number is a tile's symbol, and a place stands for the tile that is there. */
struct value member_is(const struct application *call)
{
    const koma_map *map = call->sim->map;
    const struct value value = call->operands[0];
    struct who who;
    koma_vec at;
    if (!value_pick(call->machine, call->operands[1], &who))
        return whole_value(0);
    if (value_is(value, ANY_ACTOR))
        return whole_value(subject_is(map, value_subject(call->sim, value), who));
    uint32_t symbol = value_is(value, ANY_NUMBER) ? (uint32_t)value_truncated(value) : 0;
    if (value_position(call->machine, value, &at))
        symbol = scene_symbol(call->sim, tile_of(at));
    return whole_value(map_has_tile(map, symbol) &&
                       who_matches(who, NONE, NONE, map->tiles[symbol].tags));
}

struct value member_own_var(const struct application *call)
{
    struct value *own_vars = value_own_vars(call->machine, call->operands[0]);
    if (own_vars) {
        const struct value value = own_vars[call->node->index];
        return value_type(value) == VALUE_LIST
                   ? *machine_own_var(call->machine, own_vars, call->node->index)
                   : value;
    }
    struct value blank = call->sim->map->own_vars.at[call->node->index].initial;
    machine_copy(call->machine, &blank);
    return blank;
}

static struct value text_value(const struct application *call, const char *text)
{
    struct value made = {0};
    machine_make_text(call->machine, text, &made);
    return made;
}

struct value member_field(const struct application *call)
{
    const enum field field = (enum field)call->node->index;
    const struct actor *actor = value_view(call->machine, call->operands[0]).actor;
    struct location place = {0};
    const struct field_info *info = &FIELDS[field];
    const bool is_name = info->uses & USE_READ_NAME;
    const bool is_fixed = info->type == TYPE_FIXED;
    int32_t stored = 0;
    if (actor && field == FIELD_ALIVE)
        stored = value_is_alive(call->sim, call->operands[0]);
    else if (actor)
        stored = field_get(actor, field);
    else if (value_location(call->sim, &call->machine->heaps, call->operands[0], &place))
        stored = field_get(&(struct actor){.at = place.at}, field);
    /* Neither answer would suit both a place and an offset. */
    if (place.is_pair && (field == FIELD_X || field == FIELD_Y))
        machine_fail(call->machine, KOMA_MALFORMED,
                     "'%.*s' asks a pair for units, but it has only a column and a row; for a "
                     "distance, write a.%s - b.%s",
                     WORD_ARGS(call->node->source), info->name, info->name);
    if (is_name)
        return text_value(call, actor ? field_word(call->sim->map, field, stored) : "");
    return is_fixed ? fraction_value(stored) : whole_value(stored);
}

/* Where a place or an actor is, or where a removed actor last was. */
static bool locate(const struct application *call, struct location *location)
{
    const struct actor *actor = value_view(call->machine, call->operands[0]).actor;
    if (actor)
        *location = actor_location(actor);
    return actor || value_location(call->sim, &call->machine->heaps, call->operands[0], location);
}

struct value member_at(const struct application *call)
{
    struct value place = value_make(VALUE_NONE, 0);
    struct location location;
    if (locate(call, &location))
        machine_make_place(call->machine, location.scene, position_clamp(location.at), &place);
    return place;
}

struct value member_scene(const struct application *call)
{
    struct location location;
    const bool exists = locate(call, &location);
    return text_value(call, exists ? map_name(call->sim->map, NAME_SCENE, location.scene) : "");
}

struct value member_kind(const struct application *call)
{
    const struct actor *actor = value_view(call->machine, call->operands[0]).actor;
    const char *name = actor ? traits_kind_name(call->sim->map, actor->traits) : "";
    const struct value text = text_value(call, name);
    return *name && value_type(text) == VALUE_TEXT ? as_group_name(text) : text;
}

struct value member_name(const struct application *call)
{
    if (!value_view(call->machine, call->operands[0]).actor)
        return text_value(call, "");
    const uint32_t id = value_id(call->operands[0]);
    if (actor_is_player(call->sim, id))
        return text_value(call, player_name(call->sim, id).text);
    return text_value(call, actor_name(call->sim, id));
}

struct value member_seat(const struct application *call)
{
    const uint32_t id = value_actor(call->sim, call->operands[0]);
    return whole_value(actor_is_player(call->sim, id) ? (int32_t)id + 1 : 0);
}
