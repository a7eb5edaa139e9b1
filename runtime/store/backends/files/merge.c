/* A file's head comes first and lists every CRC. Those of kept roots are in the old head, so the
 * new head is known before any root is read, and the old file is then passed through once, in
 * order. */
#include "store/backends/files/merge.h"

#include <savelore/internal/tables.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "store/base/saved.h"

static void files_merge_note_loss(svl_merge *merge, const svl_container_root *root)
{
    if (merge->flaw.status == SVL_OK && root->size == 0 && svl_is_entry(root->name))
        svl_error_set(&merge->flaw, SVL_DAMAGED, "%.300s has lost its entry %.150s",
                      merge->old->path, root->name);
}

/* Checks a root that the new file does not take from the old one. */
static void files_merge_skip(svl_merge *merge, const svl_container_root *root)
{
    svl_error error;
    if (merge->checks_all && merge->flaw.status == SVL_OK &&
        svl_input_check(&merge->input, merge->old, root, &error) != SVL_OK)
        merge->flaw = error;
    files_merge_note_loss(merge, root);
}

static svl_status files_merge_copy(svl_merge *merge, const svl_container_root *root,
                                   svl_error *error)
{
    uint32_t crc = 0;
    const svl_status status =
        svl_transfer(&merge->input, root->offset, root->size, &merge->output, &crc, error);
    if (status != SVL_OK)
        return status;
    if (!svl_is_entry(root->name))
        return svl_container_check_crc(merge->old, root, crc, error);
    /* One damaged entry must not stop the player from saving the rest of a world. */
    if (merge->flaw.status == SVL_OK)
        svl_container_check_crc(merge->old, root, crc, &merge->flaw);
    files_merge_note_loss(merge, root);
    return SVL_OK;
}

static svl_status files_merge_fill(void *source, const char *path, svl_file file, svl_error *error)
{
    svl_merge *const merge = (svl_merge *)source;
    const svl_container *const old = merge->old;
    merge->output.path = path;
    merge->output.file = file;
    merge->output.held = 0;
    size_t next = 0;
    svl_status status = SVL_OK;
    for (size_t i = 0; i < merge->count && status == SVL_OK; i++) {
        const svl_container_root *const root = &merge->roots[i];
        if (merge->data[i]) {
            status = svl_output_write(&merge->output, merge->data[i], (size_t)root->size, error);
            continue;
        }
        /* A kept root has the very pointer that the old head has for its name. */
        while (old->roots[next].name != root->name)
            files_merge_skip(merge, &old->roots[next++]);
        status = files_merge_copy(merge, &old->roots[next++], error);
    }
    while (status == SVL_OK && old && next < old->count)
        files_merge_skip(merge, &old->roots[next++]);
    return status == SVL_OK ? svl_output_flush(&merge->output, error) : status;
}

static svl_status files_merge_sort(const svl_saved *saved, const svl_blob **sorted,
                                   svl_arena *arena, svl_error *error)
{
    svl_blob *const blobs = (svl_blob *)svl_arena_array(arena, saved->count + 1, sizeof *blobs);
    if (!blobs)
        return svl_error_no_memory(error);
    for (size_t i = 0; i < saved->count; i++)
        blobs[i] = saved->blobs[i];
    svl_blobs_sort(blobs, saved->count);
    *sorted = blobs;
    for (size_t i = 0; i < saved->count; i++)
        if (strcmp(i > 0 ? blobs[i - 1].root : "", blobs[i].root) == 0)
            return svl_error_set(error, SVL_INVALID, "a root's name is empty or repeated");
    return SVL_OK;
}

/* Lists the new file's roots, given the commit's in order. */
static svl_status files_merge_list(svl_merge *merge, const svl_blob *given, size_t count,
                                   svl_arena *arena, svl_error *error)
{
    const svl_container *const old = merge->old;
    const size_t old_count = old && merge->kept != SVL_KEEP_NOTHING ? old->count : 0;
    const size_t most = count + old_count + 1;
    merge->roots = (svl_container_root *)svl_arena_array(arena, most, sizeof *merge->roots);
    merge->data = (const void **)svl_arena_zeros(arena, most, sizeof *merge->data);
    if (!merge->roots || !merge->data)
        return svl_error_no_memory(error);
    for (size_t i = 0, next = 0; i < count || next < old_count;) {
        const int order = i == count          ? 1
                          : next == old_count ? -1
                                              : strcmp(given[i].root, old->roots[next].name);
        if (order > 0 && (merge->kept == SVL_KEEP_ALL || svl_is_entry(old->roots[next].name))) {
            if (svl_container_check_size(old, &old->roots[next], error) != SVL_OK)
                return SVL_DAMAGED;
            merge->roots[merge->count++] = old->roots[next];
        } else if (order <= 0 && given[i].data) {
            const svl_blob blob = given[i];
            merge->data[merge->count] = blob.data;
            merge->roots[merge->count++] =
                (svl_container_root){blob.root, 0, blob.size, svl_crc32c(0, blob.data, blob.size)};
        }
        i += order <= 0;
        next += order >= 0;
    }
    return SVL_OK;
}

svl_status svl_merge_plan(svl_merge *merge, const svl_system *system, const svl_address *address,
                          const svl_saved *saved, svl_replacement *replacement, svl_arena *arena,
                          svl_error *error)
{
    const svl_blob *given = NULL;
    svl_status status = files_merge_sort(saved, &given, arena, error);
    if (status == SVL_OK)
        status = files_merge_list(merge, given, saved->count, arena, error);
    if (status == SVL_OK)
        status = svl_container_spell(address, &saved->head, merge->roots, merge->count,
                                     &merge->frame, arena, error);
    if (status == SVL_OK && merge->old) {
        merge->input = svl_input_of(merge->old);
        status = svl_input_begin(&merge->input, arena, error);
    }
    if (status != SVL_OK)
        return status;
    uint64_t size = 0;
    for (size_t i = 0; i < merge->count; i++)
        size += merge->roots[i].size;
    merge->output.system = system;
    replacement->parts = &merge->frame;
    replacement->count = 1;
    replacement->fill = files_merge_fill;
    replacement->source = merge;
    return svl_output_begin(&merge->output, size, arena, error);
}
