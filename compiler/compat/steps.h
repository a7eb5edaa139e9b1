/* The changes to a class's declared steps. */
#ifndef COMPAT_STEPS_H
#define COMPAT_STEPS_H

#include "compat/comparison.h"

/* `version` is the Version field of the new side's class. */
void compare_steps(const struct comparison *comparison, const struct pair *version);

#endif
