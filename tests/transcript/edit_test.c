/* Games that go on after an edit of their map: random handlers that are edited as they wait, and
 * whole maps that lose a line or a name. */
#include "core/koma_save.h"
#include "tests/support/scratch.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/transcript/games.h"
#include "tests/transcript/observe.h"
#include "tests/transcript/stage.h"
#include "tests/transcript/transcript.h"

/* ---- Random handlers ---- */

static const char *const HEADS[] = {
    "on action",  "on action",  "on action cooldown=3",     "on action cooldown=40 cutscene",
    "on every 3", "on every 1", "on press action repeat=9", "on press action repeat=2",
};

static const char *const LINES[] = {
    "set n += 1",
    "set n += 2",
    "set f = K",
    "set t = \"a\"",
    "push l, n",
    "log n",
    "log 1",
    "wait 1",
    "wait 2",
    "wait 9",
    "wait n",
    "wait 3",
    "say \"A\"",
    "say \"#rB {n}\"",
    "say \"{slow(n)}\"",
    "say \"{l[3]}\"",
    "say mara \"A {random(1, 99)}\"",
    "ask t \"C\"",
    "ask t \"C\" length=1",
    "walk mara to gate",
    "walk mara to 0, 1",
    "visit cave",
    "stop",
    "finish \"D {n}\"",
    "finish \"E {l[3]}\"",
    "finish \"F\"",
    "sub(1)",
    "sub(n)",
    "rest()",
    "set n = sub(1) + sub(2)",
    "set n = sub(1) + sub(2) * 2",
    "set n = pop([1, n]) + sub(1)",
    "set n = n + sub(1)",
    "spawn imp at=gate dir=sub(2)",
    "light mara red n over sub(1)",
    "log count(imp) + sub(1)",
};

static const char *const CONSTANTS[] = {"const K 1", "const K 2"};

/* Each goes with one of the lines that use its local. */
static const char *const LETS[] = {"let k = 1", "let k = 2", "let k = n", "let k = [1]"};
static const char *const USES[] = {"log k", "set k = 5", "set a = k", "say \"{k}\"", "wait 2"};

static const char *const OPENERS[] = {
    "if n > 1",
    "if n < 9",
    "if sub(1)",
    "while 1\nwait 1",
    "while self.alive\nwait 2",
    "while sub(n) < 5",
    "for i in 1..2",
    "for i in 1..3",
    "for i in l",
    "for j in 1..2",
    "choose \"F\"\noption \"G\"",
    "choose \"F\"\noption \"H {n}\"\noption \"G\"",
    "choose \"F\"\noption for j in l",
    "choose \"I\"\noption for j in l \"{j} {n}\"",
};

/* A script whose lines are picked from a list, so that an edit can pick another. */
struct source_line {
    const char *text;
    struct word_list like;
};

struct source {
    struct source_line lines[128];
    uint32_t count;
};

static void add_fixed(struct source *source, const char *text)
{
    source->lines[source->count++] = (struct source_line){.text = text};
}

static const char *add_any(struct source *source, struct word_list like, uint32_t *random)
{
    source->lines[source->count] = (struct source_line){any_of(like, random), like};
    return source->lines[source->count++].text;
}

static void add_body(struct source *source, uint32_t depth, uint32_t *random)
{
    for (int32_t lines = random_between(random, 1, depth ? 3 : 5); lines > 0; lines--) {
        if (depth == 2 || source->count > 40 || random_between(random, 0, 3) > 0) {
            add_any(source, WORD_LIST(LINES), random);
            continue;
        }
        const char *opener = add_any(source, WORD_LIST(OPENERS), random);
        add_body(source, depth + 1, random);
        if ((*opener == 'i' || *opener == 'c') && random_between(random, 0, 1)) {
            add_fixed(source, *opener == 'i' ? "else" : "option \"J\"");
            add_body(source, depth + 1, random);
        }
        add_fixed(source, "end");
    }
}

