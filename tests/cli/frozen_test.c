/* The frozen recordings pin the hashes. tests/frozen/regenerate.sh renews them, and
 * tests/frozen/cross.sh verifies them on other compilers and machines. */
#include "core/map/models.h"
#include "core/replay/replay.h"
#include "core/state/rules_changes.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const struct {
    const char *recording, *map;
} FROZEN[] = {
    {"models", "models"},     {"crowd", "crowd"},         {"events", "events"},
    {"checkpoint", "events"}, {"side-view", "side-view"}, {"market", "market"},
};

enum {
    FROZEN_IN_RULES_1 = 4 /* the first so many */
};

static const char *frozen_path(const char *name, const char *suffix)
{
    return text_format("tests/frozen/%s.%s", name, suffix);
}

TEST_EACH(a_frozen_recording_verifies, LENGTH(FROZEN))
{
    const char *path = frozen_path(FROZEN[_i].recording, "replay");
    koma_replay_result result;
    koma_error error;
    ck_assert_msg(koma_replay_verify(path, &result, &error) == KOMA_OK, "%s:%u: %s", error.file,
                  error.line, error.message);
    ck_assert_uint_ge(text_count(text_of_file(path), " check "), result.ticks / REPLAY_CHECK_TICKS);
}

TEST_EACH(a_frozen_recording_is_of_todays_rules_and_of_the_map_beside_it, LENGTH(FROZEN))
{
    koma_replay *replay = koma_replay_load(frozen_path(FROZEN[_i].recording, "replay"), NULL);
    koma_map *map = koma_map_load(frozen_path(FROZEN[_i].map, "map"), NULL);
    ck_assert(replay && map && koma_replay_embeds(replay, map));
    ck_assert_uint_eq(koma_replay_describe(replay).rules_version, KOMA_RULES_VERSION);
    koma_map_destroy(map);
    koma_replay_destroy(replay);
}

TEST(the_frozen_maps_use_every_model)
{
    const char *text = text_format("%s%s", text_of_file(frozen_path("models", "map")),
                                   text_of_file(frozen_path("side-view", "map")));
    for (uint32_t model = KOMA_STILL + 1; model < MODEL_COUNT; model++)
        ASSERT_HAS(text, text_format("move=%s", model_name(NULL, model)));
}

TEST_EACH(a_recording_of_rules_1_verifies_with_no_warning, FROZEN_IN_RULES_1)
{
    const char *path = text_format("tests/frozen/rules-1/%s.replay", FROZEN[_i].recording);
    scratch_write("old.replay", text_of_file(path));
    const struct outcome outcome = shell("koma replay old.replay");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_str_eq(outcome.err, "");
}

static const char *const CHANGES[] = {
#define CHANGE_RECORDING(change, version, recording) recording,
    RULES_CHANGES(CHANGE_RECORDING)
#undef CHANGE_RECORDING
};

TEST_EACH(each_change_has_a_recording_that_only_the_older_rules_replay, LENGTH(CHANGES))
{
    const char *path = text_format("tests/frozen/rules-1/%s.replay", CHANGES[_i]);
    ck_assert_int_eq(koma_replay_verify(path, NULL, NULL), KOMA_OK);
    const char *text = text_of_file(path);
    const char *today = text_replace(text, "\nrules 1\n", "\n");
    const koma_status status = koma_replay_verify(scratch_write("today.replay", today), NULL, NULL);
    ck_assert(status == KOMA_DIVERGED || status == KOMA_EXPECTATION_FAILED);
}
