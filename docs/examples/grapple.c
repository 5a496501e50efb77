/*
 * Grapple: swing over the lava to the flag. A whole game with rules in C.
 *
 *     cc grapple.c $(pkg-config --cflags --libs koma-tui) -o grapple
 *     ./grapple play --record run.replay && ./grapple replay run.replay && ./grapple fuzz
 */
#include <koma_rules.h>
#include <koma_tui.h>

static const char MAP[] = "koma-map 1\n"
                          "tile . color=bright-black\n|\n"
                          "tile # solid color=green\n|####\n|####\n"
                          "tile ~ tag=lava color=bright-red\n|~^~~\n|~~~~\n"
                          "var rope 0\n" /* its length, or 0 */
                          "var hook_x 0\n"
                          "var hook_y 0\n"
                          "status \"Left, right: run and swing   Action: take or drop the rope\"\n"
                          "kind hook symbol=o circle=4 label=\"(o)\" color=bright-cyan\n"
                          "kind flag symbol=F rect=8,32 label=\"|>\" color=bright-yellow\n"
                          "on touch player\n  finish \"You swung across!\"\nend\n"
                          "kind link symbol=: circle=1 label=\"*\" color=yellow hidden\n"
                          "player symbol=@ move=swing circle=8 speed=3 max-speed=12\n"
                          "on touch lava\n  restart\nend\n"
                          "scene gorge\n"
                          "|::::::::....................\n"
                          "|......o.....o.....o.........\n"
                          "|............................\n"
                          "|............................\n"
                          "|.@..........................\n"
                          "|####.....................F..\n"
                          "|####.................#######\n"
                          "|####.................#######\n"
                          "|####.................#######\n"
                          "|####~~~~~~~~~~~~~~~~~#######\n";

enum {
    GRAVITY = KOMA_UNIT / 8,
    SWING_GAIN = KOMA_UNIT / 16,
    REACH = 5 * KOMA_TILE,
    LINKS = 8,
    ACTORS = 16,
};

/* The rules remember nothing themselves. The map's variables do, so saves and replays hold it. */
static int32_t var(const koma_world *world, const char *name)
{
    int32_t value = 0;
    koma_world_get_var(world, name, &value);
    return value;
}

static koma_vec from_hook(const koma_world *world, koma_vec at)
{
    return (koma_vec){at.x - var(world, "hook_x"), at.y - var(world, "hook_y")};
}

/* Ties the rope to the hook within reach that is farthest to the right. */
static void throw_rope(koma_world *world, koma_vec from)
{
    koma_handle near[ACTORS];
    const uint32_t count = koma_world_query(world, (koma_vec){from.x - REACH, from.y - REACH},
                                            (koma_vec){from.x + REACH, from.y}, near, ACTORS);
    for (uint32_t i = 0; i < count && i < ACTORS; i++) {
        koma_actor hook;
        if (!koma_actor_is(world, near[i], "hook") || koma_actor_get(world, near[i], &hook))
            continue;
        koma_world_set_var(world, "hook_x", hook.at.x);
        koma_world_set_var(world, "hook_y", hook.at.y);
        koma_world_set_var(world, "rope", koma_length(from_hook(world, from)));
    }
}

/* The movement model: it sets a velocity, and koma does the colliding. */
static void swing(koma_world *world, koma_mover *mover, void *context)
{
    (void)context;
    const koma_vec at = mover->at;
    koma_vec *velocity = &mover->velocity;
    if (mover->pressed & KOMA_BUTTON_BIT(KOMA_ACTION)) {
        if (var(world, "rope"))
            koma_world_set_var(world, "rope", 0);
        else
            throw_rope(world, at);
    }

    const bool stands =
        koma_world_solid(world, at.x / KOMA_TILE, (at.y + 9 * KOMA_UNIT) / KOMA_TILE);
    if (stands)
        velocity->x = mover->stick.x * (mover->speed / KOMA_UNIT);
    else
        velocity->x += mover->stick.x * SWING_GAIN / KOMA_UNIT;
    velocity->y += GRAVITY;

    /* A step that would end beyond the rope's length ends on its circle instead. */
    const koma_fixed rope = var(world, "rope");
    const koma_vec next = from_hook(world, (koma_vec){at.x + velocity->x, at.y + velocity->y});
    if (rope && koma_length(next) > rope) {
        const koma_vec taut = koma_polar(koma_angle(next), rope);
        *velocity = (koma_vec){velocity->x + taut.x - next.x, velocity->y + taut.y - next.y};
    }
}

/* Runs after everything has moved: strings the links from the player to the hook. */
static void lay_rope(koma_world *world, void *context)
{
    (void)context;
    koma_handle all[ACTORS];
    koma_actor player;
    koma_actor link;
    koma_actor_get(world, koma_world_player(world), &player);
    const koma_vec way = from_hook(world, player.at);
    const koma_fixed rope = var(world, "rope");
    if (rope && koma_length(way) > rope + KOMA_TILE / 2)
        koma_world_fail(world, "the rope has stretched"); /* `grapple fuzz` looks for this */

    const uint32_t count = koma_world_actors(world, all, ACTORS);
    for (uint32_t i = 0, laid = 0; i < count && i < ACTORS; i++) {
        if (!koma_actor_is(world, all[i], "link") || koma_actor_get(world, all[i], &link))
            continue;
        const int32_t part = (int32_t)++laid;
        link.at = (koma_vec){player.at.x - way.x / (LINKS + 1) * part,
                             player.at.y - way.y / (LINKS + 1) * part};
        link.hidden = !rope;
        koma_actor_set(world, all[i], &link);
    }
}

int main(int argc, char **argv)
{
    static const koma_model_def MODELS[] = {{"swing", swing}};
    static const koma_rules RULES = {
        .name = "grapple", .tick = lay_rope, .models = MODELS, .model_count = 1};
    return koma_main(&(koma_game){.map = MAP, .rules = &RULES}, argc, argv);
}
