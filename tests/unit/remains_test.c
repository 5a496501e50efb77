/* What scripts can still do with an actor that has been removed. */
#include "core/base/array.h"
#include "tests/support/edits.h"
#include "tests/support/scratch.h"

/* Sparks come and go in each tick, so ids are used again and garbage is collected. */
#define CAVE(chest, start)                                                            \
    TILES "var n\nvar got none\nkind coin\nkind spark\nvar self.gold 1\n"             \
          "kind chest\nvar self.gold 7\nvar self.bag [1]\nvar self.mate none\n" chest \
          "\nscene cave\n|......\non every 1\nspawn spark at=5,0\nremove spawned\nend\n" start

static const char *const CHESTS[] = {"actor kind=chest at=3,0\nactor at=5,0\n",
                                     "on start\nspawn chest at=3,0\nend\n"};

#define KILLER "on start\nwait 5\nremove actor_at(3, 0, chest)\nend\n"

static const struct {
    const char *chest, *scene, *outcome;
} STORIES[] = {
    {"on start\nset self.gold = 30\nremove self\nwait 50\nset n += self.gold\nend", "", "n == 30"},
    {"on start\npush self.bag, 2\nwait 50\npush self.bag, 3\nwait 9\nset got = self.bag\nend",
     KILLER, "got == [1, 2, 3]"},
    {"on start\nset self.dir = 45\nwait 50\n"
     "set got = [self.column, self.dir, self.kind, self.scene, self.at, self.alive]\nend",
     KILLER, "got == [3, 45, \"chest\", \"cave\", (3, 0), 0]"},
    {"",
     "on start\nwait 5\nlet all = actors(chest)\nremove all[0]\nwait 50\nset n = "
     "all[0].gold\nend\n",
     "n == 7"},
    {"on start\nset got = self\nspawn spark\nset self.mate = spawned\nremove spawned\nend", KILLER,
     "got == none and not got and got.gold == 7 and got.mate.gold == 1"},
    {"on start\nwait 50\nset got = \"a {self}\"\nend", KILLER, "got == \"a chest\""},
    {"",
     "actor scales at=3,0 move=heading speed=0\non touch chest\nset n += other.gold\nset got = "
     "n\nend\n"
     "on leave chest\nset n -= other.gold\nend\n" KILLER,
     "got == 7 and n == 0"},
    /* To the handler that removed it, it is still a place, until that blocks in a `while`. */
    {"on start\nremove self\nwait 50\nspawn coin\nend", "", "actor_at(3, 0) is coin"},
    {"on start\nremove self\nwait 9\nwhile self.gold > n\nset n += 1\nend\nend", "", "n == 7"},
    {"on start\nremove self\nfor i in 1..self.gold\nwait 3\nspawn coin\nend\nend", "",
     "count(coin) == 7"},
    {"on start\nwhile self.y > 0\nset n += 1\nremove self\nwait 3\nend\nend", "", "n == 1"},
    {"on start\nremove self\nwhile 1\nwait 3\nspawn coin\nend\nend", "", "count(coin) == 0"},
    /* A script that is called from outside the map is in no loop. */
    {"on start\nset got = self\nend", KILLER "script gold_of(who)\nreturn who.gold\nend\n",
     "gold_of(got) == 7"},
    /* To any other it is nowhere, and its loops end. */
    {"on start\nwhile self.alive\nwait 20\nspawn coin\nend\nend", KILLER, "count(coin) == 0"},
    {"on start\nwhile self.gold > 0\nwait 20\nset n += 1\nend\nend", KILLER, "n == 1"},
    {"on start\nwhile 1\nwait 20\nlet left = self.gold\nif left == 0\nbreak\nend\nend\n"
     "set n = self.gold\nend",
     KILLER, "n == 7"},
    {"on start\nwhile is_rich(self)\nwait 20\nset n += 1\nend\nend",
     KILLER "script is_rich(who)\nreturn who.gold > 0\nend\n", "n == 1"},
};

/* Each is played with a placed and a spawned chest, with and without a load before every tick. */
TEST_EACH(a_removed_actor_keeps_its_values, 4 * LENGTH(STORIES))
{
    koma_world *world = begin(text_format(CAVE("%s", "%s%s"), STORIES[_i / 4].chest, CHESTS[_i % 2],
                                          STORIES[_i / 4].scene));
    world = run_reloading(world, 70, _i / 2 % 2);
    assert_true(world, STORIES[_i / 4].outcome);
}

TEST(a_page_and_the_lines_after_it_have_what_was_picked_up)
{
    koma_world *world =
        begin(TILES "var gold\nkind purse\nvar self.gold 12\nscene a\n|....\n"
                    "player at=0,0\non touch purse\nremove other\nsay \"A purse.\"\n"
                    "say \"{other.gold} gold!\"\nset gold += other.gold\nend\n"
                    "actor kind=purse at=1,0\n");
    hold(world, KOMA_RIGHT, 30);
    turn_page(world);
    ck_assert_str_eq(whole_page(world).text, "12 gold!");
    turn_page(world);
    assert_true(world, "gold == 12");
}

TEST(a_loop_of_pages_has_what_its_own_handler_removed)
{
    koma_world *world =
        begin(TILES "var gold\nkind purse\nvar self.gold 2\nscene a\n|....\n"
                    "player at=0,0\non touch purse\nremove other\nwhile other.gold > 0\n"
                    "say \"A coin.\"\nset other.gold -= 1\nset gold += 1\nend\nend\n"
                    "actor kind=purse at=1,0\n");
    hold(world, KOMA_RIGHT, 30);
    turn_page(world);
    turn_page(world);
    assert_true(world, "gold == 2");
}

TEST(remains_move_with_a_grown_scene)
{
    koma_world *world = begin(text_replace(CAVE("on start\nremove self\nwait 50\nspawn coin\nend",
                                                "on start\nspawn chest at=3,0\nend\n"),
                                           "|......", "|.#..#."));
    run(world, 20);
    world = edit(world, "|.#..#.", "|##.#..#.");
    run(world, 50);
    assert_true(world, "actor_at(5, 0) is coin");
}

static size_t snapshot_size(const koma_world *world)
{
    koma_snapshot *snapshot = koma_snapshot_create(world);
    const size_t size = koma_snapshot_size(snapshot);
    koma_snapshot_destroy(snapshot);
    return size;
}

TEST(remains_that_nothing_names_are_neither_saved_nor_piled_up)
{
    koma_world *world = begin(CAVE("", ""));
    run(world, 10);
    const size_t early = snapshot_size(world);
    run(world, 5000);
    ck_assert_uint_lt(snapshot_size(world), early + 4096);
    char *state = state_text(world);
    ck_assert_ptr_null(strstr(state, "remains"));
    free(state);
}

TEST(a_chain_of_remains_cannot_grow_for_ever)
{
    koma_world *world =
        begin(TILES "var last none\nkind link\nvar self.next none\nscene a\n|.\non every 1\n"
                    "for i in 1..20000\nspawn link\nset spawned.next = last\nset last = spawned\n"
                    "remove last\nend\nend\n");
    for (int32_t i = 0; i < 60; i++)
        koma_world_step(world);
    ck_assert_ptr_nonnull(strstr(koma_world_error(world)->message, "removed actors"));
}
