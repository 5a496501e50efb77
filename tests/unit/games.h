/* Short ways to play a game that is saved, and to look at its files. */
#ifndef KOMA_TESTS_GAMES_H
#define KOMA_TESTS_GAMES_H

#include <glob.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/yard.h"
#include "tui/save/game.h"

static inline const char *yard(void)
{
    return scratch_write("yard.map", YARD_MAP);
}

static inline struct game *open_game(struct game_def def)
{
    koma_error error;
    struct game *game = game_open(&def, &error);
    ck_assert_msg(game, "%s:%u: %s", error.file, error.line, error.message);
    return game;
}

static inline struct game *resume(const char *map)
{
    return open_game((struct game_def){.map = map, .resume = true});
}

static inline void hold(struct game *game, koma_button button, int ticks)
{
    game_input(game, (koma_input){.kind = KOMA_INPUT_PRESS, .button = button});
    for (int i = 0; i < ticks; i++)
        game_step(game);
    game_flush(game);
}

static inline void close_game(struct game *game)
{
    ck_assert(game_close(game, NULL));
}

/* Returns the hash at which it stopped. */
static inline uint64_t play(struct game_def def, koma_button button, int ticks)
{
    struct game *game = open_game(def);
    hold(game, button, ticks);
    const uint64_t hash = koma_world_hash(game_world(game));
    close_game(game);
    return hash;
}

/* Ends in the vault, some way past its door. */
static inline void play_to_vault(void)
{
    play((struct game_def){.map = yard()}, KOMA_RIGHT, 120);
}

static inline void assert_notice(struct game *game, const char *part)
{
    const char *notice = game_next_notice(game);
    ck_assert_ptr_nonnull(notice);
    ASSERT_HAS(notice, part);
}

/* Returns how many files match within the state folder, and the last of them. */
static inline size_t find_saves(const char *pattern, const char **last)
{
    glob_t found = {0};
    glob(scratch_path(text_format("state/koma/%s", pattern)), 0, NULL, &found);
    const size_t count = found.gl_pathc;
    if (last && count > 0)
        *last = text_format("%s", found.gl_pathv[count - 1]);
    globfree(&found);
    return count;
}

static inline const char *only_save(void)
{
    const char *path = NULL;
    ck_assert_uint_eq(find_saves("*.replay", &path), 1);
    return path;
}

static inline const char *only_state(void)
{
    const char *path = NULL;
    ck_assert_uint_eq(find_saves("*.state", &path), 1);
    return path;
}

/* `path` is in the state folder. */
static inline void rewrite(const char *path, const char *old, const char *replacement)
{
    scratch_write(strstr(path, "state/koma"), text_replace(text_of_file(path), old, replacement));
}

/* Continues the last game, and returns its tick. */
static inline uint32_t last_tick(struct game_def def)
{
    def.resume = true;
    struct game *game = open_game(def);
    const uint32_t tick = koma_world_tick(game_world(game));
    close_game(game);
    return tick;
}

static inline const char *trouble_of(const struct game *game)
{
    struct buffer text = {0};
    game_tell_trouble(game, &text);
    buffer_add(&text, "", 1);
    const char *trouble = text_format("%s", text.bytes.at);
    buffer_free(&text);
    return trouble;
}

static inline koma_replay_result verified(const char *path)
{
    koma_replay_result result;
    koma_error error;
    ck_assert_msg(koma_replay_verify(path, &result, &error) == KOMA_OK, "%s", error.message);
    return result;
}

#endif
