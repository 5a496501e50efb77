/* The state hash, word by word as docs/hash.md lists it. A section with nothing in it adds
 * nothing, so a new one leaves the hashes of worlds that do not use it as they were. The solver's
 * keys, at the end, are hashes of parts of the same list. */
#include <string.h>
#include <xxhash.h>

#include "core/state/actor.h"
#include "core/state/frames.h"
#include "core/state/rules_changes.h"
#include "core/state/seats.h"
#include "core/world/world.h"

/* The first word of each record, so that no two states give the same words. */
enum section {
    SECTION_ACTOR = 1,
    SECTION_OWN_VAR,
    SECTION_VAR,
    SECTION_TILE,
    SECTION_WALK_ORDER,
    SECTION_KIND,
    SECTION_OWN_VALUE,
    SECTION_VALUE,
    SECTION_LIST,

    SECTION_BUTTONS = 0xb701,
    SECTION_LOST,

    SECTION_ANSWER = 0xa501,

    SECTION_SCENE_TICKS = 0x5c01,
    SECTION_THREADS,
    SECTION_WINDOW,
    SECTION_FRAME,
    SECTION_VISIT,
    SECTION_SEAT,

    SECTION_JUMP = 0x5d01,
};

enum {
    DIGEST_BLOCK_BYTES = 4096
};

