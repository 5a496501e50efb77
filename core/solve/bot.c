#include "core/solve/bot.h"

#include <string.h>

#include "core/explore/situation.h"
#include "core/map/tiles.h"
#include "core/solve/play_style.h"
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

bool bot_init(struct bot *bot, const koma_map *map, const struct input_log *start, const char *goal,
              koma_error *error)
{
    const uint32_t statements = map->program->statements.count + 1;
    *bot = (struct bot){.world = input_log_world(start, map, error)};
    if (!bot->world || !goal_init(&bot->goal, map, goal, error))
        return false;
    bot->board = calloc(1, sizeof *bot->board);
    if (!bot->board || !milestones_reset(&bot->milestones, map) ||
        !ARRAY_RESIZE(&bot->hits, statements))
        return error_no_memory(error);
    memset(bot->hits.at, 0, statements * sizeof *bot->hits.at);
    bot->world->scripts.statement_hits = bot->hits.at;
    return true;
}

bool bot_cover(struct bot *bot)
{
    bot->coverage = koma_coverage_create();
    if (!bot->coverage || koma_coverage_watch(bot->coverage, bot->world) != KOMA_OK)
        return false;
    bot->covered = bot->world->scripts.statement_hits;
    bot->world->scripts.statement_hits = bot->hits.at;
    return true;
}

void bot_free(struct bot *bot)
{
    koma_world_destroy(bot->world);
    koma_coverage_destroy(bot->coverage);
    goal_free(&bot->goal);
    free(bot->board);
    ARRAY_FREE(&bot->milestones.bits);
    ARRAY_FREE(&bot->hits);
}

/* ---- Snapshots ---- */

static bool allocated(struct bot *bot, bool allocated)
{
    if (!sim_allocated(&bot->world->sim, allocated))
        bot->status = BOT_FAULT;
    return allocated;
}

struct bot_snapshot *bot_save(struct bot *bot)
{
    struct bot_snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (!allocated(bot, snapshot && state_copy(&snapshot->state, &bot_sim(bot)->state) &&
                            milestones_copy(&snapshot->milestones, &bot->milestones))) {
        bot_snapshot_free(snapshot);
        return NULL;
    }
    snapshot->bytes = sizeof *snapshot + state_bytes(&snapshot->state) +
                      snapshot->milestones.bits.capacity * sizeof(uint64_t);
    return snapshot;
}

void bot_resume(struct bot *bot, const struct bot_snapshot *snapshot)
{
    struct sim *sim = &bot->world->sim;
    sim->error.status = KOMA_OK;
    bot->status = BOT_PLAYING;
    bot->restarted = false;
    bot->unrest = UNREST_NONE;
    if (allocated(bot, state_copy(&sim->state, &snapshot->state) &&
                           milestones_copy(&bot->milestones, &snapshot->milestones)))
        world_refresh(bot->world);
}

void bot_snapshot_free(struct bot_snapshot *snapshot)
{
    if (snapshot) {
        state_free(&snapshot->state);
        ARRAY_FREE(&snapshot->milestones.bits);
    }
    free(snapshot);
}

/* ---- Ticks and input ---- */

static bool goes_on(const struct bot *bot)
{
    return bot->status == BOT_PLAYING;
}

static bool judge(struct bot *bot)
{
    if (sim_stopped(bot_sim(bot)))
        bot->status = BOT_FAULT;
    else if (goal_holds(&bot->goal, bot->world))
        bot->status = BOT_AT_GOAL;
    else if (koma_world_finished(bot->world))
        bot->status = BOT_ENDED;
    return goes_on(bot);
}

bool bot_tick(struct bot *bot)
{
    if (!goes_on(bot))
        return false;
    const struct restartable_state *now = &bot_sim(bot)->state.restartable;
    const uint32_t entries = bot_sim(bot)->state.entries;
    const bool on_title = bot_sim(bot)->state.on_title;
    bot->ticks++;
    koma_world_step(bot->world);
    /* Only `restart` brings a scene back to its start without entering it. */
    if (now->scene_starts && !on_title && entries == bot_sim(bot)->state.entries) {
        bot->restarted = true;
        milestones_reset(&bot->milestones, bot_sim(bot)->map);
    }
    return judge(bot);
}

static void send(struct bot *bot, koma_input input)
{
    if (!goes_on(bot))
        return;
    koma_world_input(bot->world, input);
    if (bot->log)
        input_log_add(bot->log, koma_world_tick(bot->world), input);
}

static void send_buttons(struct bot *bot, koma_input_kind kind, uint32_t buttons)
{
    for (uint32_t button = 0; buttons >> button; button++)
        if (buttons >> button & 1)
            send(bot, (koma_input){.kind = kind, .button = (koma_button)button});
}

