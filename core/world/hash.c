/* The state hash, field by field as docs/rules.md lists it. A section with nothing in it adds
 * nothing, so a new one leaves the hashes of worlds that do not use it as they were. */
#include <xxhash.h>

#include "core/script/run.h"
#include "core/world/digest.h"

enum section {
    SECTION_ACTOR = 1,
    SECTION_OWN_VAR,
    SECTION_VAR,
    SECTION_TILE,
    SECTION_ERRAND,
};

void digest_flush(struct digest *digest)
{
    digest->hash = XXH3_64bits_withSeed(digest->block, digest->used, digest->hash);
    digest->used = 0;
}

static void digest_record(struct digest *digest, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        digest_word(digest, words[i]);
}

#define DIGEST(digest, ...)                                \
    digest_record(digest, (const uint32_t[]){__VA_ARGS__}, \
                  LENGTH(((const uint32_t[]){__VA_ARGS__})))

static void digest_actor(const koma_world *world, uint32_t id, struct digest *digest)
{
    const struct actor *actor = world_actor(world, id);
    const uint32_t hidden = (actor->flags & ACTOR_HIDDEN) != 0;
    DIGEST(digest, SECTION_ACTOR, id, (uint32_t)actor->at.x, (uint32_t)actor->at.y,
           (uint32_t)actor->velocity.x, (uint32_t)actor->velocity.y, (uint32_t)actor->dir,
           (uint32_t)actor->speed, actor->random,
           actor->model | hidden << 8 | (uint32_t)actor->timer_ticks << 16);
    for (uint32_t var = 0; var < world->map->own_vars.count; var++)
        if (world_own_vars(world, id)[var] != 0)
            DIGEST(digest, SECTION_OWN_VAR, var, (uint32_t)world_own_vars(world, id)[var]);
}

uint64_t koma_world_hash(const koma_world *world)
{
    const struct state *state = &world->state;
    const struct progress *progress = &state->progress;
    struct digest digest;
    digest.hash = 0;
    digest.used = 0;

    DIGEST(&digest, state->tick, progress->scene, progress->random, state->on_title,
           progress->finished, progress->pilot.dashing);
    for (uint32_t id = 0; id < state->actors.count; id++)
        if (state->actors.at[id].flags & ACTOR_ALIVE)
            digest_actor(world, id, &digest);
    for (uint32_t var = 0; var < progress->vars.count; var++)
        if (progress->vars.at[var] != 0)
            DIGEST(&digest, SECTION_VAR, var, (uint32_t)progress->vars.at[var]);
    for (uint32_t i = 0; i < progress->tile_edits.count; i++) {
        const struct tile_edit *edit = &progress->tile_edits.at[i];
        DIGEST(&digest, SECTION_TILE, edit->scene, edit->index, edit->symbol);
    }
    for (uint32_t i = 0; i < progress->errands.count; i++) {
        const struct errand *errand = &progress->errands.at[i];
        if (world_actor(world, errand->actor)->flags & ACTOR_ON_ERRAND)
            DIGEST(&digest, SECTION_ERRAND, errand->actor, (uint32_t)errand->goal.x,
                   (uint32_t)errand->goal.y);
    }
    scripts_digest(world, &digest);
    digest_flush(&digest);
    return digest.hash;
}
