/* Lists the saves in a store's folder. A file's name says whose it is, so that a damaged file is
 * listed too; only a name that was shortened has to be read from a head. */
#include "store/backends/files/list.h"

#include "store/backends/files/strays.h"

typedef struct listing {
    svl_folder_call call;
    svl_visitor *visit;
    void *user;
    bool of_copies;   /* the files stand for one owner's copies, and not for owners */
    bool was_stopped; /* by the visitor */
} listing;

typedef struct listing_file {
    struct listing_file *next;
    const char *path;
    const char *name;
    bool shortened;
    bool may_be_stray; /* if so, `name` is the file's whole name */
} listing_file;

typedef struct listing_scan {
    svl_arena *arena;
    const char *folder;
    const char *ending;
    listing_file *first;
} listing_scan;

static bool listing_collect(void *context, const char *file_name)
{
    listing_scan *const scan = (listing_scan *)context;
    svl_stem name;
    const bool is_spelled = svl_stem_read(file_name, scan->ending, &name);
    if (!is_spelled && !(strcmp(scan->ending, ".save") == 0 && svl_stray_has_name(file_name)))
        return true;
    listing_file *const file = (listing_file *)svl_arena_allocate(scan->arena, sizeof *file);
    if (!file)
        return false;
    *file = (listing_file){scan->first, svl_path_join(scan->arena, scan->folder, file_name, ""),
                           svl_arena_text(scan->arena, is_spelled ? name.text : file_name),
                           is_spelled && name.shortened, !is_spelled};
    scan->first = file;
    return file->path && file->name;
}

/* Collects the store's files that have this ending. A folder that does not exist has none. */
static svl_status listing_find(svl_folder_call *call, const char *folder, const char *ending,
                               const listing_file **first)
{
    if (!folder)
        return svl_error_no_memory(&call->error);
    listing_scan scan = {&call->scratch, folder, ending, NULL};
    const svl_status status =
        call->system->list(call->system->user, folder, listing_collect, &scan, &call->error);
    *first = scan.first;
    return status == SVL_NOT_FOUND ? SVL_OK : status;
}

/* Replaces a shortened stem with the whole name, if any save in the folder has a sound head. */
static svl_status listing_recover(svl_folder_call *call, const char *folder, bool of_space,
                                  const char **name)
{
    const listing_file *file = NULL;
    svl_status status = listing_find(call, folder, ".save", &file);
    for (; file && status == SVL_OK; file = file->next) {
        svl_container container;
        status = svl_folder_open(call, file->path, &container, &call->scratch);
        if (status == SVL_OK) {
            svl_container_close(&container);
            *name = of_space ? container.address.space : container.address.owner;
            break;
        }
        if (status == SVL_DAMAGED || status == SVL_NOT_FOUND)
            status = SVL_OK;
    }
    return status;
}

static svl_status listing_visit(listing *list, const listing_file *file, svl_address address,
                                svl_arena *arena)
{
    svl_folder_call *const call = &list->call;
    const char **const name = list->of_copies ? &address.copy : &address.owner;
    *name = file->name;
    svl_status status = SVL_OK;
    if (file->may_be_stray)
        status = svl_stray_identify(call, svl_path_parent(arena, file->path), file->name, name);
    if (status != SVL_OK || !*name)
        return status;
    svl_container container;
    status = svl_folder_open(call, file->path, &container, arena);
    const bool sound = status == SVL_OK;
    /* One file that cannot be read must not hide the others. */
    if (status == SVL_NOT_FOUND || status == SVL_NO_MEMORY)
        return status == SVL_NOT_FOUND ? SVL_OK : status;
    status = SVL_OK;
    if (sound) {
        svl_container_close(&container);
        if (file->shortened)
            *name = list->of_copies ? container.address.copy : container.address.owner;
    } else if (file->shortened && !list->of_copies) {
        const char *const parent = svl_path_parent(arena, file->path);
        status =
            listing_recover(call, svl_path_join(arena, parent, file->name, ".copies"), false, name);
    }
    if (status != SVL_OK)
        return status;
    status = list->visit(list->user, &address, sound ? &container.head : NULL);
    list->was_stopped = status != SVL_OK;
    return status;
}

static svl_status listing_visit_folder(listing *list, const char *folder,
                                       const svl_address *address)
{
    const listing_file *file = NULL;
    svl_status status = listing_find(&list->call, folder, ".save", &file);
    svl_arena arena = svl_arena_with(list->call.scratch.allocator);
    for (; file && status == SVL_OK; file = file->next) {
        status = listing_visit(list, file, *address, &arena);
        svl_arena_reset(&arena);
    }
    svl_arena_free(&arena);
    return status;
}

static svl_status listing_visit_spaces(listing *list)
{
    svl_folder_call *const call = &list->call;
    const listing_file *file = NULL;
    svl_status status = listing_find(call, call->folder->path, ".space", &file);
    for (; file && status == SVL_OK; file = file->next) {
        svl_address address = {file->name, "", ""};
        if (file->shortened)
            status = listing_recover(call, file->path, true, &address.space);
        if (status == SVL_OK)
            status = listing_visit_folder(list, file->path, &address);
    }
    return status;
}

static svl_status listing_visit_owner(listing *list)
{
    svl_folder_call *const call = &list->call;
    svl_status status = svl_file_starts_with(call->system, call->save_path, SVL_CONTAINER_MAGIC)
                            ? SVL_OK
                            : svl_stray_find(call);
    const listing_file current = {NULL, call->stray_path ? call->stray_path : call->save_path, "",
                                  false, false};
    if (status == SVL_OK)
        status = listing_visit(list, &current, call->address, &call->scratch);
    if (status != SVL_OK)
        return status;
    return listing_visit_folder(list, call->copies_path, &call->address);
}

svl_status svl_folder_list(void *self, const char *space, const char *owner, svl_visitor *visit,
                           void *user, svl_error *error)
{
    listing list = {.visit = visit, .user = user, .of_copies = owner != NULL};
    const svl_address address = {space ? space : "", owner ? owner : "", ""};
    svl_status status = svl_folder_begin(&list.call, self, &address);
    if (status == SVL_OK)
        status = owner ? listing_visit_owner(&list)
                       : listing_visit_folder(&list, list.call.space_path, &address);
    if (status == SVL_OK && !space && !owner)
        status = listing_visit_spaces(&list);
    const svl_status ended = svl_folder_end(&list.call, list.was_stopped ? SVL_OK : status, error);
    return list.was_stopped ? status : ended;
}
