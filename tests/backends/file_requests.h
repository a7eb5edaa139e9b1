/* The tests of the file backend's requests, and two requests that take a change as short text. */
#ifndef TESTS_BACKENDS_FILE_REQUESTS_H
#define TESTS_BACKENDS_FILE_REQUESTS_H

#include "saves.h"

/* What the last write_and_back_up said of its backup. */
extern svl_error backup_error;

svl_status write_and_back_up(const svl_backend *backend, const svl_address *address,
                             struct change change);
svl_status write_with_entries(const svl_backend *backend, const svl_address *address,
                              struct change change, const char *source, int source_id);

TCase *file_requests_case(void);

#endif
