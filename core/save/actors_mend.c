/* Puts right what an edit of the map, or of the saved text, has made impossible for an actor. It
 * changes nothing in a state that play on this map could have reached. */
#include "core/base/sort.h"
#include "core/collide/physics.h"
#include "core/save/reader.h"
#include "core/state/actor.h"
#include "core/state/entry_vars.h"
#include "core/state/scene.h"
#include "core/state/seats.h"

/* A tile that a solid grid actor stands on or steps to. */
struct claim {
    uint32_t scene;
    koma_vec tile;
    uint32_t id;
};

typedef ARRAY(struct claim) claim_array;

static void mend_life(const struct sim *sim, uint32_t id)
{
    struct actor *actor = sim_actor(sim, id);
    if (actor_is_player(sim, id) && (actor->flags & ACTOR_ALIVE))
        actor->flags &= (uint8_t)~ACTOR_DOOMED;
    if (actor_is_placed(sim, id))
        actor->flags &= (uint8_t)~ACTOR_UNBORN;
    if (actor->flags & ACTOR_UNBORN)
        actor->flags &= (uint8_t)~ACTOR_ALIVE;
    if (actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN))
        return;
    if (actor->flags & ACTOR_DOOMED)
        actor->timer_ticks = (uint16_t)max32(actor->timer_ticks, 1);
    actor->flags &= actor->flags & ACTOR_DOOMED ? ACTOR_DOOMED : ACTOR_RESERVED;
}

/* At rest on a tile's centre, or on its way from one to the next. */
static bool keeps_to_grid(const struct actor *actor)
{
    const koma_vec off = vec_sub(actor->at, tile_centre(tile_of(actor->at)));
    const koma_vec velocity = actor->velocity;
    if (!(actor->flags & ACTOR_STEPPING) || vec_is_zero(velocity))
        return vec_is_zero(off);
    if (velocity.x == 0 || velocity.y == 0)
        return (velocity.x ? off.y : off.x) == 0;
    return abs32(velocity.x) == abs32(velocity.y) &&
           (off.x * sign32(velocity.x) - off.y * sign32(velocity.y)) % KOMA_TILE == 0;
}

/* Collision then finds it the nearest free place. */
static void put_down(struct actor *actor)
{
    actor->velocity = (koma_vec){0, 0};
    actor->flags = (uint8_t)((actor->flags & ~ACTOR_STEPPING) | ACTOR_PLACED);
}

static void mend_place(const struct fact_reader *reader, uint32_t id)
{
    const struct sim *sim = reader->sim;
    struct actor *actor = sim_actor(sim, id);
    const koma_vec size = scene_size(&sim->map->scenes.at[actor->scene]);
    const koma_fixed margin = sim_traits(sim, id)->solid ? SCENE_MARGIN : STRAY_MAX;
    actor->at = (koma_vec){clamp32(actor->at.x, -margin, size.x + margin),
                           clamp32(actor->at.y, -margin, size.y + margin)};
    const bool off_grid = model_has(actor->model, MODEL_ON_GRID) &&
                          !(actor->flags & ACTOR_PLACED) && !keeps_to_grid(actor);
    const bool cannot_step =
        (actor->flags & ACTOR_STEPPING) && !shape_is_simple(&sim_traits(sim, id)->shape);
    if (off_grid || cannot_step || (reader->moment.displaced && actor_is_player(sim, id)))
        put_down(actor);
    if (!actor_falls(actor))
        actor->flags &= (uint8_t)~ACTOR_GROUNDED;
    if (!actor_is_mover(sim, id))
        actor->velocity = (koma_vec){0, 0};
}

/* Undoing an edit has taken the first player back to its scene, so the others go there too. */
static void follow_first_player(const struct sim *sim, struct actor *actor)
{
    const uint32_t random = actor->random;
    *actor = player_as_placed(sim, sim->state.restartable.scene);
    actor->at = sim_actor(sim, FIRST_PLAYER)->at;
    actor->random = random;
}

void actor_mend(const struct fact_reader *reader, uint32_t id)
{
    struct actor *actor = sim_actor(reader->sim, id);
    if (reader->moment.displaced && actor_is_player(reader->sim, id) &&
        (actor->flags & ACTOR_ALIVE) && actor->scene != reader->sim->state.restartable.scene)
        follow_first_player(reader->sim, actor);
    mend_life(reader->sim, id);
    if (actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN))
        mend_place(reader, id);
}

static bool add_claims(const struct sim *sim, uint32_t id, claim_array *claims)
{
    const struct actor *actor = sim_actor(sim, id);
    const struct traits *traits = sim_traits(sim, id);
    if (!traits->solid || !model_has(actor->model, MODEL_ON_GRID) ||
        (actor->flags & (ACTOR_ALIVE | ACTOR_HIDDEN | ACTOR_PLACED)) != ACTOR_ALIVE)
        return true;
    /* One that is pushed gives up the tile that it leaves to its pusher. */
    const struct box step = actor_step_tiles(actor);
    return ARRAY_PUSH(claims, (struct claim){actor->scene, step.max, id}) &&
           (traits->pushable || vec_equal(step.min, step.max) ||
            ARRAY_PUSH(claims, (struct claim){actor->scene, step.min, id}));
}

static int compare_claims(const void *left, const void *right)
{
    const struct claim *a = left;
    const struct claim *b = right;
    if (a->scene != b->scene)
        return sign32((int64_t)a->scene - b->scene);
    if (!vec_equal(a->tile, b->tile))
        return a->tile.y != b->tile.y ? a->tile.y - b->tile.y : a->tile.x - b->tile.x;
    return sign32((int64_t)a->id - b->id);
}

/* Of two that claim one tile, the lower id keeps it. So the player stays where it is. */
static void settle_claims(const struct sim *sim, const claim_array *claims)
{
    if (claims->count == 0)
        return;
    sort_stably(claims->at, claims->count, sizeof *claims->at, compare_claims);
    for (const struct claim *b = claims->at + 1; b < claims->at + claims->count; b++) {
        const struct claim *a = b - 1;
        if (a->scene == b->scene && vec_equal(a->tile, b->tile) &&
            !traits_ignore(sim_traits(sim, a->id), sim_traits(sim, b->id)))
            put_down(sim_actor(sim, b->id));
    }
}

bool actors_mend(struct fact_reader *reader)
{
    const struct sim *sim = reader->sim;
    claim_array claims = {0};
    bool allocated = true;
    for (uint32_t id = 0; id < sim->state.actors.count; id++) {
        actor_mend(reader, id);
        allocated = allocated && add_claims(sim, id, &claims);
    }
    /* A game that had one seat has noted nothing to restart alone with. */
    for (uint32_t id = 0; id < sim->state.players.count; id++)
        if (!(reader->moment.seats_with_entry & player_bit(id)))
            entry_vars_note_seat(reader->sim, id);
    settle_claims(sim, &claims);
    ARRAY_FREE(&claims);
    return reader_allocated(reader, allocated);
}
