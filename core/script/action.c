/* The actions of statements. One on an actor that is gone, or at a place that is gone or in another
 * scene, does nothing. */
#include "core/script/builtins.h"
#include "core/script/condition.h"
#include "core/script/restart_loop.h"
#include "core/script/spelling.h"
#include "core/script/thread.h"
#include "core/script/touch.h"
#include "core/script/values.h"
#include "core/state/attention.h"
#include "core/state/fields.h"
#include "core/state/rules_changes.h"
#include "core/state/scene.h"
#include "core/state/seats.h"
#include "core/state/visit.h"
#include "core/state/walk_order.h"

enum {
    SPAWN_STEPS = 64,
    WALK_STEPS = 64,
};

static struct sim *sim_of(const struct application *call)
{
    return call->machine->running->sim;
}

void action_inline(const struct application *call)
{
    /* The generator gives such a verb no OP_ACT. */
    (void)call;
    assert(false);
}

/* ---- The thread ---- */

void action_queue(const struct application *call)
{
    call->machine->thread->state = THREAD_QUEUED;
}

void action_wait(const struct application *call)
{
    const int32_t ticks = value_truncated(call->operands[0]);
    if (ticks > 0) {
        call->machine->thread->state = THREAD_WAITING;
        call->machine->thread->ticks = (uint32_t)ticks;
    }
}

void action_stop(const struct application *call)
{
    call->machine->thread->state = THREAD_ENDED;
}

void action_fail_assertion(const struct application *call)
{
    machine_fail(call->machine, KOMA_ASSERTION_FAILED, "assertion failed: %s",
                 condition_reason(call->machine, call->statement->source).text);
}

/* ---- Actors ---- */

/* The actor that a statement moves, or NONE. */
static uint32_t moved_actor(const struct application *call)
{
    const struct thread *thread = call->machine->thread;
    const uint32_t id = value_actor(call->sim, call->operands[0]);
    return thread->is_abandoned && id == thread->player ? NONE : id;
}

static bool field_moves(enum field field)
{
    return field == FIELD_X || field == FIELD_Y || field == FIELD_COLUMN || field == FIELD_ROW ||
           field == FIELD_VX || field == FIELD_VY;
}

void action_set_own_var(const struct application *call)
{
    const uint32_t var = call->statement->index;
    struct value *own_vars = value_own_vars(call->machine, call->operands[0]);
    struct value value = call->operands[1];
    if (own_vars && value_fit(call->machine, call->sim->map->own_vars.at[var].holds, &value))
        *machine_own_var(call->machine, own_vars, var) = value;
}

/* As field_set takes it. */
static bool field_operand(const struct application *call, enum field field, int64_t *decimal)
{
    const struct value value = call->operands[1];
    uint32_t index = NO_SPRITE;
    if (FIELDS[field].type == TYPE_MODEL && !value_model(call->machine, value, &index))
        return false;
    if (FIELDS[field].type == TYPE_SPRITE &&
        (value_type(value) == VALUE_INDEX || value_is_true(call->machine, value)) &&
        !value_index(call->machine, value, NAME_SPRITE, "sprite", &index))
        return false;
    *decimal = FIELDS[field].uses & USE_READ_NAME ? decimal_of(index) : value_decimal(value);
    return true;
}

void action_set_field(const struct application *call)
{
    const enum field field = (enum field)call->statement->index;
    const uint32_t id =
        field_moves(field) ? moved_actor(call) : value_actor(call->sim, call->operands[0]);
    int64_t decimal;
    if (id == NONE || !field_operand(call, field, &decimal))
        return;
    if (field == FIELD_MODEL && model_has((uint32_t)decimal_whole(decimal), MODEL_FALLS) &&
        !sim_traits(call->sim, id)->solid) {
        machine_fail(call->machine, KOMA_MALFORMED,
                     "an actor that is not solid would fall through every floor; add 'solid' to "
                     "its line or its kind");
        return;
    }
    if (call->machine->set_up.is_running && id == call->machine->thread->player)
        call->machine->set_up.fields |= (uint32_t)machine_sets_up(call->machine) << field;
    census_adjust(call->sim, call->machine->census, id, -1);
    field_set(sim_of(call), id, field, decimal);
    if (field == FIELD_HIDDEN)
        touches_note_taken(call->machine->running, id);
    census_adjust(call->sim, call->machine->census, id, 1);
}

