/* The API's copies of values, to and from a world. Neither way recurses, and each meets a list
 * once however many values lead to it. */
#include "core/koma_values.h"
#include "core/map/tiles.h"
#include "core/script/expect.h"
#include "core/script/spelling.h"
#include "core/script/values.h"
#include "core/world/world.h"

#define REFUSE(error, status, ...) error_set(error, status, (struct place){0}, __VA_ARGS__)

const char *koma_map_variable(const koma_map *map, bool own, uint32_t index)
{
    const enum name_space space = own ? NAME_OWN_VAR : NAME_VAR;
    return index < map_count(map, space) ? map_name(map, space, index) : NULL;
}

/* NULL, with an error, if there is none. */
static struct value *find_variable(const koma_world *world, koma_handle owner, const char *name,
                                   type_set *holds, koma_error *error)
{
    const koma_map *map = world->sim.map;
    const bool own = owner.id != 0 || owner.generation != 0;
    const uint32_t var = map_find(map, own ? NAME_OWN_VAR : NAME_VAR, NONE, name, strlen(name));
    const uint32_t id = own ? world_resolve(world, owner) : 0;
    if (var == NONE || id == NONE) {
        REFUSE(error, KOMA_BAD_ARGUMENT, "%s has no variable '%s'",
               var == NONE ? "the map" : "a stale handle", name);
        return NULL;
    }
    *holds = (own ? map->own_vars.at : map->vars.at)[var].holds;
    return &(own ? sim_own_vars(&world->sim, id) : world->sim.state.restartable.vars.at)[var];
}

/* The lists and texts that have been copied. */
struct copied_object {
    struct value value;
    uint32_t offset;        /* in a copy for the caller: of its items or its characters */
    const koma_value *from; /* of a copy for the world */
};

struct copies {
    ARRAY(struct copied_object) objects;
    struct table index;
};

static bool copies_add(struct copies *copies, uint32_t hash, struct copied_object object)
{
    return ARRAY_PUSH(&copies->objects, object) &&
           table_add(&copies->index, hash, copies->objects.count - 1);
}

static void copies_free(struct copies *copies)
{
    ARRAY_FREE(&copies->objects);
    table_free(&copies->index);
}

/* ---- From the world. The result is one block: the value, all items, then all text. ---- */

struct value_export {
    const koma_world *world;
    const struct heaps *heaps;
    struct copies copies;
    uint32_t value_count;
    struct buffer texts;
    koma_value *block; /* NULL while it is being measured */
};

/* Where a list's items or a text's characters go. For a place, that text is its scene's name. */
static uint32_t offset_of(struct value_export *exporter, struct value value)
{
    struct table_search search =
        table_search(&exporter->copies.index, random_stream(value.bits, 0));
    for (const uint32_t *index; (index = table_next(&search));)
        if (exporter->copies.objects.at[*index].value.bits == value.bits)
            return exporter->copies.objects.at[*index].offset;
    const bool is_list = value_type(value) == VALUE_LIST;
    const uint32_t offset = is_list ? exporter->value_count : exporter->texts.bytes.count;
    exporter->texts.failed |=
        !copies_add(&exporter->copies, search.hash, (struct copied_object){value, offset, NULL});
    /* Even an empty list has an address of its own. */
    if (is_list)
        exporter->value_count +=
            (uint32_t)max32((int32_t)value_items(exporter->heaps, &value).count, 1);
    else if (value_type(value) == VALUE_INDEX)
        buffer_text(&exporter->texts,
                    map_name(exporter->world->sim.map, NAME_SCENE, (uint32_t)value_int32(value)));
    else
        text_write(&exporter->texts, value_items(exporter->heaps, &value));
    buffer_add(&exporter->texts, "", !is_list);
    return offset;
}

static const char *export_text(struct value_export *exporter, struct value value)
{
    const uint32_t offset = offset_of(exporter, value);
    return exporter->block ? (const char *)(exporter->block + exporter->value_count) + offset
                           : NULL;
}

static koma_value export_value(struct value_export *exporter, struct value value)
{
    const struct sim *sim = &exporter->world->sim;
    const uint32_t id = value_actor(sim, value);
    struct location location;
    if (value_type(value) == VALUE_WHOLE)
        return (koma_value){.type = KOMA_VALUE_WHOLE, .number = value_int32(value)};
    if (value_type(value) == VALUE_FRACTION)
        return (koma_value){.type = KOMA_VALUE_FRACTION, .number = value_decimal(value)};
    if (value_is(value, ANY_TEXT))
        return (koma_value){.type = KOMA_VALUE_TEXT, .text = export_text(exporter, value)};
    if (value_type(value) == VALUE_LIST) {
        const uint32_t offset = offset_of(exporter, value);
        return (koma_value){.type = KOMA_VALUE_LIST,
                            .count = value_items(exporter->heaps, &value).count,
                            .items = exporter->block ? exporter->block + offset : NULL};
    }
    if (id != NONE)
        return (koma_value){.type = KOMA_VALUE_ACTOR, .actor = world_handle(exporter->world, id)};
    if (!value_location(sim, exporter->heaps, value, &location))
        return (koma_value){.type = KOMA_VALUE_NONE};
    return (koma_value){
        .type = KOMA_VALUE_PLACE,
        .text =
            location.is_pair ? "" : export_text(exporter, value_make(VALUE_INDEX, location.scene)),
        .at = location.at};
}

