/* The public writer's steps. */
#include "core/stream/writer.h"

#include <stdlib.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/base/spelling.h"
#include "core/record/frame.h"
#include "core/stream/instance.h"
#include "core/value/number.h"

/* Chooses the layout, and indexes this build's types. */
static svl_status choose_layout(svl_writer *writer, const svl_descriptor *descriptor,
                                const char *text, svl_arena *arena)
{
    svl_printer own = svl_printer_new(arena);
    svl_closure named = {NULL, 0, {NULL, 0, 0}};
    if (descriptor) {
        const svl_status status =
            svl_print_layout(&own, descriptor->type, SVL_MAX_LAYOUT_BYTES, &named, arena);
        if (status != SVL_OK)
            return status == SVL_NO_MEMORY ? svl_error_no_memory(writer->error)
                                           : svl_error_layout_too_large(writer->error);
        text = text ? text : (const char *)own.text.data;
        writer->is_own = strcmp(text, (const char *)own.text.data) == 0;
    }
    if (!text)
        return svl_error_set(writer->error, SVL_INVALID, "a writer needs a descriptor or a layout");
    if (strlen(text) > SVL_MAX_LAYOUT_BYTES)
        return svl_error_layout_too_large(writer->error);
    writer->indexes.arena = arena;
    writer->indexes.own_types = named.names;
    return svl_layout_parse(text, strlen(text), &writer->indexes.layout, arena, writer->error);
}

svl_status svl_writer_open(svl_writer **writer, const svl_descriptor *descriptor,
                           const char *layout, svl_buffer *record, svl_arena *arena,
                           svl_error *error)
{
    svl_writer *const made = (svl_writer *)svl_arena_zeros(arena, 1, sizeof *made);
    record->size = 0;
    if (!made)
        return svl_error_no_memory(error);
    made->record = record;
    made->error = error;
    made->limit = descriptor ? descriptor->limit : 0;
    svl_status status = choose_layout(made, descriptor, layout, arena);
    if (status == SVL_OK && descriptor)
        status = svl_expect_type(made->indexes.layout->root, descriptor->type, error);
    if (status != SVL_OK)
        return status;
    made->top = svl_nesting_top(&made->whole, made->indexes.layout->root);
    made->nesting = &made->top;
    made->added = made->key = svl_printer_new(arena);
    made->spans = made->key.text;
    *writer = made;
    return SVL_OK;
}

svl_next svl_writer_peek(const svl_writer *writer)
{
    return svl_nesting_peek(writer->nesting);
}

svl_status svl_writer_locate(const svl_writer *writer, svl_status status)
{
    return svl_nesting_locate(writer->nesting, writer->record->data, status, writer->error);
}

static svl_status refuse_write(const svl_writer *writer, const char *tried)
{
    return svl_nesting_refuse(writer->nesting, writer->record->data, tried, writer->error);
}

svl_status svl_writer_extend(svl_writer *writer, size_t size, uint8_t **at)
{
    svl_buffer *const record = writer->record;
    /* The buffer may reach twice the limit, since sorting an instance's fields copies them. */
    if (size > SVL_MAX_RECORD_BYTES || (record->size + size) / 2 > SVL_MAX_RECORD_BYTES) {
        svl_error_record_too_large(writer->error);
        return SVL_TOO_LARGE;
    }
    if (!svl_buffer_reserve(record, size))
        return svl_error_no_memory(writer->error);
    *at = record->data + record->size;
    record->size += size;
    return SVL_OK;
}