void action_place(const struct application *call)
{
    const uint32_t id = moved_actor(call);
    koma_vec at;
    if (id == NONE || !value_position(call->machine, call->operands[1], &at))
        return;
    census_adjust(call->sim, call->machine->census, id, -1);
    actor_place(sim_of(call), id, at);
    census_adjust(call->sim, call->machine->census, id, 1);
}

void action_remove(const struct application *call)
{
    const uint32_t id = value_actor(call->sim, call->operands[0]);
    if (id == NONE)
        return;
    struct thread *thread = call->machine->thread;
    thread->removed_self |= subject_actor(call->sim, thread->self) == id;
    thread->removed_other |= subject_actor(call->sim, thread->other) == id;
    census_adjust(call->sim, call->machine->census, id, -1);
    actor_remove(sim_of(call), id);
    touches_note_taken(call->machine->running, id);
    census_adjust(call->sim, call->machine->census, id, 1);
}

static int64_t spawn_setting(const struct application *call, enum spawn_operand operand,
                             int64_t otherwise)
{
    const struct value value = call->operands[operand];
    return value_type(value) == VALUE_ABSENT ? otherwise : value_decimal(value);
}

static koma_vec shifted(koma_vec at, int64_t x, int64_t y)
{
    return (koma_vec){coordinate_clamp(at.x + x), coordinate_clamp(at.y + y)};
}

void action_spawn(const struct application *call)
{
    struct machine *machine = call->machine;
    struct sim *sim = sim_of(call);
    uint32_t kind;
    koma_vec at;
    machine->thread->spawned = (struct subject){.kind = SUBJECT_NOBODY};
    if (!value_position(machine, call->operands[SPAWN_AT], &at) ||
        !value_index(machine, call->operands[SPAWN_KIND], NAME_KIND, "kind", &kind))
        return;
    const koma_fixed dir = angle_wrap(spawn_setting(call, SPAWN_DIR, sim->map->kinds.at[kind].dir));
    const koma_vec ahead =
        vec_along(angle_direction(dir), decimal_fixed(spawn_setting(call, SPAWN_AHEAD, 0)));
    at =
        shifted(at, spawn_setting(call, SPAWN_OFFSET_X, 0), spawn_setting(call, SPAWN_OFFSET_Y, 0));

    const uint32_t heap_size = machine->heap->size;
    uint32_t random = *machine_random(machine);
    const uint32_t id = actor_spawn(sim, kind, shifted(at, ahead.x, ahead.y), &random);
    if (id == NONE) {
        sim->error.line = call->statement->line;
        return;
    }
    *machine_random(machine) = random;
    actor_set_dir(sim, id, dir);
    if (value_type(call->operands[SPAWN_SPEED]) != VALUE_ABSENT)
        actor_set_speed(sim, id, decimal_fixed(spawn_setting(call, SPAWN_SPEED, 0)));
    census_adjust(sim, machine->census, id, 1);
    machine->thread->spawned = subject_of_actor(sim, id);
    machine_charge(machine, SPAWN_STEPS + machine->heap->size - heap_size);
}

static void start_walk(const struct application *call, uint32_t id, koma_vec at)
{
    struct sim *sim = sim_of(call);
    struct thread *thread = call->machine->thread;
    if (rules_have(sim, CHANGE_PATROLS_GIVE_WAY))
        thread->patrol = (uint8_t)thread_patrol(call->machine, id);
    thread->gave_way = walk_order_outranks(walk_order_find(sim, id), thread->patrol);
    if (thread->gave_way)
        return;
    if (thread->patrol == PATROL_NONE)
        attention_note_walk(sim, id);
    walk_order_start(sim, id, at, value_actor(sim, call->operands[1]), true);
    struct walk_order *order = walk_order_find(sim, id);
    if (order)
        order->patrol = thread->patrol;
}

