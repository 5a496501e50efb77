#include "core/save/members.h"

#include "core/base/number.h"

static int64_t number_get(const struct member *member, const void *object, uint32_t index)
{
    const bool is_signed = member->low < 0;
    if (!object)
        return 0;
    const void *at = (const char *)object + member->offset + (size_t)index * member->stride;
    if (member->bit)
        return (*(const uint8_t *)at & member->bit) != 0;
    if (member->size == sizeof(uint8_t))
        return is_signed ? (int64_t) * (const int8_t *)at : (int64_t) * (const uint8_t *)at;
    if (member->size == sizeof(uint16_t))
        return is_signed ? (int64_t) * (const int16_t *)at : (int64_t) * (const uint16_t *)at;
    return is_signed ? (int64_t) * (const int32_t *)at : (int64_t) * (const uint32_t *)at;
}

static void number_set(const struct member *member, void *object, uint32_t index, int64_t value)
{
    void *at = (char *)object + member->offset + (size_t)index * member->stride;
    if (member->bit)
        *(uint8_t *)at = (uint8_t)((*(uint8_t *)at & ~member->bit) | (value ? member->bit : 0));
    else if (member->size == sizeof(uint8_t))
        *(uint8_t *)at = (uint8_t)value;
    else if (member->size == sizeof(uint16_t))
        *(uint16_t *)at = (uint16_t)value;
    else
        *(uint32_t *)at = (uint32_t)value;
}

static bool member_differs(const struct member *member, const void *object, const void *usual)
{
    for (uint32_t i = 0; i < member->count; i++)
        if (number_get(member, object, i) != number_get(member, usual, i))
            return true;
    return false;
}

static void member_write(const struct member *member, const void *object, struct buffer *out)
{
    buffer_text(out, " ");
    buffer_text(out, member->name);
    if (member->bit && number_get(member, object, 0))
        return;
    uint32_t count = member->count;
    while (count > 2 && number_get(member, object, count - 1) == 0)
        count--;
    for (uint32_t i = 0; i < count; i++) {
        buffer_add(out, i ? "," : "=", 1);
        if (member->fixed)
            buffer_fixed(out, number_get(member, object, i));
        else
            buffer_integer(out, number_get(member, object, i));
    }
}

void members_write(struct members members, const void *object, const void *usual,
                   struct buffer *out)
{
    for (const struct member *member = members.at; member < members.at + members.count; member++)
        if (member_differs(member, object, usual))
            member_write(member, object, out);
}

void members_copy(struct members members, void *to, const void *from)
{
    for (const struct member *member = members.at; member < members.at + members.count; member++)
        for (uint32_t i = 0; i < member->count; i++)
            number_set(member, to, i, number_get(member, from, i));
}

const struct member *members_find(struct members members, struct word name)
{
    for (const struct member *member = members.at; member < members.at + members.count; member++)
        if (word_is(name, member->name))
            return member;
    return NULL;
}

bool member_read(const struct member *member, const struct words *words, struct word value,
                 void *object)
{
    if (member->bit && value.length == 0) {
        number_set(member, object, 0, true);
        return true;
    }
    const struct word whole = value;
    bool more = true;
    for (uint32_t i = 0; i < member->count; i++) {
        struct word word = {"0", 1};
        int64_t number;
        more = more && word_split(&value, ',', &word);
        if ((more && i + 1 == member->count) ||
            number_parse_scaled(word.text, word.length, member->fixed ? KOMA_UNIT : 1, &number) !=
                NUMBER_OK ||
            number < member->low || number > member->high)
            return words_fail(words, whole, "'%s' cannot be '%.*s'", member->name,
                              WORD_ARGS(whole));
        number_set(member, object, i, number);
    }
    return true;
}

bool members_read(struct members members, const struct words *words, struct word setting,
                  void *object)
{
    struct word name;
    word_split(&setting, '=', &name);
    const struct member *member = members_find(members, name);
    return member ? member_read(member, words, setting, object)
                  : words_unknown(words, name, "setting", NULL);
}
