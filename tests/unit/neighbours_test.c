/* The neighbour lists only save time. They are held to brute force, and to a world that forgets
 * them in every tick. */
#include <stdio.h>
#include <string.h>

#include "core/base/buffer.h"
#include "core/base/random.h"
#include "core/collide/neighbours.h"
#include "core/world/world.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static koma_world *world_of_shapes(uint32_t *random, int32_t shapes)
{
    struct buffer text = {0};
    buffer_format(&text, "player at=0,0 circle=1\n");
    for (int32_t i = 0; i < shapes; i++) {
        buffer_format(&text, "actor at=%d,", random_between(random, 2, 9));
        buffer_format(&text, "%d %s", random_between(random, 2, 9), i % 3 ? "solid " : "");
        const int32_t x = random_between(random, -70, 70);
        const int32_t y = random_between(random, 1, 70);
        if (i % 4 == 1)
            buffer_format(&text, "circle=%d\n", y / 4 + 1);
        else
            buffer_format(&text, "segment=0,0,%d,%d\n", i % 8 ? x : 0, y);
    }
    buffer_format(&text, "%c", '\0');
    koma_world *world = world_in_room(12, 12, text.bytes.at);
    buffer_free(&text);
    physics_prepare(&world->physics);
    return world;
}

/* Both sides of the box are an even number of steps. */
static bool box_meets(struct box box, const struct piece *piece)
{
    const koma_vec half = vec_scale(vec_sub(box.max, box.min), 1, 2);
    const koma_vec centre = vec_add(box.min, half);
    return piece->kind == PIECE_EDGE ? meet_flat(piece, half, centre, centre).depth > 0
                                     : box_overlaps(box, piece_bounds(piece));
}

/* A list has, in order, every piece that its room meets, and none that is clear of the room. */
static void check_list(const struct physics *physics, const struct neighbours *list)
{
    const piece_array pieces = physics->fixtures.pieces;
    const struct box wider = box_widened(list->room, (koma_vec){8, 8});
    int32_t surely = 0;
    int32_t maybe = 0;
    uint32_t sure_flags = 0;
    uint32_t maybe_flags = 0;
    uint32_t next = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        const uint32_t flag = pieces.at[i].solid ? TILE_SOLID : TILE_TOUCHABLE;
        const bool meets = box_meets(list->room, &pieces.at[i]);
        const bool is_near = box_meets(wider, &pieces.at[i]);
        const bool listed = next < list->count && next < NEIGHBOURS_MAX && list->pieces[next] == i;
        if (next < NEIGHBOURS_MAX && (listed ? !is_near : meets))
            ck_abort_msg("piece %u is wrongly %s", i, listed ? "listed" : "left out");
        next += listed;
        surely += meets;
        maybe += is_near;
        sure_flags |= meets ? flag : 0;
        maybe_flags |= is_near ? flag : 0;
    }
    if (list->count < min32(surely, NEIGHBOURS_MAX + 1) || list->count > maybe ||
        (sure_flags & ~list->flags) || (list->flags & ~maybe_flags))
        ck_abort_msg("%d pieces with flags %u are noted as %u with %u", surely, sure_flags,
                     list->count, list->flags);
}

TEST_EACH(a_list_holds_for_a_box_that_wanders, 3)
{
    uint32_t random = random_stream(1, _i);
    struct physics *physics = &world_of_shapes(&random, 10 << 2 * _i)->physics;
    koma_vec at = {6 * KOMA_TILE, 6 * KOMA_TILE};
    koma_vec step = {0, 0};
    int32_t renewals = 0;
    for (int32_t tick = 0; tick < 2000; tick++) {
        if (tick % 40 == 0) {
            step.x = random_between(&random, 0, UNITS(2)) * (at.x > 6 * KOMA_TILE ? -1 : 1);
            step.y = random_between(&random, 0, UNITS(2)) * (at.y > 6 * KOMA_TILE ? -1 : 1);
        }
        at = vec_add(at, step);
        const struct box box = box_around(at, (koma_vec){UNITS(10), UNITS(7)});
        renewals += !box_holds(neighbours_slot(physics, 0)->room, box);
        const struct neighbours *list = neighbours_of(physics, 0, &box);
        ck_assert(box_holds(list->room, box));
        check_list(physics, list);
    }
    ck_assert_int_lt(renewals, 200);
}

/* Each room is slid up to a piece from afar, to the very step at which they meet. */
TEST(a_list_has_a_piece_that_is_one_step_inside_its_room)
{
    uint32_t random = random_stream(2, 0);
    struct physics *physics = &world_of_shapes(&random, 12)->physics;
    for (uint32_t i = 0; i < 1200; i++) {
        const struct piece *piece = &physics->fixtures.pieces.at[i % 12];
        const koma_vec middle = vec_scale(vec_add(piece->a, piece->b), 1, 2);
        const koma_vec way = angle_direction(random_between(&random, 0, TURN - 1));
        const koma_vec half = {random_between(&random, 1, UNITS(20)), UNITS(5)};
        struct neighbours list = {0};
        koma_fixed inside = 0;
        for (koma_fixed stride = 1 << 20; stride > 0; stride /= 2) {
            list = (struct neighbours){0};
            const struct box box =
                box_around(vec_add(middle, vec_along(way, inside + stride)), half);
            neighbours_list(physics, &list, &box);
            inside += box_meets(list.room, piece) ? stride : 0;
            check_list(physics, &list);
        }
    }
}

static void assert_alike(const koma_world *world, const koma_world *other)
{
    const struct state *a = &world->sim.state;
    const struct state *b = &other->sim.state;
    const contact_array contacts = a->restartable.contacts;
    if (a->actors.count != b->actors.count || contacts.count != b->restartable.contacts.count ||
        memcmp(a->actors.at, b->actors.at, a->actors.count * sizeof *a->actors.at) != 0 ||
        (contacts.count > 0 && memcmp(contacts.at, b->restartable.contacts.at,
                                      contacts.count * sizeof *contacts.at) != 0))
        ck_abort_msg("the worlds differ in tick %u", a->tick);
}

static void run_beside_a_forgetful_world(const char *statements, int32_t ticks)
{
    koma_world *world = world_in_room(12, 12, statements);
    koma_world *forgetful = world_in_room(12, 12, statements);
    for (int32_t tick = 0; tick < ticks; tick++) {
        forgetful->sim.stale.fixtures = true;
        run(world, 1);
        run(forgetful, 1);
        assert_alike(world, forgetful);
    }
}

/* Spawned actors make the lists grow. */
TEST(a_crowd_among_shapes_does_not_depend_on_what_is_kept)
{
    static const char *const MODELS[] = {"wander", "chase", "heading bounce=0.5", "heading"};
    uint32_t random = random_stream(3, 0);
    struct buffer text = {0};
    buffer_format(&text, "kind ant circle=6 solid move=chase\nplayer at=6,6\n"
                         "on every 3\nspawn ant at=1,10\nend\n");
    for (int32_t i = 0; i < 120; i++) {
        buffer_format(&text, "actor at=%d,", random_between(&random, 0, 11));
        buffer_format(&text, "%d solid ", random_between(&random, 0, 11));
        if (i % 2)
            buffer_format(&text, "segment=0,0,%d,40\n", random_between(&random, -90, 90));
        else
            buffer_format(&text, "circle=%d move=%s\n", 6 + i % 5, MODELS[i / 2 % 4]);
    }
    buffer_format(&text, "%c", '\0');
    run_beside_a_forgetful_world(text.bytes.at, 200);
    buffer_free(&text);
}
