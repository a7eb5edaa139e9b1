/* Gives out C names. It avoids those that C, C++ and common system headers have taken, and refuses
 * to give one twice. */
#include "emit/names.h"

#include <string.h>

#include "emit/functions.h"
#include "model/migrations.h"
#include "model/names.h"
#include "model/spell.h"

/* Something in the schema that claims C names, as an error about a clash describes it. */
struct claimant {
    const char *noun;   /* such as "field" */
    const char *parent; /* the type that it is a field or value of, or NULL */
    const char *name;
    struct location location;
    bool has_clashed;
};

struct namer {
    struct pool *pool;
    struct report *report;
    const struct schema *schema;
    const char *prefix;
    struct table reserved;
    struct table globals;
    struct pool claims; /* holds the claimants and their tables, which the program outlives */
};

/* These are the keywords, and the macros and types that looks_like_macro does not cover. Adding one
 * renames generated names, so add only a name whose generated code did not compile before. */
static const char *const reserved_lists[] = {
    /* C, to C23, with GNU's and Microsoft's additions */
    "alignas alignof asm auto bool break case cdecl char complex const constexpr continue default "
    "do double else enum extern false float for fortran goto if imaginary inline int long noreturn "
    "nullptr register restrict return short signed sizeof static static_assert struct switch "
    "thread_local true typedef typeof typeof_unqual union unsigned void volatile while",
    /* C++, to C++26 */
    "and and_eq bitand bitor catch char16_t char32_t char8_t class co_await co_return co_yield "
    "compl concept const_cast consteval constinit contract_assert decltype delete dynamic_cast "
    "explicit export friend mutable namespace new noexcept not not_eq operator or or_eq private "
    "protected public reinterpret_cast requires static_cast template this throw try typeid "
    "typename using virtual wchar_t xor xor_eq",
    /* What generated structs use */
    "int64_t size_t uint32_t uint8_t",
    /* Compilers' own macros */
    "i386 linux mips powerpc sparc unix AVR PPC",
    /* The C library and POSIX */
    "environ errno h_addr h_errno math_errhandling s6_addr sa_handler sa_sigaction si_addr si_band "
    "si_pid si_status si_uid si_value st_atime st_ctime st_mtime stderr stdin stdout L_ctermid "
    "L_cuserid L_tmpnam P_tmpdir E2BIG EADV EBADE EBADF EBADR EBUSY ECOMM EDOM EFBIG EIDRM "
    "EINTR EIO ELAST ELOOP ENOSR ENXIO EOF EPERM EPIPE EROFS ESRCH ETIME EXDEV HUGE HZ I NAN NBBY "
    "NGREG NODEV NSIG NULL NZERO PLOSS SIGIO SING SNAN SNANF SNANL TLOSS WEOF",
    /* termios.h */
    "B0 B50 B75 B110 B134 B150 B200 B300 B600 B1200 B1800 B2400 B4800 B9600 BS0 BS1 BSDLY CBAUD "
    "CBRK CEOF CEOL CEOT CINTR CKILL CMIN CQUIT CR0 CR1 CR2 CR3 CRDLY CREAD CS5 CS6 CS7 CS8 "
    "CSIZE CSTOP CSUSP CTIME ECHO ECHOE ECHOK EXTA EXTB FF0 FF1 FFDLY HUPCL ICRNL IGNCR INLCR "
    "INPCK ISIG IUCLC IUTF8 IXANY IXOFF IXON NCC NCCS NL0 NL1 NLDLY OCRNL OFDEL OFILL OLCUC "
    "ONLCR ONOCR OPOST TAB0 TAB1 TAB2 TAB3 TCION TCOON VEOF VEOL VEOL2 VINTR VKILL VMIN VQUIT "
    "VSTOP VSUSP VSWTC VT0 VT1 VTDLY VTIME XCASE XTABS",
    /* windows.h */
    "exception_info far hyper interface max min near pascal s_addr s_host s_imp s_net small CDECL "
    "CMAPI CONST ERROR FALSE FALT FAR GHND GPTR HTTOP HUGEP IDNO IDOK IDYES IN LHND LPTR NEAR "
    "NTAPI OUT PURE THIS TRUE VOID WIN32 WIN64 WINNT",
    /* Functions that windows.h defines as macros, if their names could be those of fields */
    "ChangeMenu DialogBox DrawState DrawText GetMessage GetObject LoadCursor LoadIcon LoadImage "
    "LoadMenu LogonUser MessageBox OpenEvent PlaySound PostMessage ReportEvent SearchPath "
    "SendMessage TextOut",
    /* Macros that games' builds define */
    "DEBUG",
};

