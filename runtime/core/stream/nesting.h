/* Where a reader or a writer stands: a chain with one nesting for each value that it is inside. */
#ifndef SVL_CORE_STREAM_NESTING_H
#define SVL_CORE_STREAM_NESTING_H

#include <savelore/format.h>

#include "core/record/cursor.h"

typedef struct svl_nesting {
    struct svl_nesting *outer; /* NULL at the top, which holds the whole value */
    struct svl_nesting *inner; /* kept to be reused for the next value that is entered */
    const svl_type *type;      /* for an instance of a class, its shape */
    const svl_field *next;     /* the member that comes next, or NULL */
    uint32_t depth;            /* of the members */
    uint32_t done;             /* the members so far; a map's key and value count as two */
    uint32_t total;            /* the most members that there can be */
    uint32_t start;            /* the offset of the first member */
    uint32_t key; /* the offset of a map's latest key; in a writer's instance, the rank of `next` */
    uint32_t shape;    /* what svl_reader_shape returns; or 1 plus the shape asked for, if any */
    size_t first_span; /* for a writer: the index of this value's first span */
} svl_nesting;

/* Makes the top nesting, whose one member is `whole`. That must outlive it. */
svl_nesting svl_nesting_top(svl_field *whole, const svl_type *type);

/* Replaces `*nesting` with one inside it, for a value of `type`. Its `next` is not set yet. */
svl_status svl_nesting_enter(svl_nesting **nesting, const svl_type *type, svl_arena *arena,
                             svl_error *error);

/* Sets `next` to the member whose turn it is. `offset` is where it starts. */
static inline void svl_nesting_turn(svl_nesting *nesting, size_t offset)
{
    const svl_type *const type = nesting->type;
    const uint32_t index = type->kind == SVL_TYPE_ARRAY ? 0
                           : type->kind == SVL_TYPE_MAP ? nesting->done % 2
                                                        : nesting->done;
    nesting->next = nesting->done < nesting->total ? &type->fields[index] : NULL;
    if (index == 0)
        nesting->key = (uint32_t)offset;
}

static inline svl_next svl_nesting_peek(const svl_nesting *nesting)
{
    svl_next next = {SVL_KIND_END, SVL_KIND_END, NULL, NULL};
    if (!nesting->next)
        return next;
    const svl_type *const type = nesting->next->type;
    next.kind = svl_kinds[type->kind].public_kind;
    next.field = nesting->next->name;
    if (type->kind == SVL_TYPE_MAP)
        next.key_kind = svl_kinds[type->fields->type->kind].public_kind;
    if (svl_is_named(type->kind))
        next.type_name = type->name;
    return next;
}

static inline bool svl_nesting_expects(const svl_nesting *nesting, svl_type_kind kind)
{
    return nesting->next && nesting->next->type->kind == kind;
}

/* The kind of the next value, for a step that reads or writes a scalar. It is SVL_TYPE_STRUCT,
 * which all such steps refuse, if no value comes next or if a sized one would be too deep. */
static inline svl_type_kind svl_nesting_kind(const svl_nesting *nesting)
{
    const svl_type_kind kind =
        nesting->next ? svl_value_kind(nesting->next->type) : SVL_TYPE_STRUCT;
    return svl_is_sized(kind) && nesting->depth >= SVL_MAX_DEPTH ? SVL_TYPE_STRUCT : kind;
}

/* Puts the path of the next value before the error's. `bytes` is what offsets count from. */
svl_status svl_nesting_locate(const svl_nesting *nesting, const uint8_t *bytes, svl_status status,
                              svl_error *error);

/* Fails with SVL_MISMATCH and the path, for a step that tried another kind, such as "an int". */
svl_status svl_nesting_refuse(const svl_nesting *nesting, const uint8_t *bytes, const char *tried,
                              svl_error *error);

#endif
