/* What each player has besides an actor: input, a view, a camera, controls and a message window. */
#ifndef KOMA_STATE_PLAYER_H
#define KOMA_STATE_PLAYER_H

#include "core/input/input.h"
#include "core/state/looks_state.h"
#include "core/state/threads.h"
#include "core/state/window.h"

/* In units: 80 x 24 cells. */
enum {
    DEFAULT_VIEW_WIDTH = 640,
    DEFAULT_VIEW_HEIGHT = 384,
};

/* The probe is the reach of `action`, ahead of the player. A ripple marks a press of the pointer.
 */
enum {
    PROBE_SHOW_TICKS = 8,
    RIPPLE_GROW_TICKS = 8,
    RIPPLE_RADIUS = 16 * KOMA_UNIT,
};

enum {
    KEPT_PRESSES_MAX = 8
};

/* A press that waits for a grid step to end. */
struct kept_press {
    struct stick stick; /* idle for a press of `action` */
    bool held;          /* its directions have been held ever since */
};

/* Oldest first. */
struct kept_presses {
    struct kept_press at[KEPT_PRESSES_MAX];
    uint8_t count;
    uint8_t diagonal_ticks; /* counts down while another direction may join the last */
    int8_t bump_x, bump_y;  /* the press obeyed in the last tick, if it began no step */
};

enum {
    JUMP_GRACE_TICKS = 6,
    JUMP_KEPT_TICKS = 6,
};

/* What lets a press that is a little early or late still be a jump. */
struct jump_control {
    uint8_t grace_ticks; /* counts down once the player has run off a ledge */
    uint8_t kept_ticks;  /* counts down while a press waits for a landing */
    bool rising;         /* in a jump that letting go would cut short */
};

/* What the player's controls remember. */
struct player_control {
    bool dashing;
    struct kept_presses kept;
    bool pointing;  /* the held pointer was pressed on the world, not on a window */
    bool may_click; /* letting go soon will send the player there */
    uint32_t pointing_ticks;
    uint8_t probe_ticks;  /* counts down while the probe shows */
    uint8_t ripple_ticks; /* counts down while the ripple grows */
    struct jump_control jump;
    koma_vec ripple_at;
    /* The buttons that were let go during a visit, of which the paused scene has yet to hear. */
    uint32_t late_releases;
    uint64_t arrival_tags; /* of the patches of tiles that it arrived on, and has not yet left */
};

struct camera {
    koma_vec at;   /* the view's top left corner */
    koma_vec lead; /* of the view's centre over the player, before the scene's edges stop it */
    bool centred;  /* the pointer was used last, so the camera does not look ahead */
    bool follows_x, follows_y; /* false where an edge or a small scene holds it */
};

/* What a talk does to the actor that a player last acted on: see attention.h. */
struct attention {
    struct actor_ref actor;
    bool attends;   /* its window is open */
    bool yields;    /* to another player, who has talked to the same actor since */
    bool faces;     /* it has had a page that was not narration */
    bool keeps_dir; /* a script has turned it since the player acted */
    bool walks;     /* a script has sent it on a walk during the talk */
    bool turned;    /* toward the player, from `own_dir` */
    koma_fixed own_dir;
    koma_vec own_velocity; /* of a model that drifts, to go on with */
};

/* The fields of a player's actor that only scripts change. */
struct outfit {
    koma_fixed speed;
    uint16_t sprite;
    uint8_t model;
};

struct player {
    uint32_t id; /* of its actor, and its own index: players' actors take the first ids */
    struct input input;
    koma_vec view; /* whole units */
    struct camera camera;
    struct screen_looks screen;
    bool pointer_used;
    /* Someone has the seat. Its actor outlasts that by a tick, for `on quit`. */
    bool present;
    /* The seat's actor and variables are those of one who has given it up. In the restart point
     * this means that the seat has changed hands since. After a restart it lasts for one tick, in
     * which that actor quits again, and whoever has the seat now waits. */
    bool vacated;
    char name[KOMA_NAME_MAX + 1]; /* of the last to have it */

    /* `restart` takes these six back. */
    bool joining;               /* its `on join` handlers are due */
    bool is_new;                /* to this scene, in which it has not yet had a tick */
    struct outfit entry_outfit; /* see entry_vars.h */
    struct attention attention;
    struct player_control control;
    struct window window;

    /* These hold for one tick. */
    uint32_t acted_on; /* the actor that the player acts on, or NONE */
    bool input_taken;  /* by a window, a cutscene or a script's walk, so it does not steer */
};

/* Whether the seat's actor, if it has one, will still be in the game after this tick. */
static inline bool player_stays(const struct player *player)
{
    return player->present && !player->vacated;
}

typedef ARRAY(struct player) player_array;

/* Drops the presses that have not yet acted, since they were made for what is no longer on show. */
void player_forget_presses(struct player *player);

#endif
