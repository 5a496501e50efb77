#include "tui/play/questions.h"

#include <utf8proc.h>

enum {
    REPEAT_GAP_MAX_MS = 150
};

static koma_question question_of(const struct session *session)
{
    return session_is_halted(session) ? (koma_question){0}
                                      : koma_world_question(game_world(session->game));
}

static bool page_is_typing(const struct session *session)
{
    return session_situation(session).stage == STAGE_TYPING;
}

/* ---- Text ---- */

bool questions_take_text(const struct session *session)
{
    return question_of(session).answer_max > 0;
}

/* What does not fit is not sent, so a long paste cannot fill the recording. */
static void type(struct session *session, uint32_t character)
{
    const koma_question question = question_of(session);
    if (question.answer_length < question.answer_max &&
        character_can_be_typed((int32_t)character) &&
        (question.answer_length > 0 || character != ' '))
        game_input(session->game, (koma_input){.kind = KOMA_INPUT_TYPE, .x = (int32_t)character});
}

/* How many code points make what a reader takes for its last character. */
static uint32_t last_grapheme_length(const char *text)
{
    uint32_t length = 0;
    int32_t state = 0;
    for (int32_t last = 0, code = 0; text && *text; last = code, length++) {
        text += utf8proc_iterate((const uint8_t *)text, -1, &code);
        if (length > 0 && utf8proc_grapheme_break_stateful(last, code, &state))
            length = 0;
    }
    return length;
}

static void erase(struct session *session, uint32_t count)
{
    for (; count > 0; count--)
        game_input(session->game, (koma_input){.kind = KOMA_INPUT_ERASE});
}

/* A key that was held as the page came up, to walk or to turn pages, must not type its repeats. */
static bool is_still_held(struct session *session, struct key key)
{
    const bool is_repeat = key.exact ? key.stroke == STROKE_REPEAT
                                     : session->now_ms - session->game_key_ms <= REPEAT_GAP_MAX_MS;
    if (key.code != session->game_key || !is_repeat)
        session->game_key = 0;
    session->game_key_ms = session->now_ms;
    return session->game_key != 0;
}

bool questions_type(struct session *session, struct key key)
{
    if (key.stroke == STROKE_RELEASE)
        return false;
    const bool takes_text = questions_take_text(session);
    if (!takes_text || page_is_typing(session)) {
        session->game_key = key.code;
        session->game_key_ms = session->now_ms;
    }
    const bool clears = key.modifiers == MODIFIER_CTRL && key_meaning(key) == 'u';
    const bool is_text =
        character_can_be_typed((int32_t)key.character) || (key.code >= ' ' && key.code < CODE_LEFT);
    if (!takes_text || !is_text)
        return false;
    if (page_is_typing(session))
        game_input(session->game, (koma_input){.kind = KOMA_INPUT_SKIP});
    else if (clears)
        erase(session, question_of(session).answer_length);
    else if (key.code == CODE_BACKSPACE)
        erase(session, last_grapheme_length(koma_world_answer(game_world(session->game))));
    else if (!is_still_held(session, key))
        type(session, key.character);
    return true;
}

void questions_paste(struct session *session, uint32_t character)
{
    const bool is_blank = character == '\n' || character == '\r' || character == '\t';
    if (!page_is_typing(session))
        type(session, is_blank ? ' ' : character);
}

/* ---- Choices ---- */

void questions_scroll(struct session *session, int32_t choices)
{
    if (session_situation(session).stage == STAGE_CHOICES)
        game_input(session->game, (koma_input){.kind = KOMA_INPUT_SCROLL, .y = choices});
}

/* How far a key moves through a list that is too long to show whole. */
static int32_t leap_of(uint32_t code)
{
    if (code == CODE_PAGE_UP || code == CODE_PAGE_DOWN)
        return code == CODE_PAGE_UP ? -KOMA_CHOICE_MAX : KOMA_CHOICE_MAX;
    if (code == CODE_HOME || code == CODE_END)
        return code == CODE_HOME ? -KOMA_OFFER_MAX : KOMA_OFFER_MAX;
    return 0;
}

bool questions_steer(struct session *session, const struct keystroke *keystroke)
{
    const struct key key = keystroke->key;
    /* An Escape that cancelled did not pause, so there is no pause to undo. */
    if (key.taken_back)
        return session->escape_cancelled;
    if (!key_is_typed(key))
        return false;
    const koma_question question = question_of(session);
    const bool cancels =
        question.cancel &&
        (key.code == CODE_ESCAPE || (key.code == CODE_BACKSPACE && keystroke->role == ROLE_NONE));
    if (key.code == CODE_ESCAPE && key.stroke == STROKE_PRESS)
        session->escape_cancelled = cancels;
    const int32_t leap = question.choice_count > KOMA_CHOICE_MAX ? leap_of(key.code) : 0;
    if (leap != 0)
        questions_scroll(session, leap);
    else if (cancels && key.stroke == STROKE_PRESS)
        game_input(session->game,
                   page_is_typing(session)
                       ? (koma_input){.kind = KOMA_INPUT_SKIP}
                       : (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = question.cancel});
    return cancels || leap != 0;
}
