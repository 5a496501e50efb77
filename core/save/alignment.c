/*
 * Each line is summed up in a short profile, and dynamic programming pairs the lines of one axis so
 * that their profiles differ least. Rows compare well only once columns are paired, and the other
 * way round, so the axes take turns. The first turn compares what lines hold, wherever in them.
 */
#include "core/save/alignment.h"

#include <assert.h>
#include <string.h>

#include "core/map/tiles.h"

enum {
    PROFILE_SIZE = 64,
    /* One tile that has changed is no evidence of a gap, but one that has moved differs twice. */
    DIFFERENCE_COST = 2,
    GAP_COST = 3,
    IMPOSSIBLE = 1 << 30, /* as a cost */
    /* How far lines may move beyond what the change of size accounts for. */
    SLACK = 32,
    /* A scene that is no larger than this is tried from several first guesses. */
    SMALL_SIDE = 256,
};

enum version {
    BEFORE,
    AFTER,
};

enum {
    VERSION_COUNT = AFTER + 1
};

/* How the first turn sees the axis that is not yet paired. */
enum guess {
    GUESS_NOTHING,
    GUESS_CHANGED_AT_END,
    GUESS_CHANGED_AT_START,
};

struct profile {
    uint16_t sums[PROFILE_SIZE];
};

/* Line `i` of the version that has fewer is line `i + skips[i]` of the other. But a line at which
 * the skip falls is *dropped*: the other version lacks it. */
struct line_pairing {
    ARRAY(int16_t) skips;
    uint32_t cost; /* of its gaps and dropped lines */
};

struct aligner {
    struct scene_version versions[VERSION_COUNT];
    int32_t sizes[VERSION_COUNT][AXIS_COUNT];
    struct line_pairing pairings[AXIS_COUNT];

    ARRAY(struct profile) profiles[VERSION_COUNT];
    ARRAY(uint32_t) pairs; /* by line across the profiles: which pair it is in, or NONE */
    /* A *choice* is a skip plus SLACK. */
    ARRAY(uint32_t) costs; /* by choice: of the best pairing so far that ends with it */
    ARRAY(uint16_t) trail; /* by line and choice: that of the line before */
};

static enum axis across(enum axis axis)
{
    return axis == AXIS_ROWS ? AXIS_COLUMNS : AXIS_ROWS;
}

static enum version longer(const struct aligner *aligner, enum axis axis)
{
    return aligner->sizes[AFTER][axis] >= aligner->sizes[BEFORE][axis] ? AFTER : BEFORE;
}

static uint32_t spare_lines(const struct aligner *aligner, enum axis axis)
{
    return (uint32_t)abs32(aligner->sizes[AFTER][axis] - aligner->sizes[BEFORE][axis]);
}

static uint32_t choice_count(const struct aligner *aligner, enum axis axis)
{
    return spare_lines(aligner, axis) + 2 * SLACK + 1;
}

static void pair_evenly(struct line_pairing *pairing, uint32_t skip)
{
    for (uint32_t i = 0; i < pairing->skips.count; i++)
        pairing->skips.at[i] = (int16_t)skip;
}

/* The line of `version` that is in a pair, or NONE if that pair's line is dropped. */
static uint32_t paired_line(const struct aligner *aligner, enum version version, enum axis axis,
                            uint32_t pair)
{
    const int16_t *skips = aligner->pairings[axis].skips.at;
    if (skips[pair] < (pair > 0 ? skips[pair - 1] : 0))
        return NONE;
    return version == longer(aligner, axis) ? (uint32_t)((int32_t)pair + skips[pair]) : pair;
}

/* ---- Profiles ---- */

/* With no `pairs`, it counts what stands beside what. */
static inline void profile_add(struct profile *profile, const uint32_t *pairs, int32_t place,
                               uint32_t symbol, uint32_t neighbour)
{
    if (!pairs)
        profile->sums[(symbol * 11 + neighbour) % PROFILE_SIZE]++;
    else if (pairs[place] != NONE)
        profile->sums[pairs[place] % PROFILE_SIZE] +=
            (uint16_t)((symbol + 1) * (pairs[place] / PROFILE_SIZE * 40502 + 1));
}

static void profile_tiles(struct scene_version version, enum axis axis, const uint32_t *pairs,
                          struct profile *profiles)
{
    const int32_t columns = version.scene->columns;
    for (int32_t y = 0; y < version.scene->rows; y++) {
        const uint8_t *row =
            version.map->grids.at + version.scene->first_tile + (size_t)y * (size_t)columns;
        const uint8_t *above = y > 0 ? row - columns : row;
        for (int32_t x = 0; x < columns; x++) {
            if (axis == AXIS_ROWS)
                profile_add(&profiles[y], pairs, x, row[x], row[max32(x - 1, 0)]);
            else
                profile_add(&profiles[x], pairs, y, row[x], above[x]);
        }
    }
}

