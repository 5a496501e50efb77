/* Rules in C: the function of each tick, and a game's own movement models. */
#include "core/base/array.h"
#include "core/world/world.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

/* Runs at its speed times the stick, and counts its jumps in `self.jumps`. */
static void fall(koma_world *world, koma_mover *mover, void *context)
{
    (void)context;
    int32_t jumps = 0;
    mover->velocity.x = (koma_fixed)((int64_t)mover->stick.x * mover->speed / KOMA_UNIT);
    mover->velocity.y += KOMA_UNIT;
    if (mover->aims)
        mover->dir = koma_angle((koma_vec){mover->aim.x - mover->at.x, 0});
    if ((mover->pressed & KOMA_BUTTON_BIT(KOMA_ACTION)) &&
        koma_actor_get_var(world, mover->self, "jumps", &jumps)) {
        mover->velocity.y = -UNITS(5);
        koma_actor_set_var(world, mover->self, "jumps", jumps + 1);
    }
}

static void rocket(koma_world *world, koma_mover *mover, void *context)
{
    (void)world;
    (void)context;
    mover->velocity = (koma_vec){INT32_MAX, INT32_MIN};
    mover->dir = INT32_MIN;
}

static const koma_model_def MODELS[] = {{"fall", fall}, {"wild-rocket", rocket}};
static const koma_rules FALLING = {.name = "faller", .models = MODELS, .model_count = 2};

TEST(an_own_model_steers_and_collides_and_keeps_its_state_in_snapshots)
{
    koma_world *world =
        world_with_rules(&FALLING, 9, 3, "player at=1,0 move=fall\nvar self.jumps 0");
    press(world, KOMA_RIGHT);
    koma_world_input(world,
                     (koma_input){.kind = KOMA_INPUT_STRENGTH, .button = KOMA_RIGHT, .x = 50});
    run(world, 30);
    ck_assert_int_eq(player_of(world).model, KOMA_OWN_MODEL);
    assert_vec(player_of(world).at, 78, 96 - 14);
    assert_vec(player_of(world).velocity, 1, 0);

    koma_snapshot *snapshot = koma_snapshot_create(world);
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        int32_t jumps = 0;
        koma_snapshot_restore(snapshot, world);
        tap(world, KOMA_ACTION);
        run(world, 2);
        assert_vec(player_of(world).at, 80, 82 - 5 - 4);
        ck_assert(koma_actor_get_var(world, koma_world_player(world), "jumps", &jumps) &&
                  jumps == 1);
        hashes[i] = koma_world_hash(world);
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
    koma_snapshot_destroy(snapshot);
}

TEST(any_actor_can_have_an_own_model_by_the_map_a_script_or_the_api)
{
    koma_world *world = world_with_rules(
        &FALLING, 9, 9,
        "player at=0,0\nactor a at=3,0 move=fall target=player max-speed=2\nactor b at=5,0\n"
        "on start\nset self.move = fall\nend\nactor c at=7,0");
    koma_actor c = actor_named(world, "c");
    c.model = KOMA_OWN_MODEL + 2;
    ck_assert_int_eq(koma_actor_set(world, koma_world_find(world, "c"), &c), KOMA_BAD_ARGUMENT);
    c.model = KOMA_OWN_MODEL;
    ck_assert_int_eq(koma_actor_set(world, koma_world_find(world, "c"), &c), KOMA_OK);
    run(world, 4);
    assert_vec(actor_named(world, "a").velocity, 0, 2);
    ck_assert_int_eq(actor_named(world, "a").dir, UNITS(180));
    assert_vec(actor_named(world, "b").velocity, 0, 3);
    assert_vec(actor_named(world, "c").velocity, 0, 4);
}

TEST(a_built_in_model_whose_name_the_game_took_cannot_be_given)
{
    static const koma_model_def OWN_WALK = {"walk", fall};
    static const koma_rules RULES = {.name = "faller", .models = &OWN_WALK, .model_count = 1};
    koma_world *world = world_with_rules(&RULES, 9, 9, "player at=0,0\nactor a at=3,0 move=walk");
    koma_actor a = actor_named(world, "a");
    ck_assert_int_eq(a.model, KOMA_OWN_MODEL);
    a.model = KOMA_WALK;
    ck_assert_int_eq(koma_actor_set(world, koma_world_find(world, "a"), &a), KOMA_BAD_ARGUMENT);
}

TEST(what_a_model_returns_is_clamped)
{
    koma_world *world = world_with_rules(&FALLING, 9, 9, "player at=1,7 move=wild-rocket");
    run(world, 5);
    assert_vec(player_of(world).at, 9 * 32 - 10, 14);
    ck_assert(player_of(world).dir >= 0 && player_of(world).dir < 360 * KOMA_DEGREE);
}

