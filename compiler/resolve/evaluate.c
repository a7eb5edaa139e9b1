/* Works out a value as written. The type that is wanted decides how lists and blocks are read. */
#include "resolve/evaluate.h"

#include <math.h>
#include <string.h>

#include "model/ranges.h"
#include "model/spell.h"
#include "resolve/constant_fields.h"
#include "resolve/engine.h"
#include "resolve/expressions.h"
#include "resolve/mismatch.h"
#include "resolve/numbers.h"
#include "resolve/types.h"
#include "resolve/values.h"
#include "resolve/variants.h"
#include "support/bounds.h"
#include "syntax/code_values.h"

#define ROW_NOTE                                                                                  \
    "among several lines, one with commas inside it is a tuple; end each line but the last with " \
    "a comma, or give each item a line"

/* The definition behind a type, if it is of a class or struct. */
static const struct definition *object_definition(const struct resolver *resolver,
                                                  const struct type *type)
{
    const struct definition *const definition = type_definition(resolver->schema, type);
    return definition && svl_is_object(definition->kind) ? definition : NULL;
}

static struct task *default_task(const struct definition *definition, const struct field *field)
{
    return &((const struct source_definition *)definition)->defaults[field - definition->fields];
}

/* ---- Tuples, arrays, maps and options ---- */

/* A block of one row has that row's items. With more rows, each row is one item, and commas in it
 * make a tuple. */
static const struct syntax_node *items_of(const struct syntax_node *block)
{
    return block->count == 1 ? block->first : block;
}

static const struct value *evaluate_sequence(struct resolver *resolver,
                                             const struct syntax_node *items,
                                             const struct type *type, struct location where)
{
    const struct value **const values = pool_allocate(resolver->pool, items->count, sizeof *values);
    size_t count = 0;
    for (const struct syntax_node *item = items->first; item; item = item->next) {
        const bool is_lone = items->kind == NODE_BLOCK && item->count == 1;
        values[count++] = evaluate(resolver, is_lone ? item->first : item, element_type(type));
    }
    return sequence_new(resolver, type, values, count, where);
}

static bool has_several_lines(const struct syntax_node *block)
{
    const char *const text = block->location.source->text + block->location.offset;
    return memchr(text, '\n', block->location.size) || memchr(text, '\r', block->location.size);
}

/* Whether `count` items with commas between them could be one value of the type. */
static bool takes_row(const struct type *type, size_t count)
{
    return element_type(type) || (type->form == TYPE_TUPLE && type->part_count == count);
}

/* If a block spans several lines but has one row, that row may be the array's items, or its only
 * item. Both readings are tried, and if both fail, the one with fewer errors is reported. */
static const struct value *evaluate_array(struct resolver *resolver, const struct syntax_node *node,
                                          const struct type *type)
{
    enum {
        RETRY_COST = 64 /* for each byte of the block, since retries inside retries multiply */
    };
    struct report *const report = resolver->report;
    const struct report before = *report;
    const struct syntax_node *const block = node->last;
    const struct value *value = evaluate_sequence(resolver, items_of(block), type, node->location);
    const size_t errors = report->count - before.count;
    if (errors == 0 || block->count != 1 || block->first->count == 1 ||
        !takes_row(element_type(type), block->first->count) || !has_several_lines(block) ||
        !resolver_spend(resolver, RETRY_COST * (size_t)block->location.size, node->location))
        return value;
    struct report retry = {.pool = report->pool};
    resolver->report = &retry;
    value = evaluate_sequence(resolver, block, type, node->location);
    resolver->report = report;
    if (retry.count >= errors && resolver->spent <= MAX_COMPUTED_BYTES)
        return NULL;
    *report = before;
    for (size_t i = 0; i < retry.count; i++)
        report_add(report, retry.items[i]);
    return value;
}

static const struct value *evaluate_list(struct resolver *resolver, const struct syntax_node *list,
                                         const struct type *wanted)
{
    if (wanted->form == TYPE_TUPLE && wanted->part_count == list->count) {
        struct value tuple = {.kind = SVL_TYPE_TUPLE};
        tuple.items = pool_allocate(resolver->pool, list->count, sizeof *tuple.items);
        for (const struct syntax_node *item = list->first; item; item = item->next, tuple.count++)
            tuple.items[tuple.count] = evaluate(resolver, item, wanted->parts[tuple.count]);
        return value_new(resolver, tuple, list->location);
    }
    if (list->count == 1)
        return evaluate_operand(resolver, list->first, wanted);
    if (element_type(wanted))
        return evaluate_sequence(resolver, list, wanted, list->location);
    refuse_mismatch(resolver, list, wanted, NULL);
    if (list->count > 1 && list->location.offset == list->first->location.offset)
        resolver->report->items[resolver->report->count - 1]->note = ROW_NOTE;
    return NULL;
}

