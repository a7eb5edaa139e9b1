/* The requests to a SQL backend that only read. */
#ifndef SVL_STORE_BACKENDS_SQL_READ_H
#define SVL_STORE_BACKENDS_SQL_READ_H

#include "store/backends/sql/call.h"

/* Sends the query of a read or a list. Once its rows have come, svl_sql_finish_read ends the call.
 * With no rows, as when there is no store yet, there is no such save. */
svl_status svl_sql_send_read(svl_sql_batch *batch, svl_sql_call *call);
void svl_sql_finish_read(svl_sql_call *call);

/* These read an id from one column, and a head from three. They return false if it is damaged. */
bool svl_sql_take_id(const svl_sql_value *column, svl_id *id);
bool svl_sql_take_head(const svl_sql_value *columns, svl_head *head);

#endif
