/* A press that was meant for a page while it was typing may land just after it is whole. The guard
 * keeps that press from turning the page, or from picking a choice that nobody has read. */
#ifndef KOMA_PLAY_PAGE_GUARD_H
#define KOMA_PLAY_PAGE_GUARD_H

#include "tui/input/situation.h"

enum {
    PAGE_GUARD_MS = 250
};

/* Zeroed, it is ready. */
struct page_guard {
    enum stage stage;
    int64_t until_ms;
};

/* Call it after each tick. A player sees a page, and answers it, `lag_ms` late. */
void page_guard_watch(struct page_guard *guard, enum stage stage, int64_t now_ms, int64_t lag_ms);

/* Whether a press that arrived at that time is to be ignored. One that `answers` choices too early
 * starts the wait again, so that a key that is being mashed picks nothing. */
bool page_guard_blocks(struct page_guard *guard, bool answers, int64_t at_ms);

#endif
