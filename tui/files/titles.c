#include "tui/files/titles.h"

#include "core/base/words.h"

static bool read_text(struct words *words, char out[TITLE_BYTES])
{
    struct word text;
    if (words_done(words) || *words->at != '"' || !words_text(words, "title", &text))
        return false;
    while (text.length >= TITLE_BYTES ||
           (text.length > 0 && !starts_character(text.text[text.length])))
        text.length--;
    out[word_unescape(text, out)] = '\0';
    return true;
}

bool titles_read(const koma_bundled_map *map, struct titled_map *titled)
{
    *titled = (struct titled_map){.name = map->name};
    koma_error unwanted;
    struct report report = report_into(&unwanted, 1);
    struct lines lines = lines_of(map->text, strlen(map->text), NULL);
    for (struct line line; lines_next(&lines, &line);) {
        struct words words = words_of(&line, &report);
        if (words_accept(&words, "title") && read_text(&words, titled->title)) {
            read_text(&words, titled->subtitle);
            return true;
        }
    }
    return false;
}
