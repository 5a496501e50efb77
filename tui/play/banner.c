#include "tui/play/banner.h"

enum {
    IDLE_WARNING_MS = 30 * MS_PER_SECOND
};

/* The warning takes the last half of the time allowed, or IDLE_WARNING_MS if that is less. */
static int64_t idle_warning_ms(const struct session *session)
{
    const int64_t half_ms = (int64_t)session->idle_seconds * MS_PER_SECOND / 2;
    return session_idle_end_ms(session) - (half_ms < IDLE_WARNING_MS ? half_ms : IDLE_WARNING_MS);
}

static const char *notice_to_show(struct session *session)
{
    if (session->now_ms >= idle_warning_ms(session))
        return "Still there? Press a key, or the game will end.";
    if (session->now_ms >= session->notice_until_ms) {
        const char *next = game_next_notice(session->game);
        if (!next)
            return NULL;
        session_notify(session, next);
    }
    return session->notice;
}

/* Trouble stays on show for as long as it lasts, ahead of any notice. */
const char *banner_text(struct session *session)
{
    struct buffer *banner = &session->banner;
    const bool was_troubled = banner->bytes.count > 0;
    session->banner_ms = session->now_ms;
    buffer_clear(banner);
    game_tell_trouble(session->game, banner);
    /* News that all is well would contradict it. */
    if (banner->bytes.count > 0 && !was_troubled)
        session->notice_until_ms = 0;
    const char *notice = notice_to_show(session);
    if (banner->bytes.count == 0)
        return notice;
    if (notice)
        buffer_text(banner, notice);
    else
        banner->bytes.count--;
    buffer_add(banner, "", 1);
    return banner->failed ? notice : banner->bytes.at;
}

int64_t banner_next_change_ms(const struct session *session)
{
    const int64_t warning_ms = idle_warning_ms(session);
    if (session->banner_ms >= warning_ms)
        return session_idle_end_ms(session);
    const bool ends_first =
        session->notice_until_ms > session->banner_ms && session->notice_until_ms < warning_ms;
    return ends_first ? session->notice_until_ms : warning_ms;
}
