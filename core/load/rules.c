/* Checks the rules in C that a map is given, whose names go into maps and recordings. */
#include <string.h>

#include "core/load/loader.h"

static bool is_plain_name(const char *name)
{
    static const char CHARACTERS[] = "abcdefghijklmnopqrstuvwxyz0123456789_-";
    const size_t length = name ? strlen(name) : 0;
    return length > 0 && length <= NAME_MAX_BYTES && strspn(name, CHARACTERS) == length &&
           word_compound_length((struct word){name, length}) == length;
}

bool rules_check(const koma_rules *rules, const char *file, struct report *report)
{
    const struct place place = {.file = file};
    if (!is_plain_name(rules->name))
        return report_add(report, KOMA_BAD_ARGUMENT, place,
                          "rules in C need a name of up to %d lower-case letters, digits, _ and -, "
                          "which starts with a letter",
                          NAME_MAX_BYTES);
    if (rules->model_count > KOMA_OWN_MODELS_MAX)
        return report_add(report, KOMA_OVER_LIMIT, place, "rules in C may have at most %d models",
                          KOMA_OWN_MODELS_MAX);
    for (uint32_t i = 0; i < rules->model_count; i++) {
        const koma_model_def *model = rules->models ? &rules->models[i] : NULL;
        if (!model || !model->move || !is_plain_name(model->name))
            return report_add(
                report, KOMA_BAD_ARGUMENT, place,
                "model %u of the rules '%s' needs a function, and a name such as theirs", i,
                rules->name);
        for (uint32_t k = 0; k < i; k++)
            if (word_is(word_of(model->name), rules->models[k].name))
                return report_add(report, KOMA_BAD_ARGUMENT, place,
                                  "the rules '%s' have two models called '%s'", rules->name,
                                  model->name);
    }
    return true;
}
