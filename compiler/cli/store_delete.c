/* `savelore store delete`: an owner, one of its copies or roots, or an owner in every namespace. */
#include <stdlib.h>

#include "cli/store_access.h"
#include "store/backends/files/stem.h"
#include "store/backends/locate.h"
#include "store/commit/replace.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/table.h"

static enum exit_status delete_root(const struct store *store, struct invocation *invocation)
{
    const char *const owner = invocation->operands[1];
    const svl_raw_store raw_store = store_guard_backup(store, owner, invocation->pool);
    svl_error error;
    const svl_status status =
        svl_raw_store_remove(&raw_store, owner, flag_value(invocation, "root"), &error);
    return store_outcome(invocation, status, &error, "delete a root of", owner);
}

static enum exit_status delete_owner(const struct store *store, struct invocation *invocation)
{
    const char *const owner = invocation->operands[1];
    svl_error error;
    const svl_status status =
        svl_raw_store_delete(&store->raw_store, owner, flag_value(invocation, "copy"), &error);
    return store_outcome(invocation, status, &error, "delete", owner);
}

struct spaces {
    struct pool *pool;
    struct table known;
    const char **names;
    size_t count;
};

static void add_space(struct spaces *spaces, const char *name)
{
    if (table_get(&spaces->known, name))
        return;
    const char *const kept = pool_string(spaces->pool, name);
    table_set(spaces->pool, &spaces->known, kept, kept);
    PUSH(spaces->pool, spaces->names, spaces->count, kept);
}

static svl_status add_space_of(void *user, const svl_address *address, const svl_head *head)
{
    (void)head;
    add_space(user, address->space);
    return SVL_OK;
}

/* A database can list an owner in every namespace. A folder lists only those in which someone has a
 * current save, and its `files` show the rest. `owner` is NULL for a folder. */
static svl_status find_spaces(const struct store *store, const struct folder_names *files,
                              const char *owner, struct spaces *spaces, svl_error *error)
{
    add_space(spaces, "");
    for (size_t i = 0; i < files->count; i++) {
        svl_stem stem;
        if (svl_stem_read(files->items[i], ".space", &stem) && !stem.shortened)
            add_space(spaces, stem.text);
    }
    const svl_status status =
        store->backend.list(store->backend.self, NULL, owner, add_space_of, spaces, error);
    qsort(spaces->names, spaces->count, sizeof *spaces->names, compare_strings);
    return status;
}

/* A folder's shortened name does not tell its namespace, so the owner may have been missed there.
 */
static void report_leftovers(const struct folder_names *files, struct invocation *invocation)
{
    struct pool *const pool = invocation->pool;
    const svl_stem owner = svl_stem_of(invocation->operands[1]);
    for (size_t i = 0; i < files->count; i++) {
        svl_stem space;
        if (!svl_stem_read(files->items[i], ".space", &space) || !space.shortened)
            continue;
        const char *const start =
            path_join(pool, path_join(pool, invocation->operands[0], files->items[i]), owner.text);
        const char *const copies = pool_format(pool, "%s.copies", start);
        const char *const save = pool_format(pool, "%s.save", start);
        const char *const left = svl_path_find(save, NULL) == SVL_OK   ? save
                                 : folder_list(pool, copies).count > 0 ? copies
                                                                       : NULL;
        if (left)
            report_error(invocation->report, nowhere, "%s is left", store_printable(pool, left))
                ->help = "give its namespace's whole name with --space";
    }
}

static enum exit_status delete_everywhere(const struct store *store, struct invocation *invocation)
{
    struct pool *const pool = invocation->pool;
    const char *const owner = invocation->operands[1];
    const struct folder_names files = folder_list(pool, invocation->operands[0]);
    struct spaces spaces = {.pool = pool};
    svl_error error;
    if (svl_name_check(owner, "slot", &error) != SVL_OK)
        return store_outcome(invocation, SVL_INVALID, &error, "delete", owner);
    svl_status status =
        find_spaces(store, &files, svl_looks_like_database(invocation->operands[0]) ? owner : NULL,
                    &spaces, &error);
    if (status != SVL_OK)
        return store_outcome(invocation, status, &error, "list", NULL);
    svl_raw_store raw_store = store->raw_store;
    size_t deleted = 0;
    for (size_t i = 0; i < spaces.count; i++) {
        raw_store.space = spaces.names[i];
        status = svl_raw_store_delete(&raw_store, owner, NULL, &error);
        if (status == SVL_NOT_FOUND || store_outcome_in(invocation, status, &error, "delete",
                                                        raw_store.space, owner) != STATUS_FINE)
            continue;
        text_format(invocation->out, "deleted %s%s\n",
                    store_owner_label(pool, raw_store.space, owner),
                    *raw_store.space ? "" : " in the ordinary namespace");
        deleted++;
    }
    report_leftovers(&files, invocation);
    if (invocation->report->error_count > 0)
        return STATUS_FAILED;
    status = deleted > 0 ? SVL_OK
                         : svl_error_set(&error, SVL_NOT_FOUND, "it has no save in any namespace");
    return store_outcome(invocation, status, &error, "delete", owner);
}

static enum exit_status run_delete(struct invocation *invocation)
{
    static const char *const clashes[][3] = {
        {"root", "copy", "a copy is deleted whole, and --root changes only the current save"},
        {"all-spaces", "space", "give one namespace, or all"},
        {"all-spaces", "copy", "--all-spaces deletes all that the owner has"},
        {"all-spaces", "root", "--all-spaces deletes all that the owner has"},
    };
    for (size_t i = 0; i < COUNT_OF(clashes); i++) {
        if (flag_value(invocation, clashes[i][0]) && flag_value(invocation, clashes[i][1])) {
            report_error(invocation->report, nowhere, "--%s and --%s cannot be used together",
                         clashes[i][0], clashes[i][1])
                ->help = clashes[i][2];
            return STATUS_FAILED;
        }
    }
    return store_run(invocation, STORE_MUST_EXIST,
                     flag_value(invocation, "all-spaces") ? delete_everywhere
                     : flag_value(invocation, "root")     ? delete_root
                                                          : delete_owner);
}

const struct command store_delete_command = {
    .name = "store delete",
    .operands = "STORE OWNER",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "delete an owner's save, or one copy or root of it",
    .details =
        "Deletes the save, its backups and its checkpoints, for good. With --root, the other roots "
        "stay, and the save from before is kept for `store restore`. " REFUSES_HELD
        "--all-spaces names each namespace that it deleted from. One in which a game holds the "
        "owner is reported, and does not stop the rest.\n" STORE_DETAILS,
    .example = "savelore store delete saves hero\n"
               "savelore store delete saves hero --root Profile\n"
               "savelore store delete sqlite:saves.db player-17 --all-spaces",
    .flags =
        {
            {.name = "copy", .value = "NAME", .help = "delete only this checkpoint or backup"},
            {.name = "root",
             .value = "ROOT",
             .help = "delete only this root or entry of the current save"},
            SPACE_FLAG,
            {.name = "all-spaces", .help = "delete the owner and its copies in every namespace"},
        },
    .run = run_delete,
};
