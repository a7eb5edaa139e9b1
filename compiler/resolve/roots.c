/* Which variables are roots. One that only looks like a root is an error, since its data would
 * never be saved. */
#include <string.h>

#include "resolve/resolver.h"
#include "support/suggest.h"

#define ROOT_HELP "write `var %s:weak_map(player, type) = map{}`"

struct weak_map {
    const char *key; /* NULL if the type is no weak_map of a name and one more type */
    struct location key_location;
    struct scoped_node value;
};

static bool is_weak_map(const struct syntax_node *node)
{
    return node->kind == NODE_CALL && strcmp(node->first->text, "weak_map") == 0;
}

static struct weak_map read_weak_map(struct namespace *names, struct scoped_node type)
{
    if (!is_weak_map(type.node) || type.node->last->count != 2)
        return (struct weak_map){0};
    const struct syntax_node *const arguments = type.node->last;
    const struct syntax_node *const key =
        follow_aliases(names, (struct scoped_node){type.scope, arguments->first}).node;
    if (key->kind != NODE_NAME)
        return (struct weak_map){0};
    return (struct weak_map){(key->last ? key->last : key)->text,
                             arguments->first->location,
                             {type.scope, arguments->last}};
}

static struct scoped_node declared_type(struct namespace *names, const struct symbol *symbol)
{
    return follow_aliases(names,
                          (struct scoped_node){symbol->task.scope, symbol->task.declaration->type});
}

static bool is_empty_map(const struct syntax_node *value)
{
    return value && value->kind == NODE_INSTANCE && node_is_word(value->first, "map") &&
           value->last->count == 0;
}

static void add_root(struct resolver *resolver, const struct symbol *symbol, struct root root,
                     struct schema *schema)
{
    root.stored_name = root.name;
    root.record_bytes = DEFAULT_RECORD_BYTES;
    root.comment = symbol->task.declaration->comment;
    root.location = symbol->task.declaration->location;
    struct root *const added = NEW(resolver->pool, struct root);
    *added = root;
    if (root.name && root.type && symbol == symbol->original)
        schema_add_root(resolver->pool, schema, added);
}

static void refuse(struct resolver *resolver, const struct declaration *declaration,
                   struct location where, const char *message)
{
    report_error(resolver->report, where, "%s", message)->help =
        pool_format(resolver->pool, ROOT_HELP, declaration->name);
}

static bool is_slip(const char *typed, const char *word)
{
    struct suggestion suggestion = {.typed = typed};
    suggestion_offer(&suggestion, word);
    return suggestion.best != NULL;
}

/* For a variable that is no weak_map of players or sessions. */
static void check_lookalike(struct resolver *resolver, const struct symbol *symbol,
                            struct scoped_node type, const struct weak_map *map)
{
    const struct declaration *const declaration = symbol->task.declaration;
    if (map->key) {
        const struct scoped_node value = follow_aliases(resolver->names, map->value);
        const struct symbol *const held =
            value.node->kind == NODE_NAME
                ? scope_find(resolver->names, value.scope, value.node).symbol
                : NULL;
        if (is_slip(map->key, "player") || (held && held->definition))
            refuse(resolver, declaration, map->key_location,
                   "only a weak_map whose key is `player` is saved");
    } else if (declaration->is_watched ||
               (type.node->kind == NODE_CALL && !is_weak_map(type.node) &&
                is_empty_map(declaration->value))) {
        refuse(resolver, declaration, declaration->type->location, "this is not a root's type");
    } else if (is_empty_map(declaration->value) &&
               (type.node->kind == NODE_NAME || type.node->kind == NODE_ERROR)) {
        /* It may be an alias of a weak_map, in a file that is missing. */
        resolver_type(resolver, (struct scoped_node){symbol->task.scope, declaration->type});
    }
}

void add_stored_root(struct resolver *resolver, struct symbol *symbol, struct schema *schema)
{
    const struct declaration *const declaration = symbol->task.declaration;
    if (declaration->is_watched && declaration_error(declaration))
        return;
    const struct scoped_node type = declared_type(resolver->names, symbol);
    const struct weak_map map = read_weak_map(resolver->names, type);
    if (!map.key || strcmp(map.key, "player") != 0) {
        if (declaration->var.source && !(map.key && strcmp(map.key, "session") == 0))
            check_lookalike(resolver, symbol, type, &map);
        return;
    }
    symbol->original->is_needed = true;
    check_specifiers(resolver, symbol, declaration->name_specifiers);
    if (!declaration->var.source)
        refuse(resolver, declaration, declaration->location, "a root has to be a `var`");
    if (!is_empty_map(declaration->value) && !declaration_error(declaration))
        refuse(resolver, declaration,
               declaration->value ? declaration->value->location : declaration->location,
               "a root starts as `map{}`");
    struct root root = {.name = stored_symbol_name(resolver, symbol),
                        .type_location = map.value.node->location};
    root.type = resolver_type(resolver, map.value);
    add_root(resolver, symbol, root, schema);
}

void add_session_root(struct resolver *resolver, struct symbol *symbol, struct schema *schema)
{
    const struct weak_map map =
        read_weak_map(resolver->names, declared_type(resolver->names, symbol));
    if (!symbol->task.declaration->var.source || !map.key || strcmp(map.key, "session") != 0)
        return;
    const struct report before = *resolver->report;
    struct root root = {.name = stored_symbol_name(resolver, symbol),
                        .is_session = true,
                        .type_location = map.value.node->location};
    root.type = resolver_type(resolver, map.value);
    *resolver->report = before;
    add_root(resolver, symbol, root, schema);
}
