/* Values as people read them: 1.5, Pip, [3, 1, 2], the actor's name or kind, and 4,2 for a place.
 */
#ifndef KOMA_SCRIPT_SPELLING_H
#define KOMA_SCRIPT_SPELLING_H

#include "core/base/buffer.h"
#include "core/script/machine.h"

enum {
    BRIEF_MAX_CHARACTERS = 80
};

struct brief {
    char text[(size_t)4 * BRIEF_MAX_CHARACTERS + sizeof "..."];
};

/* Of UTF-8 that has a terminator, and is not at it. */
int32_t take_code_point(const char **text);

/* Adds the items of a text, as UTF-8. */
void text_write(struct buffer *out, struct items symbols);

/* For a message or a name, so a long one is cut. With `quoted`, text stands in quotes. */
struct word value_brief(const struct sim *sim, const struct heaps *heaps, struct value value,
                        bool quoted, struct brief *brief);

/* The same in at most `size` bytes, with its terminator. */
struct word value_cut(const struct sim *sim, const struct heaps *heaps, struct value value,
                      char *text, size_t size);

/* ---- Each is false when it has failed the machine. ---- */

/* One text of all those values. */
bool machine_spell(struct machine *machine, const struct value *values, uint32_t count,
                   struct value *text);
bool machine_make_text(struct machine *machine, const char *utf8, struct value *text);

/* Adds a text of the program to `letters`, with its values as they are now. For `red`, see
 * markup_letters. */
void machine_add_letters(struct machine *machine, uint32_t text, bool *red, letter_array *letters);

/* The same, with values that have been worked out already. */
void machine_add_letters_of(struct machine *machine, uint32_t text, const struct value *values,
                            bool *red, letter_array *letters);

#endif
