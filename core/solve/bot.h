/* A bot plays moves in a world of its own, tick by tick and with nothing but a player's input. So
 * whatever it gets to, a replay can get to as well. */
#ifndef KOMA_SOLVE_BOT_H
#define KOMA_SOLVE_BOT_H

#include "core/explore/input_log.h"
#include "core/koma_coverage.h"
#include "core/solve/board.h"
#include "core/solve/goal.h"
#include "core/solve/milestones.h"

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

enum bot_status {
    BOT_PLAYING,
    BOT_AT_GOAL,
    BOT_ENDED, /* by an ending that is not the goal */
    BOT_FAULT, /* the world has stopped, or memory has run out */
};

/* What the game did while a move waited for it to rest, and the player could have acted. */
enum unrest {
    UNREST_NONE,
    UNREST_PASSED,
    UNREST_ENDLESS,
};

/* A state to come back to. */
struct bot_snapshot {
    struct state state;
    struct milestones milestones;
    size_t bytes;
};

struct bot {
    koma_world *world;
    struct goal goal;
    enum bot_status status;
    bool restarted; /* by a script; this and the next are since it last resumed */
    enum unrest unrest;
    struct milestones milestones;
    struct board *board;
    uint64_t ticks, moves; /* that it has ever played */
    struct input_log *log; /* gets its input; or NULL */

    ARRAY(uint32_t) hits;    /* by statement: how often it has run in this move */
    koma_coverage *coverage; /* of all its moves; or NULL */
    uint32_t *covered;       /* that coverage's hits */
};

/* Makes a world as `start` would, before its first tick. Free the bot whatever this returns. */
bool bot_init(struct bot *bot, const koma_map *map, const struct input_log *start, const char *goal,
              koma_error *error);

/* Gives it a `coverage`, before its first tick. False when memory runs out. */
bool bot_cover(struct bot *bot);

void bot_free(struct bot *bot);

static inline const struct sim *bot_sim(const struct bot *bot)
{
    return &bot->world->sim;
}

/* NULL when memory runs out, which is then the world's fault. */
struct bot_snapshot *bot_save(struct bot *bot);
void bot_resume(struct bot *bot, const struct bot_snapshot *snapshot);
void bot_snapshot_free(struct bot_snapshot *snapshot);

/* Whether a page waits for text that may make a difference. */
bool bot_is_asked(const struct bot *bot);

/* How many choices wait for an answer. The texts that it might type count as choices. */
uint32_t bot_choices(const struct bot *bot);

/* These do nothing unless the bot is still playing, and return whether it is. */

/* Gets past the title and whatever the game opens with. */
bool bot_begin(struct bot *bot);

/* Plays a move, and then turns pages and sits through cutscenes until the player has a say. It
 * skips one that does not fit, such as a move for another scene. */
bool bot_play(struct bot *bot, struct move move);

/* Runs a tick with no new input. */
bool bot_tick(struct bot *bot);

#endif
