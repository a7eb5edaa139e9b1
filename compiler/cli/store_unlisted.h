/* Finds what a store's folder holds that `store list` does not show and `store copy` leaves out. */
#ifndef CLI_STORE_UNLISTED_H
#define CLI_STORE_UNLISTED_H

#include "cli/command.h"

/* Warns of each such file and folder, if the first operand is a folder. */
void store_warn_of_unlisted(struct invocation *invocation);

#endif
