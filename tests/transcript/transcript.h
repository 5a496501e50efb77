/* A transcript is the text that a test writes about thousands of generated cases: each input, and
 * exactly what came of it. It is too long to store, so tests/frozen/transcripts keeps a digest of
 * each of its sections, and the test fails at the first one that differs.
 *
 *     sh tests/transcript/diff.sh       shows what has changed since the last commit
 *     sh tests/frozen/regenerate.sh     accepts that
 *
 * With TRANSCRIPT_TO=FOLDER, a test writes its whole transcript there and compares nothing. With
 * TRANSCRIPT_FREEZE=1, it writes its digests. */
#ifndef KOMA_TESTS_TRANSCRIPT_H
#define KOMA_TESTS_TRANSCRIPT_H

#include "core/base/error.h"

/* `name` is that of its file of digests. */
void transcript_open(const char *name);
void transcript_section(const char *format, ...) PRINTF_LIKE(1, 2);
void transcript_close(void);

/* Adds a line to the section. With no transcript open, it does nothing. */
void note(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
