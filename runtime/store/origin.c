/* Reads and writes the first half of a commit id. */
#include "origin.h"

#include <string.h>

#include "system.h"

enum {
    ORIGIN_MARK_BYTES = 3,
    ORIGIN_PLAYTHROUGH_BYTES = SVL_ORIGIN_BYTES - ORIGIN_MARK_BYTES
};

static const uint8_t origin_game[ORIGIN_MARK_BYTES] = {0x5A, 0x7E, 0x01};
static const uint8_t origin_edit[ORIGIN_MARK_BYTES] = {0x5A, 0x7E, 0x02};

void svl_origin_mark(svl_id *id, bool is_edit)
{
    memcpy(id->bytes, is_edit ? origin_edit : origin_game, ORIGIN_MARK_BYTES);
}

bool svl_origin_is_edit(const svl_id *id)
{
    return memcmp(id->bytes, origin_edit, ORIGIN_MARK_BYTES) == 0;
}

bool svl_origin_is_marked(const svl_id *id)
{
    return svl_origin_is_edit(id) || memcmp(id->bytes, origin_game, ORIGIN_MARK_BYTES) == 0;
}

void svl_origin_follow(svl_id *id, const svl_id *from)
{
    svl_origin_mark(id, svl_origin_is_edit(id));
    memmove(id->bytes + ORIGIN_MARK_BYTES, from->bytes + ORIGIN_MARK_BYTES,
            ORIGIN_PLAYTHROUGH_BYTES);
}

bool svl_origin_same_playthrough(const svl_id *a, const svl_id *b)
{
    return memcmp(a->bytes + ORIGIN_MARK_BYTES, b->bytes + ORIGIN_MARK_BYTES,
                  ORIGIN_PLAYTHROUGH_BYTES) == 0;
}

svl_status svl_origin_renew(svl_id *id, svl_error *error)
{
    svl_id made;
    const svl_status status = svl_id_make(&made, error);
    if (status == SVL_OK)
        memcpy(id->bytes + SVL_ORIGIN_BYTES, made.bytes + SVL_ORIGIN_BYTES,
               sizeof id->bytes - SVL_ORIGIN_BYTES);
    return status;
}
