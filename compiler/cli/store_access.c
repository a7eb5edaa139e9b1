/* Opens a STORE operand and reports its problems. A URL may hold a password, so none is shown. */
#include "cli/store_access.h"

#include <ctype.h>
#include <jansson.h>
#include <savelore/internal/tables.h>
#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <string.h>

#include "core/base/json_start.h"
#include "os/command_files.h"
#include "saves/compressed.h"
#include "store/backends/files/strays.h"
#include "store/backends/locate.h"
#include "store/base/built_in.h"
#include "store/commit/whole_save.h"
#include "support/files.h"
#include "support/paths.h"

const char *store_printable(struct pool *pool, const char *name)
{
    struct text text = text_new(pool);
    text_add_printable(&text, name, strlen(name));
    return text.data;
}

svl_status store_check_known(const void *user, const svl_blob *blob, svl_error *error)
{
    (void)user;
    const svl_status status = compressed_verify(blob->data, blob->size, error);
    const char *const text = blob->data;
    size_t at = svl_bom_size(text, blob->size);
    while (at < blob->size && isspace((unsigned char)text[at]))
        at++;
    if (status != SVL_NOT_A_RECORD ||
        svl_json_start_of(text + at, blob->size - at) != SVL_START_BRACE)
        return status;
    json_error_t problem;
    json_t *const json = json_loadb(text + at, blob->size - at, JSON_ALLOW_NUL, &problem);
    if (!json)
        return svl_error_set(error, SVL_DAMAGED, "the JSON of %s is damaged: %s", blob->root,
                             problem.text);
    json_decref(json);
    return SVL_OK;
}

static bool is_other_format(svl_status checked, const svl_blob *blob)
{
    return checked == SVL_NEWER || (checked == SVL_NOT_A_RECORD && blob->size > 0);
}

/* A game may save in a format of its own, which must be copied and restored like any other. */
static svl_status check_any_format(const void *user, const svl_blob *blob, svl_error *error)
{
    const svl_status status = store_check_known(user, blob, error);
    return is_other_format(status, blob) ? SVL_OK : status;
}

struct backup_guard {
    svl_raw_store strict;
    const char *owner;
    enum {
        BACKUP_UNREAD,
        BACKUP_GOOD,
        BACKUP_DOUBTFUL
    } * verdict;
};

static bool has_good_backup(const struct backup_guard *guard)
{
    if (*guard->verdict == BACKUP_UNREAD) {
        svl_arena arena = {0};
        svl_whole_save backup;
        const bool is_good = svl_whole_save_read(&guard->strict, guard->owner, SVL_COPY_PREVIOUS,
                                                 &backup, &arena, NULL) == SVL_OK &&
                             svl_whole_save_check(&guard->strict, &backup, NULL) == SVL_OK;
        *guard->verdict = is_good ? BACKUP_GOOD : BACKUP_DOUBTFUL;
        svl_arena_free(&arena);
    }
    return *guard->verdict == BACKUP_GOOD;
}

/* The backup is read only for bytes that cannot be checked, which most saves do not have. */
static svl_status check_beside_backup(const void *user, const svl_blob *blob, svl_error *error)
{
    const svl_status status = store_check_known(NULL, blob, error);
    return is_other_format(status, blob) && !has_good_backup(user) ? SVL_OK : status;
}

svl_raw_store store_guard_backup(const struct store *store, const char *owner, struct pool *pool)
{
    struct backup_guard *const guard = NEW(pool, struct backup_guard);
    *guard = (struct backup_guard){store->raw_store, owner,
                                   pool_allocate(pool, 1, sizeof *guard->verdict)};
    guard->strict.check = store_check_known;
    svl_raw_store guarded = store->raw_store;
    guarded.check = check_beside_backup;
    guarded.user = guard;
    return guarded;
}

