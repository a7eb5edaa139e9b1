/* The comparison of what is stored with the ledger. */
#ifndef SOAK_AUDIT_H
#define SOAK_AUDIT_H

#include <stdbool.h>

struct audit {
    long acknowledged;
    long lost;   /* acknowledged, but not stored where it should be */
    long wrong;  /* players whose save or backup does not load, or disagrees with its receipts */
    long landed; /* stored, though its process never heard so */

    long trades;      /* that were acknowledged */
    long lost_trades; /* of those, the ones that are not stored for all their players */
    long torn_trades; /* stored for only some of their players, whether acknowledged or not */
    long items;
    long doubled_items;
    long vanished_items;
};

/* No one may save meanwhile. The leases of killed servers must end within `lease_wait` seconds. */
struct audit audit_store(const char *location, int players, double lease_wait);

bool audit_is_clean(const struct audit *audit);
void audit_print(const struct audit *audit);

#endif
