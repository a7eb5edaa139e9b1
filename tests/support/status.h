/* Assertions on the runtime's results. They show `error`, which the test declares. */
#ifndef TESTS_STATUS_H
#define TESTS_STATUS_H

#include <savelore/savelore.h>

#include "sandbox.h"

#define assert_status(call, expected)                                                \
    do {                                                                             \
        const svl_status got_ = (call);                                              \
        ck_assert_msg(got_ == (expected), "%s: %s; last error at \"%s\": %s", #call, \
                      svl_status_text(got_), error.path, error.message);             \
    } while (0)

#define assert_ok(call) assert_status(call, SVL_OK)

#endif
