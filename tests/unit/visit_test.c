/* Visiting a scene, and coming back. */
#include "core/base/buffer.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

/* A busy field: a patrol, a timer, a wanderer, and a player who drifts and stands in mud. */
#define FIELD                                                                             \
    "koma-map 1\ntile .\ntile m tag=mud\nbutton bag key=b\nbutton map key=m\nvar muddy\n" \
    "var beats\nvar starts\nvar returns\nvar swings\nkind foe\n"                          \
    "player\non press bag\nvisit bag\nset returns += 1\nend\n"                            \
    "on press map cutscene\nvisit chart\nend\n"                                           \
    "on press action cooldown=600\nset swings += 1\nend\n"                                \
    "scene field\n|.mmmmmmmmm\n|..........\n|..........\n|..........\n"                   \
    "on start\nset starts += 1\nend\non every 7\nset beats += 1\nend\n"                   \
    "player at=0,0 move=accel max-speed=1 camera=ahead\n"                                 \
    "on touch mud\nset muddy += 1\nend\non leave mud\nset muddy -= 1\nend\n"              \
    "actor cat at=5,3 solid move=wander\nactor guard at=0,2 solid\n"                      \
    "on start\nwhile 1\nwalk self to 9,2\nwait 5\nwalk self to 0,2\nend\nend\n"
#define BAG                                                                     \
    "scene bag\n|....\non press bag\nleave\nend\non press down\ngo town\nend\n" \
    "on start\nwhile 1\nwait 1\nend\nend\nplayer at=0,0 move=grid\n"            \
    "scene chart\n|..\non press map\nleave\nend\nscene town\n|..\n"

enum {
    BAG_BUTTON = KOMA_OWN_BUTTON,
    MAP_BUTTON,
};

static koma_world *world_in_mud(const char *more)
{
    struct buffer text = {0};
    buffer_format(&text, "%s%s%s%c", FIELD, more, BAG, '\0');
    koma_world *world = world_from(text.bytes.at);
    buffer_free(&text);
    press(world, KOMA_RIGHT);
    run(world, 40);
    release(world, KOMA_RIGHT);
    ck_assert_int_eq(var_named(world, "muddy"), 1);
    return world;
}

static void push(koma_world *world, uint32_t button)
{
    tap(world, (koma_button)button);
    run(world, 1);
}

static void assert_alike(const koma_world *a, const koma_world *b, const char *name)
{
    const koma_actor one = actor_named(a, name);
    const koma_actor other = actor_named(b, name);
    ck_assert_msg(one.at.x == other.at.x && one.at.y == other.at.y && one.dir == other.dir, "%s",
                  name);
}

TEST(the_world_goes_on_as_if_there_had_been_no_visit)
{
    koma_world *visitor = world_in_mud("");
    koma_world *stayer = world_in_mud("");
    push(visitor, BAG_BUTTON);
    run(stayer, 1);
    ck_assert_str_eq(koma_world_scene(visitor), "bag");
    push(visitor, KOMA_RIGHT);
    push(visitor, MAP_BUTTON);
    ck_assert_str_eq(koma_world_scene(visitor), "chart");
    run(visitor, 100);
    push(visitor, MAP_BUTTON);
    run(visitor, 3);
    push(visitor, BAG_BUTTON);
    ck_assert_str_eq(koma_world_scene(visitor), "field");
    for (int32_t tick = 0; tick < 400; tick++) {
        assert_alike(visitor, stayer, "player");
        assert_alike(visitor, stayer, "cat");
        assert_alike(visitor, stayer, "guard");
        ck_assert_int_eq(koma_world_camera(visitor).x, koma_world_camera(stayer).x);
        ck_assert_int_eq(var_named(visitor, "beats"), var_named(stayer, "beats"));
        ck_assert_int_eq(var_named(visitor, "muddy"), 1);
        run(visitor, 1);
        run(stayer, 1);
    }
    ck_assert_int_eq(var_named(visitor, "starts"), 1);
    ck_assert_int_eq(var_named(visitor, "returns"), 1);
}

TEST(a_cooldown_outside_does_not_hold_a_handler_back_inside)
{
    koma_world *world = world_in_mud("");
    push(world, KOMA_ACTION);
    push(world, BAG_BUTTON);
    push(world, KOMA_ACTION);
    run(world, 700);
    push(world, BAG_BUTTON);
    push(world, KOMA_ACTION);
    ck_assert_int_eq(var_named(world, "swings"), 2);
}

TEST(go_ends_a_visit_and_leaves_the_scene_that_it_came_from)
{
    koma_world *world = world_in_mud("");
    push(world, BAG_BUTTON);
    push(world, KOMA_DOWN);
    run(world, 1);
    ck_assert_str_eq(koma_world_scene(world), "town");
    ck_assert_int_eq(var_named(world, "muddy"), 0);
    ck_assert_int_eq(var_named(world, "returns"), 1);
}

TEST(restart_goes_back_to_before_the_visit)
{
    koma_world *world = world_in_mud("");
    push(world, BAG_BUTTON);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 1);
    ck_assert_str_eq(koma_world_scene(world), "field");
    push(world, BAG_BUTTON);
    ck_assert_str_eq(koma_world_scene(world), "bag");
}

