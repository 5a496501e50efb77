/* What any value means: its truth, how it compares and adds, and the actor or place that it is. */
#ifndef KOMA_SCRIPT_VALUES_H
#define KOMA_SCRIPT_VALUES_H

#include "core/script/machine.h"
#include "core/script/subject.h"
#include "core/state/remains.h"

/* All are true but 0, an empty text or list, `none` and an actor that is gone. */
bool value_is_true(const struct machine *machine, struct value value);

/* ---- Those that are given a machine to change are false when they have failed it. ---- */

/* A comparison gives 1 or 0. */
bool values_combine(struct machine *machine, enum binary binary, struct value left,
                    struct value right, struct value *result);

/* Lists are equal if their items are. False too after a failure. */
bool values_equal(struct machine *machine, struct value left, struct value right);
bool lists_too_deep(struct machine *machine);

/* Makes one of types_stored_in(holds) into what a variable holds. */
bool value_fit(struct machine *machine, type_set holds, struct value *value);

/* ---- Actors and places ---- */

struct value subject_value(const koma_map *map, struct subject subject);

/* Nobody, for any value that is neither an actor nor a touched tile. */
struct subject value_subject(const struct sim *sim, struct value value);

static inline struct value value_of_actor(const struct sim *sim, uint32_t id)
{
    return actor_value(id, sim_actor(sim, id)->generation, sim_actor(sim, id)->traits);
}

/* An actor that has not been removed, even in this tick. */
bool value_is_alive(const struct sim *sim, struct value value);

/* An actor, or the remains of one. A `while` sees no remains, so that a loop such as `while self.y
 * > 0` ends with its actor, except for those of the thread's `removed_self` and `removed_other`. */
struct actor_view value_view(const struct machine *machine, struct value value);

/* The same one's own variables, or NULL. A handler also reaches those of the player who caused it
 * while that player is away, if it has a name to come back by. */
struct value *value_own_vars(const struct machine *machine, struct value value);

struct location {
    uint32_t scene;
    koma_vec at;
    bool is_pair; /* so `scene` is just the current one */
};

static inline struct location actor_location(const struct actor *actor)
{
    return (struct location){.scene = actor->scene, .at = actor->at};
}

/* False for all but a place, or an actor that still exists. */
bool value_location(const struct sim *sim, const struct heaps *heaps, struct value value,
                    struct location *location);

/* The same, but a `self` or an `other` that the thread itself has removed is where it last was. */
bool value_place(const struct machine *machine, struct value value, struct location *location);

/* The same, and false too if it is in another scene. */
bool value_position(const struct machine *machine, struct value value, koma_vec *at);

/* ---- Names. Each takes a text, or what the compiler has looked up. ---- */

/* `what` is a noun for the message. */
bool value_index(struct machine *machine, struct value name, enum name_space space,
                 const char *what, uint32_t *index);
bool value_model(struct machine *machine, struct value name, uint32_t *model);

/* Also takes an actor, and `none`, which picks nobody. */
bool value_pick(struct machine *machine, struct value name, struct who *who);

#endif
