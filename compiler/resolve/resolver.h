/* What the steps from a syntax tree to a schema share.
 *
 * Aliases, constants and defaults use one another in any order and in chains of any length, so each
 * is a task, and none is worked out by recursion. An attempt at a task that meets unfinished ones
 * notes them and is thrown away with its errors; it is made again when they are done.
 *
 * A function that returns NULL has reported why, or met something that was reported already or is
 * not finished. Its caller reports nothing more, but goes on to look at what else it holds. */
#ifndef RESOLVE_RESOLVER_H
#define RESOLVE_RESOLVER_H

#include "resolve/scope.h"

struct resolver {
    struct pool *pool;
    struct report *report;
    const struct schema *schema;
    struct namespace *names; /* NULL for the text of type_spell and value_spell */
    const struct scope *scope;
    struct task **pending;
    size_t pending_count, pending_room;
    struct table unsaved_fields; /* their tasks */
    size_t spent;                /* of MAX_COMPUTED_BYTES */
    size_t suggestions;          /* that were searched for */
};

/* A definition from the sources. A field whose type was refused has none until the end. */
struct source_definition {
    struct definition definition;
    struct type type;
    struct task *defaults; /* one for each field */
};

/* Works out a task and all that it needs. */
void resolver_run(struct resolver *resolver, struct task *task);

/* Works out a type that no task holds. */
const struct type *resolver_type(struct resolver *resolver, struct scoped_node type);

/* Whether the task is done. If not, the present attempt waits for it, or has met a circle. */
bool resolver_need(struct resolver *resolver, struct task *task, struct location use);

/* Counts work that the size of the text does not bound. False once there has been too much. */
bool resolver_spend(struct resolver *resolver, size_t bytes, struct location where);

/* Looks a name up for the schema's use. If that gives no symbol and `is_unknown` is set, the caller
 * has to report it. */
struct lookup resolver_find(struct resolver *resolver, const struct syntax_node *name,
                            bool *is_unknown);

/* A search for a near name takes time in proportion to the schema, so only early errors get one. */
bool resolver_may_suggest(struct resolver *resolver);

/* "did you mean" for a lookup that found nothing, or NULL. */
const char *resolver_suggest(struct resolver *resolver, const struct lookup *lookup);

/* The start of a node's text, fit for a message. */
const char *node_excerpt(struct pool *pool, const struct syntax_node *node);

/* ---- types.c ---- */

const struct type *resolve_type(struct resolver *resolver, const struct syntax_node *node);

/* The type that a word such as `int` names, or NULL. */
const struct type *scalar_named(const char *word);

/* The full name that spelled text gives, without its last `dropped` parts; or NULL. */
const char *spelled_name(struct pool *pool, const struct syntax_node *name, size_t dropped);

/* ---- evaluate.c ---- */

const struct value *evaluate(struct resolver *resolver, const struct syntax_node *node,
                             const struct type *type);

/* ---- definitions.c and roots.c ---- */

/* The symbol's full name, after reporting whatever keeps it from being stored. */
const char *stored_symbol_name(struct resolver *resolver, const struct symbol *symbol);

void check_specifiers(struct resolver *resolver, const struct symbol *owner,
                      const struct syntax_node *specifiers);

/* The three steps for each persistable type. All types take one before any takes the next. */
void declare_definition(struct resolver *resolver, struct symbol *symbol, struct schema *schema);
void resolve_members(struct resolver *resolver, const struct symbol *symbol);
void resolve_defaults(struct resolver *resolver, const struct symbol *symbol);

/* Each adds the symbol to the schema if it is a root of that sort. The second reports nothing. */
void add_stored_root(struct resolver *resolver, struct symbol *symbol, struct schema *schema);
void add_session_root(struct resolver *resolver, struct symbol *symbol, struct schema *schema);

#endif
