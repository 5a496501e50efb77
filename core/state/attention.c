#include "core/state/attention.h"

#include "core/state/actor.h"
#include "core/state/rules_changes.h"

static struct attention *attention_of(struct sim *sim)
{
    return &sim->state.restartable.attention;
}

/* NONE if there is none, or it has been removed. */
static uint32_t speaker_of(const struct sim *sim)
{
    return actor_resolve(sim, sim->state.restartable.attention.actor);
}

/* A ship steers by its `dir` and has no brakes, and a shot stops for nobody. */
static bool can_attend(const struct sim *sim, uint32_t id)
{
    const koma_model model = sim_actor(sim, id)->model;
    const bool is_shot = model_has(model, MODEL_FACES_BOUNCE) && !sim_traits(sim, id)->solid;
    return !model_has(model, MODEL_TURNS) && !is_shot;
}

void attention_turn_back(struct sim *sim)
{
    struct attention *attention = attention_of(sim);
    if (attention->turned && speaker_of(sim) != NONE)
        sim_actor_to_change(sim, speaker_of(sim))->dir = attention->own_dir;
    attention->turned = false;
    attention->own_dir = 0;
}

/* The actor is remembered, since its handler may have more to say after a `wait`. */
static void let_go(struct sim *sim)
{
    struct attention *attention = attention_of(sim);
    const uint32_t id = speaker_of(sim);
    attention_turn_back(sim);
    if (id != NONE && !vec_is_zero(attention->own_velocity) &&
        vec_is_zero(sim_actor(sim, id)->velocity))
        actor_set_velocity(sim, id, attention->own_velocity);
    *attention = (struct attention){
        .actor = attention->actor, .player = attention->player, .keeps_dir = attention->keeps_dir};
}

void attention_begin(struct sim *sim, uint32_t player, uint32_t id)
{
    if (!rules_have(sim, CHANGE_SPEAKER_ATTENDS))
        return;
    let_go(sim);
    *attention_of(sim) =
        (struct attention){.actor = actor_ref_of(sim, id), .player = (uint8_t)player};
}

void attention_note_page(struct sim *sim, uint32_t player, uint32_t id, bool narration)
{
    if (id == NONE && player != attention_of(sim)->player)
        return;
    if (id == NONE || !can_attend(sim, id) || !rules_have(sim, CHANGE_SPEAKER_ATTENDS)) {
        let_go(sim);
        return;
    }
    if (id != speaker_of(sim) || player != attention_of(sim)->player)
        attention_begin(sim, player, id);
    attention_of(sim)->attends = true;
    attention_of(sim)->faces |= !narration;
}

void attention_note_turn(struct sim *sim, uint32_t id)
{
    if (id != speaker_of(sim))
        return;
    attention_turn_back(sim);
    attention_of(sim)->keeps_dir = true;
}

void attention_note_walk(struct sim *sim, uint32_t id)
{
    struct attention *attention = attention_of(sim);
    if (id != speaker_of(sim))
        return;
    attention_turn_back(sim);
    attention->walks = attention->attends;
    attention->keeps_dir = false;
    attention->own_velocity = (koma_vec){0, 0};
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

void attention_update(struct sim *sim)
{
    struct attention *attention = attention_of(sim);
    if (!attention->attends)
        return;
    const struct player *player = sim_player(sim, attention->player);
    const uint32_t id = speaker_of(sim);
    if (!player->window.open || id == NONE || !actor_is_present(sim, id) || !can_attend(sim, id)) {
        let_go(sim);
        return;
    }
    struct actor *actor = sim_actor(sim, id);
    attention->walks &= (actor->flags & ACTOR_HAS_WALK_ORDER) != 0;
    if (attention->walks || (actor->flags & ACTOR_STEPPING))
        return;
    stand(attention, actor);
    face(attention, actor, sim_actor(sim, player->id)->at);
}
