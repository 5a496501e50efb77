/* The harness itself, on properties that are false on purpose. */
#include <stdio.h>

#include "core/world/world.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/scenes.h"
#include "tests/support/scratch.h"

static void cluttered_room(struct sketch *sketch)
{
    struct figure *player = add_room(sketch, 12, 20, KOMA_WALK);
    player->at = (struct point){48, 48};
    add_walls(sketch);
    for (int32_t i = 0; i < 4; i++) {
        add_fixture(sketch);
        add_mover(sketch, KOMA_WANDER)->solid = false;
    }
}

static bool keeps_to_the_corner(struct trial *trial, const struct sketch *sketch)
{
    (void)sketch;
    const koma_vec start = sim_actor(&trial->world->sim, FIRST_PLAYER)->at;
    while (trial_step(trial)) {
        const struct point gone = point_sub(place_of(trial, FIRST_PLAYER), point_of(start));
        if (cover(gone.x > 90 && gone.y > 30, "it goes far"))
            return trial_fail(trial, FIRST_PLAYER, "has left its corner");
    }
    return true;
}

static bool waits_for_the_impossible(struct trial *trial, const struct sketch *sketch)
{
    while (trial_step(trial)) {
        cover(true, "a tick runs");
        cover(sketch->columns < 0, "the scene is inside out");
    }
    return true;
}

static bool names_no_case(struct trial *trial, const struct sketch *sketch)
{
    return trial && sketch;
}

/* Whatever the environment asks of the real properties. */
static const char *check(const char *name, bool (*holds)(struct trial *, const struct sketch *),
                         const char *seed, const char *runs)
{
    setenv("KOMA_SEED", seed, true);
    setenv("KOMA_RUNS", runs, true);
    const char *complaint = property_check((struct property){
        .name = name, .holds = holds, .scene = cluttered_room, .gestures = GESTURES_KEYS});
    ck_assert_ptr_nonnull(complaint);
    return text_format("%s", complaint);
}

static const char *replay_named_in(const char *complaint)
{
    const char *path = strstr(complaint, "koma replay ") + strlen("koma replay ");
    return text_format("%.*s", (int)(strstr(path, " --trace") - path), path);
}

TEST_EACH(a_failure_shrinks_to_a_replay_that_fails_the_same_way, 5)
{
    const char *complaint = check("on_purpose", keeps_to_the_corner, text_format("%d", _i), "500");
    ASSERT_HAS(complaint, "has left its corner");
    ASSERT_HAS(complaint, "input events: 2, actors: 1, walls: 0\n");

    const char *path = replay_named_in(complaint);
    const struct outcome outcome = shell("koma replay '%s'", path);
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.out, text_format("%.*s", (int)strcspn(complaint, ":"), complaint));
    ASSERT_HAS(text_of_file(path), "has left its corner");
    remove(path);
}

TEST(the_seed_and_count_in_a_complaint_find_it_again)
{
    const char *first = check("twice", keeps_to_the_corner, "7", "500");
    const char *runs = strstr(first, "KOMA_SEED=7 KOMA_RUNS=") + strlen("KOMA_SEED=7 KOMA_RUNS=");
    runs = text_format("%.*s", (int)strcspn(runs, " "), runs);
    ck_assert_str_eq(check("twice", keeps_to_the_corner, "7", runs), first);
    remove(replay_named_in(first));
}

TEST(a_case_that_never_arises_fails_its_property)
{
    ck_assert_str_eq(check("vacuous", waits_for_the_impossible, "0", "3"),
                     "this case never arose: the scene is inside out");
}

TEST(a_property_that_names_no_case_fails)
{
    ASSERT_HAS(check("silent", names_no_case, "0", "3"), "cover()");
}
