/* A name is looked for in its module and those around it, then in the modules that `using` opened,
 * and last among the built-in types and what was taken from the digests. */
#include "resolve/scope.h"

#include <string.h>

#include "model/names.h"
#include "support/bounds.h"
#include "support/suggest.h"

/* Finds or makes the child that is known as `key`. Two folders stay two modules even if they have
 * the same plain `name`. */
static struct module *child_module(struct pool *pool, struct module *parent, const char *key,
                                   const char *name)
{
    struct module *child = table_get(&parent->children, key);
    if (!child) {
        child = NEW(pool, struct module);
        child->name = name;
        child->parent = parent;
        child->path_size = parent->path_size + strlen(name) + 1;
        table_set(pool, &parent->children, key, child);
    }
    return child;
}

static const char *function_key(struct pool *pool, const char *name)
{
    return pool_format(pool, "%s()", name);
}

const struct syntax_node *function_name_node(struct pool *pool, const struct syntax_node *name)
{
    struct syntax_node *const copy = NEW(pool, struct syntax_node);
    struct syntax_node *last = copy;
    *copy = (struct syntax_node){.kind = NODE_NAME,
                                 .location = name->location,
                                 .text = name->text,
                                 .qualifier = name->qualifier};
    for (const struct syntax_node *part = name->first; part; part = part->next)
        node_append(copy, last = node_leaf(pool, pool, NODE_NAME, part->location));
    last->text = function_key(pool, last->text);
    return copy;
}

static void add_symbol(struct namespace *names, const struct scope *scope,
                       const struct declaration *declaration)
{
    struct pool *const pool = names->report->pool;
    struct module *const module = scope->module;
    struct symbol *const symbol = NEW(pool, struct symbol);
    symbol->task = (struct task){.scope = scope, .declaration = declaration};
    const bool is_function = declaration->kind == DECLARATION_NATIVE;
    const char *const key = is_function ? function_key(pool, declaration->name) : declaration->name;
    symbol->original = table_get(&module->symbols, key);
    PUSH(pool, names->symbols, names->symbol_count, symbol);
    if (symbol->original) {
        symbol->original->is_repeated = true;
        return;
    }
    symbol->original = symbol;
    table_set(pool, &module->symbols, key, symbol);
    if (is_function)
        return;
    symbol->next = module->first_symbol;
    module->first_symbol = symbol;
}

static void add_scope(struct namespace *names, struct module *module, const struct scope *outer,
                      const struct declaration *declarations)
{
    struct pool *const pool = names->report->pool;
    struct scope *const scope = NEW(pool, struct scope);
    *scope = (struct scope){.module = module, .outer = outer, .declarations = declarations};
    PUSH(pool, names->scopes, names->scope_count, scope);
    for (const struct declaration *item = declarations; item; item = item->next) {
        if (item->kind == DECLARATION_MODULE)
            add_scope(names, child_module(pool, module, item->name, item->name), scope,
                      item->members);
        else if (item->name)
            add_symbol(names, scope, item);
    }
}

static void add_builtins(struct namespace *names)
{
    struct report *const report = names->report;
    names->builtins = pool_allocate(report->pool, builtin_module_count, sizeof *names->builtins);
    for (size_t i = 0; i < builtin_module_count; i++) {
        const struct builtin_module *const builtin = &builtin_modules[i];
        const struct source *const source =
            source_new(report->pool, builtin->path, builtin->text, strlen(builtin->text));
        names->builtins[i].builtin = builtin;
        add_scope(names, &names->builtins[i], NULL,
                  parse_file(names->trees, source, &names->hidden, report));
    }
}

/* All of the engine's modules are one here, so each of their names leads back to it. */
static void add_imports(struct namespace *names, const struct imports *imports)
{
    struct module *const engine = &names->engine;
    *engine = (struct module){.name = ENGINE_MODULE,
                              .parent = &names->top,
                              .is_engine = true,
                              .path_size = sizeof ENGINE_MODULE};
    if (!imports->taken.first)
        return;
    for (size_t i = 0; i < imports->module_count; i++)
        table_set(names->report->pool, &engine->children, imports->modules[i], engine);
    add_scope(names, engine, NULL, imports->taken.first);
}

/* Parses a file into the module of this path of folders. */
static void add_file(struct namespace *names, const struct source *source, const char *module)
{
    struct pool *const pool = names->report->pool;
    struct module *folder = &names->top;
    while (*module) {
        const size_t size = strcspn(module, "/");
        const char *const name = pool_copy(pool, module, size);
        folder = child_module(pool, folder, name, plain_folder_name(pool, name));
        folder->folder = name;
        module += size + (module[size] == '/');
    }
    add_scope(names, folder, NULL, parse_file(names->trees, source, &names->hidden, names->report));
}

/* Lets the sources name a folder such as `save-data` by its plain name, unless a module has that.
 */
static void add_plain_names(const struct namespace *names)
{
    for (size_t i = 0; i < names->scope_count; i++)
        for (struct module *at = names->scopes[i]->module; at->parent; at = at->parent)
            if (!table_get(&at->parent->children, at->name))
                table_set(names->report->pool, &at->parent->children, at->name, at);
}

