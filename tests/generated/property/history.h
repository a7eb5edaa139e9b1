/* A random schema with all its releases: each thing says when it came, changed and went. */
#ifndef PROPERTY_HISTORY_H
#define PROPERTY_HISTORY_H

#include <stdio.h>

#include "draws.h"

enum {
    /* Types 0 and 1 are enums. These two also have the same job in every history. */
    KEY_UNION = 2,    /* an open union whose payloads all suit a map's key */
    PLAIN_STRUCT = 3, /* numbers of mixed widths, with no padding */
    TYPES = 14,       /* the last is the root's class */
    MOST_MEMBERS = TYPES + 6,
    NEVER = RELEASES,
};

/* The numbers come first, and then the other forms that have no parts. */
enum form {
    FORM_INT,
    FORM_FLOAT,
    FORM_INT8,
    FORM_INT16,
    FORM_INT32,
    FORM_UINT8,
    FORM_UINT16,
    FORM_UINT32,
    FORM_UINT64,
    FORM_FLOAT32,
    FORM_DIGIT, /* a refinement of int */
    FORM_SHARE, /* a refinement of float */
    FORM_LOGIC,
    FORM_CHAR,
    FORM_CHAR32,
    FORM_STRING,
    FORM_BYTES,
    FORM_VOID,
    FORM_NAMED,
    FORM_OPTION,
    FORM_ARRAY,
    FORM_MAP,
    FORM_TUPLE,
};

/* A form's word in generated names, which for most is also its word in Verse. */
const char *form_name(enum form form);

/* The bytes of a sized integer, or 0 for any other form. */
size_t integer_width(enum form form);

struct shape {
    enum form form;
    int named; /* the type's number */
    const struct shape *parts[3];
    size_t part_count;
    size_t most_items;
    bool leads_back; /* it holds a type that may hold it in turn, so no default enters it */
};

/* A field, a union's variant, or an enum's value. */
struct member {
    const struct shape *shape;
    bool has_default;
    uint64_t key;
    int born, renamed, retired, redefaulted;
};

struct named {
    enum {
        CLASS,
        STRUCT,
        CLOSED_UNION,
        OPEN_UNION,
        CLOSED_ENUM,
        OPEN_ENUM
    } kind;
    int born, renamed;
    struct member members[MOST_MEMBERS]; /* variants and values are in the order of birth */
    size_t count;
    bool may_hold_class;
};

static inline bool is_union(const struct named *type)
{
    return type->kind == CLOSED_UNION || type->kind == OPEN_UNION;
}

static inline bool is_enum(const struct named *type)
{
    return type->kind == CLOSED_ENUM || type->kind == OPEN_ENUM;
}

struct history {
    struct named types[TYPES];
    struct shape shapes[4096];
    size_t shape_count;
    uint64_t seed, rolls;
};

/* Each of these returns a name that lasts until that function is next called. */
const char *type_name(const struct history *history, int type, int release);
const char *member_name(const struct named *type, size_t index, int release);

bool member_is_in(const struct member *member, int release);
size_t members_in(const struct named *type, int release);

/* A default is the value that its key draws, as the release that wrote it would have filled it. */
uint64_t default_key(const struct member *member, int release);
int default_writer(const struct member *member, int release);

void invent_history(struct history *history, uint64_t seed);

/* A release's schema, its savelore.yaml, and its part of the program that driver.h describes. */
void write_schema(FILE *out, const struct history *history, int release);
void write_config(FILE *out, const struct history *history, int release);
void write_visitor(FILE *out, const struct history *history, int release);

/* The same part in C++, which one release of each history has. */
void write_cpp_filler(FILE *out, const struct history *history, int release);

#endif
