/* Resolves type expressions. */
#include "resolve/types.h"

#include <string.h>

#include "resolve/refinements.h"
#include "resolve/unknown_types.h"
#include "support/bounds.h"

/* A type that has parts. Aliases share their parts, so the totals are kept here, not walked. */
struct compound_type {
    struct type type;
    size_t depth, total_parts;
};

static const struct compound_type void_type = {{.form = TYPE_TUPLE, .is_void = true}, 1, 0};

const char *spelled_name(struct pool *pool, const struct syntax_node *name, size_t dropped)
{
    if (name->count < dropped)
        return NULL;
    if (!name->qualifier && name->count == dropped)
        return name->text;
    const struct builtin_module *const builtin =
        name->qualifier ? builtin_of_path(pool, name->qualifier) : NULL;
    if (name->qualifier && !builtin)
        return NULL;
    struct text text = text_new(pool);
    text_format(&text, "%s%s", builtin ? builtin->prefix : "", name->text);
    const struct syntax_node *part = name->first;
    for (size_t i = dropped; part && i < name->count; i++, part = part->next)
        text_format(&text, ".%s", part->text);
    return text.data;
}

/* Makes a type of the parts. Returns NULL if any part is NULL. */
static const struct type *compound(struct resolver *resolver, const struct syntax_node *node,
                                   enum type_form form, const struct type **parts, size_t count)
{
    struct compound_type whole = {{.form = form, .parts = parts, .part_count = count}, 1, 0};
    for (size_t i = 0; i < count; i++) {
        if (!parts[i])
            return NULL;
        whole.total_parts++;
        if (parts[i]->form == TYPE_SCALAR || parts[i]->form == TYPE_NAMED)
            continue;
        const struct compound_type *const part = (const struct compound_type *)parts[i];
        whole.total_parts += part->total_parts;
        whole.depth = part->depth >= whole.depth ? part->depth + 1 : whole.depth;
    }
    if (form == TYPE_ARRAY && type_is_scalar(parts[0], SVL_TYPE_CHAR))
        return scalar_type(SVL_TYPE_STRING);
    const bool is_too_deep = whole.depth > MAX_TYPE_DEPTH;
    if (is_too_deep || whole.total_parts > MAX_TYPE_PARTS) {
        report_error(resolver->report, node->location, "this type has more than %d %s",
                     is_too_deep ? MAX_TYPE_DEPTH : MAX_TYPE_PARTS,
                     is_too_deep ? "levels" : "parts")
            ->help = "make a struct of some of it";
        return NULL;
    }
    struct compound_type *const type = NEW(resolver->pool, struct compound_type);
    *type = whole;
    return &type->type;
}

static const struct type *apply_prefix(struct resolver *resolver, const struct syntax_node *whole,
                                       const struct syntax_node *prefix, const struct type *element)
{
    const size_t count = prefix->kind == NODE_MAP_OF ? 2 : 1;
    const struct type **const parts = pool_allocate(resolver->pool, count, sizeof *parts);
    if (prefix->kind == NODE_MAP_OF)
        parts[0] = resolve_type(resolver, prefix->first);
    parts[count - 1] = element;
    const enum type_form form = prefix->kind == NODE_MAP_OF     ? TYPE_MAP
                                : prefix->kind == NODE_ARRAY_OF ? TYPE_ARRAY
                                                                : TYPE_OPTION;
    return compound(resolver, whole, form, parts, count);
}

static const struct type *resolve_prefixed(struct resolver *resolver,
                                           const struct syntax_node *node)
{
    const struct syntax_node **const prefixes =
        pool_allocate(resolver->pool, node->count - 1, sizeof *prefixes);
    size_t count = 0;
    for (const struct syntax_node *prefix = node->first; prefix != node->last;
         prefix = prefix->next) {
        if (prefix->kind == NODE_MINUS || prefix->kind == NODE_PLUS)
            return refuse_type(resolver, node, "is not a type", "write `Name:type = value`");
        prefixes[count++] = prefix;
    }
    const struct type *type = resolve_type(resolver, node->last);
    while (count > 0)
        type = apply_prefix(resolver, node, prefixes[--count], type);
    return type;
}

