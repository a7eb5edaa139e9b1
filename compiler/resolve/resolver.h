/* The state that all of this folder shares, and the lookup of names with its errors.
 *
 * Aliases, constants and defaults use one another in any order and in chains of any length, so each
 * is a task, and none is worked out by recursion. When an attempt at a task meets unfinished tasks,
 * run_task discards the attempt with its errors, and repeats it once those are done.
 *
 * In this folder, a function that returns NULL has reported why, or has met something that is
 * already reported or not finished. Its caller adds no error, but still checks its other parts. */
#ifndef RESOLVE_RESOLVER_H
#define RESOLVE_RESOLVER_H

#include "resolve/scope.h"

struct resolver {
    struct pool *pool;
    struct report *report;
    const struct schema *schema;
    struct namespace *names; /* NULL for spelled text: the output of type_spell or value_spell */
    const struct scope *scope;
    struct task **pending;
    size_t pending_count, pending_room;
    struct table constant_fields; /* the tasks that constant_fields.c made */
    size_t spent;                 /* of MAX_COMPUTED_BYTES */
    size_t suggestions;           /* how many times a near name was searched for */
};

/* A definition from the source files. A field whose type was refused has a NULL type. */
struct source_definition {
    struct definition definition;
    struct type type;
    struct task *defaults; /* one for each field */
};

/* Whether the task is done. If it is not, the present attempt waits for it, or reports a cycle. */
bool resolver_need(struct resolver *resolver, struct task *task, struct location use);

/* Counts work that the size of the text does not bound. Returns false once there is too much. */
bool resolver_spend(struct resolver *resolver, size_t bytes, struct location where);

/* Looks up a name that the schema needs, and reports any failure but an unknown name. */
struct lookup resolver_find(struct resolver *resolver, const struct syntax_node *name);

/* Notes a name that is declared nowhere, so that it can be looked for in the digests. */
void note_unknown_name(struct resolver *resolver, const struct syntax_node *name);

/* A search for a near name takes time in proportion to the schema, so only early errors get one. */
bool resolver_may_suggest(struct resolver *resolver);

/* Returns a "did you mean" for a lookup that found nothing, or NULL. */
const char *resolver_suggest(struct resolver *resolver, const struct lookup *lookup);

/* The start of a node's text, fit for a message. */
const char *node_excerpt(struct pool *pool, const struct syntax_node *node);

#endif
