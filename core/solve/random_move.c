/* No expression here draws twice from a stream, since C leaves the order of operands open. */
#include "core/solve/random_move.h"

#include "core/base/random.h"
#include "core/map/tiles.h"
#include "core/solve/play_style.h"

enum {
    NEARBY_TILES = 6
};

static uint32_t below(uint32_t *random, uint32_t limit)
{
    return (uint32_t)random_between(random, 0, (int32_t)limit - 1);
}

/* One of a set that is not empty, as a set. */
static uint32_t any_button(uint32_t *random, uint32_t buttons)
{
    for (uint32_t i = below(random, (uint32_t)__builtin_popcount(buttons)); i > 0; i--)
        buttons &= buttons - 1;
    return buttons & -buttons;
}

static uint32_t some_ticks(uint32_t *random)
{
    const uint32_t most = 8U << below(random, 4);
    return 1 + below(random, most);
}

static struct move random_click(const struct sim *sim, uint32_t *random)
{
    const uint32_t ticks = 4 * some_ticks(random);
    const uint32_t id = sim->scene_actors.at[below(random, sim->scene_actors.count)];
    if (below(random, 2) && actor_is_present(sim, id) && !actor_is_player(sim, id))
        return (struct move){.kind = MOVE_VISIT, .target = id, .ticks = ticks};
    koma_vec tile = tile_of(sim_actor(sim, FIRST_PLAYER)->at);
    tile.x += random_between(random, -NEARBY_TILES, NEARBY_TILES);
    tile.y += random_between(random, -NEARBY_TILES, NEARBY_TILES);
    tile = (koma_vec){clamp32(tile.x, 0, sim->scene->columns - 1),
                      clamp32(tile.y, 0, sim->scene->rows - 1)};
    return (struct move){
        .kind = MOVE_CLICK, .target = scene_tile_index(sim->scene, tile), .ticks = ticks};
}

/* It tends to keep going the same way, since a walk that turns at every move gets nowhere. */
static struct move random_keys(const struct play_style *style, struct move last, uint32_t *random)
{
    const uint32_t others = (style->buttons | KOMA_BUTTON_BIT(KOMA_ACTION)) &
                            ~(DIRECTION_BUTTONS | KOMA_BUTTON_BIT(KOMA_POINTER));
    const bool taps = style->on_grid || style->turn_based;
    uint32_t buttons = last.buttons & DIRECTION_BUTTONS;
    if (!buttons || below(random, 2)) {
        buttons = any_button(random, DIRECTION_BUTTONS);
        if (!taps && below(random, 3) == 0)
            buttons |= any_button(random, DIRECTION_BUTTONS);
    }
    if (below(random, 8) == 0)
        return (struct move){.kind = MOVE_HOLD, .ticks = some_ticks(random)};
    if (below(random, taps ? 6 : 3) == 0)
        buttons = (taps ? 0 : buttons) | any_button(random, others);
    else if (!taps && below(random, 32) == 0)
        buttons |= KOMA_BUTTON_BIT(KOMA_DASH);
    if (taps && below(random, 16) != 0)
        return (struct move){.kind = MOVE_TAP, .buttons = buttons};
    return (struct move){.kind = MOVE_HOLD, .buttons = buttons, .ticks = some_ticks(random)};
}

struct move random_move(const struct bot *bot, struct move last, uint32_t *random)
{
    const struct sim *sim = bot_sim(bot);
    const struct play_style style = play_style_of(sim);
    struct move move;
    if (bot_choices(bot))
        move = (struct move){.kind = MOVE_CHOOSE, .target = 1 + below(random, bot_choices(bot))};
    else if (style.clicks && below(random, 5) == 0)
        move = random_click(sim, random);
    else
        move = random_keys(&style, last, random);
    move.scene = (uint16_t)sim->state.restartable.scene;
    return move;
}
