/* A migration hook's view of retired fields, which are carried as unknown ones. */
#include "arena.h"
#include "convert.h"
#include "error.h"
#include "unknown.h"

const svl_unknown *svl_retired_find(const svl_migration *migration, const char *name)
{
    const svl_unknown *const kept =
        svl_unknown_find((const svl_unknown *)svl_pointer_load(migration->unknown_), name);
    if (!kept)
        svl_error_set(migration->error, SVL_NOT_FOUND, "the save holds no retired field %s", name);
    return kept;
}

static svl_status read_retired(const svl_migration *migration, const char *name,
                               const svl_type *type, void *value)
{
    const svl_unknown *const kept = svl_retired_find(migration, name);
    svl_arena *const arena = migration->arena;
    char held[128];
    char wanted[128];
    svl_draft draft;
    if (!kept)
        return SVL_NOT_FOUND;
    const svl_type *const stored = svl_unknown_field(kept)->type;
    if (!svl_type_matches(stored, type))
        return svl_error_set(migration->error, SVL_MISMATCH, "the retired field %s is %s, not %s",
                             name, svl_type_spell(stored, held, sizeof held),
                             svl_type_spell(type, wanted, sizeof wanted));
    if (!svl_draft_begin(&draft, type->size, arena))
        return svl_error_no_memory(migration->error);
    const svl_status status =
        svl_convert(svl_unknown_cursor(kept, migration->error), stored, type, draft.value, arena);
    return svl_draft_finish(&draft, status, value, type->size, arena);
}

svl_status svl_retired_int(const svl_migration *migration, const char *field, int64_t *value)
{
    return read_retired(migration, field, svl_scalar_type(SVL_TYPE_INT), value);
}

svl_status svl_retired_float(const svl_migration *migration, const char *field, double *value)
{
    return read_retired(migration, field, svl_scalar_type(SVL_TYPE_FLOAT), value);
}

svl_status svl_retired_logic(const svl_migration *migration, const char *field, bool *value)
{
    return read_retired(migration, field, svl_scalar_type(SVL_TYPE_LOGIC), value);
}

svl_status svl_retired_string(const svl_migration *migration, const char *field, svl_string *value)
{
    return read_retired(migration, field, svl_scalar_type(SVL_TYPE_STRING), value);
}

svl_status svl_retired_read(const svl_migration *migration, const char *field,
                            const svl_descriptor *descriptor, void *value)
{
    return read_retired(migration, field, descriptor->type, value);
}

/* The list belongs to the copy that is being migrated, so it can be changed in place. */
bool svl_retired_drop(const svl_migration *migration, const char *field)
{
    void *link = (void *)migration->unknown_;
    for (svl_unknown *kept; (kept = (svl_unknown *)svl_pointer_load(link)) != NULL;
         link = &kept->next) {
        if (strcmp(svl_unknown_field(kept)->name, field) == 0) {
            svl_pointer_store(link, kept->next);
            return true;
        }
    }
    return false;
}
