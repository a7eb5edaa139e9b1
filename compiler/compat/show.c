/* Declarations as one line of Verse. */
#include "compat/show.h"

#include "schema/spell.h"

const char *field_show(struct pool *pool, const struct field *field)
{
    if (!field->type)
        return field->name;
    return pool_format(pool, "%s:%s%s%s", field->name, type_show(pool, field->type),
                       field->initial ? " = " : "",
                       field->initial ? value_show(pool, field->initial) : "");
}
