/* Finds the variant that a value names, and works out its payload. */
#include "resolve/variants.h"

#include "model/spell.h"
#include "resolve/evaluate.h"
#include "resolve/mismatch.h"
#include "resolve/types.h"
#include "resolve/values.h"

static bool is_union(const struct resolver *resolver, const struct type *type)
{
    const struct definition *const definition = type_definition(resolver->schema, type);
    return definition && definition->kind == SVL_TYPE_UNION;
}

bool names_variant(struct namespace *names, const struct scope *scope,
                   const struct syntax_node *name)
{
    struct lookup lookup = scope_find(names, scope, name);
    if (!lookup.symbol || !lookup.rest)
        return false;
    const struct task *const task = &lookup.symbol->task;
    if (task->declaration->kind == DECLARATION_ALIAS) {
        const struct scoped_node target =
            follow_aliases(names, (struct scoped_node){task->scope, task->declaration->value});
        if (target.node->kind != NODE_NAME)
            return false;
        lookup = scope_find(names, target.scope, target.node);
    }
    return lookup.symbol && lookup.symbol->task.declaration->kind == DECLARATION_UNION;
}

bool is_variant_call(struct resolver *resolver, const struct syntax_node *call,
                     const struct type *wanted)
{
    return is_union(resolver, wanted) ||
           (resolver->names && names_variant(resolver->names, resolver->scope, call->first));
}

static const struct value *refuse_unknown_call(struct resolver *resolver,
                                               const struct syntax_node *call,
                                               const struct lookup *lookup,
                                               const struct type *wanted)
{
    note_unknown_name(resolver, call->first);
    return refuse_uncomputable(resolver, call, wanted,
                               unknown_value_hint(resolver, call->first, lookup, wanted));
}

const struct value *evaluate_variant_call(struct resolver *resolver, const struct syntax_node *call,
                                          const struct type *wanted)
{
    const struct type *type;
    struct type spelled = {.form = TYPE_NAMED};
    if (resolver->names) {
        const struct lookup lookup = resolver_find(resolver, call->first);
        if (!lookup.symbol)
            return lookup.is_unknown ? refuse_unknown_call(resolver, call, &lookup, wanted) : NULL;
        if (!names_variant(resolver->names, resolver->scope, call->first) || lookup.rest->next)
            return refuse_mismatch(resolver, call, wanted, NULL);
        struct task *const task = &lookup.symbol->task;
        if (!resolver_need(resolver, task, call->location) || !task->type)
            return NULL;
        type = task->type;
    } else {
        spelled.name = spelled_name(resolver->pool, call->first, 1);
        type = spelled.name ? &spelled : NULL;
    }
    return type && is_union(resolver, type) ? evaluate_variant(resolver, call, type, wanted)
                                            : refuse_mismatch(resolver, call, wanted, NULL);
}

static const struct value *refuse_payload(struct resolver *resolver, const struct syntax_node *node,
                                          const struct syntax_node *name,
                                          const struct field *variant)
{
    struct pool *const pool = resolver->pool;
    const char *const written = node_excerpt(pool, name);
    report_error(resolver->report, node->location, "%s holds %s", written,
                 variant->type->is_void
                     ? "nothing"
                     : pool_format(pool, "one %s", type_show(pool, variant->type)))
        ->help = pool_format(pool, "write it like `%s%s`", written,
                             payload_example(resolver, variant->type));
    return NULL;
}

/* As in a call, several arguments make one tuple or array. */
static const struct value *evaluate_payload(struct resolver *resolver,
                                            const struct syntax_node *node,
                                            const struct field *variant)
{
    const struct type *const type = variant->type;
    const bool is_call = node->kind == NODE_CALL;
    const struct syntax_node *const name = is_call ? node->first : node;
    struct syntax_node arguments = is_call ? *node->last : (struct syntax_node){.kind = NODE_LIST};
    arguments.location = node->location;
    const bool is_empty_tuple = type->form == TYPE_TUPLE && type->part_count == 0;
    const struct syntax_node *const lone = without_parentheses(&arguments);
    if (is_empty_tuple && lone->kind == NODE_LIST && lone->count == 0)
        return evaluate(resolver, lone, type);
    if (arguments.count == 1 && !type->is_void)
        return evaluate(resolver, arguments.first, type);
    if (is_call && !type->is_void &&
        (element_type(type) || (type->form == TYPE_TUPLE && type->part_count == arguments.count)))
        return evaluate(resolver, &arguments, type);
    return refuse_payload(resolver, node, name, variant);
}

const struct value *evaluate_variant(struct resolver *resolver, const struct syntax_node *node,
                                     const struct type *type, const struct type *wanted)
{
    const struct definition *const definition = type_definition(resolver->schema, type);
    const struct syntax_node *const name = node->kind == NODE_CALL ? node->first : node;
    const struct field *const variant = find_member_or_refuse(resolver, definition, name->last);
    if (!variant || !variant->type)
        return NULL;
    if (!type_equal(type, wanted))
        return refuse_mismatch(resolver, node, wanted, type);
    struct value value = {
        .kind = SVL_TYPE_UNION, .type_name = definition->name, .name = variant->name, .count = 1};
    value.items = pool_allocate(resolver->pool, 1, sizeof *value.items);
    value.items[0] = evaluate_payload(resolver, node, variant);
    return value_new(resolver, value, node->location);
}
