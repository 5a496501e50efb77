#include "tui/screen/colors.h"

#include "core/base/fixed.h"

#define ASK_BACKGROUND "\033]11;?\033\\"
#define ASK_VERSION "\033[>q"
/* Sets the colour that sequence_string looks for, and asks for it back. */
#define ASK_RGB "\033[38;2;1;2;3m\033P$qm\033\\\033[m"

enum {
    RENEWALS_PER_SECOND = 20, /* so renewing may delay a frame by a twentieth of a second */
    RENEWED_CELL_BYTES = 3,
    /* The picture's age is about twice the time that a frame takes to send. */
    RATIONS_PER_SECOND = 8,
    RATION_MIN_BYTES = 1200,
    FIRST_RATION_BYTES = 8000, /* enough for 80 x 24, and a second of the slowest link */
};

static bool variable_is(const char *name, const char *value)
{
    const char *set = getenv(name);
    return set && strcmp(set, value) == 0;
}

enum color_depth colors_wanted(enum color_depth chosen)
{
    const char *no_color = getenv("NO_COLOR");
    return chosen == DEPTH_DETECT && no_color && *no_color ? DEPTH_NONE : chosen;
}

void colors_start(struct color_choice *choice, enum color_depth chosen, const struct screen *screen,
                  struct buffer *out)
{
    const struct screen_facts facts = screen_facts(screen);
    *choice = (struct color_choice){.known = facts.depth, .fixed = chosen != DEPTH_DETECT};
    choice->most = choice->fixed || facts.depth < DEPTH_256 ? facts.depth : facts.depth_max;
    if (variable_is("COLORTERM", "truecolor") || variable_is("COLORTERM", "24bit"))
        colors_note_sign(choice);
    if (facts.takes_questions)
        buffer_text(out, ASK_BACKGROUND);
    if (choice->known < choice->most)
        buffer_text(out, ASK_VERSION ASK_RGB);
}

void colors_note_sign(struct color_choice *choice)
{
    choice->known = choice->most;
}

bool colors_note_arrival(struct color_choice *choice, const struct pacer *pacer)
{
    if (pacer->frame_arrived <= choice->judged_frame)
        return false;
    choice->judged_frame = pacer->frame_arrived;
    const int64_t weight = choice->weights[pacer->frame_arrived % LENGTH(choice->weights)];
    if (weight == 0)
        return false;
    const int64_t rate = pacer_bandwidth(pacer);
    const int64_t renewal =
        pacer->frame_arrived <= choice->renewed_frame ? rate / RENEWALS_PER_SECOND : 0;
    if (!quality_note_frame(&choice->quality, pacer->arrived_size * weight / 100 - renewal, rate))
        return false;
    /* The frames that are on their way say nothing of the new quality. */
    choice->judged_frame = pacer->frame_sent;
    return true;
}

enum color_depth colors_depth(const struct color_choice *choice)
{
    return choice->fixed ? choice->known
                         : depth_min(choice->known, quality_depth(&choice->quality));
}

/* A link's speed is unknown until a frame has crossed it, and stays so if there are no answers. */
static int64_t ration_for(const struct pacer *pacer)
{
    if (pacer->frame_sent > 0 && !pacer->answers)
        return 0;
    if (pacer->frame_arrived == 0)
        return FIRST_RATION_BYTES;
    const int64_t bytes = pacer_bandwidth(pacer) / RATIONS_PER_SECOND;
    return bytes > RATION_MIN_BYTES ? bytes : RATION_MIN_BYTES;
}

void colors_apply(struct color_choice *choice, const struct pacer *pacer, struct screen *screen,
                  int32_t columns)
{
    screen_set_colors(screen, colors_depth(choice), choice->theme);
    screen_ration(screen, ration_for(pacer));
    if (screen_portion(screen).left > 0)
        return;
    const int64_t cells = pacer_bandwidth(pacer) / RENEWALS_PER_SECOND / RENEWED_CELL_BYTES;
    const int64_t rows = pacer->answers ? cells / max32(columns, 1) + 1 : KOMA_VIEW_MAX;
    if (screen_renew(screen, (int32_t)(rows < KOMA_VIEW_MAX ? rows : KOMA_VIEW_MAX)))
        choice->renewed_frame = pacer->frame_sent + 1;
}

/* For judging the link, a rationed frame counts as if it had been sent whole. The later frames that
 * paint what it left out count for nothing. */
void colors_note_frame(struct color_choice *choice, const struct pacer *pacer,
                       struct portion portion)
{
    int64_t *weight = &choice->weights[pacer->frame_sent % LENGTH(choice->weights)];
    if (portion.left < choice->backlog)
        *weight = 0;
    else
        *weight = 100 + (portion.left > 0 ? 100 * portion.left / portion.painted : 0);
    choice->backlog = portion.left;
}
