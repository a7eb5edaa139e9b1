/* Memory, names, ids and a table by name. */
#include "store/base/basics.h"

#include "core/base/utf8.h"
#include <stdio.h>

#include "core/base/hash.h"

void *svl_object_create(svl_allocator allocator, size_t size)
{
    svl_arena arena = svl_arena_with(allocator);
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

svl_status svl_name_check(const char *name, const char *what, svl_error *error)
{
    if (!name)
        return svl_error_set(error, SVL_INVALID, "the %s's name is NULL", what);
    if (strlen(name) > SVL_MAX_NAME_BYTES)
        return svl_error_set(error, SVL_INVALID, "the %s's name is longer than %d bytes", what,
                             SVL_MAX_NAME_BYTES);
    if (!svl_is_utf8(name, strlen(name)))
        return svl_error_set(error, SVL_INVALID, "the %s's name is not UTF-8", what);
    return SVL_OK;
}

void svl_name_copy(svl_name_text to, const char *name)
{
    snprintf(to, sizeof(svl_name_text), "%s", name);
}

void svl_id_spell(char text[SVL_KEY_SIZE], const svl_id *id)
{
    for (size_t i = 0; i < sizeof id->bytes; i++) {
        text[2 * i] = "0123456789abcdef"[id->bytes[i] >> 4];
        text[2 * i + 1] = "0123456789abcdef"[id->bytes[i] & 15];
    }
    text[SVL_KEY_SIZE - 1] = '\0';
}

void svl_copy_spell(svl_name_text copy, const char *kind, const svl_id *id)
{
    char digits[SVL_KEY_SIZE];
    svl_id_spell(digits, id);
    snprintf(copy, sizeof(svl_name_text), "%.*s-%s", SVL_MAX_NAME_BYTES - SVL_KEY_SIZE, kind,
             digits);
}

bool svl_blob_equal(const svl_blob *a, const svl_blob *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

bool svl_saved_equal(const svl_saved *a, const svl_saved *b)
{
    bool is_equal = a->count == b->count && strcmp(a->head.group, b->head.group) == 0;
    for (size_t i = 0; i < a->count && is_equal; i++) {
        const bool is_in_order = strcmp(a->blobs[i].root, b->blobs[i].root) == 0;
        const svl_blob *const other =
            is_in_order ? &b->blobs[i] : svl_saved_find(b, a->blobs[i].root);
        is_equal = other && svl_blob_equal(&a->blobs[i], other);
    }
    return is_equal;
}

const svl_blob *svl_saved_find(const svl_saved *saved, const char *root)
{
    for (size_t i = 0; i < saved->count; i++)
        if (strcmp(saved->blobs[i].root, root) == 0)
            return &saved->blobs[i];
    return NULL;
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

bool svl_table_add(svl_table *table, svl_link *link)
{
    if (table->count == table->capacity) {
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
