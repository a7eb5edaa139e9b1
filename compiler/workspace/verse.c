/* What a project whose saves belong to UEFN may not use. */
#include "workspace/verse.h"

#include "model/migrations.h"
#include "model/names.h"
#include "model/spell.h"

static struct diagnostic *refuse(struct report *findings, struct location location,
                                 const char *subject, const char *what)
{
    struct diagnostic *const finding = report_finding(
        findings, RULE_NOT_VERSE, location, subject,
        pool_format(findings->pool, "%s is %s, which Verse does not have", subject, what));
    finding->note = "this project's saves belong to UEFN, so only Epic's rules count";
    finding->help = "delete it, and keep what was published as it is";
    return finding;
}

static void refuse_sized(struct report *findings, const struct type *type, struct location location,
                         const char *owner, const char *name)
{
    struct pool *const pool = findings->pool;
    const struct type *const sized = type ? type_find_sized(type) : NULL;
    if (sized)
        refuse(findings, location, qualified_name(pool, owner, name),
               pool_format(pool, "declared with %s", type_show(pool, sized)))
            ->help =
            pool_format(pool, "write `%s` for `%s`",
                        svl_kinds[unsized_kind(sized->scalar)].spelling, type_show(pool, sized));
}

static void refuse_types(struct report *findings, const struct definition *type)
{
    if (type->kind == SVL_TYPE_UNION)
        refuse(findings, type->location, type->name, "a union")->help =
            "UEFN has not released unions; declare a class that has an option field for each "
            "variant";
    for (size_t i = 0; i < type->field_count; i++)
        refuse_sized(findings, type->fields[i].type, type->fields[i].type_location, type->name,
                     type->fields[i].name);
}

static void refuse_migrations(struct report *findings, const struct definition *type)
{
    struct pool *const pool = findings->pool;
    for (const struct field *field = type->fields; field < type->fields + type->field_count;
         field++)
        if (field->from || field->is_legacy)
            refuse(findings, field->location, qualified_name(pool, type->name, field->name),
                   "a field with a migration attribute");
    for (size_t i = 0; i < type->step_count; i++)
        refuse(findings, type->steps[i].location, type->steps[i].name, "a migration step");
}

void find_what_verse_lacks(struct workspace *workspace)
{
    struct report *const findings = &workspace->findings;
    const struct config_entries *const entries = &workspace->project.config->not_verse;
    const struct config_entries *const paged = &workspace->project.config->not_verse_paged;
    const struct schema *const schema = workspace->sources.schema;
    for (size_t i = 0; i < entries->count; i++)
        refuse(findings, entries->items[i].location, entries->items[i].key,
               "an entry under `renamed` or `retired`");
    for (size_t i = 0; i < paged->count; i++)
        refuse(findings, paged->items[i].location, paged->items[i].key, "a paged root")->help =
            "delete `paged`, since UEFN stores each root whole";
    for (size_t i = 0; i < schema->definition_count; i++) {
        refuse_migrations(findings, schema->definitions[i]);
        refuse_types(findings, schema->definitions[i]);
    }
    for (size_t i = 0; i < schema->root_count; i++)
        refuse_sized(findings, schema->roots[i]->type, schema->roots[i]->type_location, NULL,
                     schema->roots[i]->name);
    /* The usual advice for an attribute that takes no effect is how to give it one. */
    const struct report all = *workspace->report;
    *workspace->report = (struct report){.pool = all.pool};
    for (size_t i = 0; i < all.count; i++) {
        if (rule_of(all.items[i]) == &rules[RULE_ATTRIBUTE_IGNORED])
            refuse(findings, all.items[i]->location, all.items[i]->subject,
                   "a migration attribute");
        else
            report_add(workspace->report, all.items[i]);
    }
}
