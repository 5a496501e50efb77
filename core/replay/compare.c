#include "core/replay/compare.h"

#include "core/replay/compare_values.h"
#include "core/save/placement_index.h"
#include "core/state/fields.h"

/* ---- Matching names ---- */

static uint32_t find_same_name(const koma_map *before, map_string name, const koma_map *after,
                               enum name_space space, uint32_t scene)
{
    const char *text = map_text(before, name);
    return map_find(after, space, scene, text, strlen(text));
}

static uint32_t match_actor(const koma_map *before, uint32_t id, const koma_map *after,
                            uint32_t scene, struct placement_index *placements)
{
    const struct placement *placement = &before->placements.at[id];
    if (placement->name)
        return find_same_name(before, placement->name, after, NAME_ACTOR, scene);
    const uint32_t kind = before->traits.at[placement->traits].kind;
    if (kind == NONE)
        return placement_index_claim(placements, scene, NONE, placement->at);
    const uint32_t twin = find_same_name(before, before->kinds.at[kind].name, after, NAME_KIND, 0);
    return twin == NONE ? NONE : placement_index_claim(placements, scene, twin, placement->at);
}

static void match_actors(struct comparison *comparison, const koma_map *before,
                         const koma_map *after, struct placement_index *placements)
{
    memset(comparison->matched.at, 0, comparison->matched.count * sizeof(bool));
    for (uint32_t id = 0; id < before->seat_count; id++) {
        comparison->actors.at[id] = id < after->seat_count ? id : NONE;
        if (id < after->seat_count)
            comparison->matched.at[id] = true;
    }
    for (uint32_t i = 0; i < before->scenes.count; i++) {
        const struct scene *scene = &before->scenes.at[i];
        const uint32_t twin_scene = find_same_name(before, scene->name, after, NAME_SCENE, 0);
        for (uint32_t n = 0; n < scene->placements.count; n++) {
            const uint32_t id = scene->placements.first + n;
            const uint32_t twin =
                twin_scene == NONE ? NONE : match_actor(before, id, after, twin_scene, placements);
            comparison->actors.at[id] = twin;
            if (twin != NONE)
                comparison->matched.at[twin] = true;
        }
    }
}

bool comparison_init(struct comparison *comparison, const koma_map *before, const koma_map *after)
{
    *comparison = (struct comparison){0};
    struct placement_index placements;
    const bool allocated = placement_index_init(&placements, after) &&
                           ARRAY_RESIZE(&comparison->actors, before->placements.count) &&
                           ARRAY_RESIZE(&comparison->matched, after->placements.count) &&
                           ARRAY_RESIZE(&comparison->vars, before->vars.count) &&
                           ARRAY_RESIZE(&comparison->own_vars, before->own_vars.count);
    if (allocated) {
        match_actors(comparison, before, after, &placements);
        for (uint32_t i = 0; i < before->vars.count; i++)
            comparison->vars.at[i] =
                find_same_name(before, before->vars.at[i].name, after, NAME_VAR, 0);
        for (uint32_t i = 0; i < before->own_vars.count; i++)
            comparison->own_vars.at[i] =
                find_same_name(before, before->own_vars.at[i].name, after, NAME_OWN_VAR, 0);
    }
    placement_index_free(&placements);
    return allocated;
}

void comparison_free(struct comparison *comparison)
{
    ARRAY_FREE(&comparison->actors);
    ARRAY_FREE(&comparison->matched);
    ARRAY_FREE(&comparison->vars);
    ARRAY_FREE(&comparison->own_vars);
    buffer_free(&comparison->difference);
}

/* ---- Comparing values ---- */

struct world_pair {
    const struct comparison *names;
    struct buffer *out;
    koma_world *before, *after;
    uint32_t owner; /* the actor in `before` whose fields are being compared, or NONE */
    struct value_comparison *values;
};

static void name_owner(const struct world_pair *pair)
{
    if (pair->owner != NONE) {
        actor_write_name(&pair->before->sim, pair->owner, pair->out);
        buffer_text(pair->out, ".");
    }
}

static void name_field(const struct world_pair *pair, const char *field)
{
    name_owner(pair);
    buffer_format(pair->out, "%s was ", field);
}

static bool same_value(const struct world_pair *pair, map_string name, struct value was,
                       struct value now)
{
    if ((was.bits == now.bits && value_is(was, ANY_NUMBER)) || values_agree(pair->values, was, now))
        return true;
    name_owner(pair);
    buffer_text(pair->out, map_text(pair->before->sim.map, name));
    values_write_difference(pair->values, pair->out);
    return false;
}

