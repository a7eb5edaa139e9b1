/* Warnings about changes whose saves would load, but perhaps with the wrong values. */
#ifndef COMPAT_MIGRATION_WARNINGS_H
#define COMPAT_MIGRATION_WARNINGS_H

#include "compat/comparison.h"

void find_migration_warnings(const struct comparison *comparison);

#endif
