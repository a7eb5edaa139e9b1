/* The syntax tree: what a file declares, as written, with no name looked up yet. */
#ifndef SYNTAX_TREE_H
#define SYNTAX_TREE_H

#include "support/source.h"

/* The comment on each kind says what its children are. */
enum node_kind {
    NODE_ERROR,     /* none; `text` says what did not parse */
    NODE_NAME,      /* the names after its dots */
    NODE_INT,       /* none */
    NODE_FLOAT,     /* none */
    NODE_CHARACTER, /* none */
    NODE_STRING,    /* a NODE_TEXT, or the NODE_BLOCK of an interpolation, for each piece */
    NODE_TEXT,      /* none */
    NODE_LIST,      /* items between commas: a row of a block, or the inside of parentheses */
    NODE_BLOCK,     /* a NODE_LIST for each row, which a new line or semicolon ends */
    NODE_INSTANCE,  /* a name and a block, as in `array{1}` and `pet{}` */
    NODE_CALL,      /* a name and a list, as in `tuple(int, int)` */
    NODE_INDEX,     /* a name and a list in square brackets */
    NODE_ENTRY,     /* the two sides of `=>` */
    NODE_SETTING,   /* the two sides of `:=` */
    NODE_SUM,       /* the operands, each but the first with its `sign` */
    NODE_PRODUCT,   /* the operands, as in a sum */
    NODE_PREFIXED,  /* any of the five prefixes below, and then what they apply to */
    NODE_MINUS,
    NODE_PLUS,
    NODE_OPTION_OF,
    NODE_ARRAY_OF,
    NODE_MAP_OF,     /* the key */
    NODE_REFINEMENT, /* the variable, the base type, and a NODE_LIST of conditions */
    NODE_CONDITION,  /* the operands, with a NODE_TEXT for each comparison between them */
};

/* A type or a value. */
struct syntax_node {
    enum node_kind kind;
    char sign;
    struct location location;
    const char *text;                    /* of a name or number */
    const char *help;                    /* of an error, or NULL */
    const struct syntax_node *qualifier; /* the pieces of the path in `(path:)name`, or NULL */
    struct syntax_node *first, *last, *next;
    size_t count;
};

enum declaration_kind {
    DECLARATION_ERROR, /* `value` is the NODE_ERROR */
    DECLARATION_CLASS,
    DECLARATION_STRUCT,
    DECLARATION_ENUM,
    DECLARATION_UNION,
    DECLARATION_MODULE,
    DECLARATION_OTHER_TYPE, /* one that is not persistable; `type` is its keyword, and
                             * `members` are only its fields that are not `var` */
    DECLARATION_ALIAS,      /* `name := value`, where the value may be a type */
    DECLARATION_DATA, /* `name:type`, perhaps with a value: a field, variant, constant or root */
    DECLARATION_NAME, /* a name alone: an enum's value */
    DECLARATION_METHOD,
    DECLARATION_USING,  /* `value` lists the paths */
    DECLARATION_NATIVE, /* a <native> function: `members` are its parameters, `type` its result */
    DECLARATION_ATTRIBUTE, /* one that looks like a migration's, for the declaration after it;
                            * `type` is its word, and `value` its arguments */
};

/* A part that was not written is a NULL pointer, or a location with no source. */
struct declaration {
    enum declaration_kind kind;
    const char *name;
    const char *comment;
    struct location location; /* of the name */
    struct location var, parameters, bases;
    const struct syntax_node *name_specifiers, *specifiers;
    const struct syntax_node *type, *value;
    struct declaration *members;
    struct declaration *next;
    bool must_parse; /* it may hold save data, so any syntax error in it has been reported */
};

struct declaration_list {
    struct declaration *first, *last;
};

/* Returns a location from the start of `first` to the end of `last`. */
static inline struct location location_join(struct location first, struct location last)
{
    if (last.offset + last.size > first.offset + first.size)
        first.size = last.offset + last.size - first.offset;
    return first;
}

static inline struct location location_after(struct location location)
{
    return (struct location){location.source, location.offset + location.size, 0};
}

/* Whether the node is this one word, with no qualifier and no dots. */
bool node_is_word(const struct syntax_node *node, const char *word);

const struct syntax_node *without_parentheses(const struct syntax_node *node);

/* Whether it declares a persistable class, struct, enum or union. */
bool declares_persistable(const struct declaration *declaration);

/* The NODE_ERROR of a declaration that did not parse, or NULL. */
const struct syntax_node *declaration_error(const struct declaration *declaration);

/* The rest are for the grammar's actions. Those that take two pools put only text in `pool`. */

struct syntax_node *node_branch(struct pool *pool, enum node_kind kind, struct location location);

/* Makes a node that holds the text at its location. */
struct syntax_node *node_leaf(struct pool *nodes, struct pool *pool, enum node_kind kind,
                              struct location location);

/* Returns the parent, which now reaches to the end of the child. */
struct syntax_node *node_append(struct syntax_node *parent, struct syntax_node *child);

/* Adds an operand to `left` if that is a chain of this kind, and else to a new chain. */
struct syntax_node *node_chain(struct pool *pool, enum node_kind kind, struct syntax_node *left,
                               char sign, struct syntax_node *right);

struct declaration *declaration_new(struct pool *pool, struct location location);
struct declaration *declaration_named(struct pool *nodes, struct pool *pool, struct location name,
                                      const char *comment, const struct syntax_node *specifiers);
struct declaration *declare(struct declaration *head, enum declaration_kind kind,
                            const struct syntax_node *type, const struct syntax_node *value);
struct declaration_list declaration_append(struct declaration_list list, struct declaration *item);

#endif
