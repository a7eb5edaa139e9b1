/* Sorts migrations by a search that compares each with each, which MAX_MIGRATED_FIELDS bounds. */
#include "model/migration_order.h"

#include "support/bounds.h"

struct sorter {
    const struct schema *schema;
    const struct definition *definition;
    struct report *report;
    struct migrations given;
    bool *has_nested; /* for each of those: its path enters a class that has migrations too */
    enum {
        UNSORTED,
        WAITING,
        SORTED
    } * states;
    struct migrations sorted;
};

static const char *show_path(const struct sorter *sorter, struct path path)
{
    return path_spell(sorter->report->pool, sorter->schema, sorter->definition, path, false);
}

/* Whether the migration at `first` has to run before `second`. */
static bool comes_before(const struct sorter *sorter, size_t first, const struct migration *second)
{
    struct path written = sorter->given.items[first].target;
    if (written.count < second->target.count && path_starts_with(second->target, written))
        return true;
    /* What is written into a nested instance may change any of its other fields. */
    if (sorter->has_nested[first])
        written.count = 1;
    for (size_t i = 0; i < second->read_count; i++)
        if (path_starts_with(second->reads[i], written) ||
            path_starts_with(written, second->reads[i]))
            return true;
    return false;
}

static bool sort_one(struct sorter *sorter, size_t index)
{
    const struct migration *const migration = &sorter->given.items[index];
    sorter->states[index] = WAITING;
    for (size_t i = 0; i < sorter->given.count; i++) {
        if (i == index || sorter->states[i] == SORTED || !comes_before(sorter, i, migration))
            continue;
        if (sorter->states[i] == WAITING) {
            report_error(sorter->report, migration->formula->location,
                         "%s and %s are worked out from each other",
                         show_path(sorter, migration->target),
                         show_path(sorter, sorter->given.items[i].target))
                ->help = "a `@from` reads older fields, and a `@legacy` reads newer ones";
            return false;
        }
        if (!sort_one(sorter, i))
            return false;
    }
    sorter->states[index] = SORTED;
    PUSH(sorter->report->pool, sorter->sorted.items, sorter->sorted.count, *migration);
    return true;
}

static bool enters_migrating_class(const struct sorter *sorter, struct path path)
{
    const struct definition *holder = sorter->definition;
    for (size_t i = 0; i + 1 < path.count; i++) {
        holder = type_definition(sorter->schema, holder->fields[path.steps[i]].type);
        if (has_field_migrations(holder))
            return true;
    }
    return false;
}

static bool sort_all(struct sorter *sorter, struct migrations given, struct migrations *sorted)
{
    struct pool *const pool = sorter->report->pool;
    sorter->given = given;
    sorter->sorted = (struct migrations){0};
    sorter->states = pool_allocate(pool, given.count, sizeof *sorter->states);
    sorter->has_nested = pool_allocate(pool, given.count, sizeof *sorter->has_nested);
    for (size_t i = 0; i < given.count; i++)
        sorter->has_nested[i] = enters_migrating_class(sorter, given.items[i].target);
    for (size_t i = 0; i < given.count; i++)
        if (sorter->states[i] == UNSORTED && !sort_one(sorter, i))
            return false;
    *sorted = sorter->sorted;
    return true;
}

static bool is_version(const struct sorter *sorter, struct path path)
{
    const struct definition *const holder =
        path.count == 1
            ? sorter->definition
            : type_definition(
                  sorter->schema,
                  path_field(sorter->schema, sorter->definition, path, path.count - 1)->type);
    return &holder->fields[path.steps[path.count - 1]] == definition_version_field(holder);
}

static bool check_targets(const struct sorter *sorter, struct migrations list)
{
    const size_t errors = sorter->report->error_count;
    for (size_t i = 0; i < list.count; i++) {
        const struct migration *const at = &list.items[i];
        if (is_version(sorter, at->target))
            report_error(sorter->report, at->formula->location, "nothing can move into a Version")
                ->help = "it counts the steps that have run; add a field of another name";
        for (const struct migration *other = list.items; other < at; other++) {
            if (other->target.count != at->target.count ||
                !path_starts_with(at->target, other->target))
                continue;
            report_error(sorter->report, at->formula->location,
                         "%s is filled twice: by the attributes of %s and of %s",
                         show_path(sorter, at->target), other->field->name, at->field->name)
                ->help = "keep one `@moved`; or write one `@from` that reads all the old fields, "
                         "and a `@legacy` on each";
            break;
        }
    }
    return sorter->report->error_count == errors;
}

/* An instance inside a struct is finished, and its legacy fields emptied, before its holder runs.
 */
static bool check_paths(const struct sorter *sorter, const struct formula *formula,
                        const struct expression *expression)
{
    const struct definition *holder = sorter->definition;
    bool is_in_struct = false;
    for (size_t i = 0; i < expression->path.count; i++) {
        const struct field *const field = &holder->fields[expression->path.steps[i]];
        is_in_struct = is_in_struct || holder->kind == SVL_TYPE_STRUCT;
        if (is_in_struct && field->mirror) {
            report_error(sorter->report, formula->location,
                         "the legacy field %s cannot be read through a struct",
                         show_path(sorter, expression->path))
                ->help = "read the field that has taken over from it";
            return false;
        }
        holder = type_definition(sorter->schema, field->type);
    }
    for (size_t i = 0; i < expression->operand_count; i++)
        if (!check_paths(sorter, formula, expression->operands[i]))
            return false;
    return true;
}

void order_migrations(const struct schema *schema, struct definition *definition,
                      struct report *report)
{
    struct pool *const pool = report->pool;
    struct sorter sorter = {.schema = schema, .definition = definition, .report = report};
    struct migrations mirrors = {0};
    size_t count = 0;
    bool is_sound = true;
    for (size_t i = 0; i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        count += field->from || field->is_legacy;
        if (count > MAX_MIGRATED_FIELDS) {
            report_error(report, field->location, "%s has more than %d fields with migrations",
                         definition->name, MAX_MIGRATED_FIELDS);
            return;
        }
        if (field->from)
            is_sound &= check_paths(&sorter, field->from, field->from->expression);
        if (!field->mirror)
            continue;
        is_sound &= check_paths(&sorter, field->mirror, field->mirror->expression);
        const struct migration mirror = {field,
                                         field->mirror,
                                         field->is_moved,
                                         path_to(pool, definition, field),
                                         field->mirror->reads,
                                         field->mirror->read_count};
        PUSH(pool, mirrors.items, mirrors.count, mirror);
    }
    if (count == 0)
        return;
    struct migration_order *const order = NEW(pool, struct migration_order);
    const struct migrations forward = migrations_of(pool, definition);
    if (is_sound && check_targets(&sorter, forward) &&
        sort_all(&sorter, forward, &order->forward) && sort_all(&sorter, mirrors, &order->mirrors))
        definition->order = order;
}
