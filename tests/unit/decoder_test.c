#include "core/base/buffer.h"
#include "tests/support/test.h"
#include "tui/input/decoder.h"
#include "tui/input/keymap.h"

/* Reports are spelt as words: "+a" is a press, "=a" a repeat, "-a" a release; "!" marks one whose
 * release is reported, and "undo" takes an Escape back. */
static struct buffer heard;
static struct decoder decoder;

static void spell_key(struct key key)
{
    char name[KEY_NAME_BYTES];
    buffer_format(&heard, "%c%s%s", "+=-"[key.stroke], key.modifiers & MODIFIER_CTRL ? "^" : "",
                  key_spell(key.code, name));
    if (key.place != key.code)
        buffer_format(&heard, "@%s", key_spell(key.place, name));
    buffer_text(&heard, key.exact ? "! " : " ");
}

static void spell(const struct input_report *report)
{
    static const char *const GESTURES[] = {"press", "drag", "release", "up", "down"};
    static const char *const OTHERS[] = {[REPORT_PASTED] = "",
                                         [REPORT_FOCUS_LOST] = "blur ",
                                         [REPORT_FOCUS_GAINED] = "focus ",
                                         [REPORT_RELEASES_ON] = "on ",
                                         [REPORT_RELEASES_OFF] = "off ",
                                         [REPORT_STATUS] = "status ",
                                         [REPORT_ATTRIBUTES] = "attributes ",
                                         [REPORT_SYNCHRONIZED] = "synchronized ",
                                         [REPORT_TRUE_COLOR] = "rgb ",
                                         [REPORT_DARK] = "dark ",
                                         [REPORT_LIGHT] = "light "};
    if (report->kind == REPORT_KEY && report->key.taken_back)
        buffer_text(&heard, "undo ");
    else if (report->kind == REPORT_KEY)
        spell_key(report->key);
    else if (report->kind == REPORT_MOUSE)
        buffer_format(&heard, "%s:%d,%d ", GESTURES[report->mouse.gesture], report->mouse.column,
                      report->mouse.row);
    else if (report->kind == REPORT_CURSOR)
        buffer_format(&heard, "cursor:%d ", report->cursor_column);
    else
        buffer_text(&heard, OTHERS[report->kind]);
}

static void feed_some(const char *bytes, size_t size, int64_t now_ms)
{
    struct unread unread = {(const uint8_t *)bytes, size};
    for (struct input_report report; decoder_next(&decoder, &unread, now_ms, &report);)
        spell(&report);
}

static void feed(const char *bytes, int64_t now_ms)
{
    feed_some(bytes, strlen(bytes), now_ms);
}

/* Lives until more is fed. */
static const char *take_heard(void)
{
    heard.bytes.count -= heard.bytes.count > 0;
    buffer_add(&heard, "", 1);
    buffer_clear(&heard);
    return heard.bytes.at;
}

