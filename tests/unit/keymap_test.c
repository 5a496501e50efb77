#include <string.h>

#include "core/base/array.h"
#include "tests/support/test.h"
#include "tui/play/hints.h"

static struct keymap keymap_from(const char *list)
{
    struct keymap keymap;
    koma_error error;
    keymap_init(&keymap);
    ck_assert_msg(keymap_parse(&keymap, list, &error), "%s", error.message);
    return keymap;
}

static enum key_role role_for(const struct keymap *keymap, uint32_t code)
{
    return keymap_find(keymap, (struct key){.code = code, .place = code});
}

/* `keys` has a key for each direction, in the order of the roles. */
static void assert_directions(const struct keymap *keymap, const char *keys)
{
    for (enum key_role role = ROLE_LEFT; role <= ROLE_DOWN_RIGHT; role++)
        ck_assert_int_eq(role_for(keymap, (uint32_t)keys[role - ROLE_LEFT]), role);
}

TEST(wasd_hjkl_and_the_digits_move_in_eight_directions)
{
    const struct keymap keymap = keymap_from("default");
    assert_directions(&keymap, "adwsqezc");
    assert_directions(&keymap, "hlkjyubn");
    assert_directions(&keymap, "46827913");
    ck_assert_int_eq(role_for(&keymap, CODE_RIGHT_SHIFT), ROLE_DASH);
}

static const char *const PRESETS[][2] = {
    {"diamond", "fhtbryvn"}, {"azerty", "qdzsaewc"}, {"dvorak", "ae,o'.;j"}};

TEST_EACH(a_preset_moves_its_way_and_leaves_no_control_without_a_key, LENGTH(PRESETS))
{
    const struct keymap keymap = keymap_from(PRESETS[_i][0]);
    assert_directions(&keymap, PRESETS[_i][1]);
    ck_assert_int_eq(role_for(&keymap, CODE_LEFT), ROLE_LEFT);
    for (enum key_role role = ROLE_LEFT; role < ROLE_COUNT; role++)
        ck_assert_uint_ne(keymap_key(&keymap, role, 0), 0);
}

TEST(a_binding_replaces_the_keys_of_its_control_and_the_control_of_its_keys)
{
    const struct keymap keymap = keymap_from("Action = J + F2, none=o, up=\u0426");
    ck_assert_int_eq(role_for(&keymap, 'j'), ROLE_ACTION);
    ck_assert_int_eq(role_for(&keymap, CODE_F1 + 1), ROLE_ACTION);
    ck_assert_int_eq(role_for(&keymap, ' '), ROLE_NONE);
    ck_assert_int_eq(role_for(&keymap, 'o'), ROLE_NONE);
    ck_assert_int_eq(role_for(&keymap, 's'), ROLE_DOWN);
    ck_assert_int_eq(role_for(&keymap, 0x446), ROLE_UP);
}

TEST(a_latin_key_goes_by_its_letter_and_any_other_by_its_place)
{
    const struct keymap keymap = keymap_from("default");
    ck_assert_int_eq(keymap_find(&keymap, (struct key){.code = 0x444, .place = 'a'}), ROLE_LEFT);
    ck_assert_int_eq(keymap_find(&keymap, (struct key){.code = 'w', .place = 'z'}), ROLE_UP);
    ck_assert_int_eq(keymap_find(&keymap, (struct key){.code = 'r', .place = 'o'}), ROLE_NONE);
}

static const char *const MISTAKES[][2] = {
    {"diamonds", "unknown preset \"diamonds\""},
    {"", "unknown preset \"\""},
    {"jump=j", "unknown control \"jump\""},
    {"up=arrow", "unknown key \"arrow\""},
    {"up=w++", "unknown key \"\""},
    {"up=\033", "unknown key \"\\x1b\""},
};

TEST_EACH(a_mistake_in_the_list_is_named, LENGTH(MISTAKES))
{
    struct keymap keymap;
    koma_error error;
    keymap_init(&keymap);
    ck_assert(!keymap_parse(&keymap, MISTAKES[_i][0], &error) ||
              !keymap_check(&keymap, NULL, &error));
    ck_assert_msg(strstr(error.message, MISTAKES[_i][1]), "%s", error.message);
}

static const char *keys_hinted(const char *list, bool releases, const char *meaning)
{
    static struct hints hints;
    const struct keymap keymap = keymap_from(list);
    hints_make(&hints, &keymap, NULL, releases, KOMA_WALK);
    for (uint32_t i = 0; i < hints.count; i++)
        if (strstr(hints.at[i].meaning, meaning))
            return hints.at[i].keys;
    return "";
}

TEST(hints_name_only_the_keys_that_work_on_this_terminal)
{
    ck_assert_str_eq(keys_hinted("default", true, "dash"), "Tab, Shift");
    ck_assert_str_eq(keys_hinted("default", false, "dash"), "Tab");
    ck_assert_str_eq(keys_hinted("default", true, "sticky"), "");
    ck_assert_str_eq(keys_hinted("default", false, "sticky"), "m");
    ck_assert_str_eq(keys_hinted("default", false, "move"), "Arrows, wasd, hjkl, keypad");
    ck_assert_str_eq(keys_hinted("diamond", false, "move"), "Arrows, tfbh, keypad");
    ck_assert_str_eq(keys_hinted("overlay=", false, "overlay"), "");
}
