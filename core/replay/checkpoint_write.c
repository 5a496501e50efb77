#include "core/replay/checkpoint.h"

#include "core/replay/placement_index.h"
#include "core/state/fields.h"
#include "core/world/world.h"

const char *const FACT_NAMES[FACT_KINDS] = {"var", "tile", "actor", "spawn", "player", "scene"};

struct fact_writer {
    const koma_world *world;
    const koma_map *map;
    const char *prefix;
    struct buffer *out;
};

static void put_word(const struct fact_writer *writer, const char *before, map_string word)
{
    buffer_text(writer->out, before);
    buffer_text(writer->out, map_text(writer->map, word));
}

static void put_fixed(const struct fact_writer *writer, const char *before, koma_fixed value)
{
    buffer_text(writer->out, before);
    buffer_fixed(writer->out, value);
}

static void put_integer(const struct fact_writer *writer, const char *before, int64_t value)
{
    buffer_text(writer->out, before);
    buffer_integer(writer->out, value);
}

static void put_position(const struct fact_writer *writer, koma_vec at)
{
    put_fixed(writer, " at=", at.x);
    put_fixed(writer, ",", at.y);
}

static void begin_fact(const struct fact_writer *writer, enum fact_kind kind)
{
    buffer_text(writer->out, writer->prefix);
    buffer_text(writer->out, FACT_NAMES[kind]);
}

static void end_fact(const struct fact_writer *writer)
{
    buffer_text(writer->out, "\n");
}

static void write_vars(const struct fact_writer *writer)
{
    for (uint32_t i = 0; i < writer->map->vars.count; i++) {
        const struct var *var = &writer->map->vars.at[i];
        const int32_t value = writer->world->sim.state.restartable.vars.at[i];
        if (value == var->initial)
            continue;
        begin_fact(writer, FACT_VAR);
        put_word(writer, " ", var->name);
        put_integer(writer, " ", value);
        end_fact(writer);
    }
}

static void write_tiles(const struct fact_writer *writer)
{
    const struct restartable_state *now = &writer->world->sim.state.restartable;
    for (uint32_t i = 0; i < now->tile_edits.count; i++) {
        const struct tile_edit *edit = &now->tile_edits.at[i];
        const struct scene *scene = &writer->map->scenes.at[edit->scene];
        const koma_vec tile = scene_tile_at(scene, edit->index);
        begin_fact(writer, FACT_TILE);
        put_word(writer, " ", scene->name);
        put_integer(writer, " ", tile.x);
        put_integer(writer, ",", tile.y);
        /* The bars keep a symbol that is a space from being trimmed. */
        buffer_format(writer->out, " |%c|", edit->symbol);
        end_fact(writer);
    }
}

static void put_field(const struct fact_writer *writer, enum field field, int32_t value)
{
    const char *word = field_word(writer->map, field, value);
    if (field == FIELD_HIDDEN) {
        buffer_text(writer->out, value ? " hidden" : " shown");
        return;
    }
    buffer_format(writer->out, " %s=", FIELDS[field].name);
    if (word)
        buffer_text(writer->out, word);
    else
        buffer_fixed(writer->out, field_value(field, value));
}

/* Writes an actor's position and fields, where they differ from those of `fresh`. */
static void put_differences(const struct fact_writer *writer, const struct actor *actor,
                            const struct actor *fresh)
{
    if (!vec_equal(actor->at, fresh->at))
        put_position(writer, actor->at);
    FOR_EACH_FIELD (field) {
        if ((FIELDS[field].uses & USE_SAVE) && field_get(actor, field) != field_get(fresh, field))
            put_field(writer, field, field_get(actor, field));
    }
}

static void put_own_vars(const struct fact_writer *writer, uint32_t id, const struct traits *traits)
{
    int32_t initial[OWN_VARS_MAX];
    actor_initial_vars(writer->map, traits, initial);
    for (uint32_t i = 0; i < writer->map->own_vars.count; i++) {
        const int32_t value = sim_own_vars(&writer->world->sim, id)[i];
        if (value != initial[i]) {
            put_word(writer, " self.", writer->map->own_vars.at[i]);
            put_integer(writer, "=", value);
        }
    }
}

