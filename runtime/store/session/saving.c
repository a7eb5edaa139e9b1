/* Saving, autosaving and leaving. The game's thread encodes, and the committer does the rest. */
#include "store/session/saving.h"

#include "store/commit/rotation.h"
#include "store/session/confirm.h"
#include "store/session/encode.h"
#include "store/session/jobs.h"
#include "store/session/leases.h"
#include "store/session/owner.h"
#include "store/session/ties.h"

/* ---- Jobs ---- */

static void saving_run(svl_task *task)
{
    svl_job *const job = (svl_job *)task;
    svl_committer *const committer = &job->owner->committer;
    svl_outcome *const outcome = &job->outcome;
    /* An autosave with nothing to write reports no success, so it need not verify the save. */
    const bool verifies =
        job != &job->owner->autosave && job->owner->store->options.mode != SVL_MODE_OFF;
    for (svl_job *part = job; part; part = part->next_part)
        if (part->owner->committer.entries)
            svl_entry_messages_move(&part->owner->committer.entries->inbox, &part->messages);
    if (job->slot)
        outcome->status = svl_committer_save_as(committer, job->draft, job->slot, &outcome->error);
    else if (job->is_rehearsal)
        svl_committer_rehearse(committer, job->draft, outcome);
    else if (!svl_ties_save(job))
        svl_committer_save(committer, job->draft, verifies, outcome);
    if (outcome->status == SVL_OK && job->rotates && verifies)
        outcome->status = svl_rotation_verify(committer, &outcome->error);
    if (outcome->status == SVL_OK && job->rotates && committer->rotation.is_behind) {
        outcome->had_changes = true;
        outcome->status = svl_rotation_save(committer, &outcome->error);
    }
    if (outcome->status == SVL_OK && job->misused)
        outcome->status = svl_misuse_report(job->misused, &outcome->error);
    if (outcome->status == SVL_OK && job->kind == SVL_EVENT_LEAVE)
        svl_committer_release(committer);
}

/* Later saves pass over each root that the game had finished editing before this one. */
static void saving_close_finished(const svl_job *job)
{
    for (size_t i = 0; i < job->owner->store->context.schema.count; i++) {
        svl_root_state *const state = &job->owner->states[i];
        if (state->is_finished && state->finished_at < job->serial &&
            !(job->owner->store->context.schema.roots[i].flags & SVL_ROOT_SESSION))
            state->is_exposed = false;
    }
}

static void saving_count(svl_store *store, svl_status status, bool has_written)
{
    store->stats.saves += status == SVL_OK && has_written;
    store->stats.failed_saves += status != SVL_OK;
    store->stats.conflicts += status == SVL_CONFLICT;
}

/* A save that was encoded later has only later edits. A failed save may hold changes that were made
 * through a kept pointer, and that no edit has dated. */
static void saving_note_age(const svl_job *part)
{
    svl_owner *const owner = part->owner;
    if (part->outcome.status != SVL_OK) {
        if (owner->unsaved_since == 0 && owner->edited_at == 0 && part->outcome.had_changes)
            owner->unsaved_since = part->encoded_at;
    } else if (part->serial == owner->saved_serial) {
        owner->unsaved_since = 0;
    } else if (owner->unsaved_since > 0 && owner->unsaved_since < part->encoded_at) {
        owner->unsaved_since = part->encoded_at;
    }
}

static void saving_finish_part(const svl_job *part)
{
    svl_owner *const owner = part->owner;
    const svl_outcome *const outcome = &part->outcome;
    svl_job *const notice = &owner->backup_notice;
    saving_count(owner->store, outcome->status,
                 (outcome->had_changes || part->slot) && !part->is_rehearsal);
    if (!part->slot)
        saving_note_age(part);
    if (outcome->status == SVL_OK && !part->slot)
        saving_close_finished(part);
    if (outcome->backup.status != SVL_OK && !notice->is_pending) {
        notice->outcome.status = outcome->backup.status;
        notice->outcome.error = outcome->backup;
        svl_job_start(notice, owner, NULL, NULL);
    }
}

static bool saving_finish(svl_job *job)
{
    svl_owner *const owner = job->owner;
    owner->pending_saves -= job->is_pending;
    saving_finish_part(job);
    for (const svl_job *part = job->next_part; part; part = part->next_part) {
        part->owner->pending_saves--;
        saving_finish_part(part);
    }
    svl_ties_finish(job);
    if (job->kind == SVL_EVENT_LEAVE && job->outcome.status == SVL_OK)
        svl_owner_remove(owner);
    else if (job->kind == SVL_EVENT_LEAVE)
        owner->phase = SVL_OWNER_JOINED;
    return true;
}

