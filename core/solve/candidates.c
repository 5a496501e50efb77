#include "core/solve/candidates.h"

#include "core/explore/situation.h"
#include "core/map/tiles.h"
#include "core/solve/features.h"

enum {
    /* Random moves wait until the moves that mean something have been tried. */
    RANDOM_MOVES_COST = 4,
    /* Among crates, so do single taps and waits. */
    AIMLESS_COST = 32,
    WAIT_TICKS = 20 * KOMA_TICKS_PER_SECOND,
    VISITS_MAX = 256,
};

struct lister {
    struct bot *bot;
    struct state_parts parts;
    uint32_t cost; /* of the state itself */
    candidate_array *candidates;
    bool failed;
};

static void offer(struct lister *lister, struct candidate candidate)
{
    candidate.move.scene = (uint16_t)bot_sim(lister->bot)->state.restartable.scene;
    lister->failed |= !ARRAY_PUSH(lister->candidates, candidate);
}

/* Such a move is tried once for each story, from wherever the player then is. */
static void offer_once(struct lister *lister, struct move move)
{
    const struct state_parts *parts = &lister->parts;
    const uint64_t from = parts->style.turn_based ? state_parts_key(parts)
                                                  : mix(mix(parts->story, parts->things),
                                                        lister->bot->milestones.count);
    const uint64_t key = mix(mix(mix(from, move.kind), move.target), move.buttons);
    offer(lister, (struct candidate){.move = move, .cost = lister->cost, .key = key});
}

static uint32_t cost_of(const struct board *board)
{
    const uint32_t distance = board_distance(board);
    return distance == NONE ? LAST_RESORT : distance;
}

/* The board foretells where a push leads, so one that leads nowhere new need not be played. */
static void offer_push(struct lister *lister, struct move move, uint32_t from, uint32_t to)
{
    struct board *board = lister->bot->board;
    struct state_parts after = lister->parts;
    board_shift(board, from, to);
    after.things +=
        state_parts_thing_at(board_tile(board, to)) - state_parts_thing_at(board_tile(board, from));
    after.player = board_flood(board, from);
    offer(lister, (struct candidate){.move = move,
                                     .cost = cost_of(board),
                                     .place = (uint32_t)mix(after.player, after.things),
                                     .key = state_parts_key(&after)});
    board_shift(board, to, from);
}

/* Each step out of the player's region. */
static void offer_steps(struct lister *lister)
{
    const struct sim *sim = bot_sim(lister->bot);
    struct board *board = lister->bot->board;
    /* Dashing saves most of the ticks of a walk. */
    const bool may_dash = !(lister->parts.style.buttons & KOMA_BUTTON_BIT(KOMA_DASH)) &&
                          lister->parts.style.turn_based && !scripts_are_busy(sim);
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
                offer_once(lister, move);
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
    const struct sim *sim = bot_sim(lister->bot);
    for (uint32_t i = 0, visits = 0; i < sim->scene_actors.count && visits < VISITS_MAX; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const bool is_stepped_to = lister->parts.has_board && !actor_takes_action(sim, id) &&
                                   !actor_moves_by_itself(sim, id);
        if (is_stepped_to || !is_worth_a_visit(sim, id))
            continue;
        offer_once(lister,
                   (struct move){.kind = MOVE_VISIT, .target = id, .ticks = PATIENCE_TICKS});
        visits++;
    }
}

/* The first of each row of like tiles that the player would make a script run on. */
static void offer_tiles(struct lister *lister)
{
    const struct sim *sim = bot_sim(lister->bot);
    const uint32_t count = (uint32_t)(sim->scene->columns * sim->scene->rows);
    for (uint32_t i = 0, visits = 0; i < count && visits < VISITS_MAX; i++) {
        const uint8_t symbol = sim->tiles[i];
        if (!(sim->map->tile_flags[symbol] & TILE_TOUCHABLE) ||
            (i > 0 && sim->tiles[i - 1] == symbol) ||
            !subjects_react(sim->map, subject_of_actor(sim, FIRST_PLAYER),
                            subject_of_tile(sim, i, symbol)))
            continue;
        offer_once(lister, (struct move){.kind = MOVE_CLICK, .target = i, .ticks = PATIENCE_TICKS});
        visits++;
    }
}

static void offer_moves(struct lister *lister)
{
    const struct play_style *style = &lister->parts.style;
    const bool has_board = lister->parts.has_board;
    uint32_t buttons = style->buttons;
    if (has_board) {
        board_measure(lister->bot->board);
        lister->cost = cost_of(lister->bot->board);
        offer_steps(lister);
    } else if (style->on_grid) {
        buttons |= DIRECTION_BUTTONS;
    }
    if (style->clicks)
        offer_visits(lister);
    if (style->clicks && !has_board)
        offer_tiles(lister);
    lister->cost += has_board && lister->bot->board->pushable_count > 0 ? AIMLESS_COST : 0;
    for (uint32_t button = 0; buttons >> button; button++)
        if (buttons >> button & 1)
            offer_once(lister, (struct move){.kind = MOVE_TAP, .buttons = 1U << button});

    const uint32_t scene = bot_sim(lister->bot)->state.restartable.scene;
    offer(lister, (struct candidate){.move = {.kind = MOVE_WAIT, .ticks = WAIT_TICKS},
                                     .cost = lister->cost,
                                     .key = mix(scene, lister->bot->milestones.count)});
    const bool needs_luck = !style->turn_based || scripts_are_busy(bot_sim(lister->bot));
    offer(lister,
          (struct candidate){.is_random = true,
                             .cost = needs_luck ? lister->cost + RANDOM_MOVES_COST : LAST_RESORT});
}

bool candidates_list(struct bot *bot, candidate_array *candidates)
{
    struct lister lister = {.bot = bot, .candidates = candidates};
    for (uint32_t choice = 1; choice <= bot_choices(bot); choice++)
        offer(&lister, (struct candidate){.move = {.kind = MOVE_CHOOSE, .target = choice}});
    if (bot_choices(bot) == 0) {
        lister.parts = state_parts_read(bot);
        offer_moves(&lister);
    }
    return !lister.failed;
}
