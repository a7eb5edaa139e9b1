/* Digests are large and seldom needed, so they are parsed only once a name turns out unknown. What
 * is wrong in them is no fault of the project's, and goes unreported. */
#include "resolve/imports.h"

#include <string.h>

#include "model/schema.h"

struct offer {
    const struct declaration *declaration;
    bool is_taken;
};

static void offer(struct pool *pool, struct imports *imports, const struct declaration *item,
                  bool is_taken)
{
    for (; item; item = item->next) {
        const bool is_constant = item->kind == DECLARATION_DATA && !item->var.source;
        if (item->kind == DECLARATION_MODULE) {
            PUSH(pool, imports->modules, imports->module_count, item->name);
            offer(pool, imports, item->members, is_taken);
        } else if ((declares_persistable(item) || is_constant) &&
                   !table_get(&imports->offered, item->name)) {
            struct offer *const made = NEW(pool, struct offer);
            *made = (struct offer){item, is_taken};
            table_set(pool, &imports->offered, item->name, made);
        }
    }
}

static void parse_digests(struct pool *pool, struct imports *imports)
{
    struct report ignored = {.pool = pool};
    struct hidden_names hidden = {0};
    /* The built-in types count as taken, so that a digest never replaces one. */
    for (size_t i = 0; i < builtin_module_count; i++) {
        const char *const text = builtin_modules[i].text;
        offer(pool, imports,
              parse_file(pool, source_new(pool, "", text, strlen(text)), &hidden, &ignored), true);
    }
    for (size_t i = 0; i < imports->digest_count; i++)
        offer(pool, imports, parse_file(pool, imports->digests[i], &hidden, &ignored), false);
    imports->is_parsed = true;
}

static void take(struct pool *pool, struct imports *imports, const char *name)
{
    struct offer *const found = table_get(&imports->offered, name);
    if (!found || found->is_taken)
        return;
    struct declaration *const copy = NEW(pool, struct declaration);
    *copy = *found->declaration;
    copy->next = NULL;
    copy->value = NULL; /* A digest's constant is known by its name and type alone. */
    found->is_taken = true;
    imports->taken = declaration_append(imports->taken, copy);
}

static void take_named_in(struct pool *pool, struct imports *imports,
                          const struct syntax_node *type)
{
    if (type->kind == NODE_NAME)
        take(pool, imports, type->text);
    for (const struct syntax_node *part = type->first; part; part = part->next)
        take_named_in(pool, imports, part);
}

bool imports_take(struct pool *pool, struct imports *imports, const char *const *names,
                  size_t count)
{
    if (imports->digest_count == 0 || count == 0)
        return false;
    if (!imports->is_parsed)
        parse_digests(pool, imports);
    const struct declaration *const last = imports->taken.last;
    for (size_t i = 0; i < count; i++)
        take(pool, imports, names[i]);
    /* The list grows while it is walked, until it has every type that its fields name. */
    for (const struct declaration *item = last ? last->next : imports->taken.first; item;
         item = item->next)
        for (const struct declaration *member = item->members; member; member = member->next)
            if (member->kind == DECLARATION_DATA)
                take_named_in(pool, imports, member->type);
    return imports->taken.last != last;
}
