#include "core/draw/regions.h"
#include "core/base/cell.h"

void regions_add(koma_regions *regions, koma_area area, koma_region_kind kind, uint32_t index)
{
    if (regions->count < KOMA_REGIONS_MAX)
        regions->at[regions->count++] = (koma_region){area, kind, index};
}

void regions_keep_only(koma_regions *regions, koma_region_kind kind)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < regions->count; i++)
        if (regions->at[i].kind == kind)
            regions->at[kept++] = regions->at[i];
    regions->count = kept;
}

koma_region koma_regions_find(const koma_regions *regions, int32_t column, int32_t row)
{
    for (uint32_t i = regions->count; i-- > 0;)
        if (area_holds(regions->at[i].area, column, row))
            return regions->at[i];
    return (koma_region){.kind = KOMA_REGION_WORLD};
}
