/* Today's build writes stores, locks and configs as the frozen samples have them, so that earlier
 * builds can read them. platforms/records.c and saves/json_releases.c do this for records. */
#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <savelore/store.h>
#include <stdlib.h>
#include <time.h>

#include "accounts.h"
#include "frozen_store.h"
#include "support/status.h"
#include "support/suite.h"

#define FROZEN "\"$SOURCE_ROOT/tests/frozen\""

/* The store may keep further copies of its own, which earlier builds pass over. */
#define SAMPLED_COPIES " WHERE copy = '@previous' OR substr(copy, 1, 1) <> '@' "

static svl_error error;

static svl_store *open_store(const char *location, const char *space)
{
    const svl_store_options options = {.location = location,
                                       .space = space,
                                       .drivers = {svl_sqlite_driver(), svl_postgres_driver()}};
    svl_store *store = NULL;
    assert_ok(svl_store_open(&store, &accounts_schema, &options, &error));
    return store;
}

static svl_owner *join_with_gold(svl_store *store, const char *name, int64_t gold)
{
    svl_owner *owner = NULL;
    assert_ok(svl_join(store, name, &owner, &error));
    accounts_Bank_edit(owner)->Gold = gold;
    return owner;
}

/* Does what made each of the frozen stores. */
static void play(const char *location)
{
    svl_store *store = open_store(location, NULL);
    svl_owner *const owner = join_with_gold(store, "Épée/1", 10);
    assert_ok(svl_owner_set_group(owner, "Crypt", &error));
    assert_ok(svl_checkpoint(owner, "Boss", &error));
    accounts_Bank_edit(owner)->Gold = 20;
    assert_ok(accounts_array_of_int_push(&accounts_Purse_edit(owner)->Receipts, INT64_MIN,
                                         accounts_Purse_arena(owner)));
    join_with_gold(store, "con", 40);
    join_with_gold(store, "ééééééééééééééééééééé", 30);
    assert_ok(svl_store_close(store, &error));

    store = open_store(location, "Debug");
    join_with_gold(store, "con", 50);
    assert_ok(svl_store_close(store, &error));
    run_expecting(0, "echo '{\"Volume\": 7}' | savelore store put '%s' '' Settings -", location);
}

/* The margin is wide, since this only has to tell the unit and the epoch. */
static void assert_milliseconds_since_1970(const char *number)
{
    const long long day = 24LL * 60 * 60;
    ck_assert_int_lt(llabs(strtoll(number, NULL, 10) / 1000 - time(NULL)), day);
}

/* Writes the path and the bytes of each save in a folder to `listing`. It leaves out bytes 8 to
 * 35, the head's size, the commit id and the time, and the checksum that covers them. It also
 * leaves out the backup's name, since a backup that is a link has the head of the save that it was.
 */
static void describe_folder(const char *folder, const char *listing)
{
    run_expecting(0,
                  "set -e; exec >%s; cd %s; "
                  "find . -name '*.save' \\( -name @previous.save -o ! -name '@*' \\) | sort | "
                  "while read -r file; do echo \"$file\"; "
                  "head=$(od -An -tu4 --endian=little -j8 -N4 \"$file\"); "
                  "od -c -N8 \"$file\"; tail -c +37 \"$file\" | head -c $((head - 24)) | "
                  "LC_ALL=C sed 's/@previous//' | od -c; "
                  "tail -c +$((head + 17)) \"$file\" | od -c; done",
                  listing, folder);
}

START_TEST(a_folder_has_the_frozen_files)
{
    play("saves");
    describe_folder(FROZEN "/stores/saves", "frozen");
    describe_folder("saves", "written");
    run_expecting(0, "test $(grep -c '[.]save$' frozen) = 7 && diff -U9 frozen written");
    assert_milliseconds_since_1970(
        run_expecting(0, "od -An -td8 --endian=little -j28 -N8 saves/%%global.save").out);
}
END_TEST

/* The tables with their columns and keys, and the rows without their commit ids and times. */
static const char describe_sqlite[] =
    "SELECT type, name, tbl_name FROM sqlite_master ORDER BY name;"
    "SELECT t.name, t.wr, t.strict, c.* FROM pragma_table_list t, pragma_table_xinfo(t.name) c"
    " WHERE t.schema = 'main' ORDER BY t.name, c.cid;"
    "SELECT t.name, c.* FROM sqlite_master t, pragma_index_list(t.name) i,"
    " pragma_index_xinfo(i.name) c ORDER BY t.name, i.name, c.seqno;\n"
    ".mode quote\n"
    "SELECT * FROM savelore_format;"
    "SELECT * FROM savelore_leases;"
    "SELECT space, owner, copy, typeof(commit_id), length(commit_id), typeof(saved_at), group_name"
    " FROM savelore_saves" SAMPLED_COPIES "ORDER BY 1, 2, 3;"
    "SELECT * FROM savelore_roots" SAMPLED_COPIES "ORDER BY 1, 2, 3, 4;\n";