/* Starts the next value with `size` bytes. If it is a field or a key, it gets a span. */
static svl_status begin_value(svl_writer *writer, size_t size, uint8_t **at)
{
    const svl_nesting *const nesting = writer->nesting;
    const svl_span span = {nesting->next, NULL,
                           nesting->type->name ? nesting->key : nesting->done / 2,
                           (uint32_t)writer->record->size, 0};
    const bool is_listed =
        nesting->type->name || (nesting->type->kind == SVL_TYPE_MAP && nesting->done % 2 == 0);
    if (is_listed && !svl_buffer_reserve(&writer->spans, sizeof span))
        return svl_error_no_memory(writer->error);
    const svl_status status = svl_writer_extend(writer, size, at);
    if (status != SVL_OK) {
        svl_writer_locate(writer, status);
        return status;
    }
    writer->given += size;
    return is_listed ? svl_buffer_append(&writer->spans, &span, sizeof span) : SVL_OK;
}

static svl_status end_value(svl_writer *writer)
{
    svl_nesting *const nesting = writer->nesting;
    const svl_spans spans = svl_writer_spans(writer);
    if (spans.items && (nesting->type->name || nesting->done % 2 == 0)) {
        svl_span *const last = &spans.items[spans.count - 1];
        last->size = (uint32_t)writer->record->size - last->start;
    }
    nesting->done++;
    if (nesting->type->name)
        nesting->next = NULL;
    else
        svl_nesting_turn(nesting, writer->record->size);
    return SVL_OK;
}

static svl_status append_number(svl_writer *writer, svl_type_kind kind, const void *number)
{
    uint8_t *at;
    const size_t size = svl_kinds[kind].width;
    const svl_status status = begin_value(writer, size, &at);
    if (status != SVL_OK)
        return status;
    svl_copy_numbers(at, number, 1, size);
    return end_value(writer);
}

static svl_status write_number(svl_writer *writer, svl_type_kind kind, const char *tried,
                               const void *number)
{
    return svl_nesting_expects(writer->nesting, kind) ? append_number(writer, kind, number)
                                                      : refuse_write(writer, tried);
}

/* Writes an int or a uint64, which is the kind `given`, as whichever integer kind comes next. */
static svl_status write_integer(svl_writer *writer, svl_type_kind given, uint64_t bits)
{
    const svl_type_kind kind = svl_nesting_kind(writer->nesting);
    const bool is_negative = given == SVL_TYPE_INT && bits > INT64_MAX;
    uint64_t number;
    if (!svl_is_integer(kind))
        return refuse_write(writer, given == SVL_TYPE_INT ? "an int" : "a uint64");
    if (svl_number_convert(given, &bits, kind, &number) != SVL_CLAMPED)
        return append_number(writer, kind, &number);
    svl_error_set(writer->error, SVL_MISMATCH, "%s%llu is out of the range of %s, %lld to %llu",
                  is_negative ? "-" : "", (unsigned long long)(is_negative ? 0 - bits : bits),
                  svl_kinds[kind].spelling, (long long)svl_integer_least(kind),
                  (unsigned long long)svl_integer_most(kind));
    return svl_writer_locate(writer, SVL_MISMATCH);
}

svl_status svl_write_int(svl_writer *writer, int64_t value)
{
    return svl_nesting_expects(writer->nesting, SVL_TYPE_INT)
               ? append_number(writer, SVL_TYPE_INT, &value)
               : write_integer(writer, SVL_TYPE_INT, (uint64_t)value);
}

svl_status svl_write_uint64(svl_writer *writer, uint64_t value)
{
    return write_integer(writer, SVL_TYPE_UINT64, value);
}

svl_status svl_write_float(svl_writer *writer, const double *value)
{
    uint32_t number;
    if (svl_nesting_kind(writer->nesting) != SVL_TYPE_FLOAT32)
        return write_number(writer, SVL_TYPE_FLOAT, "a float", value);
    if (svl_number_convert(SVL_TYPE_FLOAT, value, SVL_TYPE_FLOAT32, &number) != SVL_CLAMPED)
        return append_number(writer, SVL_TYPE_FLOAT32, &number);
    svl_error_set(writer->error, SVL_MISMATCH,
                  "this number is out of the range of float32, -3.4028235e38 to 3.4028235e38");
    return svl_writer_locate(writer, SVL_MISMATCH);
}

