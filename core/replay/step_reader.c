#include "core/replay/step_reader.h"

#include <utf8proc.h>

#include "core/base/keys.h"

enum {
    LIMIT_TICKS = 60 * KOMA_TICKS_PER_SECOND,
    /* A walk through a large maze takes minutes. */
    CLICK_LIMIT_TICKS = 10 * LIMIT_TICKS,
};

/* Takes a `within N` off the end of the line. A variable may be called `within`, but no expression
 * has a number straight after a name. */
static bool take_limit(struct words *words, uint32_t *limit_ticks)
{
    struct word before = word_of("");
    struct word last = before;
    for (struct words rest = *words; !words_done(&rest); last = words_next(&rest))
        before = last;
    if (!word_is(before, "within") || *last.text < '0' || *last.text > '9' ||
        memchr(last.text, '"', last.length))
        return true;
    int32_t ticks = 0;
    if (!words_integer(words, last, "number of ticks", 0, KOMA_TICKS_MAX, &ticks))
        return false;
    *limit_ticks = (uint32_t)ticks;
    words->line.length = (size_t)(before.text - words->line.text);
    return true;
}

bool typed_text_read(struct words *words, struct typed_text *typed)
{
    struct word text;
    typed->count = 0;
    if (!words_text(words, "text to type", &text))
        return false;
    for (size_t at = 0; at < text.length;) {
        int32_t code = 0;
        at += text.text[at] == '\\' && (text.text[at + 1] == '"' || text.text[at + 1] == '\\');
        const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text.text + at,
                                                       (utf8proc_ssize_t)(text.length - at), &code);
        if (size <= 0 || !character_can_be_typed(code))
            return words_fail(words, text, "a control character cannot be typed");
        if (typed->count == KOMA_ANSWER_MAX)
            return words_fail(words, text, "an answer may have at most %d characters",
                              KOMA_ANSWER_MAX);
        typed->codes[typed->count++] = code;
        at += (size_t)size;
    }
    return words_end(words);
}

static bool check_argument(struct words words, enum step_verb verb)
{
    struct word text;
    switch (verb) {
    case STEP_UNTIL:
    case STEP_DISMISS_UNTIL:
    case STEP_CLICK:
        return !words_done(&words) || words_fail(&words, words_next(&words), "the %s is missing",
                                                 step_has_condition(verb) ? "condition" : "place");
    case STEP_ANSWER:
        return typed_text_read(&words, &(struct typed_text){0});
    case STEP_CHOOSE:
        return words_text(&words, "choice's text", &text) && words_end(&words);
    case STEP_DISMISS:
        break;
    }
    return words_end(&words);
}

bool step_read(struct replay *replay, struct words *words, enum step_verb verb,
               struct replay_step *step)
{
    if (verb == STEP_DISMISS && words_accept(words, "until"))
        verb = STEP_DISMISS_UNTIL;
    *step = (struct replay_step){
        .verb = verb, .limit_ticks = verb == STEP_CLICK ? CLICK_LIMIT_TICKS : LIMIT_TICKS};
    return take_limit(words, &step->limit_ticks) && check_argument(*words, verb) &&
           replay_take_excerpt(replay, words, &step->argument);
}
