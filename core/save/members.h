/* Writes and reads the plain members of a struct as settings, such as `timer=3 velocity=1,0.5`, by
 * a table that gives each one's name, place and range. member_tables.c has the tables. */
#ifndef KOMA_SAVE_MEMBERS_H
#define KOMA_SAVE_MEMBERS_H

#include "core/base/buffer.h"
#include "core/base/words.h"

/* A member is one number, or a list of them. A list is written without the zeros at its end. */
struct member {
    const char *name;
    uint32_t offset, size;  /* of its first number */
    uint32_t count, stride; /* of its numbers, and the bytes from one to the next */
    int64_t low, high;      /* it is signed if `low` is negative */
    bool fixed;             /* a koma_fixed, which is written in units */
    uint8_t bit;            /* or 0. With one it is a flag, which is written as its name alone */
};

/* A struct of nothing but uint32_t, as one list. */
#define WORDS_MEMBER(name, type)                                                         \
    {                                                                                    \
        name, 0, sizeof(uint32_t), sizeof(type) / sizeof(uint32_t), sizeof(uint32_t), 0, \
            UINT32_MAX, false, 0                                                         \
    }

struct members {
    const struct member *at;
    uint32_t count;
};

extern const struct members WORLD_MEMBERS, PROGRESS_MEMBERS, ACTOR_MEMBERS, CONTROL_MEMBERS,
    INPUT_MEMBERS, VIEW_MEMBERS, WALK_MEMBERS, ATTENTION_MEMBERS, CONTACT_MEMBERS, THREAD_MEMBERS,
    WINDOW_MEMBERS, VISIT_MEMBERS, SEAT_MEMBERS, CUE_MEMBERS, SCREEN_MEMBERS, BURST_MEMBERS;

/* Appends, each after a space, those that are not as in `usual`. With NULL, zero is usual. */
void members_write(struct members members, const void *object, const void *usual,
                   struct buffer *out);

void members_copy(struct members members, void *to, const void *from);

/* Or NULL. */
const struct member *members_find(struct members members, struct word name);

/* `value` is what follows the `=`. Both are false when they have reported a mistake. */
bool member_read(const struct member *member, const struct words *words, struct word value,
                 void *object);

/* Reads a whole setting, which must be one of the members. */
bool members_read(struct members members, const struct words *words, struct word setting,
                  void *object);

#endif
