/* Reads and writes the first half of a commit id. */
#include "store/commit/origin.h"

#include <string.h>

#include "os/random.h"

enum {
    ORIGIN_FLAGS_AT = 2,
    ORIGIN_PLAYTHROUGH_AT = 3,
    ORIGIN_PLAYTHROUGH_BYTES = SVL_ORIGIN_BYTES - ORIGIN_PLAYTHROUGH_AT
};

static const uint8_t origin_mark[ORIGIN_FLAGS_AT] = {0x5A, 0x7E};

static unsigned origin_flags(const svl_id *id)
{
    const unsigned flags = id->bytes[ORIGIN_FLAGS_AT];
    const bool is_marked = memcmp(id->bytes, origin_mark, sizeof origin_mark) == 0 &&
                           flags <= (SVL_ORIGIN_CERTAIN | SVL_ORIGIN_EDIT);
    return is_marked ? flags : 0;
}

static void origin_set_flags(svl_id *id, unsigned flags)
{
    memcpy(id->bytes, origin_mark, sizeof origin_mark);
    id->bytes[ORIGIN_FLAGS_AT] = (uint8_t)flags;
}

bool svl_origin_has(const svl_id *id, unsigned flag)
{
    return (origin_flags(id) & flag) != 0;
}

void svl_origin_add(svl_id *id, unsigned flag)
{
    origin_set_flags(id, origin_flags(id) | flag);
}

svl_status svl_origin_start(svl_id *id, svl_error *error)
{
    const svl_status status = svl_id_make(id, error);
    origin_set_flags(id, SVL_ORIGIN_CERTAIN);
    return status;
}

void svl_origin_follow(svl_id *id, const svl_id *from)
{
    origin_set_flags(id, (origin_flags(id) & SVL_ORIGIN_EDIT) |
                             (origin_flags(from) & SVL_ORIGIN_CERTAIN));
    memmove(id->bytes + ORIGIN_PLAYTHROUGH_AT, from->bytes + ORIGIN_PLAYTHROUGH_AT,
            ORIGIN_PLAYTHROUGH_BYTES);
}

bool svl_origin_same_playthrough(const svl_id *a, const svl_id *b)
{
    return memcmp(a->bytes + ORIGIN_PLAYTHROUGH_AT, b->bytes + ORIGIN_PLAYTHROUGH_AT,
                  ORIGIN_PLAYTHROUGH_BYTES) == 0;
}
