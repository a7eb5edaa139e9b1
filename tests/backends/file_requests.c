/* The file backend's requests on the real file system: what they cost, when a backup is a link, and
 * what becomes of damage. */
#include "file_requests.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "store/backends/files/backend.h"
#include "store/base/built_in.h"
#include "store/base/requests.h"
#include "support/suite.h"

#define HERO "saves/hero.save"
#define PREVIOUS "saves/hero.copies/@previous.save"

/* ---- A backend that counts what it uses ---- */

static svl_backend files;
static svl_system counting;
static struct {
    size_t calls;
    size_t read;
    size_t written;
    size_t peak;
} cost;
static size_t allocated;
static uint64_t bad_sector; /* the offset in any file that cannot be read, or 0 */

static svl_status count_read(void *user, const char *path, svl_file file, uint64_t offset,
                             void *data, size_t size, svl_error *failure)
{
    cost.calls++;
    cost.read += size;
    if (bad_sector && offset <= bad_sector && bad_sector < offset + size)
        return svl_error_set(failure, SVL_IO, "a bad sector");
    return svl_system_native()->read(user, path, file, offset, data, size, failure);
}

static svl_status count_write(void *user, const char *path, svl_file file, const void *data,
                              size_t size, svl_error *failure)
{
    cost.calls++;
    cost.written += size;
    return svl_system_native()->write(user, path, file, data, size, failure);
}

static void *count_allocation(void *user, size_t size)
{
    (void)user;
    allocated += size;
    cost.peak = allocated > cost.peak ? allocated : cost.peak;
    return malloc(size);
}

static void count_release(void *user, void *memory, size_t size)
{
    (void)user;
    allocated -= size;
    free(memory);
}

static void enter(void)
{
    const svl_allocator allocator = {count_allocation, count_release, NULL};
    sandbox_enter();
    counting = *svl_system_native();
    counting.read = count_read;
    counting.write = count_write;
    bad_sector = 0;
    assert_ok(svl_files_open_on(&files, &counting, "saves", &allocator, &error));
    svl_backend_complete(&files);
}

static void leave(void)
{
    close_backend(&files);
    ck_assert_uint_eq(allocated, 0);
    sandbox_leave();
}

static const char *entries(svl_request_kind kind, const char *after, const char *before,
                           size_t limit)
{
    return asked(&files, &hero,
                 (svl_request){kind, .after = after, .before = before, .limit = limit});
}

static struct stat facts_of(const char *path)
{
    struct stat facts;
    ck_assert_msg(stat(path, &facts) == 0, "there is no %s", path);
    return facts;
}

/* Changes a root's bytes in place, where they are `text`, to end in "!". */
static void damage(const char *path, const char *text)
{
    size_t size = 0;
    char bytes[512];
    const char *const whole = read_file(path, &size);
    ck_assert_uint_le(size, sizeof bytes);
    memcpy(bytes, whole, size);
    size_t end = size;
    while (memcmp(bytes + end - strlen(text), text, strlen(text)) != 0)
        end--;
    bytes[end - 1] = '!';
    write_bytes(path, bytes, size);
}

static void back_up(const svl_address *address, struct change change)
{
    assert_ok(write_and_back_up(&files, address, change));
    ck_assert_msg(backup_error.status == SVL_OK, "%s", backup_error.message);
}

static void save_twice(const svl_address *address)
{
    back_up(address, (struct change){1, 0, .roots = "@M[a]=ant @M[b]=bee A=one B=old"});
    back_up(address, (struct change){2, 1, .roots = "A=two"});
}

#define FIRST "1: @M[a]=ant @M[b]=bee A=one B=old"
#define SECOND "2: @M[a]=ant @M[b]=bee A=two B=old"

static void assert_no_leftovers(void)
{
    ck_assert_str_eq(run("find . -name '*.new'").out, "");
}

/* ---- Costs ---- */

static void commit_blobs(int id, const svl_blob *blobs, size_t count)
{
    const svl_id expected = id_of(id - 1);
    svl_request request = {SVL_REQUEST_WRITE_AND_BACK_UP, hero,
                           .commit = {&expected, NULL, false, {{id_of(id), 0, ""}, blobs, count}}};
    memset(&cost, 0, sizeof cost);
    assert_ok(svl_request_perform(&files, &request, NULL, &error));
    assert_status(backup_error.status, SVL_OK);
}