/* Leaves just these buttons down. */
static void hold(struct bot *bot, uint32_t buttons)
{
    const uint32_t down = input_down(&world_player(bot->world)->input);
    send_buttons(bot, KOMA_INPUT_RELEASE, down & ~buttons);
    send_buttons(bot, KOMA_INPUT_PRESS, buttons & ~down);
}

static bool tap(struct bot *bot, uint32_t buttons)
{
    hold(bot, buttons);
    hold(bot, 0);
    return bot_tick(bot);
}

/* ---- What moves are made of ---- */

static const struct actor *player_of(const struct bot *bot)
{
    return sim_actor(bot_sim(bot), FIRST_PLAYER);
}

static const struct window *window_of(const struct bot *bot)
{
    return &world_player(bot->world)->window;
}

bool bot_is_asked(const struct bot *bot)
{
    const struct window *window = window_of(bot);
    return window->phase == WINDOW_WAITING && window->page.answer_max > 0 &&
           bot->goal.answers.matter;
}

uint32_t bot_choices(const struct bot *bot)
{
    const struct window *window = window_of(bot);
    if (bot_is_asked(bot))
        return 1 + bot->goal.answers.texts.count;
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

static void turn_page(struct bot *bot)
{
    const enum window_phase phase = window_of(bot)->phase;
    hold(bot, 0);
    if (phase == WINDOW_TYPING)
        send(bot, (koma_input){.kind = KOMA_INPUT_SKIP});
    tap(bot, phase == WINDOW_WAITING ? KOMA_BUTTON_BIT(KOMA_ACTION) : 0);
}

/* Whether a turn is still being played out, after that many ticks. */
static bool turn_lasts(const struct sim *sim, const struct play_style *style, uint32_t ticks)
{
    if (ticks >= TURN_SCRIPT_TICKS)
        return false;
    if (!style->turn_based)
        return style->on_grid && (sim_actor(sim, FIRST_PLAYER)->flags & ACTOR_STEPPING);
    return (ticks < style->timer_round_ticks && style->timer_round_ticks <= TURN_TIMER_TICKS) ||
           is_anybody_stepping(sim) || scripts_are_busy(sim);
}

static void settle(struct bot *bot, bool plays_out_turn)
{
    const struct sim *sim = bot_sim(bot);
    struct play_style style = {0};
    uint32_t turn_ticks = 0;
    for (uint32_t i = 0; i < PATIENCE_TICKS && goes_on(bot) && !bot_choices(bot); i++) {
        if (window_of(bot)->open || is_held_up(sim)) {
            turn_page(bot);
            turn_ticks = 0;
            continue;
        }
        if (turn_ticks == 0)
            style = play_style_of(sim);
        style.turn_based &= plays_out_turn;
        if (!turn_lasts(sim, &style, turn_ticks++))
            break;
        tap(bot, 0);
    }
}

/* Waits until nothing has changed for a whole round of the scene's timers, and then for the start
 * of the next round. So two states at rest with one key have the same future. */
static void rest(struct bot *bot)
{
    const struct sim *sim = bot_sim(bot);
    uint64_t game = 0;
    uint64_t details = 0;
    for (uint32_t ticks = 0, calm = 0; ticks < 3 * TIMER_ROUND_MAX_TICKS; ticks++) {
        const uint64_t game_before = game;
        const uint64_t details_before = details;
        game = world_key(bot->world, KEY_SCRIPTS | KEY_ACTORS);
        details = world_key(bot->world, KEY_DETAILS);
        calm = game == game_before && details == details_before ? calm + 1 : 0;
        if (game != game_before && ticks > REACTION_TICKS)
            bot->unrest = UNREST_PASSED;
        const uint32_t round = calm > 0 ? play_style_of(sim).timer_round_ticks : 0;
        if (round > TIMER_ROUND_MAX_TICKS)
            break;
        if (calm > 0 && calm >= round &&
            (round == 0 || sim->state.restartable.scripts.scene_ticks % round == 0))
            return;
        if (!tap(bot, 0))
            return;
        if (window_of(bot)->open || is_held_up(sim))
            settle(bot, false);
    }
    bot->unrest = UNREST_ENDLESS;
}

/* Taps, and runs until the player is on a tile's centre again. */
static void step(struct bot *bot, uint32_t buttons)
{
    tap(bot, buttons);
    for (uint32_t i = 0; i < PATIENCE_TICKS && (player_of(bot)->flags & ACTOR_STEPPING); i++)
        if (player_is_centred(bot_sim(bot)) || !bot_tick(bot))
            break;
}

/* False if it did not get there. Whatever stopped it is then what the move did. */
static bool walk_over_board(struct bot *bot, koma_vec tile)
{
    const struct sim *sim = bot_sim(bot);
    struct board *board = bot->board;
    if (!model_has(player_of(bot)->model, MODEL_ON_GRID) || !board_read(board, sim))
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
        step(bot, KOMA_BUTTON_BIT(best));
        if (!goes_on(bot) || window_of(bot)->open || is_held_up(sim) ||
            !vec_equal(tile_of(player_of(bot)->at), board_tile(board, square)))
            return false;
    }
    return true;
}

