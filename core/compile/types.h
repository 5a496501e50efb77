/* What types an expression may give. They serve only to find mistakes before a game is played: the
 * machine checks each value itself. */
#ifndef KOMA_COMPILE_TYPES_H
#define KOMA_COMPILE_TYPES_H

#include "core/map/program.h"

enum {
    /* What is wanted of a node whose value nothing uses. */
    RESULT_UNUSED = UINT16_MAX
};

/* From those of its operands. `program` has the node, and `map->program` its scripts. */
type_set node_types(const koma_map *map, const struct program *program, const struct node *node);

/* Follows values through locals, parameters and results, and reports what can never be right. */
void types_check(const koma_map *map, struct report *report);

/* The line of something that a node does to the world by a call, or 0. */
uint32_t node_acting_line(const koma_map *map, const struct program *program, uint32_t node);

#endif
