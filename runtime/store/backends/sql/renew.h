/* Renews all of a store's leases in one statement, where the dialect has one for that. */
#ifndef SVL_STORE_BACKENDS_SQL_RENEW_H
#define SVL_STORE_BACKENDS_SQL_RENEW_H

#include "store/backends/sql/call.h"

/* An svl_sql_body for a batch that starts with a renewal. It leaves pending the calls that need
 * their owner's lock, as a lease does that has ended or is about to. */
svl_status svl_sql_renew(svl_sql_batch *batch);

#endif
