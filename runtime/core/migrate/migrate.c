/* Runs a value's hooks and steps. A first walk finds whether any is due. If so, a second walk calls
 * them on a copy, so that a failure changes nothing. */
#include "core/migrate/migrate.h"

#include <savelore/internal/migrations.h>

#include "core/base/error.h"
#include "core/value/builder.h"

/* The version up to which a class's hook migrates. Its declared steps go on from there. */
static int64_t last_hook_version(const svl_type *type)
{
    if (type->flags & SVL_FLAG_STEPS)
        return ((const svl_stepped_version *)(const void *)type->version)->first_from;
    return type->version->current;
}

/* Calls the hook, or else the next step, and sets the instance's new version. */
static svl_status call_migration(svl_retired *call, int64_t from, svl_error *failure)
{
    svl_migrator *const state = call->migrator;
    const svl_type *const type = call->type;
    const bool is_hook = from < last_hook_version(type);
    const int64_t to = is_hook ? last_hook_version(type) : from + 1;
    svl_error error;
    error.path[0] = error.message[0] = '\0';
    const svl_migration migration = {from, to, state->user, state->arena, &error, call};
    struct svl_retired_reader **const free_reader = state->free_reader;
    svl_status status = SVL_OK;
    call->failure.status = SVL_OK;
    if (is_hook)
        type->version->call(state->hooks, call->instance, &migration, &status);
    else
        status = ((const svl_stepped_version *)(const void *)type->version)
                     ->step(call->instance, &migration);
    state->free_reader = free_reader;
    /* A hook that took a failed read for an absent field would lose that field's value for good. */
    if (call->failure.status != SVL_OK && (status == SVL_OK || status == SVL_RESET)) {
        error = call->failure;
        status = error.status;
    }
    if (status == SVL_RESET)
        return svl_value_init(type, call->instance, state->arena) == SVL_OK
                   ? SVL_OK
                   : svl_error_no_memory(failure);
    if (status == SVL_OK) {
        memcpy(svl_member(call->instance, &type->fields[type->version->field]), &to, sizeof to);
        return SVL_OK;
    }
    svl_error_set(failure, status, "migrating %s from version %lld to %lld: %s", type->name,
                  (long long)from, (long long)to,
                  error.message[0] ? error.message : svl_status_text(status));
    return error.path[0] ? svl_error_in_field(failure, status, error.path) : status;
}

static svl_status migrate_instance(svl_migrator *state, const svl_type *type, void *value,
                                   uint32_t depth, svl_error *error)
{
    int64_t stored = svl_version_of(type, value);
    if (stored >= type->version->current ||
        (stored < last_hook_version(type) &&
         !(state->hooks && type->version->call(state->hooks, NULL, NULL, NULL))))
        return SVL_OK;
    state->is_due = true;
    svl_retired call;
    call.migrator = state;
    call.type = type;
    call.instance = value;
    call.depth = depth;
    svl_status status = SVL_OK;
    while (state->may_run && status == SVL_OK && stored < type->version->current) {
        status = call_migration(&call, stored, error);
        stored = svl_version_of(type, value);
    }
    return status;
}

svl_status svl_migrator_walk(svl_migrator *state, const svl_type *type, void *value, uint32_t depth,
                             svl_error *error)
{
    if (!(type->flags & (state->hooks ? SVL_FLAG_MIGRATES : SVL_FLAG_STEPS)) ||
        (state->is_due && !state->may_run))
        return SVL_OK;
    if (svl_is_too_deep(type, depth))
        return svl_error_too_deep(error);
    const svl_items list = svl_items_of(type, value);
    for (size_t i = 0; i < list.count; i++) {
        for (uint32_t j = list.first; j < list.end; j++) {
            const svl_field *const field = &type->fields[j];
            if (field->flags & SVL_FIELD_LEGACY)
                continue;
            void *const member = svl_member(list.items + i * type->item_size, field);
            const svl_status status =
                svl_migrator_walk(state, field->type, member, depth + 1, error);
            if (status != SVL_OK)
                return svl_error_in_part(error, status, type, i, j);
        }
    }
    return type->version ? migrate_instance(state, type, value, depth, error) : SVL_OK;
}

svl_status svl_value_migrate(const svl_type *type, void *value, const void *hooks, void *user,
                             bool *migrated, svl_arena *arena, svl_error *error)
{
    struct svl_retired_reader *readers = NULL;
    svl_migrator state = {hooks, user, arena, false, false, NULL, &readers, NULL, 0};
    svl_status status = svl_migrator_walk(&state, type, value, 0, error);
    svl_temporary temporary;
    if (status == SVL_OK && state.is_due) {
        if (!svl_temporary_begin(&temporary, type->size, arena))
            return svl_error_no_memory(error);
        status = svl_value_build(type, temporary.value, value, arena);
        if (status != SVL_OK) {
            svl_temporary_finish(&temporary, status, value, type->size, arena);
            return status == SVL_TOO_DEEP ? svl_error_too_deep(error) : svl_error_no_memory(error);
        }
        /* From here the arena is not rewound: a hook may keep what it allocated. */
        state.may_run = true;
        status = svl_migrator_walk(&state, type, temporary.value, 0, error);
        if (status == SVL_OK)
            memcpy(value, temporary.value, type->size);
    }
    if (status == SVL_OK && migrated)
        *migrated = state.is_due;
    return status;
}
