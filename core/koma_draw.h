/*
 * Drawing a world into a grid of character cells. It needs no terminal, and ignores the locale.
 *
 *     koma_painter *painter = koma_painter_create(map, (koma_display_caps){0});
 *     koma_grid grid = {0};
 *     if (painter && koma_grid_fit(&grid, world) && koma_draw(painter, world, NULL, &grid, NULL)) {
 *         char *text = koma_grid_text(&grid);
 *         fputs(text ? text : "", stdout);
 *         free(text);
 *     }
 *     koma_grid_free(&grid);
 *     koma_painter_destroy(painter);
 *
 * A frame is a pure function of the world, the display's caps, the overlay and the grid's size.
 * Drawing never changes a world. Text is UTF-8 from anywhere: control characters and bad bytes
 * never reach a cell.
 */
#ifndef KOMA_DRAW_H
#define KOMA_DRAW_H

#include "koma.h"

KOMA_BEGIN_DECLARATIONS

/* How much of a map's light and motion to draw. Less of it changes fewer cells, for a slow link.
 * Darkness and fog are drawn at every level, since a game may depend on them. */
typedef enum koma_effects {
    KOMA_EFFECTS_FULL,
    KOMA_EFFECTS_REDUCED, /* coarser light, jerkier particles, plain ground; no fades or shaking */
    KOMA_EFFECTS_NONE,    /* and no flashes, flying particles or parallax either */
} koma_effects;

/* What a terminal or file can show. Zeroed, it is UTF-8 in full colour, with every effect. */
typedef struct koma_display_caps {
    bool ascii;     /* every cell holds one ASCII character */
    bool colorless; /* every cell has the default colours; emphasis stands in where it matters */
    bool wide_ambiguous; /* characters of ambiguous width, such as box lines, take two columns */
    bool calm;           /* the player wants no flashes and no shaking */
    /* 16 or 256 if the display has no more. Cells keep their RGB colours, for you to reduce, but
     * light is drawn to suit: with 16, as with none, darkness is shown by dim and blank cells. */
    uint32_t colors;
    koma_effects effects;
} koma_display_caps;

/* Whether a map's scripts flash or shake the view, so that `calm` is worth offering to a player. */
bool koma_map_flashes(const koma_map *map);

/* ---- Cells ---- */

/* The display's default, one of its sixteen ANSI colours, or KOMA_RGB(0xrrggbb). */
typedef uint32_t koma_color;

enum {
    KOMA_COLOR_DEFAULT,
    KOMA_COLOR_BLACK,
    KOMA_COLOR_RED,
    KOMA_COLOR_GREEN,
    KOMA_COLOR_YELLOW,
    KOMA_COLOR_BLUE,
    KOMA_COLOR_MAGENTA,
    KOMA_COLOR_CYAN,
    KOMA_COLOR_WHITE,
    KOMA_COLOR_BRIGHT_BLACK,
    KOMA_COLOR_BRIGHT_RED,
    KOMA_COLOR_BRIGHT_GREEN,
    KOMA_COLOR_BRIGHT_YELLOW,
    KOMA_COLOR_BRIGHT_BLUE,
    KOMA_COLOR_BRIGHT_MAGENTA,
    KOMA_COLOR_BRIGHT_CYAN,
    KOMA_COLOR_BRIGHT_WHITE,
    KOMA_COLOR_COUNT,
    KOMA_COLOR_ANSI = KOMA_COLOR_BLACK, /* subtract this for a colour's ANSI number */
    KOMA_COLOR_RGB = 1 << 24,           /* this bit is set above 24 bits of sRGB */
};

#define KOMA_RGB(rrggbb) ((koma_color)KOMA_COLOR_RGB | (koma_color)(rrggbb))

typedef enum koma_emphasis {
    KOMA_BOLD = 1 << 0,
    KOMA_DIM = 1 << 1,
    KOMA_REVERSE = 1 << 2,
} koma_emphasis;

typedef struct koma_style {
    koma_color color, background;
    uint32_t emphasis; /* a set of koma_emphasis */
} koma_style;

