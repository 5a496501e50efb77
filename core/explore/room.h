/* A koma_room as a map, and the ways to make one simpler. */
#ifndef KOMA_EXPLORE_ROOM_H
#define KOMA_EXPLORE_ROOM_H

#include "core/koma_test.h"

/* What a map gives an actor that has no settings. */
extern const koma_room_actor PLAIN_ACTOR;

/* Writes the room as map text, with the property's declarations, and loads that with its rules.
 * NULL on failure; `error` may be NULL. */
koma_map *room_load(const koma_room *room, const koma_property *property, koma_error *error);

/* The ways to make a room simpler are numbered. One that would change nothing returns false. */
uint32_t room_edit_count(const koma_room *room);
bool room_edit(koma_room *room, uint32_t edit);

#endif
