/* The store's option `compression`, on a backend in memory. */
#include <pthread.h>
#include <savelore/memory.h>
#include <savelore/store.h>

#include "worlds.h"

enum setting {
    NO_FORMAT,
    FORMAT_ONLY,
    COMPRESSING
};

static svl_backend memory;
static svl_store *store;
static svl_owner *hero;
static const svl_address address = {"", "hero", ""};

static void open_memory(void)
{
    assert_ok(svl_memory_open(&memory, NULL, &error));
}

static svl_status start_with(const svl_format *format, const char *compression)
{
    const svl_store_options options = {
        .backend = &memory, .formats = {format}, .compression = compression};
    assert_ok(svl_store_open(&store, &game_schema, &options, &error));
    return svl_join(store, "hero", &hero, &error);
}

static svl_status start(enum setting setting)
{
    return start_with(setting == NO_FORMAT ? NULL : svl_zstd_format(),
                      setting == COMPRESSING ? "zstd" : NULL);
}

static void stop(void)
{
    assert_ok(svl_store_close(store, &error));
}

/* Plays one turn, which must be the one after `last`. */
static void play(enum setting setting, int64_t last)
{
    assert_ok(start(setting));
    game_world *const world = game_World_edit(hero);
    ck_assert_int_eq(world->Turn, last);
    ck_assert_uint_eq(world->Names.count, last > 0 ? 100 : 0);
    world->Names = make_world(100).Names;
    world->Turn++;
    stop();
}

static svl_saved stored(void)
{
    svl_saved saved;
    assert_ok(memory.read(memory.self, &address, NULL, &saved, &arena, &error));
    ck_assert_uint_eq(saved.count, 1);
    return saved;
}

START_TEST(compression_can_be_switched_on_and_off)
{
    static const enum setting settings[] = {NO_FORMAT, COMPRESSING, COMPRESSING, FORMAT_ONLY,
                                            NO_FORMAT};
    open_memory();
    for (int64_t turn = 0; turn < 5; turn++) {
        play(settings[turn], turn);
        ck_assert(is_compressed(stored().blobs->data) == (settings[turn] == COMPRESSING));
    }
    memory.close(memory.self);
}
END_TEST

START_TEST(a_build_without_the_format_leaves_the_save_alone)
{
    open_memory();
    play(NO_FORMAT, 0);
    play(COMPRESSING, 1);
    const svl_saved before = stored();
    assert_status(start(NO_FORMAT), SVL_NEWER);
    assert_contains(error.message, "needs savelore-zstd");
    stop();
    const svl_saved after = stored();
    ck_assert_mem_eq(&before.head.id, &after.head.id, sizeof after.head.id);
    play(COMPRESSING, 2);
    memory.close(memory.self);
}
END_TEST

START_TEST(damage_in_the_header_is_not_newer_and_the_backup_restores)
{
    for (size_t at = 0; at < 24; at++) {
        open_memory();
        play(COMPRESSING, 0);
        play(COMPRESSING, 1);
        const svl_saved sound = stored();
        const svl_buffer damaged = copy_of(sound.blobs->data, sound.blobs->size);
        const svl_blob blob = {"World", damaged.data, damaged.size};
        const svl_commit commit = {&sound.head.id, NULL, false, {sound.head, &blob, 1}};
        damaged.data[at] ^= 1;
        assert_ok(memory.write(memory.self, &address, &commit, &error));
        assert_status(start(COMPRESSING), SVL_DAMAGED);
        assert_ok(svl_slot_restore(store, "hero", NULL, &error));
        stop();
        play(COMPRESSING, 1);
        memory.close(memory.self);
    }
}
END_TEST

static struct {
    pthread_t game;
    int on_game_thread;
    int elsewhere;
} compressions;

static svl_status count_compression(const void *record, size_t size, svl_buffer *out,
                                    svl_error *cause)
{
    ++*(pthread_equal(pthread_self(), compressions.game) ? &compressions.on_game_thread
                                                         : &compressions.elsewhere);
    return svl_zstd_format()->from_record(record, size, out, cause);
}

START_TEST(an_autosave_is_compressed_off_the_games_thread)
{
    svl_format watched = *svl_zstd_format();
    watched.from_record = count_compression;
    compressions.game = pthread_self();
    open_memory();
    assert_ok(start_with(&watched, "zstd"));
    *game_World_edit(hero) = make_world(100);
    assert_ok(svl_store_tick(store, 60));
    assert_ok(svl_store_wait(store));
    ck_assert(is_compressed(stored().blobs->data));
    stop();
    ck_assert_int_eq(compressions.elsewhere, 1);
    ck_assert_int_eq(compressions.on_game_thread, 0);
    memory.close(memory.self);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("compression in a store",
                    (const TTest *[]){
                        compression_can_be_switched_on_and_off,
                        a_build_without_the_format_leaves_the_save_alone,
                        damage_in_the_header_is_not_newer_and_the_backup_restores,
                        an_autosave_is_compressed_off_the_games_thread,
                        NULL,
                    });
}
