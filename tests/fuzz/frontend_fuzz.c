/* Keys, the mouse, resizes and ticks, with frames withheld, through the whole frontend. The first
 * byte picks the game; tests/support/abuse.h says what the rest mean. */
#include "core/base/array.h"
#include "tests/support/abuse.h"
#include "tui/files/bundled.h"
#include "tui/files/program.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct {
    const char *map, *scene;
} GAMES[] = {
    {"walk", NULL},    {"grid", NULL},        {"accel", NULL},       {"thrust", NULL},
    {"village", NULL}, {"village", "bakery"}, {"village", "cellar"}, {"village", "sky"},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    const size_t pick = data[0] % LENGTH(GAMES);
    static struct headless headless;
    program_set(&BUNDLED_GAME, NULL);
    headless_open(
        &headless,
        &(struct game_def){.map = GAMES[pick].map, .scene = GAMES[pick].scene, .no_save = true},
        &(struct play_def){.sticky = data[0] & 0x80});
    abuse(&headless, data + 1, size - 1);
    headless_close(&headless);
    return 0;
}
