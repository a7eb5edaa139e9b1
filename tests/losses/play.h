/* A game that is launched again and again on one store, as a player would. */
#ifndef TESTS_LOSSES_PLAY_H
#define TESTS_LOSSES_PLAY_H

#include <savelore/store.h>

#include "machine.h"
#include "one.h"
#include "support/status.h"

/* The commands work on the backends before MEMORY, and mishaps on those before POSTGRES. */
enum backend_kind {
    FILES,
    SQLITE,
    POSTGRES,
    MEMORY,
    BACKEND_COUNT
};

/* These stand in for a save's gold, to say why it cannot be loaded. */
enum {
    ABSENT = -1,
    DAMAGED = -2
};

extern svl_error error;
extern svl_arena arena;
extern svl_store_options options;
extern svl_store *store; /* NULL between launches */

extern struct heard {
    int failures[SVL_EVENT_ENTRY + 1];
    svl_owner *owner; /* these two are the last failure's */
    svl_error error;
} heard;

/* Makes a test case, each of whose tests must start with `choose`. */
TCase *play_case(const char *name);

/* Makes `options` and the shell's $S name an empty store, which on a disk is in the folder saves.
 */
void choose(enum backend_kind kind);

/* Closes `store` if it is open, and opens it afresh. */
void launch(void);
void quit(void);

/* These five launch the game if it is not running. */
svl_owner *join(const char *slot);
void play(const char *slot, int64_t gold);
int64_t gold_in(const char *slot, const char *copy);

/* The gold of each slot, or of each of one slot's copies, in the order of their list: "6 5 4 ". */
const char *golds(const char *slot);

/* The names of a slot's copies in sorted order, with each id cut out: "@previous @replaced- ". */
const char *copy_names(const char *slot);

/* Whether the slot's current save or one of its copies has this gold. */
bool is_kept(const char *slot, int64_t gold);

/* Writes a record of the Bank to a file. */
void write_bank(const char *path, int64_t gold);

/* Deletes a current save, or changes its last byte, behind the store's back. */
void lose_save(const char *slot);
void damage_save(const char *slot);

/* A second connection to the store, until `disconnect` or the end of the test. */
const svl_backend *backend(void);
void disconnect(void);

TCase *accessors_case(void);
TCase *folder_case(void);
TCase *order_case(void);
TCase *playthroughs_case(void);
TCase *replacing_case(void);
TCase *vanishing_case(void);

#endif