static void put_changes(const struct fact_writer *writer, uint32_t id)
{
    const struct sim *sim = &writer->world->sim;
    const struct actor *actor = sim_actor(sim, id);
    if (!(actor->flags & ACTOR_ALIVE)) {
        buffer_text(writer->out, " removed");
        return;
    }
    struct actor placed = actor_as_placed(sim, id);
    /* A roaming actor's position is left out: it is not progress, and a crowd would fill the file.
     */
    if (actor->model == placed.model && model_has(actor->model, MODEL_ROAMS)) {
        placed.at = actor->at;
        placed.dir = actor->dir;
    }
    put_differences(writer, actor, &placed);
    put_own_vars(writer, id, sim_traits(sim, id));
}

static void write_placed(const struct fact_writer *writer, const struct scene *scene)
{
    struct buffer changes = {0};
    struct fact_writer aside = *writer;
    aside.out = &changes;
    for (uint32_t i = 0; i < scene->placements.count; i++) {
        const uint32_t id = scene->placements.first + i;
        buffer_clear(&changes);
        put_changes(&aside, id);
        if (changes.bytes.count == 0)
            continue;
        begin_fact(writer, FACT_ACTOR);
        put_word(writer, " ", scene->name);
        buffer_text(writer->out, " ");
        actor_write_name(&writer->world->sim, id, writer->out);
        buffer_add(writer->out, changes.bytes.at, changes.bytes.count);
        end_fact(writer);
    }
    writer->out->failed |= changes.failed;
    buffer_free(&changes);
}

static void write_spawned(const struct fact_writer *writer, uint32_t id)
{
    const struct actor *actor = sim_actor(&writer->world->sim, id);
    const struct traits *traits = sim_traits(&writer->world->sim, id);
    begin_fact(writer, FACT_SPAWN);
    put_word(writer, " ", writer->map->scenes.at[actor->scene].name);
    put_word(writer, " ", writer->map->kinds.at[traits->kind].name);
    /* A kind has no place, so that and the heading are always written. */
    struct actor fresh = actor_from_traits(writer->map, actor->traits);
    put_position(writer, fresh.at = actor->at);
    put_field(writer, FIELD_DIR, fresh.dir = actor->dir);
    put_differences(writer, actor, &fresh);
    put_own_vars(writer, id, traits);
    end_fact(writer);
}

/* Entering a scene resets the player, except for its own variables and its heading. */
static void write_player(const struct fact_writer *writer)
{
    const koma_map *map = writer->map;
    const struct actor *player = sim_actor(&writer->world->sim, FIRST_PLAYER);
    const uint32_t start = writer->out->bytes.count;
    begin_fact(writer, FACT_PLAYER);
    const uint32_t bare = writer->out->bytes.count;
    put_own_vars(writer, FIRST_PLAYER, &map->traits.at[map->scenes.at[0].player.traits]);
    if (writer->out->bytes.count == bare)
        writer->out->bytes.count = start;
    else
        end_fact(writer);

    begin_fact(writer, FACT_SCENE);
    put_word(writer, " ", writer->world->sim.scene->name);
    put_position(writer, player->at);
    put_fixed(writer, " dir=", player->dir);
    end_fact(writer);
}

void checkpoint_write(const koma_world *world, const char *prefix, struct buffer *out)
{
    const koma_map *map = world->sim.map;
    const struct fact_writer writer = {world, map, prefix, out};
    write_vars(&writer);
    write_tiles(&writer);
    for (uint32_t i = 0; i < map->scenes.count; i++)
        write_placed(&writer, &map->scenes.at[i]);
    for (uint32_t id = map->placements.count; id < world->sim.state.actors.count; id++)
        if (sim_actor(&world->sim, id)->flags & ACTOR_ALIVE)
            write_spawned(&writer, id);
    write_player(&writer);
}

bool checkpoint_as_start(const koma_world *world, struct replay *replay)
{
    struct buffer text = {0};
    checkpoint_write(world, "", &text);
    const bool added = !text.failed && replay_add_starts(replay, text.bytes.at, text.bytes.count);
    buffer_free(&text);
    return added;
}
