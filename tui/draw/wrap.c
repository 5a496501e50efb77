#include "tui/draw/wrap.h"

#include <utf8proc.h>
#include <wchar.h>

#include "core/base/fixed.h"

/* A line ends at the last of the best places that it has. */
enum gap {
    GAP_IN_GRAPHEME,
    GAP_AT_PUNCTUATION,
    GAP_IN_WORD,
    GAP_FREE,
};

static bool closes(int32_t code)
{
    static const wchar_t CLOSERS[] = L".,:;!?%…‥、。，．：；！？・ー〜～々ゝゞヽヾ"
                                     L"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ";
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_PE || category == UTF8PROC_CATEGORY_PF ||
           wcschr(CLOSERS, (wchar_t)code);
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

/* What lies between glyph `i`, which is no space, and the one before it. */
static enum gap gap_before(const struct text *text, uint32_t i)
{
    const struct glyph *before = &text->glyphs.at[i - 1];
    const struct glyph *after = &text->glyphs.at[i];
    if (after->joined)
        return GAP_IN_GRAPHEME;
    if (closes(after->code) || opens(before->code))
        return GAP_AT_PUNCTUATION;
    if (is_space(before) || (!after->bound && (utf8proc_charwidth(before->code) > 1 ||
                                               utf8proc_charwidth(after->code) > 1)))
        return GAP_FREE;
    return GAP_IN_WORD;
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
    text_set(scratch, utf8, (struct style){0});
    return wrap_measure(scratch, columns).rows;
}

int32_t wrap_draw(const struct text *text, const struct canvas *canvas, struct area area,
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