static struct table reserved_words(struct pool *pool)
{
    struct table words = {0};
    for (size_t i = 0; i < COUNT_OF(reserved_lists); i++) {
        for (const char *at = reserved_lists[i]; *at; at += strspn(at, " ")) {
            const size_t size = strcspn(at, " ");
            table_set(pool, &words, pool_copy(pool, at, size), at);
            at += size;
        }
    }
    return words;
}

/* windows.h alone has some 20,000 macros in capitals, and each version has more. So every name in
 * capitals is avoided, except for the short ones that games use, such as XP and UUID. */
bool looks_like_macro(const char *name)
{
    const size_t size = strlen(name);
    if (name[0] == '_')
        return name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z');
    if (strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == size)
        return size >= 6 || strchr(name, '_') != NULL;
    return strncmp(name, "svl_", 4) == 0 ||
           ((strncmp(name, "PRI", 3) == 0 || strncmp(name, "SCN", 3) == 0) && name[3] >= 'a');
}

static void report_clash(struct namer *namer, const char *c_name, struct claimant *first,
                         struct claimant *second)
{
    const struct location location = second->location.source ? second->location : first->location;
    if (second->has_clashed)
        return;
    second->has_clashed = true;
    report_error(namer->report, location, "the %s %s and the %s %s both need the C name %s",
                 first->noun, qualified_name(namer->pool, first->parent, first->name), second->noun,
                 qualified_name(namer->pool, second->parent, second->name), c_name)
        ->help = "rename one of them; if it is published, record that under `renamed` in "
                 "savelore.yaml";
}

static const char *claim(struct namer *namer, struct table *scope, const char *c_name,
                         struct claimant *claimant)
{
    struct claimant *const other = table_get(scope, c_name);
    if (other)
        report_clash(namer, c_name, other, claimant);
    else
        table_set(&namer->claims, scope, c_name, claimant);
    return c_name;
}

static const char *claim_global(struct namer *namer, const char *start, const char *end,
                                struct claimant *claimant)
{
    const char *c_name = pool_format(namer->pool, "%s_%s", start, end);
    if (table_get(&namer->reserved, c_name))
        c_name = pool_format(namer->pool, "%s_", c_name);
    return claim(namer, &namer->globals, c_name, claimant);
}

/* A member may not share a global name: C++ lets no member hide a type that its struct uses, and
 * an enum's `_count` is a macro. */
static const char *claim_member(struct namer *namer, struct table *scope, const char *name,
                                struct claimant *claimant)
{
    if (table_get(&namer->reserved, name) || looks_like_macro(name))
        name = pool_format(namer->pool, "%s_", name);
    struct claimant *const global = table_get(&namer->globals, name);
    if (global)
        report_clash(namer, name, global, claimant);
    return claim(namer, scope, name, claimant);
}

static struct claimant *new_claimant(struct namer *namer, const char *noun, const char *parent,
                                     const char *name, struct location location)
{
    struct claimant *const claimant = NEW(&namer->claims, struct claimant);
    *claimant = (struct claimant){noun, parent, name, location, false};
    return claimant;
}

/* Verse has two types called vector3. The one that needs no `using` gets the plain name. */
static const char *stem_of_name(struct pool *pool, const char *name)
{
    if (strcmp(name, "/Verse.org/vector3") == 0)
        return "Verse_vector3";
    char *const stem = pool_string(pool, name[0] == '/' ? strrchr(name, '/') + 1 : name);
    for (char *dot = stem; (dot = strchr(dot, '.')) != NULL;)
        *dot = '_';
    return stem;
}

