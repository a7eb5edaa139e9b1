/* The one model of a schema. Source files and the lock both load into it; the comparison, the lock
 * writer and the emitter read it.
 *
 * Types and values refer to definitions by name, never by pointer, so that a lock can replace one
 * definition without touching those that use it. A name has its module path, as in "Bank.purse",
 * and holds only letters, digits, '_' and '.'. A built-in type's name is its domain and its own, as
 * in "/UnrealEngine.com/vector3" and "/Verse.org/color". */
#ifndef MODEL_SCHEMA_H
#define MODEL_SCHEMA_H

#include "core/record/sized.h"
#include "support/source.h"
#include "support/table.h"

/* How a type is written. This is not its kind, since a name may be of any named kind. */
enum type_form {
    TYPE_SCALAR, /* a word such as `int` or `uint16`; `[]char` becomes `string` */
    TYPE_NAMED,
    TYPE_OPTION,
    TYPE_ARRAY,
    TYPE_MAP,
    TYPE_TUPLE,
};

/* One end of a refinement type's range. An int's is never exclusive: `_X < 10` becomes `_X <= 9`.
 */
struct bound {
    bool is_set;
    bool is_exclusive;
    int64_t integer;
    double real;
};

/* A type expression, with aliases replaced by their targets. */
struct type {
    enum type_form form;
    svl_type_kind scalar;      /* for TYPE_SCALAR */
    const char *name;          /* of the definition, for TYPE_NAMED */
    const struct type **parts; /* the element; the key and the value; or a tuple's members */
    size_t part_count;
    /* These change neither how a value is stored nor its C type. */
    bool is_void;             /* an empty tuple that was written as `void` */
    struct bound least, most; /* of a refinement of int or float */
};

#define COLOR_TYPE "/Verse.org/color"

/* The module that holds the sized types. */
#define SAVELORE_MODULE "/Savelore"

/* The text of a default that a digest declares, but does not give. */
#define DIGEST_VALUE "external {}"

/* How tightly the outermost operator of some text binds, from the tightest. */
enum precedence {
    PRECEDENCE_NAME,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_SUM,
};

/* A computed default, which matches its field's type. An object lists only the fields that were
 * written out; the others take their own defaults. */
struct value {
    svl_type_kind kind;
    int64_t integer;       /* a whole number, logic or character; a uint64's bits */
    double real;           /* a float or float32; NaN is always the positive quiet one */
    const char *bytes;     /* a string or `bytes`, of `count` bytes */
    const char *type_name; /* of an enum, union or object */
    const char *name;      /* an enum's value; or a union's variant, whose payload is the item */
    const struct value **items; /* none or one in an option; key, value, key, value in a map */
    const char **field_names;   /* one for each item of an object */
    size_t count;               /* of items, or of a string's bytes */
    /* For a value that only Epic's engine can compute, its canonical text, as in `PiFloat * 2.0`.
     * Such a value has a `kind` and any `type_name`, but no contents: see engine_values.h. */
    const char *engine_text;
    enum precedence precedence; /* of that text */
};

/* A field of a class or struct; a variant of a union, which has no default; or a value of an enum,
 * which has no type either. */
struct field {
    const char *name;
    const char *stored_name; /* `name`, unless `renamed` in the config gives another */
    const struct type *type;
    const struct value *initial; /* the default, or NULL */
    const char *comment;         /* without `#`, and with '\n' between lines; or NULL */
    struct location location;    /* of the name */
    struct location type_location;
    /* A class's field may have these migrations: see migrations.h. */
    const struct formula *from;
    const struct formula *mirror; /* of `@legacy(...)` or `@moved`; NULL for a bare `@legacy` */
    bool is_legacy;
    bool is_moved;
};

struct definition {
    svl_type_kind kind;
    bool is_open;    /* an enum or union marked <open> */
    bool is_builtin; /* one of Verse's own, which every schema holds */
    const char *name;
    const char *stored_name;
    struct field *fields;
    size_t field_count;
    const char **retired; /* the stored names of a class's retired fields, sorted */
    size_t retired_count;
    struct step *steps; /* one for each version, from the first step's to the current */
    size_t step_count;
    const struct migration_order *order; /* if it has field migrations, and is not from a lock */
    const char *comment;
    struct location location;        /* of the name */
    const struct field_index *index; /* made by schema_finish, to find fields quickly */
};

