#include "core/replay/checkpoint.h"

#include "core/base/names.h"
#include "core/map/art.h"
#include "core/replay/roster.h"
#include "core/world/actor.h"
#include "core/world/scene.h"

const char *const FACT_NAMES[FACT_KINDS] = {"var", "tile", "actor", "spawn", "player", "scene"};

struct writer {
    const koma_world *world;
    const koma_map *map;
    const char *prefix;
    struct buffer *out;
};

static void put_word(const struct writer *writer, const char *before, map_string word)
{
    buffer_text(writer->out, before);
    buffer_text(writer->out, map_text(writer->map, word));
}

static void put_fixed(const struct writer *writer, const char *before, koma_fixed value)
{
    buffer_text(writer->out, before);
    buffer_fixed(writer->out, value);
}

static void put_integer(const struct writer *writer, const char *before, int64_t value)
{
    buffer_text(writer->out, before);
    buffer_integer(writer->out, value);
}

static void put_position(const struct writer *writer, koma_vec at)
{
    put_fixed(writer, " at=", at.x);
    put_fixed(writer, ",", at.y);
}

static void begin_fact(const struct writer *writer, enum fact_kind kind)
{
    buffer_text(writer->out, writer->prefix);
    buffer_text(writer->out, FACT_NAMES[kind]);
}

static void end_fact(const struct writer *writer)
{
    buffer_text(writer->out, "\n");
}

static void write_vars(const struct writer *writer)
{
    for (uint32_t i = 0; i < writer->map->vars.count; i++) {
        const struct var *var = &writer->map->vars.at[i];
        const int32_t value = writer->world->state.progress.vars.at[i];
        if (value == var->initial)
            continue;
        begin_fact(writer, FACT_VAR);
        put_word(writer, " ", var->name);
        put_integer(writer, " ", value);
        end_fact(writer);
    }
}

static void write_tiles(const struct writer *writer)
{
    const struct progress *progress = &writer->world->state.progress;
    for (uint32_t i = 0; i < progress->tile_edits.count; i++) {
        const struct tile_edit *edit = &progress->tile_edits.at[i];
        const struct scene *scene = &writer->map->scenes.at[edit->scene];
        const koma_vec tile = scene_tile_at(scene, edit->index);
        begin_fact(writer, FACT_TILE);
        put_word(writer, " ", scene->name);
        put_integer(writer, " ", tile.x);
        put_integer(writer, ",", tile.y);
        /* A bar, as in a grid, keeps a symbol that is a space. */
        buffer_format(writer->out, " |%c|", edit->symbol);
        end_fact(writer);
    }
}

/* What an actor has that is not as `traits` would start it, but for its own variables. */
static void put_settings(const struct writer *writer, const struct actor *actor,
                         const struct traits *traits)
{
    const bool hidden = actor->flags & ACTOR_HIDDEN;
    if (hidden != traits->hidden)
        buffer_text(writer->out, hidden ? " hidden" : " shown");
    if (actor->model != traits->model)
        buffer_format(writer->out, " move=%s", MODEL_NAMES[actor->model]);
    if (actor->speed != traits->speed)
        put_fixed(writer, " speed=", actor->speed);
    if (actor->sprite != traits->sprite)
        put_word(writer, " sprite=",
                 actor->sprite == NO_SPRITE ? 0 : writer->map->art->sprites.at[actor->sprite].name);
}

static void put_own_vars(const struct writer *writer, uint32_t id, const struct traits *traits)
{
    int32_t initial[OWN_VARS_MAX];
    actor_initial_vars(writer->map, traits, initial);
    for (uint32_t i = 0; i < writer->map->own_vars.count; i++) {
        const int32_t value = world_own_vars(writer->world, id)[i];
        if (value != initial[i]) {
            put_word(writer, " self.", writer->map->own_vars.at[i]);
            put_integer(writer, "=", value);
        }
    }
}

/* Where a wanderer has got to is not progress, and a crowd of them would fill the file. */
static bool roams(const struct actor *actor, const struct traits *traits)
{
    return actor->model == traits->model &&
           (actor->model == KOMA_WANDER || actor->model == KOMA_CHASE);
}

static void put_changes(const struct writer *writer, uint32_t id)
{
    const struct actor *actor = world_actor(writer->world, id);
    const struct placement *placement = &writer->map->placements.at[id];
    const struct traits *traits = &writer->map->traits.at[placement->traits];
    if (!(actor->flags & ACTOR_ALIVE)) {
        buffer_text(writer->out, " removed");
        return;
    }
    if (!vec_equal(actor->at, placement->at) && !roams(actor, traits))
        put_position(writer, actor->at);
    if (actor->dir != placement->dir && !roams(actor, traits))
        put_fixed(writer, " dir=", actor->dir);
    put_settings(writer, actor, traits);
    put_own_vars(writer, id, traits);
}

static void write_placed(const struct writer *writer, const struct scene *scene)
{
    struct buffer changes = {0};
    struct writer aside = *writer;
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
        roster_write_name(writer->world, id, writer->out);
        buffer_add(writer->out, changes.bytes.at, changes.bytes.count);
        end_fact(writer);
    }
    writer->out->failed |= changes.failed;
    buffer_free(&changes);
}

static void write_spawned(const struct writer *writer, uint32_t id)
{
    const struct actor *actor = world_actor(writer->world, id);
    const struct traits *traits = world_traits(writer->world, id);
    begin_fact(writer, FACT_SPAWN);
    put_word(writer, " ", writer->map->scenes.at[actor->scene].name);
    put_word(writer, " ", writer->map->kinds.at[traits->kind].name);
    put_position(writer, actor->at);
    put_fixed(writer, " dir=", actor->dir);
    put_settings(writer, actor, traits);
    put_own_vars(writer, id, traits);
    end_fact(writer);
}

/* Entering a scene renews all of the player but its own variables and its heading. */
static void write_player(const struct writer *writer)
{
    const koma_map *map = writer->map;
    const struct actor *player = world_actor(writer->world, PLAYER_ID);
    const uint32_t start = writer->out->bytes.count;
    begin_fact(writer, FACT_PLAYER);
    const uint32_t bare = writer->out->bytes.count;
    put_own_vars(writer, PLAYER_ID, &map->traits.at[map->scenes.at[0].player.traits]);
    if (writer->out->bytes.count == bare)
        writer->out->bytes.count = start;
    else
        end_fact(writer);

    begin_fact(writer, FACT_SCENE);
    put_word(writer, " ", writer->world->scene->name);
    put_position(writer, player->at);
    put_fixed(writer, " dir=", player->dir);
    end_fact(writer);
}

void checkpoint_write(const koma_world *world, const char *prefix, struct buffer *out)
{
    const koma_map *map = world->map;
    const struct writer writer = {world, map, prefix, out};
    write_vars(&writer);
    write_tiles(&writer);
    for (uint32_t i = 0; i < map->scenes.count; i++)
        write_placed(&writer, &map->scenes.at[i]);
    for (uint32_t id = map->placements.count; id < world->state.actors.count; id++)
        if (world_actor(world, id)->flags & ACTOR_ALIVE)
            write_spawned(&writer, id);
    write_player(&writer);
}

bool checkpoint_as_start(const koma_world *world, struct replay *replay)
{
    struct buffer text = {0};
    checkpoint_write(world, "", &text);
    bool added = !text.failed;
    struct lines lines = lines_of(text.bytes.at, text.bytes.count, NULL);
    for (struct line line; added && lines_next(&lines, &line);)
        added = replay_add_start(replay, line.text, line.length);
    buffer_free(&text);
    return added;
}
