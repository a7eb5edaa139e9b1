/* The public calls of savelore-json. */
#include <savelore/json.h>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "json/pack.h"
#include "json/parse.h"
#include "json/print.h"

static svl_status print_record(const void *record, size_t size, svl_json_style style,
                               svl_buffer *json, svl_error *error)
{
    svl_arena scratch = svl_arena_with(json->allocator);
    svl_reader *reader;
    json->size = 0;
    svl_status status = svl_reader_open(&reader, record, size, &scratch, error);
    if (status == SVL_OK)
        status = svl_json_print(reader, style, json, error);
    if (status == SVL_OK && svl_buffer_append(json, "", 1) != SVL_OK)
        status = svl_error_no_memory(error);
    json->size = status == SVL_OK ? json->size - 1 : 0;
    svl_arena_free(&scratch);
    return status;
}

svl_status svl_json_from_record(const void *record, size_t size, const svl_json_options *options,
                                svl_buffer *json, svl_error *error)
{
    const svl_json_options defaults = {false, false};
    const svl_json_style style = {options ? *options : defaults, false, NULL};
    return print_record(record, size, style, json, error);
}

svl_status svl_json_to_record(const svl_descriptor *descriptor, const void *json, size_t size,
                              svl_buffer *record, svl_error *error)
{
    json_t *tree = NULL;
    svl_status status = svl_json_parse((const char *)json, size, &tree, &record->allocator, error);
    if (status == SVL_OK)
        status = svl_json_pack(descriptor, tree, record, error);
    if (status != SVL_OK)
        record->size = 0;
    json_decref(tree);
    return status;
}

static svl_status format_1_from_record(const void *record, size_t size, svl_buffer *json,
                                       svl_error *error)
{
    const svl_json_style style = {{false, false}, true, NULL};
    return print_record(record, size, style, json, error);
}

static svl_status format_2_from_record(const void *record, size_t size, svl_buffer *json,
                                       svl_error *error)
{
    return svl_json_from_record(record, size, NULL, json, error);
}

const svl_format *svl_json_format(void)
{
    static const svl_format format = {"json", svl_json_recognize, format_1_from_record,
                                      svl_json_to_record};
    return &format;
}

const svl_format *svl_json_format_2(void)
{
    static const svl_format format = {"json", svl_json_recognize, format_2_from_record,
                                      svl_json_to_record};
    return &format;
}

svl_status svl_json_serialize(const svl_descriptor *descriptor, const void *value, svl_buffer *json,
                              svl_error *error)
{
    return svl_format_serialize(svl_json_format_2(), descriptor, value, json, error);
}

svl_status svl_json_deserialize(const svl_descriptor *descriptor, void *value, const void *data,
                                size_t size, svl_arena *arena, svl_error *error)
{
    return svl_format_deserialize(svl_json_format_2(), descriptor, value, data, size, arena, error);
}