TEST(visits_take_turns_and_wait_for_a_page)
{
    koma_world *world =
        world_in_mud("actor at=9,3\non every 50 cooldown=9999\nvisit chart\n"
                     "set returns += 10\nend\non every 50 cooldown=9999\nvisit chart\n"
                     "set returns += 100\nend\non every 45 cooldown=9999\nsay \"Hi\"\nend\n");
    run(world, 60);
    ck_assert_str_eq(koma_world_scene(world), "field");
    push(world, KOMA_ACTION);
    for (int32_t visit = 0; visit < 2; visit++) {
        run(world, 30);
        ck_assert_str_eq(koma_world_scene(world), "chart");
        koma_world_input(world, (koma_input){.kind = KOMA_INPUT_SKIP});
        push(world, MAP_BUTTON);
    }
    run(world, 30);
    ck_assert_int_eq(var_named(world, "returns"), 110);
}

TEST(a_visit_to_a_scene_that_is_under_way_does_nothing)
{
    koma_world *world =
        world_in_mud("actor at=9,3\non every 41\nvisit field\nset returns = 5\nend\n");
    run(world, 1);
    ck_assert_int_eq(var_named(world, "returns"), 5);
    ck_assert_int_gt(player_of(world).at.x, KOMA_TILE);
}

TEST(a_game_saved_at_any_point_of_a_visit_has_the_same_future)
{
    static const uint32_t PRESSES[] = {BAG_BUTTON,  KOMA_RIGHT, MAP_BUTTON, MAP_BUTTON,
                                       KOMA_ACTION, BAG_BUTTON, KOMA_DOWN};
    for (size_t saved_after = 1; saved_after < LENGTH(PRESSES); saved_after++) {
        koma_world *worlds[2] = {world_in_mud(""), NULL};
        for (size_t i = 0; i < LENGTH(PRESSES); i++) {
            if (i == saved_after)
                worlds[1] = world_reloaded(worlds[0], koma_world_describe(worlds[0]).map);
            for (size_t j = 0; j < (i < saved_after ? 1 : 2); j++) {
                run(worlds[j], 9);
                push(worlds[j], PRESSES[i]);
            }
        }
        run(worlds[0], 200);
        run(worlds[1], 200);
        ck_assert_uint_eq(koma_world_hash(worlds[1]), koma_world_hash(worlds[0]));
    }
}

TEST(a_visit_to_a_scene_that_an_edit_took_away_is_over)
{
    koma_world *world = world_in_mud("");
    push(world, BAG_BUTTON);
    const char *text =
        text_replace(text_replace(FIELD BAG, "visit bag", "visit box"), "scene bag", "scene box");
    koma_world *loaded = world_reloaded(world, koma_world_describe(world_from(text)).map);
    ck_assert_str_eq(koma_world_scene(loaded), "field");
    ck_assert_int_gt(player_of(loaded).at.x, KOMA_TILE);

    /* With no visit to leave, the player would be shut in there. */
    koma_world *undone = world_reloaded(loaded, koma_world_describe(world).map);
    ck_assert_str_eq(koma_world_scene(undone), "field");
    ck_assert_int_eq(player_of(undone).at.x, player_of(loaded).at.x);
}

TEST_EACH(visits_nest_16_deep_and_no_deeper, 2)
{
    struct buffer text = {0};
    buffer_text(&text, "koma-map 1\ntile .\n");
    for (int i = 0; i < 16 + _i; i++)
        buffer_format(&text, "scene s%d\n|.\non start\nvisit s%d\nend\n", i, i + 1);
    buffer_format(&text, "scene s%d\n|.\n%c", 16 + _i, '\0');
    koma_world *world = world_from(text.bytes.at);
    buffer_free(&text);
    for (int tick = 0; tick < 40; tick++)
        koma_world_step(world);
    ck_assert_str_eq(koma_world_scene(world), "s16");
    ck_assert_int_eq(koma_world_error(world)->status, _i ? KOMA_OVER_LIMIT : KOMA_OK);
}

TEST(a_wall_that_came_during_a_visit_moves_the_player_as_it_returns)
{
    koma_world *world = world_in_room(3, 1,
                                      "player at=0,0\non press action\nvisit away\nend\n"
                                      "actor gate at=0,0 rect=32,32 solid hidden\n"
                                      "scene away\n|..\non start\nshow room.gate\nleave\nend\n");
    tap(world, KOMA_ACTION);
    for (int32_t tick = 0; tick < 5; tick++) {
        run(world, 1);
        ck_assert(strcmp(koma_world_scene(world), "away") == 0 ||
                  player_of(world).at.x > KOMA_TILE);
    }
}

/* The button is let go during the visit, or only after it. */
TEST_EACH(each_handler_hears_once_of_a_release_across_a_visit, 4)
{
    koma_world *world = world_from(
        "koma-map 1\ntile .\nbutton aim key=b\nvar here\nvar anywhere\nplayer\n"
        "on press aim\nset anywhere += 1\nend\non release aim\nset anywhere -= 1\nend\n"
        "scene field\n|..\non press aim\nset here += 1\nvisit bag\nend\n"
        "on release aim\nset here -= 1\nend\nscene bag\n|..\non start\nwait 10\nleave\nend\n");
    press(world, KOMA_OWN_BUTTON);
    for (int32_t tick = 0; tick < 30; tick++) {
        if (tick == (_i % 2 ? 5 : 20))
            release(world, KOMA_OWN_BUTTON);
        world = _i / 2 ? world_reloaded(world, koma_world_describe(world).map) : world;
        run(world, 1);
    }
    ck_assert_int_eq(var_named(world, "here"), 0);
    ck_assert_int_eq(var_named(world, "anywhere"), 0);
}
