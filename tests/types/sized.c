/* Sized types in generated code, in the public reader and writer, and as retired fields. */
#include <math.h>
#include <savelore/format.h>
#include <string.h>

#include "changed.h"
#include "early.h"
#include "late.h"
#include "plain.h"
#include "support/fixture.h"

#define UINT16 "struct /Savelore/uint16 Low:char High:char\n"

static early_hero new_hero(void)
{
    early_hero hero;
    assert_ok(early_hero_init(&hero, &arena));
    return hero;
}

static float float32_of(uint32_t bits)
{
    float real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

START_TEST(each_takes_its_own_width)
{
    early_tile tile;
    const early_padded padded = {1, 0x05040302};
    assert_ok(early_tile_init(&tile, &arena));
    assert_ok(early_tile_serialize(&tile, &bytes, &error));
    ck_assert_uint_eq(sizeof tile, 8);
    ck_assert_uint_eq(early_tile_size(&tile), 8);
    ck_assert_mem_eq(bytes.data + bytes.size - 4 - 8, "\xCD\xCC\xCC\x3D\7\0\0\xFF", 8);
    assert_ok(early_padded_serialize(&padded, &bytes, &error));
    ck_assert_mem_eq(bytes.data + bytes.size - 4 - 9, "\5\0\0\0\1\2\3\4\5", 9);
}
END_TEST

START_TEST(arrays_pass_through_generated_code_the_converter_and_a_carrier)
{
    early_hero hero = new_hero();
    const size_t before = early_hero_size(&hero);
    for (uint16_t i = 0; i < 1000; i++) {
        const early_tile tile = {(float)i / 3, (uint16_t)(i * 65), (uint8_t)i,
                                 (int8_t)(i % 100 - 50)};
        const early_padded gap = {(uint8_t)i, i * 4000000U};
        assert_ok(early_array_of_uint16_push(&hero.Tiles, (uint16_t)(65535 - i), &arena));
        assert_ok(early_array_of_tile_push(&hero.Grid, &tile, &arena));
        assert_ok(early_array_of_padded_push(&hero.Gaps, &gap, &arena));
    }
    ck_assert_uint_eq(early_hero_size(&hero) - before, (size_t)1000 * (2 + 8 + 5));
    early_hero same;
    plain_hero oldest;
    late_hero newer;
    PASS(early_hero, &hero, early_hero, &same);
    ck_assert(early_hero_equal(&same, &hero));
    PASS(early_hero, &hero, plain_hero, &oldest);
    PASS(plain_hero, &oldest, late_hero, &newer);
    ck_assert_int_eq(newer.Tiles.items[999], 64536);
    ck_assert_int_eq(newer.Grid.items[999].Slope, 49);
    ck_assert_uint_eq(newer.Gaps.items[999].Id, 3996000000U);
    PASS(late_hero, &newer, early_hero, &same);
    ck_assert(early_hero_equal(&same, &hero));
}
END_TEST

START_TEST(a_struct_in_another_order_is_not_copied_whole)
{
    early_hero hero;
    FORGE("hero\nclass hero Grid:[]tile\n"
          "struct tile Heat:/Savelore/float32 Id:/Savelore/uint16 Slope:/Savelore/int8 "
          "Light:/Savelore/uint8\n" UINT16 "struct /Savelore/float32 Bits:char32\n"
          "struct /Savelore/int8 Bits:char\nstruct /Savelore/uint8 Bits:char\n",
          "\0\4\0\0\0"
          "......\1\2"
          "......\1\2"
          "......\1\2"
          "......\3\4");
    assert_ok(LOAD(early_hero, &hero));
    ck_assert(hero.Grid.items[3].Slope == 3 && hero.Grid.items[3].Light == 4);
}
END_TEST

START_TEST(an_array_that_ends_early_has_its_path)
{
    early_hero hero;
    plain_hero oldest;
    FORGE("hero\nclass hero Tiles:[]/Savelore/uint16\n" UINT16, "\0\5\0\0\0"
                                                                "aabbccdde");
    assert_status(LOAD(early_hero, &hero), SVL_DAMAGED);
    ck_assert_str_eq(error.path, "Tiles[4]");
    assert_status(LOAD(plain_hero, &oldest), SVL_DAMAGED);
    ck_assert_str_eq(error.path, "Tiles[4]");
}
END_TEST

START_TEST(only_the_very_same_sized_type_matches)
{
    early_hero hero;
    FORGE(
        "hero\nclass hero Tiles:[]/Savelore/uint16'\nstruct /Savelore/uint16' Low:char High:char\n",
        "\0\1\0\0\0\1\2");
    assert_ok(LOAD(early_hero, &hero));
    ck_assert_int_eq(hero.Tiles.items[0], 0x201);
    FORGE("hero\nclass hero Tiny:/Savelore/uint16\n" UINT16, "\0\1\2");
    assert_status(LOAD(early_hero, &hero), SVL_MISMATCH);
    ck_assert_str_eq(error.message, "hero.Tiny is uint16 in the record, but int8 in this build");
    FORGE("hero\nclass hero Tiny:int8\nstruct int8 Bits:char\n", "\0\1");
    assert_status(LOAD(early_hero, &hero), SVL_MISMATCH);
    FORGE("hero\nclass hero Tiny:/Savelore/int8\nstruct /Savelore/int8 Bits:string\n",
          "\0\0\0\0\0");
    assert_status(LOAD(early_hero, &hero), SVL_DAMAGED);
    FORGE("hero\nclass hero Tiny:/Savelore/int8\nclass /Savelore/int8 Bits:char\n", "\0\0\0");
    assert_status(LOAD(early_hero, &hero), SVL_DAMAGED);
}
END_TEST

START_TEST(all_float32_nans_are_equal_and_one_key)
{
    early_hero a = new_hero();
    early_hero b = new_hero();
    plain_hero carried_a;
    plain_hero carried_b;
    a.Heat = float32_of(0x7FC00001);
    b.Heat = float32_of(0xFFC00002);
    ck_assert(early_hero_equal(&a, &b));
    PASS(early_hero, &a, plain_hero, &carried_a);
    PASS(early_hero, &b, plain_hero, &carried_b);
    ck_assert(plain_hero_equal(&carried_a, &carried_b));
    for (int i = 0; i < 100; i++)
        assert_ok(early_map_of_float32_to_int32_set(&a.Warmth, (float)i, i, &arena));
    assert_ok(early_map_of_float32_to_int32_set(&a.Warmth, a.Heat, -1, &arena));
    ck_assert_int_eq(*early_map_of_float32_to_int32_find(&a.Warmth, b.Heat), -1);
    ck_assert_ptr_null(early_map_of_float32_to_int32_find(&a.Warmth, -0.0F));
}
END_TEST

static svl_reader *reader_at(const char *field)
{
    svl_reader *reader;
    assert_ok(svl_reader_open(&reader, bytes.data, bytes.size, &arena, &error));
    assert_ok(svl_read_enter(reader, NULL));
    assert_ok(svl_read_find(reader, field));
    return reader;
}

START_TEST(the_reader_takes_a_sized_value_in_one_step_or_as_a_struct)
{
    const early_hero hero = new_hero();
    double real;
    int64_t integer;
    uint64_t large;
    uint32_t code;
    const char *data;
    size_t size;
    assert_ok(early_hero_serialize(&hero, &bytes, &error));
    svl_reader *reader = reader_at("Heat");
    assert_status(svl_read_int(reader, &integer), SVL_MISMATCH);
    assert_ok(svl_read_float(reader, &real));
    assert_status(svl_read_int(reader, &integer), SVL_MISMATCH);
    ck_assert_str_eq(error.path, "Seed");
    assert_ok(svl_read_uint64(reader, &large));
    assert_status(svl_read_uint64(reader, &large), SVL_MISMATCH);
    assert_ok(svl_read_int(reader, &integer));
    assert_ok(svl_read_string(reader, &data, &size));
    ck_assert(real == 1.5 && large == UINT64_MAX && integer == -128 && size == 2);
    ck_assert_mem_eq(data, "\0\xFF", 2);

    reader = reader_at("Tiny");
    ck_assert_str_eq(svl_reader_peek(reader).type_name, "/Savelore/int8");
    assert_ok(svl_read_enter(reader, NULL));
    assert_ok(svl_read_char(reader, &code));
    ck_assert_uint_eq(code, 0x80);
}
END_TEST

START_TEST(the_writer_refuses_a_number_out_of_range_and_goes_on)
{
    const double large = 3.4028236e38;
    const double tenth = 0.1;
    svl_writer *writer;
    early_tile tile;
    assert_ok(svl_writer_open(&writer, &early_tile_descriptor, NULL, &bytes, &arena, &error));
    assert_ok(svl_write_enter(writer));
    assert_ok(svl_write_field(writer, "Slope"));
    assert_status(svl_write_int(writer, -129), SVL_MISMATCH);
    ck_assert_str_eq(error.path, "Slope");
    ck_assert_str_eq(error.message, "-129 is out of the range of int8, -128 to 127");
    assert_status(svl_write_uint64(writer, UINT64_MAX), SVL_MISMATCH);
    assert_ok(svl_write_uint64(writer, 127));
    assert_ok(svl_write_field(writer, "Heat"));
    assert_status(svl_write_float(writer, &large), SVL_MISMATCH);
    assert_ok(svl_write_float(writer, &tenth));
    assert_ok(svl_write_leave(writer));
    assert_ok(svl_writer_finish(writer));
    assert_ok(LOAD(early_tile, &tile));
    ck_assert(tile.Slope == 127 && tile.Heat == 0.1F && tile.Id == 7);
}
END_TEST

static svl_status read_retired(plain_hero *hero, const svl_migration *migration)
{
    int64_t integer = 0;
    double real = 0;
    early_item item;
    assert_status(svl_retired_int(migration, "Seed", &integer), SVL_MISMATCH);
    assert_status(svl_retired_int(migration, "Heat", &integer), SVL_MISMATCH);
    assert_ok(svl_retired_int(migration, "Tiny", &integer));
    assert_ok(svl_retired_float(migration, "Heat", &real));
    assert_ok(svl_retired_read(migration, "Hand", &early_item_descriptor, &item));
    ck_assert(integer == -128 && real == 1.5 && item.as.Coins == 5);
    (void)hero;
    return svl_retired_string(migration, "Picture", migration->user);
}

START_TEST(a_hook_reads_retired_fields_of_the_new_types)
{
    const early_hero older = new_hero();
    plain_hero hero;
    svl_string picture = {0};
    PASS(early_hero, &older, plain_hero, &hero);
    assert_ok(
        plain_hero_migrate(&hero, &(plain_migrations){read_retired}, &picture, &arena, &error));
    ck_assert(svl_string_equal(picture, older.Picture));
}
END_TEST

START_TEST(the_lenient_load_converts_among_all_numbers)
{
    svl_buffer changes = {0};
    early_hero older = new_hero();
    changed_hero hero;
    older.Tiles = (early_array_of_uint16){(uint16_t[]){5, 300}, 2, 0};
    older.Heat = NAN;
    assert_ok(early_hero_serialize(&older, &bytes, &error));
    assert_ok(svl_lenient_deserialize(&changed_hero_descriptor, &hero, bytes.data, bytes.size,
                                      &changes, &arena, &error));
    ck_assert_str_eq((const char *)changes.data,
                     "Hand.Coins: was int and is now uint8; converted\n"
                     "Tiles: was []uint16 and is now []int8; converted\n"
                     "Tiles[1]: was out of range; given the nearest value\n"
                     "Heat: was float32 and is now int16; converted\n"
                     "Heat: was NaN; given its default\n"
                     "Seed: was uint64 and is now float; converted\n"
                     "Tiny: was int8 and is now float32; converted\n"
                     "Picture: was bytes and is now string; converted\n");
    ck_assert(hero.Tiles.items[0] == 5 && hero.Tiles.items[1] == 127);
    ck_assert(hero.Seed == 0x1p64 && hero.Tiny == -128);
    ck_assert(svl_string_equal(hero.Picture, older.Picture));
    svl_buffer_free(&changes);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("sized", (const TTest *[]){
                                 each_takes_its_own_width,
                                 arrays_pass_through_generated_code_the_converter_and_a_carrier,
                                 a_struct_in_another_order_is_not_copied_whole,
                                 an_array_that_ends_early_has_its_path,
                                 only_the_very_same_sized_type_matches,
                                 all_float32_nans_are_equal_and_one_key,
                                 the_reader_takes_a_sized_value_in_one_step_or_as_a_struct,
                                 the_writer_refuses_a_number_out_of_range_and_goes_on,
                                 a_hook_reads_retired_fields_of_the_new_types,
                                 the_lenient_load_converts_among_all_numbers,
                                 NULL,
                             });
}
