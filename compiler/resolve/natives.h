/* The <native> functions that migrations call. */
#ifndef RESOLVE_NATIVES_H
#define RESOLVE_NATIVES_H

#include "model/migrations.h"
#include "resolve/resolver.h"

/* Finds the function of this name, and resolves its declaration when it is first needed. */
const struct native *resolve_native(struct resolver *resolver, struct scoped_node name);

#endif
