/* No expression here draws twice from a random stream, since C leaves the order of operands open.
 */
#include "core/solve/leads.h"

#include "core/base/random.h"
#include "core/explore/situation.h"
#include "core/map/tiles.h"
#include "core/solve/outlook.h"

enum {
    /* Random moves wait until the moves that mean something have been tried. */
    IMPROVISING_COST = 4,
    /* Among crates, so do single taps and waits. */
    FIDGET_COST = 32,
    WAIT_TICKS = 20 * KOMA_TICKS_PER_SECOND,
    VISITS_MAX = 256,
    NEARBY_TILES = 6,
};

/* The parts of a state that keys and situations are made of. */
struct state_parts {
    struct outlook outlook;
    bool has_board;
    uint64_t story; /* exact in a turn-based scene and at a choice, and otherwise rough */
    uint64_t
        things; /* where the actors and walls that matter are, with like ones interchangeable */
    uint64_t detail; /* the player's very tile, if a step within its region may do something */
    uint64_t player; /* where it is; on a board, its whole region counts as one place */
};

/* ---- Keys ---- */

static uint64_t thing_at(koma_vec tile)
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
            things += thing_at(tile);
        else if (turn_based)
            things += mix(thing_at(tile), sim_actor(sim, id)->traits);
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

static struct state_parts read_state(struct pilot *pilot)
{
    const struct sim *sim = pilot_sim(pilot);
    struct state_parts reading = {.outlook = outlook_of(sim), .story = situation_of_story(sim)};
    const struct outlook *outlook = &reading.outlook;
    reading.has_board = outlook->on_grid && board_read(pilot->board, sim);
    if (outlook->turn_based || pilot_choices(pilot))
        reading.story += world_key(pilot->world, KEY_SCRIPTS);
    reading.things = things_of(sim, outlook->turn_based);
    reading.player = place_of(sim_actor(sim, FIRST_PLAYER));
    if (reading.has_board) {
        const uint32_t region = board_flood(pilot->board, pilot->board->player);
        reading.detail = outlook->buttons & DIRECTION_BUTTONS ? reading.player : 0;
        reading.player = outlook->turn_based ? region : reading.player;
    }
    return reading;
}

static uint64_t key_of(const struct state_parts *reading)
{
    return mix(mix(reading->story, reading->things), reading->player) + reading->detail;
}

static uint64_t tiles_of(const struct sim *sim)
{
    struct sorted_cursor edits = sorted_from(&sim->state.restartable.tile_edits, &TILE_EDITS, 0);
    uint64_t tiles = 0;
    for (const struct tile_edit *edit; (edit = sorted_next(&edits));)
        tiles += mix(edit->index, edit->symbol);
    return tiles;
}

struct bearings leads_bearings(struct pilot *pilot)
{
    const struct sim *sim = pilot_sim(pilot);
    const struct state_parts reading = read_state(pilot);
    const uint32_t scene = sim->state.restartable.scene;
    const uint64_t stage = mix(scene, pilot->deeds.count);
    const uint64_t place = mix(reading.things, reading.player);
    const uint64_t story = situation_of_story(sim);
    return (struct bearings){
        .key = reading.outlook.turn_based ? key_of(&reading) : mix(key_of(&reading), stage),
        .situations =
            {
                [LENS_STAGE_PLACE] = (uint32_t)mix(stage, place),
                [LENS_STAGE_STORY] = (uint32_t)mix(stage, story),
                [LENS_PLACE] = (uint32_t)place,
                [LENS_DETAIL] =
                    (uint32_t)mix(place, reading.outlook.turn_based ? tiles_of(sim) : story),
            },
        .deeds = pilot->deeds.count,
        .scene = scene,
    };
}

bool leads_pairs(const struct pilot *pilot, id_array *pairs)
{
    const struct sim *sim = pilot_sim(pilot);
    const uint64_t place =
        mix(place_of(sim_actor(sim, FIRST_PLAYER)), sim->state.restartable.scene);
    bool listed = ARRAY_PUSH(pairs, (uint32_t)place);
    for (uint32_t var = 0; listed && var < sim->map->vars.count; var++)
        listed = ARRAY_PUSH(pairs, (uint32_t)mix(place, situation_of_var(sim, var)));
    return listed;
}

