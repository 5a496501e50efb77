#include "tui/watch/cast.h"

#include <inttypes.h>

#include "tui/watch/cast_terminal.h"

static bool write_line(struct cast *cast)
{
    if (cast->line.failed || cast->output.failed)
        return false;
    fwrite(cast->line.bytes.at, 1, cast->line.bytes.count, cast->out);
    buffer_clear(&cast->line);
    return true;
}

static bool write_output(struct cast *cast, uint32_t tick)
{
    if (cast->output.bytes.count == 0)
        return !cast->output.failed;
    buffer_format(&cast->line, "[%" PRIu32 ".%04" PRIu32 ", \"o\", ", tick / KOMA_TICKS_PER_SECOND,
                  tick % KOMA_TICKS_PER_SECOND * 10000 / KOMA_TICKS_PER_SECOND);
    buffer_json(&cast->line, cast->output.bytes.at, cast->output.bytes.count);
    buffer_text(&cast->line, "]\n");
    buffer_clear(&cast->output);
    return write_line(cast);
}

bool cast_begin(struct cast *cast, FILE *out, koma_vec size, enum color_depth depth,
                const char *title, koma_error *error)
{
    *cast = (struct cast){.out = out, .screen = cast_terminal_open(depth, error)};
    if (!cast->screen)
        return false;
    buffer_format(&cast->line,
                  "{\"version\": 2, \"width\": %" PRId32 ", \"height\": %" PRId32 ", \"title\": ",
                  size.x, size.y);
    buffer_json(&cast->line, title, strlen(title));
    buffer_text(&cast->line, ", \"env\": {\"TERM\": \"xterm-256color\"}}\n");
    screen_enter(cast->screen, &cast->output);
    return (screen_fit_any(cast->screen, size) && write_line(cast) && write_output(cast, 0)) ||
           error_no_memory(error);
}

bool cast_frame(struct cast *cast, const koma_grid *frame, uint32_t tick)
{
    screen_present(cast->screen, frame, &cast->output);
    return write_output(cast, tick);
}

bool cast_end(struct cast *cast, uint32_t tick)
{
    screen_leave_picture(cast->screen, &cast->output);
    return write_output(cast, tick);
}

void cast_free(struct cast *cast)
{
    screen_close(cast->screen);
    buffer_free(&cast->output);
    buffer_free(&cast->line);
}
