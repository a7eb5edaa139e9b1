/* Lists a class's migrations, follows their paths, and spells them. */
#include "model/migrations.h"

#include <string.h>

#include "model/names.h"
#include "model/ranges.h"
#include "model/spell.h"
#include "support/text.h"

struct migrations migrations_of(struct pool *pool, const struct definition *definition)
{
    struct migrations list = {0};
    for (size_t i = 0; i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        if (!field->from && !field->is_moved)
            continue;
        struct path *const own = NEW(pool, struct path);
        *own = path_to(pool, definition, field);
        if (field->from) {
            const struct migration from = {field, field->from,        false,
                                           *own,  field->from->reads, field->from->read_count};
            PUSH(pool, list.items, list.count, from);
        }
        if (field->is_moved) {
            const struct migration move = {field, field->mirror, true, field->mirror->reads[0], own,
                                           1};
            PUSH(pool, list.items, list.count, move);
        }
    }
    return list;
}

bool has_field_migrations(const struct definition *definition)
{
    for (size_t i = 0; i < definition->field_count; i++)
        if (definition->fields[i].from || definition->fields[i].is_legacy)
            return true;
    return false;
}

bool schema_has_field_migrations(const struct schema *schema)
{
    for (size_t i = 0; i < schema->definition_count; i++)
        if (has_field_migrations(schema->definitions[i]))
            return true;
    return false;
}

const struct step *definition_find_step(const struct definition *definition, int64_t version)
{
    if (definition->step_count == 0 || version < definition->steps[0].version)
        return NULL;
    const uint64_t index = (uint64_t)version - (uint64_t)definition->steps[0].version;
    return index < definition->step_count ? &definition->steps[index] : NULL;
}

/* ---- Paths ---- */

struct path path_to(struct pool *pool, const struct definition *definition,
                    const struct field *field)
{
    uint32_t *const step = NEW(pool, uint32_t);
    *step = (uint32_t)(field - definition->fields);
    return (struct path){step, 1};
}

const struct field *path_field(const struct schema *schema, const struct definition *definition,
                               struct path path, size_t count)
{
    const struct field *field = &definition->fields[path.steps[0]];
    for (size_t i = 1; i < count; i++)
        field = &type_definition(schema, field->type)->fields[path.steps[i]];
    return field;
}

bool path_starts_with(struct path path, struct path start)
{
    return start.count <= path.count &&
           memcmp(path.steps, start.steps, start.count * sizeof *start.steps) == 0;
}

void formula_add_read(struct pool *pool, const struct schema *schema,
                      const struct definition *definition, size_t own, struct formula *formula,
                      struct path path)
{
    for (size_t i = 0; i + 1 < path.count; i++) {
        definition = type_definition(schema, definition->fields[path.steps[i]].type);
        if (definition->kind != SVL_TYPE_CLASS)
            path.count = i + 1;
    }
    for (size_t i = 0; i < formula->read_count; i++)
        if (formula->reads[i].count == path.count && path_starts_with(formula->reads[i], path))
            return;
    if (path.steps[0] != own)
        PUSH(pool, formula->reads, formula->read_count, path);
}

/* ---- The conversions of @moved ---- */

/* The kinds decide, since a stored value may lie outside a refinement's bounds. */
static bool is_wider_scalar(const struct type *old, const struct type *now)
{
    if (old->form != TYPE_SCALAR || now->form != TYPE_SCALAR)
        return false;
    if (type_is_integer(old) && type_is_integer(now))
        return type_range_holds(scalar_type(now->scalar), scalar_type(old->scalar));
    if (now->scalar == SVL_TYPE_FLOAT32)
        return type_is_integer(old) && svl_kinds[old->scalar].width <= 2;
    if (now->scalar == SVL_TYPE_FLOAT)
        return type_is_number(old);
    return (old->scalar == SVL_TYPE_CHAR && now->scalar == SVL_TYPE_STRING) ||
           (old->scalar == SVL_TYPE_STRING && now->scalar == SVL_TYPE_BYTES);
}

/* `budget` ends a search through structs that hold one another too often to be valid. */
static bool is_wider_within(const struct schema *schema, const struct type *old,
                            const struct type *now, size_t *budget, size_t depth)
{
    while (!type_equal(old, now) && (now->form == TYPE_OPTION || now->form == TYPE_ARRAY))
        now = now->parts[0];
    if (type_equal(old, now) || is_wider_scalar(old, now))
        return type_range_holds(now, old);
    const struct definition *const was = type_definition(schema, old);
    const struct definition *const is = type_definition(schema, now);
    if (!was || !is || was->kind != SVL_TYPE_STRUCT || is->kind != SVL_TYPE_CLASS ||
        depth == SVL_MAX_DEPTH || was->field_count > *budget)
        return false;
    *budget -= was->field_count;
    for (size_t i = 0; i < was->field_count; i++) {
        const struct field *const field = &was->fields[i];
        const struct field *const counterpart = definition_find_field(is, field->name);
        if (!counterpart ||
            (field->type && counterpart->type &&
             !is_wider_within(schema, field->type, counterpart->type, budget, depth + 1)))
            return false;
    }
    return true;
}

bool type_is_wider(const struct schema *schema, const struct type *old, const struct type *now)
{
    size_t budget = 1 << 17;
    return is_wider_within(schema, old, now, &budget, 0);
}

/* ---- Spelling ---- */