static struct source random_source(uint32_t *random)
{
    static const char *const SUBS[] = {"script sub(x)", "script sub(x)",
                                       "script sub(y)\nlet x = y"};
    static const char *const SIMPLE[] = {"wait 1", "wait 2", "set f += 1", "log n", "say \"A\""};
    struct source source = {0};
    for (int32_t handlers = random_between(random, 1, 2); handlers > 0; handlers--) {
        const bool has_local = random_between(random, 0, 2) == 0;
        add_any(&source, WORD_LIST(HEADS), random);
        if (has_local)
            add_any(&source, WORD_LIST(LETS), random);
        add_body(&source, 0, random);
        if (has_local)
            add_any(&source, WORD_LIST(USES), random);
        add_fixed(&source, "end");
    }
    add_any(&source, WORD_LIST(CONSTANTS), random);
    add_any(&source, WORD_LIST(SUBS), random);
    add_any(&source, WORD_LIST(SIMPLE), random);
    add_fixed(&source, "wait 1");
    add_any(&source, WORD_LIST(SIMPLE), random);
    add_fixed(&source, "return x\nend\nscript rest");
    add_any(&source, WORD_LIST(OPENERS), random);
    add_any(&source, WORD_LIST(SIMPLE), random);
    add_fixed(&source, "end\nend");
    return source;
}

static void insert_lines(struct source *source, uint32_t at, uint32_t from, uint32_t count)
{
    memmove(&source->lines[at + count], &source->lines[at],
            (source->count - at) * sizeof *source->lines);
    memmove(&source->lines[at], &source->lines[from + (from >= at ? count : 0)],
            count * sizeof *source->lines);
    source->count += count;
}

static void edit_source(struct source *source, uint32_t *random)
{
    const uint32_t at = random_next(random) % source->count;
    struct source_line *line = &source->lines[at];
    const int32_t roll = random_between(random, 0, 15);
    if (roll < 8 && line->like.count > 0) {
        /* Mostly it stays the same statement, which the thread may then stay at. */
        const char *old = line->text;
        do
            line->text = any_of(line->like, random);
        while (roll < 6 && *old && strncmp(line->text, old, 3) != 0);
    } else if (roll < 11 && line->like.at == LINES) {
        line->text = "";
    } else if (roll < 15) {
        insert_lines(source, at, at, 1);
        *line = (struct source_line){.text = roll == 14 ? "let z = 1"
                                                        : any_of(WORD_LIST(LINES), random)};
    } else if (source->count < 45) {
        /* The first handler gains a twin above it. */
        uint32_t end = 1;
        while (source->lines[end].like.at != HEADS && source->lines[end].like.at != CONSTANTS)
            end++;
        insert_lines(source, 0, 0, end);
    }
}

/* NULL if it has a mistake. */
static koma_map *map_of_source(const struct source *source)
{
    struct buffer text = {0};
    for (uint32_t i = 0; i < source->count; i++)
        buffer_format(&text, "%s\n", source->lines[i].text);
    struct staged_case staged = stage_case(text_in(&text));
    koma_map *map = koma_map_create(&(koma_map_def){.text = staged.map.bytes.at}, NULL);
    if (map)
        note_case(word_of(text.bytes.at));
    buffer_free(&text);
    buffer_free(&staged.map);
    return map;
}

/* Gives the state after some ticks of play, for the caller to free. NULL if the world stops. */
static char *state_after(const koma_map *map, uint32_t ticks)
{
    koma_world *world = stage_world(map);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        stage_give_input(world, tick);
        koma_world_step(world);
    }
    char *state = koma_world_error(world)->status == KOMA_OK ? state_text(world) : NULL;
    koma_world_destroy(world);
    return state;
}

