#include "tui/files/program.h"

#include <string.h>

#include "core/koma_rules.h"

#define KOMA_NAME "koma"

static const koma_bundled_map NO_MAPS[] = {{0}};

static koma_game current = {.name = KOMA_NAME, .maps = NO_MAPS};

static const char *default_name(const koma_game *game, const char *path)
{
    if (game->rules && game->rules->name)
        return game->rules->name;
    const char *slash = path ? strrchr(path, '/') : NULL;
    const char *file = slash ? slash + 1 : path;
    return file && *file ? file : "game";
}

void program_set(const koma_game *game, const char *path)
{
    current = *game;
    if (!game->name || !*game->name)
        current.name = default_name(game, path);
    if (!game->maps)
        current.maps = NO_MAPS;
    if (game->map)
        current.default_map = current.name;
}

const koma_game *program(void)
{
    return &current;
}

bool program_is_koma(void)
{
    return !current.rules && !current.map && strcmp(current.name, KOMA_NAME) == 0;
}

bool program_owns_map(const char *name)
{
    return current.map && strcmp(name, current.name) == 0;
}
