#include "tui/save/habits.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/base/number.h"

#define FILE_NAME "keyboard"
#define DELAY_KEY "repeat-delay-ms "
#define STICKY_KEY "knows-sticky-keys "
#define CALM_KEY "calm "

enum {
    FILE_MAX_BYTES = 256
};

/* 0 unless the key is there, with a number that fits and the end of its line. */
static uint16_t decimal_of(const char *text, const char *key)
{
    const char *line = strstr(text, key);
    const char *end = line ? strchr(line, '\n') : NULL;
    if (!end)
        return 0;
    const char *digits = line + strlen(key);
    uint64_t value = 0;
    const bool valid = number_parse_unsigned(digits, (size_t)(end - digits), &value) == NUMBER_OK;
    return valid && value <= UINT16_MAX ? (uint16_t)value : 0;
}

struct habits habits_read(const struct save_dir *dir)
{
    size_t size = 0;
    char *text = dir && *dir->folder
                     ? file_read(save_dir_path(dir, FILE_NAME).text, FILE_MAX_BYTES, &size, NULL)
                     : NULL;
    if (!text)
        return (struct habits){0};
    const struct habits habits = {decimal_of(text, DELAY_KEY), decimal_of(text, STICKY_KEY) != 0,
                                  decimal_of(text, CALM_KEY) != 0};
    free(text);
    return habits;
}

void habits_write(const struct save_dir *dir, struct habits habits)
{
    if (!dir || !save_dir_create(dir))
        return;
    const int descriptor =
        open(save_dir_path(dir, FILE_NAME).text,
             O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return;
    dprintf(descriptor, DELAY_KEY "%u\n" STICKY_KEY "%d\n" CALM_KEY "%d\n",
            (unsigned)habits.repeat_delay_ms, habits.knows_sticky_keys, habits.calm);
    close(descriptor);
}
