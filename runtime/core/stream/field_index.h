/* The names of a layout's classes, structs and enums, indexed for formats that go by name. */
#ifndef SVL_CORE_STREAM_FIELD_INDEX_H
#define SVL_CORE_STREAM_FIELD_INDEX_H

#include "core/record/layout.h"

/* A field or an enum's value, as the first shape to list its name has it. */
typedef struct svl_listing {
    const svl_field *field;
    uint32_t rank;        /* in the order of the layout, so in the first shape, its index */
    const svl_field *own; /* this build's of that name, or NULL */
} svl_listing;

typedef struct svl_shape {
    svl_name_table fields;
    uint64_t signature; /* the sum of its names' svl_name_signature, whatever their order */
    bool is_retyped;    /* a name has another type than in its listing */
} svl_shape;

/* One named type, with all its lines. */
typedef struct svl_field_index {
    const svl_line *first;
    const svl_type *own;     /* this build's type of that name, or NULL */
    svl_name_table listings; /* by stored name, and by name in the source */
    svl_shape *shapes;
    bool is_ambiguous;    /* names alone may not tell an instance's shape */
    svl_name_table added; /* the shapes that a writer made, to their numbers */
} svl_field_index;

/* Made as they are needed. Start with `{layout, arena}`. */
typedef struct svl_field_indexes {
    const svl_layout *layout;
    svl_arena *arena;
    svl_name_table own_types; /* may be empty */
    svl_field_index **by_line;
} svl_field_indexes;

/* `type` is a named one of the layout. NULL for lack of memory. */
svl_field_index *svl_field_index_of(svl_field_indexes *rosters, const svl_type *type);

uint64_t svl_name_signature(const char *name);

#endif
