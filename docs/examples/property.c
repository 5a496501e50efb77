/*
 * A movement rule in C, and a property test of it under Check.
 *
 *     cc property.c $(pkg-config --cflags --libs koma check) -o property && ./property
 *
 * Add -DPLANT_FAULT to see the test fail, shrink its input, and write skater.replay. Only a program
 * with the same rule can show that recording, and -DWATCH makes this file into one:
 *
 *     cc -DPLANT_FAULT -DWATCH property.c $(pkg-config --cflags --libs koma-tui) -o skater
 *     ./skater watch skater.replay
 */
#include <koma_test.h>

/* ---- The rule: a skater gathers speed up to a limit, which `action` doubles for a moment ---- */

enum {
    TOP_SPEED = 3 * KOMA_UNIT,
    BOOST_SPEED = 2 * TOP_SPEED,
    BOOST_TICKS = 20,
};

#ifdef PLANT_FAULT
/* Limits each axis by itself, so a diagonal is too fast. */
static koma_vec limited(koma_vec velocity, koma_fixed limit)
{
    koma_fixed *const axes[] = {&velocity.x, &velocity.y};
    for (int i = 0; i < 2; i++)
        if (*axes[i] > limit || *axes[i] < -limit)
            *axes[i] = *axes[i] < 0 ? -limit : limit;
    return velocity;
}
#else
static koma_vec limited(koma_vec velocity, koma_fixed limit)
{
    return koma_length(velocity) > limit ? koma_polar(koma_angle(velocity), limit) : velocity;
}
#endif

/* What it remembers is in the map's variable `boost`, where snapshots and hashes hold it. */
static void skate(koma_world *world, koma_mover *mover, void *context)
{
    (void)context;
    int32_t boost = 0;
    koma_world_get_var(world, "boost", &boost);
    if (mover->pressed & KOMA_BUTTON_BIT(KOMA_ACTION))
        boost = BOOST_TICKS;
    koma_world_set_var(world, "boost", boost > 0 ? boost - 1 : 0);

    mover->velocity.x += mover->stick.x / 4;
    mover->velocity.y += mover->stick.y / 4;
    mover->velocity = limited(mover->velocity, boost > 0 ? BOOST_SPEED : TOP_SPEED);
}

static const koma_model_def MODELS[] = {{"skate", skate}};
static const koma_rules RULES = {.name = "skater", .models = MODELS, .model_count = 1};

#ifdef WATCH
#include <koma_tui.h>

int main(int argc, char **argv)
{
    return koma_main(&(koma_game){.rules = &RULES}, argc, argv);
}
#else
#include <check.h>

/* ---- The property ---- */

static void keeps_to_its_limit(koma_trial *trial, void *context)
{
    (void)context;
    const koma_fixed rounding = KOMA_UNIT / 100;
    const koma_world *world = koma_trial_world(trial);
    const koma_handle player = koma_world_player(world);
    int32_t since_action = BOOST_TICKS;
    while (koma_trial_step(trial)) {
        const bool acts = koma_world_controls(world).pressed & KOMA_BUTTON_BIT(KOMA_ACTION);
        since_action = acts ? 0 : since_action + 1;
        const koma_fixed limit = since_action < BOOST_TICKS ? BOOST_SPEED : TOP_SPEED;
        const koma_vec velocity = koma_trial_actor(trial, player).after.velocity;
        const koma_fixed speed = koma_length(velocity);

        /* A test that never got near the limit would prove nothing. */
        koma_trial_cover(trial, speed > BOOST_SPEED - rounding, "a boost reaches its limit");
        koma_trial_cover(trial, speed > limit - rounding && velocity.x && velocity.y,
                         "a diagonal reaches the limit");
        if (speed > limit + rounding)
            koma_trial_fail(trial, player, "has speed %.2f, over its limit of %d",
                            (double)speed / KOMA_UNIT, limit / KOMA_UNIT);
    }
}

/* In 500 random rooms, with walls, obstacles and other actors, and under every kind of input. */
START_TEST(a_skater_keeps_to_its_limit)
{
    KOMA_ASSERT_PROPERTY(.check = keeps_to_its_limit, .rules = &RULES, .model = KOMA_OWN_MODEL,
                         .declarations = "var boost", .save_as = "skater.replay");
}
END_TEST

int main(void)
{
    TCase *properties = tcase_create("properties");
    tcase_set_timeout(properties, 60);
    tcase_add_test(properties, a_skater_keeps_to_its_limit);
    Suite *suite = suite_create("skater");
    suite_add_tcase(suite, properties);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed > 0;
}
#endif
