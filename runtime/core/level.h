/* Where a reader or a writer stands: a level for each value that it has entered. */
#ifndef SVL_CORE_LEVEL_H
#define SVL_CORE_LEVEL_H

#include <savelore/format.h>

#include "cursor.h"

typedef struct svl_level {
    struct svl_level *outer; /* NULL at the top, which holds the whole value */
    struct svl_level *inner; /* kept for the next value that is entered */
    const svl_type *type;    /* for an instance of a class, its shape */
    const svl_field *next;   /* the member that comes next, or NULL */
    uint32_t depth;          /* of the members */
    uint32_t done;           /* members so far; a map's entry is two */
    uint32_t total;          /* the most that there can be */
    uint32_t start;          /* the offset of the first */
    uint32_t key; /* the offset of a map's latest key; in a writer's instance, the rank of `next` */
    uint32_t shape;    /* a reader's svl_reader_shape; a writer's svl_write_shape, plus one */
    size_t first_span; /* for a writer: where this level's spans start */
} svl_level;

/* The top level. `whole` must outlive it. */
svl_level svl_level_top(svl_field *whole, const svl_type *type);

/* Makes `*level` a new one for a value of `type`, with no member next yet. */
svl_status svl_level_enter(svl_level **level, const svl_type *type, svl_arena *arena,
                           svl_error *error);

/* Sets `next` to the member whose turn it is. `offset` is where it starts. */
static inline void svl_level_turn(svl_level *level, size_t offset)
{
    const svl_type *const type = level->type;
    const uint32_t index = type->kind == SVL_TYPE_ARRAY ? 0
                           : type->kind == SVL_TYPE_MAP ? level->done % 2
                                                        : level->done;
    level->next = level->done < level->total ? &type->fields[index] : NULL;
    if (index == 0)
        level->key = (uint32_t)offset;
}

svl_next svl_level_peek(const svl_level *level);

/* Whether a value of a kind from `first` to `last` comes next. */
static inline bool svl_level_expects(const svl_level *level, int first, int last)
{
    return level->next && level->next->type->kind >= first && level->next->type->kind <= last;
}

/* Puts the path of the next value before the error's. `bytes` is what offsets count from. */
svl_status svl_level_locate(const svl_level *level, const uint8_t *bytes, svl_status status,
                            svl_error *error);

/* Refuses a step that was for `tried`, such as "an int", with the path. */
svl_status svl_level_refuse(const svl_level *level, const uint8_t *bytes, const char *tried,
                            svl_error *error);

#endif
