/* Finds the clashes between lines. It reads their schemas with the names swapped, so here `name` is
 * the stored name, and `stored_name` is the one in the source. */
#include "compat/clashes.h"

#include <stdlib.h>
#include <string.h>

#include "compat/declarations.h"
#include "compat/lines.h"
#include "compat/ranges.h"
#include "compat/show.h"
#include "model/keys.h"
#include "model/migrations.h"
#include "model/names.h"
#include "model/ranges.h"
#include "model/spell.h"
#include "project/lock_history.h"

/* How one line has published a type, member or root. */
struct form {
    const struct line *line;
    const char *key;
    const char *name; /* in the source */
    const char *text;
    struct location location;
    bool may_be_retired; /* it is a class's field, with no migration */
};

struct clash {
    struct form sides[2];
};

struct search {
    struct pool *pool;
    struct table forms; /* the first that was found for each topic */
    struct table clashes_by_key;
    struct clash **clashes;
    size_t clash_count;
};

static void add_clash(struct search *search, const struct form *first, const struct form *second)
{
    if (table_get(&search->clashes_by_key, first->key))
        return;
    struct clash *const clash = NEW(search->pool, struct clash);
    *clash = (struct clash){{*first, *second}};
    table_set(search->pool, &search->clashes_by_key, first->key, clash);
    PUSH(search->pool, search->clashes, search->clash_count, clash);
}

/* All the lines that have a form for one `aspect` of a key must have the same. */
static void add_form(struct search *search, const char *aspect, struct form form)
{
    const char *const topic = pool_format(search->pool, "%s %s", aspect, form.key);
    const struct form *const first = table_get(&search->forms, topic);
    if (first && strcmp(first->text, form.text) != 0) {
        add_clash(search, first, &form);
    } else if (!first) {
        struct form *const kept = NEW(search->pool, struct form);
        *kept = form;
        table_set(search->pool, &search->forms, topic, kept);
    }
}

static struct form member_form(struct pool *pool, const struct line *line,
                               const struct definition *type, const struct field *member)
{
    return (struct form){line,
                         member_key(pool, type->name, member->name),
                         qualified_name(pool, type->stored_name, member->stored_name),
                         type_spell(pool, type_as_stored(pool, member->type)),
                         member->location,
                         .may_be_retired = type->kind == SVL_TYPE_CLASS && !member->is_legacy};
}

static struct form range_form(struct pool *pool, const struct line *line,
                              const struct definition *type, const struct field *field)
{
    struct form form = member_form(pool, line, type, field);
    form.text = pool_format(pool, "%s%s", field->is_legacy ? "@legacy " : "",
                            type_spell(pool, field->type));
    return form;
}

static void add_fields(struct search *search, const struct line *line,
                       const struct definition *type)
{
    struct pool *const pool = search->pool;
    struct table read = {0};
    for (size_t i = 0; i < type->field_count; i++)
        for (size_t j = 0; type->fields[i].from && j < type->fields[i].from->read_count; j++)
            table_set(pool, &read, type->fields[type->fields[i].from->reads[j].steps[0]].name,
                      type);
    for (const struct field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        struct form form = member_form(pool, line, type, field);
        add_form(search, "type", form);
        if (!field->is_legacy)
            continue;
        if (has_fixed_range(field))
            add_form(search, "range", range_form(pool, line, type, field));
        form.text = !field->mirror
                        ? "@legacy"
                        : pool_format(pool, "@%s(%s)", field->is_moved ? "moved" : "legacy",
                                      field->mirror->text);
        add_form(search, "legacy", form);
        /* A field that a migration reads cannot be retired. */
        if (field->is_moved || table_get(&read, field->name))
            add_form(search, "use", form);
    }
    for (size_t i = 0; i < type->retired_count; i++)
        add_form(search, "use",
                 (struct form){line, member_key(pool, type->name, type->retired[i]),
                               qualified_name(pool, type->stored_name, type->retired[i]), "retired",
                               .location = type->location});
}

