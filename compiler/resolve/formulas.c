/* Checks the types of a migration's expression. A part that reads no field and calls nothing is a
 * constant, and is worked out as a default would be. */
#include "resolve/formulas.h"

#include <string.h>

#include "model/ranges.h"
#include "model/spell.h"
#include "resolve/conversions.h"
#include "resolve/mismatch.h"
#include "resolve/natives.h"
#include "resolve/numbers.h"
#include "resolve/tasks.h"
#include "resolve/variants.h"
#include "support/bounds.h"

#define NATIVE_HELP "declare a function such as `Convert<native>(Old:int):int`, and write it in C"

struct checker {
    struct attribute_site site;
    struct pool *pool;
    struct report *report;
    struct formula *formula;
    bool may_read_itself;
    size_t parts;
};

static const struct expression *check_expression(struct checker *checker,
                                                 const struct syntax_node *node,
                                                 const struct type *wanted);

static struct expression *new_expression(const struct checker *checker, struct expression model)
{
    struct expression *const made = NEW(checker->pool, struct expression);
    *made = model;
    return made;
}

/* Counts one more part. Returns false once there are too many. */
static bool count_part(struct checker *checker, const struct syntax_node *node)
{
    if (++checker->parts == MAX_EXPRESSION_PARTS + 1)
        report_error(checker->report, node->location, "this expression has more than %d parts",
                     MAX_EXPRESSION_PARTS)
            ->help = NATIVE_HELP;
    return checker->parts <= MAX_EXPRESSION_PARTS;
}

/* ---- Fields and constants ---- */

static bool names_field(const struct checker *checker, const struct syntax_node *node)
{
    return node->kind == NODE_NAME && !node->qualifier &&
           definition_find_field(checker->site.owner, node->text);
}

static bool is_unknown_name(const struct checker *checker, const struct syntax_node *node)
{
    static const char *const literals[] = {"true", "false", "Inf", "NaN"};
    for (size_t i = 0; i < COUNT_OF(literals); i++)
        if (node_is_word(node, literals[i]))
            return false;
    const struct lookup lookup =
        scope_find(checker->site.resolver->names, checker->site.scope, node);
    return !node->qualifier && !lookup.symbol && !lookup.child && !lookup.module && !lookup.rival;
}

/* Whether the node is a union's literal, such as `item.Coins(5)`, which only looks like a call. */
static bool is_variant(const struct checker *checker, const struct syntax_node *node)
{
    return node->kind == NODE_CALL && !names_field(checker, node->first) &&
           names_variant(checker->site.resolver->names, checker->site.scope, node->first);
}

/* Returns the first part that is a field, a call or an unknown name; or NULL for a constant. */
static const struct syntax_node *find_variable(const struct checker *checker,
                                               const struct syntax_node *node)
{
    if (node->kind == NODE_NAME)
        return names_field(checker, node) || is_unknown_name(checker, node) ? node : NULL;
    if (node->kind == NODE_CALL || node->kind == NODE_INDEX)
        return is_variant(checker, node) ? find_variable(checker, node->last) : node;
    const bool starts_with_label = node->kind == NODE_INSTANCE || node->kind == NODE_SETTING;
    for (const struct syntax_node *part = starts_with_label ? node->last : node->first; part;
         part = part->next) {
        const struct syntax_node *const found = find_variable(checker, part);
        if (found)
            return found;
    }
    return NULL;
}

/* Returns NULL if the value is NULL. */
static const struct expression *new_constant(const struct checker *checker,
                                             const struct value *value, const struct type *wanted)
{
    if (!value)
        return NULL;
    const struct type *const type = svl_is_scalar(value->kind) ? scalar_type(value->kind) : wanted;
    return new_expression(
        checker, (struct expression){.kind = EXPRESSION_CONSTANT, .type = type, .constant = value});
}

static const struct expression *check_constant(const struct checker *checker,
                                               const struct syntax_node *node,
                                               const struct type *wanted)
{
    const struct value *const value = run_value_task(
        checker->site.resolver, (struct scoped_node){checker->site.scope, node}, wanted);
    return new_constant(checker, value, wanted);
}

