/*
 * One part of a replay, which for most is the whole: a header that says where a world starts, and
 * events in order of tick.
 *
 * An event's tick is how many ticks have run when it happens. A replay holds no loaded map and no
 * compiled expression, so that one replay can run on several maps; runner.h runs it.
 *
 * How long a step takes (see steps.h) is known only once it has run. Here each counts as no ticks,
 * and the runner makes the events below it late by as many as it took, up to a numbered line.
 */
#ifndef KOMA_REPLAY_REPLAY_H
#define KOMA_REPLAY_REPLAY_H

#include "core/base/buffer.h"
#include "core/base/words.h"
#include "core/koma_replay.h"
#include "core/map/limits.h"

enum {
    REPLAY_FORMAT_VERSION = 1,
    REPLAY_CHECK_TICKS = 60,
};

/* An offset into a replay's strings. 0 is the empty string. */
typedef uint32_t replay_string;

/* An expression or a fact, kept as text because it can be parsed only once there is a map. */
struct excerpt {
    replay_string text;
    uint32_t line;
    uint32_t offset; /* of `text` in its line, all of which is stored so that errors have columns */
};

enum step_verb {
    STEP_UNTIL,
    STEP_CLICK,
    STEP_DISMISS,
    STEP_ANSWER,
    STEP_CHOOSE,
    STEP_DISMISS_UNTIL,
};

/* As a replay spells them. */
extern const char *const STEP_VERBS[];

struct replay_step {
    enum step_verb verb;
    struct excerpt argument; /* its condition, place or quoted text */
    uint32_t limit_ticks;    /* it fails if it has not finished in this many */
};

static inline bool step_has_condition(enum step_verb verb)
{
    return verb == STEP_UNTIL || verb == STEP_DISMISS_UNTIL;
}

enum replay_event_kind {
    REPLAY_INPUT,
    REPLAY_CHECK,
    REPLAY_STATE, /* a saved state of the world as it is, which a seek can start from */
    REPLAY_EXPECT,
    REPLAY_KEEP, /* sets a kept variable, as another game has left it */
    REPLAY_JOIN,
    REPLAY_QUIT,
    REPLAY_COMMENT, /* kept, so that a replay can be written again */
    REPLAY_STEP,
    REPLAY_NUMBERED, /* comes before the first numbered line after a step */
    REPLAY_FAILURE,  /* stands for a step that failed, once the steps have been resolved */
};

struct replay_event {
    uint32_t tick;
    uint32_t line; /* in the file, or 0 */
    enum replay_event_kind kind;
    uint32_t seat; /* of the player whose event it is, from 0 */
    union {
        koma_input input;
        uint64_t hash;
        uint32_t state;        /* among its part's */
        struct excerpt source; /* the expression, comment, player's name or failure's message */
        struct replay_step step;
        uint32_t numbered_tick; /* which the steps above must not have passed */
    };
};

typedef ARRAY(struct replay_event) replay_event_array;

struct replay_state {
    uint32_t tick, line;
    struct span text;          /* in `state_texts` */
    uint64_t seal;             /* see seal.h */
    uint32_t first_stale_line; /* of the states so far, or 0 */
    bool is_stale;             /* its seal does not hold, so no seek may use it */
    uint32_t usable;           /* the index of the last so far that is not stale, or NONE */
};

/* What a part that was cut from a longer recording has to know of that, for the saved states that
 * follow to be those that the whole would have. */
struct replay_past {
    uint64_t digest;     /* the whole's so far, less that of this part's own header */
    uint32_t state_tick; /* of the whole's last saved state, or of its start */
    bool is_given;
};

struct replay {
    ARRAY(char) strings;
    replay_string path; /* for errors; its map is found from here */

    uint64_t seed;
    uint32_t rules;     /* the version that its hashes belong to */
    replay_string game; /* the name of its rules in C */
    uint32_t game_line;
    replay_string map_name;
    replay_string map_path; /* where a file of that name would be */
    uint32_t map_line;      /* 0 if it has no map */
    bool is_recording;
    struct buffer map_text; /* a recording's */

    struct buffer state; /* that it starts from, as koma_world_save gives it */
    uint32_t state_line; /* of `resume`; 0 if it has none */
    uint32_t first_tick;
    struct replay_past past;
    uint32_t number; /* among the parts in its file, from 0 */

    replay_event_array events;
    ARRAY(struct replay_state) states; /* in order of tick; each has an event */
    struct buffer state_texts;
    bool has_steps;
    uint32_t ticks;    /* the tick that it runs to */
    uint32_t cut_line; /* a recording's unfinished last line, which was skipped; or 0 */

    /* The names of the game's own buttons. Its events count these from KOMA_OWN_BUTTON, in an order
     * that need not be any map's. */
    struct excerpt buttons[OWN_BUTTONS_MAX];
    uint32_t button_count;

    ARRAY(struct excerpt) facts; /* as core/save/facts.h describes them */
    struct span start;           /* the facts that hold before the first tick */
};

static inline const char *replay_text(const struct replay *replay, replay_string string)
{
    return replay->strings.at + string;
}

static inline struct word replay_state_text(const struct replay *replay,
                                            const struct replay_state *state)
{
    const struct span text = state->text;
    return (struct word){text.count ? replay->state_texts.bytes.at + text.first : "", text.count};
}

/* How many events have that tick or an earlier one. */
uint32_t replay_events_by(const struct replay *replay, uint32_t tick);

/* For parsing an excerpt. Mistakes are reported at its place in the file. */
struct words replay_words(const struct replay *replay, struct excerpt excerpt,
                          struct report *report);

/* Keeps the rest of `words`. False when it has reported that memory ran out. */
bool replay_take_excerpt(struct replay *replay, struct words *words, struct excerpt *excerpt);

/* Makes an empty replay under today's rules, to which events can be pushed. Whatever it returns,
 * the replay must be freed. */
bool replay_init(struct replay *replay, const char *path, koma_error *error);
void replay_free(struct replay *replay);

/* Returns 0 when memory runs out. */
replay_string replay_add_text(struct replay *replay, const char *text, size_t length);

/* Makes an empty replay start from a world's state. False if that has stopped, or without memory.
 */
bool replay_start_at(struct replay *replay, const koma_world *world);

/* Makes an empty replay count buttons as a map does. False when memory runs out. */
bool replay_adopt_buttons(struct replay *replay, const koma_map *map);

/* Makes it end at a tick, which may be later than its last event. */
void replay_end_at(struct replay *replay, uint32_t tick);

/* Adds a fact to `start`. False when memory runs out. */
bool replay_add_start(struct replay *replay, const char *fact, size_t length);

/* The same for each line of `facts` that is not blank. */
bool replay_add_starts(struct replay *replay, const char *facts, size_t size);

/* Refuses a replay that belongs to another game than that of `rules`, which may be NULL. */
bool replay_check_game(const struct replay *replay, const koma_rules *rules, koma_error *error);

/* Loads the map that a replay embeds or names, as koma_replay_open_map does. */
koma_map *replay_open_map(const struct replay *replay, const koma_map_def *def, koma_error *error);

/* Whether the replay is a recording of this very map, whatever its line endings. */
bool replay_embeds(const struct replay *replay, const koma_map *map);

#endif
