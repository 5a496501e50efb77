/* Acting on an actor: walls stop a reach, and a speaker attends. */
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

enum {
    FENCE = 1,
    SPEAKER = 1,
    GESTURES = KOMA_GESTURES_DIRECTIONS | KOMA_GESTURE_ACTION | KOMA_GESTURE_CLICK,
};

/* Each thing counts the actions on it in its `speed`, for which it has no other use. */
static void fenced_things(koma_room *room, void *context)
{
    (void)context;
    koma_room_vary(room, koma_room_open(room, 3, 5, any_player_model(room)), KOMA_VARY_BODY);
    add_fence(room);
    room->actors[FENCE].oneway = false;
    for (int32_t left = 3; left > 0; left--) {
        koma_room_actor *thing = koma_room_add_mover(room, KOMA_STILL);
        thing->solid = false;
        thing->speed = 0;
        thing->handlers = "on action\nset self.speed += 0.01\nend";
    }
}

static bool is_fenced_off(const koma_trial *trial, const koma_room *room, uint32_t id)
{
    const koma_room_actor *fence = &room->actors[FENCE];
    const struct point thing = point_sub(place_of(trial, id), place_of(trial, FENCE));
    const struct point player = point_sub(place_of(trial, PLAYER), place_of(trial, FENCE));
    return crossings(fence, player, thing) % 2 == 1 &&
           gap_between(&room->actors[id], thing, fence) > 1;
}

PROPERTY(nothing_is_acted_on_through_a_fence, .generate = fenced_things, .gestures = GESTURES)
{
    while (koma_trial_step(trial)) {
        const bool presses =
            koma_world_controls(koma_trial_world(trial)).pressed & KOMA_BUTTON_BIT(KOMA_ACTION);
        for (uint32_t id = FENCE + 1; id < room->actor_count; id++) {
            const koma_change change = change_of(trial, id);
            const bool acted_on = change.after.speed != change.before.speed;
            if (!acted_on && !presses)
                continue;
            const bool fenced_off = is_fenced_off(trial, room, id);
            const double apart = point_distance(place_of(trial, id), place_of(trial, PLAYER));
            koma_trial_cover(trial, acted_on, "a thing is acted on");
            koma_trial_cover(trial, fenced_off && apart < TILE_UNITS, "one is just out of reach");
            if (acted_on && fenced_off)
                koma_trial_fail(trial, koma_room_handle(id), "was acted on through the fence");
        }
    }
}

static void one_speaker(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 3, 5, any_player_model(room));
    const koma_model model = (koma_model)PICK(room, KOMA_WALK, KOMA_GRID, KOMA_ACCEL, KOMA_HEADING,
                                              KOMA_WANDER, KOMA_CHASE);
    koma_room_add_mover(room, model)->handlers = "on action\nsay \"a\"\nsay \"b\"\nend";
}

PROPERTY(a_speaker_stands_and_faces_the_player, .generate = one_speaker, .gestures = GESTURES)
{
    bool was_open = false;
    while (koma_trial_step(trial)) {
        const bool is_open =
            koma_world_controls(koma_trial_world(trial)).window != KOMA_WINDOW_CLOSED;
        const bool talks = is_open && was_open;
        koma_trial_cover(trial, was_open && !is_open, "a talk ends");
        was_open = is_open;
        if (!talks)
            continue;
        const koma_change change = change_of(trial, SPEAKER);
        const bool steps = change.after.model == KOMA_GRID &&
                           !vec_equal(change.before.at, centre_of(tile_at(change.before.at)));
        if (koma_trial_cover(trial, steps, "a step is finished first"))
            continue;
        const struct point way = point_sub(place_of(trial, PLAYER), place_of(trial, SPEAKER));
        /* The end of the player's step may shove it. That touch waits for the window to close. */
        const bool is_shoved = gap_between(&room->actors[PLAYER], way, &room->actors[SPEAKER]) <= 1;
        if (!vec_is_zero(moved_by(trial, SPEAKER)) && !is_shoved)
            koma_trial_fail(trial, koma_room_handle(SPEAKER), "has moved while it speaks");
        if (point_length(way) > 0 && degrees_apart(dir_of(trial, SPEAKER), point_degrees(way)) > 1)
            koma_trial_fail(trial, koma_room_handle(SPEAKER), "does not face the player");
    }
}
