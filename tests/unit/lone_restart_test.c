/* A player who restarts alone loses nothing that it cannot get again, and is left in peace. */
#include "core/base/array.h"
#include "tests/support/edits.h"
#include "tests/support/scratch.h"

/* Ann, in seat 2, walks on to the thing. `handlers` start as the player's. */
static koma_world *meet(const char *handlers, const char *things, bool reloads)
{
    koma_world *world = begin(text_format(
        TILES "players 2\nvar n\nvar shelf [\"rope\"]\ntile k tag=loot\nsprite ghost\n|o\nsprite "
              "red\n|r\n"
              "script give(list, item)\npush list, item\nend\nscript die\nrestart\nend\n"
              "player ignore=player\nvar self.keys\nvar self.hp 3\nvar self.hurt\nvar self.bag []\n"
              "%s\nscene a\n|...k....\nplayer at=0,0\nactor thing at=1,0 tag=loot\n%s\n",
        handlers, things));
    ck_assert_int_eq(koma_world_join(world, 2, "Ann"), KOMA_OK);
    koma_world_select(world, 2);
    world = run_reloading(world, 5, reloads);
    press(world, KOMA_RIGHT);
    world = run_reloading(world, 16, reloads);
    release(world, KOMA_RIGHT);
    return run_reloading(world, 2, reloads);
}

static koma_world *restart_alone(koma_world *world, int32_t ticks, bool reloads)
{
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    return run_reloading(world, ticks, reloads);
}

#define TOUCH(lines) "on touch\n" lines "\nend\n"
#define TAKE "set player.keys += 1\nremove self"
#define HURTS "set player.hurt += 1\nremove self"

