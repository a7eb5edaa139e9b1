/* JSON, with its own layout and as a value of several builds' types. */
#include <savelore/internal/tables.h>
#include <savelore/json.h>
#include <string.h>

#include "early.h"
#include "fuzz.h"
#include "kinds.h"
#include "late.h"
#include "one.h"
#include "three.h"

static bool same_bytes(const svl_buffer *a, const svl_buffer *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

/* Whatever packs is a sound record, whose JSON in either format packs to the same bytes. */
static void try_packing(const svl_descriptor *descriptor, const uint8_t *data, size_t size)
{
    svl_buffer record = {0};
    svl_buffer json = {0};
    svl_buffer again = {0};
    svl_error error;
    if (svl_json_to_record(descriptor, data, size, &record, &error) == SVL_OK) {
        const svl_json_options options = {.compact = size % 2};
        REQUIRE(svl_json_from_record(record.data, record.size, &options, &json, &error) == SVL_OK);
        REQUIRE(svl_json_to_record(NULL, json.data, json.size, &again, &error) == SVL_OK);
        REQUIRE(same_bytes(&record, &again));
        REQUIRE(svl_json_format()->from_record(record.data, record.size, &json, &error) == SVL_OK);
        REQUIRE(svl_json_to_record(NULL, json.data, json.size, &again, &error) == SVL_OK);
        REQUIRE(same_bytes(&record, &again));
    } else {
        REQUIRE(record.size == 0 && error.message[0] != '\0' && error.status != SVL_NO_MEMORY);
    }
    svl_buffer_free(&record);
    svl_buffer_free(&json);
    svl_buffer_free(&again);
}

/* Whatever loads saves, unless it is over the limit, and then loads and saves the same. */
static void try_loading(const svl_descriptor *descriptor, const uint8_t *data, size_t size)
{
    svl_arena arena = {0};
    svl_buffer first = {0};
    svl_buffer second = {0};
    void *const value = svl_arena_allocate(&arena, descriptor->type->size);
    void *const again = svl_arena_allocate(&arena, descriptor->type->size);
    if (svl_json_deserialize(descriptor, value, data, size, &arena, NULL) == SVL_OK) {
        const svl_status status = svl_json_serialize(descriptor, value, &first, NULL);
        REQUIRE(status == SVL_OK || status == SVL_TOO_LARGE);
    }
    if (first.size > 0) {
        REQUIRE(svl_json_deserialize(descriptor, again, first.data, first.size, &arena, NULL) ==
                SVL_OK);
        REQUIRE(svl_value_equal(descriptor->type, value, again));
        REQUIRE(svl_json_serialize(descriptor, again, &second, NULL) == SVL_OK);
        REQUIRE(same_bytes(&first, &second));
    }
    svl_buffer_free(&first);
    svl_buffer_free(&second);
    svl_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const svl_descriptor *const descriptors[] = {
        &kinds_everything_descriptor, &one_hero_descriptor, &three_hero_descriptor,
        &early_hero_descriptor, &late_hero_descriptor};
    try_packing(NULL, data, size);
    for (size_t i = 0; i < sizeof descriptors / sizeof *descriptors; i++) {
        try_packing(descriptors[i], data, size);
        try_loading(descriptors[i], data, size);
    }
    return 0;
}
