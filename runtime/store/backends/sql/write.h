/* The second half of a change: its writes. */
#ifndef SVL_STORE_BACKENDS_SQL_WRITE_H
#define SVL_STORE_BACKENDS_SQL_WRITE_H

#include "store/backends/sql/call.h"

/* Sends the writes of the changes that were accepted, and ends the transaction. */
svl_status svl_sql_commit(svl_sql_batch *batch);

#endif
