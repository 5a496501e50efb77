#include "core/map/buttons.h"

const char *const BUTTON_NAMES[BUTTON_COUNT] = {
    [KOMA_LEFT] = "left",       [KOMA_RIGHT] = "right",   [KOMA_UP] = "up",
    [KOMA_DOWN] = "down",       [KOMA_ACTION] = "action", [KOMA_DASH] = "dash",
    [KOMA_POINTER] = "pointer",
};

static uint32_t find_button(const koma_map *map, struct word name)
{
    const uint32_t own = map_find(map, NAME_BUTTON, NONE, name.text, name.length);
    return own != NONE ? KOMA_OWN_BUTTON + own : word_find(name, BUTTON_NAMES, BUTTON_COUNT);
}

bool map_read_button(const koma_map *map, const struct words *words, struct word name,
                     uint32_t *button)
{
    *button = find_button(map, name);
    if (*button != NONE)
        return true;
    struct nearest nearest = nearest_to(name.text, name.length);
    for (uint32_t i = 0; i < map_button_count(map); i++)
        nearest_offer(&nearest, koma_map_button(map, (koma_button)i).name);
    return words_unknown(words, name, "button", nearest.best);
}

const char *koma_button_name(koma_button button)
{
    return (uint32_t)button < BUTTON_COUNT ? BUTTON_NAMES[button] : NULL;
}

koma_button_info koma_map_button(const koma_map *map, koma_button button)
{
    const uint32_t index = (uint32_t)button - KOMA_OWN_BUTTON;
    if (index >= map->buttons.count)
        return (koma_button_info){koma_button_name(button), koma_button_name(button), ""};
    const struct button *own = &map->buttons.at[index];
    return (koma_button_info){map_text(map, own->name),
                              map_text(map, own->label ? own->label : own->name),
                              map_text(map, own->key)};
}

bool koma_map_find_button(const koma_map *map, const char *name, koma_button *button)
{
    const uint32_t found = find_button(map, word_of(name));
    if (found != NONE)
        *button = (koma_button)found;
    return found != NONE;
}
