/* The frame, which surrounds a record's layout and payload. All numbers are little-endian.
 *
 *     "\x89SVL"  u16 format  u16 flags  u32 size, layout  u32 size, payload  u32 CRC-32C */
#ifndef SVL_CORE_RECORD_FRAME_H
#define SVL_CORE_RECORD_FRAME_H

#include "core/record/cursor.h"

enum {
    SVL_RECORD_FORMAT = 1,
    SVL_RECORD_COMPRESSED = 1, /* the flags of what is stored in place of a plain record */
    SVL_RECORD_PAGED = 2,
    SVL_START_BYTES = 8,                   /* up to the end of the flags */
    SVL_HEADER_BYTES = 12,                 /* before the layout */
    SVL_FRAME_BYTES = SVL_HEADER_BYTES + 8 /* all but the layout and the payload */
};

/* The first bytes of a record, or of what is stored in its place, as an array's initializer. */
#define SVL_START_WITH_FLAGS(flags)                           \
    {                                                         \
        0x89, 'S', 'V', 'L', SVL_RECORD_FORMAT, 0, (flags), 0 \
    }

/* The name of the one svl_format whose bytes start as a record's do. */
#define SVL_COMPRESSED_FORMAT_NAME "zstd"

/* Whether the checksum at the end would be right if the bytes began with `start`. That tells damage
 * to the first bytes from another format or other flags. */
static inline bool svl_checksum_holds(const uint8_t start[SVL_START_BYTES], const uint8_t *bytes,
                                      size_t size)
{
    return size >= SVL_FRAME_BYTES &&
           svl_crc32c(svl_crc32c(0, start, SVL_START_BYTES), bytes + SVL_START_BYTES,
                      size - SVL_START_BYTES - 4) == svl_get_u32(bytes + size - 4);
}

typedef struct svl_frame {
    const uint8_t *record;
    const char *layout; /* NULL if the record ends before the payload starts */
    size_t layout_size;
    const uint8_t *payload;
    size_t payload_size; /* cut down to the bytes that are there */
} svl_frame;

/* Checks the header, the sizes and the checksum. Even on failure, `frame` has what was found. */
svl_status svl_frame_open(svl_frame *frame, const void *data, size_t size, svl_error *error);

/* Parses the frame's layout into the arena, and sets a cursor at its payload. */
svl_status svl_frame_cursor(const svl_frame *frame, svl_cursor *cursor, svl_arena *arena,
                            svl_error *error);

/* Fails with SVL_WRONG_TYPE unless a record of the stored type can load as `type`. */
svl_status svl_expect_type(const svl_type *stored, const svl_type *type, svl_error *error);

/* Checks a record, and that it holds `type` unless that is NULL. Sets a cursor at its payload. */
svl_status svl_record_open(const svl_type *type, const void *data, size_t size, svl_cursor *cursor,
                           svl_arena *arena, svl_error *error);

/* Writes the SVL_HEADER_BYTES that come before a layout of this size. */
void svl_frame_header(uint8_t *header, size_t layout_size);

/* Turns the buffer, which holds a payload from `start` on, into a whole record. */
svl_status svl_frame_wrap(svl_buffer *buffer, size_t start, const void *layout, size_t layout_size,
                          svl_error *error);

svl_status svl_error_record_too_large(svl_error *error);
svl_status svl_error_layout_too_large(svl_error *error);

#endif