START_TEST(sqlite_has_the_frozen_tables_and_rows)
{
    play("sqlite:written.db");
    write_file("describe.sql", describe_sqlite);
    run_expecting(0, "cp " FROZEN "/stores/saves.db frozen.db && for name in frozen written; do "
                     "sqlite3 -bail $name.db <describe.sql >$name || exit; done");
    run_expecting(0, "grep -q Crypt frozen && diff frozen written");
    assert_milliseconds_since_1970(
        run_expecting(0, "sqlite3 written.db 'SELECT min(saved_at) FROM savelore_saves'").out);
}
END_TEST

/* The same for PostgreSQL. Each dump has a random key on its lines that start with a backslash. */
static void describe_postgres(const char *listing)
{
    write_file("describe.sql",
               "SELECT * FROM savelore_format;"
               "SELECT * FROM savelore_leases;"
               "SELECT space, owner, copy, length(commit_id), group_name"
               " FROM savelore_saves" SAMPLED_COPIES "ORDER BY 1, 2, 3;"
               "SELECT * FROM savelore_roots" SAMPLED_COPIES "ORDER BY 1, 2, 3, 4;");
    run_expecting(0,
                  "pg_dump --schema-only --file dump \"$TEST_POSTGRES_URL\" && "
                  "{ grep -v '^\\\\' dump && " PSQL "<describe.sql; } >%s",
                  listing);
}

START_TEST(postgres_has_the_frozen_tables_and_rows)
{
    copy_frozen_store("stores", IN_POSTGRES);
    describe_postgres("frozen");
    play(empty_postgres());
    describe_postgres("written");
    run_expecting(0, "grep -q Crypt frozen && diff frozen written");
    assert_milliseconds_since_1970(
        run_expecting(0, PSQL "-c 'SELECT min(saved_at) FROM savelore_saves'").out);
}
END_TEST

/* Copies a config or a lock to `listing` without its comments, whose wording may change. */
static void strip_comments(const char *file, const char *listing)
{
    run_expecting(0, "sed -e '/^#/d' -e 's/  *# .*//' %s >%s", file, listing);
}

static void assert_same_but_for_comments(const char *frozen, const char *written)
{
    strip_comments(frozen, "frozen");
    strip_comments(written, "written");
    run_expecting(0, "diff frozen written");
}

START_TEST(publishing_writes_the_frozen_lock)
{
    run_expecting(0, "cp -R " FROZEN "/first-release/. . && savelore init && savelore publish 1.0");
    run_expecting(0, "cp -R " FROZEN "/project/savelore.yaml " FROZEN "/project/schemas . && "
                     "savelore publish '2.0 beta'");
    assert_same_but_for_comments(FROZEN "/project/locks/game.lock", "locks/game.lock");
}
END_TEST

START_TEST(init_writes_the_frozen_config_and_empty_lock)
{
    run_expecting(0, "savelore init");
    assert_same_but_for_comments(FROZEN "/init/savelore.yaml", "savelore.yaml");
    assert_same_but_for_comments(FROZEN "/init/savelore.lock", "savelore.lock");
}
END_TEST

/* A flag may switch on more than it did, so the config may have further lines. */
START_TEST(init_for_verse_writes_the_frozen_settings)
{
    run_expecting(0, "savelore init --verse");
    strip_comments(FROZEN "/init/verse.yaml", "frozen");
    strip_comments("savelore.yaml", "written");
    run_expecting(0, "grep -Fxf frozen written | diff frozen -");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("stored formats");
    TCase *const tests = tcase_create("written");
    tcase_add_checked_fixture(tests, sandbox_enter, sandbox_leave);
    tcase_add_test(tests, a_folder_has_the_frozen_files);
    tcase_add_test(tests, sqlite_has_the_frozen_tables_and_rows);
    tcase_add_test(tests, postgres_has_the_frozen_tables_and_rows);
    tcase_add_test(tests, publishing_writes_the_frozen_lock);
    tcase_add_test(tests, init_writes_the_frozen_config_and_empty_lock);
    tcase_add_test(tests, init_for_verse_writes_the_frozen_settings);
    suite_add_tcase(suite, tests);
    return suite;
}
