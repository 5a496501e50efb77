#include "tests/property/programs.h"

#include <check.h>

#include "core/base/random.h"

/*
 * In a pattern, `@` is a number that makes a name unique and `#` is a random literal. `$L`, `$T`,
 * `$S` and `$B` are a list, a text, a statement and a block. `$0` to `$6` are a number that binds
 * at least so tightly, so a program has only the brackets that it needs. Every list has three items
 * or more, which keeps indexes within it.
 */
static const struct production {
    char sort;
    enum phrase_form form;
    int64_t detail;
    const char *pattern;
} GRAMMAR[] = {
    {'6', FORM_WHOLE, 0, "#"},
    {'6', FORM_WHOLE, 0, "#"},
    {'6', FORM_WHOLE, 0, "#"},
    {'6', FORM_FRACTION, 0, "#"},
    {'6', FORM_NUMBER_VARIABLE, LOCAL_A, "a"},
    {'6', FORM_NUMBER_VARIABLE, LOCAL_B, "b"},
    {'6', FORM_NUMBER_VARIABLE, GLOBAL_WHOLE, "whole"},
    {'6', FORM_NUMBER_VARIABLE, GLOBAL_FRACTION, "fraction"},
    {'0', FORM_OR, 0, "$0 or $1"},
    {'1', FORM_AND, 0, "$1 and $2"},
    {'2', FORM_NOT, 0, "not $2"},
    {'3', FORM_COMPARE, IF_LESS, "$4 < $4"},
    {'3', FORM_COMPARE, IF_LESS | IF_EQUAL, "$4 <= $4"},
    {'3', FORM_COMPARE, IF_EQUAL, "$4 == $4"},
    {'3', FORM_COMPARE, IF_LESS | IF_GREATER, "$4 != $4"},
    {'3', FORM_COMPARE, IF_GREATER | IF_EQUAL, "$4 >= $4"},
    {'3', FORM_COMPARE, IF_GREATER, "$4 > $4"},
    {'3', FORM_COMPARE, IF_EQUAL, "$L == $L"},
    {'3', FORM_COMPARE, IF_LESS | IF_GREATER, "$T != $T"},
    {'3', FORM_COMPARE, IF_LESS, "$T < $T"},
    {'4', FORM_ADD, 0, "$4 + $5"},
    {'4', FORM_SUBTRACT, 0, "$4 - $5"},
    {'5', FORM_MULTIPLY, 0, "$5 * $6"},
    {'5', FORM_DIVIDE, 0, "$5 / $6"},
    {'5', FORM_REMAINDER, 0, "$5 % $6"},
    {'6', FORM_NEGATE, 0, "- $6"},
    {'6', FORM_ABS, 0, "abs($0)"},
    {'6', FORM_MIN, 0, "min($0, $0)"},
    {'6', FORM_MAX, 0, "max($0, $0)"},
    {'6', FORM_FLOOR, 0, "floor($0)"},
    {'6', FORM_ROUND, 0, "round($0)"},
    {'6', FORM_LENGTH, 0, "len($L)"},
    {'6', FORM_LENGTH, 0, "len($T)"},
    {'6', FORM_ITEM, 0, "$L[abs($5 % 3)]"},
    {'6', FORM_FIND, 0, "find($L, $0)"},
    {'6', FORM_CALL, 0, "script0($0, $L)"},
    {'6', FORM_CALL, 1, "script1($0, $L)"},
    {'6', FORM_SAME, 0, "slow($0)"},
    {'6', FORM_SAME, 0, "litter($0)"},

    {'L', FORM_SEQUENCE_VARIABLE, LOCAL_LIST, "items"},
    {'L', FORM_SEQUENCE_VARIABLE, GLOBAL_LIST, "bag"},
    {'L', FORM_LIST, 0, "[$0, $0, $0]"},
    {'L', FORM_JOIN, 0, "slice($L + $L, 2, 6)"},
    {'L', FORM_REPEAT, 0, "slice(repeat($L, 2), 2, 6)"},
    {'L', FORM_COPY, 0, "copy($L)"},
    {'L', FORM_SAME, 0, "slow($L)"},
    {'L', FORM_SAME, 0, "litter([0, [$L]])[1][0]"},

    {'T', FORM_SEQUENCE_VARIABLE, LOCAL_TEXT, "word"},
    {'T', FORM_SEQUENCE_VARIABLE, GLOBAL_TEXT, "name"},
    {'T', FORM_TEXT, 0, "\"koma\""},
    {'T', FORM_JOIN, 0, "slice($T + $T, 2, 6)"},
    {'T', FORM_SPELL, 0, "slice($T + floor($0), 2, 6)"},
    {'T', FORM_SAME, 0, "litter(slow($T))"},

    {'B', FORM_BLOCK, 0, "$S"},
    {'B', FORM_BLOCK, 0, "$S$S$S"},
    {'P', FORM_BLOCK, 0, "$S$S$S$S$S"},

    {'S', FORM_TRACE, 0, "push trace, $0\n"},
    {'S', FORM_TRACE, 0, "push trace, $0\n"},
    {'S', FORM_TRACE, 0, "push trace, $0\n"},
    {'S', FORM_TRACE, 0, "for item in $L\npush trace, item\nend\n"},
    {'S', FORM_TRACE, 0, "for letter in $T\npush trace, letter - 0\nend\n"},
    {'S', FORM_SET, LOCAL_A, "set a = $0\n"},
    {'S', FORM_SET, LOCAL_LIST, "set items = $L\n"},
    {'S', FORM_SET, LOCAL_TEXT, "set word = $T\n"},
    {'S', FORM_SET, GLOBAL_WHOLE, "set whole = $0\n"},
    {'S', FORM_SET, GLOBAL_FRACTION, "set fraction = $0\n"},
    {'S', FORM_SET, GLOBAL_LIST, "set bag = $L\n"},
    {'S', FORM_SET, GLOBAL_TEXT, "set name = $T\n"},
    {'S', FORM_INCREASE, LOCAL_B, "set b += $0\n"},
    {'S', FORM_INCREASE, GLOBAL_WHOLE, "set whole += $0\n"},
    {'S', FORM_SET_ITEM, GLOBAL_LIST, "set bag[abs($5 % 3)] = $0\n"},
    {'S', FORM_INCREASE_ITEM, LOCAL_LIST, "set items[abs($5 % 3)] += $0\n"},
    {'S', FORM_PUSH, GLOBAL_LIST, "if len(bag) < 9\npush bag, $0\nend\n"},
    {'S', FORM_POP, LOCAL_LIST, "if len(items) > 3\npush trace, pop(items, 1)\nend\n"},
    {'S', FORM_IF, 0, "if $0\n$Bend\n"},
    {'S', FORM_IF, 0, "if $0\n$Belse if $0\n$Belse\n$Bend\n"},
    {'S', FORM_WHILE, 0, "let n@ = 0\nwhile n@ < 3 and $2\nset n@ += 1\n$Bend\n"},
    {'S', FORM_FOR_RANGE, 1, "for n@ in floor($5 % 2)..floor($5 % 4)\nset b = n@\n$Bend\n"},
    {'S', FORM_FOR_RANGE, -2,
     "for n@ in floor($5 % 2)..floor($5 % 4) step -2\nset b = n@\n$Bend\n"},
    {'S', FORM_FOR_EACH, 0, "for n@ in $L\nset b = n@\n$Bend\n"},
    {'S', FORM_BREAK, 0, "if $0\nbreak\nend\n"},
    {'S', FORM_CONTINUE, 0, "if $0\ncontinue\nend\n"},
    {'S', FORM_RETURN, 0, "if $0\nreturn $0\nend\n"},
};