static void append_copy(struct pool *pool, struct syntax_node **list,
                        const struct syntax_node *item)
{
    struct syntax_node *const copy = NEW(pool, struct syntax_node);
    *copy = *item;
    copy->next = NULL;
    *list = node_append(*list ? *list : node_branch(pool, NODE_LIST, item->location), copy);
}

/* Reads a row such as `1, 2 => 3, 4` as one entry if the map's type allows, or returns NULL. */
static const struct syntax_node *row_as_entry(struct pool *pool, const struct syntax_node *row,
                                              const struct type *type)
{
    size_t arrows = 0;
    for (const struct syntax_node *item = row->first; item; item = item->next)
        arrows += item->kind == NODE_ENTRY;
    if (arrows != 1 || row->count == 1)
        return NULL;
    struct syntax_node *sides[2] = {NULL, NULL};
    for (const struct syntax_node *item = row->first; item; item = item->next) {
        if (item->kind == NODE_ENTRY)
            append_copy(pool, &sides[0], item->first);
        append_copy(pool, &sides[sides[1] || item->kind == NODE_ENTRY],
                    item->kind == NODE_ENTRY ? item->last : item);
    }
    struct syntax_node *const entry = node_branch(pool, NODE_ENTRY, row->location);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (!sides[i] || (sides[i]->count > 1 && !takes_row(type->parts[i], sides[i]->count)))
            return NULL;
        node_append(entry, sides[i]->count == 1 ? sides[i]->first : sides[i]);
    }
    return entry;
}

static const struct value *evaluate_map(struct resolver *resolver, const struct syntax_node *node,
                                        const struct type *type)
{
    const struct syntax_node *const block = node->last;
    const bool is_one_entry = block->count == 1 &&
                              row_as_entry(resolver->pool, block->first, type) &&
                              has_several_lines(block);
    const struct syntax_node *const items = is_one_entry ? block : items_of(block);
    struct value map = {.kind = SVL_TYPE_MAP};
    map.items = pool_allocate(resolver->pool, 2 * items->count, sizeof *map.items);
    for (const struct syntax_node *item = items->first; item; item = item->next, map.count += 2) {
        const bool is_row = items->kind == NODE_BLOCK;
        const struct syntax_node *entry = is_row ? row_as_entry(resolver->pool, item, type) : NULL;
        if (!entry)
            entry = is_row && item->count == 1 ? item->first : item;
        if (entry->kind == NODE_ENTRY) {
            map.items[map.count] = evaluate(resolver, entry->first, type->parts[0]);
            map.items[map.count + 1] = evaluate(resolver, entry->last, type->parts[1]);
            continue;
        }
        struct diagnostic *const error =
            report_error(resolver->report, entry->location, "expected one `key => value`");
        error->note = is_row && item->count > 1 ? ROW_NOTE : NULL;
        error->help = literal_help(resolver, type);
    }
    return value_new(resolver, map, node->location);
}

static const struct value *evaluate_option(struct resolver *resolver,
                                           const struct syntax_node *node, const struct type *type)
{
    const struct syntax_node *const row = node->last->first;
    if (node->last->count > 1)
        return refuse_mismatch(resolver, node, type, NULL);
    struct value option = {.kind = SVL_TYPE_OPTION, .count = node->last->count};
    option.items = pool_allocate(resolver->pool, 1, sizeof *option.items);
    if (row)
        option.items[0] = evaluate(resolver, row->count == 1 ? row->first : row, type->parts[0]);
    return value_new(resolver, option, node->location);
}

/* ---- Classes and structs ---- */

/* Adds `Field := value` to the object, and marks the field in `is_set`. */
static bool add_setting(struct resolver *resolver, const struct definition *definition,
                        const struct syntax_node *setting, struct value *object, bool *is_set)
{
    if (setting->kind != NODE_SETTING || setting->first->kind != NODE_NAME ||
        setting->first->first) {
        report_error(resolver->report, setting->location, "expected `Field := value`");
        return false;
    }
    const struct field *const field = find_member_or_refuse(resolver, definition, setting->first);
    if (!field || !field->type)
        return false;
    if (is_set[field - definition->fields]) {
        report_error(resolver->report, setting->first->location, "%s is set twice", field->name)
            ->help = "keep one";
        return false;
    }
    is_set[field - definition->fields] = true;
    object->field_names[object->count] = field->name;
    object->items[object->count++] = evaluate(resolver, setting->last, field->type);
    return true;
}