static const struct type *resolve_tuple(struct resolver *resolver, const struct syntax_node *node)
{
    const struct type **const parts =
        pool_allocate(resolver->pool, node->last->count, sizeof *parts);
    size_t count = 0;
    for (const struct syntax_node *member = node->last->first; member; member = member->next)
        parts[count++] = resolve_type(resolver, member);
    return compound(resolver, node, TYPE_TUPLE, parts, count);
}

const struct type *sized_type_of(const struct syntax_node *name)
{
    return !name->first && (!name->qualifier || is_savelore_path(name->qualifier))
               ? sized_type_named(name->text)
               : NULL;
}

static const struct type *resolve_spelled(struct resolver *resolver, const struct syntax_node *node)
{
    if (node->qualifier && sized_type_of(node))
        return sized_type_of(node);
    if (node->qualifier && !node->first && strcmp(node->text, "void") == 0)
        return &void_type.type;
    struct type *const type = NEW(resolver->pool, struct type);
    type->form = TYPE_NAMED;
    type->name = spelled_name(resolver->pool, node, 0);
    return type->name ? type : refuse_type(resolver, node, "is not a built-in type", NULL);
}

/* Takes a name that the sources do not declare. A digest's type still wins over a sized type. */
static const struct type *resolve_undeclared(struct resolver *resolver,
                                             const struct syntax_node *node,
                                             const struct lookup *lookup)
{
    if (!node->first && strcmp(node->text, "void") == 0)
        return &void_type.type;
    if (!sized_type_of(node))
        return refuse_unknown_type(resolver, node, lookup);
    if (!node->qualifier)
        note_unknown_name(resolver, node);
    return sized_type_of(node);
}

static const struct type *resolve_name(struct resolver *resolver, const struct syntax_node *node)
{
    const struct type *const scalar = node->first ? NULL : scalar_named(node->text);
    if (scalar && !node->qualifier)
        return scalar;
    if (!resolver->names)
        return resolve_spelled(resolver, node);
    const struct lookup lookup = resolver_find(resolver, node);
    if (lookup.is_unknown && scalar)
        return scalar; /* as in `(/Verse.org/Verse:)string` */
    if (lookup.is_unknown)
        return resolve_undeclared(resolver, node, &lookup);
    if (!lookup.symbol)
        return NULL;
    struct task *const task = &lookup.symbol->task;
    if (task->declaration->kind == DECLARATION_DATA && sized_type_of(node))
        return refuse_type(
            resolver, node, "is not a type here, since the project declares that name",
            pool_format(resolver->pool, "write `(" SAVELORE_MODULE ":)%s` for the sized type",
                        node->text));
    if (lookup.rest || task->declaration->kind == DECLARATION_DATA)
        return refuse_type(resolver, node, "is not a type", "write `Name:type = value`");
    if (task->declaration->kind == DECLARATION_OTHER_TYPE)
        return refuse_other_type(resolver, node, task->declaration);
    return resolver_need(resolver, task, node->location) ? task->type : NULL;
}

const struct type *resolve_type(struct resolver *resolver, const struct syntax_node *node)
{
    node = without_parentheses(node);
    switch (node->kind) {
    case NODE_ERROR:
        report_syntax_error(resolver->report, node);
        return NULL;
    case NODE_NAME:
        return resolve_name(resolver, node);
    case NODE_PREFIXED:
        return resolve_prefixed(resolver, node);
    case NODE_CALL:
    case NODE_INDEX:
    case NODE_INSTANCE:
        if (node->kind == NODE_CALL && node_is_word(node->first, "tuple"))
            return resolve_tuple(resolver, node);
        return refuse_applied(resolver, node);
    case NODE_REFINEMENT:
        return resolve_refinement(resolver, node);
    case NODE_LIST:
        return refuse_type(resolver, node, "is not a type", "write `tuple` before the parentheses");
    default:
        return refuse_type(resolver, node, "is not a type", "write `Name:type = value`");
    }
}
