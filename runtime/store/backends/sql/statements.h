/* The longer statements that SQLite and PostgreSQL share. $1, $2 and $3 are a save's address. */
#ifndef SVL_STORE_BACKENDS_SQL_STATEMENTS_H
#define SVL_STORE_BACKENDS_SQL_STATEMENTS_H

#include "store/backends/sql/backend.h"

/* A row for each root that `roots` lets through, or else one row with no root. There is no row only
 * if the address has neither a head nor any root. */
#define SQL_READ(roots)                                                                  \
    "SELECT s.commit_id, s.saved_at, s.group_name, r.root, r.data" SVL_SQL_FROM_HEAD     \
    " LEFT JOIN savelore_roots r ON r.space = $1 AND r.owner = $2 AND r.copy = $3" roots \
    " WHERE s.copy IS NOT NULL OR EXISTS (SELECT 1 FROM savelore_roots" SVL_SQL_AT_ADDRESS ")"

/* The saves that match `which`. Roots whose head row is gone are listed with a head of NULLs. */
#define SQL_LIST(which)                                                                           \
    "SELECT commit_id, saved_at, group_name, space, owner, copy FROM savelore_saves WHERE " which \
    " UNION ALL SELECT NULL, NULL, NULL, space, owner, copy FROM savelore_roots r WHERE " which   \
    " AND NOT EXISTS (SELECT 1 FROM savelore_saves s"                                             \
    " WHERE s.space = r.space AND s.owner = r.owner AND s.copy = r.copy)"                         \
    " GROUP BY space, owner, copy"

#define SQL_WRITE_HEAD                                                                 \
    "INSERT INTO savelore_saves (space, owner, copy, commit_id, saved_at, group_name)" \
    " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (space, owner, copy) DO UPDATE SET"  \
    " commit_id = excluded.commit_id, saved_at = excluded.saved_at,"                   \
    " group_name = excluded.group_name"

#define SQL_WRITE_ROOT                                                                        \
    "INSERT INTO savelore_roots (space, owner, copy, root, data) VALUES ($1, $2, $3, $4, $5)" \
    " ON CONFLICT (space, owner, copy, root) DO UPDATE SET data = excluded.data"

#endif