const char *module_member_name(struct pool *pool, const struct module *module, const char *name)
{
    if (module->builtin)
        return pool_format(pool, "%s%s", module->builtin->prefix, name);
    for (; module->parent; module = module->parent)
        name = pool_format(pool, "%s.%s", module->name, name);
    return name;
}

bool is_savelore_path(const struct syntax_node *path)
{
    return path && path->count == 2 && strcmp(path->first->text, "/") == 0 &&
           strcmp(path->last->text, &SAVELORE_MODULE[1]) == 0;
}

const struct builtin_module *builtin_of_path(struct pool *pool, const struct syntax_node *path)
{
    struct text text = text_new(pool);
    for (const struct syntax_node *piece = path->first; piece; piece = piece->next)
        text_add(&text, piece->text);
    for (size_t i = 0; i < builtin_module_count; i++)
        if (strcmp(text.data, builtin_modules[i].path) == 0)
            return &builtin_modules[i];
    return NULL;
}

/* Fills in the lookup, and returns whether the module has a member of its name. A type or value
 * hides a module of the same name, unless `only_modules` is set. */
static bool find_member(const struct module *module, bool only_modules, struct lookup *lookup)
{
    lookup->symbol = only_modules ? NULL : table_get(&module->symbols, lookup->name->text);
    lookup->child = lookup->symbol ? NULL : table_get(&module->children, lookup->name->text);
    return lookup->symbol || lookup->child;
}

/* Returns whether any opened module has the name. If two have it, the lookup finds neither. */
static bool find_opened(const struct scope *scope, bool only_modules, struct lookup *lookup)
{
    for (; scope; scope = scope->outer) {
        for (size_t i = 0; i < scope->opened_count; i++) {
            struct lookup other = {.name = lookup->name, .opened = scope->opened[i]};
            if (!find_member(other.opened, only_modules, &other) || other.opened == lookup->opened)
                continue;
            if (lookup->opened) {
                *lookup = (struct lookup){
                    .name = other.name, .opened = lookup->opened, .rival = other.opened};
                return true;
            }
            *lookup = other;
        }
    }
    return lookup->opened != NULL;
}

static struct lookup find_visible(const struct namespace *names, const struct scope *scope,
                                  const struct syntax_node *name, bool only_modules)
{
    struct lookup lookup = {.name = name};
    for (const struct module *at = scope->module; at; at = at->is_engine ? NULL : at->parent)
        if (find_member(at, only_modules, &lookup))
            return lookup;
    bool is_found = find_opened(scope, only_modules, &lookup);
    for (size_t i = 0; !is_found && i < builtin_module_count; i++)
        is_found = find_member(&names->builtins[i], only_modules, &lookup);
    if (!is_found && !only_modules)
        find_member(&names->engine, false, &lookup);
    return lookup;
}

/* Follows the pieces of a path from a module. Returns NULL if they lead to no module. */
static struct module *descend(struct module *module, const struct syntax_node *piece)
{
    for (; module && piece; piece = piece->next) {
        if (strcmp(piece->text, "..") == 0)
            module = module->parent;
        else if (strcmp(piece->text, "/") != 0 && strcmp(piece->text, ".") != 0)
            module = table_get(&module->children, piece->text);
    }
    return module;
}

static bool is_epic_domain(const struct syntax_node *piece)
{
    return piece && piece->next && strcmp(piece->next->text, ".") == 0 &&
           (strcmp(piece->text, "Verse") == 0 || strcmp(piece->text, "UnrealEngine") == 0 ||
            strcmp(piece->text, "Fortnite") == 0);
}

/* Returns the module below `top` that the longest end of an absolute path names, or NULL. */
static struct module *find_tail(struct module *top, const struct syntax_node *path)
{
    for (const struct syntax_node *piece = path->first->next; piece && piece->next;
         piece = piece->next) {
        const bool starts_tail = piece->text[0] == '/' && piece->next->text[0] != '/' &&
                                 piece->next->text[0] != '.' && path->count <= MAX_NAME_BYTES;
        struct module *const module = starts_tail ? descend(top, piece) : NULL;
        if (module)
            return module;
    }
    return NULL;
}

/* The sources do not say what the project's own path is. So `/author/project/Bank` means the module
 * that the longest known end of that path names, or else the top module. The project may also start
 * at a folder around the file, as it does when UEFN's `Content` is below the source folder. */
static struct module *find_path(struct namespace *names, const struct scope *scope,
                                const struct syntax_node *path)
{
    const struct syntax_node *const first = path->first;
    if (first->text[0] == '.')
        return descend(scope->module, first);
    if (first->text[0] != '/')
        return descend(find_visible(names, scope, first, true).child, first->next);
    if (is_epic_domain(first->next)) {
        const struct builtin_module *const builtin = builtin_of_path(names->report->pool, path);
        return builtin ? &names->builtins[builtin - builtin_modules] : NULL;
    }
    struct module *module = find_tail(&names->top, path);
    for (struct module *at = scope->module; !module && at->parent; at = at->parent)
        module = at->folder ? find_tail(at, path) : NULL;
    return module ? module : &names->top;
}

