/* `savelore store verify`. Each root and entry has its own pool, so a large world needs no more
 * memory than a few of its entries. */
#include "cli/store_owners.h"
#include "cli/verdict.h"
#include "store/base/marker.h"
#include "store/base/saved.h"
#include "store/commit/whole_save.h"

/* A game may save while its entries are being read, and then the reading starts again. */
enum {
    MOST_READINGS = 3
};

struct verification {
    struct save_job job;
    struct table warned; /* what has been said of the roots that a game does not read */
    size_t loaded;
    size_t refused;
};

/* One reading of an owner's save. Its findings count only if it gets to the end. */
struct reading {
    struct verification *verification;
    const svl_raw_store *raw_store;
    const char *owner;
    const char *label;
    svl_whole_save save;
    struct table unmarked; /* the paged roots whose lost markers are among the faults */
    struct text faults;
    struct report warnings;
};

/* A retired root may be in every save, so only the first owner that has it is named. */
static void warn_of_unread_root(const struct reading *reading, const char *root, const char *reason,
                                struct pool *scratch)
{
    struct verification *const verification = reading->verification;
    const struct invocation *const invocation = verification->job.invocation;
    const char *const key = pool_format(scratch, "%s: %s", root, reason);
    if (table_get(&verification->warned, key))
        return;
    table_set(invocation->pool, &verification->warned, pool_string(invocation->pool, key), reason);
    report_warning(invocation->report, nowhere, "%s (%s): %s", reading->label,
                   store_printable(scratch, root), reason)
        ->note = "a game keeps it unread; any other owners that have it are not named";
}

/* Returns why a game leaves this owner's root unread, or NULL. `root` may be NULL. */
static const char *find_why_unread(const struct root *root, const char *owner)
{
    if (!root)
        return "the schema has no such root";
    if (root->is_global == (*owner == '\0'))
        return NULL;
    return root->is_global ? "the schema has this root as a global one"
                           : "the schema does not have this root as a global one";
}

/* Checks bytes that a game does not decode. An entry that the backend found damaged comes with no
 * bytes, as a lost one does, so it is read again for the cause. */
static void check_bytes(struct reading *reading, const svl_blob *blob, const char *label,
                        struct pool *scratch)
{
    svl_error error;
    if ((blob->size == 0 &&
         svl_raw_store_read(reading->raw_store, reading->owner, "", blob->root, &(svl_saved){0},
                            &scratch->arena, &error) == SVL_DAMAGED) ||
        svl_raw_store_check_blob(reading->raw_store, blob, &error) != SVL_OK) {
        /* The label names the root already. */
        const char *const named = pool_format(scratch, "%s: ", error.path);
        verdict_add_fault(&reading->faults, label,
                          error.message +
                              (svl_starts_with(error.message, named) ? strlen(named) : 0));
    }
}

static void check_marker_is_there(struct reading *reading, const struct root *root)
{
    struct pool *const pool = reading->faults.pool;
    if (!root->is_paged || svl_saved_find(&reading->save.saved, root->stored_name) ||
        table_get(&reading->unmarked, root->stored_name))
        return;
    table_set(pool, &reading->unmarked, root->stored_name, root);
    verdict_add_fault(&reading->faults,
                      pool_format(pool, "%s (%s)", reading->label, root->stored_name),
                      "the save has its entries, but has lost its marker");
}

static svl_status verify_blob(void *user, const svl_blob *blob, svl_error *error)
{
    (void)error;
    struct reading *const reading = user;
    const struct catalog *const catalog = &reading->verification->job.catalog;
    struct pool scratch = {0};
    const size_t size = svl_entry_root_size(blob->root);
    const char *const name = size > 0 ? pool_copy(&scratch, blob->root + 1, size) : blob->root;
    const struct root *const root = catalog_declared_root(catalog, name);
    const char *const why_unread = find_why_unread(root, reading->owner);
    struct save save = {.label = pool_format(&scratch, "%s (%s)", reading->label,
                                             store_printable(&scratch, blob->root)),
                        .root = blob->root,
                        .record = blob->data,
                        .size = blob->size};
    if (why_unread)
        warn_of_unread_root(reading, name, why_unread, &scratch);
    else if (size > 0)
        check_marker_is_there(reading, root);
    if (why_unread || (size > 0 ? blob->size == 0 : root->is_paged && svl_marker_recognize(blob))) {
        check_bytes(reading, blob, save.label, &scratch);
    } else {
        save_open(&scratch, catalog, &save);
        verdict_on_save(&scratch, catalog, &save, &reading->faults, &reading->warnings);
    }
    pool_free(&scratch);
    return SVL_OK;
}