START_TEST(a_large_root_is_written_once_and_never_held)
{
    static char bytes[3000001];
    const size_t buffers = 1 << 20;
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(i % 251);
    const svl_blob blobs[] = {{"World", bytes, sizeof bytes}, {"Bank", "5", 1}};
    for (int id = 1; id <= 4; id++) {
        commit_blobs(id, &blobs[id == 4], 1);
        ck_assert_uint_eq(cost.written, (size_t)facts_of(HERO).st_size);
        ck_assert_uint_lt(cost.peak, buffers);
    }
    svl_arena arena = {0};
    svl_saved saved;
    assert_ok(files.read(files.self, &hero, "World", &saved, &arena, &error));
    ck_assert(saved.blobs[0].size == sizeof bytes &&
              memcmp(saved.blobs[0].data, bytes, sizeof bytes) == 0);
    svl_arena_free(&arena);

    /* Nor is it held to be kept as damaged, the second time over an equal copy. */
    run_expecting(0, "truncate --size -1 " HERO " && cp " HERO " cut");
    for (int id = 5; id <= 6; id++) {
        run_expecting(0, "cp cut " HERO);
        assert_ok(write_change(&files, &hero, (struct change){id, ANY, .roots = "A=1"}));
    }
    ck_assert_uint_lt(cost.peak, buffers);
    run_expecting(0, "cmp cut saves/hero.copies/@damaged*");
}
END_TEST

START_TEST(many_entries_take_few_calls)
{
    enum {
        COUNT = 65536
    };
    static char names[COUNT][12];
    static svl_blob blobs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "@M[%05d]", i);
        blobs[i] = (svl_blob){names[i], names[i] + 3, 5};
    }
    commit_blobs(1, blobs, COUNT);
    ck_assert_uint_lt(cost.calls, 50);
    /* Every other entry changes, so that no two that are kept are neighbours. */
    for (size_t i = 0; i < COUNT / 2; i++)
        blobs[i] = (svl_blob){names[2 * i], "new", 3};
    commit_blobs(2, blobs, COUNT / 2);
    ck_assert_uint_lt(cost.calls, 50);

    ck_assert_str_eq(shown_root(&files, &hero, "@M[40001]"), "2: @M[40001]=40001");
    cost.read = 0;
    ck_assert_str_eq(entries(SVL_REQUEST_READ_ENTRIES, "@M[00100]", "A", 2),
                     "2: @M[00101]=00101 @M[00102]=new");
    ck_assert_uint_lt(cost.read, 100);

    /* The head that was kept is not taken for that of a file which another program puts there. */
    run_expecting(0, "cp " PREVIOUS " " HERO);
    ck_assert_str_eq(shown_root(&files, &hero, "@M[00102]"), "1: @M[00102]=00102");
    run_expecting(0, "printf x | dd of=" HERO " bs=1 seek=12 conv=notrunc");
    ck_assert_str_eq(shown_root(&files, &hero, "@M[00102]"), svl_status_text(SVL_DAMAGED));
}
END_TEST

/* ---- Links and copies ---- */

static const struct {
    const char *command;
    bool is_linked;
    const char *check;
} setups[] = {
    {"true", true, "true"},
    {"mv " HERO " cloud && ln -s ../cloud " HERO, true, "test -L " HERO " && ! test -L " PREVIOUS},
    {"chmod 640 " PREVIOUS " && chmod 604 " HERO, true,
     "test $(stat -c %a " PREVIOUS ") = 640 && test $(stat -c %a " HERO ") = 604"},
    {"ln " HERO " saves/hero.copies/.previous.new", true, "true"},
    {"ln " HERO " mine && cp mine then", false, "cmp mine then"},
    {"mv " PREVIOUS " cloud && ln -s ../../cloud " PREVIOUS, false, "test -L " PREVIOUS},
    {"echo appended >>" HERO, false, "! grep appended " PREVIOUS},
};

START_TEST(a_backup_is_the_old_file_where_that_is_safe_and_else_a_copy)
{
    save_twice(&hero);
    assert_shows(&files, &hero_backup, FIRST);
    run_expecting(0, "%s", setups[_i].command);
    const ino_t old = facts_of(HERO).st_ino;
    back_up(&hero, (struct change){3, 2, .whole = true, .roots = "A=3"});
    ck_assert_int_eq(facts_of(PREVIOUS).st_ino == old, setups[_i].is_linked);
    ck_assert_uint_eq(facts_of(PREVIOUS).st_nlink, 1);
    assert_shows(&files, &hero, "3: A=3");
    assert_shows(&files, &hero_backup, SECOND);
    run_expecting(0, "%s", setups[_i].check);
    assert_no_leftovers();
}
END_TEST

static svl_status refuse_link(void *user, const char *from, const char *to, svl_error *failure)
{
    (void)user, (void)from;
    return svl_error_set(failure, SVL_IO, "%s is on another file system", to);
}

