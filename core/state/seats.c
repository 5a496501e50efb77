#include "core/state/seats.h"

#include <stdio.h>
#include <string.h>

#include "core/state/actor.h"
#include "core/state/walk_order.h"

uint32_t player_nearest(const struct sim *sim, const koma_vec *at)
{
    uint32_t nearest = FIRST_PLAYER;
    int64_t least = INT64_MAX;
    FOR_EACH_PLAYER (sim, player) {
        const koma_vec way = at ? vec_sub(sim_actor(sim, player->id)->at, *at) : (koma_vec){0, 0};
        if (player_stays(player) && vec_dot(way, way) < least) {
            least = vec_dot(way, way);
            nearest = player->id;
        }
    }
    return nearest;
}

/* Whether anyone else is in a game that is still going on. */
static bool has_company(const struct sim *sim, uint32_t id)
{
    FOR_EACH_PLAYER (sim, player) {
        if (player->id != id && player->present)
            return !sim->state.restartable.finished;
    }
    return false;
}

void restart_request(struct sim *sim, uint32_t player)
{
    if (has_company(sim, player))
        sim->requests.lone_restarts |= player_bit(player);
    else
        sim->requests.restart = true;
}

void player_renew(const struct sim *sim, uint32_t id, uint32_t scene)
{
    struct actor *actor = sim_actor(sim, id);
    struct actor newcomer = actor_from_placement(sim, &sim->map->scenes.at[scene].player, scene);
    newcomer.dir = actor->dir;
    newcomer.random = actor->random;
    newcomer.flags = ACTOR_ALIVE;
    *actor = newcomer;
}

static void forget_in(struct items values, uint32_t id)
{
    for (uint32_t i = 0; i < values.count; i++)
        if (value_type(values.at[i]) == VALUE_ACTOR && value_id(values.at[i]) == id)
            values.at[i] = value_make(VALUE_NONE, 0);
}

void seat_forget_last_player(struct sim *sim, uint32_t id)
{
    const struct restartable_state *now = &sim->state.restartable;
    const value_array *const holders[] = {&now->vars, &now->entry_vars, &now->remains.own_vars,
                                          &now->scripts.registers};
    if (sim->state.players.count == 1)
        return;
    for (size_t i = 0; i < LENGTH(holders); i++)
        forget_in((struct items){holders[i]->at, holders[i]->count}, id);
    forget_in((struct items){now->own_vars.at, sim->state.actors.count * sim->map->own_vars.count},
              id);
    for (uint32_t i = 0; i < now->heap.objects.count; i++)
        forget_in(heap_items(&now->heap, object_value(VALUE_LIST, HEAP_WORLD, i)), id);
    for (uint32_t i = 0; i < now->scripts.threads.count; i++) {
        struct subject *other = &now->scripts.threads.at[i].other;
        if (other->kind == SUBJECT_ACTOR && other->index == id)
            *other = (struct subject){.kind = SUBJECT_NOBODY};
    }
}

void player_clear(struct player *player)
{
    if (!player->present)
        player->input = (struct input){0};
    player->control = (struct player_control){0};
    player->screen = (struct screen_looks){0};
    window_shut(&player->window);
    player->joining = player->pointer_used = player->input_taken = false;
}

void players_depart(struct sim *sim)
{
    FOR_EACH_PLAYER (sim, player) {
        if (player_stays(player) || !sim_allocated(sim, ARRAY_PUSH(&sim->changed, player->id)))
            continue;
        walk_order_cancel(sim, player->id);
        sim_actor(sim, player->id)->flags |= ACTOR_DOOMED;
        player_clear(player);
    }
}

struct player_name player_name(const struct sim *sim, uint32_t id)
{
    struct player_name name = {"player"};
    const struct player *player = sim_player(sim, id);
    const struct player *earlier = &sim->state.restart_point.players.at[id];
    const char *given = player->vacated && earlier->vacated ? earlier->name : player->name;
    if (*given)
        snprintf(name.text, sizeof name.text, "%s", given);
    else if (sim->state.players.count > 1)
        snprintf(name.text, sizeof name.text, "Player %u", id + 1);
    return name;
}

bool name_suits_player(const char *name, size_t length)
{
    struct report ignored = {0};
    const struct line line = {.text = name, .length = length};
    return length <= KOMA_NAME_MAX && !memchr(name, '\t', length) && line_check(&line, &ignored);
}

bool player_name_read(struct words *words, char name[KOMA_NAME_MAX + 1])
{
    char plain[2 * KOMA_NAME_MAX];
    struct word quoted;
    if (!words_text(words, "name", &quoted))
        return false;
    const size_t length = quoted.length <= sizeof plain ? word_unescape(quoted, plain) : SIZE_MAX;
    if (!name_suits_player(plain, length))
        return words_fail(words, quoted, "a player's name has at most %d bytes, and no tab",
                          KOMA_NAME_MAX);
    memcpy(name, plain, length);
    name[length] = '\0';
    return true;
}

koma_color seat_color(uint32_t id)
{
    /* All are exact among 256 colours, and the first six have a hue each among 16. */
    static const uint32_t COLORS[] = {0xffd700, 0x00d7ff, 0xff5f5f, 0x5fff5f, 0xff87ff, 0x8787ff,
                                      0xff8700, 0x00ffaf, 0xff5faf, 0xd7ff87, 0xaf5fff, 0xd7af87,
                                      0x00afaf, 0xffafaf, 0x87af00, 0xafd7ff};
    return KOMA_RGB(COLORS[id % LENGTH(COLORS)]);
}
