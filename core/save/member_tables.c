/*
 * The plain members of the state that are saved, and the range in which each is safe to load.
 *
 * Did an assertion on a size bring you here? Then the state has a new member, which must be saved.
 * A number, a flag or a vector takes one row below. An index into the map, or an actor's id, must
 * go by name instead: see the file of this folder that writes its struct. Then put in the new size.
 */
#include "core/map/tiles.h"
#include "core/save/members.h"
#include "core/state/sim.h"

/* Sizes differ with that of a pointer, so they are held on 64-bit machines only. */
#define SAVED_SIZE(type, size)                                   \
    static_assert(sizeof(void *) != 8 || sizeof(type) == (size), \
                  "save what is new in " #type ": see the top of this file")

#define SIZE_OF(path) sizeof(((OWNER *)0)->path)
#define ROW(name, path, size, count, stride, low, high, fixed, bit)             \
    {                                                                           \
        name, offsetof(OWNER, path), size, count, stride, low, high, fixed, bit \
    }
#define LIST(name, path, type, low, high, fixed) \
    ROW(name, path, sizeof(type), SIZE_OF(path) / (sizeof(type)), sizeof(type), low, high, fixed, 0)

/* Each is a member of the struct OWNER. */
#define NUMBER(name, path, low, high) ROW(name, path, SIZE_OF(path), 1, 0, low, high, false, 0)
#define BIT(name, path, bit) ROW(name, path, 1, 1, 0, 0, 1, false, bit)
#define FLAG(name, path) BIT(name, path, 1)
#define LENGTH_OF(name, path, high) ROW(name, path, sizeof(koma_fixed), 1, 0, 0, high, true, 0)
#define NUMBERS(name, path, type, low, high) LIST(name, path, type, low, high, false)
#define VECTOR(name, path, most) LIST(name, path, koma_fixed, -(int64_t)(most), most, true)
#define POSITION(name, path) \
    LIST(name, path, koma_fixed, -POSITION_REACH, POSITION_MAX + POSITION_REACH, true)
#define TILE(name, path) \
    NUMBERS(name, path, int32_t, -SCENE_SIDE_MAX_TILES, (int64_t)2 * SCENE_SIDE_MAX_TILES)

/* One member of each of `count` structs of that type. `path` is that of the first. */
#define COLUMN(name, path, type, count, low, high) \
    ROW(name, path, SIZE_OF(path), count, sizeof(type), low, high, false, 0)

enum {
    POSITION_MAX = SCENE_SIDE_MAX_TILES * KOMA_TILE,
    /* Beyond a scene, as far as the pointer goes from the corner of a view that is centred on it.
     */
    POSITION_REACH = KOMA_VIEW_MAX / 2 * 3 * KOMA_UNIT + 2 * KOMA_UNIT,
    /* A bounce can turn both components of a velocity into one. */
    VELOCITY_MAX = SPEED_MAX * 3 / 2,
    NORMAL_MAX = DIRECTION_ONE + DIRECTION_ONE / 64,
    ALL_BUTTONS = INT32_MAX,
};

SAVED_SIZE(struct state, 1192);
SAVED_SIZE(struct restart_point, 536);
#define OWNER struct state
static const struct member WORLD_ROWS[] = {
    NUMBER("tick", tick, 0, KOMA_TICKS_MAX),
    NUMBER("idle", idle_ticks, 0, KOMA_TICKS_MAX),
    NUMBER("entries", entries, 0, UINT32_MAX),
    NUMBER("serial", last_serial, 0, UINT32_MAX),
    FLAG("title", on_title),
};
const struct members WORLD_MEMBERS = {WORLD_ROWS, LENGTH(WORLD_ROWS)};
#undef OWNER

SAVED_SIZE(struct restartable_state, 496);
#define OWNER struct restartable_state
static const struct member PROGRESS_ROWS[] = {
    NUMBER("random", random, 0, UINT32_MAX),
    NUMBER("scene-ticks", scripts.scene_ticks, 0, KOMA_TICKS_MAX),
    FLAG("starting", scene_starts),
    FLAG("finished", finished),
    FLAG("lost", lost),
};
const struct members PROGRESS_MEMBERS = {PROGRESS_ROWS, LENGTH(PROGRESS_ROWS)};
#undef OWNER

/* Besides these, an actor has its position and the fields of core/map/fields.h. Its size is held
 * beside its struct. */
#define OWNER struct actor
static const struct member ACTOR_ROWS[] = {
    VECTOR("velocity", velocity, VELOCITY_MAX),
    LENGTH_OF("walked", walked, (int64_t)WALK_FRAME_LENGTH *WALK_CYCLE_FRAMES),
    NUMBER("random", random, 0, UINT32_MAX),
    NUMBER("timer", timer_ticks, 0, UINT16_MAX),
    BIT("stepping", flags, ACTOR_STEPPING),
    BIT("placed", flags, ACTOR_PLACED),
    BIT("grounded", flags, ACTOR_GROUNDED),
    BIT("unborn", flags, ACTOR_UNBORN),
    BIT("doomed", flags, ACTOR_DOOMED),
};
const struct members ACTOR_MEMBERS = {ACTOR_ROWS, LENGTH(ACTOR_ROWS)};
#undef OWNER

SAVED_SIZE(struct player_control, 88);
#define OWNER struct player_control
static const struct member CONTROL_ROWS[] = {
    FLAG("dashing", dashing),
    NUMBER("kept", kept.count, 0, KEPT_PRESSES_MAX),
    COLUMN("kept-x", kept.at[0].stick.x, struct kept_press, KEPT_PRESSES_MAX, -1, 1),
    COLUMN("kept-y", kept.at[0].stick.y, struct kept_press, KEPT_PRESSES_MAX, -1, 1),
    COLUMN("kept-y-first", kept.at[0].stick.y_first, struct kept_press, KEPT_PRESSES_MAX, 0, 1),
    COLUMN("kept-x-strength", kept.at[0].stick.x_strength, struct kept_press, KEPT_PRESSES_MAX, 0,
           FULL_STRENGTH),
    COLUMN("kept-y-strength", kept.at[0].stick.y_strength, struct kept_press, KEPT_PRESSES_MAX, 0,
           FULL_STRENGTH),
    COLUMN("kept-held", kept.at[0].held, struct kept_press, KEPT_PRESSES_MAX, 0, 1),
    NUMBER("bump-x", kept.bump_x, -1, 1),
    NUMBER("bump-y", kept.bump_y, -1, 1),
    NUMBER("diagonal", kept.diagonal_ticks, 0, UINT8_MAX),
    FLAG("pointing", pointing),
    FLAG("may-click", may_click),
    NUMBER("pointing-ticks", pointing_ticks, 0, KOMA_TICKS_MAX),
    NUMBER("probe", probe_ticks, 0, PROBE_SHOW_TICKS),
    NUMBER("ripple", ripple_ticks, 0, RIPPLE_GROW_TICKS),
    NUMBER("jump-grace", jump.grace_ticks, 0, JUMP_GRACE_TICKS),
    NUMBER("jump-kept", jump.kept_ticks, 0, JUMP_KEPT_TICKS),
    FLAG("jump-rising", jump.rising),
    POSITION("ripple-at", ripple_at),
    NUMBER("late-releases", late_releases, 0, ALL_BUTTONS),
};
const struct members CONTROL_MEMBERS = {CONTROL_ROWS, LENGTH(CONTROL_ROWS)};
#undef OWNER

SAVED_SIZE(struct input, 140);
#define OWNER struct input
static const struct member INPUT_ROWS[] = {
    NUMBER("held", held, 0, ALL_BUTTONS),
    NUMBER("pressed", pressed, 0, ALL_BUTTONS),
    NUMBER("released", released, 0, ALL_BUTTONS),
    NUMBER("heard", heard, 0, ALL_BUTTONS),
    NUMBER("began", began, 0, DIRECTION_BUTTONS),
    NUMBERS("order", order.buttons, uint8_t, 0, DIRECTION_COUNT - 1),
    NUMBER("ordered", order.count, 0, DIRECTION_COUNT),
    NUMBERS("strengths", strengths, uint8_t, 0, FULL_STRENGTH),
    NUMBERS("pointer", pointer, int32_t, -KOMA_VIEW_MAX, KOMA_VIEW_MAX),
    NUMBER("choice", choice, 0, KOMA_OFFER_MAX),
    FLAG("restart", restart),
    FLAG("skip", skip),
    NUMBER("next-down", next.down, 0, ALL_BUTTONS),
    NUMBER("next-pressed", next.pressed, 0, ALL_BUTTONS),
    NUMBERS("next-order", next.order.buttons, uint8_t, 0, DIRECTION_COUNT - 1),
    NUMBER("next-ordered", next.order.count, 0, DIRECTION_COUNT),
    NUMBERS("next-strengths", next.strengths, uint8_t, 0, FULL_STRENGTH),
    NUMBERS("next-pointer", next.pointer, int32_t, -KOMA_VIEW_MAX, KOMA_VIEW_MAX),
    NUMBER("next-choice", next.choice, 0, KOMA_OFFER_MAX),
    FLAG("next-restart", next.restart),
    FLAG("next-skip", next.skip),
    NUMBER("backlog", backlog.count, 0, BACKLOG_MAX),
    COLUMN("backlog-buttons", backlog.at[0].button, struct key_event, BACKLOG_MAX, 0,
           KOMA_LAST_OWN_BUTTON),
    COLUMN("backlog-presses", backlog.at[0].down, struct key_event, BACKLOG_MAX, 0, 1),
    NUMBER("backlog-down", backlog.down, 0, ALL_BUTTONS),
};
const struct members INPUT_MEMBERS = {INPUT_ROWS, LENGTH(INPUT_ROWS)};
#undef OWNER

/* `acted_on` is left out, since nothing reads it after its tick. */
SAVED_SIZE(struct player, 520);
#define OWNER struct player
static const struct member VIEW_ROWS[] = {
    NUMBERS("size", view, int32_t, 1, KOMA_VIEW_MAX),
    VECTOR("lead", camera.lead, (int64_t)KOMA_VIEW_MAX *KOMA_UNIT),
    FLAG("centred", camera.centred),
    FLAG("pointer-used", pointer_used),
    FLAG("taken", input_taken),
    POSITION("corner", camera.at),
    FLAG("follows-x", camera.follows_x),
    FLAG("follows-y", camera.follows_y),
};
const struct members VIEW_MEMBERS = {VIEW_ROWS, LENGTH(VIEW_ROWS)};

static const struct member SEAT_ROWS[] = {
    FLAG("taken", present),
    FLAG("joining", joining),
    FLAG("vacated", vacated),
    FLAG("new", is_new),
};
const struct members SEAT_MEMBERS = {SEAT_ROWS, LENGTH(SEAT_ROWS)};
#undef OWNER

SAVED_SIZE(struct walk_order, 220);
#define OWNER struct walk_order
static const struct member WALK_ROWS[] = {
    POSITION("goal", goal),
    TILE("origin", origin),
    POSITION("waypoint", waypoint),
    NUMBER("patience", patience_ticks, 0, UINT16_MAX),
    FLAG("scripted", scripted),
    NUMBER("patrol", patrol, PATROL_NONE, PATROL_OWN),
    FLAG("has-waypoint", has_waypoint),
    FLAG("last-leg", last_leg),
    LENGTH_OF("nearest", nearest, INT32_MAX),
    TILE("way-from", way.tile),
    NUMBERS("way", way.steps, uint8_t, 0, WAY_STAY),
    NUMBERS("risks", way.risks, bool, 0, 1),
    NUMBER("steps", way.count, 0, WAY_STEPS_MAX),
    NUMBER("steps-taken", way.taken, 0, WAY_STEPS_MAX),
    FLAG("whole-way", way.is_whole),
    NUMBER("queued", queued_ticks, 0, KOMA_TICKS_MAX),
    NUMBER("shortest", shortest, 0, UINT32_MAX),
    NUMBER("held", held_ticks, 0, UINT16_MAX),
    NUMBER("doorway", doorway_ticks, 0, UINT16_MAX),
    NUMBER("setbacks", setbacks, 0, UINT8_MAX),
    NUMBER("wants", wants, 0, WALK_WANTS_BACK_OFF),
};
const struct members WALK_MEMBERS = {WALK_ROWS, LENGTH(WALK_ROWS)};
#undef OWNER

SAVED_SIZE(struct attention, 28);
#define OWNER struct attention
static const struct member ATTENTION_ROWS[] = {
    FLAG("attends", attends),
    FLAG("yields", yields),
    FLAG("faces", faces),
    FLAG("keeps-dir", keeps_dir),
    FLAG("walks", walks),
    FLAG("turned", turned),
    LENGTH_OF("dir", own_dir, TURN - 1),
    VECTOR("velocity", own_velocity, VELOCITY_MAX),
};
const struct members ATTENTION_MEMBERS = {ATTENTION_ROWS, LENGTH(ATTENTION_ROWS)};
#undef OWNER

SAVED_SIZE(struct cue, 56);
#define OWNER struct cue
static const struct member CUE_ROWS[] = {
    NUMBER("tick", tick, 0, KOMA_TICKS_MAX),
    NUMBER("ticks", ticks, 0, SETTING_MAX_TICKS),
    NUMBER("was", from.color, 0, RGB_WHITE),
    LENGTH_OF("was-radius", from.radius, RADIUS_MAX),
    NUMBER("color", to.color, 0, RGB_WHITE),
    LENGTH_OF("radius", to.radius, RADIUS_MAX),
    POSITION("at", at),
    NUMBER("clock", clock, 0, UINT32_MAX),
    FLAG("frozen", frozen),
};
const struct members CUE_MEMBERS = {CUE_ROWS, LENGTH(CUE_ROWS)};
#undef OWNER

SAVED_SIZE(struct looks_state, 96);
SAVED_SIZE(struct screen_looks, 40);
#define OWNER struct screen_looks
static const struct member SCREEN_ROWS[] = {
    NUMBER("flash-tick", flash.tick, 0, KOMA_TICKS_MAX),
    NUMBER("flash-ticks", flash.ticks, 0, SETTING_MAX_TICKS),
    NUMBER("flash", flash.value, 0, RGB_WHITE),
    NUMBER("shake-tick", shake.tick, 0, KOMA_TICKS_MAX),
    NUMBER("shake-ticks", shake.ticks, 0, SETTING_MAX_TICKS),
    NUMBER("shake", shake.value, 0, SHAKE_MAX_COLUMNS),
    NUMBER("fade-tick", fade.tick, 0, KOMA_TICKS_MAX),
    NUMBER("fade-ticks", fade.ticks, 0, SETTING_MAX_TICKS),
    NUMBER("fade", fade.value, 0, RGB_WHITE),
    FLAG("fades-out", fades_out),
};
const struct members SCREEN_MEMBERS = {SCREEN_ROWS, LENGTH(SCREEN_ROWS)};
#undef OWNER

SAVED_SIZE(struct burst, 16);
#define OWNER struct burst
static const struct member BURST_ROWS[] = {
    POSITION("at", at),
    NUMBER("tick", tick, 0, KOMA_TICKS_MAX),
    NUMBER("heading", heading, 0, 7),
    FLAG("trail", trail),
};
const struct members BURST_MEMBERS = {BURST_ROWS, LENGTH(BURST_ROWS)};
#undef OWNER

SAVED_SIZE(struct contact, 20);
#define OWNER struct contact
static const struct member CONTACT_ROWS[] = {
    NUMBERS("normal", normal, int32_t, -NORMAL_MAX, NORMAL_MAX),
    NUMBER("phase", phase, KOMA_BEGAN, KOMA_ENDED),
    FLAG("waiting", waiting),
    NUMBER("start", start, CONTACT_MET, CONTACT_SKIPPED),
    NUMBER("surface", surface, 0, UINT8_MAX),
};
const struct members CONTACT_MEMBERS = {CONTACT_ROWS, LENGTH(CONTACT_ROWS)};
#undef OWNER

/* Besides these, it has the player, and names its tags and buttons. */
SAVED_SIZE(struct visit, 96);
#define OWNER struct visit
static const struct member VISIT_ROWS[] = {
    NUMBER("scene-ticks", scene_ticks, 0, KOMA_TICKS_MAX),
    VECTOR("lead", camera.lead, (int64_t)KOMA_VIEW_MAX *KOMA_UNIT),
    FLAG("centred", camera.centred),
};
const struct members VISIT_MEMBERS = {VISIT_ROWS, LENGTH(VISIT_ROWS)};
#undef OWNER

SAVED_SIZE(struct thread, 116);
#define OWNER struct thread
static const struct member THREAD_ROWS[] = {
    NUMBER("began", first_tick, 1, KOMA_TICKS_MAX),
    NUMBER("ticks", ticks, 0, INT32_MAX),
    NUMBER("player", player, 0, KOMA_PLAYERS_MAX - 1),
    FLAG("caused", is_caused),
    FLAG("orphan", is_orphan),
    NUMBER("patrol", patrol, PATROL_NONE, PATROL_OWN),
    FLAG("abandoned", is_abandoned),
    FLAG("gave-way", gave_way),
    FLAG("removed-self", removed_self),
    FLAG("removed-other", removed_other),
    NUMBER("picked-option", picked_option, 0, KOMA_OFFER_MAX),
    NUMBER("picked-row", picked_row, 0, KOMA_OFFER_MAX - 1),
    NUMBER("visits", visits, 0, VISIT_DEPTH_MAX),
    NUMBER("cooldown", cooldown_ticks, 0, KOMA_TICKS_MAX),
    NUMBER("repeat", repeat_ticks, 0, KOMA_TICKS_MAX),
};
const struct members THREAD_MEMBERS = {THREAD_ROWS, LENGTH(THREAD_ROWS)};
#undef OWNER

SAVED_SIZE(struct window, 104);
#define OWNER struct window
static const struct member WINDOW_ROWS[] = {
    NUMBER("fade", fade_ticks, 0, WINDOW_FADE_TICKS),
    NUMBER("shown", page.shown, 0, TEXT_MAX_LETTERS),
    NUMBER("waited", page.waited_ticks, 0, KOMA_TICKS_MAX),
    NUMBER("idle", page.idle_ticks, 0, KOMA_TICKS_MAX),
    NUMBER("selected", page.selected, 0, KOMA_OFFER_MAX - 1),
};
const struct members WINDOW_MEMBERS = {WINDOW_ROWS, LENGTH(WINDOW_ROWS)};
#undef OWNER
