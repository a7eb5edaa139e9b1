/* A backend that stalls, and servers that share one. */
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>

#include "rig.h"

/* What the commits to hero's save left, as seen from the store's thread. */
static struct {
    int count;
    int unbalanced;
    bool takes_signals;
    sem_t writing;
} seen;

static void note_writing(void)
{
    sem_post(&seen.writing);
}

static void add_up(const svl_address *address)
{
    svl_arena own = {0};
    svl_saved saved = {0};
    int64_t sum = 0;
    memory.read(memory.self, address, NULL, &saved, &own, NULL);
    for (size_t i = 0; i < saved.count; i++) {
        one_account account = {0};
        one_account_deserialize(&account, saved.blobs[i].data, saved.blobs[i].size, &own, NULL);
        sum += account.Coins;
    }
    svl_arena_free(&own);
    seen.count += address->copy[0] == '\0';
    seen.unbalanced += sum != 100;
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    seen.takes_signals = seen.takes_signals || (seen.count == 1 && !sigismember(&blocked, SIGTERM));
}

START_TEST(the_tick_returns_while_the_backend_blocks)
{
    rig_begin(false);
    svl_owner *const hero = join("hero");
    ck_assert_int_eq(sem_init(&seen.writing, 0, 0), 0);
    writes.before = note_writing;
    writes.after = add_up;
    svl_memory_fail(&memory, &(svl_memory_fault){.calls = SVL_MEMORY_CALL_WRITE, .block = true});
    one_Bank_edit(hero)->Coins = 100;
    assert_ok(svl_store_tick(store, 30));
    ck_assert_int_eq(sem_wait(&seen.writing), 0);
    one_Bank_edit(hero)->Coins -= 40;
    one_Purse_edit(hero)->Coins += 40;
    assert_ok(svl_save_async(hero, NULL, NULL, NULL, &error));
    for (int i = 0; i < 10; i++) {
        one_Bank_edit(hero)->Coins -= 1;
        one_Purse_edit(hero)->Coins += 1;
        assert_ok(svl_store_tick(store, 30));
    }
    ck_assert_int_eq(heard.successes[SVL_EVENT_SAVE], 0);
    stop_failing();
    reopen(&one_schema);
    ck_assert(seen.count == 3 && seen.unbalanced == 0 && !seen.takes_signals);
    ck_assert_int_eq(stored_coins("hero", "", "Purse"), 50);
    ck_assert_int_eq(stored_coins("hero", SVL_COPY_PREVIOUS, "Purse"), 40);
    rig_end();
}
END_TEST

START_TEST(a_load_that_is_pending_is_never_saved)
{
    rig_begin(false);
    save_coins("hero", 1);
    svl_memory_fail(&memory, &(svl_memory_fault){.calls = SVL_MEMORY_CALL_READ, .block = true});
    assert_ok(svl_join_async(store, "hero", NULL, NULL, &error));
    for (int i = 0; i < 10; i++)
        assert_ok(svl_store_tick(store, 30));
    assert_status(svl_slot_delete(store, "hero", NULL, &error), SVL_BUSY);
    ck_assert_int_eq(heard.successes[SVL_EVENT_JOIN], 0);
    stop_failing();
    reopen(&one_schema);
    ck_assert(writes.count == 1 && stored_coins("hero", "", "Bank") == 1);
    rig_end();
}
END_TEST

enum {
    SERVER_COUNT = 3,
    PLAYER_COUNT = 6,
    VISITS = 150
};

/* Each visit adds one coin to a player's Bank and one to the Purse, in different frames. */
struct server {
    svl_store *store;
    pthread_t thread;
    svl_owner *players[PLAYER_COUNT];
    int visits;
    int faults;
    bool is_closing;
};

static void serve_event(void *user, const svl_event *event)
{
    struct server *const server = user;
    const bool is_join = event->kind == SVL_EVENT_JOIN;
    if (event->error)
        server->faults += !is_join || (event->error->status != SVL_BUSY && !server->is_closing);
    if (event->error || !is_join)
        return;
    server->faults += !pthread_equal(pthread_self(), server->thread);
    server->faults += one_Bank_get(event->owner)->Coins != one_Purse_get(event->owner)->Coins;
    one_Bank_edit(event->owner)->Coins++;
    server->players[event->name[0] - 'a'] = event->owner;
}

static void end_visit(struct server *server, size_t player, unsigned way)
{
    svl_owner *const owner = server->players[player];
    one_account peeked;
    svl_arena own = {0};
    one_Purse_edit(owner)->Coins++;
    if (way == 0)
        server->faults += svl_checkpoint(owner, "visit", NULL) != SVL_OK;
    if (way == 1)
        one_Bank_peek(server->store, "a", &peeked, &own, NULL);
    if (way == 2)
        server->faults += svl_leave(owner, NULL) != SVL_OK;
    else
        server->faults += svl_leave_async(owner, NULL, NULL, NULL) != SVL_OK;
    server->players[player] = NULL;
    server->visits++;
    svl_arena_free(&own);
}

static void *serve(void *argument)
{
    struct server *const server = argument;
    const svl_store_options own = {.backend = &memory,
                                   .autosave = SVL_AUTOSAVE_FRAME,
                                   .on_event = serve_event,
                                   .user = server};
    server->thread = pthread_self();
    if (svl_store_open(&server->store, &one_schema, &own, NULL) != SVL_OK)
        return NULL;
    for (unsigned frame = 0; server->visits < VISITS && server->faults == 0; frame++) {
        const size_t player = frame % PLAYER_COUNT;
        const char name[] = {(char)('a' + player), '\0'};
        if (server->players[player])
            end_visit(server, player, frame % 7);
        else
            svl_join_async(server->store, name, NULL, NULL, NULL);
        svl_store_tick(server->store, 4);
        if (frame % 11 == 0)
            svl_store_wait(server->store);
    }
    for (size_t player = 0; player < PLAYER_COUNT; player++)
        if (server->players[player])
            end_visit(server, player, 2);
    server->is_closing = true;
    server->faults += svl_store_close(server->store, NULL) != SVL_OK;
    return NULL;
}

START_TEST(servers_pass_players_among_them_and_lose_no_visit)
{
    rig_begin(false);
    struct server servers[SERVER_COUNT] = {0};
    pthread_t threads[SERVER_COUNT];
    for (size_t i = 0; i < SERVER_COUNT; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, serve, &servers[i]), 0);
    int64_t visits = 0;
    for (size_t i = 0; i < SERVER_COUNT; i++) {
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
        ck_assert_int_eq(servers[i].faults, 0);
        ck_assert_int_ge(servers[i].visits, VISITS);
        visits += servers[i].visits;
    }
    for (char name[] = "a"; name[0] < 'a' + PLAYER_COUNT; name[0]++)
        visits -= one_Purse_get(join(name))->Coins;
    ck_assert_int_eq(visits, 0);
    rig_end();
}
END_TEST

void add_thread_tests(TCase *tests)
{
    tcase_add_test(tests, the_tick_returns_while_the_backend_blocks);
    tcase_add_test(tests, a_load_that_is_pending_is_never_saved);
    tcase_add_test(tests, servers_pass_players_among_them_and_lose_no_visit);
}