static const char DECLARATIONS[] =
    "koma-map 1\ntile .\nvar trace []\nvar done\nvar whole\nvar fraction 0.0\nvar bag [0, 0, 0]\n"
    "var name \"koma\"\nscript slow(x)\nwait 1\nreturn x\nend\n"
    "script litter(x)\nlet garbage = repeat([[0]], 99)\nreturn x\nend\n";

struct author {
    struct random_program program;
    uint32_t random;
    int64_t script;
};

/* What may stand at a place in a program. */
struct opening {
    char sort;
    int32_t depth_left;
    bool in_loop;
};

static bool is_number(char sort)
{
    return sort >= '0' && sort <= '6';
}

static bool suits(const struct author *author, const struct production *rule, struct opening at)
{
    if (rule->sort != at.sort && !(is_number(rule->sort) && is_number(at.sort)))
        return false;
    if (rule->form == FORM_BREAK || rule->form == FORM_CONTINUE)
        return at.in_loop;
    if (rule->form == FORM_CALL && rule->detail >= author->script)
        return false;
    return rule->form == FORM_BLOCK || at.depth_left > 0 ||
           !strstr(rule->pattern, at.sort == 'S' ? "$B" : "$");
}

/* Mostly small, so that two are often equal. Gives it in steps. */
static int64_t write_literal(struct author *author, enum phrase_form form)
{
    static const int32_t LARGE[] = {INT32_MIN, -65536, 7, 10, 255, 46341, 1000003, INT32_MAX};
    int64_t whole = random_between(&author->random, -2, 5);
    if (random_between(&author->random, 0, 5) == 0)
        whole = LARGE[random_next(&author->random) % LENGTH(LARGE)];
    const int64_t quarters = form == FORM_FRACTION ? whole : 4 * whole;
    buffer_format(&author->program.text, form == FORM_FRACTION ? "%.2f" : "%.0f",
                  (double)quarters / 4);
    return quarters * KOMA_UNIT / 4;
}

