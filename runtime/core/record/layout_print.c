/* Prints type tables as layout text. */
#include "core/record/layout_print.h"

#include <stdio.h>

#include "core/base/arena.h"
#include "core/base/cold.h"
#include "core/record/sized.h"

svl_printer svl_printer_new(svl_arena *arena)
{
    return (svl_printer){{NULL, 0, 0, svl_arena_allocator(arena)}, false};
}

void svl_print(svl_printer *printer, const char *text)
{
    svl_buffer *const buffer = &printer->text;
    const size_t size = strlen(text);
    printer->failed = printer->failed || (buffer->capacity - buffer->size <= size &&
                                          !svl_buffer_reserve(buffer, size + 1));
    if (!printer->failed) {
        memcpy(buffer->data + buffer->size, text, size + 1);
        buffer->size += size;
    }
}

SVL_COLD void svl_print_name(svl_printer *printer, const svl_type *type, uint32_t primes)
{
    svl_print(printer, svl_stored_name(type));
    for (uint32_t i = 0; i < primes; i++)
        svl_print(printer, "'");
}

SVL_COLD void svl_print_type(svl_printer *printer, const svl_type *type, uint32_t primes)
{
    if (svl_is_named(svl_stored_kind(type))) {
        svl_print_name(printer, type, primes);
    } else if (svl_is_scalar(type->kind)) {
        svl_print(printer, svl_kinds[type->kind].spelling);
    } else {
        const bool is_tuple = type->kind == SVL_TYPE_TUPLE;
        svl_print(printer, type->kind == SVL_TYPE_OPTION  ? "?"
                           : type->kind == SVL_TYPE_ARRAY ? "[]"
                           : type->kind == SVL_TYPE_MAP   ? "["
                                                          : "tuple(");
        for (uint32_t i = 0; i < type->count; i++) {
            if (i > 0)
                svl_print(printer, is_tuple ? "," : "]");
            svl_print_type(printer, type->fields[i].type, primes);
        }
        svl_print(printer, is_tuple ? ")" : "");
    }
}

SVL_COLD void svl_print_field(svl_printer *printer, const svl_field *field, uint32_t primes)
{
    svl_print(printer, " ");
    svl_print(printer, field->name);
    if (field->type) {
        svl_print(printer, ":");
        svl_print_type(printer, field->type, primes);
    }
}

static void print_line(svl_printer *printer, const svl_type *type, const char *version,
                       uint32_t primes)
{
    svl_print(printer, svl_kinds[svl_stored_kind(type)].spelling);
    svl_print(printer, " ");
    svl_print_name(printer, type, primes);
    svl_print(printer, svl_is_sized(type->kind) ? svl_sized_fields(svl_kind_of(type)) : version);
    for (uint32_t i = 0; type->kind != SVL_TYPE_UNION && i < type->count; i++)
        svl_print_field(printer, &type->fields[i], primes);
}

SVL_COLD void svl_print_shape(svl_printer *printer, const svl_type *type, uint32_t primes)
{
    print_line(printer, type, "", primes);
}

SVL_COLD const char *svl_type_spell(const svl_type *type, char *text, size_t size)
{
    svl_arena none = svl_arena_fixed(NULL, 0);
    svl_printer printer = svl_printer_new(&none);
    printer.text.data = (uint8_t *)text;
    printer.text.capacity = size - 3;
    text[0] = '\0';
    svl_print_type(&printer, type, 0);
    if (printer.failed)
        memcpy(text + printer.text.size, "...", 4);
    for (char *at; (at = strstr(text, SVL_SIZED_PREFIX)) != NULL;) {
        const char *const name = at + strlen(SVL_SIZED_PREFIX);
        memmove(at, name, strlen(name) + 1);
    }
    return text;
}

/* Adds the named types that the spelling of `type` mentions. Returns false for lack of memory. */
SVL_COLD static bool list_named_types(svl_closure *named, const svl_type *type, svl_arena *arena)
{
    if (!svl_is_named(svl_stored_kind(type))) {
        for (uint32_t i = 0; i < type->count; i++)
            if (!list_named_types(named, type->fields[i].type, arena))
                return false;
        return true;
    }
    if (svl_name_table_get(&named->names, svl_stored_name(type)))
        return true;
    named->types =
        (const svl_type **)svl_arena_grow(arena, named->types, named->count, sizeof *named->types);
    if (!named->types)
        return false;
    named->types[named->count++] = type;
    return svl_name_table_set(&named->names, svl_stored_name(type), type, arena);
}

/* Prints a type's line, or for a union, a line for each variant. */
static void print_declaration(svl_printer *printer, const svl_type *type)
{
    const bool is_union = type->kind == SVL_TYPE_UNION;
    char version[24] = "";
    if (type->version)
        snprintf(version, sizeof version, " @%lld", (long long)type->version->current);
    for (uint32_t i = 0; i < (is_union ? type->count : 1); i++) {
        print_line(printer, type, version, 0);
        if (is_union)
            svl_print_field(printer, &type->fields[i], 0);
        svl_print(printer, type->retired ? type->retired : "");
        svl_print(printer, "\n");
    }
}

SVL_COLD svl_status svl_print_layout(svl_printer *printer, const svl_type *type, size_t limit,
                                     svl_closure *named, svl_arena *arena)
{
    bool has_memory = list_named_types(named, type, arena);
    svl_print_type(printer, type, 0);
    svl_print(printer, "\n");
    for (size_t i = 0; has_memory && i < named->count && printer->text.size <= limit; i++) {
        const svl_type *const declared = named->types[i];
        if (declared->count > limit)
            return SVL_TOO_LARGE;
        print_declaration(printer, declared);
        for (uint32_t j = 0; has_memory && declared->kind != SVL_TYPE_ENUM && j < declared->count;
             j++)
            has_memory = list_named_types(named, declared->fields[j].type, arena);
    }
    if (!has_memory || printer->failed)
        return SVL_NO_MEMORY;
    return printer->text.size <= limit ? SVL_OK : SVL_TOO_LARGE;
}
