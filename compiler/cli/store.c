/* `savelore store get`, `put`, `copy` and `restore`. */
#include <savelore/json.h>
#include <string.h>

#include "cli/save_access.h"
#include "cli/store_access.h"
#include "cli/store_owners.h"
#include "saves/output.h"
#include "saves/save.h"
#include "store/backends/locate.h"
#include "store/base/saved.h"
#include "store/commit/replace.h"
#include "support/files.h"
#include "support/suggest.h"

static enum exit_status get_root(const struct store *store, struct invocation *invocation)
{
    const char *const owner = invocation->operands[1];
    const char *const root = invocation->operands[2];
    const char *const copy = flag_value(invocation, "copy");
    svl_saved saved;
    svl_error error;
    svl_status status = svl_raw_store_read(&store->raw_store, owner, copy ? copy : "", root, &saved,
                                           &invocation->pool->arena, &error);
    if (status == SVL_OK && saved.count == 0)
        status = svl_error_set(
            &error, SVL_NOT_FOUND, "it has no root '%s'%s", root,
            strchr(root, '[') && root[0] != '@' ? "; an entry's name starts with @" : "");
    if (status != SVL_OK)
        return store_outcome(invocation, status, &error, "read", owner);
    return output_write(flag_value(invocation, "output"), saved.blobs[0].data, saved.blobs[0].size,
                        invocation->report)
               ? STATUS_FINE
               : STATUS_FAILED;
}

/* Reads what warn_of_change needs: the root or entry that is replaced or, if that is new, the
 * other roots. Returns false if there is nothing to warn of. */
static bool read_before(const svl_raw_store *raw_store, const char *owner, const char *name,
                        svl_saved *before, struct pool *pool)
{
    if (svl_raw_store_read(raw_store, owner, "", name, before, &pool->arena, NULL) != SVL_OK)
        return false;
    if (before->count > 0)
        return true;
    if (svl_raw_store_read_roots(raw_store, owner, "", before, &pool->arena, NULL) != SVL_OK)
        return false;
    const size_t size = svl_entry_root_size(name);
    return size == 0 || !svl_saved_find(before, pool_copy(pool, name + 1, size));
}

#define UNDO_HELP "`savelore store restore` brings back the save from before"

/* Warns of what looks like a misspelt root or the wrong file, since `put` stores those too. */
static void warn_of_change(const svl_saved *before, const svl_blob *blob, struct report *report)
{
    struct pool *const pool = report->pool;
    const char *const root = store_printable(pool, blob->root);
    const svl_blob *const old = svl_saved_find(before, blob->root);
    if (!old) {
        struct suggestion suggestion = {.typed = blob->root};
        for (size_t i = 0; i < before->count; i++)
            suggestion_offer(&suggestion, before->blobs[i].root);
        struct diagnostic *const warning =
            report_warning(report, nowhere, "the root '%s' is new to this owner", root);
        if (suggestion.best)
            warning->note =
                pool_format(pool, "did you mean '%s'?", store_printable(pool, suggestion.best));
        warning->help = "`savelore store delete STORE OWNER --root ROOT` removes it";
        return;
    }
    const char *const was = save_type_of(pool, old->data, old->size);
    const char *const is = save_type_of(pool, blob->data, blob->size);
    if (was && is && strcmp(was, is) != 0)
        report_warning(report, nowhere, "the root '%s' held the type %s, and now holds %s", root,
                       was, is)
            ->help = UNDO_HELP;
}

static bool read_root(struct invocation *invocation, const char *path, svl_blob *blob)
{
    struct text contents = text_new(invocation->pool);
    const bool is_read = file_read(path, SVL_MAX_RECORD_BYTES, &contents, invocation->report);
    *blob = (svl_blob){invocation->operands[2], contents.data, contents.size};
    return is_read;
}

/* Reads the file as the root's type, if there is a schema that has the root. Only JSON, which may
 * have been edited, and an entry, whose name has to fit its key, are held to the project's schema
 * unasked. Returns false after an error. A file that cannot be read may be meant for another
 * release, so `misfit` only says why. */
