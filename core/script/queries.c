/* The functions that ask about the scene and the game. */
#include <string.h>

#include "core/base/sort.h"
#include "core/base/unicode.h"
#include "core/script/builtins.h"
#include "core/script/scripts.h"
#include "core/script/spelling.h"
#include "core/script/values.h"
#include "core/state/scene.h"

static koma_vec position_of_pair(const struct value *pair)
{
    return pair_of_tiles(value_decimal(pair[0]), value_decimal(pair[1]));
}

static bool wrong_arguments(const struct application *call)
{
    const struct function_info *info = &FUNCTIONS[call->node->function];
    machine_fail(call->machine, KOMA_MALFORMED,
                 "'%.*s' does not fit %s(%s), where a PLACE is one value or two numbers",
                 WORD_ARGS(call->node->source), info->name, info->arguments);
    return false;
}

/* Takes `count` places from the operands, and gives in `taken` how many those were. False if any is
 * gone or in another scene, or after a mistake. `taken` is NULL where no operand may follow. */
static bool take_places(const struct application *call, koma_vec *places, uint32_t count,
                        uint32_t *taken)
{
    const struct value *operands = call->operands;
    uint32_t next = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (next + 1 < call->count && value_is(operands[next], ANY_NUMBER) &&
            value_is(operands[next + 1], ANY_NUMBER)) {
            places[i] = position_clamp(position_of_pair(operands + next));
            next += 2;
        } else if (next == call->count || !value_is(operands[next], ANY_PLACE)) {
            return wrong_arguments(call);
        } else if (!value_position(call->machine, operands[next++], &places[i])) {
            return false;
        }
    }
    if (taken)
        *taken = next;
    return taken || next == call->count || wrong_arguments(call);
}

struct value query_place(const struct application *call)
{
    struct value place = {0};
    machine_make_place(call->machine, PAIR_SCENE, position_of_pair(call->operands), &place);
    return place;
}

/* ---- Tiles ---- */

struct value query_tile(const struct application *call)
{
    koma_vec at;
    return whole_value(take_places(call, &at, 1, NULL) ? scene_symbol(call->sim, tile_of(at)) : 0);
}

struct value query_solid(const struct application *call)
{
    koma_vec at;
    return whole_value(take_places(call, &at, 1, NULL) &&
                       (scene_tile_flags(call->sim, tile_of(at)) & TILE_SOLID));
}

struct value query_sees(const struct application *call)
{
    koma_vec ends[2];
    if (!take_places(call, ends, 2, NULL))
        return whole_value(0);
    const koma_vec tiles = vec_sub(tile_of(ends[1]), tile_of(ends[0]));
    machine_charge(call->machine, 2 * (uint64_t)(abs32(tiles.x) + abs32(tiles.y)));
    return whole_value(scene_line_is_clear(call->sim, ends[0], ends[1]));
}

struct value query_distance(const struct application *call)
{
    koma_vec ends[2];
    if (!take_places(call, ends, 2, NULL))
        return fraction_value(DECIMAL_MAX);
    const koma_vec way = vec_sub(ends[1], ends[0]);
    return fraction_value(square_root((uint64_t)vec_dot(way, way)));
}

struct value query_angle(const struct application *call)
{
    koma_vec ends[2];
    return fraction_value(take_places(call, ends, 2, NULL) ? vec_angle(vec_sub(ends[1], ends[0]))
                                                           : 0);
}

/* ---- Actors ---- */

struct value query_actor_at(const struct application *call)
{
    struct machine *machine = call->machine;
    struct tile_search search = {.found = NONE};
    struct who who;
    koma_vec at;
    uint32_t taken;
    if (!take_places(call, &at, 1, &taken))
        return value_make(VALUE_NONE, 0);
    if (taken + 1 < call->count ||
        (taken < call->count && !value_is(call->operands[taken], ANY_WHO)))
        wrong_arguments(call);
    else if (taken == call->count || value_pick(machine, call->operands[taken], &who))
        search = census_search_tile(call->sim, machine->census, tile_of(at),
                                    taken < call->count ? &who : NULL);
    machine_allocated(machine, !search.failed);
    machine_charge(machine, 2 * (uint64_t)search.looked_at);
    return search.found == NONE ? value_make(VALUE_NONE, 0)
                                : value_of_actor(call->sim, search.found);
}

static int compare_ids(const void *a, const void *b)
{
    return (int)value_id(*(const struct value *)a) - (int)value_id(*(const struct value *)b);
}

