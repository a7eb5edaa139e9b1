/* The sized types: `bytes`, and the numbers from `int8` to `float32`.
 *
 * A layout declares each as a struct with a reserved name and the same bytes, such as
 * `struct /Savelore/uint16 Low:char High:char`, so that a build from before these types carries it.
 * This build's tables give each a kind of its own. In a parsed layout, it stays a struct. */
#ifndef SVL_CORE_RECORD_SIZED_H
#define SVL_CORE_RECORD_SIZED_H

#include "core/record/kinds.h"

#define SVL_SIZED_PREFIX "/Savelore/"

/* These give the name of the struct that a layout declares for a sized kind, and the rest of its
 * line. */
const char *svl_sized_name(svl_type_kind kind);
const char *svl_sized_fields(svl_type_kind kind);

/* The name in a layout of a named or sized type. */
static inline const char *svl_stored_name(const svl_type *type)
{
    return svl_is_sized(type->kind) ? svl_sized_name(svl_kind_of(type)) : type->name;
}

/* Returns the sized kind that has this name in a layout, primes aside, or else SVL_TYPE_STRUCT. */
svl_type_kind svl_sized_named(const char *name);

/* Whether the kind is `int`, or a sized whole number. */
static inline bool svl_is_integer(unsigned kind)
{
    return svl_kinds[kind].public_kind == SVL_KIND_INT;
}

/* Whether the kind is `float` or `float32`. */
static inline bool svl_is_real(unsigned kind)
{
    return svl_kinds[kind].public_kind == SVL_KIND_FLOAT;
}

static inline bool svl_is_number(unsigned kind)
{
    return svl_is_integer(kind) || svl_is_real(kind);
}

static inline bool svl_is_unsigned(unsigned kind)
{
    return kind == SVL_TYPE_UINT8 || kind == SVL_TYPE_UINT16 || kind == SVL_TYPE_UINT32 ||
           kind == SVL_TYPE_UINT64;
}

/* These give the ends of an integer kind's range. */
static inline uint64_t svl_integer_most(unsigned kind)
{
    return UINT64_MAX >> (64 - 8 * svl_kinds[kind].width + !svl_is_unsigned(kind));
}

static inline int64_t svl_integer_least(unsigned kind)
{
    return svl_is_unsigned(kind) ? 0 : -(int64_t)svl_integer_most(kind) - 1;
}

#endif
