/* The two soaks. Each prints what it did. */
#ifndef SOAK_SOAKS_H
#define SOAK_SOAKS_H

#include "audit.h"

struct audit soak_kills(const char *location, int kills);

struct fleet_options {
    const char *database_script;
    int players;
    int mishaps;
    bool is_brief; /* a few visits follow each mishap; otherwise each server serves everyone */
    const char *old_server; /* the program that half of the servers run, or NULL */
    bool splits_trades;     /* into separate saves, which the audit should then find fault with */
};

struct audit soak_fleet(const struct fleet_options *options);

#endif
