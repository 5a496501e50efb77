#include "core/script/cache.h"

struct script_cache *script_cache_of(koma_world *world)
{
    if (world->script_cache)
        return world->script_cache;
    struct script_cache *cache = calloc(1, sizeof *cache);
    /* With room for the census, no `count` in a script can fail. */
    if (world_allocated(world,
                        cache && ARRAY_RESIZE(&cache->census.kinds, world->map->kinds.count)))
        world->script_cache = cache;
    else
        script_cache_destroy(cache);
    return world->script_cache;
}

void script_cache_destroy(struct script_cache *cache)
{
    if (!cache)
        return;
    ARRAY_FREE(&cache->polled);
    census_free(&cache->census);
    table_free(&cache->thread_index);
    ARRAY_FREE(&cache->message);
    free(cache);
}