/* A lock's values are read before its defaults are known, so schema_validate checks those. */
static bool sets_required_fields(struct resolver *resolver, const struct definition *definition,
                                 const struct syntax_node *node, const bool *is_set)
{
    struct text missing = {0};
    for (size_t i = 0; resolver->names && i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        if (is_set[i] || !field->type || default_task(definition, field)->declaration->value)
            continue;
        if (!missing.data)
            missing = text_new(resolver->pool);
        if (missing.size < MAX_NAME_BYTES)
            text_format(&missing, "%s%s := ...", missing.size > 0 ? ", " : "", field->name);
    }
    if (missing.data)
        report_error(resolver->report, node->location,
                     "this %s leaves out a field that has no default",
                     name_show(resolver->pool, definition->name))
            ->help = pool_format(resolver->pool, "add `%s`", missing.data);
    return !missing.data;
}

static const struct value *evaluate_object(struct resolver *resolver,
                                           const struct syntax_node *node,
                                           const struct definition *definition)
{
    if (!resolver_spend(resolver, definition->field_count, node->location))
        return NULL;
    size_t count = 0;
    for (const struct syntax_node *row = node->last->first; row; row = row->next)
        count += row->count;
    struct value object = {.kind = definition->kind, .type_name = definition->name};
    object.items = pool_allocate(resolver->pool, count, sizeof *object.items);
    object.field_names = pool_allocate(resolver->pool, count, sizeof *object.field_names);
    bool *const is_set = pool_allocate(resolver->pool, definition->field_count, sizeof *is_set);
    bool is_whole = true;
    for (const struct syntax_node *row = node->last->first; row; row = row->next)
        for (const struct syntax_node *setting = row->first; setting; setting = setting->next)
            is_whole &= add_setting(resolver, definition, setting, &object, is_set);
    if (!is_whole || !sets_required_fields(resolver, definition, node, is_set))
        return NULL;
    return value_new(resolver, object, node->location);
}

static const struct value *evaluate_instance(struct resolver *resolver,
                                             const struct syntax_node *node,
                                             const struct type *wanted)
{
    const struct syntax_node *const name = node->first;
    if (node_is_word(name, "array") && element_type(wanted))
        return evaluate_array(resolver, node, wanted);
    if (node_is_word(name, "map") && wanted->form == TYPE_MAP)
        return evaluate_map(resolver, node, wanted);
    if (node_is_word(name, "option") && wanted->form == TYPE_OPTION)
        return evaluate_option(resolver, node, wanted);
    if (is_external(resolver, node))
        return evaluate_external(resolver, node, wanted);
    const bool is_declared = !resolver->names ||
                             scope_find(resolver->names, resolver->scope, name).symbol ||
                             sized_type_of(name);
    if (!is_declared &&
        (node_is_word(name, "array") || node_is_word(name, "map") || node_is_word(name, "option")))
        return refuse_mismatch(resolver, node, wanted, NULL);
    if (!is_declared && node_is_word(name, "external"))
        return refuse_uncomputable(resolver, node, wanted,
                                   "if this file is one of Epic's digests, end its name in "
                                   "`.digest.verse`,");
    if (!is_declared && (wanted->form != TYPE_NAMED || is_code_word(name->text)))
        return refuse_uncomputable(resolver, node, wanted, NULL);
    const struct type *const type = resolve_type(resolver, name);
    if (!type)
        return NULL;
    if (type_is_scalar(type, SVL_TYPE_BYTES))
        return evaluate_bytes(resolver, node);
    const struct definition *const definition = object_definition(resolver, type);
    if (!definition || !type_equal(type, wanted))
        return refuse_mismatch(resolver, node, wanted, definition ? type : NULL);
    return evaluate_object(resolver, node, definition);
}

/* ---- Names ---- */

/* The last part of `node` names an enum's value or a variant, and the parts before it name `type`.
 */
