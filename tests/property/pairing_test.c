/* Touches begin and end in turn, as scripts, a tick rule and a caller between steps each see them.
 */
#include <string.h>

#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

enum {
    OPEN_MAX = 1024,
    ACTORS_SEEN_MAX = 256,
};

/* The touches that have begun and not ended, as far as one observer has been told. */
struct ledger {
    koma_touch open[OPEN_MAX];
    uint32_t count;
    uint32_t begun; /* in the last step */
    const char *fault;
};

static struct ledger rule_ledger;

static uint32_t find_open(const struct ledger *ledger, const koma_touch *touch)
{
    uint32_t i = 0;
    for (; i < ledger->count; i++) {
        const koma_touch *open = &ledger->open[i];
        if (open->kind == touch->kind && open->column == touch->column && open->row == touch->row &&
            open->self.id == touch->self.id && open->other.id == touch->other.id)
            break;
    }
    return i;
}

static bool is_players(const koma_touch *touch)
{
    return touch->self.id == PLAYER ||
           (touch->kind == KOMA_TOUCH_ACTOR && touch->other.id == PLAYER);
}

static void ledger_follow(koma_world *world, void *context)
{
    struct ledger *ledger = context;
    koma_touch touch;
    ledger->begun = 0;
    for (uint32_t cursor = 0; koma_world_next_touch(world, &cursor, &touch);) {
        const uint32_t at = find_open(ledger, &touch);
        const bool open = at < ledger->count;
        ledger->begun += touch.phase == KOMA_BEGAN;
        if (touch.phase == KOMA_BEGAN && (open || at == OPEN_MAX))
            ledger->fault = "a touch began twice";
        else if (touch.phase == KOMA_BEGAN)
            ledger->open[ledger->count++] = touch;
        else if (touch.phase == KOMA_ENDED && open)
            ledger->open[at] = ledger->open[--ledger->count];
        else if (!open && (touch.phase == KOMA_ENDED || !is_players(&touch)))
            ledger->fault = "a touch lasted or ended, and had not begun";
    }
}

static int32_t count_open(const struct ledger *ledger, uint32_t id, koma_touch_kind kind)
{
    int32_t count = 0;
    for (const koma_touch *open = ledger->open; open < ledger->open + ledger->count; open++)
        count += open->kind == kind && (id == NONE || open->self.id == id);
    return count;
}

static void glide(koma_world *world, koma_mover *mover, void *context)
{
    (void)world;
    (void)context;
    mover->velocity = vec_add(mover->stick, mover->stick);
}

static const koma_rules RULES = {.name = "ledger",
                                 .tick = ledger_follow,
                                 .models = &(const koma_model_def){"glide", glide},
                                 .model_count = 1,
                                 .context = &rule_ledger};

#define PATCH(tag)                                                           \
    "on touch " tag "\nassert not self." tag "\nset self." tag " = 1\nend\n" \
    "on leave " tag "\nassert self." tag "\nset self." tag " = 0\nend\n"
#define TALLIES                                                    \
    "var self.ice\nvar self.wet\nvar self.things\n" PATCH("ice")   \
        PATCH("wet") "on touch thing\nset self.things += 1\nend\n" \
                     "on leave thing\nset self.things -= 1\nend\n"
#define TILE_TALLY "on touch thing\nset tiles += 1\nend\non leave thing\nset tiles -= 1\nend\n"
#define ANY_TILE "random(0,5),random(0,5)"

static const char TALLYING[] =
    "var tiles\n"
    "tile i tag=ice\n" TILE_TALLY "tile j tag=ice,wet\n" TILE_TALLY
    "on touch thing\nif random(0,3) == 0\nset tile(self) = \".\"\nend\nend\n"
    "tile k tag=ice solid\n" TILE_TALLY "player tag=thing\n" TALLIES
    "kind thing tag=thing\n" TALLIES "kind spark tag=thing move=wander speed=3 circle=9\n" TALLIES
    "on touch thing\nif random(0,3) == 0\nremove self\nend\nend\n"
    "on start\nwait random(1,60)\nremove self\nend\n";

