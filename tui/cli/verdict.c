#include "tui/cli/verdict.h"

#include <inttypes.h>
#include <string.h>

struct shown_name {
    char text[sizeof((koma_error *)NULL)->file];
};

static struct shown_name name_of(const struct file_verdict *verdict)
{
    struct shown_name name;
    printable_copy(name.text, sizeof name.text, verdict->path);
    return name;
}

/* Version 14 would do as well, but older releases of `prove` refuse it. */
void verdict_plan_tap(uint32_t file_count)
{
    printf("TAP version 13\n1..%" PRIu32 "\n", file_count);
}

/* A `#` in a file's name would start a TAP directive, which can turn a failure into a pass. */
static void print_test_point(const struct file_verdict *verdict, const char *result)
{
    const struct shown_name name = name_of(verdict);
    fprintf(verdict->out, "%s %" PRIu32 " - ", result, verdict->tap_number);
    for (const char *at = name.text; *at; at++)
        fprintf(verdict->out, "%s%c", *at == '#' || *at == '\\' ? "\\" : "", *at);
    fputc('\n', verdict->out);
}

void verdict_note(const struct file_verdict *verdict, const koma_error *error, bool names_file)
{
    const struct shown_name name = name_of(verdict);
    FILE *out = verdict->tap_number || cli_status(error) != STATUS_BAD ? verdict->out : stderr;
    fflush(stdout);
    if (verdict->tap_number)
        fputs("# ", out);
    if (names_file && strcmp(error->file, name.text) != 0)
        fprintf(out, "%s: ", name.text);
    cli_print_error(error, out);
    fflush(out);
}

void verdict_fail(struct file_verdict *verdict, const koma_error *error, bool names_file)
{
    if (verdict->tap_number && verdict->status == STATUS_OK)
        print_test_point(verdict, "not ok");
    verdict->status = cli_status(error) > verdict->status ? cli_status(error) : verdict->status;
    verdict_note(verdict, error, names_file);
}

void verdict_pass(const struct file_verdict *verdict, const char *word, const koma_world *world)
{
    if (verdict->tap_number)
        print_test_point(verdict, "ok");
    else
        fprintf(verdict->out, "%s: %s, %" PRIu32 " ticks, hash %016" PRIx64 "\n",
                name_of(verdict).text, word, koma_world_tick(world), koma_world_hash(world));
}
