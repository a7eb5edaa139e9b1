/* Lets a migration hook read retired fields, which loading keeps as unknown fields. */
#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/codec/convert.h"
#include "core/migrate/match.h"
#include "core/migrate/migrate.h"
#include "core/record/layout_print.h"
#include "core/record/unknown.h"
#include "core/stream/reader.h"
#include "core/value/number.h"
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
    void *link = svl_unknown_link(migration->retired_->type, migration->retired_->instance);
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
static svl_retired_layout *find_retired_layout(svl_migrator *migrator, const svl_layout *layout)
{
    svl_retired_layout *found = migrator->layouts;
    while (found && found->layout != layout)
        found = found->next;
    if (found)
        return found;
    found = (svl_retired_layout *)svl_arena_allocate(migrator->arena, sizeof *found);
    svl_field_index **const indexes =
        (svl_field_index **)svl_arena_zeros(migrator->arena, layout->line_count, sizeof *indexes);
    if (!found || !indexes || !svl_plans_start(&found->plans, layout, migrator->arena))
        return NULL;
    found->next = migrator->layouts;
    found->layout = layout;
    found->indexes = indexes;
    migrator->layouts = found;
    return found;
}

static bool reserve_retired_temporary(svl_migrator *migrator, size_t size)
{
    if (size <= migrator->temporary_size)
        return true;
    migrator->temporary = svl_arena_allocate(migrator->arena, size);
    migrator->temporary_size = migrator->temporary ? size : 0;
    return migrator->temporary != NULL;
}

/* Runs the hooks and steps of a value that was just read. Those may read retired fields too, so
 * the temporary that holds the value is kept from them. */
static svl_status migrate_retired(const svl_migration *migration, const svl_type *type)
{
    svl_migrator *const migrator = migration->retired_->migrator;
    void *const value = migrator->temporary;
    const size_t size = migrator->temporary_size;
    migrator->temporary_size = 0;
    const svl_status status =
        svl_migrator_walk(migrator, type, value, migration->retired_->depth + 1, migration->error);
    migrator->temporary = value;
    migrator->temporary_size = size;
    return status;
}

svl_status svl_retired_read(const svl_migration *migration, const char *field,
                            const svl_descriptor *descriptor, void *value)
{
    svl_retired *const retired = migration->retired_;
    svl_migrator *const migrator = retired->migrator;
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
    svl_retired_layout *const layout = find_retired_layout(migrator, kept->layout);
    svl_match holder;
    if (!layout || !reserve_retired_temporary(migrator, type->size) ||
        !svl_match_line(&layout->plans, kept->layout, &kept->layout->lines[kept->line].type,
                        retired->type, &holder))
        return retired_no_memory(migration);
    /* The field was saved within the budget of a whole record, which may have been at its limit. */
    bool has_migrated = false;
    const svl_conversion conversion = {svl_unknown_cursor(kept, migration->error),
                                       stored,
                                       descriptor,
                                       kept->size > descriptor->limit ? kept->size
                                                                      : descriptor->limit,
                                       &layout->plans,
                                       !holder.stored[kept->field].is_writers_own,
                                       &has_migrated};
    svl_status status = svl_convert(&conversion, migrator->temporary);
    /* A failure of the game's own code is never an answer, whatever its status. */
    const bool has_run_game = has_migrated || status == SVL_OK;
    if (status == SVL_OK)
        status = migrate_retired(migration, type);
    if (status == SVL_OK) {
        memcpy(value, migrator->temporary, type->size);
        return SVL_OK;
    }
    svl_error_in_field(migration->error, status, field);
    if (has_run_game && retired->failure.status == SVL_OK)
        retired->failure = *migration->error;
    return svl_error_keep_failure(&retired->failure, status, migration->error);
}

/* Reads a sized number as an int or a float, or `bytes` as a string. */
static svl_status read_retired_sized(const svl_migration *migration, const svl_unknown *kept,
                                     svl_type_kind kind, void *value)
{
    const svl_field *const field = svl_unknown_field(kept);
    const svl_type_kind stored = svl_value_kind(field->type);
    const uint8_t *const bytes = (const uint8_t *)(kept + 1);
    uint64_t number;
    uint64_t wide;
    if (kind == SVL_TYPE_STRING)
        return svl_string_set_bytes((svl_string *)value, bytes + 4, kept->size - 4,
                                    migration->arena) == SVL_OK
                   ? SVL_OK
                   : retired_no_memory(migration);
    svl_copy_numbers(&number, bytes, 1, svl_kinds[stored].width);
    if (svl_number_convert(stored, &number, kind, &wide) == SVL_CLAMPED)
        return svl_error_set(migration->error, SVL_MISMATCH,
                             "the retired field %s is a uint64 that no int holds", field->name);
    memcpy(value, &wide, sizeof wide);
    return SVL_OK;
}

static svl_status read_retired_scalar(const svl_migration *migration, const char *field,
                                      svl_type_kind kind, void *value)
{
    const svl_descriptor descriptor = {svl_scalar_type(kind), 0, NULL, 0, 0, NULL, NULL};
    const svl_unknown *const kept = find_retired(migration, field);
    if (!kept)
        return SVL_NOT_FOUND;
    const svl_type_kind stored = svl_value_kind(svl_unknown_field(kept)->type);
    if (svl_is_sized(stored) && svl_kinds[stored].public_kind == svl_kinds[kind].public_kind)
        return read_retired_sized(migration, kept, kind, value);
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
    svl_migrator *const migrator = retired->migrator;
    const svl_unknown *const kept = find_retired(migration, field);
    if (!kept)
        return SVL_NOT_FOUND;
    const svl_retired_layout *const layout = find_retired_layout(migrator, kept->layout);
    svl_retired_reader **const link = migrator->free_reader;
    if (!*link)
        *link = (svl_retired_reader *)svl_arena_zeros(migrator->arena, 1, sizeof **link);
    if (!layout || !*link)
        return retired_no_memory(migration);
    svl_reader *const opened = &(*link)->reader;
    svl_nesting *const spare_nestings = opened->top.inner;
    svl_reader_start(opened, svl_unknown_cursor(kept, migration->error),
                     svl_unknown_field(kept)->type, migrator->arena);
    opened->top.inner = spare_nestings;
    opened->indexes.by_line = layout->indexes;
    opened->failure = &retired->failure;
    migrator->free_reader = &(*link)->next;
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
