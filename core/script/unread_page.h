/* Takes a thread past a page whose player is no longer there to read it. */
#ifndef KOMA_SCRIPT_UNREAD_PAGE_H
#define KOMA_SCRIPT_UNREAD_PAGE_H

#include "core/map/program.h"

/* The statement after which the thread goes on, or NONE if it must end: because only the player
 * could say how it goes on, or because it is `in_loop` and might go round for ever. */
uint32_t unread_page_exit(const struct program *program, uint32_t page, bool in_loop);

#endif
