/* Compresses and decompresses whole records. Both take one pass from one block of memory to
 * another. In that mode libzstd allocates no window, so the size that a frame asks for is harmless.
 */
#include <savelore/zstd.h>
#include <zstd.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "zstd/envelope.h"

enum {
    PADDING_HEADER_BYTES = 8,  /* a skippable frame's magic number and size */
    MOST_SPARE_BYTES = 1 << 20 /* in a buffer that was allocated for a compressed record */
};

/* Empties the buffer and makes room in it. Appending would take half as much again. */
static bool zstd_make_room(svl_buffer *buffer, size_t capacity)
{
    buffer->size = 0;
    if (buffer->capacity >= capacity)
        return true;
    svl_buffer_free(buffer);
    buffer->data = (uint8_t *)svl_allocate_with(&buffer->allocator, capacity);
    buffer->capacity = buffer->data ? capacity : 0;
    return buffer->data != NULL;
}

/* A store holds on to what it has saved, so a large buffer is exchanged for one that fits. */
static void zstd_return_spare_room(svl_buffer *buffer)
{
    svl_buffer fitted = svl_buffer_with(buffer->allocator);
    const size_t spare = buffer->capacity - buffer->size;
    const bool can_release = !buffer->allocator.allocate || buffer->allocator.release;
    if (spare <= MOST_SPARE_BYTES || spare < buffer->size || !can_release ||
        !zstd_make_room(&fitted, buffer->size))
        return;
    memcpy(fitted.data, buffer->data, buffer->size);
    fitted.size = buffer->size;
    svl_buffer_free(buffer);
    *buffer = fitted;
}

/* Adds a skippable frame at `end` if a record of `size` bytes would be too small for loading to
 * accept. Returns the bytes that it added. */
static size_t zstd_pad(uint8_t *end, size_t size, size_t plain_size)
{
    const size_t least = svl_envelope_least_size(plain_size);
    if (size >= least)
        return 0;
    const size_t zeros =
        least - size > PADDING_HEADER_BYTES ? least - size - PADDING_HEADER_BYTES : 0;
    svl_put_u32(end, ZSTD_MAGIC_SKIPPABLE_START);
    svl_put_u32(end + 4, (uint32_t)zeros);
    memset(end + PADDING_HEADER_BYTES, 0, zeros);
    return PADDING_HEADER_BYTES + zeros;
}

/* `out` has room for the plain record. Returns the compressed record's size, or 0 if libzstd runs
 * out of memory or cannot make it the smaller one. */
static size_t zstd_compress(const void *record, size_t plain_size, uint8_t *out)
{
    if (plain_size <= SVL_ENVELOPE_BYTES)
        return 0;
    uint8_t *const data = out + SVL_ENVELOPE_DATA_AT;
    const size_t data_size = ZSTD_compress(data, plain_size - SVL_ENVELOPE_BYTES - 1, record,
                                           plain_size, ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(data_size))
        return 0;
    size_t size = SVL_ENVELOPE_BYTES + data_size;
    size += zstd_pad(data + data_size, size, plain_size);
    svl_envelope_seal(out, size, plain_size);
    return size;
}

/* Gives a sound plain record as it is. */
static svl_status zstd_copy_plain(const void *record, size_t size, svl_buffer *out,
                                  svl_error *error)
{
    if (!zstd_make_room(out, size))
        return svl_error_no_memory(error);
    memcpy(out->data, record, size);
    out->size = size;
    return SVL_OK;
}

static svl_status zstd_from_record(const void *record, size_t size, svl_buffer *out,
                                   svl_error *error)
{
    const bool had_room = out->capacity >= size;
    const svl_status status = svl_record_verify(record, size, error);
    out->size = 0;
    if (status != SVL_OK)
        return status;
    if (!zstd_make_room(out, size))
        return svl_error_no_memory(error);
    out->size = zstd_compress(record, size, out->data);
    if (out->size == 0)
        return zstd_copy_plain(record, size, out, error);
    if (!had_room)
        zstd_return_spare_room(out);
    return SVL_OK;
}

