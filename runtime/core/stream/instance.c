/* Completes a class or struct whose fields were written by name, in any order, some left out.
 *
 * In this build's own layout, what is left out gets its default now. Under another build's layout
 * the defaults are not at hand, so an instance of a class gets a new shape without those fields,
 * and whichever build loads it fills them in. */
#include <stdio.h>
#include <stdlib.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/record/frame.h"
#include "core/stream/writer.h"
#include "core/value/budget.h"

static int compare_ranks(const void *a, const void *b)
{
    const uint32_t first = ((const svl_span *)a)->rank;
    const uint32_t second = ((const svl_span *)b)->rank;
    return (first > second) - (first < second);
}

static svl_status sort_fields(const svl_writer *writer)
{
    size_t count;
    svl_span *const spans = svl_writer_spans(writer, &count);
    if (!spans)
        return SVL_OK;
    qsort(spans, count, sizeof *spans, compare_ranks);
    for (size_t i = 1; i < count; i++) {
        if (spans[i].rank == spans[i - 1].rank) {
            svl_error_set(writer->error, SVL_MISMATCH,
                          "this field is repeated, perhaps under its other name");
            return svl_error_in_field(writer->error, SVL_MISMATCH, spans[i].field->name);
        }
    }
    return SVL_OK;
}

/* The number of the shape that has just the fields that were written, or -1. */
static int find_shape(const svl_writer *writer, const svl_field_index *roster)
{
    const uint32_t asked = writer->level->shape;
    size_t count;
    const svl_span *const spans = svl_writer_spans(writer, &count);
    uint64_t signature = 0;
    if (asked || roster->first->shape_count == 1)
        return count == writer->level->type->count ? (int)asked - (asked > 0) : -1;
    for (size_t i = 0; i < count; i++)
        signature += svl_name_signature(spans[i].field->name);
    for (uint32_t number = 0; number < roster->first->shape_count; number++) {
        const svl_shape *const shape = &roster->shapes[number];
        bool fits =
            !shape->is_retyped && shape->signature == signature && shape->fields.count == count;
        for (size_t i = 0; fits && i < count; i++)
            fits = svl_name_table_get(&shape->fields, spans[i].field->name) != NULL;
        if (fits)
            return (int)number;
    }
    return -1;
}

/* Without this, an instance that lost its Version to an editor would be migrated a second time. */
static svl_status supply_version(svl_writer *writer, const svl_field_index *roster)
{
    const svl_version *const version = roster->first->type.version;
    const uint32_t asked = writer->level->shape;
    const svl_field *const field = (const svl_field *)svl_name_table_get(
        &roster->shapes[asked - (asked > 0)].fields, "Version");
    size_t count;
    const svl_span *const spans = svl_writer_spans(writer, &count);
    if (!version || !field || field->type->kind != SVL_TYPE_INT)
        return SVL_OK;
    for (size_t i = 0; i < count; i++)
        if (spans[i].field == field)
            return SVL_OK;
    if (svl_write_field(writer, field->name) != SVL_OK ||
        svl_write_int(writer, version->current) != SVL_OK)
        return svl_error_no_memory(writer->error);
    return sort_fields(writer);
}

static svl_status add_shape_line(svl_writer *writer, svl_field_index *roster,
                                 const uint8_t **number)
{
    svl_arena *const arena = writer->rosters.arena;
    const size_t next = roster->first->shape_count + roster->added.count;
    size_t count;
    const svl_span *const spans = svl_writer_spans(writer, &count);
    if (next >= SVL_MAX_SHAPES)
        return svl_error_set(writer->error, SVL_TOO_LARGE,
                             "instances of %s have more than %d different sets of fields",
                             roster->first->type.name, SVL_MAX_SHAPES);
    svl_print(&writer->added, "class ");
    svl_print(&writer->added, roster->first->type.name);
    for (size_t i = 0; i < count; i++)
        svl_print_field(&writer->added, spans[i].field, 0);
    svl_print(&writer->added, "\n");
    if (writer->added.text.size > SVL_MAX_LAYOUT_BYTES)
        return svl_error_layout_too_large(writer->error);

    /* The number, and then a copy of the key. */
    uint8_t *const kept = (uint8_t *)svl_arena_allocate(arena, writer->key.text.size + 2);
    if (!kept || writer->added.failed)
        return svl_error_no_memory(writer->error);
    kept[0] = (uint8_t)next;
    memcpy(kept + 1, writer->key.text.data, writer->key.text.size + 1);
    *number = kept;
    return svl_name_table_set(&roster->added, (const char *)kept + 1, kept, arena)
               ? SVL_OK
               : svl_error_no_memory(writer->error);
}

/* Numbers the shape of just the fields that were written, and adds it to the layout if it is new.
 * It is looked up without its types, which may take far more to spell than the instance did. */
static svl_status invent_shape(svl_writer *writer, svl_field_index *roster, uint8_t *number)
{
    svl_printer *const key = &writer->key;
    size_t count;
    const svl_span *const spans = svl_writer_spans(writer, &count);
    char asked[16];
    snprintf(asked, sizeof asked, "%u", (unsigned)writer->level->shape);
    key->text.size = 0;
    svl_print(key, asked);
    for (size_t i = 0; i < count; i++) {
        svl_print(key, " ");
        svl_print(key, spans[i].field->name);
    }
    if (key->failed)
        return svl_error_no_memory(writer->error);
    const uint8_t *kept =
        (const uint8_t *)svl_name_table_get(&roster->added, (const char *)key->text.data);
    const svl_status status = kept ? SVL_OK : add_shape_line(writer, roster, &kept);
    *number = kept ? *kept : 0;
    return status;
}

