/* The state hash, word by word as docs/rules.md and docs/events.md list it. A section with nothing
 * in it adds nothing, so a new one leaves the hashes of worlds that do not use it as they were. */
#include <xxhash.h>

#include "core/map/program.h"
#include "core/state/rules_changes.h"
#include "core/world/world.h"

/* The first word of each record, so that no two states give the same words. */
enum section {
    SECTION_ACTOR = 1,
    SECTION_OWN_VAR,
    SECTION_VAR,
    SECTION_TILE,
    SECTION_WALK_ORDER,
    SECTION_KIND,

    SECTION_BUTTONS = 0xb701,
    SECTION_LOST,

    SECTION_SCENE_TICKS = 0x5c01,
    SECTION_THREADS,
    SECTION_WINDOW,
};

enum {
    DIGEST_BLOCK_BYTES = 4096
};

struct digest {
    uint64_t hash; /* of the blocks before this one */
    size_t used;
    uint8_t block[DIGEST_BLOCK_BYTES];
};

static void digest_flush(struct digest *digest)
{
    digest->hash = XXH3_64bits_withSeed(digest->block, digest->used, digest->hash);
    digest->used = 0;
}

/* Little-endian on every machine. */
static void digest_words(struct digest *digest, const uint32_t *words, size_t count)
{
    for (const uint32_t *next = words; next < words + count; next++) {
        if (digest->used == DIGEST_BLOCK_BYTES)
            digest_flush(digest);
        const uint32_t word = *next;
        uint8_t *to = digest->block + digest->used;
        digest->used += sizeof word;
        to[0] = (uint8_t)word;
        to[1] = (uint8_t)(word >> 8);
        to[2] = (uint8_t)(word >> 16);
        to[3] = (uint8_t)(word >> 24);
    }
}

#define DIGEST(digest, ...) \
    digest_words(digest, (const uint32_t[]){__VA_ARGS__}, LENGTH(((const uint32_t[]){__VA_ARGS__})))

static void digest_actor(const struct sim *sim, uint32_t id, struct digest *digest)
{
    const struct actor *actor = sim_actor(sim, id);
    const uint32_t hidden = (actor->flags & ACTOR_HIDDEN) != 0;
    DIGEST(digest, SECTION_ACTOR, id, (uint32_t)actor->at.x, (uint32_t)actor->at.y,
           (uint32_t)actor->velocity.x, (uint32_t)actor->velocity.y, (uint32_t)actor->dir,
           (uint32_t)actor->speed, actor->random,
           actor->model | hidden << 8 | (uint32_t)actor->timer_ticks << 16);
    if (!actor_is_placed(sim, id) && rules_have(sim, CHANGE_HASH_KINDS))
        DIGEST(digest, SECTION_KIND, sim_traits(sim, id)->kind);
    for (uint32_t var = 0; var < sim->map->own_vars.count; var++)
        if (sim_own_vars(sim, id)[var] != 0)
            DIGEST(digest, SECTION_OWN_VAR, var, (uint32_t)sim_own_vars(sim, id)[var]);
}

static void digest_subject(struct subject subject, struct digest *digest)
{
    DIGEST(digest, subject.kind);
    if (subject.kind != SUBJECT_NOBODY)
        DIGEST(digest, subject.index,
               subject.kind == SUBJECT_TILE ? subject.scene : subject.generation);
}

static void digest_thread(const struct thread *thread, struct digest *digest)
{
    DIGEST(digest, thread->handler, thread->state, thread->cooldown_ticks, thread->repeat_ticks);
    digest_subject(thread->self, digest);
    if (thread->state == THREAD_ENDED)
        return;
    digest_subject(thread->other, digest);
    digest_subject(thread->spawned, digest);
    DIGEST(digest, thread->statement, thread->ticks, thread->call_count);
    digest_words(digest, thread->calls, thread->call_count);
}

static void digest_window(const struct window *window, struct digest *digest)
{
    const struct page *page = &window->page;
    DIGEST(digest, SECTION_WINDOW, window->phase, window->fade_ticks, page->length);
    for (uint32_t i = 0; i < page->length; i++)
        DIGEST(digest, (uint32_t)window->letters.at[i].code);
    DIGEST(digest, page->shown, page->waited_ticks, page->choice_count);
    for (uint32_t i = 0; i < page->choice_count; i++)
        DIGEST(digest, page->choices[i].option);
    DIGEST(digest, page->selected);
}

static void digest_scripts(const struct sim *sim, struct digest *digest)
{
    const struct script_state *state = &sim->state.restartable.scripts;
    if (sim->map->program->triggers & trigger_bit(TRIGGER_EVERY))
        DIGEST(digest, SECTION_SCENE_TICKS, state->scene_ticks);
    if (state->threads.count > 0)
        DIGEST(digest, SECTION_THREADS, state->threads.count);
    for (uint32_t i = 0; i < state->threads.count; i++)
        digest_thread(&state->threads.at[i], digest);
    for (uint32_t id = 0; id < sim->state.players.count; id++)
        if (sim_player(sim, id)->window.phase != WINDOW_CLOSED)
            digest_window(&sim_player(sim, id)->window, digest);
}

uint64_t koma_world_hash(const koma_world *world)
{
    const struct sim *sim = &world->sim;
    const struct state *state = &sim->state;
    const struct restartable_state *now = &state->restartable;
    struct digest digest;
    digest.hash = 0;
    digest.used = 0;

    DIGEST(&digest, state->tick, now->scene, now->random, state->on_title, now->finished,
           world_player(world)->control.dashing);
    for (uint32_t id = 0; id < state->actors.count; id++)
        if (state->actors.at[id].flags & ACTOR_ALIVE)
            digest_actor(sim, id, &digest);
    for (uint32_t var = 0; var < now->vars.count; var++)
        if (now->vars.at[var] != 0)
            DIGEST(&digest, SECTION_VAR, var, (uint32_t)now->vars.at[var]);
    for (uint32_t i = 0; i < now->tile_edits.count; i++) {
        const struct tile_edit *edit = &now->tile_edits.at[i];
        DIGEST(&digest, SECTION_TILE, edit->scene, edit->index, edit->symbol);
    }
    for (uint32_t i = 0; i < now->walk_orders.count; i++) {
        const struct walk_order *order = &now->walk_orders.at[i];
        if (sim_actor(sim, order->actor)->flags & ACTOR_HAS_WALK_ORDER)
            DIGEST(&digest, SECTION_WALK_ORDER, order->actor, (uint32_t)order->goal.x,
                   (uint32_t)order->goal.y);
    }
    digest_scripts(sim, &digest);
    for (uint32_t id = 0; id < state->players.count; id++)
        if (sim_player(sim, id)->input.held >> KOMA_OWN_BUTTON)
            DIGEST(&digest, SECTION_BUTTONS, id,
                   sim_player(sim, id)->input.held >> KOMA_OWN_BUTTON);
    if (koma_world_lost(world))
        DIGEST(&digest, SECTION_LOST);
    digest_flush(&digest);
    return digest.hash;
}
