/* Plays one save in any of a history's releases, by commands on standard input. It sees what a game
 * would: no legacy field. A PATH is the indexes of fields, variants and items, and then -1.
 *
 *   new RELEASE, load RELEASE, save, save-json
 *   show                      prints the value as JSON
 *   set PATH VALUE            assigns a scalar, written as scalars.py has it
 *   choose PATH TAG           gives a union that variant, with its defaults
 *   push PATH, pop PATH       adds a first item to an array or option, or removes it
 *   rebuild PATH              makes each instance there anew, with the same visible values */
#include <inttypes.h>
#include <math.h>
#include <savelore/internal/generated.h>
#include <savelore/json.h>
#include <stdio.h>
#include <stdlib.h>

extern const svl_descriptor *const releases[];

typedef struct place {
    const svl_type *type;
    unsigned char *value;
} place;

static svl_arena arena;
static svl_error error;

static void expect(svl_status status)
{
    if (status == SVL_OK)
        return;
    fprintf(stderr, "%s at \"%s\": %s\n", svl_status_text(status), error.path, error.message);
    exit(1);
}

static const char *next_word(void)
{
    static char word[32];
    return scanf("%31s", word) == 1 ? word : "";
}

static long next_index(void)
{
    return strtol(next_word(), NULL, 10);
}

static bool has_fields(place at)
{
    return at.type->kind == SVL_TYPE_CLASS || at.type->kind == SVL_TYPE_STRUCT;
}

static bool is_union(place at)
{
    return at.type->kind == SVL_TYPE_UNION;
}

static size_t count_parts(place at)
{
    void *pointer;
    size_t count;
    if (at.type->kind == SVL_TYPE_ARRAY) {
        memcpy(&count, at.value + sizeof pointer, sizeof count);
        return count;
    }
    if (at.type->kind != SVL_TYPE_OPTION || !(at.type->flags & SVL_FLAG_BOXED))
        return at.type->kind == SVL_TYPE_OPTION ? *at.value : at.type->count;
    memcpy(&pointer, at.value, sizeof pointer);
    return pointer != NULL;
}

static place part_of(place at, size_t index)
{
    const svl_field *const field = &at.type->fields[has_fields(at) || is_union(at) ? index : 0];
    unsigned char *start = at.value;
    if (field->flags & SVL_FIELD_BOXED) {
        memcpy(&start, at.value + at.type->unknown_offset, sizeof start);
        return (place){field->type, start};
    }
    if (at.type->kind == SVL_TYPE_ARRAY || at.type->flags & SVL_FLAG_BOXED) {
        memcpy(&start, at.value, sizeof start);
        start += index * at.type->item_size;
    }
    return (place){field->type, start + field->offset};
}

static bool is_visible(place at, size_t index)
{
    if (is_union(at))
        return index == *(uint32_t *)at.value;
    return !has_fields(at) || !(at.type->fields[index].flags & SVL_FIELD_LEGACY);
}

static void show_real(double real)
{
    if (isnan(real))
        printf("\"NaN\"");
    else
        printf("%.17e", real);
}

static void show_string(svl_string string)
{
    printf("\"x");
    for (size_t i = 0; i < string.size; i++)
        printf("%02x", (uint8_t)string.data[i]);
    putchar('"');
}

static void show(place at);

static void show_parts(place at)
{
    const bool has_names = has_fields(at) || is_union(at);
    putchar(has_names ? '{' : '[');
    for (size_t i = 0, shown = 0; i < count_parts(at); i++) {
        if (!is_visible(at, i))
            continue;
        printf("%s", shown++ > 0 ? "," : "");
        if (has_names)
            printf("\"%s\":", at.type->fields[i].name);
        show(part_of(at, i));
    }
    putchar(has_names ? '}' : ']');
}

static void show(place at)
{
    switch (at.type->kind) {
    case SVL_TYPE_INT:
        printf("%" PRId64, *(int64_t *)at.value);
        break;
    case SVL_TYPE_INT8:
        printf("%" PRId8, *(int8_t *)at.value);
        break;
    case SVL_TYPE_INT16:
        printf("%" PRId16, *(int16_t *)at.value);
        break;
    case SVL_TYPE_INT32:
        printf("%" PRId32, *(int32_t *)at.value);
        break;
    case SVL_TYPE_UINT8:
        printf("%" PRIu8, *(uint8_t *)at.value);
        break;
    case SVL_TYPE_UINT16:
        printf("%" PRIu16, *(uint16_t *)at.value);
        break;
    case SVL_TYPE_UINT32:
        printf("%" PRIu32, *(uint32_t *)at.value);
        break;
    case SVL_TYPE_UINT64:
        printf("%" PRIu64, *(uint64_t *)at.value);
        break;
    case SVL_TYPE_FLOAT:
        show_real(*(double *)at.value);
        break;
    case SVL_TYPE_FLOAT32:
        show_real(*(float *)at.value);
        break;
    case SVL_TYPE_STRING:
    case SVL_TYPE_BYTES:
        show_string(*(svl_string *)at.value);
        break;
    default:
        show_parts(at);
    }
}

