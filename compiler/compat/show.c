/* Spells declarations, defaults and changes as one line of Verse, for messages. */
#include "compat/show.h"

#include <string.h>

#include "model/migrations.h"
#include "model/names.h"
#include "model/ranges.h"
#include "model/spell.h"
#include "support/text.h"

enum {
    MAX_SHOWN_BYTES = 400
};

const char *field_show(struct pool *pool, const struct field *field)
{
    if (!field->type)
        return field->name;
    return pool_format(pool, "%s%s:%s%s%s", attributes_show(pool, field), field->name,
                       type_show(pool, field->type), field->initial ? " = " : "",
                       field->initial ? value_show(pool, field->initial) : "");
}

const char *definition_show(struct pool *pool, const struct definition *definition)
{
    struct text out = text_new(pool);
    text_format(&out, "%s := %s%s<persistable>%s{", last_name(definition->name),
                svl_kinds[definition->kind].spelling,
                definition->kind == SVL_TYPE_CLASS ? "<final>" : "",
                definition->is_open ? "<open>" : "");
    for (size_t i = 0; i < definition->field_count && out.size <= MAX_SHOWN_BYTES; i++)
        text_format(&out, "%s%s", i > 0 ? ", " : "", field_show(pool, &definition->fields[i]));
    text_add_char(&out, '}');
    return clipped(pool, out.data);
}

const char *root_show(struct pool *pool, const char *name, const struct type *type)
{
    return pool_format(pool, "var %s:weak_map(player, %s) = map{}", last_name(name),
                       type_show(pool, type));
}

/* Returns the first of a few plain floats that the type allows, or else the least that it does. */
static double plain_float(const struct type *type)
{
    const double least = type->least.real;
    const double most = type->most.real;
    const double choices[] = {0, least, most, least / 2 + most / 2, least + 1, most - 1};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (type_allows_float(type, choices[i]))
            return choices[i];
    return type_float_range(type).least;
}

/* Returns an empty container or a scalar's zero, or else a number in the type's range. */
static struct value plain_value(const struct schema *schema, const struct type *type)
{
    struct value value = {.kind = type_kind(schema, type)};
    if (type_is_real(type))
        value.real = plain_float(type);
    else if (type_is_integer(type) && !type_allows_int(type, 0))
        value.integer = type->least.integer > 0 ? type->least.integer : type->most.integer;
    return value;
}

static void add_zero(struct text *out, const struct schema *schema, const struct type *type,
                     const struct definition *stand_in)
{
    if (out->size > MAX_SHOWN_BYTES)
        return;
    if (type->form == TYPE_TUPLE) {
        text_add_char(out, '(');
        for (size_t i = 0; i < type->part_count; i++) {
            text_add(out, i > 0 ? ", " : "");
            add_zero(out, schema, type->parts[i], stand_in);
        }
        text_add_char(out, ')');
        return;
    }
    if (type->form != TYPE_NAMED) {
        const struct value zero = plain_value(schema, type);
        text_add(out, value_show(out->pool, &zero));
        return;
    }
    const struct definition *const definition = stand_in && strcmp(type->name, stand_in->name) == 0
                                                    ? stand_in
                                                    : type_definition(schema, type);
    text_add(out, name_show(out->pool, type->name));
    if (definition->kind == SVL_TYPE_ENUM) {
        text_format(out, ".%s", definition->field_count > 0 ? definition->fields[0].name : "");
        return;
    }
    if (definition->kind == SVL_TYPE_UNION) {
        const struct field *const first = definition->fields;
        text_format(out, ".%s(", first->name);
        if (first->type->form != TYPE_TUPLE || first->type->part_count > 0)
            add_zero(out, schema, first->type, stand_in);
        text_add_char(out, ')');
        return;
    }
    text_add_char(out, '{');
    for (size_t i = 0, set = 0; i < definition->field_count && out->size <= MAX_SHOWN_BYTES; i++) {
        if (definition->fields[i].initial)
            continue;
        text_format(out, "%s%s := ", set++ > 0 ? ", " : "", definition->fields[i].name);
        add_zero(out, schema, definition->fields[i].type, stand_in);
    }
    text_add_char(out, '}');
}

const char *zero_show(struct pool *pool, const struct schema *schema, const struct type *type,
                      const struct definition *stand_in)
{
    struct text out = text_new(pool);
    add_zero(&out, schema, type, stand_in);
    return clipped(pool, out.data);
}

/* If the two sides read the same, then a name in them has passed to another declaration. */
static struct contrast contrast_words(struct pool *pool, const char *was, const char *is)
{
    if (strcmp(was, is) == 0)
        was = pool_format(pool, "the former %s", was);
    return (struct contrast){was, is};
}

bool hides_builtin(struct pool *pool, const struct type *own, const struct type *builtin)
{
    for (size_t i = 0; own->form == builtin->form && i < own->part_count && i < builtin->part_count;
         i++)
        if (hides_builtin(pool, own->parts[i], builtin->parts[i]))
            return true;
    const bool is_builtin =
        builtin->form == TYPE_NAMED ? builtin->name[0] == '/' : type_is_sized(builtin);
    return is_builtin && own->form == TYPE_NAMED && own->name[0] != '/' &&
           strcmp(last_name(own->name), type_show(pool, builtin)) == 0;
}

struct contrast contrast_types(struct pool *pool, const struct type *old, const struct type *now)
{
    const struct contrast shown = {type_show(pool, old), type_show(pool, now)};
    if (strcmp(shown.was, shown.is) != 0 && !hides_builtin(pool, now, old))
        return shown;
    /* A schema's own type may have the name of a built-in one, and then their paths differ. */
    return contrast_words(pool, type_spell(pool, old), type_spell(pool, now));
}

const char *default_show(struct pool *pool, const struct value *value)
{
    return value ? pool_format(pool, "`%s`", clipped(pool, value_show(pool, value))) : "none";
}

struct contrast contrast_defaults(struct pool *pool, const struct value *old,
                                  const struct value *now)
{
    return contrast_words(pool, default_show(pool, old), default_show(pool, now));
}

const char *clipped(struct pool *pool, const char *text)
{
    size_t size = strlen(text);
    if (size <= MAX_SHOWN_BYTES)
        return text;
    for (size = MAX_SHOWN_BYTES; !starts_character(text[size]);)
        size--;
    return pool_format(pool, "%.*s...", (int)size, text);
}
