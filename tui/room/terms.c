#include "tui/room/terms.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIECE_BYTES = (ROOM_TEXT_BYTES - 1) / 2,
    MIB_BITS = 20,
};

static void add_string(struct buffer *strings, const char *text)
{
    buffer_add(strings, text, strlen(text) + 1);
}

/* A --set may be longer than a message, and need not be printable. So they go as pieces of hex. */
static void write_options(struct buffer *out, const struct buffer *options)
{
    char hex[ROOM_TEXT_BYTES];
    for (uint32_t i = 0; i < options->bytes.count; i++) {
        snprintf(&hex[(size_t)2 * (i % PIECE_BYTES)], sizeof "ff", "%02x",
                 (uint8_t)options->bytes.at[i]);
        if ((i + 1) % PIECE_BYTES == 0 || i + 1 == options->bytes.count)
            protocol_write(out, ROOM_OPTIONS, NULL, hex);
    }
    out->failed |= options->failed;
}

void terms_write(struct buffer *out, const struct game_def *def, uint32_t ticket)
{
    struct buffer options = {0};
    if (!def->fresh_seeds)
        buffer_format(&options, "%" PRIu64, def->seed);
    add_string(&options, "");
    add_string(&options, def->scene ? def->scene : "");
    for (uint32_t i = 0; i < def->set_count; i++)
        add_string(&options, def->sets[i]);
    write_options(out, &options);
    buffer_free(&options);
    const int32_t numbers[] = {!def->no_save, (int32_t)(def->quota_bytes >> MIB_BITS),
                               (int32_t)ticket};
    protocol_write(out, ROOM_TERMS, numbers, NULL);
}

void terms_hear(struct room_terms *terms, const struct room_message *message)
{
    if (message->verb == ROOM_OPTIONS) {
        for (const char *hex = message->text; hex[0] && hex[1]; hex += 2) {
            const char byte = (char)strtoul((const char[]){hex[0], hex[1], '\0'}, NULL, 16);
            buffer_add(&terms->arriving, &byte, 1);
        }
        return;
    }
    terms->is_saved = message->numbers[0] != 0;
    terms->quota_mib = (uint32_t)message->numbers[1];
    terms->ticket = (uint32_t)message->numbers[2];
    buffer_free(&terms->options);
    terms->options = terms->arriving;
    terms->arriving = (struct buffer){0};
}

/* An empty string, if there is no more. */
static const char *take_string(const struct buffer *strings, uint32_t *offset)
{
    const uint32_t left = strings->bytes.count - *offset;
    if (left == 0 || !memchr(&strings->bytes.at[*offset], '\0', left))
        return "";
    const char *text = &strings->bytes.at[*offset];
    *offset += (uint32_t)strlen(text) + 1;
    return text;
}

bool terms_apply(struct room_terms *terms, struct game_def *def)
{
    uint32_t offset = 0;
    const char *seed = take_string(&terms->options, &offset);
    const char *scene = take_string(&terms->options, &offset);
    terms->sets.count = 0;
    for (const char *set; *(set = take_string(&terms->options, &offset));)
        if (!ARRAY_PUSH(&terms->sets, set))
            return false;
    def->no_save = !terms->is_saved;
    def->quota_bytes = (uint64_t)terms->quota_mib << MIB_BITS;
    def->seed = strtoull(seed, NULL, 10);
    def->fresh_seeds = !*seed;
    def->scene = *scene ? scene : NULL;
    def->sets = terms->sets.at;
    def->set_count = terms->sets.count;
    return !terms->options.failed;
}

void terms_free(struct room_terms *terms)
{
    buffer_free(&terms->options);
    buffer_free(&terms->arriving);
    ARRAY_FREE(&terms->sets);
}
