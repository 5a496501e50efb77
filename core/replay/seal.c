#include "core/replay/seal.h"

#include <xxhash.h>

uint64_t digest_lines(uint64_t digest, const char *text, size_t size)
{
    struct lines lines = lines_of(size > 0 ? text : "", size, NULL);
    for (struct line line; lines_next(&lines, &line);)
        digest = XXH3_64bits_withSeed(line.text, line.length, digest);
    return digest;
}

uint64_t digest_header(const struct replay *origin, uint32_t rules, const char *map_text,
                       size_t map_size)
{
    uint64_t digest = XXH3_64bits_withSeed("", 0, origin->seed) + rules;
    for (uint32_t i = 0; i < origin->start.count; i++) {
        const struct excerpt fact = origin->facts.at[origin->start.first + i];
        const struct line line = {.text = replay_text(origin, fact.text),
                                  .length = strlen(replay_text(origin, fact.text))};
        struct words words = words_of(&line, NULL);
        const struct word bare = words_rest(&words);
        digest = digest_lines(digest, bare.text, bare.length);
    }
    digest = digest_lines(digest, origin->state.bytes.at, origin->state.bytes.count);
    return digest_lines(digest, map_text, map_size) ^ origin->past.digest;
}
