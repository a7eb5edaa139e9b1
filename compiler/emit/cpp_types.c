/* Prints each enum, class, struct and union as a C++ type.
 *
 * Most classes and structs are aggregates. A recursive type has constructors and an assignment of
 * its own, for two reasons. They can be defined after all the types, when its parts are complete.
 * And the assignment takes a copy first, so a value can be replaced with one of its own parts.
 * A part that leads back is never a scalar, so it needs no initializer where it is declared. */
#include "emit/cpp_types.h"

#include <math.h>
#include <string.h>

#include "emit/literals.h"
#include "emit/tables.h"

enum {
    LONGEST_STRING_LITERAL = 80
};

/* ---- Defaults ---- */

static const char *char_literal(struct pool *pool, int64_t code)
{
    const bool is_plain = code >= ' ' && code <= '~' && code != '\'' && code != '\\';
    return pool_format(pool, is_plain ? "'%c'" : "'\\x%02X'", (unsigned)code);
}

/* Returns NULL for a value that C++ has no simple literal for. */
static const char *cpp_literal(struct printer *out, const struct cpp_type *type,
                               const struct value *value)
{
    struct pool *const pool = out->text.pool;
    const struct definition *const definition = type->c->definition;
    if (value->kind == SVL_TYPE_ENUM)
        return pool_format(
            pool, "%s::%s", type->spelling,
            type->members[definition_find_field(definition, value->name) - definition->fields]);
    if (value->kind == SVL_TYPE_CHAR)
        return char_literal(pool, value->integer);
    if (value->kind == SVL_TYPE_STRING && value->count <= LONGEST_STRING_LITERAL &&
        (value->count == 0 || !memchr(value->bytes, 0, value->count)))
        return string_literal(out, value->bytes, value->count);
    if (svl_kind_is(value->kind, SVL_CATEGORY_FIXED) && isfinite(value->real))
        return number_literal(pool, value);
    return NULL;
}

/* Gives an expression that takes a field's default from the C struct. */
static const char *initial_from_c(struct pool *pool, const struct cpp_type *type, size_t index)
{
    return pool_format(pool, "savelore::detail::initial<decltype(%s), &::%s::%s>(::%s_init)",
                       type->members[index], type->c->c_name, type->c->members[index],
                       type->c->c_name);
}

/* ---- The members of a recursive type ---- */

static bool is_recursive(const struct cpp_program *program, const struct cpp_type *type)
{
    for (size_t i = 0; i < lowered_part_count(type->c->lowered); i++)
        if (cpp_leads_back(program, type, i))
            return true;
    return false;
}

/* Fills in a pattern with the name and the number of each member, `unknown_` included. */
static const char *for_each_member(struct pool *pool, const struct cpp_type *type,
                                   const char *before_name, const char *after_name,
                                   const char *after_number)
{
    const size_t count = type->c->table->count;
    struct text text = text_new(pool);
    for (size_t i = 0; i < count + (type->c->table->kind == SVL_TYPE_CLASS); i++)
        text_format(&text, "%s%s%s%s%zu%s", i > 0 ? ", " : "", before_name,
                    i < count ? type->members[i] : "unknown_", after_name, i, after_number);
    return text.data;
}

/* Loading gives every member to a constructor, so that it builds no default. */
static const char *member_parameters(struct pool *pool, const struct cpp_type *type)
{
    return for_each_member(pool, type, "decltype(", ") svlg_", "");
}

static void declare_members(struct printer *out, const struct cpp_type *type)
{
    const char *const name = type->name;
    blank_line(out);
    line(out, "%s();", name);
    line(out, "%s(const %s &);", name, name);
    line(out, "%s(%s &&) noexcept;", name, name);
    line(out, "%s &operator=(%s) noexcept;", name, name);
    line(out, "~%s();", name);
    if (type->c->table->kind != SVL_TYPE_UNION)
        wrapped_line(out, "explicit %s(%s);", name, member_parameters(out->text.pool, type));
}

static void define_constructors(struct printer *out, const struct cpp_program *program,
                                const struct cpp_type *type)
{
    struct pool *const pool = out->text.pool;
    const char *const name = type->name;
    const bool is_union = type->c->table->kind == SVL_TYPE_UNION;
    const char *joint = ":";
    line(out, "inline %s::%s()", name, name);
    for (size_t i = 0; !is_union && i < type->c->table->count; i++) {
        if (!type->c->table->fields[i].initial || !cpp_leads_back(program, type, i))
            continue;
        line(out, "    %s %s{%s}", joint, type->members[i], initial_from_c(pool, type, i));
        joint = ",";
    }
    line(out, "{}");
    line(out, "inline %s::%s(const %s &) = default;", name, name, name);
    line(out, "inline %s::%s(%s &&) noexcept = default;", name, name, name);
    if (!is_union)
        wrapped_line(out, "inline %s::%s(%s) : %s {}", name, name, member_parameters(pool, type),
                     for_each_member(pool, type, "", "{std::move(svlg_", ")}"));
}

