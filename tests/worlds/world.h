/* What the tests of paged roots share. Each starts with `begin`, on the backend `_i`. */
#ifndef TESTS_WORLDS_WORLD_H
#define TESTS_WORLDS_WORLD_H

#include "early.h"
#include "flat.h"
#include "later.h"
#include "paged.h"
#include "play.h"

/* The store's backend passes each call on to the chosen one, and counts or fails it. */
extern struct traffic {
    size_t calls;
    size_t bytes_read;
    size_t bytes_written;
    size_t fail_at;   /* the call that fails with SVL_IO, counting from 1; or 0 */
    size_t fail_for;  /* how many more fail after it */
    bool loses_reply; /* they take effect first */
} traffic;

/* Chooses the backend, and opens `store` on the release `paged`. */
void begin(int kind);

/* Closes `store`, and opens it on a release. */
void start(const svl_schema *schema);

/* An autosave and the wait for it. Returns the first failure. */
svl_status autosave(svl_owner *owner);

void set_ore(svl_owner *owner, int64_t key, int64_t ore);

/* ABSENT if there is no such chunk, and DAMAGED if that is what its load says. */
int64_t ore_at(svl_owner *owner, int64_t key);

/* Saves a new owner whose chunks from 1 to `count` each have ten times that much ore. */
void build_world(const char *slot, int64_t count, size_t tiles);

/* These two give "GOLD: KEY=ORE KEY=ORE", in the order of the keys' names. `saved_world` loads
 * a slot's current save or copy, or gives the status's text. */
const char *world_of(svl_owner *owner);
const char *saved_world(const char *slot, const char *copy);

#define assert_world(slot, copy, text) ck_assert_str_eq(saved_world(slot, copy), text)

/* Changes a byte of one stored root or entry of hero's, and nothing else. */
void damage(int kind, const char *copy, const char *name);

TCase *commands_case(void);
TCase *copies_case(void);
TCase *costs_case(void);
TCase *entries_case(void);
TCase *failures_case(void);
TCase *finishing_case(void);
TCase *keys_case(void);
TCase *large_roots_case(void);
TCase *random_case(void);
TCase *updates_case(void);

#define ADD(test) tcase_add_loop_test(tests, test, 0, BACKEND_COUNT)

#endif