/* Gives a stem such as `int`, `map_of_string_to_pet` or `tuple2_of_int_float`. */
static const char *stem_of_expression(const struct namer *namer, const struct c_type *type)
{
    struct pool *const pool = namer->pool;
    const svl_type *const table = type->table;
    const char *const joint = table->kind == SVL_TYPE_MAP ? "_to_" : "_";
    struct text stem = text_new(pool);
    /* A project's own type keeps a name that it shares with a sized type. */
    if (svl_is_sized(table->kind) && schema_find(namer->schema, svl_kinds[table->kind].spelling))
        text_add(&stem, "Savelore_");
    text_add(&stem, svl_kinds[table->kind].spelling);
    if (table->kind == SVL_TYPE_TUPLE)
        text_format(&stem, "%u", (unsigned)table->count);
    for (size_t i = 0; i < table->count; i++)
        text_format(&stem, "%s%s", i == 0 ? "_of_" : joint, type->parts[i]->stem);
    return stem.data;
}

/* Gives the C type of a scalar, or NULL for a kind whose C types are generated. */
static const char *scalar_c_name(svl_type_kind kind)
{
    switch (kind) {
    case SVL_TYPE_INT:
        return "int64_t";
    case SVL_TYPE_FLOAT:
        return "double";
    case SVL_TYPE_LOGIC:
        return "bool";
    case SVL_TYPE_INT8:
        return "int8_t";
    case SVL_TYPE_INT16:
        return "int16_t";
    case SVL_TYPE_INT32:
        return "int32_t";
    case SVL_TYPE_CHAR:
    case SVL_TYPE_UINT8:
        return "uint8_t";
    case SVL_TYPE_UINT16:
        return "uint16_t";
    case SVL_TYPE_CHAR32:
    case SVL_TYPE_UINT32:
        return "uint32_t";
    case SVL_TYPE_UINT64:
        return "uint64_t";
    case SVL_TYPE_FLOAT32:
        return "float";
    case SVL_TYPE_STRING:
    case SVL_TYPE_BYTES:
        return "svl_string";
    case SVL_TYPE_UNION:
    case SVL_TYPE_ENUM:
    case SVL_TYPE_OPTION:
    case SVL_TYPE_ARRAY:
    case SVL_TYPE_MAP:
    case SVL_TYPE_TUPLE:
    case SVL_TYPE_STRUCT:
    case SVL_TYPE_CLASS:
        break;
    }
    return NULL;
}

const struct c_type *c_type_of(struct pool *pool, const struct program *program,
                               const struct type *type)
{
    const struct lowered_type *const lowered = lowered_find(pool, program->lowered, type);
    return lowered ? &program->types[lowered->index] : NULL;
}

const char *c_name_of(struct pool *pool, const struct program *program, const struct type *type)
{
    return type->form == TYPE_SCALAR ? scalar_c_name(type->scalar)
                                     : c_type_of(pool, program, type)->c_name;
}

static void claim_functions(struct namer *namer, const struct c_type *type,
                            struct claimant *claimant)
{
    if (type->descriptor)
        claim_global(namer, type->c_name, "descriptor", claimant);
    for (const struct function *function = functions_of(type); function->suffix; function++)
        claim_global(namer, type->c_name, function->suffix, claimant);
}

/* Names the constant for an enum's value or a union's variant. It gets an underscore if it would
 * be one of the type's functions, or end in one of the `others` that the type claims. */
static const char *claim_constant(struct namer *namer, const struct c_type *type,
                                  const char *const *others, struct claimant *claimant)
{
    const char *const name = claimant->name;
    bool is_taken = false;
    for (; *others; others++)
        is_taken = is_taken || strcmp(name, *others) == 0;
    for (const struct function *function = functions_of(type); function->suffix; function++)
        is_taken = is_taken || strcmp(name, function->suffix) == 0;
    return claim_global(namer, type->c_name,
                        is_taken ? pool_format(namer->pool, "%s_", name) : name, claimant);
}

