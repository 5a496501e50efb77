/*
 * A template is a map's text with chances in it. Each seed makes a map of it:
 *
 *     {walk;grid;}    one of these, which here may be nothing
 *     [...#]          one of these characters
 *     {-4..9}         a whole number in that range
 *     {2..5*TEXT}     TEXT so many times, each with chances of its own; {3*TEXT} is 3 times
 *     $NAME           the braces that follow NAME at the start of a line of
 * templates/parts.template ?               the COLUMN,ROW of a tile of the first scene
 *     @               the same, of a tile that is a `.`
 *     ~               the same, but most likely off that tile's centre
 *
 * Braces may nest, and may span lines. A line break after a `;` counts for nothing.
 */
#ifndef KOMA_TESTS_TEMPLATE_H
#define KOMA_TESTS_TEMPLATE_H

#include "core/base/buffer.h"

/* The text of templates/NAME.template, which lives until the test ends. */
const char *template_named(const char *name);

/* The caller frees the buffer, which is terminated. */
struct buffer template_fill(const char *template, uint32_t *random);

#endif
