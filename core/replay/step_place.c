#include "core/replay/step_place.h"

#include "core/script/expect.h"
#include "core/state/actor.h"

static const char ELSEWHERE[] = "it is in another scene";

/* The comma of COLUMN,ROW, or NULL. Others stand within brackets or quotes. */
static const char *find_comma(struct word text)
{
    int32_t depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.length; i++) {
        const char byte = text.text[i];
        i += quoted && byte == '\\';
        quoted ^= byte == '"';
        if (quoted)
            continue;
        depth += (byte == '(' || byte == '[') - (byte == ')' || byte == ']');
        if (byte == ',' && depth == 0)
            return text.text + i;
    }
    return NULL;
}

static bool find_tile(const struct sim *sim, struct words words, const char *comma,
                      struct step_place *place)
{
    struct words first = words;
    first.line.length = (size_t)(comma - words.line.text);
    words.at = comma + 1;
    int64_t column = 0;
    int64_t row = 0;
    if (!expect_evaluate(sim, &first, &column) || !expect_evaluate(sim, &words, &row))
        return false;
    const int64_t x = column * (KOMA_TILE / KOMA_UNIT) + KOMA_TILE / 2;
    const int64_t y = row * (KOMA_TILE / KOMA_UNIT) + KOMA_TILE / 2;
    if (x < 0 || y < 0 || x > (int64_t)sim->scene->columns * KOMA_TILE ||
        y > (int64_t)sim->scene->rows * KOMA_TILE)
        place->trouble = "it is outside the scene";
    else
        place->at = (koma_vec){(koma_fixed)x, (koma_fixed)y};
    return true;
}

static struct step_place place_of_actor(const struct sim *sim, uint32_t id)
{
    const struct actor *actor = sim_actor(sim, id);
    if (actor_is_present(sim, id))
        return (struct step_place){.at = actor->at};
    if (!(actor->flags & ACTOR_ALIVE))
        return (struct step_place){.trouble = "it has been removed"};
    return (struct step_place){.trouble = actor->flags & ACTOR_HIDDEN ? "it is hidden" : ELSEWHERE};
}

/* False if the scene has no actor or marker of that name. */
static bool find_named(const struct sim *sim, uint32_t scene, struct word name,
                       struct step_place *place)
{
    const uint32_t actor = map_find(sim->map, NAME_ACTOR, scene, name.text, name.length);
    const uint32_t marker = map_find(sim->map, NAME_MARKER, scene, name.text, name.length);
    if (actor == NONE && marker == NONE)
        return false;
    if (scene != sim->state.restartable.scene)
        place->trouble = ELSEWHERE;
    else if (actor != NONE)
        *place = place_of_actor(sim, actor);
    else
        place->at = sim->map->markers.at[marker].at;
    return true;
}

/* False if the map has no kind or tag of that name. */
static bool find_nearest(const struct sim *sim, struct word name, struct step_place *place)
{
    const struct who who = {NONE, map_find(sim->map, NAME_KIND, NONE, name.text, name.length),
                            map_find(sim->map, NAME_TAG, NONE, name.text, name.length)};
    if (who.kind == NONE && who.tag == NONE)
        return false;
    place->trouble = "this scene shows no such actor";
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const struct traits *traits = sim_traits(sim, id);
        const koma_vec way = vec_sub(sim_actor(sim, id)->at, sim_actor(sim, sim->selected)->at);
        if (actor_is_present(sim, id) && who_matches(who, id, traits->kind, traits->tags) &&
            vec_dot(way, way) < least) {
            least = vec_dot(way, way);
            *place = place_of_actor(sim, id);
        }
    }
    return true;
}

static bool refuse_name(const struct sim *sim, const struct words *words, uint32_t scene,
                        struct word name)
{
    static const enum name_space SPACES[] = {NAME_ACTOR, NAME_MARKER, NAME_KIND, NAME_TAG};
    struct nearest nearest = nearest_to(name.text, name.length);
    for (size_t i = 0; i < LENGTH(SPACES); i++)
        map_offer_names(sim->map, SPACES[i], scene, &nearest);
    return words_unknown(words, name, "actor, marker or kind", nearest.best);
}

bool step_place_find(const struct sim *sim, struct words *words, struct step_place *place)
{
    *place = (struct step_place){0};
    struct words rest = *words;
    const char *comma = find_comma(words_rest(&rest));
    if (comma)
        return find_tile(sim, *words, comma, place);

    struct word name = words_next(words);
    if (!words_end(words))
        return false;
    struct word first;
    if (word_split(&name, '.', &first)) {
        const uint32_t scene = map_find(sim->map, NAME_SCENE, NONE, first.text, first.length);
        if (scene == NONE)
            return words_unknown(words, first, "scene",
                                 map_nearest(sim->map, NAME_SCENE, NONE, first.text, first.length));
        return find_named(sim, scene, name, place) || refuse_name(sim, words, scene, name);
    }
    const uint32_t here = sim->state.restartable.scene;
    bool found = find_named(sim, here, first, place) || find_nearest(sim, first, place);
    for (uint32_t scene = 0; !found && scene < sim->map->scenes.count; scene++)
        found = find_named(sim, scene, first, place);
    return found || refuse_name(sim, words, here, first);
}
