#include "core/draw/wrap.h"

#include <utf8proc.h>

#include "core/base/fixed.h"

/* The kinds of place between two glyphs, from the worst for a line break to the best. A line ends
 * at the last of the best places that it has. */
enum gap {
    GAP_IN_GRAPHEME,
    GAP_IN_SYLLABLE,
    GAP_AT_PUNCTUATION,
    GAP_IN_WORD,
    GAP_BEFORE_SYLLABLE,
    GAP_FREE,
};

enum {
    VIRAMA_CLASS = 9, /* the combining class of marks that tie two consonants together */
};

/* Vowels that are written before their consonant: in Thai, Lao, New Tai Lue and Tai Viet. */
static const uint32_t LEADING_VOWELS[] = U"เแโใไເແໂໃໄᦵᦶᦷᦺꪵꪶꪹꪻꪼ";
/* The same scripts' vowels that follow their consonant in a column of their own. */
static const uint32_t FOLLOWING_VOWELS[] = U"ะาำๅະາຳຽᦰᦱᦲᦳᦴᦸᦹᦻᦼᦽᦾᦿᧀꪱꪺꪽ";
/* Thai and Lao vowel marks that never end a syllable, so that the next letter belongs with them. */
static const uint32_t UNFINISHED_VOWELS[] = U"\u0e31\u0e37\u0e47\u0eb1\u0ebb";
/* Vowels that are spelled with a mark and then a letter, as in เสีย and ເມືອງ. */
static const uint32_t COMPOUND_VOWELS[][2] = {{U'\u0e35', U'ย'}, {U'\u0eb7', U'ອ'}};

static bool is_among(int32_t code, const uint32_t *set)
{
    for (; *set; set++)
        if (*set == (uint32_t)code)
            return true;
    return false;
}

static bool closes(int32_t code)
{
    static const uint32_t CLOSERS[] = U".,:;!?%…‥、。，．：；！？・ー〜～々ゝゞヽヾ"
                                      U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶๆฯໆຯ";
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_PE || category == UTF8PROC_CATEGORY_PF ||
           is_among(code, CLOSERS);
}

static bool opens(int32_t code)
{
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_PS || category == UTF8PROC_CATEGORY_PI;
}

static bool is_space(const struct glyph *glyph)
{
    return glyph->code == ' ' && cell_is_blank(&glyph->cell);
}

/* Whether a mark on `before` ties it to the letter `next`. */
static bool has_tying_mark(const struct glyph *before, int32_t next)
{
    int32_t codes[CELL_CODES_MAX];
    const size_t count = cell_codes(&before->cell, codes);
    for (size_t i = 1; i < count; i++) {
        if (is_among(codes[i], UNFINISHED_VOWELS) ||
            utf8proc_get_property(codes[i])->combining_class == VIRAMA_CLASS)
            return true;
        for (size_t k = 0; k < LENGTH(COMPOUND_VOWELS); k++)
            if (COMPOUND_VOWELS[k][0] == (uint32_t)codes[i] &&
                COMPOUND_VOWELS[k][1] == (uint32_t)next)
                return true;
    }
    return false;
}

static bool is_hangul(int32_t code)
{
    const int kind = utf8proc_get_property(code)->boundclass;
    return (kind >= UTF8PROC_BOUNDCLASS_L && kind <= UTF8PROC_BOUNDCLASS_LVT) ||
           (code >= 0x3131 && code <= 0x318e); /* letters that stand alone, as in ㅋㅋ */
}

/* Chinese and Japanese have no spaces, and break beside any character. Korean is as wide, but
 * breaks at its spaces. */
static bool needs_no_space(int32_t before, int32_t after)
{
    return (utf8proc_charwidth(before) > 1 || utf8proc_charwidth(after) > 1) &&
           !is_hangul(before) && !is_hangul(after);
}

/* What lies between glyph `i`, which is no space, and the one before it. */
static enum gap gap_before(const struct text *text, uint32_t i)
{
    const struct glyph *before = &text->glyphs.at[i - 1];
    const struct glyph *after = &text->glyphs.at[i];
    if (after->joined)
        return GAP_IN_GRAPHEME;
    const bool ascii = before->code < 0x80 && after->code < 0x80;
    if (!ascii && !is_space(before) &&
        (is_among(before->code, LEADING_VOWELS) || is_among(after->code, FOLLOWING_VOWELS) ||
         has_tying_mark(before, after->code)))
        return GAP_IN_SYLLABLE;
    if (closes(after->code) || opens(before->code))
        return GAP_AT_PUNCTUATION;
    if (is_space(before))
        return GAP_FREE;
    if (ascii || after->bound)
        return GAP_IN_WORD;
    if (needs_no_space(before->code, after->code))
        return GAP_FREE;
    /* Finding Thai words takes a dictionary, but a leading vowel surely starts a syllable. */
    return is_among(after->code, LEADING_VOWELS) ? GAP_BEFORE_SYLLABLE : GAP_IN_WORD;
}

/* The first glyph from `first` that is a line break or does not fit. Spaces always fit. */
static uint32_t fill_line(const struct text *text, uint32_t first, int32_t columns)
{
    uint32_t end = first;
    for (int32_t used = 0; end < text->glyphs.count; end++) {
        const struct glyph *glyph = &text->glyphs.at[end];
        if (glyph->code == '\n' ||
            (end > first && used + glyph->cell.width > columns && !is_space(glyph)))
            break;
        used += glyph_columns(glyph);
    }
    return end;
}

static uint32_t best_gap(const struct text *text, uint32_t first, uint32_t last)
{
    uint32_t best = last;
    enum gap best_kind = gap_before(text, last);
    for (uint32_t i = last - 1; i > first && best_kind != GAP_FREE; i--) {
        if (is_space(&text->glyphs.at[i]))
            continue;
        const enum gap kind = gap_before(text, i);
        if (kind > best_kind) {
            best = i;
            best_kind = kind;
        }
    }
    return best;
}

struct span wrap_line(const struct text *text, uint32_t *next, int32_t columns)
{
    const uint32_t first = *next;
    uint32_t end = fill_line(text, first, columns);
    if (end == text->glyphs.count)
        *next = end;
    else if (text->glyphs.at[end].code == '\n')
        *next = end + 1;
    else
        *next = end = best_gap(text, first, end);
    while (end > first && is_space(&text->glyphs.at[end - 1]))
        end--;
    return (struct span){first, end - first};
}

struct wrapped_size wrap_measure(const struct text *text, int32_t columns)
{
    struct wrapped_size size = {0};
    for (uint32_t next = 0; next < text->glyphs.count; size.rows++)
        size.columns = max32(size.columns, text_columns(text, wrap_line(text, &next, columns)));
    return size;
}

int32_t wrap_count_rows(struct text *scratch, const char *utf8, int32_t columns)
{
    text_set(scratch, utf8, (koma_style){0});
    return wrap_measure(scratch, columns).rows;
}

int32_t wrap_draw(const struct text *text, const struct canvas *canvas, koma_area area,
                  enum alignment alignment)
{
    int32_t rows = 0;
    for (uint32_t next = 0; next < text->glyphs.count && rows < area.rows; rows++) {
        const struct span line = wrap_line(text, &next, area.columns);
        const int32_t spare = area.columns - text_columns(text, line);
        text_draw(text, line, canvas, area.column + (alignment == ALIGN_CENTRE ? spare / 2 : 0),
                  area.row + rows);
    }
    return rows;
}