static const struct {
    const char *players, *things, *outcome;
} RESTARTS[] = {
    /* What stays */
    {"", TOUCH(TAKE), "player.keys == 1"},
    {"", TOUCH("hide self\nset other.keys = 1"), "player.keys == 1"},
    {"", TOUCH("if not n\nset n = 1\nset player.keys = 1\nend"), "player.keys == 1"},
    {"", TOUCH("set self.hp -= 1\nset player.keys += 1"), "player.keys == 1"},
    {"", TOUCH("give(player.bag, 7)\nremove self"), "player.bag == [7]"},
    {"", TOUCH("push player.bag, pop(shelf)"), "player.bag == [\"rope\"]"},
    {"", TOUCH("set player.speed = 3\nremove self"), "player.speed == 3"},
    {"on touch loot\nset self.keys += 1\nend", TOUCH("remove self"), "player.keys == 1"},
    {"on touch thing\nremove other\nend", TOUCH("set player.keys += 1"), "player.keys == 1"},
    {"on every 1\nif self.keys\nset self.keys -= 1\nset self.hurt = 9\nend\nend", TOUCH(TAKE),
     "player.keys == 0 and player.hurt == 9"},
    {"on press up\nif not self.keys\nrestart\nend\nend", TOUCH(TAKE), "player.keys == 1"},
    {"on press up\nif not self.keys\nlet t = 0\nwhile t < 9\nset t += 1\nend\nrestart\nend\nend",
     TOUCH(TAKE), "player.keys == 1"},
    {"on press up\nlet has = self.keys > 0\nif not has\nrestart\nend\nend", TOUCH(TAKE),
     "player.keys == 1"},
    {"on every 1\nif self.x > 40 and not n\nset n = 1\nset self.keys = 1\nend\n"
     "if self.hp <= 0\nrestart\nend\nend",
     "", "player.keys == 1"},
    /* What goes back */
    {"", TOUCH("set n += 1\nset player.hurt = 1\nwait 99\nif n < 9\ncall die\nend"),
     "player.hurt == 0"},
    {"", TOUCH("set player.keys += 1\npush player.bag, 1"), "player.keys == 0 and not player.bag"},
    {"on press up\nset self.hp += 1\nset n = 1\nend", TOUCH("set player.hp -= 2\nremove self"),
     "player.hp == 3"},
    {"on every 1\nif self.hurt >= 3\ncall die\nend\nend", TOUCH(HURTS), "player.hurt == 0"},
    {"on every 1\nif self.hurt < 3\nstop\nend\nrestart\nend", TOUCH(HURTS), "player.hurt == 0"},
    {"on every 1\nlet left = 3 - self.hurt\nif left <= 0\nrestart\nend\nend", TOUCH(HURTS),
     "player.hurt == 0"},
    {"on every 1\nif is_dead(self)\nrestart\nend\nend\nscript is_dead(who)\nreturn who.hurt >= "
     "3\nend",
     TOUCH(HURTS), "player.hurt == 0"},
    {"on every 1\nif not is_well()\nrestart\nend\nend\nscript is_well\nif self.hurt >= 3\nreturn "
     "false\nend\nreturn true\nend",
     TOUCH(HURTS), "player.hurt == 0"},
    {"var self.poisoned reset\nvar self.ills [] reset",
     TOUCH("set player.poisoned = 1\npush player.ills, 1\n" TAKE),
     "not player.poisoned and not player.ills and player.keys == 1"},
    {"on join\nwhile self.hurt != 3\nwait 1\nend\nrestart\nend", TOUCH(HURTS), "player.hurt == 0"},
    {"on press up\nset self.hp += 1\nset n = 1\nend\non every 1\nif self.hp == "
     "0\nrestart\nend\nend",
     TOUCH("set player.hp -= 1\nset player.hurt = 1"), "player.hurt == 0"},
    {"on join\nwait 2\nset self.sprite = red\nend",
     TOUCH("set n += 1\nset player.sprite = ghost\nset player.speed = 1\nset player.move = accel\n"
           "wait 99\nrestart"),
     "player.sprite == \"red\" and player.speed == 2 and player.move == \"walk\""},
    /* Pages and cutscenes */
    {"", TOUCH("remove self\nsay \"A key.\"\nsay \"Nice.\"\nset player.keys += 1"),
     "player.keys == 1"},
    {"", TOUCH("choose \"Buy?\"\noption \"No\"\nstop\nend\nset n = 1"), "n == 0"},
    {"", TOUCH("set n = 1\nchoose \"?\"\noption for i in 1..3\nset n += i\nend\nset n -= 1"),
     "n == 0"},
    {"",
     TOUCH("set n = 1\nwhile 1\nchoose \"?\"\noption \"Buy\"\nset n += 5\noption \"Bye\" cancel\n"
           "break\nend\nend\nset n -= 1"),
     "n == 0"},
    {"", TOUCH("while 1\nchoose \"?\"\noption \"Back\" cancel\nset n += 1\nend\nend"), "n == 0"},
    {"", TOUCH("while 1\nsay \"Again.\"\nset n += 1\nend"), "n == 0"},
    {"script nag\nsay \"Well?\"\nset n += 1\ncall nag\nend", TOUCH("call nag"), "n == 1"},
    {"", TOUCH("say \"Ouch.\"\nwait 5\nrestart"), "1"},
    {"", "on every 1\nif player.x > 40 and not n\nsay \"Boo.\"\nset n = player.seat\nend\nend",
     "n == 2"},
    {"",
     "on touch cutscene\nwalk player to 7,0\nset player.at = 6,0\nset player.x = 0\nwait 30\n"
     "set n = 1\nend",
     "n == 1"},
};

/* Each is also played with a load before every tick. */
TEST_EACH(a_restart_alone_keeps_possessions_and_frees_the_player, 2 * LENGTH(RESTARTS))
{
    const bool reloads = _i % 2;
    koma_world *world = meet(RESTARTS[_i / 2].players, RESTARTS[_i / 2].things, reloads);
    world = restart_alone(world, 1, reloads);
    assert_true(world, "player.x == 16 and not talking");
    press(world, KOMA_RIGHT);
    world = run_reloading(world, 2, reloads);
    release(world, KOMA_RIGHT);
    world = run_reloading(world, 40, reloads);
    assert_true(world, "player.x == 16 + 2 * player.speed and not talking");
    assert_true(world, RESTARTS[_i / 2].outcome);
}

TEST(a_question_of_on_join_is_still_to_be_answered)
{
    koma_world *world =
        meet("on join\nchoose \"Side?\"\noption \"Red\"\nset self.keys = 5\nend\nend", "", false);
    world = restart_alone(world, 2, false);
    turn_page(world);
    assert_true(world, "player.keys == 5");
}

TEST_EACH(a_player_who_quits_at_a_page_is_given_what_follows_it, 2)
{
    koma_world *world =
        meet("", TOUCH("remove self\nsay \"A key.\"\nset player.keys += 1\nset n = 1"), _i);
    koma_world_quit(world, 2);
    world = run_reloading(world, 5, _i);
    ck_assert_int_eq(koma_world_join(world, 2, "Ann"), KOMA_OK);
    world = run_reloading(world, 2, _i);
    assert_true(world, "n == 1 and player.keys == 1 and not talking");
}
