/* An allocator that counts, and fails when told to. */
#ifndef TESTS_METER_H
#define TESTS_METER_H

#include <savelore/savelore.h>

struct meter {
    size_t calls;   /* to allocate, failed ones included */
    size_t fail_at; /* the call that fails, counting from 1; or 0 */
    size_t held;    /* bytes not yet released */
    size_t peak;
};

svl_allocator metered(struct meter *meter);

#endif
