/* Random keys, clicks, resizes and waits, with frames withheld at random, never break the frontend,
 * and what it records of them replays. */
#include "core/base/buffer.h"
#include "core/base/random.h"
#include "tests/support/abuse.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/yard.h"

enum {
    SEEDS = 8,
    GAMES = 6,
    EVENTS = 400,
};

static const char *const MODELS[] = {"walk", "grid", "accel", "thrust"};

static void add_event(struct buffer *script, uint32_t *random, bool releases)
{
    static const char KEYS[] = "dddssswaez    \r\tpfmxo\033";
    const char key = KEYS[random_between(random, 0, sizeof KEYS - 2)];
    const int32_t kind = random_between(random, 0, 19);
    if (kind < 8 && releases) {
        buffer_format(script, "\033[%d;1:%du", key, random_between(random, 1, 3));
    } else if (kind < 9) {
        buffer_format(script, "%c", key);
    } else if (kind < 10) {
        buffer_format(script, "%c%c%c%c%c", key, ABUSE_WAIT, 30, key, key);
    } else if (kind < 12) {
        static const int BUTTONS[] = {0, 0, 0, 32, 64, 65};
        const int button = BUTTONS[random_between(random, 0, 5)];
        const int column = random_between(random, 1, 90);
        const int row = random_between(random, 1, 26);
        buffer_format(script, "\033[<%d;%d;%d%c", button, column, row, "Mm"[kind % 2]);
    } else if (kind < 13) {
        buffer_format(script, "%c%c", ABUSE_RESIZE, random_between(random, 0, 255));
    } else if (kind < 14) {
        buffer_text(script, "\033[O");
    } else {
        buffer_format(script, "%c%c", kind < 18 ? ABUSE_WAIT : ABUSE_DRAW,
                      random_between(random, 0, 20));
    }
}

/* Each game leaves a save, so the later ones have a menu on their title screen. */
TEST_EACH(no_input_breaks_the_frontend_and_its_recording_verifies, SEEDS)
{
    const char *titled = text_replace(YARD_MAP, "tile .", "title \"Yard\"\ntile .");
    const char *map = scratch_write(
        "yard.map", text_replace(titled, "dir=0", text_format("dir=0 move=%s", MODELS[_i % 4])));
    const char *record = scratch_path("played.replay");
    uint32_t random = random_stream((uint64_t)_i, 0);
    uint32_t ticks = 0;
    for (int game = 0; game < GAMES; game++) {
        struct buffer script = {0};
        for (int i = 0; i < EVENTS; i++)
            add_event(&script, &random, game % 3 == 2);
        static struct headless headless;
        headless_open(&headless, &(struct game_def){.map = map, .record = record, .force = true},
                      &(struct play_def){.offer_saves = true});
        abuse(&headless, (const uint8_t *)script.bytes.at, script.bytes.count);
        headless_close(&headless);
        buffer_free(&script);

        koma_replay_result result;
        koma_error error;
        ck_assert_msg(koma_replay_verify(record, &result, &error) == KOMA_OK, "%s", error.message);
        ticks += result.ticks;
    }
    ck_assert_uint_gt(ticks, 300);
}
