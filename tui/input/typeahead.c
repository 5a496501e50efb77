#include "tui/input/typeahead.h"

#include <assert.h>
#include <string.h>

/* A repeat shows that the events before it, back to the key's first, were repeats too. */
static void drop_earlier_repeats(struct typeahead *typeahead, uint32_t code)
{
    for (; typeahead->count > 0; typeahead->count--) {
        const struct keystroke *last = &typeahead->at[typeahead->count - 1];
        if (last->key.code != code || !last->again)
            break;
    }
}

void typeahead_add(struct typeahead *typeahead, struct keystroke keystroke)
{
    if (keystroke.beat == BEAT_REPEAT)
        drop_earlier_repeats(typeahead, keystroke.key.code);
    if (typeahead->count == TYPEAHEAD_MAX)
        typeahead_take(typeahead);
    typeahead->at[typeahead->count++] = keystroke;
}

struct keystroke typeahead_take(struct typeahead *typeahead)
{
    assert(typeahead->count > 0);
    const struct keystroke first = typeahead->at[0];
    memmove(typeahead->at, typeahead->at + 1, --typeahead->count * sizeof first);
    return first;
}

void typeahead_drop_taps(struct typeahead *typeahead)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < typeahead->count; i++)
        if (typeahead->at[i].key.exact || !role_is_direction(typeahead->at[i].role))
            typeahead->at[kept++] = typeahead->at[i];
    typeahead->count = kept;
}
