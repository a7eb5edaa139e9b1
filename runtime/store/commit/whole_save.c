/* Reads, checks, compares and writes whole saves, whose entries stay in the backend. */
#include "store/commit/whole_save.h"

#include "store/base/marker.h"
#include "store/base/saved.h"

enum {
    WHOLE_ENTRIES_AT_ONCE = 64
};

/* A save with no marker has no entries, but `store put` may have given it roots with such names. */
static svl_status whole_read_other_roots(svl_whole_save *save, svl_arena *arena, svl_error *error)
{
    svl_request request = svl_request_for_entries(SVL_REQUEST_READ_ENTRIES, &save->source.address);
    const svl_status status = svl_entry_source_read(&save->source, &request, arena, error);
    save->source.backend = NULL;
    return status != SVL_OK || svl_saved_overlay(&save->saved, &request.saved, arena)
               ? status
               : svl_error_no_memory(error);
}

svl_status svl_whole_save_read(const svl_raw_store *raw_store, const char *owner, const char *copy,
                               svl_whole_save *save, svl_arena *arena, svl_error *error)
{
    memset(save, 0, sizeof *save);
    if (!svl_backend_takes(raw_store->backend, SVL_REQUEST_READ_ENTRIES))
        return svl_raw_store_read(raw_store, owner, copy, NULL, &save->saved, arena, error);
    svl_status status = svl_raw_store_resolve(raw_store, owner, &copy, arena, error);
    if (status == SVL_OK)
        status = svl_raw_store_read_roots(raw_store, owner, copy, &save->saved, arena, error);
    if (status != SVL_OK)
        return status;
    save->source = svl_raw_store_source(raw_store, owner, copy, &save->saved.head.id);
    if (svl_saved_has_markers(&save->saved))
        return SVL_OK;
    status = whole_read_other_roots(save, arena, error);
    /* The save has changed between the two reads, so one read has to give it all. */
    return status == SVL_CONFLICT
               ? svl_raw_store_read(raw_store, owner, copy, NULL, &save->saved, arena, error)
               : status;
}

/* Repeats a request that a damaged entry has failed, one entry at a time. That one is then lost. */
static svl_status whole_read_each(const svl_entry_source *source, svl_request *request,
                                  svl_arena *arena, svl_error *error)
{
    svl_request list = svl_request_for_entries(SVL_REQUEST_LIST_ENTRIES, &source->address);
    list.after = request->after;
    list.limit = request->limit;
    svl_status status = svl_entry_source_read(source, &list, arena, error);
    svl_blob *const blobs = status == SVL_OK ? svl_saved_extend(&list.saved, 0, arena) : NULL;
    if (!blobs)
        return status == SVL_OK ? svl_error_no_memory(error) : status;
    for (size_t i = 0; i < list.saved.count && status == SVL_OK; i++) {
        svl_saved one;
        status = source->backend->read(source->backend->self, &source->address, blobs[i].root, &one,
                                       arena, error);
        status = svl_entry_source_expect(&source->id, status, &one, error);
        blobs[i] = status == SVL_OK && one.count > 0 ? one.blobs[0] : svl_lost_entry(blobs[i].root);
        status = status == SVL_DAMAGED ? SVL_OK : status;
    }
    request->saved = list.saved;
    return status;
}

svl_status svl_entry_source_visit(const svl_entry_source *source, svl_allocator allocator,
                                  svl_entry_visitor *visit, void *user, svl_error *error)
{
    const bool has_ranges = svl_backend_takes(source->backend, SVL_REQUEST_READ_ENTRIES);
    /* The next read starts after a name of the last, so two arenas take turns. */
    svl_arena arenas[] = {svl_arena_with(allocator), svl_arena_with(allocator)};
    const char *after = SVL_ENTRIES_AFTER;
    svl_status status = SVL_OK;
    for (size_t turn = 0; after && status == SVL_OK; turn ^= 1) {
        svl_request request = svl_request_for_entries(SVL_REQUEST_READ_ENTRIES, &source->address);
        request.after = after;
        if (has_ranges)
            request.limit = WHOLE_ENTRIES_AT_ONCE;
        svl_arena_reset(&arenas[turn]);
        status = svl_entry_source_read(source, &request, &arenas[turn], error);
        if (status == SVL_DAMAGED)
            status = whole_read_each(source, &request, &arenas[turn], error);
        const svl_saved *const read = &request.saved;
        for (size_t i = 0; i < read->count && status == SVL_OK; i++)
            status = visit(user, &read->blobs[i], error);
        after = read->count == request.limit ? read->blobs[read->count - 1].root : NULL;
    }
    svl_arena_free(&arenas[0]);
    svl_arena_free(&arenas[1]);
    return status;
}