static const struct value *evaluate_member(struct resolver *resolver,
                                           const struct syntax_node *node, const struct type *type,
                                           const struct type *wanted)
{
    const struct definition *const definition = type_definition(resolver->schema, type);
    if (definition && definition->kind == SVL_TYPE_UNION)
        return evaluate_variant(resolver, node, type, wanted);
    if (!definition || definition->kind != SVL_TYPE_ENUM)
        return refuse_mismatch(resolver, node, wanted, NULL);
    const struct field *const member = find_member_or_refuse(resolver, definition, node->last);
    if (!member)
        return NULL;
    if (!type_equal(type, wanted))
        return refuse_mismatch(resolver, node, wanted, type);
    const struct value value = {
        .kind = SVL_TYPE_ENUM, .type_name = definition->name, .name = member->name};
    return value_new(resolver, value, node->location);
}

/* Returns one field of an object, and changes `*type` from the object's type to the field's. */
static const struct value *select_field(struct resolver *resolver, const struct value *object,
                                        const struct type **type, const struct syntax_node *name)
{
    const struct definition *const definition = object_definition(resolver, *type);
    const struct field *const field = find_member_or_refuse(resolver, definition, name);
    if (!field || !field->type || !resolver_spend(resolver, object->count, name->location))
        return NULL;
    *type = field->type;
    if (object->engine_text)
        return engine_field(resolver, object, field, name->location);
    for (size_t i = 0; i < object->count; i++)
        if (object->field_names[i] == field->name)
            return object->items[i];
    struct task *const task = default_task(definition, field);
    return resolver_need(resolver, task, name->location) ? task->value : NULL;
}

/* The value of a finished task, or the field of it that the names from `rest` on select. */
static const struct value *evaluate_selection(struct resolver *resolver,
                                              const struct syntax_node *node,
                                              const struct task *task,
                                              const struct syntax_node *rest,
                                              const struct type *wanted)
{
    const struct value *value = task->value;
    const struct type *type = task->type;
    for (const struct syntax_node *name = rest; value && name; name = name->next) {
        if (!svl_is_object(value->kind))
            return refuse_uncomputable(resolver, node, wanted, NULL);
        value = select_field(resolver, value, &type, name);
    }
    if (!value || svl_is_scalar(value->kind))
        return value ? number_widen(resolver, value, node->location) : NULL;
    if (type_equal(type, wanted) && type_range_holds(wanted, type))
        return value;
    return is_convertible(type, wanted) ? value_convert(resolver, value, wanted, node)
                                        : refuse_mismatch(resolver, node, wanted, type);
}

static const struct value *evaluate_engine_constant(struct resolver *resolver,
                                                    const struct syntax_node *node,
                                                    struct engine_constant constant,
                                                    const struct type *wanted)
{
    const struct task done = {
        .type = constant.type,
        .value = engine_value_new(resolver, constant.type, constant.text, node->location)};
    return evaluate_selection(resolver, node, &done, constant.rest, wanted);
}

/* Takes a name that the sources do not declare. */
static const struct value *evaluate_unknown(struct resolver *resolver,
                                            const struct syntax_node *node,
                                            const struct lookup *lookup, const struct type *wanted)
{
    const struct engine_constant constant = find_engine_constant(resolver, node, lookup, wanted);
    if (constant.text)
        return evaluate_engine_constant(resolver, node, constant, wanted);
    note_unknown_name(resolver, node);
    const char *const hint = unknown_value_hint(resolver, node, lookup, wanted);
    return refuse_uncomputable(resolver, node, wanted,
                               hint ? hint : engine_suggest(resolver->pool, node));
}

static const struct value *evaluate_symbol(struct resolver *resolver,
                                           const struct syntax_node *node,
                                           const struct type *wanted)
{
    struct lookup lookup = scope_find(resolver->names, resolver->scope, node);
    if (is_constant_field(resolver, &lookup)) {
        const struct task *const field = need_constant_field(resolver, node, &lookup, wanted);
        return field ? evaluate_selection(resolver, node, field, lookup.rest, wanted) : NULL;
    }
    lookup = resolver_find(resolver, node);
    if (!lookup.symbol)
        return lookup.is_unknown ? evaluate_unknown(resolver, node, &lookup, wanted) : NULL;
    struct task *const task = &lookup.symbol->task;
    const struct declaration *const declaration = task->declaration;
    if (declaration->kind == DECLARATION_DATA && task->scope->module->is_engine) {
        if (!resolver_need(resolver, task, node->location) || !task->type)
            return NULL;
        return evaluate_engine_constant(resolver, node, digest_constant(resolver, node, &lookup),
                                        wanted);
    }
    if (declaration->kind == DECLARATION_DATA) {
        if (declaration->var.source || !declaration->value)
            return refuse_uncomputable(resolver, node, wanted, NULL);
        if (!resolver_need(resolver, task, node->location))
            return NULL;
        return evaluate_selection(resolver, node, task, lookup.rest, wanted);
    }
    if (declaration->kind == DECLARATION_ALIAS &&
        (!lookup.rest || declaration->value->kind != NODE_NAME))
        return refuse_uncomputable(resolver, node, wanted,
                                   pool_format(resolver->pool,
                                               "declare a constant with its type: `%s:type = ...`",
                                               declaration->name));
    if (declaration->kind == DECLARATION_OTHER_TYPE || !lookup.rest || lookup.rest->next)
        return refuse_mismatch(resolver, node, wanted, NULL);
    if (!resolver_need(resolver, task, node->location) || !task->type)
        return NULL;
    return evaluate_member(resolver, node, task->type, wanted);
}

