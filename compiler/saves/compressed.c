/* A sound record is decompressed by savelore-zstd, in one pass. That gives all or nothing, so a
 * damaged one goes through libzstd's streaming, which gives each block that it can decode. */
#include "saves/compressed.h"

#include "core/base/arena.h"
#include "zstd/envelope.h"

bool compressed_recognize(const void *data, size_t size)
{
    return svl_envelope_recognize(data, size);
}

svl_status compressed_verify(const void *data, size_t size, svl_error *error)
{
    if (!compressed_recognize(data, size))
        return svl_record_verify(data, size, error);
    svl_buffer record = {0};
    const svl_status status = compressed_expand(data, size, &record, error);
    svl_buffer_free(&record);
    return status;
}

#if SAVELORE_HAS_ZSTD

#include <savelore/zstd.h>
#include <zstd.h>

enum {
    BLOCK_HEADER_BYTES = 3,
    LARGEST_WINDOW_LOG = 23 /* streaming allocates the window, and ours are a quarter of this */
};

svl_status compressed_expand(const void *data, size_t size, svl_buffer *record, svl_error *error)
{
    const svl_status status = svl_zstd_format()->to_record(NULL, data, size, record, error);
    expect_memory(status != SVL_NO_MEMORY);
    return status;
}

/* A call that fails does not say what it had decoded, so no call may both end one block and start
 * the next. The size that libzstd asks for includes the next block's header. */
static size_t next_input_size(size_t asked, size_t left)
{
    const size_t size = asked > BLOCK_HEADER_BYTES ? asked - BLOCK_HEADER_BYTES : 1;
    return size < left ? size : left;
}

static struct recovery decode_blocks(ZSTD_DCtx *context, const uint8_t *data, size_t size,
                                     size_t limit)
{
    struct recovery recovery = {0};
    svl_buffer *const plain = &recovery.plain;
    ZSTD_inBuffer in = {data, 0, 0};
    for (size_t asked = 1; !recovery.is_finished && in.pos < size;) {
        expect_memory(svl_buffer_reserve(plain, ZSTD_BLOCKSIZE_MAX));
        ZSTD_outBuffer out = {plain->data + plain->size, ZSTD_BLOCKSIZE_MAX, 0};
        in.size = in.pos + next_input_size(asked, size - in.pos);
        asked = ZSTD_decompressStream(context, &out, &in);
        if (ZSTD_isError(asked))
            break;
        if (out.pos > limit - plain->size) {
            recovery.obstacle = "more would pass the limit for a compressed record of its size";
            break;
        }
        plain->size += out.pos;
        recovery.is_finished = asked == 0;
    }
    return recovery;
}

struct recovery compressed_recover(const void *data, size_t size)
{
    const uint8_t *const bytes = data;
    if (size < SVL_ENVELOPE_DATA_AT + 4 ||
        svl_get_u32(bytes + SVL_ENVELOPE_DATA_AT) != ZSTD_MAGICNUMBER)
        return (struct recovery){0};
    ZSTD_DCtx *const context = ZSTD_createDCtx();
    expect_memory(context != NULL);
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax, LARGEST_WINDOW_LOG);
    const struct recovery recovery =
        decode_blocks(context, bytes + SVL_ENVELOPE_DATA_AT, size - SVL_ENVELOPE_DATA_AT,
                      svl_envelope_most_plain(size));
    ZSTD_freeDCtx(context);
    return recovery;
}

#else

#define LACKS_ZSTD                                                    \
    "this savelore was built without zstd: install libzstd-dev, run " \
    "`meson setup --reconfigure` on its build folder, and build it again"

svl_status compressed_expand(const void *data, size_t size, svl_buffer *record, svl_error *error)
{
    const svl_status status = svl_envelope_check(data, size, error);
    record->size = 0;
    return status != SVL_OK
               ? status
               : svl_error_set(error, SVL_NEWER, "the record is compressed, and " LACKS_ZSTD);
}

struct recovery compressed_recover(const void *data, size_t size)
{
    (void)data, (void)size;
    return (struct recovery){.obstacle = LACKS_ZSTD};
}

#endif
