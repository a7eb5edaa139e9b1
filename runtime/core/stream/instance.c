/* Puts an instance's fields in order. In this build's own layout, a field that is left out gets its
 * default now. In another build's layout the defaults are not known, so an instance of a class gets
 * a new shape without those fields, and whichever build loads it fills them in. The same goes for
 * a field that a migration reads or writes, since a default there would look like a stored value.
 */
#include "core/stream/instance.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/error.h"
#include "core/record/frame.h"
#include "core/value/budget.h"

static int compare_ranks(const void *a, const void *b)
{
    const uint32_t first = ((const svl_span *)a)->rank;
    const uint32_t second = ((const svl_span *)b)->rank;
    return (first > second) - (first < second);
}

static svl_status sort_fields(const svl_writer *writer)
{
    const svl_spans spans = svl_writer_spans(writer);
    if (spans.count == 0)
        return SVL_OK;
    qsort(spans.items, spans.count, sizeof *spans.items, compare_ranks);
    for (size_t i = 1; i < spans.count; i++) {
        if (spans.items[i].rank == spans.items[i - 1].rank) {
            svl_error_set(writer->error, SVL_MISMATCH,
                          "this field is repeated, perhaps under its other name");
            return svl_error_in_field(writer->error, SVL_MISMATCH, spans.items[i].field->name);
        }
    }
    return SVL_OK;
}

/* Returns the number of the shape that has exactly the fields that were written, or -1. */
static int find_shape(const svl_writer *writer, const svl_field_index *index)
{
    const uint32_t asked = writer->nesting->shape;
    const svl_spans spans = svl_writer_spans(writer);
    uint64_t signature = 0;
    if (asked || index->first->shape_count == 1)
        return spans.count == writer->nesting->type->count ? (int)asked - (asked > 0) : -1;
    for (size_t i = 0; i < spans.count; i++)
        signature += svl_name_signature(spans.items[i].field->name);
    for (uint32_t number = 0; number < index->first->shape_count; number++) {
        const svl_shape *const shape = &index->shapes[number];
        bool fits = !shape->is_retyped && shape->signature == signature &&
                    shape->fields.count == spans.count;
        for (size_t i = 0; fits && i < spans.count; i++)
            fits = svl_name_table_get(&shape->fields, spans.items[i].field->name) != NULL;
        if (fits)
            return (int)number;
    }
    return -1;
}

/* Writes a missing Version as the layout's current one. Otherwise an instance whose Version was
 * deleted in an editor would be migrated a second time. */
static svl_status supply_version(svl_writer *writer, const svl_field_index *index)
{
    const svl_version *const version = index->first->type.version;
    const uint32_t asked = writer->nesting->shape;
    const svl_field *const field = (const svl_field *)svl_name_table_get(
        &index->shapes[asked - (asked > 0)].fields, "Version");
    const svl_spans spans = svl_writer_spans(writer);
    if (!version || !field || field->type->kind != SVL_TYPE_INT)
        return SVL_OK;
    for (size_t i = 0; i < spans.count; i++)
        if (spans.items[i].field == field)
            return SVL_OK;
    if (svl_write_field(writer, field->name) != SVL_OK ||
        svl_write_int(writer, version->current) != SVL_OK)
        return svl_error_no_memory(writer->error);
    return sort_fields(writer);
}

static svl_status add_shape_line(svl_writer *writer, svl_field_index *index, const uint8_t **number)
{
    svl_arena *const arena = writer->indexes.arena;
    const size_t next = index->first->shape_count + index->added.count;
    const svl_spans spans = svl_writer_spans(writer);
    if (next >= SVL_MAX_SHAPES)
        return svl_error_set(writer->error, SVL_TOO_LARGE,
                             "instances of %s have more than %d different sets of fields",
                             index->first->type.name, SVL_MAX_SHAPES);
    svl_print(&writer->added, "class ");
    svl_print(&writer->added, index->first->type.name);
    for (size_t i = 0; i < spans.count; i++)
        svl_print_field(&writer->added, spans.items[i].field, 0);
    svl_print(&writer->added, "\n");
    if (writer->added.text.size > SVL_MAX_LAYOUT_BYTES)
        return svl_error_layout_too_large(writer->error);

    /* One allocation holds the shape's number, and then a copy of its key. */
    uint8_t *const kept = (uint8_t *)svl_arena_allocate(arena, writer->key.text.size + 2);
    if (!kept || writer->added.failed)
        return svl_error_no_memory(writer->error);
    kept[0] = (uint8_t)next;
    memcpy(kept + 1, writer->key.text.data, writer->key.text.size + 1);
    *number = kept;
    return svl_name_table_set(&index->added, (const char *)kept + 1, kept, arena)
               ? SVL_OK
               : svl_error_no_memory(writer->error);
}

