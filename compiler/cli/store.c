/* `savelore store get`, `put`, `delete`, `copy` and `restore`. */
#include <string.h>

#include "cli/store_access.h"
#include "support/files.h"

static const struct location nowhere;

static enum exit_status get_root(const struct store *store, struct invocation *invocation)
{
    const char *const owner = invocation->operands[1];
    const char *const root = invocation->operands[2];
    const char *const copy = flag_value(invocation, "copy");
    svl_saved saved;
    svl_error error;
    svl_status status = svl_archive_read(&store->archive, owner, copy ? copy : "", root, &saved,
                                         &invocation->pool->arena, &error);
    if (status == SVL_OK && saved.count == 0)
        status = svl_error_set(&error, SVL_NOT_FOUND, "it has no root '%s'", root);
    if (status != SVL_OK)
        return store_outcome(invocation, status, &error, "read", owner);
    return file_write(flag_value(invocation, "output"), saved.blobs[0].data, saved.blobs[0].size,
                      invocation->report)
               ? STATUS_FINE
               : STATUS_FAILED;
}

static bool has_known_backup(const svl_archive *archive, const char *owner, struct pool *pool)
{
    svl_saved saved;
    svl_status status =
        svl_archive_read(archive, owner, SVL_COPY_PREVIOUS, NULL, &saved, &pool->arena, NULL);
    for (size_t i = 0; status == SVL_OK && i < saved.count; i++)
        status = store_check_known(NULL, &saved.blobs[i], NULL);
    return status == SVL_OK;
}

static enum exit_status put_root(const struct store *store, struct invocation *invocation)
{
    const char *const owner = invocation->operands[1];
    const char *const path = invocation->operands[3];
    struct text contents = text_new(invocation->pool);
    if (!file_read(path, SVL_MAX_RECORD_BYTES, &contents, invocation->report))
        return STATUS_FAILED;
    const svl_blob blob = {invocation->operands[2], contents.data, contents.size};
    svl_error error;
    /* Bytes that cannot be checked never replace a backup that is known to be good. */
    svl_archive archive = store->archive;
    if (has_known_backup(&archive, owner, invocation->pool))
        archive.check = store_check_known;
    const svl_status status = svl_archive_put(&archive, owner, &blob, &error);
    if (status == SVL_OK && store_check_known(NULL, &blob, &error) != SVL_OK)
        report_warning(invocation->report, nowhere, "%s was stored, but a game may not load it: %s",
                       store_printable(invocation->pool, path),
                       store_printable(invocation->pool, error.message))
            ->help = "`savelore store restore` brings back the save from before";
    return store_outcome(invocation, status, &error, "write to", owner);
}

static enum exit_status delete_owner(const struct store *store, struct invocation *invocation)
{
    const char *const owner = invocation->operands[1];
    svl_error error;
    const svl_status status =
        svl_archive_delete(&store->archive, owner, flag_value(invocation, "copy"), &error);
    return store_outcome(invocation, status, &error, "delete", owner);
}

static enum exit_status restore_owner(const struct store *store, struct invocation *invocation)
{
    const char *const owner = invocation->operands[1];
    const char *const copy = flag_value(invocation, "copy");
    svl_error error;
    const svl_status status =
        svl_archive_restore(&store->archive, owner, copy ? copy : SVL_COPY_PREVIOUS, &error);
    return store_outcome(invocation, status, &error, "restore", owner);
}

struct owners {
    struct pool *pool;
    svl_address *items;
    size_t count;
};

static svl_status add_owner(void *user, const svl_address *address, const svl_head *head)
{
    (void)head;
    struct owners *const owners = user;
    const svl_address kept = {pool_string(owners->pool, address->space),
                              pool_string(owners->pool, address->owner), ""};
    PUSH(owners->pool, owners->items, owners->count, kept);
    return SVL_OK;
}

/* An owner that is damaged or held does not stop the rest, but a store that fails does. */
static enum exit_status copy_owners(const struct store *from, const struct store *to,
                                    struct invocation *invocation)
{
    struct owners owners = {.pool = invocation->pool};
    svl_error error;
    svl_status status =
        invocation->operand_count == 3
            ? add_owner(&owners, &(svl_address){from->archive.space, invocation->operands[2], ""},
                        NULL)
            : from->backend.list(from->backend.self, flag_value(invocation, "space"), NULL,
                                 add_owner, &owners, &error);
    if (status != SVL_OK)
        return store_outcome(invocation, status, &error, "list", NULL);
    svl_archive source = from->archive;
    svl_archive target = to->archive;
    size_t copied = 0;
    for (size_t i = 0; i < owners.count && status != SVL_IO; i++) {
        const char *const owner = owners.items[i].owner;
        source.space = target.space = owners.items[i].space;
        status = svl_archive_copy(&source, owner, &target, owner, &error);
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
    return store_run(invocation, STORE_MAY_BE_NEW, put_root);
}

static enum exit_status run_delete(struct invocation *invocation)
{
    return store_run(invocation, STORE_MUST_EXIST, delete_owner);
}

static enum exit_status run_copy(struct invocation *invocation)
{
    if (strcmp(invocation->operands[0], invocation->operands[1]) == 0) {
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

#define REFUSES_HELD "It refuses an owner that a running game holds.\n"

const struct command store_get_command = {
    .name = "store get",
    .operands = "STORE OWNER ROOT",
    .min_operands = 3,
    .max_operands = 3,
    .summary = "Write one stored root to a file",
    .details = "Writes the root's bytes exactly as they are stored, also while a game holds the "
               "owner.\n" STORE_DETAILS,
    .example = "savelore store get saves hero Profile -o hero.sav\n"
               "savelore store get sqlite:saves.db hero Profile -o - | savelore save show -",
    .flags =
        {
            {.name = "output",
             .letter = 'o',
             .value = "FILE",
             .is_required = true,
             .help = "where to write, or - for standard output"},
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
    .summary = "Store a file as one root",
    .details = "Stores the bytes of FILE, or of standard input for -, and makes the store and the "
               "owner if need be. The owner's other roots stay, and the save from before is kept "
               "for `store restore`. " REFUSES_HELD STORE_DETAILS,
    .example = "savelore store put saves hero Profile hero.sav",
    .flags = {SPACE_FLAG},
    .run = run_put,
};

const struct command store_delete_command = {
    .name = "store delete",
    .operands = "STORE OWNER",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Delete an owner's save and all its copies",
    .details =
        "Deletes the save, its backups and its checkpoints, for good. " REFUSES_HELD STORE_DETAILS,
    .example = "savelore store delete saves hero",
    .flags =
        {
            {.name = "copy", .value = "NAME", .help = "delete only this checkpoint or backup"},
            SPACE_FLAG,
        },
    .run = run_delete,
};

const struct command store_copy_command = {
    .name = "store copy",
    .operands = "FROM TO [OWNER]",
    .min_operands = 2,
    .max_operands = 3,
    .summary = "Copy one owner, or all, to another store",
    .details = "Copies saves with their backups and checkpoints, and leaves FROM as it is. With "
               "neither OWNER nor --space it copies every namespace. A save that TO already has is "
               "replaced, and kept there as the copy " SVL_COPY_REPLACED ". An owner that is "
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
    .summary = "Bring back an owner's previous save",
    .details =
        "Makes the previous generation the current save. The one that it replaces is kept as "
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
