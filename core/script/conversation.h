/* Joins threads to the message window: their `say` and `choose` become pages. */
#ifndef KOMA_SCRIPT_CONVERSATION_H
#define KOMA_SCRIPT_CONVERSATION_H

#include "core/script/scripts.h"

/* Shows the page of a thread that is THREAD_QUEUED. `goes_on` is true when the last page was its
 * own, and has just been answered. */
void conversation_put_up(struct scripts *scripts, struct thread *thread, bool goes_on);

/* False while the thread's page is unanswered. Else moves it to the line that it goes on after. */
bool conversation_take_answer(struct scripts *scripts, struct thread *thread);

/* Gives a window that is free to `next`, or with NULL starts to close it. */
void conversation_settle(struct scripts *scripts, struct player *player, struct thread *next);

#endif