/* Numbers the shape that has only the written fields, and adds it to the layout if it is new.
 * Its key leaves out the fields' types, whose spelling can be far longer than the instance was. */
static svl_status invent_shape(svl_writer *writer, svl_field_index *index, uint8_t *number)
{
    svl_printer *const key = &writer->key;
    const svl_spans spans = svl_writer_spans(writer);
    char asked[16];
    snprintf(asked, sizeof asked, "%u", (unsigned)writer->nesting->shape);
    key->text.size = 0;
    svl_print(key, asked);
    for (size_t i = 0; i < spans.count; i++) {
        svl_print(key, " ");
        svl_print(key, spans.items[i].field->name);
    }
    if (key->failed)
        return svl_error_no_memory(writer->error);
    const uint8_t *kept =
        (const uint8_t *)svl_name_table_get(&index->added, (const char *)key->text.data);
    const svl_status status = kept ? SVL_OK : add_shape_line(writer, index, &kept);
    *number = kept ? *kept : 0;
    return status;
}

/* Appends the default of one of this build's fields, or with none, its type's zero value. */
static svl_status append_default(svl_writer *writer, const svl_field *field, uint32_t depth)
{
    const svl_type *const type = field->type;
    const size_t size = field->initial ? field->initial_size : svl_width_of(type);
    uint8_t *at;
    if (svl_is_too_deep(type, depth))
        return svl_error_too_deep(writer->error);
    if (writer->filled + size >
        svl_base_budget(writer->given) + svl_growth_cap(writer->most_filled, writer->limit))
        return svl_error_over_budget(writer->error);
    svl_status status = svl_writer_extend(writer, size, &at);
    if (status != SVL_OK)
        return status;
    writer->filled += size;
    if (field->initial) {
        svl_cursor cursor = svl_cursor_new(field->initial, size, NULL, writer->error);
        memcpy(at, field->initial, size);
        return svl_cursor_skip(&cursor, type, depth, NULL);
    }
    memset(at, 0, size);
    if (type->kind == SVL_TYPE_UNION)
        return append_default(writer, type->fields, depth + 1);
    for (uint32_t i = 0; status == SVL_OK && svl_has_members(type->kind) && i < type->count; i++)
        status = append_default(writer, &type->fields[i], depth + 1);
    return status;
}

static svl_status append_missing(svl_writer *writer, const svl_field_index *index,
                                 const svl_field *field)
{
    const svl_field *const own =
        ((const svl_listing *)svl_name_table_get(&index->listings, field->name))->own;
    /* A number or a string has the same bytes in every layout. */
    const bool is_usable = own && (writer->is_own || (svl_is_scalar(own->type->kind) &&
                                                      svl_type_matches(field->type, own->type)));
    const svl_status status =
        is_usable && own->flags & SVL_FIELD_DEFAULT
            ? append_default(writer, own, writer->nesting->depth)
            : svl_error_set(writer->error, SVL_MISMATCH, "%s.%s is missing, and %s",
                            index->first->type.name, field->name,
                            is_usable ? "has no default" : "its default is not in the save");
    return status == SVL_OK ? SVL_OK : svl_error_in_field(writer->error, status, field->name);
}

/* Writes the default of the own line's field at `rank`, as if the caller had given it. */
static svl_status supply_default(svl_writer *writer, const svl_field_index *index, uint32_t rank)
{
    svl_span span = {&index->first->type.fields[rank], NULL, rank, (uint32_t)writer->record->size,
                     0};
    const svl_status status = append_missing(writer, index, span.field);
    span.size = (uint32_t)writer->record->size - span.start;
    if (status == SVL_OK && svl_buffer_append(&writer->spans, &span, sizeof span) != SVL_OK)
        return svl_error_no_memory(writer->error);
    return status;
}

/* Appends the fields again in sorted order, and moves the result over the unsorted ones. If `whole`
 * is given, ranks are indexes of its fields, and those that were not written get defaults. */
static svl_status assemble_fields(svl_writer *writer, const svl_field_index *index,
                                  const svl_type *whole)
{
    svl_buffer *const record = writer->record;
    const size_t start = writer->nesting->start;
    const size_t end = record->size;
    const uint64_t filled_before = writer->filled;
    const svl_spans spans = svl_writer_spans(writer);
    svl_status status = SVL_OK;
    for (size_t i = 0, used = 0; status == SVL_OK && i < (whole ? whole->count : spans.count);
         i++) {
        uint8_t *at;
        if (whole && (used == spans.count || spans.items[used].rank != i)) {
            status = append_missing(writer, index, &whole->fields[i]);
        } else if ((status = svl_writer_extend(writer, spans.items[used].size, &at)) == SVL_OK) {
            memcpy(at, record->data + spans.items[used].start, spans.items[used].size);
            used++;
        }
    }
    if (writer->most_filled < writer->filled - filled_before)
        writer->most_filled = writer->filled - filled_before;
    if (status == SVL_OK) {
        memmove(record->data + start, record->data + end, record->size - end);
        record->size -= end - start;
    }
    return status;
}

