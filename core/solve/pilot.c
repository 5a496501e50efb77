#include "core/solve/pilot.h"

#include <string.h>

#include "core/explore/situation.h"
#include "core/map/tiles.h"
#include "core/solve/outlook.h"
#include "core/state/copy.h"
#include "core/state/walk_order.h"

enum {
    /* In a turn-based scene, a move waits this long for its scripts, and for timers as quick. */
    TURN_SCRIPT_TICKS = 64,
    TURN_TIMER_TICKS = 16,
    /* No way of a board is walked further in one move. */
    ROUTE_STEPS_MAX = 1024,
    /* What the game does this soon after a move is part of the move. */
    REACTION_TICKS = 3,
};

bool pilot_init(struct pilot *pilot, const koma_map *map, const struct input_log *start,
                const char *goal, koma_error *error)
{
    const uint32_t statements = map->program->statements.count + 1;
    *pilot = (struct pilot){.world = input_log_world(start, map, error)};
    if (!pilot->world || !goal_init(&pilot->goal, map, goal, error))
        return false;
    pilot->board = calloc(1, sizeof *pilot->board);
    if (!pilot->board || !deeds_reset(&pilot->deeds, map) ||
        !ARRAY_RESIZE(&pilot->hits, statements))
        return error_no_memory(error);
    memset(pilot->hits.at, 0, statements * sizeof *pilot->hits.at);
    pilot->world->scripts.statement_hits = pilot->hits.at;
    return true;
}

bool pilot_cover(struct pilot *pilot)
{
    pilot->coverage = koma_coverage_create();
    if (!pilot->coverage || koma_coverage_watch(pilot->coverage, pilot->world) != KOMA_OK)
        return false;
    pilot->covered = pilot->world->scripts.statement_hits;
    pilot->world->scripts.statement_hits = pilot->hits.at;
    return true;
}

void pilot_free(struct pilot *pilot)
{
    koma_world_destroy(pilot->world);
    koma_coverage_destroy(pilot->coverage);
    goal_free(&pilot->goal);
    free(pilot->board);
    ARRAY_FREE(&pilot->deeds.bits);
    ARRAY_FREE(&pilot->hits);
}

/* ---- Footholds ---- */

static bool allocated(struct pilot *pilot, bool allocated)
{
    if (!sim_allocated(&pilot->world->sim, allocated))
        pilot->flight = FLIGHT_FAULT;
    return allocated;
}

struct foothold *pilot_save(struct pilot *pilot)
{
    struct foothold *foothold = calloc(1, sizeof *foothold);
    if (!allocated(pilot, foothold && state_copy(&foothold->state, &pilot_sim(pilot)->state) &&
                              deeds_copy(&foothold->deeds, &pilot->deeds))) {
        foothold_free(foothold);
        return NULL;
    }
    foothold->bytes = sizeof *foothold + state_bytes(&foothold->state) +
                      foothold->deeds.bits.capacity * sizeof(uint64_t);
    return foothold;
}

void pilot_resume(struct pilot *pilot, const struct foothold *foothold)
{
    struct sim *sim = &pilot->world->sim;
    sim->error.status = KOMA_OK;
    pilot->flight = FLIGHT_GOES_ON;
    pilot->restarted = false;
    pilot->unrest = UNREST_NONE;
    if (allocated(pilot, state_copy(&sim->state, &foothold->state) &&
                             deeds_copy(&pilot->deeds, &foothold->deeds)))
        world_refresh(pilot->world);
}

void foothold_free(struct foothold *foothold)
{
    if (foothold) {
        state_free(&foothold->state);
        ARRAY_FREE(&foothold->deeds.bits);
    }
    free(foothold);
}

/* ---- Ticks and input ---- */

static bool goes_on(const struct pilot *pilot)
{
    return pilot->flight == FLIGHT_GOES_ON;
}

static bool judge(struct pilot *pilot)
{
    if (sim_stopped(pilot_sim(pilot)))
        pilot->flight = FLIGHT_FAULT;
    else if (goal_holds(&pilot->goal, pilot->world))
        pilot->flight = FLIGHT_AT_GOAL;
    else if (koma_world_finished(pilot->world))
        pilot->flight = FLIGHT_ENDED;
    return goes_on(pilot);
}

