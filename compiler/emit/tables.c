/* Prints the runtime's tables as C. Sizes and offsets are left to the C compiler. C++11 has no
 * designated initialisers, so values go by position and a comment labels each. */
#include "emit/tables.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "core/record/frame.h"
#include "emit/literals.h"
#include "emit/migrations.h"
#include "model/migrations.h"
#include "model/spell.h"

/* A label leaves out a default that is longer than this, as a payload or as text. */
enum {
    LONGEST_SHOWN_DEFAULT = 200
};

static const char tables_guide[] =
    "---- Type tables ----\n\n"
    "These describe each type to the runtime; <savelore/internal/tables.h> explains the flags.\n"
    "A default is given as payload bytes, or as NULL if it is zero, empty or the type's own.\n"
    "In those bytes, numbers are little-endian, an enum is the index of its value (4 bytes),\n"
    "a string, array or map starts with its count (4 bytes), and a union with its tag (1 byte).\n"
    "An item's memory cost is what loading it takes from the memory budget, on any platform.";

/* Gives a name as a C string literal, or gives "NULL". Names hold nothing that needs escaping. */
static const char *quoted(struct printer *out, const char *name)
{
    return name ? pool_format(out->text.pool, "\"%s\"", name) : "NULL";
}

const char *default_label(struct pool *pool, const struct c_type *type, size_t index)
{
    const struct value *const value = type->definition->fields[index].initial;
    if (!value)
        return "";
    const char *const shown = type->table->fields[index].initial_size <= LONGEST_SHOWN_DEFAULT
                                  ? value_show(pool, value)
                                  : "...";
    return strlen(shown) <= LONGEST_SHOWN_DEFAULT ? shown : "...";
}

/* Labels a row as the schema declares it, such as `Level:int = 1`. */
static void label_field(struct printer *out, const struct c_type *type, size_t index)
{
    const struct field *const field = type->definition ? &type->definition->fields[index] : NULL;
    const char *const initial = field ? default_label(out->text.pool, type, index) : "";
    format_comment(out, "%s%s:%s%s%s", field ? attributes_show(out->text.pool, field) : "",
                   field ? field->name : type->members[index], type->parts[index]->shown,
                   *initial ? " = " : "", initial);
}

/* Gives the type and offset in a field's row. An enum's value has NULL and its hash instead. */
static const char *type_and_offset(struct pool *pool, const struct c_type *type, size_t index)
{
    const svl_type *const table = type->table;
    if (table->kind == SVL_TYPE_ENUM)
        return pool_format(pool, "NULL, 0x%" PRIX32 "U", table->fields[index].offset);
    if (table->kind == SVL_TYPE_ARRAY || table->flags & SVL_FLAG_BOXED ||
        lowered_is_boxed(type->lowered, index))
        return pool_format(pool, "&svlg_type_%s, 0", type->parts[index]->id);
    return pool_format(pool, "&svlg_type_%s, offsetof(%s, %s)", type->parts[index]->id,
                       table->kind == SVL_TYPE_MAP ? type->item_name : type->c_name,
                       table->kind == SVL_TYPE_UNION ? "as" : type->members[index]);
}

/* A flag, and the name of its constant. */
struct flag_name {
    unsigned flag;
    const char *name;
};

#define FLAG_NAME(flag) \
    {                   \
        flag, #flag     \
    }

static const struct flag_name field_flags[] = {
    FLAG_NAME(SVL_FIELD_DEFAULT),  FLAG_NAME(SVL_FIELD_LEGACY),
    FLAG_NAME(SVL_FIELD_MIRRORED), FLAG_NAME(SVL_FIELD_TARGET),
    FLAG_NAME(SVL_FIELD_INVOLVED), FLAG_NAME(SVL_FIELD_NATIVE),
    FLAG_NAME(SVL_FIELD_BOXED),    {0, NULL},
};

static const struct flag_name type_flags[] = {
    FLAG_NAME(SVL_FLAG_OPEN),      FLAG_NAME(SVL_FLAG_BOXED),
    FLAG_NAME(SVL_FLAG_FLAT),      FLAG_NAME(SVL_FLAG_MIGRATES),
    FLAG_NAME(SVL_FLAG_FORMULAS),  FLAG_NAME(SVL_FLAG_STEPS),
    FLAG_NAME(SVL_FLAG_OPEN_KEYS), {0, NULL},
};

