/* The public functions of svl_string. A copy is packed into the arena with no alignment. */
#include <savelore/internal/generated.h>

svl_status svl_string_set_bytes(svl_string *string, const void *data, size_t size, svl_arena *arena)
{
    char *copy = (char *)arena->next_;
    if (size < (uintptr_t)arena->end_ - (uintptr_t)arena->next_)
        arena->next_ += size + 1;
    else
        copy = size < SIZE_MAX ? (char *)svl_arena_allocate(arena, size + 1) : NULL;
    if (!copy)
        return SVL_NO_MEMORY;
    if (svl_is_short(size))
        svl_copy_short(copy, (const char *)data, size);
    else if (size > 0)
        memcpy(copy, data, size);
    copy[size] = '\0';
    string->data = copy;
    string->size = size;
    return SVL_OK;
}

svl_status svl_string_set(svl_string *string, const char *text, svl_arena *arena)
{
    return svl_string_set_bytes(string, text, strlen(text), arena);
}

svl_string svl_string_view(const char *text)
{
    return (svl_string){(char *)text, strlen(text)};
}

bool svl_string_equal(svl_string a, svl_string b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}