static int order_fields(const void *a, const void *b)
{
    return strcmp(((const struct field *)a)->name, ((const struct field *)b)->name);
}

/* A union's variants are sorted, since their order does not count. Each payload is a form apart. */
static struct form whole_form(struct pool *pool, const struct line *line,
                              const struct definition *type)
{
    struct field *const fields = pool_allocate(pool, type->field_count, sizeof *fields);
    for (size_t i = 0; i < type->field_count; i++) {
        fields[i] = type->fields[i];
        fields[i].type =
            type->kind == SVL_TYPE_STRUCT ? type_as_stored(pool, fields[i].type) : NULL;
    }
    if (type->kind == SVL_TYPE_UNION)
        qsort(fields, type->field_count, sizeof *fields, order_fields);
    struct text text = text_new(pool);
    text_format(&text, "%s {", lock_kind(type));
    for (size_t i = 0; i < type->field_count; i++)
        text_format(&text, "%s%s", i > 0 ? ", " : "", field_spell(pool, &fields[i]));
    text_add_char(&text, '}');
    return (struct form){line, type->name, type->stored_name, text.data,
                         .location = type->location};
}

static void add_line(struct search *search, const struct line *line)
{
    struct pool *const pool = search->pool;
    for (size_t i = 0; i < line->stored->definition_count; i++) {
        const struct definition *const type = line->stored->definitions[i];
        add_form(search, "kind",
                 (struct form){line, type->name, type->stored_name, svl_kinds[type->kind].spelling,
                               .location = type->location});
        if (type->kind == SVL_TYPE_CLASS)
            add_fields(search, line, type);
        else if (!type->is_open)
            add_form(search, "whole", whole_form(pool, line, type));
        for (size_t j = 0; type->kind == SVL_TYPE_UNION && j < type->field_count; j++)
            add_form(search, "type", member_form(pool, line, type, &type->fields[j]));
    }
    for (size_t i = 0; i < line->stored->root_count; i++) {
        const struct root *const root = line->stored->roots[i];
        add_form(search, "type",
                 (struct form){line, root_key(pool, root->name), root->stored_name,
                               pool_format(pool, "%s%s", root->is_global ? "global " : "",
                                           type_spell(pool, type_as_stored(pool, root->type))),
                               .location = root->location});
    }
}

/* An enum or union that one line has closed must have every member of another line's open form. */
static void add_open_types(struct search *search, const struct line *line)
{
    for (size_t i = 0; i < line->stored->definition_count; i++) {
        const struct definition *const type = line->stored->definitions[i];
        const struct form *const closed =
            type->is_open
                ? table_get(&search->forms, pool_format(search->pool, "whole %s", type->name))
                : NULL;
        bool is_covered = true;
        for (size_t j = 0; closed && is_covered && j < type->field_count; j++)
            is_covered = definition_find_field(schema_find(closed->line->stored, type->name),
                                               type->fields[j].name) != NULL;
        if (!is_covered) {
            const struct form open = whole_form(search->pool, line, type);
            add_clash(search, closed, &open);
        }
    }
}

/* A range that one line has fixed must hold what another has published for that field. */
static void add_ranges(struct search *search, const struct line *line)
{
    struct pool *const pool = search->pool;
    for (size_t i = 0; i < line->stored->definition_count; i++) {
        const struct definition *const type = line->stored->definitions[i];
        for (size_t j = 0; type->kind == SVL_TYPE_CLASS && j < type->field_count; j++) {
            const struct field *const field = &type->fields[j];
            const struct form *const fixed =
                table_get(&search->forms,
                          pool_format(pool, "range %s", member_key(pool, type->name, field->name)));
            if (!fixed)
                continue;
            const struct type *const range =
                definition_find_field(schema_find(fixed->line->stored, type->name), field->name)
                    ->type;
            if (type_equal(range, field->type) && !type_range_holds(range, field->type)) {
                const struct form wider = range_form(pool, line, type, field);
                add_clash(search, fixed, &wider);
            }
        }
    }
}

