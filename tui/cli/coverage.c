/* The format is that of the manual page geninfo(1), under "TRACEFILE FORMAT". */
#include "tui/cli/coverage.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "core/base/file.h"
#include "core/base/lines.h"
#include "tui/files/files.h"

enum {
    STEM_MAX_BYTES = 64,
};

/* Sets of koma_covered_kind. */
enum {
    FUNCTIONS = 1 << KOMA_COVERED_HANDLER | 1 << KOMA_COVERED_SCRIPT,
    BRANCHES = 1 << KOMA_COVERED_OPTION,
    LINES = 1 << KOMA_COVERED_LINE | 1 << KOMA_COVERED_CHOICE | BRANCHES,
};

static bool is_among(const koma_covered_item *item, uint32_t kinds)
{
    return kinds >> item->kind & 1;
}

struct hit_count {
    uint32_t found, hit;
};

static struct hit_count count_hits(const koma_covered_map *map, uint32_t kinds)
{
    struct hit_count count = {0};
    for (uint32_t i = 0; i < map->item_count; i++) {
        count.found += is_among(&map->items[i], kinds);
        count.hit += is_among(&map->items[i], kinds) && map->items[i].hits > 0;
    }
    return count;
}

static bool may_replace(const char *path, koma_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char start[sizeof "TN:"] = "";
    FILE *file = fopen(path, "rb");
    const bool is_lcov = file && fgets(start, sizeof start, file) &&
                         (strcmp(start, "TN:") == 0 || strcmp(start, "SF:") == 0);
    if (file)
        fclose(file);
    return is_lcov || error_set(error, KOMA_BAD_ARGUMENT, (struct place){.file = path},
                                "--coverage would overwrite this file, which is not an LCOV file");
}

bool coverage_output_open(struct coverage_output *output, const char *path, koma_error *error)
{
    *output = (struct coverage_output){.path = path};
    if (!path)
        return true;
    if (!may_replace(path, error))
        return false;
    output->counts = koma_coverage_create();
    return output->counts || error_no_memory(error);
}

void coverage_output_offer(struct coverage_output *output, const char *map_path)
{
    if (output->counts && *map_path)
        buffer_add(&output->map_paths, map_path, strlen(map_path) + 1);
}

/* ---- The map's file, which genhtml shows ---- */

/* Gives the full path of a file that has the map's text. LCOV has no way to write a newline. */
static bool is_file_of(const koma_covered_map *map, const char *path, char real[PATH_MAX])
{
    size_t size = 0;
    /* With CRLF the same lines are at most twice as long. */
    char *text = file_read(path, 2 * map->source_size + sizeof "\xef\xbb\xbf\r\n", &size, NULL);
    const bool same = text && lines_equal(text, size, map->source, map->source_size);
    free(text);
    return same && realpath(path, real) && !strpbrk(real, "\r\n");
}

/* A map that is embedded or bundled gets a file in the folder FILE.maps. Its name has a hash of its
 * text, so that versions of a map are kept apart. */
static bool extract_map(const struct coverage_output *output, const koma_covered_map *map,
                        char real[PATH_MAX], koma_error *error)
{
    const char *slash = strrchr(map->name, '/');
    char stem[STEM_MAX_BYTES] = "";
    const char *name = slash ? slash + 1 : map->name;
    for (size_t i = 0; i + 1 < sizeof stem && name[i] && name[i] != '.'; i++)
        stem[i] = (char)(files_is_plain(name[i]) ? name[i] : '_');
    char path[PATH_MAX + sizeof stem + sizeof ".maps/-0123456789abcdef.map"];
    const int length = snprintf(path, PATH_MAX, "%s.maps", output->path);
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        return files_unwritable(path, errno, error);
    snprintf(path + length, sizeof path - (size_t)length, "/%s-%016" PRIx64 ".map", stem,
             (uint64_t)XXH3_64bits(map->source, map->source_size));

    FILE *file = files_create(path, true, error);
    if (file)
        fwrite(map->source, 1, map->source_size, file);
    return file && files_close(file, path, error) &&
           (is_file_of(map, path, real) || files_unwritable(path, EINVAL, error));
}

static bool find_file(const struct coverage_output *output, const koma_covered_map *map,
                      char real[PATH_MAX], koma_error *error)
{
    if (is_file_of(map, map->name, real))
        return true;
    const struct buffer *paths = &output->map_paths;
    for (size_t at = 0; at < paths->bytes.count; at += strlen(paths->bytes.at + at) + 1)
        if (is_file_of(map, paths->bytes.at + at, real))
            return true;
    return extract_map(output, map, real, error);
}

/* ---- LCOV ---- */

