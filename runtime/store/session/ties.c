/* A save *covers* a tie if it has a part for each of the tie's owners. A trade's own save covers
 * its tie. Later saves of those owners only *await* it, and fail if it has failed, so a busy
 * trader's saves stay small. The first save after a failure is known covers every tie that it can
 * reach. */
#include "store/session/ties.h"

#include "store/session/jobs.h"
#include "store/session/owner.h"

typedef struct svl_tie_member {
    struct ties_tie *tie;
    svl_owner *owner;             /* NULL once it has left the tie */
    struct svl_tie_member *next;  /* in the owner's list, which has the newest first */
    struct svl_tie_member **from; /* what points to it in that list */
} svl_tie_member;

typedef struct ties_tie {
    svl_arena arena;
    size_t references; /* one for each member and each use */
    svl_tie_member *members;
    size_t count;
    uint64_t gathered; /* the store's `gathering`, once that search has been here */
    size_t covers;     /* the uses that cover it */
    bool has_failed;   /* a save that covered it did not settle it */
    bool is_broken;    /* a member was dropped */
    bool is_settled;   /* only the thread that is running the store's jobs uses this */
} ties_tie;

/* A tie, as it was when a part of a save was encoded. */
typedef struct svl_tie_use {
    struct svl_tie_use *next;
    ties_tie *tie;
    bool is_awaited; /* and not covered */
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
        tie->members[i] = (svl_tie_member){tie, owners[i], owners[i]->ties, &owners[i]->ties};
        if (owners[i]->ties)
            owners[i]->ties->from = &tie->members[i].next;
        owners[i]->ties = &tie->members[i];
    }
    return true;
}