/* Adds those of `ids` that count, and whose ACTOR_UNBORN flag is `unborn`. */
static uint32_t add_actors(const struct sim *sim, const id_array *ids, uint8_t unborn,
                           struct who who, struct value *found)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < ids->count; i++)
        if ((sim_actor(sim, ids->at[i])->flags & ACTOR_UNBORN) == unborn &&
            census_picks(sim, ids->at[i], who))
            found[count++] = value_of_actor(sim, ids->at[i]);
    return count;
}

struct value query_actors(const struct application *call)
{
    const struct sim *sim = call->sim;
    struct machine *machine = call->machine;
    const uint32_t most = sim->scene_actors.count + sim->changed.count;
    struct value list = {0};
    struct who who;
    if (!value_pick(machine, call->operands[0], &who) ||
        !machine_charge(machine, 2 * (uint64_t)most) ||
        !machine_allocated(machine, ARRAY_RESERVE(&machine->spare, most)))
        return list;
    const uint32_t born = add_actors(sim, &sim->scene_actors, 0, who, machine->spare.at);
    const uint32_t count =
        born + add_actors(sim, &sim->changed, ACTOR_UNBORN, who, machine->spare.at + born);
    if (count > born && machine_charge(machine, 32 * (uint64_t)count))
        sort_stably(machine->spare.at, count, sizeof list, compare_ids);
    if (machine_make(machine, VALUE_LIST, count, &list))
        array_copy(machine_items(machine, &list).at, machine->spare.at, count * sizeof list);
    return list;
}

struct value query_count(const struct application *call)
{
    struct who who;
    const int32_t count = value_pick(call->machine, call->operands[0], &who)
                              ? census_count(call->sim, call->machine->census, who)
                              : 0;
    return whole_value(machine_allocated(call->machine, count >= 0) ? count : 0);
}

/* ---- The game ---- */

struct value query_held(const struct application *call)
{
    return whole_value(input_held(&machine_player(call->machine)->input,
                                  (koma_button)value_int32(call->operands[0])));
}

/* A new line in the page counts as a space, and an accent may be typed in either way. */
struct value query_says(const struct application *call)
{
    const struct window *window = &machine_player(call->machine)->window;
    const struct items text = machine_items(call->machine, &call->operands[0]);
    if (window->phase == WINDOW_CLOSED || window->phase == WINDOW_CLOSING ||
        text.count > TEXT_MAX_LETTERS)
        return whole_value(0);
    int32_t page[TEXT_MAX_LETTERS];
    int32_t part[TEXT_MAX_LETTERS];
    assert(window->page.length <= TEXT_MAX_LETTERS);
    for (uint32_t i = 0; i < window->page.length; i++)
        page[i] = window->letters.at[i].code == '\n' ? ' ' : window->letters.at[i].code;
    for (uint32_t i = 0; i < text.count; i++)
        part[i] = value_int32(text.at[i]);
    const uint32_t page_count = unicode_compose(page, window->page.length);
    const uint32_t part_count = unicode_compose(part, text.count);
    machine_charge(call->machine,
                   (uint64_t)window->page.length * (2 + text.count / 16) + text.count);
    for (uint32_t start = 0; start + part_count <= page_count; start++)
        if (memcmp(page + start, part, part_count * sizeof *part) == 0)
            return whole_value(1);
    return whole_value(0);
}

struct value query_tick(const struct application *call)
{
    return whole_value((int32_t)call->sim->state.tick);
}

struct value query_talking(const struct application *call)
{
    return whole_value(machine_player(call->machine)->window.open);
}

struct value query_finished(const struct application *call)
{
    return whole_value(call->sim->state.restartable.finished);
}

struct value query_won(const struct application *call)
{
    const struct restartable_state *now = &call->sim->state.restartable;
    return whole_value(now->finished && !now->lost);
}

struct value query_lost(const struct application *call)
{
    return whole_value(call->sim->state.restartable.lost);
}

struct value query_scene_is(const struct application *call)
{
    return whole_value(call->sim->state.restartable.scene == call->node->index);
}

struct value query_scene_name(const struct application *call)
{
    struct value name = {0};
    machine_make_text(call->machine, map_text(call->sim->map, call->sim->scene->name), &name);
    return name;
}

struct value query_scene_columns(const struct application *call)
{
    return whole_value(call->sim->scene->columns);
}

struct value query_scene_rows(const struct application *call)
{
    return whole_value(call->sim->scene->rows);
}
