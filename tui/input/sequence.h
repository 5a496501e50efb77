/* What a whole escape sequence means. Each function that fills a report is false for a sequence
 * that reports nothing. */
#ifndef KOMA_INPUT_SEQUENCE_H
#define KOMA_INPUT_SEQUENCE_H

#include <stddef.h>

#include "tui/input/mouse.h"

enum {
    CSI_FIELDS = 3,
    CSI_PARTS = 3,
};

/* CSI, a leader, fields between semicolons, each of parts between colons, and a final byte. */
struct csi {
    uint8_t leader, intermediate, final;    /* the first two may be 0 */
    int32_t numbers[CSI_FIELDS][CSI_PARTS]; /* 0 where none was given */
};

struct csi csi_parse(const uint8_t *bytes, size_t size, uint8_t final);

bool sequence_csi(const struct csi *csi, struct input_report *report);
bool sequence_ss3(uint8_t final, struct input_report *report);

/* A DCS or OSC string, from the byte after its ESC to before its terminator. It is terminated. */
bool sequence_string(const char *text, struct input_report *report);

/* Puts the three bytes of the older form of mouse report in the SGR form. */
struct mouse_report sequence_x10_mouse(const uint8_t bytes[3]);

/* A character that came by itself. A control character is its letter with Ctrl. */
bool sequence_character(uint32_t character, struct input_report *report);

#endif
