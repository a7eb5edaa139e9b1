/* A file's text, and places in it. */
#include "support/source.h"

#include <string.h>

const struct source *source_new(struct pool *pool, const char *path, const char *data, size_t size)
{
    struct source *const source = NEW(pool, struct source);
    char *const text = pool_allocate(pool, size + 1, 1);
    const bool has_bom = size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0;
    source->path = path;
    source->text = text;
    PUSH(pool, source->line_starts, source->line_count, 0);
    for (size_t i = has_bom ? 3 : 0; i < size; i++) {
        if (data[i] == '\r' && i + 1 < size && data[i + 1] == '\n')
            continue;
        text[source->size++] = data[i];
        if (data[i] == '\n')
            PUSH(pool, source->line_starts, source->line_count, source->size);
    }
    return source;
}

struct position location_position(struct location location)
{
    const struct source *const source = location.source;
    size_t low = 0;
    for (size_t high = source->line_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (source->line_starts[middle] <= location.offset)
            low = middle;
        else
            high = middle;
    }
    struct position position = {low + 1, 1};
    for (size_t i = source->line_starts[low]; i < location.offset && i < source->size; i++)
        position.column += ((uint8_t)source->text[i] & 0xC0) != 0x80;
    return position;
}
