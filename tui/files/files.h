/* The files that commands name: maps, replays and outputs. */
#ifndef KOMA_FILES_FILES_H
#define KOMA_FILES_FILES_H

#include <stdio.h>
#include <sys/stat.h>

#include "core/base/buffer.h"
#include "core/koma_replay.h"

/* How to load the map that `name` stands for, with the program's rules. It has a `text` if it is
 * built into the program, and otherwise is the file at `path`. */
koma_map_def files_map_def(const char *name, const char *path);

/* A map file, or a bundled map by name. NULL on failure. */
koma_map *files_open_map(const char *name, koma_error *error);

/* Loads a replay, and refuses one of another game. NULL on failure. */
koma_replay *files_open_replay(const char *path, koma_error *error);

/* The name of the map that a replay embeds or names, or else that of the game's own; or "". */
const char *files_map_name_of(const koma_replay *replay);

/* Loads that map. NULL on failure. */
koma_map *files_open_map_of(const koma_replay *replay, koma_error *error);

/* Whether a byte is safe in any file's name: an ASCII letter or digit, `_` or `-`. */
bool files_is_plain(char byte);

/* Whether two paths lead to one file. */
bool files_are_same(const char *one, const char *other);

/* Whether a file is not as `*seen` has it, which is then brought up to date. Zeroed, that stands
 * for a missing file. */
bool files_has_changed(const char *path, struct stat *seen);

/* Whether files_create would refuse `path` for existing: ask before long work. It may be NULL. */
bool files_may_create(const char *path, bool force, koma_error *error);

/* Refuses an output that is the file `input`, by any name, even under --force. `role` is what the
 * message calls the input. `output` may be NULL. */
bool files_spare(const char *output, const char *input, const char *role, koma_error *error);

/* The same, for the map that a replay names. */
bool files_spare_map_of(const char *output, const koma_replay *replay, koma_error *error);

/* Given run.replay, writes the first of run-2.replay, run-3.replay and so on that does not exist.
 */
void files_name_next(const char *first, char *next, size_t size);

/* Opens an output, refusing one that exists unless `force`, and one that another process is
 * writing. NULL on failure. */
FILE *files_create(const char *path, bool force, koma_error *error);

/* Appends a file's bytes from `start` up to `end`, or to the file's end if that is sooner. Sets
 * errno when false. */
bool files_read(int descriptor, uint64_t start, uint64_t end, struct buffer *out);

/* Writes `text` from `*sent`, which moves on past what was written. Sets errno when false. */
bool files_write(int descriptor, const char *text, size_t size, size_t *sent);

/* Closes an output. False if any write to it failed. */
bool files_close(FILE *file, const char *path, koma_error *error);

/* Gives an existing file new contents, all at once or not at all. */
bool files_replace(const char *path, const char *text, size_t size, koma_error *error);

/* Sets `error` for a failed write, whose `cause` is an errno. Always false. */
bool files_unwritable(const char *path, int cause, koma_error *error);

#endif
