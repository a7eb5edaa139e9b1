/* Turns the values of a save's owners into drafts, on the game's thread. */
#include "store/session/encode.h"

#include "os/inline/clock.h"
#include "store/session/binding.h"
#include "store/session/confirm.h"
#include "store/session/entry.h"
#include "store/session/ties.h"

static svl_status encode_check_carried(svl_owner *owner, size_t index, svl_error *error)
{
    const svl_root *const root = &owner->store->context.schema.roots[index];
    svl_root_state *const state = &owner->states[index];
    const svl_status status = svl_binding_borrow(owner, index, error);
    if (status != SVL_OK)
        return status;
    const size_t carried = svl_value_carried(root->descriptor->type, state->value);
    svl_binding_forget(owner, index);
    return svl_root_state_allow_dropping(state, carried, root->name, owner, &owner->store->options,
                                         error);
}

static svl_status encode_root(svl_owner *owner, size_t index, svl_buffer *record, svl_error *error)
{
    const svl_root *const root = &owner->store->context.schema.roots[index];
    svl_root_state *const state = &owner->states[index];
    svl_status status = svl_binding_borrow(owner, index, error);
    const bool has_record = status == SVL_OK && svl_root_has(owner, index);
    if (has_record && owner->pending_saves == 0 && !owner->ties && !SVL_CONFIRM_MAY_REPEAT)
        svl_committer_lend(&owner->committer, index, record);
    if (has_record)
        status = svl_record_save(root->descriptor, state->value, state->limit, record, error);
    /* Once it is not exposed, nothing else would tell of a record that a kept pointer made. */
    state->has_record = state->has_record || (has_record && state->is_finished);
    svl_binding_forget(owner, index);
    return svl_error_in_root(error, status, root->name);
}

/* Fills the job's draft, and the owner's outbox. It encodes every root that the game has had a way
 * to change, and not only those edited since the last save: the other half of a change may have
 * gone through a pointer that the game kept. Entries are too many for that, unless the save
 * `is_thorough`. */
static svl_status encode_part(svl_job *job, bool is_thorough, svl_error *error)
{
    svl_owner *const owner = job->owner;
    const svl_schema *const schema = &owner->store->context.schema;
    svl_status status = SVL_OK;
    for (size_t i = 0; i < schema->count && status == SVL_OK; i++)
        if (owner->states[i].carried > 0 && owner->states[i].is_exposed)
            status = encode_check_carried(owner, i, error);
    if (status == SVL_OK && owner->paged)
        status = svl_paged_encode(owner, is_thorough, error);
    svl_name_copy(job->draft->group, owner->group);
    for (size_t i = 0; i < schema->count && status == SVL_OK; i++) {
        svl_stored_record *const encoded = &job->draft->roots[i];
        encoded->is_included = owner->states[i].is_exposed &&
                               !(schema->roots[i].flags & (SVL_ROOT_SESSION | SVL_ROOT_PAGED));
        encoded->record.size = 0;
        if (encoded->is_included)
            status = encode_root(owner, i, &encoded->record, error);
    }
    return status;
}

static void encode_name_owner(const svl_owner *owner, svl_status status, svl_error *error)
{
    const svl_error cause = *error;
    svl_error_set(error, status, "cannot save '%.100s' for its trade: %s", owner->link.name,
                  cause.message);
    memcpy(error->path, cause.path, sizeof error->path);
}

static void encode_hand_over(svl_job *part)
{
    svl_owner *const owner = part->owner;
    part->serial = ++owner->serial;
    if (owner->paged)
        svl_entry_messages_move(&part->messages, &owner->paged->outbox);
    if (part->slot)
        return;
    part->encoded_at = svl_clock_steady();
    owner->saved_serial = part->serial;
    owner->unsaved_since = owner->unsaved_since > 0 ? owner->unsaved_since : owner->edited_at;
    owner->edited_at = 0;
}

svl_status svl_job_encode(svl_job *job, bool is_blocking, svl_error *error)
{
    const bool is_tied = job->owner->ties && !job->slot;
    svl_status status =
        !is_tied || svl_ties_gather(job, is_blocking) ? SVL_OK : svl_error_no_memory(error);
    /* Half of a trade may have gone through a kept pointer into an entry. */
    const bool is_thorough = is_blocking || job->is_last || job->next_part;
    for (svl_job *part = job; part && status == SVL_OK; part = part->next_part) {
        status = encode_part(part, is_thorough, error);
        if (status != SVL_OK && job->next_part && error)
            encode_name_owner(part->owner, status, error);
    }
    if (status != SVL_OK) {
        svl_ties_finish(job);
        return status;
    }
    for (svl_job *part = job; part; part = part->next_part) {
        part->owner->pending_saves += part != job;
        encode_hand_over(part);
    }
    return SVL_OK;
}
