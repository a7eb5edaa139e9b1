/* Warnings about changes that are legal, but likely to be regretted once they are published. */
#ifndef COMPAT_WARNINGS_H
#define COMPAT_WARNINGS_H

#include "compat/comparison.h"

void find_warnings(const struct comparison *comparison);

#endif