bool pilot_tick(struct pilot *pilot)
{
    if (!goes_on(pilot))
        return false;
    const struct restartable_state *now = &pilot_sim(pilot)->state.restartable;
    const uint32_t entries = pilot_sim(pilot)->state.entries;
    const bool on_title = pilot_sim(pilot)->state.on_title;
    pilot->ticks++;
    koma_world_step(pilot->world);
    /* Only `restart` brings a scene back to its start without entering it. */
    if (now->scene_starts && !on_title && entries == pilot_sim(pilot)->state.entries) {
        pilot->restarted = true;
        deeds_reset(&pilot->deeds, pilot_sim(pilot)->map);
    }
    return judge(pilot);
}

static void send(struct pilot *pilot, koma_input input)
{
    if (!goes_on(pilot))
        return;
    koma_world_input(pilot->world, input);
    if (pilot->log)
        input_log_add(pilot->log, koma_world_tick(pilot->world), input);
}

static void send_buttons(struct pilot *pilot, koma_input_kind kind, uint32_t buttons)
{
    for (uint32_t button = 0; buttons >> button; button++)
        if (buttons >> button & 1)
            send(pilot, (koma_input){.kind = kind, .button = (koma_button)button});
}

/* Leaves just these buttons down. */
static void hold(struct pilot *pilot, uint32_t buttons)
{
    const uint32_t down = input_down(&world_player(pilot->world)->input);
    send_buttons(pilot, KOMA_INPUT_RELEASE, down & ~buttons);
    send_buttons(pilot, KOMA_INPUT_PRESS, buttons & ~down);
}

static bool tap(struct pilot *pilot, uint32_t buttons)
{
    hold(pilot, buttons);
    hold(pilot, 0);
    return pilot_tick(pilot);
}

/* ---- What moves are made of ---- */

static const struct actor *player_of(const struct pilot *pilot)
{
    return sim_actor(pilot_sim(pilot), FIRST_PLAYER);
}

static const struct window *window_of(const struct pilot *pilot)
{
    return &world_player(pilot->world)->window;
}

bool pilot_is_asked(const struct pilot *pilot)
{
    const struct window *window = window_of(pilot);
    return window->phase == WINDOW_WAITING && window->page.answer_max > 0 &&
           pilot->goal.answers.matter;
}

uint32_t pilot_choices(const struct pilot *pilot)
{
    const struct window *window = window_of(pilot);
    if (pilot_is_asked(pilot))
        return 1 + pilot->goal.answers.texts.count;
    return window->phase == WINDOW_WAITING ? window->choices.count : 0;
}

static bool is_anybody_stepping(const struct sim *sim)
{
    for (uint32_t i = 0; i < sim->scene_actors.count; i++)
        if (sim_actor(sim, sim->scene_actors.at[i])->flags & ACTOR_STEPPING)
            return true;
    return false;
}

static bool is_held_up(const struct sim *sim)
{
    const struct restartable_state *now = &sim->state.restartable;
    const struct walk_order *order = walk_order_find(sim, FIRST_PLAYER);
    return now->scene_starts || now->scripts.in_cutscene || (order && order->scripted);
}

static void turn_page(struct pilot *pilot)
{
    const enum window_phase phase = window_of(pilot)->phase;
    hold(pilot, 0);
    if (phase == WINDOW_TYPING)
        send(pilot, (koma_input){.kind = KOMA_INPUT_SKIP});
    tap(pilot, phase == WINDOW_WAITING ? KOMA_BUTTON_BIT(KOMA_ACTION) : 0);
}

/* Whether a turn is still being played out, after that many ticks. */
static bool turn_lasts(const struct sim *sim, const struct outlook *outlook, uint32_t ticks)
{
    if (ticks >= TURN_SCRIPT_TICKS)
        return false;
    if (!outlook->turn_based)
        return outlook->on_grid && (sim_actor(sim, FIRST_PLAYER)->flags & ACTOR_STEPPING);
    return (ticks < outlook->timer_round_ticks && outlook->timer_round_ticks <= TURN_TIMER_TICKS) ||
           is_anybody_stepping(sim) || scripts_are_busy(sim);
}

