/* The frozen recordings pin the hashes. tests/frozen/regenerate.sh renews them, and
 * tests/frozen/cross.sh verifies them on other compilers and machines. */
#include "core/map/models.h"
#include "core/replay/replay.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const struct {
    const char *recording, *map;
} FROZEN[] = {
    {"models", "models"},
    {"crowd", "crowd"},
    {"events", "events"},
    {"checkpoint", "events"},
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
    struct replay replay;
    ck_assert(replay_load(&replay, frozen_path(FROZEN[_i].recording, "replay"), NULL));
    koma_map *map = koma_map_load(frozen_path(FROZEN[_i].map, "map"), NULL);
    ck_assert(map && replay_embeds(&replay, map));
    ck_assert_uint_eq(replay.rules, KOMA_RULES_VERSION);
    koma_map_destroy(map);
    replay_free(&replay);
}

TEST(the_frozen_maps_use_every_model)
{
    const char *text = text_of_file(frozen_path("models", "map"));
    for (uint32_t model = KOMA_STILL + 1; model < MODEL_COUNT; model++)
        ASSERT_HAS(text, text_format("move=%s", model_name(NULL, model)));
}