static bool refuse_missing_library(struct invocation *invocation, const char *database,
                                   const char *library)
{
    report_error(invocation->report, nowhere, "this savelore was built without %s", database)
        ->help = pool_format(
        invocation->pool,
        "install %s, run `meson setup --reconfigure` on its build folder, and build it again",
        library);
    return false;
}

/* Backends take a missing store for an empty one, but here it is more likely a typing mistake. */
static bool check_path(const char *path, bool is_folder, enum store_need need,
                       struct invocation *invocation)
{
    const char *const shown = store_printable(invocation->pool, path);
    const svl_file_facts facts = svl_path_examine(path);
    if (need == STORE_MUST_EXIST && svl_path_find(path, NULL) == SVL_NOT_FOUND) {
        report_error(invocation->report, nowhere, "there is no store at %s: no such %s", shown,
                     is_folder ? "folder" : "file");
        return false;
    }
    if (is_folder && !facts.failure && !facts.is_folder) {
        report_error(invocation->report, nowhere, "%s is not a folder", shown)->help =
            pool_format(invocation->pool, "for a SQLite database, write sqlite:%s", shown);
        return false;
    }
    return true;
}

bool store_open(struct store *store, const char *location, enum store_need need,
                struct invocation *invocation)
{
    const char *const space = flag_value(invocation, "space");
    *store = (struct store){
        .raw_store = {.backend = &store->backend,
                      .space = space ? space : "",
                      .check = check_any_format,
                      .timeline = &store->timeline},
    };
    const bool is_sqlite = svl_starts_with(location, "sqlite:");
    const bool is_postgres =
        svl_starts_with(location, "postgresql:") || svl_starts_with(location, "postgres:");
    const svl_driver *drivers[2] = {NULL, NULL};
#if SAVELORE_HAS_SQLITE
    drivers[0] = svl_sqlite_driver();
#endif
#if SAVELORE_HAS_POSTGRES
    drivers[1] = svl_postgres_driver();
#endif
    if (is_sqlite && !drivers[0])
        return refuse_missing_library(invocation, "SQLite", "libsqlite3-dev");
    if (is_postgres && !drivers[1])
        return refuse_missing_library(invocation, "PostgreSQL", "libpq-dev");

    svl_error error;
    const svl_status status =
        svl_starts_with(location, "memory:")
            ? svl_error_set(&error, SVL_INVALID, "one in memory would end with this command")
            : svl_backend_open(&store->backend, location, drivers, COUNT_OF(drivers), NULL, &error);
    if (status != SVL_OK) {
        report_error(invocation->report, nowhere, "cannot open the store: %s",
                     store_printable(invocation->pool, error.message));
        return false;
    }
    svl_backend_complete(&store->backend);
    const bool is_server = !is_sqlite && svl_looks_like_database(location);
    return is_server ||
           check_path(location + (is_sqlite ? strlen("sqlite:") : 0), !is_sqlite, need, invocation);
}

void store_close(struct store *store)
{
    if (store->backend.close)
        store->backend.close(store->backend.self);
}

/* If a database's location was given in place of an owner, a root or a file, messages would quote
 * it with its password. This replaces those messages. */
static void hide_misplaced_locations(struct invocation *invocation)
{
    const int shortest_quote = 60; /* a message may cut a name short, but not below this */
    struct pool *const pool = invocation->pool;
    for (size_t i = 1; i < invocation->operand_count; i++) {
        const char *const operand = invocation->operands[i];
        if (!svl_looks_like_database(operand) ||
            !(strchr(operand, '@') || svl_find_password(operand)))
            continue;
        const char *const start =
            pool_format(pool, "%.*s", shortest_quote, store_printable(pool, operand));
        for (size_t j = 0; j < invocation->report->count; j++) {
            struct diagnostic *const diagnostic = invocation->report->items[j];
            if (strstr(diagnostic->message, start))
                *diagnostic = (struct diagnostic){
                    .severity = diagnostic->severity,
                    .message = pool_format(
                        pool, "argument %zu looks like a database's location, and is not shown",
                        i + 1),
                    .help = pool_format(pool, "`savelore %s` takes %s", invocation->command->name,
                                        invocation->command->operands),
                };
        }
    }
}

