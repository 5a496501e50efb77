#include "tests/support/playing.h"

#include <check.h>
#include <stdio.h>

#define RECORDING "played.replay"

enum {
    ARGUMENTS_MAX = 32
};

const char *field_map(const char *statements)
{
    struct buffer map = {0};
    buffer_text(&map, "koma-map 1\ntile . color=green\n| ,\ntile : color=yellow\n|  :\n|'\n"
                      "status \"at {player.x},{player.y}.\"\nscene field\n");
    for (int row = 0; row < 60; row++) {
        buffer_text(&map, "|");
        for (int column = 0; column < 200; column++)
            buffer_text(&map, (column * 7 + row * row) % 5 ? "." : ":");
        buffer_text(&map, "\n");
    }
    buffer_format(&map, "player at=100,30 %s\n%c", statements, '\0');
    const char *path = scratch_write("field.map", map.bytes.at);
    buffer_free(&map);
    return path;
}

struct pty *playing_start(const char *map, struct pty_def def)
{
    const char *arguments[ARGUMENTS_MAX] = {"play", map, "--force", "--record",
                                            scratch_path(RECORDING)};
    for (size_t i = 0; def.arguments && def.arguments[i]; i++)
        arguments[5 + i] = def.arguments[i];
    def.arguments = arguments;
    struct pty *pty = pty_start(&def);
    PTY_UNTIL(pty, pty->emulator.probes >= 2);
    return pty;
}

/* Returns how many hashes the recording holds. `inputs` may be NULL. */
static uint32_t read_lines(struct buffer *inputs)
{
    static const char *path;
    path = path ? path : scratch_path(RECORDING);
    uint32_t checks = 0;
    FILE *file = fopen(path, "r");
    for (char line[512]; file && fgets(line, sizeof line, file);) {
        char *rest;
        strtoul(line, &rest, 10);
        if (rest == line || *rest != ' ')
            continue;
        if (strncmp(rest, " check ", 7) == 0)
            checks++;
        else if (inputs)
            buffer_text(inputs, rest + 1);
    }
    if (file)
        fclose(file);
    return checks;
}

const char *playing_inputs(void)
{
    static struct buffer inputs;
    buffer_clear(&inputs);
    read_lines(&inputs);
    buffer_add(&inputs, "", 1);
    return inputs.bytes.at;
}

bool playing_got(const char *lines)
{
    return strstr(playing_inputs(), lines);
}

koma_vec playing_place(struct pty *pty)
{
    const char *status = strstr(emulator_text(&pty->emulator), "at ");
    if (!status)
        return (koma_vec){-1, -1};
    char *rest;
    const double x = strtod(status + 3, &rest);
    return (koma_vec){(koma_fixed)x, (koma_fixed)strtod(rest + 1, NULL)};
}

void playing_wait_for_second(struct pty *pty)
{
    const uint32_t checks = read_lines(NULL);
    PTY_UNTIL(pty, read_lines(NULL) > checks);
}

void playing_verify(void)
{
    const struct outcome outcome = shell("koma replay " RECORDING);
    ck_assert_msg(outcome.status == 0, "%s%s", outcome.out, outcome.err);
    ck_assert_str_eq(outcome.err, "");
    ck_assert(playing_got("end\n"));
}
