/* A game's own buttons. */
#include "core/map/buttons.h"
#include "core/base/keys.h"
#include "core/load/loader.h"

/* Why no game may have a key, or NULL. */
static const char *key_refusal(uint32_t code)
{
    if (code == CODE_ESCAPE)
        return "Esc always pauses the game";
    if (code == CODE_SHIFT)
        return "most terminals do not report Shift by itself";
    if (code >= CODE_LEFT && code <= CODE_DOWN)
        return "the arrows are the buttons left, right, up and down already";
    return NULL;
}

static bool check_key(struct loader *loader, struct word key)
{
    const koma_map *map = loader->map;
    const uint32_t code = key_named(key.text, key.length);
    if (!code)
        return words_fail(&loader->words, key,
                          "unknown key '%.*s'; give one character, or a name such as space, enter, "
                          "tab or f2",
                          WORD_ARGS(key));
    if (key_refusal(code))
        return words_fail(&loader->words, key, "%s; choose another key", key_refusal(code));
    for (uint32_t i = 0; i < map->buttons.count; i++) {
        const char *other = map_text(map, map->buttons.at[i].key);
        if (key_named(other, strlen(other)) == code)
            return words_fail(&loader->words, key, "the button '%s' has this key already",
                              map_name(map, NAME_BUTTON, i));
    }
    return true;
}

void buttons_declare(struct loader *loader)
{
    const struct word name = words_next(&loader->words);
    struct button button = {0};
    if (word_find(name, BUTTON_NAMES, BUTTON_COUNT) != NONE)
        words_fail(&loader->words, name, "'%.*s' is a built-in button; choose another name",
                   WORD_ARGS(name));
    else
        button.name = loader_new_name(loader, NAME_BUTTON, name);

    struct settings settings;
    settings_read(&settings, &loader->words, KEY(KEY) | KEY(LABEL), "a button");
    if (settings_has(&settings, SETTING_KEY)) {
        if (check_key(loader, settings.values[SETTING_KEY]))
            button.key = loader_store(loader, settings.values[SETTING_KEY]);
    } else if (button.name) {
        loader_fail(loader, "the button needs a key, as in key=i");
    }
    if (settings_has(&settings, SETTING_LABEL))
        button.label = loader_store_text(loader, settings.values[SETTING_LABEL]);
    if (LOADER_PUSH(loader, &loader->map->buttons, OWN_BUTTONS_MAX, "buttons", button))
        loader_declare(loader, NAME_BUTTON, loader->map->buttons.count - 1);
}
