/* Makes the nodes of the syntax tree. */
#include "syntax/tree.h"

#include <string.h>

#include "support/bounds.h"

bool node_is_word(const struct syntax_node *node, const char *word)
{
    return node->kind == NODE_NAME && !node->qualifier && !node->first &&
           strcmp(node->text, word) == 0;
}

const struct syntax_node *without_parentheses(const struct syntax_node *node)
{
    while (node->kind == NODE_LIST && node->count == 1)
        node = node->first;
    return node;
}

bool declares_persistable(const struct declaration *declaration)
{
    return declaration->kind == DECLARATION_CLASS || declaration->kind == DECLARATION_STRUCT ||
           declaration->kind == DECLARATION_ENUM || declaration->kind == DECLARATION_UNION;
}

const struct syntax_node *declaration_error(const struct declaration *declaration)
{
    if (declaration->type && declaration->type->kind == NODE_ERROR)
        return declaration->type;
    return declaration->value && declaration->value->kind == NODE_ERROR ? declaration->value : NULL;
}

/* An overlong name is cut to one byte over the limit, so that lookups and messages stay small. */
static const char *text_at(struct pool *pool, struct location location, bool is_name)
{
    if (is_name && location.size > MAX_NAME_BYTES)
        location.size = MAX_NAME_BYTES + 1;
    return pool_copy(pool, location.source->text + location.offset, location.size);
}

struct syntax_node *node_branch(struct pool *pool, enum node_kind kind, struct location location)
{
    struct syntax_node *const node = NEW(pool, struct syntax_node);
    node->kind = kind;
    node->location = location;
    return node;
}

struct syntax_node *node_leaf(struct pool *nodes, struct pool *pool, enum node_kind kind,
                              struct location location)
{
    struct syntax_node *const node = node_branch(nodes, kind, location);
    node->text = text_at(pool, location, kind == NODE_NAME);
    return node;
}

struct syntax_node *node_append(struct syntax_node *parent, struct syntax_node *child)
{
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
    parent->location = location_join(parent->location, child->location);
    return parent;
}

struct syntax_node *node_chain(struct pool *pool, enum node_kind kind, struct syntax_node *left,
                               char sign, struct syntax_node *right)
{
    right->sign = sign;
    if (left->kind != kind)
        left = node_append(node_branch(pool, kind, left->location), left);
    return node_append(left, right);
}

struct declaration *declaration_new(struct pool *pool, struct location location)
{
    struct declaration *const declaration = NEW(pool, struct declaration);
    declaration->location = location;
    return declaration;
}

struct declaration *declaration_named(struct pool *nodes, struct pool *pool, struct location name,
                                      const char *comment, const struct syntax_node *specifiers)
{
    struct declaration *const declaration = declaration_new(nodes, name);
    declaration->name = text_at(pool, name, true);
    declaration->comment = comment;
    declaration->name_specifiers = specifiers;
    return declaration;
}

struct declaration *declare(struct declaration *head, enum declaration_kind kind,
                            const struct syntax_node *type, const struct syntax_node *value)
{
    head->kind = kind;
    head->type = type;
    head->value = value;
    return head;
}

struct declaration_list declaration_append(struct declaration_list list, struct declaration *item)
{
    if (list.last)
        list.last->next = item;
    return (struct declaration_list){list.first ? list.first : item, item};
}
