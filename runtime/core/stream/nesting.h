/* Where a reader or a writer stands: a level for each value that it has entered. */
#ifndef SVL_CORE_STREAM_NESTING_H
#define SVL_CORE_STREAM_NESTING_H

#include <savelore/format.h>

#include "core/record/cursor.h"

typedef struct svl_nesting {
    struct svl_nesting *outer; /* NULL at the top, which holds the whole value */
    struct svl_nesting *inner; /* kept for the next value that is entered */
    const svl_type *type;      /* for an instance of a class, its shape */
    const svl_field *next;     /* the member that comes next, or NULL */
    uint32_t depth;            /* of the members */
    uint32_t done;             /* members so far; a map's entry is two */
    uint32_t total;            /* the most that there can be */
    uint32_t start;            /* the offset of the first */
    uint32_t key; /* the offset of a map's latest key; in a writer's instance, the rank of `next` */
    uint32_t shape;    /* a reader's svl_reader_shape; a writer's svl_write_shape, plus one */
    size_t first_span; /* for a writer: where this level's spans start */
} svl_nesting;

/* The top level. `whole` must outlive it. */
svl_nesting svl_nesting_top(svl_field *whole, const svl_type *type);

/* Makes `*level` a new one for a value of `type`, with no member next yet. */
svl_status svl_nesting_enter(svl_nesting **level, const svl_type *type, svl_arena *arena,
                             svl_error *error);

/* Sets `next` to the member whose turn it is. `offset` is where it starts. */
static inline void svl_nesting_turn(svl_nesting *level, size_t offset)
{
    const svl_type *const type = level->type;
    const uint32_t index = type->kind == SVL_TYPE_ARRAY ? 0
                           : type->kind == SVL_TYPE_MAP ? level->done % 2
                                                        : level->done;
    level->next = level->done < level->total ? &type->fields[index] : NULL;
    if (index == 0)
        level->key = (uint32_t)offset;
}

svl_next svl_nesting_peek(const svl_nesting *level);

/* Whether a value of a kind from `first` to `last` comes next. */
static inline bool svl_nesting_expects(const svl_nesting *level, int first, int last)
{
    return level->next && level->next->type->kind >= first && level->next->type->kind <= last;
}

/* Puts the path of the next value before the error's. `bytes` is what offsets count from. */
svl_status svl_nesting_locate(const svl_nesting *level, const uint8_t *bytes, svl_status status,
                              svl_error *error);

/* Refuses a step that was for `tried`, such as "an int", with the path. */
svl_status svl_nesting_refuse(const svl_nesting *level, const uint8_t *bytes, const char *tried,
                              svl_error *error);

#endif
