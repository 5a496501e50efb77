/* What the compiler refuses, and what stops a script that runs away. */
#include "core/base/buffer.h"
#include "core/load/load.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

/* Lines are counted from the end of this. */
#define HEAD                                                                          \
    "koma-map 1\ntile .\nvar keys\nkind ghost\nvar self.life\nscript greet\nend\n"    \
    "scene vault\n|...\nmarker door at=1,0\nscene cellar\n|...\nmarker door at=1,0\n" \
    "scene yard\n|...\n"
#define ACTOR "actor mara at=1,0\n"
#define BODY(lines) ACTOR "on action\n" lines "\nend\n"

enum {
    HEAD_LINES = 15
};

static uint32_t mistakes_in(const char *statements, koma_error *errors, uint32_t capacity)
{
    struct buffer text = {0};
    buffer_text(&text, HEAD);
    buffer_text(&text, statements);
    struct report report = report_into(errors, capacity);
    koma_map_destroy(map_create(
        &(koma_map_def){.path = "test.map", .text = text.bytes.at, .size = text.bytes.count},
        &report, NULL));
    buffer_free(&text);
    return report.count;
}

static const struct {
    const char *statements;
    uint32_t line;
    const char *cause;
} MISTAKES[] = {
    {BODY("let a = 1\nlet a = 2"), 4, "there is already a local 'a'"},
    {BODY("if 1\nlet a = 1\nelse if a\nend"), 5, "unknown variable 'a'"},
    {BODY("let total = 1\nwait totl"), 4, "did you mean 'total'?"},
    {BODY("ambient redd"), 3, "did you mean 'red'?"},
    {BODY("light self red over 9"), 3, "radius"},
    {BODY("burst sparks"), 3, "unknown particles 'sparks'"},
    {BODY("fade 30"), 3, "'in' or 'out'"},
    {BODY("shak"), 3, "did you mean 'shake'?"},
    {BODY("light = 1"), 3, "begins with 'set'"},
    {BODY("fog lift"), 3, "'reveal' or 'forget'"},
    {BODY("let my-own = 1"), 3, "would read as a minus"},
    {BODY("let player = 1"), 3, "reserved word"},
    {BODY("for i of 1..2\nend"), 3, "'in'"},
    {BODY("let a = [1 2]"), 3, "',' or ']'"},
    {BODY("ask keys \"Who?\""), 3, "text"},
    {BODY("ask self.x \"Who?\""), 3, "needs a variable"},
    {BODY("ask actor_at(random(0, 1), 0).life \"Who?\""), 3, "put the actor in a local"},
    {BODY("spawn \"ghots\""), 3, "unknown kind 'ghots'; did you mean 'ghost'?"},
    {"const WAYS [yard, \"attic\"]\n" BODY("go WAYS[0]\ngo WAYS[1]"), 5, "unknown scene 'attic'"},
    {BODY("set self.sprite = \"\"\nset self.sprite = \"x\""), 4, "unknown sprite 'x'"},
    {"const N 0\non every N\nend", 2, "must be from 1"},
    {"const N 1.5\non every N\nend", 2, "must be a whole number"},
    {"const N 1 + 1\nactor at=0,0 speed=N", 2, "'N' must be a constant that is a plain number"},
    {"const N \"ab\"\non every N\nend", 2, "'N' must be a constant that is a plain number"},
    {BODY("let a = \"\"\nlet b = a\nlet c = b\nwait c - 1"), 6,
     "cannot subtract text and a number"},
    {ACTOR "var self.best 0 keep", 2, "only a global variable can be kept"},
    {"var bag []\nstatus \"{pop(bag)}\"", 2, "only a script may change a list"},
    {"icon \"*\" keys", 1, "did you mean 'icons'?"},
    {"txt \"{keys}\"", 1, "did you mean 'text'?"},
    {BODY("break"), 3, "in no 'while' or 'for'"},
    {BODY("return 1"), 3, "only a script returns a value"},
    {BODY("for i in 1..9 step 0\nend"), 3, "other than 0"},
    {BODY("for i in keys\nend"), 3, "a range is written with two dots"},
    {BODY("for i in 1 to 3\nend"), 3, "a range is written with two dots"},
    {BODY("for i in self.at\nend"), 3, "text or a list is wanted"},
    {BODY("let d = door-player"), 3, "put spaces round the minus"},
    {BODY("if greet\nend"), 3, "to call it, write greet()"},
    {BODY("if ghost\nend"), 3, "write count(ghost)"},
    {BODY("while keys and not ghost\nend"), 3, "write count(ghost)"},
    {BODY("wait len(ghost)"), 3, "write count(ghost)"},
    {"const BAG [1,\n" BODY("for i in BAG\nend"), 1, "a value is missing"},
    {BODY("set keys = \"many\""), 3, "'keys' must start as none"},
    {BODY("set keys = [1, 2][2]"), 3, "the last is 1"},
    {BODY("let a = []\nwait a[-1]"), 4, "items count from 0"},
    {BODY("let a = \"text\"\nlet b = a\nwait b"), 5, "'b' is text, but a number"},
    {BODY("let a = [1]\nwait a * 2"), 4, "cannot multiply a list and a number"},
    {BODY("call greet(1)"), 3, "takes 0 values, not 1"},
    {BODY("wait greet()"), 3, "gives no value"},
    {BODY("len(\"ab\")"), 3, "nothing here uses it"},
    {BODY("wait lenght(1)"), 3, "functions are abs, min, max"},
    {BODY("say \"Hello \" + keys"), 3, "put values inside the text"},
    {BODY("set self.kind = 1"), 3, "'kind' cannot be set"},
    {"script half(n)\nreturn n / 2\nend\n" BODY("wait half(self)"), 2, "cannot divide an actor"},
    {"script roll\nreturn random(1, 6)\nend\nstatus \"{roll()}\"", 4, "is only shown"},
    {"const N 1\n" BODY("set N = 2"), 4, "is a constant"},
    {"const L [[1]]\n" BODY("push L[keys], 2"), 4, "is a constant"},
    {"const A B\nconst B A", 2, "its own value"},
    {"const keys 1", 1, "is a variable too"},
    {"var more keys + 1", 1, "not known until the game runs"},
    {"on strat\nend", 1, "did you mean 'start'?"},
    {"on\nend", 1, "trigger is missing"},
    {"on touch\nend", 1, "belongs to the scene above it"},
    {"tile x\non action\nend", 2, "belongs to the tile above it"},
    {"player\non action\nend", 2, "on press action"},
    {"player\non touch\nend", 2, "needs a kind, a tag or an actor"},
    {ACTOR "on touch gohst\nend", 2, "did you mean 'ghost'?"},
    {"on every\nend", 1, "number of ticks is missing"},
    {"on every 0\nend", 1, "must be from 1"},
    {"on press acton\nend", 1, "did you mean 'action'?"},
    {"on start cooldwn=3\nend", 1, "did you mean 'cooldown'?"},
    {"on start cooldown=3 cooldown=4\nend", 1, "twice"},
    {"on start repeat=3\nend", 1, "can repeat"},
    {"on start\nremove self\nend", 2, "has no 'self'"},
    {ACTOR "on start\nremove other\nend", 3, "have 'other'"},
    {"on start\nif 1\nend", 1, "end"},

    {BODY("sya \"x\""), 3, "did you mean 'say'?"},
    {BODY("keys = 1"), 3, "begins with 'set'"},
    {BODY("if 1\nelif 2\nend"), 4, "did you mean 'else if'?"},
    {BODY("else"), 3, "in no 'if'"},
    {BODY("if 1\nelse\nelse\nend"), 5, "last 'else'"},
    {BODY("if kees\nelse\nend"), 3, "did you mean 'keys'?"},
    {BODY("option \"x\""), 3, "in no 'choose'"},
    {BODY("choose \"x\"\nend"), 4, "must follow 'choose'"},
    {BODY("choose \"x\"\nwait 1\noption \"y\"\nend"), 4, "must follow 'choose'"},
    {BODY("say Hello there"), 3, "double quotes"},
    {BODY("say “Hello”"), 3, "curly quote"},
    {BODY("say \"Hello\" \"again\""), 3, "end of the line"},
    {BODY("say \"#q\""), 3, "unknown markup"},
    {BODY("say \"{kees}\""), 3, "did you mean 'keys'?"},
    {BODY("say \"{}\""), 3, "a value is missing"},
    {BODY("say \"{keys keys}\""), 3, "expected '}'"},
    {BODY("say \"x\" portrait=face"), 3, "unknown sprite 'face'"},
    {BODY("say marra \"x\""), 3, "did you mean 'mara'?"},
    {BODY("set keys"), 3, "'=' is missing"},
    {BODY("set tick = 1"), 3, "cannot be set"},
    {BODY("set life = 1"), 3, "write self.life"},
    {BODY("set self.alive = 1"), 3, "cannot be set"},
    {BODY("set self.move = wonder"), 3, "did you mean 'wander'?"},
    {BODY("set tile(1,1) = \"x\""), 3, "unknown tile 'x'"},
    {BODY("set self.speed = 1") "var self.speed", 3, "needs another name"},
    {BODY("call gret"), 3, "did you mean 'greet'?"},
    {BODY("spawn gost"), 3, "did you mean 'ghost'?"},
    {BODY("spawn player"), 3, "only one player"},
    {BODY("spawn ghost at=1"), 3, "',' is missing"},
    {BODY("spawn ghost sped=1"), 3, "did you mean 'speed'?"},
    {BODY("remove player"), 3, "neither removed nor hidden"},
    {BODY("walk self 1,0"), 3, "expected 'to'"},
    {BODY("go valt"), 3, "did you mean 'vault'?"},
    {BODY("go valt.door"), 3, "unknown scene 'valt'; did you mean 'vault'?"},
    {BODY("go vault.dor"), 3, "unknown marker 'dor'; did you mean 'door'?"},
    {BODY("go door"), 3, "both have a 'door'; say which, as in vault.door"},
    {"marker door at=0,0\n" ACTOR "scene attic\n|.\non start\ngo door\nend", 6,
     "'yard' and 'vault'"},
    {"status \"{self.x}\"", 1, "only a script"},
    {"status \"a\"\nstatus \"b\"", 2, "would never show"},
};

