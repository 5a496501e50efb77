/* Sends each key and click where it belongs: to a menu, a switch, or the game. */
#ifndef KOMA_PLAY_CONTROLS_H
#define KOMA_PLAY_CONTROLS_H

#include "tui/play/session.h"

void controls_key(struct session *session, struct key key);
void controls_mouse(struct session *session, struct mouse mouse, const koma_regions *seen);

/* Call it at each tick, halted or not, before the game steps. */
void controls_tick(struct session *session);

/* How many of the coming ticks controls_tick will do nothing in that shows, up to `most`. It takes
 * the situation to stay as it is. */
uint32_t controls_quiet_ticks(const struct session *session, struct tick_clock clock,
                              uint32_t most);

/* Call it after the game steps. */
void controls_watch_page(struct session *session);

void controls_let_go(struct session *session);

/* Only of the game's own buttons, which an edit of the map may have numbered anew. */
void controls_let_go_of_own(struct session *session);

#endif
