/* Which frame a late click is matched with. Each frame here has its number as its origin. */
#include "tests/support/test.h"
#include "tui/play/seen_frames.h"

static void send(struct seen_frames *frames, uint32_t number, uint32_t on_show)
{
    ck_assert(
        seen_frames_keep(frames, number, &(koma_regions){.origin.x = (koma_fixed)number}, on_show));
}

TEST(a_link_keeps_only_as_many_frames_as_are_on_their_way)
{
    static const uint32_t LAGS[] = {0, 1, 100};
    for (size_t i = 0; i < LENGTH(LAGS); i++) {
        struct seen_frames frames = {0};
        for (uint32_t number = 1; number < 500; number++) {
            const uint32_t on_show = number > LAGS[i] ? number - LAGS[i] : 1;
            send(&frames, number, on_show);
            for (uint32_t seen = on_show; seen <= number; seen++)
                ck_assert_int_eq(seen_frames_find(&frames, seen)->origin.x, (int32_t)seen);
        }
        ck_assert_uint_eq(frames.slots.count, LAGS[i] + 1);
        seen_frames_free(&frames);
    }
}

/* A picture that has not changed is not sent, and so keeps its number. */
TEST(a_frame_that_is_kept_again_takes_the_new_regions)
{
    struct seen_frames frames = {0};
    send(&frames, 1, 1);
    send(&frames, 2, 1);
    ck_assert(seen_frames_keep(&frames, 2, NULL, 2));
    ck_assert_int_eq(seen_frames_find(&frames, 2)->origin.x, 0);
    seen_frames_free(&frames);
}

/* A terminal may first answer after some frames have been taken for seen. */
TEST(a_forgotten_frame_is_stood_in_for_by_the_next_that_is_kept)
{
    struct seen_frames frames = {0};
    ck_assert_uint_eq(seen_frames_find(&frames, 0)->count, 0);
    for (uint32_t number = 1; number <= 9; number++)
        send(&frames, number, number < 7 ? number : 7);
    ck_assert_int_eq(seen_frames_find(&frames, 1)->origin.x, 7);
    seen_frames_free(&frames);
}
