/* Words the errors for a wrong value, each with an example of a literal that would be right. */
#include "resolve/mismatch.h"

#include <string.h>

#include "model/ranges.h"
#include "model/spell.h"
#include "support/suggest.h"
#include "syntax/code_values.h"

/* An example stops at about this size. */
enum {
    EXAMPLE_BYTES = 100
};

static void add_example(struct resolver *resolver, struct text *out, const struct type *type);

static void add_payload_example(struct resolver *resolver, struct text *out,
                                const struct type *type)
{
    const bool has_parentheses = type && type->form == TYPE_TUPLE && type->part_count != 1;
    if (!type || out->size > EXAMPLE_BYTES) {
        text_add(out, "(...)");
        return;
    }
    text_add(out, has_parentheses ? "" : "(");
    add_example(resolver, out, type);
    text_add(out, has_parentheses ? "" : ")");
}

/* Zero, or the nearest to it that the type allows. */
static struct value scalar_example(const struct type *type)
{
    struct value value = {.kind = type->scalar};
    if (type->scalar == SVL_TYPE_CHAR || type->scalar == SVL_TYPE_CHAR32) {
        value.integer = 'a';
    } else if (type_is_integer(type)) {
        const struct int_range range = type_int_range(type);
        value.integer = range.least > 0 ? range.least : range.most < 0 ? range.most : 0;
    } else if (type_is_real(type)) {
        const struct float_range range = type_float_range(type);
        value.real = range.least > 0 ? range.least : range.most < 0 ? range.most : 0;
    }
    return value;
}

static void add_named_example(struct resolver *resolver, struct text *out, const struct type *type)
{
    const struct definition *const definition = type_definition(resolver->schema, type);
    text_add(out, name_show(resolver->pool, type->name));
    if (!definition || !svl_is_object(definition->kind)) {
        if (definition && definition->field_count > 0)
            text_format(out, ".%s", definition->fields[0].name);
        if (definition && definition->field_count > 0 && definition->kind == SVL_TYPE_UNION)
            add_payload_example(resolver, out, definition->fields[0].type);
        return;
    }
    text_add(out, "{");
    for (size_t i = 0; i < definition->field_count; i++) {
        text_add(out, i > 0 ? ", " : "");
        if (out->size > EXAMPLE_BYTES || !definition->fields[i].type) {
            text_add(out, "...");
            break;
        }
        text_format(out, "%s := ", definition->fields[i].name);
        add_example(resolver, out, definition->fields[i].type);
    }
    text_add(out, "}");
}

static void add_example(struct resolver *resolver, struct text *out, const struct type *type)
{
    const struct value scalar = scalar_example(type);
    if (type->form == TYPE_SCALAR)
        text_add(out, value_show(resolver->pool, &scalar));
    else if (type->form == TYPE_NAMED)
        add_named_example(resolver, out, type);
    else if (type->form == TYPE_TUPLE)
        text_add(out, "(");
    else
        text_format(out, "%s{", svl_kinds[type_kind(resolver->schema, type)].spelling);
    for (size_t i = 0; i < type->part_count; i++) {
        text_add(out, i == 0 ? "" : type->form == TYPE_MAP ? " => " : ", ");
        if (out->size > EXAMPLE_BYTES) {
            text_add(out, "...");
            break;
        }
        add_example(resolver, out, type->parts[i]);
    }
    text_add(out, type->form == TYPE_TUPLE ? ")" : type->part_count > 0 ? "}" : "");
}

const char *literal_help(struct resolver *resolver, const struct type *wanted)
{
    struct text example = text_new(resolver->pool);
    add_example(resolver, &example, wanted);
    return pool_format(resolver->pool, "write a literal, such as `%s`%s", example.data,
                       wanted->form == TYPE_OPTION ? ", or `false` for none" : "");
}

const char *payload_example(struct resolver *resolver, const struct type *type)
{
    struct text example = text_new(resolver->pool);
    add_payload_example(resolver, &example, type);
    return example.data;
}

const char *unknown_value_hint(struct resolver *resolver, const struct syntax_node *name,
                               const struct lookup *lookup, const struct type *wanted)
{
    const struct definition *const definition = type_definition(resolver->schema, wanted);
    const bool lacks_type = definition && !svl_is_object(definition->kind) && !name->first &&
                            definition_find_field(definition, name->text);
    return lacks_type
               ? pool_format(resolver->pool, "did you mean `%s.%s`?", definition->name, name->text)
               : resolver_suggest(resolver, lookup);
}

