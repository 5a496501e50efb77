#include "core/replay/steps.h"

#include <inttypes.h>
#include <utf8proc.h>

#include "core/map/tiles.h"
#include "core/message/view.h"
#include "core/replay/step_place.h"
#include "core/replay/step_reader.h"
#include "core/script/expect.h"
#include "core/state/walk_order.h"
#include "core/world/world.h"

enum {
    /* A click is held for one tick, and its walk starts in the next. */
    CLICK_START_TICKS = 2,
    /* A failure's message has room for the start of a page and of each choice. */
    PAGE_SHOWN_LETTERS = 70,
    CHOICE_SHOWN_LETTERS = 40,
};

struct step_condition {
    struct expression expression;
    uint32_t scene;
    char line[]; /* that it points into; a copy, since a replay's text moves as it grows */
};

/* One look of a step at the world. */
struct look {
    struct step_run *run;
    const struct replay_step *step;
    const koma_world *world;
    const struct sim *sim;
    koma_controls controls;
    struct words argument; /* mistakes in it are reported into `error` */
    koma_error *error;
};

/* ---- Failing ---- */

/* As plain UTF-8 on one line. */
static void add_letters(struct buffer *text, struct letters letters, uint32_t most)
{
    for (uint32_t i = 0; i < letters.count && i < most; i++) {
        uint8_t bytes[CHARACTER_MAX_BYTES];
        const int32_t code = letters.at[i].code == '\n' ? ' ' : letters.at[i].code;
        buffer_add(text, (const char *)bytes, (size_t)utf8proc_encode_char(code, bytes));
    }
    buffer_text(text, letters.count > most ? "..." : "");
}

static void describe_window(const struct look *look, struct buffer *text)
{
    struct window_view view;
    if (look->controls.window == KOMA_WINDOW_CLOSING ||
        !window_view(look->sim->map, &world_player(look->world)->window, &view))
        return;
    buffer_text(text, "; the page says \"");
    add_letters(text, view.page, PAGE_SHOWN_LETTERS);
    for (uint32_t i = 0; i < view.choice_count && i < KOMA_CHOICE_MAX; i++) {
        buffer_text(text, i == 0 ? "\" and offers \"" : "\", \"");
        add_letters(text, window_choice(&world_player(look->world)->window, i),
                    CHOICE_SHOWN_LETTERS);
    }
    buffer_text(text, view.choice_count > KOMA_CHOICE_MAX ? "\" and more" : "\"");
}

/* Names the step, the problem, and what a player would see. */
static enum step_outcome fail(const struct look *look, const char *problem)
{
    const struct sim *sim = look->sim;
    struct words words = look->argument;
    const struct word argument = words_rest(&words);
    const koma_vec tile = tile_of(sim_actor(sim, world_player(look->world)->id)->at);
    struct buffer text = {0};
    buffer_format(&text, "%s%s%.*s: %s; the player is at %" PRId32 ",%" PRId32 " in %s",
                  STEP_VERBS[look->step->verb], argument.length > 0 ? " " : "", WORD_ARGS(argument),
                  problem, tile.x, tile.y, koma_world_scene(look->world));
    buffer_text(&text, sim->state.on_title ? "; the title screen shows" : "");
    buffer_text(&text, koma_world_finished(look->world) ? "; the game has ended" : "");
    describe_window(look, &text);
    if (text.failed)
        error_no_memory(look->error);
    else
        error_set(look->error, KOMA_EXPECTATION_FAILED, words.line.place,
                  "failed at tick %" PRIu32 ": %.*s", sim->state.tick, (int)text.bytes.count,
                  text.bytes.at);
    buffer_free(&text);
    return STEP_FAILED;
}

static enum step_outcome give_up(const struct look *look)
{
    const uint32_t ticks = look->run->ticks;
    koma_error problem;
    struct words condition = look->argument;
    const bool has_reason =
        step_has_condition(look->step->verb) && !expect_holds(look->sim, &condition);
    error_set(&problem, KOMA_OK, (struct place){0}, "gave up after %" PRIu32 " tick%s%s%s", ticks,
              ticks == 1 ? "" : "s", has_reason ? ": " : "",
              has_reason ? look->error->message : "");
    return fail(look, problem.message);
}