void action_walk(const struct application *call)
{
    struct thread *thread = call->machine->thread;
    const uint32_t id = moved_actor(call);
    koma_vec at;
    thread->gave_way = false;
    thread->patrol = PATROL_NONE;
    if (id != NONE && value_position(call->machine, call->operands[1], &at))
        start_walk(call, id, at);
    machine_charge(call->machine, WALK_STEPS);
    thread->walker = id == NONE ? (struct actor_ref){0} : actor_ref_of(call->sim, id);
    if (rules_have(call->sim, CHANGE_WALKS_TAKE_A_TICK) || thread_is_walking(call->sim, thread))
        thread->state = THREAD_WALKING;
}

void action_walk_off(const struct application *call)
{
    const uint32_t id = moved_actor(call);
    if (id != NONE)
        walk_order_cancel(sim_of(call), id);
}

/* ---- The scene and the game ---- */

void action_set_tile(const struct application *call)
{
    struct value *given = &call->operands[1];
    uint32_t symbol = value_is(*given, ANY_NUMBER) ? (uint32_t)value_truncated(*given) : NONE;
    if (symbol == NONE && value_is(*given, ANY_TEXT) &&
        machine_items(call->machine, given).count == 1)
        symbol = (uint32_t)value_int32(*machine_items(call->machine, given).at);
    struct brief brief;
    koma_vec at;
    if (!map_has_tile(call->sim->map, symbol)) {
        const struct word word =
            value_brief(call->sim, &call->machine->heaps, *given, true, &brief);
        machine_fail(call->machine, KOMA_MALFORMED, "the map has no tile %.*s", WORD_ARGS(word));
    } else if (value_position(call->machine, call->operands[0], &at)) {
        scene_change_tile(sim_of(call), tile_of(at), (uint8_t)symbol);
        if (sim_stopped(call->sim))
            sim_of(call)->error.line = call->statement->line;
    }
}

/* False for an actor that is gone, or after a mistake. */
static bool take_destination(const struct application *call, struct marker *marker)
{
    const koma_map *map = call->sim->map;
    const struct value to = call->operands[0];
    struct location place;
    uint32_t index;
    if (value_place(call->machine, to, &place))
        *marker = (struct marker){.scene = place.scene, .at = position_clamp(place.at), .dir = -1};
    else if (value_is(to, ANY_NAME) && value_index(call->machine, to, NAME_SCENE, "scene", &index))
        *marker =
            map->markers.at[index + (value_is(to, ANY_TEXT) ? map->program->first_entrance : 0)];
    else
        return false;
    return true;
}

void action_go(const struct application *call)
{
    take_destination(call, &sim_of(call)->requests.go);
}

void action_visit(const struct application *call)
{
    struct machine *machine = call->machine;
    struct requests *requests = &sim_of(call)->requests;
    struct marker to;
    if (!take_destination(call, &to) || scene_is_under_way(call->sim, to.scene))
        return;
    if (requests->visit.scene != NONE || machine->running->is_departing) {
        machine->thread->state = THREAD_KNOCKING;
    } else if (call->sim->state.restartable.visits.count == VISIT_DEPTH_MAX) {
        machine_fail(machine, KOMA_OVER_LIMIT, "visits may nest at most %d deep", VISIT_DEPTH_MAX);
    } else {
        requests->visit = to;
        machine->thread->state = THREAD_VISITING;
    }
}

void action_leave(const struct application *call)
{
    sim_of(call)->requests.leave |= call->sim->state.restartable.visits.count > 0;
    action_stop(call);
}

void action_restart(const struct application *call)
{
    const struct thread *thread = call->machine->thread;
    struct sim *sim = sim_of(call);
    if (!thread->is_caused)
        sim->requests.restart = true;
    else if (!thread->is_orphan && !thread->is_abandoned)
        restart_request(sim, thread->player);
    if (sim->requests.restart && rules_have(sim, CHANGE_RESTART_ENDS_HANDLER))
        restart_loop_break(sim, thread);
    else if (!sim->requests.restart && !thread->is_orphan &&
             player_stays(machine_player(call->machine)))
        restart_loop_renew(call->machine);
    action_stop(call);
}

void action_finish(const struct application *call)
{
    struct restartable_state *now = &sim_of(call)->state.restartable;
    now->finished = true;
    now->lost = call->statement->loses;
    now->scripts.ending_statement = call->machine->thread->statement;
    now->scripts.ending.count = 0;
    if (call->statement->index != NONE)
        machine_add_letters(call->machine, call->statement->index, &(bool){false},
                            &now->scripts.ending);
}
