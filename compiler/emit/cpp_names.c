/* Gives out C++ names, and spells each type. */
#include "emit/cpp_names.h"

#include <string.h>

#include "lower/cycles.h"
#include "model/migrations.h"

/* Each list of words that a scope has taken has a space on both sides of each word. */
static const char taken_everywhere[] = " std savelore ";
static const char taken_in_namespace[] = " serialize deserialize ";
static const char taken_in_union[] = " unknown variant index emplace swap visit "
                                     "valueless_by_exception ";

static const char *without_underscores(struct pool *pool, const char *name)
{
    size_t size = strlen(name);
    while (size > 0 && name[size - 1] == '_')
        size--;
    return pool_copy(pool, name, size);
}

static bool is_reserved(struct pool *pool, const struct program *program, const char *word)
{
    return table_get(&program->reserved, word) ||
           strstr(taken_everywhere, pool_format(pool, " %s ", word));
}

/* `new_` counts as taken if `new` does, so that the two still differ with an underscore added. */
static const char *free_name(struct pool *pool, const struct program *program, const char *name,
                             const char *taken)
{
    const char *const word = without_underscores(pool, name);
    const bool is_taken = looks_like_macro(name) || is_reserved(pool, program, word) ||
                          strstr(taken, pool_format(pool, " %s ", word));
    return is_taken ? pool_format(pool, "%s_", name) : name;
}

const char *cpp_name_of(struct pool *pool, const struct cpp_program *program, const char *c_name)
{
    const char *const name = c_name + strlen(program->c->prefix) + 1;
    return free_name(pool, program->c, name, taken_in_namespace);
}

const char *cpp_qualify(struct pool *pool, const struct cpp_program *program, const char *name)
{
    return pool_format(pool, "::%s::%s", program->c->prefix, name);
}

static const char *scalar_spelling(struct pool *pool, svl_type_kind kind, const char *c_name)
{
    if (svl_is_string(kind))
        return kind == SVL_TYPE_STRING ? "std::string" : "savelore::bytes";
    if (kind == SVL_TYPE_CHAR || kind == SVL_TYPE_CHAR32)
        return kind == SVL_TYPE_CHAR ? "char" : "char32_t";
    return svl_is_integer(kind) ? pool_format(pool, "std::%s", c_name) : c_name;
}

const char *cpp_spelling_of(struct pool *pool, const struct cpp_program *program,
                            const struct type *type)
{
    if (type->form == TYPE_SCALAR)
        return scalar_spelling(pool, type->scalar, c_name_of(pool, program->c, type));
    return program->types[c_type_of(pool, program->c, type)->lowered->index].spelling;
}

static const char *template_of(const struct cpp_program *program, const struct cpp_type *type)
{
    const svl_type_kind kind = svl_kind_of(type->c->table);
    if (kind == SVL_TYPE_OPTION)
        return cpp_leads_back(program, type, 0) ? "savelore::optional_box" : "std::optional";
    return kind == SVL_TYPE_ARRAY ? "std::vector"
           : kind == SVL_TYPE_MAP ? "savelore::map"
                                  : "std::tuple";
}

/* Spells a type that has no name. Its parts are already spelled. */
static const char *spell_unnamed(struct pool *pool, const struct cpp_program *program,
                                 const struct cpp_type *type)
{
    const svl_type *const table = type->c->table;
    if (!svl_is_composite(table->kind))
        return scalar_spelling(pool, svl_kind_of(table), type->c->c_name);
    struct text text = text_new(pool);
    text_format(&text, "%s<", template_of(program, type));
    for (size_t i = 0; i < table->count; i++)
        text_format(&text, "%s%s", i > 0 ? ", " : "", cpp_part(program, type, i)->spelling);
    text_add_char(&text, '>');
    return text.data;
}

/* Adds the names that could hide a type, where the header spells one, to `hiding`. */
static void name_members(struct pool *pool, const struct cpp_program *program,
                         struct cpp_type *type, struct table *hiding)
{
    const struct definition *const definition = type->c->definition;
    const char *const own = without_underscores(pool, type->name);
    const char *const taken =
        definition->kind == SVL_TYPE_UNION ? pool_format(pool, "%s%s ", taken_in_union, own) : "";
    type->members = pool_allocate(pool, definition->field_count, sizeof *type->members);
    for (size_t i = 0; i < definition->field_count; i++) {
        const char *const in_c = type->c->members[i];
        if (!svl_is_object(definition->kind))
            type->members[i] = free_name(pool, program->c, definition->fields[i].name, taken);
        else if (strcmp(without_underscores(pool, in_c), own) == 0)
            type->members[i] = pool_format(pool, "%s_", in_c);
        else
            type->members[i] = in_c;
        if (definition->kind != SVL_TYPE_ENUM)
            table_set(pool, hiding, type->members[i], type);
    }
}

static void spell_types(struct pool *pool, struct cpp_program *program)
{
    static const char *const own_members[] = {"value", "unknown", "unknown_"};
    const struct program *const c = program->c;
    struct cpp_type *const end = program->types + c->lowered->type_count;
    struct table hiding = {0};
    for (size_t i = 0; i < COUNT_OF(own_members); i++)
        table_set(pool, &hiding, own_members[i], program);
    for (size_t i = 0; i < c->native_count; i++)
        for (size_t j = 0; j < c->natives[i]->native->parameter_count; j++)
            table_set(pool, &hiding, c->natives[i]->parameters[j], program);
    for (struct cpp_type *type = program->types; type < end; type++) {
        if (!type->c->definition)
            continue;
        type->name = cpp_name_of(pool, program, type->c->c_name);
        name_members(pool, program, type, &hiding);
    }
    for (struct cpp_type *type = program->types; type < end; type++)
        if (type->name)
            type->spelling = table_get(&hiding, type->name) ? cpp_qualify(pool, program, type->name)
                                                            : type->name;
    for (struct cpp_type *type = program->types; type < end; type++)
        if (!type->name)
            type->spelling = spell_unnamed(pool, program, type);
}

/* Sorts by component, and within each keeps C's order, in which a type follows all that it holds in
 * place. There C++ has a pointer wherever C does. */
static void order_types(struct pool *pool, struct cpp_program *program)
{
    const struct lowered *const lowered = program->c->lowered;
    const size_t count = lowered->type_count;
    size_t *const next = pool_allocate(pool, count + 2, sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[program->types[i].component + 1]++;
    for (size_t i = 1; i <= count; i++)
        next[i] += next[i - 1];
    program->order = pool_allocate(pool, count, sizeof *program->order);
    for (size_t i = 0; i < count; i++) {
        const struct cpp_type *const type = &program->types[lowered->inner_first[i]->index];
        program->order[next[type->component]++] = type;
    }
}

const struct cpp_program *name_cpp_program(const struct program *program, struct report *report)
{
    struct pool *const pool = report->pool;
    const size_t count = program->lowered->type_count;
    if (is_reserved(pool, program, program->prefix)) {
        report_error(report, nowhere, "the prefix `%s` cannot be a C++ namespace", program->prefix)
            ->help = "set --prefix, or `prefix` in savelore.yaml, to another word";
        return NULL;
    }
    const size_t *const components = find_components(pool, program->lowered, false);
    struct cpp_program *const cpp = NEW(pool, struct cpp_program);
    cpp->c = program;
    cpp->types = pool_allocate(pool, count, sizeof *cpp->types);
    for (size_t i = 0; i < count; i++)
        cpp->types[i] = (struct cpp_type){.c = &program->types[i], .component = components[i]};
    spell_types(pool, cpp);
    order_types(pool, cpp);
    return cpp;
}