svl_status svl_write_logic(svl_writer *writer, bool value)
{
    const uint8_t byte = value;
    return write_number(writer, SVL_TYPE_LOGIC, "a logic", &byte);
}

svl_status svl_write_char(svl_writer *writer, uint32_t value)
{
    const uint8_t byte = (uint8_t)value;
    if (value == byte && svl_nesting_expects(writer->nesting, SVL_TYPE_CHAR))
        return write_number(writer, SVL_TYPE_CHAR, "a char", &byte);
    return write_number(writer, SVL_TYPE_CHAR32, value == byte ? "a char" : "a char32", &value);
}

svl_status svl_write_string(svl_writer *writer, const void *data, size_t size)
{
    uint8_t *at;
    if (!svl_is_string(svl_nesting_kind(writer->nesting)))
        return refuse_write(writer, "a string");
    const svl_status status =
        begin_value(writer, size < SVL_MAX_RECORD_BYTES ? size + 4 : SIZE_MAX, &at);
    if (status != SVL_OK)
        return status;
    svl_put_u32(at, (uint32_t)size);
    if (size > 0)
        memcpy(at + 4, data, size);
    return end_value(writer);
}

/* Says that a type has no field or value of this name, and what may have been meant. */
static svl_status refuse_name(const svl_writer *writer, const svl_field_index *index,
                              const svl_name_table *names, const char *name)
{
    const svl_type *const type = &index->first->type;
    const char *const what = type->kind == SVL_TYPE_ENUM ? "value"
                             : index->is_union           ? "variant"
                                                         : "field";
    for (uint32_t i = 0; index->own && i < index->own->count; i++) {
        const svl_field *const own = &index->own->fields[i];
        if (strcmp(own->name, name) == 0 || (own->alias && strcmp(own->alias, name) == 0))
            return svl_error_set(writer->error, SVL_MISMATCH,
                                 "%s had no %s %s in the build that wrote this save's layout",
                                 type->name, what, name);
    }
    const char *best = NULL;
    const char *candidate;
    size_t least = SIZE_MAX;
    for (size_t at = 0; (candidate = svl_name_table_next(names, &at)) != NULL;) {
        const size_t distance = svl_spelling_distance(name, candidate);
        if (distance < least || (best && distance == least && strcmp(candidate, best) < 0)) {
            best = candidate;
            least = distance;
        }
    }
    svl_error_set(writer->error, SVL_MISMATCH, "%s has no %s \"%.100s\"%s%s%s", type->name, what,
                  name, best ? "; did you mean \"" : "", best ? best : "", best ? "\"?" : "");
    return SVL_MISMATCH;
}

static bool parse_hashed(const char *name, uint32_t *number)
{
    if (name[0] != '#' || strspn(name + 1, "0123456789abcdef") != 8 || name[9] != '\0')
        return false;
    *number = (uint32_t)strtoul(name + 1, NULL, 16);
    return *number >= SVL_ENUM_HASHED;
}

svl_status svl_write_enum(svl_writer *writer, const char *name)
{
    uint32_t number;
    if (!svl_nesting_expects(writer->nesting, SVL_TYPE_ENUM))
        return refuse_write(writer, "an enum");
    const svl_field_index *const index =
        svl_field_index_of(&writer->indexes, writer->nesting->next->type);
    if (!index)
        return svl_error_no_memory(writer->error);
    const svl_listing *const listing =
        (const svl_listing *)svl_name_table_get(&index->listings, name);
    if (listing)
        number = listing->rank;
    else if (!parse_hashed(name, &number))
        return svl_writer_locate(writer, refuse_name(writer, index, &index->listings, name));
    return write_number(writer, SVL_TYPE_ENUM, "an enum", &number);
}