TEST_EACH(a_mistake_is_reported_once_with_its_line_and_cause, LENGTH(MISTAKES))
{
    koma_error errors[2] = {0};
    const uint32_t count = mistakes_in(MISTAKES[_i].statements, errors, LENGTH(errors));
    ASSERT_HAS(errors[0].message, MISTAKES[_i].cause);
    ck_assert_uint_eq(errors[0].line, HEAD_LINES + MISTAKES[_i].line);
    ck_assert_msg(count == 1, "also: %s", errors[1].message);
}

TEST(several_mistakes_are_reported_in_one_run_at_their_columns)
{
    koma_error errors[4];
    ck_assert_uint_eq(mistakes_in(BODY("if kees\n  say \"é#q\"\nend\ngo nowhere"), errors, 4), 3);
    ck_assert_uint_eq(errors[0].column, 4);
    ck_assert_uint_eq(errors[1].column, 9);
    ck_assert_uint_eq(errors[2].line, HEAD_LINES + 6);
}

/* `before`, `piece` many times, `middle`, `closer` as many times, and `after`. */
static const struct {
    const char *before, *piece, *middle, *closer, *after;
    int most;
    const char *cause;
} SIZES[] = {
    {"on start\n", "if 1\n", "", "end\n", "end", 64, "at most 64 deep"},
    {"on start\nwait ", "(", "1", ")", "\nend", 63, "at most 64 deep"},
    {"on start\nwait ", "not ", "1", "", "\nend", 63, "at most 64 deep"},
    {"on start\nwait ", "tile(", "0", ",0)", "\nend", 63, "at most 64 deep"},
    {"on start\nwait 1", "+keys", "", "", "\nend", 511, "at most 1024 values"},
    {"on start\nchoose \"x\"\n", "option \"y\"\n", "", "", "end\nend", 1000,
     "at most 1000 options"},
    {"", "status \"x\" if keys\n", "", "", "", 256, "at most 256 status lines"},
    {"", "on start\nend\n", "", "", "", 256, "at most 256 handlers"},
};

