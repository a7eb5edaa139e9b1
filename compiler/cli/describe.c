/* `savelore describe`: the persistable types and stored roots that the sources declare. */
#include <inttypes.h>
#include <string.h>

#include "cli/gate.h"
#include "compat/show.h"
#include "model/migrations.h"
#include "model/spell.h"
#include "support/json.h"

static void add_stored_name(struct text *out, const char *name, const char *stored_name)
{
    if (strcmp(name, stored_name) != 0)
        text_format(out, "  # stored as %s", stored_name);
    text_add_char(out, '\n');
}

static void describe_as_text(struct text *out, const struct schema *schema)
{
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const type = schema->definitions[i];
        if (type->is_builtin)
            continue;
        const struct field *const version = definition_version_field(type);
        text_format(out, "%s %s", lock_kind(type), type->name);
        add_stored_name(out, type->name, type->stored_name);
        for (size_t j = 0; j < type->field_count; j++) {
            for (size_t k = 0; k < type->step_count && &type->fields[j] == version; k++)
                text_format(out, "    @step(%" PRId64 ", %s)\n", type->steps[k].version,
                            type->steps[k].name);
            text_format(out, "    %s", field_show(out->pool, &type->fields[j]));
            add_stored_name(out, type->fields[j].name, type->fields[j].stored_name);
        }
        for (size_t j = 0; j < type->retired_count; j++)
            text_format(out, "    # %s is retired\n", type->retired[j]);
        text_add_char(out, '\n');
    }
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        if (root->is_session)
            continue;
        text_format(out, "%s%sroot %s: %s, at most %zu bytes%s", root->is_global ? "global " : "",
                    root->is_paged ? "paged " : "", root->name, type_show(out->pool, root->type),
                    root->record_bytes, root->is_paged ? " an entry" : "");
        add_stored_name(out, root->name, root->stored_name);
    }
    if (out->size == 0)
        text_add(out, "The sources declare no persistable type and no stored root.\n");
}

static json_t *field_as_json(struct pool *pool, const struct field *field)
{
    const char *const mirror = field->mirror ? field->mirror->text : "";
    return json_pack("{ss ss ss* ss ss* ss* ss*}", "name", field->name, "type",
                     type_show(pool, field->type), "default",
                     field->initial ? value_show(pool, field->initial) : NULL, "stored_name",
                     field->stored_name, "from", field->from ? field->from->text : NULL, "legacy",
                     field->is_legacy && !field->is_moved ? mirror : NULL, "moved",
                     field->is_moved ? mirror : NULL);
}

/* Returns NULL for a type with no declared step. */
static json_t *steps_as_json(const struct definition *type)
{
    json_t *const steps = type->step_count > 0 ? json_array() : NULL;
    for (size_t i = 0; i < type->step_count; i++)
        json_push(steps, json_pack("{sI ss}", "version", (json_int_t)type->steps[i].version, "name",
                                   type->steps[i].name));
    return steps;
}

static json_t *type_as_json(struct pool *pool, const struct definition *type)
{
    json_t *const fields = json_array();
    json_t *const values = json_array();
    json_t *const variants = type->kind == SVL_TYPE_UNION ? json_array() : NULL;
    for (size_t i = 0; i < type->field_count; i++) {
        const struct field *const field = &type->fields[i];
        if (field->type)
            json_push(variants ? variants : fields, field_as_json(pool, field));
        else
            json_push(values, json_string(field->name));
    }
    return json_pack("{ss ss so* ss so so so* so*}", "name", type->name, "kind",
                     svl_kinds[type->kind].spelling, "open",
                     svl_is_object(type->kind) ? NULL : json_boolean(type->is_open), "stored_name",
                     type->stored_name, "fields", fields, "values", values, "variants", variants,
                     "steps", steps_as_json(type));
}

static void describe_as_json(struct text *out, const struct schema *schema)
{
    json_t *const types = json_array();
    json_t *const roots = json_array();
    for (size_t i = 0; i < schema->definition_count; i++)
        if (!schema->definitions[i]->is_builtin)
            json_push(types, type_as_json(out->pool, schema->definitions[i]));
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        if (!root->is_session)
            json_push(roots, json_pack("{ss ss ss sb so* sI}", "name", root->name, "type",
                                       type_show(out->pool, root->type), "stored_name",
                                       root->stored_name, "global", root->is_global, "paged",
                                       root->is_paged ? json_true() : NULL, "record_bytes",
                                       (json_int_t)root->record_bytes));
    }
    json_print(out, json_pack("{so so}", "types", types, "roots", roots));
}

static enum exit_status run_describe(struct invocation *invocation)
{
    const char *const format = flag_value(invocation, "format");
    struct report *const report = invocation->report;
    struct workspace workspace;
    const bool is_open = gate_open(&workspace, invocation, 0);
    workspace.project.is_only_shown = true;
    if (!is_open ||
        !schema_version_of_project(&workspace.project, &workspace.sources, report, report) ||
        report->error_count > 0)
        return STATUS_FAILED;
    if (format && strcmp(format, "json") == 0)
        describe_as_json(invocation->out, workspace.sources.schema);
    else
        describe_as_text(invocation->out, workspace.sources.schema);
    return STATUS_FINE;
}

const struct command describe_command = {
    .name = "describe",
    .operands = "[PATH...]",
    .max_operands = SIZE_MAX,
    .summary = "list what a schema saves",
    .details = "Lists the persistable types and stored roots that the sources declare, with "
               "aliases replaced and defaults worked out.\n" PATH_DETAILS,
    .example = "savelore describe\nsavelore describe Content --format json",
    .flags =
        {
            {.name = "format",
             .value = "FORMAT",
             .help = "how to print",
             .choices = (const char *const[]){"text", "json", NULL}},
            CONFIG_FLAG,
        },
    .run = run_describe,
};
