/* One thing that a player, a game or a command does to the model's store. */
#ifndef TESTS_LOSSES_ACTION_H
#define TESTS_LOSSES_ACTION_H

#include "survey.h"

enum verb {
    PLAY,
    CHECKPOINT,
    SAVE_AS,
    PUT,
    RESTORE,
    COPY,
    DELETE_COPY,
    DELETE
};

enum release {
    FIRST,
    SECOND,
    PAGED /* the only one that has the root Chunks */
};

/* What an action does to one part of a save. */
enum touch {
    LEAVE, /* an entry is not even loaded */
    READ,
    EDIT,
    SET,
    REMOVE
};

struct action {
    enum verb verb;
    int slot;
    int source;        /* the slot to copy or to load; for a new game, -1 */
    bool joins_source; /* to save it as `slot`, so that its entries stay in the backend */
    char copy[96];
    enum release release;
    bool compresses;
    enum touch touches[PART_COUNT];
    bool unloads;       /* each entry, before the save */
    struct held result; /* the slot's save afterwards */
};

static inline bool is_by_game(const struct action *action)
{
    return action->verb <= SAVE_AS;
}

/* Does a `struct action` for run_cut_off. */
bool act(const void *job);

const svl_schema *schema_of(enum release release);

/* These two give the number of the save that wrote a part, 0 if the owner lacks it, or DAMAGED. */
int writer_of_profile(const svl_owner *owner, enum release release);
int writer_of_entry(svl_owner *owner, int key);

#endif