static bool zstd_is_padding(const uint8_t *data, size_t size)
{
    return size >= PADDING_HEADER_BYTES && svl_get_u32(data) == ZSTD_MAGIC_SKIPPABLE_START &&
           svl_get_u32(data + 4) == size - PADDING_HEADER_BYTES;
}

/* Returns the size of the frame that holds the plain record, or 0 unless the data is that frame and
 * perhaps padding. The magic number keeps out the decoders that libzstd has for its old formats. */
static size_t zstd_find_frame(const uint8_t *data, size_t size, size_t plain_size)
{
    if (size < 4 || svl_get_u32(data) != ZSTD_MAGICNUMBER ||
        ZSTD_getFrameContentSize(data, size) != plain_size)
        return 0;
    const size_t frame_size = ZSTD_findFrameCompressedSize(data, size);
    if (ZSTD_isError(frame_size))
        return 0;
    return frame_size == size || zstd_is_padding(data + frame_size, size - frame_size) ? frame_size
                                                                                       : 0;
}

static svl_status zstd_error_damaged(svl_error *error, const char *reason)
{
    return svl_error_set(error, SVL_DAMAGED, "the compressed record is damaged: %s", reason);
}

/* A store trusts what a format gives it, so the record inside is checked as well. */
static svl_status zstd_check_plain(const uint8_t *record, size_t size, svl_error *error)
{
    if (svl_envelope_recognize(record, size))
        return zstd_error_damaged(error, "it holds another compressed record");
    const svl_status status = svl_record_verify(record, size, error);
    return status == SVL_NOT_A_RECORD || status == SVL_TRUNCATED
               ? zstd_error_damaged(error, "it holds no whole record")
               : status;
}

/* The envelope has been checked, so the plain size is within the limits. */
static svl_status zstd_decompress(const uint8_t *bytes, size_t size, svl_buffer *record,
                                  svl_error *error)
{
    const uint8_t *const data = bytes + SVL_ENVELOPE_DATA_AT;
    const size_t plain_size = svl_get_u32(bytes + SVL_ENVELOPE_PLAIN_SIZE_AT);
    const size_t frame_size = zstd_find_frame(data, size - SVL_ENVELOPE_BYTES, plain_size);
    if (frame_size == 0 || plain_size < SVL_FRAME_BYTES)
        return zstd_error_damaged(error, "its data is not one zstd frame of a record of that size");
    /* With a context of our own, lack of memory cannot be taken for damage. */
    ZSTD_DCtx *const context = zstd_make_room(record, plain_size) ? ZSTD_createDCtx() : NULL;
    if (!context)
        return svl_error_no_memory(error);
    const size_t made = ZSTD_decompressDCtx(context, record->data, plain_size, data, frame_size);
    ZSTD_freeDCtx(context);
    if (made != plain_size)
        return zstd_error_damaged(error, "zstd cannot decompress it");
    const svl_status status = zstd_check_plain(record->data, plain_size, error);
    record->size = status == SVL_OK ? plain_size : 0;
    return status;
}

static svl_status zstd_to_record(const svl_descriptor *descriptor, const void *data, size_t size,
                                 svl_buffer *record, svl_error *error)
{
    (void)descriptor;
    const bool is_compressed = svl_envelope_recognize(data, size);
    const svl_status status = is_compressed ? svl_envelope_check(data, size, error)
                                            : svl_record_verify(data, size, error);
    record->size = 0;
    if (status != SVL_OK)
        return status;
    return is_compressed ? zstd_decompress((const uint8_t *)data, size, record, error)
                         : zstd_copy_plain(data, size, record, error);
}

const svl_format *svl_zstd_format(void)
{
    static const svl_format format = {SVL_COMPRESSED_FORMAT_NAME, svl_envelope_recognize,
                                      zstd_from_record, zstd_to_record};
    return &format;
}
