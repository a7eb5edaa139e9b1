/* Plays one save in any of a history's releases, by commands on standard input. It sees what a game
 * would: no legacy field. A PATH is the indexes of fields and items, and then -1.
 *
 *   new RELEASE, load RELEASE, save, save-json
 *   show                      prints the value as JSON
 *   set PATH NUMBER           assigns an int or a float
 *   push PATH, pop PATH       adds a first item to an array or option, or removes it
 *   rebuild PATH              makes each instance there anew, with the same visible values */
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
    const svl_field *const field = &at.type->fields[has_fields(at) ? index : 0];
    unsigned char *start = at.value;
    if (at.type->kind == SVL_TYPE_ARRAY || at.type->flags & SVL_FLAG_BOXED) {
        memcpy(&start, at.value, sizeof start);
        start += index * at.type->item_size;
    }
    return (place){field->type, start + field->offset};
}

static bool is_visible(place at, size_t index)
{
    return !has_fields(at) || !(at.type->fields[index].flags & SVL_FIELD_LEGACY);
}

static void show(place at)
{
    if (at.type->kind == SVL_TYPE_INT) {
        printf("%lld", (long long)*(int64_t *)at.value);
    } else if (at.type->kind == SVL_TYPE_FLOAT) {
        printf("%.3f", *(double *)at.value);
    } else {
        putchar(has_fields(at) ? '{' : '[');
        for (size_t i = 0, shown = 0; i < count_parts(at); i++) {
            if (!is_visible(at, i))
                continue;
            printf("%s", shown++ > 0 ? "," : "");
            if (has_fields(at))
                printf("\"%s\":", at.type->fields[i].name);
            show(part_of(at, i));
        }
        putchar(has_fields(at) ? '}' : ']');
    }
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
    else if (at.type->kind == SVL_TYPE_INT)
        *(int64_t *)at.value = next_index();
    else
        *(double *)at.value = strtod(next_word(), NULL);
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
