/* A world as one line of JSON, for bots and for diffing runs. */
#include "core/base/buffer.h"
#include "core/koma_replay.h"
#include "core/script/value_json.h"
#include "core/state/fields.h"
#include "core/state/seats.h"
#include "core/world/world.h"

/* How many items and characters of lists and texts a line has room for, and how many each variable
 * may have even after that. */
enum {
    LINE_ROOM = 1 << 20,
    VARIABLE_ROOM = 256,
};

/* In each of these, `before` is the punctuation and the key that precede the value. */

static inline void put_text(struct buffer *out, const char *before, const char *text)
{
    buffer_text(out, before);
    buffer_json(out, text, strlen(text));
}

static inline void put_fixed(struct buffer *out, const char *before, int64_t value)
{
    buffer_text(out, before);
    buffer_fixed(out, value);
}

static inline void put_integer(struct buffer *out, const char *before, int64_t value)
{
    buffer_text(out, before);
    buffer_integer(out, value);
}

static inline void put_bool(struct buffer *out, const char *before, bool value)
{
    buffer_text(out, before);
    buffer_text(out, value ? "true" : "false");
}

static inline void put_variable(struct buffer *out, const struct sim *sim, struct value value,
                                uint32_t *room)
{
    if (value_type(value) == VALUE_WHOLE) {
        put_integer(out, ":", value_int32(value));
        return;
    }
    buffer_text(out, ":");
    *room = *room > VARIABLE_ROOM ? *room : VARIABLE_ROOM;
    value_json(out, sim, value, room);
}

/* 0, an empty text or list, or `none`: what an actor has of a variable that is not its kind's. */
static bool is_blank_value(const struct sim *sim, struct value value)
{
    if (value_is(value, ONLY(VALUE_TEXT) | ANY_LIST)) {
        const struct heaps heaps = sim_heaps(sim);
        return value_items(&heaps, &value).count == 0;
    }
    return value.bits == fraction_value(0).bits || value_type(value) == VALUE_NONE;
}

static void put_own_vars(struct buffer *out, const koma_world *world, uint32_t id, uint32_t *room)
{
    const koma_map *map = world->sim.map;
    const struct value *values = sim_own_vars(&world->sim, id);
    bool any = false;
    for (uint32_t i = 0; i < map->own_vars.count; i++) {
        const struct value value = values[i];
        if (value.bits == 0 || is_blank_value(&world->sim, value))
            continue;
        put_text(out, any ? "," : ",\"vars\":{", map_text(map, map->own_vars.at[i].name));
        put_variable(out, &world->sim, value, room);
        any = true;
    }
    if (any)
        buffer_text(out, "}");
}

static const char *const FIELD_KEYS[FIELD_COUNT] = {
#define FIELD_KEY(field, name, type, uses, read, set) ",\"" name "\":",
    FIELD_TABLE(FIELD_KEY)
#undef FIELD_KEY
};

/* Writes those of an actor's fields that have `use`, and that a trace shows at present. */
ALWAYS_INLINE void put_fields(struct buffer *out, const struct sim *sim, uint32_t id,
                              enum field_use use)
{
    FOR_EACH_FIELD (field) {
        if (!(FIELDS[field].uses & use) || !field_is_traced(sim, id, field))
            continue;
        const int32_t value = field_get(sim_actor(sim, id), field);
        const char *word = field_word(sim->map, field, value);
        if (word)
            put_text(out, FIELD_KEYS[field], word);
        else if (FIELDS[field].type == TYPE_FLAG)
            put_bool(out, FIELD_KEYS[field], value);
        else
            put_fixed(out, FIELD_KEYS[field], field_value(field, value));
    }
}

static void put_actor(struct buffer *out, const koma_world *world, uint32_t id, uint32_t *room)
{
    put_text(out, "{\"name\":", actor_name(&world->sim, id));
    put_fields(out, &world->sim, id, USE_TRACE);
    put_integer(out, ",\"id\":", id);
    put_text(out, ",\"kind\":", actor_kind_name(&world->sim, id));
    put_fields(out, &world->sim, id, USE_TRACE_CHANGED);
    if (actor_is_player(&world->sim, id) && world->sim.state.players.count > 1)
        put_integer(out, ",\"player\":", id + 1);
    put_own_vars(out, world, id, room);
    buffer_text(out, "}");
}

/* `text` is NULL when memory has run out. */
static void put_asked(struct buffer *out, const char *before, const char *text)
{
    out->failed |= !text;
    put_text(out, before, text ? text : "");
}