static svl_status expect_no_field_yet(const svl_writer *writer)
{
    const svl_nesting *const nesting = writer->nesting;
    if (nesting->type->name && !nesting->next)
        return SVL_OK;
    svl_error_set(writer->error, SVL_INVALID,
                  nesting->type->name ? "the field that was named has no value yet"
                                      : "no class or struct has been entered");
    return svl_writer_locate(writer, SVL_INVALID);
}

/* Looks among all the fields of the class, or those of the shape that was asked for. */
static svl_status look_up_field(svl_writer *writer, const char *name)
{
    svl_nesting *const nesting = writer->nesting;
    const svl_field_index *const index =
        svl_field_index_of(&writer->indexes, nesting->outer->next->type);
    if (!index)
        return svl_error_no_memory(writer->error);
    const svl_name_table *const names =
        nesting->shape ? &index->shapes[nesting->shape - 1].fields : &index->listings;
    const svl_listing *const listing =
        (const svl_listing *)svl_name_table_get(&index->listings, name);
    if (listing)
        nesting->next = nesting->shape
                            ? (const svl_field *)svl_name_table_get(names, listing->field->name)
                            : listing->field;
    if (!listing || !nesting->next) {
        refuse_name(writer, index, names, name);
        return svl_writer_locate(writer, svl_error_in_field(writer->error, SVL_MISMATCH, name));
    }
    nesting->key =
        nesting->shape ? (uint32_t)(nesting->next - nesting->type->fields) : listing->rank;
    return SVL_OK;
}

svl_status svl_write_field(svl_writer *writer, const char *field)
{
    svl_nesting *const nesting = writer->nesting;
    const svl_type *const type = nesting->type;
    const svl_status status = expect_no_field_yet(writer);
    if (status != SVL_OK)
        return status;
    if (nesting->done >= type->count || strcmp(type->fields[nesting->done].name, field) != 0)
        return look_up_field(writer, field);
    nesting->next = &type->fields[nesting->done];
    nesting->key = nesting->done;
    return SVL_OK;
}

svl_status svl_write_shape(svl_writer *writer, unsigned shape)
{
    svl_nesting *const nesting = writer->nesting;
    const svl_status status = expect_no_field_yet(writer);
    if (status != SVL_OK)
        return status;
    const svl_line *const first = svl_line_of(nesting->outer->next->type);
    if (nesting->done > 0)
        return svl_error_set(writer->error, SVL_INVALID, "a shape comes before any field");
    if (shape >= first->shape_count) {
        svl_error_set(writer->error, SVL_MISMATCH, "the layout has no shape %u of %s", shape,
                      first->type.name);
        return svl_writer_locate(writer, SVL_MISMATCH);
    }
    nesting->type = &first->shapes[shape]->type;
    /* The reader gives 0 for any shape that the names of the fields tell. */
    nesting->shape = shape > 0 ? shape + 1 : 0;
    return SVL_OK;
}

svl_status svl_write_enter(svl_writer *writer)
{
    svl_nesting *nesting = writer->nesting;
    uint8_t *at;
    if (!nesting->next || !svl_is_composite(nesting->next->type->kind))
        return refuse_write(writer, "a value with members");
    const svl_type *const type = nesting->next->type;
    const size_t size = svl_width_of(type);
    svl_status status = svl_nesting_enter(&nesting, type, writer->indexes.arena, writer->error);
    if (status != SVL_OK)
        return svl_writer_locate(writer, status);
    status = begin_value(writer, size, &at);
    if (status != SVL_OK)
        return status;
    memset(at, 0, size);
    nesting->start = (uint32_t)writer->record->size;
    nesting->first_span = writer->spans.size / sizeof(svl_span);
    nesting->total = svl_is_list(type->kind) ? UINT32_MAX : type->count;
    if (!type->name)
        svl_nesting_turn(nesting, nesting->start);
    writer->nesting = nesting;
    return SVL_OK;
}

static int compare_key_bytes(const svl_span *a, const svl_span *b)
{
    return a->size != b->size ? (a->size < b->size ? -1 : 1) : memcmp(a->bytes, b->bytes, a->size);
}