START_TEST(without_links_a_backup_is_a_copy)
{
    counting.link = _i ? refuse_link : NULL;
    save_twice(&hero);
    assert_shows(&files, &hero_backup, FIRST);
    run_expecting(0, "grep @previous " PREVIOUS);
    assert_no_leftovers();
}
END_TEST

START_TEST(the_backup_of_a_shortened_name_says_what_it_is)
{
    char name[200];
    snprintf(name, sizeof name, "%s", repeated("x", 121));
    save_twice(&(svl_address){"", name, ""});
    assert_shows(&files, &((svl_address){"", name, SVL_COPY_PREVIOUS}), FIRST);
}
END_TEST

START_TEST(a_stray_becomes_the_backup_of_its_own_name)
{
    counting.link = _i ? counting.link : NULL;
    save_twice(&hero);
    run_expecting(0, "install -m 600 " HERO " saves/Twin.save");
    back_up(&(svl_address){"", "Twin", ""}, (struct change){3, 2, .roots = "A=3"});
    assert_shows(&files, &((svl_address){"", "Twin", SVL_COPY_PREVIOUS}), SECOND);
    ck_assert_uint_eq(facts_of("saves/+twin.copies/@previous.save").st_mode & 0777, 0600);
    run_expecting(1, "test -e saves/Twin.save");
}
END_TEST

/* ---- Damage ---- */

static const struct {
    const char *bytes;
    const char *name;
    svl_status commit;
} damages[] = {{"two", " A ", SVL_OK}, {"bee", " @M[b] ", SVL_OK}, {"old", " B ", SVL_DAMAGED}};

START_TEST(a_damaged_save_does_not_become_the_backup)
{
    counting.link = _i % 2 ? counting.link : NULL;
    save_twice(&hero);
    damage(HERO, damages[_i / 2].bytes);
    const svl_status status =
        write_and_back_up(&files, &hero, (struct change){3, 2, .roots = "A=3"});
    assert_status(status, damages[_i / 2].commit);
    const svl_error *const cause = status == SVL_OK ? &backup_error : &error;
    assert_status(cause->status, SVL_DAMAGED);
    assert_contains(cause->message, HERO " is damaged");
    assert_contains(cause->message, damages[_i / 2].name);
    ck_assert_str_eq(shown_root(&files, &hero, "A"), status == SVL_OK ? "3: A=3" : "2: A=two");
    assert_shows(&files, &hero_backup, FIRST);
    assert_no_leftovers();
}
END_TEST

START_TEST(a_save_whose_end_cannot_be_read_is_saved_only_without_that_end)
{
    save_twice(&hero);
    if (_i == 0)
        run_expecting(0, "truncate --size -1 " HERO);
    else
        bad_sector = (uint64_t)facts_of(HERO).st_size - 1;
    const svl_status expected = _i == 0 ? SVL_DAMAGED : SVL_IO;
    ck_assert_str_eq(asked(&files, &hero, (svl_request){.kind = SVL_REQUEST_READ_ROOTS}),
                     svl_status_text(expected));
    assert_status(write_and_back_up(&files, &hero, (struct change){3, 2, .roots = "A=3"}),
                  expected);
    assert_ok(write_and_back_up(&files, &hero, (struct change){3, 2, .roots = "B"}));
    assert_status(backup_error.status, expected);
    bad_sector = 0;
    assert_shows(&files, &hero, "3: @M[a]=ant @M[b]=bee A=two");
    assert_shows(&files, &hero_backup, FIRST);
}
END_TEST

START_TEST(a_damaged_save_that_is_replaced_outright_is_kept_apart)
{
    save_twice(&hero);
    damage(HERO, "old");
    run_expecting(0, "cp " HERO " then");
    assert_ok(write_and_back_up(&files, &hero, (struct change){3, ANY, .roots = "A=3"}));
    assert_status(backup_error.status, SVL_DAMAGED);
    assert_shows(&files, &hero_backup, FIRST);
    run_expecting(0, "cmp then saves/hero.copies/@damaged.save");
}
END_TEST

START_TEST(a_damaged_backup_is_set_aside_by_a_commit_that_succeeds)
{
    counting.link = _i % 2 ? counting.link : NULL;
    save_twice(&hero);
    damage(PREVIOUS, "one");
    run_expecting(0, "cp " PREVIOUS " then");
    if (_i >= 2)
        run_expecting(0, "mv " PREVIOUS " cloud && ln -s ../../cloud " PREVIOUS);
    assert_status(write_and_back_up(&files, &hero, (struct change){3, 2, .roots = "A=3 A=3"}),
                  SVL_INVALID);
    run_expecting(0, "cmp then " PREVIOUS);
    back_up(&hero, (struct change){3, 2, .roots = "A=3"});
    assert_shows(&files, &hero_backup, SECOND);
    run_expecting(0, "cmp then saves/hero.copies/@damaged-*03.save");
}
END_TEST