static svl_status assemble_in_shape(svl_writer *writer, const svl_field_index *index, int number)
{
    const svl_type *const shape = &index->first->shapes[number]->type;
    const svl_spans spans = svl_writer_spans(writer);
    for (size_t i = 0; shape != writer->nesting->type && i < spans.count; i++)
        spans.items[i].rank =
            (uint32_t)((const svl_field *)svl_name_table_get(&index->shapes[number].fields,
                                                             spans.items[i].field->name) -
                       shape->fields);
    const svl_status status = shape != writer->nesting->type ? sort_fields(writer) : SVL_OK;
    return status == SVL_OK ? assemble_fields(writer, index, shape) : status;
}

/* Whether a field that was not written is one to leave out for the game to work out. */
static bool is_left_to_game(const svl_field *own)
{
    return own->flags & (own->flags & SVL_FIELD_DEFAULT ? SVL_FIELD_INVOLVED : SVL_FIELD_LEGACY);
}

/* Whether an instance in this build's own layout lacks such a field. Its fields are sorted. */
static bool leaves_any_to_game(const svl_writer *writer, const svl_type *own)
{
    const svl_spans spans = svl_writer_spans(writer);
    for (uint32_t i = 0, used = 0; i < own->count; i++) {
        if (used < spans.count && spans.items[used].rank == i)
            used++;
        else if (is_left_to_game(&own->fields[i]))
            return true;
    }
    return false;
}

/* Writes the defaults of the other fields that such an instance lacks. */
static svl_status supply_other_defaults(svl_writer *writer, const svl_field_index *index)
{
    const svl_type *const own = index->own;
    const size_t written = svl_writer_spans(writer).count;
    const uint64_t filled_before = writer->filled;
    svl_status status = SVL_OK;
    for (uint32_t i = 0, used = 0; status == SVL_OK && i < own->count; i++) {
        if (used < written && svl_writer_spans(writer).items[used].rank == i)
            used++;
        else if (!is_left_to_game(&own->fields[i]))
            status = supply_default(writer, index, i);
    }
    if (writer->most_filled < writer->filled - filled_before)
        writer->most_filled = writer->filled - filled_before;
    return status == SVL_OK ? sort_fields(writer) : status;
}

static svl_status rearrange_fields(svl_writer *writer, uint8_t *number)
{
    svl_field_index *const index =
        svl_field_index_of(&writer->indexes, writer->nesting->outer->next->type);
    if (!index)
        return svl_error_no_memory(writer->error);
    svl_status status = sort_fields(writer);
    int found = find_shape(writer, index);
    if (status == SVL_OK && found < 0 && index->is_union)
        return svl_error_set(
            writer->error, SVL_MISMATCH, "expected one variant of the union %s, not %lu",
            index->first->type.name, (unsigned long)svl_writer_spans(writer).count);
    if (status == SVL_OK && found < 0) {
        status = supply_version(writer, index);
        found = find_shape(writer, index);
    }
    if (status != SVL_OK)
        return status;
    if (found < 0 && index->first->type.kind == SVL_TYPE_CLASS &&
        (!writer->is_own || leaves_any_to_game(writer, index->own))) {
        if (writer->is_own)
            status = supply_other_defaults(writer, index);
        if (status == SVL_OK)
            status = invent_shape(writer, index, number);
        return status == SVL_OK ? assemble_fields(writer, index, NULL) : status;
    }
    *number = (uint8_t)(found < 0 ? 0 : found);
    return assemble_in_shape(writer, index, *number);
}

svl_status svl_instance_finish(svl_writer *writer)
{
    const svl_nesting *const nesting = writer->nesting;
    uint8_t number = (uint8_t)(nesting->shape - (nesting->shape > 0));
    const svl_spans spans = svl_writer_spans(writer);
    bool is_in_order = spans.count == nesting->type->count;
    for (size_t i = 0; is_in_order && i < spans.count; i++)
        is_in_order = spans.items[i].rank == i;
    const svl_status status = is_in_order ? SVL_OK : rearrange_fields(writer, &number);
    if (nesting->type->kind == SVL_TYPE_CLASS)
        writer->record->data[nesting->start - 1] = number;
    return status;
}
