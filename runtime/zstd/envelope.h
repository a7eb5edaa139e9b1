/* The envelope, which surrounds a compressed record's zstd data. All numbers are little-endian.
 *
 *     "\x89SVL"  u16 format  u16 flags  u32 plain size  u32 size, zstd data  u32 CRC-32C
 *
 * This is all inline, so that a command that was built without libzstd can still find damage. */
#ifndef SVL_ZSTD_ENVELOPE_H
#define SVL_ZSTD_ENVELOPE_H

#include <savelore/internal/generated.h>

#include "core/record/frame.h"

enum {
    SVL_ENVELOPE_PLAIN_SIZE_AT = 8,
    SVL_ENVELOPE_DATA_SIZE_AT = 12,
    SVL_ENVELOPE_DATA_AT = 16,
    SVL_ENVELOPE_BYTES = SVL_ENVELOPE_DATA_AT + 4, /* all but the zstd data */

    /* A plain record may have this many bytes, and that many more for each stored byte. */
    SVL_ENVELOPE_ALLOWANCE = 64 << 20,
    SVL_ENVELOPE_RATIO = 32
};

static const uint8_t svl_envelope_start[] = SVL_START_WITH_FLAGS(SVL_RECORD_COMPRESSED);

/* The largest plain record that a compressed one of this size may hold. */
static inline size_t svl_envelope_most_plain(size_t size)
{
    const size_t reaches_limit =
        (SVL_MAX_RECORD_BYTES - SVL_ENVELOPE_ALLOWANCE) / SVL_ENVELOPE_RATIO;
    return SVL_ENVELOPE_ALLOWANCE +
           SVL_ENVELOPE_RATIO * (size < reaches_limit ? size : reaches_limit);
}

/* The smallest compressed record that may hold a plain one of this size. */
static inline size_t svl_envelope_least_size(size_t plain_size)
{
    return plain_size <= SVL_ENVELOPE_ALLOWANCE
               ? 0
               : (plain_size - SVL_ENVELOPE_ALLOWANCE - 1) / SVL_ENVELOPE_RATIO + 1;
}

/* The size that the record claims, or the least that it could have if it ends before it says. */
static inline uint64_t svl_envelope_claimed_size(const uint8_t *bytes, size_t size)
{
    const uint64_t data_size =
        size < SVL_ENVELOPE_DATA_AT ? 0 : svl_get_u32(bytes + SVL_ENVELOPE_DATA_SIZE_AT);
    return SVL_ENVELOPE_BYTES + data_size;
}

/* Whether the bytes are a compressed record, even a truncated or damaged one. One flipped bit can
 * give a plain record the start of a compressed one, or the reverse, so the checksums decide. */
static inline bool svl_envelope_recognize(const void *data, size_t size)
{
    const uint8_t *const bytes = (const uint8_t *)data;
    const size_t whole = sizeof svl_envelope_start;
    /* The seventh byte is the first that tells the two apart. */
    const bool has_start =
        size >= whole - 1 && memcmp(bytes, svl_envelope_start, size < whole ? size : whole) == 0;
    if (svl_envelope_claimed_size(bytes, size) == size)
        return has_start || svl_checksum_holds(svl_envelope_start, bytes, size);
    return has_start && svl_record_verify(data, size, NULL) != SVL_DAMAGED;
}

/* Checks all that can be checked of a recognized record without decompressing it. */
static inline svl_status svl_envelope_check(const void *data, size_t size, svl_error *error)
{
    const uint8_t *const bytes = (const uint8_t *)data;
    const uint64_t claimed = svl_envelope_claimed_size(bytes, size);
    if (size > SVL_MAX_RECORD_BYTES)
        return svl_error_set(error, SVL_TOO_LARGE,
                             "the compressed record is larger than the limit of 1 GiB");
    if (claimed > size)
        return svl_error_set(error, SVL_TRUNCATED,
                             "the compressed record is truncated: it has %lu bytes of %s%llu",
                             (unsigned long)size, size < SVL_ENVELOPE_DATA_AT ? "at least " : "",
                             (unsigned long long)claimed);
    if (claimed < size)
        return svl_error_set(error, SVL_DAMAGED,
                             "the compressed record is damaged: it has %lu bytes, but says %lu",
                             (unsigned long)size, (unsigned long)claimed);
    if (memcmp(bytes, svl_envelope_start, sizeof svl_envelope_start) != 0)
        return svl_error_set(error, SVL_DAMAGED,
                             "the compressed record is damaged in its first 8 bytes");
    if (!svl_checksum_holds(svl_envelope_start, bytes, size))
        return svl_error_set(error, SVL_DAMAGED,
                             "the compressed record is damaged: its checksum is wrong");
    const uint32_t plain_size = svl_get_u32(bytes + SVL_ENVELOPE_PLAIN_SIZE_AT);
    if (plain_size > svl_envelope_most_plain(size))
        return svl_error_set(
            error, SVL_TOO_LARGE, "the compressed record would grow from %lu bytes to %lu, past %s",
            (unsigned long)size, (unsigned long)plain_size,
            plain_size > SVL_MAX_RECORD_BYTES ? "the limit of 1 GiB"
                                              : "the limit of 64 MiB plus 32 times its size");
    return SVL_OK;
}

/* Completes a record of `size` bytes whose zstd data is in place. */
static inline void svl_envelope_seal(uint8_t *bytes, size_t size, size_t plain_size)
{
    memcpy(bytes, svl_envelope_start, sizeof svl_envelope_start);
    svl_put_u32(bytes + SVL_ENVELOPE_PLAIN_SIZE_AT, (uint32_t)plain_size);
    svl_put_u32(bytes + SVL_ENVELOPE_DATA_SIZE_AT, (uint32_t)(size - SVL_ENVELOPE_BYTES));
    svl_put_u32(bytes + size - 4, svl_crc32c(0, bytes, size - 4));
}

#endif
