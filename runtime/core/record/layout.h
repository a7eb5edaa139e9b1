/* A record's layout: the text that names its types, and that text as type tables.
 *
 *     player_profile                           the record's type
 *     class player_profile @1 Version:int Pets:[]pet -HP
 *     class pet Name:string Mood:mood          a line for each type that it can hold
 *     enum mood Calm Rowdy
 *     carried                                  the rest is only for the writer's unknown fields
 *     class pet Name:string Mood:mood Bond:int a further shape
 *     enum mood Sleepy                         further values
 *
 * A name may end in primes, as `cell'` does, which keep a type of unknown fields apart from another
 * type of the same name. A union is a class with a line for each variant, and a sized type is a
 * struct: see sized.h. docs/formats.md has the grammar. */
#ifndef SVL_CORE_RECORD_LAYOUT_H
#define SVL_CORE_RECORD_LAYOUT_H

#include "core/base/name_table.h"
#include "core/record/sized.h"

enum {
    SVL_MAX_SHAPES = 256
};

/* One line that declares a class, struct or enum. Several lines may have one name, and a field of
 * that type points to the `type` of the first. */
typedef struct svl_line {
    svl_type type; /* an enum's first line has the values of all its lines */
    uint32_t index;
    uint32_t own_count;       /* the fields or values on this line alone */
    uint32_t shape_count;     /* on a first line, the number of lines of this name */
    struct svl_line **shapes; /* on a first line, those lines, starting with itself */
    svl_version version;
    svl_type_kind value_kind; /* the sized kind that a struct stands for; else the type's kind */
} svl_line;

typedef struct svl_layout {
    struct svl_layout *next; /* the layout that the same arena parsed before this one */
    const char *text;        /* with a NUL after it */
    size_t size;
    const svl_type *root;
    svl_line *lines;
    uint32_t line_count;
    bool has_sized;       /* some line is that of a sized type */
    svl_name_table names; /* from each name to its first line */
} svl_layout;

/* `parsed` is a class, struct or enum of a parsed layout. */
static inline const svl_line *svl_line_of(const svl_type *parsed)
{
    return (const svl_line *)parsed;
}

/* The kind of a parsed type's values, which for the struct of a sized type is that sized kind. */
static inline svl_type_kind svl_value_kind(const svl_type *parsed)
{
    return parsed->kind == SVL_TYPE_STRUCT ? svl_line_of(parsed)->value_kind : svl_kind_of(parsed);
}

/* Parses the text into the arena, unless the arena already holds that layout. */
svl_status svl_layout_parse(const char *text, size_t size, const svl_layout **layout,
                            svl_arena *arena, svl_error *error);

/* The number that a payload holds for an enum's value that its layout does not list. */
uint32_t svl_enum_hash(const char *name);

/* Whether the two types are spelled alike in a layout, apart from primes, and name the same kinds.
 */
bool svl_type_matches(const svl_type *a, const svl_type *b);

#endif
