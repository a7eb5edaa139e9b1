/* The order of the steps from text to a schema. Each goes on after errors, with what is sound. */
#include "resolve/load.h"

#include <stdlib.h>
#include <string.h>

#include "model/validate.h"
#include "resolve/resolver.h"
#include "support/bounds.h"

static bool declares(const struct symbol *symbol, enum declaration_kind kind)
{
    return symbol->task.declaration->kind == kind;
}

/* A declaration that does not parse, or repeats a name, matters only if the schema needs it. */
static void report_needed(struct resolver *resolver, const struct symbol *symbol)
{
    const struct declaration *const declaration = symbol->task.declaration;
    if (!symbol->original->is_needed)
        return;
    if (symbol != symbol->original)
        report_repeated(resolver->report, declaration->name, declaration->location,
                        symbol->original->task.declaration->location);
    else if (declaration_error(declaration) && !declaration->is_watched)
        report_syntax_error(resolver->report, declaration_error(declaration));
}

static struct schema *resolve_all(struct namespace *names)
{
    struct report *const report = names->report;
    struct schema *const schema = schema_new(report->pool);
    struct resolver resolver = {
        .pool = report->pool, .report = report, .schema = schema, .names = names};
    struct symbol *const *const symbols = names->symbols;
    const size_t count = names->symbol_count;
    for (size_t i = 0; i < count; i++)
        if (declares(symbols[i], DECLARATION_CLASS) || declares(symbols[i], DECLARATION_STRUCT) ||
            declares(symbols[i], DECLARATION_ENUM))
            declare_definition(&resolver, symbols[i], schema);
    for (size_t i = 0; i < count; i++) {
        if (symbols[i]->definition)
            resolve_members(&resolver, symbols[i]);
        else if (declares(symbols[i], DECLARATION_DATA))
            add_stored_root(&resolver, symbols[i], schema);
    }
    schema_finish(report->pool, schema); /* so that defaults find fields quickly */
    for (size_t i = 0; i < count; i++)
        if (symbols[i]->definition)
            resolve_defaults(&resolver, symbols[i]);
    for (size_t i = 0; i < count; i++)
        report_needed(&resolver, symbols[i]);
    const size_t stored_roots = schema->root_count;
    for (size_t i = 0; i < count; i++)
        if (declares(symbols[i], DECLARATION_DATA))
            add_session_root(&resolver, symbols[i], schema);
    if (schema->root_count > stored_roots)
        schema_finish(report->pool, schema);
    return schema;
}

static int compare_places(const struct location *a, const struct location *b)
{
    const int paths = strcmp(a->source ? a->source->path : "", b->source ? b->source->path : "");
    return paths != 0 ? paths : (a->offset > b->offset) - (a->offset < b->offset);
}

static int compare_diagnostics(const void *a, const void *b)
{
    const struct diagnostic *const first = *(const struct diagnostic *const *)a;
    const struct diagnostic *const second = *(const struct diagnostic *const *)b;
    const int places = compare_places(&first->location, &second->location);
    return places != 0 ? places : strcmp(first->message, second->message);
}

/* Passes the errors on in the order of their lines, one for each place. */
static void pass_on(struct report *errors, struct report *report)
{
    qsort(errors->items, errors->count, sizeof *errors->items, compare_diagnostics);
    size_t passed = 0;
    for (size_t i = 0; i < errors->count; i++) {
        struct diagnostic *const error = errors->items[i];
        if (i > 0 && compare_diagnostics(&errors->items[i - 1], &errors->items[i]) == 0)
            continue;
        if (passed++ == MAX_REPORTED_ERRORS) {
            report_error(report, error->location, "there are more than %d errors; stopping here",
                         MAX_REPORTED_ERRORS);
            return;
        }
        PUSH(report->pool, report->items, report->count, error);
        report->error_count++;
    }
}

struct schema *schema_load(const struct module_source *sources, size_t count, struct report *report)
{
    struct report errors = {.pool = report->pool};
    struct namespace *const names = namespace_new(&errors);
    for (size_t i = 0; i < count; i++)
        namespace_add_file(names, sources[i].source, sources[i].module);
    namespace_finish(names);
    struct schema *const schema = resolve_all(names);
    schema_validate_evaluated(schema, &errors);
    if (errors.count == 0)
        return schema;
    pass_on(&errors, report);
    return NULL;
}

void schema_add_builtins(struct pool *pool, struct schema *schema)
{
    struct report unused = {.pool = pool};
    const struct schema *const builtins = resolve_all(namespace_new(&unused));
    for (size_t i = 0; i < builtins->definition_count; i++)
        schema_add_definition(pool, schema, builtins->definitions[i]);
}

/* Spelled text is a piece of another file, so its first error is reported at its place there. */
static const struct syntax_node *parse_spelled(struct pool *pool, const char *text)
{
    return parse_expression(pool, source_new(pool, "", text, strlen(text)));
}

static void pass_on_spelled(const struct report *errors, struct location where,
                            struct report *report)
{
    report_error(report, where, "%s", errors->items[0]->message);
}

const struct type *type_parse(const char *text, struct location where, struct report *report)
{
    const struct type *type = scalar_named(text);
    if (type)
        return type;
    struct report errors = {.pool = report->pool};
    struct resolver resolver = {.pool = report->pool, .report = &errors};
    if (!(type = resolve_type(&resolver, parse_spelled(report->pool, text))))
        pass_on_spelled(&errors, where, report);
    return type;
}

const struct value *value_parse(const char *text, const struct type *type,
                                const struct schema *schema, struct location where,
                                struct report *report)
{
    struct report errors = {.pool = report->pool};
    struct resolver resolver = {.pool = report->pool, .report = &errors, .schema = schema};
    const struct value *const value = evaluate(&resolver, parse_spelled(report->pool, text), type);
    if (!value)
        pass_on_spelled(&errors, where, report);
    return value;
}
