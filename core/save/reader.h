/*
 * What the files of this folder share in order to read facts.
 *
 * A function that reads is false after a mistake, which it has reported, and after a misfit: a name
 * or a place that the map lacks. In a checkpoint a misfit is a mistake like any other. In a whole
 * state it is none: it sets `misfit`, and the fact is carried along.
 */
#ifndef KOMA_SAVE_READER_H
#define KOMA_SAVE_READER_H

#include "core/koma_save.h"
#include "core/save/bookmark.h"
#include "core/save/facts.h"
#include "core/save/lost_touches.h"
#include "core/save/members.h"
#include "core/save/placement_index.h"
#include "core/save/values.h"
#include "core/world/world.h"

enum {
    /* The flags of a spawned actor's id that is kept for a fact that is carried along. */
    ACTOR_RESERVED = ACTOR_HIDDEN
};

/* A `bookmark` fact, and where its last thread was found to be. */
struct known_bookmark {
    struct words line;   /* after its number */
    uint32_t carried_as; /* its number among the facts that are carried along, or NONE */
    bool followed;
    uint32_t key; /* by which its handler is counted once */
    struct handler_owner owner;
    struct resumption resumption;
};

typedef ARRAY(struct known_bookmark) bookmark_array;

/* A setting of a frame. */
struct saved_register {
    uint32_t depth;
    struct word name;
    struct value value; /* or VALUE_ABSENT */
};

typedef ARRAY(struct saved_register) saved_register_array;

/* What is known only while one moment is read: the restart point, or the present. */
struct moment_facts {
    bool has_scene;
    bool displaced;            /* the player is not in the scene that the other facts are about */
    bool ends_visits;          /* the edit does, so the player is in another scene */
    uint64_t seats_with_entry; /* that have had an `entry` fact */
    koma_vec at;               /* of a checkpoint's scene, which is entered last */
    koma_fixed dir;
    uint32_t scene;

    struct shared_reader shared;
    struct buffer carried;
    uint32_t carried_count, carried_bookmarks;
    bookmark_array bookmarks[2]; /* those that are not carried along, and those that are */
    id_array player_touch_lines; /* of the facts about what the players touch */
    struct table threads;        /* by handler and `self` */
    /* By seat: the index plus one of a thread whose open page is to be offered anew, or 0. */
    uint32_t reoffering[KOMA_PLAYERS_MAX];

    /* These are read last, since they may need the whole world. `line.text` is NULL for none. */
    struct words windows[KOMA_PLAYERS_MAX], views[KOMA_PLAYERS_MAX], ending;
};

struct fact_reader {
    koma_world *world;
    struct sim *sim;
    const koma_map *map;
    struct placement_index placements;
    bool whole; /* it reads a whole state, and not a checkpoint */
    /* It reads a kept variable, whose lists may have misfits as a whole state's may. */
    bool is_kept;

    /* Of the fact that is being read. */
    struct words words;
    bool misfit;
    bool was_carried;
    bool in_list;

    struct moment_facts moment;

    /* For a whole state. */
    struct lost_touches *lost;
    struct outlines outlines;
    struct bookmark bookmark;       /* the last that was read */
    saved_register_array registers; /* of the last thread */
    koma_load_report report;
    struct table counted_handlers; /* those that are in the report */
};

/* ---- reader.c ---- */

/* False when memory runs out. Free it either way. */
bool reader_init(struct fact_reader *reader, koma_world *world, bool whole);
void reader_free(struct fact_reader *reader);
void moment_free(struct moment_facts *moment);

/* Reads `reader->words` as a fact of any kind. */
bool fact_read(struct fact_reader *reader);

/* Always false. `what` is a noun, such as "sprite". */
bool reader_misfit(struct fact_reader *reader, struct word word, const char *what);

/* After a failure: whether it was a misfit, which is then forgotten. */
bool reader_forgives(struct fact_reader *reader);

/* After a failure: leaves out a fact that was a misfit, and is then true. For what lasts only
 * moments, and is not worth carrying along. */
bool reader_drops(struct fact_reader *reader);

bool reader_allocated(const struct fact_reader *reader, bool allocated);

/* Starts a line among those that are carried along, for the caller to finish. */
struct buffer *reader_carry(struct fact_reader *reader, enum fact_kind kind);

