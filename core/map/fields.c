#include "core/map/fields.h"

#include "core/base/array.h"

uint32_t field_find(struct word name, uint32_t uses)
{
    for (uint32_t field = 0; field < FIELD_COUNT; field++)
        if ((FIELDS[field].uses & uses) && word_is(name, FIELDS[field].name))
            return field;
    return NONE;
}