static const struct {
    const char *bytes, *reports;
} CASES[] = {
    {"AÉЦ", "+a +é +ц"}, /* Caps Lock is on */
    {"wA \r\n\t\177", "+w +a +Space +Enter +Enter +Tab +Backspace"},
    {"\003\032\014", "+^c +^z +^l"},
    {"\033[A\033OB\033[1;2C\033[d", "+Up +Down +Right +Left"},
    {"\033[H\033[4~\033[5~\033OE\033[G", "+Home +End +PgUp +Begin +Begin"},
    {"\033Ox\033OM\033OP\033[15~\033[[B", "+8 +Enter +F1 +F5 +F2"},
    {"\u0444\U0001f600", "+\u0444 +\U0001f600"},
    {"\xd1w\xff\xed\xa0\x80s", "+w +s"},
    {"\033w\033\033[A", "+Esc +w +Esc +Up"},

    {"\033[?31u\033[97;;97u\033[97;1:2;97u\033[97;1:3u", "on +a! =a! -a!"},
    {"\033[97u\033[97;1:3u\033[D", "+a -a! +Left!"},
    {"\033[?1u\033[97u", "off +a"},
    {"\033[?31u\033[A\033[?0u\033[A\033[?31u\033[1;1:2A", "on +Up! off +Up on =Up!"},
    {"\033[?31u\033[61:43;2;43u\033[47:63;2u\033[61;1:3u", "on ++@=! +?@/! -=!"},
    /* On AZERTY: Shift for 7, Shift for ?, and AltGr for [. */
    {"\033[?31u\033[232:55:55;2;55u\033[44:63:109;2;63u\033[40::53;;91u", "on +7! +?@m! +[@5!"},
    {"\033[?31u\033[1092:1060:97;2;1060u\033[57400;129;49u", "on +\u0444@a! +1!"},
    {"\033[?31u\033[1;65D\033[1;129D\033[1;1:3D", "on +Left! +Left! -Left!"},
    {"\033[?31u\033[57441u\033[97:65;2;65u\033[57441;2:3u", "on +Shift! +a! -Shift!"},
    {"\033[?31u\033[1092::97;u\033[1089::99;5u", "on +\u0444@a! +^\u0441@c!"},
    {"\033[?31u\033[57407u\033[57414u\033[57417u\033[57427~", "on +8! +Enter! +Left! +Begin!"},
    {"\033[?31u\033[27u\033[57442;5u\033[0;;229ux", "on +Esc! +^Other! +x"},

    {"\033[<0;1;2M\033[<32;1900;70M\033[<0;1900;70m", "press:0,1 drag:1899,69 release:1899,69"},
    {"\033[<16;5;5M\033[<48;-3;5M\033[<0;0;0m\033[<-1;5;5M", "press:4,4 drag:0,4 release:0,0"},
    {"\033[<64;1;1M\033[<64;1;1M\033[<65;2;1M", "up:0,0 up:0,0 down:1,0"},
    {"\033[M !\"\033[M@\xc8!\033[M#!!\033[M`!!", "press:0,1 drag:167,0 release:0,0 up:0,0"},
    /* A release was lost; and a press was. */
    {"\033[<0;1;1M\033[<0;5;5M\033[<0;5;5m", "press:0,0 press:4,4 release:4,4"},
    {"\033[<32;1;1M\033[<32;2;1M\033[<0;5;5M", "press:4,4"},
    /* The right and middle buttons, a sideways wheel, and Back. */
    {"\033[<2;5;5M\033[<34;6;5M\033[<2;6;5m\033[<1;5;5M\033[<1;5;5m\033[<35;5;5M", ""},
    {"\033[<66;5;5M\033[<66;5;5M\033[<67;5;5M\033[<128;5;5M\033[<128;5;5m", ""},
    {"\033[<0;1;1M\033[<2;1;1M\033[<2;1;1m\033[<32;2;1M", "press:0,0 drag:1,0"},

    {"\033[8$w\033[7^a\033[3@s\033[23$\033[A", "+End +w +^Home +a +^Delete +s +F11 +Up"},
    {"\033[4;2$yw", "+w"},
    {"\033[2;2R\033[2;3R\033[1;2R\033[1;3R", "cursor:1 cursor:2 +F3 +F3"},

    {"\033[0n\033[?62;22c\033[I\033[O", "status attributes focus blur"},
    {"\033[?2026;2$y\033[?2026;0$y\033[?2026;4$y", "synchronized"},
    {"a\033[200~ww\003\033\033[A\033[201\033[201~d", "+a +d"},
    {"\033[99999999999999999999999~\033[>1;2c\033[-5u", ""},
    {"\033[1;2\003", "+^c"},
};

TEST_EACH(bytes_give_the_same_reports_wherever_they_are_cut, LENGTH(CASES))
{
    const char *bytes = CASES[_i].bytes;
    for (size_t cut = 0; cut <= strlen(bytes); cut++) {
        decoder = (struct decoder){0};
        feed_some(bytes, cut, 0);
        feed(bytes + cut, ESCAPE_SILENCE_MS - 1);
        ck_assert_str_eq(take_heard(), CASES[_i].reports);
    }
}

