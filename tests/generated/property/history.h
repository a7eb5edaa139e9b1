/* A random schema with all its releases: each thing says when it came, changed and went. */
#ifndef PROPERTY_HISTORY_H
#define PROPERTY_HISTORY_H

#include <stdio.h>

#include "draws.h"

enum {
    TYPES = 12, /* the last is the root's class */
    MOST_MEMBERS = TYPES + 4,
    NEVER = RELEASES,
};

enum form {
    FORM_INT,
    FORM_FLOAT,
    FORM_LOGIC,
    FORM_CHAR,
    FORM_CHAR32,
    FORM_STRING,
    FORM_NAMED,
    FORM_OPTION,
    FORM_ARRAY,
    FORM_MAP,
    FORM_TUPLE,
};

struct shape {
    enum form form;
    int named; /* the type's number */
    const struct shape *parts[3];
    size_t part_count;
    size_t most_items;
    bool leads_back; /* it holds a class that may hold it in turn, so its default is empty */
};

/* A field, or an enum's value. */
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
        CLOSED_ENUM,
        OPEN_ENUM
    } kind;
    int born, renamed;
    struct member members[MOST_MEMBERS]; /* an enum's, in the order of their births */
    size_t count;
};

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

#endif