static const char STAGEHAND[] =
    "actor at=0,0 hidden\n"
    "on every 2\nset tile(" ANY_TILE ") = \"i\"\nset tile(" ANY_TILE ") = \"j\"\n"
    "set tile(" ANY_TILE ") = \".\"\nend\n"
    "on every 90\nset tile(random(1,4),0) = \"k\"\nend\n"
    "on every 20\nspawn spark at=" ANY_TILE "\nend\n"
    "on press dash\ngo corner\nend\n"
    "on press action\nif random(0,1)\nsay \"Hm\"\nelse\ngo attic\nend\nend\n"
    "marker corner at=1,1\n"
    "scene attic\n|iij\n|.ij\nplayer at=0,0\n"
    "actor kind=thing at=1,0 rect=40,40\n"
    "on every 25\ngo room.corner\nend\n";

static void eventful_room(koma_room *room, void *context)
{
    static const char *const HANDLERS[] = {
        NULL,
        "on touch thing\nhide self\nwait random(0,9)\nshow self\nend",
        "on touch thing\nif random(0,4) == 0\nremove other\nend\nend",
        "on touch\nsay \"Oh\"\nend",
        "on touch cooldown=50\ngo attic\nwait 2\nif random(0,1)\nremove self\nend\nend",
        ("on leave ice\nset tile(" ANY_TILE ") = \".\"\nend"),
    };
    (void)context;
    koma_room_actor *player =
        koma_room_open(room, 6, 7, one_in(room, 5) ? KOMA_OWN_MODEL : any_player_model(room));
    koma_room_vary(room, player, KOMA_VARY_BODY);
    for (int32_t left = koma_room_random(room, 2, 6); left > 0; left--) {
        koma_room_actor *actor =
            koma_room_add_mover(room, one_in(room, 2) ? KOMA_STILL : any_model(room));
        actor->pushable = actor->model == KOMA_STILL && one_in(room, 2);
        actor->solid = actor->pushable || one_in(room, 3);
        actor->settings = "kind=thing";
        actor->handlers = HANDLERS[koma_room_random(room, 0, LENGTH(HANDLERS) - 1)];
    }
    room->appendix = STAGEHAND;
}

static int32_t own_var(const koma_world *world, koma_handle actor, const char *name)
{
    int32_t value = 0;
    koma_actor_get_var(world, actor, name, &value);
    return value;
}

static void check_tallies(koma_trial *trial, const struct ledger *ledger)
{
    const koma_world *world = koma_trial_world(trial);
    int32_t tiles = 0;
    koma_world_get_var(world, "tiles", &tiles);
    if (tiles != count_open(ledger, NONE, KOMA_TOUCH_TILE))
        koma_trial_fail(trial, NOBODY, "the tiles count %d touches", (int)tiles);

    koma_handle actors[ACTORS_SEEN_MAX];
    const uint32_t count = koma_world_actors(world, actors, ACTORS_SEEN_MAX);
    for (const koma_handle *actor = actors; actor < actors + count; actor++) {
        const int32_t things = own_var(world, *actor, "things");
        if (things != count_open(ledger, actor->id, KOMA_TOUCH_ACTOR))
            koma_trial_fail(trial, *actor, "counts %d touches", (int)things);
        /* The player can be on a patch that it arrived on, and never touched. */
        if (actor->id != PLAYER &&
            own_var(world, *actor, "ice") != (count_open(ledger, actor->id, KOMA_TOUCH_TILE) > 0))
            koma_trial_fail(trial, *actor, "is wrong about being on ice");
    }
}

struct moment {
    const char *scene;
    bool talking, window_closed, dashed;
};

static void cover_endings(koma_trial *trial, struct moment before)
{
    const koma_world *world = koma_trial_world(trial);
    const bool travelled = strcmp(before.scene, koma_world_scene(world)) != 0;
    koma_touch touch;
    for (uint32_t cursor = 0; koma_world_next_touch(world, &cursor, &touch);) {
        if (touch.phase == KOMA_LASTS)
            koma_trial_cover(trial, travelled && !is_players(&touch),
                             "a touch outlasts an absence");
        if (touch.phase != KOMA_ENDED || touch.kind == KOMA_TOUCH_WALL)
            continue;
        const koma_change self = koma_trial_actor(trial, touch.self);
        const bool player = touch.self.id == PLAYER;
        koma_trial_cover(trial, player && travelled, "a go to another scene ends a touch");
        if (travelled)
            continue;
        koma_trial_cover(trial, !vec_equal(self.before.at, self.after.at), "a step ends a touch");
        koma_trial_cover(trial, self.before.hidden, "hiding ends a touch");
        koma_trial_cover(trial, !self.existed, "removal ends a touch");
        koma_trial_cover(trial, player && before.dashed, "a go within the scene ends a touch");
        koma_trial_cover(trial, player && before.window_closed,
                         "a touch ends as the window closes");
        koma_trial_cover(trial,
                         touch.kind == KOMA_TOUCH_TILE &&
                             koma_world_tile(world, touch.column, touch.row) == '.',
                         "a changed tile ends a touch");
    }
}