static const struct field *find_first_field(const struct checker *checker,
                                            const struct syntax_node *name)
{
    const struct field *const field =
        find_member_or_refuse(checker->site.resolver, checker->site.owner, name);
    struct diagnostic *const error =
        field ? NULL : checker->report->items[checker->report->count - 1];
    if (error && !error->help)
        error->help = "a migration names fields of its own class. An old one stays declared, with "
                      "`@legacy` or `@moved`, and is not retired";
    return field;
}

/* Returns the field that `name` selects from `outer`. With `only_classes`, no struct will do. */
static const struct field *select_inner(const struct checker *checker, const struct field *outer,
                                        const struct syntax_node *name, bool only_classes)
{
    const struct definition *const holder =
        type_definition(checker->site.resolver->schema, outer->type);
    if (holder &&
        (holder->kind == SVL_TYPE_CLASS || (holder->kind == SVL_TYPE_STRUCT && !only_classes)))
        return find_member_or_refuse(checker->site.resolver, holder, name);
    report_error(
        checker->report, name->location, "%s is %s%s, and a path goes only through %s", outer->name,
        !holder                           ? ""
        : holder->kind == SVL_TYPE_STRUCT ? "the struct "
        : holder->kind == SVL_TYPE_UNION  ? "the union "
                                          : "",
        type_show(checker->pool, outer->type), only_classes ? "classes" : "classes and structs")
        ->help = only_classes ? "write `@from` on the new field and `@legacy` on this one, each "
                                "with a <native> function if need be"
                              : "pass the whole field to a <native> function";
    return NULL;
}

static const struct expression *check_path(struct checker *checker, const struct syntax_node *node,
                                           bool only_classes)
{
    const struct schema *const schema = checker->site.resolver->schema;
    const struct definition *const owner = checker->site.owner;
    uint32_t *const steps = pool_allocate(checker->pool, node->count + 1, sizeof *steps);
    const struct field *field = find_first_field(checker, node);
    if (!field || !field->type)
        return NULL;
    if (field == checker->site.field && !checker->may_read_itself) {
        report_error(checker->report, node->location, "%s cannot be saved from itself", field->name)
            ->help = "name the field that has taken over; a bare `@legacy` keeps the stored value";
        return NULL;
    }
    size_t count = 0;
    steps[count++] = (uint32_t)(field - owner->fields);
    for (const struct syntax_node *name = node->first; name; name = name->next) {
        const struct field *const inner = select_inner(checker, field, name, only_classes);
        if (!inner || !inner->type || !count_part(checker, name))
            return NULL;
        steps[count++] = (uint32_t)(inner - type_definition(schema, field->type)->fields);
        field = inner;
    }
    const struct path path = {steps, count};
    formula_add_read(checker->pool, schema, owner, (size_t)(checker->site.field - owner->fields),
                     checker->formula, path);
    return new_expression(
        checker, (struct expression){.kind = EXPRESSION_PATH, .type = field->type, .path = path});
}

/* ---- Operations and calls ---- */

static bool is_int(const struct expression *expression)
{
    return type_is_scalar(expression->type, SVL_TYPE_INT);
}

static const struct expression *operate(const struct checker *checker, enum operation operation,
                                        svl_type_kind result, const struct expression *first,
                                        const struct expression *second)
{
    return operation_new(checker->pool, operation, scalar_type(result), first, second);
}

