/* Wraps the runtime's arena, and exits where that would fail. */
#include "support/pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"

void exit_out_of_memory(void)
{
    fputs("savelore: error: out of memory\n", stderr);
    exit(2);
}

void pool_free(struct pool *pool)
{
    for (; pool->heap_blocks; pool->heap_blocks = pool->heap_blocks->next)
        free(pool->heap_blocks->memory);
    svl_arena_free(&pool->arena);
}

void *pool_allocate(struct pool *pool, size_t count, size_t size)
{
    void *const memory = svl_arena_zeros(&pool->arena, count, size);
    expect_memory(memory != NULL);
    return memory;
}

struct heap_block *pool_add_heap_block(struct pool *pool)
{
    struct heap_block *const block = NEW(pool, struct heap_block);
    block->next = pool->heap_blocks;
    pool->heap_blocks = block;
    return block;
}

void *heap_block_resize(struct heap_block *block, size_t size)
{
    void *const memory = realloc(block->memory, size);
    expect_memory(memory != NULL);
    block->memory = memory;
    return memory;
}

char *pool_copy(struct pool *pool, const void *data, size_t size)
{
    char *const copy = pool_allocate(pool, size + 1, 1);
    return size > 0 ? memcpy(copy, data, size) : copy;
}

char *pool_string(struct pool *pool, const char *text)
{
    return pool_copy(pool, text, strlen(text));
}

char *pool_vformat(struct pool *pool, const char *format, va_list arguments)
{
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    const int size = vsnprintf(brief, sizeof brief, format, arguments);
    expect_memory(size >= 0);
    char *const text = pool_allocate(pool, (size_t)size + 1, 1);
    if ((size_t)size < sizeof brief)
        memcpy(text, brief, (size_t)size);
    else
        vsnprintf(text, (size_t)size + 1, format, again);
    va_end(again);
    return text;
}

char *pool_format(struct pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *const text = pool_vformat(pool, format, arguments);
    va_end(arguments);
    return text;
}

void *pool_grow(struct pool *pool, void *items, size_t count, size_t size)
{
    void *const grown = svl_arena_grow(&pool->arena, items, count, size);
    expect_memory(grown != NULL);
    return grown;
}
