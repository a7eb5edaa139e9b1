/* The public reader: the cursor's steps, with levels in place of recursion. */
#include "core/stream/reader.h"

#include <stdio.h>

#include "core/base/error.h"
#include "core/record/frame.h"

void svl_reader_start(svl_reader *reader, svl_cursor cursor, const svl_type *type, svl_arena *arena)
{
    memset(reader, 0, sizeof *reader);
    reader->cursor = cursor;
    reader->top = svl_nesting_top(&reader->whole, type);
    reader->level = &reader->top;
    reader->rosters.layout = cursor.layout;
    reader->rosters.arena = arena;
}

svl_status svl_reader_open(svl_reader **reader, const void *data, size_t size, svl_arena *arena,
                           svl_error *error)
{
    svl_frame frame;
    svl_cursor cursor;
    svl_status status = svl_frame_open(&frame, data, size, error);
    if (status == SVL_OK)
        status = svl_frame_cursor(&frame, &cursor, arena, error);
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
    return svl_nesting_peek(reader->level);
}

unsigned svl_reader_shape(const svl_reader *reader)
{
    return reader->level->shape;
}

svl_status svl_reader_locate(const svl_reader *reader, svl_status status)
{
    svl_nesting_locate(reader->level, reader->cursor.start, status, reader->cursor.error);
    return svl_error_keep_failure(reader->failure, status, reader->cursor.error);
}

static svl_status refuse_read(const svl_reader *reader, const char *tried)
{
    return svl_nesting_refuse(reader->level, reader->cursor.start, tried, reader->cursor.error);
}

static size_t reader_offset(const svl_reader *reader)
{
    return (size_t)(reader->cursor.at - reader->cursor.start);
}

/* Ends a step, which passed a value if `sound`. */
static svl_status finish_read(svl_reader *reader, bool sound)
{
    svl_nesting *const level = reader->level;
    if (!sound)
        return svl_reader_locate(reader, SVL_DAMAGED);
    level->done++;
    svl_nesting_turn(level, reader_offset(reader));
    return level->outer || reader->is_lenient ||
                   svl_cursor_expect(&reader->cursor, reader->cursor.at == reader->cursor.end,
                                     "the payload goes on after its value")
               ? SVL_OK
               : SVL_DAMAGED;
}

svl_status svl_read_int(svl_reader *reader, int64_t *value)
{
    if (!svl_nesting_expects(reader->level, SVL_TYPE_INT, SVL_TYPE_INT))
        return refuse_read(reader, "an int");
    return finish_read(reader, svl_cursor_number(&reader->cursor, value, sizeof *value));
}

svl_status svl_read_float(svl_reader *reader, double *value)
{
    if (!svl_nesting_expects(reader->level, SVL_TYPE_FLOAT, SVL_TYPE_FLOAT))
        return refuse_read(reader, "a float");
    return finish_read(reader, svl_cursor_number(&reader->cursor, value, sizeof *value));
}

svl_status svl_read_logic(svl_reader *reader, bool *value)
{
    if (!svl_nesting_expects(reader->level, SVL_TYPE_LOGIC, SVL_TYPE_LOGIC))
        return refuse_read(reader, "a logic");
    return finish_read(reader, svl_cursor_flag(&reader->cursor, value));
}

svl_status svl_read_char(svl_reader *reader, uint32_t *value)
{
    uint8_t byte;
    if (svl_nesting_expects(reader->level, SVL_TYPE_CHAR32, SVL_TYPE_CHAR32))
        return finish_read(reader, svl_cursor_number(&reader->cursor, value, sizeof *value));
    if (!svl_nesting_expects(reader->level, SVL_TYPE_CHAR, SVL_TYPE_CHAR))
        return refuse_read(reader, "a char");
    const bool sound = svl_cursor_number(&reader->cursor, &byte, sizeof byte);
    if (sound)
        *value = byte;
    return finish_read(reader, sound);
}

svl_status svl_read_string(svl_reader *reader, const char **data, size_t *size)
{
    svl_string string;
    if (!svl_nesting_expects(reader->level, SVL_TYPE_STRING, SVL_TYPE_STRING))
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
    if (!svl_nesting_expects(reader->level, SVL_TYPE_ENUM, SVL_TYPE_ENUM))
        return refuse_read(reader, "an enum");
    const svl_type *const type = reader->level->next->type;
    if (!svl_cursor_enum(&reader->cursor, type, &number))
        return finish_read(reader, false);
    if (number >= type->count)
        snprintf(reader->hashed, sizeof reader->hashed, "#%08lx", (unsigned long)number);
    *name = number < type->count ? type->fields[number].name : reader->hashed;
    return finish_read(reader, true);
}

