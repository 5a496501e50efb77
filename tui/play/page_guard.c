#include "tui/play/page_guard.h"

void page_guard_watch(struct page_guard *guard, enum stage stage, int64_t now_ms, int64_t lag_ms)
{
    if (stage != guard->stage)
        *guard = (struct page_guard){stage, now_ms + lag_ms + PAGE_GUARD_MS};
}

bool page_guard_blocks(struct page_guard *guard, bool answers, int64_t at_ms)
{
    if (at_ms >= guard->until_ms)
        return false;
    if (guard->stage == STAGE_CHOICES && answers && guard->until_ms < at_ms + PAGE_GUARD_MS)
        guard->until_ms = at_ms + PAGE_GUARD_MS;
    return guard->stage == STAGE_CHOICES || (guard->stage == STAGE_PAGE && answers);
}
