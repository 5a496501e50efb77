/* Takes the states that fair.map passes through, and the map's own text, and edits or damages them
 * in every place. */
#include <ctype.h>
#include <stdio.h>

#include "core/explore/trial.h"
#include "core/load/load.h"
#include "tests/support/scratch.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define FAIR "tests/property/fair.map"

enum {
    TICKS_MOST = 3000
};

/* Talks to whoever is ahead, and dismisses each page. False once the game has ended. */
static bool play_tick(koma_world *world)
{
    const uint32_t tick = koma_world_tick(world);
    ck_assert_uint_lt(tick, TICKS_MOST);
    if (tick % 16 == 10)
        tap(world, KOMA_ACTION);
    const bool had_ended = koma_world_finished(world);
    run(world, 1);
    return !had_ended;
}

static const char *state_of(const koma_world *world)
{
    char *text = state_text(world);
    const char *kept = text_format("%s", text);
    free(text);
    return kept;
}

static const char *line_after(const char *line)
{
    return strchr(line, '\n') + 1;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static uint32_t line_number(const char *text, const char *at)
{
    uint32_t number = 1;
    for (; text < at; text++)
        number += *text == '\n';
    return number;
}

/* With what lies from `from` to `to` replaced. It lasts until the next call. */
static const char *spliced(const char *text, const char *from, const char *to, const char *with)
{
    static char result[16384];
    snprintf(result, sizeof result, "%.*s%s%s", (int)(from - text), text, with, to);
    return result;
}

/* ---- Growing scenes ---- */

/* With a new row on top of some scenes, and two new columns at their left. `scenes` has a bit for
 * each. */
static const char *grown(const char *text, uint32_t scenes)
{
    bool grows = false;
    const char *line = strstr(text, "\nscene ") + 1;
    const char *result = text_format("%.*s", (int)(line - text), text);
    for (; *line; line = line_after(line)) {
        char *copy = (char *)text_format("%.*s", (int)(line_after(line) - line), line);
        char *at = strstr(copy, " at=");
        if (starts_with(copy, "scene ")) {
            grows = scenes & 1;
            scenes >>= 1;
        }
        if (grows && at && isdigit(at[4])) {
            at[4] += 2;
            at[6] += 1;
        }
        if (grows && *copy == '|')
            result = text_format("%s|%%%%%s", result, copy + 1);
        else if (grows && starts_with(copy, "scene "))
            result = text_format("%s%s|%.*s\n", result, copy,
                                 (int)strcspn(line_after(line), "\n") + 1, "%%%%%%%%%%%%%%%%");
        else
            result = text_format("%s%s", result, copy);
    }
    return result;
}

/* How much of a line is compared. After scenes have grown, a walk finds its way anew, the camera
 * has another corner, and fog has other tiles in sight. */
static size_t compared_length(const char *line, bool has_grown)
{
    if (has_grown && (starts_with(line, "view ") || starts_with(line, "seen ")))
        return 0;
    if (has_grown && starts_with(line, "walk "))
        return strcspn(line, "=") + strcspn(strchr(line, '='), " \n");
    return (size_t)(line_after(line) - line);
}

/* In any order. */
static void assert_same_facts(const koma_world *a, const koma_world *b, bool has_grown)
{
    const char *texts[] = {state_of(a), state_of(b)};
    for (size_t side = 0; side < 2; side++) {
        for (const char *line = texts[side]; *line; line = line_after(line)) {
            const char *fact = text_format("%.*s", (int)compared_length(line, has_grown), line);
            if (*fact && text_count(texts[0], fact) != text_count(texts[1], fact))
                ck_abort_msg("%s is not in:\n%.3000s", fact, texts[!side]);
        }
    }
}

static const uint32_t GROWING[] = {0xf, 0x5, 0xa};

TEST_EACH(a_state_that_follows_growing_scenes_is_as_if_they_had_always_been_so, LENGTH(GROWING))
{
    koma_world *small = world_from(text_of_file(FAIR));
    koma_world *large = world_from(grown(text_of_file(FAIR), GROWING[_i]));
    while (play_tick(small) && play_tick(large)) {
        koma_error error;
        const koma_load_def def = {.text = state_of(small),
                                   .previous = koma_world_describe(small).map};
        koma_world *loaded = koma_world_load(koma_world_describe(large).map, &def, NULL, &error);
        ck_assert_msg(loaded, "line %u: %s", error.line, error.message);
        assert_same_facts(loaded, large, true);
        koma_world_destroy(loaded);
    }
}

TEST(every_state_is_saved_again_as_it_was_loaded_and_has_the_same_next_state)
{
    koma_world *world = world_from(text_of_file(FAIR));
    for (bool playing = true; playing;) {
        koma_world *twin = continued_on(koma_world_describe(world).map, world, NULL, NULL);
        ck_assert_ptr_nonnull(twin);
        assert_same_facts(twin, world, false);
        play_tick(twin);
        playing = play_tick(world);
        assert_same_facts(twin, world, false);
        ck_assert_uint_eq(koma_world_hash(twin), koma_world_hash(world));
        koma_world_destroy(twin);
    }
}

/* ---- Damaged states ---- */

/* Gives the line of the mistake. With none it gives 0, and the world must be sound. */
static uint32_t try_state(const koma_map *map, const char *text)
{
    koma_error error = {0};
    const koma_load_def def = {.text = text, .end_stuck_handlers = true};
    koma_world *world = koma_world_load(map, &def, NULL, &error);
    if (!world) {
        ck_assert_msg(error.status != KOMA_OK && *error.message, "no error for:\n%.3500s", text);
        return error.line;
    }
    koma_world *twin = continued_on(map, world, NULL, &error);
    ck_assert_msg(twin, "%s, after:\n%.3500s", error.message, text);
    struct input_log log = {0};
    input_log_press(&log, koma_world_tick(world) + 2, KOMA_ACTION);
    log.ticks = koma_world_tick(world) + 4;
    koma_trial trial = {.log = &log, .world = world, .unchecked = koma_world_finished(world)};
    for (uint32_t next = 0; koma_trial_step(&trial);) {
        next = input_log_feed(&log, next, twin);
        koma_world_step(twin);
        ck_assert_msg(koma_world_hash(twin) == koma_world_hash(world),
                      "another future for:\n%.3500s", text);
    }
    ck_assert_msg(trial.fault.outcome != KOMA_INVARIANT_BROKEN, "%s, after:\n%.3500s",
                  trial.fault.error.message, text);
    trial_free(&trial);
    input_log_free(&log);
    koma_world_destroy(twin);
    return 0;
}

static void damage_word(const koma_map *map, const char *text, const char *word)
{
    static const char *const OTHERS[] = {"", "0", "1", "-1", "200", "4294967295", "player", "lane"};
    const char *end = word + strcspn(word, " \n");
    const char *equals = memchr(word, '=', (size_t)(end - word));
    const char *value = equals ? equals + 1 : word;
    const uint32_t line = line_number(text, word);
    const uint32_t found = try_state(map, spliced(text, value, end, "1x"));
    /* A name that the map lacks is no mistake, since an edit may have taken it away. */
    if (isdigit(*value) && !starts_with(word, "values="))
        ck_assert_msg(found == line, "'%.*s' may be anything in line %u of:\n%.3500s",
                      (int)(end - word), word, line, text);
    try_state(map, spliced(text, word, end, ""));
    for (size_t i = 0; i < LENGTH(OTHERS); i++)
        try_state(map, spliced(text, value, end, OTHERS[i]));
}

/* Its words less their values, which tells it from lines of another shape. */
static const char *shape_of(const char *line)
{
    char shape[1024] = "\n";
    size_t length = 1;
    for (bool in_value = false; *line != '\n' && length < sizeof shape - 2; line++) {
        in_value = *line == '=' || (in_value && *line != ' ');
        if (!in_value && isalpha(*line))
            shape[length++] = *line;
    }
    return text_format("%s\n", shape);
}

TEST(a_damaged_state_is_refused_at_its_line_or_else_gives_a_sound_world)
{
    koma_world *world = world_from(text_of_file(FAIR));
    const koma_map *map = koma_world_describe(world).map;
    const char *shapes = "";
    while (play_tick(world)) {
        const char *text = state_of(world);
        for (const char *line = text; *line; line = line_after(line)) {
            if (strstr(shapes, shape_of(line)))
                continue;
            shapes = text_format("%s%s", shapes, shape_of(line));
            const char *end = strchr(line, '\n');
            ck_assert_msg(try_state(map, spliced(text, end, end, " ?")) == line_number(text, line),
                          "anything may follow %.*s", (int)(end - line), line);
            try_state(map, spliced(text, line, end, ""));
            try_state(map,
                      spliced(text, line, line, text_format("%.*s\n", (int)(end - line), line)));
            for (const char *word = line; word < end; word += strcspn(word, " \n") + 1)
                damage_word(map, text, word);
        }
    }
    static const char *const FACTS[] = {"visit",  "parked", "left",  "walk", "attention",
                                        "cue",    "screen", "burst", "seen", "window",
                                        "ending", "shared", "spawn", "tile"};
    for (size_t i = 0; i < LENGTH(FACTS); i++)
        ASSERT_HAS(shapes, text_format("\n%s", FACTS[i]));
}

/* ---- Renaming ---- */

static const char *const NAMES[] = {"green", "tent", "booth", "lane", "dog",    "rug",     "usher",
                                    "crate", "duck", "coin",  "bag",  "last",   "pocket",  "home",
                                    "spark", "face", "wet",   "pond", "barker", "greeting"};

static const char *renamed(const char *text, const char *name)
{
    const char *changed = text_format("%c%s", toupper(*name), name + 1);
    while (strstr(text, name))
        text = text_replace(text, name, changed);
    return text;
}

static const char *value_on(const koma_world *world, const char *expression)
{
    int64_t value = 0;
    ck_assert_int_eq(koma_world_evaluate(world, expression, &value, NULL), KOMA_OK);
    return text_format("%s is %lld", expression, (long long)value);
}

TEST_EACH(renaming_gives_a_sound_world_and_undoing_it_brings_back_what_lasts, LENGTH(NAMES))
{
    static const char *const LASTING[] = {"len(bag)",
                                          "pace",
                                          "soaked",
                                          "last == none",
                                          "len(player.pocket)",
                                          "green.dog.alive",
                                          "green.usher.dir",
                                          "len(name)"};
    koma_world *world = world_from(text_of_file(FAIR));
    const koma_map *map = koma_world_describe(world).map;
    const koma_map *edited =
        koma_world_describe(world_from(renamed(text_of_file(FAIR), NAMES[_i]))).map;
    while (play_tick(world)) {
        if (koma_world_tick(world) % 4 != 0)
            continue;
        koma_load_def def = {.text = state_of(world), .end_stuck_handlers = true};
        ck_assert_uint_eq(try_state(edited, def.text), 0);
        koma_world *there = koma_world_load(edited, &def, NULL, NULL);
        def.text = state_of(there);
        koma_world *back = koma_world_load(map, &def, NULL, NULL);
        ck_assert_ptr_nonnull(back);
        for (size_t i = 0; i < LENGTH(LASTING); i++)
            ck_assert_str_eq(value_on(back, LASTING[i]), value_on(world, LASTING[i]));
        koma_world_destroy(there);
        koma_world_destroy(back);
    }
}

TEST(declaring_more_of_everything_first_changes_no_fact)
{
    const char *more = text_replace(
        text_of_file(FAIR), "tile .\n",
        "tile .\ntile x tag=dry\nvar first [1]\nsprite blank\n|.\nkind mole\nvar self.depth 2\n");
    koma_world *world = world_from(text_of_file(FAIR));
    const koma_map *map = koma_world_describe(world).map;
    const koma_map *edited = koma_world_describe(world_from(more)).map;
    while (play_tick(world)) {
        koma_load_report report;
        koma_world *there = continued_on(edited, world, &report, NULL);
        ck_assert(there && report.carried_facts + report.edited_handlers == 0);
        koma_world *back = continued_on(map, there, NULL, NULL);
        assert_same_facts(back, world, false);
        koma_world_destroy(there);
        koma_world_destroy(back);
    }
}

/* ---- Damaged scripts ---- */

static bool is_compiled(const char *line)
{
    static const char *const STARTS[] = {" ",      "on ",     "script ", "bar ",
                                         "icons ", "status ", "var ",    "const "};
    for (size_t i = 0; i < LENGTH(STARTS); i++)
        if (starts_with(line, STARTS[i]))
            return true;
    return false;
}

static uint32_t mistakes_in_line(const char *text, uint32_t line)
{
    koma_error errors[4];
    struct report report = report_into(errors, LENGTH(errors));
    koma_map *map = map_create(&(koma_map_def){.text = text, .size = strlen(text)}, &report, NULL);
    ck_assert((map == NULL) == (report.count > 0));
    koma_map_destroy(map);
    uint32_t in_line = 0;
    for (uint32_t i = 0; i < report.count; i++)
        in_line += errors[i].line == line;
    return in_line;
}

TEST(a_stray_word_anywhere_in_a_script_is_one_mistake_in_its_line)
{
    const char *text = text_of_file(FAIR);
    for (const char *line = text; *line; line = line_after(line)) {
        if (!is_compiled(line))
            continue;
        const uint32_t number = line_number(text, line);
        const char *end = strchr(line, '\n');
        bool in_text = false;
        for (const char *at = line + strspn(line, " "); at <= end; at++) {
            in_text ^= *at == '"';
            if (in_text || !strchr(" ,)]\n", *at))
                continue;
            const uint32_t stray = mistakes_in_line(spliced(text, at, at, " ? "), number);
            const uint32_t cut = mistakes_in_line(spliced(text, at, end, ""), number);
            ck_assert_msg(stray == 1 && cut <= 1, "%u and %u mistakes after '%.*s'", stray, cut,
                          (int)(at - line), line);
        }
    }
}
