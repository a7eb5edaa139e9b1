/* One task renews all the leases, every third of their term and ahead of any queue. It runs only
 * while the game ticks or waits for the store, so a game that hangs lets its players go. */
#include "store/session/leases.h"

#include "os/inline/clock.h"
#include "store/commit/writing.h"
#include "store/session/jobs.h"
#include "store/session/owner.h"

/* After a failure, the next try comes after this part of the term. */
#define LEASES_RETRY_PART 0.1

bool svl_owner_needs_lease(const svl_owner *owner)
{
    return owner->store->queue.backend->lease && !svl_id_is_none(&owner->committer.holder);
}

static bool leases_can_end(const svl_owner *owner)
{
    return svl_owner_needs_lease(owner) && !owner->store->queue.backend->ignores_lease_time;
}

static void leases_confirm(svl_lease *lease, double sent_at)
{
    lease->confirmed_at = sent_at > lease->confirmed_at ? sent_at : lease->confirmed_at;
    lease->is_lost = lease->was_warned_of = false;
}

void svl_lease_begin(svl_owner *owner)
{
    leases_confirm(&owner->lease, owner->committer.leased_at);
}

static double leases_left_at(const svl_owner *owner, double now)
{
    const double term = owner->store->context.lease_seconds;
    const double left = leases_can_end(owner) ? owner->lease.confirmed_at + term - now : term;
    return left > 0 && !owner->lease.is_lost ? left : 0;
}

double svl_owner_lease_left(const svl_owner *owner)
{
    return leases_left_at(owner, svl_clock_steady());
}

bool svl_lease_is_at_risk(const svl_owner *owner, double now)
{
    return !owner->lease.is_lost &&
           leases_left_at(owner, now) < owner->store->context.lease_seconds / 3;
}

/* ---- On the store's thread ---- */

/* A join that has yet to take its lease is passed over, and so is a leave that has let it go. */
static void leases_renew(svl_task *task)
{
    svl_renewal *const renewal = (svl_renewal *)task;
    const svl_store_context *const context = &renewal->owners->store->context;
    const svl_backend *const backend = context->raw_store.backend;
    svl_arena arena = svl_arena_with(context->raw_store.allocator);
    svl_request **const requests =
        svl_backend_takes(backend, SVL_REQUEST_RENEW)
            ? (svl_request **)svl_arena_array(&arena, renewal->count, sizeof(svl_request *))
            : NULL;
    size_t count = 0;
    renewal->sent_at = svl_clock_steady();
    for (svl_owner *owner = renewal->owners; owner; owner = owner->lease.next) {
        svl_request *const request = &owner->lease.request;
        const svl_address address = svl_committer_address(&owner->committer, "");
        owner->lease.was_sent = owner->committer.has_lease;
        if (!owner->lease.was_sent)
            continue;
        *request = svl_request_make(SVL_REQUEST_RENEW, &address);
        request->holder = &owner->committer.holder;
        request->seconds = context->lease_seconds;
        if (requests)
            requests[count++] = request;
        else
            request->error.status = backend->lease(backend->self, &address, request->holder,
                                                   request->seconds, &request->error);
    }
    if (count > 0)
        backend->perform(backend->self, requests, count);
    svl_arena_free(&arena);
}

/* ---- On the game's thread ---- */

static bool leases_finish_notice(svl_job *job)
{
    return job->owner->phase == SVL_OWNER_JOINED;
}

/* Returns false if the owner's last notice is still to be delivered. */
static bool leases_post(svl_owner *owner, const svl_error *error)
{
    svl_job *const notice = &owner->lease.notice;
    if (notice->is_pending)
        return false;
    notice->kind = SVL_EVENT_LEASE;
    notice->outcome.status = error->status;
    notice->outcome.error = *error;
    svl_job_post(notice, owner, leases_finish_notice);
    return true;
}

static void leases_take_result(svl_store *store, svl_owner *owner)
{
    svl_renewal *const renewal = &store->renewal;
    const svl_error *const error = &owner->lease.request.error;
    const bool is_newly_lost = error->status == SVL_BUSY && !owner->lease.is_lost;
    if (error->status == SVL_OK) {
        leases_confirm(&owner->lease, renewal->sent_at);
        return;
    }
    store->stats.failed_renewals++;
    store->stats.lost_leases += is_newly_lost;
    owner->lease.is_lost = owner->lease.is_lost || is_newly_lost;
    if (error->status != SVL_BUSY)
        renewal->retry_at = renewal->sent_at + store->context.lease_seconds * LEASES_RETRY_PART;
    if (!renewal->is_retry || is_newly_lost)
        leases_post(owner, error);
}

void svl_leases_collect(svl_store *store)
{
    svl_renewal *const renewal = &store->renewal;
    if (!renewal->owners || svl_queue_has_urgent(&store->queue))
        return;
    renewal->retry_at = 0;
    while (renewal->owners) {
        svl_owner *const owner = renewal->owners;
        renewal->owners = owner->lease.next;
        if (owner->lease.was_sent && owner->phase != SVL_OWNER_GONE)
            leases_take_result(store, owner);
        svl_owner_unref(owner);
    }
}

/* Either clock can make a renewal due: the game's time may be paused or slowed, and in a test it
 * outruns the steady clock. */
static void leases_start_if_due(svl_store *store, double now)
{
    svl_renewal *const renewal = &store->renewal;
    const double period = store->context.lease_seconds / 3;
    const bool is_due = now >= renewal->due_at || renewal->game_seconds >= period;
    if (renewal->owners || !(is_due || (renewal->retry_at > 0 && now >= renewal->retry_at)))
        return;
    renewal->is_retry = !is_due;
    if (is_due) {
        renewal->due_at = now + period;
        renewal->game_seconds = 0;
    }
    renewal->count = 0;
    for (svl_link *link = store->owners.last; link; link = link->previous) {
        svl_owner *const owner = (svl_owner *)link;
        if (!svl_owner_needs_lease(owner))
            continue;
        owner->references++;
        owner->lease.next = renewal->owners;
        renewal->owners = owner;
        renewal->count++;
    }
    renewal->task.run = leases_renew;
    if (renewal->owners)
        svl_queue_add_urgent(&store->queue, &renewal->task);
}

static void leases_warn(svl_store *store, double now)
{
    for (svl_link *link = store->owners.first; link; link = link->next) {
        svl_owner *const owner = (svl_owner *)link;
        if (owner->phase != SVL_OWNER_JOINED || owner->lease.was_warned_of ||
            !svl_lease_is_at_risk(owner, now))
            continue;
        svl_error error;
        svl_error_set(&error, SVL_IO,
                      "the lease on '%.300s' is at risk: it has not been renewed, and may end in "
                      "%ld ms",
                      link->name, (long)(leases_left_at(owner, now) * 1000));
        owner->lease.was_warned_of = leases_post(owner, &error);
    }
}

/* A game that has only paused its ticks hears nothing, if the renewal then succeeds at once. */
void svl_leases_tick(svl_store *store, double seconds)
{
    const double now = svl_clock_steady();
    if (store->renewal.owners || store->renewal.retry_at > 0)
        leases_warn(store, now);
    store->renewal.game_seconds += seconds;
    leases_start_if_due(store, now);
}

void svl_store_drain(svl_store *store)
{
    const bool can_end = !store->queue.backend->ignores_lease_time;
    do {
        svl_leases_collect(store);
        if (can_end)
            leases_start_if_due(store, svl_clock_steady());
    } while (!svl_queue_wait(&store->queue, store->context.lease_seconds * LEASES_RETRY_PART / 2));
    svl_leases_collect(store);
}