static void export_all(struct value_export *exporter, struct value root)
{
    koma_value unkept;
    *(exporter->block ? exporter->block : &unkept) = export_value(exporter, root);
    for (uint32_t i = 0; i < exporter->copies.objects.count && !exporter->texts.failed; i++) {
        struct copied_object list = exporter->copies.objects.at[i];
        const struct items items = value_type(list.value) == VALUE_LIST
                                       ? value_items(exporter->heaps, &list.value)
                                       : (struct items){0};
        for (uint32_t n = 0; n < items.count; n++)
            *(exporter->block ? &exporter->block[list.offset + n] : &unkept) =
                export_value(exporter, items.at[n]);
    }
}

static koma_value *copy_out(const koma_world *world, const struct heaps *heaps, struct value value,
                            koma_error *error)
{
    struct value_export exporter = {.world = world, .heaps = heaps, .value_count = 1};
    export_all(&exporter, value);
    if (!exporter.texts.failed)
        exporter.block =
            calloc(1, exporter.value_count * sizeof(koma_value) + exporter.texts.bytes.count);
    if (exporter.block) {
        export_all(&exporter, value);
        array_copy(exporter.block + exporter.value_count, exporter.texts.bytes.at,
                   exporter.texts.bytes.count);
    } else {
        error_no_memory(error);
    }
    copies_free(&exporter.copies);
    buffer_free(&exporter.texts);
    return exporter.block;
}

koma_value *koma_value_get(const koma_world *world, koma_handle owner, const char *name,
                           koma_error *error)
{
    const struct heaps heaps = sim_heaps(&world->sim);
    const struct value *variable = find_variable(world, owner, name, &(type_set){0}, error);
    return variable ? copy_out(world, &heaps, *variable, error) : NULL;
}

koma_value *koma_value_evaluate(const koma_world *world, const char *expression, koma_error *error)
{
    koma_error unwanted;
    struct report report = report_into(error ? error : &unwanted, 1);
    const struct line line = line_of(expression, strlen(expression), (struct place){.line = 1});
    struct words words = words_of(&line, &report);
    struct expression compiled;
    struct value value;
    if (!line_check(&line, &report))
        return NULL;
    koma_value *copy = expression_compile(&compiled, world->sim.map,
                                          world->sim.state.restartable.scene, &words, false) &&
                               expression_evaluate(&compiled, &world->sim, &report, &value)
                           ? copy_out(world, &compiled.evaluator.machine.heaps, value, error)
                           : NULL;
    expression_free(&compiled);
    return copy;
}

void koma_value_destroy(koma_value *value)
{
    free(value);
}

/* ---- Into the world ---- */

struct value_import {
    koma_world *world;
    struct heap *heap;
    struct copies copies;
    koma_error *error;
};

static bool add_object(const struct value_import *importer, enum value_type type, size_t count,
                       struct value *made)
{
    if (count > HEAP_MAX_SIZE || importer->heap->size + OBJECT_SIZE + count > HEAP_MAX_SIZE)
        return REFUSE(importer->error, KOMA_OVER_LIMIT,
                      "lists and texts may hold at most %d items and characters in all",
                      HEAP_MAX_SIZE);
    return heap_add(importer->heap, type, (uint32_t)count, made) ||
           error_no_memory(importer->error);
}

static bool import_text(const struct value_import *importer, const char *text, struct value *made)
{
    const struct line line = {.text = text, .length = strlen(text)};
    const size_t count = word_count_characters(word_of(text));
    if (!line_check(&line, &(struct report){0}) || strchr(text, '\t'))
        return REFUSE(importer->error, KOMA_BAD_ARGUMENT,
                      "a text must be UTF-8, with no control characters");
    if (count > TEXT_VALUE_MAX)
        return REFUSE(importer->error, KOMA_OVER_LIMIT, "a text may have at most %d characters",
                      TEXT_VALUE_MAX);
    /* As in a script, one ASCII character is a symbol. */
    *made = symbol_value(*text);
    if (line.length == 1)
        return true;
    if (!add_object(importer, VALUE_TEXT, count, made))
        return false;
    for (size_t i = 0; i < count; i++)
        heap_items(importer->heap, *made).at[i] = symbol_value(take_code_point(&text));
    return true;
}

static const void *address_of(const koma_value *value)
{
    return value->type == KOMA_VALUE_LIST ? (const void *)value->items : value->text;
}

