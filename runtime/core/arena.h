/* What the core needs of an arena beyond its public functions. */
#ifndef SVL_CORE_ARENA_H
#define SVL_CORE_ARENA_H

#include <savelore/savelore.h>

void *svl_allocator_allocate(const svl_allocator *allocator, size_t size);
void svl_allocator_release(const svl_allocator *allocator, void *memory, size_t size);

/* Room for `count` items, or NULL, also when their size overflows. */
void *svl_arena_array(svl_arena *arena, size_t count, size_t size);

/* The same, cleared. */
void *svl_arena_zeros(svl_arena *arena, size_t count, size_t size);

/* Makes room for one more item in a list that only this function has grown, starting from NULL.
 * Returns the list, which moves when its count is a power of two, or NULL. */
void *svl_arena_grow(svl_arena *arena, const void *items, size_t count, size_t size);

/* Frees all that was allocated since `mark` was copied from the arena. */
void svl_arena_rewind(svl_arena *arena, const svl_arena *mark);

/* Makes the buffer's capacity at least `size + more`, keeping its first `size` bytes. */
bool svl_buffer_reserve(svl_buffer *buffer, size_t more);

#endif