static void meddle(koma_world *world, koma_mover *mover, void *context)
{
    koma_actor actor;
    koma_actor_get(world, mover->self, &actor);
    ck_assert_int_eq(koma_actor_set(world, mover->self, &actor), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_actor_spawn(world, "coin", mover->at, NULL), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_actor_remove(world, koma_world_find(world, "post")), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_set_tile(world, 2, 2, '#'), KOMA_BAD_ARGUMENT);
    ck_assert(!koma_actor_set_var(world, mover->self, "x", 0));
    ++*(int *)context;
}

static void reenter(koma_world *world, void *context)
{
    ck_assert_int_eq(koma_world_step(world), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_input(world, (koma_input){0}), KOMA_BAD_ARGUMENT);
    ck_assert_ptr_null(koma_snapshot_create(world));
    ++*(int *)context;
}

TEST(a_rule_is_refused_what_would_upset_the_tick)
{
    static int calls;
    static const koma_model_def MEDDLER = {"meddle", meddle};
    static const koma_rules RULES = {"rude", reenter, &MEDDLER, 1, &calls};
    koma_world *world =
        world_with_rules(&RULES, 4, 4, "kind coin\nplayer at=0,0 move=meddle\nactor post at=3,3");
    run(world, 3);
    ck_assert_int_eq(calls, 6);
}

/* Breaks the wall that the player touches, and drops a coin. The third time is too many. */
static void dig(koma_world *world, void *context)
{
    (void)context;
    koma_touch touch;
    for (uint32_t cursor = 0; koma_world_next_touch(world, &cursor, &touch);) {
        const koma_vec at = player_of(world).at;
        if (touch.kind != KOMA_TOUCH_WALL || touch.phase != KOMA_BEGAN)
            continue;
        if (var_named(world, "coins") == 2)
            koma_world_fail(world, "dug %d times\n", 3);
        koma_world_set_tile(world, at.x / KOMA_TILE + 1, 0, '.');
        koma_actor_spawn(world, "coin", at, NULL);
    }
}

TEST(a_tick_rule_sees_the_touches_and_scripts_see_what_it_did)
{
    static const koma_rules RULES = {.name = "digger", .tick = dig};
    koma_world *world = world_with_rules(
        &RULES, 5, 1, "var coins 0\nkind coin\non start\nset coins += 1\nend\nplayer at=0,0");
    for (int column = 1; column < 5; column++)
        koma_world_set_tile(world, column, 0, '#');
    press(world, KOMA_RIGHT);
    while (koma_world_tick(world) < 100 && koma_world_step(world) == KOMA_OK)
        continue;
    ck_assert_int_eq(koma_world_error(world)->status, KOMA_ASSERTION_FAILED);
    ck_assert_str_eq(koma_world_error(world)->message, "dug 3 times\\x0a");
    assert_vec(player_of(world).at, 96 - 10, 16);
}

static const koma_model_def TWINS[] = {{"fall", fall}, {"fall", rocket}};
static const koma_rules BAD_RULES[] = {
    {.name = NULL},
    {.name = "two words"},
    {.name = "Capital"},
    {.name = "a", .model_count = 1},
    {.name = "a", .models = TWINS, .model_count = 2},
    {.name = "a", .models = &(koma_model_def){"idle", NULL}, .model_count = 1},
};

TEST_EACH(ill_formed_rules_are_refused, LENGTH(BAD_RULES))
{
    koma_error error;
    const koma_map_def def = {.text = "koma-map 1\ntile .\nscene a\n|.", .rules = &BAD_RULES[_i]};
    ck_assert_ptr_null(koma_map_create(&def, &error));
    ck_assert_int_eq(error.status, KOMA_BAD_ARGUMENT);
}

TEST(the_arithmetic_for_rules_is_exact_and_takes_any_number)
{
    ck_assert_int_eq(koma_length((koma_vec){UNITS(-3), UNITS(4)}), UNITS(5));
    ck_assert_int_eq(koma_length((koma_vec){INT32_MIN, INT32_MIN}), INT32_MAX);
    ck_assert_int_eq(koma_angle((koma_vec){0, INT32_MIN}), UNITS(270));
    assert_vec(koma_polar(-300 * KOMA_DEGREE, UNITS(2)), 1, 1.732);
    ck_assert_int_eq(koma_along((koma_vec){UNITS(5), 0}, (koma_vec){-30, 40}), UNITS(-3));
    ck_assert_int_eq(koma_along((koma_vec){INT32_MIN, INT32_MIN}, (koma_vec){1, 1}), INT32_MIN);

    koma_world *world = world_in_room(1, 1, "");
    uint32_t seen = 0;
    for (int i = 0; i < 100; i++)
        seen |= 1U << koma_world_random(world, 5, 2);
    ck_assert_uint_eq(seen, 0x3c);
}
