/* `savelore store prune`. A copy has the time of the save that it holds, and nothing records when
 * it was set aside. So an old copy goes only if the owner's other saves show that it was already
 * out of use at the cut-off. */
#include <stdlib.h>

#include "cli/store_owners.h"
#include "os/inline/clock.h"
#include "store/commit/origin.h"
#include "store/commit/whole_save.h"

/* A copy of one of these kinds is named "@KIND-" and more, or is one of the two bare names. */
static const char *const kinds[] = {"history", "migration", "conflict",   "replaced",
                                    "damaged", "previous",  "checkpoint", NULL};

struct pruning {
    struct invocation *invocation;
    int64_t cut_off;
    bool is_dry_run;
    size_t removed;
    size_t owners; /* that lost a copy */
    size_t spared;
};

struct copy {
    const char *name; /* "" for the current save */
    const char *kind; /* NULL for one that is never pruned */
    svl_head head;    /* with no group */
    bool has_head;
    bool is_due;        /* its kind was asked for, and it is not known to be recent */
    const char *reason; /* why it stays although it is due, or NULL */
};

/* All the saves of one owner, with the newest first. */
struct copies {
    const svl_raw_store *raw_store;
    const char *owner;
    struct pool *pool;
    struct copy *items;
    size_t count;
};

static const char *kind_of(const char *name)
{
    const bool may_be_bare =
        strcmp(name, SVL_COPY_REPLACED) == 0 || strcmp(name, SVL_COPY_DAMAGED) == 0;
    for (const char *const *kind = kinds; name[0] == '@' && *kind; kind++)
        if (svl_starts_with(name + 1, *kind) && (may_be_bare || name[1 + strlen(*kind)] == '-'))
            return *kind;
    return NULL;
}

static bool is_kind(const struct copy *copy, const char *kind)
{
    return copy->kind && strcmp(copy->kind, kind) == 0;
}

static bool is_going(const struct copy *copy)
{
    return copy->is_due && !copy->reason;
}

static svl_status add_copy(void *user, const svl_address *address, const svl_head *head)
{
    struct copies *const copies = user;
    struct copy copy = {.name = pool_string(copies->pool, address->copy),
                        .kind = kind_of(address->copy),
                        .has_head = head != NULL};
    if (head)
        copy.head = (svl_head){head->id, head->saved_at, NULL};
    PUSH(copies->pool, copies->items, copies->count, copy);
    return SVL_OK;
}

static int newest_first(const void *left, const void *right)
{
    const struct copy *const a = left;
    const struct copy *const b = right;
    if (a->head.saved_at != b->head.saved_at)
        return a->head.saved_at > b->head.saved_at ? -1 : 1;
    return strcmp(a->name, b->name);
}

static svl_status list_copies(struct copies *copies, svl_error *error)
{
    const svl_backend *const backend = copies->raw_store->backend;
    svl_status status = svl_name_check(copies->owner, "slot", error);
    if (status == SVL_OK)
        status = backend->list(backend->self, copies->raw_store->space, copies->owner, add_copy,
                               copies, error);
    if (copies->count > 0)
        qsort(copies->items, copies->count, sizeof *copies->items, newest_first);
    return status;
}

/* Checks every root and entry of a save. `head` may be NULL. */
static svl_status check_save(const struct copies *copies, const char *name, svl_head *head,
                             svl_error *error)
{
    svl_arena arena = {0};
    svl_whole_save save;
    svl_status status =
        svl_whole_save_read(copies->raw_store, copies->owner, name, &save, &arena, error);
    if (status == SVL_OK)
        status = svl_whole_save_check(copies->raw_store, &save, error);
    if (status == SVL_OK && head)
        *head = (svl_head){save.saved.head.id, save.saved.head.saved_at, NULL};
    svl_arena_free(&arena);
    return status;
}

static svl_status check_current(const struct copies *copies, svl_head *head, svl_error *error)
{
    svl_error cause;
    const svl_status status = check_save(copies, "", head, &cause);
    if (status == SVL_CONFLICT)
        return svl_error_set(error, SVL_BUSY, "a running game is saving it");
    if (!svl_is_unsound(status))
        return svl_pass_error(status, &cause, error);
    if (status == SVL_NOT_FOUND)
        return svl_error_set(error, SVL_DAMAGED,
                             "its save is missing, so its copies may be all that is left");
    return svl_error_set(error, SVL_DAMAGED,
                         "its save cannot be read, so its copies may be all that is left: %s",
                         cause.message);
}

/* Finds the newest sound save from before the cut-off that the player has had, or NULL. `kind` may
 * be NULL, for any. */
