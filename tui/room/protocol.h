/*
 * What a room and its members say to each other, in lines of text.
 *
 * The room sends its game's recording as it is written. Its messages stand between those lines, and
 * are all that a member sends. Each is a `!`, a verb, some numbers, and for some verbs a text:
 *
 *     room:    !hello koma 0.1.0 (rules 2, rooms 1)
 *     member:  !watch
 *     room:    !terms 1 0 7, !state 0, a recording that starts from the world as it is, !tick 600
 *     member:  !sit 0 Ann
 *     room:    600 join 2 "Ann", !seat 2, !tick 601
 *     member:  !input 0 1 0 0 0
 *     room:    601 @2 +right, !tick 602
 *
 * A member whose picture will not change for a while says `!rest`. The room then holds back its
 * ticks until that many have passed or there is anything else to send, and so both can sleep.
 */
#ifndef KOMA_ROOM_PROTOCOL_H
#define KOMA_ROOM_PROTOCOL_H

#include "core/base/buffer.h"
#include "core/base/words.h"

/* Each verb, with how many numbers follow it. */
#define ROOM_VERB_TABLE(X)                                                                     \
    /* From a member. */                                                                       \
    X(ROOM_TICKET, "ticket", 1) /* the one that it had before it lost the room */              \
    X(ROOM_WATCH, "watch", 0)   /* asks for the state, and all that follows it */              \
    X(ROOM_SIT, "sit", 1)       /* the seat that it had before it lost the room, or 0; name */ \
    X(ROOM_INPUT, "input", 5)   /* a koma_input */                                             \
    X(ROOM_ALIVE, "alive", 0)                                                                  \
    X(ROOM_REST, "rest", 2)   /* its tick, and how many more may be held back; see below */    \
    X(ROOM_AGAIN, "again", 0) /* asks for a new game, once this one has ended */               \
    X(ROOM_LIST, "list", 0)   /* asks for `player` lines and `about` */                        \
    /* From the room. */                                                                       \
    X(ROOM_HELLO, "hello", 0)     /* its version; the first line, in every version */          \
    X(ROOM_OPTIONS, "options", 0) /* part of the next `terms` */                               \
    X(ROOM_TERMS, "terms", 3)     /* what the next process needs: see terms.h */               \
    X(ROOM_STATE, "state", 1)     /* a state_cause */                                          \
    X(ROOM_TICK, "tick", 1)       /* the world has run to this tick */                         \
    X(ROOM_SEAT, "seat", 1)       /* the member's, with every button up; 0 while it waits */   \
    X(ROOM_NOTICE, "notice", 0)                                                                \
    X(ROOM_TROUBLE, "trouble", 0) /* why it is not saving; with no text, it is again */        \
    X(ROOM_BYE, "bye", 1)         /* a koma_status, and why it must not come back */           \
    X(ROOM_PLAYER, "player", 1)   /* a seat, and its player's name */                          \
    X(ROOM_ABOUT, "about", 3)     /* how many seats and watchers, the process's id; the map */

enum room_verb {
#define ROOM_VERB_NAME(name, text, count) name,
    ROOM_VERB_TABLE(ROOM_VERB_NAME)
#undef ROOM_VERB_NAME
};

/* Why a member is sent the state. */
enum state_cause {
    STATE_IS_NEWS,     /* the lines that it has had, if any, do not lead there */
    STATE_IS_REPEATED, /* they do, and it has asked again */
    STATE_IS_NEW_GAME,
};

enum {
    ROOM_NUMBERS_MAX = 5,
    ROOM_TEXT_BYTES = 768,
};

struct room_message {
    enum room_verb verb;
    int32_t numbers[ROOM_NUMBERS_MAX];
    char text[ROOM_TEXT_BYTES]; /* once it has been read, it is printable */
};

/* Appends a message's line. `numbers` are as many as the verb has, and `text` may be NULL. */
void protocol_write(struct buffer *out, enum room_verb verb, const int32_t *numbers,
                    const char *text);
void protocol_write_input(struct buffer *out, koma_input input);

/* `line` has no newline. False if it is no message. */
bool protocol_read(struct word line, struct room_message *message);

/* False if the numbers are no kind of input, or no button. The world checks the rest. */
bool protocol_read_input(const struct room_message *message, koma_input *input);

/* The text of this program's `hello`. Only equal ones may share a room. */
void protocol_version(char text[ROOM_TEXT_BYTES]);

#endif