struct digest {
    uint64_t hash; /* of the blocks before this one */
    uint32_t seat_count;
    struct heaps heaps;
    struct tour lists;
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

/* Ids are hashed as if the map had one seat, so that adding `players N` changes no hash while the
 * other seats are empty. Their players' ids come after all others. */
static uint32_t hashed_id(const struct digest *digest, uint32_t id)
{
    if (id >= digest->seat_count)
        return id - (digest->seat_count - 1);
    return id == FIRST_PLAYER ? id : ACTORS_MAX + id;
}

static void digest_value(struct value value, struct digest *digest)
{
    uint32_t words[VALUE_WORDS_MAX];
    const uint32_t count = value_words(&digest->heaps, &digest->lists, value, words);
    if (value_type(value) == VALUE_ACTOR)
        words[1] = hashed_id(digest, value_id(value));
    digest_words(digest, words, count);
}

/* `sections` are those for a whole number and for any other value. */
static void digest_vars(const struct value *values, uint32_t count, const enum section sections[2],
                        struct digest *digest)
{
    for (uint32_t var = 0; var < count; var++) {
        if (value_type(values[var]) != VALUE_WHOLE) {
            DIGEST(digest, sections[1], var);
            digest_value(values[var], digest);
        } else if (values[var].bits != 0) {
            DIGEST(digest, sections[0], var, (uint32_t)values[var].bits);
        }
    }
}

/* Those that have been met so far, and those that they lead to. */
static void digest_lists(struct digest *digest)
{
    for (struct items items; tour_next(&digest->lists, &items);) {
        DIGEST(digest, SECTION_LIST, items.count);
        for (uint32_t i = 0; i < items.count; i++)
            digest_value(items.at[i], digest);
    }
    tour_end(&digest->lists);
}

static void digest_own_vars(const struct sim *sim, uint32_t id, struct digest *digest)
{
    digest_vars(sim_own_vars(sim, id), sim->map->own_vars.count,
                (const enum section[]){SECTION_OWN_VAR, SECTION_OWN_VALUE}, digest);
}

static void digest_body(const struct actor *actor, uint32_t id, struct digest *digest)
{
    const uint32_t hidden = (actor->flags & ACTOR_HIDDEN) != 0;
    const uint32_t grounded = (actor->flags & ACTOR_GROUNDED) != 0;
    DIGEST(digest, SECTION_ACTOR, hashed_id(digest, id), (uint32_t)actor->at.x,
           (uint32_t)actor->at.y, (uint32_t)actor->velocity.x, (uint32_t)actor->velocity.y,
           (uint32_t)actor->dir, (uint32_t)actor->speed, actor->random,
           actor->model | hidden << 8 | grounded << 9 | (uint32_t)actor->timer_ticks << 16);
}

static void digest_actor(const struct sim *sim, uint32_t id, const struct actor *actor,
                         struct digest *digest)
{
    digest_body(actor, id, digest);
    if (!actor_is_placed(sim, id) && rules_have(sim, CHANGE_HASH_KINDS))
        DIGEST(digest, SECTION_KIND, sim_traits(sim, id)->kind);
    digest_own_vars(sim, id, digest);
}

static void digest_jumps(const struct sim *sim, struct digest *digest)
{
    for (uint32_t id = 0; id < sim->state.players.count; id++) {
        const struct jump_control jump = sim_player(sim, id)->control.jump;
        if (jump.grace_ticks || jump.kept_ticks || jump.rising)
            DIGEST(digest, SECTION_JUMP, id, jump.grace_ticks, jump.kept_ticks, jump.rising);
    }
}

static void digest_subject(struct subject subject, struct digest *digest)
{
    DIGEST(digest, subject.kind);
    if (subject.kind != SUBJECT_NOBODY)
        DIGEST(digest,
               subject.kind == SUBJECT_ACTOR ? hashed_id(digest, subject.index) : subject.index,
               subject.kind == SUBJECT_TILE ? subject.scene : subject.generation);
}

static void digest_frames(const struct sim *sim, const struct thread *thread, struct digest *digest)
{
    struct thread_frame frames[CALL_DEPTH_MAX + 1];
    thread_frames(sim->map->program, &sim->state.restartable.scripts, thread, frames);
    for (uint32_t depth = 0; depth < thread->call_count; depth++)
        DIGEST(digest, frames[depth].statement);
    for (uint32_t depth = 0; depth <= thread->call_count; depth++) {
        const struct thread_frame *frame = &frames[depth];
        const uint32_t count = frame->registers.count - (frame->link != NONE);
        if (count > 0)
            DIGEST(digest, SECTION_FRAME, depth, count);
        for (uint32_t i = 0; i < frame->registers.count; i++)
            if (i != frame->link)
                digest_value(frame->registers.at[i], digest);
    }
}

static void digest_thread(const struct sim *sim, const struct thread *thread, struct digest *digest)
{
    DIGEST(digest, thread->handler, thread->state, thread->cooldown_ticks, thread->repeat_ticks);
    if (thread->player != FIRST_PLAYER)
        DIGEST(digest, SECTION_SEAT, thread->player);
    digest_subject(thread->self, digest);
    if (thread->state == THREAD_ENDED)
        return;
    digest_subject(thread->other, digest);
    digest_subject(thread->spawned, digest);
    DIGEST(digest, thread->statement, thread->ticks, thread->call_count);
    if (thread->registers.count > 0)
        digest_frames(sim, thread, digest);
}

static void digest_window(const struct window *window, struct digest *digest)
{
    const struct page *page = &window->page;
    DIGEST(digest, SECTION_WINDOW, window->phase, window->fade_ticks, page->length);
    for (uint32_t i = 0; i < page->length; i++)
        DIGEST(digest, (uint32_t)window->letters.at[i].code);
    DIGEST(digest, page->shown, page->waited_ticks, window->choices.count);
    for (uint32_t i = 0; i < window->choices.count; i++)
        DIGEST(digest, window->choices.at[i].option);
    DIGEST(digest, page->selected);
    if (page->answer_length > 0)
        DIGEST(digest, SECTION_ANSWER, page->answer_length);
    for (uint32_t i = 0; i < page->answer_length; i++)
        DIGEST(digest, (uint32_t)window_answer(window).at[i].code);
}

static void digest_windows(const struct sim *sim, struct digest *digest)
{
    for (uint32_t id = 0; id < sim->state.players.count; id++)
        if (sim_player(sim, id)->window.phase != WINDOW_CLOSED)
            digest_window(&sim_player(sim, id)->window, digest);
}

static void digest_visits(const struct sim *sim, struct digest *digest)
{
    for (uint32_t i = 0; i < sim->state.restartable.visits.count; i++) {
        const struct actor *player = &sim->state.restartable.visits.at[i].player;
        DIGEST(digest, SECTION_VISIT, player->scene);
        digest_body(player, FIRST_PLAYER, digest);
    }
}

static void digest_scripts(const struct sim *sim, struct digest *digest)
{
    const struct script_state *state = &sim->state.restartable.scripts;
    if (sim->map->program->triggers & trigger_bit(TRIGGER_EVERY))
        DIGEST(digest, SECTION_SCENE_TICKS, state->scene_ticks);
    if (state->threads.count > 0)
        DIGEST(digest, SECTION_THREADS, state->threads.count);
    for (uint32_t i = 0; i < state->threads.count; i++)
        digest_thread(sim, &state->threads.at[i], digest);
    digest_visits(sim, digest);
    digest_windows(sim, digest);
}

/* The global variables, the tiles and the walks. */
static void digest_changes(const struct sim *sim, struct digest *digest)
{
    const struct restartable_state *now = &sim->state.restartable;
    digest_vars(now->vars.at, now->vars.count, (const enum section[]){SECTION_VAR, SECTION_VALUE},
                digest);
    struct sorted_cursor edits = sorted_from(&now->tile_edits, &TILE_EDITS, 0);
    for (const struct tile_edit *edit; (edit = sorted_next(&edits));)
        DIGEST(digest, SECTION_TILE, edit->scene, edit->index, edit->symbol);
    for (uint32_t i = 0; i < now->walk_orders.count; i++) {
        const struct walk_order *order = &now->walk_orders.at[i];
        if (sim_actor(sim, order->actor)->flags & ACTOR_HAS_WALK_ORDER)
            DIGEST(digest, SECTION_WALK_ORDER, hashed_id(digest, order->actor),
                   (uint32_t)order->goal.x, (uint32_t)order->goal.y);
    }
}

/* Each player but a first one with no name. */
static void digest_seats(const struct sim *sim, struct digest *digest)
{
    FOR_EACH_PLAYER (sim, player) {
        if (player->id == FIRST_PLAYER && !*player->name)
            continue;
        DIGEST(digest, SECTION_SEAT, player->id, player->control.dashing, player->window.phase,
               (uint32_t)XXH3_64bits(player->name, strlen(player->name)));
    }
}

static void digest_begin(const struct sim *sim, struct digest *digest)
{
    digest->hash = 0;
    digest->used = 0;
    digest->seat_count = sim->state.players.count;
    digest->heaps = sim_heaps(sim);
    digest->lists = (struct tour){.heap = &sim->state.restartable.heap};
}

static uint64_t digest_end(struct digest *digest)
{
    digest_lists(digest);
    digest_flush(digest);
    return digest->hash;
}

uint64_t koma_world_hash(const koma_world *world)
{
    const struct sim *sim = &world->sim;
    const struct state *state = &sim->state;
    const struct restartable_state *now = &state->restartable;
    struct digest digest;
    digest_begin(sim, &digest);

    DIGEST(&digest, state->tick, now->scene, now->random, state->on_title, now->finished,
           sim_player(sim, FIRST_PLAYER)->control.dashing);
    for (uint32_t id = 0; id < state->actors.count; id++)
        if (state->actors.at[id].flags & ACTOR_ALIVE)
            digest_actor(sim, id, &state->actors.at[id], &digest);
    digest_changes(sim, &digest);
    digest_jumps(sim, &digest);
    digest_seats(sim, &digest);
    digest_scripts(sim, &digest);
    for (uint32_t id = 0; id < state->players.count; id++) {
        const struct input *input = &sim_player(sim, id)->input;
        if (input->held >> KOMA_OWN_BUTTON || input->heard)
            DIGEST(&digest, SECTION_BUTTONS, id, input->held >> KOMA_OWN_BUTTON, input->heard);
    }
    if (koma_world_lost(world))
        DIGEST(&digest, SECTION_LOST);
    return digest_end(&digest);
}

/* ---- Keys ---- */

static void key_actors(const struct sim *sim, struct digest *digest)
{
    for (uint32_t id = sim->state.players.count; id < sim->state.actors.count; id++) {
        const struct actor *actor = sim_actor(sim, id);
        if (!(actor->flags & ACTOR_ALIVE))
            continue;
        DIGEST(digest, id, actor->scene, actor->flags & ACTOR_HIDDEN);
        if (actor_wanders(sim, id))
            digest_own_vars(sim, id, digest);
        else
            digest_actor(sim, id, actor, digest);
    }
}

static bool is_wanderer(const struct sim *sim, uint32_t id)
{
    return id < CONTACT_WALL && actor_wanders(sim, id);
}

static void key_contacts(const struct sim *sim, const contact_array *contacts,
                         struct digest *digest)
{
    for (uint32_t i = 0; i < contacts->count; i++) {
        const struct contact *contact = &contacts->at[i];
        if (!is_wanderer(sim, contact->self) && !is_wanderer(sim, contact->other))
            DIGEST(digest, contact->self, contact->other, contact->phase, contact->waiting,
                   contact->start, contact->surface);
    }
}

static void key_details(const struct sim *sim, struct digest *digest)
{
    const struct restartable_state *now = &sim->state.restartable;
    DIGEST(digest, now->random);
    for (uint32_t id = 0; id < sim->state.players.count; id++) {
        const struct player_control *control = &sim_player(sim, id)->control;
        struct actor actor = *sim_actor(sim, id);
        actor.dir = 0;
        digest_actor(sim, id, &actor, digest);
        DIGEST(digest, control->dashing, control->kept.count, (uint32_t)control->arrival_tags,
               (uint32_t)(control->arrival_tags >> 32));
    }
    digest_jumps(sim, digest);
    key_contacts(sim, &now->contacts, digest);
    key_contacts(sim, &now->parked, digest);
}

uint64_t world_key(const koma_world *world, uint32_t parts)
{
    const struct sim *sim = &world->sim;
    const struct restartable_state *now = &sim->state.restartable;
    struct digest digest;
    digest_begin(sim, &digest);
    DIGEST(&digest, now->scene, now->finished);
    if (parts & KEY_SCRIPTS) {
        digest_changes(sim, &digest);
        digest_visits(sim, &digest);
        digest_windows(sim, &digest);
    }
    for (uint32_t i = 0; i < now->scripts.threads.count; i++)
        if (parts & (now->scripts.threads.at[i].state == THREAD_ENDED ? KEY_DETAILS : KEY_SCRIPTS))
            digest_thread(sim, &now->scripts.threads.at[i], &digest);
    if (parts & KEY_ACTORS)
        key_actors(sim, &digest);
    for (uint32_t id = 0; (parts & KEY_FACING) && id < sim->state.players.count; id++)
        DIGEST(&digest, (uint32_t)sim_actor(sim, id)->dir);
    if (parts & KEY_DETAILS)
        key_details(sim, &digest);
    return digest_end(&digest);
}
