/*
 * Replays are exact, so any change in how things move is a fault. This plays every family of
 * situations, and compares each seed's digest with digests.txt. A line there has a family's name, a
 * version of the rules, a digest of the situations themselves, and then two characters for each
 * seed.
 *
 * A line with `work` for its version has how many tiles, shapes and pairs collision looks at in the
 * family. That catches a fault which only costs time. KOMA_RENEW=work renews just those lines.
 *
 * tests/frozen/regenerate.sh renews those, and the lines of today's rules. It renews one of older
 * rules only if the situations have changed, so change a generator or a template in a commit of its
 * own. After a change of digest.c, delete the table's lines first.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/replay/recorder.h"
#include "core/state/rules_changes.h"
#include "core/world/world.h"
#include "tests/movement/digest.h"
#include "tests/property/property.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const char TABLE[] = "tests/movement/digests.txt";

enum {
    SITUATIONS_DIGITS = 8,
    SEED_DIGITS = 2,
};

/* Returns collision's work. */
static uint64_t write_outcome(char digits[SEED_DIGITS], const struct family *family, uint32_t rules,
                              uint32_t seed)
{
    static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+-";
    struct movement_situation situation = situation_make(family, seed);
    koma_world *world = situation_world(&situation, rules);
    uint64_t digest = 0;
    uint64_t work = 0;
    for (uint32_t next = 0; situation_step(&situation, world, &next);) {
        digest = digest_tick(digest, world);
        work += world->physics.work + world->physics.paths.work;
    }
    for (uint32_t i = 0; i < SEED_DIGITS; i++, digest /= 64)
        digits[i] = DIGITS[digest % 64];
    koma_world_destroy(world);
    situation_free(&situation);
    return work;
}

static const char *digest_of_situations(const struct family *family, uint32_t rules)
{
    uint64_t digest = 0;
    for (uint32_t seed = 0; seed < family->seeds[rules - 1]; seed++) {
        struct movement_situation situation = situation_make(family, seed);
        digest = digest_situation(digest, &situation);
        situation_free(&situation);
    }
    return text_format("%0*" PRIx32, SITUATIONS_DIGITS, (uint32_t)digest);
}

static void record_event(struct recorder *recorder, const struct timed_input *event)
{
    if (event->kind == LOG_INPUT)
        recorder_input(recorder, event->seat, event->input, NULL);
    else if (event->kind == LOG_QUIT)
        recorder_seat(recorder, event->seat, NULL);
    else
        recorder_seat(recorder, event->seat, event->kind == LOG_JOIN ? "" : LOG_NAME);
}

/* Returns the path of a recording of how the situation goes now. */
static const char *record(const struct family *family, uint32_t rules, uint32_t seed)
{
    struct movement_situation situation = situation_make(family, seed);
    const struct input_log *log = &situation.input;
    koma_world *world = situation_world(&situation, rules);
    struct recorder recorder = {0};
    recorder_begin(&recorder, &(struct replay){.seed = log->seed}, world);
    for (uint32_t tick = 0, next = 0; tick < log->ticks && !sim_stopped(&world->sim); tick++) {
        for (; next < log->events.count && log->events.at[next].tick == tick; next++)
            if (event_give(&log->events.at[next], world))
                record_event(&recorder, &log->events.at[next]);
        koma_world_step(world);
        recorder_stepped(&recorder, world);
    }
    recorder_end(&recorder, world);

    const char *path = failure_path(family->name);
    FILE *file = fopen(path, "w");
    ck_assert_msg(file, "cannot write %s", path);
    fwrite(recorder.text.bytes.at, 1, recorder.text.bytes.count, file);
    fclose(file);
    buffer_free(&recorder.text);
    koma_world_destroy(world);
    situation_free(&situation);
    return path;
}

/* What follows the heading on its line of the table, or NULL if it has none. */
static const char *stored_under(const char *heading)
{
    const char *line = strstr(text_of_file(TABLE), text_format("\n%s ", heading));
    const char *rest = line ? line + strlen(heading) + 2 : NULL;
    return rest ? text_format("%.*s", (int)strcspn(rest, "\n"), rest) : NULL;
}

