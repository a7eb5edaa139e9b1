/* Works out an alias, a constant or a default, with all that it needs: see resolver.h. */
#ifndef RESOLVE_TASKS_H
#define RESOLVE_TASKS_H

#include "resolve/resolver.h"

void run_task(struct resolver *resolver, struct task *task);

/* Works out a type that belongs to no task, such as a field's or a root's. */
const struct type *run_type_task(struct resolver *resolver, struct scoped_node type);

#endif
