#include "tui/draw/regions.h"

void regions_add(struct regions *regions, struct area area, enum control control, uint32_t index)
{
    if (regions->count < REGIONS_MAX)
        regions->at[regions->count++] = (struct region){area, control, index};
}

void regions_keep_only(struct regions *regions, enum control control)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < regions->count; i++)
        if (regions->at[i].control == control)
            regions->at[kept++] = regions->at[i];
    regions->count = kept;
}

struct region regions_find(const struct regions *regions, int32_t column, int32_t row)
{
    for (uint32_t i = regions->count; i-- > 0;)
        if (area_holds(regions->at[i].area, column, row))
            return regions->at[i];
    return (struct region){.control = CONTROL_NONE};
}
