/* Records and their layouts. An input is a layout, a NUL and a payload, and gets a frame with right
 * sizes and a right checksum; it is also tried as it stands. An empty layout stands for the loading
 * build's own, so that inputs reach generated code. */
#include <savelore/format.h>
#include <savelore/internal/tables.h>
#include <string.h>

#include "after.h"
#include "agreement.h"
#include "before.h"
#include "early.h"
#include "fuzz.h"
#include "kinds.h"
#include "late.h"
#include "one.h"
#include "plain.h"
#include "support/records.h"
#include "three.h"

static svl_arena arena;

static svl_status load(const svl_descriptor *descriptor, const svl_buffer *record, void **value)
{
    svl_error error;
    *value = svl_arena_allocate(&arena, descriptor->type->size);
    return svl_record_load(descriptor, *value, record->data, record->size, &arena, &error);
}

/* Defaults can take a value past a limit of saving, which loading does not have. */
static void save_twice(const svl_descriptor *descriptor, void *value)
{
    svl_buffer first = {0};
    svl_buffer second = {0};
    void *again;
    const svl_status status = svl_record_save(descriptor, value, SIZE_MAX, &first, NULL);
    REQUIRE(status == SVL_OK || status == SVL_TOO_LARGE);
    if (status == SVL_OK) {
        REQUIRE(load(descriptor, &first, &again) == SVL_OK);
        REQUIRE(svl_value_equal(descriptor->type, value, again));
        REQUIRE(svl_value_copy(descriptor->type, again, again, &arena) == SVL_OK);
        REQUIRE(svl_record_save(descriptor, again, SIZE_MAX, &second, NULL) == SVL_OK);
        REQUIRE(first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
    }
    svl_buffer_free(&first);
    svl_buffer_free(&second);
}

/* What the lenient load makes of other types is a value like any other. */
static void try_lenient(const svl_descriptor *descriptor, const svl_buffer *record)
{
    void *const value = svl_arena_allocate(&arena, descriptor->type->size);
    svl_buffer changes = {0};
    if (svl_lenient_deserialize(descriptor, value, record->data, record->size, &changes, &arena,
                                NULL) == SVL_OK)
        save_twice(descriptor, value);
    svl_buffer_free(&changes);
}

/* Generated code, the converter and the public reader must agree. */
static void try_record(const svl_descriptor *descriptor, const svl_buffer *record)
{
    void *value;
    svl_age age;
    svl_reader *reader;
    const svl_status status = load_every_way(descriptor, record, &value, &arena);
    const bool has_age =
        svl_record_age(descriptor, record->data, record->size, &age, &arena, NULL) == SVL_OK;
    const bool is_readable =
        svl_reader_open(&reader, record->data, record->size, &arena, NULL) == SVL_OK &&
        svl_read_skip(reader) == SVL_OK;
    if (status == SVL_OK) {
        REQUIRE(has_age && is_readable);
        save_twice(descriptor, value);
    } else if (status == SVL_MISMATCH) {
        try_lenient(descriptor, record);
    }
    svl_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const svl_descriptor *const descriptors[] = {
        &kinds_everything_descriptor, &kinds_bag_descriptor,   &one_hero_descriptor,
        &three_hero_descriptor,       &plain_hero_descriptor,  &early_hero_descriptor,
        &late_hero_descriptor,        &before_hero_descriptor, &after_hero_descriptor};
    const uint8_t *const end = memchr(data, 0, size);
    svl_buffer record = {0};
    add_repeated(&record, data, size, 1);
    mend_checksum(record.data, size);
    try_record(&one_hero_descriptor, &record);
    for (size_t i = 0; end && i < sizeof descriptors / sizeof *descriptors; i++) {
        const svl_descriptor *const own = descriptors[i];
        char *const layout = end > data ? strdup((const char *)data)
                                        : strndup(own->prefix + 12, own->prefix_size - 12);
        forge_record(&record, layout, end + 1, size - (size_t)(end + 1 - data));
        try_record(own, &record);
        free(layout);
    }
    svl_buffer_free(&record);
    return 0;
}
