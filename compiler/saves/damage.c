/* A checksum usually says only that something is wrong. But when one byte has changed, which is how
 * disks and memory often fail, it also tells which byte. For other damage, the best guide is the
 * point at which the payload can no longer be read. */
#include "saves/damage.h"

#include "core/record/frame.h"
#include "core/stream/reader.h"
#include "saves/compressed.h"
#include "saves/mend.h"
#include "saves/salvage.h"
#include "saves/values.h"
#include "json/print.h"

/* A record that is being read although its frame may be wrong. */
struct damaged_record {
    const uint8_t *record;
    size_t size;
    bool is_mended;
    size_t changed; /* the offset of the byte that was mended */
    svl_frame frame;
    svl_reader reader;
    svl_error error;
};

bool save_is_damaged(const struct save *save)
{
    return save->record &&
           (save->error.status == SVL_DAMAGED || save->error.status == SVL_TRUNCATED);
}

static bool record_makes_sense(const uint8_t *record, size_t size, const void *context)
{
    (void)context;
    svl_arena scratch = {0};
    svl_frame frame;
    svl_cursor cursor;
    svl_frame_open(&frame, record, size, NULL);
    const bool makes_sense =
        frame.layout && frame.layout_size <= SVL_MAX_LAYOUT_BYTES &&
        SVL_FRAME_BYTES + frame.layout_size + frame.payload_size == size &&
        svl_frame_cursor(&frame, &cursor, &scratch, NULL) == SVL_OK &&
        svl_cursor_skip(&cursor, cursor.layout->root, 0, &(svl_skipping){0}) == SVL_OK &&
        cursor.at == cursor.end;
    svl_arena_free(&scratch);
    return makes_sense;
}

static void try_mending(struct pool *pool, struct damaged_record *damaged)
{
    const size_t size = damaged->size;
    const struct mending mending = {damaged->record, size, CRC_WITH_OWN_CHECKSUM,
                                    record_makes_sense, NULL};
    size_t changed;
    const uint8_t *const mended = mend_one_byte(pool, mending, &changed);
    if (mended && svl_record_verify(mended, size, NULL) == SVL_OK)
        *damaged = (struct damaged_record){
            .record = mended, .size = size, .is_mended = true, .changed = changed};
}

/* On Windows, fopen without "b" writes a CR before each LF, and every layout has an LF. */
static void try_undoing_text_mode(struct pool *pool, struct damaged_record *damaged)
{
    uint8_t *const mended = (uint8_t *)pool_copy(pool, damaged->record, damaged->size);
    size_t size = 0;
    for (size_t at = 0; at < damaged->size; at++)
        if (mended[at] != '\r' || at + 1 == damaged->size || mended[at + 1] != '\n')
            mended[size++] = mended[at];
    if (size < damaged->size && compressed_verify(mended, size, NULL) == SVL_OK)
        *damaged = (struct damaged_record){.record = mended, .size = size, .is_mended = true};
}

/* Starts the reader, which stops at the offset `end`. Returns false if the layout is unreadable. */
static bool start_reading(struct pool *pool, struct damaged_record *damaged, size_t end)
{
    svl_cursor cursor;
    svl_frame_open(&damaged->frame, damaged->record, damaged->size, NULL);
    if (!damaged->frame.layout || damaged->frame.layout_size > SVL_MAX_LAYOUT_BYTES ||
        svl_frame_cursor(&damaged->frame, &cursor, &pool->arena, &damaged->error) != SVL_OK)
        return false;
    cursor.end = damaged->record + end;
    svl_reader_start(&damaged->reader, cursor, cursor.layout->root, &pool->arena);
    damaged->reader.is_lenient = true;
    return true;
}

/* Passes one value. Unlike svl_read_skip, it leaves the reader at the point where it fails. */
static svl_status read_through(svl_reader *reader)
{
    if (!value_is_composite(reader->nesting->next->type))
        return svl_read_skip(reader);
    svl_status status = svl_read_enter(reader, NULL);
    while (status == SVL_OK && svl_reader_peek(reader).kind != SVL_KIND_END)
        status = read_through(reader);
    return status == SVL_OK ? svl_read_leave(reader) : status;
}

