/* The bundled game is edited again and again while it is played, and goes on as if it were not. */
#include <string.h>
#include <xxhash.h>

#include "core/base/buffer.h"

#include "core/explore/trial.h"
#include "core/replay/replay_api.h"
#include "core/replay/runner.h"
#include "core/save/load.h"
#include "core/state/actor.h"
#include "core/world/world.h"
#include "tests/support/states.h"
#include "tests/support/test.h"

enum {
    EDITS = 250, /* of each playthrough */
    TRIES = 1000,
};

static const char *const PLAYTHROUGHS[] = {"tests/village/keys.replay",
                                           "tests/village/clicks.replay"};

/* ---- Editing ---- */

struct map_editor {
    struct buffer text; /* terminated */
    uint32_t random;
    uint32_t number; /* of the edit, which makes its names new */
};

static uint32_t pick(struct map_editor *editor, uint32_t count)
{
    return (uint32_t)random_between(&editor->random, 0, (int32_t)count - 1);
}

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

static char *next_line(char *line)
{
    return line + strcspn(line, "\n") + (strchr(line, '\n') != NULL);
}

/* Any line that starts so, each as likely as the others. An indented start matches any indent. */
static char *any_line(struct map_editor *editor, const char *start)
{
    char *found = NULL;
    uint32_t seen = 0;
    for (char *line = next_line(editor->text.bytes.at); *line; line = next_line(line)) {
        const size_t indent = *start == ' ' && *line == ' ' ? strspn(line, " ") - 1 : 0;
        if (starts_with(line + indent, start) && pick(editor, ++seen) == 0)
            found = line;
    }
    ck_assert_msg(found, "no line starts with '%s'", start);
    return found;
}

/* Each `$` stands for the edit's number. */
static void insert(struct map_editor *editor, const char *before, const char *lines)
{
    const struct buffer old = editor->text;
    const size_t head = (size_t)(before - old.bytes.at);
    editor->text = (struct buffer){0};
    buffer_add(&editor->text, old.bytes.at, head);
    for (; *lines; lines++) {
        if (*lines == '$')
            buffer_integer(&editor->text, editor->number);
        else
            buffer_add(&editor->text, lines, 1);
    }
    buffer_add(&editor->text, before, old.bytes.count - head);
    free(old.bytes.at);
}

static void redraw(struct map_editor *editor)
{
    for (char *line = next_line(any_line(editor, "frame ")); *line == '|'; line = next_line(line))
        for (char *at = line + 1; *at != '\n'; at++)
            if (*at > ' ' && *at <= '~' && pick(editor, 3) == 0)
                *at = "#*+o"[pick(editor, 4)];
}

/* The line after a declaration and all that belongs to it. */
static char *past_declaration(char *line)
{
    static const char *const STARTS[] = {"actor ",  "kind ",  "marker ", "picture ",
                                         "player ", "scene ", "script ", "sprite ",
                                         "status ", "tile ",  "var "};
    const bool is_scene = starts_with(line, "scene ");
    for (line = next_line(line); *line; line = next_line(line))
        for (size_t i = 0; i < LENGTH(STARTS); i++)
            if (starts_with(line, is_scene ? "scene " : STARTS[i]) &&
                !starts_with(line, "var self"))
                return line;
    return line;
}

static void reverse(char *first, char *end)
{
    while (first < --end) {
        const char byte = *first;
        *first++ = *end;
        *end = byte;
    }
}

/* Swaps a declaration with the next, if that is of the same sort. The first scene stays first. */
static bool reorder(struct map_editor *editor, const char *sort)
{
    char *first = any_line(editor, sort);
    char *second = past_declaration(first);
    if (!starts_with(second, sort) || starts_with(first, "var self") ||
        starts_with(first, "scene village"))
        return false;
    char *end = past_declaration(second);
    reverse(first, second);
    reverse(second, end);
    reverse(first, end);
    return true;
}

