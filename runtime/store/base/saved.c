/* Compares saves, whose roots may come in any order. */
#include "store/base/saved.h"

#include <string.h>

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
