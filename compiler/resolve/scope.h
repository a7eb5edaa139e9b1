/* Modules, what they declare, and what a name means where it is written. */
#ifndef RESOLVE_SCOPE_H
#define RESOLVE_SCOPE_H

#include "resolve/imports.h"
#include "resolve/load.h"
#include "syntax/parse.h"

/* The engine's module of colour constants. */
#define NAMED_COLORS "NamedColors"

struct module {
    const char *name;   /* in its members' full names: see plain_folder_name */
    const char *folder; /* the name of its folder, or NULL if only `module` blocks declare it */
    struct module *parent;
    const struct builtin_module *builtin;
    bool is_engine;   /* it holds what was taken from the digests */
    size_t path_size; /* the length of the module path in its members' full names */
    bool is_refused;  /* its name cannot be stored, and that has been reported */
    struct table symbols, children;
    struct table saving_children; /* the children that hold save data, by their `name` */
    struct symbol *first_symbol;
};

/* A file, or a `module` block in one. Several may add to one module, each with its own `using`s. */
struct scope {
    struct module *module;
    const struct scope *outer;
    const struct declaration *declarations;
    struct module **opened;
    size_t opened_count;
    bool uses_savelore;     /* it, or a scope around it, has `using { /Savelore }` */
    bool uses_named_colors; /* the same for the engine's NamedColors */
};

/* An alias, constant or default, which is worked out once: see resolver.h. */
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
    bool is_operand; /* a scalar value may be of another kind than `type` */
    /* Only constant_fields.c sets these: the scope in which the field's type is written, and the
     * task's first error, which is not reported but becomes a note on each default that uses it. */
    const struct scope *type_scope;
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
    bool is_repeated;        /* on an original: a later symbol has the same name */
    bool is_needed;          /* on an original: the schema holds or uses it */
    struct definition *definition;
    const struct native *native;
    struct scoped_node target; /* of an alias, once follow_aliases has been through it */
};

struct namespace
{
    struct pool *trees; /* holds the syntax trees, which the schema outlives */
    struct report *report;
    struct module top;
    struct module *builtins;
    struct module engine;  /* its parent is `top`, but it is not among that one's children */
    struct scope **scopes; /* each after the one around it */
    size_t scope_count;
    struct symbol **symbols;
    size_t symbol_count;
    struct hidden_names hidden;
    bool is_verse;        /* the saves belong to UEFN, so no advice may offer what Verse lacks */
    const char **unknown; /* each part of each name that the schema needs, and nothing declares */
    size_t unknown_count;
};

/* Parses the built-in modules and the sources, and then follows their `using`s. */
struct namespace *namespace_load(struct pool *trees, const struct module_source *sources,
                                 size_t count, const struct imports *imports,
                                 struct report *report);

/* How far a dotted name leads. */
struct lookup {
    struct symbol *symbol;               /* NULL if it leads to none */
    struct module *child;                /* the module that it leads to instead, or NULL */
    const struct syntax_node *name;      /* the last part that was looked up */
    const struct syntax_node *rest;      /* the parts after the symbol's */
    const struct module *module;         /* where it was looked up, if the name says so */
    const struct module *opened, *rival; /* two opened modules that both have the name */
    bool is_unknown; /* resolver_find found nothing, and its caller has to report that */
};

struct lookup scope_find(struct namespace *names, const struct scope *scope,
                         const struct syntax_node *name);

/* Returns the name by which scope_find finds a function. Functions have names apart from the other
 * symbols, so that they neither hide nor repeat any. */
const struct syntax_node *function_name_node(struct pool *pool, const struct syntax_node *name);

/* Returns the name of a symbol that a failed lookup may have been meant for, or NULL. */
const char *scope_suggest(const struct namespace *names, const struct scope *scope,
                          const struct lookup *lookup);

/* Returns the type expression behind any aliases and parentheses. Its parts are not followed. */
struct scoped_node follow_aliases(struct namespace *names, struct scoped_node type);

/* A member's name with its module path. */
const char *module_member_name(struct pool *pool, const struct module *module, const char *name);

/* Whether the path, which may be NULL, is that of SAVELORE_MODULE. */
bool is_savelore_path(const struct syntax_node *path);

/* The built-in module that has this path, or NULL. */
const struct builtin_module *builtin_of_path(struct pool *pool, const struct syntax_node *path);

#endif
