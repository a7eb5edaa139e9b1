/* The `save` and `store` commands on compressed records, run as a user runs them. */
#include "worlds.h"

#define SCHEMA " --config \"$SOURCE_ROOT/tests/compression/savelore.yaml\" "

static svl_buffer small;

/* Leaves one world as plain.sav and small.sav, and as bad.sav with a block of the latter zeroed. */
static void write_records(void)
{
    const game_world world = make_world(100);
    const svl_buffer plain = plain_record(&world);
    small = compressed_record(&world);
    const svl_buffer bad = copy_of(small.data, small.size);
    memset(bad.data + 20, 0, 40);
    sandbox_enter();
    write_bytes("plain.sav", plain.data, plain.size);
    write_bytes("small.sav", small.data, small.size);
    write_bytes("bad.sav", bad.data, bad.size);
}

START_TEST(every_save_command_reads_a_record_or_a_stores_file)
{
    write_records();
    const char *const json = run_expecting(0, "savelore save show plain.sav").out;
    ck_assert_str_eq(run_expecting(0, "savelore store put saves hero World small.sav").err, "");
    for (int i = 0; i < 2; i++) {
        const char *const path = i == 0 ? "small.sav" : "saves/hero.save";
        ck_assert_str_eq(run_expecting(0, "savelore save show %s", path).out, json);
        ck_assert_str_eq(run_expecting(0, "savelore save show --salvage %s", path).out, json);
        run_expecting(0, "savelore save diff plain.sav %s", path);
        run_expecting(0, "savelore save pack %s -o - | cmp - plain.sav", path);
        assert_contains(run_expecting(0, "savelore save size %s", path).out,
                        "layout and frame, compressed to ");
        assert_contains(run_expecting(0, "savelore save verify" SCHEMA "%s", path).out, "1 of 1");
    }
    run_expecting(0, "savelore store get saves hero World -o - | cmp - small.sav");
    assert_contains(run_expecting(1, "savelore save verify" SCHEMA "bad.sav").out,
                    "the compressed record is damaged");
    assert_contains(run_expecting(2, "savelore save show --salvage bad.sav").err,
                    "nothing can be decompressed");
    sandbox_leave();
}
END_TEST

START_TEST(a_changed_byte_is_mended_in_a_stores_file_too)
{
    write_records();
    run_expecting(0, "savelore store put saves hero World small.sav");
    size_t size;
    const char *const sound = read_file("saves/hero.save", &size);
    for (size_t at = 0; at < 200; at += 100) {
        const svl_buffer file = copy_of(sound, size);
        file.data[size - small.size + at] ^= 0x10;
        write_bytes("changed.save", file.data, size);
        assert_contains(run_expecting(0, "savelore save show --salvage changed.save >out.json").err,
                        "of the compressed record");
        run_expecting(0, "savelore save diff out.json plain.sav");
    }
    sandbox_leave();
}
END_TEST

START_TEST(a_record_past_the_limit_is_refused_by_name)
{
    write_records();
    const svl_buffer bomb = forge_envelope(1U << 30, small.data + 16, small.size - 20);
    write_bytes("bomb.sav", bomb.data, bomb.size);
    assert_contains(run_expecting(2, "savelore save show --salvage bomb.sav").err,
                    "64 MiB plus 32 times");
    sandbox_leave();
}
END_TEST

START_TEST(put_sees_the_type_and_the_damage)
{
    write_records();
    run_expecting(0, "savelore store put saves hero World small.sav");
    FORGE("int\n", "\0\0\0\0\0\0\0\0");
    write_bytes("int.sav", bytes.data, bytes.size);
    assert_contains(run_expecting(0, "savelore store put saves hero World int.sav").err,
                    "held the type world, and now holds int");
    assert_contains(run_expecting(0, "savelore store put saves hero World small.sav" SCHEMA).err,
                    "held the type int, and now holds world");
    assert_contains(run_expecting(0, "savelore store put saves hero World bad.sav").err,
                    "a game may not load it: the compressed record is damaged");
    sandbox_leave();
}
END_TEST

START_TEST(a_damaged_root_is_neither_made_a_backup_nor_restored)
{
    write_records();
    run_expecting(0, "for file in small bad plain; do savelore store put saves hero World "
                     "$file.sav || exit; done");
    run_expecting(0, "savelore store get saves hero World --copy @previous -o - | cmp - small.sav");
    run_expecting(0, "savelore store restore saves hero && "
                     "savelore store get saves hero World -o - | cmp - small.sav");

    run_expecting(0, "savelore store put other hero World bad.sav && "
                     "cp other/hero.save saves/hero.copies/@previous.save");
    assert_contains(run_expecting(2, "savelore store restore saves hero").err,
                    "the compressed record is damaged");
    run_expecting(0, "savelore store get saves hero World -o - | cmp - small.sav");
    sandbox_leave();
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("commands on compressed records",
                    (const TTest *[]){
                        every_save_command_reads_a_record_or_a_stores_file,
                        a_changed_byte_is_mended_in_a_stores_file_too,
                        a_record_past_the_limit_is_refused_by_name,
                        put_sees_the_type_and_the_damage,
                        a_damaged_root_is_neither_made_a_backup_nor_restored,
                        NULL,
                    });
}
