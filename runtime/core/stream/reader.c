/* The public reader. It takes the cursor's steps, with a chain of nestings for recursion. */
#include "core/stream/reader.h"

#include <stdio.h>

#include "core/base/error.h"
#include "core/record/frame.h"
#include "core/value/number.h"

void svl_reader_start(svl_reader *reader, svl_cursor cursor, const svl_type *type, svl_arena *arena)
{
    memset(reader, 0, sizeof *reader);
    reader->cursor = cursor;
    reader->top = svl_nesting_top(&reader->whole, type);
    reader->nesting = &reader->top;
    reader->indexes.layout = cursor.layout;
    reader->indexes.arena = arena;
}

svl_status svl_reader_open(svl_reader **reader, const void *data, size_t size, svl_arena *arena,
                           svl_error *error)
{
    svl_cursor cursor;
    const svl_status status = svl_record_open(NULL, data, size, &cursor, arena, error);
    if (status != SVL_OK)
        return status;
    svl_reader *const made = (svl_reader *)svl_arena_allocate(arena, sizeof *made);
    if (!made)
        return svl_error_no_memory(error);
    svl_reader_start(made, cursor, cursor.layout->root, arena);
    *reader = made;
    return SVL_OK;
}

const char *svl_reader_layout(const svl_reader *reader)
{
    return reader->cursor.layout->text;
}

svl_next svl_reader_peek(const svl_reader *reader)
{
    return svl_nesting_peek(reader->nesting);
}

unsigned svl_reader_shape(const svl_reader *reader)
{
    return reader->nesting->shape;
}

/* Puts the path of the next value before the error's, and returns `status`. */
static svl_status locate_read(const svl_reader *reader, svl_status status)
{
    svl_nesting_locate(reader->nesting, reader->cursor.start, status, reader->cursor.error);
    return svl_error_keep_failure(reader->failure, status, reader->cursor.error);
}

static svl_status refuse_read(const svl_reader *reader, const char *tried)
{
    return svl_nesting_refuse(reader->nesting, reader->cursor.start, tried, reader->cursor.error);
}

static size_t reader_offset(const svl_reader *reader)
{
    return (size_t)(reader->cursor.at - reader->cursor.start);
}

/* Moves on to the next member, or if the step found its value not `sound`, reports damage. */
static svl_status finish_read(svl_reader *reader, bool sound)
{
    svl_nesting *const nesting = reader->nesting;
    if (!sound)
        return locate_read(reader, SVL_DAMAGED);
    nesting->done++;
    svl_nesting_turn(nesting, reader_offset(reader));
    return nesting->outer || reader->is_lenient || svl_cursor_finish(&reader->cursor) ? SVL_OK
                                                                                      : SVL_DAMAGED;
}

svl_kind svl_sized_kind(const char *type_name)
{
    const svl_type_kind kind = type_name ? svl_sized_named(type_name) : SVL_TYPE_STRUCT;
    return svl_is_sized(kind) ? svl_kinds[kind].public_kind : SVL_KIND_END;
}

/* Reads a number of the kind `stored` as one of the kind `wanted`, which takes 8 bytes. */
static svl_status read_converted(svl_reader *reader, svl_type_kind stored, svl_type_kind wanted,
                                 void *value)
{
    svl_cursor ahead = reader->cursor;
    uint64_t number;
    uint64_t converted;
    if (!svl_cursor_number(&ahead, &number, svl_kinds[stored].width))
        return finish_read(reader, false);
    if (svl_number_convert(stored, &number, wanted, &converted) == SVL_CLAMPED) {
        svl_error_set(reader->cursor.error, SVL_MISMATCH, "this %s is out of the range of %s",
                      svl_kinds[stored].spelling, svl_kinds[wanted].spelling);
        return svl_nesting_locate(reader->nesting, reader->cursor.start, SVL_MISMATCH,
                                  reader->cursor.error);
    }
    memcpy(value, &converted, sizeof converted);
    reader->cursor = ahead;
    return finish_read(reader, true);
}

svl_status svl_read_int(svl_reader *reader, int64_t *value)
{
    if (svl_nesting_expects(reader->nesting, SVL_TYPE_INT))
        return finish_read(reader, svl_cursor_number(&reader->cursor, value, sizeof *value));
    const svl_type_kind kind = svl_nesting_kind(reader->nesting);
    return svl_is_integer(kind) ? read_converted(reader, kind, SVL_TYPE_INT, value)
                                : refuse_read(reader, "an int");
}

svl_status svl_read_uint64(svl_reader *reader, uint64_t *value)
{
    const svl_type_kind kind = svl_nesting_kind(reader->nesting);
    return svl_is_integer(kind) ? read_converted(reader, kind, SVL_TYPE_UINT64, value)
                                : refuse_read(reader, "a uint64");
}

svl_status svl_read_float(svl_reader *reader, double *value)
{
    if (svl_nesting_expects(reader->nesting, SVL_TYPE_FLOAT))
        return finish_read(reader, svl_cursor_number(&reader->cursor, value, sizeof *value));
    return svl_nesting_kind(reader->nesting) == SVL_TYPE_FLOAT32
               ? read_converted(reader, SVL_TYPE_FLOAT32, SVL_TYPE_FLOAT, value)
               : refuse_read(reader, "a float");
}

svl_status svl_read_logic(svl_reader *reader, bool *value)
{
    if (!svl_nesting_expects(reader->nesting, SVL_TYPE_LOGIC))
        return refuse_read(reader, "a logic");
    return finish_read(reader, svl_cursor_flag(&reader->cursor, value));
}

