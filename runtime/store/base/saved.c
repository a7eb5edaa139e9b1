/* Compares and combines saves, whose roots may come in any order. */
#include "store/base/saved.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/arena.h"
#include "store/base/names.h"

svl_status svl_error_entry_is_lost(svl_error *error)
{
    svl_error_set(error, SVL_DAMAGED,
                  "the entry was lost when an earlier save was damaged, deleted or overwritten");
    return SVL_DAMAGED;
}

size_t svl_entry_root_size(const char *name)
{
    const char *const key = svl_is_entry(name) ? strchr(name, '[') : NULL;
    return key && name[strlen(name) - 1] == ']' ? (size_t)(key - name) - 1 : 0;
}

bool svl_name_is_in_root(const char *name, const char *root)
{
    const size_t size = svl_entry_root_size(name);
    return size > 0 ? strncmp(name + 1, root, size) == 0 && root[size] == '\0'
                    : strcmp(name, root) == 0;
}

bool svl_blob_equal(const svl_blob *a, const svl_blob *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

const svl_blob *svl_saved_find(const svl_saved *saved, const char *root)
{
    for (size_t i = 0; i < saved->count; i++)
        if (strcmp(saved->blobs[i].root, root) == 0)
            return &saved->blobs[i];
    return NULL;
}

static int saved_compare_names(const void *a, const void *b)
{
    return strcmp(((const svl_blob *)a)->root, ((const svl_blob *)b)->root);
}

void svl_blobs_sort(svl_blob *blobs, size_t count)
{
    qsort(blobs, count, sizeof *blobs, saved_compare_names);
}

const svl_blob *svl_blobs_find(const svl_blob *sorted, size_t count, const char *name)
{
    const svl_blob key = {name, NULL, 0};
    return (const svl_blob *)bsearch(&key, sorted, count, sizeof *sorted, saved_compare_names);
}

svl_blob *svl_saved_extend(svl_saved *saved, size_t more, svl_arena *arena)
{
    svl_blob *const blobs = (svl_blob *)svl_arena_zeros(arena, saved->count + more, sizeof *blobs);
    if (!blobs)
        return NULL;
    if (saved->count > 0)
        memcpy(blobs, saved->blobs, saved->count * sizeof *blobs);
    saved->blobs = blobs;
    return blobs;
}

bool svl_saved_overlay(svl_saved *changes, const svl_saved *base, svl_arena *arena)
{
    const size_t given = changes->count;
    svl_blob *const blobs = svl_saved_extend(changes, base ? base->count : 0, arena);
    if (!blobs)
        return false;
    svl_blobs_sort(blobs, given);
    size_t count = given;
    for (size_t i = 0; base && i < base->count; i++)
        if (!svl_blobs_find(blobs, given, base->blobs[i].root))
            blobs[count++] = base->blobs[i];
    changes->count = 0;
    for (size_t i = 0; i < count; i++)
        if (blobs[i].data)
            blobs[changes->count++] = blobs[i];
    svl_blobs_sort(blobs, changes->count);
    return true;
}

bool svl_saved_subtract(svl_saved *wanted, const svl_saved *stored, svl_arena *arena)
{
    const svl_saved all = *wanted;
    svl_blob *const blobs = svl_saved_extend(wanted, stored->count, arena);
    if (!blobs)
        return false;
    wanted->count = 0;
    for (size_t i = 0; i < all.count; i++) {
        const svl_blob *const old = svl_saved_find(stored, all.blobs[i].root);
        if (!old || !all.blobs[i].data || !svl_blob_equal(old, &all.blobs[i]))
            blobs[wanted->count++] = all.blobs[i];
    }
    for (size_t i = 0; i < stored->count; i++)
        if (!svl_saved_find(&all, stored->blobs[i].root))
            blobs[wanted->count++] = (svl_blob){stored->blobs[i].root, NULL, 0};
    return true;
}

svl_status svl_error_in_root(svl_error *error, svl_status status, const char *root)
{
    if (!error || status == SVL_OK)
        return status;
    char path[2 * sizeof error->path];
    const char *inner = error->path;
    /* An entry's record is a map with one item, whose place the entry's name already gives. */
    if (svl_is_entry(root)) {
        root++;
        inner += svl_starts_with(inner, "[0].value") ? strlen("[0].value") : 0;
        inner += inner[0] == '.';
    }
    const char *const dot = inner[0] != '\0' && inner[0] != '[' ? "." : "";
    snprintf(path, sizeof path, "%.250s%s%s", root, dot, inner);
    svl_error_set(error, status, "%.250s: %s", root, error->message);
    snprintf(error->path, sizeof error->path, "%.*s", (int)sizeof error->path - 1, path);
    return status;
}