static void name_enum_values(struct namer *namer, struct c_type *type, struct claimant *whole)
{
    static const char *const others[] = {"count", NULL};
    claim_global(namer, type->c_name, "count", whole);
    for (size_t i = 0; i < type->table->count; i++) {
        const struct field *const value = &type->definition->fields[i];
        type->members[i] = claim_constant(namer, type, others,
                                          new_claimant(namer, "enum value", type->definition->name,
                                                       value->name, value->location));
    }
}

static void name_variants(struct namer *namer, struct c_type *type, struct claimant *whole)
{
    static const char *const others[] = {"tag", "unknown", "descriptor", NULL};
    struct pool *const pool = namer->pool;
    type->item_name = claim_global(namer, type->c_name, "tag", whole);
    claim_global(namer, type->c_name, "unknown", whole);
    type->tags = pool_allocate(pool, type->table->count, sizeof *type->tags);
    for (size_t i = 0; i < type->table->count; i++) {
        const struct field *const variant = &type->definition->fields[i];
        struct claimant *const claimant = new_claimant(namer, "variant", type->definition->name,
                                                       variant->name, variant->location);
        type->tags[i] = claim_constant(namer, type, others, claimant);
        claim_global(namer, type->c_name, pool_format(pool, "set_%s", variant->name), claimant);
    }
}

static void name_type(struct namer *namer, struct c_type *type)
{
    struct pool *const pool = namer->pool;
    const struct definition *const definition = type->definition;
    const svl_type_kind kind = svl_kind_of(type->table);
    type->shown =
        definition ? name_show(pool, definition->name) : type_show(pool, type->lowered->expression);
    type->stem =
        definition ? stem_of_name(pool, definition->name) : stem_of_expression(namer, type);
    type->id = pool_format(pool, "%s_%s", namer->prefix, type->stem);
    type->c_name = scalar_c_name(kind);
    /* Only a schema that uses a sized type's C name avoids it, so that no released name changes. */
    if (svl_is_sized(kind))
        table_set(pool, &namer->reserved, type->c_name, type);
    if (type->c_name)
        return;
    /* A clash with a built-in type is reported at the other thing, which is in the user's files. */
    struct claimant *const claimant =
        definition && definition->is_builtin
            ? new_claimant(namer, "built-in type", NULL, type->shown, nowhere)
            : new_claimant(namer, "type", NULL, type->shown, type->lowered->location);
    type->c_name = claim_global(namer, namer->prefix, type->stem, claimant);
    claim_functions(namer, type, claimant);
    if (svl_is_container(kind))
        type->item_name = kind == SVL_TYPE_MAP
                              ? claim_global(namer, type->c_name, "entry", claimant)
                              : type->parts[0]->c_name;
    if (kind == SVL_TYPE_ENUM)
        name_enum_values(namer, type, claimant);
    if (kind == SVL_TYPE_UNION)
        name_variants(namer, type, claimant);
}

static void name_root(struct namer *namer, struct c_type *type)
{
    const struct root *const root = type->root;
    struct claimant *const claimant = new_claimant(namer, "root", NULL, root->name, root->location);
    type->c_name =
        claim_global(namer, namer->prefix, stem_of_name(namer->pool, root->name), claimant);
    claim_functions(namer, type, claimant);
    for (const struct function *accessor = accessors_of(root); accessor->suffix; accessor++)
        claim_global(namer, type->c_name, accessor->suffix, claimant);
}