/* The name of a scene, a kind, a variable or a sprite. */
bool read_name(struct fact_reader *reader, struct word name, enum name_space space,
               uint32_t *index);
bool take_name(struct fact_reader *reader, enum name_space space, uint32_t *index);
bool read_whole(const struct words *words, struct word word, int32_t *value);
bool read_count(const struct words *words, struct word word, uint32_t most, uint32_t *count);
bool read_position(const struct words *words, struct word word, koma_vec *at);
bool read_dir(const struct words *words, struct word word, koma_fixed *dir);

/* COLUMN,ROW. One that is outside the scene is a misfit. */
bool read_tile(struct fact_reader *reader, struct word word, uint32_t scene, koma_vec *tile);

/* Takes all that is left of the line. */
bool take_members(struct fact_reader *reader, struct members members, void *object);

/* False for any other setting. A tag that the map lacks is left out. */
bool read_arrival_tag(const struct fact_reader *reader, struct word setting, uint64_t *tags);

/* If `*setting` is `key=VALUE`, leaves VALUE there and is true. */
bool setting_is(struct word *setting, const char *key);

/* ---- names.c ---- */

/* With `claims`, each naming of actors that are placed alike gives the next of them. */
bool read_placed(struct fact_reader *reader, struct word word, uint32_t scene, bool claims,
                 uint32_t *id);

/* ID:GENERATION, the part of a spawned actor's name after the `#`. */
bool read_spawned_ref(const struct fact_reader *reader, struct word word, struct actor_ref *ref);
bool read_seat(struct fact_reader *reader, struct word word, uint32_t *id);
bool read_subject(struct fact_reader *reader, struct word word, struct subject *subject);

/* The id of an actor that exists, or has only just been removed. Any other is a misfit. */
bool read_actor(struct fact_reader *reader, struct word word, uint32_t *id);

/* The same, or a player whose seat is empty: see ref_lasts. */
bool read_lasting_ref(struct fact_reader *reader, struct word word, struct actor_ref *ref);

/* The same, but an actor that the map lacks counts as removed. */
bool read_ref(struct fact_reader *reader, struct word word, struct actor_ref *ref);

/* ---- values_read.c. Take a value's word with words_next_value. ---- */

/* An actor or a scene that the map lacks is a misfit, but within a list it is `none`. */
bool read_value(struct fact_reader *reader, struct word word, struct value *value);

/* A value that the variable cannot hold is a misfit too. */
bool read_variable(struct fact_reader *reader, struct word word, const struct var *var,
                   struct value *value);

/* Adds to a line that is carried along, and keeps the shared values that the words name. */
void reader_carry_words(struct fact_reader *reader, struct word words);

/* After the last fact: whether each shared value has been filled in. */
bool shared_check(const struct fact_reader *reader);

/* ---- Threads ---- */

/* Takes the rest of a thread's line, after its first "frame", into `registers`. */
bool take_frames(struct fact_reader *reader);

/* Gives a thread those registers. It is a misfit if the map's scripts need one that they lack. */
bool frames_restore(struct fact_reader *reader, const struct resumption *resumption,
                    struct thread *thread);

/* Ends a thread that cannot go on, and says so in the report. */
void thread_end_stuck(struct fact_reader *reader, struct thread *thread);

/* ---- Each of these reads the rest of a fact's line. ---- */

#define FACT_PROTOTYPE(kind, name, read) bool read(struct fact_reader *reader);
FACT_TABLE(FACT_PROTOTYPE)
#undef FACT_PROTOTYPE

/* ---- Each of these makes its part of the state sound, once a moment's facts have been read. ----
 */

void visits_mend(struct fact_reader *reader);
void actor_mend(const struct fact_reader *reader, uint32_t id);
bool actors_mend(struct fact_reader *reader);
void walks_mend(struct fact_reader *reader);
void touches_mend(struct fact_reader *reader);
void threads_mend(struct fact_reader *reader);
void seat_mend(const struct fact_reader *reader);
bool window_mend(struct fact_reader *reader);
bool ending_mend(struct fact_reader *reader);
bool view_mend(struct fact_reader *reader);

/* Makes the ids below `count` exist. New ones are free. */
bool actors_extend(struct fact_reader *reader, uint32_t count);

/* The player's actor on entering a scene where the map starts it. */
struct actor player_as_placed(const struct sim *sim, uint32_t scene);

#endif
