/* An allocator that counts, and fails when told to. */
#include "meter.h"

#include <stdlib.h>

static void *allocate(void *user, size_t size)
{
    struct meter *const meter = user;
    void *const memory = ++meter->calls == meter->fail_at ? NULL : malloc(size);
    meter->held += memory ? size : 0;
    meter->peak = meter->held > meter->peak ? meter->held : meter->peak;
    return memory;
}

static void release(void *user, void *memory, size_t size)
{
    ((struct meter *)user)->held -= size;
    free(memory);
}

svl_allocator metered(struct meter *meter)
{
    return (svl_allocator){allocate, release, meter};
}
