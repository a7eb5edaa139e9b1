/* Verse's own persistable types, which are written in Verse under schemas/. */
#ifndef MODEL_BUILTINS_H
#define MODEL_BUILTINS_H

#include <stddef.h>

struct builtin_module {
    const char *path;   /* as `using` names it */
    const char *prefix; /* of its definitions' names */
    const char *text;
};

/* Where two have a name in common and no `using` decides, the earlier one has it. */
extern const struct builtin_module builtin_modules[];
extern const size_t builtin_module_count;

#endif
