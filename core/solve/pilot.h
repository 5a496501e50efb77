/* A pilot plays moves in a world of its own, tick by tick and with nothing but a player's input. So
 * whatever it gets to, a replay can get to as well. */
#ifndef KOMA_SOLVE_PILOT_H
#define KOMA_SOLVE_PILOT_H

#include "core/explore/input_log.h"
#include "core/koma_coverage.h"
#include "core/solve/board.h"
#include "core/solve/deeds.h"
#include "core/solve/goal.h"

enum move_kind {
    MOVE_TAP,    /* the set `buttons` */
    MOVE_HOLD,   /* the set `buttons`, which may be empty, for `ticks` */
    MOVE_STEP,   /* walks over the board to the tile `target`, and taps `buttons` there */
    MOVE_CLICK,  /* on the tile `target`, and walks for up to `ticks` */
    MOVE_VISIT,  /* the same, on the actor `target` */
    MOVE_CHOOSE, /* the choice `target`, from 1 */
    MOVE_WAIT,   /* until the story moves on, for up to `ticks` */
};

struct move {
    uint8_t kind;   /* an enum move_kind */
    bool dashes;    /* a step turns dashing on first */
    bool rests;     /* it ends only when the whole game is at rest */
    uint16_t scene; /* in which it is played */
    uint32_t buttons, target, ticks;
};

typedef ARRAY(struct move) move_array;

enum {
    /* No one move waits for longer than this. */
    PATIENCE_TICKS = 60 * KOMA_TICKS_PER_SECOND
};

enum flight {
    FLIGHT_GOES_ON,
    FLIGHT_AT_GOAL,
    FLIGHT_ENDED, /* by an ending that is not the goal */
    FLIGHT_FAULT, /* the world has stopped, or memory has run out */
};

/* What the game did while a move waited for it to rest, and the player could have acted. */
enum unrest {
    UNREST_NONE,
    UNREST_PASSED,
    UNREST_ENDLESS,
};

/* A state to come back to. */
struct foothold {
    struct state state;
    struct deeds deeds;
    size_t bytes;
};

struct pilot {
    koma_world *world;
    struct goal goal;
    enum flight flight;
    bool restarted; /* by a script; this and the next are since it last resumed */
    enum unrest unrest;
    struct deeds deeds;
    struct board *board;
    uint64_t ticks, moves; /* that it has ever played */
    struct input_log *log; /* gets its input; or NULL */

    ARRAY(uint32_t) hits;    /* by statement: how often it has run in this move */
    koma_coverage *coverage; /* of all its moves; or NULL */
    uint32_t *covered;       /* that coverage's hits */
};

/* Makes a world as `start` would, before its first tick. Free the pilot whatever this returns. */
bool pilot_init(struct pilot *pilot, const koma_map *map, const struct input_log *start,
                const char *goal, koma_error *error);

/* Gives it a `coverage`, before its first tick. False when memory runs out. */
bool pilot_cover(struct pilot *pilot);

void pilot_free(struct pilot *pilot);

static inline const struct sim *pilot_sim(const struct pilot *pilot)
{
    return &pilot->world->sim;
}

/* NULL when memory runs out, which is then the world's fault. */
struct foothold *pilot_save(struct pilot *pilot);
void pilot_resume(struct pilot *pilot, const struct foothold *foothold);
void foothold_free(struct foothold *foothold);

/* Whether a page waits for text that may make a difference. */
bool pilot_is_asked(const struct pilot *pilot);

/* How many choices wait for an answer. The texts that it might type count as choices. */
uint32_t pilot_choices(const struct pilot *pilot);

/* These do nothing once the flight is over, and return whether it goes on. */

/* Gets past the title and whatever the game opens with. */
bool pilot_begin(struct pilot *pilot);

/* Plays a move, and then turns pages and sits through cutscenes until the player has a say. It
 * skips one that does not fit, such as a move for another scene. */
bool pilot_play(struct pilot *pilot, struct move move);

/* Runs a tick with no new input. */
bool pilot_tick(struct pilot *pilot);

#endif
