/* Splits the text of values, for all that read, carry or shift it. */
#include "core/base/number.h"
#include "core/map/tiles.h"
#include "core/save/values.h"

enum {
    /* Decimals of a tile, enough to read back as the same position. */
    PLACE_DENOMINATOR = 1000000,
    PLACE_MAX = SCENE_SIDE_MAX_TILES * KOMA_TILE + STRAY_MAX,
};

/* From an opening quote to just past the closing one, or else to `end`. */
static const char *past_text(const char *at, const char *end)
{
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at + (at < end);
}

static bool is_punctuation(char byte)
{
    return byte == '[' || byte == ']' || byte == ',';
}

static const char *past_atom(const char *start, const char *end)
{
    const bool is_name = word_name_length((struct word){start, 1}) > 0 || (*start & 0x80);
    bool has_comma = false; /* as in yard.coin@80,48 and yard.3,4:35 */
    const char *at = start;
    for (; at < end && !is_blank(*at) && (!is_punctuation(*at) || (*at == ',' && has_comma));
         at++) {
        if (*at == '"')
            return past_text(at, end);
        if (*at == '(') {
            const char *close = memchr(at, ')', (size_t)(end - at));
            return close ? close + 1 : end;
        }
        if (*at == ',' || *at == '@')
            has_comma = *at == '@';
        else if (is_name && at > start && at[-1] == '.' && *at >= '0' && *at <= '9')
            has_comma = true;
    }
    return at;
}

static struct word without_indent(struct word word)
{
    while (word.length > 0 && is_blank(*word.text))
        word = (struct word){word.text + 1, word.length - 1};
    return word;
}

struct word value_token(struct word *rest)
{
    const char *end = rest->text + rest->length;
    const char *start = without_indent(*rest).text;
    const char *stop = start;
    if (start < end)
        stop = is_punctuation(*start) ? start + 1 : past_atom(start, end);
    *rest = (struct word){stop, (size_t)(end - stop)};
    return (struct word){start, (size_t)(stop - start)};
}

static bool coordinate_parse(struct word word, bool of_pair, koma_fixed *coordinate)
{
    int64_t corner;
    word = word_trimmed(without_indent(word));
    if (number_parse_scaled(word.text, word.length, KOMA_TILE, &corner) != NUMBER_OK ||
        corner < -(of_pair ? PLACE_MAX : STRAY_MAX + KOMA_TILE) || corner > PLACE_MAX)
        return false;
    *coordinate = (koma_fixed)corner + KOMA_TILE / 2;
    return true;
}

bool place_parse(struct word token, struct word *scene, koma_vec *at)
{
    struct word column;
    struct word row;
    return word_split(&token, '(', scene) && word_split(&token, ',', &column) &&
           word_split(&token, ')', &row) && coordinate_parse(column, scene->length == 0, &at->x) &&
           coordinate_parse(row, scene->length == 0, &at->y);
}

static void coordinate_write(struct buffer *out, const char *before, koma_fixed coordinate)
{
    const int64_t corner = (int64_t)coordinate - KOMA_TILE / 2;
    const int64_t part = llabs(corner) % KOMA_TILE;
    buffer_text(out, before);
    buffer_text(out, corner < 0 ? "-" : "");
    buffer_integer(out, llabs(corner) / KOMA_TILE);
    if (part == 0)
        return;
    buffer_format(out, ".%06d", (int)divide_round(part * PLACE_DENOMINATOR, KOMA_TILE));
    while (!out->failed && out->bytes.at[out->bytes.count - 1] == '0')
        out->bytes.count--;
}

void place_write(struct buffer *out, koma_vec at)
{
    coordinate_write(out, "(", at.x);
    coordinate_write(out, ",", at.y);
    buffer_text(out, ")");
}