static const struct copy *find_last_before(const struct copies *copies, int64_t cut_off,
                                           const char *kind)
{
    for (size_t i = 0; i < copies->count; i++) {
        const struct copy *const copy = &copies->items[i];
        if (copy->has_head && copy->head.saved_at < cut_off && (!kind || is_kind(copy, kind)) &&
            !is_kind(copy, "conflict") && !is_kind(copy, "damaged") &&
            (!*copy->name || check_save(copies, copy->name, NULL, NULL) == SVL_OK))
            return copy;
    }
    return NULL;
}

/* A set-aside checkpoint gets its name back when a save of its playthrough is restored. */
static bool may_come_back(const struct copies *copies, const struct copy *checkpoint)
{
    for (size_t i = 0; i < copies->count; i++) {
        const struct copy *const other = &copies->items[i];
        if (other->has_head && !is_going(other) && !is_kind(other, "checkpoint") &&
            svl_origin_same_playthrough(&other->head.id, &checkpoint->head.id))
            return true;
    }
    return false;
}

static void spare_copies(struct copies *copies, const svl_head *current, int64_t cut_off)
{
    const struct copy *const last = find_last_before(copies, cut_off, NULL);
    const struct copy *const last_history = find_last_before(copies, cut_off, "history");
    for (size_t i = 0; i < copies->count; i++) {
        struct copy *const copy = &copies->items[i];
        /* A conflict's copy is dated when it is made. Checkpoints have their own rule, below. */
        const bool may_have_been_current = !is_kind(copy, "conflict") &&
                                           !is_kind(copy, "checkpoint") &&
                                           (!last || copy->head.saved_at >= last->head.saved_at);
        if (!copy->has_head)
            copy->reason = "its time cannot be read";
        else if (copy->head.saved_at > current->saved_at)
            copy->reason = "it is newer than the current save";
        else if (copy == last_history || may_have_been_current)
            copy->reason = "it may be what the player had at the cut-off";
        else if (strcmp(copy->name, SVL_COPY_REPLACED) == 0 &&
                 !svl_origin_same_playthrough(&copy->head.id, &current->id))
            copy->reason = "it is the last save of another playthrough";
    }
    for (size_t i = 0; i < copies->count; i++) {
        struct copy *const copy = &copies->items[i];
        if (!is_going(copy) || !is_kind(copy, "checkpoint"))
            continue;
        if (!svl_origin_has(&copy->head.id, SVL_ORIGIN_CERTAIN) ||
            !svl_origin_has(&current->id, SVL_ORIGIN_CERTAIN) || may_come_back(copies, copy))
            copy->reason = "its playthrough may still be played or restored";
    }
}

/* A restore may have put another save under the copy's name since it was listed. */
static svl_status remove_copy(const struct copies *copies, const struct copy *copy,
                              svl_error *error)
{
    svl_saved now;
    const svl_status status = svl_raw_store_read(copies->raw_store, copies->owner, copy->name, "",
                                                 &now, &copies->pool->arena, error);
    if (status == SVL_NOT_FOUND ||
        (status == SVL_OK && !svl_id_equal(&now.head.id, &copy->head.id)))
        return svl_error_set(error, SVL_BUSY, "its copies have changed since they were listed");
    return status == SVL_OK
               ? svl_raw_store_erase(copies->raw_store, copies->owner, copy->name, error)
               : status;
}

/* The oldest goes first, so a run that is cut off leaves what a longer DAYS would. */
static svl_status remove_copies(struct pruning *pruning, const struct copies *copies,
                                svl_error *error)
{
    struct text *const out = pruning->invocation->out;
    const char *const label =
        store_owner_label(copies->pool, copies->raw_store->space, copies->owner);
    const size_t before = pruning->removed;
    svl_status status = SVL_OK;
    for (size_t i = copies->count; i-- > 0 && status == SVL_OK;) {
        const struct copy *const copy = &copies->items[i];
        const char *const name = store_printable(copies->pool, copy->name);
        if (is_going(copy) && !pruning->is_dry_run)
            status = remove_copy(copies, copy, error);
        if (!copy->is_due || status != SVL_OK)
            continue;
        if (!copy->reason)
            text_format(out, "%s %s of %s\n", pruning->is_dry_run ? "would remove" : "removed",
                        name, label);
        else if (pruning->is_dry_run)
            text_format(out, "would keep %s of %s: %s\n", name, label, copy->reason);
        pruning->removed += !copy->reason;
        pruning->spared += copy->reason != NULL;
    }
    pruning->owners += pruning->removed > before;
    return status;
}