static void set_string(svl_string *string, const char *hex)
{
    char bytes[16];
    size_t size = 0;
    for (; hex[2 * size]; size++)
        bytes[size] = (char)strtol((char[]){hex[2 * size], hex[2 * size + 1], '\0'}, NULL, 16);
    expect(svl_string_set_bytes(string, bytes, size, &arena));
}

/* strtoull wraps a negative number around, which gives the bits of a signed one. */
static void set_scalar(place at, const char *word)
{
    if (at.type->kind == SVL_TYPE_STRING || at.type->kind == SVL_TYPE_BYTES)
        set_string((svl_string *)at.value, word + 1);
    else if (at.type->kind == SVL_TYPE_FLOAT)
        *(double *)at.value = strtod(word, NULL);
    else if (at.type->kind == SVL_TYPE_FLOAT32)
        *(float *)at.value = strtof(word, NULL);
    else if (at.type->size == 1)
        *at.value = (uint8_t)strtoull(word, NULL, 10);
    else if (at.type->size == 2)
        *(uint16_t *)at.value = (uint16_t)strtoull(word, NULL, 10);
    else if (at.type->size == 4)
        *(uint32_t *)at.value = (uint32_t)strtoull(word, NULL, 10);
    else
        *(uint64_t *)at.value = strtoull(word, NULL, 10);
}

static void rebuild(place at)
{
    for (size_t i = 0; i < count_parts(at); i++)
        if (is_visible(at, i))
            rebuild(part_of(at, i));
    if (at.type->kind != SVL_TYPE_CLASS)
        return;
    const place fresh = {at.type, svl_arena_allocate(&arena, at.type->size)};
    expect(svl_value_init(at.type, fresh.value, &arena));
    for (size_t i = 0; i < at.type->count; i++)
        if (is_visible(at, i) && !(at.type->version && at.type->version->field == i))
            memcpy(part_of(fresh, i).value, part_of(at, i).value, part_of(at, i).type->size);
    memcpy(at.value, fresh.value, at.type->size);
}

static void edit(const char *command, place at)
{
    for (long index; (index = next_index()) >= 0;)
        at = part_of(at, (size_t)index);
    const bool is_array = at.type->kind == SVL_TYPE_ARRAY;
    if (strcmp(command, "rebuild") == 0)
        rebuild(at);
    else if (strcmp(command, "push") == 0)
        expect(is_array ? svl_array_insert(at.type, at.value, 0, NULL, &arena)
                        : svl_option_set(at.type, at.value, NULL, &arena));
    else if (strcmp(command, "pop") == 0 && is_array)
        expect(svl_array_remove(at.type, at.value, 0));
    else if (strcmp(command, "pop") == 0)
        memset(at.value, 0, at.type->size);
    else if (strcmp(command, "choose") == 0)
        expect(svl_union_set(at.type, at.value, (uint32_t)next_index(), NULL, &arena));
    else
        set_scalar(at, next_word());
}

int main(void)
{
    svl_buffer save = {0};
    const svl_descriptor *release = releases[0];
    place hero = {NULL, NULL};
    for (char command[32]; scanf("%31s", command) == 1; fflush(stdout)) {
        const bool is_new = strcmp(command, "new") == 0;
        if (is_new || strcmp(command, "load") == 0) {
            release = releases[next_index()];
            svl_arena_free(&arena);
            hero = (place){release->type, svl_arena_allocate(&arena, release->type->size)};
            expect(is_new ? svl_value_init(hero.type, hero.value, &arena)
                          : svl_json_deserialize(release, hero.value, save.data, save.size, &arena,
                                                 &error));
            expect(svl_value_migrate(hero.type, hero.value, NULL, NULL, NULL, &arena, &error));
        } else if (!hero.type) {
            expect(SVL_INVALID);
        } else if (strcmp(command, "save") == 0) {
            expect(svl_record_save(release, hero.value, release->limit, &save, &error));
        } else if (strcmp(command, "save-json") == 0) {
            expect(svl_json_serialize(release, hero.value, &save, &error));
        } else if (strcmp(command, "show") == 0) {
            show(hero);
            putchar('\n');
        } else {
            edit(command, hero);
        }
    }
    svl_buffer_free(&save);
    svl_arena_free(&arena);
    return 0;
}