static koma_error mistake_at_size(int row, int times)
{
    struct buffer text = {0};
    buffer_text(&text, SIZES[row].before);
    for (int i = 0; i < times; i++)
        buffer_text(&text, SIZES[row].piece);
    buffer_text(&text, SIZES[row].middle);
    for (int i = 0; i < times; i++)
        buffer_text(&text, SIZES[row].closer);
    buffer_add(&text, SIZES[row].after, strlen(SIZES[row].after) + 1);
    koma_error error = {0};
    mistakes_in(text.bytes.at, &error, 1);
    buffer_free(&text);
    return error;
}

TEST_EACH(a_script_may_reach_each_limit_but_not_pass_it, LENGTH(SIZES))
{
    koma_error error = mistake_at_size(_i, SIZES[_i].most);
    ck_assert_str_eq(error.message, "");
    error = mistake_at_size(_i, SIZES[_i].most + 1);
    ASSERT_HAS(error.message, SIZES[_i].cause);
    error = mistake_at_size(_i, 100000);
    ASSERT_HAS(error.message, SIZES[_i].cause);
}

#define SPAWN(count) "on start\nwhile count(imp) < " #count "\nspawn imp\nend\nend\nkind imp\n"

static const char *const RUNAWAYS[][2] = {
    {"on start\nwhile 1\nend\nend", "at most 200000000 steps"},
    {"on start\ncall deep\nend\nscript deep\ncall deep\nend", "at most 1000 deep"},
    {SPAWN(50) "on start\nfor i in 1..100\nlet big = repeat([0], 100000)\nend\nend",
     "at most 200000000 steps"},
    {SPAWN(5000) "on start\ncall deep(900)\nend\nscript deep(n)\nif n\ncall deep(n - 1)\nend\nwait "
                 "9\nend",
     "at most 4194304 locals"},
    {"on start\nspawn imp\nend\nkind imp hidden\non start\nspawn imp\nspawn imp\nend",
     "limit of 262144 actors"},
    {"on every 1\nwhile count(imp) < 20000\nspawn imp\nend\nend\n"
     "kind imp\non start\nremove self\nsay \"x\"\nend",
     "at most 500000 handlers"},
};