/* Appends the default of one of this build's fields, or with none, its type's zero value. */
static svl_status append_default(svl_writer *writer, const svl_field *field, uint32_t depth)
{
    const svl_type *const type = field->type;
    const size_t size = field->initial                  ? field->initial_size
                        : type->kind == SVL_TYPE_OPTION ? 1
                        : type->kind >= SVL_TYPE_TUPLE
                            ? type->kind == SVL_TYPE_CLASS || type->count == 0
                        : svl_scalar_size(type) ? svl_scalar_size(type)
                                                : 4;
    uint8_t *place;
    if (svl_is_too_deep(type, depth))
        return svl_error_too_deep(writer->error);
    if (writer->filled + size >
        svl_base_budget(writer->given) + svl_growth_cap(writer->most_filled, writer->limit))
        return svl_error_over_budget(writer->error);
    svl_status status = svl_writer_extend(writer, size, &place);
    if (status != SVL_OK)
        return status;
    writer->filled += size;
    if (field->initial) {
        svl_cursor cursor = svl_cursor_new(field->initial, size, NULL, writer->error);
        svl_skipping skipping = {NULL, 0};
        memcpy(place, field->initial, size);
        return svl_cursor_skip(&cursor, type, depth, &skipping);
    }
    memset(place, 0, size);
    for (uint32_t i = 0; status == SVL_OK && type->kind >= SVL_TYPE_TUPLE && i < type->count; i++)
        status = append_default(writer, &type->fields[i], depth + 1);
    return status;
}

static svl_status append_missing(svl_writer *writer, const svl_field_index *roster,
                                 const svl_field *field)
{
    const svl_field *const own =
        ((const svl_listing *)svl_name_table_get(&roster->listings, field->name))->own;
    /* A number or a string has the same bytes in every layout. */
    const bool is_usable = own && (writer->is_own || (field->type->kind < SVL_TYPE_ENUM &&
                                                      field->type->kind == own->type->kind));
    const svl_status status =
        is_usable && own->has_default
            ? append_default(writer, own, writer->level->depth)
            : svl_error_set(writer->error, SVL_MISMATCH, "%s.%s is missing, and %s",
                            roster->first->type.name, field->name,
                            is_usable ? "has no default" : "its default is not in the save");
    return status == SVL_OK ? SVL_OK : svl_error_in_field(writer->error, status, field->name);
}

/* Writes the sorted fields again after themselves, and moves the result into their place. With
 * `whole`, ranks are places in that type, and the gaps get defaults. */
static svl_status assemble_fields(svl_writer *writer, const svl_field_index *roster,
                                  const svl_type *whole)
{
    svl_buffer *const record = writer->record;
    const size_t start = writer->level->start;
    const size_t end = record->size;
    const uint64_t filled_before = writer->filled;
    size_t count;
    const svl_span *const spans = svl_writer_spans(writer, &count);
    svl_status status = SVL_OK;
    for (size_t i = 0, used = 0; status == SVL_OK && i < (whole ? whole->count : count); i++) {
        uint8_t *place;
        if (whole && (used == count || spans[used].rank != i)) {
            status = append_missing(writer, roster, &whole->fields[i]);
        } else if ((status = svl_writer_extend(writer, spans[used].size, &place)) == SVL_OK) {
            memcpy(place, record->data + spans[used].start, spans[used].size);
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

static svl_status assemble_in_shape(svl_writer *writer, const svl_field_index *roster, int number)
{
    const svl_type *const shape = &roster->first->shapes[number]->type;
    size_t count;
    svl_span *const spans = svl_writer_spans(writer, &count);
    for (size_t i = 0; shape != writer->level->type && i < count; i++)
        spans[i].rank = (uint32_t)((const svl_field *)svl_name_table_get(
                                       &roster->shapes[number].fields, spans[i].field->name) -
                                   shape->fields);
    const svl_status status = shape != writer->level->type ? sort_fields(writer) : SVL_OK;
    return status == SVL_OK ? assemble_fields(writer, roster, shape) : status;
}

static svl_status rearrange_fields(svl_writer *writer, uint8_t *number)
{
    svl_field_index *const roster =
        svl_field_index_of(&writer->rosters, writer->level->outer->next->type);
    if (!roster)
        return svl_error_no_memory(writer->error);
    svl_status status = sort_fields(writer);
    int found = find_shape(writer, roster);
    if (status == SVL_OK && found < 0) {
        status = supply_version(writer, roster);
        found = find_shape(writer, roster);
    }
    if (status != SVL_OK)
        return status;
    if (found < 0 && !writer->is_own && roster->first->type.kind == SVL_TYPE_CLASS) {
        status = invent_shape(writer, roster, number);
        return status == SVL_OK ? assemble_fields(writer, roster, NULL) : status;
    }
    *number = (uint8_t)(found < 0 ? 0 : found);
    return assemble_in_shape(writer, roster, *number);
}

svl_status svl_instance_finish(svl_writer *writer)
{
    const svl_nesting *const level = writer->level;
    uint8_t number = (uint8_t)(level->shape - (level->shape > 0));
    size_t count;
    const svl_span *const spans = svl_writer_spans(writer, &count);
    bool is_in_order = count == level->type->count;
    for (size_t i = 0; is_in_order && i < count; i++)
        is_in_order = spans[i].rank == i;
    const svl_status status = is_in_order ? SVL_OK : rearrange_fields(writer, &number);
    if (level->type->kind == SVL_TYPE_CLASS)
        writer->record->data[level->start - 1] = number;
    return status;
}
