/* The settings that kinds, actors and the player share. */
#include <string.h>
#include <xxhash.h>

#include "core/load/loader.h"

enum {
    DEFAULT_HALF_WIDTH = 10 * KOMA_UNIT,
    DEFAULT_HALF_HEIGHT = 14 * KOMA_UNIT,
    DEFAULT_SPEED = 2 * KOMA_UNIT,
    /* These give a jump nearly two and a half tiles high, in three quarters of a second. */
    DEFAULT_GRAVITY = KOMA_UNIT * 3 / 10,
    DEFAULT_JUMP = 7 * KOMA_UNIT,
    SIGHT_MAX = SCENE_SIDE_MAX_TILES * KOMA_TILE,
    LAYER_MAX = 1000,
    SIGNATURE_FIXED_WORDS = 48,
};

struct traits traits_default(void)
{
    const koma_vec half = {DEFAULT_HALF_WIDTH, DEFAULT_HALF_HEIGHT};
    return (struct traits){
        .shape = {.kind = KOMA_SHAPE_RECT,
                  .half = half,
                  .bounds = box_around((koma_vec){0, 0}, half)},
        .model = KOMA_STILL,
        .speed = DEFAULT_SPEED,
        .max_speed = SPEED_MAX,
        .gravity = DEFAULT_GRAVITY,
        .jump = DEFAULT_JUMP,
        .sight = INT32_MAX,
        .target = NONE,
        .kind = NONE,
        .live_label = NONE,
        .live_speaker = NONE,
        .sprite = NO_SPRITE,
        .portrait = NO_SPRITE,
        .emissions = {.emit = NO_SPRITE, .trail = NO_SPRITE},
    };
}

static void read_wrap(const struct settings *settings, struct traits *traits)
{
    if (!settings_has(settings, SETTING_WRAP))
        return;
    /* The first three are in the order of their sets of axes. */
    static const char *const WORDS[] = {"no", "x", "y", "yes", "wrap"};
    const struct word word = settings->values[SETTING_WRAP];
    const uint32_t index = word_find(word, WORDS, LENGTH(WORDS));
    if (index == NONE)
        words_fail(settings->words, word, "write wrap alone, or wrap=x, wrap=y or wrap=no");
    else
        traits->wraps = (uint8_t)min32((int32_t)index, WRAP_X | WRAP_Y);
}

static void read_motion(struct loader *loader, const struct settings *settings,
                        struct traits *traits)
{
    uint32_t model = 0;
    if (settings_has(settings, SETTING_MOVE) &&
        model_read(loader->map, settings->words, settings->values[SETTING_MOVE], &model)) {
        traits->model = (koma_model)model;
        /* Or else it would fall through the floor. */
        traits->solid |= model_has(model, MODEL_FALLS);
    }
    read_wrap(settings, traits);
    settings_fixed(settings, SETTING_GRAVITY, 0, SPEED_MAX, &traits->gravity);
    settings_fixed(settings, SETTING_JUMP, 0, SPEED_MAX, &traits->jump);
    settings_fixed(settings, SETTING_SPEED, 0, SPEED_MAX, &traits->speed);
    settings_fixed(settings, SETTING_MAX_SPEED, 0, SPEED_MAX, &traits->max_speed);
    settings_fixed(settings, SETTING_DRAG, 0, KOMA_UNIT, &traits->drag);
    settings_fixed(settings, SETTING_BOUNCE, 0, KOMA_UNIT, &traits->bounce);
    settings_fixed(settings, SETTING_SIGHT, 0, SIGHT_MAX, &traits->sight);
    settings_ticks(settings, SETTING_REST, &traits->rest_ticks);
    loader_find(loader, settings, SETTING_TARGET, NAME_ACTOR, &traits->target);
}

static void read_collision(struct loader *loader, const struct settings *settings,
                           struct traits *traits)
{
    shapes_read(loader, settings, &traits->shape);
    settings_flag(settings, SETTING_PUSHABLE, &traits->pushable);
    /* Neither means anything for an actor that does not block. */
    traits->solid |= traits->pushable || traits->shape.oneway;
    settings_flag(settings, SETTING_SOLID, &traits->solid);
    settings_flag(settings, SETTING_HIDDEN, &traits->hidden);
    settings_fixed(settings, SETTING_REACH, 0, SHAPE_HALF_MAX, &traits->reach);
    traits->tags |= tags_read(loader, settings, SETTING_TAG);
    traits->ignores |= tags_read(loader, settings, SETTING_IGNORE);
}

static void read_names(struct loader *loader, const struct settings *settings,
                       struct traits *traits)
{
    if (settings_has(settings, SETTING_LABEL) && settings_has(settings, SETTING_TEXT))
        loader_fail(loader, "text= is a label that shows values, so give either it or label=");
    if (settings_has(settings, SETTING_LABEL)) {
        traits->label = loader_store_text(loader, settings->values[SETTING_LABEL]);
        traits->live_label = NONE;
    }
    if (settings_has(settings, SETTING_TEXT)) {
        traits->label = 0;
        traits->live_label = blocks_note_setting(loader, settings, SETTING_TEXT);
    }
    if (settings_has(settings, SETTING_SPEAKER)) {
        const bool is_live = !settings_is_quoted(settings, SETTING_SPEAKER);
        traits->speaker =
            is_live ? 0 : loader_store_text(loader, settings->values[SETTING_SPEAKER]);
        traits->live_speaker =
            is_live ? blocks_note_setting(loader, settings, SETTING_SPEAKER) : NONE;
    }
}