static void click(struct bot *bot, koma_vec at, uint32_t ticks)
{
    const koma_vec view = vec_scale(vec_sub(at, koma_world_camera(bot->world)), 1, KOMA_UNIT);
    hold(bot, 0);
    send(bot, (koma_input){.kind = KOMA_INPUT_PRESS,
                           .button = KOMA_POINTER,
                           .x = clamp32(view.x, -KOMA_VIEW_MAX, KOMA_VIEW_MAX),
                           .y = clamp32(view.y, -KOMA_VIEW_MAX, KOMA_VIEW_MAX)});
    tap(bot, 0);
    for (uint32_t i = 0; i < ticks && bot_tick(bot); i++)
        if (!walk_order_find(bot_sim(bot), FIRST_PLAYER) || is_held_up(bot_sim(bot)))
            break;
}

/* Runs that many ticks, or until the game takes the controls. */
static void linger(struct bot *bot, uint32_t ticks, bool until_story_moves)
{
    const struct sim *sim = bot_sim(bot);
    const uint64_t story = until_story_moves ? situation_of_story(sim) : 0;
    for (uint32_t i = 0; i < ticks && bot_tick(bot); i++)
        if (window_of(bot)->open || is_held_up(sim) ||
            (until_story_moves && situation_of_story(sim) != story))
            break;
}

/* Types as a replay's `answer` step does. The first choice is to leave the suggestion. */
static void type_answer(struct bot *bot, uint32_t choice)
{
    const struct items text =
        choice > 1 ? answers_text(&bot->goal.answers, choice - 2) : (struct items){0};
    hold(bot, 0);
    for (uint32_t i = 0; i < text.count; i++) {
        send(bot, (koma_input){.kind = KOMA_INPUT_TYPE, .x = value_int32(text.at[i])});
        bot_tick(bot);
    }
    tap(bot, KOMA_BUTTON_BIT(KOMA_ACTION));
}

static void choose(struct bot *bot, uint32_t choice)
{
    send(bot, (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = choice});
    bot_tick(bot);
}

/* ---- Moves ---- */

static bool can_play(const struct bot *bot, struct move move)
{
    const struct sim *sim = bot_sim(bot);
    if (move.scene != sim->state.restartable.scene)
        return false;
    if (move.kind == MOVE_CHOOSE)
        return move.target <= bot_choices(bot);
    return !bot_choices(bot) &&
           (move.kind != MOVE_VISIT ||
            (move.target < sim->state.actors.count && actor_is_present(sim, move.target)));
}

static void play(struct bot *bot, struct move move)
{
    const struct sim *sim = bot_sim(bot);
    switch ((enum move_kind)move.kind) {
    case MOVE_TAP:
        step(bot, move.buttons);
        break;
    case MOVE_HOLD:
    case MOVE_WAIT:
        hold(bot, move.buttons);
        linger(bot, move.ticks, move.kind == MOVE_WAIT);
        break;
    case MOVE_STEP:
        if (move.dashes && !world_player(bot->world)->control.dashing)
            tap(bot, KOMA_BUTTON_BIT(KOMA_DASH));
        if (walk_over_board(bot, scene_tile_at(sim->scene, move.target)))
            step(bot, move.buttons);
        break;
    case MOVE_CLICK:
        click(bot, tile_centre(scene_tile_at(sim->scene, move.target)), move.ticks);
        break;
    case MOVE_VISIT:
        click(bot, sim_actor(sim, move.target)->at, move.ticks);
        break;
    case MOVE_CHOOSE:
        (bot_is_asked(bot) ? type_answer : choose)(bot, move.target);
        break;
    }
}

static bool note_milestones(struct bot *bot)
{
    uint32_t *hits = bot->hits.at;
    for (uint32_t i = 0; i < bot->hits.count; i++) {
        if (hits[i] == 0)
            continue;
        milestones_note_statement(&bot->milestones, i);
        if (bot->covered)
            bot->covered[i] += hits[i] < ~bot->covered[i] ? hits[i] : ~bot->covered[i];
        hits[i] = 0;
    }
    if (bot->status != BOT_FAULT)
        milestones_note_state(&bot->milestones, bot_sim(bot));
    return goes_on(bot);
}

bool bot_play(struct bot *bot, struct move move)
{
    if (!goes_on(bot) || !can_play(bot, move))
        return goes_on(bot);
    bot->moves++;
    play(bot, move);
    settle(bot, !move.rests);
    if (move.rests && goes_on(bot))
        rest(bot);
    return note_milestones(bot);
}

bool bot_begin(struct bot *bot)
{
    if (judge(bot) && bot_sim(bot)->state.on_title)
        tap(bot, KOMA_BUTTON_BIT(KOMA_ACTION));
    settle(bot, false);
    return note_milestones(bot);
}
