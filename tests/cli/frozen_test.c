/* The frozen recordings pin the hashes. tests/frozen/regenerate.sh renews them, and
 * tests/frozen/cross.sh verifies them on other compilers and machines. */
#include <glob.h>
#include <stdio.h>

#include "core/map/models.h"
#include "core/replay/replay.h"
#include "core/state/rules_changes.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define OF_TODAY "tests/frozen/*.replay"
#define OF_OLDER_RULES "tests/frozen/*/*.replay"

/* Calls `check` for each file that matches, so that a new recording cannot be missed. */
static void for_each(const char *pattern, void (*check)(const char *path))
{
    glob_t found;
    ck_assert_msg(glob(pattern, 0, NULL, &found) == 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++)
        check(found.gl_pathv[i]);
    globfree(&found);
}

static void verify(const char *path)
{
    koma_replay_result result;
    koma_error error;
    ck_assert_msg(koma_replay_verify(path, &result, &error) == KOMA_OK, "%s:%u: %s", error.file,
                  error.line, error.message);
    ck_assert_msg(text_count(text_of_file(path), " check ") >= result.ticks / REPLAY_CHECK_TICKS,
                  "%s lacks hashes", path);
}

TEST_EACH(every_frozen_recording_verifies, 2)
{
    for_each(_i ? OF_OLDER_RULES : OF_TODAY, verify);
}

static void check_is_current(const char *path)
{
    char name[64];
    const char *embed = strstr(text_of_file(path), "\nembed ");
    ck_assert(embed && sscanf(embed, " embed \"%63[^\"]", name) == 1);
    koma_replay *replay = koma_replay_load(path, NULL);
    koma_map *map = koma_map_load(text_format("tests/frozen/%s", name), NULL);
    ck_assert_msg(replay && map && koma_replay_embeds(replay, map) &&
                      koma_replay_describe(replay).rules_version == KOMA_RULES_VERSION,
                  "%s is out of date", path);
    koma_map_destroy(map);
    koma_replay_destroy(replay);
}

TEST(a_frozen_recording_is_of_todays_rules_and_of_the_map_beside_it)
{
    for_each(OF_TODAY, check_is_current);
}

TEST(the_frozen_maps_use_every_model)
{
    const char *text = text_format("%s%s", text_of_file("tests/frozen/models.map"),
                                   text_of_file("tests/frozen/side-view.map"));
    for (uint32_t model = KOMA_STILL + 1; model < MODEL_COUNT; model++)
        ASSERT_HAS(text, text_format("move=%s", model_name(NULL, model)));
}

static void check_gives_no_warning(const char *path)
{
    scratch_write("old.replay", text_of_file(path));
    const struct outcome outcome = shell("koma replay old.replay");
    ck_assert_msg(outcome.status == 0 && !*outcome.err, "%s: %s", path, outcome.err);
}

TEST(a_recording_of_older_rules_gives_no_warning)
{
    for_each(OF_OLDER_RULES, check_gives_no_warning);
}

static const char *const CHANGES[] = {
#define CHANGE_RECORDING(change, version, recording) recording,
    RULES_CHANGES(CHANGE_RECORDING)
#undef CHANGE_RECORDING
};

TEST_EACH(each_change_has_a_recording_that_only_the_older_rules_replay, LENGTH(CHANGES))
{
    const char *path = text_format("tests/frozen/rules-1/%s.replay", CHANGES[_i]);
    const char *text = text_of_file(path);
    const char *today = text_replace(text, "\nrules 1\n", "\n");
    const koma_status status = koma_replay_verify(scratch_write("today.replay", today), NULL, NULL);
    ck_assert(status == KOMA_DIVERGED || status == KOMA_EXPECTATION_FAILED);
}