static void ties_remove_member(svl_tie_member *member)
{
    *member->from = member->next;
    if (member->next)
        member->next->from = member->from;
    member->owner->failed_ties -= member->tie->has_failed;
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
    owner->failed_ties = 0;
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

static bool ties_use(svl_job *part, ties_tie *tie, bool is_awaited, svl_arena *arena)
{
    const svl_store *const store = part->owner->store;
    svl_tie_use *const use = (svl_tie_use *)svl_arena_allocate(arena, sizeof *use);
    if (!use)
        return false;
    *use = (svl_tie_use){part->ties, tie, is_awaited, tie->is_broken};
    part->ties = use;
    tie->references++;
    if (is_awaited)
        return true;
    tie->covers++;
    for (size_t i = 0; i < tie->count && tie->gathered != store->gathering; i++)
        if (tie->members[i].owner && !ties_add_part(part, tie->members[i].owner))
            return false;
    tie->gathered = store->gathering;
    return true;
}

static bool ties_need_retry(const svl_owner *owner)
{
    if (owner->failed_ties == 0)
        return false;
    for (const svl_tie_member *member = owner->ties; member; member = member->next)
        if (member->tie->has_failed && member->tie->covers == 0)
            return true;
    return false;
}

/* Whether the owner, or one that it has just traded with, has a failed trade that no save covers.
 */
static bool ties_have_failed(const svl_owner *owner)
{
    const ties_tie *const newest = owner->ties->tie;
    for (size_t i = 0; i < newest->count && newest->covers == 0; i++)
        if (newest->members[i].owner && ties_need_retry(newest->members[i].owner))
            return true;
    return ties_need_retry(owner);
}

/* A part awaits only the newest tie that another save covers. That one cannot be settled unless the
 * owner's older ties are. */
bool svl_ties_gather(svl_job *job, bool is_drained)
{
    svl_store *const store = job->owner->store;
    const bool covers_all = is_drained || ties_have_failed(job->owner);
    job->tie_memory.allocator = store->arena.allocator;
    job->owner->gathered = ++store->gathering;
    for (svl_job *part = job; part; part = part->next_part) {
        bool awaits_one = false;
        for (const svl_tie_member *member = part->owner->ties; member; member = member->next) {
            ties_tie *const tie = member->tie;
            const bool is_awaited =
                !covers_all && tie->covers > 0 && tie->gathered != store->gathering;
            if ((is_drained && tie->is_settled) || (is_awaited && awaits_one))
                continue;
            awaits_one = awaits_one || is_awaited;
            if (!ties_use(part, tie, is_awaited, &job->tie_memory))
                return false;
            /* Other saves cover all the older ties too, unless one of those saves has failed. */
            if (is_awaited && part->owner->failed_ties == 0)
                break;
        }
    }
    return true;
}

/* ---- On the store's thread ---- */

static bool ties_bind(const svl_job *part, bool *is_broken)
{
    bool binds = false;
    for (const svl_tie_use *use = part->ties; use; use = use->next) {
        binds = binds || !use->tie->is_settled;
        *is_broken = *is_broken || (use->is_broken && !use->tie->is_settled);
    }
    return binds;
}

static bool ties_await_in_vain(const svl_job *job)
{
    for (const svl_job *part = job; part; part = part->next_part)
        for (const svl_tie_use *use = part->ties; use; use = use->next)
            if (use->is_awaited && !use->tie->is_settled)
                return true;
    return false;
}

static void ties_fail_all(svl_job *job, svl_status status, const char *message)
{
    for (svl_job *part = job; part; part = part->next_part) {
        part->outcome.status = svl_error_set(&part->outcome.error, status, "%s", message);
        part->outcome.had_changes = true;
    }
}

/* To the game, SVL_CONFLICT means that every side was kept, so any other failure comes first. */
static void ties_take_outcomes(svl_outcome *first, const svl_change *others)
{
    for (const svl_change *change = others; change; change = change->next) {
        const svl_outcome *const other = change->outcome;
        if (first->status == SVL_CONFLICT && other->status != SVL_CONFLICT)
            first->status = svl_pass_error(other->status, &other->error, &first->error);
    }
}

/* Returns whether the parts that are still bound, if there are any, have been settled. */
static bool ties_commit(svl_job *job, svl_change *room)
{
    bool is_broken = false;
    svl_change *changes = NULL;
    svl_change **end = &changes;
    for (svl_job *part = job; part; part = part->next_part) {
        if (ties_bind(part, &is_broken)) {
            *end = room++;
            (*end)->committer = &part->owner->committer;
            (*end)->draft = part->draft;
            (*end)->outcome = &part->outcome;
            end = &(*end)->next;
        } else if (part != job) {
            svl_committer_save(&part->owner->committer, part->draft, false, &part->outcome);
        }
    }
    if (!changes)
        return true;
    const bool has_settled = svl_committer_save_together(changes, is_broken);
    ties_take_outcomes(changes->outcome, changes->next);
    return has_settled;
}

bool svl_ties_save(svl_job *job)
{
    if (!job->ties)
        return false;
    if (ties_await_in_vain(job)) {
        ties_fail_all(job, SVL_IO,
                      "an earlier trade has not been stored; the next save tries both again");
        return true;
    }
    bool is_broken = false;
    const bool is_bound = ties_bind(job, &is_broken);
    size_t count = 0;
    for (const svl_job *part = job; part; part = part->next_part)
        count++;
    svl_arena arena = svl_arena_with(job->owner->store->arena.allocator);
    svl_change *const room = (svl_change *)svl_arena_zeros(&arena, count, sizeof *room);
    if (room)
        job->has_settled = ties_commit(job, room);
    else
        ties_fail_all(job, SVL_NO_MEMORY, "out of memory");
    svl_arena_free(&arena);
    for (const svl_job *part = job; part && job->has_settled; part = part->next_part)
        for (const svl_tie_use *use = part->ties; use; use = use->next)
            use->tie->is_settled = true;
    return is_bound || !room;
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

static void ties_mark_failed(ties_tie *tie)
{
    for (size_t i = 0; i < tie->count && !tie->has_failed; i++)
        if (tie->members[i].owner)
            tie->members[i].owner->failed_ties++;
    tie->has_failed = true;
}

void svl_ties_finish(svl_job *job)
{
    const bool has_settled = job->has_settled;
    for (svl_job *part = job; part; part = part->next_part) {
        for (const svl_tie_use *use = part->ties; use; use = use->next) {
            use->tie->covers -= !use->is_awaited;
            if (has_settled)
                ties_end(use->tie);
            else if (!use->is_awaited)
                ties_mark_failed(use->tie);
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