static bool check_against_schema(struct invocation *invocation, const svl_blob *blob,
                                 const char **misfit)
{
    const char *const path = invocation->operands[3];
    struct save save = {.label = strcmp(path, "-") == 0 ? "standard input" : path,
                        .root = blob->root,
                        .record = blob->data,
                        .size = blob->size};
    struct save_job job;
    const bool is_json = svl_json_format()->recognizes(blob->data, blob->size);
    if (!save_job_start(&job, invocation,
                        is_json || svl_entry_root_size(blob->root) > 0 ? SCHEMA_IF_FOUND
                                                                       : SCHEMA_IF_NAMED))
        return false;
    if (!catalog_find_root(invocation->pool, &job.catalog, blob->root))
        return true;
    save_open(invocation->pool, &job.catalog, &save);
    size_t size = 0;
    svl_error error;
    if (save.error.status == SVL_OK && save.is_entry &&
        save_load(&save, &size, &error) == SVL_INVALID) {
        report_error(invocation->report, nowhere, "%s was not stored: %s",
                     store_printable(invocation->pool, save.label),
                     store_printable(invocation->pool, error.message));
        return false;
    }
    if (save.error.status == SVL_OK)
        return save_job_check_edits(&job, &save);
    *misfit = error_spell(invocation->pool, &save.error);
    return true;
}

static enum exit_status put_root(const struct store *store, struct invocation *invocation)
{
    struct pool *const pool = invocation->pool;
    const char *const owner = invocation->operands[1];
    const char *const path = invocation->operands[3];
    const char *const original = flag_value(invocation, "replaces");
    svl_blob blob;
    svl_blob replaces;
    const char *misfit = NULL;
    if (!read_root(invocation, path, &blob) ||
        (original && !read_root(invocation, original, &replaces)) ||
        !check_against_schema(invocation, &blob, &misfit))
        return STATUS_FAILED;
    const svl_raw_store raw_store = store_guard_backup(store, owner, pool);
    svl_saved before;
    svl_error error;
    const bool existed = read_before(&raw_store, owner, blob.root, &before, pool);
    const svl_status status =
        svl_raw_store_put(&raw_store, owner, &blob, original ? &replaces : NULL, &error);
    if (status == SVL_CONFLICT && original) {
        report_error(invocation->report, nowhere, "%s was not stored: %s",
                     store_printable(pool, path), store_printable(pool, error.message))
            ->help = "get the root again with `savelore store get`, and make the edit on that";
        return STATUS_FAILED;
    }
    if (status == SVL_OK && existed)
        warn_of_change(&before, &blob, invocation->report);
    if (status == SVL_OK && store_check_known(NULL, &blob, &error) != SVL_OK)
        misfit = error.message;
    if (status == SVL_OK && misfit)
        report_warning(invocation->report, nowhere, "%s was stored, but a game may not load it: %s",
                       store_printable(pool, path), store_printable(pool, misfit))
            ->help = UNDO_HELP;
    return store_outcome(invocation, status, &error, "write to", owner);
}

static enum exit_status restore_owner(const struct store *store, struct invocation *invocation)
{
    const char *const owner = invocation->operands[1];
    const char *const copy = flag_value(invocation, "copy");
    svl_error error;
    const svl_status status =
        svl_raw_store_restore(&store->raw_store, owner, copy ? copy : SVL_COPY_PREVIOUS, &error);
    return store_outcome(invocation, status, &error, "restore", owner);
}

/* An owner that is damaged, or that a game holds, does not stop the rest. A failing store does. */
static enum exit_status copy_owners(const struct store *from, const struct store *to,
                                    struct invocation *invocation)
{
    struct owners owners;
    if (!owners_find(&owners, from, invocation, 2))
        return STATUS_FAILED;
    svl_error error;
    svl_status status = SVL_OK;
    svl_raw_store source = from->raw_store;
    svl_raw_store target = to->raw_store;
    size_t copied = 0;
    for (size_t i = 0; i < owners.count && status != SVL_IO; i++) {
        const char *const owner = owners.items[i].owner;
        source.space = target.space = owners.items[i].space;
        status = svl_raw_store_copy(&source, owner, &target, owner, &error);
        copied += store_outcome(invocation, status, &error, "copy", owner) == STATUS_FINE;
    }
    text_format(invocation->out, "copied %zu of %zu owner%s\n", copied, owners.count,
                owners.count == 1 ? "" : "s");
    return copied == owners.count ? STATUS_FINE : STATUS_FAILED;
}

static enum exit_status copy_from(const struct store *from, struct invocation *invocation)
{
    struct store to;
    const enum exit_status status =
        store_open(&to, invocation->operands[1], STORE_MAY_BE_NEW, invocation)
            ? copy_owners(from, &to, invocation)
            : STATUS_FAILED;
    store_close(&to);
    return status;
}

static enum exit_status run_get(struct invocation *invocation)
{
    return store_run(invocation, STORE_MUST_EXIST, get_root);
}

static enum exit_status run_put(struct invocation *invocation)
{
    const char *const original = flag_value(invocation, "replaces");
    if (original && strcmp(original, "-") == 0 && strcmp(invocation->operands[3], "-") == 0) {
        report_error(invocation->report, nowhere, "only one of the files can be standard input");
        return STATUS_FAILED;
    }
    return store_run(invocation, original ? STORE_MUST_EXIST : STORE_MAY_BE_NEW, put_root);
}

