#include "tests/movement/situation.h"

#include <check.h>

#include "core/base/random.h"
#include "core/explore/gestures.h"
#include "core/explore/room.h"
#include "core/world/world.h"
#include "tests/movement/template.h"
#include "tests/property/rooms.h"

enum {
    BURST_TICKS = 24,

    ALL = KOMA_GESTURES_ALL,
    KEYS = KOMA_GESTURES_KEYS | KOMA_GESTURE_SKIP | KOMA_GESTURE_PLAYERS,
    TAPS = KEYS & ~(KOMA_GESTURE_HOLD | KOMA_GESTURE_LONG_HOLD),
    CLICKS = KOMA_GESTURE_CLICK | KOMA_GESTURE_DASH | KOMA_GESTURE_PLAYERS,
};

const struct family FAMILIES[] = {
    {"busy_rooms", {30, 100}, 300, ALL, .generate = busy_room},
    {"side_rooms", {0, 60}, 300, ALL, .generate = side_view_room},
    {"scripted_rooms", {30, 60}, 300, ALL, .generate = scripted_room},
    {"wrapping_rooms", {0, 80}, 300, ALL, .generate = scripted_wrapping_room},
    {"clicks", {40, 120}, 600, CLICKS, 150},
    {"hazards", {0, 100}, 600, CLICKS, 150},
    {"mazes", {16, 40}, 400, CLICKS, 200},
    {"strips", {20, 8}, 300, CLICKS, 300},
    {"meetings", {20, 150}, 900, CLICKS, 900},
    {"doorways", {0, 30}, 900, CLICKS, 900},
    {"stalls", {0, 4}, 1400, KOMA_GESTURE_DASH},
    {"following", {10, 50}, 500, KEYS | CLICKS, 100},
    {"queues", {0, 10}, 30, CLICKS, 20},
    {"grids", {30, 80}, 400, TAPS | KOMA_GESTURE_CLICK},
    {"shoves", {0, 30}, 100, TAPS},
    {"corners", {10, 120}, 150, KOMA_GESTURES_DIRECTIONS},
    {"grazes", {10, 300}, 40, KEYS | CLICKS},
    {"reaches", {10, 160}, 300, KEYS | CLICKS, 1},
    {"platforms", {0, 100}, 400, ALL},
    {"platform_clicks", {0, 60}, 500, CLICKS | KOMA_GESTURE_DRAG, 150},
    {"touches", {30, 80}, 400, ALL},
    {"burials", {0, 60}, 100, KEYS},
    {"piles", {0, 30}, 5, KEYS},
    {"wedges", {4, 20}, 120, KEYS},
    {"crowds", {2, 16}, 40, KEYS},
};

static_assert(LENGTH(FAMILIES) == FAMILY_COUNT, "count the families");

const struct family *family_named(const char *name)
{
    const struct family *family = FAMILIES;
    while (strcmp(family->name, name) != 0)
        family++;
    return family;
}

static koma_map *map_of_room(const struct family *family, uint32_t *random)
{
    koma_room room = {.random = random_next(random)};
    family->generate(&room, NULL);
    koma_error error;
    koma_map *map = room_load(&room, &(koma_property){0}, &error);
    if (!map)
        ck_abort_msg("%s", error.message);
    return map;
}

static koma_map *map_of_template(const struct family *family, uint32_t *random)
{
    struct buffer text = template_fill(template_named(family->name), random);
    koma_error error;
    koma_map *map = koma_map_parse(text.bytes.at, text.bytes.count, family->name, &error);
    if (!map)
        ck_abort_msg("line %u: %s, in:\n%.3000s", error.line, error.message, text.bytes.at);
    buffer_free(&text);
    return map;
}

static void add_bursts(struct movement_situation *situation, const struct family *family,
                       uint32_t *random)
{
    struct input_log *log = &situation->input;
    const koma_vec size = scene_size(&situation->map->scenes.at[0]);
    input_log_add(log, 0,
                  (koma_input){.kind = KOMA_INPUT_VIEW,
                               .x = min32(size.x / KOMA_UNIT + 16, KOMA_VIEW_MAX),
                               .y = min32(size.y / KOMA_UNIT + 16, KOMA_VIEW_MAX)});
    while (log->ticks < family->ticks) {
        gestures_append(log, situation->map, family->gestures, BURST_TICKS, random);
        input_log_switch(log, log->ticks, input_log_buttons_down(log, log->events.count), 0);
        log->ticks += (uint32_t)random_between(random, 0, family->quiet_ticks);
    }
    input_log_cut(log, family->ticks);
}

struct movement_situation situation_make(const struct family *family, uint32_t seed)
{
    uint32_t random = random_stream(seed, (uint32_t)family->name[0]);
    struct movement_situation situation = {.input.seed = seed};
    situation.map = (family->generate ? map_of_room : map_of_template)(family, &random);
    if (family->quiet_ticks > 0)
        add_bursts(&situation, family, &random);
    else
        gestures_append(&situation.input, situation.map, family->gestures, family->ticks, &random);
    return situation;
}

void situation_free(struct movement_situation *situation)
{
    input_log_free(&situation->input);
    koma_map_destroy(situation->map);
}

koma_world *situation_world(const struct movement_situation *situation, uint32_t rules_version)
{
    return world_create(situation->map, &(koma_world_def){.seed = situation->input.seed},
                        rules_version);
}

bool situation_step(const struct movement_situation *situation, koma_world *world, uint32_t *next)
{
    if (koma_world_tick(world) == situation->input.ticks || sim_stopped(&world->sim))
        return false;
    *next = input_log_feed(&situation->input, *next, world);
    koma_world_step(world);
    return true;
}