static void profile_actor(struct profile *profiles, enum axis axis, const uint32_t *pairs,
                          koma_vec tile, uint32_t kind)
{
    profile_add(&profiles[axis == AXIS_ROWS ? tile.y : tile.x], pairs,
                axis == AXIS_ROWS ? tile.x : tile.y, TILE_SYMBOLS + kind, 0);
}

/* An `actor` line is no evidence, since the author may not have shifted it. The same goes for a
 * player's start that has stayed where it was. */
static void profile_actors(const struct aligner *aligner, enum version version, enum axis axis,
                           const uint32_t *pairs)
{
    const koma_map *map = aligner->versions[version].map;
    const struct scene *scene = aligner->versions[version].scene;
    struct profile *profiles = aligner->profiles[version].at;
    for (uint32_t i = 0; i < scene->placements.count; i++) {
        const struct placement *placement = &map->placements.at[scene->placements.first + i];
        if (!placement_is_drawn(map, placement))
            continue;
        /* The edit may have numbered the kinds anew. */
        const char *name = map_name(map, NAME_KIND, placement->traits);
        profile_actor(profiles, axis, pairs, tile_of(placement->at),
                      map_find(aligner->versions[AFTER].map, NAME_KIND, NONE, name, strlen(name)));
    }
    if (!vec_equal(aligner->versions[BEFORE].scene->player.at,
                   aligner->versions[AFTER].scene->player.at) &&
        scene_has_tile(scene, tile_of(scene->player.at)))
        profile_actor(profiles, axis, pairs, tile_of(scene->player.at), PLAYER_KIND);
}

static const uint32_t *list_pairs(const struct aligner *aligner, enum version version,
                                  enum axis axis)
{
    for (int32_t line = 0; line < aligner->sizes[version][axis]; line++)
        aligner->pairs.at[line] = NONE;
    for (uint32_t i = 0; i < aligner->pairings[axis].skips.count; i++)
        if (paired_line(aligner, version, axis, i) != NONE)
            aligner->pairs.at[paired_line(aligner, version, axis, i)] = i;
    return aligner->pairs.at;
}

static void profile_lines(const struct aligner *aligner, enum axis axis, bool in_place)
{
    for (enum version version = BEFORE; version <= AFTER; version++) {
        const uint32_t *pairs = in_place ? list_pairs(aligner, version, across(axis)) : NULL;
        struct profile *profiles = aligner->profiles[version].at;
        memset(profiles, 0, (size_t)aligner->sizes[version][axis] * sizeof *profiles);
        profile_tiles(aligner->versions[version], axis, pairs, profiles);
        profile_actors(aligner, version, axis, pairs);
    }
}

/* Of a line of the version that has fewer, and the `other` that it might be. */
static uint32_t line_cost(const struct aligner *aligner, enum axis axis, uint32_t line,
                          uint32_t other, bool in_place)
{
    const bool grew = longer(aligner, axis) == AFTER;
    const uint16_t *before = aligner->profiles[BEFORE].at[grew ? line : other].sums;
    const uint16_t *after = aligner->profiles[AFTER].at[grew ? other : line].sums;
    uint32_t differences = 0;
    if (in_place)
        for (uint32_t i = 0; i < PROFILE_SIZE; i++)
            differences += before[i] != after[i];
    else
        for (uint32_t i = 0; i < PROFILE_SIZE; i++)
            differences += (uint32_t)abs32(before[i] - after[i]);
    return differences * DIFFERENCE_COST;
}

/* ---- Pairing ---- */

static uint32_t pair_cost(const struct aligner *aligner, enum axis axis, uint32_t pair,
                          bool in_place)
{
    const uint32_t other = paired_line(aligner, longer(aligner, axis), axis, pair);
    return other == NONE ? 0 : line_cost(aligner, axis, pair, other, in_place);
}

/* Takes `costs` on by a line. Of pairings that are equally good, it prefers the one whose gaps come
 * last, which moves least. */
