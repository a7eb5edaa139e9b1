/* A checksum says only that something is wrong. But when one byte has changed, which is how disks
 * and memory often fail, the checksum also tells which; and otherwise the place where reading stops
 * making sense is the best guide. */
#include "saves/damage.h"

#include "core/frame.h"
#include "core/reader.h"
#include "json/print.h"

#define CRC_POLYNOMIAL 0x82F63B78U
#define CRC_OF_SOUND_RECORD 0x48674BC7U /* with its own checksum included */

/* Other damage passes for one changed byte about as often as there are such changes in 2^32. This
 * many keeps that under 1 in 100. */
#define MOST_CANDIDATES 40000000U

/* A record that is being read in spite of its frame. */
struct wreck {
    const uint8_t *record;
    size_t size;
    bool is_mended;
    size_t changed; /* the byte that was mended */
    svl_frame frame;
    svl_reader reader;
    svl_error error;
};

bool save_is_damaged(const struct save *save)
{
    return save->record &&
           (save->error.status == SVL_DAMAGED || save->error.status == SVL_TRUNCATED);
}

/* Runs the checksum's error backwards from the end, until it is that of one byte or one bit. */
static void try_mending(struct pool *pool, struct wreck *wreck)
{
    const size_t size = wreck->size;
    uint32_t error = svl_crc32c(0, wreck->record, size) ^ CRC_OF_SOUND_RECORD;
    if (error == 0 || size > MOST_CANDIDATES / 8)
        return;
    for (size_t at = size; at-- > 0;) {
        for (int bit = 0; bit < 8; bit++)
            error = error >> 31 ? (error ^ CRC_POLYNOMIAL) << 1 | 1 : error << 1;
        if (error > 0xFF || (size > MOST_CANDIDATES / 255 && (error & (error - 1)) != 0))
            continue;
        uint8_t *const mended = (uint8_t *)pool_copy(pool, wreck->record, size);
        mended[at] ^= (uint8_t)error;
        if (svl_record_verify(mended, size, NULL) == SVL_OK)
            *wreck =
                (struct wreck){.record = mended, .size = size, .is_mended = true, .changed = at};
        return;
    }
}

/* On Windows, fopen without "b" writes a CR before each LF, and every layout has those. */
static void try_undoing_text_mode(struct pool *pool, struct wreck *wreck)
{
    uint8_t *const mended = (uint8_t *)pool_copy(pool, wreck->record, wreck->size);
    size_t size = 0;
    for (size_t at = 0; at < wreck->size; at++)
        if (mended[at] != '\r' || at + 1 == wreck->size || mended[at + 1] != '\n')
            mended[size++] = mended[at];
    if (svl_record_verify(mended, size, NULL) == SVL_OK)
        *wreck = (struct wreck){.record = mended, .size = size, .is_mended = true};
}

/* Starts the reader, which goes no further than the byte `end`. */
static bool start_reading(struct pool *pool, struct wreck *wreck, size_t end)
{
    svl_cursor cursor;
    svl_frame_open(&wreck->frame, wreck->record, wreck->size, NULL);
    if (!wreck->frame.layout || wreck->frame.layout_size > SVL_MAX_LAYOUT_BYTES ||
        svl_frame_cursor(&wreck->frame, &cursor, &pool->arena, &wreck->error) != SVL_OK)
        return false;
    cursor.end = wreck->record + end;
    svl_reader_start(&wreck->reader, cursor, cursor.layout->root, &pool->arena);
    wreck->reader.is_lenient = true;
    return true;
}

static svl_status read_through(struct wreck *wreck)
{
    svl_buffer unwanted = {0};
    const svl_json_options options = {.compact = true, .bare = true};
    const svl_status status =
        svl_json_print(&wreck->reader, options, NULL, &unwanted, &wreck->error);
    svl_buffer_free(&unwanted);
    return status;
}

static const char *place_of_change(struct pool *pool, struct wreck *wreck)
{
    const size_t changed = wreck->changed;
    if (changed >= wreck->size - 4)
        return "the checksum";
    if (!start_reading(pool, wreck, changed) || wreck->record + changed < wreck->frame.payload)
        return changed >= SVL_HEADER_BYTES && changed < SVL_HEADER_BYTES + wreck->frame.layout_size
                   ? "the layout"
                   : "the header";
    return read_through(wreck) != SVL_OK && *wreck->error.path ? wreck->error.path : "the value";
}

static const char *examine(struct pool *pool, const struct save *save, struct wreck *wreck)
{
    *wreck = (struct wreck){.record = save->record, .size = save->size};
    if (svl_record_verify(save->record, save->size, NULL) == SVL_OK)
        return NULL;
    try_undoing_text_mode(pool, wreck);
    if (wreck->is_mended)
        return "it was written or copied in text mode, with a CR put before each LF";
    try_mending(pool, wreck);
    if (wreck->is_mended)
        return pool_format(pool, "the checksum points to byte %zu, in %s", wreck->changed,
                           place_of_change(pool, wreck));
    if (!start_reading(pool, wreck, wreck->size))
        return wreck->frame.layout ? "the layout is damaged, so no value can be read"
                                   : "the layout is not whole, so no value can be read";
    if (read_through(wreck) == SVL_OK)
        return "the value can be read to its end, but any part of it may be wrong";
    return pool_format(pool, "reading stops at byte %zu, in %s",
                       (size_t)(wreck->reader.cursor.at - wreck->record),
                       *wreck->error.path ? wreck->error.path : "the value");
}

const char *damage_locate(struct pool *pool, const struct save *save)
{
    struct wreck wreck;
    return examine(pool, save, &wreck);
}

bool damage_salvage(const struct save *save, struct text *out)
{
    struct pool *const pool = out->pool;
    struct wreck wreck;
    const char *const where = examine(pool, save, &wreck);
    if (!start_reading(pool, &wreck, wreck.size))
        return false;
    const char *const mark =
        pool_format(pool, "%s%s%s%s", error_spell(pool, &save->error), where ? "; " : "",
                    where ? where : "", wreck.is_mended ? ", which was mended" : "");
    svl_buffer json = {0};
    const svl_status status =
        svl_json_print(&wreck.reader, (svl_json_options){0}, mark, &json, &wreck.error);
    if (status == SVL_NO_MEMORY)
        exit_out_of_memory();
    if (status != SVL_TOO_LARGE)
        text_add_bytes(out, json.data, json.size);
    svl_buffer_free(&json);
    return status != SVL_TOO_LARGE;
}
