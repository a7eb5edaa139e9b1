/* Objects, and a hash table whose items also form a list. */
#include "store/base/objects.h"

#include "core/base/hash.h"

void *svl_object_create(const svl_allocator *allocator, size_t size)
{
    svl_arena arena = svl_arena_with(allocator ? *allocator : (svl_allocator){NULL, NULL, NULL});
    svl_arena *const object = (svl_arena *)svl_arena_zeros(&arena, 1, size);
    if (object)
        *object = arena;
    return object;
}

void svl_object_free(void *object)
{
    if (!object)
        return;
    svl_arena arena = *(svl_arena *)object;
    svl_arena_free(&arena);
}

static svl_link **table_bucket(const svl_table *table, const char *name)
{
    const uint64_t hash = svl_hash_bytes(svl_hash_seed(table), name, strlen(name));
    return &table->buckets[hash & (table->capacity - 1)];
}

static void table_index(const svl_table *table, svl_link *link)
{
    if (!link->name)
        return;
    svl_link **const bucket = table_bucket(table, link->name);
    link->in_bucket = *bucket;
    *bucket = link;
}

void *svl_table_find(const svl_table *table, const char *name)
{
    svl_link *link = table->count > 0 ? *table_bucket(table, name) : NULL;
    while (link && strcmp(link->name, name) != 0)
        link = link->in_bucket;
    return link;
}

bool svl_table_reserve(svl_table *table, size_t more)
{
    while (table->count + more > table->capacity) {
        const size_t capacity = table->capacity > 0 ? 2 * table->capacity : 16;
        svl_link **const buckets =
            (svl_link **)svl_arena_zeros(&table->memory, capacity, sizeof *buckets);
        if (!buckets)
            return false;
        table->buckets = buckets;
        table->capacity = capacity;
        for (svl_link *old = table->first; old; old = old->next)
            table_index(table, old);
    }
    return true;
}

bool svl_table_add(svl_table *table, svl_link *link)
{
    if (!svl_table_reserve(table, 1))
        return false;
    link->next = NULL;
    link->previous = table->last;
    *(table->last ? &table->last->next : &table->first) = link;
    table->last = link;
    table->count++;
    table_index(table, link);
    return true;
}

void svl_table_remove(svl_table *table, svl_link *link)
{
    *(link->previous ? &link->previous->next : &table->first) = link->next;
    *(link->next ? &link->next->previous : &table->last) = link->previous;
    table->count--;
    if (!link->name)
        return;
    svl_link **at = table_bucket(table, link->name);
    while (*at != link)
        at = &(*at)->in_bucket;
    *at = link->in_bucket;
}

void svl_table_free(svl_table *table)
{
    for (svl_link *link = table->first, *next; link; link = next) {
        next = link->next;
        svl_object_free(link);
    }
    svl_arena_free(&table->memory);
}
