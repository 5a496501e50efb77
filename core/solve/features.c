#include "core/solve/features.h"

#include "core/explore/situation.h"
#include "core/map/tiles.h"

uint64_t state_parts_thing_at(koma_vec tile)
{
    return mix_vec(0, tile);
}

static uint64_t things_of(const struct sim *sim, bool turn_based)
{
    const struct restartable_state *now = &sim->state.restartable;
    uint64_t things = now->scene;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const koma_vec tile = tile_of(sim_actor(sim, id)->at);
        if (!actor_is_present(sim, id) || actor_is_player(sim, id))
            continue;
        if (sim_traits(sim, id)->pushable)
            things += state_parts_thing_at(tile);
        else if (turn_based)
            things += mix(state_parts_thing_at(tile), sim_actor(sim, id)->traits);
    }
    struct sorted_cursor edits = sorted_from(&now->tile_edits, &TILE_EDITS, 0);
    for (const struct tile_edit *edit; (edit = sorted_next(&edits));) {
        const uint8_t *flags = sim->map->tile_flags;
        if (edit->scene == now->scene &&
            ((flags[edit->symbol] ^
              flags[sim->map->grids.at[sim->scene->first_tile + edit->index]]) &
             TILE_SOLID))
            things += mix(NONE, edit->index);
    }
    return things;
}

static uint64_t place_of(const struct actor *player)
{
    const uint64_t tile = mix_vec(player->model, tile_of(player->at));
    if (!model_has(player->model, MODEL_DRIFTS))
        return tile;
    return mix_vec(tile, (koma_vec){sign32(player->velocity.x / KOMA_UNIT),
                                    sign32(player->velocity.y / KOMA_UNIT)});
}

struct state_parts state_parts_read(struct bot *bot)
{
    const struct sim *sim = bot_sim(bot);
    struct state_parts parts = {.style = play_style_of(sim), .story = situation_of_story(sim)};
    const struct play_style *style = &parts.style;
    parts.has_board = style->on_grid && board_read(bot->board, sim);
    if (style->turn_based || bot_choices(bot))
        parts.story += world_key(bot->world, KEY_SCRIPTS);
    parts.things = things_of(sim, style->turn_based);
    parts.player = place_of(sim_actor(sim, FIRST_PLAYER));
    if (parts.has_board) {
        const uint32_t region = board_flood(bot->board, bot->board->player);
        parts.detail = style->buttons & DIRECTION_BUTTONS ? parts.player : 0;
        parts.player = style->turn_based ? region : parts.player;
    }
    return parts;
}

uint64_t state_parts_key(const struct state_parts *parts)
{
    return mix(mix(parts->story, parts->things), parts->player) + parts->detail;
}

static uint64_t tiles_of(const struct sim *sim)
{
    struct sorted_cursor edits = sorted_from(&sim->state.restartable.tile_edits, &TILE_EDITS, 0);
    uint64_t tiles = 0;
    for (const struct tile_edit *edit; (edit = sorted_next(&edits));)
        tiles += mix(edit->index, edit->symbol);
    return tiles;
}

struct features features_of(struct bot *bot)
{
    const struct sim *sim = bot_sim(bot);
    const struct state_parts parts = state_parts_read(bot);
    const uint32_t scene = sim->state.restartable.scene;
    const uint64_t stage = mix(scene, bot->milestones.count);
    const uint64_t place = mix(parts.things, parts.player);
    const uint64_t story = situation_of_story(sim);
    return (struct features){
        .key =
            parts.style.turn_based ? state_parts_key(&parts) : mix(state_parts_key(&parts), stage),
        .situations =
            {
                [FEATURE_RANKED_PLACE] = (uint32_t)mix(stage, place),
                [FEATURE_RANKED_STORY] = (uint32_t)mix(stage, story),
                [FEATURE_PLACE] = (uint32_t)place,
                [FEATURE_DETAIL] =
                    (uint32_t)mix(place, parts.style.turn_based ? tiles_of(sim) : story),
            },
        .ranks = {[FEATURE_RANKED_PLACE] = bot->milestones.count,
                  [FEATURE_RANKED_STORY] = bot->milestones.count},
        .player = (uint32_t)place_of(sim_actor(sim, FIRST_PLAYER)),
        .milestones = bot->milestones.count,
        .scene = scene,
    };
}

bool features_list_facts(const struct bot *bot, id_array *facts)
{
    const struct sim *sim = bot_sim(bot);
    const uint32_t scene = sim->state.restartable.scene;
    bool listed = ARRAY_PUSH(facts, (uint32_t)mix(NONE, scene));
    for (uint32_t var = 0; listed && var < sim->map->vars.count; var++)
        listed = ARRAY_PUSH(facts, (uint32_t)mix(scene, situation_of_var(sim, var)));
    return listed;
}
