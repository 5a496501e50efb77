/* What the keyboard must know of the game, to tell what a key means and how long a tap lasts. */
#ifndef KOMA_INPUT_SITUATION_H
#define KOMA_INPUT_SITUATION_H

#include "core/koma.h"

/* What has the player's attention. */
enum stage {
    STAGE_WORLD,
    STAGE_TYPING,  /* a page is appearing */
    STAGE_PAGE,    /* a whole page waits to be turned */
    STAGE_CHOICES, /* or to be answered */
    STAGE_CLOSING, /* the last page fades */
    STAGE_MENU,    /* the title or the ending, or the game is halted */
};

struct situation {
    enum stage stage;
    koma_model model; /* the player's */
    koma_fixed speed; /* with dashing */
    bool stepping;    /* between two tiles of a grid */
    bool airborne;    /* jumping or falling, in a side view */
    bool rising;      /* and on the way up */
    bool sticky;      /* a direction goes on until another, or the stop key */
};

static inline bool situations_are_alike(struct situation a, struct situation b)
{
    return a.stage == b.stage && a.model == b.model && a.speed == b.speed &&
           a.stepping == b.stepping && a.airborne == b.airborne && a.rising == b.rising &&
           a.sticky == b.sticky;
}

#endif
