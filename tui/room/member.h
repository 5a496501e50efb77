/*
 * A room as one of its members sees it: a copy of the room's world, and a seat to give input to.
 * It reads no clock and never waits. Call member_update whenever the socket is readable, and now
 * and then besides. If the room's process is lost, the member finds or starts the next one.
 */
#ifndef KOMA_ROOM_MEMBER_H
#define KOMA_ROOM_MEMBER_H

#include "tui/room/channel.h"
#include "tui/room/gate.h"
#include "tui/room/mirror.h"
#include "tui/room/record.h"
#include "tui/room/terms.h"

enum {
    MEMBER_PATIENCE_MS = 10000 /* with a room that cannot be reached */
};

/* The strings and the map must outlive the member. */
struct member_def {
    const char *room;
    koma_map *map;    /* a player's; with NULL it only watches */
    const char *name; /* a player's, or NULL for a stranger */
    const char *record;
    bool force; /* `record` may exist */
    /* Returns a socket to the room, or -1 with errno set; for EWOULDBLOCK it is called again later.
     * `saved_as` is NULL at first, and after a loss is the name of the room's map. */
    int (*connect)(void *context, const char *saved_as);
    void *context;
};

/* What member_update has to report, as a set. */
enum member_news {
    NEWS_OF_WORLD = 1 << 0, /* it is of another game or process, and perhaps of another map */
    NEWS_OF_SEAT = 1 << 1,  /* every button is up, and the view must be given again */
};

/* Others only read it. */
struct room_member {
    struct member_def def;
    struct room_channel channel;
    struct room_mirror mirror;
    struct room_record record;
    struct notices notices;
    char trouble[ROOM_TEXT_BYTES]; /* why the room is not saving its game, or empty */
    struct input_gate gate;

    struct buffer lines; /* since the last `tick` */
    int64_t heard_ms;    /* when the room last spoke, or the connection was lost */
    struct room_terms terms;
    enum state_cause state_cause;
    uint32_t seat;     /* 0 while it watches */
    uint32_t had_seat; /* the same, but kept while the room is lost */
    uint32_t followed; /* the seat that the world has selected */

    uint32_t quiet_ticks; /* since it last sent anything */
    uint32_t setbacks;    /* losses and differences, since it last ran for a second */
    uint32_t news;

    bool is_greeted;
    bool awaits_state, reads_state;
    bool has_asked_to_sit;
    bool is_resting; /* it has asked to, and has had no tick since */
    bool is_settled; /* it has a world, and if it plays it has been told of its seat */
    bool has_ended;
    koma_error end; /* why; with KOMA_OK it is no failure */
};

/* It connects at the first update, and opens its record only once the room has accepted it. */
void member_open(struct room_member *member, const struct member_def *def, int64_t now_ms);

/* False, with the reason, if its record is not whole, or if it played and the room is not saving.
 */
bool member_close(struct room_member *member, koma_error *error);

/* Takes all that the room has sent, and runs the world to the room's tick. Returns member_news. */
uint32_t member_update(struct room_member *member, int64_t now_ms);

/* These do nothing for a watcher. */
void member_input(struct room_member *member, koma_input input);
void member_play_again(struct room_member *member);

/* Says that its picture will not change in that many ticks, so the room may hold them back. Returns
 * how many it may be kept waiting for: none, if too few are worth asking for. That ends a rest. */
uint32_t member_rest(struct room_member *member, uint32_t ticks);

/* Has a watcher follow the next player, or with -1 the one before. */
void member_follow(struct room_member *member, int32_t direction);

#endif
