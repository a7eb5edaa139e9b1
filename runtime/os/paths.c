/* Paths as text. Nothing here looks at the file system. */
#include "os/paths.h"

static const char *path_concatenate(svl_arena *arena, const char *const *parts, size_t count)
{
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += strlen(parts[i]);
    char *const path = (char *)svl_arena_zeros(arena, size, 1);
    for (size_t i = 0; i < count && path; i++)
        memcpy(path + strlen(path), parts[i], strlen(parts[i]));
    return path;
}

const char *svl_path_join(svl_arena *arena, const char *folder, const char *name,
                          const char *ending)
{
    const char *const parts[] = {folder, "/", name, ending};
    return folder ? path_concatenate(arena, parts, 4) : NULL;
}

const char *svl_path_append(svl_arena *arena, const char *path, const char *ending)
{
    const char *const parts[] = {path, ending};
    return path ? path_concatenate(arena, parts, 2) : NULL;
}

const char *svl_path_last_name(const char *path)
{
    size_t size = strlen(path);
    while (size > 0 && svl_path_is_separator(path[size - 1]))
        size--;
    while (size > 0 && !svl_path_is_separator(path[size - 1]))
        size--;
    return path + size;
}

const char *svl_path_parent(svl_arena *arena, const char *path)
{
    if (!path)
        return NULL;
    size_t size = (size_t)(svl_path_last_name(path) - path);
    /* A root, as in "/" and "C:\", keeps its separator. */
    if (size > 1 && path[size - 2] != ':')
        size--;
    return svl_arena_bytes(arena, path, size);
}
