/* How colours and effects follow the speed of a link. */
#include "tests/support/test.h"
#include "tui/screen/quality.h"

enum {
    SLOW = 8000, /* bytes a second */
    FAST = 1000000,
};

/* Returns how often the quality changed. */
static int send_frames(struct quality *quality, int count, const int64_t *bytes_by_step,
                       int64_t rate)
{
    int changes = 0;
    for (int i = 0; i < count; i++)
        changes += quality_note_frame(quality, bytes_by_step[quality->step], rate);
    return changes;
}

static const int64_t WALKING[QUALITY_STEPS] = {2000, 1500, 900, 700, 400};
static const int64_t RACING[QUALITY_STEPS] = {9000, 7000, 5000, 4000, 3000};
static const int64_t STANDING[QUALITY_STEPS] = {60, 50, 40, 30, 20};

TEST(quality_falls_as_far_as_it_must_and_stays_there)
{
    struct quality quality = {0};
    ck_assert_int_eq(send_frames(&quality, 10000, RACING, FAST), 0);
    ck_assert_int_eq(send_frames(&quality, 10, WALKING, SLOW), 2);
    ck_assert_int_eq(send_frames(&quality, 10000, WALKING, SLOW), 0);
    ck_assert(quality_depth(&quality) == DEPTH_256 &&
              quality_effects(&quality) == KOMA_EFFECTS_REDUCED);
    ck_assert_int_eq(send_frames(&quality, 10000, RACING, SLOW), 1);
    ck_assert(quality_depth(&quality) == DEPTH_16 &&
              quality_effects(&quality) == KOMA_EFFECTS_NONE);
}

TEST(a_repaint_now_and_then_costs_only_the_24_bits_and_the_fades)
{
    struct quality quality = {0};
    for (int i = 0; i < 50; i++) {
        quality_note_frame(&quality, 30000, SLOW);
        send_frames(&quality, 20, STANDING, SLOW);
    }
    ck_assert(quality_depth(&quality) == DEPTH_256 &&
              quality_effects(&quality) == KOMA_EFFECTS_REDUCED);
}

TEST(quality_returns_soon_when_the_link_does)
{
    struct quality quality = {0};
    send_frames(&quality, 100, RACING, SLOW);
    ck_assert_int_eq(send_frames(&quality, 120, RACING, FAST), 4);
    ck_assert_int_eq(quality_depth(&quality), DEPTH_TRUE);
}

TEST(rises_that_do_not_hold_stop_being_tried)
{
    struct quality quality = {0};
    int changes = 0;
    send_frames(&quality, 100, WALKING, SLOW);
    for (int i = 0; i < 50; i++)
        changes +=
            send_frames(&quality, 700, STANDING, SLOW) + send_frames(&quality, 100, WALKING, SLOW);
    ck_assert_int_eq(changes, 2);
}
