/* The text is changed before it is loaded, so that facts that are only carried along move too. */
#include "core/save/shift.h"

#include "core/map/tiles.h"
#include "core/save/reader.h"
#include "core/save/scene_shifts.h"

/* A scene here is an index in the old map. It is NONE for one in which nothing has shifted. */
struct place_shifter {
    struct scene_shifts shifts;
    struct words words;
    struct buffer *out;
    const char *copied; /* the text before this has been dealt with */

    uint32_t scene, left_scene, visit_scene;
    ARRAY(uint32_t) spawn_scenes; /* by the id in a spawned actor's name */
};

/* Leaves a part of the text out. What is written next takes its place. */
static void cut(struct place_shifter *shifter, struct word word)
{
    buffer_add(shifter->out, shifter->copied, (size_t)(word.text - shifter->copied));
    shifter->copied = word.text + word.length;
}

static void cut_line(struct place_shifter *shifter)
{
    cut(shifter, (struct word){shifter->words.line.text, shifter->words.line.length});
}

static uint32_t scene_named(const struct place_shifter *shifter, struct word name)
{
    const uint32_t scene =
        map_find(shifter->shifts.before, NAME_SCENE, NONE, name.text, name.length);
    return scene != NONE && alignment_moves(&shifter->shifts.alignments[scene]) ? scene : NONE;
}

static void write_position(struct buffer *out, koma_vec at)
{
    buffer_fixed(out, at.x);
    buffer_text(out, ",");
    buffer_fixed(out, at.y);
}

static void shift_position(struct place_shifter *shifter, uint32_t scene, struct word word)
{
    koma_vec at;
    if (scene == NONE || !read_position(&shifter->words, word, &at))
        return;
    cut(shifter, word);
    write_position(shifter->out, alignment_position(&shifter->shifts.alignments[scene], at));
}

/* COLUMN,ROW. False, with nothing changed, if the tile was deleted. */
static bool shift_tile(struct place_shifter *shifter, uint32_t scene, struct word word)
{
    const int32_t last = SCENE_SIDE_MAX_TILES - 1;
    struct word row = word;
    struct word column;
    koma_vec tile;
    word_split(&row, ',', &column);
    if (scene == NONE || !words_integer(&shifter->words, column, "column", 0, last, &tile.x) ||
        !words_integer(&shifter->words, row, "row", 0, last, &tile.y))
        return true;
    const struct grid_alignment *alignment = &shifter->shifts.alignments[scene];
    if (alignment_deletes(alignment, tile))
        return false;
    tile = vec_add(tile, alignment_shift(alignment, tile));
    cut(shifter, word);
    buffer_format(shifter->out, "%d,%d", min32(tile.x, last), min32(tile.y, last));
    return true;
}

/* An actor's name within its scene. False, with nothing changed, if the actor was deleted. */
static bool shift_placed(struct place_shifter *shifter, uint32_t scene, struct word word)
{
    struct word kind;
    struct word at;
    struct placed_as place = {0};
    if (scene == NONE || !word_split(&word, '@', &kind))
        return true;
    struct word twin = word;
    if ((word_split(&twin, '~', &at) &&
         !read_count(&shifter->words, twin, ACTORS_MAX, &place.twin)) ||
        !read_position(&shifter->words, at, &place.at))
        return true;
    if (!scene_shifts_follow(&shifter->shifts, scene, kind, &place))
        return false;
    cut(shifter, word);
    write_position(shifter->out, place.at);
    if (place.twin > 0)
        buffer_format(shifter->out, "~%u", place.twin);
    return true;
}

/* Gives a tile or an actor that was deleted a name that no map has. */
static void name_as_missing(struct place_shifter *shifter, struct word word)
{
    cut(shifter, word);
    buffer_format(shifter->out, "@0,0~%d", ACTORS_MAX);
}

/* A name of any form in names.c. */
static void shift_subject(struct place_shifter *shifter, struct word word)
{
    struct word rest = word;
    struct word head;
    if (!word_split(&rest, '.', &head))
        return;
    const uint32_t scene = scene_named(shifter, head);
    struct word symbol = rest;
    if (word_split(&symbol, ':', &head) ? shift_tile(shifter, scene, head)
                                        : shift_placed(shifter, scene, rest))
        return;
    name_as_missing(shifter, rest);
}