static void note_edits(uint32_t seed)
{
    uint32_t random = random_stream(seed, 0);
    const struct source source = random_source(&random);
    koma_map *map = map_of_source(&source);
    char *states[2] = {NULL, NULL};
    for (int32_t i = 0; map && i < 2; i++)
        states[i] = state_after(map, (uint32_t)random_between(&random, 1 + 3 * i, 3 + 9 * i));
    for (int32_t tries = 0; states[1] && tries < 4; tries++) {
        struct source edited = source;
        for (int32_t edits = 0; edits <= tries * 3; edits++)
            edit_source(&edited, &random);
        koma_map *edited_map = map_of_source(&edited);
        for (int32_t i = 0; edited_map && i < 2; i++) {
            char *again = note_load(edited_map, NULL, states[i], 2);
            if (again && strstr(again, "carried"))
                free(note_load(map, NULL, again, 1));
            free(again);
        }
        koma_map_destroy(edited_map);
    }
    free(states[0]);
    free(states[1]);
    koma_map_destroy(map);
}

TEST(edited_handlers_go_on_as_they_did)
{
    transcript_open("edited-handlers");
    for (uint32_t seed = 0; seed < 800; seed++) {
        if (seed % 100 == 0)
            transcript_section("seeds from %u", seed);
        note_edits(seed);
    }
    transcript_close();
}

/* ---- Whole maps ---- */

struct edit {
    koma_map *map;
    const char *name;
};

struct edited_game {
    ARRAY(struct edit) edits;
    uint32_t turn;
};

static void add_edit(struct edited_game *game, const char *text, const char *edit)
{
    koma_map *map = koma_map_create(&(koma_map_def){.text = text}, NULL);
    ck_assert(!map || ARRAY_PUSH(&game->edits, (struct edit){map, edit}));
}

static void add_renaming(struct edited_game *game, const char *text, struct word name)
{
    struct buffer renamed = {0};
    const char *copied = text;
    for (struct word rest = word_of(text), token; (token = next_token(&rest)).length > 0;) {
        if (token.length == name.length && memcmp(token.text, name.text, name.length) == 0) {
            buffer_add(&renamed, copied, (size_t)(rest.text - copied));
            buffer_text(&renamed, "2");
            copied = rest.text;
        }
    }
    buffer_text(&renamed, copied);
    add_edit(game, text_in(&renamed), text_format("renaming %.*s", WORD_ARGS(name)));
    buffer_free(&renamed);
}

static void list_edits(struct edited_game *game, const char *text)
{
    static const char *const DECLARERS[] = {"scene",  "actor",     "kind",   "var",
                                            "sprite", "particles", "button", "script"};
    struct buffer storage = {0};
    for (const char *at = text; *at; at += strcspn(at, "\n") + 1) {
        const struct word line = {at, strcspn(at, "\n")};
        struct word rest = line;
        if (word_find(next_token(&rest), DECLARERS, LENGTH(DECLARERS)) != NONE) {
            rest.text += strncmp(rest.text, " self.", 6) == 0 ? 6 : 0;
            add_renaming(game, text, next_token(&rest));
        }
        if (line.length > 0 && *at != '/')
            add_edit(game, text_spliced(&storage, text, line, ""),
                     text_format("deleting %.*s", WORD_ARGS(line)));
    }
    buffer_free(&storage);
}

/* Each state meets some of the edits, and each edit some of the states. Then the edit is undone. */
static void load_on_edits(const koma_map *map, const char *state, void *context)
{
    struct edited_game *game = context;
    for (uint32_t i = 0; i < game->edits.count; i++) {
        if ((i + game->turn) % (*game->edits.at[i].name == 'r' ? 3 : 16) != 0)
            continue;
        note("> %s, in state %u", game->edits.at[i].name, game->turn);
        char *again = note_load(game->edits.at[i].map, map, state, 1);
        if (again && strstr(again, "carried"))
            free(note_load(map, game->edits.at[i].map, again, 1));
        free(again);
    }
    game->turn++;
}

TEST(edited_games_go_on_as_they_did)
{
    transcript_open("edited-games");
    for (const struct sample_game *game = GAMES; game < GAMES + GAME_COUNT; game++) {
        struct edited_game edited = {0};
        transcript_section("%s", game->name);
        list_edits(&edited, text_of_file(game->path));
        visit_states(game, 2, 19, load_on_edits, &edited);
        for (uint32_t i = 0; i < edited.edits.count; i++)
            koma_map_destroy(edited.edits.at[i].map);
        ARRAY_FREE(&edited.edits);
    }
    transcript_close();
}