static void name_members(struct namer *namer, struct c_type *type)
{
    const struct definition *const definition = type->definition;
    const svl_type_kind kind = svl_kind_of(type->table);
    struct table scope = {0};
    if (svl_stored_kind(type->table) == SVL_TYPE_CLASS)
        claim(
            namer, &scope, "unknown_",
            new_claimant(namer, "unknown fields of", NULL, definition->name, definition->location));
    for (size_t i = 0; i < lowered_part_count(type->lowered); i++) {
        const struct field *const field = definition ? &definition->fields[i] : NULL;
        if (field)
            type->members[i] =
                claim_member(namer, &scope,
                             field->is_legacy ? pool_format(namer->pool, "legacy_%s_", field->name)
                                              : field->name,
                             new_claimant(namer, kind == SVL_TYPE_UNION ? "variant" : "field",
                                          definition->name, field->name, field->location));
        else if (kind == SVL_TYPE_TUPLE)
            type->members[i] = pool_format(namer->pool, "_%zu", i);
        else if (kind == SVL_TYPE_MAP && i == 0)
            type->members[i] = "key";
        else
            type->members[i] = kind == SVL_TYPE_ARRAY ? "item" : "value";
    }
}

/* These come after all other names, and take underscores until they are free, so that a schema
 * that had a use for such a name keeps it. A member may share the name of a function. */
static void name_later_functions(struct namer *namer, struct c_type *type)
{
    struct pool *const pool = namer->pool;
    size_t count = 0;
    for (const struct function *function = later_functions_of(type); function->suffix; function++) {
        const char *name = pool_format(pool, "%s_%s", type->c_name, function->suffix);
        while (table_get(&namer->globals, name))
            name = pool_format(pool, "%s_", name);
        table_set(&namer->claims, &namer->globals, name, table_get(&namer->globals, type->c_name));
        PUSH(pool, type->later_suffixes, count, name + strlen(type->c_name) + 1);
    }
}

/* ---- The functions that a game defines ---- */

static void name_steps(struct namer *namer, struct c_type *type)
{
    const struct definition *const definition = type->definition;
    struct table named = {0};
    type->steps = pool_allocate(namer->pool, definition->step_count, sizeof *type->steps);
    for (size_t i = 0; i < definition->step_count; i++) {
        const struct step *const step = &definition->steps[i];
        type->steps[i] = table_get(&named, step->name);
        if (!type->steps[i])
            type->steps[i] = claim_global(
                namer, type->c_name, step->name,
                new_claimant(namer, "step", definition->name, step->name, step->location));
        table_set(namer->pool, &named, step->name, type->steps[i]);
    }
}

static void name_natives(struct namer *namer, struct program *program,
                         const struct expression *expression)
{
    struct pool *const pool = namer->pool;
    const struct native *const native = expression->native;
    for (size_t i = 0; i < expression->operand_count; i++)
        name_natives(namer, program, expression->operands[i]);
    if (!native || table_get(&program->natives_by_name, native->name))
        return;
    struct c_native *const function = NEW(pool, struct c_native);
    function->native = native;
    function->c_name =
        claim_global(namer, namer->prefix, stem_of_name(pool, native->name),
                     new_claimant(namer, "function", NULL, native->name, native->location));
    function->parameters = pool_allocate(pool, native->parameter_count, sizeof(char *));
    struct table scope = {0};
    for (size_t i = 0; i < native->parameter_count; i++) {
        const struct field *const parameter = &native->parameters[i];
        const char *const name = parameter->name;
        const bool is_taken =
            strcmp(name, "result") == 0 || strcmp(name, "arena") == 0 || strcmp(name, "error") == 0;
        function->parameters[i] =
            claim_member(namer, &scope, is_taken ? pool_format(pool, "%s_", name) : name,
                         new_claimant(namer, "parameter", native->name, name, parameter->location));
    }
    PUSH(pool, program->natives, program->native_count, function);
    table_set(pool, &program->natives_by_name, native->name, function);
}

static void name_game_functions(struct namer *namer, struct program *program, struct c_type *type)
{
    const struct definition *const definition = type->definition;
    if (definition->step_count > 0)
        name_steps(namer, type);
    for (size_t i = 0; definition->order && i < definition->field_count; i++) {
        if (definition->fields[i].from)
            name_natives(namer, program, definition->fields[i].from->expression);
        if (definition->fields[i].mirror)
            name_natives(namer, program, definition->fields[i].mirror->expression);
    }
}