static const struct value *evaluate_spelled_member(struct resolver *resolver,
                                                   const struct syntax_node *node,
                                                   const struct type *wanted)
{
    const struct type type = {.form = TYPE_NAMED, .name = spelled_name(resolver->pool, node, 1)};
    return type.name ? evaluate_member(resolver, node, &type, wanted)
                     : refuse_mismatch(resolver, node, wanted, NULL);
}

static const struct value *evaluate_name(struct resolver *resolver, const struct syntax_node *node,
                                         const struct type *wanted)
{
    struct value literal = {.kind = SVL_TYPE_FLOAT};
    if (node_is_word(node, "false"))
        literal.kind = wanted->form == TYPE_OPTION ? SVL_TYPE_OPTION : SVL_TYPE_LOGIC;
    else if (node_is_word(node, "true"))
        literal = (struct value){.kind = SVL_TYPE_LOGIC, .integer = 1};
    else if (node_is_word(node, "Inf"))
        literal.real = INFINITY;
    else if (node_is_word(node, "NaN"))
        literal.real = NAN;
    else if (resolver->names)
        return evaluate_symbol(resolver, node, wanted);
    else
        return evaluate_spelled_member(resolver, node, wanted);
    return value_new(resolver, literal, node->location);
}

/* ---- Any value ---- */

const struct value *evaluate_operand(struct resolver *resolver, const struct syntax_node *node,
                                     const struct type *wanted)
{
    if (resolver->report->error_count > 2 * (size_t)MAX_REPORTED_ERRORS)
        return NULL; /* no more will be shown, and wording them takes time */
    /* As in Verse, `void` takes any value and keeps nothing of it. */
    if (wanted->is_void && node->kind != NODE_ERROR)
        return value_new(resolver, (struct value){.kind = SVL_TYPE_TUPLE}, node->location);
    switch (node->kind) {
    case NODE_ERROR:
        return refuse_unparsed(resolver, node, wanted);
    case NODE_NAME:
        return evaluate_name(resolver, node, wanted);
    case NODE_INT:
        return evaluate_int(resolver, node, false, wanted);
    case NODE_FLOAT:
        return evaluate_float(resolver, node);
    case NODE_CHARACTER:
        return evaluate_character(resolver, node);
    case NODE_STRING:
        return evaluate_string(resolver, node);
    case NODE_LIST:
        return evaluate_list(resolver, node, wanted);
    case NODE_INSTANCE:
        return evaluate_instance(resolver, node, wanted);
    case NODE_PREFIXED:
        return evaluate_signed(resolver, node, wanted);
    case NODE_SUM:
    case NODE_PRODUCT:
        return evaluate_chain(resolver, node, wanted);
    case NODE_CALL:
        return is_variant_call(resolver, node, wanted)
                   ? evaluate_variant_call(resolver, node, wanted)
                   : evaluate_call(resolver, node, wanted);
    case NODE_INDEX:
        return refuse_uncomputable(resolver, node, wanted, NULL);
    default:
        return refuse_mismatch(resolver, node, wanted, NULL);
    }
}

const struct value *evaluate(struct resolver *resolver, const struct syntax_node *node,
                             const struct type *type)
{
    const struct value *const value = evaluate_operand(resolver, node, type);
    if (value && number_suits(value, type))
        return number_fit(resolver, value, type, node);
    if (value && svl_is_scalar(value->kind) && !type_is_scalar(type, value->kind))
        return refuse_mismatch(resolver, node, type, scalar_type(value->kind));
    return value;
}
