/* The calls of a SQL backend that only read. */
#ifndef SVL_STORE_BACKENDS_SQL_READ_H
#define SVL_STORE_BACKENDS_SQL_READ_H

#include "store/backends/sql/backend.h"

/* The backend's `read` and `list`, and its requests to read. */
svl_status svl_sql_read(void *self, const svl_address *address, const char *root, svl_saved *saved,
                        svl_arena *arena, svl_error *error);
svl_status svl_sql_list(void *self, const char *space, const char *owner, svl_visitor *visit,
                        void *user, svl_error *error);
svl_status svl_sql_read_part(void *self, svl_request *request, svl_arena *arena);

/* These read an id from one column, and a head from three. They return false if it is damaged. */
bool svl_sql_take_id(const svl_sql_value *column, svl_id *id);
bool svl_sql_take_head(const svl_sql_value *columns, svl_head *head);

#endif