/* The places, actors and tiles in a value. */
static void shift_value(struct place_shifter *shifter, struct word value)
{
    for (struct word token; (token = value_token(&value)).length > 0;) {
        struct word name;
        koma_vec at;
        if (memchr(token.text, '"', token.length))
            continue;
        if (!place_parse(token, &name, &at)) {
            shift_subject(shifter, token);
        } else if (scene_named(shifter, name) != NONE) {
            cut(shifter, (struct word){token.text + name.length, token.length - name.length});
            place_write(
                shifter->out,
                alignment_position(&shifter->shifts.alignments[scene_named(shifter, name)], at));
        }
    }
}

/* The rest of a line, whose positions are in `scene`. */
static void shift_settings(struct place_shifter *shifter, enum fact_kind kind, uint32_t scene)
{
    static const char *const POSITIONS[] = {"at", "goal", "ripple-at"};
    static const char *const SUBJECTS[] = {"self", "other",   "spawned", "speaker",
                                           "to",   "clicked", "walker"};
    for (bool in_frames = false; !words_done(&shifter->words);) {
        const struct word setting = words_next_value(&shifter->words);
        struct word value = setting;
        struct word key;
        word_split(&value, '=', &key);
        if (word_is(setting, FRAME_WORD))
            in_frames = true;
        else if (in_frames || memchr(key.text, '.', key.length))
            shift_value(shifter, value);
        else if (word_find(key, POSITIONS, LENGTH(POSITIONS)) != NONE)
            shift_position(shifter, scene, value);
        else if (word_find(key, SUBJECTS, LENGTH(SUBJECTS)) != NONE)
            shift_subject(shifter, value);
        /* A walk finds its way anew, and so does the camera. */
        else if (scene != NONE &&
                 (kind == FACT_WALK ? !word_is(key, "scripted") && !word_is(key, "patrol")
                                    : word_is(key, "corner")))
            cut(shifter, setting);
    }
}

/* The ID of KIND#ID:GENERATION, or NONE. */
static uint32_t spawned_id(const struct place_shifter *shifter, struct word name)
{
    struct word head;
    uint32_t id;
    return word_split(&name, '#', &head) && word_split(&name, ':', &head) &&
                   read_count(&shifter->words, head, ACTORS_MAX, &id)
               ? id
               : NONE;
}

static void shift_spawn(struct place_shifter *shifter)
{
    const uint32_t scene = scene_named(shifter, words_next(&shifter->words));
    const uint32_t id = spawned_id(shifter, words_next(&shifter->words));
    while (id != NONE && id >= shifter->spawn_scenes.count && !shifter->out->failed)
        shifter->out->failed = !ARRAY_PUSH(&shifter->spawn_scenes, NONE);
    if (id < shifter->spawn_scenes.count)
        shifter->spawn_scenes.at[id] = scene;
    shift_settings(shifter, FACT_SPAWN, scene);
}

static uint32_t parked_scene(const struct place_shifter *shifter, struct word actor)
{
    struct word head;
    const uint32_t id = spawned_id(shifter, actor);
    if (id < shifter->spawn_scenes.count)
        return shifter->spawn_scenes.at[id];
    return word_split(&actor, '.', &head) ? scene_named(shifter, head) : shifter->left_scene;
}

static void shift_contact(struct place_shifter *shifter, enum fact_kind kind)
{
    const struct word self = words_next(&shifter->words);
    const struct word other = words_next(&shifter->words);
    uint32_t scene = kind == FACT_TOUCH ? shifter->scene : shifter->visit_scene;
    if (kind == FACT_PARKED)
        scene = parked_scene(shifter, self);
    shift_subject(shifter, self);
    if (shift_tile(shifter, scene, other))
        shift_subject(shifter, other);
    else
        name_as_missing(shifter, other);
}

/* A fact that starts with a scene, and then a tile or an actor of it. */
static void shift_located(struct place_shifter *shifter, enum fact_kind kind)
{
    const uint32_t scene = scene_named(shifter, words_next(&shifter->words));
    const struct word what = words_next(&shifter->words);
    if (kind == FACT_ACTOR ? shift_placed(shifter, scene, what) : shift_tile(shifter, scene, what))
        shift_settings(shifter, kind, scene);
    else
        cut_line(shifter);
}