/* Names the part of the record that was mended. In the payload, reading up to the mended byte
 * gives the path of its value. */
static const char *locate_mended_byte(struct pool *pool, struct damaged_record *damaged)
{
    const size_t changed = damaged->changed;
    if (changed >= damaged->size - 4)
        return "the checksum";
    if (!start_reading(pool, damaged, changed) ||
        damaged->record + changed < damaged->frame.payload)
        return changed >= SVL_HEADER_BYTES &&
                       changed < SVL_HEADER_BYTES + damaged->frame.layout_size
                   ? "the layout"
                   : "the header";
    return read_through(&damaged->reader) != SVL_OK && *damaged->error.path ? damaged->error.path
                                                                            : "the value";
}

/* Mends a plain record if it can, and says where its damage is. */
static const char *examine_plain(struct pool *pool, struct damaged_record *damaged)
{
    try_mending(pool, damaged);
    if (damaged->is_mended)
        return pool_format(pool, "the checksum points to byte %zu, in %s", damaged->changed,
                           locate_mended_byte(pool, damaged));
    if (!start_reading(pool, damaged, damaged->size))
        return damaged->frame.layout ? "the layout is damaged, so no value can be read"
                                     : "the layout is not whole, so no value can be read";
    if (read_through(&damaged->reader) == SVL_OK)
        return "the value can be read to its end, but any part of it may be wrong";
    return pool_format(pool, "reading stops at byte %zu, in %s",
                       (size_t)(damaged->reader.cursor.at - damaged->record),
                       *damaged->error.path ? damaged->error.path : "the value");
}

static bool holds_sound_record(const uint8_t *data, size_t size, const void *context)
{
    (void)context;
    struct recovery recovery = compressed_recover(data, size);
    const svl_status status = svl_record_verify(recovery.plain.data, recovery.plain.size, NULL);
    svl_buffer_free(&recovery.plain);
    return status == SVL_OK;
}

/* Replaces a compressed record with what can be decompressed of it, which the pool then owns. */
static struct recovery take_plain(struct pool *pool, struct damaged_record *damaged)
{
    struct recovery recovery = compressed_recover(damaged->record, damaged->size);
    damaged->size = recovery.plain.size;
    if (damaged->size > 0)
        damaged->record = (const uint8_t *)pool_copy(pool, recovery.plain.data, damaged->size);
    svl_buffer_free(&recovery.plain);
    return recovery;
}

/* Leaves a plain record in `damaged`, or as much of one as there is, and says what that is worth.
 * zstd builds later bytes from earlier ones, so damage spreads, and nothing lets reading resume. */
static const char *examine_compressed(struct pool *pool, struct damaged_record *damaged,
                                      bool is_truncated)
{
    const struct mending mending = {damaged->record, damaged->size, CRC_WITH_OWN_CHECKSUM,
                                    holds_sound_record, NULL};
    size_t changed = 0;
    const uint8_t *const mended = mend_one_byte(pool, mending, &changed);
    damaged->record = mended ? mended : damaged->record;
    damaged->is_mended = mended != NULL;
    const struct recovery recovery = take_plain(pool, damaged);
    if (mended)
        return pool_format(pool, "the checksum points to byte %zu of the compressed record",
                           changed);
    if (damaged->size == 0)
        return pool_format(pool, "nothing can be decompressed, since %s",
                           recovery.obstacle ? recovery.obstacle
                                             : "zstd needs its first block whole");
    if (svl_record_verify(damaged->record, damaged->size, NULL) == SVL_OK)
        return "the record inside is whole, and its own checksum is right";
    const char *const amount =
        recovery.is_finished
            ? pool_format(pool, "it decompresses to %zu bytes", damaged->size)
            : pool_format(pool, "only its first %zu bytes can be decompressed, and %s",
                          damaged->size,
                          recovery.obstacle ? recovery.obstacle : "the rest is lost");
    const char *const doubt =
        is_truncated && !recovery.is_finished
            ? ""
            : "; no byte from the damage on can be trusted, and where it starts is not known";
    return pool_format(pool, "%s%s; in the decompressed bytes, %s", amount, doubt,
                       examine_plain(pool, damaged));
}

