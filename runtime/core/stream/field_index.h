/* Indexes the fields and values of a layout's types by name, for formats that go by name. */
#ifndef SVL_CORE_STREAM_FIELD_INDEX_H
#define SVL_CORE_STREAM_FIELD_INDEX_H

#include "core/record/layout.h"

/* A field or an enum's value, as it is in the first shape that lists its name. */
typedef struct svl_listing {
    const svl_field *field;
    uint32_t rank;        /* its position among all the type's names; in shape 0, its index */
    const svl_field *own; /* this build's field of that name, or NULL */
} svl_listing;

typedef struct svl_shape {
    svl_name_table fields;
    uint64_t signature; /* the sum of its names' svl_name_signature, whatever their order */
    bool is_retyped;    /* one of its fields has another type than in its listing */
} svl_shape;

/* The index of one class, struct or enum, over all its lines. */
typedef struct svl_field_index {
    const svl_line *first;
    const svl_type *own;     /* this build's type of that name, or NULL */
    svl_name_table listings; /* by stored name, and by name in the source */
    svl_shape *shapes;
    bool is_union;        /* this build or the layout's writer declares it as one */
    bool is_ambiguous;    /* the names of an instance's fields may not tell its shape */
    svl_name_table added; /* from each shape that a writer added to its number */
} svl_field_index;

/* The indexes of one layout, each made when it is first needed. Start with `{layout, arena}`. */
typedef struct svl_field_indexes {
    const svl_layout *layout;
    svl_arena *arena;
    svl_name_table own_types; /* this build's types by name; may be empty */
    svl_field_index **by_line;
} svl_field_indexes;

/* `type` is a class, struct or enum of the layout. Returns NULL for lack of memory. */
svl_field_index *svl_field_index_of(svl_field_indexes *indexes, const svl_type *type);

/* A hash of the name that is the same on every platform, since it decides whether a format such as
 * JSON spells out an instance's shape. */
uint64_t svl_name_signature(const char *name);

#endif