static void open_module(struct namespace *names, struct scope *scope,
                        const struct syntax_node *path)
{
    struct module *const module = find_path(names, scope, path);
    scope->uses_named_colors |= !module && strcmp(path->last->text, NAMED_COLORS) == 0;
    scope->uses_savelore |= is_savelore_path(path);
    for (size_t i = 0; i < scope->opened_count; i++)
        if (scope->opened[i] == module)
            return;
    if (module && scope->opened_count < MAX_OPEN_MODULES) {
        PUSH(names->report->pool, scope->opened, scope->opened_count, module);
    } else if (module && !names->hidden.is_unbounded) {
        report_error(names->report, path->location, "`using` opens more than %d modules here",
                     MAX_OPEN_MODULES);
        names->hidden.is_unbounded = true;
    }
}

struct namespace *namespace_load(struct pool *trees, const struct module_source *sources,
                                 size_t count, const struct imports *imports, struct report *report)
{
    struct namespace *const names = NEW(report->pool, struct namespace);
    names->trees = trees;
    names->report = report;
    add_builtins(names);
    for (size_t i = 0; i < count; i++)
        add_file(names, sources[i].source, sources[i].module);
    add_plain_names(names);
    add_imports(names, imports);
    for (size_t i = 0; i < names->scope_count; i++) {
        struct scope *const scope = names->scopes[i];
        scope->uses_savelore = scope->outer && scope->outer->uses_savelore;
        scope->uses_named_colors = scope->outer && scope->outer->uses_named_colors;
        for (const struct declaration *at = scope->declarations; at; at = at->next)
            if (at->kind == DECLARATION_USING)
                for (const struct syntax_node *path = at->value->first; path; path = path->next)
                    open_module(names, scope, path);
    }
    return names;
}

struct lookup scope_find(struct namespace *names, const struct scope *scope,
                         const struct syntax_node *name)
{
    struct lookup lookup = {.name = name};
    if (is_savelore_path(name->qualifier) && sized_type_named(name->text))
        return lookup; /* A sized type has no symbol. */
    if (!name->qualifier)
        lookup = find_visible(names, scope, name, false);
    else if ((lookup.module = find_path(names, scope, name->qualifier)) != NULL)
        find_member(lookup.module, false, &lookup);
    if (name->qualifier && !lookup.symbol && !lookup.child &&
        is_epic_domain(name->qualifier->first->next))
        find_member(&names->engine, false, &lookup);
    for (lookup.rest = name->first; lookup.child && lookup.rest; lookup.rest = lookup.rest->next) {
        lookup.module = lookup.child;
        lookup.name = lookup.rest;
        find_member(lookup.module, false, &lookup);
    }
    return lookup;
}

static void offer_members(struct suggestion *suggestion, const struct module *module)
{
    for (const struct symbol *symbol = module->first_symbol; symbol; symbol = symbol->next)
        suggestion_offer(suggestion, symbol->task.declaration->name);
}

/* Returns the full name of a symbol of exactly this name in any module, or NULL. */
static const char *find_elsewhere(const struct namespace *names, const char *name)
{
    for (size_t i = 0; i < names->scope_count; i++) {
        const struct module *const module = names->scopes[i]->module;
        if (!module->builtin && table_get(&module->symbols, name))
            return module_member_name(names->report->pool, module, name);
    }
    return NULL;
}

const char *scope_suggest(const struct namespace *names, const struct scope *scope,
                          const struct lookup *lookup)
{
    struct suggestion suggestion = {.typed = lookup->name->text};
    if (lookup->module) {
        offer_members(&suggestion, lookup->module);
        return suggestion.best;
    }
    if (lookup->name->qualifier)
        return NULL;
    const char *const elsewhere = find_elsewhere(names, suggestion.typed);
    if (elsewhere)
        return elsewhere;
    for (const struct module *module = scope->module; module; module = module->parent)
        offer_members(&suggestion, module);
    for (; scope; scope = scope->outer)
        for (size_t i = 0; i < scope->opened_count; i++)
            offer_members(&suggestion, scope->opened[i]);
    for (size_t i = 0; i < builtin_module_count; i++)
        offer_members(&suggestion, &names->builtins[i]);
    return suggestion.best;
}

struct scoped_node follow_aliases(struct namespace *names, struct scoped_node type)
{
    struct symbol **passed = NULL;
    size_t count = 0;
    for (;;) {
        type.node = without_parentheses(type.node);
        if (type.node->kind != NODE_NAME)
            break;
        const struct lookup lookup = scope_find(names, type.scope, type.node);
        struct symbol *const alias = lookup.symbol;
        if (!alias || lookup.rest || alias->task.declaration->kind != DECLARATION_ALIAS)
            break;
        if (alias->target.node) {
            type = alias->target;
            break;
        }
        /* The target is set before it is final, so that a cycle of aliases ends. */
        type = alias->target =
            (struct scoped_node){alias->task.scope, alias->task.declaration->value};
        PUSH(names->report->pool, passed, count, alias);
    }
    for (size_t i = 0; i < count; i++)
        passed[i]->target = type;
    return type;
}
