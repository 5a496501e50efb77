#include "core/replay/trace.h"

#include "core/world/actor.h"

/* Each takes what comes before the value: punctuation and a key. */

static inline void put_text(struct buffer *out, const char *before, const char *text)
{
    buffer_text(out, before);
    buffer_json(out, text, strlen(text));
}

static inline void put_fixed(struct buffer *out, const char *before, koma_fixed value)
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

static void put_own_vars(struct buffer *out, const koma_world *world, uint32_t id)
{
    const koma_map *map = world->map;
    bool any = false;
    for (uint32_t i = 0; i < map->own_vars.count; i++) {
        const int32_t value = world_own_vars(world, id)[i];
        if (value == 0)
            continue;
        put_text(out, any ? "," : ",\"vars\":{", map_text(map, map->own_vars.at[i]));
        put_integer(out, ":", value);
        any = true;
    }
    if (any)
        buffer_text(out, "}");
}

static void put_actor(struct buffer *out, const koma_world *world, uint32_t id)
{
    const struct actor *actor = world_actor(world, id);
    put_text(out, "{\"name\":", actor_name(world, id));
    put_fixed(out, ",\"x\":", actor->at.x);
    put_fixed(out, ",\"y\":", actor->at.y);
    put_fixed(out, ",\"vx\":", actor->velocity.x);
    put_fixed(out, ",\"vy\":", actor->velocity.y);
    put_fixed(out, ",\"dir\":", actor->dir);
    put_integer(out, ",\"id\":", id);
    put_text(out, ",\"kind\":", actor_kind_name(world, id));
    if (actor->flags & ACTOR_HIDDEN)
        put_bool(out, ",\"hidden\":", true);
    put_own_vars(out, world, id);
    buffer_text(out, "}");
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
    for (uint32_t i = 0; i < message.choice_count; i++)
        put_text(out, i ? "," : "", message.choices[i]);
    /* Counted as `choose` counts. */
    put_integer(out, "],\"selected\":", message.choice_count ? message.selected + 1 : 0);
    buffer_text(out, "}");
}

void trace_write(koma_world *world, struct buffer *out)
{
    const koma_map *map = world->map;
    const koma_vec camera = koma_world_camera(world);
    put_integer(out, "{\"tick\":", koma_world_tick(world));
    put_text(out, ",\"scene\":", koma_world_scene(world));
    put_fixed(out, ",\"camera\":[", camera.x);
    put_fixed(out, ",", camera.y);

    buffer_text(out, "],\"actors\":[");
    for (uint32_t i = 0; i < world->cast.count; i++) {
        if (i > 0)
            buffer_text(out, ",");
        put_actor(out, world, world->cast.at[i]);
    }

    buffer_text(out, "],\"vars\":{");
    for (uint32_t i = 0; i < map->vars.count; i++) {
        put_text(out, i ? "," : "", map_text(map, map->vars.at[i].name));
        put_integer(out, ":", world->state.progress.vars.at[i]);
    }

    buffer_text(out, "},\"message\":");
    put_message(out, world);
    put_bool(out, ",\"title\":", world->state.on_title);
    put_bool(out, ",\"finished\":", koma_world_finished(world));
    buffer_text(out, "}\n");
}