static const char *conversion_help(const struct checker *checker, const struct syntax_node *node,
                                   const struct expression *found, const struct type *wanted)
{
    struct pool *const pool = checker->pool;
    const char *const text = node_excerpt(pool, node);
    if (type_is_integer(found->type) && type_is_real(wanted))
        return pool_format(pool, node->kind == NODE_SUM ? "write `(%s) * 1.0`" : "write `%s * 1.0`",
                           text);
    if (type_is_real(found->type) && type_is_integer(wanted))
        return pool_format(pool, "write `Round[%s]` or `Floor[%s]`", text, text);
    if (found->kind == EXPRESSION_PATH && checker->may_read_itself &&
        wanted == checker->site.field->type &&
        type_is_wider(checker->site.resolver->schema, found->type, wanted))
        return pool_format(pool, "instead, write `@moved(%s)` on %s, which converts both ways",
                           checker->site.field->name, text);
    return pool_format(pool, "declare `Convert<native>(Value:%s):%s`, and write it in C",
                       type_show(pool, found->type), type_show(pool, wanted));
}

/* Checks an expression that has to be of this type, or a number that converts to it. A constant
 * that is out of range is a mistake, and so is refused instead of clamped. */
static const struct expression *check_as(struct checker *checker, const struct syntax_node *node,
                                         const struct type *wanted)
{
    const struct expression *const found = check_expression(checker, node, wanted);
    if (!found)
        return NULL;
    if (found->kind == EXPRESSION_CONSTANT && number_suits(found->constant, wanted))
        return new_constant(
            checker, number_fit(checker->site.resolver, found->constant, wanted, node), wanted);
    const struct expression *const converted = expression_convert(checker->pool, found, wanted);
    if (converted)
        return converted;
    refuse_mismatch(checker->site.resolver, node, wanted, found->type);
    if (found->kind != EXPRESSION_CONSTANT)
        checker->report->items[checker->report->count - 1]->help =
            conversion_help(checker, node, found, wanted);
    return NULL;
}

static const struct expression *check_number(struct checker *checker,
                                             const struct syntax_node *node, char sign)
{
    const struct expression *const found =
        check_expression(checker, node, scalar_type(SVL_TYPE_INT));
    if (!found || type_is_number(found->type))
        return found ? expression_widen(checker->pool, found) : NULL;
    report_error(checker->report, node->location, "`%c` works on numbers here, but `%s` is %s",
                 sign, node_excerpt(checker->pool, node), type_show(checker->pool, found->type))
        ->help = NATIVE_HELP;
    return NULL;
}

static const struct expression *as_float(const struct checker *checker,
                                         const struct expression *number)
{
    return is_int(number) ? operate(checker, OPERATION_TO_FLOAT, SVL_TYPE_FLOAT, number, NULL)
                          : number;
}

/* As in Verse, only `*` takes an int and a float together. */
static const struct expression *combine(const struct checker *checker,
                                        const struct syntax_node *chain, char sign,
                                        const struct expression *left,
                                        const struct expression *right)
{
    const enum operation operation = sign == '+'   ? OPERATION_ADD
                                     : sign == '-' ? OPERATION_SUBTRACT
                                     : sign == '*' ? OPERATION_MULTIPLY
                                                   : OPERATION_DIVIDE;
    if (is_int(left) != is_int(right) && sign != '*') {
        report_error(checker->report, chain->location, "`%c` does not mix an int and a float", sign)
            ->help = "write a number like `2.0`, and an int field like `Gold * 1.0`";
        return NULL;
    }
    if (!is_int(left) || !is_int(right))
        return operate(checker, operation, SVL_TYPE_FLOAT, as_float(checker, left),
                       as_float(checker, right));
    if (sign != '/')
        return operate(checker, operation, SVL_TYPE_INT, left, right);
    const struct attribute_site site = checker->site;
    report_error(checker->report, chain->location, "dividing ints gives a fraction, not an int")
        ->help = pool_format(
        checker->pool, "write `Quotient[%s, %s]`, or divide floats",
        expression_spell(checker->pool, site.resolver->schema, site.owner, left, false),
        expression_spell(checker->pool, site.resolver->schema, site.owner, right, false));
    return NULL;
}

static const struct expression *check_chain(struct checker *checker, const struct syntax_node *node)
{
    const struct expression *result = check_number(checker, node->first, node->first->next->sign);
    for (const struct syntax_node *part = node->first->next; part; part = part->next) {
        const struct expression *const right = check_number(checker, part, part->sign);
        result = result && right ? combine(checker, node, part->sign, result, right) : NULL;
    }
    return result;
}