svl_status svl_read_char(svl_reader *reader, uint32_t *value)
{
    uint8_t byte;
    if (svl_nesting_expects(reader->nesting, SVL_TYPE_CHAR32))
        return finish_read(reader, svl_cursor_number(&reader->cursor, value, sizeof *value));
    if (!svl_nesting_expects(reader->nesting, SVL_TYPE_CHAR))
        return refuse_read(reader, "a char");
    const bool sound = svl_cursor_number(&reader->cursor, &byte, sizeof byte);
    if (sound)
        *value = byte;
    return finish_read(reader, sound);
}

svl_status svl_read_string(svl_reader *reader, const char **data, size_t *size)
{
    svl_string string;
    if (!svl_is_string(svl_nesting_kind(reader->nesting)))
        return refuse_read(reader, "a string");
    const bool sound = svl_cursor_string(&reader->cursor, &string);
    if (sound) {
        *data = string.data;
        *size = string.size;
    }
    return finish_read(reader, sound);
}

svl_status svl_read_enum(svl_reader *reader, const char **name)
{
    uint32_t number;
    if (!svl_nesting_expects(reader->nesting, SVL_TYPE_ENUM))
        return refuse_read(reader, "an enum");
    const svl_type *const type = reader->nesting->next->type;
    if (!svl_cursor_enum(&reader->cursor, type, &number))
        return finish_read(reader, false);
    if (number >= type->count)
        snprintf(reader->hashed, sizeof reader->hashed, "#%08lx", (unsigned long)number);
    *name = number < type->count ? type->fields[number].name : reader->hashed;
    return finish_read(reader, true);
}

/* Passes what comes before the members of the value that is being entered, and counts them. */
static svl_status read_opening(svl_reader *reader, svl_nesting *nesting, uint32_t *count)
{
    svl_cursor *const cursor = &reader->cursor;
    const svl_type *const type = nesting->type;
    if (!(reader->is_lenient && svl_is_list(type->kind)
              ? svl_cursor_number(cursor, count, sizeof *count)
              : svl_cursor_open(cursor, &nesting->type, count)))
        return SVL_DAMAGED;
    nesting->total =
        (*count < SVL_MAX_RECORD_BYTES ? *count : SVL_MAX_RECORD_BYTES) * nesting->type->count;
    if (svl_has_members(type->kind))
        *count = nesting->total;
    if (nesting->type == type)
        return SVL_OK;
    const svl_field_index *const index = svl_field_index_of(&reader->indexes, type);
    if (!index)
        return svl_error_no_memory(cursor->error);
    nesting->shape = index->is_ambiguous ? cursor->at[-1] : 0;
    return SVL_OK;
}

svl_status svl_read_enter(svl_reader *reader, size_t *count)
{
    const uint8_t *const start = reader->cursor.at;
    svl_nesting *nesting = reader->nesting;
    uint32_t found = 0;
    if (!nesting->next || !svl_is_composite(nesting->next->type->kind))
        return refuse_read(reader, "a value with members");
    svl_status status = svl_nesting_enter(&nesting, nesting->next->type, reader->indexes.arena,
                                          reader->cursor.error);
    if (status == SVL_OK)
        status = read_opening(reader, nesting, &found);
    if (status != SVL_OK) {
        reader->cursor.at = start;
        return locate_read(reader, status);
    }
    nesting->start = (uint32_t)reader_offset(reader);
    svl_nesting_turn(nesting, nesting->start);
    reader->nesting = nesting;
    if (count)
        *count = found;
    return SVL_OK;
}

svl_status svl_read_skip(svl_reader *reader)
{
    const svl_nesting *const nesting = reader->nesting;
    svl_cursor ahead = reader->cursor;
    if (!nesting->next)
        return refuse_read(reader, "one to skip");
    const svl_status status = svl_cursor_skip(&ahead, nesting->next->type, nesting->depth, NULL);
    if (status != SVL_OK)
        return locate_read(reader, status);
    reader->cursor = ahead;
    return finish_read(reader, true);
}

/* Passes members until `done` of them lie behind. */
static svl_status skip_until(svl_reader *reader, uint32_t done)
{
    svl_status status = SVL_OK;
    while (status == SVL_OK && reader->nesting->done < done)
        status = svl_read_skip(reader);
    return status;
}

svl_status svl_read_leave(svl_reader *reader)
{
    if (!reader->nesting->outer)
        return svl_error_set(reader->cursor.error, SVL_INVALID, "no value has been entered");
    const svl_status status = skip_until(reader, reader->nesting->total);
    if (status != SVL_OK)
        return status;
    reader->nesting = reader->nesting->outer;
    return finish_read(reader, true);
}

svl_status svl_read_find(svl_reader *reader, const char *field)
{
    const svl_nesting *const nesting = reader->nesting;
    if (!nesting->type->name)
        return svl_error_set(reader->cursor.error, SVL_INVALID,
                             "no class or struct has been entered");
    for (uint32_t i = nesting->done; i < nesting->total; i++)
        if (strcmp(nesting->type->fields[i].name, field) == 0)
            return skip_until(reader, i);
    svl_error_set(reader->cursor.error, SVL_NOT_FOUND, "this %s has no further field %.100s",
                  nesting->type->name, field);
    return svl_nesting_locate(nesting->outer, reader->cursor.start, SVL_NOT_FOUND,
                              reader->cursor.error);
}

void svl_reader_rewind(svl_reader *reader)
{
    svl_nesting *const nesting = reader->nesting;
    reader->cursor.at = reader->cursor.start + nesting->start;
    nesting->done = 0;
    svl_nesting_turn(nesting, nesting->start);
}