/* It may be in a scene that stands still for a visit. */
static void shift_walk(struct place_shifter *shifter)
{
    const struct word walker = words_next(&shifter->words);
    const uint32_t scene =
        word_is(walker, "player") ? shifter->scene : parked_scene(shifter, walker);
    shift_subject(shifter, walker);
    shift_settings(shifter, FACT_WALK, scene);
}

/* After its kind, a cue names a scene or an actor. */
static void shift_cue(struct place_shifter *shifter)
{
    words_next(&shifter->words);
    const struct word owner = words_next(&shifter->words);
    shift_subject(shifter, owner);
    shift_settings(shifter, FACT_CUE, scene_named(shifter, owner));
}

static void shift_fact(struct place_shifter *shifter, enum fact_kind kind, bool carried)
{
    struct words *words = &shifter->words;
    uint32_t scene = shifter->scene;
    switch (kind) {
    case FACT_SCENE:
        scene = scene_named(shifter, words_next(words));
        shifter->scene = carried ? shifter->scene : scene;
        shift_settings(shifter, kind, scene);
        break;
    case FACT_VISIT:
        shifter->visit_scene = scene_named(shifter, words_next(words));
        shift_settings(shifter, kind, shifter->visit_scene);
        break;
    case FACT_LEFT:
        shifter->left_scene = scene_named(shifter, words_next(words));
        break;
    case FACT_CUE:
        shift_cue(shifter);
        break;
    case FACT_TILE:
    case FACT_SEEN:
    case FACT_SEEN_TILE:
    case FACT_ACTOR:
        shift_located(shifter, kind);
        break;
    case FACT_REMAINS:
        shift_settings(shifter, kind, scene_named(shifter, words_next(words)));
        break;
    case FACT_SPAWN:
        shift_spawn(shifter);
        break;
    case FACT_TOUCH:
    case FACT_PARKED:
    case FACT_VISIT_TOUCH:
        shift_contact(shifter, kind);
        break;
    case FACT_WALK:
        shift_walk(shifter);
        break;
    case FACT_ATTENTION:
        shift_subject(shifter, words_next(words));
        shift_settings(shifter, kind, scene);
        break;
    case FACT_PLAYER:
    case FACT_ENTRY:
    case FACT_BURST:
    case FACT_CONTROL:
    case FACT_VIEW:
    case FACT_THREAD:
    case FACT_WINDOW:
    case FACT_ENDING:
        shift_settings(shifter, kind, scene);
        break;
    case FACT_VAR:
    case FACT_SHARED:
        shift_value(shifter, words_rest(words));
        break;
    case FACT_PROGRESS:
    case FACT_SEAT:
    case FACT_FREE:
    case FACT_INPUT:
    case FACT_SCREEN:
    case FACT_BOOKMARK:
        break;
    }
}

bool state_shift(const char *text, size_t size, const koma_map *before, const koma_map *after,
                 struct buffer *out)
{
    struct place_shifter shifter = {
        .out = out, .copied = text, .scene = NONE, .left_scene = NONE, .visit_scene = NONE};
    struct report unheard = {0};
    out->failed = !scene_shifts_init(&shifter.shifts, before, after);
    if (!out->failed && shifter.shifts.any) {
        struct lines lines = lines_of(text, size, NULL);
        for (struct line line; lines_next(&lines, &line);) {
            shifter.words = words_of(&line, &unheard);
            const bool carried = words_accept(&shifter.words, "carried");
            struct word first = words_next(&shifter.words);
            if (first.length > 0 && *first.text == '@')
                first = words_next(&shifter.words);
            const uint32_t kind = word_find(first, FACT_NAMES, STATE_FACT_KINDS);
            if (kind != NONE)
                shift_fact(&shifter, (enum fact_kind)kind, carried);
        }
        cut(&shifter, (struct word){text + size, 0});
    }
    scene_shifts_free(&shifter.shifts);
    ARRAY_FREE(&shifter.spawn_scenes);
    return !out->failed;
}
