/* The least that a game links to make, save and load workload M. */
#include "bench.h"

int main(void)
{
    svl_arena arena = {0};
    svl_buffer buffer = {0};
    svl_error error;
    bench_save save;
    const bool works =
        bench_save_init(&save, &arena) == SVL_OK &&
        bench_save_serialize(&save, &buffer, &error) == SVL_OK &&
        bench_save_deserialize(&save, buffer.data, buffer.size, &arena, &error) == SVL_OK;
    svl_buffer_free(&buffer);
    svl_arena_free(&arena);
    return !works;
}
