/* Gives out C names, and refuses to give one twice. */
#include "emit/names.h"

#include <string.h>

#include "core/record/layout.h"
#include "emit/accessors.h"
#include "emit/functions.h"
#include "emit/reserved.h"
#include "model/spell.h"

/* Something in the schema that needs names. */
struct claimant {
    const char *kind;
    const char *owner; /* the type that it is a field or value of, or NULL */
    const char *name;
    struct location location;
    bool has_clashed;
};

struct namer {
    struct pool *pool;
    struct report *report;
    const char *prefix;
    struct table reserved;
    struct table globals;
};

static const char *describe(struct pool *pool, const struct claimant *claimant)
{
    return pool_format(pool, "the %s %s%s%s", claimant->kind,
                       claimant->owner ? claimant->owner : "", claimant->owner ? "." : "",
                       claimant->name);
}

static void report_clash(struct namer *namer, const char *c_name, struct claimant *first,
                         struct claimant *second)
{
    const struct location location = second->location.source ? second->location : first->location;
    if (second->has_clashed)
        return;
    second->has_clashed = true;
    report_error(namer->report, location, "%s and %s both need the C name %s",
                 describe(namer->pool, first), describe(namer->pool, second), c_name)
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
        table_set(namer->pool, scope, c_name, claimant);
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

/* C++ lets no member hide a type that its struct uses, and an enum's count is a macro. */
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

static struct claimant *new_claimant(struct namer *namer, const char *kind, const char *owner,
                                     const char *name, struct location location)
{
    struct claimant *const claimant = NEW(namer->pool, struct claimant);
    *claimant = (struct claimant){kind, owner, name, location, false};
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

static const char *stem_of_container(struct pool *pool, const struct lowered_type *node)
{
    struct text stem = text_new(pool);
    const uint8_t kind = node->table.kind;
    if (kind == SVL_TYPE_TUPLE)
        text_format(&stem, "tuple%u", (unsigned)node->table.count);
    else
        text_add(&stem, kind == SVL_TYPE_OPTION  ? "option"
                        : kind == SVL_TYPE_ARRAY ? "array"
                                                 : "map");
    for (size_t i = 0; i < node->table.count; i++)
        text_format(&stem, "%s%s",
                    i == 0                 ? "_of_"
                    : kind == SVL_TYPE_MAP ? "_to_"
                                           : "_",
                    node_part(node, i)->stem);
    return stem.data;
}

static void claim_functions(struct namer *namer, const char *c_name,
                            const struct function *functions, struct claimant *claimant)
{
    if (functions == functions_of_records())
        claim_global(namer, c_name, "descriptor", claimant);
    for (; functions->suffix; functions++)
        claim_global(namer, c_name, functions->suffix, claimant);
}

static void name_enum_values(struct namer *namer, struct lowered_type *node)
{
    node->members = pool_allocate(namer->pool, node->table.count, sizeof *node->members);
    for (size_t i = 0; i < node->table.count; i++) {
        const struct field *const value = &node->definition->fields[i];
        bool is_taken = strcmp(value->name, "count") == 0;
        for (const struct function *function = functions_of_node(node); function->suffix;
             function++)
            is_taken = is_taken || strcmp(value->name, function->suffix) == 0;
        node->members[i] =
            claim_global(namer, node->c_name,
                         is_taken ? pool_format(namer->pool, "%s_", value->name) : value->name,
                         new_claimant(namer, "enum value", node->definition->name, value->name,
                                      value->location));
    }
}

static void name_node(struct namer *namer, struct lowered_type *node)
{
    static const char *const scalars[] = {"int64_t", "double",   "bool",
                                          "uint8_t", "uint32_t", "svl_string"};
    struct pool *const pool = namer->pool;
    const uint8_t kind = node->table.kind;
    if (kind < SVL_TYPE_ENUM) {
        node->stem = svl_scalar_type(kind)->name;
        node->c_name = scalars[kind];
        return;
    }
    const char *const shown =
        node->definition ? name_show(pool, node->definition->name) : type_show(pool, node->type);
    /* A clash with a built-in type is reported at the other thing, which is in the user's files. */
    struct claimant *const claimant =
        node->definition && node->definition->is_builtin
            ? new_claimant(namer, "built-in type", NULL, shown, (struct location){0})
            : new_claimant(namer, "type", NULL, shown, node->location);
    node->stem = node->definition ? stem_of_name(pool, node->definition->name)
                                  : stem_of_container(pool, node);
    node->c_name = claim_global(namer, namer->prefix, node->stem, claimant);
    claim_functions(namer, node->c_name, functions_of_node(node), claimant);
    if (kind == SVL_TYPE_MAP)
        claim_global(namer, node->c_name, "entry", claimant);
    if (kind == SVL_TYPE_ENUM) {
        claim_global(namer, node->c_name, "count", claimant);
        name_enum_values(namer, node);
    }
}

static void name_root(struct namer *namer, struct lowered_root *root)
{
    struct claimant *const claimant =
        new_claimant(namer, "root", NULL, root->root->name, root->root->location);
    root->c_name =
        claim_global(namer, namer->prefix, stem_of_name(namer->pool, root->root->name), claimant);
    claim_functions(namer, root->c_name, functions_of_records(), claimant);
    for (size_t i = 0; accessor_suffix(i); i++)
        claim_global(namer, root->c_name, accessor_suffix(i), claimant);
}

static void name_members(struct namer *namer, struct lowered_type *node)
{
    struct pool *const pool = namer->pool;
    struct table scope = {0};
    node->members = pool_allocate(pool, node->table.count, sizeof *node->members);
    if (node->table.kind == SVL_TYPE_CLASS)
        claim(
            namer, &scope, "unknown_",
            new_claimant(namer, "unknown fields of", NULL, node->definition->name, node->location));
    for (size_t i = 0; i < node->table.count; i++) {
        const struct field *const field = node->definition ? &node->definition->fields[i] : NULL;
        node->members[i] = !field
                               ? pool_format(pool, "_%zu", i)
                               : claim_member(namer, &scope, field->name,
                                              new_claimant(namer, "field", node->definition->name,
                                                           field->name, field->location));
    }
}

static void check_options(const struct emit_options *options, struct report *report)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    const char *const prefix = options->prefix;
    bool is_includable = options->name[0] != '\0' && !strpbrk(options->name, "/\\\"'?*");
    for (const char *at = options->name; *at; at++)
        is_includable = is_includable && (uint8_t)*at >= ' ';
    if (!is_includable)
        report_error(report, (struct location){0}, "`%s` cannot be the name of the generated files",
                     options->name)
            ->help = "give a name with no folder, quotes or wildcards; --out chooses the folder";
    else if (prefix[strspn(prefix, letters)] != '\0' || !memchr(letters, prefix[0], 52))
        report_error(report, (struct location){0}, "`%s` cannot be the prefix of C names", prefix)
            ->help = "set --prefix, or `prefix` in savelore.yaml, to letters, digits and `_`, "
                     "starting with a letter";
    else if (strncmp(prefix, "svl", 3) == 0 || strncmp(prefix, "SVL", 3) == 0)
        report_error(report, (struct location){0},
                     "the prefix `%s` is kept for Savelore's own names", prefix);
}

const struct program *name_program(struct lowered *lowered, const struct emit_options *options,
                                   struct report *report)
{
    struct pool *const pool = report->pool;
    const size_t errors = report->error_count;
    struct namer namer = {pool, report, options->prefix, reserved_words(pool), {{0}}};
    struct program *const program = NEW(pool, struct program);
    *program = (struct program){lowered, options->name, options->prefix,
                                pool_allocate(pool, lowered->node_count, sizeof *program->hooks)};
    check_options(options, report);
    claim_global(&namer, options->prefix, "migrations",
                 new_claimant(&namer, "table of", NULL, "migrations", (struct location){0}));
    claim_global(&namer, options->prefix, "schema",
                 new_claimant(&namer, "list of", NULL, "roots", (struct location){0}));
    for (size_t i = 0; i < lowered->node_count; i++)
        name_node(&namer, lowered->nodes[i]);
    for (size_t i = 0; i < lowered->root_count; i++)
        name_root(&namer, &lowered->roots[i]);

    struct table hooks = {0};
    for (size_t i = 0; i < lowered->node_count; i++) {
        struct lowered_type *const node = lowered->nodes[i];
        if (node->table.kind >= SVL_TYPE_TUPLE)
            name_members(&namer, node);
        if (node->table.version)
            program->hooks[i] =
                claim_member(&namer, &hooks, node->stem, table_get(&namer.globals, node->c_name));
    }
    return report->error_count == errors ? program : NULL;
}
