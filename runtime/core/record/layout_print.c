/* Tables as layout text. */
#include <stdio.h>
#include <string.h>

#include "core/base/arena.h"
#include "core/record/layout.h"

static void *allocate_from_arena(void *arena, size_t size)
{
    return svl_arena_allocate((svl_arena *)arena, size);
}

svl_printer svl_printer_new(svl_arena *arena)
{
    const svl_printer printer = {{NULL, 0, 0, {allocate_from_arena, NULL, arena}}, false};
    return printer;
}

void svl_print(svl_printer *printer, const char *text)
{
    if (!printer->failed && svl_buffer_append(&printer->text, text, strlen(text) + 1) == SVL_OK)
        printer->text.size--;
    else
        printer->failed = true;
}

void svl_print_name(svl_printer *printer, const svl_type *type, uint32_t primes)
{
    svl_print(printer, type->name);
    for (uint32_t i = 0; i < primes; i++)
        svl_print(printer, "'");
}

void svl_print_type(svl_printer *printer, const svl_type *type, uint32_t primes)
{
    if (type->kind < SVL_TYPE_ENUM) {
        svl_print(printer, svl_scalar_type(type->kind)->name);
    } else if (type->name) {
        svl_print_name(printer, type, primes);
    } else {
        static const char marks[][3][8] = {
            {"?", "", ""}, {"[]", "", ""}, {"[", "]", ""}, {"tuple(", ",", ")"}};
        const size_t form = (size_t)type->kind - SVL_TYPE_OPTION;
        svl_print(printer, marks[form][0]);
        for (uint32_t i = 0; i < type->count; i++) {
            svl_print(printer, i > 0 ? marks[form][1] : "");
            svl_print_type(printer, type->fields[i].type, primes);
        }
        svl_print(printer, marks[form][2]);
    }
}

void svl_print_field(svl_printer *printer, const svl_field *field, uint32_t primes)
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
    svl_print(printer, type->kind == SVL_TYPE_CLASS    ? "class "
                       : type->kind == SVL_TYPE_STRUCT ? "struct "
                                                       : "enum ");
    svl_print_name(printer, type, primes);
    svl_print(printer, version);
    for (uint32_t i = 0; i < type->count; i++)
        svl_print_field(printer, &type->fields[i], primes);
}

void svl_print_shape(svl_printer *printer, const svl_type *type, uint32_t primes)
{
    print_line(printer, type, "", primes);
}

const char *svl_type_spell(const svl_type *type, char *text, size_t size)
{
    svl_arena none = svl_arena_fixed(NULL, 0);
    svl_printer printer = svl_printer_new(&none);
    printer.text.data = (uint8_t *)text;
    printer.text.capacity = size - 3;
    text[0] = '\0';
    svl_print_type(&printer, type, 0);
    if (printer.failed)
        memcpy(text + printer.text.size, "...", 4);
    return text;
}

/* Adds the named types in one type expression. False for lack of memory. */
static bool reach_type(svl_closure *closure, const svl_type *type, svl_arena *arena)
{
    if (type->kind < SVL_TYPE_ENUM)
        return true;
    if (!type->name) {
        for (uint32_t i = 0; i < type->count; i++)
            if (!reach_type(closure, type->fields[i].type, arena))
                return false;
        return true;
    }
    if (svl_name_table_get(&closure->names, type->name))
        return true;
    closure->types = (const svl_type **)svl_arena_grow(arena, closure->types, closure->count,
                                                       sizeof *closure->types);
    if (!closure->types)
        return false;
    closure->types[closure->count++] = type;
    return svl_name_table_set(&closure->names, type->name, type, arena);
}

svl_status svl_print_layout(svl_printer *printer, const svl_type *type, size_t limit,
                            svl_closure *closure, svl_arena *arena)
{
    bool reached = reach_type(closure, type, arena);
    svl_print_type(printer, type, 0);
    svl_print(printer, "\n");
    for (size_t i = 0; reached && i < closure->count && printer->text.size <= limit; i++) {
        const svl_type *const named = closure->types[i];
        char version[24] = "";
        if (named->count > limit)
            return SVL_TOO_LARGE;
        if (named->version)
            snprintf(version, sizeof version, " @%lld", (long long)named->version->current);
        print_line(printer, named, version, 0);
        svl_print(printer, named->retired ? named->retired : "");
        svl_print(printer, "\n");
        for (uint32_t j = 0; reached && named->kind != SVL_TYPE_ENUM && j < named->count; j++)
            reached = reach_type(closure, named->fields[j].type, arena);
    }
    if (!reached || printer->failed)
        return SVL_NO_MEMORY;
    return printer->text.size <= limit ? SVL_OK : SVL_TOO_LARGE;
}
