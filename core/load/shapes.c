/* The settings that give an actor its shape. */
#include "core/load/loader.h"

static const struct outline_rule {
    enum setting key;
    koma_shape_kind kind;
    uint32_t points_min, points_max;
    const char *form;
} OUTLINE_RULES[] = {
    {SETTING_SEGMENT, KOMA_SHAPE_SEGMENT, 2, 2, "a segment has 2 points: segment=X,Y,X,Y"},
    {SETTING_POLYGON, KOMA_SHAPE_POLYGON, 3, SHAPE_POINTS_MAX,
     "a polygon has from 3 to 256 points: polygon=X,Y,X,Y,X,Y,..."},
    {SETTING_CURVE, KOMA_SHAPE_CURVE, 3, 4, "a curve has 3 or 4 points: curve=X,Y,X,Y,X,Y"},
};

_Static_assert(SHAPE_POINTS_MAX == 256, "a message above gives this limit");

static bool read_rect(const struct settings *settings, struct shape *shape)
{
    struct word pair[2];
    koma_vec size;
    if (!settings_pair(settings, SETTING_RECT, "WIDTH,HEIGHT", pair) ||
        !words_fixed(settings->words, pair[0], "width", 2 * SHAPE_HALF_MIN, 2 * SHAPE_HALF_MAX,
                     &size.x) ||
        !words_fixed(settings->words, pair[1], "height", 2 * SHAPE_HALF_MIN, 2 * SHAPE_HALF_MAX,
                     &size.y))
        return false;
    *shape = (struct shape){.kind = KOMA_SHAPE_RECT, .half = vec_scale(size, 1, 2)};
    return true;
}

static bool read_circle(const struct settings *settings, struct shape *shape)
{
    koma_fixed radius = 0;
    if (!settings_has(settings, SETTING_CIRCLE) ||
        !words_fixed(settings->words, settings->values[SETTING_CIRCLE], "radius", SHAPE_HALF_MIN,
                     SHAPE_HALF_MAX, &radius))
        return false;
    *shape = (struct shape){.kind = KOMA_SHAPE_CIRCLE, .half = {radius, radius}};
    return true;
}

static bool read_points(struct loader *loader, struct word whole, const struct outline_rule *rule)
{
    const struct words *words = &loader->words;
    struct word list = whole;
    uint32_t count = 0;
    for (bool more = true; more; count++) {
        struct word x;
        struct word y;
        koma_vec point;
        if (count == rule->points_max || !word_split(&list, ',', &x))
            return words_fail(words, whole, "%s", rule->form);
        more = word_split(&list, ',', &y);
        if (!words_fixed(words, x, "point's x", -SHAPE_HALF_MAX, SHAPE_HALF_MAX, &point.x) ||
            !words_fixed(words, y, "point's y", -SHAPE_HALF_MAX, SHAPE_HALF_MAX, &point.y) ||
            !LOADER_PUSH(loader, &loader->map->points, MAP_POINTS_MAX, "points in shapes", point))
            return false;
    }
    return count >= rule->points_min || words_fail(words, whole, "%s", rule->form);
}

static bool read_outline(struct loader *loader, const struct settings *settings,
                         const struct outline_rule *rule, struct shape *shape)
{
    const point_array *points = &loader->map->points;
    const uint32_t first = points->count;
    if (!settings_has(settings, rule->key) ||
        !read_points(loader, settings->values[rule->key], rule))
        return false;

    bool has_size = false;
    for (uint32_t i = first + 1; i < points->count; i++)
        has_size |= !vec_equal(points->at[i], points->at[first]);
    if (!has_size)
        return words_fail(&loader->words, settings->values[rule->key],
                          "all the points of this shape are the same");
    *shape = (struct shape){.kind = rule->kind, .points = {first, points->count - first}};
    return true;
}

void shapes_read(struct loader *loader, const struct settings *settings, struct shape *shape)
{
    uint32_t given = (uint32_t)read_rect(settings, shape) + read_circle(settings, shape);
    for (size_t i = 0; i < LENGTH(OUTLINE_RULES); i++)
        given += read_outline(loader, settings, &OUTLINE_RULES[i], shape);
    if (given > 1)
        loader_fail(loader, "an actor has one shape, and this has %u", given);
    if (given > 0)
        report_allocated(loader->report, shape_finish(shape, &loader->map->points));

    settings_flag(settings, SETTING_ONEWAY, &shape->oneway);
    if (shape->oneway && shape->kind != KOMA_SHAPE_SEGMENT)
        loader_fail(loader, "only a segment can be oneway");
}
