/* Reads and writes the markers of paged roots. */
#include "store/base/marker.h"

#include <savelore/internal/generated.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/record/frame.h"
#include "os/random.h"
#include "store/base/saved.h"

enum {
    MARKER_KEPT_AT = SVL_START_BYTES,
    MARKER_STAMP_AT = MARKER_KEPT_AT + 4,
    MARKER_BASE_AT = MARKER_STAMP_AT + 16,
    MARKER_NAMES_AT = MARKER_BASE_AT + 16,
    MARKER_LEAST_BYTES = MARKER_NAMES_AT + 4
};

static const uint8_t marker_start[] = SVL_START_WITH_FLAGS(SVL_RECORD_PAGED);

static bool marker_checksum_holds(const uint8_t *bytes, size_t size)
{
    return size >= MARKER_LEAST_BYTES && svl_checksum_holds(marker_start, bytes, size);
}

/* Bytes that differ from a marker's start in one place are checked, since a marker that is damaged
 * there would otherwise pass for a record. Those of a plain record are spared that cost: with the
 * flag lost, a marker fails as a damaged record anyway. */
bool svl_marker_recognize(const svl_blob *blob)
{
    if (!blob || blob->size < MARKER_KEPT_AT)
        return false;
    const uint8_t *const bytes = (const uint8_t *)blob->data;
    size_t differences = 0;
    for (size_t i = 0; i < MARKER_KEPT_AT; i++)
        differences += bytes[i] != marker_start[i];
    return differences == 0 ||
           (differences == 1 && bytes[6] > 1 && marker_checksum_holds(bytes, blob->size));
}

bool svl_saved_has_markers(const svl_saved *saved)
{
    for (size_t i = 0; i < saved->count; i++)
        if (!svl_is_entry(saved->blobs[i].root) && svl_marker_recognize(&saved->blobs[i]))
            return true;
    return false;
}

svl_status svl_marker_read(svl_marker *marker, const svl_blob *blob, svl_error *error)
{
    memset(marker, 0, sizeof *marker);
    if (!svl_marker_recognize(blob))
        return SVL_OK;
    const uint8_t *const bytes = (const uint8_t *)blob->data;
    if (memcmp(bytes, marker_start, MARKER_KEPT_AT) != 0 ||
        !marker_checksum_holds(bytes, blob->size) ||
        (blob->size > MARKER_LEAST_BYTES && bytes[blob->size - 5] != '\0'))
        return svl_error_set(error, SVL_DAMAGED, "the paged root's marker is damaged");
    marker->kept_for = svl_get_u32(bytes + MARKER_KEPT_AT);
    memcpy(marker->stamp.bytes, bytes + MARKER_STAMP_AT, sizeof marker->stamp.bytes);
    memcpy(marker->base.bytes, bytes + MARKER_BASE_AT, sizeof marker->base.bytes);
    marker->names = (const char *)bytes + MARKER_NAMES_AT;
    marker->names_size = blob->size - MARKER_LEAST_BYTES;
    return SVL_OK;
}

const char *svl_marker_next(const svl_marker *marker, const char *name)
{
    const size_t at = name ? (size_t)(name - marker->names) + strlen(name) + 1 : 0;
    return at < marker->names_size ? marker->names + at : NULL;
}

bool svl_marker_write(const svl_marker *marker, svl_buffer *bytes)
{
    uint8_t head[MARKER_NAMES_AT];
    uint8_t checksum[4];
    memcpy(head, marker_start, MARKER_KEPT_AT);
    svl_put_u32(head + MARKER_KEPT_AT, marker->kept_for);
    memcpy(head + MARKER_STAMP_AT, marker->stamp.bytes, sizeof marker->stamp.bytes);
    memcpy(head + MARKER_BASE_AT, marker->base.bytes, sizeof marker->base.bytes);
    bytes->size = 0;
    if (svl_buffer_append(bytes, head, sizeof head) != SVL_OK ||
        svl_buffer_append(bytes, marker->names, marker->names_size) != SVL_OK)
        return false;
    svl_put_u32(checksum, svl_crc32c(0, bytes->data, bytes->size));
    return svl_buffer_append(bytes, checksum, sizeof checksum) == SVL_OK;
}

bool svl_marker_spell(const svl_marker *marker, svl_blob *blob, svl_arena *arena)
{
    svl_buffer bytes = svl_buffer_with(arena->allocator);
    blob->data =
        svl_marker_write(marker, &bytes) ? svl_arena_bytes(arena, bytes.data, bytes.size) : NULL;
    blob->size = bytes.size;
    svl_buffer_free(&bytes);
    return blob->data != NULL;
}

static svl_status marker_restamp(svl_blob *blob, svl_arena *arena, svl_error *error)
{
    svl_marker marker;
    svl_status status = svl_marker_read(&marker, blob, error);
    if (status == SVL_OK)
        status = svl_id_make(&marker.stamp, error);
    if (status != SVL_OK)
        return status;
    marker.base = marker.stamp;
    marker.names_size = 0;
    return svl_marker_spell(&marker, blob, arena) ? SVL_OK : svl_error_no_memory(error);
}

svl_status svl_saved_restamp(svl_saved *saved, svl_arena *arena, svl_error *error)
{
    svl_blob *const blobs = svl_saved_extend(saved, 0, arena);
    svl_status status = blobs ? SVL_OK : svl_error_no_memory(error);
    for (size_t i = 0; i < saved->count && status == SVL_OK; i++)
        if (!svl_is_entry(blobs[i].root) && svl_marker_recognize(&blobs[i]))
            status = marker_restamp(&blobs[i], arena, error);
    return status;
}