struct root {
    const char *name;
    const char *stored_name;
    const struct type *type;
    bool is_session;     /* weak_map(session, t): never stored, compared or published */
    bool is_global;      /* the config lists it under `global` */
    bool is_paged;       /* the config lists it under `paged`, and it passes root_check_paging */
    size_t record_bytes; /* its size limit from the config; if it is paged, each entry's */
    const char *comment;
    struct location location; /* of the name */
    struct location type_location;
};

/* Verse's original limits, which hold where savelore.yaml sets none. */
enum {
    DEFAULT_ROOT_LIMIT = 2,
    DEFAULT_RECORD_BYTES = 131072,
};

/* In a finished schema, definitions and roots are sorted by name, so that nothing made from it
 * depends on the order of its files. */
struct schema {
    struct definition **definitions;
    size_t definition_count;
    struct root **roots;
    size_t root_count;
    struct table definitions_by_name;
    size_t record_bytes; /* the limit of a type that is no root's value */
};

/* A module of Verse's own persistable types, which are written in Verse under schemas/. */
struct builtin_module {
    const char *path;   /* as `using` names it */
    const char *prefix; /* that the names of its definitions start with */
    const char *text;
};

/* If two modules declare the same name and no `using` decides, the earlier module wins. */
extern const struct builtin_module builtin_modules[];
extern const size_t builtin_module_count;

/* Returns an empty schema, without even the built-in types: see schema_add_builtins. */
struct schema *schema_new(struct pool *pool);

/* Returns false, and adds nothing, if the schema has a definition of that name. */
bool schema_add_definition(struct pool *pool, struct schema *schema, struct definition *definition);
void schema_add_root(struct pool *pool, struct schema *schema, struct root *root);

/* Sorts the definitions and roots, and indexes the fields. Call it after the last addition. */
void schema_finish(struct pool *pool, struct schema *schema);

/* Each gives NULL if there is none of that name. Roots are found only in a finished schema. */
struct definition *schema_find(const struct schema *schema, const char *name);
struct root *schema_find_root(const struct schema *schema, const char *name);
struct field *definition_find_field(const struct definition *definition, const char *name);

/* Returns a class's `Version:int` field, or NULL. The field need not have a default. */
const struct field *definition_version_field(const struct definition *definition);

/* The default of that field, which is the class's current version; or 0. */
int64_t definition_version(const struct definition *definition);

/* The definition that a type names, or NULL if it is not TYPE_NAMED. */
struct definition *type_definition(const struct schema *schema, const struct type *type);

/* The kind of a type's values. The schema must hold the definition that the type names, if any. */
svl_type_kind type_kind(const struct schema *schema, const struct type *type);

/* Whether two types have one form and, if scalars, one kind. Names and parts are not compared. */
static inline bool type_same_form(const struct type *a, const struct type *b)
{
    return a->form == b->form && a->scalar == b->scalar;
}

static inline bool type_is_scalar(const struct type *type, svl_type_kind kind)
{
    return type->form == TYPE_SCALAR && type->scalar == kind;
}

static inline bool type_is_sized(const struct type *type)
{
    return type->form == TYPE_SCALAR && svl_is_sized(type->scalar);
}

/* The kind that Verse itself has for a sized kind's values. Any other kind is returned as it is. */
static inline svl_type_kind unsized_kind(svl_type_kind kind)
{
    return svl_is_integer(kind)  ? SVL_TYPE_INT
           : svl_is_real(kind)   ? SVL_TYPE_FLOAT
           : svl_is_string(kind) ? SVL_TYPE_STRING
                                 : kind;
}

/* These return the scalar type of a kind, of one of Verse's words such as `int`, or of a name in
 * SAVELORE_MODULE such as `uint16`; or else NULL. */
const struct type *scalar_type(svl_type_kind kind);
const struct type *scalar_named(const char *word);
const struct type *sized_type_named(const char *word);

/* Returns the type as records and C have it: with no bounds, and with `tuple()` for `void`. */
const struct type *type_as_stored(struct pool *pool, const struct type *type);

/* Returns the type or its first part that is sized, or NULL. It does not look into definitions. */
const struct type *type_find_sized(const struct type *type);

/* Named types are equal if their names are. Bounds do not count, and `void` equals `tuple()`. */
bool type_equal(const struct type *a, const struct type *b);

#endif