static void put_message(struct buffer *out, koma_world *world)
{
    koma_message message;
    if (!koma_world_message(world, &message)) {
        buffer_text(out, "null");
        return;
    }
    put_text(out, "{\"text\":", message.text);
    put_text(out, ",\"speaker\":", message.speaker);
    put_bool(out, ",\"complete\":", message.complete);
    buffer_text(out, ",\"choices\":[");
    const struct window *window = &world_player(world)->window;
    const uint32_t count = message.complete ? window->choices.count : 0;
    for (uint32_t i = 0; i < count; i++)
        put_asked(out, i ? "," : "", koma_world_choice(world, i + 1));
    /* Counted as `choose` counts. */
    put_integer(out, "],\"selected\":", count ? window->page.selected + 1 : 0);
    if (window->page.answer_max > 0)
        put_asked(out, ",\"answer\":", koma_world_answer(world));
    buffer_text(out, "}");
}

static void put_own_buttons(struct buffer *out, const koma_world *world)
{
    const koma_map *map = world->sim.map;
    const char *before = "";
    buffer_text(out, ",\"buttons\":[");
    for (uint32_t i = 0; i < map->buttons.count; i++) {
        if (input_held(&world_player(world)->input, (koma_button)(KOMA_OWN_BUTTON + i))) {
            put_text(out, before, map_name(map, NAME_BUTTON, i));
            before = ",";
        }
    }
    buffer_text(out, "]");
}

/* The lines of this tick, if it has any. */
static void put_log(struct buffer *out, const koma_world *world)
{
    const struct script_log *log = &world->scripts.log;
    uint32_t first = log->lines.count;
    while (first > 0 && log_line_at(log, first - 1)->tick == koma_world_tick(world))
        first--;
    for (uint32_t i = first; i < log->lines.count; i++)
        put_text(out, i == first ? ",\"log\":[" : ",", log_line_at(log, i)->text);
    buffer_text(out, first < log->lines.count ? "]" : "");
}

static void put_camera(struct buffer *out, const koma_world *world)
{
    put_fixed(out, ",\"camera\":[", koma_world_camera(world).x);
    put_fixed(out, ",", koma_world_camera(world).y);
    buffer_text(out, "]");
}

static void put_players(struct buffer *out, koma_world *world)
{
    const uint32_t selected = world->sim.selected;
    const char *before = "{\"player\":";
    buffer_text(out, ",\"players\":[");
    FOR_EACH_PLAYER (&world->sim, player) {
        world->sim.selected = player->id;
        put_integer(out, before, player->id + 1);
        put_text(out, ",\"name\":", player->name);
        put_camera(out, world);
        buffer_text(out, ",\"message\":");
        put_message(out, world);
        buffer_text(out, "}");
        before = ",{\"player\":";
    }
    buffer_text(out, "]");
    world->sim.selected = selected;
}

static void put_world(koma_world *world, struct buffer *out)
{
    const koma_map *map = world->sim.map;
    uint32_t room = LINE_ROOM;
    put_integer(out, "{\"tick\":", koma_world_tick(world));
    put_text(out, ",\"scene\":", koma_world_scene(world));
    put_camera(out, world);

    buffer_text(out, ",\"actors\":[");
    for (uint32_t i = 0; i < world->sim.scene_actors.count; i++) {
        if (i > 0)
            buffer_text(out, ",");
        put_actor(out, world, world->sim.scene_actors.at[i], &room);
    }

    buffer_text(out, "],\"vars\":{");
    for (uint32_t i = 0; i < map->vars.count; i++) {
        put_text(out, i ? "," : "", map_text(map, map->vars.at[i].name));
        put_variable(out, &world->sim, world->sim.state.restartable.vars.at[i], &room);
    }

    buffer_text(out, "},\"message\":");
    put_message(out, world);
    if (map->buttons.count > 0)
        put_own_buttons(out, world);
    if (map->seat_count > 1)
        put_players(out, world);
    put_log(out, world);
    put_bool(out, ",\"title\":", world->sim.state.on_title);
    put_bool(out, ",\"finished\":", koma_world_finished(world));
    if (koma_world_lost(world))
        put_bool(out, ",\"lost\":", true);
    buffer_text(out, "}\n");
}

size_t koma_world_trace(koma_world *world, char **line, size_t *capacity)
{
    struct buffer text = buffer_reusing(*line, *capacity);
    const struct window_texts held = world_set_texts_aside(world);
    put_world(world, &text);
    world_put_texts_back(world, held);
    return buffer_hand_over(&text, line, capacity);
}