START_TEST(a_damaged_entry_is_carried_until_it_is_replaced)
{
    const svl_address boss = {"", "hero", "boss"};
    save_twice(&hero);
    damage(HERO, "bee");
    assert_ok(write_change(&files, &hero, (struct change){3, 2, .roots = "@M[c]=cat 0=zero"}));
    assert_ok(
        write_with_entries(&files, &boss, (struct change){4, 0, .roots = "@M[a] C=4"}, "", 3));
    run_expecting(0, "grep 'be!' " HERO " && grep 'be!' saves/hero.copies/boss.save");
    ck_assert_str_eq(asked(&files, &boss, (svl_request){.kind = SVL_REQUEST_READ_ROOTS}), "4: C=4");
    ck_assert_str_eq(shown_root(&files, &boss, "@M[a]"), "4:");
    ck_assert_str_eq(shown_root(&files, &boss, "@M[b]"), svl_status_text(SVL_DAMAGED));
    ck_assert_str_eq(shown_root(&files, &boss, "@M[c]"), "4: @M[c]=cat");

    ck_assert_str_eq(asked(&files, &hero, (svl_request){.kind = SVL_REQUEST_READ_ROOTS}),
                     "3: 0=zero A=two B=old");
    ck_assert_str_eq(entries(SVL_REQUEST_LIST_ENTRIES, "", "z", 9), "3: @M[a]= @M[b]= @M[c]=");
    ck_assert_str_eq(entries(SVL_REQUEST_READ_ENTRIES, "@", "@M[b]", 9), "3: @M[a]=ant");
    ck_assert_str_eq(entries(SVL_REQUEST_READ_ENTRIES, "@M[b]", "A", 9), "3: @M[c]=cat");
    ck_assert_str_eq(entries(SVL_REQUEST_READ_ENTRIES, "@", "A", 2), svl_status_text(SVL_DAMAGED));
    assert_contains(error.message, "@M[b]");

    assert_ok(write_and_back_up(&files, &hero, (struct change){5, 3, .roots = "@M[b]=bat"}));
    assert_status(backup_error.status, SVL_DAMAGED);
    back_up(&hero, (struct change){6, 5, .roots = "A=6"});
    ck_assert_str_eq(shown_root(&files, &hero_backup, "@M[b]"), "5: @M[b]=bat");
}
END_TEST

START_TEST(entries_come_only_from_the_save_that_is_named)
{
    const struct change change = {3, ANY, .roots = "A=3"};
    save_twice(&hero);
    damage(HERO, "old");
    assert_status(write_with_entries(&files, &hero, change, SVL_COPY_PREVIOUS, 2), SVL_CONFLICT);
    assert_status(write_with_entries(&files, &hero, change, "missing", 1), SVL_CONFLICT);
    ck_assert_str_eq(listed(&files, "", "hero"), "/hero/ 2\n/hero/@previous 1\n");
    assert_ok(write_with_entries(&files, &hero, change, SVL_COPY_PREVIOUS, 1));
    assert_shows(&files, &hero, "3: @M[a]=ant @M[b]=bee A=3");
    assert_contains(listed(&files, "", "hero"), "@damaged 2");
}
END_TEST

TCase *file_requests_case(void)
{
    TCase *const tests = tcase_create("requests");
    tcase_add_checked_fixture(tests, enter, leave);
    tcase_add_test(tests, a_large_root_is_written_once_and_never_held);
    tcase_add_test(tests, many_entries_take_few_calls);
    tcase_add_loop_test(tests, a_backup_is_the_old_file_where_that_is_safe_and_else_a_copy, 0,
                        sizeof setups / sizeof *setups);
    tcase_add_loop_test(tests, without_links_a_backup_is_a_copy, 0, 2);
    tcase_add_test(tests, the_backup_of_a_shortened_name_says_what_it_is);
    tcase_add_loop_test(tests, a_stray_becomes_the_backup_of_its_own_name, 0, 2);
    tcase_add_loop_test(tests, a_damaged_save_does_not_become_the_backup, 0,
                        2 * sizeof damages / sizeof *damages);
    tcase_add_loop_test(tests, a_save_whose_end_cannot_be_read_is_saved_only_without_that_end, 0,
                        2);
    tcase_add_test(tests, a_damaged_save_that_is_replaced_outright_is_kept_apart);
    tcase_add_loop_test(tests, a_damaged_backup_is_set_aside_by_a_commit_that_succeeds, 0, 4);
    tcase_add_test(tests, a_damaged_entry_is_carried_until_it_is_replaced);
    tcase_add_test(tests, entries_come_only_from_the_save_that_is_named);
    return tests;
}
