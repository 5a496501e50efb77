/* koma check: reports what is wrong with maps. */
#include <stdio.h>

#include "core/collide/physics.h"
#include "core/collide/walls.h"
#include "core/map/load.h"
#include "core/world/scene.h"
#include "tui/cli/commands.h"
#include "tui/files/files.h"

struct findings {
    koma_error mistake_storage[MISTAKES_MAX], doubt_storage[MISTAKES_MAX];
    struct report mistakes, doubts;
};

/* The loader looks only at the tile under the player's centre. A world knows the rest of its shape,
 * and the solid actors. */
static void check_starts(const koma_map *map, struct report *mistakes)
{
    koma_world *world = koma_world_create(map, NULL);
    if (!report_allocated(mistakes, world != NULL))
        return;
    for (uint32_t i = 0; i < map->scenes.count; i++) {
        const struct scene *scene = &map->scenes.at[i];
        const struct place place = {map->name, scene->player_line, 0};
        if (i > 0)
            scene_enter(world, i, scene->player.at, scene->player.dir);
        if (world->error.status != KOMA_OK) {
            report_add(mistakes, world->error.status, place, "%s", world->error.message);
            break;
        }
        physics_prepare(world);
        if (!walls_admit(world, PLAYER_ID, scene->player.at))
            report_add(mistakes, KOMA_MALFORMED, place,
                       "the player starts inside a wall: its shape overlaps a solid tile, a still "
                       "solid actor or the scene's edge");
    }
    koma_world_destroy(world);
}

static void print_findings(const char *name, const struct findings *findings)
{
    for (uint32_t i = 0; i < findings->mistakes.count; i++)
        cli_report(&findings->mistakes.kept[i]);
    if (findings->mistakes.found >= MISTAKES_MAX)
        cli_warn((struct place){.file = name}, "stopped after too many mistakes");
    for (uint32_t i = 0; i < findings->doubts.count; i++) {
        const koma_error *doubt = &findings->doubts.kept[i];
        cli_warn((struct place){name, doubt->line, doubt->column}, "%s", doubt->message);
    }
}

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

static void print_summary(const koma_map *map)
{
    char name[sizeof((koma_error *)NULL)->file];
    printable_copy(name, sizeof name, map->name);
    const uint32_t actors = map->placements.count;
    printf("%s: ok, %u scene%s, %u actor%s\n", name, map->scenes.count, plural(map->scenes.count),
           actors, plural(actors));
    /* Keeps the order with errors when both go to one file. */
    fflush(stdout);
}

static bool check_map(const char *name)
{
    struct findings findings;
    findings.mistakes = report_into(findings.mistake_storage, MISTAKES_MAX);
    findings.doubts = report_into(findings.doubt_storage, MISTAKES_MAX);
    const struct bundled_map *bundled = files_bundled_map(name);
    koma_map *map = bundled ? map_parse(bundled->text, bundled->size, name, &findings.mistakes,
                                        &findings.doubts)
                            : map_load(name, &findings.mistakes, &findings.doubts);
    if (map)
        check_starts(map, &findings.mistakes);
    print_findings(name, &findings);
    if (map && findings.mistakes.count == 0)
        print_summary(map);
    koma_map_destroy(map);
    return findings.mistakes.count == 0;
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
