/* The game's thread keeps the ties, and learns late that a commit has settled one. So a save takes
 * a draft of every owner that may still be tied, and decides on the store's thread which it needs.
 */
#include "store/session/ties.h"

#include "store/session/jobs.h"
#include "store/session/owner.h"

typedef struct svl_tie_member {
    struct ties_tie *tie;
    svl_owner *owner;            /* NULL once it has left the tie */
    struct svl_tie_member *next; /* in the owner's list */
} svl_tie_member;

typedef struct ties_tie {
    svl_arena arena;
    size_t references; /* one for each member and each use */
    svl_tie_member *members;
    size_t count;
    uint64_t gathered; /* the store's `gathering`, once that search has been here */
    bool is_broken;    /* a member was dropped */
    bool is_settled;   /* only the thread that is running the store's jobs uses this */
} ties_tie;

/* A tie, as it was when a part of a save was encoded. */
typedef struct svl_tie_use {
    struct svl_tie_use *next;
    ties_tie *tie;
    bool is_broken;
} svl_tie_use;

static void ties_unref(ties_tie *tie)
{
    if (--tie->references == 0)
        svl_object_free(tie);
}

bool svl_ties_add(svl_owner *const *owners, size_t count)
{
    ties_tie *const tie =
        (ties_tie *)svl_object_create(&owners[0]->store->arena.allocator, sizeof *tie);
    if (tie)
        tie->members = (svl_tie_member *)svl_arena_array(&tie->arena, count, sizeof *tie->members);
    if (!tie || !tie->members) {
        svl_object_free(tie);
        return false;
    }
    tie->references = tie->count = count;
    for (size_t i = 0; i < count; i++) {
        tie->members[i] = (svl_tie_member){tie, owners[i], owners[i]->ties};
        owners[i]->ties = &tie->members[i];
    }
    return true;
}

static void ties_remove_member(svl_tie_member *member)
{
    svl_tie_member **from = &member->owner->ties;
    while (*from != member)
        from = &(*from)->next;
    *from = member->next;
    member->owner = NULL;
}

void svl_ties_drop(svl_owner *owner)
{
    for (svl_tie_member *member = owner->ties, *next; member; member = next) {
        next = member->next;
        member->owner = NULL;
        member->tie->is_broken = true;
        ties_unref(member->tie);
    }
    owner->ties = NULL;
}

/* ---- Gathering ---- */

/* Adds a part after `after`, unless this search has met the owner already. */
static bool ties_add_part(svl_job *after, svl_owner *owner)
{
    svl_store *const store = owner->store;
    if (owner->gathered == store->gathering)
        return true;
    svl_job *const part = svl_job_create(store, SVL_EVENT_SAVE, NULL, NULL, NULL);
    if (!part)
        return false;
    owner->gathered = store->gathering;
    owner->references++;
    part->owner = owner;
    part->next_part = after->next_part;
    after->next_part = part;
    part->draft = svl_snapshot_create(&store->context);
    return part->draft != NULL;
}

static bool ties_use(svl_job *part, ties_tie *tie, svl_arena *arena)
{
    const svl_store *const store = part->owner->store;
    svl_tie_use *const use = (svl_tie_use *)svl_arena_allocate(arena, sizeof *use);
    if (!use)
        return false;
    *use = (svl_tie_use){part->ties, tie, tie->is_broken};
    part->ties = use;
    tie->references++;
    for (size_t i = 0; i < tie->count && tie->gathered != store->gathering; i++)
        if (tie->members[i].owner && !ties_add_part(part, tie->members[i].owner))
            return false;
    tie->gathered = store->gathering;
    return true;
}

bool svl_ties_gather(svl_job *job)
{
    job->tie_memory.allocator = job->owner->store->arena.allocator;
    job->owner->gathered = ++job->owner->store->gathering;
    for (svl_job *part = job; part; part = part->next_part)
        for (const svl_tie_member *member = part->owner->ties; member; member = member->next)
            if (!ties_use(part, member->tie, &job->tie_memory))
                return false;
    return true;
}

/* ---- On the store's thread ---- */

static bool ties_need_part(const svl_job *part, bool *is_broken)
{
    bool is_needed = false;
    for (const svl_tie_use *use = part->ties; use; use = use->next) {
        is_needed = is_needed || !use->tie->is_settled;
        *is_broken = *is_broken || (use->is_broken && !use->tie->is_settled);
    }
    return is_needed;
}

/* To the game, SVL_CONFLICT means that every side was kept, so any other failure comes first. */
static void ties_take_outcomes(svl_job *job)
{
    for (const svl_job *part = job->next_part; part; part = part->next_part) {
        if (job->outcome.status == SVL_CONFLICT && part->outcome.status != SVL_OK &&
            part->outcome.status != SVL_CONFLICT)
            job->outcome.status =
                svl_pass_error(part->outcome.status, &part->outcome.error, &job->outcome.error);
    }
}

bool svl_ties_save(svl_job *job)
{
    bool is_broken = false;
    if (!ties_need_part(job, &is_broken))
        return false;
    svl_arena arena = svl_arena_with(job->owner->store->arena.allocator);
    svl_change *changes = NULL;
    svl_change **end = &changes;
    for (svl_job *part = job; part && end; part = part->next_part) {
        if (!ties_need_part(part, &is_broken))
            continue;
        svl_change *const change = (svl_change *)svl_arena_zeros(&arena, 1, sizeof *change);
        if (change) {
            change->committer = &part->owner->committer;
            change->draft = part->draft;
            change->outcome = &part->outcome;
        }
        *end = change;
        end = change ? &change->next : NULL;
    }
    if (end)
        job->has_settled = svl_committer_save_together(changes, is_broken);
    else
        job->outcome.status = svl_error_no_memory(&job->outcome.error);
    svl_arena_free(&arena);
    ties_take_outcomes(job);
    for (const svl_job *part = job; part && job->has_settled; part = part->next_part)
        for (const svl_tie_use *use = part->ties; use; use = use->next)
            use->tie->is_settled = true;
    return true;
}

/* ---- Finishing ---- */

/* A use keeps the tie alive meanwhile. */
static void ties_end(ties_tie *tie)
{
    for (size_t i = 0; i < tie->count; i++) {
        if (!tie->members[i].owner)
            continue;
        ties_remove_member(&tie->members[i]);
        tie->references--;
    }
    tie->count = 0;
}

void svl_ties_finish(svl_job *job)
{
    for (svl_job *part = job; part; part = part->next_part) {
        for (const svl_tie_use *use = part->ties; use; use = use->next) {
            if (job->has_settled)
                ties_end(use->tie);
            ties_unref(use->tie);
        }
        part->ties = NULL;
    }
    while (job->next_part) {
        svl_job *const part = job->next_part;
        job->next_part = part->next_part;
        svl_owner_unref(part->owner);
        svl_job_free(part);
    }
    svl_arena_free(&job->tie_memory);
    job->has_settled = false;
}