enum {
    KOMA_CELL_WIDTH = 8, /* how much of the world a cell shows, in whole units */
    KOMA_CELL_HEIGHT = 16,
    KOMA_CELL_STORED_BYTES = 12,
    KOMA_CELL_TEXT_BYTES = 8 * KOMA_CELL_STORED_BYTES + 1,
};

/* A character with its marks, or an emoji sequence. Cells that look alike are equal as memory. */
typedef struct koma_cell {
    char text[KOMA_CELL_STORED_BYTES]; /* may be packed, so read it with koma_cell_text */
    koma_style style;
    int32_t width; /* 1, or 2 for a wide character and 0 for the cell that it covers */
} koma_cell;

/* Writes a cell's text as terminated UTF-8, and returns its length. A covered cell has none. */
size_t koma_cell_text(const koma_cell *cell, char utf8[KOMA_CELL_TEXT_BYTES]);

/* ---- Grids ---- */

/* Zeroed, it is empty. */
typedef struct koma_grid {
    int32_t columns, rows;
    koma_cell *cells; /* row by row */
    /* The top left cell, counted in cells from the scene's corner. Its change between two frames
     * says how far to scroll a terminal. */
    koma_vec origin;
    bool wide_ambiguous; /* as in the caps that it was drawn for */
} koma_grid;

/* Gives a grid a size and blanks it. False, with no change, when memory runs out or a side is not
 * from 0 to KOMA_VIEW_MAX. */
bool koma_grid_resize(koma_grid *grid, int32_t columns, int32_t rows);

/* Resizes a grid to the world's view, if it has another size. False when memory runs out. */
bool koma_grid_fit(koma_grid *grid, const koma_world *world);

/* Leaves it empty. */
void koma_grid_free(koma_grid *grid);

/* Writes a line of your own over a grid. What falls outside is left out. False when memory runs
 * out. */
bool koma_grid_write(koma_grid *grid, koma_display_caps caps, int32_t column, int32_t row,
                     const char *text, koma_style style);

/* A line for each row, with no styles and no trailing blanks. The caller frees it. NULL when memory
 * runs out. */
char *koma_grid_text(const koma_grid *grid);

/* ---- Overlays ---- */

typedef struct koma_key_hint {
    const char *keys;    /* "Space, Enter" */
    const char *meaning; /* "talk, act" */
} koma_key_hint;

/* Scrolls to keep the selected item in sight. Hints give way to items where room is short. */
typedef struct koma_menu {
    const char *title;
    const char *const *items;
    uint32_t item_count, selected;
    const koma_key_hint *hints;
    uint32_t hint_count;
    const char *footnote; /* wrapped under the rest, if it all fits */
    /* NULL, or a text or NULL for each item. They stand in a column beside the items. */
    const char *const *notes;
} koma_menu;

/* Drawn as given. Renew them about once a second, or every frame will differ from the last. */
typedef struct koma_debug_figures {
    uint32_t tick_ns;
    uint32_t bytes_per_second;
} koma_debug_figures;

/* A replay viewer's bar, along the bottom. */
typedef struct koma_transport {
    uint32_t last_tick;
    bool paused;
    const char *speed; /* "2x" */
    const char *hint;
} koma_transport;

/* What a frontend lays over the world. Zero means nothing, and a NULL text is an empty one. */
typedef struct koma_overlay {
    const koma_menu *title_menu;     /* on the title screen, in place of the prompt to start */
    const koma_menu *ending_menu;    /* under the ending, once the game has finished */
    const koma_menu *menu;           /* in a box over everything */
    const char *notice;              /* wrapped, at the top */
    bool buttons;                    /* Act, Dash, Menu and the map's own, to click */
    const koma_debug_figures *debug; /* and every collider's outline */
    bool colliders;                  /* the outlines alone */
    const koma_transport *transport;
} koma_overlay;

/* ---- Clicks ---- */

/* A rectangle of cells. */
typedef struct koma_area {
    int32_t column, row, columns, rows;
} koma_area;

