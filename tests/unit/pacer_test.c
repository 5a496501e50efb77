/* The pacer on a simulated link, with a clock of our own. */
#include "core/base/array.h"
#include "core/base/random.h"
#include "tests/support/test.h"
#include "tui/screen/pacer.h"
#include "tui/system/clock.h"

enum {
    TICK_US = 16667,
    FIRST_FRAME_BYTES = 4000,
    QUESTIONS_MAX = 4096,
};

struct link {
    int64_t bytes_per_second, round_trip_us;
    int32_t jitter_us;
    int64_t stall_from_us, stall_to_us;
    int64_t first_answer_late_us;
    uint32_t header_bytes;
    uint32_t lost_answer; /* counted from 1 */

    struct pacer pacer;
    struct {
        enum question_kind kind;
        int64_t answer_us;
    } questions[QUESTIONS_MAX];
    uint32_t asked, answered;
    int64_t now_us, free_us, heard_us;
    uint32_t random;

    uint32_t ticks, frames;
    uint64_t carried_bytes;
    int64_t worst_age_us; /* of a frame when it arrived */
};

static void transmit(struct link *link, uint32_t size)
{
    int64_t start_us = link->now_us > link->free_us ? link->now_us : link->free_us;
    if (start_us >= link->stall_from_us && start_us < link->stall_to_us)
        start_us = link->stall_to_us;
    link->carried_bytes += size;
    link->free_us =
        start_us + (int64_t)(size + link->header_bytes) * US_PER_SECOND / link->bytes_per_second;
}

static void ask(struct link *link, enum question_kind kind, uint32_t size)
{
    pacer_ask(&link->pacer, kind, size, link->now_us);
    transmit(link, size);
    link->questions[link->asked].kind = kind;
    link->questions[link->asked++].answer_us =
        link->free_us + link->round_trip_us + random_between(&link->random, 0, link->jitter_us);
}

static void offer_frame(struct link *link, int32_t most_bytes)
{
    link->ticks++;
    enum question_kind kind;
    if (pacer_wants_question(&link->pacer, link->now_us, &kind))
        ask(link, kind, 4);
    if (!pacer_has_room(&link->pacer, link->now_us))
        return;
    const int32_t size = link->pacer.frame_sent == 0
                             ? FIRST_FRAME_BYTES
                             : random_between(&link->random, 20, most_bytes);
    if (pacer_begin_frame(&link->pacer))
        ask(link, QUESTION_PROBE, (uint32_t)size);
    else
        transmit(link, (uint32_t)size);
    const int64_t age_us = link->free_us + link->round_trip_us / 2 - link->now_us;
    link->frames++;
    link->worst_age_us = age_us > link->worst_age_us ? age_us : link->worst_age_us;
}

static void tick(struct link *link, int32_t most_bytes)
{
    while (link->answered < link->asked &&
           link->questions[link->answered].answer_us <= link->now_us) {
        const uint32_t i = link->answered++;
        if (link->questions[i].answer_us > link->heard_us)
            link->heard_us = link->questions[i].answer_us;
        if (link->answered != link->lost_answer)
            pacer_hear(&link->pacer, link->questions[i].kind, link->heard_us);
    }
    offer_frame(link, most_bytes);
}

/* Counts afresh. Each frame has from 20 to `most_bytes`. */
static void play(struct link *link, int64_t seconds, int32_t most_bytes)
{
    link->ticks = link->frames = 0;
    link->carried_bytes = 0;
    link->worst_age_us = 0;
    if (link->asked == 0) {
        ask(link, QUESTION_PROBE, 4);
        link->questions[0].answer_us += link->first_answer_late_us;
    }
    for (int64_t i = 0; i < seconds * 60; i++, link->now_us += TICK_US)
        tick(link, most_bytes);
}

static const int64_t ROUND_TRIPS_MS[] = {1, 30, 100, 300, 700};

TEST_EACH(a_fast_link_gets_every_frame_however_long_its_round_trip, LENGTH(ROUND_TRIPS_MS))
{
    struct link link = {.bytes_per_second = 1250000, .round_trip_us = ROUND_TRIPS_MS[_i] * 1000};
    play(&link, 3, 30);
    play(&link, 10, 800);
    ck_assert_uint_eq(link.frames, link.ticks);
}

TEST_EACH(jitter_costs_a_fast_link_few_frames, LENGTH(ROUND_TRIPS_MS))
{
    struct link link = {.bytes_per_second = 1250000,
                        .round_trip_us = ROUND_TRIPS_MS[_i] * 1000,
                        .jitter_us = 40000};
    play(&link, 3, 30);
    play(&link, 10, 800);
    ck_assert_uint_ge(link.frames, link.ticks * 9 / 10);
}

