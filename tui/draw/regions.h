/* The parts of a frame that take a click. They are plain data, so the regions of the frame that a
 * player saw can be kept until the click arrives. */
#ifndef KOMA_DRAW_REGIONS_H
#define KOMA_DRAW_REGIONS_H

#include <stdint.h>

#include "tui/draw/grid.h"

enum control {
    CONTROL_NONE,      /* the world, or a message window: the click is the pointer's */
    CONTROL_PANEL,     /* takes the click, and does nothing */
    CONTROL_CHOICE,    /* `index` + 1 is the choice to give the world */
    CONTROL_MENU_ITEM, /* `index` is in the items of the menu on show */
    CONTROL_ACT,
    CONTROL_DASH,
    CONTROL_MENU,
    CONTROL_PROGRESS, /* the viewer's progress bar */
};

struct region {
    struct area area;
    enum control control;
    uint32_t index;
};

/* An actor that a click would act on, and where it stood. */
struct seen_actor {
    koma_handle handle;
    koma_vec at;
};

enum {
    REGIONS_MAX = 32,
    SEEN_ACTORS_MAX = 64,
};

/* Later ones lie over earlier ones. */
struct regions {
    uint32_t count;
    struct region at[REGIONS_MAX];
    uint32_t actor_count;
    struct seen_actor actors[SEEN_ACTORS_MAX];
};

void regions_add(struct regions *regions, struct area area, enum control control, uint32_t index);

void regions_keep_only(struct regions *regions, enum control control);

/* The topmost region at a cell, or one of CONTROL_NONE. */
struct region regions_find(const struct regions *regions, int32_t column, int32_t row);

#endif
