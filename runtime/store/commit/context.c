/* Finds roots by name, and recognizes and checks the formats of their stored bytes. */
#include "store/commit/context.h"

#include "core/record/frame.h"
#include "store/base/marker.h"

size_t svl_store_context_find(const svl_store_context *context, const char *root)
{
    size_t index = 0;
    while (index < context->schema.count &&
           !svl_name_is_in_root(root, context->schema.roots[index].name))
        index++;
    return index;
}

bool svl_store_context_has(const svl_store_context *context, size_t index, bool is_global)
{
    return index < context->schema.count &&
           ((context->schema.roots[index].flags & SVL_ROOT_GLOBAL) != 0) == is_global;
}

bool svl_store_context_saves(const svl_store_context *context, size_t index, bool is_global)
{
    return svl_store_context_has(context, index, is_global) &&
           !(context->schema.roots[index].flags & SVL_ROOT_SESSION);
}

bool svl_store_context_pages(const svl_store_context *context, size_t index, bool is_global)
{
    return svl_store_context_has(context, index, is_global) &&
           context->schema.roots[index].flags & SVL_ROOT_PAGED;
}

bool svl_store_context_pages_any(const svl_store_context *context, bool is_global)
{
    for (size_t i = 0; i < context->schema.count; i++)
        if (svl_store_context_pages(context, i, is_global))
            return true;
    return false;
}

const svl_format *svl_store_context_format_of(const svl_store_context *context,
                                              const svl_blob *blob)
{
    /* What starts as a binary record is one, though perhaps a newer one, unless it is compressed.
     * A game's own format is not asked about it, since that may claim any bytes. */
    const bool is_binary = blob->size >= 4 && memcmp(blob->data, "\x89SVL", 4) == 0;
    if (svl_marker_recognize(blob))
        return NULL;
    for (size_t i = 0; i < SVL_FORMAT_COUNT; i++) {
        const svl_format *const format = context->formats[i];
        if (format && (!is_binary || strcmp(format->name, SVL_COMPRESSED_FORMAT_NAME) == 0) &&
            format->recognizes(blob->data, blob->size))
            return format;
    }
    return NULL;
}

svl_status svl_store_context_check(const void *user, const svl_blob *blob, svl_error *error)
{
    const svl_store_context *const context = (const svl_store_context *)user;
    const size_t index = svl_store_context_find(context, blob->root);
    const bool is_known = index < context->schema.count;
    const svl_format *const format = svl_store_context_format_of(context, blob);
    svl_buffer record = svl_buffer_with(context->raw_store.allocator);
    svl_error cause;
    const svl_status status =
        format ? format->to_record(is_known ? context->schema.roots[index].descriptor : NULL,
                                   blob->data, blob->size, &record, &cause)
               : svl_record_verify(blob->data, blob->size, &cause);
    svl_buffer_free(&record);
    if (status == SVL_NO_MEMORY)
        return svl_error_no_memory(error);
    /* A root that this build does not know may be in a form that it does not know either. */
    if (status == SVL_OK || status == SVL_NEWER ||
        (!is_known && status != SVL_DAMAGED && status != SVL_TRUNCATED))
        return SVL_OK;
    return svl_error_set(error, SVL_DAMAGED, "%s", cause.message);
}
