#include "core/state/attention.h"

#include "core/state/actor.h"
#include "core/state/rules_changes.h"
#include "core/state/seats.h"

/* Seats that are empty too, since a speaker may have yet to be let go. */
#define FOR_EACH_SEAT(sim, each)                           \
    for (struct player * (each) = (sim)->state.players.at; \
         (each) < (sim)->state.players.at + (sim)->state.players.count; (each)++)

/* NONE if there is none, or it has been removed. */
static uint32_t speaker_of(const struct sim *sim, const struct player *player)
{
    return actor_resolve(sim, player->attention.actor);
}

/* A ship steers by its `dir` and has no brakes, and a shot stops for nobody. */
static bool can_attend(const struct sim *sim, uint32_t id)
{
    const koma_model model = sim_actor(sim, id)->model;
    const bool is_shot = model_has(model, MODEL_FACES_BOUNCE) && !sim_traits(sim, id)->solid;
    return !model_has(model, MODEL_TURNS) && !is_shot;
}

static void turn_back(struct sim *sim, struct player *player)
{
    struct attention *attention = &player->attention;
    if (attention->turned && speaker_of(sim, player) != NONE)
        sim_actor_to_change(sim, speaker_of(sim, player))->dir = attention->own_dir;
    attention->turned = false;
    attention->own_dir = 0;
}

void attention_turn_back(struct sim *sim)
{
    FOR_EACH_SEAT (sim, player)
        turn_back(sim, player);
}

/* Gives the speaker back what the talk has taken from it. */
static void restore(struct sim *sim, struct player *player)
{
    struct attention *attention = &player->attention;
    const uint32_t id = speaker_of(sim, player);
    turn_back(sim, player);
    if (id != NONE && !vec_is_zero(attention->own_velocity) &&
        vec_is_zero(sim_actor(sim, id)->velocity))
        actor_set_velocity(sim, id, attention->own_velocity);
    attention->own_velocity = (koma_vec){0, 0};
}

/* The actor is remembered, since its handler may have more to say after a `wait`. */
static void let_go(struct sim *sim, struct player *player)
{
    restore(sim, player);
    player->attention = (struct attention){.actor = player->attention.actor,
                                           .keeps_dir = player->attention.keeps_dir};
    sim->state.restartable.attending &= ~player_bit(player->id);
}

/* Any other talk with that actor yields. */
static void take_over(struct sim *sim, struct player *player, uint32_t id)
{
    FOR_EACH_SEAT (sim, other) {
        if (other != player && other->attention.attends && speaker_of(sim, other) == id) {
            restore(sim, other);
            other->attention.yields = true;
        }
    }
    player->attention.yields = false;
}

void attention_begin(struct sim *sim, uint32_t player, uint32_t id)
{
    if (!rules_have(sim, CHANGE_SPEAKER_ATTENDS))
        return;
    let_go(sim, sim_player(sim, player));
    take_over(sim, sim_player(sim, player), id);
    sim_player(sim, player)->attention = (struct attention){.actor = actor_ref_of(sim, id)};
}

void attention_note_page(struct sim *sim, uint32_t player, uint32_t id, bool narration)
{
    struct player *reader = sim_player(sim, player);
    if (id == NONE || !can_attend(sim, id) || !rules_have(sim, CHANGE_SPEAKER_ATTENDS)) {
        let_go(sim, reader);
        return;
    }
    if (id != speaker_of(sim, reader))
        attention_begin(sim, player, id);
    take_over(sim, reader, id);
    reader->attention.attends = true;
    reader->attention.faces |= !narration;
    sim->state.restartable.attending |= player_bit(player);
}

void attention_note_turn(struct sim *sim, uint32_t id)
{
    FOR_EACH_SEAT (sim, player) {
        if (id != speaker_of(sim, player))
            continue;
        turn_back(sim, player);
        player->attention.keeps_dir = true;
    }
}

void attention_note_walk(struct sim *sim, uint32_t id)
{
    FOR_EACH_SEAT (sim, player) {
        struct attention *attention = &player->attention;
        if (id != speaker_of(sim, player))
            continue;
        turn_back(sim, player);
        attention->walks = attention->attends;
        attention->keeps_dir = false;
        attention->own_velocity = (koma_vec){0, 0};
    }
}

static void stand(struct attention *attention, struct actor *actor)
{
    /* It stops by itself, and must not hang in the air. */
    if (actor_falls(actor))
        return;
    if (model_has(actor->model, MODEL_DRIFTS) && !vec_is_zero(actor->velocity))
        attention->own_velocity = actor->velocity;
    actor->velocity = (koma_vec){0, 0};
    /* A wanderer sets off on a new heading. */
    if (model_has(actor->model, MODEL_KEEPS_COURSE))
        actor->timer_ticks = 0;
}

static void face(struct attention *attention, struct actor *actor, koma_vec place)
{
    if (!attention->faces || attention->keeps_dir || vec_equal(place, actor->at))
        return;
    if (!attention->turned)
        attention->own_dir = actor->dir;
    attention->turned = true;
    actor->dir = vec_angle(vec_sub(place, actor->at));
}

static bool is_over(const struct sim *sim, const struct player *player)
{
    const uint32_t id = speaker_of(sim, player);
    return !player->window.open || id == NONE || !actor_is_present(sim, id) || !can_attend(sim, id);
}

static bool is_outranked(const struct sim *sim, const struct player *player)
{
    FOR_EACH_SEAT (sim, other) {
        if (other != player && other->attention.attends && !other->attention.yields &&
            other->attention.actor.id == player->attention.actor.id)
            return true;
    }
    return false;
}

static void hold(struct sim *sim, struct player *player)
{
    struct attention *attention = &player->attention;
    struct actor *actor = sim_actor(sim, speaker_of(sim, player));
    attention->walks &= (actor->flags & ACTOR_HAS_WALK_ORDER) != 0;
    attention->yields = attention->yields && is_outranked(sim, player);
    if (attention->yields || attention->walks || (actor->flags & ACTOR_STEPPING))
        return;
    stand(attention, actor);
    face(attention, actor, sim_actor(sim, player->id)->at);
}

void attention_update(struct sim *sim)
{
    if (!sim->state.restartable.attending)
        return;
    FOR_EACH_SEAT (sim, player)
        if (player->attention.attends && is_over(sim, player))
            let_go(sim, player);
    FOR_EACH_SEAT (sim, player)
        if (player->attention.attends)
            hold(sim, player);
}
