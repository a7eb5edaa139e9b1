/* From a refinement type as written, such as `type{_X:int where 0 <= _X}`, to its bounds. */
#ifndef RESOLVE_REFINEMENTS_H
#define RESOLVE_REFINEMENTS_H

#include "resolve/resolver.h"

/* Takes a NODE_REFINEMENT. */
const struct type *resolve_refinement(struct resolver *resolver, const struct syntax_node *node);

#endif
