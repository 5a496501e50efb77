#include "core/compile/main_loops.h"

#include "core/compile/deeds.h"

bool main_loops_find(const koma_map *map)
{
    if (map->seat_count == 1)
        return true;
    struct deeds *scripts = deeds_of_scripts(map);
    if (!scripts)
        return false;
    struct statement *statements = map->program->statements.at;
    uint32_t unmarked = NONE; /* the first since the block's first main loop */
    for (uint32_t i = 0, last; i < map->program->statements.count; i = last + 1) {
        const bool loops = statements[i].verb == VERB_WHILE;
        uint32_t flags = 0;
        last = loops ? statements[i].branch : i;
        for (uint32_t k = i; k <= last; k++)
            flags |= deeds_of_statement(map, scripts, &statements[k]).flags;

        if (statements[i].verb == VERB_RETURN) {
            unmarked = NONE;
        } else if (loops && (flags & DEED_BLOCKS)) {
            statements[i].is_main_loop = true;
            unmarked = unmarked == NONE ? i : unmarked;
            for (uint32_t k = i; k <= last; k++)
                statements[k].is_past_set_up = true;
        } else if (flags & DEED_RESTARTS) {
            for (; unmarked <= last; unmarked++)
                statements[unmarked].is_past_set_up = true;
        }
    }
    free(scripts);
    return true;
}
