/* The letters of a page in a saved state. Any character that no number has is written as %CODE; in
 * decimal, so all that is written is one word of ASCII. */
#ifndef KOMA_SAVE_LETTERS_H
#define KOMA_SAVE_LETTERS_H

#include "core/save/reader.h"
#include "core/save/writer.h"

/* Each writes `before` first, unless it has nothing to write. */
void put_letters(const struct fact_writer *writer, const char *before, struct letters letters);

/* Only those that came from the text's {values}, which are parted by commas. */
void put_values(const struct fact_writer *writer, const char *before, struct letters letters);

/* Each adds to `letters`, and says where. This one leaves out any past the first `most`. */
bool read_letters(const struct fact_reader *reader, struct word saved, uint32_t most,
                  letter_array *letters, struct span *added);

/* The text of a statement, with those values. */
bool read_text(const struct fact_reader *reader, uint32_t statement, struct word values, bool *red,
               letter_array *letters, struct span *added);

#endif