static void settle(struct pilot *pilot, bool plays_out_turn)
{
    const struct sim *sim = pilot_sim(pilot);
    struct outlook outlook = {0};
    uint32_t turn_ticks = 0;
    for (uint32_t i = 0; i < PATIENCE_TICKS && goes_on(pilot) && !pilot_choices(pilot); i++) {
        if (window_of(pilot)->open || is_held_up(sim)) {
            turn_page(pilot);
            turn_ticks = 0;
            continue;
        }
        if (turn_ticks == 0)
            outlook = outlook_of(sim);
        outlook.turn_based &= plays_out_turn;
        if (!turn_lasts(sim, &outlook, turn_ticks++))
            break;
        tap(pilot, 0);
    }
}

/* Waits until nothing has changed for a whole round of the scene's timers, and then for the start
 * of the next round. So two states at rest with one key have the same future. */
static void rest(struct pilot *pilot)
{
    const struct sim *sim = pilot_sim(pilot);
    uint64_t game = 0;
    uint64_t details = 0;
    for (uint32_t ticks = 0, calm = 0; ticks < 3 * TIMER_ROUND_MAX_TICKS; ticks++) {
        const uint64_t game_before = game;
        const uint64_t details_before = details;
        game = world_key(pilot->world, KEY_SCRIPTS | KEY_ACTORS);
        details = world_key(pilot->world, KEY_DETAILS);
        calm = game == game_before && details == details_before ? calm + 1 : 0;
        if (game != game_before && ticks > REACTION_TICKS)
            pilot->unrest = UNREST_PASSED;
        const uint32_t round = calm > 0 ? outlook_of(sim).timer_round_ticks : 0;
        if (round > TIMER_ROUND_MAX_TICKS)
            break;
        if (calm > 0 && calm >= round &&
            (round == 0 || sim->state.restartable.scripts.scene_ticks % round == 0))
            return;
        if (!tap(pilot, 0))
            return;
        if (window_of(pilot)->open || is_held_up(sim))
            settle(pilot, false);
    }
    pilot->unrest = UNREST_ENDLESS;
}

/* Taps, and runs until the player is on a tile's centre again. */
static void step(struct pilot *pilot, uint32_t buttons)
{
    tap(pilot, buttons);
    for (uint32_t i = 0; i < PATIENCE_TICKS && (player_of(pilot)->flags & ACTOR_STEPPING); i++)
        if (player_is_centred(pilot_sim(pilot)) || !pilot_tick(pilot))
            break;
}

/* False if it did not get there. Whatever stopped it is then what the move did. */
static bool walk_over_board(struct pilot *pilot, koma_vec tile)
{
    const struct sim *sim = pilot_sim(pilot);
    struct board *board = pilot->board;
    if (!model_has(player_of(pilot)->model, MODEL_ON_GRID) || !board_read(board, sim))
        return false;
    board_flood(board, board_square(board, tile));
    /* The player may stand on a square that no way leads through. */
    for (uint32_t square = board->player, steps = 0; board->steps[square] != 0; steps++) {
        koma_button best = KOMA_LEFT;
        for (koma_button way = KOMA_RIGHT; way <= KOMA_DOWN; way++)
            if (board->steps[board_beside(board, square, way)] <
                board->steps[board_beside(board, square, best)])
                best = way;
        square = board_beside(board, square, best);
        if (board->steps[square] == UNREACHED || steps == ROUTE_STEPS_MAX)
            return false;
        step(pilot, KOMA_BUTTON_BIT(best));
        if (!goes_on(pilot) || window_of(pilot)->open || is_held_up(sim) ||
            !vec_equal(tile_of(player_of(pilot)->at), board_tile(board, square)))
            return false;
    }
    return true;
}

static void click(struct pilot *pilot, koma_vec at, uint32_t ticks)
{
    const koma_vec view = vec_scale(vec_sub(at, koma_world_camera(pilot->world)), 1, KOMA_UNIT);
    hold(pilot, 0);
    send(pilot, (koma_input){.kind = KOMA_INPUT_PRESS,
                             .button = KOMA_POINTER,
                             .x = clamp32(view.x, -KOMA_VIEW_MAX, KOMA_VIEW_MAX),
                             .y = clamp32(view.y, -KOMA_VIEW_MAX, KOMA_VIEW_MAX)});
    tap(pilot, 0);
    for (uint32_t i = 0; i < ticks && pilot_tick(pilot); i++)
        if (!walk_order_find(pilot_sim(pilot), FIRST_PLAYER) || is_held_up(pilot_sim(pilot)))
            break;
}