/* ---- Moves that mean something ---- */

struct lister {
    struct pilot *pilot;
    struct state_parts reading;
    uint32_t cost; /* of the state itself */
    lead_array *leads;
    bool failed;
};

static void offer(struct lister *lister, struct lead lead)
{
    lead.move.scene = (uint16_t)pilot_sim(lister->pilot)->state.restartable.scene;
    lister->failed |= !ARRAY_PUSH(lister->leads, lead);
}

/* An errand is run once for each story, from wherever the player then is. */
static void offer_errand(struct lister *lister, struct move move)
{
    const struct state_parts *reading = &lister->reading;
    const uint64_t from = reading->outlook.turn_based ? key_of(reading)
                                                      : mix(mix(reading->story, reading->things),
                                                            lister->pilot->deeds.count);
    const uint64_t key = mix(mix(mix(from, move.kind), move.target), move.buttons);
    offer(lister, (struct lead){.move = move, .cost = lister->cost, .key = key});
}

static uint32_t cost_of(const struct board *board)
{
    const uint32_t distance = board_distance(board);
    return distance == NONE ? LAST_RESORT : distance;
}

/* The board foretells where a push leads, so one that leads nowhere new need not be played. */
static void offer_push(struct lister *lister, struct move move, uint32_t from, uint32_t to)
{
    struct board *board = lister->pilot->board;
    struct state_parts after = lister->reading;
    board_shift(board, from, to);
    after.things += thing_at(board_tile(board, to)) - thing_at(board_tile(board, from));
    after.player = board_flood(board, from);
    offer(lister, (struct lead){.move = move,
                                .cost = cost_of(board),
                                .place = (uint32_t)mix(after.player, after.things),
                                .key = key_of(&after)});
    board_shift(board, to, from);
}

/* Each step out of the player's region. */
static void offer_steps(struct lister *lister)
{
    const struct sim *sim = pilot_sim(lister->pilot);
    struct board *board = lister->pilot->board;
    /* Dashing saves most of the ticks of a walk. */
    const bool may_dash = !(lister->reading.outlook.buttons & KOMA_BUTTON_BIT(KOMA_DASH)) &&
                          lister->reading.outlook.turn_based && !scripts_are_busy(sim);
    uint16_t region[BOARD_SQUARES_MAX];
    const uint32_t size = board->region_size;
    array_copy(region, board->region, size * sizeof *region);
    for (uint32_t i = 0; i < size; i++) {
        for (koma_button way = KOMA_LEFT; way <= KOMA_DOWN; way++) {
            const uint32_t next = board_beside(board, region[i], way);
            if (!(board->squares[next] & (SQUARE_PUSHABLE | SQUARE_LOUD)))
                continue;
            const uint32_t beyond = board_beside(board, next, way);
            const struct move move = {
                .kind = MOVE_STEP,
                .dashes = may_dash,
                .buttons = KOMA_BUTTON_BIT(way),
                .target = scene_tile_index(sim->scene, board_tile(board, region[i]))};
            if (!(board->squares[next] & SQUARE_PUSHABLE))
                offer_errand(lister, move);
            else if (!(board->squares[beyond] & (SQUARE_WALL | SQUARE_PUSHABLE)))
                offer_push(lister, move, next, beyond);
        }
    }
}

bool is_worth_a_visit(const struct sim *sim, uint32_t id)
{
    return actor_is_present(sim, id) && !actor_is_player(sim, id) &&
           (actor_takes_action(sim, id) ||
            subjects_react(sim->map, subject_of_actor(sim, FIRST_PLAYER),
                           subject_of_actor(sim, id)));
}

static void offer_visits(struct lister *lister)
{
    const struct sim *sim = pilot_sim(lister->pilot);
    for (uint32_t i = 0, visits = 0; i < sim->scene_actors.count && visits < VISITS_MAX; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const bool is_stepped_to = lister->reading.has_board && !actor_takes_action(sim, id) &&
                                   !actor_moves_by_itself(sim, id);
        if (is_stepped_to || !is_worth_a_visit(sim, id))
            continue;
        offer_errand(lister,
                     (struct move){.kind = MOVE_VISIT, .target = id, .ticks = PATIENCE_TICKS});
        visits++;
    }
}

