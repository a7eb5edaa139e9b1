/* Prints type tables as layout text, which layout.h describes. */
#ifndef SVL_CORE_RECORD_LAYOUT_PRINT_H
#define SVL_CORE_RECORD_LAYOUT_PRINT_H

#include <savelore/internal/tables.h>

#include "core/base/name_table.h"

/* Text that grows in an arena, with a NUL after it. `failed` remembers a lack of memory, so that a
 * caller checks only once. */
typedef struct svl_printer {
    svl_buffer text;
    bool failed;
} svl_printer;

svl_printer svl_printer_new(svl_arena *arena);
void svl_print(svl_printer *printer, const char *text);

/* These put `primes` apostrophes after the name of each class, struct and enum. A shape is a named
 * type's line without its version, its retired fields or the newline. A union's has no variant yet.
 */
void svl_print_name(svl_printer *printer, const svl_type *type, uint32_t primes);
void svl_print_type(svl_printer *printer, const svl_type *type, uint32_t primes);
void svl_print_field(svl_printer *printer, const svl_field *field, uint32_t primes);
void svl_print_shape(svl_printer *printer, const svl_type *type, uint32_t primes);

/* Spells a type for a message, cut short if it is long. Returns `text`. */
const char *svl_type_spell(const svl_type *type, char *text, size_t size);

/* The named and sized types that a type can hold, in the order of their lines. */
typedef struct svl_closure {
    const svl_type **types;
    size_t count;
    svl_name_table names;
} svl_closure;

/* Prints the layout of one of this build's types and fills `named`, which starts as `{0}`. Gives up
 * with SVL_TOO_LARGE soon after `limit` bytes. */
svl_status svl_print_layout(svl_printer *printer, const svl_type *type, size_t limit,
                            svl_closure *named, svl_arena *arena);

#endif