static const struct expression *
check_signed(struct checker *checker, const struct syntax_node *node, const struct type *wanted)
{
    bool is_negated = false;
    for (const struct syntax_node *sign = node->first; sign != node->last; sign = sign->next) {
        if (sign->kind != NODE_MINUS && sign->kind != NODE_PLUS) {
            refuse_mismatch(checker->site.resolver, node, wanted, NULL);
            return NULL;
        }
        is_negated = is_negated != (sign->kind == NODE_MINUS);
    }
    const struct expression *const number =
        check_number(checker, node->last, is_negated ? '-' : '+');
    return number && is_negated
               ? operate(checker, OPERATION_NEGATE, number->type->scalar, number, NULL)
               : number;
}

static bool has_arguments(const struct checker *checker, const struct syntax_node *call,
                          size_t count)
{
    if (call->last->count != count)
        report_error(checker->report, call->location, "%s takes %zu argument%s, not %zu",
                     node_excerpt(checker->pool, call->first), count, count == 1 ? "" : "s",
                     call->last->count);
    return call->last->count == count;
}

static const struct expression *
check_builtin(struct checker *checker, const struct syntax_node *call, enum operation operation)
{
    const bool divides = operation == OPERATION_QUOTIENT || operation == OPERATION_MOD;
    const struct type *const wanted = scalar_type(divides ? SVL_TYPE_INT : SVL_TYPE_FLOAT);
    if (!has_arguments(checker, call, divides ? 2 : 1))
        return NULL;
    const struct expression *const first = check_as(checker, call->last->first, wanted);
    const struct expression *const second =
        divides ? check_as(checker, call->last->last, wanted) : NULL;
    return first && (second || !divides) ? operate(checker, operation, SVL_TYPE_INT, first, second)
                                         : NULL;
}

static const struct expression *check_call(struct checker *checker, const struct syntax_node *call)
{
    for (enum operation word = OPERATION_QUOTIENT; word <= OPERATION_ROUND; word++)
        if (node_is_word(call->first, operation_word(word)))
            return check_builtin(checker, call, word);
    if (names_field(checker, call->first)) {
        report_error(checker->report, call->location, "an expression cannot look inside %s",
                     node_excerpt(checker->pool, call->first))
            ->help = "pass the whole field to a <native> function";
        return NULL;
    }
    const struct native *const native = resolve_native(
        checker->site.resolver, (struct scoped_node){checker->site.scope, call->first});
    if (!native || !has_arguments(checker, call, native->parameter_count))
        return NULL;
    struct expression *const made = new_expression(
        checker,
        (struct expression){.kind = EXPRESSION_CALL, .type = native->result, .native = native});
    made->operands = pool_allocate(checker->pool, native->parameter_count, sizeof *made->operands);
    bool is_whole = true;
    for (const struct syntax_node *argument = call->last->first; argument;
         argument = argument->next, made->operand_count++) {
        made->operands[made->operand_count] =
            check_as(checker, argument, native->parameters[made->operand_count].type);
        is_whole = is_whole && made->operands[made->operand_count];
    }
    return is_whole ? made : NULL;
}

static const struct expression *refuse_in_literal(const struct checker *checker,
                                                  const struct syntax_node *variable)
{
    report_error(checker->report, variable->location,
                 "a literal is made of constants, and `%s` is not one",
                 node_excerpt(checker->pool, variable))
        ->help = "build the value in a <native> function, or give each old field a `@moved`";
    return NULL;
}