static void store_under(const char *heading, const char *text)
{
    const char *table = text_of_file(TABLE);
    const char *old = stored_under(heading);
    table = old ? text_replace(table, text_format("\n%s %s", heading, old),
                               text_format("\n%s %s", heading, text))
                : text_format("%s%s %s\n", table, heading, text);
    FILE *file = fopen(TABLE, "w");
    ck_assert_msg(file && fputs(table, file) >= 0 && fclose(file) == 0, "cannot write %s", TABLE);
}

/* This and the next return collision's work. */
static uint64_t verify(const struct family *family, uint32_t rules, const char *stored)
{
    const uint32_t seeds = family->seeds[rules - 1];
    ck_assert_msg(stored && strlen(stored) == SITUATIONS_DIGITS + 1 + SEED_DIGITS * seeds,
                  "%s has other seeds for %s: run tests/frozen/regenerate.sh", TABLE, family->name);
    const char *expected = stored + SITUATIONS_DIGITS + 1;
    uint64_t work = 0;
    for (uint32_t seed = 0; seed < seeds; seed++, expected += SEED_DIGITS) {
        char digits[SEED_DIGITS];
        work += write_outcome(digits, family, rules, seed);
        if (memcmp(digits, expected, SEED_DIGITS) == 0)
            continue;
        ck_assert_msg(memcmp(stored, digest_of_situations(family, rules), SITUATIONS_DIGITS) == 0,
                      "the situations of %s have changed: run tests/frozen/regenerate.sh",
                      family->name);
        ck_abort_msg("%s, seed %u, plays differently under rules %u\n"
                     "  to find the tick, give an older build: koma replay %s",
                     family->name, seed, rules, record(family, rules, seed));
    }
    return work;
}

static uint64_t renew(const struct family *family, uint32_t rules, const char *heading)
{
    const char *line = text_format("%s ", digest_of_situations(family, rules));
    uint64_t work = 0;
    for (uint32_t seed = 0; seed < family->seeds[rules - 1]; seed++) {
        char digits[SEED_DIGITS];
        work += write_outcome(digits, family, rules, seed);
        line = text_format("%s%.*s", line, SEED_DIGITS, digits);
    }
    store_under(heading, line);
    return work;
}

static bool may_renew(const struct family *family, uint32_t rules, const char *stored)
{
    return rules == KOMA_RULES_VERSION || !stored ||
           strncmp(stored, digest_of_situations(family, rules), SITUATIONS_DIGITS) != 0;
}

static void a_family_plays_as_it_always_has(int index)
{
    (void)index;
    const struct family *family = family_named(tcase_name());
    const char *renewal = getenv("KOMA_RENEW");
    const bool renews_all = renewal && strcmp(renewal, "all") == 0;
    uint64_t work = 0;
    for (uint32_t rules = KOMA_RULES_VERSION; rules >= OLDEST_RULES_VERSION; rules--) {
        const char *heading = text_format("%s %u", family->name, rules);
        const char *stored = stored_under(heading);
        if (family->seeds[rules - 1] > 0)
            work += renews_all && may_renew(family, rules, stored) ? renew(family, rules, heading)
                                                                   : verify(family, rules, stored);
    }

    const char *heading = text_format("%s work", family->name);
    const char *done = text_format("%" PRIu64, work);
    if (renewal)
        store_under(heading, done);
    const char *stored = stored_under(heading);
    ck_assert_msg(stored && strcmp(stored, done) == 0,
                  "%s plays as before, but collision's work is %s, and was %s\n"
                  "  if that is meant, run this test with KOMA_RENEW=work",
                  family->name, done, stored ? stored : "not stored");
}

/* Each family is a test of its own name, for CK_RUN_CASE. */
__attribute__((constructor)) static void register_families(void)
{
    static TTest tests[FAMILY_COUNT];
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        tests[i] = (TTest){FAMILIES[i].name, a_family_plays_as_it_always_has, __FILE__, __LINE__};
        test_register(&tests[i], 1);
    }
}
