#include "tui/save/start.h"

#include "core/base/buffer.h"
#include "core/base/words.h"

static bool is_name(struct word word)
{
    return word_name_length(word) > 0 && strcspn(word.text, " \t\r\n") >= word.length;
}

static bool add_set(struct buffer *facts, const char *set, koma_error *error)
{
    const struct word name = {set, strcspn(set, "=")};
    if (!is_name(name) || !set[name.length] || strpbrk(set, "\r\n"))
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                         "--set takes VAR=N, as in keys=1, not '%s'", set);
    buffer_format(facts, "var %.*s %s\n", (int)name.length, set, set + name.length + 1);
    return true;
}

static bool add_scene(struct buffer *facts, const char *scene, koma_error *error)
{
    if (!is_name((struct word){scene, strlen(scene)}))
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                         "--scene takes a scene's name, not '%s'", scene);
    buffer_format(facts, "scene %s\n", scene);
    return true;
}

char *start_facts(const char *const *sets, uint32_t set_count, const char *scene, koma_error *error)
{
    struct buffer facts = {0};
    bool valid = true;
    for (uint32_t i = 0; valid && i < set_count; i++)
        valid = add_set(&facts, sets[i], error);
    valid = valid && (!scene || add_scene(&facts, scene, error));
    buffer_add(&facts, "", 1);
    if (valid && (!facts.failed || error_no_memory(error)))
        return facts.bytes.at;
    buffer_free(&facts);
    return NULL;
}
