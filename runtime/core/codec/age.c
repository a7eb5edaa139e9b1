/* Whether a record's writer was an older or a newer build. A schema only ever grows, so whichever
 * side declares something that the other does not is the later one. */
#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/record/frame.h"
#include "core/record/layout_print.h"

/* A name is first in use and later retired. A name table holds pointers, so each stage is an
 * address, and the later stage has the higher one. */
static const char name_stages[2] = {'u', 'r'};
#define NAME_IN_USE (&name_stages[0])
#define NAME_RETIRED (&name_stages[1])

/* Adds the names of the type's first `count` fields or values, and of its retired fields. */
static bool list_names(const svl_type *type, uint32_t count, svl_name_table *names,
                       svl_arena *arena)
{
    for (uint32_t i = 0; i < count; i++)
        if (!svl_name_table_set(names, type->fields[i].name, NAME_IN_USE, arena))
            return false;
    for (const char *at = type->retired; at && *at;) {
        svl_string name;
        if (svl_string_set_bytes(&name, at + 2, strcspn(at + 2, " "), arena) != SVL_OK ||
            !svl_name_table_set(names, name.data, NAME_RETIRED, arena))
            return false;
        at += 2 + name.size;
    }
    return true;
}

/* Whether `a` has a name that `b` lacks, or has retired one that `b` still uses. */
static bool is_ahead(const svl_name_table *a, const svl_name_table *b)
{
    const char *name;
    for (size_t at = 0; (name = svl_name_table_next(a, &at)) != NULL;) {
        const char *const theirs = (const char *)svl_name_table_get(b, name);
        if (!theirs || theirs < (const char *)svl_name_table_get(a, name))
            return true;
    }
    return false;
}

/* Lists what the record's writer declared: its first line, or for a union, each of its own. */
static bool list_declared(const svl_line *first, bool is_union, svl_name_table *names,
                          svl_arena *arena)
{
    const uint32_t count = is_union && first->type.kind == SVL_TYPE_CLASS ? first->shape_count : 1;
    for (uint32_t i = 0; i < count; i++) {
        const svl_line *const line = first->shapes[i];
        if (!(line->type.flags & SVL_FLAG_CARRIED) &&
            !list_names(&line->type, line->own_count, names, arena))
            return false;
    }
    return true;
}

static bool compare_line(const svl_line *line, const svl_type *own, int *age, svl_arena *arena)
{
    svl_name_table ours = {NULL, 0, 0};
    svl_name_table theirs = {NULL, 0, 0};
    if (!list_names(own, own->count, &ours, arena) ||
        !list_declared(line, own->kind == SVL_TYPE_UNION, &theirs, arena))
        return false;
    const bool both_versioned = own->version && line->type.version;
    if (is_ahead(&ours, &theirs) ||
        (both_versioned && own->version->current > line->version.current))
        *age |= SVL_AGE_OLDER;
    if (is_ahead(&theirs, &ours) ||
        (both_versioned && own->version->current < line->version.current))
        *age |= SVL_AGE_NEWER;
    return true;
}

/* A type that only one side has can be ignored, since it came with a field that the other lacks. */
static bool compare_layout(const svl_layout *layout, const svl_type *type, int *age,
                           svl_arena *arena)
{
    svl_printer printer = svl_printer_new(arena);
    svl_closure named = {NULL, 0, {NULL, 0, 0}};
    if (svl_print_layout(&printer, type, SIZE_MAX, &named, arena) != SVL_OK)
        return false;
    for (size_t i = 0; i < named.count; i++) {
        const svl_type *const own = named.types[i];
        const svl_line *const line =
            svl_is_sized(own->kind)
                ? NULL
                : (const svl_line *)svl_name_table_get(&layout->names, own->name);
        if (line && !(line->type.flags & SVL_FLAG_CARRIED) && !compare_line(line, own, age, arena))
            return false;
    }
    return true;
}

svl_status svl_record_age(const svl_descriptor *descriptor, const void *data, size_t size,
                          svl_age *age, svl_arena *arena, svl_error *error)
{
    const svl_arena mark = *arena;
    svl_cursor cursor;
    int found = SVL_AGE_SAME;
    svl_status status = svl_record_open(descriptor->type, data, size, &cursor, arena, error);
    if (status == SVL_OK && !compare_layout(cursor.layout, descriptor->type, &found, arena))
        status = svl_error_no_memory(error);
    if (status == SVL_OK)
        *age = (svl_age)found;
    svl_arena_rewind(arena, &mark);
    return status;
}