/* Checks a save or a leave, and sets `job->slot` to NULL if that names the owner's own slot. */
static svl_status saving_resolve_target(svl_job *job, const svl_owner *owner, svl_error *error)
{
    const char *const own = owner->link.name;
    const bool is_global = owner == owner->store->globals;
    if (svl_owner_check(owner, error) != SVL_OK)
        return SVL_INVALID;
    if (owner->is_visited)
        return svl_error_set(error, SVL_INVALID, "the sweep saves this owner after its visit");
    if (job->kind == SVL_EVENT_LEAVE) {
        job->is_last = true;
        job->rotates = !own && owner->committer.rotation.count > 0;
        return is_global ? svl_error_set(error, SVL_INVALID, "the global roots cannot leave")
                         : SVL_OK;
    }
    if (job->slot && own && strcmp(job->slot, own) == 0)
        job->slot = NULL;
    if (!job->slot)
        return own ? SVL_OK
                   : svl_error_set(error, SVL_INVALID,
                                   "a temporary owner has no save of its own: use svl_save_as");
    if (is_global || job->slot[0] == '\0')
        return svl_error_set(error, SVL_INVALID, "the global roots are not a slot's");
    return svl_slot_check_free(owner->store, job->slot, error);
}

/* Whether the job is a temporary owner's leaving, which saves nothing unless it has a rotation. */
static bool saving_discards(const svl_job *job, const svl_owner *owner)
{
    return job->kind == SVL_EVENT_LEAVE && !owner->link.name && !job->rotates;
}

/* A change to a spare value fails only one save, so that the next one can let the owner leave. It
 * does not fail a trade, which the game would take for a reason to undo what has been stored. */
static void saving_take_misuse(svl_job *job, svl_owner *owner)
{
    if (job->ties && job->kind != SVL_EVENT_LEAVE)
        return;
    job->misused = owner->misused;
    owner->misused = NULL;
}

static svl_status saving_now(svl_owner *owner, svl_event_kind kind, const char *slot,
                             svl_error *error)
{
    svl_job job = {.owner = owner, .kind = kind, .draft = owner->autosave.draft, .slot = slot};
    svl_status status = saving_resolve_target(&job, owner, error);
    if (status != SVL_OK)
        return status;
    if (!saving_discards(&job, owner)) {
        svl_store_drain(owner->store);
        status = svl_job_encode(&job, true, error);
        if (status != SVL_OK) {
            saving_count(owner->store, status, false);
            return status;
        }
        saving_take_misuse(&job, owner);
        svl_confirm_begin(owner, job.slot);
        saving_run(&job.task);
        job.outcome.status =
            svl_confirm_end(owner, job.slot, job.outcome.status, &job.outcome.error);
    }
    saving_finish(&job);
    job.outcome.error.status = job.outcome.status;
    return svl_pass_error(job.outcome.status, &job.outcome.error, error);
}

static svl_status saving_later(svl_owner *owner, svl_job *job, bool (*finish)(svl_job *job),
                               svl_error *error)
{
    svl_status status = job ? saving_resolve_target(job, owner, error) : svl_error_no_memory(error);
    if (status == SVL_OK && !saving_discards(job, owner)) {
        job->owner = owner;
        job->draft = svl_snapshot_create(&owner->store->context);
        status = job->draft ? svl_job_encode(job, false, error) : svl_error_no_memory(error);
        saving_count(owner->store, status, false);
    }
    if (status != SVL_OK) {
        svl_job_free(job);
        return status;
    }
    saving_take_misuse(job, owner);
    if (job->kind == SVL_EVENT_LEAVE)
        owner->phase = SVL_OWNER_LEAVING;
    owner->pending_saves++;
    svl_job_start(job, owner, job->draft ? saving_run : NULL, finish);
    return SVL_OK;
}

/* ---- On request ---- */

svl_status svl_save(svl_owner *owner, svl_error *error)
{
    return saving_now(owner, SVL_EVENT_SAVE, NULL, error);
}

svl_status svl_save_as(svl_owner *owner, const char *slot, svl_error *error)
{
    if (svl_name_check(slot, "slot", error) != SVL_OK)
        return SVL_INVALID;
    return saving_now(owner, SVL_EVENT_SAVE, slot, error);
}

svl_status svl_save_async(svl_owner *owner, const char *slot, svl_callback *done, void *user,
                          svl_error *error)
{
    return saving_later(owner, svl_job_create(owner->store, SVL_EVENT_SAVE, done, user, slot),
                        saving_finish, error);
}

svl_status svl_leave(svl_owner *owner, svl_error *error)
{
    return saving_now(owner, SVL_EVENT_LEAVE, NULL, error);
}

svl_status svl_leave_async(svl_owner *owner, svl_callback *done, void *user, svl_error *error)
{
    return saving_later(owner, svl_job_create(owner->store, SVL_EVENT_LEAVE, done, user, NULL),
                        saving_finish, error);
}

