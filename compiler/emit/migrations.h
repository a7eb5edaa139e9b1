/* The C for a schema's field migrations and declared steps. */
#ifndef EMIT_MIGRATIONS_H
#define EMIT_MIGRATIONS_H

#include "emit/names.h"
#include "emit/printer.h"

/* A native function takes scalars, strings, bytes and enums by value, and the rest by pointer. */
bool is_passed_by_value(const struct program *program, const struct type *type);

/* The C signatures of the functions that the game defines. */
const char *native_signature(struct pool *pool, const struct program *program,
                             const struct c_native *function);
const char *step_signature(struct pool *pool, const struct c_type *type, const char *c_name);

/* Declares, in the header, the native functions and steps that the game has to define. */
void declare_game_functions(struct printer *out, const struct program *program);

/* Defines svlg_step_TYPE, which calls the step that a migration is at. */
void define_steps(struct printer *out, const struct c_type *type);

/* Defines a function for each of a class's expressions, and its lists of formulas. */
void define_formulas(struct printer *out, const struct program *program, const struct c_type *type);

/* Prints the members that an svl_formula_type has after the type's own. */
void emit_formula_members(struct printer *out, const struct c_type *type);

#endif
