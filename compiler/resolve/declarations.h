/* From the declarations of all files to a schema's definitions and roots. */
#ifndef RESOLVE_DECLARATIONS_H
#define RESOLVE_DECLARATIONS_H

#include "resolve/scope.h"

/* Goes on after errors, and returns a finished schema of whatever was sound. */
struct schema *resolve_declarations(struct namespace *names);

#endif