static const char *const STRINGS[][2] = {
    {"\033P1$r0;38:2::1:2:3m\033\\w\033P1$r38;2;1;2;3m\033\\", "rgb +w rgb"},
    {"\033P1$r0;38;5;16m\033\\\033P0$r\033\\\033P>|kitty(0.26.5)\033\\", "rgb"},
    {"\033]11;rgb:ffff/ffff/dddd\033\\\033]11;rgb:30/0a/24\007\033]11;rgb:f/f\007", "light dark"},
    {"\033P>|cut\033[A\033]11;\003", "rgb +Up +^c"},
    {"\033[?62c\033P\033]", "attributes +Esc +p +Esc +]"},
};

TEST_EACH(strings_are_answers_until_the_attributes_come, LENGTH(STRINGS))
{
    const char *bytes = STRINGS[_i][0];
    for (size_t cut = 0; cut <= strlen(bytes); cut++) {
        decoder = (struct decoder){.expects_strings = true};
        feed_some(bytes, cut, 0);
        feed(bytes + cut, ESCAPE_SILENCE_MS - 1);
        ck_assert_str_eq(take_heard(), STRINGS[_i][1]);
    }
}

TEST(a_lone_escape_is_the_key_after_50_ms_of_silence)
{
    feed("\033", 1000);
    feed("", 1049);
    ck_assert_str_eq(take_heard(), "");
    feed("", 1050);
    feed("", 1100);
    ck_assert_str_eq(take_heard(), "+Esc");
}

TEST(a_report_survives_a_stall_in_its_middle)
{
    feed("\033[<0;25", 0);
    feed("", 5000);
    feed("0;9M", 5001);
    ck_assert_str_eq(take_heard(), "press:249,8");
}

static const struct {
    const char *bytes, *reports;
} AFTER_ESCAPE[] = {
    {"[A", "+Esc undo +Up"},
    {"OA", "+Esc undo +Up"},
    {"[1;2Dw", "+Esc undo +Left +w"},
    {"[<0;4;6M", "+Esc undo press:3,5"},
    {"[0n", "+Esc undo status"},

    {"\033[A", "+Esc +Up"},
    {"w[A", "+Esc +w +[ +a"},
    {"[", "+Esc +["},
    {"O", "+Esc +o"},
    {"[[]", "+Esc +[ +[ +]"},
    {"OO", "+Esc +o +o"},
    {"[\033[0n", "+Esc +[ status"},
};

TEST_EACH(only_the_late_rest_of_a_sequence_takes_an_escape_back, LENGTH(AFTER_ESCAPE))
{
    feed("\033", 0);
    feed("", 60);
    feed("", 9000);
    feed(AFTER_ESCAPE[_i].bytes, 9001);
    feed("", 10000);
    ck_assert_str_eq(take_heard(), AFTER_ESCAPE[_i].reports);
}

TEST(a_shifted_key_with_no_use_stands_for_the_key_without_shift)
{
    struct unread unread = {(const uint8_t *)"\033[52:36;2;36u", 13};
    struct input_report report;
    ck_assert(decoder_next(&decoder, &unread, 0, &report));
    ck_assert_uint_eq(report.key.code, '$');
    struct keymap keymap;
    keymap_init(&keymap);
    ck_assert_int_eq(keymap_find(&keymap, report.key), ROLE_LEFT);
}

TEST(with_releases_a_cut_after_escape_is_not_the_key)
{
    feed("\033[?31u\033", 0);
    feed("", 300);
    feed("[97u", 301);
    ck_assert_str_eq(take_heard(), "on +a!");
}

TEST(a_paste_that_never_ends_gives_the_keyboard_back)
{
    feed("\033[200~www", 0);
    feed("", 2000);
    feed("d", 2001);
    ck_assert_str_eq(take_heard(), "+d");
}

TEST(an_endless_sequence_is_dropped_whole)
{
    feed("\033[", 0);
    for (int i = 0; i < 1000; i++)
        feed("1;", 0);
    feed("Aw", 0);
    ck_assert_str_eq(take_heard(), "+w");
}
