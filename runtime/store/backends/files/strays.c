/* Finds the saves that a person or a sync client has copied or renamed. */
#include "store/backends/files/strays.h"

#include "core/base/utf8.h"

static const char stray_ending[] = ".save";

bool svl_stray_has_name(const char *file_name)
{
    const size_t size = strlen(file_name);
    const size_t ending = strlen(stray_ending);
    svl_stem name;
    /* A hidden file is some program's own, as "._hero.save" is macOS's. */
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
    stray_search search = {svl_path_join(&call->scratch, name, ending, ""), false};
    const char *const path =
        search.file_name ? svl_path_join(&call->scratch, call->home_path, "/", search.file_name)
                         : NULL;
    if (!path)
        return svl_error_no_memory(&call->error);
    if (!svl_stray_has_name(search.file_name) || !svl_container_is_at(call->system, path))
        return SVL_OK;
    /* Where names ignore case, "Hero.save" also opens the file of the owner "hero". */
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
    const char *const path = svl_path_join(arena, folder, "/", file_name);
    const char *const stem =
        svl_arena_bytes(arena, file_name, strlen(file_name) - strlen(stray_ending));
    if (!path || !stem)
        return svl_error_no_memory(&call->error);
    *name = NULL;
    if (!svl_container_is_at(system, path))
        return SVL_OK;
    const svl_stem spelled = svl_stem_of(stem);
    const char *const usual =
        svl_path_join(arena, svl_path_join(arena, folder, "/", ""), spelled.text, stray_ending);
    if (!usual)
        return svl_error_no_memory(&call->error);
    svl_file file = 0;
    uint64_t size = 0;
    const svl_status status = system->open(system->user, usual, &file, &size, NULL);
    if (status == SVL_OK)
        system->close(system->user, usual, file, NULL);
    *name = status == SVL_NOT_FOUND ? stem : file_name;
    return SVL_OK;
}
