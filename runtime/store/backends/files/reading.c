/* A read takes a save's head and then only the roots that are asked for. The head stays out of the
 * caller's arena, since a world's is far larger than one of its entries. */
#include "store/backends/files/reading.h"

#include "store/backends/files/strays.h"
#include "store/backends/files/transfer.h"
#include "store/base/names.h"
#include "store/base/saved.h"

/* A head with fewer names costs about as much to read again as to recognise. */
enum {
    FILES_NAMES_WORTH_KEEPING = 256
};

/* Whether a file whose head names `written` is the call's save. A file that a person renamed
 * belongs to its new name, so the head counts only if a stem was shortened and might be another
 * name's too. Even then it does not count in a damaged copy, which keeps the head that it had. */
static bool files_is_own(const svl_folder_call *call, const svl_address *written)
{
    return !call->shortened || svl_copy_is_damaged(call->address.copy) ||
           (strcmp(written->space, call->address.space) == 0 &&
            strcmp(written->owner, call->address.owner) == 0 &&
            strcmp(written->copy, call->address.copy) == 0);
}

svl_status svl_folder_open_save(svl_folder_call *call, svl_container *stored, svl_arena *arena)
{
    call->stray_path = NULL;
    svl_status status = svl_folder_open(call, call->save_path, stored, arena);
    if (status == SVL_NOT_FOUND) {
        status = svl_stray_find(call);
        if (status != SVL_OK)
            return status;
        return call->stray_path ? svl_folder_open(call, call->stray_path, stored, arena)
                                : SVL_NOT_FOUND;
    }
    if (status != SVL_OK || files_is_own(call, &stored->address))
        return status;
    svl_container_close(stored);
    svl_error_set(&call->error, SVL_IO, "%.400s holds the save of another name", call->save_path);
    return SVL_IO;
}

/* A game reads a world's entries one after another, so the last large head is used again while the
 * file is the same. Nothing else uses it: a check of a save has to see the head that is on disk. */
static svl_status files_open_for_entries(svl_folder_call *call, svl_container *stored)
{
    svl_folder *const folder = call->folder;
    *stored = folder->known;
    if (stored->count >= FILES_NAMES_WORTH_KEEPING && files_is_own(call, &stored->address) &&
        svl_container_reopen(stored, call->save_path, &call->error) == SVL_OK)
        return SVL_OK;
    svl_folder_forget_head(folder);
    const svl_status status = svl_folder_open_save(call, stored, &folder->known_memory);
    if (status == SVL_OK)
        folder->known = *stored;
    return status;
}

/* The roots of a container from `first` up to `end`. */
typedef struct files_span {
    size_t first;
    size_t end;
} files_span;

static files_span files_span_of(const svl_container *stored, const char *name)
{
    const size_t at = svl_container_find(stored, name);
    const bool is_found = at < stored->count && strcmp(stored->roots[at].name, name) == 0;
    return (files_span){at, at + is_found};
}

/* Finds the first `limit` entries between two names. */
static files_span files_span_between(const svl_container *stored, const char *after,
                                     const char *before, size_t limit)
{
    after = strcmp(after, SVL_ENTRIES_AFTER) > 0 ? after : SVL_ENTRIES_AFTER;
    before = strcmp(before, SVL_ENTRIES_BEFORE) < 0 ? before : SVL_ENTRIES_BEFORE;
    const size_t first = files_span_of(stored, after).end;
    const size_t end = svl_container_find(stored, before);
    const size_t count = end > first ? end - first : 0;
    return (files_span){first, first + (count < limit ? count : limit)};
}

typedef enum files_depth {
    FILES_NAMES_ONLY,
    FILES_CHECKED,
    FILES_SALVAGED
} files_depth;

static svl_status files_read_span(const svl_container *stored, files_span span, files_depth depth,
                                  svl_blob *blobs, svl_arena *arena, svl_error *error)
{
    const svl_container_root *const roots = stored->roots + span.first;
    const size_t count = span.end - span.first;
    svl_status status = SVL_OK;
    for (size_t i = 0, run; i < count && status == SVL_OK; i += run) {
        /* Entries are read together. A root is read alone, so that a game's own format gets memory
         * that is aligned. */
        for (run = 1; depth == FILES_CHECKED && i + run < count && svl_is_entry(roots[i].name) &&
                      svl_is_entry(roots[i + run].name);)
            run++;
        if (depth == FILES_NAMES_ONLY)
            blobs[i] = (svl_blob){roots[i].name, "", 0};
        else if (depth == FILES_SALVAGED)
            status = svl_container_salvage(stored, &roots[i], &blobs[i], arena, error);
        else
            status = svl_container_read_run(stored, &roots[i], run, &blobs[i], arena, error);
    }
    for (size_t i = 0; i < count && status == SVL_OK; i++)
        if (!(blobs[i].root = svl_arena_text(arena, roots[i].name)))
            status = svl_error_no_memory(error);
    return status;
}

