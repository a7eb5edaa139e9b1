/* What backend.h promises, on every backend. `_i` is the kind of backend. */
#include <savelore/memory.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "places.h"
#include "support/meter.h"

static svl_backend one;
static svl_backend other; /* a second connection to the same store */

static void open_both(enum kind kind)
{
    one = open_place(kind);
    other = kind == MEMORY ? one : open_place(kind);
}

static void close_both(void)
{
    if (other.self != one.self)
        close_backend(&other);
    close_backend(&one);
}

static void open_with_hero(enum kind kind)
{
    open_both(kind);
    assert_ok(write_change(&one, &hero, (struct change){.id = 1, .roots = "A=1 B=1"}));
}

START_TEST(looking_at_an_empty_store_creates_nothing)
{
    open_both(_i);
    assert_unreadable(&one, &hero, SVL_NOT_FOUND);
    ck_assert_str_eq(listed(&one, NULL, NULL), "");
    ck_assert_str_eq(listed(&one, "", "hero"), "");
    assert_ok(erase_as(&one, &hero, 0));
    assert_ok(release_as(&one, &hero, 7));
    ck_assert_str_eq(run("ls").out, "");
    if (_i == POSTGRES)
        ck_assert_str_eq(sql(_i, "SELECT * FROM pg_tables WHERE schemaname = 'public'"), "");
    close_both();
}
END_TEST

START_TEST(a_commit_changes_only_the_roots_that_it_names)
{
    open_with_hero(_i);
    assert_shows(&other, &hero, "1: A=1 B=1");
    assert_ok(write_change(&other, &hero, (struct change){2, 1, .roots = "C= B=2"}));
    assert_shows(&one, &hero, "2: A=1 B=2 C=");
    assert_ok(write_change(&one, &hero, (struct change){3, 2, .roots = "A Absent"}));
    assert_shows(&other, &hero, "3: B=2 C=");
    ck_assert_str_eq(shown_root(&one, &hero, "B"), "3: B=2");
    ck_assert_str_eq(shown_root(&one, &hero, "b"), "3:");
    ck_assert_str_eq(shown_root(&one, &hero, ""), "3:");
    assert_ok(write_change(&one, &hero, (struct change){4, 3, .whole = true, .roots = "D=4"}));
    assert_shows(&other, &hero, "4: D=4");
    assert_ok(write_change(&one, &hero, (struct change){5, 4, .roots = "D"}));
    assert_shows(&other, &hero, "5:");
    close_both();
}
END_TEST

START_TEST(every_byte_and_the_head_come_back)
{
    static uint8_t bytes[3 << 20];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(i * 2654435761U >> 13);
    const svl_id id = {{0, 255, '\\', '\'', [15] = 128}};
    const svl_blob blob = {"Wörld'", bytes, sizeof bytes};
    const svl_commit commit = {NULL, NULL, true, {{id, INT64_MIN + 1, "洞窟 \"1\""}, &blob, 1}};
    svl_arena arena = {0};
    svl_saved saved;
    open_both(_i);
    assert_ok(one.write(one.self, &hero, &commit, &error));
    assert_ok(other.read(other.self, &hero, NULL, &saved, &arena, &error));
    close_both();
    ck_assert_mem_eq(&saved.head.id, &id, sizeof id);
    ck_assert_int_eq(saved.head.saved_at, INT64_MIN + 1);
    ck_assert_str_eq(saved.head.group, commit.saved.head.group);
    ck_assert_uint_eq(saved.count, 1);
    ck_assert_str_eq(saved.blobs[0].root, blob.root);
    ck_assert_uint_eq(saved.blobs[0].size, sizeof bytes);
    ck_assert(memcmp(saved.blobs[0].data, bytes, sizeof bytes) == 0);
    svl_arena_free(&arena);
}
END_TEST