struct expression_speller {
    struct text text;
    const struct schema *schema;
    const struct definition *definition;
    bool is_stored;
};

/* How tightly an expression holds together. One that is looser than its place needs parentheses. */
enum binding {
    BINDS_AS_SUM,
    BINDS_AS_PRODUCT,
    BINDS_AS_SIGN,
    BINDS_AS_WORD,
};

static const struct {
    const char *word;
    enum binding binding;
} operations[] = {
    [OPERATION_ADD] = {"+", BINDS_AS_SUM},
    [OPERATION_SUBTRACT] = {"-", BINDS_AS_SUM},
    [OPERATION_MULTIPLY] = {"*", BINDS_AS_PRODUCT},
    [OPERATION_DIVIDE] = {"/", BINDS_AS_PRODUCT},
    [OPERATION_NEGATE] = {"-", BINDS_AS_SIGN},
    [OPERATION_TO_FLOAT] = {"", BINDS_AS_WORD},
    [OPERATION_WIDEN] = {"", BINDS_AS_WORD},
    [OPERATION_CLAMP] = {"", BINDS_AS_WORD},
    [OPERATION_QUOTIENT] = {"Quotient", BINDS_AS_WORD},
    [OPERATION_MOD] = {"Mod", BINDS_AS_WORD},
    [OPERATION_FLOOR] = {"Floor", BINDS_AS_WORD},
    [OPERATION_ROUND] = {"Round", BINDS_AS_WORD},
};

const char *operation_word(enum operation operation)
{
    return operations[operation].word;
}

static bool is_unwritten(const struct expression *expression)
{
    return expression->kind == EXPRESSION_OPERATION && !*operation_word(expression->operation);
}

bool formula_is_call(const struct formula *formula)
{
    const struct expression *written = formula ? formula->expression : NULL;
    while (written && is_unwritten(written))
        written = written->operands[0];
    return written && written->kind == EXPRESSION_CALL;
}

const char *path_spell(struct pool *pool, const struct schema *schema,
                       const struct definition *definition, struct path path, bool is_stored)
{
    struct text text = text_new(pool);
    for (size_t i = 0; i < path.count; i++) {
        const struct field *const field = &definition->fields[path.steps[i]];
        text_format(&text, "%s%s", i > 0 ? "." : "", is_stored ? field->stored_name : field->name);
        definition = type_definition(schema, field->type);
    }
    return text.data;
}

static void add_expression(struct expression_speller *out, const struct expression *expression,
                           enum binding place);

static void add_call(struct expression_speller *out, const char *name, const char *brackets,
                     const struct expression *call)
{
    text_format(&out->text, "%s%c", name, brackets[0]);
    for (size_t i = 0; i < call->operand_count; i++) {
        text_add(&out->text, i > 0 ? ", " : "");
        add_expression(out, call->operands[i], BINDS_AS_SUM);
    }
    text_add_char(&out->text, brackets[1]);
}

static void add_operation(struct expression_speller *out, const struct expression *expression,
                          enum binding place)
{
    const char *const word = operations[expression->operation].word;
    const enum binding binding = operations[expression->operation].binding;
    if (is_unwritten(expression)) {
        add_expression(out, expression->operands[0], place);
    } else if (binding == BINDS_AS_WORD) {
        add_call(out, word, "[]", expression);
    } else {
        text_add(&out->text, binding < place ? "(" : "");
        if (expression->operand_count == 2)
            add_expression(out, expression->operands[0], binding);
        text_format(&out->text, expression->operand_count == 2 ? " %s " : "%s", word);
        add_expression(out, expression->operands[expression->operand_count - 1], binding + 1);
        text_add(&out->text, binding < place ? ")" : "");
    }
}

static void add_expression(struct expression_speller *out, const struct expression *expression,
                           enum binding place)
{
    struct pool *const pool = out->text.pool;
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        text_add(&out->text,
                 out->is_stored
                     ? value_spell(pool, value_swap_names(pool, out->schema, expression->constant))
                     : value_show(pool, expression->constant));
        break;
    case EXPRESSION_PATH:
        text_add(&out->text,
                 path_spell(pool, out->schema, out->definition, expression->path, out->is_stored));
        break;
    case EXPRESSION_OPERATION:
        add_operation(out, expression, place);
        break;
    case EXPRESSION_CALL:
        add_call(out, expression->native->name, "()", expression);
        break;
    }
}

const char *expression_spell(struct pool *pool, const struct schema *schema,
                             const struct definition *definition,
                             const struct expression *expression, bool is_stored)
{
    struct expression_speller out = {text_new(pool), schema, definition, is_stored};
    add_expression(&out, expression, BINDS_AS_SUM);
    return out.text.data;
}

const char *formula_record(struct pool *pool, const struct schema *schema,
                           const struct definition *definition, const struct formula *formula)
{
    if (!formula || !formula->expression)
        return formula ? formula->text : "";
    return expression_spell(pool, schema, definition, formula->expression, true);
}

const char *attributes_show(struct pool *pool, const struct field *field)
{
    const char *const from = field->from ? pool_format(pool, "@from(%s) ", field->from->text) : "";
    if (field->mirror)
        return pool_format(pool, "%s@%s(%s) ", from, field->is_moved ? "moved" : "legacy",
                           field->mirror->text);
    return field->is_legacy ? pool_format(pool, "%s@legacy ", from) : from;
}
