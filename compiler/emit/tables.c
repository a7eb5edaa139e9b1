/* The runtime's tables, as C. Sizes and offsets are left to the C compiler, and initialisers go by
 * position, which C++ takes too. */
#include <inttypes.h>
#include <string.h>

#include "emit/parts.h"

/* The C type that a node's fields or parts are members of, or NULL. */
static const char *holder_name(struct pool *pool, const struct lowered_type *node)
{
    if (node->table.kind == SVL_TYPE_MAP)
        return pool_format(pool, "%s_entry", node->c_name);
    if (node->table.kind == SVL_TYPE_ARRAY || node->table.flags & SVL_FLAG_BOXED)
        return NULL;
    return node->c_name;
}

static const char *member_name(const struct lowered_type *node, size_t index)
{
    if (node->members)
        return node->members[index];
    return node->table.kind == SVL_TYPE_MAP && index == 0 ? "key" : "value";
}

/* Names hold nothing that needs escaping. */
static void add_name(struct text *text, const char *name)
{
    text_add(text, name ? "\"" : "NULL, ");
    if (name) {
        text_add(text, name);
        text_add(text, "\", ");
    }
}

static void write_fields(struct printer *out, const char *prefix, const struct lowered_type *node)
{
    struct pool *const pool = out->text.pool;
    const char *const holder = holder_name(pool, node);
    const char **const initials = pool_allocate(pool, node->table.count, sizeof *initials);
    for (size_t i = 0; i < node->table.count; i++) {
        const svl_field *const field = &node->fields[i];
        initials[i] =
            !field->initial
                ? "NULL"
                : bytes_constant(out, pool_format(pool, "svlg_default%zu_%s", i, node->c_name),
                                 field->initial, field->initial_size);
    }
    open_block(out, "static const svl_field svlg_fields_%s[] = {", node->c_name);
    for (size_t i = 0; i < node->table.count; i++) {
        const svl_field *const field = &node->fields[i];
        struct text *const row = writer_scratch(out);
        add_name(row, field->name);
        add_name(row, field->alias);
        if (!field->type)
            text_format(row, "NULL, 0x%" PRIX32 "U", field->offset);
        else if (holder)
            text_format(row, "&svlg_type_%s_%s, offsetof(%s, %s)", prefix, node_part(node, i)->stem,
                        holder, member_name(node, i));
        else
            text_format(row, "&svlg_type_%s_%s, 0", prefix, node_part(node, i)->stem);
        line(out, "{%s, %s, %" PRIu32 ", %s},", row->data, field->has_default ? "true" : "false",
             field->initial_size, initials[i]);
    }
    close_block(out, "};");
}

static void write_version(struct printer *out, const struct program *program,
                          const struct lowered_type *node)
{
    const char *const hook = program->hooks[node->number];
    const int64_t current = node->table.version->current;
    line(out, "static bool svlg_hook_%s(const void *hooks, void *value,", node->c_name);
    line(out, "    const svl_migration *migration, svl_status *status)");
    open_block(out, "{");
    line(out, "const %s_migrations *const migrations = (const %s_migrations *)hooks;",
         program->prefix, program->prefix);
    line(out, "if (value && migrations->%s)", hook);
    line(out, "    *status = (migrations->%s)((%s *)value, migration);", hook, node->c_name);
    line(out, "return migrations->%s != NULL;", hook);
    close_block(out, "}");
    line(out, "static const svl_version svlg_version_%s = {%s, %" PRIu32 ", svlg_hook_%s};",
         node->c_name,
         current == INT64_MIN ? "INT64_MIN" : pool_format(out->text.pool, "%" PRId64, current),
         node->table.version->field, node->c_name);
}

static void add_flags(struct text *text, uint8_t flags)
{
    static const struct {
        uint8_t flag;
        const char *name;
    } names[] = {{SVL_FLAG_OPEN, "OPEN"},
                 {SVL_FLAG_BOXED, "BOXED"},
                 {SVL_FLAG_FLAT, "FLAT"},
                 {SVL_FLAG_MIGRATES, "MIGRATES"}};
    const char *joint = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (flags & names[i].flag) {
            text_format(text, "%sSVL_FLAG_%s", joint, names[i].name);
            joint = " | ";
        }
    }
    text_add(text, flags ? ", " : "0, ");
}

