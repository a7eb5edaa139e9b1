/* Compressed records. An input is tried as it stands, and then with a right size and checksum, so
 * that it reaches libzstd. Loading and salvage must agree. */
#include <savelore/internal/generated.h>
#include <savelore/zstd.h>
#include <string.h>

#include "fuzz.h"
#include "saves/compressed.h"
#include "saves/damage.h"
#include "support/records.h"

static bool are_equal(const svl_buffer *a, const svl_buffer *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

static void require_round_trip(const svl_buffer *plain)
{
    svl_buffer stored = {0};
    svl_buffer again = {0};
    REQUIRE(svl_zstd_format()->from_record(plain->data, plain->size, &stored, NULL) == SVL_OK);
    REQUIRE(stored.size <= plain->size);
    REQUIRE(svl_zstd_format()->to_record(NULL, stored.data, stored.size, &again, NULL) == SVL_OK);
    REQUIRE(are_equal(plain, &again));
    svl_buffer_free(&stored);
    svl_buffer_free(&again);
}

static void try_salvage(const svl_buffer *stored)
{
    static const struct catalog no_schema;
    struct pool pool = {0};
    struct save save = {.record = stored->data, .size = stored->size};
    struct text json = text_new(&pool);
    save_open(&pool, &no_schema, &save);
    if (save_is_damaged(&save))
        damage_salvage(&save, &no_schema, &json);
    pool_free(&pool);
}

static void try_record(const svl_buffer *stored)
{
    const size_t most_salvaged = 1 << 20; /* more is only slower */
    svl_buffer plain = {0};
    const svl_status status =
        svl_zstd_format()->to_record(NULL, stored->data, stored->size, &plain, NULL);
    struct recovery recovery = compressed_recover(stored->data, stored->size);
    const bool is_compressed = compressed_recognize(stored->data, stored->size);
    const size_t limit = (64U << 20) + 32 * stored->size;
    REQUIRE(plain.capacity <= limit && recovery.plain.size <= limit);
    REQUIRE((status == SVL_OK) == (plain.size > 0));
    if (status == SVL_OK) {
        REQUIRE(!is_compressed || !recovery.is_finished || are_equal(&plain, &recovery.plain));
        require_round_trip(&plain);
    }
    if (is_compressed && recovery.plain.size <= most_salvaged)
        try_salvage(stored);
    svl_buffer_free(&plain);
    svl_buffer_free(&recovery.plain);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    svl_buffer stored = {0};
    add_repeated(&stored, data, size, 1);
    try_record(&stored);
    if (size >= 20) {
        svl_put_u32(stored.data + 12, (uint32_t)(size - 20));
        mend_checksum(stored.data, size);
        try_record(&stored);
    }
    svl_buffer_free(&stored);
    return 0;
}
