/* The findings for a published root that becomes paged, or stops being so. */
#ifndef COMPAT_PAGING_H
#define COMPAT_PAGING_H

#include "compat/comparison.h"

/* The pair is of a root that both sides have, with one type. */
void compare_paging(const struct comparison *comparison, const struct pair *pair);

#endif
