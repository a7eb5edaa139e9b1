/* What the store's tests share: a memory backend that is watched, a store on it, and its events.
 * Each test runs twice, with the store's thread and without. */
#ifndef TESTS_STORE_RIG_H
#define TESTS_STORE_RIG_H

#include <savelore/memory.h>
#include <savelore/store.h>

#include "one.h"
#include "support/status.h"
#include "two.h"

extern svl_error error;
extern svl_arena arena;
extern svl_backend memory;
extern svl_store_options options; /* for the next store that opens; on `memory`, watched */
extern svl_store *store;          /* closed after the test, unless it is NULL */

/* The writes that reached the backend, failed ones included. */
extern struct writes {
    int count;
    int to_current;
    char last_current[64]; /* the roots of the last commit to a current save, as "Bank Purse " */
    char last_previous[64];
    void (*before)(void); /* both run on the writing thread */
    void (*after)(const svl_address *address);
} writes;

extern struct heard {
    int successes[SVL_EVENT_BEHIND + 1];
    int failures[SVL_EVENT_BEHIND + 1];
    svl_owner *owner; /* these three are the last event's */
    char name[64];
    svl_error error;
} heard;

void hear(void *user, const svl_event *event);

/* Defines a test that starts with `store` open on the first release. */
#define STORE_TEST(name)          \
    static void name##_run(void); \
    START_TEST(name)              \
    {                             \
        rig_begin(_i == 1);       \
        name##_run();             \
        rig_end();                \
    }                             \
    END_TEST                      \
    static void name##_run(void)

#define ADD(name) tcase_add_loop_test(tests, name, 0, 2)

void rig_begin(bool no_threads);
void rig_end(void);

svl_store *open_store(const svl_schema *schema);

/* Closes `store` and opens it again, with `options` as they are now. */
void reopen(const svl_schema *schema);

svl_owner *join(const char *name);

/* A tick, and then the wait for what it started. Returns the first failure. */
svl_status pass(double seconds);

/* Joins, sets the Bank and leaves. */
void save_coins(const char *name, int64_t coins);

/* What is stored, read without a store. Coins are -1 without the save or the root, and the id is
 * "" without the save. An id lasts until the test ends. */
int64_t stored_coins(const char *owner, const char *copy, const char *root);
const char *stored_id(const char *owner, const char *copy);

/* Writes one root as another program might, under a new id. */
void put_behind_back(const char *owner, const char *root, const void *data, size_t size);
void put_coins_behind_back(const char *owner, int64_t coins);

/* The names of a slot's copies or, with NULL, of the slots: newest first, each with a space after
 * it, and without their suffixes. */
const char *listed(const char *slot);

void fail_calls(unsigned calls, unsigned skip, unsigned count);
void stop_failing(void);

/* Makes the profile's payload exactly that large. */
void grow_profile(svl_owner *owner, size_t size);

/* The second release's hook, which counts its calls in `migration_count`. */
extern const two_migrations hundredths;
extern int migration_count;

void add_owner_tests(TCase *tests);
void add_autosave_tests(TCase *tests);
void add_failure_tests(TCase *tests);
void add_update_tests(TCase *tests);
void add_slot_tests(TCase *tests);
void add_setting_tests(TCase *tests);
void add_exhaustion_tests(TCase *tests);
void add_random_tests(TCase *tests);
void add_thread_tests(TCase *tests);

#endif