/* Runs that many ticks, or until the game takes the controls. */
static void linger(struct pilot *pilot, uint32_t ticks, bool until_news)
{
    const struct sim *sim = pilot_sim(pilot);
    const uint64_t story = until_news ? situation_of_story(sim) : 0;
    for (uint32_t i = 0; i < ticks && pilot_tick(pilot); i++)
        if (window_of(pilot)->open || is_held_up(sim) ||
            (until_news && situation_of_story(sim) != story))
            break;
}

/* Types as a replay's `answer` step does. The first choice is to leave the suggestion. */
static void type_answer(struct pilot *pilot, uint32_t choice)
{
    const struct items text =
        choice > 1 ? answers_text(&pilot->goal.answers, choice - 2) : (struct items){0};
    hold(pilot, 0);
    for (uint32_t i = 0; i < text.count; i++) {
        send(pilot, (koma_input){.kind = KOMA_INPUT_TYPE, .x = value_int32(text.at[i])});
        pilot_tick(pilot);
    }
    tap(pilot, KOMA_BUTTON_BIT(KOMA_ACTION));
}

static void choose(struct pilot *pilot, uint32_t choice)
{
    send(pilot, (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = choice});
    pilot_tick(pilot);
}

/* ---- Moves ---- */

static bool can_play(const struct pilot *pilot, struct move move)
{
    const struct sim *sim = pilot_sim(pilot);
    if (move.scene != sim->state.restartable.scene)
        return false;
    if (move.kind == MOVE_CHOOSE)
        return move.target <= pilot_choices(pilot);
    return !pilot_choices(pilot) &&
           (move.kind != MOVE_VISIT ||
            (move.target < sim->state.actors.count && actor_is_present(sim, move.target)));
}

static void play(struct pilot *pilot, struct move move)
{
    const struct sim *sim = pilot_sim(pilot);
    switch ((enum move_kind)move.kind) {
    case MOVE_TAP:
        step(pilot, move.buttons);
        break;
    case MOVE_HOLD:
    case MOVE_WAIT:
        hold(pilot, move.buttons);
        linger(pilot, move.ticks, move.kind == MOVE_WAIT);
        break;
    case MOVE_STEP:
        if (move.dashes && !world_player(pilot->world)->control.dashing)
            tap(pilot, KOMA_BUTTON_BIT(KOMA_DASH));
        if (walk_over_board(pilot, scene_tile_at(sim->scene, move.target)))
            step(pilot, move.buttons);
        break;
    case MOVE_CLICK:
        click(pilot, tile_centre(scene_tile_at(sim->scene, move.target)), move.ticks);
        break;
    case MOVE_VISIT:
        click(pilot, sim_actor(sim, move.target)->at, move.ticks);
        break;
    case MOVE_CHOOSE:
        (pilot_is_asked(pilot) ? type_answer : choose)(pilot, move.target);
        break;
    }
}

static bool note_deeds(struct pilot *pilot)
{
    uint32_t *hits = pilot->hits.at;
    for (uint32_t i = 0; i < pilot->hits.count; i++) {
        if (hits[i] == 0)
            continue;
        deeds_note_statement(&pilot->deeds, i);
        if (pilot->covered)
            pilot->covered[i] += hits[i] < ~pilot->covered[i] ? hits[i] : ~pilot->covered[i];
        hits[i] = 0;
    }
    if (pilot->flight != FLIGHT_FAULT)
        deeds_note_state(&pilot->deeds, pilot_sim(pilot));
    return goes_on(pilot);
}

bool pilot_play(struct pilot *pilot, struct move move)
{
    if (!goes_on(pilot) || !can_play(pilot, move))
        return goes_on(pilot);
    pilot->moves++;
    play(pilot, move);
    settle(pilot, !move.rests);
    if (move.rests && goes_on(pilot))
        rest(pilot);
    return note_deeds(pilot);
}

bool pilot_begin(struct pilot *pilot)
{
    if (judge(pilot) && pilot_sim(pilot)->state.on_title)
        tap(pilot, KOMA_BUTTON_BIT(KOMA_ACTION));
    settle(pilot, false);
    return note_deeds(pilot);
}
