/* Runs the steps from text to a schema, and passes their errors on to the caller's report. */
#include "resolve/load.h"

#include <stdlib.h>
#include <string.h>

#include "model/validate.h"
#include "resolve/declarations.h"
#include "resolve/evaluate.h"
#include "resolve/types.h"
#include "support/bounds.h"
#include "syntax/digests.h"

static int compare_diagnostics(const void *a, const void *b)
{
    const struct diagnostic *const first = *(const struct diagnostic *const *)a;
    const struct diagnostic *const second = *(const struct diagnostic *const *)b;
    const int order = location_compare(first->location, second->location);
    return order != 0 ? order : strcmp(first->message, second->message);
}

/* Passes the errors and warnings on in the order of their locations, without repeats. */
static void pass_on(struct report *errors, struct report *report)
{
    qsort(errors->items, errors->count, sizeof *errors->items, compare_diagnostics);
    size_t passed = 0;
    for (size_t i = 0; i < errors->count; i++) {
        struct diagnostic *const error = errors->items[i];
        if (i > 0 && compare_diagnostics(&errors->items[i - 1], &errors->items[i]) == 0)
            continue;
        if (error->severity == SEVERITY_ERROR && passed++ == MAX_REPORTED_ERRORS) {
            report_error(report, error->location, "there are more than %d errors; stopping here",
                         MAX_REPORTED_ERRORS);
            return;
        }
        report_add(report, error);
    }
}

/* A conflict's markers cause errors whose advice misleads, so each file that has one gets a single
 * error instead. Returns whether any has. */
static bool report_conflicts(const struct module_source *sources, size_t count,
                             struct report *report)
{
    static const char marker[] = "<<<<<<< ";
    const size_t errors = report->error_count;
    for (size_t i = 0; i < count; i++) {
        const struct source *const source = sources[i].source;
        for (size_t line = 0; line < source->line_count; line++) {
            const struct location at = {source, source->line_starts[line], strlen(marker) - 1};
            if (strncmp(source->text + at.offset, marker, strlen(marker)) != 0)
                continue;
            report_error(report, at, "this file has a merge conflict")->help =
                "keep what either side has published, and delete the markers";
            break;
        }
    }
    return report->error_count > errors;
}

static struct schema *load(const struct module_source *sources, size_t count, bool is_verse,
                           struct report *report)
{
    struct pool *const pool = report->pool;
    struct imports imports = {0};
    struct module_source *own = NULL;
    size_t own_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_digest(sources[i].source))
            PUSH(pool, imports.digests, imports.digest_count, sources[i].source);
        else
            PUSH(pool, own, own_count, sources[i]);
    }
    /* If the digests declare names that were unknown, the work starts again with those. */
    struct pool trees = {0};
    struct report errors;
    struct namespace *names;
    struct schema *schema;
    do {
        errors = (struct report){.pool = pool};
        names = namespace_load(&trees, own, own_count, &imports, &errors);
        names->is_verse = is_verse;
        schema = resolve_declarations(names);
    } while (imports_take(pool, &imports, names->unknown, names->unknown_count));
    pool_free(&trees);
    schema_validate_evaluated(schema, &errors);
    if (errors.error_count > 0 && report_conflicts(own, own_count, report))
        return NULL;
    if (errors.count > 0)
        pass_on(&errors, report);
    return errors.error_count == 0 ? schema : NULL;
}

struct schema *schema_load(const struct module_source *sources, size_t count, struct report *report)
{
    return load(sources, count, false, report);
}

struct schema *schema_load_verse(const struct module_source *sources, size_t count,
                                 struct report *report)
{
    return load(sources, count, true, report);
}

void schema_add_builtins(struct pool *pool, struct schema *schema)
{
    struct report unused = {.pool = pool};
    const struct schema *const builtins =
        resolve_declarations(namespace_load(pool, NULL, 0, &(struct imports){0}, &unused));
    for (size_t i = 0; i < builtins->definition_count; i++)
        schema_add_definition(pool, schema, builtins->definitions[i]);
}

const struct type *type_parse(const char *text, struct location where, struct report *report)
{
    const struct type *const scalar = scalar_named(text);
    if (scalar)
        return scalar;
    struct report errors = {.pool = report->pool};
    struct resolver resolver = {.pool = report->pool, .report = &errors};
    const struct type *const type = resolve_type(&resolver, parse_expression(report->pool, text));
    if (!type)
        report_error(report, where, "%s", errors.items[0]->message);
    return type;
}

const struct value *value_parse(const char *text, const struct type *type,
                                const struct schema *schema, struct location where,
                                struct report *report)
{
    struct report errors = {.pool = report->pool};
    struct resolver resolver = {.pool = report->pool, .report = &errors, .schema = schema};
    const struct value *const value =
        evaluate(&resolver, parse_expression(report->pool, text), type);
    if (!value)
        report_error(report, where, "%s", errors.items[0]->message);
    return value;
}
