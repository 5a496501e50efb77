/* The statements that change the world. None of them blocks. */
#ifndef KOMA_SCRIPT_ACTION_H
#define KOMA_SCRIPT_ACTION_H

#include "core/script/evaluate.h"

void action_set(const struct scope *scope, const struct statement *statement);
void action_set_tile(const struct scope *scope, const struct statement *statement);
void action_spawn(const struct scope *scope, const struct statement *statement);
void action_remove(const struct scope *scope, const struct statement *statement);
void action_place(const struct scope *scope, const struct statement *statement);
void action_walk(const struct scope *scope, const struct statement *statement);
void action_assert(const struct scope *scope, const struct statement *statement);
void action_finish(const struct scope *scope, const struct statement *statement);

void action_set_field(const struct scope *scope, const struct statement *statement);

#endif
