/* What the runtime needs of arenas and buffers beyond their public functions. The other libraries
 * can call only the inline functions here, since the core does not export the rest. */
#ifndef SVL_CORE_BASE_ARENA_H
#define SVL_CORE_BASE_ARENA_H

#include <savelore/savelore.h>
#include <stdlib.h>
#include <string.h>

static inline void *svl_allocate_with(const svl_allocator *allocator, size_t size)
{
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

static inline svl_arena svl_arena_with(svl_allocator allocator)
{
    return (svl_arena){allocator, NULL, NULL, NULL, NULL};
}

static inline svl_buffer svl_buffer_with(svl_allocator allocator)
{
    return (svl_buffer){NULL, 0, 0, allocator};
}

/* Allocates `count` items. Returns NULL for lack of memory, or if their size overflows. */
static inline void *svl_arena_array(svl_arena *arena, size_t count, size_t size)
{
    return size != 0 && count > SIZE_MAX / size ? NULL : svl_arena_allocate(arena, count * size);
}

/* Does what svl_arena_array does, and clears the items. */
static inline void *svl_arena_zeros(svl_arena *arena, size_t count, size_t size)
{
    void *const memory = svl_arena_array(arena, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

/* Copies bytes and puts a NUL after them. Returns NULL for lack of memory. */
static inline char *svl_arena_bytes(svl_arena *arena, const void *data, size_t size)
{
    svl_string copy;
    return svl_string_set_bytes(&copy, data, size, arena) == SVL_OK ? copy.data : NULL;
}

static inline char *svl_arena_text(svl_arena *arena, const char *text)
{
    return svl_arena_bytes(arena, text, strlen(text));
}

/* Makes room for one more item in a list that only this function has grown, starting from NULL.
 * Returns the list, which moves when its count is a power of two, or NULL. */
void *svl_arena_grow(svl_arena *arena, const void *items, size_t count, size_t size);

/* Gives an allocator that takes from the arena, and never releases. */
svl_allocator svl_arena_allocator(svl_arena *arena);

/* Frees all that was allocated since `mark` was copied from the arena. */
void svl_arena_rewind(svl_arena *arena, const svl_arena *mark);

/* Makes the buffer's capacity at least `size + more`, keeping its first `size` bytes. */
bool svl_buffer_reserve(svl_buffer *buffer, size_t more);

#endif