/* The first probe may arrive only with the first frame, even after the pacer has given up on it. */
TEST_EACH(a_slow_link_is_kept_busy_and_its_frames_fresh, 3)
{
    struct link link = {.bytes_per_second = 8000,
                        .round_trip_us = 100000,
                        .first_answer_late_us = (int64_t)_i * 700000};
    play(&link, 5, 800);
    play(&link, 20, 800);
    ck_assert_int_lt(link.worst_age_us, 250000);
    ck_assert_uint_gt(link.carried_bytes, 20 * 8000 * 8 / 10);
}

/* The answers to OpenSSH's dummy packets take this much of the link, from the first key on. */
TEST(a_link_that_loses_half_its_bandwidth_is_kept_busy_with_no_backlog)
{
    struct link link = {.bytes_per_second = 8000, .round_trip_us = 100000};
    play(&link, 5, 800);
    link.bytes_per_second = 3500;
    play(&link, 5, 800);
    play(&link, 20, 800);
    ck_assert_int_lt(link.worst_age_us, 500000);
    ck_assert_uint_gt(link.carried_bytes, 20 * 3500 * 8 / 10);
}

TEST(a_stall_leaves_no_backlog)
{
    struct link link = {.bytes_per_second = 8000,
                        .round_trip_us = 100000,
                        .stall_from_us = 3000000,
                        .stall_to_us = 8000000};
    play(&link, 8, 800);
    ck_assert_int_lt(link.free_us, link.stall_to_us + 400000);
    play(&link, 1, 800);
    ck_assert_uint_gt(link.frames, 5);
}

TEST(headers_do_not_leave_the_link_idle_after_a_full_repaint)
{
    struct link link = {.bytes_per_second = 8000, .round_trip_us = 100000, .header_bytes = 90};
    play(&link, 10, 600);
    pacer_begin_frame(&link.pacer);
    ask(&link, QUESTION_PROBE, 2 * FIRST_FRAME_BYTES);
    for (const uint32_t asked = link.asked; link.asked == asked; link.now_us += TICK_US) {
        ck_assert_int_lt(link.now_us, link.free_us + TICK_US + TICK_US);
        tick(&link, 600);
    }
}

TEST(a_lost_answer_does_not_stop_the_frames)
{
    struct link link = {.bytes_per_second = 1250000, .round_trip_us = 1000, .lost_answer = 20};
    play(&link, 3, 800);
    play(&link, 1, 800);
    ck_assert_uint_eq(link.frames, link.ticks);
}

TEST(a_terminal_that_never_answers_waits_a_second_for_its_second_frame_and_no_more)
{
    struct pacer pacer = {0};
    pacer_ask(&pacer, QUESTION_PROBE, 4, 0);
    ck_assert(pacer_has_room(&pacer, 0) && pacer_begin_frame(&pacer));
    pacer_ask(&pacer, QUESTION_PROBE, FIRST_FRAME_BYTES, 0);
    ck_assert(!pacer_has_room(&pacer, US_PER_SECOND - 1));
    for (int64_t now_us = US_PER_SECOND; now_us < 9000000; now_us += TICK_US) {
        ck_assert(pacer_has_room(&pacer, now_us) &&
                  !pacer_wants_question(&pacer, now_us, &(enum question_kind){0}));
        ck_assert(!pacer_begin_frame(&pacer));
        ck_assert_uint_eq(pacer_frame_seen(&pacer), pacer.frame_sent);
    }
}

TEST(a_terminal_that_answers_only_fences_does_not_wait_at_all)
{
    struct pacer pacer = {0};
    pacer_ask(&pacer, QUESTION_PROBE, 4, 0);
    pacer_ask(&pacer, QUESTION_FENCE, 4, 0);
    pacer_begin_frame(&pacer);
    pacer_ask(&pacer, QUESTION_PROBE, FIRST_FRAME_BYTES, 0);
    pacer_hear(&pacer, QUESTION_FENCE, 1000);
    ck_assert(pacer_has_room(&pacer, 1000) && !pacer_begin_frame(&pacer));
}

TEST(the_frame_seen_is_the_last_that_was_answered)
{
    struct link link = {.bytes_per_second = 1250000, .round_trip_us = 310000};
    play(&link, 3, 100);
    ck_assert_uint_eq(link.pacer.frame_sent - pacer_frame_seen(&link.pacer), 19);
}