enum exit_status store_run(struct invocation *invocation, enum store_need need,
                           enum exit_status (*work)(const struct store *, struct invocation *))
{
    struct store store;
    const enum exit_status status = store_open(&store, invocation->operands[0], need, invocation)
                                        ? work(&store, invocation)
                                        : STATUS_FAILED;
    store_close(&store);
    hide_misplaced_locations(invocation);
    return status;
}

const char *store_owner_label(struct pool *pool, const char *space, const char *owner)
{
    const char *const name =
        *owner ? pool_format(pool, "'%s'", store_printable(pool, owner)) : "the global roots";
    return *space
               ? pool_format(pool, "%s in the namespace '%s'", name, store_printable(pool, space))
               : name;
}

enum exit_status store_outcome(struct invocation *invocation, svl_status status,
                               const svl_error *error, const char *action, const char *owner)
{
    return store_outcome_in(invocation, status, error, action, "", owner);
}

enum exit_status store_outcome_in(struct invocation *invocation, svl_status status,
                                  const svl_error *error, const char *action, const char *space,
                                  const char *owner)
{
    if (status == SVL_OK)
        return STATUS_FINE;
    struct pool *const pool = invocation->pool;
    struct diagnostic *const diagnostic =
        report_error(invocation->report, nowhere, "cannot %s %s: %s", action,
                     owner ? store_owner_label(pool, space, owner) : "the store",
                     store_printable(pool, error->message));
    if (status == SVL_BUSY)
        diagnostic->help = "it is busy: try again once the game has let go of it";
    else if (status == SVL_NOT_FOUND)
        diagnostic->help = "`savelore store list --long STORE [OWNER]` shows what there is";
    else if (status == SVL_DAMAGED && owner)
        diagnostic->help = "`savelore store list --long STORE OWNER` shows the copies that "
                           "`savelore store restore` can bring back";
    return STATUS_FAILED;
}

static void warn_of_path(struct report *report, const char *path, const char *problem,
                         const char *help)
{
    report_warning(report, nowhere, "%s %s", store_printable(report->pool, path), problem)->help =
        help;
}

static void warn_of_unlisted_in(const char *folder, bool is_top, struct report *report)
{
    struct pool *const pool = report->pool;
    const struct folder_names names = folder_list(pool, folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *const name = names.items[i];
        const char *const path = path_join(pool, folder, name);
        svl_stem stem;
        if (svl_stem_read(name, ".save", &stem) || svl_stray_has_name(name) ||
            path_has_ending(name, ".new"))
            continue;
        if (is_top && svl_stem_read(name, ".space", &stem)) {
            warn_of_unlisted_in(path, false, report);
        } else if (svl_stem_read(name, ".copies", &stem)) {
            const char *const save =
                pool_format(pool, "%.*s.save", (int)(strlen(path) - strlen(".copies")), path);
            if (svl_path_find(save, NULL) == SVL_NOT_FOUND)
                warn_of_path(
                    report, path, "holds the copies of a save that is missing",
                    "`savelore store list --long STORE OWNER` shows those that `savelore store "
                    "restore` can bring back");
        } else if (path_is_folder(path) && (strstr(name, ".copies") || strstr(name, ".space"))) {
            warn_of_path(report, path, "is passed over, since the store spells no name that way",
                         "give it a name of small letters and digits, with its ending");
        } else if (strstr(name, ".save") &&
                   svl_file_starts_with(svl_system_native(), path, SVL_CONTAINER_MAGIC)) {
            warn_of_path(report, path, "is a save, but is passed over under that name",
                         "give it a name of small letters and digits that ends in .save");
        }
    }
}

void store_warn_of_unlisted(struct invocation *invocation)
{
    warn_of_unlisted_in(invocation->operands[0], true, invocation->report);
}