START_TEST(a_commit_needs_the_id_that_was_loaded)
{
    open_with_hero(_i);
    assert_status(write_change(&other, &hero, (struct change){2, 0, .roots = "A=2"}), SVL_CONFLICT);
    assert_status(write_change(&other, &hero, (struct change){2, 9, .roots = "A=2"}), SVL_CONFLICT);
    assert_shows(&one, &hero, "1: A=1 B=1");
    assert_ok(write_change(&other, &hero, (struct change){2, ANY, .roots = "A=2"}));
    assert_shows(&one, &hero, "2: A=2");
    assert_ok(erase_as(&other, &hero, 0));
    assert_status(write_change(&one, &hero, (struct change){3, 2, .roots = "B=3"}), SVL_CONFLICT);
    assert_unreadable(&one, &hero, SVL_NOT_FOUND);
    assert_ok(write_change(&one, &hero, (struct change){3, 0, .roots = "B=3"}));
    assert_shows(&one, &hero, "3: B=3");
    close_both();
}
END_TEST

static svl_status refuse_visit(void *user, const svl_address *address, const svl_head *head)
{
    (void)address;
    ck_assert_str_eq(head->group, "level");
    ck_assert_int_eq(head->saved_at % 1000, 0);
    ++*(int *)user;
    return SVL_NOT_FOUND;
}

START_TEST(spaces_owners_and_copies_are_apart)
{
    static const svl_address others[] = {
        {"", "hero", "boss"}, {"", "", ""}, {"debug", "hero", ""}, {"debug", "hero", "boss"}};
    open_with_hero(_i);
    for (int i = 0; i < 4; i++)
        assert_ok(write_change(&one, &others[i], (struct change){.id = 2 + i, .roots = "A=0"}));
    ck_assert_str_eq(listed(&other, "", NULL), "// 3\n/hero/ 1\n");
    ck_assert_str_eq(listed(&other, "debug", NULL), "debug/hero/ 4\n");
    ck_assert_str_eq(listed(&other, "", "hero"), "/hero/ 1\n/hero/boss 2\n");
    ck_assert_str_eq(listed(&other, NULL, NULL), "// 3\n/hero/ 1\ndebug/hero/ 4\n");

    int visits = 0;
    svl_error_set(&error, SVL_FAILED, "untouched");
    assert_status(one.list(one.self, NULL, NULL, refuse_visit, &visits, &error), SVL_NOT_FOUND);
    ck_assert_int_eq(visits, 1);
    ck_assert_str_eq(error.message, "untouched");

    assert_ok(erase_as(&one, &hero, 0));
    assert_ok(erase_as(&one, &others[3], 0));
    ck_assert_str_eq(listed(&other, "", "hero"), "/hero/boss 2\n");
    ck_assert_str_eq(listed(&other, "debug", "hero"), "debug/hero/ 4\n");
    close_both();
}
END_TEST

START_TEST(any_name_is_its_own_save)
{
    char longest[SVL_MAX_NAME_BYTES + 1];
    char next_longest[SVL_MAX_NAME_BYTES + 1];
    snprintf(longest, sizeof longest, "%s", repeated("é", SVL_MAX_NAME_BYTES / 2));
    snprintf(next_longest, sizeof next_longest, "%.*se", SVL_MAX_NAME_BYTES - 2, longest);
    const char *const names[] = {"épée",       "e\u0301pe\u0301e",
                                 "a/b",        "a\\b",
                                 "..",         ".",
                                 "CON",        "con",
                                 "Hero",       "hero",
                                 "hero ",      "+hero",
                                 "hero.save",  "%global",
                                 "a%2fb",      "it's \"$1\"; --",
                                 "two\nlines", "🗡",
                                 longest,      next_longest};
    const int count = sizeof names / sizeof *names;
    open_both(_i);
    for (int i = 0; i < count; i++) {
        const svl_address current = {names[i], names[i], ""};
        const svl_address copy = {"", "hero", names[i]};
        assert_ok(write_change(&one, &current, (struct change){.id = 1 + i, .roots = "A="}));
        assert_ok(write_change(&one, &copy, (struct change){.id = 1 + i, .roots = "A="}));
    }
    for (int i = 0; i < count; i++) {
        char line[2048];
        snprintf(line, sizeof line, "%s/%s/ %d\n", names[i], names[i], 1 + i);
        ck_assert_str_eq(listed(&other, names[i], NULL), line);
        assert_contains(listed(&other, NULL, NULL), line);
        snprintf(line, sizeof line, "/hero/%s %d\n", names[i], 1 + i);
        assert_contains(listed(&other, "", "hero"), line);
    }
    close_both();
}
END_TEST

