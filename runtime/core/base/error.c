/* Fills an svl_error with its status, message and path. */
#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/base/cold.h"

const char *svl_status_text(svl_status status)
{
    static const char texts[][24] = {
        "no error",        "reset",           "out of memory", "invalid value",
        "not a record",    "truncated",       "damaged",       "from a newer version",
        "wrong type",      "schema mismatch", "too large",     "too deep",
        "failed",          "not found",       "busy",          "conflict",
        "storage failure",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

SVL_COLD svl_status svl_error_set(svl_error *error, svl_status status, const char *format, ...)
{
    if (!error)
        return status;
    /* The arguments may point into `error`, to wrap its message in a longer one. */
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(error->message, message, strlen(message) + 1);
    error->path[0] = '\0';
    error->status = status;
    return status;
}

/* A path too long to hold keeps its innermost steps, after "...". */
SVL_COLD svl_status svl_error_in_field(svl_error *error, svl_status status, const char *name)
{
    if (!error || error->path[0] == '.')
        return status;
    const size_t old_size = strlen(error->path);
    size_t dot = old_size > 0 && error->path[0] != '[';
    size_t size = strlen(name);
    if (size + dot + old_size + sizeof "..." > sizeof error->path) {
        name = "...";
        size = 3;
        dot = 0;
    }
    memmove(error->path + size + dot, error->path, old_size + 1);
    memcpy(error->path, name, size);
    if (dot)
        error->path[size] = '.';
    return status;
}

SVL_COLD svl_status svl_error_in_item(svl_error *error, svl_status status, size_t index)
{
    char step[24];
    snprintf(step, sizeof step, "[%lu]", (unsigned long)index);
    return svl_error_in_field(error, status, step);
}

svl_status svl_error_keep_failure(svl_error *failure, svl_status status, const svl_error *error)
{
    const bool is_answer = status == SVL_OK || status == SVL_NOT_FOUND || status == SVL_MISMATCH;
    if (failure && failure->status == SVL_OK && !is_answer)
        *failure = *error;
    return status;
}

SVL_COLD svl_status svl_error_too_deep(svl_error *error)
{
    svl_error_set(error, SVL_TOO_DEEP, "the value's depth is past the limit of %d nested levels",
                  SVL_MAX_DEPTH);
    return SVL_TOO_DEEP;
}
