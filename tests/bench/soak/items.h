/* The items that players trade. Each has a number of its own, and starts with one player. */
#ifndef SOAK_ITEMS_H
#define SOAK_ITEMS_H

#include <savelore/store.h>

enum {
    ITEMS_EACH = 4,
    MAX_TRADERS = 3
};

/* Has each owner pass one item to the next, and the last to the first. */
void items_pass_round(svl_owner *const *owners, const int *players, size_t count);

/* Adds 1 to `holders[item]` for each item that the owner has. Returns whether all are such items as
 * that many players start with. */
bool items_count(svl_owner *owner, int player, int players, int *holders);

#endif
