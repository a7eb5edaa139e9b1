/* Gives the migration attributes their meaning, and warns of those that have none. */
#ifndef RESOLVE_ATTRIBUTES_H
#define RESOLVE_ATTRIBUTES_H

#include "resolve/resolver.h"

/* Call it once every definition has its fields and defaults. */
void resolve_attributes(struct resolver *resolver);

#endif