static uint32_t write_phrase(struct author *author, struct opening at)
{
    struct random_program *program = &author->program;
    const struct production *rule = NULL;
    while (!rule || !suits(author, rule, at))
        rule = &GRAMMAR[random_next(&author->random) % LENGTH(GRAMMAR)];

    struct phrase phrase = {.form = rule->form, .detail = rule->detail};
    const uint32_t unique = program->text.bytes.count;
    const bool needs_brackets = rule->sort < at.sort;
    at.in_loop |= rule->form >= FORM_WHILE && rule->form <= FORM_FOR_EACH;
    at.depth_left -= rule->form != FORM_BLOCK;
    buffer_add(&program->text, "(", needs_brackets);
    for (const char *next = rule->pattern; *next; next++) {
        if (*next == '#') {
            phrase.detail = write_literal(author, rule->form);
        } else if (*next == '@') {
            buffer_integer(&program->text, unique);
        } else if (*next == '$') {
            struct opening inner = {*++next, at.depth_left, at.in_loop};
            if (rule->sort == 'S' && inner.sort != 'B')
                inner.depth_left = random_between(&author->random, 0, 3);
            phrase.parts[phrase.part_count++] = write_phrase(author, inner);
        } else {
            buffer_add(&program->text, next, 1);
        }
    }
    buffer_add(&program->text, ")", needs_brackets);
    ck_assert(ARRAY_PUSH(&program->phrases, phrase));
    return program->phrases.count - 1;
}

struct random_program random_program(uint32_t seed)
{
    struct author author = {.random = random_stream(seed, 0)};
    struct buffer *text = &author.program.text;
    buffer_text(text, DECLARATIONS);
    for (; author.script < SCRIPT_COUNT; author.script++) {
        buffer_format(text, "script script%d(a, items)\nlet b = 0\nlet word = name\n",
                      (int)author.script);
        author.program.scripts[author.script] =
            write_phrase(&author, (struct opening){'P', 2, false});
        buffer_text(text, "return b\nend\n");
    }
    buffer_format(text, "scene room\n|.\non start\ncall script%d(0, bag)\nset done = 1\nend\n%c",
                  SCRIPT_COUNT - 1, '\0');
    return author.program;
}

void random_program_free(struct random_program *program)
{
    buffer_free(&program->text);
    ARRAY_FREE(&program->phrases);
}