static int compare_key_spans(const void *a, const void *b)
{
    const svl_span *const first = (const svl_span *)a;
    const svl_span *const second = (const svl_span *)b;
    const int order = compare_key_bytes(first, second);
    return order != 0 ? order : (first->rank > second->rank) - (first->rank < second->rank);
}

static svl_status refuse_repeated_keys(const svl_writer *writer)
{
    const svl_spans spans = svl_writer_spans(writer);
    svl_span *const keys = spans.items;
    if (!keys)
        return SVL_OK;
    for (size_t i = 0; i < spans.count; i++)
        keys[i].bytes = writer->record->data + keys[i].start;
    qsort(keys, spans.count, sizeof *keys, compare_key_spans);
    for (size_t i = 1; i < spans.count; i++) {
        if (compare_key_bytes(&keys[i - 1], &keys[i]) == 0) {
            svl_error_set(writer->error, SVL_MISMATCH, "this key is repeated: entry %lu has it too",
                          (unsigned long)keys[i - 1].rank);
            return svl_error_in_item(writer->error, SVL_MISMATCH, keys[i].rank);
        }
    }
    return SVL_OK;
}

/* Checks the members of the value that was last entered, and fills in its count or shape. */
static svl_status close_nesting(svl_writer *writer)
{
    const svl_nesting *const nesting = writer->nesting;
    const svl_type *const type = nesting->type;
    uint8_t *const start = writer->record->data + nesting->start;
    if (svl_is_object(type->kind))
        return svl_instance_finish(writer);
    if (type->kind == SVL_TYPE_TUPLE && nesting->done != type->count)
        return svl_error_set(writer->error, SVL_MISMATCH,
                             "expected %lu members of the tuple, not %lu",
                             (unsigned long)type->count, (unsigned long)nesting->done);
    if (type->kind == SVL_TYPE_OPTION)
        start[-1] = (uint8_t)nesting->done;
    if (svl_is_list(type->kind))
        svl_put_u32(start - 4, nesting->done / type->count);
    if (type->kind != SVL_TYPE_MAP)
        return SVL_OK;
    return nesting->done % 2 == 0
               ? refuse_repeated_keys(writer)
               : svl_error_set(writer->error, SVL_MISMATCH, "the last key has no value");
}

svl_status svl_write_leave(svl_writer *writer)
{
    const svl_nesting *const nesting = writer->nesting;
    if (!nesting->outer || writer->is_broken)
        return svl_error_set(writer->error, SVL_INVALID,
                             nesting->outer ? "an earlier value could not be completed"
                                            : "no value has been entered");
    svl_status status = nesting->type->name ? expect_no_field_yet(writer) : SVL_OK;
    if (status != SVL_OK)
        return status;
    status = close_nesting(writer);
    if (status != SVL_OK) {
        writer->is_broken = true;
        return svl_nesting_locate(nesting->outer, writer->record->data, status, writer->error);
    }
    writer->spans.size = nesting->first_span * sizeof(svl_span);
    writer->nesting = nesting->outer;
    return end_value(writer);
}

svl_status svl_writer_finish(svl_writer *writer)
{
    const char *const text = writer->indexes.layout->text;
    svl_printer layout = svl_printer_new(writer->indexes.arena);
    if (writer->top.done != 1)
        return svl_error_set(writer->error, SVL_INVALID,
                             writer->top.done ? "the record is finished already"
                                              : "the record's value is not complete");
    svl_print(&layout, text);
    if (writer->added.text.size > 0) {
        svl_print(&layout, strstr(text, "\ncarried\n") ? "" : "carried\n");
        svl_print(&layout, (const char *)writer->added.text.data);
    }
    const svl_status status = layout.failed ? svl_error_no_memory(writer->error)
                                            : svl_frame_wrap(writer->record, 0, layout.text.data,
                                                             layout.text.size, writer->error);
    writer->top.done += status == SVL_OK;
    return status;
}
