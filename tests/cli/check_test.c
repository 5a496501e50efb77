#include <sys/stat.h>
#include <unistd.h>

#include "core/map/limits.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define ROOM "koma-map 1\ntile .\ntile # solid\nscene room\n|#...\n|....\n"

static struct outcome check_text(const char *text)
{
    scratch_write("a.map", text);
    return shell("koma check a.map");
}

TEST(a_good_map_is_ok)
{
    const struct outcome outcome = check_text(ROOM "actor rock at=2,1\n");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_str_eq(outcome.out, "a.map: ok, 1 scene, 2 actors\n");
    ck_assert_str_eq(outcome.err, "");
}

TEST(every_bundled_map_is_ok_without_a_warning)
{
    const struct outcome outcome =
        shell("koma check $(koma --help | sed -n 's/^Bundled [a-z]*://p')");
    ck_assert_str_eq(outcome.err, "");
    ck_assert_int_eq(outcome.status, 0);
}

TEST(one_run_reports_several_mistakes_in_the_order_of_their_lines)
{
    const struct outcome outcome = check_text(ROOM "var keys 0\n"
                                                   "player at=0,0\n"
                                                   "actor door at=3,1 soild\n"
                                                   "on action\n"
                                                   "  set kyes = 1\n"
                                                   "  say \"#q\"\n"
                                                   "  go cellar.stairs\n"
                                                   "end\n");
    ck_assert_int_eq(outcome.status, 2);
    ck_assert_str_eq(outcome.out, "");
    const char *const parts[] = {"a.map:8:",  "inside a wall", "a.map:9:19:", "'solid'",
                                 "a.map:11:", "'keys'",        "a.map:12:",   "#q",
                                 "a.map:13:", "cellar"};
    const char *rest = outcome.err;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        ASSERT_HAS(rest, parts[i]);
        rest = strstr(rest, parts[i]);
    }
    ck_assert_uint_eq(text_count(outcome.err, "\n"), 5);
}

static const char *const OVERLAPS[] = {
    "player at=0.6,0\n",
    "player at=3,1 circle=17\n",
    "player at=2,1\nactor rock at=2,1 polygon=-20,-20,20,-20,0,20 solid\n",
};

TEST_EACH(a_player_whose_shape_overlaps_anything_fixed_is_inside_a_wall, 3)
{
    const struct outcome outcome =
        check_text(text_format(ROOM "scene b\n|#...\n|....\n%s", OVERLAPS[_i]));
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, "a.map:10: the player starts inside a wall");
}

TEST(a_marker_or_a_mover_in_a_wall_is_a_warning)
{
    const struct outcome outcome = check_text(ROOM "marker m at=0,0\n"
                                                   "actor torch at=0,0 solid\n"
                                                   "actor cat at=0,0 solid move=wander\n");
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_HAS(outcome.err, "a.map:7: warning: this marker is inside a wall");
    ASSERT_HAS(outcome.err, "a.map:9: warning: this actor is inside a wall");
    ck_assert_uint_eq(text_count(outcome.err, "\n"), 2);
}

TEST(a_bad_file_does_not_stop_the_next_from_being_checked)
{
    scratch_write("good.map", ROOM);
    const struct outcome outcome = shell("koma check missing.map good.map");
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, "missing.map: cannot read the file: No such file");
    ASSERT_HAS(outcome.out, "good.map: ok");
}

TEST(an_endless_list_of_mistakes_is_cut_short)
{
    scratch_write("a.map", ROOM);
    const struct outcome outcome = shell("yes nonsense | head -n 9999 >>a.map; koma check a.map");
    ck_assert_uint_eq(text_count(outcome.err, "nonsense"), 50);
    ASSERT_HAS(outcome.err, "too many mistakes");
}

TEST(a_pipe_a_folder_and_a_huge_file_are_refused_unread)
{
    ck_assert_int_eq(mkfifo(scratch_path("pipe.map"), 0600), 0);
    ck_assert_int_eq(truncate(scratch_write("huge.map", ROOM), MAP_MAX_BYTES + 1), 0);
    const struct outcome outcome = shell("koma check pipe.map . huge.map");
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, "pipe.map: this is not a regular file");
    ASSERT_HAS(outcome.err, ".: this is a folder");
    ASSERT_HAS(outcome.err, "huge.map: the file has 134217729 bytes, and the limit is 134217728");
}

TEST(a_files_name_never_reaches_the_terminal_as_a_control_sequence)
{
    scratch_write("\x1b[2Jgood.map", ROOM);
    scratch_write("\x1b[2Jbad.map", ROOM "marker m at=0,0\nnonsense\n");
    const struct outcome outcome = shell("koma check *.map 2>&1");
    ck_assert_uint_eq(text_count(outcome.out, "\\x1b[2J"), 3);
    ck_assert_ptr_null(strchr(outcome.out, '\x1b'));
}