static bool same_fixed(const struct world_pair *pair, const char *field, int64_t was, int64_t now)
{
    if (was == now)
        return true;
    name_field(pair, field);
    buffer_fixed(pair->out, was);
    buffer_text(pair->out, ", and is now ");
    buffer_fixed(pair->out, now);
    return false;
}

static bool same_integer(const struct world_pair *pair, const char *field, int64_t was, int64_t now)
{
    if (was == now)
        return true;
    name_field(pair, field);
    buffer_format(pair->out, "%lld, and is now %lld", (long long)was, (long long)now);
    return false;
}

static bool same_text(const struct world_pair *pair, const char *field, const char *was,
                      const char *now)
{
    if (strcmp(was, now) == 0)
        return true;
    name_field(pair, field);
    buffer_json(pair->out, was, strlen(was));
    buffer_text(pair->out, ", and is now ");
    buffer_json(pair->out, now, strlen(now));
    return false;
}

/* ---- Comparing worlds ---- */

static bool same_field(const struct world_pair *pair, enum field field, uint32_t id, uint32_t twin)
{
    const struct sim *before = &pair->before->sim;
    const struct sim *after = &pair->after->sim;
    if (!field_is_traced(before, id, field) && !field_is_traced(after, twin, field))
        return true;
    const int32_t was = field_get(sim_actor(before, id), field);
    const int32_t now = field_get(sim_actor(after, twin), field);
    const char *word = field_word(before->map, field, was);
    if (word)
        return same_text(pair, FIELDS[field].name, word, field_word(after->map, field, now));
    return same_fixed(pair, FIELDS[field].name, field_value(field, was), field_value(field, now));
}

static bool same_actor(struct world_pair pair, uint32_t id, uint32_t twin)
{
    const struct actor *a = sim_actor(&pair.before->sim, id);
    const struct actor *b = sim_actor(&pair.after->sim, twin);
    pair.owner = id;
    bool same = true;
    FOR_EACH_FIELD (field) {
        if ((FIELDS[field].uses & (USE_TRACE | USE_TRACE_CHANGED)) &&
            field_get(a, field) != field_get(b, field))
            same = same && same_field(&pair, field, id, twin);
    }

    const koma_map *map = pair.before->sim.map;
    const struct value *was = sim_own_vars(&pair.before->sim, id);
    const struct value *now = sim_own_vars(&pair.after->sim, twin);
    const uint32_t *vars = pair.names->own_vars.at;
    for (uint32_t i = 0; same && i < map->own_vars.count; i++) {
        /* Nearly all are 0, since every actor has every one. */
        if (vars[i] != NONE && (was[i].bits | now[vars[i]].bits) != 0)
            same = same_value(&pair, map->own_vars.at[i].name, was[i], now[vars[i]]);
    }
    return same;
}

static bool only_in(const struct world_pair *pair, const koma_world *world, uint32_t id)
{
    actor_write_name(&world->sim, id, pair->out);
    buffer_text(pair->out, world == pair->before ? " was there, and is not now"
                                                 : " was not there, and is now");
    return false;
}

/* A scene's list of actors has the placed ones first. */
static uint32_t count_placed(const koma_world *world)
{
    uint32_t count = world->sim.scene_actors.count;
    while (count > 0 && !actor_is_placed(&world->sim, world->sim.scene_actors.at[count - 1]))
        count--;
    return count;
}

/* Names an actor that only the second world has. */
static bool find_newcomer(const struct world_pair *pair, uint32_t placed)
{
    for (uint32_t i = 0; i < placed; i++)
        if (!pair->names->matched.at[pair->after->sim.scene_actors.at[i]])
            return only_in(pair, pair->after, pair->after->sim.scene_actors.at[i]);
    for (uint32_t id = 0; id < pair->names->actors.count; id++) {
        const uint32_t twin = pair->names->actors.at[id];
        if (twin != NONE && !(sim_actor(&pair->before->sim, id)->flags & ACTOR_ALIVE) &&
            sim_actor(&pair->after->sim, twin)->flags & ACTOR_ALIVE)
            return only_in(pair, pair->after, twin);
    }
    return true;
}

