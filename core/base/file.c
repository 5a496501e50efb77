#include "core/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/error.h"

static void unreadable(const char *path, koma_error *error)
{
    char reason[128] = "";
    strerror_r(errno, reason, sizeof reason);
    error_set(error, KOMA_UNREADABLE, (struct place){.file = path}, "cannot read the file: %s",
              reason);
}

FILE *file_open_regular(const char *path, uint64_t *size, koma_error *error)
{
    /* Merely opening a device can have effects, so look first. */
    struct stat status;
    if (stat(path, &status) != 0) {
        unreadable(path, error);
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        error_set(error, KOMA_UNREADABLE, (struct place){.file = path}, "this is %s",
                  S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a regular file");
        return NULL;
    }
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (!file) {
        unreadable(path, error);
        if (descriptor >= 0)
            close(descriptor);
        return NULL;
    }
    if (size)
        *size = (uint64_t)status.st_size;
    return file;
}

static char *read_bytes(FILE *file, const char *path, size_t wanted, size_t *size,
                        koma_error *error)
{
    char *text = malloc(wanted + 1);
    if (!text) {
        error_no_memory(error);
        return NULL;
    }
    *size = fread(text, 1, wanted, file);
    if (ferror(file)) {
        unreadable(path, error);
        free(text);
        return NULL;
    }
    text[*size] = '\0';
    return text;
}

char *file_read(const char *path, size_t max_bytes, size_t *size, koma_error *error)
{
    uint64_t wanted = 0;
    FILE *file = file_open_regular(path, &wanted, error);
    if (!file)
        return NULL;
    char *text = NULL;
    if (wanted > max_bytes)
        error_set(error, KOMA_OVER_LIMIT, (struct place){.file = path},
                  "the file has %" PRIu64 " bytes, and the limit is %zu", wanted, max_bytes);
    else
        text = read_bytes(file, path, (size_t)wanted, size, error);
    fclose(file);
    return text;
}