static svl_status prune_owner(void *user, const svl_raw_store *raw_store, const char *owner,
                              struct pool *scratch, svl_error *error)
{
    struct pruning *const pruning = user;
    const char *const kind = flag_value(pruning->invocation, "kind");
    struct copies copies = {.raw_store = raw_store, .owner = owner, .pool = scratch};
    svl_status status = list_copies(&copies, error);
    if (status == SVL_OK && copies.count == 0 && pruning->invocation->operand_count > 1)
        return svl_error_set(error, SVL_NOT_FOUND, "'%s' has no save", owner);
    bool has_due = false;
    for (size_t i = 0; i < copies.count; i++) {
        struct copy *const copy = &copies.items[i];
        copy->is_due = (kind ? is_kind(copy, kind) : copy->kind != NULL) &&
                       (!copy->has_head || copy->head.saved_at < pruning->cut_off);
        has_due |= copy->is_due;
    }
    if (status != SVL_OK || !has_due)
        return status;
    svl_head current = {0};
    status = check_current(&copies, &current, error);
    if (status != SVL_OK)
        return status;
    spare_copies(&copies, &current, pruning->cut_off);
    return remove_copies(pruning, &copies, error);
}

static bool read_cut_off(struct invocation *invocation, int64_t *cut_off)
{
    const double day = 24 * 60 * 60 * 1000;
    const char *const text = flag_value(invocation, "older-than");
    char *end;
    const double days = strtod(text, &end);
    if (*end || text[strspn(text, "0123456789.")]) {
        report_error(invocation->report, nowhere, "--older-than takes a number of days, not `%s`",
                     store_printable(invocation->pool, text))
            ->help = "write 30 for a month, or 0.5 for twelve hours";
        return false;
    }
    const int64_t now = svl_clock_wall();
    *cut_off = days * day < (double)now ? now - (int64_t)(days * day) : INT64_MIN;
    return true;
}

static enum exit_status prune_store(const struct store *store, struct invocation *invocation)
{
    struct pruning pruning = {.invocation = invocation,
                              .is_dry_run = flag_value(invocation, "dry-run") != NULL};
    struct owners owners;
    if (!read_cut_off(invocation, &pruning.cut_off) || !owners_find(&owners, store, invocation, 1))
        return STATUS_FAILED;
    owners_visit(&owners, "prune", "pruning", prune_owner, &pruning);
    text_format(invocation->out, "%s %zu cop%s from %zu of %zu owner%s",
                pruning.is_dry_run ? "would remove" : "removed", pruning.removed,
                pruning.removed == 1 ? "y" : "ies", pruning.owners, owners.count,
                owners.count == 1 ? "" : "s");
    if (pruning.spared > 0)
        text_format(invocation->out, ", and %s %zu that may still be needed%s",
                    pruning.is_dry_run ? "keep" : "kept", pruning.spared,
                    pruning.is_dry_run ? "" : " (--dry-run says why)");
    text_add_char(invocation->out, '\n');
    return invocation->report->error_count > 0 ? STATUS_FAILED : STATUS_FINE;
}

static enum exit_status run_prune(struct invocation *invocation)
{
    return store_run(invocation, STORE_MUST_EXIST, prune_store);
}

const struct command store_prune_command = {
    .name = "store prune",
    .operands = "STORE [OWNER]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "remove old copies",
    .details =
        "Removes, for good, the store's own copies of saves from before the cut-off, which is DAYS "
        "ago. It never removes a current save, " SVL_COPY_PREVIOUS " or a named checkpoint. With "
        "neither OWNER nor --space it prunes every namespace.\n"
        "A copy has the time of its save, however lately it was set aside. So these stay too: the "
        "owner's last save and last history copy from before the cut-off; a copy that is newer "
        "than the current save, or whose time cannot be read; " SVL_COPY_REPLACED " if it is of "
        "another playthrough; and a set-aside checkpoint whose playthrough may still be played or "
        "restored. `store delete --copy` removes any of them.\n"
        "An owner whose save is missing or damaged keeps all its copies, and so does one that a "
        "running game holds. Each is reported and does not stop the rest, and the exit status is "
        "then 2. A dry run cannot tell who is held.\n" STORE_DETAILS,
    .example = "savelore store prune saves --older-than 30 --dry-run\n"
               "savelore store prune sqlite:saves.db hero --older-than 0.5 --kind conflict",
    .flags =
        {
            {.name = "older-than",
             .value = "DAYS",
             .is_required = true,
             .help = "how long ago the cut-off is; it may have a fraction"},
            {.name = "dry-run",
             .help = "remove nothing, and say what would go and what would stay"},
            {.name = "kind", .value = "KIND", .choices = kinds, .help = "only copies of this kind"},
            SPACE_FLAG,
        },
    .run = run_prune,
};
