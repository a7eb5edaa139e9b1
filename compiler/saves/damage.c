/* A checksum says only that something is wrong. But when one byte has changed, which is how disks
 * and memory often fail, the checksum also tells which; and otherwise the place where reading stops
 * making sense is the best guide. */
#include "saves/damage.h"

#include "core/record/frame.h"
#include "core/stream/reader.h"
#include "saves/mend.h"
#include "saves/rebuild.h"
#include "json/print.h"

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

static void try_mending(struct pool *pool, struct wreck *wreck)
{
    const size_t size = wreck->size;
    const struct mending mending = {wreck->record, size, CRC_WITH_OWN_CHECKSUM, record_makes_sense,
                                    NULL};
    size_t changed;
    const uint8_t *const mended = mend_one_byte(pool, mending, &changed);
    if (mended && svl_record_verify(mended, size, NULL) == SVL_OK)
        *wreck =
            (struct wreck){.record = mended, .size = size, .is_mended = true, .changed = changed};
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

/* Unlike svl_read_skip, leaves the reader where it fails. */
static svl_status read_through(svl_reader *reader)
{
    if (svl_reader_peek(reader).kind < SVL_KIND_OPTION)
        return svl_read_skip(reader);
    svl_status status = svl_read_enter(reader, NULL);
    while (status == SVL_OK && svl_reader_peek(reader).kind != SVL_KIND_END)
        status = read_through(reader);
    return status == SVL_OK ? svl_read_leave(reader) : status;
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
    return read_through(&wreck->reader) != SVL_OK && *wreck->error.path ? wreck->error.path
                                                                        : "the value";
}

static const char *examine(struct pool *pool, const struct save *save, struct wreck *wreck)
{
    *wreck = (struct wreck){.record = save->record, .size = save->size};
    if (svl_record_verify(save->record, save->size, NULL) == SVL_OK) {
        wreck->is_mended = save->mending != NULL;
        return save->mending;
    }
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
    if (read_through(&wreck->reader) == SVL_OK)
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

static bool rebuild_wreck(struct pool *pool, struct wreck *wreck, const struct catalog *catalog,
                          struct rebuilt *rebuilt)
{
    if (!start_reading(pool, wreck, wreck->size))
        return false;
    svl_cursor payload = wreck->reader.cursor;
    const size_t rest = (size_t)(payload.end - payload.at);
    const bool is_truncated = rest < 4 || svl_get_u32(payload.at - 4) > rest - 4;
    if (!is_truncated)
        payload.end -= 4;
    return rebuild_record(pool, payload, is_truncated, catalog, rebuilt);
}

void damage_check_keys(struct pool *pool, struct save *save)
{
    struct wreck wreck = {.record = save->record, .size = save->size};
    struct rebuilt rebuilt;
    if (rebuild_wreck(pool, &wreck, &(struct catalog){0}, &rebuilt) && rebuilt.repeated_keys > 0)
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
    struct wreck wreck;
    struct rebuilt rebuilt;
    const char *const where = examine(pool, save, &wreck);
    if (!rebuild_wreck(pool, &wreck, catalog, &rebuilt))
        return false;
    struct text mark = text_new(pool);
    text_format(&mark, "%s%s%s%s", error_spell(pool, &save->error), where ? "; " : "",
                where ? where : "", wreck.is_mended ? ", which was mended" : "");
    text_add(&mark, rebuilt.has_resumed ? "; reading starts again after the damage" : "");
    add_count(&mark, rebuilt.skipped, "wrong values that were passed over to read on");
    add_count(&mark, rebuilt.repeated_keys, "entries that were dropped for a repeated key");
    add_count(&mark, rebuilt.zeroed, "lost values that were set to zero or empty");

    const struct save sound = {.record = rebuilt.record.data, .size = rebuilt.record.size};
    svl_buffer json = {0};
    const svl_status status =
        svl_json_print(save_reader(pool, &sound), (svl_json_options){0}, mark.data, &json, NULL);
    if (status == SVL_NO_MEMORY)
        exit_out_of_memory();
    if (status == SVL_OK)
        text_add_bytes(out, json.data, json.size);
    svl_buffer_free(&json);
    return status == SVL_OK;
}
