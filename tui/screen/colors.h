/* Which colours to send to a terminal: what it can show, and of that what its link can carry. */
#ifndef KOMA_SCREEN_COLORS_H
#define KOMA_SCREEN_COLORS_H

#include "tui/screen/pacer.h"
#include "tui/screen/quality.h"
#include "tui/screen/screen.h"

struct color_choice {
    enum color_depth known, most; /* the terminal has the first; a sign may show the second */
    bool fixed;                   /* the user chose the depth */
    enum theme theme;
    struct quality quality;
    uint32_t judged_frame;  /* the last that has counted toward the quality, or never will */
    uint32_t renewed_frame; /* the last that also renewed old colours */
    int64_t backlog;        /* what the last frame left unpainted, as in a portion */
    /* For each frame on its way, the percentage of its size that counts toward the quality. */
    int64_t weights[PACER_QUESTIONS_MAX];
};

/* The depth to open the screen with, for the user's choice, which may be DEPTH_DETECT. */
enum color_depth colors_wanted(enum color_depth chosen);

/* Adds the questions that may tell more. Some terminals print them, so clear the screen after. */
void colors_start(struct color_choice *choice, enum color_depth chosen, const struct screen *screen,
                  struct buffer *out);

/* The terminal has said something that only those with 24-bit colour say. */
void colors_note_sign(struct color_choice *choice);

/* Call it when the pacer has heard the answer to a probe. True if the quality has changed. */
bool colors_note_arrival(struct color_choice *choice, const struct pacer *pacer);

enum color_depth colors_depth(const struct color_choice *choice);

/* Call it before each frame. It rations the frame, and has old colours go as fast as the link can
 * spare. */
void colors_apply(struct color_choice *choice, const struct pacer *pacer, struct screen *screen,
                  int32_t columns);

/* Call it after each frame that was sent. */
void colors_note_frame(struct color_choice *choice, const struct pacer *pacer,
                       struct portion portion);

#endif
