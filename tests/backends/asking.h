/* Requests made and answered as short text, as saves.h does for the plain calls. Where a backend
 * lacks a kind, these do what the store does. */
#ifndef TESTS_BACKENDS_ASKING_H
#define TESTS_BACKENDS_ASKING_H

#include "saves.h"

/* What the last write_and_back_up said of its backup. */
extern svl_error backup_error;

svl_status write_and_back_up(const svl_backend *backend, const svl_address *address,
                             struct change change);

/* The source is at any address, or is one of hero's copies. */
svl_status write_with_entries_of(const svl_backend *backend, const svl_address *address,
                                 struct change change, const svl_address *source, int source_id);
svl_status write_with_entries(const svl_backend *backend, const svl_address *address,
                              struct change change, const char *source, int source_id);

/* Shows what a request to read gives. */
const char *asked(const svl_backend *backend, const svl_address *address, svl_request request);

#endif
