/* Sends requests to a backend. For a kind that the backend lacks, these do the same with its plain
 * calls, which cost time and memory for the whole save. */
#ifndef SVL_STORE_BASE_REQUESTS_H
#define SVL_STORE_BASE_REQUESTS_H

#include <savelore/backend.h>

/* The stored save that gives a whole commit the entries that it does not name. */
typedef struct svl_entry_source {
    const svl_backend *backend; /* NULL if the commit has all its entries */
    svl_address address;
    svl_id id;
} svl_entry_source;

static inline bool svl_backend_takes(const svl_backend *backend, svl_request_kind kind)
{
    return (backend->requests >> kind & 1) != 0;
}

/* Returns a request in which all else is cleared. */
svl_request svl_request_make(svl_request_kind kind, const svl_address *address);

/* Returns a request to read or list every entry of a save. */
svl_request svl_request_for_entries(svl_request_kind kind, const svl_address *address);

/* Makes a request to list the entries of one root. Returns false for lack of memory. */
bool svl_request_to_list(svl_request *request, const svl_address *address, const char *root,
                         svl_arena *arena);

/* Performs one request, and returns its status. One that writes or checks is only for a backend
 * that takes it. */
svl_status svl_request_perform(const svl_backend *backend, svl_request *request, svl_arena *arena,
                               svl_error *error);

/* Passes on the status of a read, but gives SVL_CONFLICT if it found no save with the id `id`. */
svl_status svl_entry_source_expect(const svl_id *id, svl_status status, const svl_saved *found,
                                   svl_error *error);

/* Performs a request to read `source`, and expects its id. */
svl_status svl_entry_source_read(const svl_entry_source *source, svl_request *request,
                                 svl_arena *arena, svl_error *error);

/* Writes a commit, with the entries of `source` unless that is NULL. The source may be the save
 * that is written, or be in another backend. */
svl_status svl_backend_write(const svl_backend *backend, const svl_address *address,
                             const svl_commit *commit, const svl_entry_source *source,
                             svl_allocator allocator, svl_error *error);

#endif
