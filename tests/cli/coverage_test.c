/* Which lines of a map's scripts have run: --coverage, and koma_coverage.h. */
#include "core/koma_coverage.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const char MAP[] = "koma-map 1\n"
                          "tile .\n"
                          "var n 0\n"
                          "scene yard\n"
                          "|.....\n"
                          "player at=0,0\n"
                          "actor sage at=2,0 solid\n"
                          "on action\n" /* line 8 */
                          "  choose \"Well?\"\n"
                          "  option \"Count\"\n"
                          "    call count\n"
                          "  option \"Go\"\n" /* 12 */
                          "    go vault\n"
                          "  end\n"
                          "end\n"
                          "script count\n" /* 16 */
                          "  // Once, and then again.\n"
                          "  if n == 0\n"
                          "    set n = 1\n"
                          "  else if n == 1\n" /* 20 */
                          "    set n = 2\n"
                          "  else\n"
                          "    set n = 3\n"
                          "  end\n" /* 24 */
                          "end\n"
                          "scene vault\n"
                          "|..\n"
                          "on every 1 cooldown=5\n" /* 28 */
                          "  choose \"Dark.\"\n"
                          "  option \"Yes\"\n"
                          "  end\n"
                          "end\n"
                          "on start\n"
                          "end\n";

#define COUNT "click sage\nchoose \"Count\"\n"

static const char RECORD[] = "FN:8,on action (line 8)\nFN:28,on every 1 (line 28)\n"
                             "FN:16,script count (line 16)\n"
                             "FNDA:3,on action (line 8)\nFNDA:0,on every 1 (line 28)\n"
                             "FNDA:3,script count (line 16)\nFNF:3\nFNH:2\n"
                             "BRDA:9,0,10,3\nBRDA:9,0,12,0\nBRDA:29,0,30,-\nBRF:3\nBRH:1\n"
                             "DA:9,3\nDA:10,3\nDA:11,3\nDA:12,0\nDA:13,0\nDA:18,3\nDA:19,2\n"
                             "DA:20,1\nDA:21,1\nDA:23,0\nDA:29,0\nDA:30,0\nLF:12\nLH:7\n"
                             "end_of_record\n";

static void given_replays(void)
{
    scratch_write("a.map", MAP);
    scratch_write("once.replay", "koma-replay 1\nmap a.map\n" COUNT);
    scratch_write("twice.replay", "koma-replay 1\nmap a.map\n" COUNT COUNT);
}

static const char *lcov(void)
{
    return text_of_file(scratch_path("lcov.info"));
}

/* The text of the file that the first record names. */
static const char *source_of_record(void)
{
    const char *path = strstr(lcov(), "SF:/") + strlen("SF:");
    return text_of_file(text_format("%.*s", (int)strcspn(path, "\n"), path));
}

TEST(replays_add_up_and_the_summary_names_what_never_ran)
{
    given_replays();
    const struct outcome outcome = shell("koma replay *.replay --coverage lcov.info");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_str_eq(outcome.err, "a.map: 58.3% of script lines ran (7 of 12)\n"
                                  "a.map: never reached: scene vault\n"
                                  "a.map:28: never ran: on every 1\n"
                                  "a.map:12: never picked: option \"Go\"\n"
                                  "a.map:30: never picked: option \"Yes\"\n");
    ck_assert_str_eq(
        lcov(), text_format("TN:\nSF:%s/a.map\n%s", shell("printf %%s \"$(pwd -P)\"").out, RECORD));
}

TEST(scripts_that_are_only_displayed_are_left_out)
{
    scratch_write("a.map", "koma-map 1\ntile .\n"
                           "script unused\nreturn 0\nend\n" /* line 3 */
                           "script inner\nreturn 1\nend\n"
                           "script in_status\nreturn inner() + both()\nend\n"
                           "status \"{in_status()}\"\n"
                           "script both\nreturn deep()\nend\n" /* 13 */
                           "script deep\nreturn 2\nend\n"      /* 16 */
                           "script in_readout\nreturn 3\nend\n"
                           "script in_label\nreturn 4\nend\n"
                           "scene a\n|..\ntext \"{in_readout()}\"\n"
                           "player at=0,0 text=\"{in_label()}\"\n"
                           "on press action\nlog \"{both()}\"\nend\n"); /* 29 */
    scratch_write("idle.replay", "koma-replay 1\nmap a.map\n+2 wait\n");
    scratch_write("tap.replay", "koma-replay 1\nmap a.map\ntap action\n");
    ck_assert_str_eq(shell("koma replay idle.replay --coverage lcov.info").err,
                     "a.map: 0.0% of script lines ran (0 of 4)\n"
                     "a.map:29: never ran: on press action\n"
                     "a.map:3: never ran: script unused\n"
                     "a.map:13: never ran: script both\n"
                     "a.map:16: never ran: script deep\n");
    ck_assert_str_eq(shell("koma replay tap.replay --coverage lcov.info").err,
                     "a.map: 75.0% of script lines ran (3 of 4)\n"
                     "a.map:3: never ran: script unused\n");
}