/* A text, or a list whose items are filled in later. */
static bool import_object(struct value_import *importer, const koma_value *from, struct value *made)
{
    const bool is_list = from->type == KOMA_VALUE_LIST;
    const void *address = address_of(from);
    struct table_search search =
        table_search(&importer->copies.index, random_stream((uintptr_t)address, 0));
    for (const uint32_t *index; (index = table_next(&search));) {
        const struct copied_object *known = &importer->copies.objects.at[*index];
        *made = known->value;
        if (address_of(known->from) == address && known->from->type == from->type &&
            (!is_list || known->from->count == from->count))
            return true;
    }
    if (!address)
        return is_list && from->count == 0 ? add_object(importer, VALUE_LIST, 0, made)
                                           : REFUSE(importer->error, KOMA_BAD_ARGUMENT,
                                                    "a text or a list's items are NULL");
    return (is_list ? add_object(importer, VALUE_LIST, from->count, made)
                    : import_text(importer, from->text, made)) &&
           (copies_add(&importer->copies, search.hash, (struct copied_object){*made, 0, from}) ||
            error_no_memory(importer->error));
}

static bool import_place(const struct value_import *importer, const koma_value *from,
                         struct value *made)
{
    const char *name = from->text ? from->text : "";
    const uint32_t scene =
        *name ? map_find(importer->world->sim.map, NAME_SCENE, NONE, name, strlen(name))
              : PAIR_SCENE;
    const koma_vec at = place_clamp(scene, from->at.x, from->at.y);
    if (scene == NONE)
        return REFUSE(importer->error, KOMA_BAD_ARGUMENT, "the map has no scene '%s'", name);
    return heap_add_place(importer->heap, scene, at, made) || error_no_memory(importer->error);
}

static bool import_value(struct value_import *importer, const koma_value *from, struct value *made)
{
    *made = value_make(VALUE_NONE, 0);
    switch (from->type) {
    case KOMA_VALUE_NONE:
        return true;
    case KOMA_VALUE_WHOLE:
        *made = whole_value(clamp32(from->number, INT32_MIN, INT32_MAX));
        return true;
    case KOMA_VALUE_FRACTION:
        *made = fraction_value(decimal_saturate(from->number));
        return true;
    case KOMA_VALUE_TEXT:
    case KOMA_VALUE_LIST:
        return import_object(importer, from, made);
    case KOMA_VALUE_ACTOR:
        if (world_resolve(importer->world, from->actor) != NONE)
            *made =
                value_of_actor(&importer->world->sim, world_resolve(importer->world, from->actor));
        return true;
    case KOMA_VALUE_PLACE:
        return import_place(importer, from, made);
    }
    return REFUSE(importer->error, KOMA_BAD_ARGUMENT, "a value has no type %d", (int)from->type);
}

/* After a failure, nothing leads to what it has made. */
static bool copy_in(koma_world *world, const koma_value *from, type_set holds, struct value *made,
                    koma_error *error)
{
    struct value_import importer = {
        .world = world, .heap = &world->sim.state.restartable.heap, .error = error};
    bool copied = import_value(&importer, from, made);
    for (uint32_t i = 0; copied && i < importer.copies.objects.count; i++) {
        const struct copied_object list = importer.copies.objects.at[i];
        for (uint32_t n = 0; copied && list.from->type == KOMA_VALUE_LIST && n < list.from->count;
             n++) {
            struct value item;
            copied = import_value(&importer, &list.from->items[n], &item);
            heap_items(importer.heap, list.value).at[n] = item;
        }
    }
    copies_free(&importer.copies);
    const struct value symbol = *made;
    if (!copied || holds != ONLY(VALUE_TEXT) || value_type(symbol) != VALUE_SYMBOL)
        return copied;
    if (!add_object(&importer, VALUE_TEXT, 1, made))
        return false;
    *heap_items(importer.heap, *made).at = symbol;
    return true;
}

/* Scripts are not running, and start each tick with new fuel. */
static void collect_garbage(koma_world *world)
{
    world->scripts.machine.fuel = TICK_BUDGET_STEPS;
    machine_tidy(&world->scripts.machine);
}

koma_status koma_value_set(koma_world *world, koma_handle owner, const char *name,
                           const koma_value *value, koma_error *error)
{
    koma_error unwanted = {0};
    error = error ? error : &unwanted;
    type_set holds = 0;
    struct value made = {0};
    struct value *variable = find_variable(world, owner, name, &holds, error);
    if (!variable)
        return error->status;
    collect_garbage(world);
    bool copied = copy_in(world, value, holds, &made, error);
    /* It may have been garbage that was in the way. */
    if (!copied && error->status == KOMA_OVER_LIMIT) {
        world->sim.state.restartable.heap.due_size = 0;
        collect_garbage(world);
        copied = copy_in(world, value, holds, &made, error);
    }
    const type_set type = (type_set)ONLY(value_type(made));
    if (copied && !(type & types_stored_in(holds)))
        copied = REFUSE(error, KOMA_BAD_ARGUMENT, "%s",
                        wrong_type_message(word_of("value"), type, holds).text);
    if (!copied)
        return error->status;
    /* All that is left to convert is a number, which cannot fail. */
    value_fit(&world->scripts.machine, holds, &made);
    *variable = made;
    return KOMA_OK;
}