static void extend_pairings(struct aligner *aligner, enum axis axis, uint32_t line,
                            uint32_t drop_cost, bool in_place)
{
    const uint32_t choices = choice_count(aligner, axis);
    const uint32_t others = (uint32_t)aligner->sizes[longer(aligner, axis)][axis];
    uint32_t *costs = aligner->costs.at;
    uint32_t with_gap = IMPOSSIBLE;
    for (uint32_t choice = 0, gap_from = 0; choice < choices; choice++) {
        const uint32_t without = costs[choice];
        const uint32_t so_far = with_gap <= without ? with_gap : without;
        const uint32_t paired =
            so_far < IMPOSSIBLE && line + choice < others + SLACK
                ? so_far + line_cost(aligner, axis, line, line + choice - SLACK, in_place)
                : IMPOSSIBLE;
        const uint32_t dropped = choice + 1 < choices ? costs[choice + 1] + drop_cost : IMPOSSIBLE;
        const uint32_t from = with_gap <= without ? gap_from : choice;
        aligner->trail.at[line * choices + choice] =
            (uint16_t)(dropped < paired ? choice + 1 : from);
        costs[choice] = dropped < paired ? dropped : paired;
        if (without + GAP_COST < with_gap) {
            with_gap = without + GAP_COST;
            gap_from = choice;
        }
    }
}

static void pair_cheaply(struct aligner *aligner, enum axis axis, uint32_t drop_cost, bool in_place)
{
    struct line_pairing *pairing = &aligner->pairings[axis];
    const uint32_t choices = choice_count(aligner, axis);
    uint32_t *costs = aligner->costs.at;
    for (uint32_t choice = 0; choice < choices; choice++)
        costs[choice] = choice == SLACK ? 0 : IMPOSSIBLE;
    for (uint32_t line = 0; line < pairing->skips.count; line++)
        extend_pairings(aligner, axis, line, drop_cost, in_place);
    uint32_t choice = SLACK;
    for (uint32_t i = 0; i < choices; i++)
        choice = costs[i] < costs[choice] ? i : choice;
    pairing->cost = 0;
    for (uint32_t line = pairing->skips.count; line-- > 0;) {
        const uint32_t from = aligner->trail.at[line * choices + choice];
        pairing->skips.at[line] = (int16_t)((int32_t)choice - SLACK);
        pairing->cost += from > choice ? drop_cost : from < choice ? GAP_COST : 0;
        choice = from;
    }
}

/* Dropping a line costs more than any pair and its gap do when none is dropped. So some lines are
 * always paired, and one that was drawn over is not taken for one deleted and one added. The first
 * turn's rough profiles are too little evidence to drop any. */
static void pair_lines(struct aligner *aligner, enum axis axis, bool in_place)
{
    profile_lines(aligner, axis, in_place);
    pair_cheaply(aligner, axis, IMPOSSIBLE, in_place);
    int32_t worst = 0;
    for (uint32_t i = 0; i < aligner->pairings[axis].skips.count; i++)
        worst = max32(worst, (int32_t)pair_cost(aligner, axis, i, in_place));
    if (worst > 0 && in_place)
        pair_cheaply(aligner, axis, (uint32_t)worst + 2 * GAP_COST, in_place);
}

/* Of the tiles that differ when both axes are paired as they are. */
static uint32_t difference_cost(const struct aligner *aligner)
{
    uint32_t cost = 0;
    profile_lines(aligner, AXIS_ROWS, true);
    for (uint32_t row = 0; row < aligner->pairings[AXIS_ROWS].skips.count; row++)
        cost += pair_cost(aligner, AXIS_ROWS, row, true);
    return cost;
}

static void take_turns(struct aligner *aligner, enum axis first, enum guess guess)
{
    const enum axis second = across(first);
    const uint32_t spare = spare_lines(aligner, second);
    pair_evenly(&aligner->pairings[second], guess == GUESS_CHANGED_AT_START ? spare : 0);
    pair_lines(aligner, first, guess != GUESS_NOTHING);
    pair_lines(aligner, second, true);
    pair_lines(aligner, first, true);
}

static bool take_shifts(const struct aligner *aligner, enum axis axis, shift_array *shifts)
{
    if (!ARRAY_RESIZE(shifts, (size_t)aligner->sizes[BEFORE][axis]))
        return false;
    uint32_t line = 0;
    for (uint32_t i = 0; i < aligner->pairings[axis].skips.count; i++) {
        const uint32_t old = paired_line(aligner, BEFORE, axis, i);
        for (; old != NONE && line <= old; line++)
            shifts->at[line] = (int32_t)paired_line(aligner, AFTER, axis, i) - (int32_t)line;
    }
    for (; line < shifts->count; line++)
        shifts->at[line] = shifts->at[line - 1];
    return true;
}

/* A scene that was drawn anew always fits a little better somewhere, so a shift must explain at
 * least half of what differs. */