static struct search find_clashes(struct pool *pool, const struct lock *lock,
                                  const struct lock *other)
{
    static void (*const passes[])(struct search *, const struct line *) = {add_line, add_open_types,
                                                                           add_ranges};
    struct search search = {.pool = pool};
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        for (size_t i = 0; i < lock->line_count; i++)
            passes[pass](&search, &lock->lines[i]);
        for (size_t i = 0; other && i < other->line_count; i++)
            passes[pass](&search, &other->lines[i]);
    }
    return search;
}

/* Withdraws the releases that have one side's form, other than those that led to the other side. */
static const char *withdraw_side(struct pool *pool, const struct form *side,
                                 const struct form *other)
{
    const struct lock *const lock = side->line->lock;
    bool *const marks = pool_allocate(pool, lock->release_count, sizeof *marks);
    lock_mark_holders(side->line, side->key, marks);
    for (size_t i = 0; i < lock->release_count; i++) {
        const struct release *const same = lock_find_same(other->line->lock, lock->releases[i]);
        marks[i] = marks[i] && !(same && other->line->binds[same->index]);
    }
    return withdrawal_advice(pool, lock, marks);
}

static void explain(struct pool *pool, const struct clash *clash, bool is_verse,
                    struct diagnostic *finding)
{
    const struct form *const sides = clash->sides;
    bool can_be_retired = !is_verse;
    for (size_t i = 0; i < COUNT_OF(clash->sides); i++)
        can_be_retired = can_be_retired && sides[i].may_be_retired &&
                         !lock_history(pool, sides[i].line, sides[i].key).without_default;
    finding->note = pool_format(
        pool, "release %s has %s as `%s`, and release %s as `%s`.\nNo declaration suits both",
        sides[0].line->last->name, sides[0].name, clipped(pool, sides[0].text),
        sides[1].line->last->name, clipped(pool, sides[1].text));
    struct text help = text_new(pool);
    if (can_be_retired)
        text_format(
            &help,
            "delete the field, and add `%s: two releases clash` under `retired:` in " CONFIG_NAME
            ".\nGive each form a new name, and fill it in a step from the retired field\nor ",
            sides[0].name);
    text_format(&help, "stop guarding one line's saves, with `%s`\nor `%s`",
                withdraw_side(pool, &sides[0], &sides[1]),
                withdraw_side(pool, &sides[1], &sides[0]));
    finding->help = help.data;
}

void report_clashes(const struct lock *lock, const struct lock *before, bool is_verse,
                    struct report *findings)
{
    struct pool *const pool = findings->pool;
    const struct search search = find_clashes(pool, lock, NULL);
    const struct search known = find_clashes(pool, before, NULL);
    for (size_t i = 0; i < search.clash_count; i++) {
        const struct form *const sides = search.clashes[i]->sides;
        if (table_get(&known.clashes_by_key, sides->key))
            continue;
        explain(pool, search.clashes[i], is_verse,
                report_finding(findings, RULE_RELEASES_CLASH, sides[1].location, sides[0].name,
                               pool_format(pool, "%s was published in two forms", sides[0].name)));
    }
}

void explain_clashes(const struct lock *lock, const struct lock *other, bool is_verse,
                     struct report *findings)
{
    struct pool *const pool = findings->pool;
    if (findings->error_count == 0 || (lock->line_count == 1 && !other))
        return;
    const struct search search = find_clashes(pool, lock, other);
    for (size_t i = 0; i < findings->count; i++) {
        struct diagnostic *const finding = findings->items[i];
        if (finding->severity != SEVERITY_ERROR || !finding->key)
            continue;
        const struct clash *clash =
            table_get(&search.clashes_by_key, key_of_type(pool, finding->key));
        clash = clash ? clash : table_get(&search.clashes_by_key, finding->key);
        if (clash)
            explain(pool, clash, is_verse, finding);
    }
}
