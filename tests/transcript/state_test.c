/* Saved states that are not as koma wrote them: those of seeded play with each kind of fact
 * damaged, the facts of state.cases, and each saved number at the ends of its range. */

#include "core/save/checkpoint.h"
#include "core/save/kept.h"
#include "core/save/members.h"
#include "tests/support/scratch.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/transcript/games.h"
#include "tests/transcript/observe.h"
#include "tests/transcript/stage.h"
#include "tests/transcript/transcript.h"

static const char *const WRONG_WORDS[] = {
    "0",      "1",    "2",  "-1", "0.5", "99",     "4294967295", "4294967296", "none",
    "player", "wall", "\"", "=",  ",",   ".",      ":",          "#",          "@",
    "~",      "[",    "]",  "(",  "%",   "$list0", " frame ",    " x=1 ",
};

/* ---- States from play ---- */

struct damaged_play {
    const koma_map *map;
    ARRAY(uint32_t) seen; /* the sorts of line and of word that have been damaged */
    struct buffer storage;
};

static bool is_new(struct damaged_play *play, uint32_t sort)
{
    for (uint32_t i = 0; i < play->seen.count; i++)
        if (play->seen.at[i] == sort)
            return false;
    return ARRAY_PUSH(&play->seen, sort);
}

static void load_damaged(struct variant variant, void *context)
{
    const struct damaged_play *play = context;
    free(note_load(play->map, NULL, variant.text, 2));
}

static void damage_whole_line(struct damaged_play *play, const char *state, struct word line)
{
    static const char *const FORMS[] = {"",        "%.*s\n%.*s", "carried %.*s",
                                        "@2 %.*s", "@9 %.*s",    "%.*s x"};
    for (size_t i = 0; i < LENGTH(FORMS); i++) {
        const int length = (int)line.length;
        const char *changed = text_format(FORMS[i], length, line.text, length, line.text);
        note("> %.300s, in place of %.*s", changed, WORD_ARGS(line));
        load_damaged((struct variant){text_spliced(&play->storage, state, line, changed), true},
                     play);
    }
}

/* A word's sort goes by its fact, the last setting before it, and how far after that it stands. */
static void damage_line(struct damaged_play *play, const char *state, struct word line)
{
    const struct case_runner runner = {.run = load_damaged,
                                       .context = play,
                                       .wrong_words = WORD_LIST(WRONG_WORDS),
                                       .replacements = 1};
    const uint32_t fact = stream_of((struct word){line.text, strcspn(line.text, " \n")});
    uint32_t setting = fact;
    uint32_t distance = 0;
    bool has_news = false;
    for (struct word rest = line, token; (token = next_token(&rest)).length > 0; distance++) {
        if (token.text[token.length] == '=') {
            setting = fact + stream_of(token);
            distance = 0;
        }
        const bool is_first_word = setting == fact && distance == 1;
        if (distance < 24 &&
            is_new(play, setting + distance + (is_first_word ? (uint8_t)*token.text * 99U : 0))) {
            damage_token(&runner, state, line, token);
            has_news = true;
        }
    }
    if (has_news)
        damage_whole_line(play, state, line);
}

static void damage_state(const koma_map *map, const char *state, void *context)
{
    struct damaged_play *play = context;
    play->map = map;
    for (const char *at = state; *at; at += strcspn(at, "\n") + 1)
        damage_line(play, state, (struct word){at, strcspn(at, "\n")});
}

TEST(damaged_states_load_as_they_did)
{
    struct damaged_play play = {0};
    transcript_open("damaged-states");
    for (const struct sample_game *game = GAMES; game < GAMES + GAME_COUNT; game++) {
        transcript_section("%s", game->name);
        visit_states(game, 1, 7, damage_state, &play);
    }
    transcript_close();
    ARRAY_FREE(&play.seen);
    buffer_free(&play.storage);
}

/* ---- Written facts ---- */

static struct words checkpoint_line(const void *context, uint32_t index, struct report *report)
{
    const char *at = context;
    for (uint32_t i = 0; i < index; i++)
        at += strcspn(at, "\n") + 1;
    const struct line line = line_of(at, strcspn(at, "\n"), (struct place){NULL, index + 1, 0});
    return words_of(&line, report);
}

