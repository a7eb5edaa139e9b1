/* A constant whose type is not persistable has no value in the model. So this follows its text to
 * the one field that a default uses, and evaluates nothing else in it. */
#include "resolve/constant_fields.h"

#include <stdio.h>
#include <string.h>

#include "resolve/mismatch.h"
#include "support/bounds.h"

/* The field as its type declares it, and the value that one object gives it. */
struct found_field {
    struct scoped_node type, value;
};

static const struct task *sole_task(const struct lookup *lookup, enum declaration_kind kind)
{
    const struct symbol *const symbol = lookup->symbol;
    return symbol && !symbol->is_repeated && symbol->task.declaration->kind == kind ? &symbol->task
                                                                                    : NULL;
}

/* Returns the task of the declaration behind a type if that is not persistable, or else NULL. */
static const struct task *other_type(struct namespace *names, struct scoped_node type)
{
    type = follow_aliases(names, type);
    if (type.node->kind != NODE_NAME)
        return NULL;
    const struct lookup lookup = scope_find(names, type.scope, type.node);
    return lookup.rest ? NULL : sole_task(&lookup, DECLARATION_OTHER_TYPE);
}

bool is_constant_field(struct resolver *resolver, const struct lookup *lookup)
{
    const struct task *const constant = sole_task(lookup, DECLARATION_DATA);
    return constant && lookup->rest &&
           other_type(resolver->names,
                      (struct scoped_node){constant->scope, constant->declaration->type});
}

/* Sets `value` only if the literal sets the field. Returns false if the literal cannot be read. */
static bool find_setting(struct resolver *resolver, struct scoped_node literal, const char *name,
                         struct scoped_node *value)
{
    for (const struct syntax_node *row = literal.node->last->first; row; row = row->next) {
        for (const struct syntax_node *item = row->first; item; item = item->next) {
            if (item->kind != NODE_SETTING || item->first->kind != NODE_NAME)
                return false;
            if (strcmp(item->first->text, name) == 0)
                *value = (struct scoped_node){literal.scope, item->last};
        }
        if (!resolver_spend(resolver, row->count, row->location))
            return false;
    }
    return true;
}

static bool find_field(struct resolver *resolver, struct scoped_node literal, const char *name,
                       struct found_field *field)
{
    const struct task *const type =
        other_type(resolver->names, (struct scoped_node){literal.scope, literal.node->first});
    const struct declaration *member = type ? type->declaration->members : NULL;
    size_t passed = 0;
    for (; member && !(member->name && strcmp(member->name, name) == 0); member = member->next)
        passed++;
    if (!resolver_spend(resolver, passed, literal.node->location) || !member ||
        member->kind != DECLARATION_DATA)
        return false;
    *field = (struct found_field){{type->scope, member->type}, {type->scope, member->value}};
    return find_setting(resolver, literal, name, &field->value) && field->value.node;
}

/* Follows a dotted name from its constant for as long as the types are not persistable, and leaves
 * in the lookup the names after that. */
static bool follow_name(struct resolver *resolver, size_t *steps, struct lookup *lookup,
                        struct found_field *field);

/* Moves from a value to the `type{...}` that it stands for. `steps` ends a cycle of constants. */
static bool find_literal(struct resolver *resolver, size_t *steps, struct scoped_node *value)
{
    while ((*steps)++ < MAX_VALUE_DEPTH) {
        value->node = without_parentheses(value->node);
        if (value->node->kind != NODE_NAME)
            return value->node->kind == NODE_INSTANCE;
        struct lookup lookup = scope_find(resolver->names, value->scope, value->node);
        struct found_field field;
        if (!follow_name(resolver, steps, &lookup, &field) || lookup.rest)
            return false;
        *value = field.value;
    }
    return false;
}

static bool follow_name(struct resolver *resolver, size_t *steps, struct lookup *lookup,
                        struct found_field *field)
{
    const struct task *const constant = sole_task(lookup, DECLARATION_DATA);
    if (!constant || constant->declaration->var.source || !constant->declaration->value)
        return false;
    *field = (struct found_field){{constant->scope, constant->declaration->type},
                                  {constant->scope, constant->declaration->value}};
    for (; lookup->rest && other_type(resolver->names, field->type);
         lookup->rest = lookup->rest->next)
        if (!find_literal(resolver, steps, &field->value) ||
            !find_field(resolver, field->value, lookup->rest->text, field))
            return false;
    return true;
}

/* There is one task for each value as written, however many defaults use it. */
static struct task *field_task(struct resolver *resolver, const struct found_field *field,
                               const char *name)
{
    char key[32];
    snprintf(key, sizeof key, "%p", (const void *)field->value.node);
    struct task *task = table_get(&resolver->constant_fields, key);
    if (task)
        return task;
    struct declaration *const declaration = NEW(resolver->pool, struct declaration);
    *declaration = (struct declaration){.kind = DECLARATION_DATA,
                                        .name = name,
                                        .location = field->value.node->location,
                                        .type = field->type.node,
                                        .value = field->value.node};
    task = NEW(resolver->pool, struct task);
    *task = (struct task){
        .scope = field->value.scope, .declaration = declaration, .type_scope = field->type.scope};
    table_set(resolver->pool, &resolver->constant_fields, pool_string(resolver->pool, key), task);
    return task;
}

const struct task *need_constant_field(struct resolver *resolver, const struct syntax_node *node,
                                       struct lookup *lookup, const struct type *wanted)
{
    size_t steps = 0;
    struct found_field field;
    const char *cause = NULL;
    if (follow_name(resolver, &steps, lookup, &field)) {
        struct task *const task = field_task(resolver, &field, node_excerpt(resolver->pool, node));
        if (!resolver_need(resolver, task, node->location))
            return NULL;
        if (task->value)
            return task;
        cause = task->cause;
    }
    refuse_uncomputable(resolver, node, wanted, NULL);
    resolver->report->items[resolver->report->count - 1]->note =
        cause ? cause
              : "the constant has to be a literal, and its own type has to declare the field, "
                "not as `var`, with a value there or in the literal";
    return NULL;
}
