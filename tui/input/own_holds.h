/* Works out which of a game's own buttons are held, where the terminal reports no releases. Each
 * behaves as `action` does: a press is a tap, repeats make a hold, and other keys carry that on. */
#ifndef KOMA_INPUT_OWN_HOLDS_H
#define KOMA_INPUT_OWN_HOLDS_H

#include "tui/input/typeahead.h"

/* Sets of KOMA_BUTTON_BIT. Zeroed, it is ready. */
struct own_holds {
    uint32_t tapped; /* to press afresh, even if they are down; the caller clears it */
    uint32_t brief;  /* down until `brief_until_ms`, and for one tick at least */
    uint32_t firm;   /* their keys have repeated; down until `firm_until_ms` */
    uint32_t last;   /* the last that was pressed in the world, whose key may yet repeat */
    int64_t brief_until_ms, firm_until_ms;
    bool has_had_tick;
};

/* Takes every key that is meant for the game. */
void own_holds_key(struct own_holds *holds, const struct keystroke *keystroke,
                   const struct cadence *cadence, int64_t now_ms);

/* Call it after the keys of each tick. */
void own_holds_tick(struct own_holds *holds, int64_t now_ms);

#endif