static bool had_input(const koma_trial *trial, koma_input_kind kind, koma_button button)
{
    const koma_input *input;
    for (uint32_t i = 0; (input = koma_trial_input(trial, i)); i++)
        if (input->kind == kind && (kind != KOMA_INPUT_PRESS || input->button == button))
            return true;
    return false;
}

static bool is_talking(const koma_world *world)
{
    int64_t talking = 0;
    koma_world_evaluate(world, "talking", &talking, NULL);
    return talking != 0;
}

/* A tick rule hears of the player's ends a step late, and a restart point does not hold them. */
static void forget_players(struct ledger *ledger)
{
    for (uint32_t i = ledger->count; i-- > 0;)
        if (is_players(&ledger->open[i]))
            ledger->open[i] = ledger->open[--ledger->count];
}

PROPERTY(touch_and_leave_alternate, .generate = eventful_room, .rules = &RULES,
         .declarations = TALLYING, .runs = 150)
{
    static struct ledger ledger;
    static struct ledger on_entry[2];
    ledger = rule_ledger = on_entry[0] = on_entry[1] = (struct ledger){0};
    koma_world *world = (koma_world *)koma_trial_world(trial);
    struct moment before = {.scene = koma_world_scene(world)};
    while (koma_trial_step(trial)) {
        if (had_input(trial, KOMA_INPUT_RESTART, KOMA_ACTION)) {
            koma_trial_cover(trial, ledger.count > 0, "a restart takes touches back");
            ledger = on_entry[0];
            rule_ledger = on_entry[1];
        }
        ledger_follow(world, &ledger);
        if (ledger.fault || rule_ledger.fault)
            koma_trial_fail(trial, NOBODY, "%s: %s", ledger.fault ? "between steps" : "in a rule",
                            ledger.fault ? ledger.fault : rule_ledger.fault);
        check_tallies(trial, &ledger);
        cover_endings(trial, before);
        if (strcmp(before.scene, koma_world_scene(world)) != 0) {
            on_entry[0] = ledger;
            on_entry[1] = rule_ledger;
            forget_players(&on_entry[1]);
        }
        before = (struct moment){koma_world_scene(world), is_talking(world),
                                 before.talking && !is_talking(world),
                                 had_input(trial, KOMA_INPUT_PRESS, KOMA_DASH)};
    }
}

#define MORTAL                                                                                   \
    "on touch thing\nassert self.alive\nset sides += 1\nif random(0,1)\nremove self\nend\nend\n" \
    "on leave thing\nassert self.alive\nend\n"                                                   \
    "on wall\nassert self.alive\nend\n"                                                          \
    "on every 1\nassert self.alive\nend\n"

static void brawl(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 6, 7, any_player_model(room));
    for (int32_t left = koma_room_random(room, 2, 8); left > 0; left--)
        koma_room_add_mover(room, any_model(room))->settings = "kind=thing";
    room->appendix = "actor at=0,0 hidden\non every 9\n"
                     "spawn thing at=" ANY_TILE "\nspawn thing at=spawned\nend\n";
}

PROPERTY(a_removed_actor_starts_no_later_touch, .generate = brawl, .rules = &RULES, .runs = 100,
         .declarations = "var sides\nkind thing tag=thing move=wander solid\n" MORTAL,
         .gestures = KOMA_GESTURES_KEYS)
{
    static struct ledger ledger;
    ledger = rule_ledger = (struct ledger){0};
    koma_world *world = (koma_world *)koma_trial_world(trial);
    for (int32_t sides = 0; koma_trial_step(trial);) {
        ledger_follow(world, &ledger);
        koma_trial_cover(trial, rule_ledger.begun > ledger.begun, "a touch is skipped");
        koma_world_get_var(world, "sides", &sides);
        if (sides % 2)
            koma_trial_fail(trial, NOBODY, "only one side of a touch has run");
    }
}