static const char *flag_constants(struct pool *pool, const struct flag_name *names, unsigned flags)
{
    const char *joined = NULL;
    for (; names->name; names++)
        if (flags & names->flag)
            joined = joined ? pool_format(pool, "%s | %s", joined, names->name) : names->name;
    return joined ? joined : "0";
}

static void emit_fields(struct printer *out, const struct c_type *type)
{
    struct pool *const pool = out->text.pool;
    const svl_field *const fields = type->table->fields;
    const bool is_enum = type->table->kind == SVL_TYPE_ENUM;
    const bool has_open_keys = type->table->flags & SVL_FLAG_OPEN_KEYS;
    const char **const initials = pool_allocate(pool, type->table->count, sizeof *initials);
    for (size_t i = 0; i < type->table->count; i++)
        if (fields[i].initial)
            initials[i] = bytes_constant(
                out, pool_format(pool, "svlg_default%zu_%s", i, type->c_name),
                pool_format(pool, "The default of %s, as payload bytes.", type->members[i]),
                fields[i].initial, fields[i].initial_size);
    open_block(out,
               has_open_keys ? "static const svl_open_keys svlg_fields_%s = {{"
                             : "static const svl_field svlg_fields_%s[] = {",
               type->c_name);
    line(out,
         "/* {stored name, new name if renamed, type, %s, flags, default's size, its bytes} */",
         is_enum ? "hash of name" : "offset");
    for (size_t i = 0; i < type->table->count; i++) {
        if (!is_enum)
            label_field(out, type, i);
        line(out, "{%s, %s, %s, %s, %" PRIu32 ", %s},", quoted(out, fields[i].name),
             quoted(out, fields[i].alias), type_and_offset(pool, type, i),
             flag_constants(pool, field_flags, fields[i].flags), fields[i].initial_size,
             initials[i] ? initials[i] : "NULL");
    }
    close_block(out, has_open_keys ? "}, svl_value_hash, svl_value_equal};" : "};");
}

/* Names the numbers that a container's or union's table and codecs use for the items that it points
 * to. */
static void emit_item_numbers(struct printer *out, const struct c_type *type)
{
    uint32_t least_payload = 0;
    for (size_t i = 0; i < type->table->count; i++)
        least_payload += type->parts[i]->lowered->least_payload;
    open_block(out, "enum {");
    if (svl_is_list(type->table->kind))
        line(out, "svlg_least_%s = %" PRIu32 ", /* the fewest payload bytes of an item */",
             type->id, least_payload);
    line(out, "svlg_cost_%s = %" PRIu32 " /* the memory cost of an item */", type->id,
         type->table->item_cost);
    close_block(out, "};");
}

static void label_version(struct printer *out, const char *label, int64_t version)
{
    labelled(out, label, "%s", int_literal(out->text.pool, version));
}

static void emit_version(struct printer *out, const char *prefix, const struct c_type *type)
{
    const svl_version *const version = type->table->version;
    comment(out,
            "Tells whether the game has a hook for this class, and calls it if given a `value`.");
    line(out, "static bool svlg_hook_%s(const void *hooks, void *value,", type->c_name);
    line(out, "    const svl_migration *migration, svl_status *status)");
    open_block(out, "{");
    line(out, "const %s_migrations *const migrations = (const %s_migrations *)hooks;", prefix,
         prefix);
    line(out, "if (value && migrations->%s)", type->hook);
    line(out, "    *status = (migrations->%s)((%s *)value, migration);", type->hook, type->c_name);
    line(out, "return migrations->%s != NULL;", type->hook);
    close_block(out, "}");
    const struct step *const first = type->steps ? type->definition->steps : NULL;
    if (first)
        define_steps(out, type);
    open_block(out, "static const %s svlg_version_%s = {",
               type->lowered->holds_steps ? "svl_stepped_version" : "svl_version", type->c_name);
    if (type->lowered->holds_steps)
        open_block(out, "{");
    label_version(out, "current version", version->current);
    labelled(out, "index of the field Version", "%" PRIu32, version->field);
    labelled(out, "caller of the hook", "svlg_hook_%s", type->c_name);
    if (type->lowered->holds_steps) {
        close_block(out, "},");
        label_version(out, "version that the hook leads to",
                      first ? first->version - 1 : version->current);
        labelled(out, "caller of the steps", first ? "svlg_step_%s" : "NULL", type->c_name);
    }
    close_block(out, "};");
}