static void read_look(struct loader *loader, const struct settings *settings, struct traits *traits)
{
    loader_sprite(loader, settings, SETTING_SPRITE, &traits->sprite);
    loader_sprite(loader, settings, SETTING_PORTRAIT, &traits->portrait);
    settings_color(settings, SETTING_COLOR, loader->map, &traits->color);
    settings_flag(settings, SETTING_GLOW, &traits->glows);
    looks_read_emissions(loader, settings, &traits->emissions);
    settings_integer(settings, SETTING_LAYER, -LAYER_MAX, LAYER_MAX, &traits->layer);
    read_names(loader, settings, traits);
}

void traits_read(struct loader *loader, const struct settings *settings, struct traits *traits)
{
    read_motion(loader, settings, traits);
    read_collision(loader, settings, traits);
    read_look(loader, settings, traits);

    const bool is_player = traits->kind == PLAYER_KIND;
    if (!shape_is_simple(&traits->shape) &&
        (model_has(traits->model, MODEL_MOVES) || traits->pushable || is_player))
        loader_fail(loader, "only a rect or a circle can move or be pushed");
    if (is_player && (!traits->solid || traits->hidden))
        loader_fail(loader, "the player is always solid and never hidden");
}

/* Every field as a word, with no padding, so that equal traits have equal bytes. */
struct signature {
    uint32_t words[SIGNATURE_FIXED_WORDS + 2 * OWN_VARS_MAX];
    size_t size;
};

static void make_signature(const koma_map *map, const struct traits *t, struct signature *signature)
{
    const uint32_t fields[SIGNATURE_FIXED_WORDS] = {t->shape.kind,
                                                    t->shape.oneway,
                                                    (uint32_t)t->shape.half.x,
                                                    (uint32_t)t->shape.half.y,
                                                    t->shape.points.first,
                                                    t->solid,
                                                    t->pushable,
                                                    t->hidden,
                                                    t->model,
                                                    (uint32_t)t->speed,
                                                    (uint32_t)t->max_speed,
                                                    (uint32_t)t->drag,
                                                    (uint32_t)t->bounce,
                                                    (uint32_t)t->gravity,
                                                    (uint32_t)t->jump,
                                                    t->wraps,
                                                    (uint32_t)t->reach,
                                                    (uint32_t)t->sight,
                                                    t->target,
                                                    t->rest_ticks,
                                                    (uint32_t)t->tags,
                                                    (uint32_t)(t->tags >> 32),
                                                    (uint32_t)t->ignores,
                                                    (uint32_t)(t->ignores >> 32),
                                                    t->kind,
                                                    t->handlers.first,
                                                    t->handlers.count,
                                                    (uint32_t)t->layer,
                                                    t->sprite,
                                                    t->portrait,
                                                    t->color,
                                                    t->glows,
                                                    t->emissions.light.color,
                                                    (uint32_t)t->emissions.light.radius,
                                                    t->emissions.emit,
                                                    t->emissions.trail,
                                                    t->label,
                                                    t->live_label,
                                                    t->live_speaker,
                                                    t->readouts.first,
                                                    t->readouts.count,
                                                    t->speaker};
    memcpy(signature->words, fields, sizeof fields);
    uint32_t count = SIGNATURE_FIXED_WORDS;
    for (uint32_t i = 0; i < t->own_vars.count; i++) {
        const struct own_var_value *own = &map->own_var_values.at[t->own_vars.first + i];
        signature->words[count++] = own->var | (uint32_t)value_type(own->value) << 16;
        signature->words[count++] = (uint32_t)own->value.bits;
    }
    signature->size = count * sizeof *signature->words;
}

uint32_t traits_store(struct loader *loader, const struct traits *traits)
{
    koma_map *map = loader->map;
    struct signature wanted;
    make_signature(map, traits, &wanted);
    const uint32_t hash =
        (uint32_t)XXH3_64bits_withSeed(wanted.words, wanted.size, map->table_seed);

    struct table_search search = table_search(&loader->traits, hash);
    for (const uint32_t *index; (index = table_next(&search));) {
        struct signature known;
        make_signature(map, &map->traits.at[*index], &known);
        if (known.size == wanted.size && memcmp(known.words, wanted.words, wanted.size) == 0) {
            /* Its values were the last to be added, and are not needed after all. */
            map->own_var_values.count -= traits->own_vars.count;
            return *index;
        }
    }
    const uint32_t index = map->traits.count;
    const bool stored =
        ARRAY_PUSH(&map->traits, *traits) && table_add(&loader->traits, hash, index);
    return report_allocated(loader->report, stored) ? index : 0;
}
