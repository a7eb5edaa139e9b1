/* The table of kinds, which the runtime and the compiler both read.
 *
 * No code depends on the order of the kinds. It asks the table, or else it has a switch with no
 * default, so that the C compiler lists it. docs/architecture.md has the steps for a new kind. */
#ifndef SVL_CORE_RECORD_KINDS_H
#define SVL_CORE_RECORD_KINDS_H

#include <savelore/format.h>
#include <savelore/internal/tables.h>

/* A kind is in exactly one category. Each is a bit, so that one test can ask for several. */
enum {
    SVL_CATEGORY_FIXED = 1,     /* a number, a logic or a character: `width` bytes and no more */
    SVL_CATEGORY_STRING = 2,    /* a count, and then that many bytes */
    SVL_CATEGORY_ENUM = 4,      /* the number of one of the type's values */
    SVL_CATEGORY_CONTAINER = 8, /* an option, array or map: a count, and then that many items */
    SVL_CATEGORY_TUPLE = 16,    /* members that have no names */
    SVL_CATEGORY_OBJECT = 32,   /* a class or struct: fields that have names */
    SVL_CATEGORY_UNION = 64     /* one of several variants, each with a name and a payload */
};

/* This is set beside the category of a sized number and of `bytes`: see sized.h. */
enum {
    SVL_SIZED = 128
};

typedef struct svl_kind_row {
    /* The word for the kind in a schema. It is not a pointer, so that the table needs no
     * relocations. */
    char spelling[10];
    /* The payload bytes of a value, apart from what it contains. An empty struct or tuple takes one
     * byte all the same. */
    uint8_t width;
    uint8_t category;
    svl_kind public_kind; /* the kind that the public reader and writer take it as */
} svl_kind_row;

/* The rows are indexed by svl_type_kind, and not by the public svl_kind. */
extern const svl_kind_row svl_kinds[];
extern const size_t svl_kind_count;

/* A table stores its kind in a byte. A switch takes this instead, so that it is checked. */
static inline svl_type_kind svl_kind_of(const svl_type *type)
{
    return (svl_type_kind)type->kind;
}

static inline bool svl_kind_is(unsigned kind, unsigned categories)
{
    return (svl_kinds[kind].category & categories) != 0;
}

/* Whether the kind is a type by itself, such as `int` or `string`, with no name or parts. */
static inline bool svl_is_scalar(unsigned kind)
{
    return svl_kind_is(kind, SVL_CATEGORY_FIXED | SVL_CATEGORY_STRING);
}

static inline bool svl_is_sized(unsigned kind)
{
    return svl_kind_is(kind, SVL_SIZED);
}

/* Whether the kind is `string` or `bytes`, both of which are an svl_string in C. */
static inline bool svl_is_string(unsigned kind)
{
    return svl_kind_is(kind, SVL_CATEGORY_STRING);
}

/* Whether a value of the kind holds other values. */
static inline bool svl_is_composite(unsigned kind)
{
    return !svl_kind_is(kind, SVL_CATEGORY_FIXED | SVL_CATEGORY_STRING | SVL_CATEGORY_ENUM);
}

/* Whether a value counts towards SVL_MAX_DEPTH. A sized one does, since it is stored as a struct.
 */
static inline bool svl_adds_depth(unsigned kind)
{
    return svl_is_composite(kind) || svl_is_sized(kind);
}

static inline bool svl_is_container(unsigned kind)
{
    return svl_kind_is(kind, SVL_CATEGORY_CONTAINER);
}

static inline bool svl_is_object(unsigned kind)
{
    return svl_kind_is(kind, SVL_CATEGORY_OBJECT);
}

/* Whether the kind has a fixed width in which any bits are valid: a number or a character. */
static inline bool svl_is_any_bits(unsigned kind)
{
    return svl_kind_is(kind, SVL_CATEGORY_FIXED) && kind != SVL_TYPE_LOGIC;
}

/* A word is an int or a float: 8 bytes that are the same in a payload and in memory. */
static inline bool svl_is_word(unsigned kind)
{
    return kind == SVL_TYPE_INT || kind == SVL_TYPE_FLOAT;
}

/* Whether the kind is an array or a map, whose items a path names by their index. */
static inline bool svl_is_list(unsigned kind)
{
    return kind == SVL_TYPE_ARRAY || kind == SVL_TYPE_MAP;
}

/* Whether the kind is a tuple, struct or class, which holds each of its members once, in place. */
static inline bool svl_has_members(unsigned kind)
{
    return svl_kind_is(kind, SVL_CATEGORY_TUPLE | SVL_CATEGORY_OBJECT);
}

/* Whether a schema declares each type of the kind under a name: a class, struct, union or enum. */
static inline bool svl_is_named(unsigned kind)
{
    return svl_kind_is(kind, SVL_CATEGORY_OBJECT | SVL_CATEGORY_UNION | SVL_CATEGORY_ENUM);
}

/* The kind that a layout has for a type. A union is a class with a shape per variant, and a sized
 * type is a struct. */
static inline svl_type_kind svl_stored_kind(const svl_type *type)
{
    return type->kind == SVL_TYPE_UNION ? SVL_TYPE_CLASS
           : svl_is_sized(type->kind)   ? SVL_TYPE_STRUCT
                                        : svl_kind_of(type);
}

/* The payload bytes that a value of the type starts with, before anything that it contains. */
static inline uint32_t svl_width_of(const svl_type *type)
{
    const uint32_t width = svl_kinds[type->kind].width;
    return width > 0 ? width : type->count == 0;
}

/* The tables of the scalars that are not sized, which are the first kinds. */
extern const svl_type svl_scalar_types[];

/* These return one of those tables, by its kind or its spelling, or else NULL. */
const svl_type *svl_scalar_type(uint32_t kind);
const svl_type *svl_scalar_named(const char *spelling);

#endif
