/* Modules, what they declare, and what a name means where it is written. */
#ifndef RESOLVE_SCOPE_H
#define RESOLVE_SCOPE_H

#include "model/builtins.h"
#include "model/schema.h"
#include "syntax/parse.h"

struct module {
    const char *name;
    struct module *parent;
    const struct builtin_module *builtin;
    size_t path_size; /* of what its members' full names start with */
    bool is_refused;  /* for its name */
    struct table symbols, children;
    struct symbol *first_symbol;
};

/* A file, or a `module` block in one. Several may add to one module, each with its own `using`s. */
struct scope {
    struct module *module;
    const struct scope *outer;
    const struct declaration *declarations;
    struct module **opened;
    size_t opened_count;
};

/* Something to work out once: see resolver.h. */
struct task {
    enum {
        TASK_NEW,
        TASK_WAITING,
        TASK_DONE,
    } state;
    const struct scope *scope;
    const struct declaration *declaration;
    const struct type *type; /* with `value`, the result; NULL after an error */
    const struct value *value;
    /* Only for a field of a type that is not persistable: where its type is written, and the first
     * of its errors, which are not reported but left to the defaults that use it. */
    const struct scope *owner_scope;
    const char *cause;
};

/* A type expression, with the scope that gives its names their meaning. */
struct scoped_node {
    const struct scope *scope;
    const struct syntax_node *node;
};

struct symbol {
    struct task task;
    struct symbol *next;     /* in its module */
    struct symbol *original; /* the first of this name in its module, perhaps itself */
    bool is_repeated;        /* of an original */
    bool is_needed;          /* of an original: the schema holds or uses it */
    struct definition *definition;
    struct scoped_node target; /* of an alias, once follow_aliases has been through it */
};

struct namespace
{
    struct report *report;
    struct module top;
    struct module *builtins;
    struct scope **scopes; /* each after the one around it */
    size_t scope_count;
    struct symbol **symbols;
    size_t symbol_count;
    struct hidden_names hidden;
};

/* One that holds the built-in modules. */
struct namespace *namespace_new(struct report *report);

/* Parses a file into the module of this dotted path. */
void namespace_add_file(struct namespace *names, const struct source *source, const char *module);

/* Follows the `using`s. Call it after the last file. */
void namespace_finish(struct namespace *names);

/* How far a dotted name leads. */
struct lookup {
    struct symbol *symbol;               /* NULL if it leads to none */
    const struct syntax_node *name;      /* the last part that was looked up */
    const struct syntax_node *rest;      /* the parts after the symbol's */
    const struct module *module;         /* that it was looked up in, if the name says which */
    const struct module *opened, *rival; /* if both have the name, and so neither wins */
    bool is_module;
};

struct lookup scope_find(struct namespace *names, const struct scope *scope,
                         const struct syntax_node *name);

/* The name of a symbol in reach that the lookup may have been meant for, or NULL. */
const char *scope_suggest(const struct namespace *names, const struct scope *scope,
                          const struct lookup *lookup);

/* What a type expression is at its top, behind any aliases and parentheses. */
struct scoped_node follow_aliases(struct namespace *names, struct scoped_node type);

/* A member's name with its module path. */
const char *module_member_name(struct pool *pool, const struct module *module, const char *name);

/* The built-in module that has this path, or NULL. */
const struct builtin_module *builtin_of_path(struct pool *pool, const struct syntax_node *path);

#endif