static void define_members(struct printer *out, const struct cpp_program *program,
                           const struct cpp_type *type)
{
    const svl_type *const table = type->c->table;
    const char *const name = type->name;
    blank_line(out);
    define_constructors(out, program, type);
    line(out, "inline %s::~%s() = default;", name, name);
    open_block(out, "inline %s &%s::operator=(%s svlg_other) noexcept {", name, name, name);
    if (table->kind == SVL_TYPE_UNION)
        line(out, "svlg_variant::operator=(static_cast<svlg_variant &&>(svlg_other));");
    for (size_t i = 0; table->kind != SVL_TYPE_UNION && i < table->count; i++)
        line(out, "%s = std::move(svlg_other.%s);", type->members[i], type->members[i]);
    if (table->kind == SVL_TYPE_CLASS)
        line(out, "unknown_ = std::move(svlg_other.unknown_);");
    line(out, "return *this;");
    close_block(out, "}");
}

/* ---- Types ---- */

static void emit_enum(struct printer *out, const struct cpp_type *type)
{
    const struct definition *const definition = type->c->definition;
    if (definition->is_open)
        comment(out, "Open: it may hold a later release's value. See savelore::is_known.");
    open_block(out, "enum class %s : std::uint32_t {", type->name);
    for (size_t i = 0; i < definition->field_count; i++) {
        comment(out, definition->fields[i].comment);
        line(out, "%s,", type->members[i]);
    }
    close_block(out, "};");
}

static void emit_field(struct printer *out, const struct cpp_program *program,
                       const struct cpp_type *type, size_t index)
{
    const struct field *const field = &type->c->definition->fields[index];
    const struct cpp_type *const part = cpp_part(program, type, index);
    const char *const name = type->members[index];
    const char *const literal = field->initial ? cpp_literal(out, part, field->initial) : NULL;
    const bool is_from_c = !literal && type->c->table->fields[index].initial;
    comment(out, field->is_legacy ? "Private: a legacy field." : field->comment);
    if (is_from_c)
        format_comment(out, "Starts as %s", default_label(out->text.pool, type->c, index));
    if (cpp_leads_back(program, type, index)) {
        line(out, "%s %s;", part->spelling, name);
    } else if (is_from_c) {
        line(out, "%s %s =", part->spelling, name);
        line(out, "    %s;", initial_from_c(out->text.pool, type, index));
    } else {
        line(out, "%s %s%s%s;", part->spelling, name, literal ? " = " : "{}",
             literal ? literal : "");
    }
}

static void emit_struct(struct printer *out, const struct cpp_program *program,
                        const struct cpp_type *type)
{
    open_block(out, "struct %s {", type->name);
    for (size_t i = 0; i < type->c->table->count; i++)
        emit_field(out, program, type, i);
    if (type->c->table->kind == SVL_TYPE_CLASS)
        line(out, "savelore::detail::unknown_fields unknown_{};");
    if (is_recursive(program, type))
        declare_members(out, type);
    close_block(out, "};");
}

static void emit_alternative(struct printer *out, const struct cpp_program *program,
                             const struct cpp_type *type, size_t index)
{
    const struct cpp_type *const part = cpp_part(program, type, index);
    const char *const name = type->members[index];
    comment(out, type->c->definition->fields[index].comment);
    if (part->c->table->kind == SVL_TYPE_TUPLE && part->c->table->count == 0)
        line(out, "struct %s {};", name);
    else if (lowered_is_boxed(type->c->lowered, index))
        line(out, "struct %s { savelore::box<%s> value; };", name, part->spelling);
    else
        line(out, "struct %s { %s value%s; };", name, part->spelling,
             cpp_leads_back(program, type, index) ? "" : "{}");
}

/* The alternatives have to be complete before the variant is, so they come from a first base. */
static void emit_union(struct printer *out, const struct cpp_program *program,
                       const struct cpp_type *type)
{
    const char *const base = cpp_alternatives_name(out->text.pool, type);
    struct text alternatives = text_new(out->text.pool);
    format_comment(out, "%s is a std::variant of these, which are named as in %s::%s.", type->name,
                   type->name, type->members[0]);
    open_block(out, "struct %s {", base);
    for (size_t i = 0; i < type->c->table->count; i++) {
        emit_alternative(out, program, type, i);
        text_format(&alternatives, "%s%s", i > 0 ? ", " : "", type->members[i]);
    }
    if (type->c->definition->is_open) {
        comment(out, "A variant from a later release, kept to be saved again.");
        line(out, "using unknown = savelore::detail::unknown_variant<%s>;", type->spelling);
        text_add(&alternatives, ", unknown");
    }
    wrapped_line(out, "using svlg_variant = std::variant<%s>;", alternatives.data);
    close_block(out, "};");
    open_block(out, "struct %s : %s, %s::svlg_variant {", type->name, base, base);
    line(out, "using svlg_variant::svlg_variant;");
    if (is_recursive(program, type))
        declare_members(out, type);
    close_block(out, "};");
}

void emit_cpp_types(struct printer *out, const struct cpp_program *program)
{
    const size_t count = program->c->lowered->type_count;
    for (size_t i = 0; i < count; i++)
        if (program->types[i].c->descriptor)
            line(out, "struct %s;", program->types[i].name);
    for (size_t i = 0; i < count; i++) {
        const struct cpp_type *const type = program->order[i];
        if (!type->name)
            continue;
        blank_line(out);
        comment(out, type->c->definition->comment);
        if (type->c->table->kind == SVL_TYPE_ENUM)
            emit_enum(out, type);
        else if (type->c->table->kind == SVL_TYPE_UNION)
            emit_union(out, program, type);
        else
            emit_struct(out, program, type);
    }
    for (size_t i = 0; i < count; i++)
        if (program->types[i].name && is_recursive(program, &program->types[i]))
            define_members(out, program, &program->types[i]);
}