static bool saving_finish_unheard(svl_job *job)
{
    saving_finish(job);
    *(svl_outcome *)job->user = job->outcome;
    ((svl_outcome *)job->user)->error.status = job->outcome.status;
    return false;
}

svl_status svl_owner_save_unheard(svl_owner *owner, svl_unheard what, svl_outcome *outcome)
{
    const svl_event_kind kind = what == SVL_UNHEARD_SAVE ? SVL_EVENT_SAVE : SVL_EVENT_LEAVE;
    svl_job *const job = svl_job_create(owner->store, kind, NULL, outcome, NULL);
    if (job) {
        job->is_rehearsal = what == SVL_UNHEARD_REHEARSAL;
        job->is_last = true;
    }
    return outcome->status = saving_later(owner, job, saving_finish_unheard, &outcome->error);
}

svl_status svl_checkpoint(svl_owner *owner, const char *name, svl_error *error)
{
    if (svl_name_check(name, "checkpoint", error) != SVL_OK)
        return SVL_INVALID;
    if (name[0] == '\0' || name[0] == '@')
        return svl_error_set(error, SVL_INVALID,
                             "a checkpoint's name cannot be empty or start with '@'");
    svl_store_drain(owner->store);
    svl_confirm_begin(owner, NULL);
    svl_status status = svl_save(owner, error);
    if (status == SVL_OK) {
        svl_store_drain(owner->store);
        status = svl_committer_checkpoint(&owner->committer, name, error);
    }
    return svl_confirm_end(owner, NULL, status, error);
}

svl_status svl_owner_set_group(svl_owner *owner, const char *group, svl_error *error)
{
    if (svl_name_check(group, "group", error) != SVL_OK)
        return SVL_INVALID;
    if (strcmp(owner->group, group) != 0)
        svl_owner_note_edit(owner);
    svl_name_copy(owner->group, group);
    return SVL_OK;
}

/* ---- Autosave ---- */

static bool saving_finish_autosave(svl_job *job)
{
    const svl_status status = job->outcome.status;
    job->owner->has_failed = status != SVL_OK && status != SVL_CONFLICT;
    saving_finish(job);
    return job->owner->has_failed || (job->outcome.had_changes && job->owner->link.name) ||
           (job->outcome.had_changes && job->rotates);
}

void svl_owner_tick_autosave(svl_owner *owner, double seconds)
{
    const svl_store_options *const options = &owner->store->options;
    svl_job *const job = &owner->autosave;
    const bool is_timed = options->autosave != SVL_AUTOSAVE_OFF || owner->has_failed;
    owner->unsaved_seconds = is_timed ? owner->unsaved_seconds + seconds : 0;
    if (owner->unsaved_seconds >= options->autosave_seconds)
        owner->is_due = true;
    const bool follows_edit = options->autosave == SVL_AUTOSAVE_FRAME && owner->is_dirty;
    /* Only one autosave is pending at a time, so that stale ones cannot pile up in a stall. */
    if (!(owner->is_due || follows_edit) || owner->is_held || job->is_pending)
        return;
    job->rotates = owner->is_due && owner->committer.rotation.count > 0;
    if (owner->is_due)
        owner->unsaved_seconds = 0;
    owner->is_due = owner->is_dirty = false;
    if (!owner->link.name && !job->rotates)
        return;
    job->outcome.backup.status = SVL_OK;
    job->owner = owner;
    job->outcome.status = svl_job_encode(job, false, &job->outcome.error);
    owner->pending_saves++;
    svl_job_start(job, owner, job->outcome.status == SVL_OK ? saving_run : NULL,
                  saving_finish_autosave);
}

void svl_autosave_hold(svl_owner *owner, bool hold)
{
    owner->is_held = hold;
}

void svl_autosave_now(svl_owner *owner)
{
    owner->is_due = true;
}

svl_status svl_autosave_rotate(svl_owner *owner, const char *prefix, unsigned count,
                               svl_error *error)
{
    if (count > 0 && svl_name_check(prefix, "rotation", error) != SVL_OK)
        return SVL_INVALID;
    if (count > 100 || (count > 0 && strlen(prefix) > SVL_MAX_NAME_BYTES - 3))
        return svl_error_set(error, SVL_INVALID,
                             "a rotation has at most 100 slots, and a prefix of at most %d bytes",
                             SVL_MAX_NAME_BYTES - 3);
    if (owner == owner->store->globals)
        return svl_error_set(error, SVL_INVALID, "the global roots are not a slot's");
    svl_rotation *const rotation = &owner->committer.rotation;
    svl_store_drain(owner->store);
    svl_name_copy(rotation->prefix, count > 0 ? prefix : "");
    rotation->count = count;
    rotation->next = rotation->last = 0;
    return SVL_OK;
}
