/* Vim's syntax files know every word of the language, as the tables in the source have them. */
#include <stdio.h>

#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const struct {
    const char *source, *table; /* the file, and the text with which its table starts */
    const char *syntax, *lists; /* the file, and its lists that may have those words */
} TABLES[] = {
    {"core/load/load.c", "STATEMENTS[] = {", "komamap", "declarations"},
    {"core/compile/parse_statement.c", "GRAMMAR[] = {", "komamap", "statements"},
    {"core/compile/parse_looks.c", "LOOKS[] = {", "komamap", "statements"},
    {"core/compile/parse_trigger.c", "TRIGGER_NAMES[TRIGGER_COUNT] = {", "komamap", "triggers"},
    {"core/compile/parse_trigger.c", "MODIFIERS[] = {", "komamap", "settings"},
    {"core/map/functions.h", "#define FUNCTION_TABLE", "komamap", "functions values"},
    {"core/compile/parse_value.c", "LITERALS[] = {", "komamap", "values"},
    {"core/compile/parse_name.c", "PRONOUNS[] = {", "komamap", "values"},
    {"core/compile/parse_name.c", "OPERATOR_WORDS[] = {", "komamap", "joiners"},
    {"core/load/settings.h", "#define SETTING_TABLE", "komamap", "settings"},
    {"core/load/settings.h", "#define LISTED_SETTING_TABLE", "komamap", "settings"},
    {"core/compile/parse_statement.c", "KEYS[] = {", "komamap", "settings"},
    {"core/compile/parse_page.c", "KEYS[] = {", "komamap", "settings"},
    {"core/compile/parse_readout.c", "KEYS[] = {", "komamap", "settings"},
    {"core/replay/header_reader.c", "HEADER_WORDS[HEADER_WORD_COUNT] = {", "komareplay", "headers"},
    {"core/replay/reader.c", "EVENT_WORDS[] = {", "komareplay", "events"},
};

static const char *text_between(const char *path, const char *start, const char *end)
{
    const char *from = strstr(text_of_file(path), start);
    const char *to = from ? strstr(from, end) : NULL;
    ck_assert_msg(to, "%s has no \"%s\"", path, start);
    return text_format("%.*s", (int)(to - from), from);
}

static bool is_listed(const char *syntax, const char *lists, const char *word)
{
    char name[32];
    for (int length = 0; sscanf(lists, "%31s%n", name, &length) == 1; lists += length) {
        const char *list =
            text_format("%s\n", text_between(syntax, text_format("let s:%s =<<", name), "\nEND"));
        if (strstr(list, text_format(" %s ", word)) || strstr(list, text_format(" %s\n", word)))
            return true;
    }
    return false;
}

TEST_EACH(every_word_of_a_table_is_in_the_syntax_file, LENGTH(TABLES))
{
    const char *start = TABLES[_i].table;
    const char *table = text_between(TABLES[_i].source, start, *start == '#' ? ")\n\n" : "};");
    const char *syntax = text_format("tui/vim/syntax/%s.vim", TABLES[_i].syntax);
    uint32_t words = 0;
    for (const char *quote = strchr(table, '"'); quote;
         quote = strchr(strchr(quote + 1, '"') + 1, '"')) {
        const int length = (int)strspn(quote + 1, "abcdefghijklmnopqrstuvwxyz_-");
        if (length == 0)
            continue;
        const char *word = text_format("%.*s", length, quote + 1);
        ck_assert_msg(is_listed(syntax, TABLES[_i].lists, word), "add \"%s\" to the %s in %s", word,
                      TABLES[_i].lists, syntax);
        words++;
    }
    ck_assert_uint_gt(words, 1);
}