TEST_EACH(a_runaway_script_stops_the_world_and_names_its_line, LENGTH(RUNAWAYS))
{
    koma_world *world = world_in_room(8, 8, RUNAWAYS[_i][0]);
    while (koma_world_step(world) == KOMA_OK)
        ck_assert_uint_lt(koma_world_tick(world), 100);
    const koma_error *error = koma_world_error(world);
    ASSERT_HAS(error->message, RUNAWAYS[_i][1]);
    ck_assert_int_eq(error->status, KOMA_OVER_LIMIT);
    ck_assert_uint_gt(error->line, 12);
}

#define SHIP "actor ship at=2,0 move=velocity\n"

static const struct {
    const char *statements;
    const char *warning; /* or NULL for none */
} WARNINGS[] = {
    {BODY("set keys += 0.5"), "the fraction of '0.5' is lost"},
    {BODY("set self.life = self.life - self.speed"), "the fraction of 'self.speed' is lost"},
    {BODY("set keys = distance(self, player)"), NULL},
    {"var pace 1.0\n" BODY("set pace += 0.5"), NULL},
    {BODY("set self.vx = 1"), "setting 'vx' does nothing"},
    {"actor ship at=2,0 move=accel\n" BODY("set player.vy = 1"), "setting 'vy' does nothing"},
    {"actor ship at=2,0 move=accel\n" BODY("set ship.vy = 1"), NULL},
    {BODY("set self.move = accel\nset self.vx = 1"), NULL},
    /* Another actor's model is no excuse. */
    {SHIP BODY("set other.vx = 1"), "does nothing"},
    {SHIP BODY("set ship.move = velocity\nset self.vx = 1"), "does nothing"},
    {SHIP BODY("spawn ghost\nset spawned.vx = 1"), "does nothing"},
    {BODY("shove(self)") "script shove(it)\nset it.vx = 1\nend\n", "does nothing"},
    {SHIP BODY("shove(self)\nshove(ship)") "script shove(it)\nset it.vx = 1\nend\n", NULL},
    {SHIP ACTOR "on touch ship\nset other.vx = 1\nend\n", NULL},
    {SHIP BODY("let all = [ship]\nset all[0].vx = 1"), NULL},
    {BODY("spawn ghost\nset spawned.move = accel\nfor one in ghost\nset one.vx = 1\nend"), NULL},
};

TEST_EACH(a_line_that_does_nothing_gets_a_warning, LENGTH(WARNINGS))
{
    static koma_findings findings;
    struct buffer text = {0};
    buffer_format(&text, "%s%s%c", HEAD, WARNINGS[_i].statements, '\0');
    koma_map *map = koma_map_check(&(koma_map_def){.text = text.bytes.at}, &findings);
    ck_assert_ptr_nonnull(map);
    ck_assert_uint_eq(findings.warning_count, WARNINGS[_i].warning != NULL);
    if (WARNINGS[_i].warning)
        ASSERT_HAS(findings.warnings[0].message, WARNINGS[_i].warning);
    koma_map_destroy(map);
    buffer_free(&text);
}

TEST(a_script_that_is_never_called_may_set_its_parameter_to_another_type)
{
    koma_error error = {0};
    mistakes_in("script size(x)\nset x = len(x)\nreturn x\nend", &error, 1);
    ck_assert_str_eq(error.message, "");
}

TEST(a_script_may_have_200_locals_and_a_type_may_come_from_any_distance)
{
    const char *lets = "";
    const char *sets = "set v199 = \"text\"\n";
    for (int i = 0; i < 200; i++) {
        lets = text_format("%slet v%d = 0\n", lets, i);
        sets = i > 0 ? text_format("set v%d = v%d\n%s", 199 - i, 200 - i, sets) : sets;
    }
    koma_error error = {0};
    mistakes_in(text_format("on start\n%swhile 1\n%swait len(v0)\nend\nend", lets, sets), &error,
                1);
    ck_assert_str_eq(error.message, "");
    mistakes_in(text_format("on start\n%slet more = 0\nend", lets), &error, 1);
    ASSERT_HAS(error.message, "at most 200 locals");
}
