/* The keys of a page that offers choices or asks for text, beyond the game's own buttons. */
#ifndef KOMA_PLAY_QUESTIONS_H
#define KOMA_PLAY_QUESTIONS_H

#include "tui/play/session.h"

/* Whether the keyboard types, as it does from the moment that an `ask` comes up. */
bool questions_take_text(const struct session *session);

/* Every key comes here first, as it arrives. True if it was text, or an edit of text. */
bool questions_type(struct session *session, struct key key);

void questions_paste(struct session *session, uint32_t character);

/* For a key whose turn has come. True if it was one that cancels or scrolls the choices. */
bool questions_steer(struct session *session, const struct keystroke *keystroke);

/* Moves the selection down, or up, if choices are on show. */
void questions_scroll(struct session *session, int32_t choices);

#endif
