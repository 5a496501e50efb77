/* The examples in the map author's pages. A fenced block with no language is part of a file: it
 * begins a map or a replay, or else goes on with the map before it. */
#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define FENCE "\n```"

#define SECOND_TUTORIAL "docs/tutorial-2.md"

static const char *const PAGES[] = {"docs/tutorial.md", SECOND_TUTORIAL,    "docs/map-reference.md",
                                    "docs/events.md",   "docs/language.md", "docs/looks.md"};

struct examples {
    const char *map, *replay; /* the last of each */
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The next block with no language, or NULL. Moves `page` past it. */
static const char *next_example(const char **page)
{
    for (const char *open; (open = strstr(*page, FENCE));) {
        const char *language = open + strlen(FENCE);
        const char *close = strstr(language, FENCE);
        ck_assert_ptr_nonnull(close);
        *page = close + strlen(FENCE);
        if (*language == '\n')
            return text_format("%.*s", (int)(close - language), language + 1);
    }
    return NULL;
}

/* Checks each map after each of its blocks, up to the block that holds `last`, or with NULL to the
 * page's end. The map as it stands there is left in yard.map. */
static struct examples check_examples_up_to(const char *path, const char *last)
{
    struct examples examples = {"", ""};
    const char *page = text_of_file(path);
    for (const char *block; (block = next_example(&page));) {
        if (starts_with(block, "koma-replay")) {
            examples.replay = block;
            continue;
        }
        examples.map =
            starts_with(block, "koma-map") ? block : text_format("%s\n%s", examples.map, block);
        scratch_write("yard.map", examples.map);
        const struct outcome check = shell("koma check yard.map");
        ck_assert_msg(check.status == 0, "%s: %s", path, check.err);
        if (last && strstr(block, last))
            return examples;
    }
    ck_assert_msg(!last, "%s has no example with '%s'", path, last);
    return examples;
}

static struct examples check_examples(const char *path)
{
    return check_examples_up_to(path, NULL);
}

TEST_EACH(every_map_example_loads, LENGTH(PAGES))
{
    ASSERT_HAS(check_examples(PAGES[_i]).map, "scene ");
}

static const char *const PAGES_WITH_REPLAYS[] = {"docs/tutorial.md", "docs/players.md"};

TEST_EACH(a_pages_replay_passes_on_its_map, LENGTH(PAGES_WITH_REPLAYS))
{
    const char *replay = check_examples(PAGES_WITH_REPLAYS[_i]).replay;
    ASSERT_HAS(replay, "expect ");
    scratch_write("yard.replay", replay);
    const struct outcome run = shell("koma replay yard.replay");
    ck_assert_msg(run.status == 0, "%s%s", run.out, run.err);
}

TEST(the_tutorials_door_is_locked_without_the_key)
{
    check_examples("docs/tutorial.md");
    scratch_write("locked.replay",
                  "koma-replay 1\nmap yard.map\nstart scene yard at=400,112 dir=0\n"
                  "0 +action\n1 -action\n60 end\n");
    ASSERT_HAS(shell("koma replay locked.replay --screen").out, "It is locked.");
}

TEST(the_tutorial_quotes_what_check_says)
{
    const char *map = check_examples("docs/tutorial.md").map;
    scratch_write("yard.map", text_replace(map, "go lane.gate", "go lane.gaet"));
    const struct outcome check = shell("koma check yard.map");
    ck_assert_int_eq(check.status, 2);
    ASSERT_HAS(text_of_file("docs/tutorial.md"), check.err);
}

#define PICK_THREE "click mushroom\nclick mushroom\nclick mushroom\n"

/* What the text says that each example does. */
static const struct {
    const char *page;
    const char *block;  /* words that only this example has */
    const char *steps;  /* of a replay, which must pass */
    const char *screen; /* what is then on show */
} CLAIMS[] = {
    {SECOND_TUTORIAL, "scene wood", "click 17,7\nexpect player.column == 17\n", "@"},
    {SECOND_TUTORIAL, "let first",
     "dismiss\nexpect solid(5,2) and solid(3,4) and solid(15,4) and solid(13,6)\n"
     "expect not solid(3,2) and not solid(5,3)\n",
     "@"},
    {SECOND_TUTORIAL, "script plant",
     "dismiss\nexpect count(mushroom) == 6 and actors(mushroom)[5].sort == \"inkcap\"\n", "(__)"},
    {SECOND_TUTORIAL, "var basket", PICK_THREE "expect len(basket) == 3 and count(mushroom) == 3\n",
     "Basket: inkcap, morel, puffball"},
    {SECOND_TUTORIAL, "var seconds", "click mushroom\nuntil seconds == 9\n", "9 s"},
    {SECOND_TUTORIAL, "var seconds", PICK_THREE, "ooo..."},
    {SECOND_TUTORIAL, "button sniff", "dismiss\ntap sniff\n+99 wait\n",
     "The nearest puffball is 4 steps away."},
    {SECOND_TUTORIAL, "button sniff", PICK_THREE PICK_THREE "tap sniff\n+99 wait\n", "only soup"},
    {SECOND_TUTORIAL, "var wanted",
     PICK_THREE "click cook\nchoose \"morel\"\nexpect len(wanted) == 2 and len(basket) == 2\n"
                "+99 wait\n",
     "In goes the morel!"},
    {SECOND_TUTORIAL, "particles smoke", "dismiss\n+600 wait\n", "^^^"},
    {SECOND_TUTORIAL, "var best", "keep best 42\ndismiss\nrestart\n+9 wait\n", "Best 42 s"},
    {SECOND_TUTORIAL, "scene recipe",
     "click book\nuntil scene is recipe\n+600 expect seconds == 0\n",
     "Still to go in: morel, morel, puffball"},
    {SECOND_TUTORIAL, "scene recipe",
     "click book\ndismiss until scene is recipe\ndismiss until scene is wood\n"
     "+60 expect count(mushroom) == 6 and distance(player, book) < 64\n",
     "[book]"},
    {"docs/language.md", "script buy", "+99 expect gold == 2 and len(bag) == 2\n",
     "You cannot afford the 8-gold hat."},
    {"docs/events.md", "visit battle",
     "start scene field\nclick slime\nuntil says(\"You win!\")\nexpect scene is battle\n"
     "dismiss until not slime\nexpect scene is field and player.column == 3\n",
     "@"},
};

TEST_EACH(each_example_does_what_its_text_says, LENGTH(CLAIMS))
{
    check_examples_up_to(CLAIMS[_i].page, CLAIMS[_i].block);
    scratch_write("claim.replay", text_format("koma-replay 1\nmap yard.map\n%s", CLAIMS[_i].steps));
    const struct outcome run = shell("koma replay claim.replay --screen");
    ck_assert_msg(run.status == 0, "%s", run.err);
    ASSERT_HAS(run.out, CLAIMS[_i].screen);
}

TEST(the_second_tutorials_game_is_won_by_its_replay_and_by_the_solver)
{
    const struct examples examples = check_examples(SECOND_TUTORIAL);
    ASSERT_HAS(examples.replay, "until won");
    scratch_write("soup.map", examples.map);
    scratch_write("soup.replay", examples.replay);
    const struct outcome run = shell("koma replay soup.replay && koma solve soup.map");
    ck_assert_msg(run.status == 0, "%s%s", run.out, run.err);
}