/* Names must differ, and a comma would end one. */
static void write_function_name(FILE *file, const koma_covered_item *item)
{
    for (const char *at = item->text; *at; at++)
        fputc(*at == ',' ? ' ' : *at, file);
    fprintf(file, " (line %" PRIu32 ")\n", item->line);
}

static void write_totals(FILE *file, const koma_covered_map *map, const char *tag, uint32_t kinds)
{
    const struct hit_count count = count_hits(map, kinds);
    fprintf(file, "%sF:%" PRIu32 "\n%sH:%" PRIu32 "\n", tag, count.found, tag, count.hit);
}

static void write_functions(FILE *file, const koma_covered_map *map)
{
    for (uint32_t pass = 0; pass < 2; pass++)
        for (const koma_covered_item *item = map->items; item < map->items + map->item_count;
             item++)
            if (is_among(item, FUNCTIONS)) {
                fprintf(file, "%s:%" PRIu32 ",", pass ? "FNDA" : "FN",
                        pass ? item->hits : item->line);
                write_function_name(file, item);
            }
    write_totals(file, map, "FN", FUNCTIONS);
}

/* Each option is a branch of its `choose`, and is numbered by its own line. One that was never
 * offered has a dash for its count. */
static void write_branches(FILE *file, const koma_covered_map *map)
{
    for (const koma_covered_item *item = map->items; item < map->items + map->item_count; item++) {
        if (!is_among(item, BRANCHES))
            continue;
        const koma_covered_item *choice = &map->items[item->choice];
        fprintf(file, "BRDA:%" PRIu32 ",0,%" PRIu32 ",", choice->line, item->line);
        if (choice->hits > 0 || item->hits > 0)
            fprintf(file, "%" PRIu32 "\n", item->hits);
        else
            fputs("-\n", file);
    }
    write_totals(file, map, "BR", BRANCHES);
}

static void write_record(FILE *file, const koma_covered_map *map, const char *path)
{
    fprintf(file, "SF:%s\n", path);
    write_functions(file, map);
    write_branches(file, map);
    for (uint32_t i = 0; i < map->item_count; i++)
        if (is_among(&map->items[i], LINES))
            fprintf(file, "DA:%" PRIu32 ",%" PRIu32 "\n", map->items[i].line, map->items[i].hits);
    write_totals(file, map, "L", LINES);
    fputs("end_of_record\n", file);
}

/* A map with no scripts has no record, since genhtml refuses an empty one. */
static bool write_file(const struct coverage_output *output, koma_error *error)
{
    /* The command may have written another of its outputs there. */
    FILE *file = may_replace(output->path, error) ? files_create(output->path, true, error) : NULL;
    if (!file)
        return false;
    fputs("TN:\n", file);
    bool found = true;
    koma_covered_map map;
    for (uint32_t i = 0; found && koma_coverage_read(output->counts, i, &map); i++) {
        char path[PATH_MAX];
        if (count_hits(&map, LINES).found > 0 && (found = find_file(output, &map, path, error)))
            write_record(file, &map, path);
    }
    return files_close(file, output->path, error) && found;
}

/* ---- The summary ---- */

static void print_summary(const koma_covered_map *map)
{
    static const char *const LACKS[] = {[KOMA_COVERED_SCENE] = "never reached",
                                        [KOMA_COVERED_HANDLER] = "never ran",
                                        [KOMA_COVERED_SCRIPT] = "never ran",
                                        [KOMA_COVERED_OPTION] = "never picked"};
    const struct hit_count lines = count_hits(map, LINES);
    /* Rounded down, so that 100% means all. */
    const uint64_t tenths = lines.found ? UINT64_C(1000) * lines.hit / lines.found : 1000;
    koma_error note;
    error_set(&note, KOMA_OK, (struct place){.file = map->name},
              "%" PRIu64 ".%" PRIu64 "%% of script lines ran (%" PRIu32 " of %" PRIu32 ")",
              tenths / 10, tenths % 10, lines.hit, lines.found);
    cli_print_error(&note, stderr);
    for (const koma_covered_item *item = map->items; item < map->items + map->item_count; item++) {
        if (item->hits > 0 || !LACKS[item->kind])
            continue;
        error_set(&note, KOMA_OK, (struct place){map->name, item->line, 0}, "%s: %s",
                  LACKS[item->kind], item->text);
        cli_print_error(&note, stderr);
    }
}

enum exit_status coverage_output_close(struct coverage_output *output, enum exit_status status)
{
    koma_covered_map map;
    koma_error error;
    for (uint32_t i = 0; output->counts && koma_coverage_read(output->counts, i, &map); i++)
        print_summary(&map);
    if (output->counts && !write_file(output, &error))
        status = cli_report(&error);
    koma_coverage_destroy(output->counts);
    buffer_free(&output->map_paths);
    return status;
}
