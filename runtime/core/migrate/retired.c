/* Lets a migration hook read retired fields, which loading keeps as unknown fields. */
#include "core/migrate/retired.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/codec/convert.h"
#include "core/record/layout_print.h"
#include "core/record/unknown.h"
#include "core/stream/reader.h"
#include "core/value/value.h"

/* What has been worked out about one layout. A value seldom has fields from more than one. */
typedef struct svl_retired_layout {
    struct svl_retired_layout *next;
    const svl_layout *layout;
    svl_plans plans;
    svl_field_index **indexes; /* for each line */
} svl_retired_layout;

/* A reader lasts until its hook returns, and then serves the next hook. */
typedef struct svl_retired_reader {
    struct svl_retired_reader *next;
    svl_reader reader;
} svl_retired_reader;

static svl_status retired_no_memory(const svl_migration *migration)
{
    svl_error_no_memory(migration->error);
    svl_error_keep_failure(&migration->retired_->failure, SVL_NO_MEMORY, migration->error);
    return SVL_NO_MEMORY;
}

/* Returns the address of the pointer to the field, or of the NULL at the end of the list. */
static void *find_retired_link(const svl_migration *migration, const char *name)
{
    void *link = migration->retired_->unknown;
    svl_unknown *kept = (svl_unknown *)svl_pointer_load(link);
    for (; kept && strcmp(svl_unknown_field(kept)->name, name) != 0; kept = kept->next)
        link = &kept->next;
    return link;
}

static const svl_unknown *find_retired(const svl_migration *migration, const char *name)
{
    const svl_unknown *const kept =
        (const svl_unknown *)svl_pointer_load(find_retired_link(migration, name));
    if (!kept)
        svl_error_set(migration->error, SVL_NOT_FOUND, "the save holds no retired field %s", name);
    return kept;
}

/* Adds the layout if it is new. Returns NULL for lack of memory. */
static svl_retired_layout *find_retired_layout(svl_retired *retired, const svl_layout *layout)
{
    svl_retired_layout *found = retired->layouts;
    while (found && found->layout != layout)
        found = found->next;
    if (found)
        return found;
    found = (svl_retired_layout *)svl_arena_allocate(retired->arena, sizeof *found);
    svl_field_index **const indexes =
        (svl_field_index **)svl_arena_zeros(retired->arena, layout->line_count, sizeof *indexes);
    if (!found || !indexes || !svl_plans_start(&found->plans, layout, retired->arena))
        return NULL;
    found->next = retired->layouts;
    found->layout = layout;
    found->indexes = indexes;
    retired->layouts = found;
    return found;
}

static bool reserve_retired_temporary(svl_retired *retired, size_t size)
{
    if (size <= retired->temporary_size)
        return true;
    retired->temporary = svl_arena_allocate(retired->arena, size);
    retired->temporary_size = retired->temporary ? size : 0;
    return retired->temporary != NULL;
}

svl_status svl_retired_read(const svl_migration *migration, const char *field,
                            const svl_descriptor *descriptor, void *value)
{
    svl_retired *const retired = migration->retired_;
    const svl_unknown *const kept = find_retired(migration, field);
    const svl_type *const type = descriptor->type;
    char held[128];
    char wanted[128];
    if (!kept)
        return SVL_NOT_FOUND;
    const svl_type *const stored = svl_unknown_field(kept)->type;
    if (!svl_type_matches(stored, type))
        return svl_error_set(migration->error, SVL_MISMATCH, "the retired field %s is %s, not %s",
                             field, svl_type_spell(stored, held, sizeof held),
                             svl_type_spell(type, wanted, sizeof wanted));
    svl_retired_layout *const layout = find_retired_layout(retired, kept->layout);
    if (!layout || !reserve_retired_temporary(retired, type->size))
        return retired_no_memory(migration);
    /* The field was saved within the budget of a whole record, which may have been at its limit. */
    const svl_conversion conversion = {
        svl_unknown_cursor(kept, migration->error), stored, descriptor,
        kept->size > descriptor->limit ? kept->size : descriptor->limit, &layout->plans};
    const svl_status status = svl_convert(&conversion, retired->temporary);
    if (status == SVL_OK)
        memcpy(value, retired->temporary, type->size);
    return svl_error_keep_failure(&retired->failure, status, migration->error);
}

static svl_status read_retired_scalar(const svl_migration *migration, const char *field,
                                      svl_type_kind kind, void *value)
{
    const svl_descriptor descriptor = {svl_scalar_type(kind), 0, NULL, 0, 0, NULL, NULL};
    return svl_retired_read(migration, field, &descriptor, value);
}

svl_status svl_retired_int(const svl_migration *migration, const char *field, int64_t *value)
{
    return read_retired_scalar(migration, field, SVL_TYPE_INT, value);
}

svl_status svl_retired_float(const svl_migration *migration, const char *field, double *value)
{
    return read_retired_scalar(migration, field, SVL_TYPE_FLOAT, value);
}

svl_status svl_retired_logic(const svl_migration *migration, const char *field, bool *value)
{
    return read_retired_scalar(migration, field, SVL_TYPE_LOGIC, value);
}

svl_status svl_retired_string(const svl_migration *migration, const char *field, svl_string *value)
{
    return read_retired_scalar(migration, field, SVL_TYPE_STRING, value);
}

svl_status svl_retired_open(const svl_migration *migration, const char *field, svl_reader **reader)
{
    svl_retired *const retired = migration->retired_;
    const svl_unknown *const kept = find_retired(migration, field);
    if (!kept)
        return SVL_NOT_FOUND;
    const svl_retired_layout *const layout = find_retired_layout(retired, kept->layout);
    svl_retired_reader **const link = retired->free_reader;
    if (!*link)
        *link = (svl_retired_reader *)svl_arena_zeros(retired->arena, 1, sizeof **link);
    if (!layout || !*link)
        return retired_no_memory(migration);
    svl_reader *const opened = &(*link)->reader;
    svl_nesting *const spare_nestings = opened->top.inner;
    svl_reader_start(opened, svl_unknown_cursor(kept, migration->error),
                     svl_unknown_field(kept)->type, retired->arena);
    opened->top.inner = spare_nestings;
    opened->indexes.by_line = layout->indexes;
    opened->failure = &retired->failure;
    retired->free_reader = &(*link)->next;
    *reader = opened;
    return SVL_OK;
}

/* The list belongs to the copy that is being migrated, so it can be changed in place. */
bool svl_retired_drop(const svl_migration *migration, const char *field)
{
    void *const link = find_retired_link(migration, field);
    const svl_unknown *const kept = (const svl_unknown *)svl_pointer_load(link);
    if (kept)
        svl_pointer_store(link, kept->next);
    return kept != NULL;
}
