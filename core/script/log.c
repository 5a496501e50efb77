#include "core/script/log.h"

#include "core/script/builtins.h"
#include "core/script/scripts.h"
#include "core/script/spelling.h"

enum {
    LOG_STEPS = 64
};

static struct log_line *add_line(struct script_log *log)
{
    if (log->lines.count < LOG_MAX_LINES)
        return ARRAY_PUSH(&log->lines, (struct log_line){0}) ? &log->lines.at[log->lines.count - 1]
                                                             : NULL;
    struct log_line *line = &log->lines.at[log->oldest];
    log->oldest = (log->oldest + 1) % LOG_MAX_LINES;
    return line;
}

/* A script that is called for a text on show runs once a frame, so it writes nothing. */
void action_log(const struct application *call)
{
    struct machine *machine = call->machine;
    if (!machine->running || !machine_charge(machine, LOG_STEPS))
        return;
    struct log_line *line = add_line(&machine->running->log);
    if (!line) {
        machine_allocated(machine, false);
        return;
    }
    line->tick = call->sim->state.tick;
    const struct word text =
        value_cut(call->sim, &machine->heaps, call->operands[0], line->text, sizeof line->text);
    machine_charge(machine, text.length);
}
