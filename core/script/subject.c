#include "core/script/subject.h"

bool subject_is(const koma_map *map, struct subject subject, struct who who)
{
    if (subject.kind != SUBJECT_ACTOR)
        return subject.kind == SUBJECT_TILE &&
               who_matches(who, NONE, NONE, map->tiles[subject.symbol].tags);
    const struct traits *traits = &map->traits.at[subject.traits];
    return who_matches(who, subject.index, traits->kind, traits->tags);
}
