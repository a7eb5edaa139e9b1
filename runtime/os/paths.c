/* Paths, and how any name is spelled as part of one. */
#include "os/paths.h"

#include <savelore/files.h>
#include <string.h>

#ifdef _WIN32
#define PATH_SEPARATORS "\\/"
#else
#define PATH_SEPARATORS "/"
#endif

/* A shortened stem is the start of the spelling, "=" and 16 hex digits. */
enum {
    STEM_KEPT_BYTES = SVL_MAX_STEM_BYTES - 17
};

static const char stem_digits[] = "0123456789abcdef";
static const char stem_of_nothing[] = "%global";

static bool stem_is_plain(unsigned char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '-' ||
           byte == '_' || byte == '@';
}

/* Windows takes these names for devices, whatever follows the dot. */
static bool stem_is_device(const char *name)
{
    if (strncmp(name, "com", 3) == 0 || strncmp(name, "lpt", 3) == 0)
        return name[3] >= '0' && name[3] <= '9' && name[4] == '\0';
    return strcmp(name, "con") == 0 || strcmp(name, "prn") == 0 || strcmp(name, "aux") == 0 ||
           strcmp(name, "nul") == 0;
}

static void stem_shorten(svl_stem *stem, const char *name)
{
    uint64_t hash = 0xCBF29CE484222325U; /* FNV-1a */
    for (const char *at = name; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001B3U;
    stem->text[STEM_KEPT_BYTES] = '=';
    for (size_t i = SVL_MAX_STEM_BYTES - 1; i > STEM_KEPT_BYTES; i--, hash >>= 4)
        stem->text[i] = stem_digits[hash & 15];
    stem->shortened = true;
}

/* With no capitals and nothing beyond ASCII, a file system that ignores case or normalizes Unicode
 * has nothing to confuse. */
svl_stem svl_stem_of(const char *name)
{
    svl_stem stem = {"", false};
    if (!name[0])
        memcpy(stem.text, stem_of_nothing, sizeof stem_of_nothing);
    size_t size = 0;
    for (const char *at = name; *at && !stem.shortened; at++) {
        const unsigned char byte = (unsigned char)*at;
        char spelling[3] = {'%', stem_digits[byte >> 4], stem_digits[byte & 15]};
        size_t count = 3;
        if (byte >= 'A' && byte <= 'Z') {
            spelling[0] = '+';
            spelling[1] = (char)(byte - 'A' + 'a');
            count = 2;
        } else if (stem_is_plain(byte) && !(at == name && stem_is_device(name))) {
            spelling[0] = *at;
            count = 1;
        }
        if (size + count > SVL_MAX_STEM_BYTES) {
            stem_shorten(&stem, name);
        } else {
            memcpy(stem.text + size, spelling, count);
            size += count;
        }
    }
    return stem;
}

static unsigned stem_digit_value(char digit)
{
    return (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10) & 15;
}

bool svl_stem_read(const char *file_name, const char *ending, svl_stem *name)
{
    const size_t size = strcspn(file_name, ".");
    if (size > SVL_MAX_STEM_BYTES || strcmp(file_name + size, ending) != 0)
        return false;
    svl_stem stem = {"", size == SVL_MAX_STEM_BYTES && file_name[STEM_KEPT_BYTES] == '='};
    memcpy(stem.text, file_name, size);
    *name = stem;
    if (stem.shortened)
        return true;
    char *out = name->text;
    for (const char *at = stem.text + (strcmp(stem.text, stem_of_nothing) ? 0 : size); *at; at++) {
        if (at[0] == '+' && at[1]) {
            *out++ = (char)(*++at - 'a' + 'A');
        } else if (at[0] == '%' && at[1] && at[2]) {
            *out++ = (char)(stem_digit_value(at[1]) << 4 | stem_digit_value(at[2]));
            at += 2;
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    /* Anything that this library would not have spelled so is someone else's file. */
    const svl_stem again = svl_stem_of(name->text);
    return strcmp(again.text, stem.text) == 0;
}

const char *svl_path_join(svl_arena *arena, const char *first, const char *second,
                          const char *third)
{
    if (!first)
        return NULL;
    const size_t sizes[] = {strlen(first), strlen(second), strlen(third)};
    char *const path = (char *)svl_arena_zeros(arena, sizes[0] + sizes[1] + sizes[2] + 1, 1);
    if (path) {
        memcpy(path, first, sizes[0]);
        memcpy(path + sizes[0], second, sizes[1]);
        memcpy(path + sizes[0] + sizes[1], third, sizes[2]);
    }
    return path;
}

const char *svl_path_parent(svl_arena *arena, const char *path)
{
    if (!path)
        return NULL;
    size_t size = strlen(path);
    while (size > 0 && strchr(PATH_SEPARATORS, path[size - 1]))
        size--;
    while (size > 0 && !strchr(PATH_SEPARATORS, path[size - 1]))
        size--;
    /* A root, as in "/" and "C:\", keeps its separator. */
    if (size > 1 && path[size - 2] != ':')
        size--;
    return svl_arena_bytes(arena, path, size);
}

svl_status svl_path_make_parents(const svl_system *system, const char *path, svl_arena *arena,
                                 svl_error *error)
{
    const char *const folder = svl_path_parent(arena, path);
    const char *const above = svl_path_parent(arena, folder);
    if (!above)
        return svl_error_no_memory(error);
    svl_status status = system->make_folder(system->user, folder, error);
    if (status == SVL_NOT_FOUND && above[0]) {
        status = svl_path_make_parents(system, folder, arena, error);
        if (status == SVL_OK)
            status = system->make_folder(system->user, folder, error);
    }
    if (status != SVL_OK)
        return status == SVL_CONFLICT ? SVL_OK : status;
    status = system->sync_folder(system->user, above, error);
    /* Or the next try would take the folder for a durable one. */
    if (status != SVL_OK)
        system->remove_folder(system->user, folder);
    return status;
}

svl_status svl_files_user_folder(const char *game, const char **folder, svl_arena *arena,
                                 svl_error *error)
{
    if (!game || !game[0])
        return svl_error_set(error, SVL_INVALID, "a save folder needs the game's name");
    const char *base = NULL;
    const svl_status status = svl_path_user_data(&base, arena, error);
    if (status != SVL_OK)
        return status;
    const char separator[] = {PATH_SEPARATORS[0], '\0'};
    const char *const path = svl_path_join(arena, base, separator, game);
    if (!path)
        return svl_error_no_memory(error);
    *folder = path;
    return SVL_OK;
}