/* Each goes before a line that starts with `before`. */
static const struct {
    const char *before, *lines;
} ADDITIONS[] = {
    {"", "// Note $.\n"},
    {"", "\n"},
    {"sprite ", "var spare$ $\n"},
    {"sprite ", "sprite doodle$\n|?\n"},
    {"sprite ", "kind extra$ tag=odd\nvar self.odd $\non start\n  wait 5\nend\n"},
    {"sprite ", "script idle$\n  say \"Nobody calls.\"\nend\n"},
    {"scene lake", "scene attic$\n|...\nactor at=1,0\n"},
    {"actor ", "actor ghost$ at=1,1 hidden\n"},
    {"actor ", "marker spot$ at=1,1\n"},
    {"on action", "on action\n  assert $ >= 0\nend\n"},
    {" say ", "  set scratch = $\n"},
    {" wait ", "  if 0\n    set scratch += $\n  end\n"},
    {" option ", "  option \"Never $\" if 0\n    set scratch = $\n"},
};

static void edit(struct map_editor *editor)
{
    static const char *const SORTS[] = {"var ", "sprite ", "tile ", "kind ", "actor ", "scene "};
    const uint32_t way = pick(editor, LENGTH(ADDITIONS) + LENGTH(SORTS) + 2);
    editor->number++;
    if (way < LENGTH(ADDITIONS))
        insert(editor, any_line(editor, ADDITIONS[way].before), ADDITIONS[way].lines);
    else if (way - LENGTH(ADDITIONS) >= LENGTH(SORTS))
        redraw(editor);
    else
        while (!reorder(editor, SORTS[way - LENGTH(ADDITIONS)]))
            continue;
}

/* An edit that makes a mistake, such as a tenth option, is taken back. */
static koma_map *edited_map(struct map_editor *editor)
{
    koma_map *map = NULL;
    struct buffer before = {0};
    ck_assert(ARRAY_COPY(&before.bytes, &editor->text.bytes));
    for (uint32_t i = 0; i < TRIES && !map; i++) {
        ck_assert(ARRAY_COPY(&editor->text.bytes, &before.bytes));
        edit(editor);
        map = koma_map_create(&(koma_map_def){.text = editor->text.bytes.at}, NULL);
    }
    buffer_free(&before);
    ck_assert_ptr_nonnull(map);
    return map;
}

/* ---- Comparing ---- */

static uint64_t with_text(uint64_t hash, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}

/* All that a player could notice, by name and in any order, since edits change ids. */
static uint64_t gist_of(koma_world *world, const koma_map *unedited)
{
    const struct sim *sim = &world->sim;
    koma_message message = {.speaker = "", .text = ""};
    koma_world_message(world, &message);
    uint64_t gist = with_text(with_text(message.selected, message.text), message.speaker);
    gist = with_text(with_text(gist, koma_world_status(world)), koma_world_scene(world));
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const struct actor *actor = sim_actor(sim, id);
        const uint64_t name =
            with_text(with_text(actor->random, actor_name(sim, id)), actor_kind_name(sim, id));
        const koma_fixed motion[] = {actor->at.x,       actor->at.y, actor->velocity.x,
                                     actor->velocity.y, actor->dir,  actor->speed};
        if (!(actor->flags & ACTOR_HIDDEN))
            gist += XXH3_64bits_withSeed(motion, sizeof motion, name);
    }
    for (uint32_t i = 0; i < unedited->vars.count; i++) {
        int32_t value = 0;
        koma_world_get_var(world, map_name(unedited, NAME_VAR, i), &value);
        gist = gist * 31 + (uint32_t)value;
    }
    return gist;
}

/* ---- Playing ---- */

