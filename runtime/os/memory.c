/* Asks Linux for transparent huge pages. Any other system gets the allocator of all zeros. */
#include "os/memory.h"

#ifdef __linux__
#include <stdlib.h>
#include <sys/mman.h>
#endif

#ifdef MADV_HUGEPAGE

enum {
    HUGE_PAGE_BYTES = 2 << 20,
    /* The part that is in use is rounded up to a huge page, which a smaller block is not worth. */
    SMALLEST_HUGE_BLOCK = 2 * HUGE_PAGE_BYTES
};

static void *system_allocate(void *user, size_t size)
{
    void *memory = NULL;
    (void)user;
    if (size < SMALLEST_HUGE_BLOCK)
        return malloc(size);
    if (posix_memalign(&memory, HUGE_PAGE_BYTES, size) != 0)
        return NULL;
    /* This is only advice, which a kernel that has no huge pages refuses. */
    (void)madvise(memory, size - size % HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    return memory;
}

static void system_release(void *user, void *memory, size_t size)
{
    (void)user, (void)size;
    free(memory);
}

#endif

svl_allocator svl_system_allocator(void)
{
#ifdef MADV_HUGEPAGE
    return (svl_allocator){system_allocate, system_release, NULL};
#else
    return (svl_allocator){NULL, NULL, NULL};
#endif
}
