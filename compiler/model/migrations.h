/* The migrations that a class declares: `@from`, `@legacy` and `@moved` on its fields, and `@step`
 * on its Version. */
#ifndef MODEL_MIGRATIONS_H
#define MODEL_MIGRATIONS_H

#include "model/schema.h"

/* The index of a class's field, then of a field in that one, and so on. */
struct path {
    const uint32_t *steps;
    size_t count;
};

/* A function that the game writes in C. */
struct native {
    const char *name; /* with its module path */
    struct field *parameters;
    size_t parameter_count;
    const struct type *result;
    const char *comment;
    struct location location;
};

enum operation {
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_NEGATE,
    /* These three are not written. */
    OPERATION_TO_FLOAT, /* stands on an int that is multiplied by a float */
    OPERATION_WIDEN,    /* reads a sized number as an int or a float */
    OPERATION_CLAMP,    /* brings an int or a float into the range of the expression's type */
    OPERATION_QUOTIENT,
    OPERATION_MOD,
    OPERATION_FLOOR,
    OPERATION_ROUND,
};

struct expression {
    enum {
        EXPRESSION_CONSTANT,
        EXPRESSION_PATH,
        EXPRESSION_OPERATION,
        EXPRESSION_CALL,
    } kind;
    const struct type *type;
    const struct value *constant;
    struct path path;
    enum operation operation;
    const struct native *native;
    const struct expression **operands; /* of an operation or a call */
    size_t operand_count;
};

/* What stands between the parentheses of a `@from`, `@legacy` or `@moved`. */
struct formula {
    const struct expression *expression; /* NULL if it is from a lock, which keeps only the text */
    const char *text; /* for messages; if it is from a lock, it has stored names */
    /* The other fields that it reads, each once. A path that leads into a struct ends there. */
    struct path *reads;
    size_t read_count;
    struct location location;
};

struct step {
    int64_t version; /* that it leads to */
    const char *name;
    struct location location;
};

/* One way in which a load fills a field: a `@from`, or a `@moved` from its old field to the new. */
struct migration {
    const struct field *field; /* the one that has the attribute */
    const struct formula *formula;
    bool is_move;
    struct path target;
    const struct path *reads;
    size_t read_count;
};

struct migrations {
    struct migration *items;
    size_t count;
};

/* Lists a class's migrations, in the order of their fields. */
struct migrations migrations_of(struct pool *pool, const struct definition *definition);

/* Whether any of its fields has `@from`, `@legacy` or `@moved`. */
bool has_field_migrations(const struct definition *definition);
bool schema_has_field_migrations(const struct schema *schema);

/* Returns the step that leads to this version, or NULL. */
const struct step *definition_find_step(const struct definition *definition, int64_t version);

/* The path to one of the definition's own fields. */
struct path path_to(struct pool *pool, const struct definition *definition,
                    const struct field *field);

/* Returns the field that the path's first `count` steps lead to. `count` is 1 or more. */
const struct field *path_field(const struct schema *schema, const struct definition *definition,
                               struct path path, size_t count);

bool path_starts_with(struct path path, struct path start);

/* Whether the formula, which may be NULL, is known to be written as a call of a native function. */
bool formula_is_call(const struct formula *formula);

/* Adds a path to what the formula of the field at `own` reads. */
void formula_add_read(struct pool *pool, const struct schema *schema,
                      const struct definition *definition, size_t own, struct formula *formula,
                      struct path path);

/* Whether `@moved` can take a value of the type `old` to the type `now`, and back. */
bool type_is_wider(const struct schema *schema, const struct type *old, const struct type *now);

/* Spells a path or an expression of this class as Verse. With `is_stored`, it has stored names and
 * the canonical spelling of constants. The lock records that text, so it must never change. */
const char *path_spell(struct pool *pool, const struct schema *schema,
                       const struct definition *definition, struct path path, bool is_stored);
const char *expression_spell(struct pool *pool, const struct schema *schema,
                             const struct definition *definition,
                             const struct expression *expression, bool is_stored);

/* The text that a lock records for a formula, or "" for NULL. */
const char *formula_record(struct pool *pool, const struct schema *schema,
                           const struct definition *definition, const struct formula *formula);

/* The word that calls an operation, such as "Quotient", or else its sign. */
const char *operation_word(enum operation operation);

/* Spells a field's migration attributes, each with a space after it. It gives "" for none. */
const char *attributes_show(struct pool *pool, const struct field *field);

#endif
