/* The facts about what a player has besides an actor and a window: a seat, controls, input and a
 * view. */
#include "core/move/camera.h"
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/state/seats.h"

/* ---- Seats ---- */

bool seat_is_plain(const struct sim *sim, uint32_t id)
{
    const struct player *player = sim_player(sim, id);
    return id == FIRST_PLAYER && player_stays(player) && !player->joining && !player->is_new &&
           !*player->name && player_is_in(sim, id);
}

bool seat_has_character(const struct sim *sim, uint32_t id)
{
    const struct player *player = sim_player(sim, id);
    return id == FIRST_PLAYER || sim_actor(sim, id)->flags || (*player->name && !player->vacated);
}

void seat_write(const struct fact_writer *writer)
{
    const struct player *player = sim_player(writer->sim, writer->player);
    if (seat_is_plain(writer->sim, player->id))
        return;
    begin_fact(writer, FACT_SEAT);
    const uint32_t scene = seat_has_character(writer->sim, player->id)
                               ? sim_actor(writer->sim, player->id)->scene
                               : writer->sim->state.restartable.scene;
    put_word(writer, " ", writer->map->scenes.at[scene].name);
    members_write(SEAT_MEMBERS, player, NULL, writer->out);
    buffer_text(writer->out, player_is_in(writer->sim, player->id) ? " name=" : " out name=");
    buffer_json(writer->out, player->name, strlen(player->name));
    end_fact(writer);
}

bool seat_read(struct fact_reader *reader)
{
    struct words *words = &reader->words;
    struct player *player = world_player(reader->world);
    const uint32_t current = reader->sim->state.restartable.scene;
    uint32_t scene = current;
    bool is_out = false;
    if (!take_name(reader, NAME_SCENE, &scene) && !reader_forgives(reader))
        return false;
    player->present = false;
    while (!words_done(words)) {
        struct word setting = words_next(words);
        const bool is_name = setting_is(&setting, "name");
        words->at = is_name ? setting.text : words->at;
        if (!is_name && word_is(setting, "out"))
            is_out = true;
        else if (is_name ? !player_name_read(words, player->name)
                         : !members_read(SEAT_MEMBERS, words, setting, player))
            return false;
    }
    struct actor *actor = sim_actor(reader->sim, player->id);
    *actor = player_as_placed(reader->sim, is_out && scene != NONE ? scene : current);
    actor->flags = is_out ? 0 : actor->flags;
    return true;
}

void seat_mend(const struct fact_reader *reader)
{
    if (!seat_has_character(reader->sim, reader->sim->selected))
        player_clear(world_player(reader->world));
}

/* ---- Controls ---- */

void put_arrival_tags(const struct fact_writer *writer, uint64_t tags)
{
    for (uint32_t tag = 0; tag < writer->map->tags.count; tag++)
        if (tags >> tag & 1)
            put_word(writer, " arrived-on=", writer->map->tags.at[tag]);
}

bool read_arrival_tag(const struct fact_reader *reader, struct word setting, uint64_t *tags)
{
    if (!setting_is(&setting, "arrived-on"))
        return false;
    const uint32_t tag = map_find(reader->map, NAME_TAG, NONE, setting.text, setting.length);
    if (tag != NONE)
        *tags |= UINT64_C(1) << tag;
    return true;
}

void control_write(const struct fact_writer *writer)
{
    const struct player_control *control = &sim_player(writer->sim, writer->player)->control;
    const uint32_t start = begin_fact(writer, FACT_CONTROL);
    const uint32_t bare = writer->out->bytes.count;
    members_write(CONTROL_MEMBERS, control, NULL, writer->out);
    put_arrival_tags(writer, control->arrival_tags);
    end_fact_unless_bare(writer, start, bare);
}

bool control_read(struct fact_reader *reader)
{
    struct player_control *control = &world_player(reader->world)->control;
    while (!words_done(&reader->words)) {
        const struct word setting = words_next(&reader->words);
        if (!read_arrival_tag(reader, setting, &control->arrival_tags) &&
            !members_read(CONTROL_MEMBERS, &reader->words, setting, control))
            return false;
    }
    return true;
}

void input_and_view_write(const struct fact_writer *writer)
{
    const struct player *player = sim_player(writer->sim, writer->player);
    const uint32_t start = begin_fact(writer, FACT_INPUT);
    const uint32_t bare = writer->out->bytes.count;
    members_write(INPUT_MEMBERS, &player->input, NULL, writer->out);
    /* The numbers above count the game's own buttons in this order, which an edit may change. */
    for (uint32_t i = 0; writer->out->bytes.count > bare && i < writer->map->buttons.count; i++)
        put_word(writer, " button=", writer->map->buttons.at[i].name);
    end_fact_unless_bare(writer, start, bare);

    /* The camera's corner follows from the rest, unless a caller has just moved the player. */
    struct player usual = {.id = player->id, .view = player->view, .camera = player->camera};
    camera_place(writer->sim, &usual);
    usual.view = usual.camera.lead = (koma_vec){0, 0};
    usual.camera.centred = false;
    members_fact_write(writer, FACT_VIEW, VIEW_MEMBERS, player, &usual);
}

static bool has_no_repeat(const struct press_order *order)
{
    uint32_t seen = 0;
    for (uint8_t i = 0; i < order->count; i++)
        seen |= button_bit(order->buttons[i]);
    return __builtin_popcount(seen) == order->count;
}

bool input_read(struct fact_reader *reader)
{
    struct input *input = &world_player(reader->world)->input;
    uint32_t buttons[OWN_BUTTONS_MAX];
    uint32_t count = 0;
    while (!words_done(&reader->words)) {
        struct word setting = words_next(&reader->words);
        if (count < OWN_BUTTONS_MAX && setting_is(&setting, "button"))
            buttons[count++] =
                map_find(reader->map, NAME_BUTTON, NONE, setting.text, setting.length);
        else if (!members_read(INPUT_MEMBERS, &reader->words, setting, input))
            return false;
    }
    input_renumber(input, buttons, count);
    return (has_no_repeat(&input->order) && has_no_repeat(&input->next.order)) ||
           words_fail(&reader->words, words_rest(&reader->words),
                      "a direction stands twice in an order of presses");
}

bool view_read(struct fact_reader *reader)
{
    reader->moment.views[reader->sim->selected] = reader->words;
    return take_members(reader, VIEW_MEMBERS, world_player(reader->world));
}

/* Reads the fact again, so that a corner that it gives replaces the one that is worked out. */
bool view_mend(struct fact_reader *reader)
{
    camera_place(reader->sim, world_player(reader->world));
    if (!reader->moment.views[reader->sim->selected].line.text)
        return true;
    reader->words = reader->moment.views[reader->sim->selected];
    return take_members(reader, VIEW_MEMBERS, world_player(reader->world));
}
