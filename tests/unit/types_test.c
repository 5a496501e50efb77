/* Gives a value of each type to each operator, function and statement. It does so openly, where
 * `koma check` sees the type, and hidden in a list, where only the machine does. */
#include "core/base/array.h"
#include "core/koma.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const struct {
    char letter;
    const char *source;
} VALUES[] = {
    {'w', "2"}, {'f', "1.5"},  {'t', "\"Pip\""}, {'l', "[4, 5, 6]"},
    {'a', "a"}, {'n', "none"}, {'p', "door"},
};

/* Each takes the types whose letters it has, in place of its `@`. With `g` it takes a `none` that
 * is hidden, as a place that is gone. */
static const char *const USES[][2] = {
    {"set out = @ + 1", "wft"},
    {"set out = 0.5 + @", "wft"},
    {"set out = name + @", "wftlanp"},
    {"set out = bag + @", "tl"},
    {"set out = @ + door", "tanp"},
    {"set out = door - @", "anp"},
    {"set out = @ - 1", "wf"},
    {"set out = 3 * @", "wf"},
    {"set out = 7 / @", "wf"},
    {"set out = @ % 2", "wf"},
    {"set out = -@", "wf"},
    {"set out = @ < 2", "wf"},
    {"set out = name >= @", "t"},
    {"set out = @ == none", "wftlanp"},
    {"set out = none != @", "wftlanp"},
    {"set out = [not @, @ and 1, 0 or @]", "wftlanp"},
    {"set out = \"<{@}>\"", "wftlanp"},
    {"set out = bag[@]", "wf"},
    {"let x = @\nset out = x[1]", "tl"},
    {"let x = @\nset x[1] = 0\nset out = x", "l"},
    {"set bag[@] = 0\nset out = bag", "wf"},
    {"set bag[0] += @\nset out = bag", "wft"},
    {"set out = [abs(@), floor(@), round(@), sin(@), cos(@), sqrt(@)]", "wf"},
    {"set out = [min(@, 2), max(1, @), random(@, 9), random(0, @)]", "wf"},
    {"set out = len(@)", "tl"},
    {"set out = find(@, 5)", "tl"},
    {"set out = find(bag, @)", "wftlanp"},
    {"set out = slice(@, 1)", "tl"},
    {"set out = slice(bag, @)", "wf"},
    {"set out = slice(bag, 0, @)", "wf"},
    {"set out = repeat(@, 2)", "tl"},
    {"set out = repeat(name, @)", "wf"},
    {"let x = @\nset out = pop(x)", "l"},
    {"set out = pop(bag, @)", "wf"},
    {"let x = @\npush x, 1\nset out = x", "l"},
    {"push(bag, 0, @)\nset out = bag", "wf"},
    {"set out = (@, 1)", "wf"},
    {"set out = (1, @)", "wf"},
    {"set out = tile(@)", "agp"},
    {"set out = tile(@, 1)", "wfg"},
    {"set out = solid(1, @)", "wf"},
    {"set out = [distance(player, @), angle(@, player), sees(@, player)]", "agp"},
    {"set out = distance(@, 1, door)", "wfg"},
    {"set out = distance(door, @, 1)", "wfg"},
    {"set out = distance(@, 3, 1)", "agp"},
    {"set out = actor_at(@)", "agp"},
    {"set out = actor_at(@, bat)", "agp"},
    {"set out = actor_at(@, 1, bat)", "wfg"},
    {"let x = @\nset out = x is bat", "wfanp"},
    {"let x = @\nset out = [count(x), actors(x), a is x]", "an"},
    {"let x = @\nset out = [x.x, x.y, x.column, x.row, x.scene, x.at]", "anp"},
    {"let x = @\nset out = [x.health, x.speed, x.alive, x.name, x.kind, x.sprite]", "an"},
    {"let x = @\nset x.health += 1\nset out = a.health", "an"},
    {"let x = @\nset x.dir = 30\nset out = a.dir", "an"},
    {"set whole = @\nset out = whole", "wf"},
    {"set pace = @\nset out = pace / 4", "wf"},
    {"set name = @\nset out = name", "t"},
    {"set bag = @\nset out = bag", "l"},
    {"set a.health = @\nset out = a.health", "wf"},
    {"set a.speed = @\nset out = a.speed", "wf"},
    {"set a.column = @\nset out = a.x", "wf"},
    {"set player.at = @\nset out = player.at", "agp"},
    {"set tile(@) = \"#\"\nset out = [solid(a), solid(door)]", "agp"},
    {"let x = @\nhide x\nset out = a.hidden\nshow x\nremove x\nset out = [out, a.alive]", "an"},
    {"spawn bat at=@\nset out = spawned.at", "agp"},
    {"spawn bat dir=@ speed=@ ahead=@\nset out = [spawned.at, spawned.dir, spawned.speed]", "wf"},
    {"spawn bat offset=@,@\nset out = spawned.at", "wf"},
    {"walk player to @\nset out = player.at", "agp"},
    {"let x = @\nwalk x to 3,1\nset out = a.at", "an"},
    {"let x = @\ngo x\nwait 1\nset out = player.at", "anp"},
    {"wait @\nset out = tick", "wf"},
    {"set out = []\nfor i in @..3\npush out, i\nend", "wf"},
    {"set out = []\nfor i in 0..@\npush out, i\nend", "wf"},
    {"set out = []\nfor i in 0..4 step @\npush out, i\nend", "wf"},
    {"set out = []\nlet x = @\nfor i in x\npush out, i\nend", "tl"},
    {"log @\nset out = 1", "wftlanp"},
    {"shake @ over @\nset out = 1", "wf"},
    {"let x = @\nlight x red 9\nset out = 1", "an"},
    {"let x = @\ngoal x\nset out = 1", "anp"},
};

