/* The commands' decompression, compiled as it is where there is no libzstd. */
#include "saves/compressed.h"
#include "worlds.h"

START_TEST(it_says_what_to_install_and_still_finds_damage)
{
    const game_world world = make_world(20);
    const svl_buffer plain = plain_record(&world);
    const svl_buffer record = compressed_record(&world);
    assert_ok(compressed_verify(plain.data, plain.size, &error));
    assert_status(compressed_verify(record.data, record.size, &error), SVL_NEWER);
    assert_contains(error.message, "built without zstd: install libzstd-dev");
    assert_status(compressed_verify(record.data, record.size - 1, &error), SVL_TRUNCATED);
    record.data[30] ^= 1;
    assert_status(compressed_verify(record.data, record.size, &error), SVL_DAMAGED);
    assert_contains(compressed_recover(record.data, record.size).obstacle, "built without zstd");
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("commands without libzstd", (const TTest *[]){
                                                    it_says_what_to_install_and_still_finds_damage,
                                                    NULL,
                                                });
}
