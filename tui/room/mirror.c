#include "tui/room/mirror.h"

#include <inttypes.h>

#include "tui/files/files.h"

enum {
    /* Past these, taking the state is quicker than catching up, and frees the events so far. */
    BEHIND_MAX_TICKS = 2 * KOMA_TICKS_PER_SECOND,
    EVENTS_MAX = 1 << 15,
};

/* The mirror's own map, or else a new one. NULL on failure. */
static koma_map *map_of(const struct room_mirror *mirror, const koma_replay *replay,
                        koma_error *error)
{
    if (mirror->map && koma_replay_embeds(replay, mirror->map))
        return mirror->map;
    if (!mirror->keeps_map)
        return files_open_map_of(replay, error);
    const char *theirs = koma_replay_describe(replay).map_name;
    const char *ours = koma_map_describe(mirror->map).name;
    const char *slash = strrchr(ours, '/');
    const bool is_namesake = strcmp(theirs, slash ? slash + 1 : ours) == 0;
    error_set(error, KOMA_BAD_ARGUMENT, (struct place){0}, "it plays another %s %s",
              is_namesake ? "version of the map" : "map,", theirs);
    return NULL;
}

bool mirror_restart(struct room_mirror *mirror, const struct buffer *state, koma_error *error)
{
    koma_replay *replay = state->failed ? NULL : koma_replay_create("room");
    if (!replay)
        return error_no_memory(error);
    const bool read =
        koma_replay_read(replay, state->bytes.at, state->bytes.count, error) == KOMA_OK;
    koma_map *map = read ? map_of(mirror, replay, error) : NULL;
    koma_runner *runner = map ? koma_runner_create(replay, map, NULL, error) : NULL;
    if (!runner) {
        if (map != mirror->map)
            koma_map_destroy(map);
        koma_replay_destroy(replay);
        return false;
    }
    const bool keeps_map = mirror->keeps_map;
    mirror->keeps_map = map == mirror->map;
    mirror_free(mirror);
    *mirror = (struct room_mirror){.map = map,
                                   .keeps_map = keeps_map,
                                   .replay = replay,
                                   .runner = runner,
                                   .tick = koma_world_tick(koma_runner_world(runner))};
    return true;
}

void mirror_read(struct room_mirror *mirror, const struct buffer *lines, uint32_t tick)
{
    mirror->tick = tick;
    if (!mirror->is_spent && lines->bytes.count > 0)
        mirror->is_spent = lines->failed || koma_replay_read(mirror->replay, lines->bytes.at,
                                                             lines->bytes.count, NULL) != KOMA_OK;
}

bool mirror_run(struct room_mirror *mirror)
{
    const uint32_t behind = mirror->tick - koma_world_tick(mirror_world(mirror));
    mirror->is_spent |= behind > BEHIND_MAX_TICKS;
    if (mirror->is_spent)
        return true;
    char line[sizeof "4294967295 wait\n"];
    const int size = snprintf(line, sizeof line, "%" PRIu32 " wait\n", mirror->tick);
    const bool agrees = koma_replay_read(mirror->replay, line, (size_t)size, NULL) == KOMA_OK &&
                        koma_runner_seek(mirror->runner, mirror->tick, NULL) == KOMA_OK;
    mirror->is_spent = !agrees;
    return agrees;
}

bool mirror_wants_state(const struct room_mirror *mirror)
{
    return mirror->is_spent || koma_replay_describe(mirror->replay).event_count > EVENTS_MAX;
}

koma_world *mirror_world(const struct room_mirror *mirror)
{
    return mirror->runner ? koma_runner_world(mirror->runner) : NULL;
}

void mirror_free(struct room_mirror *mirror)
{
    koma_runner_destroy(mirror->runner);
    koma_replay_destroy(mirror->replay);
    if (!mirror->keeps_map)
        koma_map_destroy(mirror->map);
}
