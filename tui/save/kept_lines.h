/* Texts that have a line `var NAME VALUE` for each of some kept variables. */
#ifndef KOMA_SAVE_KEPT_LINES_H
#define KOMA_SAVE_KEPT_LINES_H

#include "core/base/buffer.h"
#include "core/base/words.h"
#include "core/koma.h"

static inline struct lines lines_in(const struct buffer *text)
{
    return lines_of(text->bytes.count ? text->bytes.at : "", text->bytes.count, NULL);
}

static inline void replace_text(struct buffer *text, struct buffer replacement)
{
    buffer_free(text);
    *text = replacement;
}

struct word kept_lines_name(const struct line *line);
bool kept_lines_have(const struct buffer *text, const struct line *wanted);
bool kept_lines_have_variable(const struct buffer *text, struct word name);
void kept_lines_add(struct buffer *text, const struct line *line);

/* ---- The caller frees what these give. ---- */

struct buffer kept_lines_of(const koma_world *world);
struct buffer kept_lines_copy(const struct buffer *text);

/* The lines of `newer`, after those of `older` that are for other variables. */
struct buffer kept_lines_merge(const struct buffer *older, const struct buffer *newer);

/* The lines of `text` that `known` lacks. */
struct buffer kept_lines_new(const struct buffer *text, const struct buffer *known);

/* Moves their places from the grids of one version of a map to those of another, unless either is
 * NULL. */
void kept_lines_shift(struct buffer *text, const koma_map *before, const koma_map *after);

#endif
