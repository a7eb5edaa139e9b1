/* Passes saves of each release through every other, as records and as JSON, and through C++. */
#include "driver.h"

#include <savelore/internal/tables.h>
#include <savelore/json.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    VALUES = 6,
    FUEL = 2,
};

static const struct release *const releases[RELEASES] = {&release0, &release1, &release2,
                                                         &release3};
bool is_filling;
int defaults_entered;
svl_arena arena;
static svl_buffer record;
static svl_error error;
static char route[64];

void expect(bool holds, const char *file, int line)
{
    if (!holds) {
        printf("%s:%d, on the route%s; last error at \"%s\": %s\n", file, line, route, error.path,
               error.message);
        exit(EXIT_FAILURE);
    }
}

/* A real keeps all its bits, except that a default cannot spell those of a NaN. */
static void visit_real(void *place, const void *bits, size_t size, bool both_are_nan)
{
    if (is_filling)
        memcpy(place, bits, size);
    EXPECT(memcmp(place, bits, size) == 0 || (both_are_nan && defaults_entered > 0));
}

void visit_float(double *place, uint64_t key)
{
    const double value = draw_float(key);
    visit_real(place, &value, sizeof value, isnan(value) && isnan(*place));
}

void visit_float32(float *place, uint64_t key)
{
    const uint32_t bits = draw_float32(key);
    visit_real(place, &bits, sizeof bits, (bits & 0x7FFFFFFF) > 0x7F800000 && isnan(*place));
}

void visit_string(svl_string *place, uint64_t key)
{
    char text[LONGEST_STRING + 1];
    const size_t size = draw_string(key, text);
    text[size] = '\0';
    FILL(svl_string_set_bytes(place, text, size, &arena));
    EXPECT(place->size == size && memcmp(place->data, text, size + 1) == 0);
}

static void *new_root(int release)
{
    const svl_type *const type = releases[release]->descriptor->type;
    void *const root = svl_arena_allocate(&arena, type->size);
    EXPECT(root && svl_value_init(type, root, &arena) == SVL_OK);
    return root;
}

static bool same_bytes(const svl_buffer *a, const svl_buffer *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

/* Saves the value to `record`, and checks that it comes back the same from a record and from both
 * formats of JSON. */
static void save(int release, const void *root)
{
    static svl_buffer json;
    static svl_buffer again;
    const svl_descriptor *const descriptor = releases[release]->descriptor;
    void *const loaded = new_root(release);
    EXPECT(svl_record_save(descriptor, root, descriptor->limit, &record, &error) == SVL_OK);
    EXPECT(svl_format_serialize(svl_json_format(), descriptor, root, &json, &error) == SVL_OK);
    EXPECT(svl_json_to_record(NULL, json.data, json.size, &again, &error) == SVL_OK);
    EXPECT(same_bytes(&again, &record));
    EXPECT(svl_json_serialize(descriptor, root, &json, &error) == SVL_OK);
    EXPECT(svl_json_to_record(NULL, json.data, json.size, &again, &error) == SVL_OK);
    EXPECT(same_bytes(&again, &record));
    EXPECT(svl_json_deserialize(descriptor, loaded, json.data, json.size, &arena, &error) ==
           SVL_OK);
    EXPECT(svl_value_equal(descriptor->type, loaded, root));
    EXPECT(svl_record_save(descriptor, loaded, descriptor->limit, &again, &error) == SVL_OK);
    EXPECT(again.size == record.size);
}

/* Loads `record`, and saves a copy of the value after freeing the original. */
static void *pass_through(int release)
{
    const svl_descriptor *const descriptor = releases[release]->descriptor;
    svl_arena brief = {0};
    void *const root = new_root(release);
    snprintf(route + strlen(route), sizeof route - strlen(route), " %d", release);
    EXPECT(svl_record_load(descriptor, root, record.data, record.size, &brief, &error) == SVL_OK);
    EXPECT(svl_value_copy(descriptor->type, root, root, &arena) == SVL_OK);
    svl_arena_free(&brief);
    svl_buffer loaded = record;
    record = (svl_buffer){0};
    save(release, root);
    if (release == in_cpp.number)
        in_cpp.pass_through(&loaded, &record);
    svl_buffer_free(&loaded);
    return root;
}

static void try_route(uint64_t key, int writer, int reader)
{
    void *const root = new_root(writer);
    snprintf(route, sizeof route, " %d", writer);
    is_filling = true;
    releases[writer]->visit(root, key, writer, FUEL);
    is_filling = false;
    save(writer, root);
    if (writer == in_cpp.number)
        in_cpp.fill(key, FUEL, &record);
    releases[reader]->visit(pass_through(reader), key, writer, FUEL);
    for (uint64_t hop = 0; hop < key % 3; hop++)
        pass_through((int)(dice_mix(key, hop) % RELEASES));
    releases[writer]->visit(pass_through(writer), key, writer, FUEL);
    svl_arena_free(&arena);
}

int main(void)
{
    in_cpp.check_defaults();
    for (int i = 0; i < VALUES * RELEASES * RELEASES; i++)
        try_route(dice_mix(0, (uint64_t)i), i % RELEASES, i / RELEASES % RELEASES);
    return EXIT_SUCCESS;
}