/* What `out` shows after the lines have run, or NULL if the map is refused or the world stops. */
static const char *outcome_of(const char *use, const char *value)
{
    while (strchr(use, '@'))
        use = text_replace(use, "@", value);
    const char *text = text_format("koma-map 1\ntile .\ntile # solid\nvar out none\nvar whole\nvar "
                                   "pace 0.5\nvar name \"Pip\"\n"
                                   "var bag [3, 1, 2]\nstatus \"={out}\"\nkind bat\nvar "
                                   "self.health 4\nscene yard\n|.....\n|.....\n"
                                   "player at=0,0 speed=8\nmarker door at=2,1\non "
                                   "start\n%s\nend\nactor a kind=bat at=4,1 speed=8\n",
                                   use);
    koma_map *map = koma_map_parse(text, strlen(text), "types.map", NULL);
    if (!map)
        return NULL;
    koma_world *world = koma_world_create(map, NULL);
    for (int32_t tick = 0; tick < 30; tick++)
        koma_world_step(world);
    const char *out = koma_world_error(world)->status == KOMA_OK
                          ? text_format("%s", koma_world_status(world))
                          : NULL;
    koma_world_destroy(world);
    koma_map_destroy(map);
    return out;
}

TEST_EACH(a_use_takes_its_types_alone_and_gives_the_same_whoever_checks_them, LENGTH(USES))
{
    for (size_t i = 0; i < LENGTH(VALUES); i++) {
        const char *open = outcome_of(USES[_i][0], VALUES[i].source);
        const char *hidden = outcome_of(USES[_i][0], text_format("[%s][whole]", VALUES[i].source));
        const bool takes = strchr(USES[_i][1], VALUES[i].letter);
        const bool is_gone = VALUES[i].letter == 'n' && strchr(USES[_i][1], 'g');
        ck_assert_msg(takes ? open && hidden && strcmp(open, hidden) == 0
                            : !open && (hidden != NULL) == is_gone,
                      "%s, with %s: %s, but hidden %s", USES[_i][0], VALUES[i].source,
                      open ? open : "refused", hidden ? hidden : "refused");
    }
}