static void write_type(struct printer *out, const struct program *program,
                       const struct lowered_type *node)
{
    static const char *const kinds[] = {"INT",    "FLOAT",  "LOGIC",  "CHAR",  "CHAR32",
                                        "STRING", "ENUM",   "OPTION", "ARRAY", "MAP",
                                        "TUPLE",  "STRUCT", "CLASS"};
    struct pool *const pool = out->text.pool;
    const svl_type *const table = &node->table;
    blank_line(out);
    if (table->count > 0)
        write_fields(out, program->prefix, node);
    if (table->version)
        write_version(out, program, node);
    const char *const retired =
        !table->retired ? "NULL"
                        : bytes_constant(out, pool_format(pool, "svlg_retired_%s", node->c_name),
                                         table->retired, strlen(table->retired));

    open_block(out, "%sconst svl_type svlg_type_%s_%s = {", node->definition ? "" : "static ",
               program->prefix, node->stem);
    struct text *row = writer_scratch(out);
    add_flags(row, table->flags);
    text_format(row, "%" PRIu32 ", ", table->count);
    add_name(row, table->name);
    line(out, "SVL_TYPE_%s, %s%s%s, sizeof(%s),", kinds[table->kind], row->data,
         table->count > 0 ? "svlg_fields_" : "NULL", table->count > 0 ? node->c_name : "",
         node->c_name);
    row = writer_scratch(out);
    if (table->item_size == 0)
        text_add(row, "0, 0, ");
    else
        text_format(row, "sizeof(%s), %" PRIu32 ", ",
                    table->kind == SVL_TYPE_MAP ? holder_name(pool, node)
                                                : node_part(node, 0)->c_name,
                    table->item_weight);
    if (table->kind == SVL_TYPE_CLASS)
        text_format(row, "offsetof(%s, unknown_)", node->c_name);
    else
        text_add(row, "0");
    line(out, "%s, %s%s, %s,", row->data, table->version ? "&svlg_version_" : "NULL",
         table->version ? node->c_name : "", retired);
    close_block(out, "};");
}

/* A named type's table is not static, since C++ has no other way to declare it ahead. */
void write_tables(struct printer *out, const struct program *program)
{
    const struct lowered *const lowered = program->lowered;
    blank_line(out);
    for (size_t i = 0; i < lowered->node_count; i++)
        if (lowered->nodes[i]->definition)
            line(out, "extern const svl_type svlg_type_%s_%s;", program->prefix,
                 lowered->nodes[i]->stem);
    for (int named = 0; named <= 1; named++)
        for (size_t i = 0; i < lowered->node_count; i++)
            if ((lowered->nodes[i]->definition != NULL) == named)
                write_type(out, program, lowered->nodes[i]);
}

static void write_descriptor(struct printer *out, const char *prefix, const char *c_name,
                             const struct lowered_type *node, uint32_t limit, const char *start)
{
    open_block(out, "const svl_descriptor %s_descriptor = {", c_name);
    line(out, "&svlg_type_%s_%s, %" PRIu32 ", %s, %" PRIu32 ", 0x%" PRIX32 "U,", prefix, node->stem,
         limit, start, node->descriptor.prefix_size, node->descriptor.prefix_crc);
    line(out, "svlg_read_%s_%s, svlg_write_%s_%s,", prefix, node->stem, prefix, node->stem);
    close_block(out, "};");
}

static void write_roots(struct printer *out, const struct program *program)
{
    const struct lowered *const lowered = program->lowered;
    blank_line(out);
    if (lowered->root_count == 0) {
        line(out, "const svl_schema %s_schema = {NULL, 0};", program->prefix);
        return;
    }
    open_block(out, "static const svl_root svlg_roots_%s[] = {", program->prefix);
    for (size_t i = 0; i < lowered->root_count; i++) {
        const struct root *const root = lowered->roots[i].root;
        line(out, "{\"%s\", &%s_descriptor, %s%s},", root->stored_name, lowered->roots[i].c_name,
             root->is_global ? "SVL_ROOT_GLOBAL" : "0",
             root->is_session ? " | SVL_ROOT_SESSION" : "");
    }
    close_block(out, "};");
    line(out, "const svl_schema %s_schema = {svlg_roots_%s, %zu};", program->prefix,
         program->prefix, lowered->root_count);
}

void write_descriptors(struct printer *out, const struct program *program)
{
    struct pool *const pool = out->text.pool;
    const struct lowered *const lowered = program->lowered;
    const char **const starts = pool_allocate(pool, lowered->node_count, sizeof *starts);
    for (size_t i = 0; i < lowered->node_count; i++) {
        const struct lowered_type *const node = lowered->nodes[i];
        const svl_descriptor *const descriptor = &node->descriptor;
        if (!node->is_root && !node_is_object(node))
            continue;
        blank_line(out);
        starts[i] =
            !descriptor->prefix
                ? "NULL"
                : bytes_constant(
                      out, pool_format(pool, "svlg_prefix_%s_%s", program->prefix, node->stem),
                      descriptor->prefix, descriptor->prefix_size);
        if (node_is_object(node))
            write_descriptor(out, program->prefix, node->c_name, node, descriptor->limit,
                             starts[i]);
    }
    for (size_t i = 0; i < lowered->root_count; i++) {
        const struct lowered_root *const root = &lowered->roots[i];
        blank_line(out);
        write_descriptor(out, program->prefix, root->c_name, root->node, root->descriptor.limit,
                         starts[root->node->number]);
    }
    write_roots(out, program);
}
