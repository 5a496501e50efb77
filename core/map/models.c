#include "core/map/models.h"

#include <string.h>

#include "core/map/map.h"

static const char *const BUILT_IN_NAMES[MODEL_COUNT] = {
#define MODEL_NAME(model, name, function, properties) [model] = (name),
    MODEL_TABLE(MODEL_NAME)
#undef MODEL_NAME
};

static uint32_t own_count(const koma_map *map)
{
    return map && map->rules ? map->rules->model_count : 0;
}

const char *model_name(const koma_map *map, uint32_t model)
{
    if (model < MODEL_COUNT)
        return BUILT_IN_NAMES[model];
    const uint32_t own = model - KOMA_OWN_MODEL;
    return own < own_count(map) ? map->rules->models[own].name : NULL;
}

bool model_is_hidden(const koma_map *map, uint32_t model)
{
    for (uint32_t i = 0; model < MODEL_COUNT && i < own_count(map); i++)
        if (strcmp(map->rules->models[i].name, BUILT_IN_NAMES[model]) == 0)
            return true;
    return false;
}

bool model_read(const koma_map *map, const struct words *words, struct word word, uint32_t *model)
{
    /* A game's own come first, so that a model that koma gains later cannot take their names. */
    const uint32_t own = own_count(map);
    const char *names[KOMA_OWN_MODELS_MAX + MODEL_COUNT];
    for (uint32_t i = 0; i < own; i++)
        names[i] = map->rules->models[i].name;
    memcpy(names + own, BUILT_IN_NAMES, sizeof BUILT_IN_NAMES);

    uint32_t index = 0;
    if (!words_keyword(words, word, "movement model", names, own + MODEL_COUNT, &index))
        return false;
    *model = index < own ? KOMA_OWN_MODEL + index : index - own;
    return true;
}