static enum exit_status run_copy(struct invocation *invocation)
{
    bool is_same = false;
    svl_error error;
    const svl_status status = svl_location_compare(invocation->operands[0], invocation->operands[1],
                                                   &is_same, &invocation->pool->arena, &error);
    if (status != SVL_OK)
        return store_outcome(invocation, status, &error, "find", NULL);
    if (is_same) {
        report_error(invocation->report, nowhere, "FROM and TO are the same store")->help =
            "to copy a root to another owner, use `savelore store get` and `put`";
        return STATUS_FAILED;
    }
    return store_run(invocation, STORE_MUST_EXIST, copy_from);
}

static enum exit_status run_restore(struct invocation *invocation)
{
    return store_run(invocation, STORE_MUST_EXIST, restore_owner);
}

const struct command store_get_command = {
    .name = "store get",
    .operands = "STORE OWNER ROOT",
    .min_operands = 3,
    .max_operands = 3,
    .summary = "write one stored root to a file",
    .details =
        "Writes the root's bytes exactly as they are stored, also while a game holds the "
        "owner. ROOT may be an entry of a paged root, as `store list` names it.\n" STORE_DETAILS,
    .example = "savelore store get saves hero Profile -o hero.sav\n"
               "savelore store get sqlite:saves.db hero Profile -o - | savelore save show -",
    .flags =
        {
            {.name = "output",
             .letter = 'o',
             .value = "FILE",
             .is_required = true,
             .help = "where to write, or - for standard output; never a store's own file"},
            {.name = "copy",
             .value = "NAME",
             .help = "read a checkpoint or a backup, such as " SVL_COPY_PREVIOUS},
            SPACE_FLAG,
        },
    .run = run_get,
};

const struct command store_put_command = {
    .name = "store put",
    .operands = "STORE OWNER ROOT FILE",
    .min_operands = 4,
    .max_operands = 4,
    .summary = "store a file as one root",
    .details =
        "Stores the bytes of FILE, or of standard input for -, and makes the store and the "
        "owner if need be. The owner's other roots stay, and the save from before is kept "
        "for `store restore`. It warns if ROOT is new to an owner that exists, or held "
        "another type. After an edit of what `store get` wrote, give --replaces, so that "
        "nothing that was played since is overwritten. In a project or with --schema, it refuses "
        "JSON with a number that is out of its refinement's range. " REFUSES_HELD STORE_DETAILS,
    .example = "savelore store put saves hero Profile new.sav --replaces old.sav\n"
               "savelore store put saves tester Profile hero.sav",
    .flags =
        {
            {.name = "replaces",
             .value = "FILE",
             .help = "refuse unless the root is still as `store get` wrote it to this file"},
            SPACE_FLAG,
            SCHEMA_FLAGS,
        },
    .run = run_put,
};

const struct command store_copy_command = {
    .name = "store copy",
    .operands = "FROM TO [OWNER]",
    .min_operands = 2,
    .max_operands = 3,
    .summary = "copy one owner, or all, to another store",
    .details = "Copies saves with their backups and checkpoints, and leaves FROM as it is. With "
               "neither OWNER nor --space it copies every namespace. A save that TO already has is "
               "replaced, and kept there as the copy " SVL_COPY_REPLACED
               "; its other copies are set aside under longer names. An owner that is "
               "damaged, or that a running game holds in TO, is reported and left out.\n"
               "FROM and TO are each a folder, sqlite:FILE or a postgresql:// URL.",
    .example = "savelore store copy saves sqlite:saves.db\n"
               "savelore store copy postgresql://db.example/live debug-saves player-17",
    .flags = {SPACE_FLAG},
    .run = run_copy,
};

const struct command store_restore_command = {
    .name = "store restore",
    .operands = "STORE OWNER",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "bring back an owner's previous save",
    .details = "Makes the backup, @previous, the current save. The one that it replaces is kept as "
               "the copy " SVL_COPY_REPLACED ", so `--copy " SVL_COPY_REPLACED "` undoes a "
               "restore. " REFUSES_HELD STORE_DETAILS,
    .example = "savelore store restore saves hero\n"
               "savelore store restore saves hero --copy " SVL_COPY_MIGRATION,
    .flags =
        {
            {.name = "copy",
             .value = "NAME",
             .help = "the checkpoint or backup to bring back (default: " SVL_COPY_PREVIOUS ")"},
            SPACE_FLAG,
        },
    .run = run_restore,
};
