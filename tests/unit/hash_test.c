/* Works out hashes from docs/rules.md and docs/events.md alone, with none of the core's code. */
#include <string.h>
#include <xxhash.h>

#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum {
    BLOCK_BYTES = 4096,
    WORDS_MAX = 2048,
    UNIT = KOMA_UNIT,
    SOUTH = 90 * KOMA_DEGREE,
};

static uint8_t bytes[4 * WORDS_MAX];
static size_t byte_count;

static void add_words(const uint32_t *words, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[byte_count++] = (uint8_t)(words[i / 4] >> (i % 4 * 8));
}

#define ADD(...) add_words((uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

static uint64_t take_hash(void)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < byte_count; at += BLOCK_BYTES) {
        const size_t left = byte_count - at;
        hash = XXH3_64bits_withSeed(bytes + at, left < BLOCK_BYTES ? left : BLOCK_BYTES, hash);
    }
    byte_count = 0;
    return hash;
}

static uint32_t mix(uint64_t seed, uint32_t key)
{
    uint64_t z = seed + (key + UINT64_C(1)) * UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)(z ^ z >> 31);
}

static uint32_t text(const char *name, uint32_t seed)
{
    return (uint32_t)XXH3_64bits_withSeed(name, strlen(name), seed);
}

static uint32_t centre(uint32_t tile)
{
    return tile * KOMA_TILE + KOMA_TILE / 2;
}

static uint32_t unnamed_key(const char *kind, uint32_t column, uint32_t row)
{
    return mix((uint64_t)centre(column) << 32 | centre(row), text(kind, ~text("room", 0)));
}

static void add_actor(uint32_t id, uint32_t column, uint32_t row, uint32_t key, uint32_t model)
{
    ADD(1, id, centre(column), centre(row), 0, 0, SOUTH, 2 * UNIT, mix(0, key), model);
}

static void add_world_and_player(uint32_t tick)
{
    ADD(tick, 0, mix(0, UINT32_MAX), 0, 0, 0);
    add_actor(0, 0, 0, 0, KOMA_WALK);
}

TEST(a_list_of_several_blocks_has_the_actors_of_the_grid_first)
{
    enum {
        ROCKS = 150
    };
    char map[ROCKS + 128] = "koma-map 1\ntile .\nkind rock symbol=o\nscene room\n|.";
    static const char REST[] = "\nplayer at=0,0\nactor at=1,0\nactor at=1,0\n";
    memcpy((char *)memset(map + strlen(map), 'o', ROCKS) + ROCKS, REST, sizeof REST);

    add_world_and_player(0);
    for (uint32_t id = 1; id <= ROCKS; id++)
        add_actor(id, id, 0, unnamed_key("rock", id, 0), KOMA_STILL);
    for (uint32_t twin = 0; twin < 2; twin++)
        add_actor(ROCKS + 1 + twin, 1, 0, mix(unnamed_key("", 1, 0), twin), KOMA_STILL);
    ck_assert_uint_eq(koma_world_hash(world_from(map)), take_hash());
}

TEST(variables_tiles_walks_scripts_and_the_window_add_their_words)
{
    koma_world *world = world_in_room(9, 3,
                                      "var none 0\nvar debt -5\nplayer at=0,0\n"
                                      "actor cat at=4,1\nvar self.lives 9\n"
                                      "on start\nset tile(2,1) = \"#\"\nwalk self to 8,1\nend\n"
                                      "actor owl at=4,2 hidden\non every 1 cooldown=7\ncall ask\n"
                                      "end\nscript ask\nchoose \"Hi\"\noption \"A\"\nend\nend");
    run(world, 1);

    add_world_and_player(1);
    add_actor(1, 4, 1, text("cat", text("room", 0)), KOMA_STILL);
    ADD(2, 0, 9);
    add_actor(2, 4, 2, text("owl", text("room", 0)), KOMA_STILL + 256);
    ADD(3, 1, (uint32_t)-5);
    ADD(4, 0, 9 + 2, '#');
    ADD(5, 1, centre(8), centre(1));
    ADD(0x5c01, 1);
    ADD(0x5c02, 2);
    ADD(0, 3, 0, 0, 1, 1, 1, 0, 0, 1, 0, 0);
    ADD(1, 5, 7, 0, 1, 2, 1, 0, 0, 5, 0, 1, 3);
    ADD(0x5c03, 1, 0, 2, 'H', 'i', 0, 0, 1, 6, 0);
    ck_assert_uint_eq(koma_world_hash(world), take_hash());
}
