/* Growable bytes. */
#include <string.h>

#include "core/base/arena.h"

bool svl_buffer_reserve(svl_buffer *buffer, size_t more)
{
    if (buffer->data && buffer->capacity - buffer->size >= more)
        return true;
    if (more > SIZE_MAX / 2 || buffer->size > SIZE_MAX / 2 - more)
        return false;
    const size_t needed = buffer->size + more;
    const size_t capacity = needed + needed / 2 + 256;
    uint8_t *const data = (uint8_t *)svl_allocator_allocate(&buffer->allocator, capacity);
    if (!data)
        return false;
    if (buffer->data)
        memcpy(data, buffer->data, buffer->size);
    svl_allocator_release(&buffer->allocator, buffer->data, buffer->capacity);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

svl_status svl_buffer_append(svl_buffer *buffer, const void *data, size_t size)
{
    if (!svl_buffer_reserve(buffer, size))
        return SVL_NO_MEMORY;
    if (size > 0)
        memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
    return SVL_OK;
}

void svl_buffer_free(svl_buffer *buffer)
{
    svl_allocator_release(&buffer->allocator, buffer->data, buffer->capacity);
    *buffer = (svl_buffer){NULL, 0, 0, buffer->allocator};
}