typedef struct whole_check {
    const svl_raw_store *raw_store;
    svl_saved own; /* sorted; these replace the source's */
} whole_check;

static svl_status whole_check_entry(void *user, const svl_blob *entry, svl_error *error)
{
    const whole_check *const check = (const whole_check *)user;
    return svl_blobs_find(check->own.blobs, check->own.count, entry->root)
               ? SVL_OK
               : svl_raw_store_check_blob(check->raw_store, entry, error);
}

svl_status svl_whole_save_check(const svl_raw_store *raw_store, const svl_whole_save *save,
                                svl_error *error)
{
    svl_status status = svl_raw_store_check(raw_store, &save->saved, error);
    if (status != SVL_OK || !save->source.backend)
        return status;
    svl_arena arena = svl_arena_with(raw_store->allocator);
    whole_check check = {raw_store, save->saved};
    svl_blob *const sorted = svl_saved_extend(&check.own, 0, &arena);
    if (sorted)
        svl_blobs_sort(sorted, check.own.count);
    status = sorted ? svl_entry_source_visit(&save->source, arena.allocator, whole_check_entry,
                                             &check, error)
                    : svl_error_no_memory(error);
    svl_arena_free(&arena);
    return status;
}

/* Whether `b` has each root of `a`, with the same bytes. */
static bool whole_is_within(const svl_saved *a, const svl_saved *b)
{
    const bool has_entries = svl_saved_has_markers(a);
    for (size_t i = 0; i < a->count; i++) {
        if (has_entries && svl_is_entry(a->blobs[i].root))
            continue;
        const svl_blob *const other = svl_saved_find(b, a->blobs[i].root);
        if (!other || !svl_blob_equal(&a->blobs[i], other))
            return false;
    }
    return true;
}

bool svl_whole_save_equal(const svl_whole_save *a, const svl_whole_save *b)
{
    return strcmp(a->saved.head.group, b->saved.head.group) == 0 &&
           whole_is_within(&a->saved, &b->saved) && whole_is_within(&b->saved, &a->saved);
}

svl_status svl_whole_save_add_removals(const svl_whole_save *old, const char *root,
                                       svl_saved *changes, svl_arena *arena, svl_error *error)
{
    svl_request request = svl_request_for_entries(SVL_REQUEST_LIST_ENTRIES, &old->source.address);
    const svl_status status =
        old->source.backend ? svl_entry_source_read(&old->source, &request, arena, error) : SVL_OK;
    const svl_saved *const all = old->source.backend ? &request.saved : &old->saved;
    if (status != SVL_OK)
        return status;
    svl_blob *const blobs = svl_saved_extend(changes, all->count, arena);
    for (size_t i = 0; blobs && i < all->count; i++)
        if (svl_is_entry(all->blobs[i].root) && svl_name_is_in_root(all->blobs[i].root, root))
            blobs[changes->count++] = (svl_blob){all->blobs[i].root, NULL, 0};
    return blobs ? SVL_OK : svl_error_no_memory(error);
}

svl_status svl_whole_save_write(const svl_raw_store *raw_store, const char *owner, const char *copy,
                                const svl_whole_save *save, const svl_id *expected,
                                svl_error *error)
{
    const svl_commit commit = {expected, &raw_store->holder, true, save->saved};
    return svl_raw_store_commit(raw_store, owner, copy, commit, &save->source, error);
}

svl_status svl_whole_save_keep(const svl_raw_store *raw_store, const char *owner, const char *kind,
                               const svl_id *suffix, const svl_whole_save *save, svl_error *error)
{
    svl_name_text copy;
    svl_copy_spell(copy, kind, suffix);
    const svl_commit commit = {NULL, NULL, true, save->saved};
    return svl_raw_store_commit(raw_store, owner, copy, commit, &save->source, error);
}

/* A copy with no roots is skipped: a new player's checkpoint may be one, with no save beside it. */
svl_status svl_whole_save_find_best(const svl_raw_store *raw_store, const char *owner,
                                    svl_name_text copy, svl_error *error)
{
    svl_arena arena = svl_arena_with(raw_store->allocator);
    svl_slots copies = {NULL, 0};
    const svl_status status = svl_raw_store_list(raw_store, owner, &copies, &arena, error);
    copy[0] = '\0';
    bool is_intact = false;
    for (size_t i = 0; i < copies.count && !is_intact; i++) {
        const char *const name = copies.items[i].name;
        svl_whole_save save;
        const bool is_read =
            svl_whole_save_read(raw_store, owner, name, &save, &arena, NULL) == SVL_OK;
        if (is_read && save.saved.count == 0)
            continue;
        is_intact = is_read && svl_whole_save_check(raw_store, &save, NULL) == SVL_OK;
        if (is_intact || !copy[0])
            svl_name_copy(copy, name);
    }
    svl_arena_free(&arena);
    return status;
}
