/* The manual's table of what holds do is this simulation's output. On a mismatch the failure shows
 * the row as it should be. */
#include "core/base/array.h"
#include "tests/support/desk.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const int64_t HOLDS_MS[] = {100, 300, 600, 2000};
static const int32_t DELAYS_MS[] = {0, 250, 500, 660}; /* 0 is a terminal with releases */

enum {
    REST_MS = 2000
};

static const char *tiles_walked(struct desk_def def, int64_t hold_ms)
{
    desk_start(def);
    desk_warm_up();
    desk_hold('d', hold_ms);
    desk_wait(REST_MS);
    return text_format("%.1f", desk_moved_x() / 32);
}

static const char *steps_taken(struct desk_def def, int64_t hold_ms)
{
    def.statements = "move=grid";
    return text_format("%.0f", strtod(tiles_walked(def, hold_ms), NULL));
}

/* The facing goes round, so its changes are added up. */
static const char *degrees_turned(struct desk_def def, int64_t hold_ms)
{
    def.statements = "move=thrust dir=0";
    desk_start(def);
    desk_warm_up();
    desk_down('d');
    double degrees = 0;
    for (int64_t ms = 0; ms < hold_ms + REST_MS; ms++) {
        const koma_fixed before = player_of(desk_world()).dir;
        if (ms == hold_ms)
            desk_up('d');
        desk_wait(1);
        const double change = (player_of(desk_world()).dir - before) / (double)KOMA_DEGREE;
        degrees += change < 0 ? change + 360 : change;
    }
    return text_format("%.0f", degrees);
}

static const struct {
    const char *name;
    const char *(*measure)(struct desk_def def, int64_t hold_ms);
} MEASURES[] = {
    {"Tiles walked", tiles_walked},
    {"Steps on a grid", steps_taken},
    {"Degrees a ship turns", degrees_turned},
};

TEST_EACH(the_manual_says_what_each_hold_does, LENGTH(MEASURES) * LENGTH(HOLDS_MS))
{
    const size_t measure = _i / LENGTH(HOLDS_MS);
    const int64_t hold_ms = HOLDS_MS[_i % LENGTH(HOLDS_MS)];
    const char *row = text_format("| %s | %g s |", MEASURES[measure].name, (double)hold_ms / 1000);
    for (size_t i = 0; i < LENGTH(DELAYS_MS); i++) {
        const struct desk_def def = {.delay_ms = DELAYS_MS[i], .releases = DELAYS_MS[i] == 0};
        row = text_format("%s %s |", row, MEASURES[measure].measure(def, hold_ms));
    }
    ck_assert_msg(strstr(text_of_file("docs/playing.md"), row), "the manual lacks %s", row);
}
