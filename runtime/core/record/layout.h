/* A record's layout: the text that names its types, and that text as tables.
 *
 *     player_profile                           the record's type
 *     class player_profile @1 Version:int Pets:[]pet -HP
 *     class pet Name:string Mood:mood          a line for each type that it can hold
 *     enum mood Calm Rowdy
 *     carried                                  the rest is only for fields the writer did not know
 *     class pet Name:string Mood:mood Bond:int a further shape
 *     enum mood Sleepy                         further values
 *
 * docs/formats.md has the grammar. */
#ifndef SVL_CORE_RECORD_LAYOUT_H
#define SVL_CORE_RECORD_LAYOUT_H

#include <savelore/internal/tables.h>

#include "core/base/name_table.h"

enum {
    SVL_MAX_SHAPES = 256
};

/* One line. Every named type of a parsed layout is the `type` of its name's first line. */
typedef struct svl_line {
    svl_type type; /* on an enum's first line, with the values of all its lines */
    uint32_t index;
    uint32_t own_count;       /* of fields or values on this line alone */
    uint32_t shape_count;     /* on a first line: the lines of this name */
    struct svl_line **shapes; /* on a first line: those, itself first */
    svl_version version;
} svl_line;

typedef struct svl_layout {
    struct svl_layout *next; /* in its arena */
    const char *text;        /* with a NUL after it */
    size_t size;
    const svl_type *root;
    svl_line *lines;
    uint32_t line_count;
    svl_name_table names; /* to first lines */
} svl_layout;

static inline const svl_line *svl_line_of(const svl_type *parsed)
{
    return (const svl_line *)parsed;
}

/* Parses the text into the arena, unless the arena already holds it. */
svl_status svl_layout_parse(const char *text, size_t size, const svl_layout **layout,
                            svl_arena *arena, svl_error *error);

/* The type of a kind up to SVL_TYPE_STRING. */
const svl_type *svl_scalar_type(uint32_t kind);

/* The payload form of an enum's value for a build that does not list it. */
uint32_t svl_enum_hash(const char *name);

/* Whether the two are spelled alike and name the same kinds. The primes that keep a carried type
 * apart from another of its name do not count. */
bool svl_type_matches(const svl_type *a, const svl_type *b);

/* Text that grows in an arena, with a NUL after it. A lack of memory is remembered, to be checked
 * once. */
typedef struct svl_printer {
    svl_buffer text;
    bool failed;
} svl_printer;

svl_printer svl_printer_new(svl_arena *arena);
void svl_print(svl_printer *printer, const char *text);

/* These put `primes` after each name of a type. */
void svl_print_name(svl_printer *printer, const svl_type *type, uint32_t primes);
void svl_print_type(svl_printer *printer, const svl_type *type, uint32_t primes);
void svl_print_field(svl_printer *printer, const svl_field *field, uint32_t primes);

/* A named type's line with no version, retired fields or end. */
void svl_print_shape(svl_printer *printer, const svl_type *type, uint32_t primes);

/* A type for a message, cut short if it is long. Returns `text`. */
const char *svl_type_spell(const svl_type *type, char *text, size_t size);

/* The named types that a build's own type can hold, in the order of their lines. */
typedef struct svl_closure {
    const svl_type **types;
    size_t count;
    svl_name_table names;
} svl_closure;

/* Prints the layout of a build's own type and fills `closure`, which starts as `{0}`. Gives up with
 * SVL_TOO_LARGE soon after `limit` bytes. */
svl_status svl_print_layout(svl_printer *printer, const svl_type *type, size_t limit,
                            svl_closure *closure, svl_arena *arena);

#endif