/* The first of each row of like tiles that the player would make a script run on. */
static void offer_tiles(struct lister *lister)
{
    const struct sim *sim = pilot_sim(lister->pilot);
    const uint32_t count = (uint32_t)(sim->scene->columns * sim->scene->rows);
    for (uint32_t i = 0, visits = 0; i < count && visits < VISITS_MAX; i++) {
        const uint8_t symbol = sim->tiles[i];
        if (!(sim->map->tile_flags[symbol] & TILE_TOUCHABLE) ||
            (i > 0 && sim->tiles[i - 1] == symbol) ||
            !subjects_react(sim->map, subject_of_actor(sim, FIRST_PLAYER),
                            subject_of_tile(sim, i, symbol)))
            continue;
        offer_errand(lister,
                     (struct move){.kind = MOVE_CLICK, .target = i, .ticks = PATIENCE_TICKS});
        visits++;
    }
}

static void offer_moves(struct lister *lister)
{
    const struct outlook *outlook = &lister->reading.outlook;
    const bool has_board = lister->reading.has_board;
    uint32_t buttons = outlook->buttons;
    if (has_board) {
        board_measure(lister->pilot->board);
        lister->cost = cost_of(lister->pilot->board);
        offer_steps(lister);
    } else if (outlook->on_grid) {
        buttons |= DIRECTION_BUTTONS;
    }
    if (outlook->clicks)
        offer_visits(lister);
    if (outlook->clicks && !has_board)
        offer_tiles(lister);
    lister->cost += has_board && lister->pilot->board->pushable_count > 0 ? FIDGET_COST : 0;
    for (uint32_t button = 0; buttons >> button; button++)
        if (buttons >> button & 1)
            offer_errand(lister, (struct move){.kind = MOVE_TAP, .buttons = 1U << button});

    const uint32_t scene = pilot_sim(lister->pilot)->state.restartable.scene;
    offer(lister, (struct lead){.move = {.kind = MOVE_WAIT, .ticks = WAIT_TICKS},
                                .cost = lister->cost,
                                .key = mix(scene, lister->pilot->deeds.count)});
    const bool needs_luck = !outlook->turn_based || scripts_are_busy(pilot_sim(lister->pilot));
    offer(lister,
          (struct lead){.improvises = true,
                        .cost = needs_luck ? lister->cost + IMPROVISING_COST : LAST_RESORT});
}

bool leads_list(struct pilot *pilot, lead_array *leads)
{
    struct lister lister = {.pilot = pilot, .leads = leads};
    for (uint32_t choice = 1; choice <= pilot_choices(pilot); choice++)
        offer(&lister, (struct lead){.move = {.kind = MOVE_CHOOSE, .target = choice}});
    if (pilot_choices(pilot) == 0) {
        lister.reading = read_state(pilot);
        offer_moves(&lister);
    }
    return !lister.failed;
}

/* ---- Random moves ---- */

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
static struct move random_keys(const struct outlook *outlook, struct move last, uint32_t *random)
{
    const uint32_t others = (outlook->buttons | KOMA_BUTTON_BIT(KOMA_ACTION)) &
                            ~(DIRECTION_BUTTONS | KOMA_BUTTON_BIT(KOMA_POINTER));
    const bool taps = outlook->on_grid || outlook->turn_based;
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

struct move leads_improvise(const struct pilot *pilot, struct move last, uint32_t *random)
{
    const struct sim *sim = pilot_sim(pilot);
    const struct outlook outlook = outlook_of(sim);
    struct move move;
    if (pilot_choices(pilot))
        move =
            (struct move){.kind = MOVE_CHOOSE, .target = 1 + below(random, pilot_choices(pilot))};
    else if (outlook.clicks && below(random, 5) == 0)
        move = random_click(sim, random);
    else
        move = random_keys(&outlook, last, random);
    move.scene = (uint16_t)sim->state.restartable.scene;
    return move;
}