/* ---- The whole program ---- */

/* Makes a c_type with no names yet for each lowered type. */
static struct c_type *unnamed_types(struct pool *pool, const struct lowered *lowered)
{
    struct c_type *const types = pool_allocate(pool, lowered->type_count, sizeof *types);
    for (size_t i = 0; i < lowered->type_count; i++) {
        struct c_type *const type = &types[i];
        type->lowered = lowered->types[i];
        type->table = &type->lowered->table;
        type->definition = type->lowered->definition;
        type->descriptor =
            lowered_has_descriptor(type->lowered) ? &type->lowered->descriptor : NULL;
        type->members = pool_allocate(pool, type->table->count, sizeof *type->members);
        type->parts = pool_allocate(pool, type->table->count, sizeof *type->parts);
        for (size_t j = 0; j < lowered_part_count(type->lowered); j++)
            type->parts[j] = &types[lowered_part(type->lowered, j)->index];
    }
    return types;
}

static void check_options(const struct emit_options *options, struct report *report)
{
    const char *const prefix = options->prefix;
    bool is_includable = options->name[0] != '\0' && !strpbrk(options->name, "/\\\"'?*");
    for (const char *at = options->name; *at; at++)
        is_includable = is_includable && (uint8_t)*at >= ' ';
    if (!is_includable)
        report_error(report, nowhere, "`%s` cannot be the name of the generated files",
                     options->name)
            ->help = "give a name with no folder, quotes or wildcards; --out chooses the folder";
    else if (!is_plain_name(prefix) || prefix[0] == '_')
        report_error(report, nowhere, "`%s` cannot be the prefix of C names", prefix)->help =
            "set --prefix, or `prefix` in savelore.yaml, to letters, digits and `_`, "
            "starting with a letter";
    else if (strncmp(prefix, "svl", 3) == 0 || strncmp(prefix, "SVL", 3) == 0)
        report_error(report, nowhere, "the prefix `%s` is kept for Savelore's own names", prefix);
}

const struct program *name_program(const struct lowered *lowered,
                                   const struct emit_options *options, struct report *report)
{
    struct pool *const pool = report->pool;
    const size_t errors = report->error_count;
    struct namer namer = {pool, report, lowered->schema, options->prefix,
                          .reserved = reserved_words(pool)};
    struct program *const program = NEW(pool, struct program);
    *program =
        (struct program){lowered, options->name, options->prefix, unnamed_types(pool, lowered),
                         .roots = pool_allocate(pool, lowered->root_count, sizeof *program->roots)};
    check_options(options, report);
    claim_global(&namer, options->prefix, "migrations",
                 new_claimant(&namer, "table of", NULL, "migrations", nowhere));
    claim_global(&namer, options->prefix, "schema",
                 new_claimant(&namer, "list of", NULL, "roots", nowhere));
    for (size_t i = 0; i < lowered->type_count; i++)
        name_type(&namer, &program->types[i]);
    for (size_t i = 0; i < lowered->root_count; i++) {
        program->roots[i] = program->types[lowered->roots[i].type->index];
        program->roots[i].root = lowered->roots[i].root;
        program->roots[i].descriptor = &lowered->roots[i].descriptor;
        name_root(&namer, &program->roots[i]);
    }
    for (size_t i = 0; i < lowered->type_count; i++)
        if (program->types[i].definition)
            name_game_functions(&namer, program, &program->types[i]);

    struct table hooks = {0};
    for (size_t i = 0; i < lowered->type_count; i++) {
        struct c_type *const type = &program->types[i];
        name_members(&namer, type);
        if (type->table->version)
            type->hook =
                claim_member(&namer, &hooks, type->stem, table_get(&namer.globals, type->c_name));
    }
    for (size_t i = 0; i < lowered->type_count; i++)
        name_later_functions(&namer, &program->types[i]);
    program->reserved = namer.reserved;
    pool_free(&namer.claims);
    return report->error_count == errors ? program : NULL;
}
