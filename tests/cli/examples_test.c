/* The examples in the map author's pages. A fenced block with no language is part of a file: it
 * begins a map or a replay, or else goes on with the map before it. */
#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define FENCE "\n```"

static const char *const PAGES[] = {"docs/tutorial.md", "docs/map-reference.md", "docs/events.md",
                                    "docs/looks.md"};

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

/* Checks each map after each of its blocks. */
static struct examples check_examples(const char *path)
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
    }
    return examples;
}

TEST_EACH(every_map_example_loads, LENGTH(PAGES))
{
    ASSERT_HAS(check_examples(PAGES[_i]).map, "scene ");
}

TEST(the_tutorials_replay_finishes_its_game)
{
    const char *replay = check_examples("docs/tutorial.md").replay;
    ASSERT_HAS(replay, "expect finished");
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
