/* The tests of the file backend's requests. */
#ifndef TESTS_BACKENDS_FILE_REQUESTS_H
#define TESTS_BACKENDS_FILE_REQUESTS_H

#include "asking.h"

TCase *file_requests_case(void);

#endif
