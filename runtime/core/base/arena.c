/* Arenas and buffers. An arena is a bump allocator over a list of blocks, newest first. */
#include "core/base/arena.h"

#include <stdlib.h>

enum {
    SMALLEST_BLOCK = 1024, /* with its header; allocators are quickest up to about this size */
    LARGEST_STEP = 1 << 20
};

struct svl_block {
    struct svl_block *older;
    size_t size;   /* of the whole block, this header included */
    size_t before; /* the bytes that were taken from older blocks */
    size_t fixed;  /* nonzero for the caller's memory; a size_t keeps the header a multiple of 8 */
};

static void release_with(const svl_allocator *allocator, void *memory, size_t size)
{
    if (!allocator->allocate)
        free(memory);
    else if (allocator->release && memory)
        allocator->release(allocator->user, memory, size);
}

static void start_block(svl_arena *arena, struct svl_block *block)
{
    arena->blocks_ = block;
    arena->next_ = (unsigned char *)(block + 1);
    arena->end_ = (unsigned char *)block + block->size;
}

static void *refuse_allocation(void *user, size_t size)
{
    (void)user, (void)size;
    return NULL;
}

svl_arena svl_arena_fixed(void *memory, size_t size)
{
    svl_arena arena = {{refuse_allocation, NULL, NULL}, NULL, NULL, NULL, NULL};
    const size_t padding = (size_t)(0 - (uintptr_t)memory) & 7;
    if (memory && size >= padding + sizeof(struct svl_block)) {
        struct svl_block *const block = (struct svl_block *)((unsigned char *)memory + padding);
        *block = (struct svl_block){NULL, size - padding, 0, 1};
        start_block(&arena, block);
    }
    return arena;
}

/* Blocks grow with the arena, up to a step that bounds how much can lie unused. */
static bool add_block(svl_arena *arena, size_t needed)
{
    const size_t taken = svl_arena_size(arena);
    size_t size = taken < LARGEST_STEP ? taken : (size_t)LARGEST_STEP;
    if (needed > SIZE_MAX / 2)
        return false;
    size += needed + sizeof(struct svl_block);
    size = size > SMALLEST_BLOCK ? size : (size_t)SMALLEST_BLOCK;
    struct svl_block *const block = (struct svl_block *)svl_allocate_with(&arena->allocator, size);
    if (!block)
        return false;
    *block = (struct svl_block){arena->blocks_, size, taken, 0};
    start_block(arena, block);
    return true;
}

void *svl_arena_allocate(svl_arena *arena, size_t size)
{
    const size_t room = arena->blocks_ ? (size_t)(arena->end_ - arena->next_) : 0;
    size_t padding = (size_t)(0 - (uintptr_t)arena->next_) & 7;
    if (room <= padding || room - padding < size) {
        if (!add_block(arena, size))
            return NULL;
        padding = 0;
    }
    unsigned char *const memory = arena->next_ + padding;
    arena->next_ = memory + size;
    return memory;
}

static void *allocate_from_arena(void *arena, size_t size)
{
    return svl_arena_allocate((svl_arena *)arena, size);
}

svl_allocator svl_arena_allocator(svl_arena *arena)
{
    return (svl_allocator){allocate_from_arena, NULL, arena};
}

void *svl_arena_grow(svl_arena *arena, const void *items, size_t count, size_t size)
{
    if ((count & (count - 1)) != 0)
        return (void *)items;
    void *const larger = svl_arena_array(arena, count > 0 ? count * 2 : 1, size);
    return larger && count > 0 ? memcpy(larger, items, count * size) : larger;
}

size_t svl_arena_size(const svl_arena *arena)
{
    const struct svl_block *const block = arena->blocks_;
    return block ? block->before + (size_t)(arena->next_ - (const unsigned char *)(block + 1)) : 0;
}

void svl_arena_rewind(svl_arena *arena, const svl_arena *mark)
{
    while (arena->blocks_ != mark->blocks_) {
        struct svl_block *const block = arena->blocks_;
        arena->blocks_ = block->older;
        release_with(&arena->allocator, block, block->size);
    }
    *arena = *mark;
}

/* Releases every block but `kept`, which may be NULL, and leaves the arena empty. */
static void empty_arena(svl_arena *arena, struct svl_block *kept)
{
    for (struct svl_block *block = arena->blocks_, *older; block; block = older) {
        older = block->older;
        if (block != kept)
            release_with(&arena->allocator, block, block->size);
    }
    *arena = svl_arena_with(arena->allocator);
    if (kept) {
        kept->older = NULL;
        kept->before = 0;
        start_block(arena, kept);
    }
}

void svl_arena_reset(svl_arena *arena)
{
    struct svl_block *largest = arena->blocks_;
    for (struct svl_block *block = largest; block; block = block->older)
        if (block->size > largest->size)
            largest = block;
    empty_arena(arena, largest);
}

void svl_arena_free(svl_arena *arena)
{
    struct svl_block *oldest = arena->blocks_;
    while (oldest && oldest->older)
        oldest = oldest->older;
    empty_arena(arena, oldest && oldest->fixed ? oldest : NULL);
}

bool svl_buffer_reserve(svl_buffer *buffer, size_t more)
{
    if (buffer->data && buffer->capacity - buffer->size >= more)
        return true;
    if (more > SIZE_MAX / 2 || buffer->size > SIZE_MAX / 2 - more)
        return false;
    const size_t needed = buffer->size + more;
    const size_t capacity = needed + needed / 2 + 256;
    uint8_t *const data = (uint8_t *)svl_allocate_with(&buffer->allocator, capacity);
    if (!data)
        return false;
    if (buffer->data)
        memcpy(data, buffer->data, buffer->size);
    release_with(&buffer->allocator, buffer->data, buffer->capacity);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

svl_status svl_buffer_append(svl_buffer *buffer, const void *data, size_t size)
{
    if (!svl_buffer_reserve(buffer, size))
        return SVL_NO_MEMORY;
    if (size > 0)
        memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
    return SVL_OK;
}

void svl_buffer_free(svl_buffer *buffer)
{
    release_with(&buffer->allocator, buffer->data, buffer->capacity);
    *buffer = svl_buffer_with(buffer->allocator);
}
