/* Finds the saves that a person or a sync client has copied or renamed. */
#include "store/backends/files/strays.h"

#include "core/base/utf8.h"

static const char stray_ending[] = ".save";

bool svl_stray_has_name(const char *file_name)
{
    const size_t size = strlen(file_name);
    const size_t ending = strlen(stray_ending);
    svl_stem name;
    /* A hidden file belongs to another program, as "._hero.save" does to macOS. */
    return size > ending && strcmp(file_name + size - ending, stray_ending) == 0 &&
           file_name[0] != '.' && !strpbrk(file_name, "/\\") && svl_is_utf8(file_name, size) &&
           !svl_stem_read(file_name, stray_ending, &name);
}

typedef struct stray_search {
    const char *file_name;
    bool is_found;
} stray_search;

static bool stray_compare_name(void *context, const char *file_name)
{
    stray_search *const search = (stray_search *)context;
    search->is_found |= strcmp(file_name, search->file_name) == 0;
    return true;
}

static svl_status stray_try(svl_folder_call *call, const char *name, const char *ending)
{
    stray_search search = {svl_path_append(&call->scratch, name, ending), false};
    const char *const path = svl_path_join(&call->scratch, call->home_path, name, ending);
    if (!search.file_name || !path)
        return svl_error_no_memory(&call->error);
    if (!svl_stray_has_name(search.file_name) ||
        !svl_file_starts_with(call->system, path, SVL_CONTAINER_MAGIC))
        return SVL_OK;
    /* Where names ignore case, "Hero.save" also opens the file of the owner "hero". So the folder
     * has to list this exact name. */
    const svl_status status = call->system->list(call->system->user, call->home_path,
                                                 stray_compare_name, &search, &call->error);
    call->stray_path = search.is_found ? path : NULL;
    return status;
}

svl_status svl_stray_find(svl_folder_call *call)
{
    const char *const name = call->address.copy[0] ? call->address.copy : call->address.owner;
    call->stray_path = NULL;
    const svl_status status = stray_try(call, name, stray_ending);
    return status == SVL_OK && !call->stray_path ? stray_try(call, name, "") : status;
}

svl_status svl_stray_identify(svl_folder_call *call, const char *folder, const char *file_name,
                              const char **name)
{
    const svl_system *const system = call->system;
    svl_arena *const arena = &call->scratch;
    const char *const path = svl_path_join(arena, folder, file_name, "");
    const char *const bare_name =
        svl_arena_bytes(arena, file_name, strlen(file_name) - strlen(stray_ending));
    if (!path || !bare_name)
        return svl_error_no_memory(&call->error);
    *name = NULL;
    if (!svl_file_starts_with(system, path, SVL_CONTAINER_MAGIC))
        return SVL_OK;
    const svl_stem stem = svl_stem_of(bare_name);
    const char *const usual = svl_path_join(arena, folder, stem.text, stray_ending);
    if (!usual)
        return svl_error_no_memory(&call->error);
    *name = svl_file_probe(system, usual, NULL) == SVL_NOT_FOUND ? bare_name : file_name;
    return SVL_OK;
}
