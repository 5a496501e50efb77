/* koma check: reports what is wrong with maps. */
#include <stdio.h>

#include "tui/cli/commands.h"
#include "tui/files/files.h"

static void print_findings(const char *name, const koma_findings *findings)
{
    for (uint32_t i = 0; i < findings->mistake_count; i++)
        cli_report(&findings->mistakes[i]);
    if (findings->gave_up)
        cli_warn((struct place){.file = name}, "stopped after too many mistakes");
    for (uint32_t i = 0; i < findings->warning_count; i++) {
        const koma_error *warning = &findings->warnings[i];
        cli_warn((struct place){name, warning->line, warning->column}, "%s", warning->message);
    }
}

static void print_summary(const koma_map *map)
{
    const koma_map_info info = koma_map_describe(map);
    char name[sizeof((koma_error *)NULL)->file];
    printable_copy(name, sizeof name, info.name);
    printf("%s: ok, %u scene%s, %u actor%s\n", name, info.scene_count, cli_plural(info.scene_count),
           info.actor_count, cli_plural(info.actor_count));
    /* Keeps the order with errors when both go to one file. */
    fflush(stdout);
}

static bool check_map(const char *name)
{
    const koma_map_def def = files_map_def(name, name);
    koma_findings findings;
    koma_map *map = koma_map_check(&def, &findings);
    print_findings(name, &findings);
    if (map)
        print_summary(map);
    koma_map_destroy(map);
    return findings.mistake_count == 0;
}

static enum exit_status run(const struct cli *cli)
{
    enum exit_status status = STATUS_OK;
    for (uint32_t i = 0; i < cli->operand_count; i++)
        if (!check_map(cli->operands[i]))
            status = STATUS_BAD;
    return status;
}

const struct command CHECK_COMMAND = {
    .name = "check",
    .operands = "MAP...",
    .operands_min = 1,
    .operands_max = UINT32_MAX,
    .summary = "Report what is wrong with maps",
    .details = "Lists each mistake as FILE:LINE: cause, and exits with status 2. A warning marks\n"
               "what will play, but probably not as it was meant, and leaves the status at 0.\n",
    .run = run,
};
