/* Constants share their values, so a few lines can describe a huge one. Each value therefore keeps
 * its size and depth, and can be refused without being walked. */
#include "resolve/values.h"

#include <math.h>
#include <string.h>

#include "model/ranges.h"
#include "resolve/numbers.h"
#include "support/bounds.h"

struct measured_value {
    struct value value;
    /* The value's size if written out in full. This is at most its payload, plus a byte for each
     * tuple or struct. */
    uint32_t bytes;
    uint32_t depth;
};

const struct value *value_new(struct resolver *resolver, struct value value, struct location where)
{
    const uint8_t width = svl_kinds[value.kind].width;
    uint64_t bytes = (width > 0 ? width : 1U) + (svl_is_string(value.kind) ? value.count : 0);
    bytes += value.engine_text ? strlen(value.engine_text) : 0;
    uint32_t depth = svl_adds_depth(value.kind);
    for (size_t i = 0; svl_is_composite(value.kind) && i < value.count; i++) {
        const struct measured_value *const item = (const struct measured_value *)value.items[i];
        if (!item)
            return NULL;
        bytes += item->bytes;
        depth = item->depth >= depth ? item->depth + 1 : depth;
    }
    if (bytes > MAX_INITIAL_BYTES) {
        report_error(resolver->report, where, "this value takes more than %d MiB",
                     MAX_INITIAL_BYTES >> 20)
            ->help = LARGE_DEFAULT_HELP;
        return NULL;
    }
    if (depth > MAX_VALUE_DEPTH) {
        report_error(resolver->report, where, "this value is more than %d levels deep",
                     MAX_VALUE_DEPTH);
        return NULL;
    }
    if (isnan(value.real))
        value.real = NAN;
    struct measured_value *const made = NEW(resolver->pool, struct measured_value);
    *made = (struct measured_value){value, (uint32_t)bytes, depth};
    return &made->value;
}

const struct value *refuse_engine_value(struct resolver *resolver, const struct value *value,
                                        struct location where)
{
    struct diagnostic *const error =
        report_error(resolver->report, where, "cannot compute `%s` here", value->engine_text);
    error->note = "only Epic's engine has that value";
    error->help = "write its value as a literal";
    return NULL;
}

const struct value *sequence_new(struct resolver *resolver, const struct type *type,
                                 const struct value **items, size_t count, struct location where)
{
    if (!type_is_scalar(type, SVL_TYPE_STRING))
        return value_new(resolver,
                         (struct value){.kind = SVL_TYPE_ARRAY, .items = items, .count = count},
                         where);
    char *const bytes = pool_allocate(resolver->pool, count + 1, 1);
    for (size_t i = 0; i < count; i++) {
        if (!items[i])
            return NULL;
        if (items[i]->engine_text)
            return refuse_engine_value(resolver, items[i], where);
        bytes[i] = (char)items[i]->integer;
    }
    return value_new(
        resolver, (struct value){.kind = SVL_TYPE_STRING, .bytes = bytes, .count = count}, where);
}

const struct type *element_type(const struct type *type)
{
    if (type_is_scalar(type, SVL_TYPE_STRING))
        return scalar_type(SVL_TYPE_CHAR);
    return type->form == TYPE_ARRAY ? type->parts[0] : NULL;
}

/* The type of the item at this index in a value of `type`. */
static const struct type *item_type(const struct type *type, size_t index)
{
    return element_type(type) ? element_type(type) : type->parts[index % type->part_count];
}

bool is_convertible(const struct type *from, const struct type *to)
{
    if (!(from->form == TYPE_TUPLE && element_type(to)) &&
        (!type_same_form(from, to) || from->part_count != to->part_count || from->part_count == 0))
        return type_equal(from, to) || type_same_sort(from, to);
    for (size_t i = 0; i < from->part_count; i++)
        if (!is_convertible(from->parts[i], item_type(to, i)))
            return false;
    return true;
}

const struct value *value_convert(struct resolver *resolver, const struct value *value,
                                  const struct type *to, const struct syntax_node *node)
{
    const struct location where = node->location;
    if (number_suits(value, to)) {
        const bool is_copied = value->kind != to->scalar || type_is_refined(to);
        return resolver_spend(resolver, is_copied ? sizeof(struct measured_value) : 0, where)
                   ? number_fit(resolver, value, to, node)
                   : NULL;
    }
    if (!svl_is_composite(value->kind) || svl_is_named(value->kind))
        return value;
    if (value->engine_text)
        return refuse_engine_value(resolver, value, where);
    if (!resolver_spend(resolver, sizeof(struct measured_value) + value->count * sizeof value,
                        where))
        return NULL;
    struct value copy = *value;
    copy.items = pool_allocate(resolver->pool, value->count, sizeof *copy.items);
    for (size_t i = 0; i < value->count; i++)
        if (!(copy.items[i] = value_convert(resolver, value->items[i], item_type(to, i), node)))
            return NULL;
    return element_type(to) ? sequence_new(resolver, to, copy.items, copy.count, where)
                            : value_new(resolver, copy, where);
}
