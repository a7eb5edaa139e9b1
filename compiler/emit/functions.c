/* The public generated functions, each of which is a typed call of the runtime. */
#include "emit/functions.h"

#include <string.h>

/* A union has all of these. Classes, structs and roots have those after the first. */
static const struct function union_functions[] = {
    {"const char *", "name", "const $T *value", "return svl_enum_name($t, (uint32_t)value->tag);"},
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

static const struct function *const record_functions = union_functions + 1;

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

static const struct function later_map_functions[] = {
    {"bool ", "swap_remove", "$T *map, $K", "return svl_map_swap_remove($t, map, $k);"},
    {"size_t ", "remove_if", "$T *map, bool (*predicate)(void *user, const $E *entry), void *user",
     "return svl_map_remove_if($t, map, $P, (svl_any_function)predicate, user);"},
    {0},
};

static const struct function no_functions[] = {{0}};

static const struct function option_functions[] = {
    {"svl_status ", "set", "$T *option, $I, svl_arena *arena",
     "return svl_option_set($t, option, $i, arena);"},
    {"void ", "clear", "$T *option", "memset(option, 0, sizeof *option);"},
    {0},
};

/* These are static inline in the header, so a game that calls none of them needs no store. */
static const struct function root_accessors[] = {
    {"static inline bool ", "has", "$C", "return svl_root_has($R);"},
    {"static inline const $T *", "get", "$C", "return (const $T *)svl_root_get($R);"},
    {"static inline $T *", "edit", "$O", "return ($T *)svl_root_edit($R);"},
    {"static inline svl_arena *", "arena", "$O", "return svl_root_arena($R);"},
    {"static inline svl_status ", "set", "$O, const $T *value, svl_error *error",
     "return svl_root_set($R, value, error);"},
    {"static inline svl_status ", "clear", "$O", "return svl_root_clear($R);"},
    {"static inline svl_status ", "compact", "$O", "return svl_root_compact($R);"},
    {"static inline svl_status ", "peek",
     "struct svl_store *store, const char *slot, $T *value, svl_arena *arena, svl_error *error",
     "return svl_root_peek_checked(store, slot, $S, value, arena, error);"},
    {0},
};

/* A paged root has these instead, since its whole map is never in memory. The cast in `get` is for
 * Microsoft's compiler, which takes a pointer to a pointer to const for a pointer to const. */
static const struct function entry_accessors[] = {
    {"static inline svl_status ", "get", "$O, $K, const $V **item, svl_error *error",
     "return svl_entry_get($R, $k, (void *)item, error);"},
    {"static inline svl_status ", "edit", "$O, $K, $V **item, svl_error *error",
     "return svl_entry_edit($R, $k, item, error);"},
    {"static inline const $V *", "find", "$C, $K", "return (const $V *)svl_entry_find($R, $k);"},
    {"static inline svl_arena *", "arena", "$O, $K", "return svl_entry_arena($R, $k);"},
    {"static inline svl_status ", "set", "$O, $K, $I, svl_error *error",
     "return svl_entry_set($R, $k, $i, error);"},
    {"static inline svl_status ", "remove", "$O, $K, svl_error *error",
     "return svl_entry_remove($R, $k, error);"},
    {"static inline svl_status ", "load_async",
     "$O, $K, void (*done)(void *user, const struct svl_event *event), void *user, "
     "svl_error *error",
     "return svl_entry_load_async($R, $k, done, user, error);"},
    {"static inline svl_status ", "unload", "$O, $K, svl_error *error",
     "return svl_entry_unload($R, $k, error);"},
    {"static inline svl_status ", "keys",
     "$O, $Y **keys, size_t *count, svl_arena *arena, svl_error *error",
     "return svl_entry_keys($R, keys, count, arena, error);"},
    {0},
};

const struct function *accessors_of(const struct root *root)
{
    return root->is_paged ? entry_accessors : root_accessors;
}

/* A root has only the functions of records, whatever its type. */
static bool has_variants(const struct c_type *type)
{
    return type->table->kind == SVL_TYPE_UNION && !type->root;
}

const struct function *functions_of(const struct c_type *type)
{
    const svl_type_kind kind = svl_kind_of(type->table);
    if (type->descriptor)
        return has_variants(type) ? union_functions : record_functions;
    return kind == SVL_TYPE_ENUM     ? enum_functions
           : kind == SVL_TYPE_OPTION ? option_functions
           : kind == SVL_TYPE_ARRAY  ? array_functions
           : kind == SVL_TYPE_MAP    ? map_functions
                                     : no_functions;
}

const struct function *later_functions_of(const struct c_type *type)
{
    return functions_of(type) == map_functions ? later_map_functions : no_functions;
}

/* Scalars, strings and enums are passed by value, and the rest by pointer. */
static void add_operand(struct text *text, const struct c_type *type, const char *name,
                        bool as_parameter)
{
    const bool by_value = !svl_is_composite(type->table->kind);
    if (!as_parameter)
        text_format(text, "%s%s", by_value ? "&" : "", name);
    else
        text_format(text, "%s%s %s%s", by_value ? "" : "const ", type->c_name, by_value ? "" : "*",
                    name);
}

/* The accessors of a global root take the store instead of an owner. */
static void add_root_placeholder(struct text *text, char letter, const struct program *program,
                                 const struct c_type *root)
{
    const bool is_global = root->root->is_global;
    const char *const owner = is_global ? "svl_store_globals(store)" : "owner";
    const size_t index = (size_t)(root - program->roots);
    if (letter == 'S')
        text_format(text, "&%s_schema, %zu", program->prefix, index);
    else if (letter == 'R')
        text_format(text, "%s, svl_root_index(%s, &%s_schema, %zu)", owner, owner, program->prefix,
                    index);
    else if (is_global)
        text_add(text, "struct svl_store *store");
    else
        text_format(text, "%sstruct svl_owner *owner", letter == 'C' ? "const " : "");
}

static void add_placeholder(struct text *text, char letter, const struct program *program,
                            const struct c_type *type)
{
    if (letter == 'T')
        text_add(text, type->c_name);
    else if (letter == 't')
        text_format(text, "&svlg_type_%s", type->id);
    else if (letter == 'D')
        text_format(text, "%s_descriptor", type->c_name);
    else if (letter == 'M')
        text_format(text, "%s_migrations", program->prefix);
    else if (letter == 'K' || letter == 'k')
        add_operand(text, type->parts[0], "key", letter == 'K');
    else if (letter == 'I' || letter == 'i')
        add_operand(text, type->parts[type->table->count - 1], "item", letter == 'I');
    else if (letter == 'E')
        text_add(text, type->item_name);
    else if (letter == 'P')
        text_format(text, "svlg_predicate_%s", type->id);
    else if (letter == 'Y')
        text_add(text, type->parts[0]->c_name);
    else if (letter == 'V')
        text_add(text, type->parts[type->table->count - 1]->c_name);
    else
        add_root_placeholder(text, letter, program, type);
}

static void add_expanded(struct text *text, const char *pattern, const struct program *program,
                         const struct c_type *type)
{
    for (const char *mark; (mark = strchr(pattern, '$')) != NULL; pattern = mark + 2) {
        text_add_bytes(text, pattern, (size_t)(mark - pattern));
        add_placeholder(text, mark[1], program, type);
    }
    text_add(text, pattern);
}

static void emit_function(struct printer *out, const struct program *program,
                          const struct c_type *type, const struct function *function,
                          bool with_body)
{
    struct text *const text = printer_scratch(out);
    add_expanded(text, function->result, program, type);
    text_format(text, "%s_%s(", type->c_name, function->suffix);
    add_expanded(text, function->parameters, program, type);
    wrapped_line(out, with_body ? "%s)" : "%s);", text->data);
    if (!with_body)
        return;
    open_block(out, "{");
    add_expanded(printer_scratch(out), function->body, program, type);
    wrapped_line(out, "%s", out->scratch.data);
    close_block(out, "}");
}

/* Makes the function that gives a union one variant. One whose payload is void takes none. */
static struct function setter_of(struct pool *pool, const struct c_type *type, size_t index)
{
    const struct c_type *const payload = type->parts[index];
    struct text parameter = text_new(pool);
    struct text argument = text_new(pool);
    if (payload->table->kind == SVL_TYPE_TUPLE && payload->table->count == 0) {
        text_add(&argument, "NULL");
    } else {
        add_operand(&parameter, payload, "payload", true);
        text_add(&parameter, ", ");
        add_operand(&argument, payload, "payload", false);
    }
    return (struct function){"svl_status ",
                             pool_format(pool, "set_%s", type->definition->fields[index].name),
                             pool_format(pool, "$T *value, %ssvl_arena *arena", parameter.data),
                             pool_format(pool, "return svl_union_set($t, value, %s, %s, arena);",
                                         type->tags[index], argument.data)};
}

static void emit_type_function(struct printer *out, const struct program *program,
                               const struct c_type *type, const struct function *function,
                               bool with_body)
{
    if (with_body)
        blank_line(out);
    emit_function(out, program, type, function, with_body);
}

static void emit_functions(struct printer *out, const struct program *program,
                           const struct c_type *type, bool with_body)
{
    for (const struct function *function = functions_of(type); function->suffix; function++)
        emit_type_function(out, program, type, function, with_body);
    const struct function *const later = later_functions_of(type);
    for (size_t i = 0; later[i].suffix; i++) {
        struct function function = later[i];
        function.suffix = type->later_suffixes[i];
        emit_type_function(out, program, type, &function, with_body);
    }
    for (size_t i = 0; has_variants(type) && i < type->table->count; i++) {
        const struct function setter = setter_of(out->text.pool, type, i);
        emit_type_function(out, program, type, &setter, with_body);
    }
}

void declare_functions(struct printer *out, const struct program *program,
                       const struct c_type *type)
{
    if (type->descriptor)
        line(out, "extern const svl_descriptor %s_descriptor;", type->c_name);
    emit_functions(out, program, type, false);
}

/* The runtime calls a game's predicate through this function, since UBSan and WebAssembly trap on a
 * call through a pointer of another type. A loop in each _remove_if would be slower to compile. */
static void define_predicate_caller(struct printer *out, const struct c_type *map)
{
    blank_line(out);
    wrapped_line(
        out,
        "static bool svlg_predicate_%s(svl_any_function predicate, void *user, const void *entry)",
        map->id);
    open_block(out, "{");
    line(out, "typedef const %s *pointer;", map->item_name);
    line(out, "return ((bool (*)(void *, pointer))predicate)(user, (pointer)entry);");
    close_block(out, "}");
}

void define_functions(struct printer *out, const struct program *program, const struct c_type *type)
{
    if (functions_of(type) == map_functions)
        define_predicate_caller(out, type);
    emit_functions(out, program, type, true);
}

void define_accessors(struct printer *out, const struct program *program, const struct c_type *root)
{
    /* Only a root that is stored for each owner can be peeked at in a slot. */
    const bool can_peek = !root->root->is_global && !root->root->is_session;
    for (const struct function *function = accessors_of(root->root); function->suffix; function++)
        if (can_peek || strcmp(function->suffix, "peek") != 0)
            emit_function(out, program, root, function, true);
}