#define COMPUTABLE_NOTE "a default is made of literals, and of constants that the sources declare"

static const char *uncomputable_note(struct pool *pool, const struct syntax_node *node)
{
    if (node->kind == NODE_CALL || node->kind == NODE_INDEX)
        return pool_format(pool, "it %s, but " COMPUTABLE_NOTE,
                           node->kind == NODE_CALL ? "calls a function"
                                                   : "takes an item or calls a function");
    if (node->kind == NODE_INSTANCE && is_code_word(node->first->text))
        return pool_format(pool, "`%s` runs code, but " COMPUTABLE_NOTE, node->first->text);
    return COMPUTABLE_NOTE;
}

/* Advises on a value whose result is unknown. An array of one item would pass for that result. */
static const char *result_help(struct resolver *resolver, const struct type *wanted)
{
    if (wanted->form != TYPE_ARRAY)
        return literal_help(resolver, wanted);
    struct text item = text_new(resolver->pool);
    add_example(resolver, &item, wanted->parts[0]);
    return pool_format(resolver->pool,
                       "write out each item, as in `array{%s, ...}`, or start with `array{}`",
                       item.data);
}

const struct value *refuse_unparsed(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted)
{
    struct diagnostic *const error = report_syntax_error(resolver->report, node);
    if (!error->help) {
        error->note = COMPUTABLE_NOTE;
        error->help = result_help(resolver, wanted);
    }
    return NULL;
}

const struct value *refuse_uncomputable(struct resolver *resolver, const struct syntax_node *node,
                                        const struct type *wanted, const char *hint)
{
    struct diagnostic *const error =
        report_error(resolver->report, node->location, "cannot compute `%s`",
                     node_excerpt(resolver->pool, node));
    error->note = uncomputable_note(resolver->pool, node);
    error->help = result_help(resolver, wanted);
    if (hint)
        error->help = pool_format(resolver->pool, "%s\nor %s", hint, error->help);
    return NULL;
}

const struct value *refuse_mismatch(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted, const struct type *found)
{
    struct pool *const pool = resolver->pool;
    const char *const text = node_excerpt(pool, node);
    /* A project's own type may have the name of a built-in one. */
    const char *(*const show)(struct pool *, const struct type *) =
        found && strcmp(type_show(pool, found), type_show(pool, wanted)) == 0 ? type_spell
                                                                              : type_show;
    struct diagnostic *const error =
        found ? report_error(resolver->report, node->location, "expected %s, but `%s` is %s",
                             show(pool, wanted), text, show(pool, found))
              : report_error(resolver->report, node->location, "expected %s, not `%s`",
                             type_show(pool, wanted), text);
    const struct syntax_node *const digits = node->kind == NODE_PREFIXED ? node->last : node;
    if (type_is_real(wanted) && digits->kind == NODE_INT && digits->text[1] != 'x')
        error->help = pool_format(pool, "write `%s.0`", text);
    else if (found && wanted->form == TYPE_OPTION &&
             (type_equal(wanted->parts[0], found) || type_same_sort(wanted->parts[0], found)))
        error->help = pool_format(pool, "write `option{%s}`", text);
    else
        error->help = literal_help(resolver, wanted);
    return NULL;
}

const struct field *find_member_or_refuse(struct resolver *resolver,
                                          const struct definition *definition,
                                          const struct syntax_node *name)
{
    const struct field *const field = definition_find_field(definition, name->text);
    if (field)
        return field;
    struct suggestion suggestion = {.typed = name->text};
    if (resolver_may_suggest(resolver))
        for (size_t i = 0; i < definition->field_count; i++)
            suggestion_offer(&suggestion, definition->fields[i].name);
    report_error(resolver->report, name->location, "%s has no %s %s",
                 name_show(resolver->pool, definition->name),
                 definition->kind == SVL_TYPE_ENUM    ? "value"
                 : definition->kind == SVL_TYPE_UNION ? "variant"
                                                      : "field",
                 name->text)
        ->help =
        suggestion.best ? pool_format(resolver->pool, "did you mean `%s`?", suggestion.best) : NULL;
    return NULL;
}
