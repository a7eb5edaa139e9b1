/* Migrates a value. A first walk finds whether any instance is behind its class's version and has a
 * hook. If so, a second walk calls the hooks on a copy, so that a failure changes nothing. */
#include "core/base/error.h"
#include "core/migrate/retired.h"
#include "core/value/builder.h"

typedef struct migrator {
    const void *hooks;
    void *user;
    svl_arena *arena;
    svl_error *error;
    bool is_behind;
    svl_retired *retired; /* NULL during the first walk */
} migrator;

static svl_status call_hook(migrator *state, const svl_type *type, void *value, int64_t stored)
{
    const svl_version *const version = type->version;
    svl_error error;
    error.path[0] = error.message[0] = '\0';
    const svl_migration migration = {stored,       version->current, state->user,
                                     state->arena, &error,           state->retired};
    svl_status status = SVL_OK;
    state->retired->unknown = svl_unknown_link(type, value);
    state->retired->free_reader = &state->retired->readers;
    state->retired->failure.status = SVL_OK;
    version->call(state->hooks, value, &migration, &status);
    /* A hook that took a failed read for an absent field would lose that field's value for good. */
    if (state->retired->failure.status != SVL_OK && (status == SVL_OK || status == SVL_RESET)) {
        error = state->retired->failure;
        status = error.status;
    }
    if (status == SVL_RESET)
        return svl_value_init(type, value, state->arena) == SVL_OK
                   ? SVL_OK
                   : svl_error_no_memory(state->error);
    if (status == SVL_OK) {
        memcpy(svl_member(value, &type->fields[version->field]), &version->current, sizeof stored);
        return SVL_OK;
    }
    svl_error_set(state->error, status, "migrating %s from version %lld to %lld: %s", type->name,
                  (long long)stored, (long long)version->current,
                  error.message[0] ? error.message : svl_status_text(status));
    return error.path[0] ? svl_error_in_field(state->error, status, error.path) : status;
}

static svl_status migrate_instance(migrator *state, const svl_type *type, void *value)
{
    const svl_version *const version = type->version;
    int64_t stored;
    memcpy(&stored, svl_member(value, &type->fields[version->field]), sizeof stored);
    if (stored >= version->current || !version->call(state->hooks, NULL, NULL, NULL))
        return SVL_OK;
    state->is_behind = true;
    return state->retired ? call_hook(state, type, value, stored) : SVL_OK;
}

static svl_status migrate_value(migrator *state, const svl_type *type, void *value, uint32_t depth)
{
    if (!(type->flags & SVL_FLAG_MIGRATES) || (!state->retired && state->is_behind))
        return SVL_OK;
    if (svl_is_too_deep(type, depth))
        return svl_error_too_deep(state->error);
    const svl_array list = svl_items_of(type, value);
    for (size_t i = 0; i < list.count; i++) {
        for (uint32_t j = 0; j < type->count; j++) {
            const svl_field *const field = &type->fields[j];
            void *const member = svl_member(list.items + i * type->item_size, field);
            const svl_status status = migrate_value(state, field->type, member, depth + 1);
            if (status != SVL_OK)
                return svl_error_in_part(state->error, status, type, i, j);
        }
    }
    return type->version ? migrate_instance(state, type, value) : SVL_OK;
}

svl_status svl_value_migrate(const svl_type *type, void *value, const void *hooks, void *user,
                             bool *migrated, svl_arena *arena, svl_error *error)
{
    migrator state = {hooks, user, arena, error, false, NULL};
    svl_status status = hooks ? migrate_value(&state, type, value, 0) : SVL_OK;
    svl_temporary temporary;
    if (status == SVL_OK && state.is_behind) {
        if (!svl_temporary_begin(&temporary, type->size, arena))
            return svl_error_no_memory(error);
        status = svl_value_build(type, temporary.value, value, arena);
        if (status != SVL_OK) {
            svl_temporary_finish(&temporary, status, value, type->size, arena);
            return status == SVL_TOO_DEEP ? svl_error_too_deep(error) : svl_error_no_memory(error);
        }
        /* From here the arena is not rewound: a hook may keep what it allocated. */
        svl_retired retired = {.arena = arena};
        state.retired = &retired;
        status = migrate_value(&state, type, temporary.value, 0);
        if (status == SVL_OK)
            memcpy(value, temporary.value, type->size);
    }
    if (status == SVL_OK && migrated)
        *migrated = state.is_behind;
    return status;
}