/* Passes what comes before the members of the level that was just made, and counts them. */
static svl_status read_opening(svl_reader *reader, svl_nesting *level, uint32_t *count)
{
    svl_cursor *const cursor = &reader->cursor;
    const svl_type *const type = level->type;
    bool present;
    if (type->kind == SVL_TYPE_OPTION) {
        if (!svl_cursor_flag(cursor, &present))
            return SVL_DAMAGED;
        level->total = *count = present;
        return SVL_OK;
    }
    if (type->kind < SVL_TYPE_TUPLE) {
        if (!(reader->is_lenient ? svl_cursor_number(cursor, count, sizeof *count)
                                 : svl_cursor_count(cursor, count)))
            return SVL_DAMAGED;
        level->total =
            (*count < SVL_MAX_RECORD_BYTES ? *count : SVL_MAX_RECORD_BYTES) * type->count;
        return SVL_OK;
    }
    if (!svl_cursor_enter(cursor, type, &level->type))
        return SVL_DAMAGED;
    level->total = *count = level->type->count;
    if (level->type == type)
        return SVL_OK;
    const svl_field_index *const roster = svl_field_index_of(&reader->rosters, type);
    if (!roster)
        return svl_error_no_memory(cursor->error);
    level->shape = roster->is_ambiguous ? cursor->at[-1] : 0;
    return SVL_OK;
}

svl_status svl_read_enter(svl_reader *reader, size_t *count)
{
    const uint8_t *const start = reader->cursor.at;
    svl_nesting *level = reader->level;
    uint32_t found = 0;
    if (!svl_nesting_expects(level, SVL_TYPE_OPTION, SVL_TYPE_CLASS))
        return refuse_read(reader, "a value with members");
    svl_status status =
        svl_nesting_enter(&level, level->next->type, reader->rosters.arena, reader->cursor.error);
    if (status == SVL_OK)
        status = read_opening(reader, level, &found);
    if (status != SVL_OK) {
        reader->cursor.at = start;
        return svl_reader_locate(reader, status);
    }
    level->start = (uint32_t)reader_offset(reader);
    svl_nesting_turn(level, level->start);
    reader->level = level;
    if (count)
        *count = found;
    return SVL_OK;
}

svl_status svl_read_skip(svl_reader *reader)
{
    const svl_nesting *const level = reader->level;
    svl_cursor ahead = reader->cursor;
    svl_skipping skipping = {NULL, 0};
    if (!level->next)
        return refuse_read(reader, "one to skip");
    const svl_status status = svl_cursor_skip(&ahead, level->next->type, level->depth, &skipping);
    if (status != SVL_OK)
        return svl_reader_locate(reader, status);
    reader->cursor = ahead;
    return finish_read(reader, true);
}

/* Passes members until `done` of them lie behind. */
static svl_status skip_until(svl_reader *reader, uint32_t done)
{
    svl_status status = SVL_OK;
    while (status == SVL_OK && reader->level->done < done)
        status = svl_read_skip(reader);
    return status;
}

svl_status svl_read_leave(svl_reader *reader)
{
    if (!reader->level->outer)
        return svl_error_set(reader->cursor.error, SVL_INVALID, "no value has been entered");
    const svl_status status = skip_until(reader, reader->level->total);
    if (status != SVL_OK)
        return status;
    reader->level = reader->level->outer;
    return finish_read(reader, true);
}

svl_status svl_read_find(svl_reader *reader, const char *field)
{
    const svl_nesting *const level = reader->level;
    if (!level->type->name)
        return svl_error_set(reader->cursor.error, SVL_INVALID,
                             "no class or struct has been entered");
    for (uint32_t i = level->done; i < level->total; i++)
        if (strcmp(level->type->fields[i].name, field) == 0)
            return skip_until(reader, i);
    svl_error_set(reader->cursor.error, SVL_NOT_FOUND, "this %s has no further field %.100s",
                  level->type->name, field);
    return svl_nesting_locate(level->outer, reader->cursor.start, SVL_NOT_FOUND,
                              reader->cursor.error);
}

void svl_reader_rewind(svl_reader *reader)
{
    svl_nesting *const level = reader->level;
    reader->cursor.at = reader->cursor.start + level->start;
    level->done = 0;
    svl_nesting_turn(level, level->start);
}