/* Fails only if the save cannot be reached. What is wrong with it is among the faults. */
static svl_status read_save(struct reading *reading, struct pool *scratch, svl_error *error)
{
    const svl_whole_save *const save = &reading->save;
    svl_status status = svl_whole_save_read(reading->raw_store, reading->owner, "", &reading->save,
                                            &scratch->arena, error);
    for (size_t i = 0; status == SVL_OK && i < save->saved.count; i++)
        status = verify_blob(reading, &save->saved.blobs[i], error);
    if (status == SVL_OK && save->source.backend)
        status = svl_entry_source_visit(&save->source, reading->raw_store->allocator, verify_blob,
                                        reading, error);
    if (status != SVL_DAMAGED && status != SVL_NEWER)
        return status;
    verdict_add_fault(&reading->faults, reading->label, error->message);
    return SVL_OK;
}

static svl_status verify_owner(void *user, const svl_raw_store *raw_store, const char *owner,
                               struct pool *scratch, svl_error *error)
{
    struct verification *const verification = user;
    const struct invocation *const invocation = verification->job.invocation;
    struct reading reading;
    svl_status status = SVL_CONFLICT;
    for (int i = 0; i < MOST_READINGS && status == SVL_CONFLICT; i++) {
        reading = (struct reading){.verification = verification,
                                   .raw_store = raw_store,
                                   .owner = owner,
                                   .label = store_owner_label(scratch, raw_store->space, owner),
                                   .faults = text_new(scratch),
                                   .warnings = {.pool = scratch}};
        status = read_save(&reading, scratch, error);
    }
    if (status == SVL_CONFLICT)
        return svl_error_set(error, SVL_BUSY, "it was saved again each time that it was read");
    /* An owner that has been deleted since it was listed is no failure. */
    if (status != SVL_OK)
        return status == SVL_NOT_FOUND && invocation->operand_count == 1 ? SVL_OK : status;
    text_add(invocation->out, reading.faults.data);
    for (size_t i = 0; i < reading.warnings.count; i++)
        report_warning(invocation->report, nowhere, "%s", reading.warnings.items[i]->message);
    verification->loaded += reading.faults.size == 0;
    verification->refused += reading.faults.size > 0;
    return SVL_OK;
}

static enum exit_status verify_store(const struct store *store, struct invocation *invocation)
{
    struct verification verification = {0};
    struct owners owners;
    if (!save_job_start(&verification.job, invocation, SCHEMA_REQUIRED) ||
        !owners_find(&owners, store, invocation, 1))
        return STATUS_FAILED;
    /* A store with no saves is probably the wrong one, and must not pass as verified. */
    if (owners.count == 0)
        report_error(invocation->report, nowhere, "there is no save in %s",
                     flag_value(invocation, "space") ? "that namespace" : "the store");
    owners_visit(&owners, "verify", "verifying", verify_owner, &verification);
    return verdict_on_all(&verification.job, verification.loaded, verification.refused);
}

static enum exit_status run_verify(struct invocation *invocation)
{
    return store_run(invocation, STORE_MUST_EXIST, verify_store);
}

const struct command store_verify_command = {
    .name = "store verify",
    .operands = "STORE [OWNER]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "check that a store's saves load under a schema",
    .details = "Loads each owner's current save, with every root and entry, as a game built from "
               "the schema would, without running its migrations. It says why for each that does "
               "not load, and exits 1 if there is any. With neither OWNER nor --space it reads "
               "every namespace. It changes nothing, and works while a game is "
               "running.\n" STORE_DETAILS,
    .example = "savelore store verify postgresql://db.example/live\n"
               "savelore store verify --schema 1.0 saves hero",
    .flags = {SPACE_FLAG, SCHEMA_FLAGS},
    .run = run_verify,
};
