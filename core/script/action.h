/* The statements that change the world. None of them blocks. */
#ifndef KOMA_SCRIPT_ACTION_H
#define KOMA_SCRIPT_ACTION_H

#include "core/script/evaluate.h"

void action_perform(const struct scope *scope, const struct statement *statement);

#endif
