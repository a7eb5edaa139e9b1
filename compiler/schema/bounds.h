/* The limits on a schema. docs/language.md states them for users. */
#ifndef SCHEMA_BOUNDS_H
#define SCHEMA_BOUNDS_H

enum {
    MAX_TYPE_DEPTH = 64,         /* levels of one type expression, with its aliases expanded */
    MAX_TYPE_PARTS = 1024,       /* all that it is made of */
    MAX_VALUE_DEPTH = 512,       /* levels of class, struct, tuple, array, map and option */
    MAX_INITIAL_BYTES = 4 << 20, /* the payload of one initial value */
    MAX_TOTAL_INITIAL_BYTES = 64 << 20,
};

#endif
