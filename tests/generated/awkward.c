/* Checks the defaults of samples/awkward.verse. It is compiled as C and as C++, after headers that
 * take some of its names. */
#include <complex.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "odd.h"

#define EXPECT(condition)                \
    do {                                 \
        if (!(condition)) {              \
            puts("not so: " #condition); \
            exit(EXIT_FAILURE);          \
        }                                \
    } while (0)

static void check_defaults(const odd_oddities *value)
{
    const odd_tuple2_of_int_link key = {1, odd_link_IN};
    const odd_array_of_option_of_lens *const cell =
        odd_map_of_tuple2_of_int_link_to_array_of_option_of_lens_find(&value->Cells, &key);
    EXPECT(value->errno_ == 1 && value->linux_ && value->EOF_ == 2 && value->I_ == 3);
    EXPECT(value->short_ == 4 && value->new_ == 5 && value->template_ == 6);
    EXPECT(strcmp(value->stdout_.data, "Really?\?!") == 0);
    EXPECT(value->Low == INT64_MIN && value->Seed == 9007199254740993);
    EXPECT(value->BestLap == HUGE_VAL && value->Floor == -HUGE_VAL && isnan(value->Unset));
    EXPECT(value->Zero == 0 && signbit(value->Zero));
    EXPECT(value->Sum == 0.30000000000000004 && value->Tiny == 5e-324);
    EXPECT(strcmp(value->Shop.data, "caf\303\251a") == 0);
    EXPECT(value->Tag.size == 3 && memcmp(value->Tag.data, "a\0b", 4) == 0);
    EXPECT(value->Link == odd_link_NULL && strcmp(odd_link_name(value->Link), "NULL") == 0);
    EXPECT(odd_link_count == 5 && odd_link_COUNT == 4);
    EXPECT(value->Lens.near_ == 0.1 && value->Lens.far_ == 900 && value->Lens.min_ == 0);
    EXPECT(value->Marks.count == 2 && value->Maybe.has && !value->Maybe.value.has);
    EXPECT(cell && cell->count == 2 && !cell->items[0] && cell->items[1]->far_ == 900);
    EXPECT(value->Inner.count == 0);
}

/* Prints the record. */
int main(void)
{
    static svl_arena arena;
    static svl_buffer bytes;
    odd_oddities value;
    EXPECT(odd_oddities_init(&value, &arena) == SVL_OK);
    check_defaults(&value);
    EXPECT(odd_oddities_serialize(&value, &bytes, NULL) == SVL_OK);
    EXPECT(odd_oddities_deserialize(&value, bytes.data, bytes.size, &arena, NULL) == SVL_OK);
    check_defaults(&value);
    EXPECT(fwrite(bytes.data, bytes.size, 1, stdout) == 1);
    svl_buffer_free(&bytes);
    svl_arena_free(&arena);
    return EXIT_SUCCESS;
}