/* Replaces a world and its map. The game goes on under the rules that it was played by. */
static void continue_on(koma_map *edited, koma_world **world, koma_map **map)
{
    koma_load_report report;
    koma_error error;
    char *text = state_text(*world);
    koma_world *continued = world_load(edited, &(koma_load_def){.text = text},
                                       (*world)->sim.state.rules_version, &report, &error);
    ck_assert_msg(continued, "tick %u: line %u: %s", koma_world_tick(*world), error.line,
                  error.message);
    ck_assert_uint_eq(report.carried_facts, 0);
    free(text);
    koma_world_destroy(*world);
    koma_map_destroy(*map);
    *world = continued;
    *map = edited;
}

TEST_EACH(a_playthrough_goes_on_the_same_through_random_edits, LENGTH(PLAYTHROUGHS))
{
    const char *seed = getenv("KOMA_SEED");
    struct map_editor editor = {.random = random_stream(seed ? strtoull(seed, NULL, 10) : 0, _i)};
    koma_replay *file = koma_replay_load(PLAYTHROUGHS[_i], NULL);
    koma_map *unedited = koma_map_load("maps/village.map", NULL);
    koma_map *map = NULL;
    ck_assert(unedited && file && koma_replay_resolve(file, unedited, UINT32_MAX, NULL) == KOMA_OK);
    const struct replay *replay = replay_last_part(file);
    buffer_add(&editor.text, unedited->source, unedited->source_size);
    buffer_add(&editor.text, "", 1);
    insert(&editor, any_line(&editor, "sprite "), "var scratch\n");

    const koma_world_def def = {.seed = replay->seed};
    koma_world *expected = world_create(unedited, &def, replay->rules);
    koma_world *world = world_create(unedited, &def, replay->rules);
    const struct replay_event *event = replay->events.at;
    for (uint32_t tick = 0, left = EDITS; tick < replay->ticks; tick++) {
        for (; event < replay->events.at + replay->events.count && event->tick == tick; event++) {
            if (event->kind == REPLAY_INPUT) {
                koma_world_input(expected, event->input);
                koma_world_input(world, event->input);
            }
        }
        if (pick(&editor, replay->ticks - tick) < left) {
            continue_on(edited_map(&editor), &world, &map);
            left--;
        }
        koma_world_step(expected);
        koma_world_step(world);
        if (gist_of(world, unedited) != gist_of(expected, unedited))
            ck_abort_msg("the game differs at tick %u, after %u edits", tick + 1, EDITS - left);
    }
    ck_assert(koma_world_finished(world));
    koma_world_destroy(world);
    koma_world_destroy(expected);
    koma_map_destroy(map);
    koma_map_destroy(unedited);
    buffer_free(&editor.text);
    koma_replay_destroy(file);
}

/* A game that was played under older rules lacks some of today's state, and must do without. */
TEST_EACH(a_playthrough_can_go_on_under_todays_rules_from_any_moment, LENGTH(PLAYTHROUGHS))
{
    koma_replay *file = koma_replay_load(PLAYTHROUGHS[_i], NULL);
    struct runner runner;
    koma_map *map = koma_map_load("maps/village.map", NULL);
    ck_assert(map && file && koma_replay_resolve(file, map, UINT32_MAX, NULL) == KOMA_OK);
    const struct replay *replay = replay_last_part(file);
    ck_assert(runner_init(&runner, replay, map) && runner_run_to(&runner, 0));
    for (uint32_t tick = 0; tick < replay->ticks; tick += 97) {
        ck_assert(runner_run_to(&runner, tick));
        const struct input_log log = {.ticks = tick + 60};
        koma_trial trial = {.log = &log, .world = continued_on(map, runner.world, NULL, NULL)};
        ck_assert(trial.world && gist_of(trial.world, map) == gist_of(runner.world, map));
        while (koma_trial_step(&trial))
            continue;
        ck_assert_msg(!fault_found(&trial.fault), "%s", trial.fault.error.message);
        trial_free(&trial);
    }
    runner_free(&runner);
    koma_replay_destroy(file);
    koma_map_destroy(map);
}