START_TEST(a_lease_keeps_others_from_writing_but_not_from_looking)
{
    open_with_hero(_i);
    assert_ok(lease_as(&one, &hero, 7, 60));
    assert_ok(lease_as(&one, &hero_backup, 7, 60));
    for (int i = 0; i < 4; i++) {
        const svl_backend *const backend = i % 2 ? &one : &other;
        const int holder = i / 2 * 8;
        assert_status(lease_as(backend, &hero, 8, 60), SVL_BUSY);
        assert_status(write_change(backend, &hero, (struct change){2, 9, holder, .roots = "A=2"}),
                      SVL_BUSY);
        assert_status(
            write_change(backend, &hero_backup, (struct change){2, 0, holder, .roots = "A=2"}),
            SVL_BUSY);
        assert_status(erase_as(backend, &hero, holder), SVL_BUSY);
        assert_ok(release_as(backend, &hero, 8));
        assert_shows(backend, &hero, "1: A=1 B=1");
    }
    assert_ok(lease_as(&other, &(svl_address){"debug", "hero", ""}, 8, 60));
    assert_ok(lease_as(&other, &(svl_address){"", "Hero", ""}, 8, 60));
    assert_ok(write_change(&other, &hero_backup, (struct change){2, 0, ANY, .roots = "A=2"}));
    assert_ok(write_change(&one, &hero, (struct change){3, 1, 7, .roots = "A=3"}));
    assert_ok(erase_as(&one, &hero, 7));
    assert_status(lease_as(&other, &hero, 8, 60), SVL_BUSY);
    assert_ok(release_as(&one, &hero, 7));
    assert_ok(lease_as(&other, &hero, 8, 60));
    close_both();
}
END_TEST

/* Lets a short lease end. A lease that lasts as long as its process is released instead. */
static void outlast_lease(enum kind kind, int holder)
{
    if (kind == MEMORY)
        svl_memory_advance(&one, 1);
    else if (kind == POSTGRES)
        pause_for(0.1);
    else
        assert_ok(release_as(&one, &hero, holder));
}

START_TEST(a_server_that_lost_its_lease_is_refused)
{
    const struct change stale = {3, 1, 7, .roots = "A=stale"};
    open_with_hero(_i);
    assert_ok(lease_as(&one, &hero, 7, 0.05));
    outlast_lease(_i, 7);
    assert_ok(lease_as(&other, &hero, 8, 60));
    assert_status(write_change(&one, &hero, stale), SVL_BUSY);
    assert_status(lease_as(&one, &hero, 7, 60), SVL_BUSY);
    assert_ok(write_change(&other, &hero, (struct change){2, 1, 8, .roots = "A=2"}));
    assert_ok(release_as(&other, &hero, 8));
    assert_status(write_change(&one, &hero, stale), SVL_CONFLICT);
    assert_shows(&one, &hero, "2: A=2 B=1");
    close_both();
}
END_TEST

START_TEST(a_renewed_lease_lasts)
{
    open_both(_i);
    assert_ok(lease_as(&one, &hero, 7, 0.05));
    assert_ok(lease_as(&one, &hero, 7, 60));
    outlast_lease(_i, 9);
    assert_status(lease_as(&other, &hero, 8, 60), SVL_BUSY);
    close_both();
}
END_TEST

static svl_status use_every_call(const char *location, struct meter *meter)
{
    const svl_allocator allocator = metered(meter);
    svl_arena arena = {.allocator = allocator};
    svl_backend backend;
    svl_saved saved;
    svl_status status = try_open(&backend, location, &allocator);
    if (status != SVL_OK)
        return status;
    status = lease_as(&backend, &hero, 7, 60);
    if (status == SVL_OK)
        status =
            write_change(&backend, &hero_backup, (struct change){2, ANY, 7, .roots = "A=1 B=1"});
    if (status == SVL_OK)
        status = write_change(&backend, &hero_backup, (struct change){1, 2, 7, .roots = "A=2"});
    if (status == SVL_OK)
        status = backend.read(backend.self, &hero_backup, NULL, &saved, &arena, &error);
    if (status == SVL_OK && strcmp(listed(&backend, "", "hero"), "/hero/@previous 1\n") != 0)
        status = error.status;
    if (status == SVL_OK)
        status = erase_as(&backend, &hero_backup, 7);
    if (status == SVL_OK)
        status = release_as(&backend, &hero, 7);
    svl_arena_free(&arena);
    close_backend(&backend);
    return status;
}

