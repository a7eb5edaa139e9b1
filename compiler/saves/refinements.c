/* Reads a record beside the schema's types, and skips whatever cannot hold a refined number. It
 * looks only at what the record holds, since a value that a load fills in is not the save's fault.
 */
#include "saves/refinements.h"

#include <inttypes.h>

#include "core/base/error.h"
#include "core/stream/reader.h"
#include "model/holders.h"
#include "model/ranges.h"
#include "model/spell.h"

struct refinements {
    /* For each definition that can hold a refined number, this has a table with the types of the
     * fields that can, by their stored names. */
    struct table by_definition;
};

struct range_check {
    struct pool *pool;
    const struct schema *schema;
    const struct refinements *refinements;
    svl_reader *reader;
    size_t count; /* of numbers that are out of range */
    svl_error first;
};

static bool has_refined_field(const struct definition *definition)
{
    bool found = false;
    for (size_t i = 0; !found && i < definition->field_count; i++)
        found = definition->fields[i].type && type_has_refinement(definition->fields[i].type);
    return found;
}

static bool may_hold_refined(const struct table *holders, const struct type *type)
{
    return type_has_refinement(type) || holders_lookup(holders, type);
}

const struct refinements *refinements_find(struct pool *pool, const struct schema *schema)
{
    const struct definition **refined = NULL;
    size_t count = 0;
    bool has_refined_root = false;
    for (size_t i = 0; i < schema->definition_count; i++)
        if (has_refined_field(schema->definitions[i]))
            PUSH(pool, refined, count, schema->definitions[i]);
    for (size_t i = 0; i < schema->root_count; i++)
        has_refined_root |= type_has_refinement(schema->roots[i]->type);
    if (count == 0 && !has_refined_root)
        return NULL;

    const struct table holders = holders_find(pool, holders_new(pool, schema), refined, count);
    struct refinements *const refinements = NEW(pool, struct refinements);
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const definition = schema->definitions[i];
        if (!table_get(&holders, definition->name))
            continue;
        struct table *const fields = NEW(pool, struct table);
        table_set(pool, &refinements->by_definition, definition->name, fields);
        for (size_t j = 0; j < definition->field_count; j++) {
            const struct field *const field = &definition->fields[j];
            if (!field->is_moved && may_hold_refined(&holders, field->type))
                table_set(pool, fields, field->stored_name, field->type);
        }
    }
    return refinements;
}

/* Looks at the next number, and leaves the reader before it, where its path is known. */
static void check_number(struct range_check *check, const struct type *type)
{
    const svl_reader *const reader = check->reader;
    union {
        int64_t integer;
        double real;
    } number;
    svl_copy_words(&number, reader->cursor.at, 1);
    const bool is_int = type_is_integer(type);
    if ((is_int ? type_allows_int(type, number.integer) : type_allows_float(type, number.real)) ||
        check->count++ > 0)
        return;
    svl_error_set(&check->first, SVL_MISMATCH, "%s is out of its range, %s",
                  is_int ? pool_format(check->pool, "%" PRId64, number.integer)
                         : float_spell(check->pool, number.real),
                  range_show(check->pool, type));
    svl_nesting_locate(reader->nesting, reader->cursor.start, SVL_MISMATCH, &check->first);
}

/* Whether the record has the kind of value that the schema declares. If not, it fails to load. */
static bool is_stored_as(const struct range_check *check, const struct type *type,
                         const svl_type *stored)
{
    const svl_type_kind kind = type_kind(check->schema, type);
    return svl_value_kind(stored) == (kind == SVL_TYPE_UNION ? SVL_TYPE_CLASS : kind) &&
           (type->form != TYPE_TUPLE || type->part_count == stored->count);
}

/* Reads the next value. `type` is NULL for a field that is of no interest. */
static void check_value(struct range_check *check, const struct type *type)
{
    svl_reader *const reader = check->reader;
    const struct table *const holders = &check->refinements->by_definition;
    const bool is_checked = type && may_hold_refined(holders, type) &&
                            is_stored_as(check, type, reader->nesting->next->type);
    if (is_checked && type->form == TYPE_SCALAR)
        check_number(check, type);
    if (!is_checked || type->form == TYPE_SCALAR) {
        expect_memory(svl_read_skip(reader) == SVL_OK);
        return;
    }
    const struct table *const fields =
        type->form == TYPE_NAMED ? table_get(holders, type->name) : NULL;
    expect_memory(svl_read_enter(reader, NULL) == SVL_OK);
    for (size_t i = 0; reader->nesting->next; i++)
        check_value(check, fields ? table_get(fields, reader->nesting->next->name)
                                  : type->parts[i % type->part_count]);
    expect_memory(svl_read_leave(reader) == SVL_OK);
}

const char *refinements_check(struct pool *pool, const struct catalog *catalog,
                              const struct save *save)
{
    if (!catalog->refinements || !save->descriptor)
        return NULL;
    struct range_check check = {.pool = pool,
                                .schema = catalog->lowered->schema,
                                .refinements = catalog->refinements,
                                .reader = save_reader(pool, save)};
    check_value(&check, catalog_declared_type(pool, catalog, save->descriptor));
    if (check.count == 0)
        return NULL;
    const char *const first = error_spell(pool, &check.first);
    return check.count == 1
               ? first
               : pool_format(pool, "%s; %zu numbers in all are out of range", first, check.count);
}
