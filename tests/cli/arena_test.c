/* The bundled arena, with several players and on several kinds of terminal. */
#include <inttypes.h>

#include "core/base/buffer.h"
#include "core/base/random.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

TEST(players_come_and_go_and_one_match_follows_another)
{
    scratch_write("a.replay", text_of_file("tests/games/together/arena.replay"));
    ASSERT_HAS(shell("koma replay a.replay").out, "a.replay: ok");
}

enum {
    PRESSES = 60,
    PRESS_TICKS = 20, /* between one and the next */
};

/* The sum of the trace of the same random presses by two players. Each key comes up after
 * `hold_ticks`, or just before it is pressed again. Meanwhile it may work at part strength, as it
 * does where releases are inferred. */
static const char *game_with_holds(uint32_t hold_ticks, bool strengths)
{
    static const char *const KEYS[] = {"left", "right", "up", "down"};
    struct buffer text = {0};
    buffer_text(&text, "koma-replay 1\nmap arena\njoin 2\n+action\n");
    uint32_t random = 1;
    uint32_t ends[2][4] = {0};
    for (uint32_t tick = 200; tick < 200 + PRESSES * PRESS_TICKS; tick++) {
        for (uint32_t seat = 0; seat < 2; seat++) {
            const uint32_t pressed = tick % PRESS_TICKS == 0 ? random_next(&random) % 4 : 4;
            const char *start = text_format("%" PRIu32 " @%" PRIu32, tick, seat + 1);
            for (uint32_t key = 0; key < 4; key++)
                if (ends[seat][key] == tick || (key == pressed && ends[seat][key] > tick))
                    buffer_format(&text, "%s -%s\n", start, KEYS[key]);
            if (pressed == 4)
                continue;
            ends[seat][pressed] = tick + hold_ticks;
            buffer_format(&text, "%s +%s\n", start, KEYS[pressed]);
            if (strengths)
                buffer_format(&text, "%s strength %s 20\n", start, KEYS[pressed]);
        }
    }
    buffer_add(&text, "1500 end\n", sizeof "1500 end\n");
    scratch_write("a.replay", text.bytes.at);
    buffer_free(&text);
    const struct outcome run = shell("koma replay a.replay --trace | cksum");
    ASSERT_HAS(run.err, "ok, 1500 ticks");
    return run.out;
}

TEST(the_same_presses_give_the_same_game_however_late_their_releases)
{
    const char *prompt = game_with_holds(1, false);
    ck_assert_str_eq(game_with_holds(7, false), prompt);
    ck_assert_str_eq(game_with_holds(PRESS_TICKS, true), prompt);
    ck_assert_str_eq(game_with_holds(3 * PRESS_TICKS - 7, true), prompt);
}
