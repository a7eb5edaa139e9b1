/* The converter first runs a quick program, within the base memory budget. If that fails, it checks
 * the value to learn why. A value that passes the check gets an exact program, and no budget. */
#include "core/codec/convert.h"

#include <savelore/internal/migrations.h>

#include "core/base/cold.h"
#include "core/codec/check.h"
#include "core/codec/interpret.h"

SVL_COLD svl_status svl_convert(const svl_conversion *conversion, void *value)
{
    svl_plans *const plans = conversion->plans;
    const svl_plan *const newest = plans->newest;
    const svl_arena mark = *plans->arena;
    svl_error error;
    svl_status status = SVL_OK;
    if (!svl_interpret_quickly(conversion, value)) {
        svl_plans_rewind(plans, newest, &mark);
        status = svl_check_conversion(conversion, &error);
        if (status == SVL_OK)
            status = svl_interpret_exactly(conversion, value, &error);
    }
    if (status == SVL_OK && conversion->to->type->flags & SVL_FLAG_FORMULAS)
        status = svl_formulas_of(conversion->to->type)->migrate(conversion, value, &error);
    if (status == SVL_OK)
        return SVL_OK;
    svl_plans_rewind(plans, newest, &mark);
    if (conversion->cursor.error)
        *conversion->cursor.error = error;
    return status;
}
