/* Small things that all of the store uses: memory, names, ids and a table by name. */
#ifndef SVL_STORE_BASE_BASICS_H
#define SVL_STORE_BASE_BASICS_H

#include <string.h>

#include <savelore/store.h>

#include "core/base/arena.h"
#include "core/base/error.h"

/* ---- Memory ---- */

/* A cleared struct whose first member is an arena, which holds the struct itself; or NULL.
 * svl_object_free ends both, and takes NULL. */
void *svl_object_create(svl_allocator allocator, size_t size);
void svl_object_free(void *object);

/* Hands `cause` to a caller's optional `error` if `status` is a failure, and returns `status`. */
static inline svl_status svl_pass_error(svl_status status, const svl_error *cause, svl_error *error)
{
    if (status != SVL_OK && error)
        *error = *cause;
    return status;
}

/* ---- Names and ids ---- */

typedef char svl_name_text[SVL_MAX_NAME_BYTES + 1];

/* Refuses NULL, too many bytes and what is not UTF-8. `what` is such as "slot". */
svl_status svl_name_check(const char *name, const char *what, svl_error *error);

/* `name` has passed svl_name_check, or is cut short. */
void svl_name_copy(svl_name_text to, const char *name);

static inline bool svl_id_equal(const svl_id *a, const svl_id *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

static inline svl_id svl_no_id(void)
{
    const svl_id none = {{0}};
    return none;
}

static inline bool svl_id_is_none(const svl_id *id)
{
    const svl_id none = svl_no_id();
    return svl_id_equal(id, &none);
}

void svl_id_spell(char text[SVL_KEY_SIZE], const svl_id *id);

/* The name of one of several copies of a kind, such as SVL_COPY_CONFLICT: "KIND-ID". */
void svl_copy_spell(svl_name_text copy, const char *kind, const svl_id *id);

static inline bool svl_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static inline bool svl_copy_is_damaged(const char *copy)
{
    return svl_starts_with(copy, SVL_COPY_DAMAGED);
}

/* ---- Saves ---- */

/* Compares the bytes alone. */
bool svl_blob_equal(const svl_blob *a, const svl_blob *b);

/* Whether two saves have the same group and roots. */
bool svl_saved_equal(const svl_saved *a, const svl_saved *b);

/* NULL if the save lacks the root. */
const svl_blob *svl_saved_find(const svl_saved *saved, const char *root);

/* ---- A table of the caller's structs, by name and in the order of adding ---- */

/* The first member of a struct from svl_object_create, or else its arena is empty. With `name` NULL
 * it is only in the order. */
typedef struct svl_link {
    svl_arena arena;
    const char *name;
    struct svl_link *next;
    struct svl_link *previous;
    struct svl_link *in_bucket;
} svl_link;

/* `{0}`, with an allocator in `memory`, is an empty one. It must not move. */
typedef struct svl_table {
    svl_arena memory;
    svl_link **buckets;
    size_t capacity;
    size_t count;
    svl_link *first;
    svl_link *last;
} svl_table;

void *svl_table_find(const svl_table *table, const char *name);

/* False for lack of memory. */
bool svl_table_add(svl_table *table, svl_link *link);
void svl_table_remove(svl_table *table, svl_link *link);

/* Frees the table and the objects that are still in it. */
void svl_table_free(svl_table *table);

#endif