/* ---- Acting ---- */

static enum step_outcome send(const struct look *look, koma_input input)
{
    assert(look->run->input_count < STEP_INPUTS_MAX);
    look->run->inputs[look->run->input_count++] = input;
    return STEP_GOES_ON;
}

static enum step_outcome act(const struct look *look, koma_input input)
{
    look->run->has_acted = true;
    look->run->acted_at = look->run->ticks;
    return send(look, input);
}

/* If an earlier line holds the button down, it is pressed anew and stays down. */
static enum step_outcome tap_action(const struct look *look)
{
    const koma_input press = {.kind = KOMA_INPUT_PRESS, .button = KOMA_ACTION};
    const koma_input release = {.kind = KOMA_INPUT_RELEASE, .button = KOMA_ACTION};
    const bool held = look->controls.down & KOMA_BUTTON_BIT(KOMA_ACTION);
    send(look, held ? release : press);
    return send(look, held ? press : release);
}

/* Whether a script has the stage, or is about to start: it may yet put up a page. */
static bool scripts_are_busy(const struct look *look)
{
    const struct restartable_state *now = &look->sim->state.restartable;
    const struct player *player = world_player(look->world);
    const struct walk_order *order = walk_order_find(look->sim, player->id);
    const uint32_t due = (now->scene_starts ? trigger_bit(TRIGGER_START) : 0) |
                         (player->joining ? trigger_bit(TRIGGER_JOIN) : 0);
    return !now->finished &&
           ((now->scripts.in_cutscene >> look->sim->selected & 1) ||
            (look->sim->map->program->triggers & due) || (order && order->scripted));
}

/* ---- The steps ---- */

static void forget_condition(struct step_run *run)
{
    if (run->condition)
        expression_free(&run->condition->expression);
    free(run->condition);
    run->condition = NULL;
}

void step_run_free(struct step_run *run)
{
    forget_condition(run);
    *run = (struct step_run){0};
}

/* A name means what it would in an `expect` of that tick, so each scene needs its own compiling. */
static bool compile_condition(const struct look *look)
{
    struct step_run *run = look->run;
    const uint32_t scene = look->sim->state.restartable.scene;
    if (run->condition && run->condition->scene == scene)
        return true;
    forget_condition(run);
    struct words words = look->argument;
    struct step_condition *condition = malloc(sizeof *condition + words.line.length);
    if (!condition)
        return report_no_memory(words.report);
    run->condition = condition;
    condition->scene = scene;
    words.at = condition->line + (words.at - words.line.text);
    words.line.text = memcpy(condition->line, words.line.text, words.line.length);
    const bool compiled =
        expression_compile(&condition->expression, look->sim->map, scene, &words, false);
    condition->expression.place.file = NULL; /* that is in the replay's text too */
    return compiled;
}

/* A condition that cannot be worked out, such as an item of an empty list, does not hold yet. */
static enum step_outcome until(const struct look *look)
{
    if (!compile_condition(look))
        return STEP_FAILED;
    struct report unwanted = report_into(NULL, 0);
    bool holds = false;
    expression_test(&look->run->condition->expression, look->sim, &unwanted, &holds);
    return holds ? STEP_DONE : STEP_GOES_ON;
}

static enum step_outcome dismiss(const struct look *look)
{
    if (look->sim->state.on_title)
        return tap_action(look);
    look->run->has_met_page |=
        look->controls.window != KOMA_WINDOW_CLOSED && look->controls.window != KOMA_WINDOW_CLOSING;
    switch (look->controls.window) {
    case KOMA_WINDOW_TYPING:
        return send(look, (koma_input){.kind = KOMA_INPUT_SKIP});
    case KOMA_WINDOW_PAGE:
        return tap_action(look);
    case KOMA_WINDOW_CLOSING:
        return STEP_GOES_ON;
    case KOMA_WINDOW_CLOSED:
        return !look->run->has_met_page && scripts_are_busy(look) ? STEP_GOES_ON : STEP_DONE;
    case KOMA_WINDOW_CHOICES:
        break;
    }
    return STEP_DONE;
}

