/* The parts of the evaluator, which evaluate.c drives. All follow resolver.h's rule about NULL. */
#ifndef RESOLVE_VALUES_H
#define RESOLVE_VALUES_H

#include "resolve/resolver.h"

/* Like evaluate, but a scalar or string may be of another kind than `wanted`. */
const struct value *evaluate_operand(struct resolver *resolver, const struct syntax_node *node,
                                     const struct type *wanted);

/* ---- values.c ---- */

/* Copies a value into the pool, unless it is too large or deep, or has a NULL item. Its items must
 * have come from here too. */
const struct value *value_new(struct resolver *resolver, struct value value, struct location where);

/* The type of a scalar or string, or NULL. */
const struct type *value_scalar_type(const struct value *value);

/* An array, or for a string its characters joined. */
const struct value *sequence_new(struct resolver *resolver, const struct type *type,
                                 const struct value **items, size_t count, struct location where);

/* The type of each item of an array or string, or NULL. */
const struct type *element_type(const struct type *type);

/* Whether a value of one type will do for the other, as a tuple does for an array. */
bool is_convertible(const struct type *from, const struct type *to);
const struct value *value_convert(struct resolver *resolver, const struct value *value,
                                  const struct type *to, struct location where);

/* ---- literals.c ---- */

const struct value *evaluate_int(struct resolver *resolver, const struct syntax_node *node,
                                 bool is_negated);
const struct value *evaluate_float(struct resolver *resolver, const struct syntax_node *node);
const struct value *evaluate_character(struct resolver *resolver, const struct syntax_node *node);
const struct value *evaluate_string(struct resolver *resolver, const struct syntax_node *node);

/* ---- operators.c ---- */

const struct value *evaluate_signed(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted);
const struct value *evaluate_chain(struct resolver *resolver, const struct syntax_node *node,
                                   const struct type *wanted);

/* ---- unsaved.c ---- */

/* Whether a name leads to a field of a constant whose type is not persistable. */
bool is_unsaved_field(struct resolver *resolver, const struct lookup *lookup);

/* The finished task of that field. The lookup keeps the names that come after the field's. */
const struct task *need_unsaved_field(struct resolver *resolver, const struct syntax_node *node,
                                      struct lookup *lookup, const struct type *wanted);

/* ---- mismatch.c: each reports, shows what to write, and returns NULL ---- */

const char *literal_help(struct resolver *resolver, const struct type *wanted);
const struct value *refuse_unparsed(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted);
const struct value *refuse_uncomputable(struct resolver *resolver, const struct syntax_node *node,
                                        const struct type *wanted, const char *hint);

/* `found` is the node's type, if it has one by itself. */
const struct value *refuse_mismatch(struct resolver *resolver, const struct syntax_node *node,
                                    const struct type *wanted, const struct type *found);

/* The field or enum value that `name` names. */
const struct field *find_member_or_refuse(struct resolver *resolver,
                                          const struct definition *definition,
                                          const struct syntax_node *name);

#endif