static bool same_placed(const struct world_pair *pair, uint32_t placed_before,
                        uint32_t placed_after)
{
    for (uint32_t i = 0; i < placed_before; i++) {
        const uint32_t id = pair->before->sim.scene_actors.at[i];
        const uint32_t twin = pair->names->actors.at[id];
        if (twin == NONE || !(sim_actor(&pair->after->sim, twin)->flags & ACTOR_ALIVE))
            return only_in(pair, pair->before, id);
        if (!same_actor(*pair, id, twin))
            return false;
    }
    return placed_after == placed_before || find_newcomer(pair, placed_after);
}

/* Worlds that have agreed so far have spawned in the same order. */
static bool same_actors(const struct world_pair *pair)
{
    const id_array *before = &pair->before->sim.scene_actors;
    const id_array *after = &pair->after->sim.scene_actors;
    uint32_t a = count_placed(pair->before);
    uint32_t b = count_placed(pair->after);
    if (!same_placed(pair, a, b))
        return false;
    for (; a < before->count && b < after->count; a++, b++) {
        struct world_pair owned = *pair;
        owned.owner = before->at[a];
        if (!same_text(&owned, "kind", actor_kind_name(&pair->before->sim, before->at[a]),
                       actor_kind_name(&pair->after->sim, after->at[b])) ||
            !same_actor(*pair, before->at[a], after->at[b]))
            return false;
    }
    if (a < before->count)
        return only_in(pair, pair->before, before->at[a]);
    return b == after->count || only_in(pair, pair->after, after->at[b]);
}

static bool same_vars(const struct world_pair *pair)
{
    const koma_map *map = pair->before->sim.map;
    for (uint32_t i = 0; i < map->vars.count; i++) {
        const uint32_t twin = pair->names->vars.at[i];
        if (twin != NONE &&
            !same_value(pair, map->vars.at[i].name, pair->before->sim.state.restartable.vars.at[i],
                        pair->after->sim.state.restartable.vars.at[twin]))
            return false;
    }
    return true;
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static bool same_message(const struct world_pair *pair)
{
    koma_message a;
    koma_message b;
    const bool was_open = koma_world_message(pair->before, &a);
    if (!same_integer(pair, "message.open", was_open, koma_world_message(pair->after, &b)))
        return false;
    if (!was_open)
        return true;
    const uint32_t count = a.complete ? koma_world_question(pair->before).choice_count : 0;
    bool same = same_text(pair, "message.text", a.text, b.text) &&
                same_text(pair, "message.speaker", a.speaker, b.speaker) &&
                same_integer(pair, "message.choices", count,
                             b.complete ? koma_world_question(pair->after).choice_count : 0) &&
                same_text(pair, "message.answer", or_empty(koma_world_answer(pair->before)),
                          or_empty(koma_world_answer(pair->after)));
    for (uint32_t i = 1; same && i <= count; i++)
        same = same_text(pair, "message.choice", or_empty(koma_world_choice(pair->before, i)),
                         or_empty(koma_world_choice(pair->after, i)));
    return same;
}

bool comparison_agrees(struct comparison *comparison, koma_world *before, koma_world *after)
{
    struct value_comparison values = {
        .before = &before->sim, .after = &after->sim, .actors = comparison->actors.at};
    const struct world_pair pair = {comparison, &comparison->difference, before, after, NONE,
                                    &values};
    const struct state *a = &before->sim.state;
    const struct state *b = &after->sim.state;
    buffer_clear(pair.out);
    const struct window_texts held[] = {world_set_texts_aside(before),
                                        world_set_texts_aside(after)};
    /* Causes are compared first, so a moved player is reported, and not the camera that follows. */
    const bool same =
        same_integer(&pair, "title", a->on_title, b->on_title) &&
        same_text(&pair, "scene", koma_world_scene(before), koma_world_scene(after)) &&
        same_actors(&pair) && same_vars(&pair) && same_message(&pair) &&
        same_integer(&pair, "finished", a->restartable.finished, b->restartable.finished) &&
        same_integer(&pair, "lost", a->restartable.lost, b->restartable.lost) &&
        same_fixed(&pair, "camera.x", koma_world_camera(before).x, koma_world_camera(after).x) &&
        same_fixed(&pair, "camera.y", koma_world_camera(before).y, koma_world_camera(after).y);
    world_put_texts_back(after, held[1]);
    world_put_texts_back(before, held[0]);
    value_comparison_free(&values);
    buffer_add(pair.out, "", !same);
    return same;
}