static enum step_outcome dismiss_until(const struct look *look)
{
    const enum step_outcome outcome = until(look);
    if (outcome != STEP_GOES_ON)
        return outcome;
    if (look->controls.window == KOMA_WINDOW_CHOICES)
        return fail(look, "the window offers choices, so 'choose' must come first");
    dismiss(look);
    return STEP_GOES_ON;
}

/* How well a choice fits the text that is wanted. */
enum fit {
    FIT_NONE,
    FIT_PART,
    FIT_WHOLE,
};

/* In Unicode's normal form C. The caller frees it. NULL when memory runs out. */
static char *composed(const char *text)
{
    return (char *)utf8proc_NFC((const uint8_t *)text);
}

static enum fit fit_of(struct letters choice, const char *wanted, struct buffer *scratch)
{
    buffer_clear(scratch);
    add_letters(scratch, choice, UINT32_MAX);
    buffer_add(scratch, "", 1);
    char *text = scratch->failed ? NULL : composed(scratch->bytes.at);
    const enum fit fit = !text || !strstr(text, wanted) ? FIT_NONE
                         : strcmp(text, wanted) == 0    ? FIT_WHOLE
                                                        : FIT_PART;
    scratch->failed |= !text;
    free(text);
    return fit;
}

/* Picks the one choice on offer that fits best. */
static enum step_outcome pick_choice(const struct look *look, const char *wanted)
{
    const struct window *window = &world_player(look->world)->window;
    struct buffer scratch = {0};
    uint32_t counts[FIT_WHOLE + 1] = {0};
    uint32_t numbers[FIT_WHOLE + 1] = {0};
    for (uint32_t i = 0; i < window->choices.count; i++) {
        const enum fit fit = fit_of(window_choice(window, i), wanted, &scratch);
        numbers[fit] = counts[fit]++ == 0 ? i + 1 : numbers[fit];
    }
    const bool compared = report_allocated(look->argument.report, !scratch.failed);
    buffer_free(&scratch);
    if (!compared)
        return STEP_FAILED;
    if (counts[FIT_WHOLE] == 0 && counts[FIT_PART] != 1)
        return fail(look, counts[FIT_PART] ? "several choices have that text"
                                           : "no choice has that text");
    return act(look, (koma_input){.kind = KOMA_INPUT_CHOOSE,
                                  .choice = numbers[counts[FIT_WHOLE] ? FIT_WHOLE : FIT_PART]});
}

static enum step_outcome choose(const struct look *look)
{
    if (look->run->has_acted)
        return look->controls.window == KOMA_WINDOW_CLOSING ? STEP_GOES_ON : STEP_DONE;
    if (dismiss(look) == STEP_GOES_ON)
        return STEP_GOES_ON;
    if (look->controls.window != KOMA_WINDOW_CHOICES)
        return fail(look, look->run->has_met_page ? "the window closed, and offered no choices"
                                                  : "no window is open");
    struct words words = look->argument;
    struct word text;
    char *typed = words_text(&words, "choice's text", &text) ? malloc(text.length + 1) : NULL;
    if (typed)
        typed[word_unescape(text, typed)] = '\0';
    char *wanted = typed ? composed(typed) : NULL;
    free(typed);
    if (!report_allocated(words.report, wanted))
        return STEP_FAILED;
    const enum step_outcome outcome = pick_choice(look, wanted);
    free(wanted);
    return outcome;
}

