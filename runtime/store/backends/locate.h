/* Locations: the text, such as "saves" or "sqlite:saves.db", that says where a store is. One that
 * was meant for a database may hold a password. The PostgreSQL library shares the inline
 * functions. */
#ifndef SVL_STORE_BACKENDS_LOCATE_H
#define SVL_STORE_BACKENDS_LOCATE_H

#include <savelore/backend.h>
#include <string.h>

/* Opens a location with the first of `count` drivers that has its scheme, or else as "memory:" or a
 * folder, which are built in. Any driver may be NULL. A game gives its drivers in
 * svl_store_options.drivers, and the command gives its own in cli/store_access.c. */
svl_status svl_backend_open(svl_backend *backend, const char *location,
                            const svl_driver *const *drivers, size_t count,
                            const svl_allocator *allocator, svl_error *error);

/* Finds whether two locations are one store. Folders and SQLite files are compared by what their
 * paths lead to, and URLs by their text. Each "memory:" is a store of its own. */
svl_status svl_location_compare(const char *first, const char *second, bool *is_same,
                                svl_arena *arena, svl_error *error);

/* Whether `text` looks like a URL or a connection string, however mistyped. A path that starts
 * with ".", a separator or a drive never does. */
bool svl_looks_like_database(const char *text);

/* Returns what follows the lower-case `word`, if `text` starts with it in any case, or NULL. */
static inline const char *svl_skip_word(const char *text, const char *word)
{
    for (; *word; text++, word++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *word)
            return NULL;
    return text;
}

/* Whether `text` starts with `key`, any blanks and "=". */
static inline bool svl_starts_with_key(const char *text, const char *key)
{
    const char *const rest = svl_skip_word(text, key);
    return rest && rest[strspn(rest, " \t")] == '=';
}

/* Returns the first "password=" or the like in `text`, or NULL. */
static inline const char *svl_find_password(const char *text)
{
    for (; *text; text++)
        if (svl_starts_with_key(text, "password") || svl_starts_with_key(text, "passwd") ||
            svl_starts_with_key(text, "pwd"))
            return text;
    return NULL;
}

#endif