/* A case is a whole state, or after `start:` a checkpoint, or after `keep:` a kept variable. */
static void run_facts(struct variant variant, void *context)
{
    const koma_map *map = context;
    const char *text = variant.text;
    if (strncmp(text, "start:", 6) != 0 && strncmp(text, "keep:", 5) != 0) {
        char *again = note_load(map, NULL, text, 1);
        if (again && !variant.is_damaged)
            free(note_load(map, NULL, again, 0));
        free(again);
        return;
    }
    const char *facts = strchr(text, ':') + 1;
    koma_world *world = koma_world_create(map, NULL);
    char *usual = state_text(world);
    koma_error error;
    struct report report = report_into(&error, 1);
    const struct fact_source source = {checkpoint_line, facts, text_count(facts, "\n") + 1};
    const bool is_kept = *text == 'k';
    const bool applied = is_kept ? kept_read(world, checkpoint_line(facts, 0, &report))
                                 : checkpoint_apply(world, source, &error);
    if (!applied)
        note_error(&error);
    if (applied || is_kept)
        note_state(world, usual);
    free(usual);
    koma_world_destroy(world);
}

TEST(written_facts_load_as_they_did)
{
    static const char *const VALUES[] = {
        "3",         "-2.5",        "2.0",  "\"w\"",     "\"ab\"", "\"\"",        "\"é\"",
        "text\"w\"", "symbol\"é\"", "none", "[1]",       "mara",   "yard.3,1:46", "imp#0:1",
        "cave(1,0)", "yard(1.5,1)", "lost", "[lost, 1]", "",
    };
    struct staged_case staged = stage_case(STAGE_PROPS);
    koma_map *map = map_of_text(staged.map.bytes.at);
    transcript_open("written-facts");
    run_cases(
        "tests/transcript/state.cases",
        &(struct case_runner){run_facts, map, WORD_LIST(VALUES), 100, WORD_LIST(WRONG_WORDS), 3});
    transcript_close();
    koma_map_destroy(map);
    buffer_free(&staged.map);
}

/* ---- Ranges ---- */

/* Reads a member with each of its numbers at that value, and writes it back. */
static void note_member(struct members members, const struct member *member, int64_t number)
{
    uint64_t object[256] = {0};
    struct buffer text = {0};
    koma_error error;
    struct report report = report_into(&error, 1);
    buffer_format(&text, "%s=", member->name);
    for (uint32_t i = 0; i < member->count; i++) {
        buffer_text(&text, i ? "," : "");
        (member->fixed ? buffer_fixed : buffer_integer)(&text, number);
    }
    const struct line line = line_of(text_in(&text), text.bytes.count, (struct place){NULL, 1, 0});
    const struct words words = words_of(&line, &report);
    const bool read = members_read(members, &words, word_of(text_in(&text)), object);
    note("> %s", text_in(&text));
    buffer_clear(&text);
    members_write(members, object, NULL, &text);
    note("  %s", read ? text_in(&text) : error.message);
    buffer_free(&text);
}

TEST(saved_numbers_have_the_ranges_that_they_had)
{
    const struct members TABLES[] = {
        WORLD_MEMBERS, PROGRESS_MEMBERS, ACTOR_MEMBERS,  CONTROL_MEMBERS,
        INPUT_MEMBERS, VIEW_MEMBERS,     WALK_MEMBERS,   ATTENTION_MEMBERS,
        CUE_MEMBERS,   CONTACT_MEMBERS,  THREAD_MEMBERS, WINDOW_MEMBERS,
        VISIT_MEMBERS, SEAT_MEMBERS,     SCREEN_MEMBERS, BURST_MEMBERS,
    };
    transcript_open("ranges");
    transcript_section("each member, at and past each end");
    for (const struct members *table = TABLES; table < TABLES + LENGTH(TABLES); table++) {
        for (const struct member *member = table->at; member < table->at + table->count; member++) {
            note_member(*table, member, member->low - 1);
            note_member(*table, member, member->low);
            note_member(*table, member, member->high);
            note_member(*table, member, member->high + 1);
        }
    }
    transcript_close();
}