/* Gives the head and the roots of two spans, all in `arena`. */
static svl_status files_give(const svl_container *stored, const files_span spans[2],
                             files_depth depth, svl_saved *saved, svl_arena *arena,
                             svl_error *error)
{
    const size_t split = spans[0].end - spans[0].first;
    const size_t count = split + spans[1].end - spans[1].first;
    svl_blob *const blobs = (svl_blob *)svl_arena_array(arena, count + 1, sizeof *blobs);
    svl_head head = stored->head;
    head.group = svl_arena_text(arena, head.group);
    if (!blobs || !head.group)
        return svl_error_no_memory(error);
    svl_status status = files_read_span(stored, spans[0], depth, blobs, arena, error);
    if (status == SVL_OK)
        status = files_read_span(stored, spans[1], depth, blobs + split, arena, error);
    if (status == SVL_OK)
        *saved = (svl_saved){head, blobs, count};
    return status;
}

/* Ends a call that gave `status` when it opened the save. */
static svl_status files_end_unopened(svl_folder_call *call, svl_status status, svl_error *error)
{
    const svl_status ended = svl_folder_end(call, status, error);
    return status == SVL_NOT_FOUND ? svl_error_set(error, status, "there is no such save") : ended;
}

svl_status svl_folder_read(void *self, const svl_address *address, const char *root,
                           svl_saved *saved, svl_arena *arena, svl_error *error)
{
    svl_folder_call call;
    svl_container stored;
    svl_status status = svl_folder_begin(&call, self, address);
    if (status == SVL_OK)
        status = root && svl_is_entry(root) ? files_open_for_entries(&call, &stored)
                                            : svl_folder_open_save(&call, &stored, &call.scratch);
    if (status != SVL_OK)
        return files_end_unopened(&call, status, error);
    files_span spans[2] = {{0, stored.count}, {0, 0}};
    if (root)
        spans[0] = files_span_of(&stored, root);
    const bool salvages = root && svl_copy_is_damaged(address->copy);
    status = files_give(&stored, spans, salvages ? FILES_SALVAGED : FILES_CHECKED, saved, arena,
                        &call.error);
    svl_container_close(&stored);
    return svl_folder_end(&call, status, error);
}

static svl_status files_check_roots(const svl_container *stored, svl_arena *arena, svl_error *error)
{
    svl_file_input input = svl_input_of(stored);
    svl_status status = svl_input_begin(&input, arena, error);
    for (size_t i = 0; i < stored->count && status == SVL_OK; i++)
        if (!svl_is_entry(stored->roots[i].name))
            status = svl_input_check(&input, stored, &stored->roots[i], error);
    return status;
}

static svl_status files_give_roots(const svl_container *stored, svl_request *request,
                                   svl_arena *arena, svl_error *error)
{
    /* A file that was cut short among its entries could not be saved again. */
    if (stored->count > 0 &&
        svl_container_check_size(stored, &stored->roots[stored->count - 1], error) != SVL_OK)
        return SVL_DAMAGED;
    const files_span entries =
        files_span_between(stored, SVL_ENTRIES_AFTER, SVL_ENTRIES_BEFORE, SIZE_MAX);
    const files_span roots[2] = {{0, entries.first}, {entries.end, stored->count}};
    const files_span none[2] = {{0, 0}, {0, 0}};
    const bool checks = request->kind == SVL_REQUEST_CHECK_ROOTS;
    const svl_status status = checks ? files_check_roots(stored, arena, error) : SVL_OK;
    return status == SVL_OK ? files_give(stored, checks ? none : roots, FILES_CHECKED,
                                         &request->saved, arena, error)
                            : status;
}

static svl_status files_give_entries(const svl_container *stored, svl_request *request,
                                     svl_arena *arena, svl_error *error)
{
    const files_span spans[2] = {
        files_span_between(stored, request->after, request->before, request->limit), {0, 0}};
    const bool lists = request->kind == SVL_REQUEST_LIST_ENTRIES;
    return files_give(stored, spans, lists ? FILES_NAMES_ONLY : FILES_CHECKED, &request->saved,
                      arena, error);
}

void svl_folder_perform_read(void *self, svl_request *request, svl_arena *arena)
{
    const bool of_roots =
        request->kind == SVL_REQUEST_READ_ROOTS || request->kind == SVL_REQUEST_CHECK_ROOTS;
    svl_folder_call call;
    svl_container stored;
    svl_status status = svl_folder_begin(&call, self, &request->address);
    if (status == SVL_OK)
        status = of_roots ? svl_folder_open_save(&call, &stored, &call.scratch)
                          : files_open_for_entries(&call, &stored);
    if (status != SVL_OK) {
        files_end_unopened(&call, status, &request->error);
        return;
    }
    status = of_roots ? files_give_roots(&stored, request, arena, &call.error)
                      : files_give_entries(&stored, request, arena, &call.error);
    svl_container_close(&stored);
    svl_folder_end(&call, status, &request->error);
}
