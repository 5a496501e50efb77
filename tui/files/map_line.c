#include "tui/files/map_line.h"

#include <libgen.h>
#include <limits.h>

#include "core/base/lines.h"
#include "tui/files/files.h"
#include "tui/files/program.h"

/* The real path of a file's folder, with a slash at its end. */
static bool find_folder(const char *path, char folder[static PATH_MAX + 1])
{
    char copy[PATH_MAX];
    if (snprintf(copy, sizeof copy, "%s", path) >= PATH_MAX || !realpath(dirname(copy), folder))
        return false;
    if (folder[1] != '\0')
        memcpy(folder + strlen(folder), "/", sizeof "/");
    return true;
}

/* The way from one folder to another. It is relative if they share more than the root, so that it
 * still holds when a project is moved or cloned. */
static void write_way(struct buffer *out, const char *from, const char *to)
{
    size_t shared = 0;
    for (size_t i = 1; *from && from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    for (size_t i = shared; shared > 0 && from[i]; i++)
        if (from[i] == '/')
            buffer_text(out, "../");
    buffer_text(out, to + shared);
}

/* `from` is the replay's folder, or "" if that is not known. */
static bool write_path(struct buffer *out, const char *name, const char *from)
{
    char folder[PATH_MAX + 1];
    if (!find_folder(name, folder))
        return false;
    const char *slash = strrchr(name, '/');
    const char *file = slash ? slash + 1 : name;
    write_way(out, *name == '/' ? "" : from, folder);
    if (out->bytes.count == 0 && program_owns_map(file))
        buffer_text(out, "./");
    buffer_text(out, file);
    return true;
}

/* False if a file beside the replay would be taken for it. */
static bool write_built_in(struct buffer *out, const char *name, const char *from)
{
    char beside[2 * PATH_MAX];
    snprintf(beside, sizeof beside, "%s%s", from, name);
    buffer_text(out, name);
    return !*from || files_map_def(name, beside).text;
}

/* In quotes where it would otherwise be misread. NULL if it is not plain text that fits a line. */
static char *spell(const char *path)
{
    char printable[sizeof((koma_error *)NULL)->file];
    const bool quoted =
        *path == '"' || is_blank(*path) || is_blank(path[strlen(path) - 1]) || strstr(path, " //");
    struct buffer out = {0};
    if (quoted)
        buffer_json(&out, path, strlen(path));
    else
        buffer_text(&out, path);
    buffer_add(&out, "", 1);
    printable_copy(printable, sizeof printable, path);
    if (!out.failed && out.bytes.count <= sizeof printable && strcmp(printable, path) == 0)
        return out.bytes.at;
    buffer_free(&out);
    return NULL;
}

char *map_line_name(const char *name, const char *replay_path)
{
    char from[PATH_MAX + 1];
    if (!replay_path || !find_folder(replay_path, from))
        *from = '\0';
    struct buffer path = {0};
    const bool written = files_map_def(name, name).text ? write_built_in(&path, name, from)
                                                        : write_path(&path, name, from);
    buffer_add(&path, "", 1);
    char *spelled = written && !path.failed ? spell(path.bytes.at) : NULL;
    buffer_free(&path);
    return spelled;
}
