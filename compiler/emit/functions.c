/* The generated functions, each a typed call of the runtime. */
#include "emit/functions.h"

#include <string.h>

static const struct function record_functions[] = {
    {"svl_status ", "init", "$T *value, svl_arena *arena",
     "return svl_value_init($t, value, arena);"},
    {"svl_status ", "copy", "$T *to, const $T *from, svl_arena *arena",
     "return svl_value_copy($t, to, from, arena);"},
    {"bool ", "equal", "const $T *a, const $T *b", "return svl_value_equal($t, a, b);"},
    {"size_t ", "size", "const $T *value", "return svl_value_size($t, value);"},
    {"bool ", "fits", "const $T *value",
     "return svl_record_check(&$D, value, $D.limit, NULL) == SVL_OK;"},
    {"svl_status ", "serialize", "const $T *value, svl_buffer *buffer, svl_error *error",
     "return svl_record_save(&$D, value, $D.limit, buffer, error);"},
    {"svl_status ", "deserialize",
     "$T *value, const void *data, size_t size, svl_arena *arena, svl_error *error",
     "return svl_record_load(&$D, value, data, size, arena, error);"},
    {"svl_status ", "migrate",
     "$T *value, const $M *migrations, void *user, svl_arena *arena, svl_error *error",
     "return svl_value_migrate($t, value, migrations, user, NULL, arena, error);"},
    {0},
};

static const struct function enum_functions[] = {
    {"const char *", "name", "$T value", "return svl_enum_name($t, (uint32_t)value);"},
    {"bool ", "is_known", "$T value", "return svl_enum_holds((uint32_t)value, $T_count);"},
    {0},
};

static const struct function array_functions[] = {
    {"svl_status ", "push", "$T *array, $I, svl_arena *arena",
     "return svl_array_insert($t, array, array->count, $i, arena);"},
    {"svl_status ", "insert", "$T *array, size_t index, $I, svl_arena *arena",
     "return svl_array_insert($t, array, index, $i, arena);"},
    {"svl_status ", "remove", "$T *array, size_t index",
     "return svl_array_remove($t, array, index);"},
    {"svl_status ", "resize", "$T *array, size_t count, svl_arena *arena",
     "return svl_array_resize($t, array, count, arena);"},
    {"void ", "clear", "$T *array", "svl_array_clear(array);"},
    {0},
};

static const struct function map_functions[] = {
    {"$V *", "find", "const $T *map, $K", "return ($V *)svl_map_find($t, map, $k);"},
    {"svl_status ", "add", "$T *map, $K, $V **item, svl_arena *arena",
     "return svl_map_add($t, map, $k, item, arena);"},
    {"svl_status ", "set", "$T *map, $K, $I, svl_arena *arena",
     "return svl_map_set($t, map, $k, $i, arena);"},
    {"bool ", "remove", "$T *map, $K", "return svl_map_remove($t, map, $k);"},
    {"void ", "clear", "$T *map", "svl_map_clear(map);"},
    {0},
};

static const struct function option_functions[] = {
    {"svl_status ", "set", "$T *option, $I, svl_arena *arena",
     "return svl_option_set($t, option, $i, arena);"},
    {"void ", "clear", "$T *option", "memset(option, 0, sizeof *option);"},
    {0},
};

const struct function *functions_of_records(void)
{
    return record_functions;
}

const struct function *functions_of_node(const struct lowered_type *node)
{
    static const struct function none[] = {{0}};
    switch (node->table.kind) {
    case SVL_TYPE_ENUM:
        return enum_functions;
    case SVL_TYPE_OPTION:
        return option_functions;
    case SVL_TYPE_ARRAY:
        return array_functions;
    case SVL_TYPE_MAP:
        return map_functions;
    default:
        return node_is_object(node) ? record_functions : none;
    }
}

/* Scalars, strings and enums are passed by value, and the rest by pointer. */
static void add_operand(struct text *text, const struct lowered_type *node, const char *name,
                        bool as_parameter)
{
    const bool by_value = node->table.kind < SVL_TYPE_OPTION;
    if (!as_parameter)
        text_format(text, "%s%s", by_value ? "&" : "", name);
    else
        text_format(text, "%s%s %s%s", by_value ? "" : "const ", node->c_name, by_value ? "" : "*",
                    name);
}

static void add_placeholder(struct text *text, char letter, struct subject subject)
{
    const struct lowered_type *const node = subject.node;
    switch (letter) {
    case 'T':
        text_add(text, subject.c_name);
        break;
    case 't':
        text_format(text, "&svlg_type_%s_%s", subject.prefix, node->stem);
        break;
    case 'D':
        text_format(text, "%s_descriptor", subject.c_name);
        break;
    case 'M':
        text_format(text, "%s_migrations", subject.prefix);
        break;
    case 'K':
    case 'k':
        add_operand(text, node_part(node, 0), "key", letter == 'K');
        break;
    case 'V':
        text_add(text, node_part(node, node->table.count - 1)->c_name);
        break;
    default:
        add_operand(text, node_part(node, node->table.count - 1), "item", letter == 'I');
        break;
    }
}

static void add_expanded(struct text *text, const char *pattern, struct subject subject)
{
    for (const char *mark; (mark = strchr(pattern, '$')) != NULL; pattern = mark + 2) {
        text_add_bytes(text, pattern, (size_t)(mark - pattern));
        add_placeholder(text, mark[1], subject);
    }
    text_add(text, pattern);
}

static void write_signature(struct printer *out, const struct function *function,
                            struct subject subject, const char *end)
{
    struct text *const text = writer_scratch(out);
    add_expanded(text, function->result, subject);
    text_format(text, "%s_%s(", subject.c_name, function->suffix);
    add_expanded(text, function->parameters, subject);
    text_add(text, end);
    wrapped_line(out, text->data);
}

void declare_functions(struct printer *out, const struct function *functions,
                       struct subject subject)
{
    for (; functions->suffix; functions++)
        write_signature(out, functions, subject, ");");
}

void define_functions(struct printer *out, const struct function *functions, struct subject subject)
{
    for (; functions->suffix; functions++) {
        blank_line(out);
        write_signature(out, functions, subject, ")");
        open_block(out, "{");
        struct text *const body = writer_scratch(out);
        add_expanded(body, functions->body, subject);
        wrapped_line(out, body->data);
        close_block(out, "}");
    }
}
