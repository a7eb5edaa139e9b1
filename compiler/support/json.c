/* JSON output through jansson. */
#include "support/json.h"

void json_push(json_t *array, json_t *value)
{
    expect_memory(json_array_append_new(array, value) == 0);
}

static int add_output(const char *data, size_t size, void *out)
{
    text_add_bytes(out, data, size);
    return 0;
}

void json_print(struct text *out, json_t *value)
{
    expect_memory(json_dump_callback(value, add_output, out, JSON_INDENT(2)) == 0);
    text_add_char(out, '\n');
    json_decref(value);
}
