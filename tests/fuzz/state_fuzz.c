/* Loads a saved state. What is accepted must keep the invariants as it plays, and must be saved as
 * a text that loads too, into a world with the same future. */
#include <stdio.h>
#include <string.h>

#include "core/explore/trial.h"
#include "tests/support/states.h"

enum {
    TICKS = 40,
    ACTORS_MOST = 2000, /* more would only be slow */
};

/* A state that has seats is loaded on this map, and any other on MAP. */
#define SHARED_MAP "tests/property/raid.map"

static const char MAP[] =
    "koma-map 1\ntile .\ntile # solid\ntile ~ tag=ice\non touch\nwait 9\nend\nvar keys\n"
    "var bag [1, \"ab\"]\nvar any none\nvar pace 0.5\nscript slow(n)\nfor item in bag\nwait "
    "4\nend\n"
    "return n\nend\nscript hoard\nfor i in 1..3\nlet twin = [bag, player.at, actors(coin)]\n"
    "set any = [twin, i] + slow(twin)\nspawn shot speed=slow(pace)\nend\nsay \"{slow(any)}\"\nend\n"
    "sprite face\n|o\n"
    "kind coin symbol=o circle=6\nvar self.life 3\non touch\nremove self\nend\n"
    "kind shot circle=3 move=heading speed=3\non wall cooldown=9\nremove self\nend\n"
    "script chat\nchoose \"#rKey#[2,ruby] {keys}?\"\noption \"Yes {tick}\"\nset keys += 1\n"
    "option \"No\" if keys\nfinish \"Had {keys}\"\nend\nend\n"
    "scene yard\n|######\n|#~oo.#\n|#....#\n|#...~#\n|######\nplayer at=1,1\n"
    "on every 17\nspawn shot dir=random(0, 359)\nset tile(4,1) = \"~\"\nend\n"
    "actor door at=1,3 circle=4\non touch\ngo vault\nwait 1\nsay \"Hello\"\nset keys = 5\nend\n"
    "actor sage at=2,2 solid speaker=\"Sage\"\non action\ncall chat\nend\n"
    "actor dog at=4,3 circle=5 solid\non start\nwhile self.alive\nwalk self to 4,1\n"
    "walk self to player\nwait 3\nend\nend\n"
    "actor fence at=3,2 segment=0,0,9,9 solid\non press up\ncall hoard\nend\n"
    "scene vault fog=64\n|.....\n|.#.~.\n|.....\nplayer at=0,0 move=grid\non press dash\ngo "
    "yard\nend\n"
    "actor crate at=1,0 rect=30,30 pushable\n"
    "actor cat at=4,2 move=grid solid\non every 20\nwalk self to random(0, 4),2\nend\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition, const char *why)
{
    if (!condition) {
        fprintf(stderr, "%s\n", why);
        abort();
    }
}

static bool has_seats(const uint8_t *data, size_t size)
{
    static const char FACT[] = "\nseat ";
    for (size_t i = 0; i + strlen(FACT) <= size; i++)
        if (memcmp(data + i, FACT, strlen(FACT)) == 0)
            return true;
    return false;
}

/* Each player presses buttons and restarts, in ticks of its own. With several seats, each is also
 * taken, left and taken again, by a stranger or by one who comes back. */
static void plan_input(struct input_log *log, uint32_t first, uint32_t seats, size_t variety)
{
    for (uint8_t seat = 0; seat < seats; seat++, first++, variety /= 2) {
        for (uint32_t tick = first + 2; tick < first + TICKS; tick += 5) {
            const koma_button button = (koma_button)((tick + variety) % KOMA_POINTER);
            input_log_put(log, (struct timed_input){tick, {KOMA_INPUT_PRESS, button}, seat});
            input_log_put(log, (struct timed_input){tick + 3, {KOMA_INPUT_RELEASE, button}, seat});
        }
        input_log_put(log, (struct timed_input){first + TICKS / 2, {KOMA_INPUT_RESTART}, seat});
        log->ticks = first + TICKS;
        if (seats == 1)
            break;
        const uint8_t join = variety % 2 ? LOG_JOIN : LOG_JOIN_NAMED;
        const uint32_t quits_at = first + (uint32_t)(variety % TICKS);
        input_log_put(log, (struct timed_input){first + 4, .seat = seat, .kind = join});
        input_log_put(log, (struct timed_input){quits_at, .seat = seat, .kind = LOG_QUIT});
        input_log_put(log, (struct timed_input){quits_at + 3 * seat, .seat = seat, .kind = join});
    }
}

/* Takes both worlds. */
static void play(koma_world *world, koma_world *twin, size_t variety)
{
    struct input_log log = {0};
    plan_input(&log, koma_world_tick(world), world->sim.map->seat_count, variety);
    koma_trial trial = {.log = &log, .world = world};
    for (uint32_t next = 0; koma_world_tick(world) < log.ticks;) {
        /* Nothing moves once the game has ended, so nothing is moved out of a wall. */
        trial.unchecked = koma_world_finished(world);
        if (!koma_trial_step(&trial))
            break;
        next = input_log_feed(&log, next, twin);
        koma_world_step(twin);
        koma_world_message(world, &(koma_message){0});
        require(koma_world_hash(world) == koma_world_hash(twin), "it has another future");
    }
    require(trial.fault.outcome != KOMA_INVARIANT_BROKEN, trial.fault.error.message);
    trial_free(&trial);
    input_log_free(&log);
    koma_world_destroy(twin);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    koma_error error = {0};
    koma_map *map = has_seats(data, size) ? koma_map_load(SHARED_MAP, &error)
                                          : koma_map_parse(MAP, sizeof MAP - 1, "yard", &error);
    require(map, error.message);
    const koma_load_def def = {
        .text = size ? (const char *)data : "", .size = size, .end_stuck_handlers = size % 2};
    koma_world *world = koma_world_load(map, &def, NULL, &error);
    require(world || error.status != KOMA_OK, "it failed with no error");
    if (world && koma_world_describe(world).actor_count <= ACTORS_MOST) {
        koma_world *twin = continued_on(map, world, NULL, &error);
        require(twin, error.message);
        play(world, twin, size);
    } else {
        koma_world_destroy(world);
    }
    koma_map_destroy(map);
    return 0;
}
