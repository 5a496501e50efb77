#include "tests/movement/template.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/fixed.h"
#include "core/base/random.h"
#include "tests/support/scratch.h"

enum {
    FLOOR_TRIES = 100,
    MILLION = 1000 * 1000,
};

struct filling {
    struct buffer text;
    uint32_t *random;
    /* The first scene's grid, once a place has been asked for. */
    size_t first_tile;
    int32_t columns, rows;
};

const char *template_named(const char *name)
{
    return text_of_file(text_format("tests/movement/templates/%s.template", name));
}

static int32_t between(struct filling *filling, int32_t low, int32_t high)
{
    return random_between(filling->random, low, high);
}

static char *terminated(struct buffer *text)
{
    buffer_add(text, "", 1);
    text->bytes.count--;
    return text->bytes.at;
}

/* Blank lines and indentation are left out, so the rows of a grid are evenly spaced. */
static void put(struct filling *filling, char character)
{
    struct buffer *text = &filling->text;
    const bool starts_line =
        text->bytes.count == 0 || text->bytes.at[text->bytes.count - 1] == '\n';
    if (!starts_line || (character != '\n' && character != ' '))
        buffer_add(text, &character, 1);
}

static void find_grid(struct filling *filling)
{
    const char *text = terminated(&filling->text);
    const char *row = strstr(strstr(text, "\nscene "), "\n|") + 1;
    filling->first_tile = (size_t)(row + 1 - text);
    filling->columns = (int32_t)strcspn(row + 1, "\n");
    for (; *row == '|'; row += filling->columns + 2)
        filling->rows++;
}

/* It is often a multiple of 4 units, or one step from that, so that shapes meet exactly or all but.
 */
static koma_fixed any_offset(struct filling *filling)
{
    if (between(filling, 0, 2) == 0)
        return between(filling, -15, 15) * KOMA_UNIT;
    const koma_fixed offset = between(filling, -3, 3) * 4 * KOMA_UNIT;
    return offset + between(filling, -2, 2) / 2;
}

/* Millionths of a tile are fine enough to give any position. */
static void put_coordinate(struct filling *filling, int32_t tile, bool centred)
{
    const int64_t steps = (int64_t)tile * KOMA_TILE + (centred ? 0 : any_offset(filling));
    const int32_t millionths = (int32_t)divide_round(steps * MILLION, KOMA_TILE);
    buffer_format(&filling->text, "%s%d", millionths < 0 ? "-" : "", abs(millionths) / MILLION);
    if (millionths % MILLION != 0)
        buffer_format(&filling->text, ".%06d", abs(millionths) % MILLION);
}

static void put_place(struct filling *filling, char sign)
{
    if (filling->rows == 0)
        find_grid(filling);
    const char *tiles = filling->text.bytes.at + filling->first_tile;
    koma_vec tile;
    int32_t tries = 0;
    do {
        tile.x = between(filling, 0, filling->columns - 1);
        tile.y = between(filling, 0, filling->rows - 1);
    } while (sign != '?' && tiles[tile.y * (filling->columns + 2) + tile.x] != '.' &&
             ++tries < FLOOR_TRIES);
    put_coordinate(filling, tile.x, sign != '~');
    put(filling, ',');
    put_coordinate(filling, tile.y, sign != '~');
}

/* The `;` or `}` that ends the alternative which starts at `at`. */
static const char *end_of_alternative(const char *at)
{
    for (int32_t depth = 0; depth > 0 || (*at != ';' && *at != '}'); at++) {
        if (!*at)
            ck_abort_msg("a template has an open brace");
        depth += (*at == '{') - (*at == '}');
    }
    return at;
}

static void fill(struct filling *filling, const char *at, const char *end);

static const char *fill_one_of(struct filling *filling, const char *first)
{
    int32_t count = 1;
    const char *close = end_of_alternative(first);
    for (; *close == ';'; count++)
        close = end_of_alternative(close + 1);
    for (int32_t skipped = between(filling, 0, count - 1); skipped > 0; skipped--)
        first = end_of_alternative(first) + 1;
    fill(filling, first + (first[-1] == ';' && first[0] == '\n'), end_of_alternative(first));
    return close;
}

/* Returns the closing brace. */
static const char *fill_braces(struct filling *filling, const char *open)
{
    char *rest;
    int32_t number = (int32_t)strtol(open + 1, &rest, 10);
    const bool has_number = rest > open + 1;
    const bool is_range = has_number && strncmp(rest, "..", 2) == 0;
    if (is_range)
        number = between(filling, number, (int32_t)strtol(rest + 2, &rest, 10));
    if (is_range && *rest == '}') {
        buffer_integer(&filling->text, number);
        return rest;
    }
    if (!has_number || *rest != '*')
        return fill_one_of(filling, open + 1);
    const char *close = end_of_alternative(rest);
    for (int32_t i = 0; i < number; i++)
        fill(filling, rest + 1, close);
    return close;
}

/* Returns the name's last letter. */
static const char *fill_part(struct filling *filling, const char *name)
{
    static const char *parts;
    if (!parts)
        parts = template_named("parts");
    const size_t length = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    char heading[64];
    snprintf(heading, sizeof heading, "\n%.*s {", (int)length, name);
    const char *part = strstr(parts, heading);
    if (!part)
        ck_abort_msg("no part is named %.*s", (int)length, name);
    fill_braces(filling, strchr(part, '{'));
    return name + length - 1;
}

static void fill(struct filling *filling, const char *at, const char *end)
{
    for (; at < end; at++) {
        if (*at == '{') {
            at = fill_braces(filling, at);
        } else if (*at == '[') {
            const int32_t count = (int32_t)strcspn(at + 1, "]");
            put(filling, at[between(filling, 1, count)]);
            at += count + 1;
        } else if (*at == '$') {
            at = fill_part(filling, at + 1);
        } else if (*at == '?' || *at == '@' || *at == '~') {
            put_place(filling, *at);
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n") - 1;
        } else {
            put(filling, *at);
        }
    }
}

struct buffer template_fill(const char *template, uint32_t *random)
{
    struct filling filling = {0};
    filling.random = random;
    fill(&filling, template, template + strlen(template));
    terminated(&filling.text);
    return filling.text;
}