/* Each constant of svl_type_kind is named after the kind's spelling. */
static const char *kind_constant(struct pool *pool, const svl_type *table)
{
    char *const name = pool_format(pool, "SVL_TYPE_%s", svl_kinds[table->kind].spelling);
    for (char *at = name; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return name;
}

static void emit_type_members(struct printer *out, const struct c_type *type, const char *retired)
{
    struct pool *const pool = out->text.pool;
    const svl_type *const table = type->table;
    const bool is_union = table->kind == SVL_TYPE_UNION;
    const unsigned flags = table->flags | (type->lowered->holds_formulas ? SVL_FLAG_FORMULAS : 0U) |
                           (type->lowered->holds_steps ? SVL_FLAG_STEPS : 0U);
    labelled(out, "kind", "%s", kind_constant(pool, table));
    labelled(out, "flags", "%s", flag_constants(pool, type_flags, flags));
    labelled(out, "number of fields", "%" PRIu32, table->count);
    labelled(out, "stored name", "%s", quoted(out, table->name));
    labelled(out, "fields", table->count > 0 ? "svlg_fields_%s%s" : "NULL", type->c_name,
             table->flags & SVL_FLAG_OPEN_KEYS ? ".fields" : "");
    labelled(out, "size in memory", "sizeof(%s)", type->c_name);
    labelled(out, is_union ? "size of the tag" : "size of an item",
             table->item_size > 0 ? "sizeof(%s)" : "0", type->item_name);
    labelled(out, "memory cost of an item", table->item_cost > 0 ? "svlg_cost_%s" : "0", type->id);
    if (is_union)
        labelled(out, "offset of the payload", "offsetof(%s, as)", type->c_name);
    else
        labelled(out, "offset of the unknown fields",
                 table->kind == SVL_TYPE_CLASS ? "offsetof(%s, unknown_)" : "0", type->c_name);
    labelled(out, "version", table->version ? "&svlg_version_%s%s" : "NULL", type->c_name,
             type->lowered->holds_steps ? ".version" : "");
    labelled(out, "retired fields", "%s", retired);
}

/* A table that has formulas after it is part of a larger struct, and a macro gives it its name. */
static void name_inner_table(struct printer *out, const struct c_type *type)
{
    line(out, "#define svlg_type_%s svlg_whole_%s.type", type->id, type->id);
}

static void emit_type(struct printer *out, const struct program *program, const struct c_type *type)
{
    struct pool *const pool = out->text.pool;
    const svl_type *const table = type->table;
    const bool is_named = svl_is_named(table->kind);
    blank_line(out);
    format_comment(out, "The %s %s", is_named ? svl_kinds[table->kind].spelling : "type",
                   type->shown);
    if (table->item_cost > 0)
        emit_item_numbers(out, type);
    if (table->count > 0)
        emit_fields(out, type);
    if (table->version)
        emit_version(out, program->prefix, type);
    if (type->definition && type->definition->order)
        define_formulas(out, program, type);
    const char *retired = "NULL";
    if (table->retired)
        retired = bytes_constant(out, pool_format(pool, "svlg_retired_%s", type->c_name),
                                 "The retired fields, as the layout lists them.", table->retired,
                                 strlen(table->retired));

    if (!type->lowered->holds_formulas) {
        open_block(out, "%sconst svl_type svlg_type_%s = {", is_named ? "" : "static ", type->id);
        emit_type_members(out, type, retired);
        close_block(out, "};");
        return;
    }
    if (!is_named)
        name_inner_table(out, type);
    open_block(out, "%sconst svl_formula_type svlg_whole_%s = {", is_named ? "" : "static ",
               type->id);
    open_block(out, "{");
    emit_type_members(out, type, retired);
    close_block(out, "},");
    emit_formula_members(out, type);
    close_block(out, "};");
}

static void declare_table(struct printer *out, const struct c_type *type)
{
    if (type->lowered->holds_formulas) {
        line(out, "extern const svl_formula_type svlg_whole_%s;", type->id);
        name_inner_table(out, type);
    } else {
        line(out, "extern const svl_type svlg_type_%s;", type->id);
    }
}

/* A named type's table is not static, since C++ has no other way to declare it ahead. */
void emit_tables(struct printer *out, const struct program *program)
{
    const struct c_type *const end = program->types + program->lowered->type_count;
    blank_line(out);
    comment(out, tables_guide);
    for (const struct c_type *type = program->types; type < end; type++)
        if (svl_is_named(type->table->kind))
            declare_table(out, type);
    for (int named = 0; named <= 1; named++)
        for (const struct c_type *type = program->types; type < end; type++)
            if (svl_is_named(type->table->kind) == named)
                emit_type(out, program, type);
}

/* Returns an expression for the prefix of the type's records. */
static const char *emit_prefix(struct printer *out, const struct c_type *type)
{
    struct pool *const pool = out->text.pool;
    const svl_descriptor *const descriptor = &type->lowered->descriptor;
    if (!descriptor->prefix)
        return "NULL";
    const char *const label =
        pool_format(pool, "The prefix for %s: a header of %d bytes, and a layout of %" PRIu32 ".",
                    type->shown, SVL_HEADER_BYTES, descriptor->prefix_size - SVL_HEADER_BYTES);
    return bytes_constant(out, pool_format(pool, "svlg_prefix_%s", type->id), label,
                          descriptor->prefix, descriptor->prefix_size);
}

static void emit_descriptor(struct printer *out, const struct c_type *type, const char *prefix)
{
    format_comment(out, "Records of %s%s", type->root ? "the root " : "",
                   type->root ? type->root->name : type->shown);
    open_block(out, "const svl_descriptor %s_descriptor = {", type->c_name);
    labelled(out, "type", "&svlg_type_%s", type->id);
    labelled(out, "limits.record_bytes", "%" PRIu32, type->descriptor->limit);
    labelled(out, "prefix", "%s", prefix);
    labelled(out, "size of the prefix", "%" PRIu32, type->descriptor->prefix_size);
    labelled(out, "CRC-32C of the prefix", "0x%" PRIX32 "U", type->descriptor->prefix_crc);
    labelled(out, "reads the payload", "svlg_read_%s", type->id);
    labelled(out, "writes the payload", "svlg_write_%s", type->id);
    close_block(out, "};");
}

const char *root_flags(struct pool *pool, const struct root *root)
{
    if (root->is_paged)
        return root->is_global ? "SVL_ROOT_GLOBAL | SVL_ROOT_PAGED" : "SVL_ROOT_PAGED";
    return pool_format(pool, "%s%s", root->is_global ? "SVL_ROOT_GLOBAL" : "0",
                       root->is_session ? " | SVL_ROOT_SESSION" : "");
}

static void emit_schema(struct printer *out, const struct program *program)
{
    const size_t count = program->lowered->root_count;
    blank_line(out);
    comment(out, "---- All the roots, for the store ----");
    if (count > 0) {
        open_block(out, "static const svl_root svlg_roots_%s[] = {", program->prefix);
        comment(out, "{stored name, descriptor, flags}");
        for (size_t i = 0; i < count; i++) {
            const struct root *const root = program->roots[i].root;
            line(out, "{\"%s\", &%s_descriptor, %s},", root->stored_name, program->roots[i].c_name,
                 root_flags(out->text.pool, root));
        }
        close_block(out, "};");
    }
    open_block(out, "const svl_schema %s_schema = {", program->prefix);
    labelled(out, "roots", count > 0 ? "svlg_roots_%s" : "NULL", program->prefix);
    labelled(out, "number of roots", "%zu", count);
    close_block(out, "};");
}

void emit_descriptors(struct printer *out, const struct program *program)
{
    const struct lowered *const lowered = program->lowered;
    const char **const prefixes =
        pool_allocate(out->text.pool, lowered->type_count, sizeof *prefixes);
    blank_line(out);
    comment(out, "---- Descriptors ----\n\n"
                 "A prefix is how every record of a type starts: \"\\211SVL\", the format (2 "
                 "bytes), flags (2),\n"
                 "the layout's size (4) and the layout. If it is NULL, the runtime builds it from "
                 "the tables.");
    for (size_t i = 0; i < lowered->type_count; i++) {
        const struct c_type *const type = &program->types[i];
        if (!type->lowered->is_root && !type->descriptor)
            continue;
        blank_line(out);
        prefixes[i] = emit_prefix(out, type);
        if (type->descriptor)
            emit_descriptor(out, type, prefixes[i]);
    }
    for (size_t i = 0; i < lowered->root_count; i++) {
        blank_line(out);
        emit_descriptor(out, &program->roots[i], prefixes[lowered->roots[i].type->index]);
    }
    emit_schema(out, program);
}