typedef enum koma_region_kind {
    KOMA_REGION_WORLD,     /* or a message window: the click is a press of KOMA_POINTER */
    KOMA_REGION_PANEL,     /* takes the click, and does nothing */
    KOMA_REGION_CHOICE,    /* `index` + 1 is the choice to give the world */
    KOMA_REGION_SCROLL_UP, /* by `index` choices, with KOMA_INPUT_SCROLL */
    KOMA_REGION_SCROLL_DOWN,
    KOMA_REGION_MENU_ITEM, /* `index` is in the items of the menu on show */
    KOMA_REGION_ACT,       /* the overlay's buttons */
    KOMA_REGION_DASH,
    KOMA_REGION_MENU,
    KOMA_REGION_OWN_BUTTON, /* `index` is its koma_button */
    KOMA_REGION_PROGRESS,   /* the transport's progress bar */
    KOMA_REGION_HINT,       /* the transport's hint */
} koma_region_kind;

typedef struct koma_region {
    koma_area area;
    koma_region_kind kind;
    uint32_t index;
} koma_region;

/* An actor that a click would act on, and where it stood. */
typedef struct koma_seen_actor {
    koma_handle handle;
    koma_vec at;
} koma_seen_actor;

enum {
    KOMA_REGIONS_MAX = 64,
    KOMA_SEEN_ACTORS_MAX = 64,
};

/* The parts of a frame that take a click. It is plain data, so that of the frame which a player saw
 * can be kept until the click arrives. In each list, later ones lie over earlier ones. */
typedef struct koma_regions {
    uint32_t count;
    koma_region at[KOMA_REGIONS_MAX];
    uint32_t actor_count;
    koma_seen_actor actors[KOMA_SEEN_ACTORS_MAX];
    koma_vec origin;        /* the grid's */
    uint32_t scene_entries; /* as in koma_world_info, or 0 if the frame showed no scene */
} koma_regions;

/* The topmost region at a cell, or an empty one of KOMA_REGION_WORLD. */
koma_region koma_regions_find(const koma_regions *regions, int32_t column, int32_t row);

/* For a click that comes late, as on a slow link: the cell of the world's view that holds now what
 * an earlier frame showed at a cell. It follows the ground as the view scrolls, and an actor that a
 * click would act on as it walks. It may lie outside the view. After a change of scene, or for a
 * cell beyond the reach of any view, it is the same cell. */
koma_vec koma_regions_follow(const koma_regions *seen, const koma_world *world, int32_t column,
                             int32_t row);

/* ---- Painters ---- */

/* A map's art as cells, and scratch space. It belongs to one thread at a time. */
typedef struct koma_painter koma_painter;

/* Returns NULL when memory runs out. The map must outlive the painter. */
koma_painter *koma_painter_create(const koma_map *map, koma_display_caps caps);
void koma_painter_destroy(koma_painter *painter);

/* It costs nothing if the caps are the same, so a frontend can call it before each frame. If memory
 * runs out, koma_draw reports that. */
void koma_painter_set_caps(koma_painter *painter, koma_display_caps caps);

/* A smaller grid shows a "too small" notice in place of the game. */
enum {
    KOMA_FRAME_MIN_COLUMNS = 13,
    KOMA_FRAME_MIN_ROWS = 5,
};

/* Fills every cell of `grid` from a world of the painter's map. A grid of another size than the
 * world's view shows the same place. `overlay` and `regions` may be NULL. False when memory runs
 * out, and for a world of another map, as a runner's is once it passes into another part. */
bool koma_draw(koma_painter *painter, const koma_world *world, const koma_overlay *overlay,
               koma_grid *grid, koma_regions *regions);

/* Gives a hash of what koma_draw would do to a grid of that size, at a fraction of the cost. Two
 * equal digests from one painter mean equal grids. Unequal ones nearly always mean a change, but it
 * may be out of sight, as behind a window. It fails as koma_draw does, and for a size that no grid
 * can have. */
bool koma_draw_digest(koma_painter *painter, const koma_world *world, const koma_overlay *overlay,
                      int32_t columns, int32_t rows, uint64_t *digest);

KOMA_END_DECLARATIONS

#endif