START_TEST(each_allocation_may_fail)
{
    for (size_t fail_at = 1;; fail_at++) {
        struct meter meter = {.fail_at = fail_at};
        assert_status(use_every_call(location_of(_i), &meter),
                      meter.calls < fail_at ? SVL_OK : SVL_NO_MEMORY);
        ck_assert_uint_eq(meter.held, 0);
        if (meter.calls < fail_at)
            break;
    }
}
END_TEST

enum {
    RACERS = 4,
    LAPS = 15
};

/* Adds one to the id and to both roots, until that has worked LAPS times. */
static int race(enum kind kind)
{
    const svl_backend backend = open_place(kind);
    svl_status status = SVL_OK;
    for (int lap = 0;
         lap < LAPS && (status == SVL_OK || status == SVL_CONFLICT || status == SVL_BUSY);) {
        const char *const seen = shown(&backend, &hero);
        const int id = (int)strtol(seen, NULL, 10);
        char text[64];
        snprintf(text, sizeof text, "%d: A=%d B=%d", id, id, id);
        ck_assert_str_eq(seen, id > 0 ? text : svl_status_text(SVL_NOT_FOUND));
        snprintf(text, sizeof text, "A=%d B=%d", id + 1, id + 1);
        status = write_change(&backend, &hero, (struct change){id + 1, id, .roots = text});
        lap += status == SVL_OK;
    }
    assert_ok(status);
    close_backend(&backend);
    return 0;
}

START_TEST(processes_that_start_together_lose_no_commit)
{
    location_of(_i);
    for (int i = 0; i < RACERS; i++)
        if (fork() == 0)
            _exit(race(_i));
    for (int i = 0, status = 0; i < RACERS; i++)
        ck_assert(wait(&status) > 0 && status == 0);
    one = open_place(_i);
    assert_shows(&one, &hero, "60: A=60 B=60");
    close_backend(&one);
}
END_TEST

START_TEST(a_lease_ends_with_its_process)
{
    const pid_t child = fork();
    if (child == 0) {
        one = open_place(_i);
        assert_ok(lease_as(&one, &hero, 7, 60));
        assert_ok(lease_as(&one, &(svl_address){"", "second", ""}, 7, 60));
        raise(SIGSTOP);
    }
    int status = 0;
    ck_assert(waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status));
    open_both(_i);
    const svl_status while_running = lease_as(&one, &hero, 8, 60);
    ck_assert(kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child);
    assert_status(while_running, SVL_BUSY);
    assert_ok(write_change(&one, &hero, (struct change){.id = 1, .roots = "A=1"}));
    assert_ok(lease_as(&other, &hero, 9, 60));
    assert_ok(lease_as(&one, &(svl_address){"", "second", ""}, 8, 60));
    close_both();
}
END_TEST

TCase *conformance_case(void)
{
    TCase *const tests = places_case("conformance");
    tcase_add_loop_test(tests, looking_at_an_empty_store_creates_nothing, 0, KIND_COUNT);
    tcase_add_loop_test(tests, a_commit_changes_only_the_roots_that_it_names, 0, KIND_COUNT);
    tcase_add_loop_test(tests, every_byte_and_the_head_come_back, 0, KIND_COUNT);
    tcase_add_loop_test(tests, a_commit_needs_the_id_that_was_loaded, 0, KIND_COUNT);
    tcase_add_loop_test(tests, spaces_owners_and_copies_are_apart, 0, KIND_COUNT);
    tcase_add_loop_test(tests, any_name_is_its_own_save, 0, KIND_COUNT);
    tcase_add_loop_test(tests, a_lease_keeps_others_from_writing_but_not_from_looking, 0,
                        KIND_COUNT);
    tcase_add_loop_test(tests, a_server_that_lost_its_lease_is_refused, 0, KIND_COUNT);
    tcase_add_loop_test(tests, a_renewed_lease_lasts, 0, KIND_COUNT);
    tcase_add_loop_test(tests, each_allocation_may_fail, 0, KIND_COUNT);
    tcase_add_loop_test(tests, processes_that_start_together_lose_no_commit, FILES, KIND_COUNT);
    tcase_add_loop_test(tests, a_lease_ends_with_its_process, FILES, POSTGRES);
    return tests;
}
