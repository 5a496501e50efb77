/*
 * The facts about visits, outermost first. Each names the scene to come back to, and after the word
 * `player` says how the player was there:
 *
 *     visit field scene-ticks=310 player at=144,80 dir=0
 */
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/state/visit.h"

static void put_heard(const struct fact_writer *writer, uint32_t heard)
{
    for (uint32_t button = 0; button < map_button_count(writer->map); button++)
        if (heard & button_bit((koma_button)button))
            buffer_format(writer->out, " heard=%s",
                          koma_map_button(writer->map, (koma_button)button).name);
}

/* False for any other setting. A button that the map lacks is left out. */
static bool read_heard(const struct fact_reader *reader, struct word setting, uint32_t *heard)
{
    if (!setting_is(&setting, "heard"))
        return false;
    for (uint32_t button = 0; button < map_button_count(reader->map); button++)
        if (names_equal(setting, word_of(koma_map_button(reader->map, (koma_button)button).name)))
            *heard |= button_bit((koma_button)button);
    return true;
}

void visits_write(const struct fact_writer *writer)
{
    const struct restartable_state *now = &writer->sim->state.restartable;
    for (uint32_t i = 0, first_touch = 0; i < now->visits.count; i++) {
        const struct visit *visit = &now->visits.at[i];
        const struct actor fresh = player_as_placed(writer->sim, visit->player.scene);
        begin_fact(writer, FACT_VISIT);
        put_word(writer, " ", writer->map->scenes.at[visit->player.scene].name);
        members_write(VISIT_MEMBERS, visit, NULL, writer->out);
        put_arrival_tags(writer, visit->arrival_tags);
        put_heard(writer, visit->heard);
        buffer_text(writer->out, " player");
        put_differences(writer, &visit->player, &fresh);
        end_fact(writer);
        visit_touches_write(writer, visit, first_touch);
        first_touch += visit->touch_count;
    }
}

/* The player's own actor stands in while the settings are read. */
static bool take_player(struct fact_reader *reader, uint32_t scene, struct actor *player)
{
    struct actor *actor = sim_actor(reader->sim, FIRST_PLAYER);
    const struct actor present = *actor;
    *actor = player_as_placed(reader->sim, scene);
    const bool read = player_read(reader);
    actor_mend(reader, FIRST_PLAYER);
    *player = *actor;
    *actor = present;
    return read;
}

bool visit_read(struct fact_reader *reader)
{
    struct words *words = &reader->words;
    struct restartable_state *now = &reader->sim->state.restartable;
    struct visit visit = {0};
    uint32_t scene;
    if (now->visits.count == VISIT_DEPTH_MAX)
        return words_fail(words, words_rest(words), "there are more than %d visits",
                          VISIT_DEPTH_MAX);
    if (take_name(reader, NAME_SCENE, &scene)) {
        while (!words_accept(words, "player")) {
            const struct word setting = words_next(words);
            if (!read_arrival_tag(reader, setting, &visit.arrival_tags) &&
                !read_heard(reader, setting, &visit.heard) &&
                !members_read(VISIT_MEMBERS, words, setting, &visit))
                return false;
        }
        if (!take_player(reader, scene, &visit.player))
            return false;
    } else if (reader_drops(reader)) {
        /* With its scene gone, the player comes back to the start of the first. */
        visit.player = player_as_placed(reader->sim, 0);
    } else {
        return false;
    }
    return reader_allocated(reader, ARRAY_PUSH(&now->visits, visit));
}

static bool visits_are_sound(const struct fact_reader *reader)
{
    const struct restartable_state *now = &reader->sim->state.restartable;
    for (uint32_t i = 0; i < now->visits.count; i++) {
        for (uint32_t j = 0; j < i; j++)
            if (now->visits.at[j].player.scene == now->visits.at[i].player.scene)
                return false;
        if (now->visits.at[i].player.scene == now->scene)
            return false;
    }
    return !reader->moment.displaced;
}

/* Where an edit has taken a scene away, every visit is over, and the player is back where the
 * first began. */
void visits_mend(struct fact_reader *reader)
{
    struct restartable_state *now = &reader->sim->state.restartable;
    if (now->visits.count > 0 && !visits_are_sound(reader)) {
        *sim_actor(reader->sim, FIRST_PLAYER) = now->visits.at[0].player;
        now->scene = now->visits.at[0].player.scene;
        now->scripts.scene_ticks = now->visits.at[0].scene_ticks;
        now->visits.count = 0;
        reader->moment.ends_visits = true;
        /* As after a `leave`. So undoing the edit does not lead back into a scene with no exit. */
        reader->sim->state.entries++;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < now->scripts.threads.count; i++) {
        struct thread *thread = &now->scripts.threads.at[i];
        if (thread->state == THREAD_SPEAKING && thread->visits < now->visits.count)
            thread->state = THREAD_QUEUED;
        if (thread->visits <= now->visits.count)
            now->scripts.threads.at[kept++] = *thread;
    }
    now->scripts.threads.count = kept;
}