TEST(a_recording_counts_with_the_file_that_has_its_text_whatever_the_line_endings)
{
    given_replays();
    ck_assert_int_eq(
        shell("koma replay once.replay --embed && sed 's/$/\r/' a.map >b && mv b a.map && "
              "koma replay *.replay --coverage lcov.info")
            .status,
        0);
    ck_assert_uint_eq(text_count(lcov(), "SF:"), 1);
    ASSERT_HAS(lcov(), text_format("/a.map\n%s", RECORD));
}

TEST(a_map_with_no_file_is_copied_and_one_that_was_edited_counts_apart)
{
    given_replays();
    shell("koma replay once.replay --embed");
    scratch_write("a.map", text_replace(MAP, "tile .", "// Edited.\ntile ."));
    ck_assert_int_eq(shell("koma replay *.replay --coverage lcov.info").status, 0);
    ck_assert_uint_eq(text_count(lcov(), "SF:"), 2);
    ck_assert_str_eq(source_of_record(), MAP);

    scratch_write("v.replay", "koma-replay 1\nmap village\n");
    ck_assert_int_eq(shell("koma replay v.replay --coverage lcov.info").status, 0);
    ck_assert(strcmp(source_of_record(), text_of_file("maps/village.map")) == 0);
}

TEST(a_file_that_is_not_lcov_is_never_overwritten)
{
    given_replays();
    const struct outcome outcome = shell("koma replay --coverage *.replay");
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, "not an LCOV file");
    ASSERT_HAS(text_of_file(scratch_path("once.replay")), COUNT);
    ck_assert_int_eq(shell("koma replay once.replay --coverage none/lcov.info").status, 2);
}

TEST(fuzzing_counts_its_runs)
{
    given_replays();
    const struct outcome outcome = shell("koma fuzz a.map --runs 200 --coverage lcov.info");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_str_eq(outcome.err, "a.map: 100.0% of script lines ran (12 of 12)\n");
    ASSERT_HAS(lcov(), "LF:12\nLH:12\n");
}

static koma_coverage *coverage_of_ticks(const char *text, uint32_t ticks)
{
    koma_map *map = koma_map_parse(text, strlen(text), "map", NULL);
    koma_world *world = koma_world_create(map, NULL);
    koma_coverage *coverage = koma_coverage_create();
    ck_assert_int_eq(koma_coverage_watch(coverage, world), KOMA_OK);
    while (koma_world_tick(world) < ticks)
        koma_world_step(world);
    koma_map_drop_source(map);
    ck_assert_int_eq(koma_coverage_watch(coverage, world), KOMA_BAD_ARGUMENT);
    koma_world_destroy(world);
    koma_map_destroy(map);
    return coverage;
}

TEST(coverages_merge_by_map_and_outlive_their_maps)
{
    static const char CLOCK[] =
        "koma-map 1\ntile .\nvar n\nscene s\n|.\non every 1\nset n += 1\nend\n";
    koma_coverage *parts[] = {coverage_of_ticks(CLOCK, 3), coverage_of_ticks(MAP, 1),
                              coverage_of_ticks(CLOCK, 4)};
    koma_coverage *all = koma_coverage_create();
    for (size_t i = 0; i < 3; i++) {
        ck_assert_int_eq(koma_coverage_merge(all, parts[i]), KOMA_OK);
        koma_coverage_destroy(parts[i]);
    }
    koma_covered_map map;
    ck_assert(!koma_coverage_read(all, 2, &map) && koma_coverage_read(all, 1, &map));
    ck_assert(koma_coverage_read(all, 0, &map) && map.item_count == 3);
    ck_assert(map.items[0].kind == KOMA_COVERED_SCENE && map.items[0].hits == 1);
    ck_assert(map.items[2].line == 7 && map.items[2].hits == 7);
    ck_assert_str_eq(map.items[2].text, "set n += 1");
    koma_coverage_destroy(all);
}
