/* The limits on a schema. docs/limits.md states them for users. */
#ifndef SUPPORT_BOUNDS_H
#define SUPPORT_BOUNDS_H

enum {
    MAX_NESTING = 1024,      /* brackets and blocks in a type or value, as written */
    MAX_MODULE_DEPTH = 64,   /* modules inside modules, in one file */
    MAX_OPEN_MODULES = 1024, /* modules that the `using`s of one file or module open */
    MAX_NAME_BYTES = 1024,   /* of a name with its module path */
    MAX_TYPES = 100000,
    MAX_MEMBERS = 65535,         /* fields or values of one type */
    MAX_TYPE_DEPTH = 64,         /* levels of one type expression, with its aliases expanded */
    MAX_TYPE_PARTS = 1024,       /* the types inside one type expression, at any depth */
    MAX_VALUE_DEPTH = 512,       /* levels of a value: see svl_adds_depth */
    MAX_INITIAL_BYTES = 4 << 20, /* the payload of one initial value */
    MAX_TOTAL_INITIAL_BYTES = 64 << 20,
    MAX_COMPUTED_BYTES = 256 << 20, /* what working out all defaults may copy */
    MAX_ENGINE_TEXT_BYTES = 4096,   /* the text of a value that only the engine can compute */
    MAX_MIGRATED_FIELDS = 1024,     /* the fields of one class that have a migration attribute */
    MAX_EXPRESSION_PARTS = 100,     /* the names, numbers and calls of one migration's expression */
    MAX_REPORTED_ERRORS = 1000,
};

#define INT_RANGE_HELP "an int is from -9223372036854775808 to 9223372036854775807"
#define LARGE_DEFAULT_HELP "keep large tables in the game, and save only what the player changes"

#endif
