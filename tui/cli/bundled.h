/* The maps built into the program, which bundle.sh turns into C. */
#ifndef KOMA_CLI_BUNDLED_H
#define KOMA_CLI_BUNDLED_H

#include <stddef.h>

struct bundled_map {
    const char *name;
    const char *text;
    size_t size;
};

/* Ends with an entry whose name is NULL. */
extern const struct bundled_map BUNDLED_MAPS[];

#endif
