/* The least that a game can do with its generated code: save a profile and load it again. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "save.h"

int main(void)
{
    svl_arena arena = {0};
    svl_buffer bytes = {0};
    svl_error error = {.message = "out of memory"};
    save_profile saved;
    save_profile loaded;

    svl_status status = save_profile_init(&saved, &arena);
    if (status == SVL_OK) {
        saved.Gold += 5;
        status = save_profile_serialize(&saved, &bytes, &error);
    }
    if (status == SVL_OK)
        status = save_profile_deserialize(&loaded, bytes.data, bytes.size, &arena, &error);

    if (status == SVL_OK)
        printf("%s has %" PRId64 " gold\n", loaded.Name.data, loaded.Gold);
    else
        fprintf(stderr, "%s\n", error.message);

    svl_buffer_free(&bytes);
    svl_arena_free(&arena);
    return status == SVL_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
