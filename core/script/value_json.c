#include "core/script/value_json.h"

#include "core/script/spelling.h"
#include "core/script/values.h"

struct json_writer {
    struct buffer *out;
    const struct sim *sim;
    struct heaps heaps;
    uint32_t room;
    struct value open[NESTING_MAX]; /* the lists that it is inside */
    uint32_t depth;
};

static void put_count(struct buffer *out, const char *key, uint32_t count)
{
    buffer_format(out, "{\"%s\":%u}", key, count);
}

static void put_name(struct buffer *out, const char *before, const char *name)
{
    buffer_text(out, before);
    buffer_json(out, name, strlen(name));
}

static void put_text(struct json_writer *writer, struct value text)
{
    const struct items symbols = value_items(&writer->heaps, &text);
    if (symbols.count > writer->room) {
        put_count(writer->out, "more", symbols.count);
        return;
    }
    struct buffer utf8 = {0};
    writer->room -= symbols.count;
    text_write(&utf8, symbols);
    buffer_json(writer->out, utf8.bytes.at, utf8.bytes.count);
    writer->out->failed |= utf8.failed;
    buffer_free(&utf8);
}

static void put_place(const struct json_writer *writer, struct value place)
{
    const struct sim *sim = writer->sim;
    const uint32_t id = value_actor(sim, place);
    struct location location;
    if (id != NONE) {
        put_name(writer->out, "{\"name\":", actor_name(sim, id));
        buffer_format(writer->out, ",\"id\":%u", id);
        put_name(writer->out, ",\"kind\":", actor_kind_name(sim, id));
    } else if (value_location(sim, &writer->heaps, place, &location)) {
        put_name(writer->out, "{\"scene\":",
                 location.is_pair ? "" : map_name(sim->map, NAME_SCENE, location.scene));
        buffer_text(writer->out, ",\"x\":");
        buffer_fixed(writer->out, location.at.x);
        buffer_text(writer->out, ",\"y\":");
        buffer_fixed(writer->out, location.at.y);
    } else {
        buffer_text(writer->out, "null");
        return;
    }
    buffer_text(writer->out, "}");
}

static void put_value(struct json_writer *writer, struct value value);

static void put_list(struct json_writer *writer, struct value list)
{
    for (uint32_t up = 1; up <= writer->depth; up++) {
        if (writer->open[writer->depth - up].bits == list.bits) {
            put_count(writer->out, "cycle", up);
            return;
        }
    }
    const struct items items = value_items(&writer->heaps, &list);
    uint32_t next = 0;
    buffer_text(writer->out, "[");
    if (writer->depth < NESTING_MAX) {
        writer->open[writer->depth++] = list;
        for (; next < items.count && writer->room > 0; next++) {
            writer->room--;
            buffer_text(writer->out, next > 0 ? "," : "");
            put_value(writer, items.at[next]);
        }
        writer->depth--;
    }
    if (next < items.count) {
        buffer_text(writer->out, next > 0 ? "," : "");
        put_count(writer->out, "more", items.count - next);
    }
    buffer_text(writer->out, "]");
}

static void put_value(struct json_writer *writer, struct value value)
{
    if (value_is(value, ANY_TEXT))
        put_text(writer, value);
    else if (value_is(value, ANY_NUMBER))
        buffer_fixed(writer->out, value_decimal(value));
    else if (value_is(value, ANY_LIST))
        put_list(writer, value);
    else
        put_place(writer, value);
}

void value_json(struct buffer *out, const struct sim *sim, struct value value, uint32_t *room)
{
    struct json_writer writer = {.out = out, .sim = sim, .heaps = sim_heaps(sim), .room = *room};
    put_value(&writer, value);
    *room = writer.room;
}
