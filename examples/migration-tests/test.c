/* Loads and migrates the save on standard input, and checks what must hold for any old save. */
#include <inttypes.h>
#include <savelore/format.h>
#include <stdio.h>

#include "save.h"

/* What the player owned, read from the old record itself. A sample has only the oldest field. */
static svl_status cents_before(const svl_buffer *record, int64_t *cents, svl_arena *arena,
                               svl_error *error)
{
    svl_reader *reader;
    svl_status status = svl_reader_open(&reader, record->data, record->size, arena, error);
    if (status != SVL_OK || (status = svl_read_enter(reader, NULL)) != SVL_OK)
        return status;
    if ((status = svl_read_find(reader, "Coins")) == SVL_OK &&
        (status = svl_read_int(reader, cents)) == SVL_OK)
        *cents *= 100;
    return status;
}

static svl_status check(const svl_buffer *record, svl_arena *arena, svl_error *error)
{
    save_farm farm;
    int64_t cents = 0;
    svl_status status = save_farm_deserialize(&farm, record->data, record->size, arena, error);
    if (status == SVL_OK)
        status = save_farm_migrate(&farm, NULL, NULL, arena, error);
    if (status == SVL_OK)
        status = cents_before(record, &cents, arena, error);
    if (status != SVL_OK)
        return status;
    if (farm.Cents != cents)
        return svl_error_set(error, SVL_FAILED, "%" PRId64 " cents became %" PRId64, cents,
                             farm.Cents);
    if (farm.Stalls < (int64_t)farm.Animals.count)
        return svl_error_set(error, SVL_FAILED, "an animal has no stall");
    printf("%" PRId64 " cents, %zu animals, %" PRId64 " stalls\n", farm.Cents, farm.Animals.count,
           farm.Stalls);
    return SVL_OK;
}

int main(void)
{
    svl_arena arena = {0};
    svl_buffer record = {0};
    svl_error error;
    svl_status status = SVL_OK;
    char chunk[4096];
    for (size_t size; status == SVL_OK && (size = fread(chunk, 1, sizeof chunk, stdin)) > 0;)
        status = svl_buffer_append(&record, chunk, size);
    if (status != SVL_OK)
        fprintf(stderr, "%s\n", svl_status_text(status));
    else if ((status = check(&record, &arena, &error)) != SVL_OK)
        fprintf(stderr, "%s\n", error.message);
    svl_buffer_free(&record);
    svl_arena_free(&arena);
    return status != SVL_OK;
}