/* Fills `damaged` with a plain record, mended if it can be, and returns what damage_locate does. */
static const char *examine(struct pool *pool, const struct save *save,
                           struct damaged_record *damaged)
{
    *damaged = (struct damaged_record){.record = save->record, .size = save->size};
    if (svl_record_verify(save->record, save->size, NULL) == SVL_OK) {
        damaged->is_mended = save->mending != NULL;
        return save->mending;
    }
    try_undoing_text_mode(pool, damaged);
    const bool is_compressed = compressed_recognize(damaged->record, damaged->size);
    if (!damaged->is_mended)
        return is_compressed
                   ? examine_compressed(pool, damaged, save->error.status == SVL_TRUNCATED)
                   : examine_plain(pool, damaged);
    if (is_compressed)
        take_plain(pool, damaged);
    return "it was written or copied in text mode, with a CR put before each LF";
}

const char *damage_locate(struct pool *pool, const struct save *save)
{
    struct damaged_record damaged;
    return examine(pool, save, &damaged);
}

static bool salvage_damaged(struct pool *pool, struct damaged_record *damaged,
                            const struct catalog *catalog, struct salvage *salvage)
{
    if (!start_reading(pool, damaged, damaged->size))
        return false;
    svl_cursor payload = damaged->reader.cursor;
    const size_t rest = (size_t)(payload.end - payload.at);
    /* The payload's size is in the 4 bytes before it, and the checksum in the 4 after it. */
    const bool is_truncated = rest < 4 || svl_get_u32(payload.at - 4) > rest - 4;
    if (!is_truncated)
        payload.end -= 4;
    return salvage_payload(pool, payload, is_truncated, catalog, salvage);
}

void damage_check_keys(struct pool *pool, struct save *save)
{
    struct damaged_record damaged = {.record = save->record, .size = save->size};
    struct salvage salvage;
    if (salvage_damaged(pool, &damaged, &(struct catalog){0}, &salvage) &&
        salvage.repeated_keys > 0)
        svl_error_set(&save->error, SVL_DAMAGED, "the record is damaged: a map has a repeated key");
}

static void add_count(struct text *text, size_t count, const char *what)
{
    if (count > 0)
        text_format(text, "; %s: %zu", what, count);
}

bool damage_salvage(const struct save *save, const struct catalog *catalog, struct text *out)
{
    struct pool *const pool = out->pool;
    struct damaged_record damaged;
    struct salvage salvage;
    const char *const where = examine(pool, save, &damaged);
    if (!salvage_damaged(pool, &damaged, catalog, &salvage))
        return false;
    struct text note = text_new(pool);
    text_format(&note, "%s%s%s%s", error_spell(pool, &save->error), where ? "; " : "",
                where ? where : "", damaged.is_mended ? ", which was mended" : "");
    text_add(&note, salvage.has_resynced ? "; reading starts again after the damage" : "");
    add_count(&note, salvage.skipped, "wrong values that were passed over to read on");
    add_count(&note, salvage.repeated_keys, "entries that were dropped for a repeated key");
    add_count(&note, salvage.zeroed, "lost values that were set to zero or empty");

    const struct save sound = {.record = salvage.record.data, .size = salvage.record.size};
    svl_buffer json = {0};
    const svl_status status = svl_json_print(save_reader(pool, &sound),
                                             (svl_json_style){.salvaged = note.data}, &json, NULL);
    expect_memory(status != SVL_NO_MEMORY);
    if (status == SVL_OK)
        text_add_bytes(out, json.data, json.size);
    svl_buffer_free(&json);
    return status == SVL_OK;
}
