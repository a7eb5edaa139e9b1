/* The warnings about defaults that work against a legacy field. */
#ifndef COMPAT_LEGACY_DEFAULTS_H
#define COMPAT_LEGACY_DEFAULTS_H

#include "compat/comparison.h"

void find_legacy_default_warnings(const struct comparison *comparison);

#endif