/* Types a code point a tick, after erasing any that do not belong. */
static enum step_outcome type_answer(const struct look *look)
{
    const struct window *window = &world_player(look->world)->window;
    const struct letters typed = window_answer(window);
    struct words words = look->argument;
    struct typed_text text;
    if (!typed_text_read(&words, &text))
        return STEP_FAILED;
    uint32_t next = 0;
    while (next < text.count && letter_is_space(text.codes[next]))
        next++;
    if (text.count - next > window->page.answer_max)
        return fail(look, "the answer is longer than the page allows");
    for (uint32_t i = 0; i < typed.count; i++, next++)
        if (next == text.count || typed.at[i].code != text.codes[next])
            return send(look, (koma_input){.kind = KOMA_INPUT_ERASE});
    if (next < text.count)
        return send(look, (koma_input){.kind = KOMA_INPUT_TYPE, .x = text.codes[next]});
    look->run->has_acted = true;
    return tap_action(look);
}

static enum step_outcome answer(const struct look *look)
{
    if (look->run->has_acted)
        return look->controls.window == KOMA_WINDOW_CLOSING ? STEP_GOES_ON : STEP_DONE;
    if (look->controls.window == KOMA_WINDOW_PAGE &&
        koma_world_question(look->world).answer_max > 0)
        return type_answer(look);
    return dismiss(look) == STEP_GOES_ON ? STEP_GOES_ON : fail(look, "no page asks for an answer");
}

static enum step_outcome press_pointer_at(const struct look *look, koma_vec at)
{
    const koma_vec camera = koma_world_camera(look->world);
    const koma_input release = {.kind = KOMA_INPUT_RELEASE, .button = KOMA_POINTER};
    const koma_input press = {.kind = KOMA_INPUT_PRESS,
                              .button = KOMA_POINTER,
                              .x = (int32_t)divide_round((int64_t)at.x - camera.x, KOMA_UNIT),
                              .y = (int32_t)divide_round((int64_t)at.y - camera.y, KOMA_UNIT)};
    if (!input_is_valid(press))
        return fail(look, "it is too far from the view for the pointer; click on the way there");
    if (look->controls.down & KOMA_BUTTON_BIT(KOMA_POINTER))
        send(look, release);
    act(look, press);
    return send(look, release);
}

static enum step_outcome click(const struct look *look)
{
    const struct step_run *run = look->run;
    const koma_controls *controls = &look->controls;
    if (run->has_acted) {
        const bool walks = run->ticks - run->acted_at < CLICK_START_TICKS || controls->walking ||
                           controls->stepping;
        return walks && !koma_world_finished(look->world) ? STEP_GOES_ON : STEP_DONE;
    }
    struct words words = look->argument;
    struct step_place place;
    if (!step_place_find(look->sim, &words, &place))
        return STEP_FAILED;
    if (koma_world_finished(look->world))
        return STEP_DONE;
    if (look->sim->state.on_title)
        return tap_action(look);
    if (controls->window != KOMA_WINDOW_CLOSED && controls->window != KOMA_WINDOW_CLOSING)
        return fail(look, "a window is open, so 'dismiss' or 'choose' must come first");
    if (controls->window == KOMA_WINDOW_CLOSING || scripts_are_busy(look))
        return STEP_GOES_ON;
    return place.trouble ? fail(look, place.trouble) : press_pointer_at(look, place.at);
}

static enum step_outcome decide(const struct look *look)
{
    switch (look->step->verb) {
    case STEP_UNTIL:
        return until(look);
    case STEP_CLICK:
        return click(look);
    case STEP_DISMISS:
        return dismiss(look);
    case STEP_DISMISS_UNTIL:
        return dismiss_until(look);
    case STEP_ANSWER:
        return answer(look);
    case STEP_CHOOSE:
        break;
    }
    return choose(look);
}

enum step_outcome step_look(struct step_run *run, const struct replay *replay,
                            const struct replay_step *step, const koma_world *world,
                            koma_error *error)
{
    struct report report = report_into(error, 1);
    const struct look look = {.run = run,
                              .step = step,
                              .world = world,
                              .sim = &world->sim,
                              .controls = koma_world_controls(world),
                              .argument = replay_words(replay, step->argument, &report),
                              .error = error};
    run->input_count = 0;
    const enum step_outcome outcome = decide(&look);
    return outcome == STEP_GOES_ON && run->ticks >= step->limit_ticks ? give_up(&look) : outcome;
}
