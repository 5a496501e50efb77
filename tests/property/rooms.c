#include "tests/property/rooms.h"

#include "tests/property/oracle.h"

bool one_in(koma_room *room, int32_t times)
{
    return koma_room_random(room, 1, times) == 1;
}

koma_fixed any_length(koma_room *room, double low, double high)
{
    return koma_room_random(room, (int32_t)lround(low * 1000), (int32_t)lround(high * 1000)) *
           (KOMA_UNIT / 1000);
}

koma_model any_model(koma_room *room)
{
    return (koma_model)koma_room_random(room, KOMA_WALK, KOMA_CHASE);
}

koma_model any_player_model(koma_room *room)
{
    return (koma_model)PICK(room, KOMA_WALK, KOMA_WALK, KOMA_GRID, KOMA_ACCEL, KOMA_THRUST);
}

void add_fence(koma_room *room)
{
    koma_room_actor *fence = koma_room_add_fixture(room);
    const int32_t degrees =
        one_in(room, 2) ? 45 * koma_room_random(room, 0, 7) : koma_room_random(room, 0, 359);
    const koma_vec end = vec_scale(
        koma_polar(degrees * KOMA_DEGREE, (room->columns + room->rows) * TILE_UNITS), KOMA_UNIT, 1);
    fence->point_count = one_in(room, 3) ? (uint32_t)koma_room_random(room, 3, 4) : 2;
    fence->shape = fence->point_count > 2 ? KOMA_SHAPE_CURVE : KOMA_SHAPE_SEGMENT;
    fence->oneway = fence->shape == KOMA_SHAPE_SEGMENT && one_in(room, 3);
    fence->points[0] = vec_negate(end);
    for (uint32_t i = 1; i + 1 < fence->point_count; i++) {
        fence->points[i].x = any_length(room, -80, 80);
        fence->points[i].y = any_length(room, -80, 80);
    }
    fence->points[fence->point_count - 1] = end;
}

void busy_room(koma_room *room, void *context)
{
    (void)context;
    koma_room_vary(room, koma_room_busy(room, any_player_model(room)), KOMA_VARY_MOTION);
}

void side_view_room(koma_room *room, void *context)
{
    (void)context;
    koma_room_vary(room, koma_room_busy(room, KOMA_PLATFORM), KOMA_VARY_MOTION);
    for (uint32_t id = 1; id < room->actor_count; id++) {
        koma_room_actor *actor = &room->actors[id];
        if (is_moving_solid(actor) && one_in(room, 3))
            actor->model = KOMA_PLATFORM;
    }
}

void wrapping_room(koma_room *room, void *context)
{
    static const char *const WRAPS[] = {"wrap", "wrap", "wrap=x", "wrap=y", NULL};
    (one_in(room, 2) ? side_view_room : busy_room)(room, context);
    for (uint32_t id = 0; id < room->actor_count; id++)
        room->actors[id].settings = WRAPS[koma_room_random(room, 0, LENGTH(WRAPS) - 1)];
}

/* ---- Scripts ---- */

static const char APPENDIX[] = "marker home at=1,1\n"
                               "var count\n"
                               "kind shot circle=3 move=heading speed=9\n"
                               "on wall\n  remove self\nend\n"
                               "kind crate pushable\n"
                               "on every 70\n  remove self\nend\n"
                               "kind post solid circle=12\n"
                               "on every 50\n  remove self\nend\n"
                               "scene cellar\n|....\n|.#..\n|....\n"
                               "player at=2,1\n"
                               "on every 25\n  go room.home\nend\n";

static const char *const HANDLERS[] = {
    "on press action repeat=9\n  spawn shot dir=self.dir\nend\n",
    "on every 45\n  spawn crate at=player\nend\n",
    "on every 55\n  spawn post at=player offset=9,-5\nend\n",
    "on every 40\n  set tile(player) = \"#\"\n  wait 15\n  set tile(self) = \".\"\nend\n",
    "on every 30\n  set tile(random(0, 5), random(0, 5)) = \"#\"\nend\n",
    "on every 35\n  hide self\n  wait random(1, 20)\n  show self\nend\n",
    "on every 50\n  set self.at = player\nend\n",
    "on every 33\n  set self.x += random(-40, 40)\n  set self.vy = random(-300, 300)\nend\n",
    "on every 60\n  walk self to random(0, 4), random(0, 4)\nend\n",
    "on every 42\n  set self.move = grid\n  wait 21\n  set self.move = accel\nend\n",
    "on every 37\n  set self.move = still\n  wait 9\n  set self.move = wander\nend\n",
    "on every 90\n  say \"Hi, {count}.\"\nend\n",
    "on every 80\n  choose \"Well?\"\n  option \"In\"\n    go cellar\n  end\nend\n",
    "on every 110\n  go cellar\nend\n",
    "on wall cooldown=20\n  set count += 1\n  set self.dir += 100\nend\n",
    "on press dash\n  go room.home\nend\n",
    "on every 130\n  remove self\nend\n",
};

static void add_scripts(koma_room *room)
{
    room->appendix = APPENDIX;
    for (uint32_t id = 0; id < room->actor_count; id++) {
        koma_room_actor *actor = &room->actors[id];
        /* The last one removes its actor, which the player cannot be. */
        const int32_t last = LENGTH(HANDLERS) - (id == PLAYER ? 2 : 1);
        if (actor->point_count == 0 && !one_in(room, 3))
            actor->handlers = HANDLERS[koma_room_random(room, 0, last)];
    }
}

void scripted_room(koma_room *room, void *context)
{
    busy_room(room, context);
    add_scripts(room);
}

void scripted_wrapping_room(koma_room *room, void *context)
{
    wrapping_room(room, context);
    add_scripts(room);
}
