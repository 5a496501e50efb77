#include "core/save/lost_touches.h"

#include <string.h>

#include "core/base/sort.h"
#include "core/script/run.h"
#include "core/state/contact.h"

struct scene_contact {
    uint32_t scene;
    struct contact contact; /* its phase says whether it is to end */
};

struct noted_hearing {
    uint32_t line;
    struct hearing hearing;
};

bool lost_touches_note(struct lost_touches *lost, uint32_t line)
{
    return lost->stage != LOST_TOUCHES_NOTED || table_add_number(&lost->lines, line);
}

static bool is_above_line(const void *noted, const void *line)
{
    return ((const struct noted_hearing *)noted)->line < *(const uint32_t *)line;
}

static bool is_lost(const struct lost_touches *lost, uint32_t line, struct hearing hearing)
{
    const uint32_t at = SEARCH_SORTED(&lost->hearings, &line, is_above_line);
    return table_has_number(&lost->lines, line) ||
           (at < lost->hearings.count && lost->hearings.at[at].line == line &&
            hearings_clash(lost->hearings.at[at].hearing, hearing));
}

bool lost_touches_take(struct lost_touches *lost, struct sim *sim, uint32_t line,
                       struct contact contact, struct hearing hearing, uint32_t scene)
{
    if (lost->stage == LOST_TOUCHES_NOTED) {
        sim_allocated(sim, ARRAY_PUSH(&lost->hearings, (struct noted_hearing){line, hearing}));
        return false;
    }
    const bool ends = is_lost(lost, line, hearing);
    lost->any_has_ended |= ends;
    contact.phase = ends ? KOMA_ENDED : KOMA_LASTS;
    sim_allocated(sim, ARRAY_PUSH(&lost->contacts, (struct scene_contact){scene, contact}));
    return ends;
}

static int compare_scene_contacts(const void *left, const void *right)
{
    const struct scene_contact *a = left;
    const struct scene_contact *b = right;
    if (a->scene != b->scene)
        return sign32((int64_t)a->scene - b->scene);
    return (contact_key(&a->contact) > contact_key(&b->contact)) -
           (contact_key(&a->contact) < contact_key(&b->contact));
}

/* Handlers act on the current scene, so theirs is made current while they run. */
static void run_leaves_elsewhere(koma_world *world, uint32_t scene)
{
    struct sim *sim = &world->sim;
    struct restartable_state *now = &sim->state.restartable;
    const uint32_t current = now->scene;
    const size_t size = sim->state.players.count * sizeof(struct actor);
    struct actor players[KOMA_PLAYERS_MAX];
    memcpy(players, sim->state.actors.at, size);
    for (uint32_t i = 0; i < now->visits.count; i++)
        if (now->visits.at[i].player.scene == scene)
            *sim_actor(sim, FIRST_PLAYER) = now->visits.at[i].player;
    now->scene = scene;
    world_enter_scene(world);
    if (!sim_stopped(sim))
        scripts_run_leaves(&world->scripts);
    memcpy(sim->state.actors.at, players, size);
    now->scene = current;
    world_enter_scene(world);
}

/* Lists one scene's contacts as the state's, and gives the first after them. */
static uint32_t end_in_scene(const struct lost_touches *lost, koma_world *world, uint32_t first)
{
    struct sim *sim = &world->sim;
    struct restartable_state *now = &sim->state.restartable;
    const uint32_t scene = lost->contacts.at[first].scene;
    bool any_ends = false;
    now->contacts.count = 0;
    for (; first < lost->contacts.count && lost->contacts.at[first].scene == scene; first++) {
        any_ends |= lost->contacts.at[first].contact.phase == KOMA_ENDED;
        sim_allocated(sim, ARRAY_PUSH(&now->contacts, lost->contacts.at[first].contact));
    }
    if (any_ends && scene == now->scene)
        scripts_run_leaves(&world->scripts);
    else if (any_ends)
        run_leaves_elsewhere(world, scene);
    return first;
}

bool lost_touches_end(struct lost_touches *lost, koma_world *world)
{
    struct sim *sim = &world->sim;
    struct restartable_state *now = &sim->state.restartable;
    if (lost->contacts.count == 0)
        return false;
    sort_stably(lost->contacts.at, lost->contacts.count, sizeof *lost->contacts.at,
                compare_scene_contacts);
    const contact_array own = now->contacts;
    now->contacts = (contact_array){0};
    for (uint32_t first = 0; first < lost->contacts.count && !scripts_halted(sim);)
        first = end_in_scene(lost, world, first);
    ARRAY_FREE(&now->contacts);
    now->contacts = own;
    lost->contacts.count = 0;
    /* An edit takes the player nowhere. */
    sim->requests = NO_REQUESTS;
    return true;
}

void lost_touches_free(struct lost_touches *lost)
{
    table_free(&lost->lines);
    ARRAY_FREE(&lost->hearings);
    ARRAY_FREE(&lost->contacts);
}