/* The result may be of any type. `wanted` only decides how a literal is read. */
static const struct expression *
check_expression(struct checker *checker, const struct syntax_node *node, const struct type *wanted)
{
    node = without_parentheses(node);
    if (!count_part(checker, node))
        return NULL;
    const struct syntax_node *const variable = find_variable(checker, node);
    if (!variable)
        return check_constant(checker, node, wanted);
    switch (node->kind) {
    case NODE_NAME:
        return check_path(checker, node, false);
    case NODE_SUM:
    case NODE_PRODUCT:
        return check_chain(checker, node);
    case NODE_PREFIXED:
        return check_signed(checker, node, wanted);
    case NODE_CALL:
    case NODE_INDEX:
        return variable == node ? check_call(checker, node) : refuse_in_literal(checker, variable);
    default:
        return refuse_in_literal(checker, variable);
    }
}

static struct checker start_checker(struct attribute_site site, const struct syntax_node *node)
{
    struct formula *const formula = NEW(site.resolver->pool, struct formula);
    formula->location = node->location;
    return (struct checker){site, site.resolver->pool, site.resolver->report, formula, false, 0};
}

static const struct formula *finish_formula(const struct checker *checker,
                                            const struct expression *expression)
{
    if (!expression)
        return NULL;
    checker->formula->expression = expression;
    checker->formula->text = expression_spell(checker->pool, checker->site.resolver->schema,
                                              checker->site.owner, expression, false);
    return checker->formula;
}

const struct formula *resolve_formula(struct attribute_site site, const struct syntax_node *node,
                                      bool may_read_itself)
{
    struct checker checker = start_checker(site, node);
    checker.may_read_itself = may_read_itself;
    return finish_formula(&checker, check_as(&checker, node, site.field->type));
}

/* Returns a field of a struct that a class has none of the same name for, or NULL. */
static const struct field *unmatched_field(const struct definition *old,
                                           const struct definition *now)
{
    if (!old || !now || old->kind != SVL_TYPE_STRUCT || now->kind != SVL_TYPE_CLASS)
        return NULL;
    for (size_t i = 0; i < old->field_count; i++)
        if (!definition_find_field(now, old->fields[i].name))
            return &old->fields[i];
    return NULL;
}

static const char *move_note(struct pool *pool, const struct type *old, const struct type *now)
{
    while (now->form == TYPE_OPTION || now->form == TYPE_ARRAY)
        now = now->parts[0];
    if (type_is_integer(old) && type_is_scalar(now, SVL_TYPE_FLOAT32))
        return "only a whole number of 8 or 16 bits is sure to fit in a float32";
    if (type_is_integer(now) && type_is_integer(old))
        return pool_format(
            pool,
            "the new range has to hold all that the old field can store, and %s "
            "does not hold %s",
            range_show(pool, now),
            range_show(pool, type_range_holds(now, old) ? scalar_type(old->scalar) : old));
    return "the new type is the old one, a number with a wider range, `?t` or `[]t` for `t`, or a "
           "class with all of a struct's fields";
}

const struct formula *resolve_move(struct attribute_site site, const struct syntax_node *node)
{
    struct checker checker = start_checker(site, node);
    struct pool *const pool = checker.pool;
    if (node->kind != NODE_NAME || node->qualifier) {
        report_error(checker.report, node->location, "expected the new field, not `%s`",
                     node_excerpt(pool, node))
            ->help = "write a path such as `@moved(Stats.Strength)`; to compute a value, write "
                     "`@from` on the new field and `@legacy` on this one";
        return NULL;
    }
    const struct expression *const path = check_path(&checker, node, true);
    if (!path || type_is_wider(site.resolver->schema, site.field->type, path->type))
        return finish_formula(&checker, path);
    struct diagnostic *const error =
        report_error(checker.report, node->location, "`@moved` cannot convert %s to %s",
                     type_show(pool, site.field->type), type_show(pool, path->type));
    error->note = move_note(pool, site.field->type, path->type);
    error->help = "write `@from` on the new field and `@legacy` on this one, each with an "
                  "expression or a <native> function";
    const struct definition *const now = type_definition(site.resolver->schema, path->type);
    const struct field *const lacking =
        unmatched_field(type_definition(site.resolver->schema, site.field->type), now);
    if (lacking)
        error->help = pool_format(pool, "give %s a field named %s; to rename one, rename both",
                                  now->name, lacking->name);
    return NULL;
}