static bool search(struct aligner *aligner, struct grid_alignment *alignment)
{
    const uint32_t unmoved = difference_cost(aligner);
    const bool tries_all = aligner->pairs.count <= SMALL_SIDE;
    const uint32_t attempts = tries_all ? AXIS_COUNT * (GUESS_CHANGED_AT_START + 1) : 1;
    uint32_t best = unmoved;
    for (uint32_t i = 0; i < attempts && best > GAP_COST; i++) {
        take_turns(aligner, i % AXIS_COUNT ? AXIS_COLUMNS : AXIS_ROWS,
                   (enum guess)(i / AXIS_COUNT));
        const uint32_t left = difference_cost(aligner);
        const uint32_t cost =
            left + aligner->pairings[AXIS_COLUMNS].cost + aligner->pairings[AXIS_ROWS].cost;
        if (cost >= best || left > unmoved / 2)
            continue;
        best = cost;
        if (!take_shifts(aligner, AXIS_COLUMNS, &alignment->shifts[AXIS_COLUMNS]) ||
            !take_shifts(aligner, AXIS_ROWS, &alignment->shifts[AXIS_ROWS]))
            return false;
    }
    return true;
}

static bool aligner_reserve(struct aligner *aligner)
{
    size_t side = 0;
    for (enum axis axis = AXIS_COLUMNS; axis <= AXIS_ROWS; axis++) {
        const size_t lines =
            (size_t)min32(aligner->sizes[BEFORE][axis], aligner->sizes[AFTER][axis]);
        const size_t spare = spare_lines(aligner, axis);
        side = lines + spare > side ? lines + spare : side;
        if (!ARRAY_RESIZE(&aligner->pairings[axis].skips, lines) ||
            !ARRAY_RESERVE(&aligner->trail, lines * choice_count(aligner, axis)))
            return false;
        pair_evenly(&aligner->pairings[axis], 0);
    }
    return ARRAY_RESIZE(&aligner->profiles[BEFORE], side) &&
           ARRAY_RESIZE(&aligner->profiles[AFTER], side) && ARRAY_RESIZE(&aligner->pairs, side) &&
           ARRAY_RESIZE(&aligner->costs, side + SLACK + SLACK);
}

bool alignment_find(struct grid_alignment *alignment, struct scene_version before,
                    struct scene_version after)
{
    struct aligner aligner = {.versions = {before, after},
                              .sizes = {{before.scene->columns, before.scene->rows},
                                        {after.scene->columns, after.scene->rows}}};
    *alignment = (struct grid_alignment){0};
    const bool allocated = aligner_reserve(&aligner) && search(&aligner, alignment);
    ARRAY_FREE(&aligner.pairings[AXIS_COLUMNS].skips);
    ARRAY_FREE(&aligner.pairings[AXIS_ROWS].skips);
    ARRAY_FREE(&aligner.profiles[BEFORE]);
    ARRAY_FREE(&aligner.profiles[AFTER]);
    ARRAY_FREE(&aligner.pairs);
    ARRAY_FREE(&aligner.costs);
    ARRAY_FREE(&aligner.trail);
    if (!allocated)
        alignment_free(alignment);
    return allocated;
}

void alignment_free(struct grid_alignment *alignment)
{
    ARRAY_FREE(&alignment->shifts[AXIS_COLUMNS]);
    ARRAY_FREE(&alignment->shifts[AXIS_ROWS]);
}

/* ---- Using it ---- */

koma_vec alignment_shift(const struct grid_alignment *alignment, koma_vec tile)
{
    const shift_array *columns = &alignment->shifts[AXIS_COLUMNS];
    const shift_array *rows = &alignment->shifts[AXIS_ROWS];
    assert(alignment_moves(alignment));
    return (koma_vec){columns->at[clamp32(tile.x, 0, (int32_t)columns->count - 1)],
                      rows->at[clamp32(tile.y, 0, (int32_t)rows->count - 1)]};
}

koma_vec alignment_position(const struct grid_alignment *alignment, koma_vec at)
{
    const koma_vec shift = alignment_shift(alignment, tile_of(at));
    return (koma_vec){coordinate_clamp(at.x + (int64_t)shift.x * KOMA_TILE),
                      coordinate_clamp(at.y + (int64_t)shift.y * KOMA_TILE)};
}

bool alignment_deletes(const struct grid_alignment *alignment, koma_vec tile)
{
    const koma_vec own = alignment_shift(alignment, tile);
    const koma_vec next = alignment_shift(alignment, vec_add(tile, (koma_vec){1, 1}));
    return next.x < own.x || next.y < own.y;
}
