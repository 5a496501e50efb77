/* A restart goes back to a time when other players may have had the seats. */
#include "core/base/array.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

/* The second scene is entered in tick 10, and restarts in tick 60. */
#define GAME                                                                             \
    "koma-map 1\nplayers 2\ntile .\nvar crowd\nvar story \"\"\nplayer\nvar self.coins\n" \
    "on join\nset crowd += 1\nset story += \"+\" + self.name\nend\n"                     \
    "on quit\nset crowd -= 1\nset story += \"-\" + self.name\nend\n"                     \
    "scene a\n|......\non every 10\nfor p in player\nset p.coins = 5\nend\ngo b\nend\n"  \
    "scene b\n|......\non start\nset story = \"start\"\nend\non every 50\nrestart\nend\n"

/* What happens in seat 2, which Bob has at first. With no name, it is a quit. */
static const struct seat_story {
    struct {
        uint32_t tick;
        const char *name;
    } changes[4];
    const char *outcome;
} HISTORIES[] = {
    {{{20}}, "story == \"start-Bob\" and crowd == 1"},
    {{{20}, {30, "Bob"}}, "story == \"start\" and crowd == 2 and player.coins == 5"},
    {{{20}, {30, "Ann"}}, "story == \"start-Bob+Ann\" and crowd == 2 and player.coins == 0"},
    {{{20}, {60, "Ann"}}, "story == \"start-Bob+Ann\" and crowd == 2 and player.coins == 0"},
    {{{20}, {60, "Bob"}}, "story == \"start-Bob+Bob\" and crowd == 2 and player.coins == 5"},
    {{{20}, {30, "Ann"}, {40}}, "story == \"start-Bob\" and crowd == 1"},
    {{{20}, {30, "Ann"}, {60}}, "story == \"start-Bob\" and crowd == 1"},
    {{{20}, {30, "Ann"}, {40}, {65, "Ann"}}, "crowd == 2 and player.coins == 0"},
};

/* Each is also played with the world saved and loaded before every tick. */
TEST_EACH(each_who_has_come_or_gone_is_counted_once, 2 * LENGTH(HISTORIES))
{
    const struct seat_story *history = &HISTORIES[_i / 2];
    koma_world *world = world_from(GAME);
    ck_assert_int_eq(koma_world_join(world, 2, "Bob"), KOMA_OK);
    for (uint32_t tick = 0; tick < 70; tick++) {
        for (size_t i = 0; i < LENGTH(history->changes); i++) {
            const char *name = history->changes[i].name;
            if (tick > 0 && history->changes[i].tick == tick)
                ck_assert_int_eq(name ? koma_world_join(world, 2, name) : koma_world_quit(world, 2),
                                 KOMA_OK);
        }
        if (_i % 2)
            world = world_reloaded(world, koma_world_describe(world).map);
        run(world, 1);
    }
    koma_world_select(world, koma_world_seat(world, 2).taken ? 2 : 1);
    int64_t holds = 0;
    ck_assert_int_eq(koma_world_evaluate(world, history->outcome, &holds, NULL), KOMA_OK);
    ck_assert_msg(holds, "not %s", history->outcome);
}
